"""Every cell of a file or sheet, before it is known where the table lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_engine.core.memory import check_shape
from fcm_engine.core.monitor import Monitor
from fcm_engine.reading.numbers import parse_cells

_CELLS_PER_CALL = 4096  # short columns are parsed together, or wide tables would crawl
_CELLS_PER_BATCH = 500_000


@dataclass(frozen=True)
class Block:
    """Consecutive rows. `cells` holds them column after column, with nulls for empty cells."""

    cells: pa.Array
    lengths: np.ndarray  # (rows,) how many fields each row has
    values: np.ndarray  # (columns, rows)
    flags: np.ndarray  # (columns, rows)
    group_marks: set[str]

    @classmethod
    def from_cells(cls, cells: pa.Array, lengths: np.ndarray) -> Block:
        height = len(lengths)
        step = height * max(1, _CELLS_PER_CALL // height)
        values, flags = np.empty(len(cells)), np.empty(len(cells), np.uint8)
        marks: set[str] = set()
        for start in range(0, len(cells), step):
            part = slice(start, start + step)
            values[part], flags[part] = parse_cells(cells[part], marks)
        return cls(cells, lengths, values.reshape(-1, height), flags.reshape(-1, height), marks)

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> Block:
        lengths = np.fromiter(map(len, rows), np.int32, len(rows))
        width = max(1, int(lengths.max()))
        check_shape(len(rows), width)
        columns = np.arange(width)[:, None]
        positions = np.cumsum(lengths) - lengths + columns
        cells = pa.array(rows, pa.list_(pa.string())).flatten()
        cells = cells.take(pa.array(positions.ravel(), mask=(columns >= lengths).ravel()))
        return cls.from_cells(pc.if_else(pc.equal(cells, ""), None, cells), lengths)


class CellGrid:
    """`values` and `flags` have the shape (columns, rows); short rows are padded."""

    def __init__(self, blocks: list[Block], monitor: Monitor, *, is_whole: bool) -> None:
        self.is_whole = is_whole  # False when a preview stopped early
        self.lengths = np.concatenate([block.lengths for block in blocks])
        self.group_marks = set().union(*(block.group_marks for block in blocks))
        self.height = len(self.lengths)
        self.width = max(len(block.flags) for block in blocks)
        check_shape(self.height, self.width)
        self.values = np.empty((self.width, self.height))
        self.flags = np.zeros((self.width, self.height), np.uint8)
        self._monitor = monitor
        self._cells = [block.cells for block in blocks]
        self._starts = np.cumsum([0, *(len(block.lengths) for block in blocks)])
        for start, stop in zip(self._starts, self._starts[1:], strict=False):
            monitor.check()
            block = blocks.pop(0)  # frees each block's copy of the values as it goes
            self.values[: len(block.flags), start:stop] = block.values
            self.values[len(block.flags) :, start:stop] = np.nan
            self.flags[: len(block.flags), start:stop] = block.flags

    def cells(self, columns: np.ndarray, rows: np.ndarray) -> pa.Array:
        """The trimmed text of some columns in ascending rows, column after column."""
        parts, places = [pa.array([], pa.large_string())], [np.empty(0, np.int64)]
        bounds = np.searchsorted(rows, self._starts)
        for block in np.flatnonzero(np.diff(bounds)):
            self._monitor.check()
            cells, inside = self._cells[block], np.arange(bounds[block], bounds[block + 1])
            start, stop = self._starts[block : block + 2]
            positions = (columns[:, None] * (stop - start) + rows[inside] - start).ravel()
            taken = cells.take(pa.array(positions, mask=positions >= len(cells)))
            parts.append(tidied(taken).cast(pa.large_string()))
            places.append((np.arange(len(columns))[:, None] * len(rows) + inside).ravel())
        joined = pa.concat_arrays(parts)
        if len(columns) > 1 and len(parts) > 2:
            joined = joined.take(np.argsort(np.concatenate(places), kind="stable"))
        return pc.if_else(self.flags[np.ix_(columns, rows)].ravel() != 0, joined, None)

    def row(self, row: int) -> list[str]:
        return self.cells(np.arange(self.width), np.array([row])).fill_null("").to_pylist()

    def column(self, column: int, rows: np.ndarray) -> pa.Array:
        return self.cells(np.array([column]), rows)

    def cell(self, column: int, row: int) -> str:
        """A cell as a message quotes it."""
        return shortened(self.column(column, np.array([row]))[0].as_py() or "")

    def excerpt(self, row: int) -> str:
        return shortened(" ".join(filter(None, self.row(row))))


def tidied(cells: pa.Array) -> pa.Array:
    """Without padding, and without the apostrophe by which exports keep -log(p) from running."""
    cells = pc.utf8_trim_whitespace(cells)
    if (text_bytes(cells) == ord("'")).any():
        return pc.replace_substring_regex(cells, r"^'([-=+@])", r"\1")
    return cells


def text_bytes(cells: pa.Array) -> np.ndarray:
    """The UTF-8 behind the cells, for ruling a character out far faster than by a search."""
    return np.frombuffer(cells.buffers()[2] or b"", np.uint8)


def shortened(text: str) -> str:
    """A cell on one line of at most 40 characters, for a message."""
    text = " ".join(text[:200].split())
    return text if len(text) <= 40 else text[:39] + "…"


def batches(columns: np.ndarray, height: int) -> Iterator[np.ndarray]:
    """Columns in groups that are large enough to be quick, and small enough to stop between."""
    step = max(1, _CELLS_PER_BATCH // max(1, height))
    return (columns[start : start + step] for start in range(0, len(columns), step))
