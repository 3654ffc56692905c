"""The kind of each column on the Data tab, and the ways to change it."""

from functools import cache, partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import tr
from fcm_engine.prepare.column_levels import (
    Choices,
    ColumnLevels,
    choices_by_column,
    column_levels,
    levels_by_column,
    too_varied,
)
from fcm_engine.reading.kinds.levels import KIND_LABELS, MOST_VALUES, ColumnKind
from fcm_gui.dialogs.values import ValuesDialog
from fcm_gui.jobs import Task
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import add_choice, popup_menu

_TOP_ROWS = 5000


class ColumnKinds(QObject):
    """Follows the working table and the settings, off the window's thread."""

    changed = Signal()

    def __init__(self, session: Session, view: QWidget) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._table = session.project.table
        self._chosen = self._choices()
        self._coded: dict[str, ColumnLevels] | None = None  # None until it is known
        session.changed.connect(self._follow)
        self._look_up()

    def _choices(self) -> dict[str, Choices]:
        project = self._session.project
        return choices_by_column(project.table, project.settings, must_exist=False)

    def _follow(self) -> None:
        table, chosen = self._session.project.table, self._choices()
        if not table.shares_cells_with(self._table):
            self._coded = None
        elif chosen == self._chosen:
            return
        self._table, self._chosen = table, chosen
        self._look_up()

    def _look_up(self) -> None:
        self._is_number = cache(self._table.is_number)  # Each cell that is painted asks.
        table, chosen = self._table, self._chosen

        def work(_: Monitor) -> dict[str, ColumnLevels]:
            return levels_by_column(table, table.roles, chosen)

        self._session.jobs.follow(self, work, self._take)

    def _take(self, coded: dict[str, ColumnLevels]) -> None:
        self._coded = coded
        self.changed.emit()

    def of(self, name: str) -> ColumnKind | None:
        """None for free text, and while it is not known."""
        if self._coded is None or name not in self._table.roles:
            return None
        if name in self._coded:
            return self._coded[name].levels.kind
        return ColumnKind.NUMBER if self._is_number(name) else None

    def title(self, name: str) -> str:
        if kind := self.of(name):
            return f"{KIND_LABELS[kind]} ▾"
        return "" if self._coded is None else tr("Text")

    def levels(self, name: str) -> ColumnLevels | None:
        """Of a scale or a category."""
        return None if self.of(name) == ColumnKind.NUMBER else (self._coded or {}).get(name)

    def menu(self, name: str) -> QMenu:
        can_list = self._table.frame[name].iloc[:_TOP_ROWS].nunique() <= MOST_VALUES
        menu = popup_menu(self._view)
        for kind in ColumnKind:
            choose = partial(self._choose, name, kind)
            item = add_choice(menu, KIND_LABELS[kind], choose, kind == self.of(name))
            item.setEnabled(can_list or kind != ColumnKind.CATEGORY)
        menu.addSeparator()
        menu.addAction(tr("Edit the values…"), partial(self.edit, name)).setEnabled(can_list)
        return menu

    def _choose(self, name: str, kind: ColumnKind) -> None:
        if kind == self.of(name):
            return
        choices = Choices(kind, self._chosen.get(name, Choices()).entries)
        if self.of(name) == ColumnKind.CATEGORY and not self._is_number(name):
            self.edit(name, choices)  # Only the user knows the order.
        else:
            self._change(name, choices)

    def edit(self, name: str, choices: Choices | None = None) -> None:
        """Opens the table of the column's values."""
        table = self._table

        def show(read: ColumnLevels) -> None:
            if read.values is None:
                self._session.alerts.show(too_varied(name, is_number=True).text)
            elif table is self._table:
                ValuesDialog(self._view, name, read, partial(self._change, name)).open()

        def work(_: Monitor) -> ColumnLevels:
            return column_levels(table, name, choices or self._chosen.get(name))

        self._session.jobs.start("values", Task(self, work, show))

    def _change(self, name: str, choices: Choices) -> None:
        chosen, log = {**self._chosen, name: choices}, self._session.project.settings.log
        self._session.change_settings(
            kinds={column: own.kind for column, own in chosen.items() if own.kind},
            recode={column: own.entries for column, own in chosen.items()},
            log=[other for other in log if other != name or choices.kind == ColumnKind.NUMBER],
        )
