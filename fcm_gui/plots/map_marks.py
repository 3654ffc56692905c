"""What maps draw: cells on a grid that may be turned, and a scale bar."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPen, QTransform

from fcm_engine.core.wording import tr
from fcm_gui.plots.marks import Canvas, as_image

_PRINTED_DETAIL = 4  # cells to a pixel of the layout, at most
_PRINTED_SIDE = 900  # Viewers of SVG and PDF smooth smaller images.


@dataclass(frozen=True, eq=False)
class Cells:
    """Only those in view are looked up, so that a large raster is as quick as a small one."""

    codes: np.ndarray  # (lines, columns) places in `rgba`; a negative one stays blank
    rgba: np.ndarray  # (codes, 4) bytes
    affine: np.ndarray  # (2, 3): from (column, line, 1) to x and y
    is_shaded = True

    def draw(self, canvas: Canvas) -> None:
        (left, right), (bottom, top) = canvas.ranges
        size = np.array([canvas.area.width(), canvas.area.height()])
        moved = self.affine - np.outer([left, top], [0, 0, 1])
        to_pixels = moved * (size / [right - left, bottom - top])[:, None]
        turn, shift = to_pixels[:, :2], to_pixels[:, 2]
        corners = np.linalg.solve(turn, (size * [[0, 0], [0, 1], [1, 0], [1, 1]] - shift).T)
        first = np.floor(corners.min(axis=1)).clip(0, self.codes.shape[::-1]).astype(int)
        last = np.ceil(corners.max(axis=1)).clip(0, self.codes.shape[::-1]).astype(int)
        if (last <= first).any():
            return
        detail = _PRINTED_DETAIL if canvas.look.is_print else 2
        stride = max(int(1 / (detail * np.linalg.norm(turn, axis=0).max())), 1)
        codes = self.codes[first[1] : last[1] : stride, first[0] : last[0] : stride]
        rgba = self.rgba.take(codes, 0)
        rgba[codes < 0] = 0
        rgba = canvas.look.colors(rgba)
        if canvas.look.is_print and (copies := _PRINTED_SIDE // max(codes.shape)) > 1:
            rgba = rgba.repeat(copies, 0).repeat(copies, 1)
        painter = canvas.painter
        painter.save()
        painter.setTransform(QTransform(*turn.T.flat, *shift), True)
        painter.drawImage(QRectF(*first, *(last - first)), as_image(rgba))
        painter.restore()


@dataclass(frozen=True)
class ScaleBar:
    """In the lower left corner, of a round length."""

    meters: float | None  # in a unit of x; None if that is unknown

    def length_for(self, span: float) -> tuple[float, str]:
        """In units of x, and in words, for a view that is `span` of them wide."""
        most = span * (self.meters or 1) / 5
        decade = 10.0 ** math.floor(math.log10(most))
        length = max(lead * decade for lead in (1, 2, 5) if lead == 1 or lead * decade <= most)
        if self.meters is None:
            return length, tr("{length:g} units", length=length)
        return length / self.meters, f"{length / 1000:g} km" if length >= 1000 else f"{length:g} m"

    def draw(self, canvas: Canvas) -> None:
        (left, right), look, painter = canvas.ranges[0], canvas.look, canvas.painter
        length, text = self.length_for(right - left)
        start, y = 12, canvas.area.height() - 10
        end = start + length * canvas.area.width() / (right - left)
        text_end = end + 6 + look.width(text)
        plate = QRectF(start - 5, y - look.line / 2 - 3, text_end - start + 10, look.line + 3)
        painter.fillRect(plate, look.color("paper", 0.8))
        painter.setPen(QPen(look.color("ink"), 1.3))
        ends = [QLineF(x, y - 6, x, y) for x in (start, end)]
        painter.drawLines([QLineF(start, y, end, y), *ends])
        look.write(painter, [text], end + 6, y - 2, align=0)
