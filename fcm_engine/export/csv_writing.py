"""Arrow tables as delimited text in which no cell is a formula."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.options import Declared, option
from fcm_engine.core.threads import parallel_map, spans, thread_count
from fcm_engine.core.wording import Text
from fcm_engine.export.columns import SPELLED_NUMBERS, is_text
from fcm_engine.reading.read_options import MARKS, Mark

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # without it, Excel takes UTF-8 for the local encoding
_NUMBER = r"^[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?$"
_FORMULA_START = r"^[=+\-@\t\r]"
_BATCH_CELLS = 200_000


@dataclass(frozen=True)
class CsvStyle(Declared):
    """The marks in the CSV files that are written."""

    out_separator: str = option(
        "comma",
        Mark({"comma": Text("Comma"), "semicolon": Text("Semicolon"), "tab": Text("Tab")}),
        Text("Separator"),
        Text("What stands between the cells of the CSV files written."),
    )
    out_decimal: str = option(
        "point",
        Mark({"point": Text("Point (1.5)"), "comma": Text("Comma (1,5)")}),
        Text("Decimal mark"),
        Text("The decimal mark of the CSV files written. A comma goes well with semicolons."),
    )


PLAIN_CSV = CsvStyle()


def write_csv(table: pa.Table, path: Path, style: CsvStyle, monitor: Monitor) -> None:
    """As UTF-8, straight into the file."""
    with path.open("wb") as file:
        file.write(_BYTE_ORDER_MARK)
        for piece in csv_pieces(table, style, monitor):
            file.write(piece)


def csv_pieces(table: pa.Table, style: CsvStyle, monitor: Monitor) -> Iterator[bytes | pa.Buffer]:
    """The header, then the rows in batches that are formatted on all cores."""
    names = guarded(pa.array(table.column_names, pa.string())).to_pylist()
    header = pa.table([pa.array([name]) for name in names], names=names)
    yield _lines(header, style)
    batches = spans(len(table), max(_BATCH_CELLS // table.num_columns, 64))
    for group in spans(len(batches), 2 * thread_count()):
        monitor.progress(Text("Writing rows"), batches[group.start].start, len(table))
        yield from parallel_map(
            lambda span: _lines(_spelled(table[span], style), style), batches[group]
        )


def _spelled(batch: pa.Table, style: CsvStyle) -> pa.Table:
    columns = []
    for field, column in zip(batch.schema, batch.columns, strict=True):
        if style.out_decimal == "comma":
            if pa.types.is_floating(field.type):
                column = pc.replace_substring(column.cast(pa.string()), ".", ",")
            elif field.metadata == SPELLED_NUMBERS:
                is_number = pc.match_substring_regex(column, _NUMBER)
                column = pc.if_else(is_number, pc.replace_substring(column, ".", ","), column)
        columns.append(guarded(column) if is_text(field.type) else column)
    return pa.table(columns, names=batch.column_names)


def guarded(cells: pa.Array) -> pa.Array:
    """With an apostrophe before each text that a spreadsheet would take for a formula."""
    risky = pc.match_substring_regex(cells, _FORMULA_START)
    if not pc.any(risky).as_py():
        return cells
    risky = pc.and_not(risky, pc.match_substring_regex(cells, _NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)


def _lines(batch: pa.Table, style: CsvStyle) -> pa.Buffer:
    separator = MARKS[style.out_separator]
    # Arrow quotes either all text or none, so a batch is quoted only if one of its cells needs it.
    # A spreadsheet set to another separator would split a bare cell there and run the rest.
    special = f'[{separator}"\r\n]|[,;\t]\\s*[=+\\-@]'
    needs_quotes = any(
        pc.any(pc.match_substring_regex(column, special)).as_py()
        for column in batch.columns
        if is_text(column.type)
    )
    options = csv.WriteOptions(
        include_header=False,
        delimiter=separator,
        quoting_style="needed" if needs_quotes else "none",
    )
    sink = pa.BufferOutputStream()
    csv.write_csv(batch, sink, options)
    return sink.getvalue()
