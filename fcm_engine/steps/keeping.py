"""Steps that keep some of the rows: by a condition, by level or by name."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.options import ColumnName, Kind, ListOf, option
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import TEXT_DTYPE, Table
from fcm_engine.steps import cells
from fcm_engine.steps.formula import Formula, FormulaText
from fcm_engine.steps.step import Outcome, Step, number_columns, required

_MOST_LEVELS_OFFERED = 1000
_LOOKED_AT = 100_000  # rows, to find the column that holds a list's names


class Label(Kind):
    """A cell's text. Python callers may give a number for it."""

    def check(self, name: str, value: Any) -> str:
        if isinstance(value, int | float | np.number):
            return cells.as_text(pd.Series([value]))[0]
        return super().check(name, value)


class NameList(ListOf):
    """Names as they are pasted: one to a line or to a cell, or in one line with commas."""

    def parse(self, name: str, text: str) -> tuple[str, ...]:
        if re.search(r"[\n\t]", text.strip()):
            return self.check(name, filter(None, map(str.strip, re.split(r"[\r\n\t]", text))))
        return super().parse(name, re.sub("[;，；、]", ",", text))

    def spell(self, value: Any) -> str:
        has_marks = len(value) > 1 and re.search("[;，；、]", "".join(value))
        return "\t".join(value) if has_marks else super().spell(value)


class Filter(Step):
    """Rows that are not kept leave the working table, and stay in the exports."""

    def keeps(self, table: Table, fitted: Table) -> np.ndarray:
        """(rows,) whether each row stays. Limits that follow from the data are `fitted`'s."""
        raise NotImplementedError

    def apply(self, table: Table, fitted: Table) -> Outcome:
        return only_rows(table, self.keeps(table, fitted))


def only_rows(table: Table, keeps: np.ndarray) -> Outcome:
    """The table with the rows of a (rows,) mask."""
    if not keeps.any():
        raise InputError(Text("No row would be left."))
    if keeps.all():
        return Outcome(table.frame, table.typed)
    rows = np.flatnonzero(keeps)
    return Outcome(*cells.taken(table.frame, table.typed, rows), kept=rows)


@dataclass(frozen=True)
class KeepRows(Filter):
    """Keeps the rows for which a condition holds."""

    key = "keep"
    title = Text("Keep rows by value")
    purpose = Text("Keeps the rows that meet a condition. The others stay in the export.")
    arguments = ("condition",)

    condition: str = option(
        "", FormulaText(), Text("Condition"), Text('Such as: quality >= 2 and site != "north"')
    )

    def keeps(self, table: Table, fitted: Table) -> np.ndarray:
        formula = Formula(required(self, "condition"))
        truth = formula.values(table, fitted)
        if truth.dtype.kind != "f" or not truth.dropna().isin([0, 1]).all():
            raise InputError(
                Text("“{formula}” is not a condition, such as x > 0.", formula=formula.text)
            )
        return truth.to_numpy() == 1

    def needs(self, wanted: set[str]) -> set[str]:
        return set(Formula(self.condition).columns)

    def sentence(self) -> Text:
        return Text("Rows with {condition} were kept.", condition=self.condition.strip())


@dataclass(frozen=True)
class KeepLevels(Filter):
    """Keeps the rows that have one of some values in a column."""

    key = "keep_levels"
    title = Text("Keep rows by level")
    purpose = Text("Keeps the rows that have one of the chosen values in a column.")
    arguments = ("column", "levels")

    column: str | None = option(None, ColumnName(), Text("Column"), Text("The column to look in."))
    levels: tuple[str, ...] = option((), ListOf(Label()), Text("Levels"), Text("The values kept."))

    @classmethod
    def suggested(cls, table: Table) -> Self:
        return cls(cells.grouping_column(table))

    def choices(self, name: str, table: Table) -> Collection[str]:
        if name != "levels":
            return super().choices(name, table)
        if self.column is None or not table.matching([self.column]):
            return ()
        column = table.find(self.column)
        levels = cells.levels(table, column)[1][:_MOST_LEVELS_OFFERED]
        return sorted(levels, key=float if table.is_number(column) else str.casefold)

    def edited(self, name: str, value: Any) -> Self:
        step = super().edited(name, value)
        return replace(step, levels=()) if name == "column" else step

    def settled(self, table: Table) -> Self:
        return replace(self, column=table.find(required(self, "column")))

    def keeps(self, table: Table, fitted: Table) -> np.ndarray:
        column, wanted = table.find(self.column or ""), set(required(self, "levels"))
        codes, present = cells.levels(table, column)
        if table.is_number(column):  # 007 and 7.0 are the level 7
            wanted |= set(cells.as_text(pd.to_numeric(pd.Series([*wanted]), errors="coerce")))
        return np.array([*(level in wanted for level in present), False])[codes]

    def needs(self, wanted: set[str]) -> set[str]:
        return {self.column or ""}

    def sentence(self) -> Text:
        return Text(
            "Rows were kept whose {column} is one of: {levels}.",
            column=self.column,
            levels=self.levels,
        )


@dataclass(frozen=True)
class KeepNames(Filter):
    """Keeps the rows that a list names. Letter case and spaces do not count."""

    key = "keep_names"
    title = Text("Keep rows by a list of names")
    purpose = Text("Keeps the rows that a list names, such as the genes that changed.")
    arguments = ("names",)

    names: tuple[str, ...] = option(
        (), NameList(Label()), Text("Names"), Text("One name to a line, or with commas between.")
    )
    column: str | None = option(
        None,
        ColumnName(),
        Text("Column"),
        Text("The column with the rows' names. Unless given, it is found."),
    )

    def settled(self, table: Table) -> Self:
        required(self, "names")
        if self.column is not None:
            return replace(self, column=table.find(self.column))
        numbers, identifiers = set(number_columns(table)), table.columns_with(Role.IDENTIFIER)
        texts = [name for name in table.roles if name not in numbers and name not in identifiers]
        if not (candidates := [*identifiers, *texts][:20]):
            raise InputError(Text("No column names the rows. Choose the one to look in."))
        if len(candidates) > 1:
            top = replace(table, frame=table.frame.head(_LOOKED_AT), typed={})
            candidates.sort(key=lambda name: -self._cells(top, name).nunique())
        return replace(self, column=candidates[0])

    def _listed(self) -> pd.Series:
        return _comparable(pd.Series(self.names, dtype=TEXT_DTYPE))

    def _cells(self, table: Table, column: str) -> pd.Series:
        own = _comparable(cells.as_text(table.as_typed(column)))
        return own[own.isin(self._listed())]

    def apply(self, table: Table, fitted: Table) -> Outcome:
        found = self._cells(table, self.column or "")
        absent = [self.names[k] for k in np.flatnonzero(~self._listed().isin(found))]
        text = Text(
            "{n:# name is|# names are} not in the column “{column}”: {names}.",
            n=len(absent),
            column=self.column,
            names=absent[:10],
        )
        if found.empty:
            raise InputError(text)
        outcome = only_rows(table, table.frame.index.isin(found.index))
        notices = (Notice("absent_names", text, warning=True),) if any(absent) else ()
        return replace(outcome, notices=notices)

    def replay(self, table: Table, fitted: Table) -> Outcome:
        """The list chose the rows to fit. New rows have other names, and all stay."""
        return Outcome(table.frame, table.typed)

    def sentence(self) -> Text:
        return Text(
            "Rows were kept whose {column} is in a list of {n:# name|# names}.",
            column=self.column,
            n=len(self.names),
        )


def _comparable(names: pd.Series) -> pd.Series:
    return names.str.lower().str.replace(" ", "").str.replace("\u3000", "")
