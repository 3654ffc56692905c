"""Times each feature through the window: how long it takes, its longest stall, and its Stop.

    python benchmarks/window.py [PART ...] [--rows N ...] [--cpu]

A stall is the longest wait between two ticks of a timer on the window's thread. The goals are
100 ms for a stall, 200 ms for Stop and 1.5 times a bare window for the launch.
"""

import argparse
import math
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from timing import Result, spelled

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

_ROWS = 1_000_000
_MOST_STALL, _MOST_STOP, _MOST_LAUNCH = 0.1, 0.2, 1.5
_LAUNCHES = 3
_STOP_MOMENTS = (0.05, 0.15, 0.4, 1, 2.5)  # seconds into a job
_BARE_WINDOW = """
import os, pandas, pyqtgraph
from PySide6.QtWidgets import QApplication, QMainWindow
app, window = QApplication([]), QMainWindow()
window.show()
app.processEvents()
os._exit(0)
"""
_OUR_WINDOW = """
import os
from fcm_gui import app

def leave(window):
    from PySide6.QtWidgets import QApplication
    QApplication.processEvents()
    os._exit(0)

app.keep_responsive = leave
app.main([])
"""


def results(parts: Sequence[str] = (), rows: int = _ROWS, cpu: bool = False) -> Iterator[Result]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from window_work import PARTS

    with tempfile.TemporaryDirectory() as folder:
        written = cache(lambda write: write(Path(folder), rows))
        for part in parts or (*PARTS, "launch"):
            if part == "launch":
                yield _launch()
                continue
            write, use = PARTS[part]
            # A process for each part, so that each loads its libraries as a first use does.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                yield from pool.submit(_use_window, use, written(write), cpu).result()


class Watch:
    """With `cpu`, it counts processor time. A busy machine does not blur that, but it misses
    the window's waits for a worker that holds the interpreter."""

    def __init__(self, user: Any, cpu: bool) -> None:
        from PySide6.QtCore import QTimer

        self.results: list[Result] = []
        self._user, self._ticks = user, list[float]()
        self._clock = time.process_time if cpu else time.perf_counter
        self._window_clock = time.thread_time if cpu else time.perf_counter
        self._timer = QTimer(user.window, interval=2)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    @contextmanager
    def during(self, what: str) -> Iterator[None]:
        """Until all work has ended and every view is drawn."""
        self._user.settle()
        began, self._ticks = self._clock(), [self._window_clock()]
        yield
        self._user.settle()
        self._report(what, self._clock() - began)

    def stop(self, what: str, key: str, start: Callable[[], None]) -> None:
        """From Esc to the end of the job's thread, at the worst of some moments in the job."""
        user, waits = self._user, [0.0]
        self._ticks = [self._window_clock()]

        def is_over() -> bool:
            return not any(job.key == key and job.isRunning() for job in user.threads())

        for moment in _STOP_MOMENTS:
            before = user.project
            start()
            due = self._clock() + moment
            user.wait_until(lambda due=due: is_over() or self._clock() > due)
            if not (has_ended := is_over()):
                began = self._clock()
                user.press("Esc", wait=False)
                user.wait_until(is_over)
                waits.append(self._clock() - began)
            user.settle()
            if user.project is not before:
                user.press("Ctrl+Z")  # or the next start would find its work done
            if has_ended:
                break
        self._report(f"Stop: {what}", max(waits), _MOST_STOP)

    def _tick(self) -> None:
        self._ticks.append(self._window_clock())

    def _report(self, what: str, seconds: float, most: float = math.inf) -> None:
        self._tick()
        stall = float(np.diff(self._ticks).max())
        measured = f"{seconds:7.3f} s, stall {1000 * stall:4.0f} ms"
        is_met = stall <= _MOST_STALL and seconds <= most
        goal = spelled(most if seconds > most else _MOST_STALL)
        self.results.append(Result(what, measured, "" if is_met else goal, is_met))


def _use_window(use: Callable[..., None], file: Path, cpu: bool) -> list[Result]:
    from PySide6.QtWidgets import QApplication

    from fcm_gui.app import keep_responsive
    from tests.driver import Driver, keep_files_in

    app = QApplication([])
    keep_files_in(file.parent)
    user = Driver.launch()
    keep_responsive(user.window)
    user.settle()
    watch = Watch(user, cpu)
    use(user, watch, file)
    assert not user.session.alerts.current, user.session.alerts.current
    user.dispose()
    app.quit()
    return watch.results


def _launch() -> Result:
    # An installed program has its bytecode ready, as the libraries do.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

    def seconds(program: str) -> float:
        began = time.perf_counter()
        command = [sys.executable, "-c", program]
        subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began

    times = [(seconds(_BARE_WINDOW), seconds(_OUR_WINDOW)) for _ in range(_LAUNCHES)]
    bare, ours = np.min(times, axis=0).tolist()
    measured = f"{ours:7.3f} s, {ours / bare:.2f}× a bare window"
    return Result("launch", measured, f"{_MOST_LAUNCH}×", ours <= _MOST_LAUNCH * bare)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help="views table points raster logs picture launch")
    parser.add_argument("--rows", type=int, nargs="+", default=[_ROWS])
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    options = parser.parse_args()
    for rows in options.rows:
        print(f"\n{rows:,} rows")
        for result in results(options.parts, rows, options.cpu):
            print(result, flush=True)


if __name__ == "__main__":
    main()
