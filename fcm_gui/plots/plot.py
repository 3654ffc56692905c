"""One pair of axes, with layers of marks, and the gestures on it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtWidgets import QApplication

from fcm_gui.plots.marks import Mark, box
from fcm_gui.plots.sheet import DATA, GESTURE, Axis, Panel, RowNames

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


@dataclass(frozen=True, eq=False)
class Drag:
    path: np.ndarray  # (points, 2) in data units
    finished: bool


def is_adding() -> bool:
    """Whether the gesture in progress adds to the selection."""
    return bool(QApplication.keyboardModifiers() & _ADDING)


def extent(values: Any) -> tuple[float, float]:
    """The least and the greatest finite value, moved apart if they are the same."""
    values = np.asarray(values, float)
    values = values[np.isfinite(values)]
    if not values.size:
        return 0.0, 1.0
    low, high = float(values.min()), float(values.max())
    pad = 0 if high - low > 1e-12 * max(-low, high) else max(abs(low) * 1e-3, 0.5)
    return low - pad, high + pad


class PlotAxis:
    """Keeps a plot's `Axis`, and reports its changes."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.axis, self._changed = Axis(), changed

    @property
    def names(self) -> Sequence[str] | None:
        return self.axis.names

    def set_ticks(
        self,
        names: Sequence[str] | None = None,
        whole: bool = False,
        positions: Sequence[float] | None = None,
        is_log: bool = False,
    ) -> None:
        self.change(names=names, whole=whole, positions=positions, is_log=is_log)

    def hide(self) -> None:
        self.change(is_shown=False)

    def change(self, **changes: Any) -> None:
        if not all(_is_same(getattr(self.axis, name), new) for name, new in changes.items()):
            self.axis = replace(self.axis, **changes)
            self._changed()


def _is_same(old: Any, new: Any) -> bool:
    """Arrays can be long, and count as the same only if they are one."""
    if hasattr(old, "shape") or hasattr(new, "shape"):
        return old is new
    return bool(old == new)


class _View(pg.ViewBox):
    """The left button selects where the plot takes drags, and pans elsewhere. The others pan."""

    dragged = Signal(object)
    clicked = Signal(float, float)
    hovered = Signal(float, float)
    reset = Signal()
    released = Signal()  # after a pan

    def __init__(self) -> None:
        super().__init__(enableMenu=False, defaultPadding=0.05)
        self.disableAutoRange()
        self.takes_drags = self.is_panning = False
        self._path: list[tuple[float, float]] = []

    def _place(self, position: Any) -> tuple[float, float]:
        return self.mapToView(position).toTuple()

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        event.accept()
        if self.takes_drags and axis is None and event.button() == Qt.MouseButton.LeftButton:
            if event.isStart():
                self._path = [self._place(event.buttonDownPos())]
            self._path.append(self._place(event.pos()))
            self.dragged.emit(Drag(np.array(self._path), event.isFinish()))
        else:
            move = np.subtract(self._place(event.lastPos()), self._place(event.pos()))
            self.is_panning = not event.isFinish()
            self.translateBy((move * self.mouseEnabled()).tolist())
            if event.isFinish():
                self.released.emit()

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            if event.double():
                self.reset.emit()
            else:
                self.clicked.emit(*self._place(event.pos()))

    def hoverEvent(self, event: Any) -> None:
        if not event.isExit() and event.buttons() == Qt.MouseButton.NoButton:
            self.hovered.emit(*self._place(event.pos()))

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        if any(self.mouseEnabled()):
            super().wheelEvent(event, axis)
        else:
            event.ignore()  # so that a page of small plots scrolls


class Plot(pg.GraphicsWidget):
    """Holds what a panel shows, and takes its gestures. Its `Figure` places and paints it."""

    moved = Signal()  # zoomed, panned or resized
    panned = Signal()  # or zoomed
    rearranged = Signal()  # the text around it has changed

    def __init__(self, zoom: str = "", downward: bool = False) -> None:
        """`zoom` names the axes that the wheel acts on: "xy", "y" or none."""
        super().__init__()
        self.view = _View()
        self.view.setParentItem(self)
        self.x_axis, self.y_axis = PlotAxis(self.rearranged.emit), PlotAxis(self.rearranged.emit)
        self.title = ""
        self.row_names: RowNames | None = None
        self.least_lines = 0.0  # its height in print, in lines of text
        self._layers: dict[int, list[Mark]] = {}
        self._printed: dict[int, list[Mark]] = {}
        self._bounds: tuple[Any, ...] | None = None
        self._is_being_placed = False
        self.view.setMouseEnabled("x" in zoom, "y" in zoom)
        self.view.invertY(downward)
        self.clicked, self.hovered = self.view.clicked, self.view.hovered
        self.view.sigResized.connect(self._follow_view)
        self.view.sigRangeChanged.connect(self._follow_view)
        self.view.reset.connect(self.reset_zoom)

    def panel(self, for_print: bool) -> Panel:
        """For the screen, its layers stay the plot's own, so new marks need no new layout."""
        aspect = self.view.state["aspectLocked"] or None
        across, up = map(tuple, self.view.targetRange() if aspect else self.view.viewRange())
        layers = self._layers | self._printed | {GESTURE: []} if for_print else self._layers
        ranges = (
            across[:: -1 if self.view.xInverted() else 1],
            up[:: -1 if self.view.yInverted() else 1],
        )
        x, y = self.x_axis.axis, self.y_axis.axis
        return Panel(self.title, x, y, ranges, aspect, layers, self.row_names, self.least_lines)

    def place(self, cell: QRectF, area: QRectF) -> None:
        self._is_being_placed = True
        self.setGeometry(cell)
        self.view.setGeometry(area.translated(-cell.topLeft()))
        self._is_being_placed = False

    def on_drag(self, receiver: Callable[[Drag], None]) -> None:
        self.view.takes_drags = True
        self.view.dragged.connect(receiver)

    def on_band(self, receiver: Callable[[float, float], None]) -> None:
        """A drag shades a band across the plot, and ends by passing on its lower and higher y."""

        def follow(drag: Drag) -> None:
            (left, right), (low, high) = self.view.viewRange()[0], sorted(drag.path[[0, -1], 1])
            band = box(left, low, right, high, "#ffffff", 0.45)
            self.draw([] if drag.finished else [band], GESTURE)
            if drag.finished:
                receiver(low, high)

        self.on_drag(follow)

    def set_labels(self, title: str = "", x: str = "", y: str = "") -> None:
        self.x_axis.change(title=x)
        self.y_axis.change(title=y)
        if title != self.title:
            self.title = title
            self.rearranged.emit()

    def name_rows(self, names: RowNames | None) -> None:
        if names or self.row_names:
            self.row_names = names
            self.rearranged.emit()

    def draw(self, marks: Iterable[Mark], layer: int = DATA) -> None:
        self._layers[layer] = list(marks)
        for figure in self.scene().views() if self.scene() else ():
            figure.viewport().update(self.geometry().toAlignedRect())

    def print_instead(self, marks: Iterable[Mark]) -> None:
        """For data whose marks were made for the screen's size."""
        self._printed = {DATA: list(marks)}

    def marks(self, layer: int = DATA) -> list[Mark]:
        return self._layers.get(layer, [])

    def set_bounds(self, x: tuple[float, float], y: tuple[float, float], pad: float = 0.05) -> None:
        """Sets what is in view. The same bounds again leave the user's zoom alone."""
        if self._bounds != (x, y, pad):
            self._bounds = (x, y, pad)
            self.reset_zoom()

    def reset_zoom(self) -> None:
        if self._bounds:
            x, y, pad = self._bounds
            self.view.setRange(xRange=x, yRange=y, padding=pad)
            self.rearranged.emit()

    def pixel_size(self) -> np.ndarray:
        """The data units that one pixel spans, across and up."""
        return np.ptp(self.view.viewRange(), axis=1) / np.maximum(self.view.size().toTuple(), 1)

    def wheelEvent(self, event: Any) -> None:
        """Over an axis, the wheel zooms that axis alone."""
        is_beside = event.pos().x() < self.view.pos().x()
        self.view.wheelEvent(event, axis=1 if is_beside else 0)

    def _follow_view(self, *_: Any) -> None:
        if not self._is_being_placed:
            self.panned.emit()
        self.moved.emit()
