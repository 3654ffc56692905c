"""Headers made of numbers: years, times, wavelengths, or just 1, 2, 3.

`rows` holds the values (columns, rows) of the row in question and of those below it.
"""

import re

import numpy as np

_AXIS_LABEL = re.compile(
    r"(?i)(times?|time.?points?|hours?|days?|years?|dose|depth|wave(length|number)s?|时间|年份|波长)"
    r"\s*([(\[（].*)?"
)
_DETAIL_LABEL = re.compile(
    r"(?i)(lower |upper )?detection( limits?)?|lod|loq|mdl|eweight|[检檢]出限"
)


def is_numbered_header(rows: np.ndarray, *, hinted: bool) -> bool:
    """`hinted`: the row also has a name over a number column, or an empty corner cell."""
    first, rest = _split(rows)
    if len(first) < 2 or not rest.size:
        return False
    is_whole = bool(np.all(first % 1 == 0))
    is_count = is_whole and first[0] in (0, 1) and bool(np.all(np.diff(first) == 1))
    is_rounder = is_whole and np.mean(rest % 1 > 0) > 0.7
    is_apart = _share_apart(first, rest) > 0.6
    if not _is_ordered(first):
        return hinted and is_apart
    if is_years(rows) or (is_count and is_rounder):
        return True
    if _is_even_alone(first, rest):
        return len(first) >= 5 or hinted or is_rounder or is_apart
    return (hinted or len(first) >= 4) and (is_apart or (is_rounder and len(first) >= 3))


def is_years(rows: np.ndarray) -> bool:
    """Whether the first row is a run of years, and the others are not."""
    first, rest = _split(rows)
    if len(first) < 2 or not rest.size or np.any(first % 1) or _share_of_years(first) < 1:
        return False
    return _is_ordered(first) and np.abs(np.diff(first)).min() <= 10 and _share_of_years(rest) < 0.1


def is_numbered_subheader(label: str, rows: np.ndarray) -> bool:
    """Below a real header the row is far more likely to be data, so this asks for more."""
    first, rest = _split(rows)
    if _DETAIL_LABEL.fullmatch(label):
        return True
    if len(first) < 3 or not rest.size:
        return False
    if _AXIS_LABEL.fullmatch(label):
        return _is_ordered(first) or _share_apart(first, rest) > 0.5
    return len(first) >= 5 and _is_even_alone(first, rest) and _share_apart(first, rest) > 0.6


def _split(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    known = np.clip(rows[~np.isnan(rows[:, 0])], -1e300, 1e300)
    return known[:, 0], known[:, 1:]


def _is_ordered(row: np.ndarray) -> bool:
    steps = np.diff(row)
    return bool(np.all(steps > 0) or np.all(steps < 0))


def _is_even_alone(first: np.ndarray, rest: np.ndarray) -> bool:
    steps = np.diff(np.column_stack([first, rest]), axis=0)
    even = np.isclose(steps, steps[0], rtol=0.02, atol=0).all(axis=0) & (steps[0] != 0)
    return len(first) >= 3 and bool(even[0]) and even[1:].mean() < 0.1


def _share_of_years(values: np.ndarray) -> float:
    return float(np.mean((values >= 1800) & (values <= 2100)))


def _share_apart(first: np.ndarray, rest: np.ndarray) -> float:
    """The share of columns in which the first value lies well outside all the others."""
    if rest.shape[1] < 4:
        return 0
    low, high = np.fmin.reduce(rest, axis=1), np.fmax.reduce(rest, axis=1)
    margin = (high - low) / 2
    return float(np.mean((first < low - margin) | (first > high + margin)))
