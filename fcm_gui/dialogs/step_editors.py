"""Editors for the options that only steps have: formulas, lists of columns, groups and files."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
)

from fcm_engine.core.options import ListOf, Option, PerColumn
from fcm_engine.core.wording import tr
from fcm_engine.steps.formula import FUNCTIONS, FormulaText, quoted
from fcm_engine.steps.keeping import NameList
from fcm_engine.steps.replicates import Series
from fcm_engine.steps.stacking import File
from fcm_gui.dialogs.file_dialogs import files_to_open
from fcm_gui.widgets.basic import Chooser, boxed, button, check_state, column, row, tool_button
from fcm_gui.widgets.option_form import Changed, ChoiceEditor, Editor, Refused, editor_for

_MOST_LISTED = 2000
_SIGNS = ("+", "-", "*", "/", ">=", "<=", "==", "!=", "and", "or", "not")


def step_editor(option: Option, changed: Changed, refused: Refused) -> Editor:
    """The editor for one option of a step. `show` takes the step's choices for it."""
    match option.kind:
        case FormulaText():
            return FormulaEditor(option, changed)
        case NameList():
            return PastedEditor(option, changed)
        case ListOf(item=File()):
            return FilesEditor(option, changed)
        case ListOf():
            return TicksEditor(option, changed)
        case PerColumn():
            return PairsEditor(option, changed)
        case Series():
            return ChoiceEditor(option, changed)
    return editor_for(option, changed, refused)


class FormulaEditor(Editor):
    """A line to type in, with lists that spell the names correctly."""

    def __init__(self, option: Option, changed: Changed) -> None:
        self.line = QLineEdit(placeholderText=str(option.help))
        self.line.textChanged.connect(changed)
        self._columns = self._list(tr("Column"))
        functions, signs = self._list(tr("Function")), self._list(tr("Sign"))
        self._fill(functions, {f"{name}(": name for name in FUNCTIONS})
        self._fill(signs, {f" {sign} ": sign for sign in _SIGNS})
        lists = row(self._columns, functions, signs)
        super().__init__(option, changed, boxed(column(self.line, lists)))
        self.widget.setFocusProxy(self.line)

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        self._fill(self._columns, {quoted(name): name for name in [*columns][:_MOST_LISTED]})
        if value != self.line.text():
            with QSignalBlocker(self.line):
                self.line.setText(value)

    def _list(self, title: str) -> Chooser:
        chooser = Chooser(lambda: self._insert(chooser), title, letters=5)
        return chooser

    def _fill(self, chooser: Chooser, entries: Mapping[str, str]) -> None:
        chooser.set_choices([("", chooser.accessibleName()), *entries.items()])

    def _insert(self, chooser: Chooser) -> None:
        self.line.insert(chooser.value)
        chooser.choose("")
        self.line.setFocus()


class PastedEditor(Editor):
    """A box for a list from the clipboard."""

    def __init__(self, option: Option, changed: Changed) -> None:
        self.box = QPlainTextEdit(placeholderText=str(option.help))
        super().__init__(option, changed, self.box)
        self.box.setTabChangesFocus(True)
        self.box.textChanged.connect(lambda: changed(self._names()))

    def _names(self) -> tuple[str, ...]:
        return self.option.kind.parse(str(self.option.label), self.box.toPlainText())

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        if value != self._names():
            with QSignalBlocker(self.box):
                self.box.setPlainText("\n".join(value))


class TicksEditor(Editor):
    """A list with a tick box for each column or level."""

    def __init__(self, option: Option, changed: Changed) -> None:
        self._offered: list[str] = []
        self._ticked: set[str] = set()
        self.list = QListWidget()
        self.list.setMinimumHeight(70)
        self.list.itemChanged.connect(lambda item: self._tick(self._ticked ^ {item.text()}))
        every = tool_button(tr("All"), lambda: self._tick(set(self._offered)))
        none = tool_button(tr("None"), lambda: self._tick(set()))
        widget = boxed(column(self.list, row(every, none, None), spacing=0))
        super().__init__(option, changed, widget)

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        offered = list(dict.fromkeys([*columns, *value]))
        with QSignalBlocker(self.list):
            if offered != self._offered:
                self._offered = offered
                self.list.clear()
                self.list.addItems(offered[:_MOST_LISTED])
        self._mark(set(value))

    def _mark(self, ticked: set[str]) -> None:
        self._ticked = ticked
        with QSignalBlocker(self.list):
            for item in map(self.list.item, range(self.list.count())):
                item.setCheckState(check_state(item.text() in ticked))

    def _tick(self, ticked: set[str]) -> None:
        self._mark(ticked)
        self.changed([name for name in self._offered if name in ticked])


class PairsEditor(Editor):
    """A text for each column, such as its group. The value holds only what was typed."""

    def __init__(self, option: Option, changed: Changed) -> None:
        self._typed: dict[str, str] = {}
        self._columns: list[str] = []
        self.table = QTableWidget(0, 2)
        super().__init__(option, changed, self.table)
        self.table.setWordWrap(False)
        self.table.setHorizontalHeaderLabels([tr("Column"), str(option.label)])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.table.fontMetrics().height() + 7)
        self.table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        self.table.setTextElideMode(Qt.TextElideMode.ElideLeft)  # paths differ at their ends
        self.table.itemChanged.connect(self._take)

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        """`columns` maps each column to its text. Lines stay in place while they are edited."""
        self._typed = dict(value)
        texts = dict(columns) if isinstance(columns, Mapping) else {}
        if self._columns:
            return
        self._columns = [*texts][:_MOST_LISTED]
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(self._columns))
            for line, name in enumerate(self._columns):
                title = QTableWidgetItem(name)
                title.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.table.setItem(line, 0, title)
                self.table.setItem(line, 1, QTableWidgetItem(texts[name]))

    def commit(self) -> None:
        self.table.setCurrentItem(None)  # type: ignore[call-overload]  # confirms an open cell

    def _take(self, item: QTableWidgetItem) -> None:
        self._typed[self._columns[item.row()]] = item.text().strip()
        self.changed(self._typed)


class FilesEditor(Editor):
    """A list of files, with buttons to add and remove some."""

    def __init__(self, option: Option, changed: Changed) -> None:
        self._files: list[Any] = []
        self.list = QListWidget()
        add, remove = button(tr("Add files…"), self._add), button(tr("Remove"), self._remove)
        super().__init__(option, changed, boxed(column(self.list, row(add, remove, None))))

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        self._files = list(value)
        self.list.clear()
        self.list.addItems([(Path(f) if isinstance(f, str) else f).name for f in value])
        self.list.setCurrentRow(len(value) - 1)

    def _add(self) -> None:
        if paths := files_to_open(self.widget.window(), tr("Stack files")):
            self._take([*self._files, *map(str, paths)])

    def _remove(self) -> None:
        self._take([file for k, file in enumerate(self._files) if k != self.list.currentRow()])

    def _take(self, files: list[Any]) -> None:
        self.show(files, "", ())
        self.changed(files)
