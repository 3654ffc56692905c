"""Which separator and quotation mark split a text into a table of numbers."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_engine.core.notices import InputError
from fcm_engine.reading.numbers import is_number, parse_cells
from fcm_engine.reading.read_options import MARKS
from fcm_engine.reading.splitting import SPACED, split_rows

_CANDIDATES = ("tab", "semicolon", "bar", "comma", "wide-comma", "space", "aligned")
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 40_000
_SAMPLE_CELLS = 1000  # of a row
_DIGITS_ONLY = re.compile(r"\W*+\d[\W\d]*+")
_QUOTED_CELL = re.compile(r'(?<![^,;\t|\n])(?:"[^"]*+")++(?![^,;\t|\n])')
_CLOSE = 0.97
_DIGITS_PER_CELL = 6


def detect_quote(text: str) -> str:
    """Apostrophes only if they enclose whole cells, in the first line or in most lines."""
    top = text[:_SAMPLE_CHARACTERS]
    edge = r"[,;\t|] ?" if re.search(r"[,;\t|]", top) else " "
    enclosed = re.compile(rf"(?:^|{edge})'[^']+'(?={edge}|\s*$)")
    counts = [len(enclosed.findall(line)) for line in top.split("\n")[:_SAMPLE_LINES] if line]
    is_usual = any(count > 1 for count in counts[:1]) or 2 * sum(map(bool, counts)) > len(counts)
    return "apostrophe" if is_usual and '"' not in top else "double"


def detect_separator(text: str, quote: str, usual: str | None, *, pasted: bool) -> str:
    """The split that gives even rows and leaves the most digits in cells that are numbers.

    Counting separators is not enough: decimal commas are as regular as real ones.
    `usual` is the separator of a related file, which is tried too.
    """
    names = {mark: name for name, mark in MARKS.items() if name in _CANDIDATES}
    if (declared := re.match(r'"?sep=(.)', text)) and declared[1] in names:
        return names[declared[1]]
    # A cell of many lines, such as a survey's question, is no row.
    if quote == "double" and '"' in text:
        text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    lines = [line for line in text.split("\n", 5000)[:5000] if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    if pasted and 2 * sum("\t" in line for line in lines) > len(lines):
        return "tab"
    sample = _sample(lines)
    scores = {name: _score(sample, name, quote) for name in filter(None, (usual, *_CANDIDATES))}
    best = max(scores.values())
    if not best or _is_one_column(lines, pasted):
        return "none"
    tied = [name for name in scores if scores[name] >= _CLOSE * best]
    if set(tied) == set(SPACED):
        # Either fits the numbers; names with spaces in them decide.
        return min(tied, key=lambda name: _distinct_lengths(lines[0] + "\n" + sample, name, quote))
    return tied[0]


def _sample(lines: list[str]) -> str:
    """Lines from all over, so that a long preamble does not outvote the table."""
    typical = max(1, sum(map(len, lines)) // max(1, len(lines)))
    count = min(len(lines), _SAMPLE_LINES, max(3, _SAMPLE_CHARACTERS // typical))
    return "\n".join(lines[line] for line in np.linspace(0, len(lines) - 1, count).astype(int))


def _score(sample: str, separator: str, quote: str) -> float:
    if MARKS.get(separator, " ") not in sample.replace("\t", "\t "):
        return 0
    try:
        rows = split_rows(sample, separator, quote)
    except InputError:
        return 0
    headings = list(takewhile(lambda row: not any(map(_DIGITS_ONLY.fullmatch, row)), rows))
    rows = [row for row in rows if re.search(r"\d", "".join(row))] or rows
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if 3 * lengths.total() <= len(rows):
        return 0
    evenness = (lengths.total() + max(lengths.values())) / (2 * len(rows))
    cells = pa.array([cell for row in rows for cell in row[:_SAMPLE_CELLS]], pa.string())
    # A cell with a long list, such as 100;200;300, counts no more than one number.
    digits = np.minimum(pc.count_substring_regex(cells, r"\d").to_numpy(), _DIGITS_PER_CELL)
    in_numbers = digits[is_number(parse_cells(cells, set())[1])].sum() / max(1, digits.sum())
    usual = lengths.most_common(1)[0][0]
    fits_header = any(len(row) in (usual, max(2, usual - 1)) for row in headings[-1:])
    weight = 3 if fits_header and in_numbers else 1
    # Spaces also stand between words, and inside dates and names such as "Plot 12".
    return float(weight * evenness * (in_numbers + 0.05) * (0.8 if separator in SPACED else 1))


def _distinct_lengths(sample: str, separator: str, quote: str) -> int:
    return len(set(map(len, split_rows(sample, separator, quote))))


def _is_one_column(lines: list[str], pasted: bool) -> bool:
    """Whether lines such as 1,5 or 1 234 are one number each rather than two."""
    whole_lines = is_number(parse_cells(pa.array(lines[:_SAMPLE_LINES], pa.string()), set())[1])
    if whole_lines.sum() < max(1, 0.8 * (len(whole_lines) - 1)):
        return False
    first = int(whole_lines.argmax())
    marks = {
        tuple(re.findall("[,， ]", lines[line].strip())) for line in np.flatnonzero(whole_lines)
    }
    if first:
        return not any(mark in lines[first - 1] for mark in max(marks, key=len)) or (
            () in marks and len(marks) > 1
        )
    return () in marks or (pasted and marks != {(" ",)})
