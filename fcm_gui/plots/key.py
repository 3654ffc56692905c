"""What explains the colors under a figure: named swatches in as many lines as needed, or a bar."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fcm_gui.plots.look import Look
from fcm_gui.plots.marks import Canvas, Dots, Lines, Mark, Picture, box
from fcm_gui.plots.sheet import DATA, ColorBar, Sheet

_SWATCH, _BAR, _GAP, _NARROW = 15, 130, 12, 300  # lengths
_UNIT_SQUARE = ((0, 1), (0, 1))


@dataclass(frozen=True, eq=False)
class KeyLayout:
    texts: list[tuple[float, float, list[str]]] = field(default_factory=list)  # x, y and lines
    marks: list[tuple[QRectF, Mark]] = field(default_factory=list)  # each fills the unit square
    width: float = 0
    height: float = 0
    left_out: list[str] = field(default_factory=list)

    def paint(self, painter: QPainter, look: Look, left: float, top: float) -> None:
        for x, y, lines in self.texts:
            look.write(painter, lines, left + x, top + y, align=0)
        for area, mark in self.marks:
            painter.save()
            painter.translate(left + area.left(), top + area.top())
            mark.draw(Canvas(painter, QRectF(0, 0, *area.size().toTuple()), _UNIT_SQUARE, look))  # type: ignore[misc]
            painter.restore()
        look.lost.update(self.left_out)


def key_layout(sheet: Sheet, look: Look, width: float, most_lines: int) -> KeyLayout:
    """Names past `most_lines` are left out."""
    if isinstance(sheet.key, ColorBar):
        return _bar(sheet.key, look, width)
    if not sheet.key:
        return KeyLayout()
    on_screen = 3 if width < _NARROW else 2
    most_height = (max(most_lines, 1) if look.is_print else on_screen) * look.line
    texts, marks, left_out = [], [], list[str]()
    x, y, height, widest = 0.0, 3.0, look.line, 0.0
    for k, (name, color) in enumerate(sheet.key):
        indent = _SWATCH + 2 if color else 0
        lines = look.wrapped(name, width - indent - 16, 3 if look.is_print else 1) or [""]
        length = indent + max(map(look.width, lines))
        if x and x + length > width - 16:
            if y + height + look.line > most_height + 3.01:
                texts.append((x - _GAP + 3, y + look.line / 2, ["…"]))
                left_out = [name for name, _ in sheet.key[k:]]
                break
            x, y, height = 0, y + height, look.line
        texts.append((x + indent, y + len(lines) * look.line / 2, lines))
        if color:
            marks.append((QRectF(x, y, _SWATCH, look.line), _swatch(color, sheet, look)))
        height, widest = max(height, len(lines) * look.line), max(widest, x + length)
        x += length + _GAP
    return KeyLayout(texts, marks, widest, y + height, left_out)


def _swatch(color: str, sheet: Sheet, look: Look) -> Mark:
    """In black and white, a series is told by its marker, its dashes or its shade."""
    if look.series_of(color) is not None:
        marks = [mark for panel in sheet.panels for mark in panel.layers.get(DATA, ())]
        if all(isinstance(mark, Lines) for mark in marks):
            return Lines([0, 1], [0.5, 0.5], color)
        if not any(getattr(mark, "is_shaded", False) for mark in marks):
            return Dots(0.5, 0.5, color, 7)
    return box(0.15, 0.17, 0.82, 0.83, color)


def _bar(bar: ColorBar, look: Look, width: float) -> KeyLayout:
    ends = look.width(bar.low) + look.width(bar.high) + 10
    title = look.wrapped(bar.title, width, 3 if look.is_print else 1)
    x = max(map(look.width, title)) + _GAP if title else 0
    texts, y = [(0.0, 3 + len(title) * look.line / 2, title)], 3.0
    if len(title) > 1 or x + ends + _BAR / 2 > width:
        x, y = 0, y + len(title) * look.line
    area = QRectF(x + look.width(bar.low) + 5, y + 2, min(_BAR, width - x - ends), look.line - 4)
    middle = y + look.line / 2
    texts += [(x, middle, [bar.low]), (area.right() + 5, middle, [bar.high])]
    rgba = np.insert(bar.colors[:, :3], 3, 255, axis=1)[None]
    length = max(x + ends + area.width(), *map(look.width, title or [""]))
    return KeyLayout(texts, [(area, Picture(rgba, 0, 0, 1, 1))], length, y + look.line)
