"""Steps that change what a row is: transposing, and turning a long table into a wide one."""

from dataclasses import dataclass, replace
from itertools import permutations
from typing import Self

import numpy as np
import pandas as pd

from fcm_engine.core.memory import check_shape
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.options import ColumnName, ListOf, option
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import TEXT_DTYPE, ColumnRole, Table, distinct_names
from fcm_engine.steps import cells
from fcm_engine.steps.sample_names import in_time_order
from fcm_engine.steps.step import (
    ColumnsStep,
    NumberColumn,
    Outcome,
    Step,
    number_columns,
    number_features,
    required,
)

_NAMES_ROWS = ColumnRole(Role.IDENTIFIER, Text("It names the rows."))
_PLACES = (Role.X, Role.Y)
_LOOKED_AT = 20_000  # rows, to see whether a table is long
_MOST_CANDIDATES = 8  # columns, likewise


@dataclass(frozen=True)
class Transpose(ColumnsStep):
    """Makes the columns the rows. The identifier column supplies the new columns' names."""

    key = "transpose"
    title = Text("Transpose")
    purpose = Text("Clusters the columns instead of the rows.")
    makes_new_rows = takes_any_columns = True

    column: str | None = option(
        None,
        ColumnName(),
        Text("Names from"),
        Text("The column with the rows' names. Unless given, it is found."),
    )

    def settled(self, table: Table) -> Self:
        step = super().settled(table)
        column = table.find(self.column) if self.column else naming_column(table)
        return replace(step, column=column, columns=tuple(n for n in step.names if n != column))

    def apply(self, table: Table, fitted: Table) -> Outcome:
        check_shape(len(self.names), len(table.frame))
        names = row_names(table, self.column)
        frame = cells.frame_of(cells.numbers(table, self.names).T, distinct_names(names))
        made = dict.fromkeys(frame, ColumnRole(Role.FEATURE, Text("It was a row.")))
        [title] = distinct_names(["name"], made)
        frame.insert(0, title, pd.array(self.names, TEXT_DTYPE))
        return Outcome(frame, {}, made={title: _NAMES_ROWS} | made)

    def replay(self, table: Table, fitted: Table) -> Outcome:
        """The new table has other columns to turn, and rows of the same names."""
        column = self.column if self.column in table.roles else None
        return Transpose(column).settled(table).apply(table, table)

    def replay_across(self, table: Table, fitted: Table) -> Outcome:
        return self.replay(table, fitted)

    def needs(self, wanted: set[str]) -> set[str]:
        return set()

    def sentence(self) -> Text:
        return Text(
            "The table was transposed, so that its {n:# column|# columns} became the rows.",
            n=len(self.names),
        )


def naming_column(table: Table) -> str | None:
    """The identifier, or else a column without repeats that is not clustered, such as the year."""
    others = (name for name, assigned in table.roles.items() if assigned.role != Role.FEATURE)
    unique = (name for name in others if table.frame[name].is_unique)
    return table.column_with(Role.IDENTIFIER) or next(unique, None)


def row_names(table: Table, column: str | None) -> list[str]:
    """The text of each row in the column; its number where there is none."""
    given = cells.as_text(table.as_typed(column)).fillna("") if column else [""] * len(table.frame)
    return [" ".join(name.split()) or f"row_{k}" for k, name in enumerate(list(given), 1)]


@dataclass(frozen=True)
class Widen(Step):
    """Gives each identifier one row, and each level of the key one column."""

    key = "widen"
    title = Text("Long to wide")
    purpose = Text("Turns a table with a row for each measurement into one row for each subject.")
    arguments = ("id", "by", "values")
    makes_new_rows = True

    id: str | None = option(
        None, ColumnName(), Text("One row for each"), Text("The column that names the subjects.")
    )
    by: str | None = option(
        None,
        ColumnName(),
        Text("One column for each"),
        Text("The column that says which measurement a row holds, such as the year."),
    )
    values: tuple[str, ...] = option(
        (), ListOf(NumberColumn()), Text("Values"), Text("The columns with the measurements.")
    )

    @classmethod
    def suggested(cls, table: Table) -> Self:
        return cls(*long_form(table) or ())

    def settled(self, table: Table) -> Self:
        subject, key = (table.find(required(self, name)) for name in ("id", "by"))
        values = tuple(map(table.find, required(self, "values")))
        if len({subject, key, *values}) < 2 + len(values):
            raise InputError(
                Text("The rows, the columns and the values each need their own column.")
            )
        return replace(self, id=subject, by=key, values=values)

    def apply(self, table: Table, fitted: Table) -> Outcome:
        """New rows get the fitted table's columns, with gaps for the levels that they lack."""
        step = self.settled(table)
        subject, key = step.id or "", step.by or ""
        subjects, _ = pd.factorize(table.as_typed(subject))
        codes, levels = cells.levels(table, key)
        titles = _ordered_levels(fitted, self.by or "")
        places = np.append(pd.Index(titles).get_indexer(levels), -1)[codes]
        usable = (subjects >= 0) & (places >= 0)
        if not usable.any():
            raise InputError(Text("No row would be left."))
        shape = (len(titles), int(subjects.max()) + 1)
        check_shape(shape[1], shape[0] * len(self.values))
        values = cells.numbers(table, step.values)[usable]
        slots = np.ravel_multi_index((places[usable], subjects[usable]), shape)
        means, repeated = _slot_means(values, slots, shape[0] * shape[1])

        firsts = np.flatnonzero(~pd.Series(subjects).duplicated() & (subjects >= 0))
        others = [name for name in table.roles if name not in (subject, key, *step.values)]
        carried = [subject, *(n for n in others if _is_fixed(table.frame[n], subjects, firsts))]
        spelled = {name: table.typed[name] for name in carried if name in table.typed}
        frame, typed = cells.taken(table.frame[carried], spelled, firsts)
        if len(self.values) > 1:
            titles = [f"{value}_{title}" for value in self.values for title in titles]
        wide = cells.frame_of(means.reshape(-1, shape[1]).T, distinct_names(titles, carried))
        made = dict.fromkeys(wide, ColumnRole(Role.FEATURE, Text("It holds one level's values.")))
        notices = self._notices(int((~usable).sum()), repeated)
        frame = pd.concat([frame, wide], axis=1)
        return Outcome(frame, typed, made={subject: _NAMES_ROWS} | made, notices=notices)

    def _notices(self, unplaced: int, repeated: int) -> tuple[Notice, ...]:
        columns, texts = {"id": self.id, "key": self.by}, []
        if unplaced:
            lost = Text(
                "Left out {n:# row|# rows} without a usable {id} or {key}.", n=unplaced, **columns
            )
            texts.append(lost)
        if repeated:
            averaged = Text(
                "{n:# pair|# pairs} of {id} and {key} had several values, which were averaged.",
                n=repeated,
                **columns,
            )
            texts.append(averaged)
        return tuple(Notice("widened", text, warning=True) for text in texts)

    def needs(self, wanted: set[str]) -> set[str]:
        return {self.id or "", self.by or "", *self.values}

    def sentence(self) -> Text:
        return Text(
            "The table was reshaped to one row for each {id}, with {values} in a column for each "
            "{key}.",
            id=self.id,
            values=self.values,
            key=self.by,
        )


def _ordered_levels(table: Table, column: str) -> list[str]:
    _, levels = cells.levels(table, column)
    check_shape(1, len(levels))
    if table.is_number(column):
        return sorted(levels, key=float)
    is_dated = pd.Series(levels, dtype=TEXT_DTYPE).str.match(r"\d{4}-\d\d").all()
    return sorted(levels) if is_dated else in_time_order(levels)


def _slot_means(values: np.ndarray, slots: np.ndarray, size: int) -> tuple[np.ndarray, int]:
    """(columns, size) means of the (rows, columns) values, and how many slots had several."""
    means, repeated = np.empty((values.shape[1], size)), np.zeros(size, bool)
    for column, mean in zip(values.T, means, strict=True):
        present = ~np.isnan(column)
        counts = np.bincount(slots[present], minlength=size)
        with np.errstate(invalid="ignore"):
            np.divide(np.bincount(slots[present], column[present], size), counts, out=mean)
        repeated |= counts > 1
    return means, int(repeated.sum())


def _is_fixed(column: pd.Series, subjects: np.ndarray, firsts: np.ndarray) -> bool:
    """Whether each subject has one value throughout, such as its sex."""
    for rows in (slice(1000), slice(None)):  # the top shows most changes
        own = column.iloc[rows].reset_index(drop=True)
        first = column.take(firsts[subjects[rows]]).reset_index(drop=True)
        if not ((own == first) | (own.isna() & first.isna()) | (subjects[rows] < 0)).all():
            return False
    return True


def long_form(table: Table) -> tuple[str, str, tuple[str, ...]] | None:
    """The identifier, key and value columns, if the table has a row for each measurement.

    In such a table, two columns of labels tell all rows apart, and most of their pairs occur.
    """
    top = table.frame.head(_LOOKED_AT)
    numbers, features = set(number_columns(table)), number_features(table)
    few_features = features if len(features) <= 3 else []
    labels = [n for n, a in table.roles.items() if n not in features and a.role not in _PLACES]
    labels += [name for name in few_features if not (top[name] % 1 > 0).any()]
    codes = {name: pd.factorize(top[name]) for name in labels[:_MOST_CANDIDATES]}
    sizes = {name: len(levels) for name, (_, levels) in codes.items()}
    repeating = [name for name in codes if 2 <= sizes[name] <= len(top) / 2]
    found = []
    for subject, key in permutations(repeating, 2):
        pairs = len(pd.unique(codes[subject][0] * (sizes[key] + 1) + codes[key][0]))
        is_grid = pairs >= 0.98 * len(top) and pairs >= 0.4 * sizes[subject] * sizes[key]
        values = tuple(name for name in features if name not in (subject, key))
        if is_grid and values and sizes[subject] >= 5:
            is_named = table.roles[subject].role in (Role.IDENTIFIER, Role.GROUP)
            is_over_time = table.roles[key].role == Role.DEPTH
            merit = (is_named, is_over_time, subject not in numbers, sizes[subject])
            found.append((merit, (subject, key, values)))
    return max(found)[1] if found else None
