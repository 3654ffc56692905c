"""A table: as it was read, or as steps made it from one that was read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.wording import Text
from fcm_engine.reading.kinds.levels import is_free_text
from fcm_engine.reading.name_patterns import is_pattern, names_like
from fcm_engine.reading.raster import Picture, Raster
from fcm_engine.reading.read_options import ReadOptions, Role

TEXT_DTYPE = pd.StringDtype("pyarrow", np.nan)
_CHOSEN = Text("Your choice.")


def holds_numbers(cells: pd.Series) -> bool:
    """Any other column of a table holds text."""
    return cells.dtype.kind in "fiu"


def not_numbers(column: object) -> InputError:
    """The error for a column of text where numbers are needed."""
    return InputError(Text("Column “{column}” holds text, not numbers.", column=column))


def distinct_names(names: Iterable[str], used: Iterable[str] = ()) -> list[str]:
    """The names, with those numbered that repeat or are in use."""
    taken, distinct = set(used), []
    copies: dict[str, int] = {}
    for stem in names:
        name = stem
        while name in taken:
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem}_{copies[stem]}"
        taken.add(name)
        distinct.append(name)
    return distinct


def loose_name(name: str) -> str:
    """A column's name without its letter case and spaces."""
    return "".join(name.casefold().split())


@dataclass(frozen=True)
class ColumnRole:
    """A role, and why the column has it."""

    role: Role
    reason: Text
    former: Role = Role.IGNORED  # of a feature: the role it had before it was chosen


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` has unique text names and a default index. Its columns hold numbers or text."""

    frame: pd.DataFrame
    roles: Mapping[str, ColumnRole]
    name: str = ""
    path: str | None = None  # None for pasted cells and tables made in Python
    # The cells' own spelling, for the number columns in which `frame` has lost it.
    typed: Mapping[str, pd.Series] = field(default_factory=dict)
    # For text columns whose file declares an order of their values, as SPSS may: those values.
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    descriptions: Mapping[str, str] = field(default_factory=dict)  # labels, questions or units
    options: ReadOptions = field(default_factory=ReadOptions)  # what the caller asked for
    reading: ReadOptions = field(default_factory=ReadOptions)  # with all that was detected
    sheets: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    doubts: tuple[Notice, ...] = ()  # choices that the file leaves open
    derived_from: Table | None = None  # the table as read, if `steps` made this one from it
    steps: tuple[Any, ...] = ()
    raster: Raster | None = None  # if the rows are the cells of a grid

    @property
    def picture(self) -> Picture | None:
        """The picture whose pixels the rows are."""
        return self.raster.picture if self.raster else None

    @property
    def source(self) -> Table:
        """The table as it was read."""
        return self.derived_from or self

    def shares_cells_with(self, other: Table) -> bool:
        """Whether the two differ in their roles at most, so that a row's position holds in both."""
        return self.frame is other.frame

    @property
    def features(self) -> list[str]:
        return self.columns_with(Role.FEATURE)

    def columns_with(self, role: Role) -> list[str]:
        return [name for name, assigned in self.roles.items() if assigned.role == role]

    def column_with(self, role: Role) -> str | None:
        return next(iter(self.columns_with(role)), None)

    def is_number(self, column: str) -> bool:
        return holds_numbers(self.frame[column])

    def allows(self, column: str, role: Role) -> bool:
        """Coordinates need numbers, and free text is no feature."""
        if self.is_number(column):
            return True
        return not (
            role.needs_numbers or (role == Role.FEATURE and is_free_text(self.frame[column]))
        )

    def as_typed(self, column: str) -> pd.Series:
        """The column as exports and the table view show it."""
        return self.typed[column] if column in self.typed else self.frame[column]

    def find(self, column: str) -> str:
        """The column's exact name; letter case and padding may differ where that is no doubt."""
        if not (found := self.matching([column])):
            raise InputError(
                Text(
                    "The table has no column “{column}”. Its columns are: {columns}.",
                    column=column,
                    columns=list(self.roles),
                )
            )
        return found[column]

    def matching(self, names: Iterable[str]) -> dict[str, str]:
        """The table's own name for each of the names that it has, in any case and spacing."""
        wanted = dict.fromkeys(names)
        alike = defaultdict(list)
        if not wanted.keys() <= self.roles.keys():
            # "ph" must not stand in for a missing "pH" when both are asked for.
            for own in self.roles.keys() - wanted.keys():
                alike[loose_name(own)].append(own)
        found = {}
        for name in wanted:
            candidates = [name] if name in self.roles else alike[loose_name(name)]
            if len(candidates) == 1:
                found[name] = candidates[0]
        return found

    def select(self, names: Iterable[str], among: Iterable[str] | None = None) -> list[str]:
        """Like `find` for each name. One that no column has may be a pattern with * and ?.

        Patterns choose `among` these columns; by default, among all.
        """
        names = list(names)
        literal, found = self.matching(names), []
        offered = list(self.roles if among is None else among) if len(literal) < len(names) else []
        for name in names:
            if name in literal or not is_pattern(name):
                found.append(literal.get(name) or self.find(name))
            elif like := names_like(name, offered):
                found += like
            else:
                text = Text(
                    "“{pattern}” matches none of these columns: {columns}.",
                    pattern=name,
                    columns=offered,
                )
                raise InputError(text)
        return list(dict.fromkeys(found))

    def per_column[Value](
        self, values: Mapping[str, Value], among: Iterable[str] | None = None
    ) -> dict[str, Value]:
        """The values by exact name. Keys as in `select`; a column's own name wins over patterns."""
        literal = self.matching(values)
        patterns = [name for name in values if name not in literal]
        offered = list(among) if patterns and among is not None else None
        found = {own: values[name] for name in patterns for own in self.select([name], offered)}
        return found | {literal[name]: values[name] for name in values if name in literal}

    def possible_features(self) -> Iterator[str]:
        """The features, and the ignored columns that could be: no identifier, class or axis."""
        for name, assigned in self.roles.items():
            if assigned.role == Role.FEATURE or (
                assigned.role == Role.IGNORED and self.allows(name, Role.FEATURE)
            ):
                yield name

    def guessed_bookkeeping(self) -> list[str]:
        """The columns of numbers that reading has left out, and that nobody has decided on."""
        guessed = () if self.picture else self.source.roles.items()
        ignored = {
            name for name, each in guessed if each.role == Role.IGNORED and each.reason != _CHOSEN
        }
        return [
            name
            for name in self.columns_with(Role.IGNORED)
            if name in ignored and self.is_number(name) and self.frame[name].notna().any()
        ]

    def former_roles(self, features: Iterable[str]) -> dict[str, Role]:
        """The roles that features return to, unless another column has taken one meanwhile."""
        taken = {assigned.role for assigned in self.roles.values() if assigned.role.is_single}
        formers = {name: self.roles[name].former for name in features}
        return {name: Role.IGNORED if role in taken else role for name, role in formers.items()}

    def with_roles(self, changes: Mapping[str, Role]) -> Table:
        """Keys as in `per_column`. A role that only one can have is taken from its holder."""
        for name, role in changes.items():
            if Role(role).is_single and len(like := self.select([name])) > 1:
                text = Text(
                    "Only one column can have the role {role}, and “{pattern}” matches {columns}.",
                    role=str(role),
                    pattern=name,
                    columns=like,
                )
                raise InputError(text)
        roles = dict(self.roles)
        chosen = dict(self.options.roles)
        for column, given in self.per_column(changes).items():
            role = Role(given)
            if not self.allows(column, role):
                raise not_numbers(column)
            displaced = [n for n in roles if roles[n].role == role] if role.is_single else []
            for name, new_role in {**dict.fromkeys(displaced, Role.IGNORED), column: role}.items():
                old = roles[name]
                former = old.former if old.role == Role.FEATURE else old.role
                roles[name] = ColumnRole(new_role, _CHOSEN, former)
                chosen[name] = new_role
        options = replace(self.options, roles=tuple(chosen.items()))
        doubts = tuple(doubt for doubt in self.doubts if doubt.kind != "roles")
        return replace(self, roles=roles, options=options, doubts=doubts)
