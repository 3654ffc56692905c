"""Lines of text to cells."""

import csv
import io
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.csv

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.reading.grid import Block
from fcm_engine.reading.read_options import MARKS

SPACED = ("space", "aligned")
_UNUSED = "\x1f"
_WIDEST_FOR_ARROW = 500  # Arrow's cost for each column outweighs its speed on few, long rows


def delimiter(separator: str) -> str:
    """The one byte that the CSV parsers split at."""
    return _UNUSED if separator in (*SPACED, "wide-comma", "none") else MARKS[separator]


def split_rows(text: str, separator: str, quote: str) -> list[list[str]]:
    """Takes rows of any lengths."""
    reader = csv.reader(
        io.StringIO(_delimited(text, separator, quote), newline=""),
        delimiter=delimiter(separator),
        quotechar=MARKS[quote] or None,
        quoting=csv.QUOTE_MINIMAL if MARKS[quote] else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    try:
        return list(reader)
    except csv.Error as error:
        raise InputError(
            Text(
                "A cell is over {limit} characters long: the file is not a table, or a quotation "
                "mark is never closed. In that case set the quote option to none.",
                limit=csv.field_size_limit(),
            )
        ) from error


def split_block(text: str, separator: str, quote: str) -> Block:
    """`text` is whole lines."""
    mark = MARKS[quote]
    first_row = split_rows(text[: text.find("\n") + 1], separator, quote)
    width = len(first_row[0])
    is_quoted = bool(mark) and mark in text
    padded_quotes = is_quoted and f"{delimiter(separator)} {mark}" in text
    if 0 < width <= _WIDEST_FOR_ARROW and not padded_quotes:
        with suppress(pa.ArrowInvalid):  # rows of unequal lengths
            data = _delimited(text, separator, quote).encode()
            return _split_even(data, width, delimiter(separator), mark if is_quoted else "")
    return Block.from_rows(split_rows(text, separator, quote))


def _split_even(data: bytes, width: int, between: str, quote: str) -> Block:
    names = [str(column) for column in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=between,
            quote_char=quote or False,
            newlines_in_values=bool(quote),
            ignore_empty_lines=False,
        ),
        pyarrow.csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )
    cells = pa.concat_arrays([chunk for column in table.columns for chunk in column.chunks])
    return Block.from_cells(cells, np.full(table.num_rows, width, np.int32))


def _delimited(text: str, separator: str, quote: str) -> str:
    """The CSV parsers need a delimiter of one byte."""
    if separator == "wide-comma":
        return text.replace(MARKS[separator], _UNUSED)
    if separator not in SPACED:
        return text
    if "#" in text:
        text = re.sub(r"(?m)^#[ \t]+", "#", text)  # so that "# x y" lines up with its columns
    data = np.frombuffer(f"\n{text}\n".encode(), np.uint8).copy()
    line_end, tab = data == ord("\n"), data == ord("\t")
    blank = (data == ord(" ")) | tab
    if MARKS[quote] and MARKS[quote] in text:
        blank &= ~_inside_quotes(data == ord(MARKS[quote]), line_end)
    if separator == "aligned":
        blank &= tab | np.roll(blank | line_end, 1) | np.roll(blank, -1)
    data[blank] = ord(_UNUSED)
    data = data[~(blank & np.roll(blank | line_end, 1))]
    data = data[(data != ord(_UNUSED)) | (np.roll(data, -1) != ord("\n"))]
    return data[1:-1].tobytes().decode()


def _inside_quotes(quotes: np.ndarray, line_end: np.ndarray) -> np.ndarray:
    odd = np.logical_xor.accumulate(quotes)
    # A mark that is left open, such as an inch sign, ends with its line.
    ends = np.flatnonzero(line_end)
    return odd ^ np.repeat(odd[ends], np.diff(ends, append=len(odd)))
