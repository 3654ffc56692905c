"""Selecting rows by a pasted list of their names."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from fcm_engine.core.wording import tr
from fcm_gui.dialogs.base import Dialog
from fcm_gui.jobs import Jobs
from fcm_gui.state.row_names import ListedRows
from fcm_gui.widgets.basic import button, column, label, row


class NameListDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        find: Callable[[str], ListedRows],
        select: Callable[[ListedRows], None],
    ) -> None:
        super().__init__(parent, tr("Select rows by name"))
        self._jobs, self._find, self._select = jobs, find, select
        self._found: ListedRows | None = None
        self.names = QPlainTextEdit(tabChangesFocus=True)
        self.names.setAccessibleName(tr("Names"))
        self.names.setPlaceholderText(tr("One name to a line, or with commas between."))
        self.names.textChanged.connect(self._search)
        self.outcome = QPlainTextEdit(readOnly=True)  # so that missing names can be copied
        self.outcome.setAccessibleName(tr("Result"))
        self.outcome.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.outcome.viewport().setAutoFillBackground(False)
        about = label(tr("The rows are selected, and the plots show their names."), wrap=True)
        bottom = row(button(tr("Paste"), self.names.paste), self.buttons)
        self.setLayout(column(about, (self.names, 5), (self.outcome, 2), bottom, margin=12))
        self.resize(440, 420)
        self._offer(None)

    def accept(self) -> None:
        if self._found:
            super().accept()
            self._select(self._found)

    def _search(self) -> None:
        text, find = self.names.toPlainText(), self._find

        def show(found: ListedRows) -> None:
            if text == self.names.toPlainText():
                self.outcome.setPlainText(found.sentence if found.names else "")
                self._offer(found if found.rows.any() else None)

        self._offer(None)
        self._jobs.follow(self, lambda _: find(text), show)

    def _offer(self, found: ListedRows | None) -> None:
        self._found = found
        self.allow_ok(found is not None)
