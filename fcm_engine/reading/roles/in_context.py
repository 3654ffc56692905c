"""Number columns that are no measurements, as their neighbors or the order of the rows show."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles import names
from fcm_engine.reading.roles.alone import DATE, is_calendar
from fcm_engine.reading.roles.column import Column, Guesses, ignored, named, with_role
from fcm_engine.reading.table import ColumnRole

DERIVED = "_derived"  # what an export adds to the name of a column that steps have changed


def coordinates(features: list[Column], _: list[Column]) -> Guesses:
    """Pairs of x and y. A longitude or a latitude without its partner is ignored."""
    xs, ys = named(features, names.X), named(features, names.Y)
    # Beside Easting and Northing, Y is yttrium unless an X stands next to it.
    if not any({one.words, other.words} == {"x", "y"} for one, other in pairwise(features)):
        xs, ys = ([c for c in axis if len(c.words) != 1] or axis for axis in (xs, ys))
    if not (xs and ys):  # the plots of a field trial
        whole = [column for column in features if column.is_whole]
        xs, ys = named(whole, names.GRID_X), named(whole, names.GRID_Y)
    reason = Text("Its name says that it is a map coordinate.")
    if xs and ys:
        return with_role(xs, Role.X, reason) | with_role(ys, Role.Y, reason)
    return ignored(named(features, names.GEOGRAPHIC), reason)


def intervals(features: list[Column], columns: list[Column]) -> Guesses:
    """Stretches of a drill core or of a chromosome."""
    reason = Text("Its name says that it is a position.")
    starts, ends = named(features, names.INTERVAL_START), named(features, names.INTERVAL_END)
    if starts and ends:
        return with_role(starts + ends, Role.DEPTH, reason)
    loci = named(features, names.LOCUS) if named(columns, names.CHROMOSOME) else []
    return ignored(loci, reason)


def date_parts(features: list[Column], columns: list[Column]) -> Guesses:
    """Short names count only in an unbroken run of columns that starts with the year."""
    found, previous = set(), ""
    for column in columns:
        minutes = [(names.MINUTE, 0, 59)] if names.HOUR.fullmatch(previous) else []
        is_in_date = bool(previous or names.YEAR.fullmatch(column.words))
        if is_in_date and is_calendar(column, (*names.CALENDAR, *names.SHORT_CALENDAR, *minutes)):
            found.add(column.name)
            previous = column.words
        else:
            previous = ""
    return {column.name: DATE for column in features if column.name in found}


def earlier_results(features: list[Column], _: list[Column]) -> Guesses:
    """What an export has added to its source, so that it can be clustered again like the source."""
    if all(column.name != "max_membership" for column in features):
        return {}
    found = [*named(features, names.RESULT), *_made_by_steps(features)]
    return ignored(found, Text("It holds the results of an earlier clustering."))


def _made_by_steps(features: list[Column]) -> Iterator[Column]:
    """Changed columns, as x_derived beside x, and means of replicates, as A after A_1 and A_2."""
    changed = {column.name + DERIVED for column in features}
    replicates: Counter[str] = Counter()  # so far, by their name without its last part
    for column in features:
        if column.name in changed or replicates[column.name] > 1:
            yield column
        replicates[re.sub(r"[\W_]+[^\W_]+$", "", column.name)] += 1


def row_numbers(features: list[Column], columns: list[Column]) -> Guesses:
    """A first column, or one named as a counter, whose values run as row numbers do."""
    found = {}
    has_header = not all(column.is_unnamed for column in columns)
    for column in features:
        is_first = column is columns[0]
        is_named_so = column.words != "" and bool(names.COUNTER.fullmatch(column.words))
        if not column.is_whole or len(column.values) < 3 or not (is_first or is_named_so):
            continue
        if is_first and has_header and column.is_unnamed:
            is_counter = column.is_unique
        elif is_named_so and column.words != "x":
            is_counter = column.is_unique and (np.median(column.steps) == 1 or _rises(column))
        else:
            is_counter = _counts_up(column)
        if is_counter:
            found[column.name] = ColumnRole(Role.IDENTIFIER, Text("It numbers the rows."))
    return found


def _counts_up(column: Column) -> bool:
    values = column.values
    return len(values) > 20 and values[0] in (0, 1) and bool(np.all(column.steps == 1))


def _rises(column: Column) -> bool:
    """Case numbers skip those who dropped out; N and NO are also measured, and may be sorted."""
    return len(column.words) > 2 and len(column.steps) >= 10 and bool(np.all(column.steps > 0))


def depths(features: list[Column], _: list[Column]) -> Guesses:
    """Depth and time are also measured, as of a lake or a race; an axis runs in order."""
    found = filter(_runs_in_order, named(features, names.DEPTH))
    return with_role(found, Role.DEPTH, Text("Its name and its order mark it as depth or time."))


def _runs_in_order(column: Column) -> bool:
    """Nearly always one way, or down each of many short profiles."""
    rises, falls = int((column.steps > 0).sum()), int((column.steps < 0).sum())
    is_one_way = min(rises, falls) <= 0.1 * (rises + falls)
    return is_one_way or (column.is_grouping and rises >= 1.9 * falls)
