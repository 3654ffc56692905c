"""Order statistics of many columns at once, on which the automatic rules rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fcm_engine.core.threads import parallel_map
from fcm_engine.prepare.moments import column_spans

FEWEST_VALUES = 10  # Fewer say too little about what is usual.
_WILD_GAP = 2.5  # in ranges of the other values


@dataclass(frozen=True, eq=False)
class SortedColumns:
    """Every statistic is (columns,), and NaN for a column without values."""

    values: np.ndarray  # (rows, columns), ascending, with the gaps last
    counts: np.ndarray  # (columns,) of the values that are no gaps

    @classmethod
    def of(cls, matrix: np.ndarray) -> SortedColumns:
        """Sorts a copy of `matrix` (rows, columns)."""
        values = np.array(matrix, order="F")
        values.sort(axis=0)
        return cls(values, np.count_nonzero(~np.isnan(values), axis=0))

    def at(self, places: np.ndarray) -> np.ndarray:
        """The values at `places` (…, columns), which are held within each column."""
        places = np.clip(places, 0, np.maximum(self.counts - 1, 0))
        return self.values[places, np.arange(len(self.counts))]

    def quantile(self, share: float, skipped: np.ndarray | int = 0) -> np.ndarray:
        """Of all but the `skipped` lowest. Between two values, the one nearer to the median."""
        place = share * (self.counts - skipped - 1)
        return self.at(skipped + (np.ceil if share < 0.5 else np.floor)(place).astype(int))

    def wild_limits(self) -> tuple[np.ndarray, np.ndarray]:
        """Beyond these lie wild values: a tenth at most, across a wide gap from all the others."""
        tenth, last = self.counts // 10, self.counts - 1
        steps = np.arange(max(tenth.max(initial=0), 1))[:, None]
        limits = []
        for sign, start, opposite in ((-1, tenth, last - tenth), (1, last - tenth, tenth)):
            inner, outer = self.at(start + sign * steps), self.at(start + sign * (steps + 1))
            reach = np.abs(inner - self.at(opposite))
            is_gap = (np.abs(outer - inner) > _WILD_GAP * reach) & (reach > 0)
            limits.append(sign * np.min(sign * inner, axis=0, where=is_gap, initial=np.inf))
        return limits[0], limits[1]


def by_blocks(rule: Callable[[SortedColumns], np.ndarray], matrix: np.ndarray) -> np.ndarray:
    """What a rule gives, (…, columns), for `matrix` (rows, columns), sorted a few at a time."""

    def apply(span: slice) -> np.ndarray:
        with np.errstate(all="ignore"):
            return rule(SortedColumns.of(matrix[:, span]))

    return np.concatenate(parallel_map(apply, column_spans(*matrix.shape)), axis=-1)


def mean_and_deviation(values: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(columns,) each, of the cells of `values` (rows, columns) in the mask `chosen`."""
    count = np.count_nonzero(chosen, axis=0)
    mean = np.sum(values, axis=0, where=chosen) / count
    return mean, np.sqrt(np.sum((values - mean) ** 2, axis=0, where=chosen) / count)
