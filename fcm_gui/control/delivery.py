"""The way of every export: asking where to, then writing or copying off the window's thread."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import Text
from fcm_gui.dialogs.file_dialogs import file_to_write, folder_to_write, may_replace
from fcm_gui.jobs import Task, Work
from fcm_gui.state.session import Session

Copied = str | tuple[str, str] | QImage  # a text, a text and its HTML, or a picture


class Delivery(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window, self.session = window, session

    def ask_file(self, title: str, what: str, kinds: dict[str, str]) -> Path | None:
        """Suggests the table's name followed by `what`. `kinds` describes each suffix."""
        session = self.session
        stem = f"{Path(session.project.table.name).stem}_{what}" if session.is_open else what
        return file_to_write(self.window, title, stem, kinds)

    def ask_folder(self, title: str, names: Iterable[str]) -> Path | None:
        """For files of these names; the user agrees before any is replaced."""
        folder = folder_to_write(self.window, title)
        if folder and may_replace(self.window, [folder / name for name in names]):
            return folder
        return None

    def write(self, path: Path, work: Work) -> None:
        """`work` makes the file, or the files in that folder."""
        session = self.session

        def done(_: object) -> None:
            session.reported.emit(Text("Saved {name}.", name=str(path)))

        session.alerts.clear()
        task = Task(self, work, done, session.alerts.show_write_error, Text("Writing"))
        session.jobs.write(path, task)

    def copy(self, work: Callable[[Monitor], Copied]) -> None:
        """Puts what `work` gives on the clipboard."""
        self.session.alerts.clear()
        self.session.jobs.start("copy", Task(self, work, self._put, activity=Text("Copying")))

    def _put(self, copied: Copied) -> None:
        if isinstance(copied, str):
            QApplication.clipboard().setText(copied)
        elif isinstance(copied, QImage):
            QApplication.clipboard().setImage(copied)
        else:
            content = QMimeData()
            content.setText(copied[0])
            content.setHtml(copied[1])
            QApplication.clipboard().setMimeData(content)
        self.session.reported.emit(Text("Copied to the clipboard."))
