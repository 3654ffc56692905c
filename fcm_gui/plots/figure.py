"""A widget that holds a grid of plots."""

from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontInfo, QPainter

from fcm_gui.plots.layout import Layout, lay_out
from fcm_gui.plots.look import Look
from fcm_gui.plots.painting import paint
from fcm_gui.plots.plot import Plot
from fcm_gui.plots.sheet import Key, Sheet
from fcm_gui.widgets import theme
from fcm_gui.widgets.basic import send_to_window


class MenuWanted(QEvent):
    """Sent to a figure's window, which knows where pictures may be saved."""

    TYPE = QEvent.Type(QEvent.registerEventType())

    def __init__(self, figure: Figure) -> None:
        super().__init__(self.TYPE)
        self.figure = figure


class ColorKey:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.content: Key = ()
        self._changed = changed

    def set_content(self, content: Key) -> None:
        if content != self.content:
            self.content = content
            self._changed()


class Figure(pg.GraphicsView):
    """The plots take the gestures, and the figure paints them all as one sheet."""

    def __init__(self, name: str, make_plot: Callable[[], Plot] = Plot, plots: int = 1) -> None:
        self._layout: Layout | None = None
        self._is_stale, self._is_fresh_start = True, True
        super().__init__(background=theme.current().paper)
        self.setAccessibleName(name)
        self.setMinimumSize(140, 110)
        self.setAcceptDrops(False)  # A dropped file is for the window.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.key, self._make_plot = ColorKey(self._rearrange), make_plot
        self._made: list[Plot] = []
        self._arrangement = (0, 1, "")
        font = QFont(self.font())
        font.setPixelSize(round(0.92 * QFontInfo(font).pixelSize()))
        self._look = Look(theme.current(), font)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.laid_out)
        self.scene().sigMouseClicked.connect(self._on_click)
        self.arrange(plots, 1)

    @property
    def plots(self) -> list[Plot]:
        return self._made[: self._arrangement[0]]

    @property
    def plot(self) -> Plot:
        return self._made[0]

    def arrange(self, count: int, columns: int, shared: str = "") -> list[Plot]:
        """`shared` names the axes that only the plots at the edge show: "x" or "xy"."""
        if self._arrangement != (count, columns, shared):
            self._arrangement = (count, columns, shared)
            while len(self._made) < count:  # Plots are kept, as making them is the costly part.
                self._made.append(plot := self._make_plot())
                self.scene().addItem(plot)
                plot.rearranged.connect(self._rearrange)
                plot.panned.connect(self._follow_pan)
            for index, plot in enumerate(self._made):
                plot.setVisible(index < count)
            self._rearrange()
        return self.plots

    def sheet(self, for_print: bool = True) -> Sheet:
        """What it shows now, as data that later changes leave alone."""
        _, columns, shared = self._arrangement
        panels = [plot.panel(for_print) for plot in self.plots]
        return Sheet(self.accessibleName(), panels, max(columns, 1), shared, self.key.content)

    def laid_out(self) -> Layout:
        """Puts the plots in their places, if anything has changed."""
        if self._is_stale or self._layout is None:
            # While the user pans, an axis does not narrow: the plot would shake.
            least = None if self._is_fresh_start or not self._layout else self._layout.gutters
            self._is_stale = self._is_fresh_start = False
            size = self.width(), self.height()
            self._layout = lay_out(self.sheet(False), self._look, *size, least_gutters=least)
            for plot, frame in zip(self.plots, self._layout.frames, strict=True):
                plot.place(frame.cell, frame.area)
        return self._layout

    def reset_zoom(self) -> None:
        for plot in self.plots:
            plot.reset_zoom()

    def sizeHint(self) -> QSize:
        return QSize(300, 200)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._is_stale = self._is_fresh_start = True

    def paintEvent(self, event: Any) -> None:
        self.laid_out()
        super().paintEvent(event)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if self._layout:
            self._look.lost.clear()  # Only print reports them.
            paint(painter, self._layout, self._look, exposed)

    def wheelEvent(self, event: Any) -> None:
        super().wheelEvent(event)
        event.setAccepted(any(any(plot.view.mouseEnabled()) for plot in self.plots))

    def _rearrange(self) -> None:
        self._is_fresh_start = True
        self._follow_pan()

    def _follow_pan(self) -> None:
        self._is_stale = True
        self._timer.start()
        self.viewport().update()

    def _on_click(self, event: Any) -> None:
        # Qt's own context menu event would also come at the start of a pan with this button.
        if event.button() == Qt.MouseButton.RightButton:
            send_to_window(self, MenuWanted(self))
