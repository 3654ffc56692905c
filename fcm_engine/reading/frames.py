"""A DataFrame as a table. Its columns already have types, so no text is parsed."""

import numpy as np
import pandas as pd
import pyarrow as pa

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.numbers import as_arrow
from fcm_engine.reading.raw_columns import LARGEST_EXACT, RawColumns, table_of_columns, unique_names
from fcm_engine.reading.table import Table, holds_numbers

_NUMBER_TYPES = ("integer", "floating", "mixed-integer-float", "decimal")


def table_of_frame(frame: pd.DataFrame, findings: Findings) -> Table:
    """An index that is more than the rows' numbers becomes a column."""
    return table_of_columns(_columns_of_frame(frame.iloc[: findings.max_rows], findings), findings)


def _columns_of_frame(frame: pd.DataFrame, findings: Findings) -> RawColumns:
    if frame.empty:
        raise InputError(Text("There is nothing to read: it is empty."))
    given = [_name(label) for label in frame.columns]
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        given = [_name(label) for label in frame.index.names] + given
        frame = frame.reset_index(allow_duplicates=True)
    names = unique_names(given, findings)
    kinds = np.array([dtype.kind for dtype in frame.dtypes])
    numeric = np.isin(kinds, list("fiu"))
    for place in np.flatnonzero(kinds == "O"):
        numeric[place] = pd.api.types.infer_dtype(frame.iloc[:, place]) in _NUMBER_TYPES
    values = np.full(frame.shape[::-1], np.nan)
    has_number_dtype = numeric & (kinds != "O")
    values[has_number_dtype] = (
        frame.iloc[:, has_number_dtype].to_numpy(np.float64, na_value=np.nan).T
    )
    for place in np.flatnonzero(numeric & ~has_number_dtype):
        values[place] = frame.iloc[:, place].to_numpy(np.float64, na_value=np.nan)
    coded = (kinds != "f") & (np.abs(values) >= LARGEST_EXACT).any(axis=1)
    infinite = np.isinf(values)
    if infinite.any():
        values[infinite] = np.nan
        text = Text(
            "{n:# infinite value was read as a gap|# infinite values were read as gaps} in "
            "{columns}.",
            n=int(infinite.sum()),
            columns=[names[place] for place in np.flatnonzero(infinite.any(axis=1))],
        )
        findings.warn("stray_cells", text)

    def spell(places: np.ndarray) -> pa.Array:
        return pa.concat_arrays([_as_text(frame.iloc[:, place]) for place in places])

    return RawColumns(
        names=names,
        values=values,
        numeric=numeric,
        fractional=kinds == "f",
        coded=coded,
        worded=np.count_nonzero(infinite, axis=1) > 0,
        unnamed=np.array([not name for name in given]),
        beside=np.zeros(len(names), bool),
        spell=spell,
        levels={
            name: tuple(map(str, dtype.categories))
            for name, dtype in zip(names, frame.dtypes, strict=True)
            if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered
        },
        descriptions=frame.attrs.get("descriptions", {}),
    )


def _name(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return " ".join(str(part) for part in parts if part is not None)


def _as_text(column: pd.Series) -> pa.Array:
    if pd.api.types.infer_dtype(column) == "bytes":
        column = column.map(lambda cell: cell.decode(errors="replace"), na_action="ignore")
    return as_arrow(column if holds_numbers(column) else column.astype("str"))
