"""The names of points, placed so that none covers another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPen

from fcm_gui.plots.look import Look
from fcm_gui.plots.marks import Canvas

MOST_LABELS = 150  # More could not be told apart, whatever the room.
MOST_ALL_NAMED = 80  # rows, of which a reader expects every name
_MOST_COVERED = 0.3  # of the area, by the names of all rows
_MOST_LED = 0.5  # of all rows' names, that may stand away from their points
_SIZES = (0.92, 0.78)  # of the font
_LONGEST = 150
_ANGLES = np.radians([0, 180, 270, 90, 320, 40, 220, 140, 340, 20, 200, 160, 295, 65, 245, 115])
_RINGS = np.array([0, 7, 14, 22, 32, 44, 60, 80, 105])
_AWAY = _RINGS.repeat(len(_ANGLES))
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_RINGS), 1))
_OUTWARD = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)  # to a square's edge
_STEPS = np.linspace(0.25, 1, 6)  # along a leader line


def is_few(selected: np.ndarray) -> bool:
    """Whether a mask picks some rows out by name, rather than a part of the table."""
    return int(np.count_nonzero(selected)) <= min(MOST_LABELS, len(selected) / 20)


def place_labels(
    points: np.ndarray, sizes: np.ndarray, room: np.ndarray, taken: np.ndarray, radius: float
) -> np.ndarray:
    """The centers (n, 2) of boxes of `sizes` (n, 2) near `points`; NaN for those without room.

    No box leaves `room` (2,) or meets another box, a point or one of `taken` (k, 4), whose rows
    are centers and half sizes. Crowded points choose first.
    """
    count, halves = len(points), sizes[:, None] / 2
    reaches = _DIRECTIONS * (radius + 1 + _AWAY[:, None])  # (choices, 2)
    choices = points[:, None] + reaches + halves * _OUTWARD  # (n, choices, 2)
    is_inside = ((choices >= halves) & (choices <= room - halves)).all(axis=2)
    leaders = _STEPS[:, None] * reaches[:, None]  # (choices, steps, 2)
    # The points come first. Names and the dots along their leader lines join at the end.
    boxes = np.hstack([_edges(points, radius), _edges(taken[:, :2], taken[:, 2:])])
    centers = np.full(points.shape, np.nan)
    crowding = (np.abs(points[:, None] - points).max(axis=2) < 30).sum(axis=1)
    for k in np.argsort(-crowding, kind="stable").tolist():
        half = halves[k, 0]
        is_free = is_inside[k] & ~_meets(_edges(choices[k], half), boxes)
        if not len(free := np.flatnonzero(is_free)[:40]):
            continue
        # A leader line should cross nothing, and a name should not seem to be another point's.
        along, others = points[k] + leaders[free], np.delete(boxes, k, axis=1)
        crossed = _meets(_edges(along.reshape(-1, 2), 0.5), others).reshape(len(free), -1)
        is_ambiguous = _meets(_edges(choices[k, free], half + 3), others[:, : count - 1])
        best = np.argmin(_AWAY[free] + 14 * crossed.sum(axis=1) + 10 * is_ambiguous)
        centers[k] = choices[k, free[best]]
        dots = along[best, : -1 if _AWAY[free[best]] else 0]
        boxes = np.hstack([boxes, _edges(centers[k, None], half), _edges(dots, 1)])
    return centers


def _edges(centers: np.ndarray, half: np.ndarray | float) -> np.ndarray:
    """(4, n): left, top, right and bottom, in the form that compares quickest."""
    return np.ascontiguousarray(np.hstack([centers - half, centers + half]).T, np.float32)


def _meets(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(n,) whether each box overlaps any of the others. Both are `_edges`."""
    around = np.concatenate([boxes[:2].min(axis=1), boxes[2:].max(axis=1)])
    near = others.compress(_overlap(around, others), axis=1)
    return np.any(_overlap(boxes, near[:, :, None]), axis=0)


def _overlap(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return (one[0] < other[2]) & (one[1] < other[3]) & (one[2] > other[0]) & (one[3] > other[1])


class _Placement(NamedTuple):
    rows: np.ndarray
    size: float
    centers: np.ndarray
    ends: np.ndarray  # of the leader lines
    is_led: np.ndarray


@dataclass(frozen=True, eq=False)
class PointLabels:
    """All names if they are complete and fit, and otherwise the chosen ones."""

    x: np.ndarray
    y: np.ndarray
    names: Sequence[str]
    chosen: np.ndarray  # a mask
    is_complete: bool
    radius: float  # of a point
    _placed: dict[tuple[object, ...], _Placement] = field(default_factory=dict)

    def draw(self, canvas: Canvas) -> None:
        if canvas.look.names_rows:
            canvas.last.append(partial(self._write, canvas))

    def _place(
        self, points: np.ndarray, sizes: np.ndarray, room: np.ndarray, taken: np.ndarray, look: Look
    ) -> _Placement:
        """The first of: all names in full size, all small, the chosen likewise, or what fits."""
        every, chosen = np.arange(len(points)), np.flatnonzero(self.chosen)
        for rows in (every, chosen) if self.is_complete else (chosen,):
            for size in _SIZES:
                is_last = rows is chosen and size == _SIZES[-1]
                covered = size**2 * sizes[rows].prod(axis=1).sum() / room.prod()
                if not is_last and (covered > _MOST_COVERED or len(rows) > MOST_ALL_NAMED):
                    continue
                centers = place_labels(points[rows], size * sizes[rows], room, taken, self.radius)
                half = size * sizes[rows] / 2
                ends = points[rows].clip(centers - half, centers + half)
                is_led = np.hypot(*(ends - points[rows]).T) > self.radius + 4
                most_led = 1 if look.is_print and size == _SIZES[-1] else _MOST_LED
                if not np.isnan(centers).any() and is_led.sum() <= most_led * len(rows):
                    return _Placement(rows, size, centers, ends, is_led)
        return _Placement(rows, size, centers, ends, is_led)

    def _write(self, canvas: Canvas) -> None:
        look, painter = canvas.look, canvas.painter
        points = np.column_stack(canvas.pixels(self.x, self.y))
        room = np.array([canvas.area.width(), canvas.area.height()])
        longest = room[0] * 0.8 if look.is_print else _LONGEST
        names = [look.wrapped(name, longest, 1) or [""] for name in self.names]
        sizes = np.array([(look.width(name) + 3, 0.9 * look.line) for (name,) in names])
        taken = [(*r.center().toTuple(), r.width() / 2, r.height() / 2) for r in canvas.taken]  # type: ignore[misc]
        key = (points.tobytes(), sizes.tobytes(), *room, *taken)
        if key not in self._placed:  # A lasso repaints the plot at every move.
            self._placed.clear()
            self._placed[key] = self._place(points, sizes, room, np.reshape(taken, (-1, 4)), look)
        rows, size, centers, ends, is_led = self._placed[key]
        look.lost.update(self.names[k] for k in np.setdiff1d(range(len(names)), rows).tolist())
        painter.setPen(QPen(look.color("muted", 0.8), 0.6))
        for start, end in zip(points[rows][is_led], ends[is_led], strict=True):
            step = (end - start) * self.radius / np.hypot(*(end - start))
            painter.drawLine(QLineF(*(start + step), *end))
        for k, (x, y) in zip(rows.tolist(), centers.tolist(), strict=True):
            if np.isnan(x):
                look.lost.add(self.names[k])
                continue
            width, height = size * sizes[k]
            plate = QRectF(x - width / 2, y - height / 2, width, height)
            painter.fillRect(plate, look.color("paper", 0.6))
            look.write(painter, names[k], x, y, size=size)
