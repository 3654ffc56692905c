"""From rows to their names, and from names to rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_engine.core.wording import Text, paragraph, tr
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_engine.steps.keeping import Label, NameList
from fcm_gui.widgets.rows import cell_text

_MOST_SEARCHED = 20  # columns
_MOST_LISTED = 200


@dataclass(frozen=True, eq=False)
class RowNamer:
    table: Table
    column: str | None  # Without one, rows go by their numbers.

    @classmethod
    def of(cls, table: Table, column: str | None = None) -> RowNamer:
        """By the identifier, unless the table has the given column."""
        return cls(table, column if column in table.roles else table.column_with(Role.IDENTIFIER))

    def __call__(self, rows: np.ndarray) -> list[str]:
        """For positions (k,) in the table."""
        cells = self.table.as_typed(self.column).iloc[rows] if self.column else [""] * len(rows)
        numbered = zip(map(cell_text, cells), rows.tolist(), strict=True)
        return [name or tr("Row {number}", number=row + 1) for name, row in numbered]

    def name(self, row: int) -> str:
        return self(np.array([row]))[0]


def _comparable(texts: pa.Array) -> pa.Array:
    """Without letter case, full-width forms or spaces, with which yearbooks spread short names."""
    plain = pc.utf8_lower(pc.utf8_normalize(texts.cast(pa.string()), "NFKC"))
    return pc.replace_substring_regex(plain, r"[\s\p{Z}\p{Cf}]", "")


def _cells(table: Table, column: str) -> pa.Array:
    return _comparable(pa.array(table.as_typed(column), from_pandas=True))


def find_rows(table: Table, typed: str) -> np.ndarray:
    """Rows whose identifier is the text, else those that hold it, else the row of that number."""
    wanted = _comparable(pa.array([typed]))[0].as_py()
    whole, partly = np.zeros((2, len(table.frame)), bool)
    for name in table.columns_with(Role.IDENTIFIER):
        cells = _cells(table, name)
        whole |= np.asarray(pc.equal(cells, wanted).fill_null(False))
        partly |= np.asarray(pc.match_substring(cells, wanted).fill_null(False))
    if not partly.any() and wanted.isdecimal() and 0 < int(wanted[:15]) <= len(partly):
        partly[int(wanted) - 1] = True
    return whole if whole.any() else partly


@dataclass(frozen=True, eq=False)
class ListedRows:
    """What a list of names found."""

    rows: np.ndarray  # a mask over the table
    column: str | None  # that holds most of the names
    names: int
    absent: list[str]
    left_out: list[str]  # in the file, but not among the clustered rows

    @property
    def sentence(self) -> str:
        found = self.names - len(self.absent) - len(self.left_out)
        parts = [Text("Found {found} of {n:# name|# names}.", found=found, n=self.names)]
        if self.left_out:
            parts.append(Text("Left out of the clustering: {names}.", names=_joined(self.left_out)))
        if self.absent:
            parts.append(Text("Not in the table: {names}.", names=_joined(self.absent)))
        return paragraph(map(str, parts))


def _joined(names: list[str]) -> str:
    return ", ".join([*names[:_MOST_LISTED], *(["…"] if len(names) > _MOST_LISTED else [])])


def find_listed(table: Table, text: str, clustered: np.ndarray | None = None) -> ListedRows:
    """The rows that a pasted list names. `clustered` is a mask of those that a run has."""
    names: Sequence[str] = NameList(Label()).parse("names", text)
    found = _find_names(table, names, clustered)
    if len(found.absent) == len(names) and len(words := text.split()) > len(names):
        spaced = _find_names(table, list(dict.fromkeys(words)), clustered)
        return spaced if len(spaced.absent) < spaced.names else found
    return found


def _find_names(table: Table, names: Sequence[str], clustered: np.ndarray | None) -> ListedRows:
    wanted = _comparable(pa.array(names, pa.string()))
    rows, (is_drawn, is_known) = np.zeros(len(table.frame), bool), np.zeros((2, len(names)), bool)
    best, most = None, 0
    for column in _name_columns(table):
        cells = _cells(table, column)
        matches = np.asarray(pc.is_in(cells, wanted))
        is_here = np.asarray(pc.is_in(wanted, cells.filter(matches)))
        if (is_here & ~is_known).any():
            rows |= matches
            drawn = matches if clustered is None else matches & clustered
            is_drawn |= np.asarray(pc.is_in(wanted, cells.filter(drawn)))
            is_known |= is_here
        if is_here.sum() > most:
            best, most = column, is_here.sum()
        if is_known.all():
            break
    for column in _name_columns(table.source) if table.steps and not is_known.all() else ():
        is_known |= np.asarray(pc.is_in(wanted, _cells(table.source, column)))
    absent, left_out = (np.flatnonzero(mask).tolist() for mask in (~is_known, is_known & ~is_drawn))
    return ListedRows(
        rows, best, len(names), [names[k] for k in absent], [names[k] for k in left_out]
    )


def _name_columns(table: Table) -> list[str]:
    """Identifiers, then other texts that mostly differ from row to row, such as genes' symbols."""
    identifiers, top = list(table.columns_with(Role.IDENTIFIER)), table.frame.head(2000)
    texts = [name for name in table.roles if name not in identifiers and not table.is_number(name)]
    varied = [
        name for name in texts[:_MOST_SEARCHED] if 2 * top[name].nunique() > top[name].count()
    ]
    return [*identifiers, *varied]
