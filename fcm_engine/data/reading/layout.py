"""Where the table starts: titles, header and units."""

import re
from dataclasses import dataclass

import numpy as np

from fcm_engine.data.reading.findings import Findings
from fcm_engine.data.reading.grid import Grid
from fcm_engine.data.reading.numbered_headers import is_numbered_header, is_numbered_subheader
from fcm_engine.data.reading.numbers import GAP, TEXT, is_number
from fcm_engine.notices import InputError
from fcm_engine.wording import Text

_SAMPLE_ROWS = 2000
_LONGEST_PREAMBLE = 200
_UNIT = re.compile(
    r"(?i)[(\[（].*[)\]）]|.*[%‰°℃].?|\S{1,6}/\S{1,8}|[kcdmµμn]?(m[23²³]?|g|l|s|v|pa|mol)"
    r"|pp[mbt]|units?|deg|ha|min|years?|days?|单位|[亿万]?元|[厘毫千]?[米克]"
)


@dataclass(frozen=True)
class Layout:
    header: int | None  # its row in the grid
    start: int  # the first row that may be data
    names: list[str]  # one for each column of the grid; blank where the header gives none
    core: np.ndarray  # (columns,) filled in most rows
    numeric: np.ndarray  # (columns,) core, and mostly numbers


class _Top:
    """The first rows that are not empty, and what each of them looks like."""

    def __init__(self, grid: Grid, skipped: int) -> None:
        self.grid = grid
        self.rows = skipped + np.flatnonzero(grid.flags[:, skipped:].any(axis=0))[:_SAMPLE_ROWS]
        if not self.rows.size:
            raise InputError(
                Text("There is nothing below the {n:# row|# rows} to skip.", n=skipped)
                if skipped
                else Text("There is nothing to read: it is empty.")
            )
        self.flags = grid.flags[:, self.rows]
        numbers, filled = is_number(self.flags), self.flags != 0
        # The rows that are richest in numbers are the table, however long the text around it.
        counts = numbers.sum(axis=0)
        typical = 2 * counts >= (np.percentile(counts[counts > 0], 75) if counts.any() else 0)
        self.core = 2 * filled[:, typical].sum(axis=1) >= typical.sum()
        self.core |= not self.core.any()
        texts = (self.flags[:, typical] == TEXT).sum(axis=1)
        self.numeric = self.core & (numbers[:, typical].sum(axis=1) > texts)
        self.numbers = numbers[self.numeric].sum(axis=0)
        self.texts = (self.flags[self.numeric] == TEXT).sum(axis=0)
        self.gaps = (self.flags[self.numeric] == GAP).sum(axis=0)
        self.filled = filled[self.core].sum(axis=0)
        self.is_heading = 2 * (self.texts + self.gaps) >= max(1, self.numeric.sum())
        self.is_heading &= (self.texts > 0) & (self.texts + self.gaps > self.numbers)
        leading = grid.column(0, self.rows).fill_null("").to_pylist()
        self.is_comment = np.array([cell.startswith(("#", "%", "//", "@")) for cell in leading])
        self.is_comment &= self.flags[0] == TEXT
        self.is_label = np.array([cell.endswith((":", "：")) for cell in leading])
        self.is_data = (self.numbers > 0) & ~self.is_heading & ~(self.is_comment & (self.texts > 0))

    def first_data(self) -> int:
        """Its place in `rows`. Details such as "Rows:, 150" above a header are not data."""
        full = self.is_data & (self.filled == self.core.sum()) & (self.texts == 0) & ~self.is_label
        half = self.is_data & (2 * self.filled > self.core.sum()) & ~self.is_label
        first = next(int(found.argmax()) for found in (half, self.is_data, ~half) if found.any())
        complete = self.is_heading & (self.filled == self.core.sum()) & (self.numbers == 0)
        for later in np.flatnonzero(complete[:_LONGEST_PREAMBLE]):
            after_gap = later and self.rows[later] > self.rows[later - 1] + 1
            is_preamble = not full[:later].any() or (after_gap and 2 * later < len(self.rows))
            is_first = not complete[:first].any() or not full[:later].any()
            if later > first and is_preamble and is_first and self.is_data[later:].any():
                if complete[:first].any() and not after_gap and self.texts[later] < 2:
                    break
                return int(later + self.is_data[later:].argmax())
        return first

    def best_header(self, data: int) -> int | None:
        """Of the headings above the data, the one that names the most columns."""
        places = np.flatnonzero(self.is_heading[:data])[-10:]
        if not places.size:
            # Names such as Na or <2 read as gaps, and a short header may miss the number columns.
            worded = (self.numbers[:data] == 0) & (self.filled[:data] >= self.core.sum() - 1)
            found = map(int, np.flatnonzero(worded & (self.filled[:data] > 0))[-10:])
            return next((p for p in found if self.gaps[p] or self.is_short(p)), None)
        return max(map(int, places), key=self._merit)

    def _merit(self, place: int) -> tuple[float, bool, int]:
        cells = self.grid.row(self.rows[place])
        names = {cell for cell, is_core in zip(cells, self.core, strict=True) if cell and is_core}
        overhang = self.grid.lengths[self.rows[place]] > self.grid.lengths[self.rows[-1]]
        # Under a one-column header, a stray cell such as "about 5" is not a better header.
        is_stray = self.numeric.sum() == 1 and any(re.search(r"(^|\s)\d", name) for name in names)
        count = len(names) - 0.5 * (overhang + is_stray) - 2 * self.is_units(place)
        return count, not self.is_comment[place], place

    def is_units(self, place: int) -> bool:
        cells = np.array(self.grid.row(self.rows[place]), object)[self.numeric][:50]
        return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > sum(map(bool, cells))

    def is_short(self, place: int) -> bool:
        """Whether a header lacks just the field for a first column of row names."""
        if self.grid.lengths[self.rows[place]] != np.flatnonzero(self.core)[-1]:
            return False
        below = self.rows[place + 1 :][self.is_data[place + 1 :]]
        labels = self.grid.column(0, below)
        is_fraction = self.grid.values[0, below] % 1 > 0
        return 0 < len(labels) == len(labels.unique()) and not is_fraction.any()

    def number_rows(self, place: int) -> np.ndarray:
        """The values (columns, rows) of the number columns from one row down."""
        return self.grid.values[np.ix_(self.numeric, self.rows[place : place + 200])]


def find_layout(grid: Grid, findings: Findings) -> Layout:
    options = findings.options
    top = _Top(grid, options.skip_rows or 0)
    data = top.first_data()
    place = _header_place(top, data, findings)
    if place is None:
        # Rows with few values at the very top are still data.
        while data and top.is_data[data - 1] and top.texts[data - 1] == 0:
            data -= 1
        start = int(top.rows[data]) if options.skip_rows is None else options.skip_rows
        header, skipped, names, shifted = None, start, [""] * grid.width, False
        start += options.unit_rows or 0
    else:
        header = skipped = int(top.rows[place])
        start = _below_units(top, place, findings)
        shifted = options.row_names == "yes" or (not options.row_names and top.is_short(place))
        names = ([""] * shifted + grid.row(header))[: grid.width]
        if top.is_comment[place]:
            names[shifted] = re.sub(r"^(#+|//)\s*(?=\w)", "", names[shifted])
    findings.detected.update(
        skip_rows=skipped,
        header=header is not None,
        row_names=shifted,
        unit_rows=start - skipped - (header is not None),
    )
    _report(top, header, skipped, findings)
    return Layout(header, start, names, top.core, top.numeric)


def _header_place(top: _Top, data: int, findings: Findings) -> int | None:
    options = findings.options
    if options.header == "no":
        return None
    if options.skip_rows is not None:
        is_worded = data > 0 and top.numbers[0] <= top.texts[0] + top.gaps[0]
        return 0 if options.header or is_worded or _is_numbered(top, 0) else None
    if not top.numeric.any():
        return int((top.filled == top.filled.max()).argmax())
    place = top.best_header(data)
    # A title in several cells may stand above a header of years.
    is_partial = place is None or top.filled[place] < min(top.filled[data], top.core.sum() - 1)
    if is_partial and _is_numbered(top, data):
        return data
    return data if place is None and options.header else place


def _is_numbered(top: _Top, place: int) -> bool:
    has_corner = top.core[0] and top.flags[0, place] == 0
    hints = int(top.texts[place]) + int(has_corner or top.is_short(place))
    return top.texts[place] >= 2 or is_numbered_header(top.number_rows(place), hinted=hints > 0)


def _below_units(top: _Top, header: int, findings: Findings) -> int:
    start = int(top.rows[header]) + 1
    if findings.options.unit_rows is not None:
        return start + findings.options.unit_rows
    for place in range(header + 1, len(top.rows) - 1) if top.numeric.any() else ():
        cells = top.grid.row(top.rows[place])
        if top.numbers[place] > top.texts[place]:
            is_heading = is_numbered_subheader(cells[0], top.number_rows(place))
        else:
            is_ruler = re.fullmatch(r"[-=_:+ ]*[-=]{3}[-=_:+ ]*", "".join(cells)) is not None
            is_worded = top.texts[place] > top.numbers[place] + 1
            is_heading = is_ruler or is_worded or (top.texts[place] > 0 and top.is_units(place))
        if not is_heading:
            break
        start = int(top.rows[place]) + 1
        if place == header + 1:
            text = Text(
                "Line {line} (“{row}”) holds units or a second header, and was left out.",
                line=start,
                row=top.grid.excerpt(start - 1),
            )
            findings.tell("unit_rows", text, Text("Read it as data"), unit_rows=0)
    return start


def _report(top: _Top, header: int | None, skipped: int, findings: Findings) -> None:
    options, grid = findings.options, top.grid
    if options.skip_rows is None and skipped > top.rows[0]:
        text = Text(
            "Left out {n:# line|# lines} above the table, starting with “{row}”.",
            n=skipped,
            row=grid.excerpt(top.rows[0]),
        )
        findings.tell("skip_rows", text, Text("Start at the first line"), skip_rows=0)
    if header is None and not options.header:
        text = Text("The first row looks like data, so the columns were given numbers.")
        findings.tell("header", text, Text("Use it as the header"), header="yes")
    elif header is not None and not options.header and top.is_data[top.rows == header].any():
        text = Text(
            "Line {line} (“{row}”) was read as the column names.",
            line=header + 1,
            row=grid.excerpt(header),
        )
        findings.tell("header", text, Text("Read it as data"), header="no")
    if findings.detected["row_names"] and not options.row_names:
        text = Text("The header is one name short, so the first column was read as row names.")
        findings.tell("row_names", text, Text("Start the names at column 1"), row_names="no")
