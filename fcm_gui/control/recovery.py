"""A copy of unsaved work, for after a crash.

Each window has three files of one stem: the copy, the name of its table, and a lock.
"""

import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

import fcm_engine as engine  # Its names load on first use, which keeps the launch quick.
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import TEMPORARY_PREFIX, replacing
from fcm_engine.core.wording import Text
from fcm_engine.project.project import Project
from fcm_gui import preferences
from fcm_gui.jobs import Task
from fcm_gui.state.session import Session
from fcm_gui.state.unsaved import stores_the_same

_DELAY = 1500  # ms after a change
_CELLS_PER_MS = 2000  # A large table waits longer, since its copy competes with the user's work.


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone, however old it is
    return lock


def _is_in_use(path: Path) -> bool:
    """Also removes the lock of a window that is gone."""
    lock = _lock_of(path)
    is_free = lock.tryLock(0)
    lock.unlock()
    return not is_free


def _delete(copy: Path) -> None:
    for path in (copy, copy.with_suffix(".name")):
        with suppress(OSError):
            path.unlink()


def _clear_debris(folder: Path) -> None:
    """Removes what a crash in the middle of a write has left."""
    half_written = list(folder.glob(f"{TEMPORARY_PREFIX}*"))
    in_use = [lock.stem for lock in folder.glob("*.lock") if _is_in_use(lock)]
    for name in folder.glob("[0-9a-f]*.name"):
        if name.stem not in in_use and not name.with_suffix(".fcmw").exists():
            name.unlink()
    if not in_use:
        for path in half_written:
            path.unlink()


def _offer_of(copy: Path) -> Text:
    name = copy.name
    with suppress(OSError):
        name = copy.with_suffix(".name").read_text("utf-8", "replace")
    when = f"{datetime.fromtimestamp(copy.stat().st_mtime):%Y-%m-%d %H:%M:%S}"
    return Text("Unsaved work on “{name}” from {when} can be recovered.", name=name, when=when)


class Recovery(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        folder = preferences.data_folder() / "recovery"
        self.path = folder / f"{uuid.uuid4().hex}.fcmw"
        self.orphans: dict[Path, Text] = {}  # copies whose window is gone, and how each is offered
        self._lock = _lock_of(self.path)
        self._copied: Project | None = None
        self._adopted: Path | None = None
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for path in sorted(folder.glob("[0-9a-f]*.fcmw")):
                if not _is_in_use(path):
                    self.orphans[path] = _offer_of(path)
            _clear_debris(folder)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        session.changed.connect(self._schedule)

    def adopt(self, orphan: Path) -> None:
        """Recovered work is still unsaved, so its copy stays until this window has its own."""
        self._delete_adopted()
        self._adopted = orphan
        self.orphans.pop(orphan, None)
        self.changed.emit()

    def discard(self, orphan: Path) -> None:
        _delete(orphan)
        self.orphans.pop(orphan, None)
        self.changed.emit()

    def remove(self) -> None:
        """Deletes this window's copy. No write of it may be under way."""
        self._timer.stop()
        self._copied = None
        self._delete_adopted()
        if self._lock.isLocked():
            _delete(self.path)
            self._lock.unlock()

    def _schedule(self) -> None:
        project = self._session.project
        if self._session.jobs.is_active("recovery"):  # Its end leads here again.
            return
        if not self._session.has_unsaved_work:
            self.remove()
        elif not self._timer.isActive() and not stores_the_same(project, self._copied):
            self._timer.start(_DELAY + project.table.frame.size // _CELLS_PER_MS)

    def _write(self) -> None:
        project, name, adopted = self._session.project, self._session.name, self._adopted
        self._copied = project
        if not self._lock.isLocked() and not self._lock.tryLock(0):
            self._report(Text("“{path}” cannot be written to.", path=str(self.path.parent)))
            return

        def write(monitor: Monitor) -> None:
            with replacing(self.path.with_suffix(".name")) as temporary:
                temporary.write_text(name, "utf-8", "replace")
                engine.save_project(project, self.path, monitor)
            if adopted:
                _delete(adopted)

        task = Task(self, write, lambda _: self._schedule(), self._report)
        self._session.jobs.start("recovery", task)

    def _delete_adopted(self) -> None:
        if self._adopted:
            _delete(self._adopted)
        self._adopted = None

    def _report(self, reason: Text) -> None:
        text = Text("No recovery copy could be kept. {reason}", reason=reason)
        self._session.reported.emit(text)
        self._schedule()
