"""Rows in a line down a plot, one unit apart: their order, their names and the gestures on them."""

from dataclasses import dataclass

import numpy as np

from fcm_gui.panels.page import RunPage
from fcm_gui.plots.labels import MOST_LABELS, is_few
from fcm_gui.plots.plot import Plot
from fcm_gui.plots.sheet import RowNames
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.row_names import RowNamer

_MOST_ALL_NAMED = 300


def _span_in_view(plot: Plot, rows: int) -> slice:
    low, high = plot.view.viewRange()[1]
    first = min(max(int(low), 0), rows - 1)
    return slice(first, min(max(int(np.ceil(high)), first + 1), rows))


def line_edges(span: slice, most: int) -> np.ndarray:
    """(lines + 1,) where each line of a picture begins. A line may stand for many rows."""
    return np.linspace(span.start, span.stop, min(span.stop - span.start, most) + 1).astype(int)


def _stable_order(keys: np.ndarray, highest: float) -> np.ndarray:
    """For keys (n,) from 0 to `highest`. Sorting them with their places in the last bits is ten
    times quicker than a stable `argsort`."""
    bits = len(keys).bit_length()
    packed = (keys * (2 ** (62 - bits) / highest)).astype(np.int64) << bits | np.arange(len(keys))
    return np.sort(packed) & (2**bits - 1)


@dataclass(frozen=True, eq=False)
class SortedRows:
    """The k-th row lies from y = k to k + 1."""

    displayed: DisplayedRun
    order: np.ndarray  # of the prepared rows
    rows: np.ndarray  # the same, as rows of the table
    places: np.ndarray  # the reverse: for each row of the table its k, or −1

    @classmethod
    def of(cls, displayed: DisplayedRun, order: np.ndarray) -> SortedRows:
        rows, places = displayed.rows[order], np.full(len(displayed.prepared_row_of), -1, np.int32)
        places[rows] = np.arange(len(rows))
        return cls(displayed, order, rows, places)

    @classmethod
    def by_cluster(cls, displayed: DisplayedRun) -> SortedRows:
        """The noise last, and within each cluster by falling membership."""
        partition = displayed.partition
        labels = np.where(partition.labels < 0, partition.clusters, partition.labels)
        keys = 2.0 * labels + 1 - partition.largest
        return cls.of(displayed, _stable_order(keys, 2 * partition.clusters + 1))

    def at_lines(self, edges: np.ndarray) -> np.ndarray:
        """(lines,) the prepared row in the middle of each line, from `line_edges`."""
        return self.order[(edges[:-1] + edges[1:]) // 2]

    def faint_lines(self, edges: np.ndarray, selection: np.ndarray | None) -> np.ndarray:
        """(lines,) a mask of those without a selected row. A few rows stand out by name instead."""
        if selection is None or is_few(selection):
            return np.zeros(len(edges) - 1, bool)
        return np.diff(np.sort(self.places[selection]).searchsorted(edges.astype(np.int32))) == 0

    def names(self, span: slice, selection: np.ndarray | None, namer: RowNamer) -> RowNames | None:
        """Of all rows in the span if they are few, or else of a few selected ones."""
        chosen = self.places[:0] if selection is None else self.places[selection]
        is_seen = (chosen >= span.start) & (chosen < span.stop)
        chosen = chosen[:0] if np.count_nonzero(is_seen) > MOST_LABELS else chosen[is_seen]
        is_complete = span.stop - span.start <= _MOST_ALL_NAMED
        named = np.arange(span.start, span.stop) if is_complete else np.sort(chosen)
        if not len(named):
            return None
        return RowNames(named + 0.5, namer(self.rows[named]), np.isin(named, chosen), is_complete)

    def between(self, low: float, high: float) -> np.ndarray:
        return self.rows[max(int(np.floor(low)), 0) : max(int(np.floor(high)) + 1, 0)]


class SortedRowsPage(RunPage):
    """Pointing names a row, and a click or a drag selects rows."""

    sorted_rows: SortedRows | None = None

    def follow_gestures(self, plot: Plot, with_band: bool = True) -> None:
        plot.moved.connect(self.invalidate)
        plot.hovered.connect(lambda _, y: self.point_at(self._rows_between(y, y)))
        plot.clicked.connect(lambda _, y: self.select_rows(self._rows_between(y, y)))
        if with_band:
            plot.on_band(lambda low, high: self.select_rows(self._rows_between(low, high)))

    def show_rows(self, plot: Plot, rows: SortedRows, across: tuple[float, float]) -> slice:
        """Sets the plot's bounds and names its rows. Returns the rows in view."""
        self.sorted_rows, n = rows, len(rows.rows)
        plot.view.setLimits(yMin=0, yMax=n, minYRange=min(n, 5))
        plot.set_bounds(across, (0, n), pad=0)
        span = _span_in_view(plot, n)
        plot.name_rows(rows.names(span, self.session.selection, self.row_namer()))
        return span

    def _rows_between(self, low: float, high: float) -> np.ndarray:
        rows = self.sorted_rows
        is_current = rows and rows.displayed is self.session.displayed
        return rows.between(low, high) if rows and is_current else np.arange(0)
