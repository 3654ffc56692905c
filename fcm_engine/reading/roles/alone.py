"""The role that a column has by its own name and values, whatever stands beside it."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from fcm_engine.core.wording import Text
from fcm_engine.reading.kinds import levels
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles import names
from fcm_engine.reading.roles.column import Column
from fcm_engine.reading.table import ColumnRole

FEATURE = ColumnRole(Role.FEATURE, Text("It holds numbers."))
TEXT = ColumnRole(Role.IGNORED, Text("It holds text."))
CODES = ColumnRole(Role.IGNORED, Text("Its numbers are codes for categories."))
DATE = ColumnRole(Role.DEPTH, Text("It holds dates or times."))
_GROUPS = ColumnRole(
    Role.IGNORED, Text("It names groups. Make it the known class if they are the true ones.")
)
_DATE_TEXT = r"\d{1,4}[-/.年]\w{1,3}[-/.月]\d{1,4}日?([ T].*)?|\d{4}-\d\d|\d{1,2}(:\d\d){1,2}.*"
_MOST_SEXES = 6  # codes, with those for no answer


def role_of(column: Column) -> ColumnRole:
    """`FEATURE`, `TEXT` and `CODES` are first guesses, which the other columns may overrule."""
    words, is_text = column.words, column.numbers is None
    if column.is_beside:
        return ColumnRole(Role.IGNORED, Text("It holds notes beside the table."))
    if not column.values.size:
        return ColumnRole(Role.IGNORED, Text("It is empty."))
    is_label = is_text or column.is_whole
    if names.CLASS.fullmatch(words) and (is_label or column.is_grouping):
        return ColumnRole(Role.CLASS, Text("Its name says that it holds classes."))
    if is_label and names.CLASS_SYNONYM.fullmatch(words) and _has_classes(column):
        return ColumnRole(Role.CLASS, Text("Its name and its few values suggest classes."))
    if is_label and names.GROUP.fullmatch(words) and _has_classes(column):
        return _GROUPS
    if is_label and names.ATTRIBUTE.fullmatch(words) and _has_classes(column):
        return TEXT if is_text else CODES
    if names.IDENTIFIER.fullmatch(words) and (is_label or _is_mostly_whole(column)):
        return ColumnRole(Role.IDENTIFIER, Text("Its name says that it identifies rows."))
    if is_text:
        return _text_role(column)
    if _is_date(column):
        return DATE
    if column.is_whole and column.is_coded and _is_code(column):
        return ColumnRole(Role.IDENTIFIER, Text("Leading zeros or many digits mark it as a code."))
    if column.is_whole and names.CATEGORY.fullmatch(words) and column.distinct <= _MOST_SEXES:
        return CODES
    return FEATURE


def _is_mostly_whole(column: Column) -> bool:
    """Samples 2.1 and 2.2 are the halves of sample 2."""
    return bool(np.mean(column.values % 1 == 0) > 0.75)


def _has_classes(column: Column) -> bool:
    if column.numbers is None:
        return not column.is_unique or column.is_grouping
    # A count of species takes many values, and does not start at 0 or 1.
    is_numbered = column.lies_in(-1, column.distinct) and not column.is_unique
    return is_numbered or (column.is_grouping and column.distinct <= 20)


def _is_code(column: Column) -> bool:
    """Bearings are also written 045, and long numbers of very different sizes are amounts."""
    if names.BEARING.search(column.words):
        return False
    low, high = column.limits
    return bool(low >= 0 and (high < 1e15 or high < 1e3 * low))


def _text_role(column: Column) -> ColumnRole:
    spread = column.values.iloc[:: 1 + len(column.values) // 200]
    if names.DATE.fullmatch(column.words) or spread.str.fullmatch(_DATE_TEXT).mean() > 0.8:
        return DATE
    if column.distinct > 0.9 * len(column.values):
        is_worded = column.values.iloc[:200].str.count(" ").median() >= 5
        if is_worded or names.FREE_TEXT.fullmatch(column.words):
            return TEXT
        return ColumnRole(Role.IDENTIFIER, Text("It holds a different text for each row."))
    return TEXT


def _is_date(column: Column) -> bool:
    if names.DATE.fullmatch(column.words):
        return column.limits[0] > 1000  # a heading date in days is a measurement
    if not column.is_whole:
        return False
    if is_calendar(column, names.CALENDAR) or _is_time_of_day(column):
        return True
    if len(column.values) < 5 or not column.lies_in(1900_01_01, 2100_12_31):
        return False
    months, days = column.values // 100 % 100, column.values % 100
    return bool(np.all((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)))


def _is_time_of_day(column: Column) -> bool:
    """Written as hhmm or hhmmss, so that no value ends in 60 to 99."""
    if not (names.CLOCK.fullmatch(column.words) and column.lies_in(0, 24_00_00)):
        return False
    values = column.values
    fits = np.all(values % 100 < 60) and np.all(values // 100 % 100 < 60)
    return bool(fits and values.max() >= 6_00 and column.distinct >= 12)


def is_calendar(column: Column, parts: Iterable[tuple[re.Pattern[str], int, int]]) -> bool:
    """Whether it has the name of one of the `parts` of a date, and lies in that part's range."""
    return any(
        pattern.fullmatch(column.words) and column.values.size and column.lies_in(low, high)
        for pattern, low, high in parts
    )


def holds_codes(name: str, frame: pd.DataFrame) -> bool:
    """Whether a number column is named as a category, as sex is, and has few values."""
    words = names.words(name)
    if not any(p.fullmatch(words) for p in (names.CATEGORY, names.GROUP, names.ATTRIBUTE)):
        return False
    return bool(frame[name].nunique() <= levels.FEW_LEVELS and not (frame[name] % 1 > 0).any())
