"""A shortcut for large files that go on as plainly as they start.

The top is read the usual way. If it holds only ordinary numbers and labels, Arrow converts the rest
without keeping the text of each number. Any surprise sends the file back to the usual way.
"""

import io
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from fcm_engine.core import memory
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import parallel_map
from fcm_engine.core.wording import Text
from fcm_engine.reading.body import is_column_sums, is_summary_label
from fcm_engine.reading.columns import columns_of_grid
from fcm_engine.reading.delimited import MAX_LINE, grid_of_text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.grid import text_bytes, tidied
from fcm_engine.reading.numbers import LONGEST_EXACT, is_number, matches, parse_cells
from fcm_engine.reading.raw_columns import RawColumns, table_of_columns
from fcm_engine.reading.read_options import MARKS, ReadOptions
from fcm_engine.reading.totals import may_name_totals

SMALLEST_FILE = 4_000_000
_STRETCH = 1 << 25  # bytes between chances to stop
_SEARCHED = 1 << 18  # bytes at a time, which stay in the processor's cache
_TRIAL_ROWS = 200
_FEW_ROWS = 1 << 16  # characters
_WIDEST = 500
_HARMLESS = {"preamble", "skip_rows", "header", "row_names", "unit_rows", "duplicate_names"}


class _NotPlain(Exception):
    pass


def columns_of_plain_file(
    path: Path, stream: io.TextIOWrapper, findings: Findings
) -> RawColumns | None:
    """Just what the usual way would give, or None. `stream` is the file as text."""
    if path.stat().st_size < SMALLEST_FILE or findings.max_rows or findings.options.footer_rows:
        return None
    if stream.read(_FEW_ROWS).count("\n") < 5:
        return None  # too wide to gain anything
    trial = replace(findings.fresh(), monitor=findings.monitor.muted(), max_rows=_TRIAL_ROWS)
    try:
        grid = grid_of_text(stream, trial)
        if grid.width > _WIDEST:
            return None
        top = columns_of_grid(grid, trial)
        if len(top.names) != grid.width or not _is_plain(top, trial):
            return None
        # Roles decide which number columns need their spelling.
        as_is = replace(trial.fresh(), options=replace(trial.options, missing_codes=()))
        typed = table_of_columns(top, as_is).typed
        types = _column_types(path, top, typed, trial)
        table = pa.concat_tables(_parts(path, types, trial.reading, findings.monitor))
        raw = _columns(table, top)
    except InputError, pa.ArrowInvalid, _NotPlain:
        return None
    findings.detected.update(trial.detected, footer_rows=0)
    findings.notices += trial.notices
    return raw


def _is_plain(top: RawColumns, trial: Findings) -> bool:
    reading = trial.reading
    is_ascii_like = not str(reading.encoding).startswith(("utf-16", "utf-32"))
    return (
        reading.separator in ("comma", "semicolon", "tab", "bar", "none")
        and (reading.decimal, reading.thousands) == ("point", "none")
        and (reading.encoding == "utf-8" or (is_ascii_like and bool(top.numeric.all())))
        and not np.isnan(top.values[top.numeric]).all(axis=1).any()
        and not (trial.doubts or top.beside.any())
        and all(notice.kind in _HARMLESS for notice in trial.notices)
    )


def _column_types(
    path: Path, top: RawColumns, typed: Collection[str], trial: Findings
) -> dict[str, pa.DataType]:
    """By the place of each column. Whole numbers stay text if one of them might be a code."""
    as_number = top.numeric & [name not in typed for name in top.names]
    is_whole = as_number & ~top.fractional
    # The search through the file pays only where most columns gain by it.
    if is_whole.mean() < 0.5 or _has_leading_zeros(path, trial):
        as_number &= ~is_whole
    numbers = [pa.int64() if whole else pa.float64() for whole in is_whole]
    return {str(k): numbers[k] if as_number[k] else pa.large_string() for k in range(len(numbers))}


def _has_leading_zeros(path: Path, trial: Findings) -> bool:
    """Whether a cell may be spelled like 007, 0x1F or -0, which an integer would lose."""
    between = ord(MARKS[str(trial.reading.separator)] or ",")
    with path.open("rb") as file:
        while lines := file.read(_SEARCHED) + file.readline(MAX_LINE):
            trial.monitor.check()
            text = np.frombuffer(b"\n" + lines, np.uint8)
            before, is_zero, after = text[:-2], text[1:-1] == ord("0"), text[2:]
            # Line ends, spaces, quotation marks and signs all sort below the point.
            starts_cell = (before < ord(".")) | (before == between)
            goes_on = (after >= ord("0")) & (after != between)
            is_negative = (before == ord("-")) & (after != ord("."))
            if (is_zero & starts_cell & (goes_on | is_negative)).any():
                return True
    return False


def _parts(
    path: Path, types: dict[str, pa.DataType], reading: ReadOptions, monitor: Monitor
) -> Iterator[pa.Table]:
    parsing = pyarrow.csv.ParseOptions(
        delimiter=MARKS[str(reading.separator)] or ",",
        quote_char=MARKS[str(reading.quote)] or False,
    )
    converting = pyarrow.csv.ConvertOptions(
        column_types=types, null_values=[""], strings_can_be_null=True
    )
    above = (reading.skip_rows or 0) + (reading.header == "yes") + (reading.unit_rows or 0)
    start = rows = 0
    with path.open("rb") as lines, pa.OSFile(str(path)) as file:
        while start < file.size():
            monitor.progress(Text("Reading the table"), 100 * start // file.size(), 100)
            lines.seek(start + _STRETCH)
            if len(lines.readline(MAX_LINE)) == MAX_LINE:
                raise _NotPlain
            stop = min(lines.tell(), file.size())
            stretch = pyarrow.csv.ReadOptions(
                column_names=list(types), skip_rows=0 if start else above, block_size=1 << 21
            )
            part = pyarrow.csv.read_csv(
                file.get_stream(start, stop - start), stretch, parsing, converting
            )
            start, rows = stop, rows + part.num_rows
            memory.check_shape(rows, len(types))
            yield part


def _columns(table: pa.Table, top: RawColumns) -> RawColumns:
    values = np.empty((table.num_columns, table.num_rows))
    coded = np.zeros(table.num_columns, bool)

    def convert(place: int) -> pa.ChunkedArray:
        cells = table[place]
        if not top.numeric[place]:
            values[place] = np.nan
            return pa.chunked_array([_labels(cells.combine_chunks(), top.names[place])])
        if cells.type == pa.int64():
            ends = pc.min_max(cells).as_py().values()
            coded[place] = any(len(str(end)) > LONGEST_EXACT for end in ends)
        elif not top.fractional[place]:
            coded[place] = max(map(_has_codes, cells.chunks))
        # A fraction among whole numbers is a surprise too.
        numbers = cells.cast(pa.float64() if top.fractional[place] else pa.int64())
        chunks = [chunk.to_numpy(zero_copy_only=False) for chunk in numbers.chunks]
        np.concatenate(chunks, out=values[place])
        if np.count_nonzero(np.isfinite(values[place])) + numbers.null_count < table.num_rows:
            raise _NotPlain
        return cells

    columns = parallel_map(convert, range(table.num_columns))
    starts_alike = np.array_equal(
        values[top.numeric, : top.values.shape[1]], top.values[top.numeric], equal_nan=True
    )
    # A row without numbers may be a note, or just separators. In a table of text, only the latter.
    telling = np.flatnonzero(top.numeric | ~top.numeric.any())
    may_be_blank = all(columns[place].null_count for place in telling)
    if not starts_alike or (may_be_blank and np.isnan(values).all(axis=0).any()):
        raise _NotPlain
    if is_column_sums(values, top.numeric, np.arange(table.num_rows)):
        raise _NotPlain

    def spell(places: np.ndarray) -> pa.Array:
        parts = [part for place in places for part in columns[place].cast(pa.large_string()).chunks]
        return pa.concat_arrays(parts)

    return replace(top, values=values, coded=coded, spell=spell)


def _has_codes(cells: pa.Array) -> bool:
    """Whether any of some whole numbers has a leading zero or more digits than a float keeps."""
    text, ends = text_bytes(cells), np.frombuffer(cells.buffers()[1], np.int64, len(cells) + 1)
    if text[: ends[-1]].max(initial=0) > ord("9"):  # Arrow would take 0x1F for a number
        raise _NotPlain
    lengths = np.diff(ends)
    is_padded = (text[ends[:-1][lengths > 1]] == ord("0")).any()
    return bool(is_padded or lengths.max(initial=0) > LONGEST_EXACT)


def _labels(cells: pa.Array, name: str) -> pa.Array:
    # As signed bytes, all that is not ASCII also sorts below "/".
    if text_bytes(cells).view(np.int8).min(initial=127) <= ord("/"):
        cells = tidied(cells)
        if matches(cells, r"""^(#|//|[\s,;'="]*$)|^"|[\r\n\x00\x1a\x{feff}]""").any():
            raise _NotPlain
    if pc.any(pc.equal(cells, name)).as_py():  # a repeated header
        raise _NotPlain
    last = [cell or "" for cell in cells[-5:].to_pylist()]
    if may_name_totals(cells) or any(is_summary_label(c) or c.endswith((":", "：")) for c in last):
        raise _NotPlain
    # Numbers further down may outvote the words of the top.
    few = (len(cells) - cells.null_count) / 5
    suspects = cells.filter(pc.invert(pc.ascii_is_alpha(pc.utf8_slice_codeunits(cells, 0, 1))))
    if len(suspects) > few and is_number(parse_cells(suspects, set())[1]).sum() > few:
        raise _NotPlain
    return cells
