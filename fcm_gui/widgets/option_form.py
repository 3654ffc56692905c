"""Editors for declared options. A new setting appears in the window without code here."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from fcm_engine.core.notices import InputError
from fcm_engine.core.option_values import worded
from fcm_engine.core.options import (
    Choice,
    ColumnName,
    Declared,
    Flag,
    ListOf,
    Number,
    Option,
    options_of,
)
from fcm_engine.core.wording import Text, tr
from fcm_engine.reading.read_options import SheetName
from fcm_gui.widgets.basic import Chooser, add_choice, label, restyle, tooltip

Changed = Callable[[Any], None]  # gets an option's new value
Refused = Callable[[Text], None]  # gets the reason why what was typed cannot be used
_LONGEST_SHOWN = 2000


class Editor:
    """A widget for one option, which reports the user's changes only."""

    def __init__(self, option: Option, changed: Changed, widget: QWidget) -> None:
        self.option, self.changed, self.widget = option, changed, widget
        widget.setAccessibleName(str(option.label))
        widget.setToolTip(tooltip(option.help))

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        """`blank` is what an option that is not set stands for."""
        raise NotImplementedError

    def commit(self) -> None:
        """Takes what has been typed but not yet confirmed; raises if it cannot be used."""


class FlagEditor(Editor):
    def __init__(self, option: Option, changed: Changed) -> None:
        self._box = QCheckBox(str(option.label))
        self._box.clicked.connect(lambda: changed(self._box.isChecked()))
        super().__init__(option, changed, self._box)

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        self._box.setChecked(value)


class ChoiceEditor(Editor):
    def __init__(self, option: Option, changed: Changed) -> None:
        self._chooser: Chooser = Chooser(lambda: changed(self._chooser.value), letters=6)
        super().__init__(option, changed, self._chooser)

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        kind = self.option.kind
        choices: dict[Any, Any] = {None: blank} if self.option.default is None else {}
        choices |= kind.labels if isinstance(kind, Choice) else {name: name for name in columns}
        if value not in choices:
            choices[value] = worded(self.option, value)
        self._chooser.set_choices(choices.items())
        self._chooser.choose(value)


class SeveralEditor(Editor):
    """A button whose menu ticks some of the choices."""

    def __init__(self, option: Option, changed: Changed, kind: Choice) -> None:
        self._button = QPushButton()
        self._button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._button.setMenu(QMenu(self._button))
        self._value: tuple[str, ...] = ()
        self._actions = {
            key: add_choice(self._button.menu(), text, partial(self._toggle, key), checked=False)
            for key, text in kind.labels.items()
        }
        super().__init__(option, changed, self._button)

    def _toggle(self, key: str) -> None:
        others = [other for other in self._value if other != key]
        self.changed(others if key in self._value else [*others, key])

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        self._value = value
        self._button.setText(", ".join(self._actions[key].text() for key in value) or blank)
        for key, action in self._actions.items():
            action.setChecked(key in value)


class _Suggestions(QComboBox):
    """A line to type in, with a list of usual values."""

    def __init__(self, line: QLineEdit, texts: list[str], chosen: Callable[[], None]) -> None:
        super().__init__(editable=True)
        self.setLineEdit(line)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItems(texts)
        self.setCompleter(None)  # type: ignore[arg-type]
        self.activated.connect(chosen)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Stepper(QAbstractSpinBox):
    """Arrows for a whole number. What is typed is checked like any other option."""

    def __init__(self, line: QLineEdit, kind: Number, stepped: Callable[[], None]) -> None:
        super().__init__()
        self._kind, self._stepped = kind, stepped
        self.setLineEdit(line)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editingFinished.connect(stepped)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        number = int(self.text()[:12]) + steps if self.text().isdecimal() else self._kind.low
        self.lineEdit().setText(f"{min(max(number, self._kind.low), self._kind.high):.0f}")
        self._stepped()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TypedEditor(Editor):
    def __init__(self, option: Option, changed: Changed, refused: Refused) -> None:
        kind, words = option.kind, option.kind.typed_words()
        self._words = {str(text).casefold(): key for key, text in words.items()}
        self._shown: str | None = None
        self._refused = refused
        self.line = QLineEdit()
        widget: QWidget = self.line
        if isinstance(kind, Number) and kind.whole:
            widget = _Stepper(self.line, kind, self._confirm)
        elif offered := [*map(str, words.values()), *option.usual]:
            widget = _Suggestions(self.line, offered, self._confirm)
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        widget.setMinimumWidth(70)
        self.line.editingFinished.connect(self._confirm)
        super().__init__(option, changed, widget)

    def show(self, value: Any, blank: str, columns: Collection[str]) -> None:
        self.line.setPlaceholderText(blank)
        is_list = isinstance(value, tuple)
        text = self.option.kind.spell(value) if is_list else worded(self.option, value)
        text = text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"
        if text != self._shown:  # Otherwise, what is being typed stays.
            self._shown = text
            with QSignalBlocker(self.line):
                self.line.setText(text)
                self.line.setCursorPosition(0)
            restyle(self.line, "invalid", False)

    def commit(self) -> None:
        typed = unicodedata.normalize("NFKC", self.line.text()).strip()  # ２．５ from an IME
        restyle(self.line, "invalid", False)
        if self.line.text() == self._shown:
            return
        name, kind = str(self.option.label), self.option.kind
        try:
            word = self._words.get(typed.casefold(), typed)
            value = kind.parse(name, word) if typed else self.option.default
            self._shown = None
            self.changed(value)
        except InputError:
            restyle(self.line, "invalid", True)
            raise
        if self._shown is None:
            self.show(value, self.line.placeholderText(), ())

    def _confirm(self) -> None:
        confirm([self], self._refused)


def editor_for(option: Option, changed: Changed, refused: Refused) -> Editor:
    """The editor that suits the option's kind."""
    match option.kind:
        case Flag():
            return FlagEditor(option, changed)
        case Choice() | ColumnName() | SheetName() if not option.kind.typed_words():
            return ChoiceEditor(option, changed)
        case ListOf(item=Choice() as choice):
            return SeveralEditor(option, changed, choice)
    return TypedEditor(option, changed, refused)


def confirm(parts: Iterable[Editor | OptionForm], refused: Refused) -> bool:
    """Commits what has been typed, and says whether all of it could be used."""
    try:
        for part in parts:
            part.commit()
    except InputError as error:
        refused(error.text)
        return False
    return True


def by_keyword(receiver: Callable[..., None], name: str) -> Changed:
    """Passes an editor's value on as the keyword argument `name`."""
    return lambda value: receiver(**{name: value})


class OptionForm(QWidget):
    """A labelled editor for each of some options."""

    def __init__(
        self,
        declared: type[Declared],
        names: Iterable[str],
        changed: Callable[..., None],
        refused: Refused,
        label_width: int = 0,
    ) -> None:
        """`changed` gets the new value as a keyword argument."""
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(5)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name in names:
            option = options_of(declared)[name]
            editor = editor_for(option, by_keyword(changed, name), refused)
            self.editors[name] = editor
            if isinstance(editor, FlagEditor):
                self._form.addRow(editor.widget)
                continue
            title = label(option.label, wrap=bool(label_width))
            title.setToolTip(tooltip(option.help))
            if label_width:
                title.setFixedWidth(label_width)
                # A form makes no room for a label's second line by itself.
                title.setMinimumHeight(title.heightForWidth(label_width))
            self._form.addRow(title, editor.widget)

    def show_values(
        self, values: Declared, columns: Sequence[str] = (), blanks: dict[str, str] | None = None
    ) -> None:
        for name, editor in self.editors.items():
            editor.show(getattr(values, name), (blanks or {}).get(name, tr("None")), columns)

    def set_row_visible(self, name: str, visible: bool) -> None:
        if self._form.isRowVisible(self.editors[name].widget) != visible:
            self._form.setRowVisible(self.editors[name].widget, visible)

    def set_row_enabled(self, name: str, enabled: bool) -> None:
        """Unlike hiding a row, this leaves the rows below where they are."""
        widget = self.editors[name].widget
        for part in filter(None, (widget, self._form.labelForField(widget))):
            part.setEnabled(enabled)

    def commit(self) -> None:
        for editor in self.editors.values():
            if self._form.isRowVisible(editor.widget) and editor.widget.isEnabled():
                editor.commit()
