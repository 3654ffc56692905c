"""The Centers tab, which says what the clusters are: their profile, members, names and rules."""

from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget

from fcm_engine.core.wording import paragraph, tr
from fcm_engine.explain.distribution import boxes
from fcm_engine.explain.profile import ColumnProfile
from fcm_engine.explain.variables import variables_of
from fcm_engine.export.profile_tables import WHY_NO_TEST, about_centers, about_members
from fcm_engine.project.project import Annotations
from fcm_gui.pages.explaining import drawings, lines
from fcm_gui.pages.explaining.card import ClusterCard
from fcm_gui.pages.explaining.lines import Findings
from fcm_gui.panels.page import RunPage
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.plot import Plot, is_adding
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import Chooser, FixedLabel, boxed, column, row, split
from fcm_gui.widgets.tables import CellTable, cluster_cell

_WIDEST_CLUSTER = 130  # pixels


class CentersPage(RunPage):
    """Beside the profile is what was clicked last: a column's distribution, or a cluster's card."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._findings: Findings | None = None
        self._column: str | None = None
        self._cluster: int | None = None
        self._wanted_width = 0
        self.statistic = Chooser(self._change_statistic, tr("Statistic"), letters=14)
        self.note = FixedLabel(2, look="muted")
        self.table = CellTable(tr("Cluster profile"), widest=190)
        self.table.setAlternatingRowColors(False)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # A level ends its line's title.
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.table.pressed.connect(self._show_column)
        self.table.activated.connect(self._show_column)
        self.table.horizontalHeader().sectionClicked.connect(lambda k: self._show_cluster(k - 1))
        self.clusters = CellTable(tr("Clusters in words"), stretched=2)
        self.clusters.wrap_lines()
        self.clusters.clicked.connect(self._select)
        self.clusters.activated.connect(self._select)
        self.figure = Figure(tr("Centers"), lambda: Plot(downward=True))
        self.card, self._beside = ClusterCard(session), QStackedWidget()
        self._beside.addWidget(self.figure)
        self._beside.addWidget(self.card)
        self._beside.setMinimumWidth(230)
        hint = tr("Click a column for its distribution, or a cluster for its rule and members.")
        self._sides = split(Qt.Orientation.Horizontal, (self.table, 2), (self._beside, 1))
        top = row(self.statistic, (self.note, 1), spacing=10)
        upper = boxed(column(top, (self._sides, 1), FixedLabel(1, hint, "muted"), spacing=4))
        parts = split(Qt.Orientation.Vertical, (upper, 3), (self.clusters, 1))
        self.set_content(column(parts, margin=6))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        if findings := self.derived(displayed, Findings.of):
            self._findings = findings
            self._fill(findings, annotations)
            self._draw_beside()

    def _fill(self, findings: Findings, annotations: Annotations) -> None:
        run = findings.displayed.run
        self.statistic.set_choices(
            [
                ("mean", tr("Members' means")),
                ("median", tr("Members' medians")),
                ("center", tr("Fuzzy centers") if run.m else tr("Centers")),
            ],
            "mean",
        )
        if self.statistic.value == "center":
            self.note.setText(about_centers(run))
            self.table.fill(*lines.of_centers(findings, annotations))
        else:
            medians = self.statistic.value == "median"
            about = about_members(findings.profile, run, medians)
            self.note.setText(paragraph([about, WHY_NO_TEST]))
            self.table.fill(*lines.of_members(findings, annotations, medians))
        self._fit_columns(len(findings.names))
        description = findings.description
        summaries = [
            [cluster_cell(annotations, k), size, str(description.sentence(k))]
            for k, size in enumerate(description.sizes.tolist())
        ]
        self.clusters.fill([tr("Cluster"), tr("Rows"), tr("What sets it apart")], summaries)
        self.clusters.fit_in_splitter(min(len(summaries), 6))

    def _fit_columns(self, c: int) -> None:
        """The clusters' names give way, so that the last column is in view if it can be."""
        table, whole = self.table, self._sides.width()
        clusters, frame = range(1, c + 1), table.verticalScrollBar().sizeHint().width() + 6
        others = table.horizontalHeader().length() - sum(map(table.columnWidth, clusters))
        room = whole - self._beside.minimumWidth() - frame - others - self._sides.handleWidth()
        widest = min(max(map(table.columnWidth, clusters)), room // c, _WIDEST_CLUSTER)
        for k in clusters:
            table.setColumnWidth(k, max(widest, table.fontMetrics().horizontalAdvance("0" * 7)))
        wanted = table.horizontalHeader().length() + frame
        if wanted != self._wanted_width:  # Otherwise a dragged handle stays where it is.
            self._wanted_width = wanted
            self._sides.setSizes([wanted, max(whole - wanted - self._sides.handleWidth(), 1)])

    def _change_statistic(self) -> None:
        if self.statistic.value == "center":
            self._column = self._cluster = None
        self.invalidate()

    def _select(self, index: QModelIndex) -> None:
        self.session.select_cluster(index.row(), is_adding())
        self._show_cluster(index.row())

    def _show_cluster(self, cluster: int) -> None:
        if self._findings and 0 <= cluster < len(self._findings.names):
            self._cluster = cluster
            self._draw_beside()

    def _show_column(self, index: QModelIndex) -> None:
        if findings := self._findings:
            is_center, place = self.statistic.value == "center", index.row()
            chosen = findings.center_columns[place] if is_center else findings.lines[place].column
            self._column, self._cluster = chosen.name, None
            self._draw_beside()

    def _draw_beside(self) -> None:
        assert self._findings
        findings, annotations = self._findings, self.session.annotations
        self.session.jobs.unfollow(self, "boxes")
        if self._cluster is not None and self._cluster < len(findings.names):
            self._beside.setCurrentWidget(self.card)
            self.card.show_cluster(findings, self._cluster)
            return
        self._beside.setCurrentWidget(self.figure)
        chosen = next(
            (one.column for one in findings.lines if one.column.name == self._column), None
        )
        if not findings.lines or (chosen is None and self.statistic.value == "center"):
            drawings.draw_centers(self.figure, findings.description, annotations)
            return
        chosen = chosen or findings.lines[0].column
        clusters = findings.profile.clusters
        if chosen.shares is not None or chosen.is_flag:
            drawings.draw_shares(self.figure, chosen, clusters, annotations)
        else:
            draw = partial(drawings.draw_boxes, self.figure, chosen)
            work = partial(_boxes, findings, chosen)
            self.compute(work, lambda found: draw(found, clusters, annotations), "boxes")


def _boxes(findings: Findings, chosen: ColumnProfile, _: object) -> np.ndarray:
    (variable,) = variables_of(findings.displayed.table, findings.displayed.run, [chosen.name])
    return boxes(variable, findings.groups)
