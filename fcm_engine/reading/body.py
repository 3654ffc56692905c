"""Which rows below the header are data, and whether they line up with it."""

import re

import numpy as np
import pyarrow.compute as pc

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.grid import CellGrid
from fcm_engine.reading.layout import Layout
from fcm_engine.reading.numbers import GAP, NUMBER, TEXT, is_number, matches
from fcm_engine.reading.splitting import SPACED
from fcm_engine.reading.totals import without_totals

_LONGEST_FOOTER = 200
_LONGEST_TITLE = 10
_SUMMARY = re.compile(
    r"(?i)((grand |sub)?totals?|totale|sum|summe|suma|gesamt|mean|average|avg|median|std|stdev|sd"
    r"|std\.? ?dev\.?|standard deviation|min(imum)?|max(imum)?|count|mittelwert|moyenne|promedio"
    r"|[合总總小共]\s*[计計]|总和|平均[值数]?|均值|标准差|最[大小]值|中位数|方差|极差|标准误差?|变异系数|[偏峰]度"
    r"|se|sem|c\.?v\.?|lsd|range|variance|skewness|kurtosis|standard error)"
    r"\s*([(（].{1,8}[)）]|[\d.]*%|0\.0\d)?\s*[:：]?"
)
_ALSO_A_NAME = re.compile(r"(?i)(max|min|sd|sem?|cv|lsd|range|variance)\b")
_NOTE = re.compile(
    r"(?i)^(notes?\b|sources?\b|[*#`(（]|[备備]?[注註]|说明)|[:：。]|来源|(\S+\s+){3}"
)


def find_rows(grid: CellGrid, layout: Layout, findings: Findings) -> np.ndarray:
    """The data rows of the grid, ascending."""
    # A note beside an empty row does not make it a row of the table.
    inside = layout.core | (layout.is_named if layout.header is not None else True)
    rows = layout.start + np.flatnonzero(grid.flags[inside, layout.start :].any(axis=0))
    rows = _without_footer(grid, layout, rows, findings)
    rows = _without_interruptions(grid, layout, rows, findings)
    rows = without_totals(grid, layout.numeric, rows, findings)
    if not rows.size and findings.max_rows is None:
        raise InputError(
            Text(
                "There are no data rows below “{row}” on line {line}.",
                row=grid.excerpt(layout.header or 0),
                line=(layout.header or 0) + 1,
            )
        )
    if rows.size:
        _check_lengths(grid, layout, rows, findings)
    return rows[: findings.max_rows]


def is_summary_label(cell: str) -> bool:
    """Such as Total, Mean or SD."""
    return _SUMMARY.fullmatch(cell) is not None


def is_column_sums(values: np.ndarray, numeric: np.ndarray, rows: np.ndarray) -> bool:
    """Whether the last of the rows adds up the others. `values` has the shape (columns, rows)."""
    columns = np.flatnonzero(numeric & ~np.isnan(values[:, rows[-1]]))[:20]
    if len(columns) < 2 or len(rows) < 5:
        return False
    with np.errstate(all="ignore"):
        for column in columns:
            cells = values[column, rows[0] : rows[-1]]
            total = values[column, rows[-1]]
            if total <= np.fmax.reduce(cells) or not np.isclose(total, np.nansum(cells), rtol=1e-4):
                return False
    return True


def _without_footer(
    grid: CellGrid, layout: Layout, rows: np.ndarray, findings: Findings
) -> np.ndarray:
    count = findings.options.footer_rows
    if not grid.is_whole:
        return rows
    if count is None:
        count = _footer_length(grid, layout, rows) if layout.numeric.any() else 0
        findings.detected["footer_rows"] = count
        if count:
            text = Text(
                "Left out {n:# line|# lines} of notes or totals below the table, starting with "
                "“{row}”.",
                n=count,
                row=grid.excerpt(rows[-count]),
            )
            findings.inform("footer_rows", text, Text("Read them as data"), footer_rows=0)
    return rows[: max(0, len(rows) - count)]


def _footer_length(grid: CellGrid, layout: Layout, rows: np.ndarray) -> int:
    """Walks up from the end, as far as the last row that is surely data."""
    length, wanted = 0, int(layout.numeric.sum())
    for count in range(1, min(len(rows), _LONGEST_FOOTER)):
        row = rows[-count]
        flags = grid.flags[:, row]
        numbers = int(is_number(flags[layout.numeric]).sum())
        texts = int((flags[layout.numeric] == TEXT).sum())
        label = grid.cell(int((flags != 0).argmax()), row)
        is_apart = row > rows[-count - 1] + 1
        is_partial = not flags[layout.core].all()
        is_summary = is_summary_label(label) and _is_summary(grid, layout, rows, count, label)
        if is_summary or (count == 1 and is_column_sums(grid.values, layout.numeric, rows)):
            length = count
        elif not numbers and (flags[layout.numeric] == GAP).any() and not texts:
            break
        elif not numbers:
            is_cut = grid.lengths[row] < grid.lengths[rows[0]]
            is_prose = texts and wanted > 1 and (is_partial or layout.numeric[layout.core].all())
            if is_apart or is_cut or is_prose or _NOTE.search(label):
                length = count
        elif 2 * numbers > wanted and not (is_partial and label.endswith((":", "："))):
            break
        elif is_partial and (texts or label.endswith((":", "："))):
            length = count if is_apart or not texts or texts > numbers else length
        else:
            break
    return length


def _is_summary(grid: CellGrid, layout: Layout, rows: np.ndarray, count: int, label: str) -> bool:
    """Max and SD are also a name and a state, and "mean" may be a value all down a column."""
    row = rows[-count]
    column = int((grid.flags[:, row] != 0).argmax())
    if layout.numeric[column]:
        return True
    above = rows[:-count]
    if pc.any(pc.equal(grid.column(column, above[-1000:]), label)).as_py():
        return False
    return not _ALSO_A_NAME.match(label) or any(map(is_summary_label, grid.row(above[-1])))


def _without_interruptions(
    grid: CellGrid, layout: Layout, rows: np.ndarray, findings: Findings
) -> np.ndarray:
    """Repeated headers and comments among the data."""
    if not layout.numeric.any() or not rows.size:
        return rows
    flags = grid.flags[layout.numeric]
    has_text, has_number = (flags == TEXT).any(axis=0), is_number(flags).any(axis=0)
    suspects = rows[(has_text | ~has_number)[rows]]
    is_comment = matches(grid.column(0, suspects), r"^(#|//)($|[^\d])")
    is_comment &= grid.flags[0, suspects] == TEXT
    headers = _repeated_headers(grid, layout, rows)
    dropped = np.union1d(suspects[is_comment], _with_titles(grid, layout, rows, headers))
    if dropped.size:
        text = Text(
            "Left out {n:# comment or repeated header|# comments or repeated headers} among the "
            "data, the first on line {line}.",
            n=len(dropped),
            line=int(dropped[0]) + 1,
        )
        findings.inform("interruptions", text)
        rows, suspects = rows[~np.isin(rows, dropped)], np.setdiff1d(suspects, dropped)
    all_text = suspects[(flags[:, suspects] == TEXT).sum(axis=0) >= max(2, 0.75 * len(flags))]
    below_blank = all_text[~grid.flags[:, all_text - 1].any(axis=0)]
    if below_blank.size:
        row = int(below_blank[0])
        count = int((rows >= row).sum()) + findings.detected.get("footer_rows", 0)
        text = Text(
            "Line {line} (“{row}”) may start a second table. Set the footer_rows option to {n} to "
            "stop above it, or to 0 to read on.",
            line=row + 1,
            row=grid.excerpt(row),
            n=str(count),
        )
        findings.doubt(
            "footer_rows", text, Text("Stop above it"), count + int((dropped > row).sum())
        )
    return rows


def _with_titles(
    grid: CellGrid, layout: Layout, rows: np.ndarray, headers: np.ndarray
) -> np.ndarray:
    """Repeated headers, and the lines just above each that are too bare to be data."""
    found = [headers]
    while found[-1].size and len(found) <= _LONGEST_TITLE:
        places = np.searchsorted(rows, found[-1])
        above = rows[places[places > 0] - 1]
        flags = grid.flags[:, above]
        is_alone = (
            (np.count_nonzero(flags, axis=0) == 1) & (flags[0] != 0) & (layout.core.sum() > 2)
        )
        has_value = (flags[layout.numeric] & (NUMBER | GAP)).any(axis=0)
        found.append(above[is_alone | ~has_value])
    return np.concatenate(found)


def _repeated_headers(grid: CellGrid, layout: Layout, rows: np.ndarray) -> np.ndarray:
    """Copies of the header and of the rows around it, as in joined files or printed pages."""
    repeats = [rows[:0]]
    if layout.header is None:
        return repeats[0]
    for heading in range(max(0, layout.header - 5), min(layout.start, layout.header + 5)):
        flags = grid.flags[:, heading]
        # Data may equal a header of numbers.
        is_numbered = is_number(flags[layout.numeric]).all() and not (flags == TEXT).any()
        if flags.any() and not is_numbered:
            repeats.append(_copies_of(grid, layout, heading, rows))
    return np.concatenate(repeats)


def _copies_of(grid: CellGrid, layout: Layout, heading: int, rows: np.ndarray) -> np.ndarray:
    """Those of the rows that equal the heading in 20 columns, above all in words over numbers."""
    flags = grid.flags[:, heading]
    telling = np.argsort(~(layout.numeric & (flags == TEXT)), kind="stable")[:20]
    for column in telling:
        rows = rows[grid.flags[column, rows] == flags[column]]
    for column in telling[flags[telling] != 0]:
        if rows.size:
            name = grid.column(column, np.array([heading]))[0]
            rows = rows[pc.equal(grid.column(column, rows), name).to_numpy(zero_copy_only=False)]
    return rows


def _check_lengths(grid: CellGrid, layout: Layout, rows: np.ndarray, findings: Findings) -> None:
    """A row with a field too many or too few may have its values under the wrong names."""
    lengths = grid.lengths[rows]
    usual, last = int(np.bincount(lengths).argmax()), int(np.flatnonzero(layout.core)[-1])
    is_spaced = findings.detected.get("separator") in SPACED
    if layout.header is not None and layout.numeric.any():
        names = int(grid.lengths[layout.header]) + findings.detected["row_names"]
        is_unfit = names <= last or (is_spaced and names > lengths.max())
        if is_unfit and not findings.options.row_names:
            text = Text(
                "The header on line {line} has {names:# name|# names}, but rows such as “{row}” "
                "have {fields} cells. Check the columns, and set the separator option to go on.",
                line=layout.header + 1,
                names=names,
                row=grid.excerpt(rows[0]),
                fields=usual,
            )
            findings.doubt("separator", text, Text("Read as shown"), findings.reading.separator)
    uneven = lengths <= last
    if usual < grid.width and not layout.names[usual]:
        uneven |= grid.flags[usual, rows] != 0
    if uneven.any():
        row = int(rows[uneven.argmax()])
        text = Text(
            "{n:# row has|# rows have} more or fewer cells than the usual {usual}, so values may "
            "be under the wrong names. The first is “{row}” on line {line}.",
            n=int(uneven.sum()),
            usual=usual,
            row=grid.excerpt(row),
            line=row + 1,
        )
        findings.warn("uneven_rows", text)
        if is_spaced:
            text = Text("{problem} Set the separator option to go on.", problem=text)
            findings.doubt("separator", text, Text("Read as shown"), findings.reading.separator)
