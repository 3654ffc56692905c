"""The clusters against the known classes."""

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import short_names
from fcm_gui.panels.page import RunPage
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.matrix import cell_at, draw_counts
from fcm_gui.plots.plot import Plot, is_adding
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import FixedLabel, button, column, label, row


class ClassesPage(RunPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.headline = FixedLabel(1, look="headline")
        self.select = button(tr("Select mismatched rows"), self._select_mismatched)
        self.figure = Figure(tr("Known classes"), lambda: Plot(downward=True))
        self.figure.plot.clicked.connect(self._select_cell)
        hint = tr("Accuracy is counted after the best matching. Click a cell to select its rows.")
        top = row((self.headline, 1), self.select)
        self.set_content(column(top, (self.figure, 1), label(hint, "muted", wrap=True), margin=6))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        if not (classes := displayed.classes):
            hint = tr("Give a column the role “Known class” in the Data tab to compare with it.")
            self.show_hint(hint)
            return
        agreement = classes.agreement
        self.headline.setText(
            tr(
                "Accuracy {accuracy:.1%}, adjusted Rand index {ari:.3f}",
                accuracy=agreement.accuracy,
                ari=agreement.adjusted_rand,
            )
        )
        names = short_names(annotations, displayed.sizes)
        self.figure.plot.set_labels(x=tr("Cluster"), y=classes.column)
        draw_counts(self.figure.plot, agreement.counts[:, : len(names)], names, classes.names)

    def _select_mismatched(self) -> None:
        if (displayed := self.session.displayed) and displayed.classes:
            self.session.select(displayed.as_selection(displayed.classes.agreement.mismatched))

    def _select_cell(self, x: float, y: float) -> None:
        displayed = self.session.displayed
        if not displayed or not (classes := displayed.classes):
            return
        if cell := cell_at(x, y, (len(classes.names), len(displayed.sizes))):
            in_cluster = displayed.partition.labels == list(displayed.sizes)[cell[1]]
            rows = np.logical_and(classes.codes == cell[0], in_cluster)
            self.session.select(displayed.as_selection(rows), is_adding())
