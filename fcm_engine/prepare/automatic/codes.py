"""Numbers that stand for no answer on a scale, or for a tool that was off."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from fcm_engine.prepare.automatic.sorted_columns import SortedColumns, by_blocks

_SURE = {99, 999, 9999, -9, -99, -999}  # on a scale, even once
_CUSTOMARY = {*_SURE, 66, 77, 88, 96, 97, 98, 777, 888, 997, 998, -1, -2, -3, -7, -8, -77, -88, -98}
_ONE_DIGIT = {8, 9}  # codes only beside a scale that ends at 5 or below
_FEW = 0.15
_NATURAL_ENDS = [1, 100]  # of shares and percentages
_MOST_CODES = 4  # at one end of a column
_FEWEST_READINGS = 10
_FAR = 3.0  # in ranges of the readings


def find_codes(matrix: np.ndarray, names: Sequence[str]) -> dict[float, list[str]]:
    """For each code in `matrix` (rows, columns), the names of the columns in which it is one."""
    found: dict[float, dict[str, int]] = defaultdict(dict)
    is_customary, is_stuck = by_blocks(_may_have_codes, matrix)
    for k in np.flatnonzero(is_customary | is_stuck).tolist():
        distinct, counts = np.unique(matrix[np.isfinite(matrix[:, k]), k], return_counts=True)
        codes = _no_answers(distinct, counts)
        for code in codes or (_stuck_readings(distinct, counts) if is_stuck[k] else ()):
            found[code][names[k]] = int(counts[np.searchsorted(distinct, code)])
    return {
        code: list(columns)
        for code, columns in sorted(found.items())
        if _is_frequent(code, list(columns.values()))
    }


def _is_frequent(code: float, counts: list[int]) -> bool:
    """The less a number looks like a code, the more often it must occur, in all its columns."""
    if code in _ONE_DIGIT:
        return sum(counts) >= max(3, 2 * len(counts))
    return sum(counts) >= (1 if code in _SURE else 2 if code in _CUSTOMARY else 3)


def _may_have_codes(columns: SortedColumns) -> np.ndarray:
    """(2, columns): whether a customary code is in each, and whether one repeats beyond a gap.

    That spares most columns a closer look.
    """
    values, low, high = columns.values, columns.quantile(0), columns.quantile(1)
    ends = [columns.at(place) for k in range(3) for place in (np.array(k), columns.counts - 1 - k)]
    is_customary = np.isin(ends, [*_CUSTOMARY, *_ONE_DIGIT]).any(axis=0)
    steps = np.diff(values, axis=0)
    is_gap, repeats = steps > (high - low) / 3, steps == 0
    is_stuck = (is_gap[:-1] & repeats[1:]) | (is_gap[1:] & repeats[:-1] & (values[1:-1] < 0))
    return np.array([is_customary & (columns.quantile(0.5) % 1 == 0), is_stuck.any(axis=0)])


def _no_answers(distinct: np.ndarray, counts: np.ndarray) -> list[float]:
    """The customary codes that stand apart from a scale of whole numbers up to 10."""
    if len(distinct) > 11 + 2 * _MOST_CODES or (distinct % 1).any():
        return []
    scale = distinct[(distinct >= 0) & (distinct <= 10)]
    short = scale[~np.isin(scale, [*_ONE_DIGIT])]
    # Many eights and nines are a group of high ratings.
    is_few = counts[np.isin(distinct, [*_ONE_DIGIT])].sum() <= _FEW * counts.sum()
    if len(short) and short[-1] <= 5 and is_few:
        scale = short
    codes = set(distinct.tolist()) - set(scale.tolist())
    typos = codes - _CUSTOMARY - _ONE_DIGIT
    if len(scale) < 2 or counts[np.isin(distinct, [*typos])].sum() > min(2, counts.sum() / 50):
        return []
    # Negative points may belong to the scale: -1, 0, 1, or -2, -1, 1, 2 without a middle.
    is_balanced = scale[0] == 0 or len(scale) < 3 or -distinct[0] == scale[-1]
    return sorted(code for code in codes - typos if not (is_balanced and -5 <= code < 0))


def _stuck_readings(distinct: np.ndarray, counts: np.ndarray) -> list[float]:
    """Values that repeat exactly, far beyond readings that vary. 0, 1 and 100 may be real."""
    if len(distinct) <= _FEWEST_READINGS:
        return []
    ends = [(low, high) for low in range(_MOST_CODES) for high in range(_MOST_CODES)]
    for low, high in sorted(ends[1:], key=sum, reverse=True):
        readings = distinct[low : len(distinct) - high]
        outside = [*range(low), *range(len(distinct) - high, len(distinct))]
        values, spread = distinct[outside], np.ptp(readings)
        gaps = np.maximum(readings[0] - values, values - readings[-1])
        is_impossible = (values < 0) & (readings[0] >= 0)
        is_far = gaps > np.where(is_impossible, 1, _FAR) * spread
        if len(readings) >= _FEWEST_READINGS and is_far.all():
            is_code = is_impossible | (np.abs(values) > np.abs(readings).max())
            # Several far values side by side are a group of rows, however often each occurs.
            is_code &= [_stands_alone(distinct, k, spread) for k in outside]
            is_code &= ~np.isin(values, _NATURAL_ENDS)
            return list(values[is_code & (counts[outside] > 1)].tolist())
    return []


def _stands_alone(distinct: np.ndarray, place: int, spread: float) -> bool:
    value = distinct[place]
    is_near = np.abs(distinct[max(place - 1, 0) : place + 2] - value) <= spread
    return value in _CUSTOMARY or int(is_near.sum()) == 1
