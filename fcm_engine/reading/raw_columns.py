"""Columns from any source, and the last steps that make them a table."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import parallel_map
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.grid import batches, shortened, text_bytes
from fcm_engine.reading.missing_codes import find_missing_codes
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles.column import Column
from fcm_engine.reading.roles.guessing import guess_roles
from fcm_engine.reading.table import TEXT_DTYPE, Table, distinct_names

LARGEST_EXACT = 2**53


@dataclass(frozen=True)
class RawColumns:
    """`values` has the shape (columns, rows); the other arrays hold a truth for each column."""

    names: list[str]
    values: np.ndarray
    numeric: np.ndarray
    fractional: np.ndarray  # written with decimals, even if all are zero
    coded: np.ndarray  # has leading zeros, or more digits than a float keeps
    worded: np.ndarray  # has cells that are not numbers
    unnamed: np.ndarray
    beside: np.ndarray  # notes next to the table
    spell: Callable[[np.ndarray], pa.Array]  # the cells of some columns, one column after another
    levels: dict[str, tuple[str, ...]] = field(default_factory=dict)  # as in `Table`
    descriptions: dict[str, str] = field(default_factory=dict)  # of a well log's curves


def unique_names(given: list[str], findings: Findings) -> list[str]:
    """Tidy names, with numbers for those that are blank or taken."""
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in given]
    is_repeat = pd.Index(names).duplicated()
    unfit = [place for place, name in enumerate(names) if not name or is_repeat[place]]
    stems = [names[place] or f"column_{place + 1}" for place in unfit]
    renamed = []
    for place, unique in zip(unfit, distinct_names(stems, used=names), strict=True):
        if names[place]:
            renamed.append(unique)
        names[place] = unique
    if renamed:
        text = Text("Columns that share a name were numbered: {columns}.", columns=renamed)
        findings.inform("duplicate_names", text)
    return names


def table_of_columns(raw: RawColumns, findings: Findings) -> Table:
    """Takes codes as gaps, guesses the roles, and keeps the spellings that numbers would lose."""
    findings.monitor.progress(Text("Looking at the columns"))
    names, numeric = raw.names, raw.numeric
    codes = find_missing_codes(raw.values, numeric, names, findings)
    has_codes = np.isin(np.arange(len(names)), list(codes))
    spelled = dict(_spelled(raw, ~numeric | raw.coded | raw.worded | has_codes, findings))
    for place, is_code in codes.items():
        raw.values[place, is_code] = np.nan

    whole, integers = _whole_columns(raw, findings)
    columns = [
        Column(
            name,
            raw.values[place] if numeric[place] else None,
            None if numeric[place] else spelled[name],
            is_whole=whole[place],
            is_coded=raw.coded[place],
            is_unnamed=raw.unnamed[place],
            is_beside=raw.beside[place],
            order=raw.levels.get(name, ()),
            description=raw.descriptions.get(name, ""),
        )
        for place, name in enumerate(names)
    ]
    roles = guess_roles(columns, findings)
    table = findings.completed(Table(_frame(raw, integers, spelled), roles))
    has_categories = any(not table.is_number(name) for name in table.features[:1])
    is_whole_table = findings.max_rows is None and not findings.fitted
    if is_whole_table and not has_categories and np.isnan(raw.values[:, :1000][numeric]).all():
        _check_has_numbers(raw)
    labels = [table.roles[name].role not in (Role.FEATURE, Role.IGNORED) for name in names]
    is_new = np.array([name not in spelled for name in names], bool)
    spelled.update(_spelled(raw, is_new & np.array(labels, bool), findings))
    return replace(
        table,
        typed={name: spelled[name] for name in np.array(names, object)[numeric] if name in spelled},
        levels=raw.levels,
        descriptions={name: raw.descriptions[name] for name in names if raw.descriptions.get(name)},
    )


def _check_has_numbers(raw: RawColumns) -> None:
    if np.isnan(raw.values[raw.numeric]).all():
        raise InputError(
            Text(
                "No column holds numbers or categories, only text: {columns}. If there should be "
                "numbers, check the separator and the decimal mark.",
                columns=[shortened(name) for name in raw.names],
            )
        )


def _spelled(
    raw: RawColumns, wanted: np.ndarray, findings: Findings
) -> Iterator[tuple[str, pd.Series]]:
    height = raw.values.shape[1]
    index = pd.RangeIndex(height)
    for places in batches(np.flatnonzero(wanted), height):
        findings.monitor.check()
        cells = pd.array(_composed(raw.spell(places)), TEXT_DTYPE)
        for order, place in enumerate(places):
            part = cells[order * height : (order + 1) * height]
            yield raw.names[place], pd.Series(part, index, name=raw.names[place], copy=False)


def _composed(cells: pa.Array) -> pa.Array:
    """macOS stores é as e and an accent, which would split one class in two."""
    if text_bytes(cells).max(initial=0) < 0x80:
        return cells
    loose = pc.match_substring_regex(cells, r"\p{Mn}").fill_null(False)
    if not pc.any(loose).as_py():
        return cells
    spellings = cells.filter(loose).dictionary_encode()
    composed = [unicodedata.normalize("NFC", cell) for cell in spellings.dictionary.to_pylist()]
    return pc.replace_with_mask(
        cells, loose, pa.array(composed, cells.type).take(spellings.indices)
    )


def _frame(
    raw: RawColumns, integers: dict[str, np.ndarray], texts: dict[str, pd.Series]
) -> pd.DataFrame:
    if raw.numeric.all() and not integers:
        return pd.DataFrame(raw.values.T, columns=raw.names, copy=False)
    cells = {
        name: integers.get(name, raw.values[place]) if raw.numeric[place] else texts[name]
        for place, name in enumerate(raw.names)
    }
    # Copying joins the columns into one block, without which a wide frame is slow to use.
    return pd.DataFrame(cells, copy=len(cells) > 90)


def _whole_columns(raw: RawColumns, findings: Findings) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Which columns hold only whole numbers, and as integers those that lose nothing by it."""
    # The top of a column shows most fractions, without a pass over the rest.
    whole = raw.numeric & ~(raw.values[:, :100] % 1 > 0).any(axis=1)
    integers = {}

    def examine(places: np.ndarray) -> None:
        for place in places:
            findings.monitor.check()
            values = raw.values[place]
            if values.min(initial=0) > -LARGEST_EXACT and values.max(initial=0) < LARGEST_EXACT:
                rounded = values.astype(np.int64)
                whole[place] = np.array_equal(rounded, values)
                if whole[place] and not raw.fractional[place]:
                    integers[raw.names[place]] = rounded
            else:
                whole[place] = not (values > np.floor(values)).any()

    parallel_map(examine, list(batches(np.flatnonzero(whole), raw.values.shape[1])))
    return whole, integers
