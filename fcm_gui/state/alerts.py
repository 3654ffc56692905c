"""The errors that the window shows above its tabs."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from fcm_engine.core.wording import Text


class Alerts(QObject):
    """One error is on view at a time. Those of failed writes wait behind it until dismissed."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest: Text | None = None
        self._write_errors: list[Text] = []

    @property
    def current(self) -> Text | None:
        """The error on view."""
        return self._latest or next(reversed(self._write_errors), None)

    def show(self, text: Text) -> None:
        """The next edit or command clears it."""
        self._latest = text
        self.changed.emit()

    def show_write_error(self, text: Text) -> None:
        """It comes at any moment, so edits leave it, and no later error takes its place."""
        if QGuiApplication.modalWindow():  # The command that is asking would clear it unseen.
            QTimer.singleShot(100, self, lambda: self.show_write_error(text))
            return
        self._latest = None
        self._write_errors.append(text)
        self.changed.emit()

    def dismiss(self) -> None:
        """Takes away the error on view."""
        if self._latest is None and self._write_errors:
            self._write_errors.pop()
        self._latest = None
        self.changed.emit()

    def clear_for_edit(self) -> None:
        if self._latest is not None:
            self.dismiss()

    def clear(self) -> None:
        """For the start of a command: what is on view from then on is about that command."""
        self._latest, self._write_errors = None, []
        self.changed.emit()
