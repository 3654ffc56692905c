"""Rows by clusters, sorted by cluster and strength. Only the rows in view are looked up."""

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import BORDER_COLOR, cluster_colors, short_names
from fcm_gui.pages.sorted_rows import SortedRows, SortedRowsPage, line_edges
from fcm_gui.panels.page import gesture_hint
from fcm_gui.plots import colormaps
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Mark, Picture
from fcm_gui.plots.matrix import MOST_WRITTEN, CellTexts
from fcm_gui.plots.plot import Plot
from fcm_gui.plots.sheet import ColorBar
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import Chooser, column

_LINES = 1200
_STRIPE = 0.05  # of the heatmap's width


class HeatmapPage(SortedRowsPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.player.moved, session.selection_changed)
        self.figure = Figure(tr("Memberships"), lambda: Plot(zoom="y", downward=True))
        self.figure.setStatusTip(gesture_hint())
        self.degrees = Chooser(self.invalidate, tr("Memberships"))
        self.degrees.set_choices([(False, tr("Memberships")), (True, tr("Typicality"))])
        plot = self.figure.plot
        plot.set_labels(x=tr("Cluster"), y=tr("Rows, by cluster and strength"))
        plot.y_axis.set_ticks(whole=True)
        plot.least_lines = 16
        self.follow_gestures(plot)
        self.set_content(column(self.degrees, (self.figure, 1)))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        if not (ordered := self.derived(displayed, SortedRows.by_cluster)):
            return
        plot, partition = self.figure.plot, displayed.partition
        width = partition.shares.shape[1]
        left = -0.5 - 1.2 * _STRIPE * width
        self.degrees.setVisible(partition.typicalities is not None)
        plot.x_axis.set_ticks(short_names(annotations, displayed.sizes))
        span = self.show_rows(plot, ordered, (left, width - 0.5))
        first, last, edges = span.start, span.stop, line_edges(span, _LINES)
        rows = ordered.at_lines(edges)
        values, title = self._values(displayed, rows)
        colors = colormaps.colored(values, colormaps.sequential())
        stripe = cluster_colors(annotations, partition.clusters)[partition.labels[rows]]
        if annotations.core_threshold is not None:
            is_border = partition.largest[rows] < annotations.core_threshold
            stripe[is_border] = colormaps.rgba([BORDER_COLOR])
        colors[ordered.faint_lines(edges, self.session.selection), :, 3] = 60
        marks: list[Mark] = [
            Picture(colors, -0.5, first, values.shape[1] - 0.5, last),
            Picture(stripe[:, None], left, first, left + _STRIPE * width, last),
        ]
        if values.size <= MOST_WRITTEN:
            marks.append(CellTexts(values, colors, y=edges[:-1] + 0.5))
        plot.draw(marks)
        self.figure.key.set_content(ColorBar(title, colormaps.sequential()))

    def _values(self, displayed: DisplayedRun, rows: np.ndarray) -> tuple[np.ndarray, str]:
        """During a replay, the rows keep their final order and take the frame's memberships."""
        player, partition = self.session.player, displayed.partition
        if player.film and player.frame and not player.film.is_live and not player.shows_result:
            partition = player.frame.model.assign(displayed.run.prepared.matrix[rows])
            rows = np.arange(len(rows))
        if self.degrees.value and partition.typicalities is not None:
            return partition.typicalities[rows], tr("Typicality")
        return partition.shares[rows], tr("Membership")
