"""The columns along which a row is drawn as a line or a band of colors."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.prepare.transform import Transform
from fcm_engine.steps.sample_names import in_time_order, names_a_time, series_and_time

_MOST_TIMES = 500
_SERIES_GAP = 1.5  # mean steps


@dataclass(frozen=True, eq=False)
class ProfileAxis:
    """Times run in order and lie as far apart as their values; other columns are evenly spaced."""

    transform: Transform
    order: np.ndarray  # (d,) of the transform's columns
    positions: np.ndarray  # (d,) rising from 0, one unit apart on average within a series
    breaks: np.ndarray  # where in that order another series begins

    @classmethod
    def of(cls, transform: Transform) -> ProfileAxis:
        names = transform.columns
        order, even = np.arange(len(names)), np.arange(len(names), dtype=float)
        courses = _time_courses(names, transform.by_row) if len(names) <= _MOST_TIMES else []
        if not courses:
            return cls(transform, order, even, np.arange(0))
        step = sum(np.ptp(times) for times in courses) / (len(names) - len(courses))
        steps = np.concatenate([[_SERIES_GAP, *(np.diff(times) / step)] for times in courses])
        order = np.array([names.index(name) for name in in_time_order(names)])
        breaks = np.cumsum([len(times) for times in courses])[:-1]
        return cls(transform, order, np.cumsum(steps) - _SERIES_GAP, breaks)

    @property
    def names(self) -> list[str]:
        return [self.transform.columns[k] for k in self.order.tolist()]

    @property
    def unit(self) -> str:
        """What the values are."""
        transform = self.transform
        if transform.by_row:
            return tr("Row z-score")
        is_scaled = transform.offset.any() or (transform.divisor != 1).any()
        return tr("Scaled value") if is_scaled else tr("Value")

    def values(self, points: np.ndarray) -> np.ndarray:
        """(k, d) in this order, from points of the prepared matrix."""
        projection = self.transform.projection
        return (points if projection is None else projection.restore(points))[:, self.order]

    def lines(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """x and y (k, …) of the rows of `values` (k, d). No line joins two series."""
        x = self.positions if len(self.order) > 1 else np.array([-0.3, 0.3])
        y = np.insert(np.broadcast_to(values, (len(values), len(x))), self.breaks, np.nan, axis=1)
        return np.broadcast_to(np.insert(x, self.breaks, np.nan), y.shape), y


def _time_courses(names: tuple[str, ...], is_profile: bool) -> list[list[float]]:
    """The rising times of each series. A bare number, as in Q7, is a time only in profiles."""
    read = [series_and_time(name) for name in in_time_order(names)]
    if len(read) < len(names) or any(time is None for _, time in read):
        return []
    if not (is_profile or all(map(names_a_time, names))):
        return []
    courses = [[time or 0 for _, time in group] for _, group in groupby(read, lambda pair: pair[0])]
    is_course = all(len(set(times)) == len(times) > 2 for times in courses)
    return courses if is_course else []
