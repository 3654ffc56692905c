"""Taking cells out of a table and putting them back, for all steps."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress

import numpy as np
import pandas as pd

from fcm_engine.core.memory import require_memory
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import check_stop
from fcm_engine.core.wording import Text
from fcm_engine.reading.numbers import as_arrow
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import (
    TEXT_DTYPE,
    ColumnRole,
    Table,
    holds_numbers,
    not_numbers,
)
from fcm_engine.steps.step import Outcome, number_columns

_FEW_LEVELS = 50


def numbers(table: Table, columns: Sequence[str]) -> np.ndarray:
    """A fresh (rows, columns) array, stored by column."""
    known = set(number_columns(table))
    if worded := [name for name in columns if name not in known]:
        raise not_numbers(worded[0])
    require_memory(len(table.frame), 3 * len(columns))
    values = np.asfortranarray(table.frame[list(columns)].to_numpy(np.float64, copy=True))
    check_stop()
    return values


def amounts(table: Table, columns: Sequence[str]) -> np.ndarray:
    """Like `numbers`, for steps that have no meaning below 0."""
    values = numbers(table, columns)
    if (negative := np.count_nonzero(values < 0, axis=0)).any():
        raise InputError(
            Text(
                "This step needs counts or amounts, but there are negative values in {columns}.",
                columns=list(compress(columns, negative)),
            )
        )
    return values


def as_text(cells: pd.Series) -> pd.Series:
    """Whole numbers are spelled without a decimal point, and gaps stay gaps."""
    if not holds_numbers(cells):
        return cells
    return pd.Series(pd.array(as_arrow(cells), TEXT_DTYPE), cells.index)


def levels(table: Table, column: str) -> tuple[np.ndarray, list[str]]:
    """(rows,) codes, -1 for a gap, and the text of each code, in the order of first appearance."""
    cells = table.frame[column]
    # Long codes differ in their spelling only, and 1.0 beside 1 is one level.
    if column in table.typed and cells.abs().max() >= 2**53:
        cells = table.typed[column]
    codes, distinct = pd.factorize(cells)
    return codes, as_text(pd.Series(distinct)).tolist()


def frame_of(values: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    """(rows, columns) values as a frame that owns them. Infinities become gaps."""
    values[np.isinf(values)] = np.nan
    return pd.DataFrame(values, columns=list(names), copy=False)


def with_values(table: Table, columns: Sequence[str], values: np.ndarray) -> Outcome:
    """The table with (rows, columns) new values in these columns."""
    frame = _spliced(table.frame, frame_of(values, columns), columns)
    return Outcome(frame[list(table.frame)], _typed_without(table, columns), changed=columns)


def with_new_columns(
    table: Table, new: pd.DataFrame, role: ColumnRole, instead_of: Collection[str] = ()
) -> Outcome:
    """The new columns stand where the first that they replace stood, or else last."""
    frame = _spliced(table.frame, new, instead_of)
    return Outcome(frame, _typed_without(table, instead_of), made=dict.fromkeys(new, role))


def _spliced(frame: pd.DataFrame, new: pd.DataFrame, instead_of: Collection[str]) -> pd.DataFrame:
    """The frame with the new columns in place of some others."""
    goes = frame.columns.isin(instead_of)
    place = int(goes.argmax()) if goes.any() else len(goes)
    rest = frame.loc[:, ~goes]
    return pd.concat([rest.iloc[:, :place], new, rest.iloc[:, place:]], axis=1)


def _typed_without(table: Table, columns: Collection[str]) -> dict[str, pd.Series]:
    """The spellings that still hold once these columns have changed."""
    gone = set(columns)
    return {name: cells for name, cells in table.typed.items() if name not in gone}


def taken(
    frame: pd.DataFrame, typed: Mapping[str, pd.Series], rows: np.ndarray
) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    """These rows of a frame and of its spellings, numbered from 0 again."""
    spelled = {name: typed[name].take(rows).reset_index(drop=True) for name in typed}
    return frame.take(rows).reset_index(drop=True), spelled


def row_means(values: np.ndarray) -> np.ndarray:
    """(rows,) means of (rows, columns) values, passing over gaps; a gap for a row of gaps."""
    present = ~np.isnan(values)
    with np.errstate(all="ignore"):
        if present.all():
            return values.mean(axis=1)
        return np.where(present, values, 0).sum(axis=1) / present.sum(axis=1)


def row_medians(values: np.ndarray) -> np.ndarray:
    """Like `row_means`. NumPy's own is many times slower on short rows with gaps."""
    ordered = np.array(values, order="C")
    ordered.sort(axis=1)  # gaps go last
    rows, count = np.arange(len(values)), (~np.isnan(values)).sum(axis=1)
    return ordered[rows, (count - 1) // 2] / 2 + ordered[rows, count // 2] / 2


def grouping_column(table: Table) -> str | None:
    """The column that most likely divides the rows into a few groups."""
    top, numbers = table.frame.head(5000), set(number_columns(table))
    others = [name for name in table.roles if table.roles[name].role != Role.FEATURE]
    candidates = sorted([*others, *table.features][:200], key=numbers.__contains__)
    counts = {name: top[name].nunique() for name in candidates}
    repeating = [name for name, count in counts.items() if 2 <= count <= len(top) / 2]
    return min(repeating, key=lambda name: counts[name] > _FEW_LEVELS, default=None)
