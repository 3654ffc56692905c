"""The clustered values as colors: a block of rows for each cluster, with its profile beside it."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import short_names
from fcm_gui.pages.profile_axis import ProfileAxis
from fcm_gui.pages.sorted_rows import SortedRows, SortedRowsPage, line_edges
from fcm_gui.panels.page import gesture_hint
from fcm_gui.plots import colormaps
from fcm_gui.plots.blocks import Block, BlockProfiles
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Lines, Mark, Picture, band, box
from fcm_gui.plots.matrix import MOST_WRITTEN, CellTexts
from fcm_gui.plots.plot import Plot, extent
from fcm_gui.plots.sheet import OVERLAY, ColorBar
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import column

_LINES = 5000
_MOST_CELLS = 1_000_000  # that are looked up at once
_BESIDE = 0.62  # the width of the profiles, over the heatmap's
_MOST_PROFILE_POINTS = 300


@dataclass(frozen=True, eq=False)
class DataBlocks:
    """What stays the same while the user zooms and selects."""

    rows: SortedRows
    axis: ProfileAxis
    bands: np.ndarray  # (blocks, 3, d): the 10th percentile, the center and the 90th percentile
    limits: tuple[float, float]  # of the colors

    @classmethod
    def of(cls, displayed: DisplayedRun) -> DataBlocks:
        rows, prepared = SortedRows.by_cluster(displayed), displayed.run.prepared
        axis, sizes = ProfileAxis.of(prepared.transform), displayed.sizes
        most = max(_MOST_CELLS // 2 // (len(axis.order) * len(sizes)), 10)
        centers, far = axis.values(displayed.run.model.centers), prepared.far

        def sample(first: int, last: int, count: int) -> np.ndarray:
            members = rows.order[line_edges(slice(first, last), count)[:-1]]
            return axis.values(prepared.matrix[members[~far[members]]])

        bands, first = [], 0
        for label, size in sizes.items():
            low, middle, high = _percentiles(sample(first, first + size, most), [10, 50, 90])
            bands.append([low, middle if label < 0 else centers[label], high])
            first += size
        cells = sample(0, first, most * len(sizes)).reshape(-1, 1)
        low, high = extent(_percentiles(cells, [1, 99]))
        if low < 0 < high:
            low, high = -max(-low, high), max(-low, high)
        rounded = float(f"{low:.2g}"), float(f"{high:.2g}")
        is_close = np.allclose(rounded, (low, high), rtol=0, atol=(high - low) / 10)
        return cls(rows, axis, np.array(bands), rounded if is_close else (low, high))

    @property
    def key(self) -> ColorBar:
        low, high = self.limits
        colors = colormaps.diverging() if low == -high else colormaps.sequential()
        return ColorBar(self.axis.unit, colors, f"≤ {low:.5g}".replace("-", "−"), f"≥ {high:.5g}")

    def cells(self, span: slice, selection: np.ndarray | None) -> list[Mark]:
        """The picture of the rows in view."""
        d, (low, high) = len(self.axis.order), self.limits
        edges = line_edges(span, min(_LINES, max(_MOST_CELLS // d, 50)))
        drawn = self.rows.at_lines(edges)
        values = self.axis.values(self.rows.displayed.run.prepared.matrix[drawn])
        colors = colormaps.colored((values - low) / (high - low), self.key.colors)
        colors[np.isnan(values)] = 150, 150, 150, 255
        colors[self.rows.faint_lines(edges, selection), :, 3] = 70
        marks: list[Mark] = [Picture(colors, -0.5, span.start, d - 0.5, span.stop)]
        if values.size <= MOST_WRITTEN:
            spell = "{:z.1f}" if 2 <= high - low < 100 else "{:z.3g}"
            marks.append(CellTexts(values, colors, spell.format, edges[:-1] + 0.5))
        return marks + [
            box(k - 0.56, span.start, k - 0.44, span.stop, "paper") for k in self.axis.breaks
        ]

    def profiles(self, annotations: Annotations) -> BlockProfiles:
        """For beside the picture: each cluster's center within the band of its rows."""
        sizes, blocks, first = self.rows.displayed.sizes, [], 0
        stride = len(self.axis.order) // _MOST_PROFILE_POINTS + 1
        short = short_names(annotations, sizes)
        for k, (label, size) in enumerate(sizes.items()):
            x, (low, center, high) = (part[:, ::stride] for part in self.axis.lines(self.bands[k]))
            color = annotations.color(label)
            marks = _band(x[0], low, high, color)
            marks.append(Lines(x[0], center, "ink", 1.5 if len(center) <= 60 else 0))
            if size:
                title = f"{annotations.name(label)} ({size:,})"
                blocks.append(Block(first, first + size, title, short[k], color, marks))
            first += size
        return BlockProfiles(blocks, -0.5, (extent(x), extent(self.bands)))


def _band(x: np.ndarray, low: np.ndarray, high: np.ndarray, color: str) -> list[Mark]:
    """An area for each stretch of x (d,) in which both ends are known."""
    is_known = np.isfinite(low + high)
    parts = np.split(np.arange(len(x)), np.flatnonzero(np.diff(is_known)) + 1)
    return [band(x[part], low[part], high[part], color) for part in parts if is_known[part[0]]]


def _percentiles(values: np.ndarray, levels: list[int]) -> np.ndarray:
    """(levels, d), without gaps, and NaN for a column that has nothing else."""
    counts = np.count_nonzero(~np.isnan(values), axis=0)
    ordered = np.sort(np.vstack([values, np.full(values.shape[1], np.nan)]), axis=0)
    ranks = np.outer(levels, np.maximum(counts - 1, 0)) / 100
    return np.take_along_axis(ordered, ranks.round().astype(int), axis=0)


class DataHeatmapPage(SortedRowsPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.selection_changed)
        self.figure = Figure(tr("Heatmap"), lambda: Plot(zoom="y", downward=True))
        self.figure.setStatusTip(gesture_hint())
        self.figure.plot.y_axis.hide()
        self.follow_gestures(self.figure.plot)
        self.set_content(column(self.figure))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        if (blocks := self.derived(displayed, DataBlocks.of)) is None:
            return
        plot, d, selection = self.figure.plot, len(blocks.axis.order), self.session.selection
        plot.x_axis.set_ticks(blocks.axis.names)
        plot.least_lines = max(4.2 * len(blocks.bands), 20)
        span = self.show_rows(plot, blocks.rows, (-0.5 - _BESIDE * d, d - 0.5))
        profiles, key = blocks.profiles(annotations), blocks.key

        def draw(cells: list[Mark]) -> None:
            plot.draw(cells)
            plot.draw([profiles], OVERLAY)
            self.figure.key.set_content(key)

        self.compute(lambda _: blocks.cells(span, selection), draw)
