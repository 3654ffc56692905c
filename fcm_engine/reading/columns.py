"""The data rows of a grid as columns of numbers or text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_engine.core.wording import Text
from fcm_engine.reading.body import find_rows
from fcm_engine.reading.decimals import settle_decimals
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.grid import CellGrid, shortened
from fcm_engine.reading.labeled_scores import read_labeled_scores
from fcm_engine.reading.layout import Layout, find_layout
from fcm_engine.reading.numbers import (
    BEYOND_LIMIT,
    COMMA,
    EITHER,
    GAP,
    NUMBER,
    PLAIN_NUMBER,
    POINT,
    SYMBOL,
    TEXT,
    is_coded,
    is_number,
    matches,
)
from fcm_engine.reading.raw_columns import RawColumns, table_of_columns, unique_names
from fcm_engine.reading.table import Table

_SUFFIXED = r"^-?\d+([.,]\d+ ?[\pL*(±°]| ?±| [a-zµμ/]{1,5}$)"


def table_of_grid(grid: CellGrid, findings: Findings) -> Table:
    """The table that lies in the cells of a text or a sheet."""
    return table_of_columns(columns_of_grid(grid, findings), findings)


def columns_of_grid(grid: CellGrid, findings: Findings) -> RawColumns:
    """Finds the table in the grid, and settles which of its cells are numbers."""
    findings.monitor.progress(Text("Finding the table"))
    is_labeled = read_labeled_scores(grid)
    layout = find_layout(grid, findings)
    rows = find_rows(grid, layout, findings)
    findings.monitor.check()
    settle_decimals(grid, rows, findings)
    findings.monitor.check()

    flags = grid.flags.take(rows, axis=1)
    columns = np.flatnonzero(layout.is_named | flags.any(axis=1))
    flags = flags[columns]
    seen = np.bitwise_or.reduce(flags, axis=1)
    names = unique_names([layout.names[column] for column in columns], findings)
    numeric = _number_columns(grid, columns, rows, flags)
    text_names = np.array(names, object)[~numeric]
    _report_mixed(flags[~numeric], text_names, findings)
    _report_suffixed(grid, columns[~numeric], rows, text_names, findings)
    number_flags = flags * numeric[:, None]
    _report_strays(grid, columns, rows, number_flags, names, findings)
    _report_symbols(number_flags, names, findings)

    def spell(places: np.ndarray) -> pa.Array:
        cells = grid.cells(columns[places], rows)
        is_measured = numeric[places] & ~is_labeled[columns[places]]
        respelled = (is_number(flags[places]) & is_measured[:, None]).ravel()
        if not respelled.any():
            return cells
        is_grouped = grid.flags[np.ix_(columns[places], rows)] & (POINT | EITHER) == EITHER
        respelled &= is_grouped.ravel() | ~matches(cells, PLAIN_NUMBER)
        numbers = grid.values[np.ix_(columns[places], rows)].ravel()
        plain = pa.array(numbers, mask=~respelled).cast(pa.large_string())
        return pc.if_else(respelled, plain, cells)

    if len(columns) == grid.width and rows.size and rows[-1] - rows[0] < len(rows):
        values = grid.values[:, rows[0] : rows[-1] + 1]  # spares a copy
    else:
        values = grid.values[np.ix_(columns, rows)]
    return RawColumns(
        names=names,
        values=values,
        numeric=numeric,
        fractional=seen & (POINT | COMMA) != 0,
        coded=is_coded(seen),
        worded=(seen & (GAP | TEXT) != 0) | is_labeled[columns],
        unnamed=~layout.is_named[columns],
        beside=_beside(layout, columns, flags),
        spell=spell,
        descriptions=_descriptions(grid, layout, columns, names),
    )


def _descriptions(
    grid: CellGrid, layout: Layout, columns: np.ndarray, names: list[str]
) -> dict[str, str]:
    """The row of labels or units below the header, where it did not go into the names."""
    if layout.header is None or min(layout.start, grid.height) < layout.header + 2:
        return {}
    cells = [" ".join(cell.split()) for cell in grid.row(layout.header + 1)]
    return {name: cells[k] for name, k in zip(names, columns, strict=True) if cells[k] not in name}


def _number_columns(
    grid: CellGrid, columns: np.ndarray, rows: np.ndarray, flags: np.ndarray
) -> np.ndarray:
    numbers, texts = (flags & NUMBER).sum(axis=1), (flags == TEXT).sum(axis=1)
    numeric = (numbers >= texts) & ((numbers > 0) | ~flags.any(axis=1))
    # Many stray cells are still gaps if they repeat a word such as "trace"; if not, they are names.
    for place in np.flatnonzero(numeric & (texts > np.maximum(2, numbers / 4))):
        numeric[place] = len(grid.column(columns[place], rows[flags[place] == TEXT]).unique()) <= 3
    return numeric


def _beside(layout: Layout, columns: np.ndarray, flags: np.ndarray) -> np.ndarray:
    """Mostly empty columns outside the table: without a name, or past an empty column."""
    core = np.flatnonzero(layout.core)
    is_outside = (columns < core[0]) | (columns > core[-1])
    empty_before = columns - np.arange(len(columns))
    is_detached = empty_before > empty_before[columns <= core[-1]].max(initial=0)
    is_unnamed = ~layout.is_named[columns]
    is_sparse = 2 * np.count_nonzero(flags, axis=1) < flags.shape[1]
    return is_outside & is_sparse & (is_detached | (is_unnamed & (layout.header is not None)))


def _report_mixed(flags: np.ndarray, names: np.ndarray, findings: Findings) -> None:
    """Text columns with many decimals in them were probably meant as measurements."""
    decimals = np.count_nonzero(flags & (POINT | COMMA), axis=1)
    if (is_mixed := 5 * decimals > np.count_nonzero(flags, axis=1) + 5).any():
        text = Text(
            "Too many cells in {columns} are not numbers, so they were read as text.",
            columns=list(names[is_mixed]),
        )
        findings.warn("mixed_columns", text)


def _report_suffixed(
    grid: CellGrid, columns: np.ndarray, rows: np.ndarray, names: np.ndarray, findings: Findings
) -> None:
    """Units may differ from row to row, so 5.2 kg is not taken as 5.2, nor passed over silently."""
    top = rows[:100]
    cells = grid.cells(columns, top)
    found = matches(cells, _SUFFIXED).reshape(len(columns), len(top))
    found &= 2 * found.sum(axis=1, keepdims=True) > len(top)
    if found.any():
        text = Text(
            "Numbers in {columns} have units or marks, such as “{value}”, so they were read as "
            "text. To cluster them, leave only the numbers in the file.",
            columns=list(names[found.any(axis=1)]),
            value=shortened(cells[int(found.argmax())].as_py()),
        )
        findings.warn("suffixed_columns", text)


def _report_strays(
    grid: CellGrid,
    columns: np.ndarray,
    rows: np.ndarray,
    flags: np.ndarray,
    names: list[str],
    findings: Findings,
) -> None:
    strays = flags >= GAP
    for place in np.flatnonzero(strays.any(axis=1)):  # Preparation gives a limit its number.
        worded = np.flatnonzero(strays[place])
        strays[place, worded] = ~matches(grid.column(columns[place], rows[worded]), BEYOND_LIMIT)
    if (places := np.flatnonzero(strays.any(axis=1))).size:
        row = int(rows[strays[places[0]].argmax()])
        text = Text(
            "{n:# cell that is not a number was read as a gap|# cells that are not numbers were "
            "read as gaps} in {columns}, such as “{value}” on line {line}.",
            n=int(np.count_nonzero(strays)),
            columns=[names[place] for place in places],
            value=grid.cell(columns[places[0]], row),
            line=row + 1,
        )
        findings.warn("stray_cells", text)


def _report_symbols(flags: np.ndarray, names: list[str], findings: Findings) -> None:
    if (places := np.flatnonzero((flags & SYMBOL).any(axis=1))).size:
        text = Text(
            "Percent, degree and currency signs were dropped in {columns}: 12% reads as 12.",
            columns=[names[place] for place in places],
        )
        # A bare 0.15 beside 12% may be on another scale.
        is_mixed = (flags[places] & (NUMBER | SYMBOL) == NUMBER).any()
        (findings.warn if is_mixed else findings.inform)("symbols", text)
