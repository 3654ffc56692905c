"""Works the real window with mouse and keys, as a person would."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from fcm_engine.samples import SAMPLES
from fcm_gui.plots.plot import DATA

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, window):
        self.window, self.session = window, window.session

    @property
    def project(self):
        return self.session.project

    @property
    def panel(self):
        return self.window.workspace.settings

    @property
    def selected(self):
        selection = self.session.selection
        return [] if selection is None else np.flatnonzero(selection).tolist()

    @property
    def notices(self):
        return " ".join(message.text for message in self.window.notices.messages)

    def spin(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.001)  # lets the workers have the interpreter

    def wait_until(self, condition, seconds=120):
        give_up = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < give_up, "the window never got there"
            self.spin()

    def settle(self):
        """Until no job runs and no view waits to be redrawn."""
        quiet = 0
        while quiet < 3:
            quiet = quiet + 1 if self.session.jobs.is_idle else 0
            self.wait_until(lambda: self.session.jobs.is_idle)
            self.spin()

    def open(self, source):
        if source in SAMPLES:
            self.window.documents.open_sample(SAMPLES[source])
        else:
            self.window.documents.open_file(source)
        self.settle()

    def run(self, c=None, **settings):
        """Presses Run and skips the replay."""
        if c:
            self.type(self.panel.c, str(c))
            self.panel.fixed.click()
        if settings:
            self.session.change_settings(**settings)
        self.click(self.panel.run_button)
        self.session.player.seek(self.session.player.last)
        self.settle()

    def tab(self, *keys):
        page = self.window.workspace.tabs
        for key in keys:
            page = page.open(key)
        self.settle()
        return page

    def type(self, editor, text):
        editor.line.selectAll()
        editor.line.insert(text)
        QTest.keyClick(editor.line, Qt.Key.Key_Return)

    def choose(self, chooser, value):
        assert chooser.choose(value), value
        chooser.activated.emit(chooser.currentIndex())
        self.settle()

    def press(self, keys):
        self.window.activateWindow()
        self.spin()
        QTest.keySequence(self.window, keys)

    def menu(self, text):
        menus = self.window.menuBar().findChildren(QMenu)
        (action,) = [a for menu in menus for a in menu.actions() if a.text() == text]
        assert action.isEnabled(), text
        action.trigger()
        self.settle()

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(b for b in buttons if b.isVisible() and text in (b.text(), b.accessibleName()))

    def click(self, target):
        widget = self.button(target) if isinstance(target, str) else target
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=QPoint(10, widget.height() // 2))
        self.settle()

    def click_cell(self, view, line, column=0):
        index = view.model().index(line, column)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        self.settle()

    def pixel(self, figure, x, y, plot=0):
        return figure.mapFromScene(figure.plots[plot].view.mapViewToScene(QPointF(x, y)))

    def hover(self, figure, x, y, plot=0):
        self._move(figure, self.pixel(figure, x, y, plot))
        self.settle()

    def click_at(self, figure, x, y, plot=0):
        QTest.mouseClick(figure.viewport(), LEFT, pos=self.pixel(figure, x, y, plot))
        self.settle()

    def drag(self, figure, path, plot=0, button=LEFT):
        pixels = [self.pixel(figure, x, y, plot) for x, y in path]
        QTest.mousePress(figure.viewport(), button, pos=pixels[0])
        for pixel in pixels[1:]:
            self._move(figure, pixel)
        QTest.mouseRelease(figure.viewport(), button, pos=pixels[-1])
        self.settle()

    def _move(self, figure, pixel):
        time.sleep(0.012)  # pyqtgraph drops moves that follow each other more closely
        QTest.mouseMove(figure.viewport(), pixel)
        self.spin()


def shapes_of(plot, kind, layer=DATA):
    return [shape for shape in plot.shapes(layer) if isinstance(shape, kind)]
