"""Formats with lines of their own above an ordinary table: GSLIB and GEO series matrices."""

import re
from dataclasses import dataclass

from fcm_engine.reading.numbers import PLAIN_NUMBER
from fcm_engine.reading.read_options import MARKS
from fcm_engine.reading.splitting import SPACED


@dataclass(frozen=True)
class Preamble:
    """The first `lines` of a text, which describe its table."""

    format: str
    lines: int
    names: list[str]  # empty if an ordinary header follows

    def as_header(self, separator: str, quote: str) -> str:
        """As many lines as the preamble, so that messages keep the file's line numbers."""
        mark, between = MARKS[quote], "\t" if separator in SPACED else MARKS[separator]
        names = [
            mark + name.replace(mark, 2 * mark) + mark if mark else re.sub(r"\W", "_", name)
            for name in self.names
        ]
        return "\n" * (self.lines - 1) + between.join(names) + "\n"


def find_preamble(top: str) -> Preamble | None:
    """The preamble that a text starts with, if any."""
    if "!" in top and (end := re.search(r"(?im)^!series_matrix_table_begin.*\n", top)):
        return Preamble("GEO", top.count("\n", 0, end.end()), [])
    return _gslib(top)


def _gslib(top: str) -> Preamble | None:
    """A title, the count of columns (and perhaps a grid's size), and a line for each name."""
    start = re.match(r"(.*)\n[ \t]*([1-9]\d{0,3})([ \t][-\d. \t]*)?\n", top)
    if not start:
        return None
    count = int(start[2])
    lines = top[start.end() :].split("\n", count + 1)
    names, first_row = lines[:count], "".join(lines[count : count + 1]).split()
    is_named = all(re.match(r"\s*[^\W\d]", name) for name in names)
    fits = len(first_row) == count and all(re.match(PLAIN_NUMBER, cell) for cell in first_row)
    # One column under a one-word header may simply start with 1 and a gap.
    is_titled = count > 1 or len(start[1].split()) > 2
    return Preamble("GSLIB", count + 2, names) if is_named and fits and is_titled else None
