"""Steps for cells that hold no plain measurement: values beyond a limit, and codes for a gap."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fcm_engine.core.options import Choice, ListOf, Number, option
from fcm_engine.core.wording import Text
from fcm_engine.reading.numbers import BEYOND_LIMIT, as_arrow, as_numbers, matches
from fcm_engine.reading.table import Table, holds_numbers
from fcm_engine.steps import cells
from fcm_engine.steps.step import EachColumnStep, Outcome, required

_SHARE_OF_LIMIT = {"half": 0.5, "limit": 1.0, "zero": 0.0}


@dataclass(frozen=True, eq=False)
class Censored:
    """The cells of one column that say only on which side of a limit their value lies."""

    rows: np.ndarray  # (cells,)
    limits: np.ndarray  # (cells,) NaN for a word such as ND
    is_above: np.ndarray  # (cells,)

    @classmethod
    def of(cls, table: Table, column: str) -> Censored:
        """Reads them from the column's own spelling, since as numbers they are gaps."""
        spelled = table.as_typed(column)
        if holds_numbers(spelled):
            return cls(np.zeros(0, int), np.zeros(0), np.zeros(0, bool))
        if table.is_number(column):
            spelled = spelled[table.frame[column].isna()]
        codes, distinct = pd.factorize(spelled.dropna())
        words = pc.utf8_normalize(pa.array(list(distinct), pa.large_string()), "NFKC")
        digits = pc.replace_substring_regex(words, r"^[^-\d.,]*|[^\d]*$", "")
        found = matches(words, BEYOND_LIMIT)[codes]
        limits, is_above = as_numbers(digits, table.reading.decimal), matches(words, "[>≥]")
        rows = spelled.dropna().index.to_numpy()
        return cls(rows[found], limits[codes[found]], is_above[codes[found]])


class Cleaning(EachColumnStep):
    """Mends the cells of each column by itself, so another table may lack some of the columns."""

    def for_another_file(self, table: Table) -> Self | None:
        if not self.is_automatic:
            return self
        present = tuple(table.matching(self.names))
        return replace(self, columns=present) if present else None


@dataclass(frozen=True)
class FillLimits(Cleaning):
    """Gives a number to cells such as <0.05, ND and >2400."""

    key = "fill_limits"
    title = Text("Fill values beyond a detection limit")
    purpose = Text("Gives a number to cells such as <0.05, ND and >2400, which are otherwise gaps.")
    arguments = ("below",)

    below: str = option(
        "half",
        Choice({"half": Text("Half the limit"), "limit": Text("The limit"), "zero": Text("Zero")}),
        Text("Below a limit"),
        Text("What stands for a value below a limit. One above a limit becomes the limit."),
    )

    def apply(self, table: Table, fitted: Table) -> Outcome:
        own = table.matching(self.names)
        values = np.empty((len(table.frame), len(own)), order="F")
        for (name, column), filled in zip(own.items(), values.T, strict=True):
            filled[:], censored = _numbers(table, column), Censored.of(table, column)
            limits = censored.limits
            if np.isnan(limits).any():
                limits = np.where(np.isnan(limits), _lowest_limit(fitted, name), limits)
            is_share = ~censored.is_above & (limits > 0)
            filled[censored.rows] = limits * np.where(is_share, _SHARE_OF_LIMIT[self.below], 1)
        return cells.with_values(table, [*own.values()], values)

    def sentence(self) -> Text:
        below = {"half": Text("half the limit"), "limit": Text("the limit"), "zero": Text("zero")}
        return Text(
            "In {columns}, values below a detection limit were taken as {below}, and any above "
            "a limit as that limit.",
            columns=self.names,
            below=below[self.below],
        )


def _numbers(table: Table, column: str) -> np.ndarray:
    """(rows,). A column in which nothing was detected has been read as text."""
    if table.is_number(column):
        return table.frame[column].to_numpy(float)
    return as_numbers(as_arrow(table.frame[column]), table.reading.decimal)


def _lowest_limit(table: Table, column: str) -> float:
    """For a word that names no limit: the least that the column states or measures."""
    censored = Censored.of(table, column)
    known = np.concatenate([censored.limits[~censored.is_above], _numbers(table, column)])
    if (known < 0).any():  # Such a column holds no amounts, and there ND means "no data".
        return np.nan
    return float(known[known > 0].min()) if (known > 0).any() else 0.0


@dataclass(frozen=True)
class CodesAsGaps(Cleaning):
    """Empties the cells that hold one of some numbers."""

    key = "codes_as_gaps"
    title = Text("Take codes as gaps")
    purpose = Text("For numbers that stand for no answer or no reading, such as 99.")
    arguments = ("codes",)

    codes: tuple[float, ...] = option(
        (), ListOf(Number()), Text("Codes"), Text("The numbers that stand for a gap.")
    )

    def apply(self, table: Table, fitted: Table) -> Outcome:
        columns = self.names_in(table)
        values = cells.numbers(table, columns)
        values[np.isin(values, required(self, "codes"))] = np.nan
        return cells.with_values(table, columns, values)

    def sentence(self) -> Text:
        return Text(
            "In {columns}, cells with {codes} were taken as gaps.",
            columns=self.names,
            codes=[f"{code:.15g}" for code in self.codes],
        )
