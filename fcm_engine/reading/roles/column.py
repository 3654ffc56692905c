"""What a column's name and values show, for the guess at its role."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles import names
from fcm_engine.reading.table import ColumnRole

Guesses = dict[str, ColumnRole]  # by the name of the column


@dataclass
class Column:
    """Has either `numbers` (rows,), with NaN for gaps, or `text`."""

    name: str
    numbers: np.ndarray | None
    text: pd.Series | None
    is_whole: bool
    is_coded: bool  # has leading zeros, or more digits than a float keeps
    is_unnamed: bool
    is_beside: bool  # holds notes next to the table
    order: Sequence[str] = ()  # of its values, if the file declares one
    description: str = ""  # as a well log gives one for each curve

    @cached_property
    def words(self) -> str:
        return "" if self.is_unnamed else names.words(self.name)

    @cached_property
    def all_words(self) -> str:
        """Also those in closing brackets, which are not always a unit: log2(fold change)."""
        return names.words(self.name + " ") if self.name.endswith((")", "]")) else self.words

    @cached_property
    def about(self) -> str:
        """The words of the description, without the curve's number."""
        return self.description and names.words(self.description.lstrip("0123456789 "))

    @cached_property
    def values(self) -> Any:
        """All cells that are not gaps: an array of numbers, or a Series of text."""
        if self.numbers is None:
            return pd.Series(self.text).dropna()
        gaps = np.isnan(self.numbers)
        return self.numbers[~gaps] if gaps.any() else self.numbers

    @cached_property
    def limits(self) -> tuple[float, float]:
        """The least and the largest number."""
        return float(self.values.min()), float(self.values.max())

    @cached_property
    def distinct(self) -> int:
        return len(pd.unique(self.values))

    @cached_property
    def steps(self) -> np.ndarray:
        """(values − 1,) from each value to the next."""
        with np.errstate(over="ignore"):
            return np.diff(self.values)

    @property
    def is_unique(self) -> bool:
        return self.distinct == len(self.values)

    @property
    def is_grouping(self) -> bool:
        """Whether its values are few enough to divide the rows into groups."""
        return self.distinct <= min(50, max(2, len(self.values) // 2))

    def lies_in(self, low: float, high: float) -> bool:
        """Whether it holds only whole numbers from `low` to `high`."""
        return self.is_whole and low <= self.limits[0] and self.limits[1] <= high


def named(columns: Iterable[Column], pattern: re.Pattern[str]) -> list[Column]:
    """Those whose words the pattern matches in full."""
    return [column for column in columns if pattern.fullmatch(column.words)]


def with_role(columns: Iterable[Column], role: Role, reason: Text) -> Guesses:
    """One guess for all of the columns."""
    return dict.fromkeys((column.name for column in columns), ColumnRole(role, reason))


def ignored(columns: Iterable[Column], reason: Text) -> Guesses:
    """The guess that none of the columns is to be clustered."""
    return with_role(columns, Role.IGNORED, reason)
