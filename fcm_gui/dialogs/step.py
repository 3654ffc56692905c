"""One step's options, beside a live preview of the table that it gives."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFormLayout, QFrame, QWidget

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.options import options_of
from fcm_engine.core.wording import Text, paragraph, tr
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import StepError, stages_of, with_steps
from fcm_engine.steps.step import Step, number_features
from fcm_gui.dialogs.base import Dialog
from fcm_gui.dialogs.step_editors import PairsEditor, step_editor
from fcm_gui.jobs import Jobs, Task
from fcm_gui.widgets.basic import FixedLabel, boxed, column, label, restyle, row
from fcm_gui.widgets.option_form import confirm
from fcm_gui.widgets.rows import RowsView, size_of, table_columns

_TYPING_PAUSE = 200  # ms


@dataclass(frozen=True)
class _Preview:
    step: Step
    choices: dict[str, Collection[str]]
    table: Table | None = None  # after all steps, the later ones too
    problem: Text | None = None


class StepDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        table: Table,
        place: int,
        new: type[Step] | None,
        accept: Callable[[Table], None],
    ) -> None:
        """Edits the table's step at `place`, or puts a `new` kind of step there."""
        self._step = new() if new else replace(table.steps[place], enabled=True)
        super().__init__(parent, str(self._step.title))
        self._jobs, self._table, self._place, self._accept = jobs, table, place, accept
        self._before, self._after = table.steps[:place], table.steps[place + (new is None) :]
        self._given = stages_of(table)[place - 1].table if place else table.source
        self._wants_suggestion, self._is_touched = new is not None, new is None
        self._is_accepting, self._result = False, table
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._timer.timeout.connect(self._work_out)

        self.preview = RowsView(tr("Preview"), jobs)
        self.size_label = FixedLabel(1, look="muted")
        self.message, self._frame = FixedLabel(3), QFrame()
        self._frame.setLayout(column(self.message, margin=6))
        left = boxed(column(label(self._step.purpose, "muted", wrap=True), (self._build_form(), 1)))
        left.setFixedWidth(380)
        right = column(self._frame, self.size_label, (self.preview, 1))
        self.setLayout(column((row(left, (right, 1), spacing=12), 1), self.buttons, margin=12))
        self.resize(1060, 560)
        self._work_out()

    def _build_form(self) -> QFormLayout:
        kind = type(self._step)
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.editors = {}
        for name in kind.own_options():
            if name == "columns" and "groups" in options_of(kind):
                continue  # The list of groups already says which columns count.
            editor = step_editor(options_of(kind)[name], partial(self._change, name), self._refuse)
            self.editors[name] = editor
            if isinstance(editor, PairsEditor):
                self._form.addRow(editor.widget)
            else:
                self._form.addRow(label(editor.option.label), editor.widget)
        return self._form

    def accept(self) -> None:
        """Once the preview has caught up with what was typed."""
        if confirm(self.editors.values(), self._refuse):
            self._is_accepting = self._is_touched = True
            self._work_out()

    def done(self, result: int) -> None:
        self._timer.stop()
        self._jobs.cancel("step preview")
        super().done(result)

    def _change(self, name: str, value: Any) -> None:
        if name == "columns" and list(value) == number_features(self._given):
            value = None  # so that the step goes on following the roles
        self._step = self._step.edited(name, value)
        self._is_touched, self._is_accepting, self._wants_suggestion = True, False, False
        self._jobs.cancel("step preview")
        self.allow_ok(True)
        self._timer.start()

    def _work_out(self) -> None:
        self._timer.stop()
        step, given, known, place = self._step, self._given, self._result, self._place
        before, after, suggests = self._before, self._after, self._wants_suggestion

        def work(monitor: Monitor) -> _Preview:
            own = type(step).suggested(given) if suggests else step
            choices = {name: own.choices(name, given) for name in own.own_options()}
            try:
                table = with_steps(known, [*before, own, *after], monitor)
            except StepError as error:
                problem = error.cause if error.place == place else error.text
                return _Preview(own, choices, None, problem)
            return _Preview(table.steps[place], choices, table)

        self._jobs.start("step preview", Task(self, work, self._show, self._refuse))

    def _show(self, preview: _Preview) -> None:
        self._step, self._wants_suggestion = preview.step, False
        if preview.table and self._is_accepting:
            super().accept()
            self._accept(preview.table)
            return
        self._is_accepting = False
        self._show_options(preview.choices)
        shown, before = self._given, size_of(self._given)
        stages = stages_of(preview.table or self._table)[: self._place + bool(preview.table)]
        self.size_label.setText(tr("Before this step: {before}", before=before))
        if preview.table:
            self._result, stage = preview.table, stages[-1]
            shown = stage.table
            is_warning = any(notice.warning for notice in stage.outcome.notices)
            self._say(paragraph(stage.sentences()), "warning" if is_warning else "info")
            self.size_label.setText(f"{before}  →  {size_of(shown)}")
        else:
            self._say(str(preview.problem), "error" if self._is_touched else "info")
        self.allow_ok(preview.table is not None)
        self.preview.show_columns(table_columns(shown, stages), len(shown.frame))
        if preview.table and len(made := [*stages[-1].outcome.made]) == 1:
            self.preview.scrollTo(self.preview.model().index(0, [*shown.roles].index(made[0])))

    def _show_options(self, choices: dict[str, Collection[str]]) -> None:
        for name, editor in self.editors.items():
            value = getattr(self._step, name)
            if name == "columns" and value is None:
                value = number_features(self._given)
            blank = "" if name in self._step.arguments else tr("Automatic")
            editor.show(value, tr("All") if name == "series" else blank, choices[name])
            if name == "series":
                self._form.setRowVisible(editor.widget, bool(choices[name] or value))

    def _refuse(self, text: Text) -> None:
        self._is_accepting = False
        self._say(str(text), "error")

    def _say(self, text: str, tone: str) -> None:
        self.message.setText(text)
        restyle(self._frame, "tone", tone)
