"""Keeps the session's preview of the preparation up to date, off the window's thread."""

import threading

from PySide6.QtCore import QObject, QTimer

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import Notice
from fcm_engine.core.wording import Text
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.automatic.steps import with_automatic_steps
from fcm_engine.prepare.preparation import prepare
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.settings import with_columns
from fcm_engine.reading.table import Table
from fcm_gui.jobs import Task
from fcm_gui.state.pending_settings import next_settings, prepared_before
from fcm_gui.state.preview import Preview
from fcm_gui.state.session import Session

_CELLS_PER_MS = 25_000  # A large table waits, so that its views are drawn first.
_JOB = "preparation preview"


class PreparationPreview(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._previewed: object = None
        self._lock = threading.Lock()
        self._latest: tuple[object, Prepared] | None = None  # with what it was made from
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._start)
        session.changed.connect(self._schedule)
        session.table_changed.connect(self._forget)

    def prepared(self, table: Table, settings: Settings, monitor: Monitor) -> Prepared:
        """On any thread. A Run takes over what the preview has made, or is still making."""
        key = table, with_columns(table, settings).preparation_key(bool(table.steps))
        while not self._lock.acquire(timeout=0.02):
            monitor.progress(Text("Preparing the table"))
        try:
            if not (latest := self._latest) or latest[0] != key:
                latest = self._latest = None  # to make room
                latest = self._latest = key, prepare(table, settings, monitor)
            return latest[1]
        finally:
            self._lock.release()

    def _forget(self) -> None:
        self._latest = None

    def _schedule(self) -> None:
        session = self._session
        project = session.project
        settings = next_settings(project)
        prepared = prepared_before(project, project.table, settings)
        wanted = project.table, settings.preparation_key(has_steps=True), prepared
        if wanted == self._previewed:
            return
        self._previewed = wanted
        self._timer.stop()
        session.jobs.cancel(_JOB)
        if prepared:
            session.set_preview(Preview.of(prepared, settings))
        else:  # The old one stays meanwhile, so that its switches stay under the pointer.
            self._timer.start(project.table.frame.size // _CELLS_PER_MS)

    def _start(self) -> None:
        project = self._session.project

        def work(monitor: Monitor) -> Preview:
            table, settings = with_automatic_steps(project.table, next_settings(project), monitor)
            return Preview.of(self.prepared(table, settings, monitor), settings)

        self._session.jobs.start(_JOB, Task(self, work, self._session.set_preview, self._warn))

    def _warn(self, text: Text) -> None:
        self._session.set_preview(Preview((Notice("unprepared", text, warning=True),)))
