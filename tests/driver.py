"""Works the real window with mouse and keys, as a person would."""

import time
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QThread, QTimer
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QColorDialog,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QStyle,
    QStyleOptionSpinBox,
)

from fcm_engine.samples import SAMPLES
from fcm_gui import preferences
from fcm_gui.panels.page import Page
from fcm_gui.plots.sheet import DATA
from fcm_gui.window import MainWindow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
Answer = QMessageBox.StandardButton
TABS = [
    *[(key,) for key in ("data", "clusters", "memberships", "profiles", "centers")],
    *[(key,) for key in ("map", "strip", "compare")],
    *[("validity", key) for key in ("count", "stability", "classes")],
]


def keep_files_in(folder, patch=setattr):
    """Keeps the window away from the person's own preferences and recovery copies."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    patch(preferences, "data_folder", lambda: Path(folder))
    preferences.remember("language", "en")
    preferences.remember("theme", "light")


class Driver:
    def __init__(self, window):
        self.window, self.session = window, window.session
        # For the next questions: a button, a path, a color, or a function that returns one.
        self.answers = []
        self.questions = []
        self.discards_work = True  # when no answer is waiting
        self._faults, self._answered = [], []
        self._watch = QTimer(window, interval=5)
        self._watch.timeout.connect(self._notice_question)
        self._watch.start()

    @classmethod
    def launch(cls):
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        driver = cls(window)
        driver.settle()
        return driver

    def dispose(self):
        """Closes the window, and returns what was left in disorder."""
        faults = self._faults + [f"never asked for {answer}" for answer in self.answers]
        self.answers, self.discards_work = [], True
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.close()
        faults += [f"{job} still runs" for job in self.threads() if job.isRunning()]
        self.wait_until(lambda: self.session.jobs.is_idle)
        self.window.deleteLater()
        self.spin()
        return faults

    def close(self):
        if self.window.isVisible():
            self.window.close()
            self.wait_until(lambda: not self.window.isVisible())

    def threads(self):
        return self.window.findChildren(QThread)

    @property
    def project(self):
        return self.session.project if self.session.is_open else None

    @property
    def displayed(self):
        return self.session.displayed

    @property
    def panel(self):
        return self.window.workspace.settings

    @property
    def legend(self):
        return self.window.workspace.legend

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
        time.sleep(0.0005)  # lets the workers have the interpreter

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

    def stale_views(self):
        return [p for p in self.window.findChildren(Page) if p.isVisible() and p._is_stale]

    def open(self, source):
        """A sample by its key, or a file."""
        if source in SAMPLES:
            self.menu(str(SAMPLES[source].title))
        else:
            self.answers.insert(0, Path(source))
            self.press("Ctrl+O")
        self.skip_replay()

    def run(self, c=None, **settings):
        """Presses Run and skips the replay."""
        if c:
            self.type(self.panel.c, str(c))
            self.panel.fixed.click()
        if settings:
            self.session.change_settings(**settings)
        self.click(self.panel.run_button)
        self.skip_replay()

    def skip_replay(self):
        self.settle()
        self.session.player.seek(self.session.player.last)
        self.settle()

    def export(self, item, path):
        """Through a menu item that asks where to."""
        self.answers.append(Path(path).absolute())
        self.menu(item)
        return Path(path)

    def tab(self, *keys):
        page = self.window.workspace.tabs
        for key in keys:
            bar = page.tabBar()
            QTest.mouseClick(bar, LEFT, pos=bar.tabRect(page.index_of(key)).center())
            assert page.current_key == key
            page = page.open(key)
            self.spin()
        self.settle()
        return page

    def offered_tabs(self):
        tabs = self.window.workspace.tabs
        return [keys for keys in TABS if tabs.isTabVisible(tabs.index_of(keys[0]))]

    def type(self, editor, text):
        line = getattr(editor, "line", editor)
        line.selectAll()
        line.insert(text)
        QTest.keyClick(line, Qt.Key.Key_Return)

    def step_to(self, editor, number):
        """With the arrows of a spin box."""
        box, look = editor.widget, QStyleOptionSpinBox()
        box.initStyleOption(look)
        steps, parts = number - int(box.text()), QStyle.SubControl
        part = parts.SC_SpinBoxUp if steps > 0 else parts.SC_SpinBoxDown
        arrow = box.style().subControlRect(QStyle.ComplexControl.CC_SpinBox, look, part, box)
        for _ in range(abs(steps)):
            QTest.mouseClick(box, LEFT, pos=arrow.center())

    def choose(self, box, text):
        """From the list that a click opens."""
        assert box.isVisible() and box.findText(text) >= 0, text
        QTest.mouseClick(box, LEFT, pos=QPoint(box.width() - 8, box.height() // 2))
        view = box.view()
        index = view.model().index(box.findText(text), 0)
        view.scrollTo(index)
        place = view.visualRect(index).center()
        # Qt ignores a click that follows the opening at once, unless the mouse has travelled.
        for spot in (QPointF(-50, -50), QPointF(place)):
            screen, none = view.viewport().mapToGlobal(spot), Qt.MouseButton.NoButton
            move = QMouseEvent(QEvent.Type.MouseMove, spot, screen, none, none, PLAIN)
            QApplication.sendEvent(view.viewport(), move)
        QTest.mouseClick(view.viewport(), LEFT, pos=place)
        self.settle()
        assert box.currentText() == text

    def press(self, keys, wait=True):
        self.window.activateWindow()
        self.wait_until(self.window.isActiveWindow)
        QTest.keySequence(self.window, keys)
        if wait:
            self.settle()

    def action(self, text):
        menus = self.window.menuBar().findChildren(QMenu)
        return next(a for menu in menus for a in menu.actions() if a.text() == text)

    def menu(self, text):
        assert self.action(text).isEnabled(), text
        self.action(text).trigger()
        self.settle()

    def pick(self, text):
        """From the menu that has popped up."""
        menu = QApplication.activePopupWidget()
        (action,) = [action for action in menu.actions() if action.text() == text]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def dialog(self, kind):
        (dialog,) = [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]
        return dialog

    def button(self, text, within=None):
        """A remedy that the line of notices has no room for is found in their list."""
        within, notices = within or self.window, self.window.notices

        def found():
            buttons = [b for b in within.findChildren(QAbstractButton) if b.isVisible()]
            return [b for b in buttons if text in (b.text().replace("&", ""), b.accessibleName())]

        if not found() and any(text in message.buttons for message in notices.messages):
            self.click("Show all", notices)
        return found()[0]

    def click(self, target, within=None):
        widget = self.button(target, within) if isinstance(target, str) else target
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=QPoint(10, widget.height() // 2))
        self.settle()

    def click_cell(self, view, line, column=0, keys=PLAIN):
        index = view.model().index(line, column)
        view.scrollTo(index)
        cell = view.visualRect(index)
        QTest.mouseClick(view.viewport(), LEFT, keys, QPoint(cell.left() + 10, cell.center().y()))
        self.settle()

    def rename(self, cluster, name):
        self.click_cell(self.legend.tree, cluster)
        tree = self.legend.tree
        QTest.mouseDClick(tree.viewport(), LEFT, pos=tree.visualRect(tree.currentIndex()).center())
        (editor,) = [line for line in tree.findChildren(QLineEdit) if line.isVisible()]
        self.type(editor, name)
        self.settle()

    def printed(self, figure, **style):
        """The figure as it would be saved, with these changes to the project's style."""
        styled = self.window.exports.figures.styled(figure)
        return replace(styled, style=replace(styled.style, **style)).laid_out()

    def printed_texts(self, figure, **style):
        drawing = ElementTree.fromstring(self.printed(figure, **style).content("svg"))
        return [text.text or "" for text in drawing.iter("{http://www.w3.org/2000/svg}text")]

    def pixel(self, figure, x, y, plot=0):
        return figure.mapFromScene(figure.plots[plot].view.mapViewToScene(QPointF(x, y)))

    def hover(self, figure, x, y, plot=0):
        self._move(figure, self.pixel(figure, x, y, plot))
        self.settle()

    def click_at(self, figure, x, y, plot=0, button=LEFT):
        QTest.mouseClick(figure.viewport(), button, pos=self.pixel(figure, x, y, plot))
        self.settle()

    def drag(self, figure, path, plot=0, button=LEFT, keys=PLAIN):
        pixels = [self.pixel(figure, x, y, plot) for x, y in path]
        QTest.mousePress(figure.viewport(), button, keys, pixels[0])
        for pixel in pixels[1:]:
            self._move(figure, pixel)
        QTest.mouseRelease(figure.viewport(), button, keys, pixels[-1])
        self.settle()

    def _move(self, figure, pixel):
        time.sleep(0.012)  # pyqtgraph drops moves that follow each other more closely
        QTest.mouseMove(figure.viewport(), pixel)
        self.spin()

    def _notice_question(self):
        dialog = QApplication.activeModalWidget()
        is_question = isinstance(dialog, QMessageBox | QFileDialog | QColorDialog)
        if is_question and dialog.parent() is self.window and dialog not in self._answered:
            self._answered.append(dialog)
            # From a timer of its own, since an answer can lead to the next question.
            QTimer.singleShot(0, dialog, lambda: self._answer(dialog))

    def _answer(self, dialog):
        is_box = isinstance(dialog, QMessageBox)
        self.questions.append(dialog.text() if is_box else dialog.windowTitle())
        answer = self.answers.pop(0) if self.answers else None
        answer = answer() if callable(answer) else answer
        if answer is None and is_box and self.discards_work and dialog.button(Answer.Discard):
            answer = Answer.Discard
        if is_box and isinstance(answer, Answer):
            QTest.mouseClick(dialog.button(answer), LEFT)
        elif isinstance(dialog, QFileDialog) and isinstance(answer, Path):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
            dialog.accept()
        elif isinstance(dialog, QColorDialog) and isinstance(answer, QColor):
            dialog.setCurrentColor(answer)
            dialog.accept()
        elif answer != Answer.Cancel:
            self._faults.append(f"“{self.questions[-1]}” met the answer {answer}")
        self._answered.remove(dialog)
        if dialog.isVisible():
            dialog.reject()


def marks_of(plot, kind, layer=DATA):
    return [mark for mark in plot.marks(layer) if isinstance(mark, kind)]
