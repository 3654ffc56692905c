"""Combining the replicate columns of each condition."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Choice, Kind, PerColumn, option
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import ColumnRole, Table, distinct_names
from fcm_engine.steps import cells
from fcm_engine.steps.sample_names import in_time_order, replicate_groups, series_and_time
from fcm_engine.steps.step import ColumnsStep, Outcome, number_columns, number_features


class Series(Kind):
    """One of the time courses in a table."""


@dataclass(frozen=True)
class CombineReplicates(ColumnsStep):
    """Replaces the columns with one for each condition, ordered by the time in its name."""

    key = "combine_replicates"
    title = Text("Combine replicates")
    purpose = Text("Gives each condition one column, in the order of time.")
    arguments = ("by",)
    takes_any_columns = True

    by: str = option(
        "mean",
        Choice({"mean": Text("Mean"), "median": Text("Median")}),
        Text("By"),
        Text("The median is not swayed by one bad replicate."),
    )
    series: str | None = option(
        None,
        Series(),
        Text("Series"),
        Text("Of several time courses, such as tissues, the only one to keep."),
    )
    groups: tuple[tuple[str, str], ...] = option(
        (),
        PerColumn(Kind()),
        Text("Group"),
        Text("column=group pairs, where the guess is wrong. An empty group leaves a column out."),
    )

    def groups_in(self, table: Table) -> dict[str, str]:
        """The group of each column: as given, or else guessed from its name."""
        given = {table.find(column): group.strip() for column, group in self.groups}
        named = number_features(table)
        if self.columns is not None:
            named = table.select(self.columns, named)
        return replicate_groups(list(named)) | given

    def choices(self, name: str, table: Table) -> Collection[str]:
        if name not in ("groups", "series"):
            return super().choices(name, table)
        groups = _in_order(self.for_another_file(table).groups_in(table))
        if name == "groups":
            return groups
        sizes = Counter(series_and_time(group)[0] for group in dict.fromkeys(groups.values()))
        courses = [series for series, size in sizes.items() if series and size > 1]
        return courses if len(sizes) > 1 else ()

    def for_another_file(self, table: Table) -> Self:
        present = table.matching(dict(self.groups))
        return replace(self, groups=tuple(pair for pair in self.groups if pair[0] in present))

    def settled(self, table: Table) -> Self:
        groups = self.groups_in(table)
        if self.series is not None:
            if self.series not in (known := {series_and_time(g)[0] for g in groups.values() if g}):
                raise InputError(
                    Text(
                        "There is no series “{series}”. The series are: {known}.",
                        series=self.series,
                        known=sorted(known),
                    )
                )
            groups = {
                c: g if series_and_time(g)[0] == self.series else "" for c, g in groups.items()
            }
        sizes = Counter(filter(None, groups.values()))
        if not sizes or (max(sizes.values()) == 1 and not self.groups and self.series is None):
            raise InputError(
                Text("The names show no replicates. Give those columns the same group.")
            )
        return replace(self, columns=tuple(groups), groups=tuple(_in_order(groups).items()))

    def _members(self) -> dict[str, list[str]]:
        members = defaultdict(list)
        for column, group in self.groups:
            if group:
                members[group].append(column)
        return members

    def apply(self, table: Table, fitted: Table) -> Outcome:
        members = self._members()
        combine = cells.row_means if self.by == "mean" else cells.row_medians
        replicates = [table.find(column) for columns in members.values() for column in columns]
        values = cells.numbers(table, replicates)
        ends = np.cumsum([len(columns) for columns in members.values()])
        combined = np.array([combine(part) for part in np.split(values, ends[:-1], axis=1)]).T
        # A column of numbers with a condition's name gives way, as that of an earlier export must.
        replaced = {*replicates, *self.names, *members.keys() & set(number_columns(table))}
        names = distinct_names(list(members), set(table.roles) - replaced)
        role = ColumnRole(Role.FEATURE, Text("It combines replicates."))
        return cells.with_new_columns(table, cells.frame_of(combined, names), role, replaced)

    def replay_across(self, table: Table, fitted: Table) -> Outcome:
        return replace(self, columns=None, groups=()).settled(table).apply(table, table)

    def needs(self, wanted: set[str]) -> set[str]:
        return {column for column, group in self.groups if group and column in self.names}

    def sentence(self) -> Text:
        members = self._members()
        values = {"n": sum(map(len, members.values())), "k": len(members), "groups": [*members]}
        if self.by == "mean":
            return Text("{n} replicates were averaged into {k} conditions: {groups}.", **values)
        return Text(
            "{n} replicates were combined by their medians into {k} conditions: {groups}.", **values
        )


def _in_order(groups: dict[str, str]) -> dict[str, str]:
    """By the time of each column's group. Columns without one come last."""
    order = {group: k for k, group in enumerate(in_time_order(filter(None, groups.values())))}
    return dict(sorted(groups.items(), key=lambda pair: order.get(pair[1], len(order))))
