"""Matching the columns that an analysis needs with those of a file that names them otherwise."""

from collections.abc import Callable
from difflib import get_close_matches

from PySide6.QtWidgets import QFormLayout, QWidget

from fcm_engine.core.wording import tr
from fcm_engine.reading.table import Table
from fcm_engine.steps.computing import Rename
from fcm_gui.dialogs.base import Dialog
from fcm_gui.widgets.basic import Chooser, Scrolled, boxed, column, label

MOST_MATCHED = 100  # With more columns missing, it is simply another kind of table.
_MOST_OFFERED = 1000


class MatchingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        known: Table,
        table: Table,
        lacking: list[str],
        accept: Callable[[Rename], None],
    ) -> None:
        """`lacking` are columns of the `known` table that the new `table` does not have."""
        super().__init__(parent, tr("Match columns"))
        self._accept = accept
        taken = {name.casefold() for name in known.roles}
        spare = [name for name in table.roles if name.casefold() not in taken][:_MOST_OFFERED]
        unmatched = {name.casefold(): name for name in spare}
        form = QFormLayout()
        form.addRow(label(tr("In the analysis"), "heading"), label(table.name, "heading"))
        self.choosers = {name: Chooser(self._check, name, letters=18) for name in lacking}
        for name, chooser in self.choosers.items():
            chooser.set_choices([(None, ""), *((own, own) for own in spare)])
            for alike in get_close_matches(name.casefold(), unmatched, 1, cutoff=0.5):
                chooser.choose(unmatched.pop(alike))
            form.addRow(label(name[:60]), chooser)
        text = tr(
            "The file lacks {n:# column|# columns} that the analysis needs. Choose the column "
            "that stands for each.",
            n=len(lacking),
        )
        self._problem = label(look="muted", wrap=True)
        parts = (label(text, wrap=True), (Scrolled(boxed(form)), 1), self._problem, self.buttons)
        self.setLayout(column(*parts, margin=12))
        self.resize(520, min(170 + 32 * len(lacking), 560))
        self._check()

    def accept(self) -> None:
        super().accept()
        self._accept(Rename(tuple((own.value, name) for name, own in self.choosers.items())))

    def _check(self) -> None:
        chosen = [chooser.value for chooser in self.choosers.values() if chooser.value]
        is_twice = len(set(chosen)) < len(chosen)
        self._problem.setText(tr("One column is chosen twice.") if is_twice else "")
        self.allow_ok(len(set(chosen)) == len(self.choosers))
