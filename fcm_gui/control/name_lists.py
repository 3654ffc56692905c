"""Selecting the rows that a list names."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from fcm_gui.dialogs.name_list import NameListDialog
from fcm_gui.state.row_names import ListedRows, find_listed
from fcm_gui.state.session import Session


def list_finder(session: Session) -> Callable[[str], ListedRows]:
    """Searches the table as it is now, on any thread."""
    displayed = session.displayed
    clustered = displayed.prepared_row_of >= 0 if displayed else None
    return partial(find_listed, session.project.table, clustered=clustered)


def select_listed(session: Session, found: ListedRows) -> None:
    """The plots then name rows by the column that the list came from."""
    session.name_column = found.column or session.name_column
    session.select(found.rows)
    session.reported.emit(found.sentence)


def ask_for_names(window: QWidget, session: Session) -> None:
    select = partial(select_listed, session)
    NameListDialog(window, session.jobs, list_finder(session), select).open()
