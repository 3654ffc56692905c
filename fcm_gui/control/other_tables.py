"""Reading another file for the open analysis, and asking about columns that it names otherwise."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import Text
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import apply_steps
from fcm_engine.steps.step import Step
from fcm_gui.dialogs.matching import MOST_MATCHED, MatchingDialog
from fcm_gui.jobs import Task
from fcm_gui.state.session import Session


def use_other_table(
    window: QWidget,
    session: Session,
    activity: Text,
    *,
    known: Table,
    read: Callable[[Monitor], Table],
    lacking: Callable[[Table], list[str]],
    work: Callable[[Table, Monitor], Any],
    done: Callable[[Any], None],
) -> None:
    """Reads the table, has the user match what it is `lacking` of `known`, and does the work."""

    def start(job: Callable[[Monitor], Any], then: Callable[[Any], None]) -> None:
        session.jobs.start("other table", Task(window, job, then, activity=activity))

    def match(table: Table) -> None:
        def go_on(*steps: Step) -> None:
            start(lambda monitor: work(apply_steps(table, steps, monitor), monitor), done)

        names = lacking(table)
        spare = table.roles.keys() - known.roles.keys()
        if 0 < len(names) <= min(len(spare), MOST_MATCHED):
            MatchingDialog(window, known, table, names, go_on).open()
        else:
            go_on()  # If columns are lacking, the work says which.

    session.alerts.clear()
    start(read, match)
