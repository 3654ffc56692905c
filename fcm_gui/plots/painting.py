"""Paints a laid-out sheet, on the screen and on every kind of file alike."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from fcm_gui.plots.layout import MARGIN, Frame, Layout
from fcm_gui.plots.look import Look
from fcm_gui.plots.marks import Canvas
from fcm_gui.plots.ticks import Ticks


def paint(painter: QPainter, layout: Layout, look: Look, exposed: QRectF | None = None) -> None:
    """Panels outside `exposed` are skipped."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    areas = QRectF()
    for frame in layout.frames:
        areas = areas.united(frame.area)
        reach = frame.cell.adjusted(-9, -9, 9, frame.cell.height())  # An axis may lie in the next.
        if exposed is None or exposed.intersects(reach):
            _paint_axes(painter, frame, look)
        if exposed is None or exposed.intersects(frame.area.adjusted(-9, -9, 9, 9)):
            _paint_marks(painter, frame, look)
    whole, bottom = QRectF(0, 0, layout.width, layout.height), layout.height - MARGIN
    _title(painter, look, layout.title, layout.width / 2, MARGIN, whole, bold=True)
    top = bottom - layout.key.height - len(layout.x_title) * look.line
    _title(painter, look, layout.x_title, areas.center().x(), top, whole)
    middle = MARGIN + len(layout.y_title) * look.line / 2 - 2
    look.write(painter, layout.y_title, middle, areas.center().y(), upright=True)
    centered = min(areas.center().x() - layout.key.width / 2, layout.width - layout.key.width - 14)
    left = max(centered if look.is_print else 0, MARGIN + 3)
    layout.key.paint(painter, look, left, bottom - layout.key.height)


def _paint_marks(painter: QPainter, frame: Frame, look: Look) -> None:
    area, layers = QRectF(QPointF(), frame.area.size()), frame.panel.layers
    painter.save()
    painter.translate(frame.area.topLeft())
    painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
    canvas = Canvas(painter, area, frame.ranges, look)
    for layer in sorted(layers):
        for mark in layers[layer]:
            mark.draw(canvas)
    for draw in canvas.last:
        draw()
    painter.restore()


def _paint_axes(painter: QPainter, frame: Frame, look: Look) -> None:
    area, panel, x, y = frame.area, frame.panel, frame.x_ticks, frame.y_ticks
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    has_scale = panel.y.is_shown and panel.y.names is None
    if look.has_grid:
        grid = [QLineF(left, top + at, right, top + at) for at in y.marks if has_scale]
        if has_scale or panel.x.names is None:
            grid += [QLineF(left + at, top, left + at, bottom) for at in x.marks]
        _stroke(painter, look, grid, "line")
    lines = []
    if panel.x.is_shown and (panel.x.names is None or has_scale):
        lines.append(QLineF(left, bottom, right, bottom))
    if frame.shows_x:
        for mark, place, label in zip(x.marks, x.places, x.labels, strict=True):
            lines.append(QLineF(left + mark, bottom, left + place, bottom + x.reach))
            start = bottom + x.offset + (0 if x.is_upright else len(label) * look.line / 2 - 1)
            align = 1 if x.is_upright else 0.5
            at, upright = (left + place, start), x.is_upright
            look.write(painter, label, *at, align, "muted", size=x.size, upright=upright)
        _title(painter, look, frame.x_title, area.center().x(), bottom + x.depth, frame.cell)
        look.lost.update(x.left_out)
    if frame.shows_y:
        if has_scale:
            lines.append(QLineF(left, top, left, bottom))
        lines += _beside(painter, look, y, left, top, -1, "muted")
        middle = frame.cell.left() + len(frame.y_title) * look.line / 2
        look.write(painter, frame.y_title, middle, area.center().y(), upright=True)
    lines += _beside(painter, look, frame.row_ticks, right, top, 1, "ink")
    _stroke(painter, look, lines, "muted")
    above = top - 4 - len(frame.title) * look.line
    _title(painter, look, frame.title, area.center().x(), above, frame.cell, bold=True)


def _beside(
    painter: QPainter, look: Look, ticks: Ticks, edge: float, top: float, side: int, color: str
) -> list[QLineF]:
    """Writes the labels on the left (−1) or the right (1), and returns the lines to them."""
    lines = []
    for k, (mark, place) in enumerate(zip(ticks.marks, ticks.places, strict=True)):
        knee, end = edge + side * ticks.reach / 4, edge + side * ticks.reach
        if ticks.reach:
            lines.append(QLineF(edge, top + mark, knee, top + mark))
            lines.append(QLineF(knee, top + mark, end, top + place))
        x, bold = edge + side * ticks.offset, bool(ticks.bold) and ticks.bold[k]
        align = 1 if side < 0 else 0
        look.write(
            painter, ticks.labels[k], x, top + place, align, color, size=ticks.size, bold=bold
        )
    look.lost.update(ticks.left_out)
    return lines


def _stroke(painter: QPainter, look: Look, lines: list[QLineF], color: str) -> None:
    if lines:
        painter.setPen(QPen(look.color(color), 0.8))
        painter.drawLines(lines)


def _title(
    painter: QPainter,
    look: Look,
    lines: list[str],
    x: float,
    top: float,
    within: QRectF,
    bold: bool = False,
) -> None:
    """Centered on x, as far as the room allows."""
    if lines:
        half = max(look.width(line, bold) for line in lines) / 2
        x = max(min(x, within.right() - half - 2), within.left() + half)
        look.write(painter, lines, x, top + len(lines) * look.line / 2, bold=bold)
