"""Work that must not run on the window's thread."""

import sys
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal
from shiboken6 import isValid

from fcm_engine.core.monitor import Cancelled, Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import stopped_by
from fcm_engine.core.wording import Text

Work = Callable[[Monitor], Any]
Receiver = Callable[[Any], None]

_OVERDUE, _PAUSE = 0.05, 0.004  # seconds; an ordinary repaint must not hold a fit up


@dataclass(frozen=True)
class Task:
    """`work` runs on a thread, and the rest on the window's, unless `owner` is gone by then."""

    owner: QObject
    work: Work
    done: Receiver
    failed: Callable[[Text], None] | None = None
    activity: Text | None = None  # shown with a progress bar
    on_sweep: Receiver | None = None
    can_stop: bool = True


class _Heartbeat(QTimer):
    """Beats on the window's thread, so that workers can tell when it has fallen behind."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=8)
        self.beat()
        self.timeout.connect(self.beat)

    def beat(self) -> None:
        self._last = time.monotonic()

    def give_way(self) -> None:
        """A fit of a small table drops the interpreter and takes it back so quickly that the
        window would wait for seconds."""
        if time.monotonic() - self._last > _OVERDUE:
            time.sleep(_PAUSE)


@dataclass(frozen=True)
class _YieldingMonitor(Monitor):
    give_way: Callable[[], None] = field(kw_only=True)

    def check(self) -> None:
        super().check()
        self.give_way()


class Job(QThread):
    """A task under way."""

    sweep_grew = Signal(object, object)

    def __init__(self, key: Hashable, task: Task, parent: Jobs, writes: bool) -> None:
        super().__init__(parent)
        self.setStackSize(16 * 2**20)  # The half megabyte of macOS is too little for LLVM and BLAS.
        self.key, self.task, self.writes = key, task, writes
        self.progress: tuple[Text | None, int, int] = (task.activity, 0, 0)
        self.monitor = _YieldingMonitor(
            on_progress=self._note_progress,
            on_sweep=lambda sweep: self.sweep_grew.emit(self, sweep),
            give_way=parent.heartbeat.give_way,
        )
        self.result: Any = None
        self.error: BaseException | None = None
        self.waiting: list[Task] = []  # to run under the same key, one after the other

    @property
    def is_wanted(self) -> bool:
        """A write that was cancelled too late has made its file, and must say so."""
        if isinstance(self.error, Cancelled) or not isValid(self.task.owner):
            return False
        return self.writes or not self.monitor.stop_flag[0]

    def run(self) -> None:
        try:
            with stopped_by(self.monitor):
                self.result = self.task.work(self.monitor)
        except Exception as error:
            self.error = error

    def _note_progress(self, activity: Text, done: int, total: int) -> None:
        # Read on a timer: a signal for each report could flood the event loop.
        self.progress = (activity, done, total)

    def release(self) -> None:
        """The monitor refers back to the job; that cycle would keep a large result alive."""
        del self.monitor, self.task, self.result, self.error
        self.deleteLater()


class Jobs(QObject):
    """Runs tasks on threads. For each key the latest task wins; older results are dropped.

    Writes are the exception: they wait their turn, and only `cancel_writes` stops them.
    """

    activity_changed = Signal()
    failed = Signal(object)  # the `Text` of an error whose task has no `failed`
    write_ended = Signal(object, bool)  # its key, and whether it succeeded

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._latest: dict[Hashable, Job] = {}
        self._running: list[Job] = []
        self._is_shut_down = False
        self.heartbeat = _Heartbeat(self)

    @property
    def is_idle(self) -> bool:
        return not self._running

    def is_active(self, key: Hashable) -> bool:
        return key in self._latest

    def visible(self) -> list[Job]:
        return [job for job in self._latest.values() if job.task.activity]

    def stoppable(self) -> list[Job]:
        """What Stop acts on."""
        return [job for job in self.visible() if job.task.can_stop and not job.writes]

    def writes(self) -> list[Job]:
        return [job for job in self._latest.values() if job.writes]

    def start(self, key: Hashable, task: Task) -> None:
        self.cancel(key)
        self._launch(key, task, writes=False)

    def write(self, key: Hashable, task: Task) -> None:
        """For work that makes a file that the user asked for."""
        if running := self._latest.get(key):
            running.waiting.append(task)
        else:
            self._launch(key, task, writes=True)

    def cancel_writes(self) -> None:
        for job in self.writes():
            job.waiting.clear()
            job.monitor.cancel()

    def _launch(self, key: Hashable, task: Task, *waiting: Task, writes: bool) -> None:
        if self._is_shut_down:  # A result that was still on its way must start nothing.
            return
        job = self._latest[key] = Job(key, task, self, writes)
        job.waiting = list(waiting)
        job.sweep_grew.connect(self._deliver_sweep)
        job.finished.connect(self._collect)
        if self.is_idle:
            self.heartbeat.beat()
            self.heartbeat.start()
        self._running.append(job)
        job.start()
        if task.activity:
            self.activity_changed.emit()

    def follow(self, owner: QObject, work: Work, done: Receiver, topic: str = "") -> None:
        """For views: work under way is finished and shown first, so a stream of tasks, as in
        a drag, neither starves the view nor piles up threads."""
        key, task = (id(owner), topic), Task(owner, work, done)
        if running := self._latest.get(key):
            running.waiting = [task]
        else:
            self.start(key, task)

    def unfollow(self, owner: QObject, topic: str = "") -> None:
        self.cancel((id(owner), topic))

    def cancel(self, key: Hashable) -> None:
        if job := self._latest.pop(key, None):
            job.monitor.cancel()
            if job.task.activity:
                self.activity_changed.emit()

    def shut_down(self) -> None:
        """A thread left running at exit would abort the process."""
        self._is_shut_down = True
        for key, job in list(self._latest.items()):
            if not job.writes:
                self.cancel(key)
        for job in self._running:
            job.wait()

    def _deliver_sweep(self, job: Job, sweep: Any) -> None:
        if job in self._running and job.is_wanted and job.task.on_sweep:
            job.task.on_sweep(sweep)

    def _collect(self) -> None:
        job = self.sender()
        assert isinstance(job, Job)
        job.wait()
        self._running.remove(job)
        if self.is_idle:
            self.heartbeat.stop()
        task, result, error, wanted = job.task, job.result, job.error, job.is_wanted
        key, writes = job.key, job.writes
        if self._latest.get(key) is job:
            del self._latest[key]
            if job.waiting and isValid(job.waiting[0].owner):
                self._launch(key, *job.waiting, writes=writes)
        job.release()
        if task.activity:
            self.activity_changed.emit()
        if wanted and error is None:
            task.done(result)
        elif wanted and error:
            (task.failed or self.failed.emit)(_explained(error))
        if writes:
            self.write_ended.emit(key, error is None)


def _explained(error: BaseException) -> Text:
    if isinstance(error, InputError):
        return error.text
    if isinstance(error, MemoryError):
        return Text("There is not enough free memory for this. Close other programs and retry.")
    sys.excepthook(type(error), error, error.__traceback__)
    return Text("Something went wrong. Your work is unchanged.")
