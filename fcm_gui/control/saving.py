"""Saving the project, and leaving it only when nothing can be lost."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

import fcm_engine as engine  # Its names load on first use, which keeps the launch quick.
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import FileChanged, FileStamp, stamp_of, unless_changed
from fcm_engine.core.wording import Text, tr
from fcm_gui import preferences
from fcm_gui.control.fits import Fits
from fcm_gui.dialogs.file_dialogs import file_to_write, remember_folder
from fcm_gui.dialogs.messages import ask
from fcm_gui.jobs import Task
from fcm_gui.state.session import Session

_Answer = QMessageBox.StandardButton


@dataclass
class _Departure:
    """A wish to replace the project or to close the window, which waits for the work to be safe."""

    proceed: Callable[[], None]
    is_closing: bool
    answer: _Answer | None = None  # to the question about unsaved work


class Saving(QObject):
    def __init__(self, window: QWidget, session: Session, fits: Fits) -> None:
        super().__init__(window)
        self._window, self._session, self._fits = window, session, fits
        self.stamps: dict[Path, FileStamp] = {}  # of project files, as last read or written here
        self._departure: _Departure | None = None
        self._is_asking = False
        session.jobs.write_ended.connect(self._after_write)

    def save(self, rename: bool = False) -> None:
        """Asks for a name if the project has none yet, or to `rename` it."""
        self._session.alerts.clear()
        self._confirm_typing()
        self._save(rename)
        self._depart_if_safe()

    def before_replacing(self, proceed: Callable[[], None]) -> None:
        """Proceeds at once, or once unsaved work has been saved or given up."""
        self._plan_departure(proceed, is_closing=False)

    def before_closing(self, proceed: Callable[[], None]) -> None:
        """Waits for exports too: if one fails, the window stays to say so."""
        self._session.jobs.cancel("open")
        self._plan_departure(proceed, is_closing=True)

    def _plan_departure(self, proceed: Callable[[], None], is_closing: bool) -> None:
        """A later wish replaces one that still waits, and takes over its answer."""
        self._confirm_typing()
        answer = self._departure.answer if self._departure else None
        self._departure = _Departure(proceed, is_closing, answer)
        self._depart_if_safe()

    def _depart_if_safe(self) -> None:
        """Runs again after each answer and each write, since the work can change meanwhile."""
        departure, jobs = self._departure, self._session.jobs
        if departure is None or self._is_asking:
            return
        if jobs.is_active("save") or (departure.is_closing and jobs.writes()):
            return
        if not self._session.has_unsaved_work or departure.answer == _Answer.Discard:
            self._departure = None
            departure.proceed()
        elif departure.answer is None:
            question = tr("The work on this table is not saved. Save it as a project?")
            with self._asking():
                answer = ask(self._window, question, _Answer.Save, _Answer.Discard, _Answer.Cancel)
            if self._departure:
                self._departure.answer = answer
            self._depart_if_safe()
        elif departure.answer == _Answer.Save:
            self._save(rename=False)
        else:
            self._departure = None

    def _after_write(self, key: Hashable, succeeded: bool) -> None:
        if not succeeded and self._departure and (key == "save" or self._departure.is_closing):
            self._departure = None
        self._depart_if_safe()

    def _save(self, rename: bool) -> None:
        if self._session.path and not rename:
            self._write(self._session.path, may_replace=False)
        else:
            self._save_as(Path(self._session.name).stem)

    def _save_as(self, stem: str) -> None:
        kinds = {".fcmw": tr("FCM Workbench project")}
        with self._asking():
            path = file_to_write(self._window, tr("Save project"), stem, kinds)
        if path:
            self._write(path, may_replace=True)  # The file dialog has asked.
        else:
            self._departure = None

    def _write(self, path: Path, may_replace: bool) -> None:
        if self._departure:
            self._fits.abandon()  # A growing sweep would outrun every save.
        session, project = self._session, self._session.project

        def write(monitor: Monitor) -> bool:
            try:
                with unless_changed(path, None if may_replace else self.stamps.get(path)):
                    engine.save_project(project, path, monitor)
            except FileChanged:
                return False
            self.stamps[path] = stamp_of(path)  # now, since the next save may be waiting
            return True

        def done(is_written: bool) -> None:
            if not is_written:
                self._offer_another_name(path)
                return
            session.mark_saved(project, path)
            session.reported.emit(Text("Saved {name}.", name=str(path)))
            preferences.add_recent_file(path)

        task = Task(self, write, done, session.alerts.show_write_error, Text("Saving"))
        session.jobs.write("save", task)

    def _offer_another_name(self, path: Path) -> None:
        if self._is_asking:
            self._session.alerts.show_write_error(_changed_on_disk(path))
            self._departure = None
            return
        question = f"{_changed_on_disk(path)}\n\n{tr('Save this work under another name?')}"
        with self._asking():
            answer = ask(self._window, question, _Answer.Save, _Answer.Cancel)
        if answer != _Answer.Save:
            self._departure = None
            return
        remember_folder(path.parent)
        numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        self._save_as(next(other.stem for other in numbered if not other.exists()))

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """Jobs end while a dialog is open, but its answer must meet the work that it was about."""
        self._is_asking = True
        try:
            yield
        finally:
            self._is_asking = False

    def _confirm_typing(self) -> None:
        """A value that is still in its box is work too. Leaving the box confirms it."""
        box = self._window.focusWidget()
        if box and box.hasFocus():
            box.clearFocus()
            if box.isVisible():
                box.setFocus()


def _changed_on_disk(path: Path) -> Text:
    return Text(
        "“{name}” has changed on disk, perhaps in another window, so it was not replaced.",
        name=path.name,
    )
