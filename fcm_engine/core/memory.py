"""The largest table, and refusing a job that cannot fit in memory before it starts."""

import os
import sys
from contextlib import suppress

import psutil

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text

MAX_BYTES = 8 * 10**9
MAX_CELLS = 500_000_000
MAX_COLUMNS = 100_000
_BYTES_PER_CELL = 24  # its place in the text, its flags, and two copies of its value
_ALWAYS_AVAILABLE = 2**26
_OVERRIDE = "FCM_MEMORY_GB"  # the memory to count on, in place of what the system calls free


def require_memory(rows: int, numbers_per_row: float, other_numbers: float = 0) -> None:
    """Refuses a job on so many 8-byte numbers, and says how many rows would fit."""
    needed = 8 * (rows * numbers_per_row + other_numbers)
    if needed < _ALWAYS_AVAILABLE:
        return
    if needed > (free := _free_bytes()):
        raise InputError(
            Text(
                "This needs about {needed:.1f} GB of memory and {free:.1f} GB is free. "
                "About {rows:# row|# rows} would fit; fewer columns or clusters help too.",
                needed=needed / 1e9,
                free=free / 1e9,
                rows=max(int((free / 8 - other_numbers) / numbers_per_row), 0),
            )
        )


def check_bytes(size: int) -> None:
    """Refuses a file that is past the limit or larger than the free memory."""
    if size > MAX_BYTES:
        raise InputError(
            Text(
                "The file holds {size:.1f} GB of data; the limit is {limit:.0f} GB.",
                size=size / 1e9,
                limit=MAX_BYTES / 1e9,
            )
        )
    check_memory(size)


def check_shape(rows: int, columns: int, bytes_per_cell: int = _BYTES_PER_CELL) -> None:
    """Refuses a table that is past the limits or too large to read."""
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            Text(
                "The table has at least {rows:# row|# rows} of {columns:# column|# columns}; "
                "the limit is {most_columns} columns and {most_cells} cells.",
                rows=rows,
                columns=columns,
                most_columns=MAX_COLUMNS,
                most_cells=MAX_CELLS,
            )
        )
    check_memory(rows * columns * bytes_per_cell)


def check_memory(needed: int) -> None:
    """Refuses a table that needs more bytes than are free."""
    if needed > (free := _free_bytes()):
        raise InputError(
            Text(
                "The table needs about {needed:.1f} GB of memory, and {free:.1f} GB is free. "
                "Close other programs, or save fewer rows or columns.",
                needed=needed / 1e9,
                free=free / 1e9,
            )
        )


def is_refusal(text: Text) -> bool:
    """Whether an error's text says that too little memory is free."""
    return {"needed", "free"} <= text.values.keys()


def stop_checking() -> None:
    """Lets this process try whatever is within the limits, at the risk of running out of memory."""
    os.environ[_OVERRIDE] = "inf"


def _free_bytes() -> float:
    with suppress(KeyError, ValueError):
        if (stated := float(os.environ[_OVERRIDE])) > 0:
            return stated * 1e9
    memory = psutil.virtual_memory()
    if sys.platform == "darwin":  # It compresses active pages on demand, and reports them as free.
        return memory.available + memory.active
    return memory.available
