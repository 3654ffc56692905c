"""Delimited text as a grid."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pyarrow.compute as pc

from fcm_engine.core import memory
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import parallel_map, thread_count
from fcm_engine.core.wording import Text
from fcm_engine.reading.encoding import NOT_TEXT
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.grid import Block, CellGrid, shortened
from fcm_engine.reading.numbers import matches
from fcm_engine.reading.preambles import find_preamble
from fcm_engine.reading.read_options import MARKS
from fcm_engine.reading.separators import detect_quote, detect_separator
from fcm_engine.reading.splitting import delimiter, split_block

MAX_LINE = 20_000_000
_BLOCK = 1 << 20  # characters
# A header's words make all of its block slow to parse, so the first blocks are small.
_TOP_BLOCKS = (1 << 14, 1 << 16, 1 << 18, 1 << 19)
_PREVIEW_BLOCKS = 20
_LONGEST_QUOTE = 200  # lines
_NUMBER_ON_LATER_LINE = r"\n(.*[,;\t|\x1f])? ?-?[\d.]+([,;\t|\x1f\n]|$)"


def grid_of_text(stream: io.TextIOWrapper, findings: Findings, *, pasted: bool = False) -> CellGrid:
    """The cells of a whole text, or for a preview those of its top."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    texts, separator, quote = _table_text(stream, findings, pasted=pasted)
    findings.detected.update(separator=separator, quote=quote)
    blocks: list[Block] = []
    wanted, rows = findings.rows_wanted, 0
    while batch := list(islice(texts, 1 if wanted else 4 * thread_count())):
        if wanted and (rows > wanted or len(blocks) == _PREVIEW_BLOCKS):
            break
        findings.monitor.progress(
            Text("Reading the table"), 100 * min(size, len(blocks) * _BLOCK) // size, 100
        )
        blocks += parallel_map(lambda text: split_block(text, separator, quote), batch)
        rows = sum(len(block.lengths) for block in blocks)
        memory.check_shape(rows, len(blocks[-1].flags))
    _doubt_open_quotes(blocks, delimiter(separator), findings)
    return CellGrid(blocks, findings.monitor, is_whole=not batch)


def _table_text(
    stream: io.TextIOWrapper, findings: Findings, *, pasted: bool
) -> tuple[Iterator[str], str, str]:
    """The text in stretches, its separator and its quotation mark."""
    options = findings.options
    texts = _whole_lines(stream, MARKS[options.quote or "double"])
    first = list(islice(texts, len(_TOP_BLOCKS)))
    top = "".join(first)
    _check_is_text(top)
    preamble = find_preamble(top)
    above = preamble.lines if preamble else 0
    below_titles = top.split("\n", max(above, options.skip_rows or 0))[-1] or top
    quote = options.quote or detect_quote(below_titles)
    usual = findings.fitted.reading.separator if findings.fitted else None
    separator = options.separator or detect_separator(below_titles, quote, usual, pasted=pasted)
    if preamble:
        text = Text(
            "Read the {format} header in the first {n:# line|# lines}.",
            format=preamble.format,
            n=above,
        )
        findings.inform("preamble", text)
        first = [preamble.as_header(separator, quote) + top.split("\n", above)[-1]]
    return chain(first, texts), separator, quote


def _whole_lines(stream: io.TextIOWrapper, quote: str) -> Iterator[str]:
    """Stretches that end with a line, outside quotation marks."""
    sizes = iter(_TOP_BLOCKS)
    while text := stream.read(next(sizes, _BLOCK)):
        text += _line(stream)
        if quote and quote in text and text.count(quote) % 2:
            text += _rest_of_quoted_row(stream, quote)
        for padding in "\ufeff\0\x1a":
            text = text.replace(padding, "")
        yield text if text.endswith("\n") else text + "\n"


def _rest_of_quoted_row(stream: io.TextIOWrapper, quote: str) -> str:
    """Up to the line that leaves no cell open. A mark that is never closed does not take it all."""
    lines, size, since_mark = [], 0, 0
    while since_mark < _LONGEST_QUOTE and size < MAX_LINE:
        lines.append(line := _line(stream))
        if line.count(quote) % 2:
            break
        size += len(line)
        since_mark = 0 if quote in line else since_mark + 1
    return "".join(lines)


def _line(stream: io.TextIOWrapper) -> str:
    line = stream.readline(MAX_LINE)
    if len(line) == MAX_LINE:
        raise InputError(Text("A line is over the limit of {limit} characters.", limit=MAX_LINE))
    return line


def _check_is_text(top: str) -> None:
    if not top.strip() and len(top) < sum(_TOP_BLOCKS):
        raise InputError(Text("There is nothing to read: it is empty."))
    start = top[:4096]
    if len(re.findall("[\x01-\x08\x0e-\x19]", start)) > len(start) / 50:
        raise InputError(NOT_TEXT)
    if re.match(r'(?i)\s*(<(\?xml|!doctype|html|table)|(\[\s*)?\{\s*")', start):
        raise InputError(
            Text("This is a web page, XML, JSON or a document. Save its table as CSV or xlsx.")
        )


def _doubt_open_quotes(blocks: list[Block], between: str, findings: Findings) -> None:
    """A stray quotation mark swallows the rows after it into one cell."""
    above = 0
    for block in blocks:
        findings.monitor.check()
        width, height = block.flags.shape
        worded = np.flatnonzero(np.isnan(block.values).ravel())
        cells = block.cells.take(worded)
        breaks = pc.count_substring(cells, "\n").fill_null(0).to_numpy()
        if breaks.any():
            marks = pc.count_substring(cells, between).fill_null(0).to_numpy()
            enough_marks = marks >= np.maximum(1, breaks - 1) * (width - 1)
            if (is_open := enough_marks & matches(cells, _NUMBER_ON_LATER_LINE)).any():
                place = int(is_open.argmax())
                text = Text(
                    "The quotation mark before “{value}” on line {line} takes in the lines after "
                    "it. Set the quote option to none if they are rows, or to double if not.",
                    value=shortened(cells[place].as_py()),
                    line=int(above + worded[place] % height + 1),
                )
                findings.doubt("quote", text, Text("Read them as rows"), "none")
                return
        above += height
