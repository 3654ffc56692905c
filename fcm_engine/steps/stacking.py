"""Putting the rows of several files into one table."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from fcm_engine.core.memory import check_shape
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.options import Kind, ListOf, option
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.reader import read_table
from fcm_engine.reading.table import TEXT_DTYPE, ColumnRole, Table, distinct_names
from fcm_engine.steps import cells
from fcm_engine.steps.cleaning import Censored
from fcm_engine.steps.step import Outcome, Step, number_features, required


class File(Kind):
    """A path, or the table that was read from it."""

    def check(self, name: str, value: Any) -> Table | str:
        if isinstance(value, Table) and value is not value.source:  # It counts as it is now.
            return Table(value.frame, value.roles, value.name, typed=value.typed)
        if isinstance(value, Table):
            return value
        return super().check(name, os.fspath(value) if isinstance(value, os.PathLike) else value)

    def spell(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        if value.path is None:
            raise InputError(
                Text("This table has no file. Save the project first, then copy again.")
            )
        return value.path


@dataclass(frozen=True)
class Stack(Step):
    """Appends the rows of other files. Columns are matched by name."""

    key = "stack"
    title = Text("Stack files")
    purpose = Text("Adds the rows of other files, with a column that says where each came from.")
    arguments = ("files",)
    makes_new_rows = goes_first = True

    files: tuple[Table | str, ...] = option(
        (), ListOf(File()), Text("Files"), Text("The other files, read as the first one was.")
    )
    name: str = option(
        "file", Kind(), Text("New column"), Text("The name of the column with the files' names.")
    )

    @property
    def tables(self) -> list[Table]:
        """The files that have been read."""
        return [file for file in self.files if isinstance(file, Table)]

    def with_data(self, source: Table) -> Self:
        options = replace(source.options, roles=()).changed()
        tables = [read_table(f, **options) if isinstance(f, str) else f for f in self.files]
        # Choosing all the files of a folder includes the one that is open.
        seen = {_identity(source): source}
        new = [table for table in tables if seen.setdefault(_identity(table), table) is table]
        return replace(self, files=tuple(new))

    def for_another_file(self, table: Table) -> Self | None:
        return None if self.name in table.roles else replace(self, files=())

    def settled(self, table: Table) -> Self:
        [name] = distinct_names([required(self, "name").strip() or "file"], table.roles)
        return replace(self, name=name)

    def apply(self, table: Table, fitted: Table) -> Outcome:
        _check_one_crs([table, *self.tables])
        parts = [table, *(_named_as(table, other) for other in self.tables)]
        partial = {name for part in parts for name in _without_values(part, table.roles)}
        measured = {name for part in parts for name in number_features(part)}
        parts = [_with_limits_as_gaps(part, measured) for part in parts]
        names = list(dict.fromkeys(name for part in parts for name in part.roles))
        check_shape(sum(len(part.frame) for part in parts), len(names) + 1)
        columns, typed = {}, {}
        for name in names:
            if not _is_number_in_all(parts, name):
                columns[name] = _joined([_spelled(part, name) for part in parts])
                continue
            columns[name] = _joined([_numbers(part, name) for part in parts])
            if any(name in part.typed for part in parts):
                typed[name] = _joined([_spelled(part, name) for part in parts])

        [title] = distinct_names([self.name], names)
        stems = distinct_names([Path(part.name).stem or "table" for part in parts])
        origins = np.repeat(np.arange(len(parts)), [len(part.frame) for part in parts])
        frame = pd.DataFrame({title: pd.array(stems, TEXT_DTYPE).take(origins), **columns})
        added = ColumnRole(Role.IGNORED, Text("The first file does not have it."))
        made = {title: ColumnRole(Role.GROUP, Text("It says which file a row came from."))}
        made |= {name: added for name in names if name not in table.roles}
        varying = [
            name
            for name in table.columns_with(Role.IGNORED)
            if name in measured - partial and parts[0].frame[name].nunique() < 2
        ]
        return Outcome(
            frame, typed, made, notices=_notices(parts), partial=sorted(partial), varying=varying
        )

    def replay(self, table: Table, fitted: Table) -> Outcome:
        """New rows are only told their file's name, unless they say where they belong."""
        step = self.for_another_file(table)
        return step.apply(table, table) if step else Outcome(table.frame, table.typed)

    def sentence(self) -> Text:
        if not self.files:
            return Text("The file's name was put in the column {column}.", column=self.name)
        return Text(
            "The rows of {files} were added, with each file's name in the column {column}.",
            files=[table.name for table in self.tables],
            column=self.name,
        )


def _identity(table: Table) -> object:
    return (Path(table.path).resolve(), table.reading.sheet) if table.path else table


def tables_read(table: Table) -> list[Table]:
    """The table's source, and the files that were stacked onto it."""
    stacks = [step for step in table.steps if isinstance(step, Stack)]
    return [table.source, *(other for stack in stacks for other in stack.tables)]


def _named_as(first: Table, other: Table) -> Table:
    """The other table with the first one's spelling of the names that they share."""
    names = {own: name for name, own in other.matching(first.roles).items()}
    if not names:
        raise InputError(
            Text("“{other}” has no column in common with the table.", other=other.name)
        )
    # One log's DEPT is another's DEPTH or MD.
    depth, own_depth = first.column_with(Role.DEPTH), other.column_with(Role.DEPTH)
    if depth and own_depth and depth not in names.values() and own_depth not in names:
        names[own_depth] = depth
    return replace(
        other,
        frame=other.frame.rename(columns=names),
        roles={names.get(name, name): role for name, role in other.roles.items()},
        typed={names.get(name, name): spelled for name, spelled in other.typed.items()},
    )


def _check_one_crs(parts: list[Table]) -> None:
    systems = {crs: part.name for part in parts if (crs := part.reading.crs)}
    if len(systems) > 1:
        raise InputError(
            Text("{files} have different coordinate systems.", files=list(systems.values()))
        )


def _without_values(table: Table, names: Iterable[str]) -> list[str]:
    filled = set(table.frame.columns[table.frame.count() > 0])
    return [name for name in names if name not in filled]


def _with_limits_as_gaps(table: Table, measured: Iterable[str]) -> Table:
    """A measurement that is beyond its detection limit throughout a file was read as text there."""
    spelled = {
        name: table.frame[name]
        for name in measured
        if name in table.roles
        and not table.is_number(name)
        and len(Censored.of(table, name).rows) == table.frame[name].count()
    }
    if not spelled:
        return table
    frame = table.frame.copy(deep=False)
    frame[list(spelled)] = np.nan
    return replace(table, frame=frame, typed={**table.typed, **spelled})


def _is_number_in_all(parts: list[Table], name: str) -> bool:
    """Labels may be numbers in one file and text in another. Measurements may not."""
    first = parts[0]
    worded = [part for part in parts if name in part.roles and not part.is_number(name)]
    if worded and name in first.features and first.is_number(name):
        raise InputError(
            Text(
                "Column “{column}” holds numbers in “{first}” but text in “{other}”.",
                column=name,
                first=first.name,
                other=worded[0].name,
            )
        )
    return not worded


def _numbers(table: Table, name: str) -> pd.Series:
    return table.frame[name] if name in table.roles else pd.Series(np.nan, table.frame.index)


def _spelled(table: Table, name: str) -> pd.Series:
    if name not in table.roles:
        return pd.Series(None, table.frame.index, TEXT_DTYPE)
    return cells.as_text(table.as_typed(name))


def _joined(parts: list[pd.Series]) -> pd.Series:
    return pd.concat(parts, ignore_index=True)


def _notices(parts: list[Table]) -> tuple[Notice, ...]:
    """What reading the other files reported, and the columns that they lack."""
    notices = []
    for part in parts[1:]:
        texts = [notice.text for notice in part.notices if notice.warning]
        if lacking := [name for name in parts[0].roles if name not in part.roles]:
            texts.append(Text("It lacks {columns}, so its rows have gaps there.", columns=lacking))
        for text in texts:
            told = Text("{file}: {notice}", file=part.name, notice=text)
            notices.append(Notice("stacked", told, warning=True))
    return tuple(notices)
