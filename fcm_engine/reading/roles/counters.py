"""Bookkeeping that shows in the values: they only count, only grow, or hold still in blocks."""

import re

import numpy as np

from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles import names
from fcm_engine.reading.roles.column import Column, Guesses
from fcm_engine.reading.roles.families import numbered_series
from fcm_engine.reading.table import ColumnRole

_ENOUGH_ROWS = 30  # in fewer, a measurement may do any of this by chance
_LONG_BLOCK = 50  # rows
_TOP = 200  # rows that rule out most columns, without a pass over the rest
# Also the ends of "cell number" and "amino", so the values must agree.
_ID = re.compile(r"(?!.*(acid|lipid|oid|solid|liquid|fluid|paid|bid)$).*id")
_NUMBERING = re.compile(rf"{_ID.pattern}|.*(no|nr|num|nbr|number|key|serial|[号號])|index|seq")
_RANK = re.compile(r"(.* )?rank(ing)?( .*)?|.*(排名|名次)")  # counts too, but is a result

_COUNTS = ColumnRole(Role.IGNORED, Text("Its values only count: 1, 2, 3 and so on."))
_SERIAL = ColumnRole(Role.IGNORED, Text("Its values look like serial numbers or time stamps."))
_CONSTANT = ColumnRole(Role.IGNORED, Text("It has the same value in every row."))
_SETTING = ColumnRole(Role.IGNORED, Text("It holds still for long stretches, as a setting does."))


def counters(features: list[Column], _: list[Column]) -> Guesses:
    """Row numbers in any order, numbers of blocks, serial numbers and time stamps."""
    whole = [c for c in _lone(features) if c.is_whole and len(c.values) >= _ENOUGH_ROWS]
    whole = [column for column in whole if not _RANK.fullmatch(column.words)]
    shuffled = [column for column in whole if _takes_each_number_once(column)]
    # Several such columns are rankings.
    counting = [c for c in shuffled if len(shuffled) == 1 or _NUMBERING.fullmatch(c.words)]
    rest = [column for column in whole if not _takes_each_number_once(column)]
    counting += [column for column in rest if _numbers_blocks(column) or _counts_on(column)]
    found = {column.name: _SERIAL for column in whole if _is_serial(column)}
    return found | {column.name: _COUNTS for column in counting}


def instrument_settings(features: list[Column], columns: list[Column]) -> Guesses:
    """Constants; and in a log, whose rows are not sorted by value, what seldom changes."""
    axes = (names.DEPTH, names.DATE, names.GEOGRAPHIC)
    is_log = any(axis.fullmatch(column.words) for column in columns for axis in axes)
    found = {}
    for column in _lone(features):
        assert column.numbers is not None
        # Gaps may stand for another value: an unticked box, or one below a detection limit.
        if len(column.values) < max(_ENOUGH_ROWS, len(column.numbers)):
            continue
        if np.count_nonzero(np.diff(column.values[:_TOP])) > _TOP // 10:
            continue
        changes = np.flatnonzero(column.steps)
        if not changes.size:
            # A profile that is relative to its start begins with a column of 0, 1 or 100.
            if column is features[0] and column.values[0] in (0, 1, 100):
                continue
            found[column.name] = _CONSTANT
        elif is_log and column.distinct <= 20:
            blocks = np.diff(changes, prepend=-1, append=len(column.steps))
            if np.median(blocks) >= _LONG_BLOCK and np.percentile(blocks, 25) >= _LONG_BLOCK / 5:
                found[column.name] = _SETTING
    return found


def _lone(features: list[Column]) -> list[Column]:
    """One pixel or one question of a numbered series is no bookkeeping, whatever it holds."""
    in_series = {column.name for column in numbered_series(features)}
    return [column for column in features if column.name not in in_series]


def _takes_each_number_once(column: Column) -> bool:
    low, high = column.limits
    return bool(low in (0, 1) and high - low == len(column.values) - 1 and column.is_unique)


def _counts_on(column: Column) -> bool:
    """Mostly one more than in the row above, though it may skip or start again."""
    return bool(np.mean(np.diff(column.values[: 10 * _TOP]) == 1) > 0.7 and column.distinct >= 20)


def _numbers_blocks(column: Column) -> bool:
    """1, 1, 2, 2, 2, 3, as passes are numbered. A sorted rating does that too, but stops early."""
    if column.values[0] not in (0, 1) or np.any(np.diff(column.values[:_TOP]) < 0):
        return False
    is_named = bool(_NUMBERING.fullmatch(column.words))
    rises = column.steps[column.steps != 0]
    if len(rises) < (2 if is_named else 11) or rises.min() < 0:
        return False
    # Sorted counts thin out towards the largest, and numbered blocks do not.
    is_even = np.median(column.values) >= column.values[-1] / 3
    return bool(is_even and np.mean(rises == 1) >= (0.7 if is_named else 1))


def _is_serial(column: Column) -> bool:
    """Amounts of many digits differ in their first ones."""
    low, high = column.limits
    if low >= 1e8 and high < 1.02 * low:
        return True
    is_clock = low >= 5e8 and high < 1.5 * low and len(column.values) > _TOP  # seconds since 1970
    if is_clock and np.mean(column.steps >= 0) > 0.99:
        return True
    widest = 10 if _ID.fullmatch(column.words) else 2
    return bool(low >= 1e5 and high < widest * low and _NUMBERING.fullmatch(column.words))
