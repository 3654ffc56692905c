"""Where the table starts: titles, header and units."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.grid import CellGrid
from fcm_engine.reading.numbered_headers import (
    is_numbered_header,
    is_numbered_subheader,
    is_years,
)
from fcm_engine.reading.numbers import TEXT
from fcm_engine.reading.roles.names import is_usual_heading
from fcm_engine.reading.table import loose_name
from fcm_engine.reading.top_rows import TopRows, is_import_id

_SPREAD_OUT = re.compile(r"([\u4e00-\u9fff]\s+)+[\u4e00-\u9fff]")


@dataclass(frozen=True)
class Layout:
    """Where the table lies in a grid."""

    header: int | None  # its row in the grid
    start: int  # the first row that may be data
    names: list[str]  # one for each column of the grid; blank where the header gives none
    core: np.ndarray  # (columns,) filled in most rows
    numeric: np.ndarray  # (columns,) core, and mostly numbers

    @property
    def is_named(self) -> np.ndarray:
        """(columns,) which have a name."""
        return np.array([bool(name) for name in self.names])


def find_layout(grid: CellGrid, findings: Findings) -> Layout:
    """Goes by the options where they are given, and by the top rows where not."""
    options = findings.options
    top = TopRows(grid, options.skip_rows or 0)
    data = top.first_data()
    place = _header_place(top, data, findings)
    if place is None:
        # Rows with few values at the very top are still data.
        while data and top.is_data[data - 1] and not (top.texts[data - 1] or top.is_cut(data - 1)):
            data -= 1
        start = int(top.rows[data]) if options.skip_rows is None else options.skip_rows
        header, skipped, names, shifted = None, start, [""] * grid.width, False
        start += options.unit_rows or 0
    else:
        header = skipped = int(top.rows[place])
        start = _below_units(top, place, findings)
        shifted = options.row_names == "yes" or (not options.row_names and top.is_short(place))
        names = ["", *grid.row(header)[:-1]] if shifted else grid.row(header)
        if top.is_comment[place]:
            names = [re.sub(r"^(#+|//)\s*(?=\w)", "", name) for name in names]
        if not shifted:
            names = _with_merged_names(top, place, start, names)
    findings.detected.update(
        skip_rows=skipped,
        header=header is not None,
        row_names=shifted,
        unit_rows=start - skipped - (header is not None),
    )
    _report(top, header, skipped, findings)
    return Layout(header, start, names, top.core, top.numeric)


def _header_place(top: TopRows, data: int, findings: Findings) -> int | None:
    options = findings.options
    if options.header == "no":
        return None
    if findings.fitted:
        known = set(map(loose_name, findings.fitted.features))
        for index, row in enumerate(top.rows[: data + 1]):
            if known <= set(map(loose_name, top.grid.row(row))):
                return index
        if findings.fitted.reading.header == "no":
            return None
    if options.skip_rows is not None:
        is_worded = data > 0 and top.numbers[0] <= top.texts[0] + top.gaps[0]
        return 0 if options.header or is_worded or _is_numbered(top, 0) else None
    if not top.numeric.any():
        fullest = int((top.filled == top.filled.max()).argmax())
        recurring = top.recurring(fullest)
        is_data = not options.header and 2 * recurring.sum() > len(recurring)
        return None if is_data else fullest
    place = top.best_header(data)
    # A title in several cells may stand above a header of years.
    is_partial = place is None or top.filled[place] < min(top.filled[data], top.core.sum() - 1)
    if (is_partial and _is_numbered(top, data)) or _is_years_below_title(top, place, data):
        return data
    return data if place is None and options.header else place


def _is_years_below_title(top: TopRows, place: int | None, data: int) -> bool:
    return place is not None and top.numbers[data] > 2 and is_years(top.number_rows(data))


def _with_merged_names(top: TopRows, header: int, start: int, names: list[str]) -> list[str]:
    """In a header of several rows, the others complete the names that are blank or repeated."""
    row = first = int(top.rows[header])
    while first > max(0, row - 4) and np.count_nonzero(top.grid.flags[top.core, first - 1]) > 1:
        first -= 1
    rows = [
        names if each == row else top.grid.row(each)
        for each in range(first, min(start, top.grid.height))[:8]
    ]
    levels = _spread([[_closed_up(cell) for cell in cells] for cells in rows], top.core)
    own = row - first
    parts = [[name] if name else [] for name in levels[own]]
    for level in (*range(own + 1, len(levels)), *reversed(range(own))):
        counts = Counter(map(tuple, parts))
        for column, cell in enumerate(levels[level]):
            name = parts[column]
            is_only_unit = all(part.startswith(("(", "（")) for part in name)  # or blank
            is_open = top.core[column] and (is_only_unit or counts[tuple(name)] > 1)
            is_word = level < own or top.grid.flags[column, first + level] == TEXT
            if is_open and is_word and cell and cell not in name and not is_import_id(cell):
                name.insert(0 if level < own else len(name), cell)
    return [" ".join(name) for name in parts]


def _spread(levels: list[list[str]], core: np.ndarray) -> list[list[str]]:
    """A merged cell is stored once, at its left end. It goes on over the headings below it."""
    for column in np.flatnonzero(core[1:] & core[:-1]) + 1:
        highest = next((depth for depth, cells in enumerate(levels) if cells[column]), 0)
        for cells in levels[:highest]:
            cells[column] = cells[column - 1]
    return levels


def _closed_up(name: str) -> str:
    """Yearbooks spread short Chinese names with spaces."""
    return "".join(name.split()) if _SPREAD_OUT.fullmatch(name) else name


def _is_numbered(top: TopRows, place: int) -> bool:
    labels = top.grid.column(0, top.rows[place : place + 50]).to_pylist()
    if top.flags[0, place] == TEXT and is_usual_heading(labels[0]) and labels[0] not in labels[1:]:
        return True
    has_corner = top.core[0] and top.flags[0, place] == 0
    hints = int(top.texts[place]) + int(has_corner or top.is_short(place))
    return top.texts[place] >= 2 or is_numbered_header(top.number_rows(place), hinted=hints > 0)


def _is_below_questions(top: TopRows, place: int) -> bool:
    """Survey programs write “Response”, or a question's parts, in a second row of headings."""
    recurring = top.recurring(place) if not top.numbers[place] else np.zeros(0, bool)
    return len(recurring) >= 3 and not recurring.any()


def _below_units(top: TopRows, header: int, findings: Findings) -> int:
    start = int(top.rows[header]) + 1
    if findings.options.unit_rows is not None:
        return start + findings.options.unit_rows
    for place in range(header + 1, len(top.rows) - 1):
        cells = top.grid.row(top.rows[place])
        is_labeled = top.filled[place] > top.numbers[place] + top.texts[place] + top.gaps[place]
        if place == header + 1 and _is_below_questions(top, place):
            is_heading = True
        elif not top.numeric.any():
            is_heading = False
        elif top.numbers[place] > top.texts[place]:
            is_heading = is_numbered_subheader(cells[0], top.number_rows(place))
            is_heading |= {"(1)", "(2)"} <= set(cells)  # yearbooks number their columns
        else:
            is_ruler = re.fullmatch(r"[-=_:+ ]*[-=]{3}[-=_:+ ]*", "".join(cells)) is not None
            # A labeled row that repeats one word, such as "trace", is data.
            is_worded = top.texts[place] > top.numbers[place] + 1
            is_worded &= not is_labeled or len(set(cells) - {""}) > 2
            is_units = top.is_units(place) and (top.texts[place] > 0 or not is_labeled)
            is_heading = is_ruler or is_worded or is_units
        if not is_heading:
            break
        start = int(top.rows[place]) + 1
        if place == header + 1:
            text = Text(
                "Line {line} (“{row}”) holds units or a second header, and was left out.",
                line=start,
                row=top.grid.excerpt(start - 1),
            )
            findings.inform("unit_rows", text, Text("Read it as data"), unit_rows=0)
    return start


def _report(top: TopRows, header: int | None, skipped: int, findings: Findings) -> None:
    options, grid = findings.options, top.grid
    if options.skip_rows is None and skipped > top.rows[0]:
        text = Text(
            "Left out {n:# line|# lines} above the table, starting with “{row}”.",
            n=skipped,
            row=grid.excerpt(top.rows[0]),
        )
        findings.inform("skip_rows", text, Text("Start at the first line"), skip_rows=0)
    if header is None and not options.header:
        text = Text("The first row looks like data, so the columns were given numbers.")
        findings.inform("header", text, Text("Use it as the header"), header="yes")
    elif header is not None and not options.header and top.is_data[top.rows == header].any():
        text = Text(
            "Line {line} (“{row}”) was read as the column names.",
            line=header + 1,
            row=grid.excerpt(header),
        )
        findings.inform("header", text, Text("Read it as data"), header="no")
    if findings.detected["row_names"] and not options.row_names:
        text = Text("The header is one name short, so the first column was read as row names.")
        findings.inform("row_names", text, Text("Start the names at column 1"), row_names="no")
