"""Whether the clusters come back when the rows are resampled."""

import numpy as np
from PySide6.QtCore import Qt

from fcm_engine.choosing.stability import DISSOLVED, RESAMPLES
from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_gui.control.fits import Fits
from fcm_gui.pages.coloring import short_names
from fcm_gui.panels.page import RunPage
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Dots, Mark, ReferenceLine, box
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import FixedLabel, button, column, row, split
from fcm_gui.widgets.tables import Cell, CellTable, cluster_cell

_UNSETTLED = 0.8


class StabilityPage(RunPage):
    def __init__(self, session: Session, fits: Fits) -> None:
        super().__init__(session)
        self.check = button(tr("Check stability"), fits.check_stability)
        self.select = button(
            tr("Select unsettled rows"),
            self._select_unsettled,
            tr("Rows that kept their cluster in fewer than 80% of the fits."),
        )
        self._about = FixedLabel(2)
        self.figure = Figure(tr("Stability"))
        self.figure.plot.set_labels(x=tr("Cluster"), y=tr("Jaccard score"))
        self.table = CellTable(tr("Stability"), stretched=2)
        self._results = split(Qt.Orientation.Vertical, (self.figure, 3), (self.table, 1))
        top = row(self.check, self.select, None)
        self.set_content(column(top, self._about, (self._results, 100), None, margin=6))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        result = annotations.stability
        self.check.setEnabled(result is None)
        self.select.setEnabled(result is not None)
        self._results.setVisible(result is not None)
        about = tr(
            "Real clusters come back when the rows are drawn anew. Each of {n} resamples is "
            "clustered afresh; a Jaccard score of 1 means the same rows, and at 0.5 or less the "
            "cluster has dissolved.",
            n=len(result.jaccard) if result else RESAMPLES,
        )
        if result and result.resampled_rows < len(displayed.rows):
            about += " " + tr("Each resample has {rows} rows.", rows=result.resampled_rows)
        self._about.setText(about)
        if result is None:
            return
        marks: list[Mark] = [ReferenceLine(y=DISSOLVED)]
        offsets, lines = np.linspace(-0.25, 0.25, len(result.jaccard)), []
        for i, score in enumerate(result.scores):
            color, name = annotations.color(i), annotations.name(i)
            marks += [box(i - 0.35, 0, i + 0.35, score, color, 0.35)]
            marks += [Dots(i + offsets, result.jaccard[:, i], color, 4)]
            meaning = str(result.sentence(i, name))
            lines.append([cluster_cell(annotations, i), Cell(f"{score:.2f}"), meaning])
        self.figure.plot.x_axis.set_ticks(short_names(annotations, range(len(lines))))
        self.figure.plot.set_bounds((-0.5, len(lines) - 0.5), (0, 1), pad=0.03)
        self.figure.plot.draw(marks)
        self.table.fill([tr("Cluster"), tr("Jaccard score"), tr("Meaning")], lines)
        self.table.fit_in_splitter(len(lines))

    def _select_unsettled(self) -> None:
        if (displayed := self.session.displayed) and (result := self.session.annotations.stability):
            self.session.select(displayed.as_selection(result.kept_share < _UNSETTLED))
