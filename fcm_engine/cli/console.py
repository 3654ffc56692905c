"""Text, tables and a progress bar on the terminal."""

import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from tqdm import tqdm

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import Text
from fcm_engine.export.text_tables import TextTable, in_parts, text_width

# Control characters, and those that reverse the direction of what follows.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "–": "-", "−": "-", "≤": "<=", "…": "...", "†": "!", "‡": "x", "×": "x"}
)
_GAP = 2


def _safe(text: str, stream: TextIO | None) -> str:
    """With escapes for the characters that could steer a terminal."""
    text = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    return encodable(text, stream)


def encodable(text: str, stream: TextIO | None) -> str:
    """What the stream's encoding lacks is spelled with escapes."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_PLAIN)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def write(text: str, stream: TextIO | None) -> None:
    """When the reader of a pipe has gone, the work goes on and the files are still written."""
    if stream is None:  # started without a console
        return
    _BAR.close()
    try:
        print(text, file=stream, flush=True)
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as void:  # noqa: PTH123
            os.dup2(void.fileno(), stream.fileno())


def say(*lines: object) -> None:
    """On standard output."""
    for line in lines:
        write(_safe(str(line), sys.stdout), sys.stdout)


def complain(message: str) -> None:
    """On standard error."""
    write(_safe(f"fcm: {message}", sys.stderr), sys.stderr)


def show(text_table: TextTable, *, split: bool = False) -> None:
    """The best cells get a star. With `split`, a table too wide for the terminal comes in parts."""
    if split and sys.stdout and sys.stdout.isatty():
        widths = [width + _GAP for width in _widths(_cells(text_table))]
        for part in in_parts(text_table, widths, shutil.get_terminal_size().columns):
            show(part)
        return
    rows = _cells(text_table)
    widths = _widths(rows)
    say("")
    for row in rows:
        padding = [
            " " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True)
        ]
        cells = [
            padding[k] + cell if k in text_table.numbers else cell + padding[k]
            for k, cell in enumerate(row)
        ]
        say((" " * _GAP).join(cells).rstrip())
    say(*text_table.notes)


def _cells(text_table: TextTable) -> list[list[str]]:
    def star(row: int, column: int) -> str:
        is_starred = text_table.best and column in text_table.numbers
        return ("*" if (row, column) in text_table.best else " ") if is_starred else ""

    return [
        [_safe(cell, sys.stdout) + star(row, column) for column, cell in enumerate(cells)]
        for row, cells in enumerate([text_table.header, *text_table.rows], -1)
    ]


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(map(text_width, column)) for column in zip(*rows, strict=True)]


class _Bar:
    """One bar for each activity in turn. In a log, only work that takes a while leaves lines."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._bar: Any = None
        self._activity: Text | None = None

    def update(self, activity: Text, done: int, total: int) -> None:
        with self._lock, suppress(OSError):
            if activity != self._activity or total != (self._bar.total or 0):
                self.close()
                is_live = sys.stderr.isatty()
                counted = "{l_bar}{bar}| {n}/{total} [{elapsed}<{remaining}]"
                self._bar = tqdm(
                    desc=_safe(str(activity), sys.stderr),
                    total=total or None,
                    bar_format=counted if total else "{desc}",
                    leave=False,
                    delay=0 if is_live else 2,
                    mininterval=0.1 if is_live else 2,
                    miniters=1,
                )
                self._activity = activity
            self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            with suppress(OSError):
                self._bar.close()
        self._bar = self._activity = None


_BAR = _Bar()


@contextmanager
def watched(quiet: bool) -> Iterator[Monitor]:
    """A monitor that draws the bar, and that Ctrl+C cancels so that every thread stops."""
    monitor = Monitor() if quiet or sys.stderr is None else Monitor(on_progress=_BAR.update)

    def interrupt(*_: object) -> None:
        if monitor.stop_flag[0]:  # a second Ctrl+C does not wait for the next check
            raise KeyboardInterrupt
        monitor.cancel()

    is_main = threading.current_thread() is threading.main_thread()
    earlier = signal.signal(signal.SIGINT, interrupt) if is_main else None
    try:
        yield monitor
    except Exception:
        monitor.check()  # Ctrl+C also ends child processes, which then look like failures.
        raise
    finally:
        _BAR.close()
        if earlier is not None:
            signal.signal(signal.SIGINT, earlier)
