"""How a figure is drawn: its type and colors, on screen or in print."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from fcm_gui.plots.colormaps import LUMINANCE
from fcm_gui.widgets.theme import Theme

# "#rrggbb", the name of one of the theme's colors, or (r, g, b, a).
Color = str | tuple[int, ...]
SMALLEST = 0.72  # of the font's size, to which crowded labels may shrink


def rgb_of(color: QColor) -> int:
    """As 0xrrggbb."""
    return color.rgb() & 0xFFFFFF


def packed(rgba: np.ndarray) -> np.ndarray:
    """(…,) as 0xrrggbb, from bytes (…, 3 or 4)."""
    red, green, blue = (rgba[..., channel].astype(np.int32) for channel in range(3))
    return red << 16 | green << 8 | blue


@dataclass(frozen=True, eq=False)
class Look:
    """Lengths are in the font's pixels, so that no device's resolution moves any text."""

    theme: Theme
    font: QFont  # sized in pixels
    is_print: bool = False
    has_grid: bool = False
    names_rows: bool = True
    is_grey: bool = False
    replaced: Mapping[int, int] = field(default_factory=dict)  # colors, as 0xrrggbb
    series: Mapping[int, int] = field(default_factory=dict)  # the number of a color's marker
    lost: set[str] = field(default_factory=set)  # texts that were shortened or left out

    @property
    def line(self) -> float:
        """The height of a line of text."""
        return 1.25 * self.font.pixelSize()

    @cached_property
    def _fonts(self) -> dict[bool, tuple[QFont, QFontMetricsF]]:
        bold = QFont(self.font)
        bold.setBold(True)
        return {False: (self.font, QFontMetricsF(self.font)), True: (bold, QFontMetricsF(bold))}

    def width(self, text: str, bold: bool = False) -> float:
        return self._fonts[bold][1].horizontalAdvance(_on_one_line(text))

    def wrapped(self, text: str, width: float, most: int, bold: bool = False) -> list[str]:
        """At most `most` lines, the last of which is shortened if it must be."""
        text, (font, metrics) = _on_one_line(text), self._fonts[bold]
        if self.width(text, bold) <= width + 0.01:
            return [text] if text else []
        layout, option, lines = QTextLayout(text, font), QTextOption(), list[str]()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        units, start = text.encode("utf-16-le"), 0  # Qt counts in these
        layout.beginLayout()
        while len(lines) < most - 1 and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            end = start + 2 * line.textLength()
            lines.append(units[start:end].decode("utf-16-le").strip())
            start = end
        layout.endLayout()
        if rest := units[start:].decode("utf-16-le"):
            lines.append(metrics.elidedText(rest, Qt.TextElideMode.ElideMiddle, width))
        return lines

    def write(
        self,
        painter: QPainter,
        lines: list[str],
        x: float,
        y: float,
        align: float = 0.5,
        color: Color = "ink",
        *,
        size: float = 1,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """The lines are centered on the point. `align` is 0 to start there, and 1 to end there."""
        before, em = painter.transform(), self.font.pixelSize()
        painter.translate(x, y)
        painter.rotate(-90 if upright else 0)
        painter.scale(size, size)
        painter.setFont(self._fonts[bold][0])
        painter.setPen(self.color(color))
        for k, text in enumerate(map(_on_one_line, lines)):
            baseline = (k - (len(lines) - 1) / 2) * self.line + 0.36 * em
            painter.drawText(QPointF(-align * self.width(text, bold), baseline), text)
            if "…" in text and self.is_print:
                self.lost.add(text)
        painter.setTransform(before)

    def given_color(self, color: Color) -> QColor:
        """Before any palette."""
        if isinstance(color, str):
            return QColor(vars(self.theme).get(color, color))
        return QColor(*color)

    def color(self, color: Color, opacity: float = 1) -> QColor:
        given = self.given_color(color)
        rgb = rgb_of(given)
        shown = QColor(self.replaced.get(rgb, rgb))
        if self.is_grey:
            shown = QColor(0x010101 * round(LUMINANCE @ shown.toTuple()[:3]))  # type: ignore[index]
        shown.setAlphaF(given.alphaF() * opacity)
        return shown

    def colors(self, rgba: np.ndarray) -> np.ndarray:
        """Like `color`, for bytes (…, 4)."""
        if not self.replaced and not self.is_grey:
            return rgba
        distinct, places = np.unique(packed(rgba), return_inverse=True)
        table = [self.color(f"#{rgb:06x}").toTuple() for rgb in distinct.tolist()]
        shown = np.array(table, np.uint8).reshape(-1, 4)[places.reshape(rgba.shape[:-1])]
        shown[..., 3] = rgba[..., 3]
        return shown

    def series_of(self, color: Color) -> int | None:
        """In black and white, which marker and dashes stand for the color."""
        return self.series.get(rgb_of(self.given_color(color))) if self.series else None


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
