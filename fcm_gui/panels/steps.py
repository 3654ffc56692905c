"""The ordered list of steps on the Data tab, and the button that adds one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from fcm_engine.core.wording import tr
from fcm_engine.reading.table import Table
from fcm_engine.steps.catalogue import FAMILIES
from fcm_engine.steps.derived import Stage, stages_of
from fcm_engine.steps.step import Step
from fcm_gui.dialogs.step import StepDialog
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import (
    FixedLabel,
    Scrolled,
    boxed,
    button,
    check_box,
    column,
    label,
    popup_menu,
    row,
    tool_button,
    tooltip,
)
from fcm_gui.widgets.rows import size_of

_LINES_IN_VIEW = 6


class StepLine(QWidget):
    """A switch, what the step does, the size that it leaves, and its buttons."""

    def __init__(self, steps: StepList, place: int, stage: Stage, is_last: bool) -> None:
        super().__init__()
        step, number = stage.step, place + 1

        def switch() -> None:
            self.switch.setChecked(step.enabled)  # until the edit has succeeded
            steps.switch(place)

        self.switch: QCheckBox = check_box(f"{number}.", switch, step.enabled)
        self.switch.setAccessibleName(str(step.title))
        self.switch.setToolTip(tooltip(tr("A step that is off does nothing.")))
        said = stage.settled.sentence() if stage.settled else step.title
        self.text = FixedLabel(1, str(said), "" if stage.settled else "muted")
        size = "{:,} × {:,}".format(*stage.table.frame.shape)
        self.size_label = label(size if step.enabled else tr("Off"), "muted")
        self.size_label.setToolTip(tooltip(size_of(stage.table)))
        up = tool_button("↑", partial(steps.move_up, place), tr("Move up"))
        down = tool_button("↓", partial(steps.move_up, place + 1), tr("Move down"))
        up.setEnabled(place > 0)
        down.setEnabled(not is_last)
        edit = tool_button(tr("Edit…"), partial(steps.edit, place))
        remove = tool_button("×", partial(steps.remove, place), tr("Remove"))
        buttons = row(edit, up, down, remove, spacing=0)
        lines = [row(self.switch, (self.text, 1), self.size_label, buttons)]
        if step.reason:
            lines.append(row((FixedLabel(1, str(step.reason), "muted"), 1)))
            lines[1].insertSpacing(0, self.switch.sizeHint().width() + lines[0].spacing())
        self.setLayout(column(*lines, spacing=0))


class StepList(Scrolled):
    """Hidden while there are no steps. The page gives `add_button` its place."""

    def __init__(self, session: Session) -> None:
        super().__init__(QWidget())
        self._session = session
        self.lines: list[StepLine] = []
        self.setAccessibleName(tr("Steps"))
        purpose = tr("Keep rows, compute columns or reshape the table.")
        self.add_button = button(f"{tr('Add a step')} ▾", self._offer_steps, purpose)
        self._table: Table | None = None
        self.hide()

    def _offer_steps(self) -> None:
        menu = popup_menu(self.add_button)
        menu.setToolTipsVisible(True)
        for family in FAMILIES:
            menu.addSeparator()
            for kind in family:
                action = menu.addAction(f"{kind.title}…", partial(self.add, kind))
                action.setToolTip(tooltip(kind.purpose))
        menu.popup(self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))

    def show_table(self, table: Table) -> None:
        """Lists the table's steps."""
        if table is self._table:
            return
        self._table, stages = table, stages_of(table)
        self.lines = [StepLine(self, k, s, s is stages[-1]) for k, s in enumerate(stages)]
        scrolled = self.verticalScrollBar().value()
        self.takeWidget().deleteLater()  # Its button may still be in the middle of a click.
        self.setWidget(boxed(column(*self.lines, spacing=0)))
        self.setFixedHeight(sum(line.sizeHint().height() for line in self.lines[:_LINES_IN_VIEW]))
        self.verticalScrollBar().setValue(scrolled)
        self.setVisible(bool(stages))

    def add(self, kind: type[Step]) -> None:
        """Asks for the options of a new step."""
        steps = self._session.project.steps
        if not kind.goes_first:
            self._open(len(steps), kind)
        else:  # More files join the stack that is there.
            self._open(0, None if steps and isinstance(steps[0], kind) else kind)

    def edit(self, place: int) -> None:
        self._open(place, None)

    def switch(self, place: int) -> None:
        self._splice(place, 1, lambda step: [replace(step, enabled=not step.enabled)])

    def remove(self, place: int) -> None:
        self._splice(place, 1, lambda _: [])

    def move_up(self, place: int) -> None:
        self._splice(place - 1, 2, lambda first, second: [second, first])

    def _splice(self, start: int, count: int, change: Callable[..., list[Step]]) -> None:
        def changed(steps: list[Step]) -> list[Step]:
            if len(part := steps[start : start + count]) == count:  # A click may overtake a job.
                steps[start : start + count] = change(*part)
            return steps

        self._session.change_steps(changed)

    def _open(self, place: int, new: type[Step] | None) -> None:
        session = self._session

        def show_dialog() -> None:
            table = session.project.table
            if new or place < len(table.steps):
                StepDialog(
                    self.window(), session.jobs, table, place, new, session.take_table
                ).open()

        session.table_edits.once_done(show_dialog)
