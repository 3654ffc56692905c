"""A scatter of any number of rows: dots while few are in view, else one picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse
from typing import Protocol

import numpy as np
from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPolygonF

from fcm_gui.jobs import Jobs, Receiver
from fcm_gui.plots.labels import MOST_ALL_NAMED, MOST_LABELS, PointLabels, is_few
from fcm_gui.plots.marks import Area, Canvas, Crosses, Dots, Lines, Mark, Picture
from fcm_gui.plots.plot import Drag, Plot
from fcm_gui.plots.sheet import GESTURE

_INSTANT_ROWS = 20_000
_MOST_PRINTED_DOTS = 25_000
_MOST_OF_A_PART, _MOST_NUMBERED = 50, 30  # selected rows that get labels
_MOST_PANNED_NAMES = 40  # More take too long to place at each move, and wait for its end.
_REACH = 9  # pixels within which the mouse points at a row
_MASK = 1024
_DIMMED = 5  # unselected rows keep one part in this many of their opacity


class Namer(Protocol):
    @property
    def column(self) -> str | None:
        """Rows that have only numbers for names are named only when selected."""

    def __call__(self, rows: np.ndarray) -> Sequence[str]: ...


@dataclass(frozen=True, eq=False)
class Points:
    x: np.ndarray
    y: np.ndarray
    rgba: np.ndarray  # (n, 4) bytes
    rows: np.ndarray  # where each stands in the table
    selected: np.ndarray | None = None
    crossed: np.ndarray | None = None
    reach: float = 0  # in data units, within which the mouse points at a row on a filled map
    namer: Namer | None = None
    names_all: bool = True  # whether rows that are not selected may get names too
    most_named: int = MOST_LABELS  # of the selected rows
    drawn: np.ndarray | None = None  # a mask, where a surface stands for the other rows


def cloud_marks(points: Points, ranges: np.ndarray, size: np.ndarray, most_dots: int) -> list[Mark]:
    """For the view `ranges` (2, 2), on an area of `size` (2,) pixels."""
    (left, right), (bottom, top) = ranges
    x, y = points.x, points.y
    is_seen = (x >= left) & (x <= right) & (y >= bottom) & (y <= top)
    seen = np.flatnonzero(is_seen if points.drawn is None else is_seen & points.drawn)
    x, y, rgba = x[seen], y[seen], points.rgba.take(seen, 0)
    selected = np.zeros(len(seen), bool) if points.selected is None else points.selected[seen]
    if points.selected is not None:
        dimmed = 2 if is_few(points.selected) else _DIMMED  # A few have names to stand out by.
        rgba[:, 3] = np.where(selected, 255, rgba[:, 3] // dimmed + 12)

    marks: list[Mark] = []
    namer = points.namer
    is_complete = bool(points.names_all and namer and namer.column) and len(seen) <= MOST_ALL_NAMED
    spacing = np.sqrt(size.prod() / max(len(seen), 1))
    diameter = float(np.clip((0.05 if is_complete else 0.11) * spacing + 2.8, 3, 10))
    if len(seen) <= most_dots:
        marks += _dots(x, y, rgba, selected, diameter)
    else:
        grain = 3 if len(seen) < size.prod() / 12 else 2 if len(seen) < size.prod() else 1
        columns, lines = np.maximum(size // grain, 1).astype(int).tolist()
        across = ((x - left) * (columns / (right - left))).astype(np.int32).clip(0, columns - 1)
        up = ((y - bottom) * (lines / (top - bottom))).astype(np.int32).clip(0, lines - 1)
        picture = _blended(up * columns + across, rgba, selected, lines * columns)
        marks.append(Picture(picture.reshape(lines, -1, 4), left, bottom, right, top))
        if selected.sum() <= MOST_LABELS:
            marks += _dots(x[selected], y[selected], rgba[selected], selected[selected], 4)
    if points.crossed is not None:
        crossed = np.flatnonzero(points.crossed[seen])
        crossed = crossed[:: len(crossed) // (most_dots // 2) + 1]
        marks += [Crosses(x[crossed], y[crossed])] if len(crossed) else []
    named = np.flatnonzero(selected | is_complete)
    if namer and len(named) and (is_complete or len(named) <= _most_named(points)):
        names, radius = namer(points.rows[seen[named]]), diameter / 2
        marks.append(PointLabels(x[named], y[named], names, selected[named], is_complete, radius))
    return marks


def _dots(
    x: np.ndarray, y: np.ndarray, rgba: np.ndarray, selected: np.ndarray, diameter: float
) -> Iterator[Mark]:
    """One mark for each color. The selected rows come last, with an outline."""
    keys = rgba.view(np.uint32).ravel().astype(np.int64) | selected.astype(np.int64) << 32
    order = np.argsort(keys, kind="stable")
    for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(x) else []:
        outline = "ink" if selected[group[0]] else None
        yield Dots(x[group], y[group], tuple(rgba[group[0]].tolist()), diameter, outline)


def _most_named(points: Points) -> int:
    """The names of a whole cluster would bury it, and row numbers say little."""
    if not (points.namer and points.namer.column):
        return min(points.most_named, _MOST_NUMBERED)
    is_picked = points.selected is not None and is_few(points.selected)
    return points.most_named if is_picked else min(points.most_named, _MOST_OF_A_PART)


@dataclass(frozen=True, eq=False)
class PrintedCloud:
    """Makes its marks once the size on paper is known."""

    points: Points
    most_dots: int

    @property
    def is_shaded(self) -> bool:
        return len(self.points.x) > self.most_dots

    def draw(self, canvas: Canvas) -> None:
        points, ranges = self.points, np.array(canvas.ranges)
        size = np.array([canvas.area.width(), canvas.area.height()])
        if self.is_shaded:  # Once blended, colors could no longer be replaced.
            size *= 2
            points = replace(points, rgba=canvas.look.colors(points.rgba))
            canvas = replace(canvas, look=replace(canvas.look, replaced={}, series={}))
        for mark in cloud_marks(points, ranges, size, self.most_dots):
            mark.draw(canvas)


def _blended(pixels: np.ndarray, rgba: np.ndarray, selected: np.ndarray, count: int) -> np.ndarray:
    """Each pixel's mean color, so that the order of the rows hides no cluster."""
    weights = np.where(selected, 1000.0, 1.0) if selected.any() else None
    totals = np.bincount(pixels, weights, count).clip(min=1)
    picture = np.empty((count, 4), np.uint8)
    for channel in range(4):
        values = rgba[:, channel] if weights is None else rgba[:, channel] * weights
        picture[:, channel] = np.bincount(pixels, values, count) / totals
    return picture


def inside(polygon: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Looks the points up in a painted mask, so the cost does not grow with the lasso's length."""
    low, span = polygon.min(axis=0), np.ptp(polygon, axis=0)
    found = np.zeros(len(x), bool)
    if not span.all():
        return found
    mask = QImage(_MASK, _MASK, QImage.Format.Format_Grayscale8)
    mask.fill(0)
    with QPainter(mask) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.white)
        corners = [QPointF(*corner) for corner in (polygon - low) / span * _MASK]
        painter.drawPolygon(QPolygonF(corners), Qt.FillRule.WindingFill)
    across, up = (x - low[0]) * (_MASK / span[0]), (y - low[1]) * (_MASK / span[1])
    near = np.flatnonzero((across >= 0) & (across < _MASK) & (up >= 0) & (up < _MASK))
    painted = np.frombuffer(mask.constBits(), np.uint8).reshape(_MASK, _MASK)
    found[near] = painted[up[near].astype(int), across[near].astype(int)]
    return found


def _rows_near(points: Points, x: float, y: float, pixel: np.ndarray) -> np.ndarray:
    """The nearest row within reach, or none."""
    reach = np.maximum(_REACH * pixel, points.reach)
    near = np.flatnonzero(np.abs(points.x - x) < reach[0])
    near = near[np.abs(points.y[near] - y) < reach[1]]
    distances = np.hypot((points.x[near] - x) / pixel[0], (points.y[near] - y) / pixel[1])
    return points.rows[near[np.argsort(distances)[:1]]]


class Cloud(QObject):
    """Draws points on a plot, and turns lassos, clicks and hovering into the table's rows."""

    chosen = Signal(object)
    pointed = Signal(object)  # one row or none

    def __init__(self, plot: Plot, jobs: Jobs, most_dots: int = 4000, lasso: bool = True) -> None:
        super().__init__(plot)
        self.points: Points | None = None
        self._plot, self._jobs, self._most_dots = plot, jobs, most_dots
        plot.moved.connect(self._redraw)
        plot.view.released.connect(self._redraw)
        plot.clicked.connect(partial(self._find_row, "choose", self.chosen.emit))
        plot.hovered.connect(partial(self._find_row, "hover", self.pointed.emit))
        if lasso:
            plot.on_drag(self.lasso)

    def show(self, points: Points | None) -> None:
        self.points = points
        most = _MOST_PRINTED_DOTS * self._most_dots // 4000
        self._plot.print_instead([PrintedCloud(points, most)] if points else [])
        self._redraw()

    def lasso(self, drag: Drag) -> None:
        x, y = drag.path.T
        outline: list[Mark] = [Area(x, y, "accent", 0.12), Lines(x, y, "accent", 1.2)]
        self._plot.draw([] if drag.finished else outline, GESTURE)
        if drag.finished and (points := self.points):
            self._jobs.follow(
                self,
                lambda _: points.rows[inside(drag.path, points.x, points.y)],
                self.chosen.emit,
                "choose",
            )

    def _redraw(self) -> None:
        points, view = self.points, self._plot.view
        ranges, size = np.array(view.viewRange()), np.maximum(view.size().toTuple(), 1)
        if points and len(points.x) > _INSTANT_ROWS:
            work = partial(cloud_marks, points, ranges, size, self._most_dots)
            self._jobs.follow(self, lambda _: work(), self._draw)
        else:
            self._jobs.unfollow(self)
            self._draw(cloud_marks(points, ranges, size, self._most_dots) if points else [])

    def _draw(self, marks: list[Mark]) -> None:
        def is_slow(mark: Mark) -> bool:
            return isinstance(mark, PointLabels) and len(mark.names) > _MOST_PANNED_NAMES

        self._plot.draw(filterfalse(is_slow, marks) if self._plot.view.is_panning else marks)

    def _find_row(self, topic: str, done: Receiver, x: float, y: float) -> None:
        if points := self.points:
            pixel = self._plot.pixel_size()
            self._jobs.follow(self, lambda _: _rows_near(points, x, y, pixel), done, topic)
