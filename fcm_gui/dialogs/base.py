"""What the dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

Buttons = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """Deleted when it closes. Each kind gives `buttons` their place."""

    def __init__(
        self, parent: QWidget, title: str, buttons: Buttons = Buttons.Ok | Buttons.Cancel
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def allow_ok(self, is_allowed: bool) -> None:
        self.buttons.button(Buttons.Ok).setEnabled(is_allowed)
