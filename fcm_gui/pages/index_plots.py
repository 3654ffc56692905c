"""A small plot for each validity index: against c, against m, or over both."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from fcm_engine.choosing.indices import Best, Index, indices_for
from fcm_engine.choosing.series import Series
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.palette import cluster_color
from fcm_engine.core.wording import tr
from fcm_engine.methods.run import Run
from fcm_gui.plots import colormaps
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Dots, Lines, Mark, ReferenceLine
from fcm_gui.plots.matrix import draw_matrix
from fcm_gui.plots.plot import Plot, extent
from fcm_gui.plots.sheet import OVERLAY, ColorBar
from fcm_gui.widgets.basic import tooltip
from fcm_gui.widgets.tables import spelled

_COLUMNS = 3
_PANEL_HEIGHT = 160


def index_help(index: Index) -> str:
    """Its formula and meaning, for a tooltip."""
    return f"{index.title} = {index.formula}\n{index.help} ({index.best.value})"


def sweep_indices(sweep: Sweep) -> list[Index]:
    """Those that vote come first."""
    runs = (series.typical_run for series in sweep.verdicts)
    found = {index.key: index for run in runs for index in indices_for(run)}
    return sorted(found.values(), key=lambda index: index.key not in sweep.verdict.voters)


class IndexPlots(Figure):
    def __init__(self, show_run: Callable[[Run], None]) -> None:
        self._show_run = show_run
        # For each plot, the runs that a click can mean, and where they are.
        self._targets: dict[Plot, list[tuple[float, float, Run]]] = {}
        super().__init__(tr("Validity"), self._new_plot)

    def _new_plot(self) -> Plot:
        plot = Plot()
        plot.clicked.connect(partial(self._click, plot))
        return plot

    def _click(self, plot: Plot, x: float, y: float) -> None:
        def distance(target: tuple[float, float, Run]) -> tuple[float, float]:
            return abs(target[0] - x), np.nan_to_num(abs(target[1] - y), nan=np.inf)

        if targets := self._targets.get(plot):
            self._show_run(min(targets, key=distance)[2])

    def show_sweep(self, sweep: Sweep, indices: list[Index], displayed_run: Run, view: str) -> None:
        """`view` is "c", "m" or "both"."""
        self.setMinimumHeight(_PANEL_HEIGHT * math.ceil(len(indices) / _COLUMNS))
        draw = {"c": self._against_c, "m": self._against_m, "both": self._over_both}[view]
        self._targets = {}
        plots = self.arrange(len(indices), min(len(indices), _COLUMNS))
        for plot, index in zip(plots, indices, strict=True):
            plot.draw([], OVERLAY)
            axis = "m" if view == "m" else "c"
            plot.set_labels(index.title, x=f"{axis}  ·  {index.best.value}")
            plot.setToolTip(tooltip(index_help(index)))
            plot.x_axis.set_ticks(whole=view == "c")
            plot.y_axis.set_ticks()
            self._targets[plot] = []
            having = [s for s, verdict in sweep.verdicts.items() if index.key in verdict.scores]
            draw(plot, index, sweep, having, displayed_run)

    def _against_c(
        self, plot: Plot, index: Index, sweep: Sweep, having: list[Series], displayed_run: Run
    ) -> None:
        marks: list[Mark] = [ReferenceLine(x=displayed_run.c)]
        seen, lowest = [], sweep.plan.cs[0]
        for series in having:
            verdict, color = sweep.verdicts[series], cluster_color(sweep.series.index(series))
            curve = verdict.scores[index.key].to_dict()
            self._targets[plot] += [(c, value, series.runs[c]) for c, value in curve.items()]
            if index.key == "sse":  # The elbow curve starts at one cluster.
                curve[1], lowest = series.typical_run.terms["total_error"], 1
            c, values = np.transpose(sorted(curve.items()))
            sound = verdict.sets_scale(c)
            seen.append(values[sound])
            marks += [Lines(c, values, "muted", 1, 0.4), Dots(c, values, "line", 6)]
            marks += [Lines(c, np.where(sound, values, np.nan), color, 1.8)]
            marks += [Dots(c[sound], values[sound], color, 6)]
            if pick := verdict.picks.get(index.key):
                marks += [Dots(pick, curve[pick], color, 12, "ink")]
        plot.set_bounds(extent([lowest, sweep.cs[-1]]), extent(np.concatenate(seen)), pad=0.1)
        plot.draw(marks)
        several = sweep.series if len(sweep.series) > 1 else ()
        self.key.set_content([(series.title, cluster_color(k)) for k, series in enumerate(several)])

    def _against_m(
        self, plot: Plot, index: Index, sweep: Sweep, having: list[Series], displayed_run: Run
    ) -> None:
        curves: dict[str, list[tuple[float, float, Run]]] = {}
        for series in having:
            for c, value in sweep.verdicts[series].scores[index.key].items():
                name = f"{series.settings.definition.short_title}, c = {c}"
                curves.setdefault(name, []).append((series.runs[c].m or 1, value, series.runs[c]))
        marks: list[Mark] = [ReferenceLine(x=displayed_run.m or 1)]
        for k, points in enumerate(curves.values()):
            m, values = np.transpose(sorted(point[:2] for point in points))
            marks += [Lines(m, values, cluster_color(k), 1.8), Dots(m, values, cluster_color(k))]
            self._targets[plot] += points
        m, values = np.transpose([point[:2] for point in self._targets[plot]])
        plot.set_bounds(extent(m), extent(values), pad=0.1)
        plot.draw(marks)
        self.key.set_content([(name, cluster_color(k)) for k, name in enumerate(curves)])

    def _over_both(
        self, plot: Plot, index: Index, sweep: Sweep, having: list[Series], displayed_run: Run
    ) -> None:
        cs, marks = sweep.cs, list[Mark]()
        values = np.full((len(having), len(cs)), np.nan)
        for line, series in enumerate(having):
            verdict = sweep.verdicts[series]
            for c, run in series.runs.items():
                self._targets[plot].append((cs.index(c), line, run))
                if c not in verdict.degenerate:
                    values[line, cs.index(c)] = verdict.scores[index.key][c]
                if verdict.picks.get(index.key) == c:
                    marks.append(Dots(cs.index(c), line, "#ffffff", 5, "#000000"))
        merit = {Best.LOW: -values, Best.ZERO: -np.abs(values)}.get(index.best, values)
        low, high = extent(merit)
        colors = colormaps.colored((merit - low) / (high - low), colormaps.sequential())
        by_m = len(sweep.plan.methods) < 2
        names = [
            f"m {spelled(s.settings.m, 5)}"
            if by_m and s.runs and s.settings.definition.is_fuzzy
            else s.title
            for s in having
        ]
        draw_matrix(plot, values, colors, [str(c) for c in cs], names, spell=None)
        plot.draw(marks, OVERLAY)
        self.key.set_content(ColorBar("", colormaps.sequential(), tr("worse"), tr("better")))
