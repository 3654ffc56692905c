"""What a plot can draw. Marks are plain data, so they can be made on any thread.

They are placed in data units but stroked in pixels, which keeps line widths and dots right on
dense screens and in PNG, SVG and PDF alike.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from fcm_gui.plots.look import Color, Look
from fcm_gui.plots.markers import dashes, draw_markers

_FAR = 1e6  # pixels; Qt's rasterizer overflows beyond
_IMAGE_DENSITY = 3780  # An SVG would otherwise record the screen's.
_PRINTED_HAIRLINE = 0.62  # A quarter of a point beside the smallest font, as journals ask.


@dataclass(frozen=True)
class Canvas:
    """One panel while it is painted."""

    painter: QPainter
    area: QRectF
    ranges: Sequence[Sequence[float]]  # ((left, right), (bottom, top)) in data units
    look: Look
    taken: list[QRectF] = field(default_factory=list)  # where no label may go
    last: list[Callable[[], None]] = field(default_factory=list)  # drawn over all marks

    def pixels(self, x: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        (left, right), (bottom, top) = self.ranges
        across = (np.asarray(x, float) - left) * (self.area.width() / (right - left))
        down = (top - np.asarray(y, float)) * (self.area.height() / (top - bottom))
        return np.atleast_1d(across.clip(-_FAR, _FAR)), np.atleast_1d(down.clip(-_FAR, _FAR))

    def rectangle(self, left: float, bottom: float, right: float, top: float) -> QRectF:
        x, y = self.pixels([left, right], [bottom, top])
        return QRectF(QPointF(x[0], y[0]), QPointF(x[1], y[1])).normalized()


class Mark(Protocol):
    def draw(self, canvas: Canvas) -> None: ...


@dataclass(frozen=True, eq=False)
class Lines:
    """A NaN breaks the line. Width 0 is a hairline, which is many times quicker to draw."""

    x: Any
    y: Any
    color: Color = "ink"
    width: float = 1.5
    opacity: float = 1
    dashed: bool = False

    def draw(self, canvas: Canvas) -> None:
        look, series = canvas.look, canvas.look.series_of(self.color)
        width = max(self.width, _PRINTED_HAIRLINE) if look.is_print else self.width
        pen = QPen(look.color(self.color if series is None else "ink", self.opacity), width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if self.dashed:
            pen.setStyle(Qt.PenStyle.DashLine)
        elif series:
            pen.setDashPattern(dashes(series))
        x, y = canvas.pixels(self.x, self.y)
        # A wide pen takes far longer over one tangled path than over its lines one by one.
        breaks = np.flatnonzero(np.isnan(x + y)) if look.is_print else np.arange(0)
        for part in zip(np.split(x, breaks), np.split(y, breaks), strict=True):
            if len(part[0]) > 1:
                canvas.painter.strokePath(pg.arrayToQPath(*part, "finite"), pen)


def joined_lines(lines: np.ndarray) -> np.ndarray:
    """The rows of a 2-D array as one series for `Lines`."""
    return np.pad(np.asarray(lines, float), ((0, 0), (0, 1)), constant_values=np.nan).ravel()


@dataclass(frozen=True)
class ReferenceLine:
    """A line across the whole plot, at `x` or at `y`."""

    x: float | None = None
    y: float | None = None
    color: Color = "muted"
    width: float = 1

    def draw(self, canvas: Canvas) -> None:
        x = canvas.ranges[0] if self.x is None else [self.x] * 2
        y = canvas.ranges[1] if self.y is None else [self.y] * 2
        Lines(x, y, self.color, self.width, dashed=True).draw(canvas)


class Outline:
    """Sets a plot off from its neighbours."""

    def draw(self, canvas: Canvas) -> None:
        outline = QPainterPath()
        outline.addRect(canvas.area.adjusted(0.5, 0.5, -0.5, -0.5))
        canvas.painter.strokePath(outline, QPen(canvas.look.color("line"), 1))


@dataclass(frozen=True, eq=False)
class Dots:
    x: Any
    y: Any
    color: Color = "ink"
    size: float = 6
    outline: Color | None = None

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.pixels(self.x, self.y)
        painter, look, size = canvas.painter, canvas.look, self.size
        slack = 0.5
        width, height = canvas.area.width() + slack, canvas.area.height() + slack
        seen = (x >= -slack) & (x <= width) & (y >= -slack) & (y <= height)
        if not seen.any():
            return
        x, y = x[seen], y[seen]
        if len(x) == 1 and size > 10:
            canvas.taken.append(QRectF(x[0] - size / 2, y[0] - size / 2, size, size))
        painter.save()
        painter.setClipping(False)  # A dot at the edge stays whole.
        rings = [(self.outline, size + 2.6)] if self.outline else []
        if (series := look.series_of(self.color)) is not None:
            strength = 0.35 + 0.65 * look.color(self.color).alphaF()
            draw_markers(painter, x, y, series, size, strength, is_bold=bool(rings))
        elif look.is_print:  # Some programs drop Qt's points from a drawing.
            painter.setPen(Qt.PenStyle.NoPen)
            for color, width in [*rings, (self.color, size)]:
                painter.setBrush(look.color(color))
                for spot in zip(x.tolist(), y.tolist(), strict=True):
                    painter.drawEllipse(QPointF(*spot), width / 2, width / 2)
        else:
            cap = Qt.PenCapStyle.RoundCap
            for color, width in [*rings, (self.color, size)]:
                painter.setPen(QPen(look.color(color), width, Qt.PenStyle.SolidLine, cap))
                painter.drawPointsNp(x, y)  # type: ignore[arg-type]
        painter.restore()


@dataclass(frozen=True, eq=False)
class Crosses:
    x: np.ndarray
    y: np.ndarray

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.pixels(self.x, self.y)
        is_crowded = len(x) > 200  # Bold crosses would then bury the colors.
        arms = (2.5 if is_crowded else 3.5) * np.array([[-1, 1, -1, 1], [-1, 1, 1, -1]])
        x, y = (x[:, None] + arms[0]).ravel(), (y[:, None] + arms[1]).ravel()
        pen = QPen(canvas.look.color("ink", 0.3 if is_crowded else 0.85), 1)
        canvas.painter.strokePath(pg.arrayToQPath(x, y, "pairs"), pen)


@dataclass(frozen=True, eq=False)
class Area:
    x: Any
    y: Any
    color: Color
    opacity: float = 1

    def draw(self, canvas: Canvas) -> None:
        path: QPainterPath = pg.arrayToQPath(*canvas.pixels(self.x, self.y))
        canvas.painter.fillPath(path, canvas.look.color(self.color, self.opacity))


def box(
    left: float, bottom: float, right: float, top: float, color: Color, opacity: float = 1
) -> Area:
    """A filled rectangle."""
    return Area([left, right, right, left], [bottom, bottom, top, top], color, opacity)


def band(x: np.ndarray, one: np.ndarray, other: np.ndarray, color: Color) -> Area:
    """A pale area between two curves over x, all of shape (k,)."""
    return Area(np.r_[x, x[::-1]], np.r_[one, other[::-1]], color, 0.3)


def as_image(rgba: np.ndarray) -> QImage:
    """A copy of the bytes (lines, columns, 4)."""
    rgba = np.ascontiguousarray(rgba)
    return QImage(rgba.data, rgba.shape[1], rgba.shape[0], QImage.Format.Format_RGBA8888).copy()


@dataclass(frozen=True, eq=False)
class Picture:
    """`rgba` is (lines, columns, 4); its first line lies at `first_y`."""

    rgba: np.ndarray
    left: float
    first_y: float
    right: float
    last_y: float
    is_shaded = True  # In black and white it has greys, and no markers.

    def draw(self, canvas: Canvas) -> None:
        _, ends = canvas.pixels(0, [self.first_y, self.last_y])
        rgba = canvas.look.colors(self.rgba if ends[0] < ends[1] else self.rgba[::-1])
        # Viewers of SVG and PDF smooth small images, which would blur one cell into the next.
        for axis in (0, 1) if canvas.look.is_print else ():
            if 1 < rgba.shape[axis] < 300:
                rgba = rgba.repeat(900 // rgba.shape[axis], axis)
        image = as_image(rgba)
        image.setDotsPerMeterX(_IMAGE_DENSITY)
        image.setDotsPerMeterY(_IMAGE_DENSITY)
        target = canvas.rectangle(self.left, self.first_y, self.right, self.last_y)
        canvas.painter.drawImage(target, image)


@dataclass(frozen=True)
class TextMark:
    """Centered on a point, or on a plate just above it, or beside it if that place is taken."""

    x: float
    y: float
    text: str
    color: Color = "ink"
    above: bool = False
    room: tuple[float, float] | None = None  # left out unless it fits in this many data units

    def draw(self, canvas: Canvas) -> None:
        (x,), (y,) = canvas.pixels(self.x, self.y)
        look, area = canvas.look, canvas.area
        lines = look.wrapped(self.text, 150, 3 if look.is_print else 1, self.above) or [""]
        widest = max(look.width(line, self.above) for line in lines)
        plate = QRectF(0, 0, widest + 6, len(lines) * look.line)
        plate.moveCenter(QPointF(x, y))
        if self.room:
            cell = canvas.rectangle(0, 0, *self.room)
            if cell.width() < plate.width() - 4 or cell.height() < plate.height() - 3:
                return
        if self.above:
            if not area.contains(QPointF(x, y)):
                return
            across, up = plate.width() / 2 + 10, plate.height() / 2 + 9
            shifts = [(0, -up), (0, up), (across, 0), (-across, 0), (0, -up - look.line)]
            plates = [_moved_into(plate.translated(*shift), area) for shift in shifts]
            plate = min(plates, key=lambda one: sum(map(one.intersects, canvas.taken)))
            canvas.taken.append(plate)
            canvas.painter.fillRect(plate, look.color("paper", 0.75))
        middle = plate.center()
        look.write(canvas.painter, lines, middle.x(), middle.y(), color=self.color, bold=self.above)


def _moved_into(plate: QRectF, area: QRectF) -> QRectF:
    left = max(min(plate.left(), area.width() - plate.width()), 0)
    top = max(min(plate.top(), area.height() - plate.height()), 0)
    return QRectF(left, top, plate.width(), plate.height())
