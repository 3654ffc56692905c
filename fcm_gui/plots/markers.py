"""The markers and dashes that tell series apart in black and white."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

# Corners (0 for a circle), the turn in degrees, the radius, and that of a star's inner corners.
_SHAPES = [
    *[(0, 0, 0.9, 0), (3, -90, 1.25, 0), (4, 45, 1.12, 0), (4, 0, 1.2, 0)],
    *[(3, 90, 1.25, 0), (5, -90, 1.35, 0.6), (4, 45, 1.35, 0.45)],
]
_FILLS = (0, 255, 160)  # grey levels; each lap of the shapes shifts them by one
_DASHES = ([3, 2], [0.1, 2], [5, 2, 0.1, 2], [7, 3], [3, 2, 0.1, 2, 0.1, 2])


def dashes(series: int) -> list[float]:
    """For series from 1; the first is drawn solid."""
    return [*_DASHES[(series - 1) % len(_DASHES)]]


def draw_markers(
    painter: QPainter,
    x: np.ndarray,
    y: np.ndarray,
    series: int,
    size: float,
    opacity: float,
    is_bold: bool,
) -> None:
    """The first 21 series all differ in shape or fill."""
    lap, position = divmod(series, len(_SHAPES))
    corners, turn, outer, inner = _SHAPES[position]
    marker = QPainterPath()
    if corners:
        radii = np.tile([outer, inner] if inner else [outer], corners) * size / 2
        angles = np.radians(turn + np.linspace(0, 360, len(radii), endpoint=False))
        marker.addPolygon(
            QPolygonF([*map(QPointF, radii * np.cos(angles), radii * np.sin(angles), strict=True)])
        )
        marker.closeSubpath()
    else:
        marker.addEllipse(QPointF(), outer * size / 2, outer * size / 2)
    fill, alpha = _FILLS[(position + lap) % len(_FILLS)], round(255 * opacity)
    painter.setPen(QPen(QColor(0, 0, 0, alpha), 1.3 if is_bold else 0.65))
    painter.setBrush(QColor(fill, fill, fill, alpha))
    for spot in zip(x.tolist(), y.tolist(), strict=True):
        painter.drawPath(marker.translated(*spot))
