"""The threads that all heavy work shares."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from typing import Any

from threadpoolctl import ThreadpoolController

from fcm_engine.core.monitor import Monitor

_WORTH_A_THREAD = 4000  # cells; below it, threads only take turns at the interpreter
_HELPERS = ThreadPoolExecutor(max_workers=64, thread_name_prefix="fcm")


def thread_count() -> int:
    """`FCM_THREADS` if it is set, else the cores that this process may use."""
    chosen = os.environ.get("FCM_THREADS", "")
    if chosen.isdecimal():
        return max(int(chosen), 1)
    return _usable_cores()


@cache
def _usable_cores() -> int:
    return os.process_cpu_count() or 1


class _Seats:
    """Counts the helpers at work, so that nested work does not start more than there are cores."""

    def __init__(self) -> None:
        self._taken, self._lock = 0, threading.Lock()

    def take(self) -> bool:
        """False if none is free."""
        with self._lock:
            is_free = self._taken < thread_count() - 1
            self._taken += is_free
            return is_free

    def free(self, count: int = 1) -> None:
        with self._lock:
            self._taken -= count

    @contextmanager
    def lent(self) -> Iterator[None]:
        """A thread that only waits leaves its core to another helper."""
        self.free()
        try:
            yield
        finally:
            self.free(-1)


_SEATS = _Seats()
_MONITOR = ContextVar("monitor", default=Monitor())  # noqa: B039 (it is never cancelled)


@contextmanager
def stopped_by(monitor: Monitor) -> Iterator[None]:
    """Lets every kernel and `parallel_map` inside be stopped, however deep it is called."""
    token = _MONITOR.set(monitor)
    try:
        yield
    finally:
        _MONITOR.reset(token)


def current_monitor() -> Monitor:
    """The one given to `stopped_by`; outside that, one that is never cancelled."""
    return _MONITOR.get()


def check_stop() -> None:
    """Raises `Cancelled` if the monitor given to `stopped_by` asks for it."""
    _MONITOR.get().check()


def parallel_map[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item]
) -> list[Result]:
    """Results in the order of the items. The caller works too, so calls may nest."""
    if len(items) == 1:
        return [function(items[0])]
    monitor = _MONITOR.get()
    results: list[Any] = [None] * len(items)
    waiting = list(enumerate(items))[::-1]

    def work() -> None:
        while True:
            try:
                index, item = waiting.pop()
            except IndexError:
                return
            try:
                monitor.check()
                results[index] = function(item)
            except BaseException:
                waiting.clear()
                raise

    def help_out() -> None:
        try:
            with stopped_by(monitor):
                work()
        finally:
            _SEATS.free()

    helpers: list[Future[None]] = []
    while len(helpers) < len(items) - 1 and _SEATS.take():
        helpers.append(_HELPERS.submit(help_out))
    try:
        work()
    finally:
        started = [helper for helper in helpers if not helper.cancel()]
        _SEATS.free(len(helpers) - len(started))
        with _SEATS.lent() if started else nullcontext():
            errors = [error for helper in started if (error := helper.exception())]
    if errors:
        raise errors[0]
    return results


def for_each[Item](work: Callable[[Item], None], items: Sequence[Item], cells: int) -> None:
    """For whole fits of a table with so many cells: side by side, unless it is small."""
    if cells > _WORTH_A_THREAD:
        parallel_map(work, items)
        return
    for item in items:
        work(item)


def spans(count: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover `range(count)`."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def row_spans(rows: int, columns: int) -> list[slice]:
    """Spans whose temporary arrays stay in the processor's cache."""
    return spans(rows, max(2**17 // max(columns, 1), 64))


_blas_lock = threading.Lock()
_blas_holders = 0
_blas_limit: Any = None


@cache
def _blas_controller() -> ThreadpoolController:
    # It knows only the libraries that are loaded by now, and SciPy brings a BLAS of its own.
    import_module("scipy.linalg")
    return ThreadpoolController()


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """BLAS threads would compete with the pool, and make last digits depend on their number."""
    global _blas_holders, _blas_limit
    with _blas_lock:
        if not _blas_holders:
            _blas_limit = _blas_controller().limit(limits=1, user_api="blas")
        _blas_holders += 1
    try:
        yield
    finally:
        with _blas_lock:
            _blas_holders -= 1
            if not _blas_holders:
                _blas_limit.restore_original_limits()
