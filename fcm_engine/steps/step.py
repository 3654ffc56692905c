"""What a step is. Its form, its command option, its code and its JSON follow from its fields."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.options import (
    Choice,
    ColumnName,
    Declared,
    Flag,
    Kind,
    ListOf,
    PerColumn,
    option,
    options_of,
)
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import ROLE_LABELS
from fcm_engine.reading.table import ColumnRole, Table


class NumberColumn(ColumnName):
    """The name of a column that holds numbers."""


class Sentence(Kind):
    """A `Text`, so that it follows the language."""

    def check(self, name: str, value: Any) -> Text:
        if isinstance(value, Text):
            return value
        return Text("{reason}", reason=super().check(name, value))


@dataclass(frozen=True, eq=False)
class Outcome:
    """The cells that a step gives. A column keeps its role unless it is in `made`."""

    frame: pd.DataFrame
    typed: Mapping[str, pd.Series]
    made: Mapping[str, ColumnRole] = field(default_factory=dict)
    changed: Sequence[str] = ()  # columns with other values under the same name
    renamed: Mapping[str, str] = field(default_factory=dict)  # the old name for each new one
    kept: np.ndarray | None = None  # (rows,) positions in the step's input, if it dropped rows
    notices: tuple[Notice, ...] = ()
    partial: Sequence[str] = ()  # columns without a value in one of the files that were stacked
    varying: Sequence[str] = ()  # measurements that have one value in the first of those files


@dataclass(frozen=True, kw_only=True)
class Step(Declared):
    """Fitted once and replayed on new rows, like a transformer of scikit-learn.

    `settled` spells out the options that were left to the table. All that follows is asked of the
    settled step, and depends on the table's cells alone, not on its roles.
    """

    key: ClassVar[str]  # its name in files and, with dashes, in the command
    title: ClassVar[Text]
    purpose: ClassVar[Text]
    arguments: ClassVar[tuple[str, ...]] = ()  # the options that are typed right after its name
    makes_new_rows: ClassVar[bool] = False  # whether its rows are others than those it was given
    takes_any_columns: ClassVar[bool] = False  # whether another file may have other samples
    goes_first: ClassVar[bool] = False  # whether it belongs before the steps that are there

    enabled: bool = option(True, Flag(), Text("On"), Text("A step that is off does nothing."))
    reason: Text | None = option(
        None, Sentence(), Text("Reason"), Text("Why the program chose this step, if it did.")
    )
    roles: tuple[tuple[str, str], ...] = option(
        (),
        PerColumn(Choice(ROLE_LABELS)),
        Text("Roles"),
        Text("Roles for the columns that the step makes, as column=role pairs."),
    )

    @property
    def is_automatic(self) -> bool:
        """Whether the reason is the program's own, and not one that a caller has given."""
        return self.reason is not None and "reason" not in self.reason.values

    @classmethod
    def own_options(cls) -> list[str]:
        """The names of the options that not every step has, the arguments first."""
        own = [name for name in options_of(cls) if name not in options_of(Step)]
        return list(dict.fromkeys([*cls.arguments, *own]))

    @classmethod
    def suggested(cls, table: Table) -> Self:
        """What a form starts from."""
        return cls()

    def choices(self, name: str, table: Table) -> Collection[str]:
        """The values that a form offers for an option."""
        kind = options_of(self)[name].kind
        is_number = isinstance(getattr(kind, "item", kind), NumberColumn)
        return number_columns(table) if is_number else list(table.roles)

    def edited(self, name: str, value: Any) -> Self:
        """With one option changed in a form, and those that hang on it."""
        return replace(self, **{name: value})

    def named_columns(self) -> list[str]:
        """The columns that its options name."""
        named = []
        for name, declared in options_of(self).items():
            if isinstance(declared.kind, ColumnName):
                named.append(getattr(self, name))
            elif isinstance(getattr(declared.kind, "item", None), ColumnName):
                named += getattr(self, name) or ()
        return [column for column in named if column]

    def with_data(self, source: Table) -> Self:
        """The step holding whatever it would read from outside, so that it can be saved."""
        return self

    def for_another_file(self, table: Table) -> Self | None:
        """The step without what belongs to the first source only; None if nothing is left."""
        return self

    def settled(self, table: Table) -> Self:
        """The step with nothing left open, or an error if it does not suit the table."""
        return self

    def apply(self, table: Table, fitted: Table) -> Outcome:
        """The cells after this step. What it learns, such as a size factor, comes from `fitted`.

        That is the table itself, unless the table holds new rows.
        """
        raise NotImplementedError

    def replay(self, table: Table, fitted: Table) -> Outcome:
        """The cells of new rows after this step. Few steps treat them otherwise than `apply`."""
        return self.apply(table, fitted)

    def replay_across(self, table: Table, fitted: Table) -> Outcome:
        """Like `replay` for new columns of the same rows, which a transposition will turn."""
        return self.apply(table, table)

    def needs(self, wanted: set[str]) -> set[str]:
        """The columns that a replay reads, besides those that pass through, to give `wanted`."""
        return set()

    def sentence(self) -> Text:
        """What was done, for the list of steps and the methods paragraph."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class ColumnsStep(Step):
    """A step that works on several number columns: the features, unless others are named."""

    columns: tuple[str, ...] | None = option(
        None,
        ListOf(NumberColumn()),
        Text("Columns"),
        Text("The columns that the step works on; the features unless given."),
    )

    @property
    def names(self) -> list[str]:
        """The columns of a settled step."""
        return list(self.columns or ())

    def settled(self, table: Table) -> Self:
        named = number_features(table) if self.columns is None else self.columns
        if not named:
            raise InputError(Text("No column of numbers is chosen for this step."))
        return replace(self, columns=tuple(table.select(named, number_features(table))))

    def replay_across(self, table: Table, fitted: Table) -> Outcome:
        return replace(self, columns=tuple(number_features(table))).apply(table, table)

    def needs(self, wanted: set[str]) -> set[str]:
        return set(self.names)


class EachColumnStep(ColumnsStep):
    """Treats the columns one by one, so that new rows may lack those that nothing else needs."""

    def names_in(self, table: Table) -> list[str]:
        """The table's own names for those of the step's columns that it has."""
        return list(table.matching(self.names).values())

    def needs(self, wanted: set[str]) -> set[str]:
        return set()


def number_features(table: Table) -> list[str]:
    """The features that hold numbers."""
    numbers = set(number_columns(table))
    return [name for name in table.features if name in numbers]


def number_columns(table: Table) -> list[str]:
    """All columns that hold numbers, whatever their roles."""
    dtypes = zip(table.frame.columns.tolist(), table.frame.dtypes, strict=True)
    return [name for name, dtype in dtypes if dtype.kind in "fiu"]


def required(step: Step, name: str) -> Any:
    """The value of an option that the step cannot do without."""
    if (value := getattr(step, name)) in (None, "", ()):
        raise InputError(Text("“{option}” is not given yet.", option=options_of(step)[name].label))
    return value
