"""The Compare tab: the shown run beside another from the history."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import paragraph, tr
from fcm_engine.methods.run import Run
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import BY_CLUSTER, color_rows, labels_of, short_names
from fcm_gui.pages.comparison import Comparison
from fcm_gui.pages.scatter_scene import bounds_of, center_marks, plot_positions
from fcm_gui.panels.history import numbered_runs
from fcm_gui.panels.page import Page
from fcm_gui.plots.cloud import Points
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Dots, Lines, Mark
from fcm_gui.plots.matrix import draw_counts
from fcm_gui.plots.plot import Plot, extent
from fcm_gui.plots.sheet import OVERLAY
from fcm_gui.state.row_names import RowNamer
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import Chooser, FixedLabel, button, column, keep_place, label, row, split
from fcm_gui.widgets.tables import CellTable


class Side(NamedTuple):
    points: Points
    centers: list[Mark]
    annotations: Annotations


def sides_of(
    comparison: Comparison,
    annotations: tuple[Annotations, Annotations],
    selection: np.ndarray | None,
    namer: RowNamer,
) -> list[Side]:
    """Both runs on the first one's axes, where a center is the weighted mean of its rows."""
    first, common = comparison.first, comparison.common
    axes = first.coordinates.default_axes()
    x, y = plot_positions(first.coordinates, axes, first.run.prepared.matrix, first.rows)
    x, y, rows, sides = x[common], y[common], first.rows[common], []
    selected = None if selection is None else selection[rows]
    sample = slice(None, None, len(x) // 50_000 + 1)
    has_say = np.isfinite(x + y) & ~first.run.prepared.far[common]
    matched = (annotations[0], comparison.matched(*annotations))
    for run, partition, own in zip(comparison.runs, comparison.partitions, matched, strict=True):
        rgba = color_rows(BY_CLUSTER, partition, own, None).rgba
        weights = partition.memberships[sample].T ** (run.m or 1) * has_say[sample]
        sums = weights @ np.nan_to_num([x[sample], y[sample]]).T
        centers = center_marks(
            sums / weights.sum(axis=1).clip(1e-300)[:, None], own, is_small=False, rows=len(rows)
        )
        points = Points(x, y, rgba, rows, selected, comparison.moved, namer=namer)
        sides.append(Side(points, centers, own))
    return sides


class ComparePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, session.changed, session.displayed_changed, session.selection_changed
        )
        self._comparison: Comparison | None = None
        self.first = Chooser(lambda: session.show_run(self.first.value), "A", letters=14)
        self.second = Chooser(self.invalidate, "B", letters=14)
        self.select = button(tr("Select the rows that moved"), self._select_moved)
        self.summary = FixedLabel(1)
        keep_place(self.summary)
        self.scatters = Figure(tr("Compare"), lambda: Plot(zoom="xy"), plots=0)
        self._clouds = [self.new_cloud(plot, 2500) for plot in self.scatters.arrange(2, 2)]
        self.facts = CellTable(tr("Settings and indices"), stretched=0, widest=100)
        self.curves = Figure(tr("Objective J"))
        self.curves.plot.set_labels(tr("J over its last value"), x=tr("Iteration"))
        self.curves.plot.x_axis.set_ticks(whole=True)
        self.counts = Figure(tr("Cross-table"), lambda: Plot(downward=True))
        self.counts.plot.set_labels(tr("Cross-table"), x="B", y="A")
        below = split(
            Qt.Orientation.Horizontal, (self.facts, 4), (self.curves, 3), (self.counts, 3)
        )
        parts = split(Qt.Orientation.Vertical, (self.scatters, 3), (below, 2))
        top = row(label("A"), (self.first, 1), label("B"), (self.second, 1), self.select)
        self.set_content(column(top, self.summary, (parts, 1), margin=6, spacing=4))

    def refresh(self) -> None:
        session, project, displayed = self.session, self.session.project, self.session.displayed
        # Runs are compared row by row, so they must be of the same rows.
        runs = list(filter(project.is_current, project.runs))
        if not displayed or len(runs) < 2 or displayed.run not in runs:
            self.show_hint(tr("Change a setting and run again to compare the two results here."))
            return
        choices = numbered_runs(project)
        self.first.set_choices(choices)
        self.first.choose(displayed.run)
        others = [(run, title) for run, title in choices if run in runs and run != displayed.run]
        # The newest other run with about as many clusters is the likeliest rival.
        rival = min((run for run, _ in others), key=lambda run: abs(run.c - displayed.run.c))
        self.second.set_choices(others, rival)
        known, second, selection = self._comparison, self.second.value, session.selection
        annotations = (session.annotations, project.annotations_of(second))
        namer = self.row_namer()

        def work(monitor: Monitor) -> tuple[Comparison, list[Side]]:
            is_known = known and known.first is displayed and known.second is second
            comparison = known if known and is_known else Comparison.of(displayed, second, monitor)
            return comparison, sides_of(comparison, annotations, selection, namer)

        self.compute(work, self._draw)

    def _draw(self, result: tuple[Comparison, list[Side]]) -> None:
        comparison, sides = result
        self._comparison, coordinates = comparison, comparison.first.coordinates
        across, up = coordinates.default_axes()
        labels = coordinates.name(across), "" if up == across else coordinates.name(up)
        near = bounds_of(coordinates, (across, up), comparison.first.run.model.centers)
        for k, plot in enumerate(self.scatters.plots):
            plot.set_labels(f"{'AB'[k]}: {comparison.runs[k].title}", *labels)
            plot.set_bounds(*near)
            self._clouds[k].show(sides[k].points)
            plot.draw(sides[k].centers, OVERLAY)
        summary = tr(
            "{moved} of {rows} rows (×) changed cluster; adjusted Rand index {ari:.3f}.",
            moved=int(comparison.moved.sum()),
            rows=len(comparison.common),
            ari=comparison.agreement.adjusted_rand,
        )
        if near != bounds_of(coordinates, (across, up)):
            summary = paragraph([summary, tr("Some far rows lie outside the view")])
        self.summary.setText(summary)
        self.summary.setVisible(len(comparison.common) > 0)  # No rows would agree perfectly.
        self.facts.fill(["", "A", "B"], comparison.facts())
        a, b = (
            short_names(sides[k].annotations, labels_of(comparison.partitions[k])) for k in (0, 1)
        )
        draw_counts(self.counts.plot, comparison.agreement.counts[: len(a), : len(b)], b, a)
        self._draw_curves(comparison.runs)

    def _draw_curves(self, runs: tuple[Run, Run]) -> None:
        """Two methods measure J differently, so each curve is drawn relative to where it ends."""
        marks: list[Mark] = []
        colors, every_x, every_y = ("#0072b2", "#d55e00"), [0], [1.0]
        for run, color in zip(runs, colors, strict=True):
            snapshots = run.attempts[-1].snapshots
            snapshots = snapshots[:: len(snapshots) // 500 + 1]
            x = [snapshot.iteration for snapshot in snapshots]
            y = [snapshot.objective / (run.objective or 1) for snapshot in snapshots]
            marks += [Lines(x, y, color, 2), Dots(x[-1], y[-1], color)]
            every_x, every_y = every_x + x, every_y + y
        self.curves.plot.set_bounds(extent(every_x), extent(every_y))
        self.curves.plot.draw(marks)
        self.curves.key.set_content(list(zip("AB", colors, strict=True)))

    def _select_moved(self) -> None:
        if comparison := self._comparison:
            self.session.select(comparison.first.as_selection(comparison.common[comparison.moved]))
