"""A table's rows as the XML of a worksheet, formatted a whole column at a time."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import spans
from fcm_engine.core.wording import Text
from fcm_engine.export.columns import SPELLED_NUMBERS, is_text

CELL_LETTERS = 32_767
_BATCH_CELLS = 200_000
_LEAST_BATCH_ROWS = 256  # or a wide table would spend its time on calls
_TEXT = pa.large_string()
# Leading zeros, and more digits than Excel shows of an integer, mark a code that must stay text.
_PLAIN_NUMBER = r"^[+-]?(0|[1-9][0-9]{0,14})(\.[0-9]*)?([eE][+-]?[0-9]{1,2})?$"
_NOT_IN_XML = "[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]"
# Excel reads _xHHHH_ as the character of that number, so a text that looks so is escaped too.
_SPECIAL = re.compile(_NOT_IN_XML + "|_(?=x[0-9a-fA-F]{4}_)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def row_pieces(table: pa.Table, styles: Sequence[int], monitor: Monitor) -> Iterator[pa.Buffer]:
    """The `<row>` elements from the sheet's second row on. `styles` has each column's format."""
    from xlsxwriter.utility import xl_col_to_name

    for span in spans(len(table), max(_BATCH_CELLS // table.num_columns, _LEAST_BATCH_ROWS)):
        monitor.progress(Text("Writing rows"), span.start, len(table))
        numbers = pa.array(np.arange(span.start, span.stop) + 2).cast(_TEXT)
        cells = []
        for place, (field, style) in enumerate(zip(table.schema, styles, strict=True)):
            monitor.check()
            column = table.column(place)[span].combine_chunks()
            if is_text(column.type):
                _check_lengths(column, span.start + 1)
            start = (f'<c r="{xl_col_to_name(place)}', numbers, f'" s="{style}"' if style else '"')
            cells.append(_cells(column, start, field.metadata == SPELLED_NUMBERS).fill_null(""))
        rows = _joined('<row r="', numbers, '">', *cells, "</row>")
        yield rows.buffers()[2][: pc.sum(pc.binary_length(rows)).as_py()]


def most_bytes(table: pa.Table) -> int:
    """That the `row_pieces` can come to."""
    text = sum(column.nbytes for column in table.columns if is_text(column.type))
    return 60 * len(table) * (table.num_columns + 1) + 7 * text


def _cells(column: pa.Array, start: Sequence[str | pa.Array], spells_numbers: bool) -> pa.Array:
    """The `<c>` elements, each of which opens with the parts of `start`; null for a gap."""

    def as_number(values: pa.Array) -> pa.Array:
        return _joined(*start, "><v>", values, "</v></c>")

    def as_text(values: pa.Array) -> pa.Array:
        return _joined(
            *start, ' t="inlineStr"><is><t xml:space="preserve">', values, "</t></is></c>"
        )

    if pa.types.is_boolean(column.type):
        return _joined(*start, ' t="b"><v>', column.cast(pa.int8()).cast(_TEXT), "</v></c>")
    if is_text(column.type):
        text = _escaped(column.cast(_TEXT))
        if not spells_numbers:
            return as_text(text)
        is_number = pc.match_substring_regex(text, _PLAIN_NUMBER)
    else:
        text = column.cast(_TEXT)
        is_number = pc.is_finite(column)  # A sheet has no number for infinity.
    if not is_number.false_count:
        return as_number(text)
    return pc.if_else(is_number, as_number(text), as_text(text))


def _joined(*parts: str | pa.Array) -> pa.Array:
    arrays = (pa.scalar(part, _TEXT) if isinstance(part, str) else part for part in parts)
    return pc.binary_join_element_wise(*arrays, pa.scalar("", _TEXT))


def _escaped(texts: pa.Array) -> pa.Array:
    def escape(match: re.Match[str]) -> str:
        return _ENTITIES.get(match[0]) or f"_x{ord(match[0]):04X}_"

    special = pc.match_substring_regex(texts, f"{_NOT_IN_XML}|_x").fill_null(False)
    if not special.true_count:
        return texts
    escaped = [_SPECIAL.sub(escape, text) for text in texts.filter(special).to_pylist()]
    return pc.replace_with_mask(texts, special, pa.array(escaped, _TEXT))


def _check_lengths(texts: pa.Array, first_row: int) -> None:
    is_long = pc.greater(pc.utf8_length(texts), CELL_LETTERS)
    if is_long.true_count:
        raise too_long(first_row + pc.index(is_long, True).as_py())


def too_long(row: int) -> InputError:
    """The error for a text that no cell holds."""
    return InputError(
        Text(
            "Row {row} has a text longer than the {most} characters of an Excel cell. Export CSV.",
            row=row,
            most=CELL_LETTERS,
        )
    )
