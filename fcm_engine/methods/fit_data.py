"""Prepared rows as the methods see them, with what the fits of a sweep can share."""

import threading
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from fcm_engine.compute.passes import NEAREST, Geometry, squared_distances, weighted_sums
from fcm_engine.compute.rows import Rows, Space
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.wording import Text
from fcm_engine.methods.model import numbering
from fcm_engine.prepare.moments import column_moments, without_unit
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.reading.kinds.levels import ColumnKind

_SAMPLE_ROWS = 6000
_SAMPLE_ROWS_PER_CLUSTER = 200


class FitData:
    def __init__(self, prepared: Prepared, space: Space, rows: Rows | None = None) -> None:
        """`rows` are the prepared rows in that space, if they are already at hand."""
        self.with_far_rows, prepared = prepared, prepared.fitted
        self.prepared, self.space = prepared, space
        weights = None if prepared.weights is None else without_unit(prepared.weights)
        self.rows = rows or Rows.pack(prepared.matrix, space, weights, prepared.has_gaps)
        self.mean, self.spread = mean_and_spread(self.rows)
        # The n of formulas, in which a row of weight 2 is two rows.
        self.size = float(self.rows.count if weights is None else weights.sum())
        self._known_distinct = 0  # rows
        self._shared: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    @classmethod
    def of(cls, prepared: Prepared, standardize: bool) -> FitData:
        """On z-scores without the constant columns, or else only moved to near the origin."""
        matrix = prepared.fitted.matrix
        everything = np.arange(matrix.shape[1])
        if standardize:
            moments = column_moments(matrix, prepared.fitted.weights)
            varying = everything[:1] if moments.constant.all() else everything[~moments.constant]
            unit = moments.unit
            if prepared.transform.projection is None:  # z-scores would magnify rare levels
                is_coded = prepared.transform.columns_of(ColumnKind.SCALE, ColumnKind.CATEGORY)
                unit = np.where(is_coded, 1, unit)
            return cls(prepared, Space(moments.mean, unit, varying))
        some_rows = np.sort(matrix[:: max(len(matrix) // 255, 1)], axis=0)  # gaps sort last
        middle = some_rows[(~np.isnan(some_rows)).sum(axis=0) // 2, everything]
        return cls(prepared, Space(np.nan_to_num(middle), np.ones(len(middle)), everything))

    def notices(self) -> list[Notice]:
        names, kept = self.prepared.transform.names, set(self.space.columns.tolist())
        if dropped := [name for k, name in enumerate(names) if k not in kept]:
            text = Text("Left out as constant: {columns}.", columns=dropped)
            return [Notice("constant_columns", text)]
        return []

    def numbering(self, centers: np.ndarray, spread: float) -> np.ndarray:
        """The order in which to number the clusters of these centers (c, d)."""
        return numbering(centers, self.mean, spread)

    def is_worth_showing(self, snapshots: int) -> bool:
        """Whether to show the newest of an attempt's snapshots while the fit goes on."""
        return True

    def shared[Value](self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Computed once, by whichever thread asks first."""
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._shared:
                self._shared[key] = compute()
            return self._shared[key]

    def covariance(self) -> np.ndarray:
        """Of the whole table, (1, d, d)."""

        def compute() -> np.ndarray:
            sums = weighted_sums(self.rows, Geometry(self.mean[None]), NEAREST, with_scatter=True)
            return sums.scatter / sums.weights[0]

        return self.shared("covariance", compute)

    def sample(self, clusters: int, seed: int) -> Rows:
        """All rows of a small table; else a weighted sample whose J estimates the table's."""
        size = max(_SAMPLE_ROWS, _SAMPLE_ROWS_PER_CLUSTER * clusters)
        if self.rows.count <= 2 * size:
            return self.rows
        sample = self.shared(("sample", size, seed), lambda: self._draw_sample(size, seed))
        # In a table of few distinct rows, the sample can miss the rare ones.
        is_varied = self.shared(("varied", clusters, seed), lambda: has_distinct(sample, clusters))
        return sample if is_varied else self.rows

    def _draw_sample(self, size: int, seed: int) -> Rows:
        # Far rows are drawn more often and weigh less, so that a small distant cluster is seen.
        weights, odds = self.rows.weights, self._preference(self.rows)
        odds *= weights
        ends = np.cumsum(odds, out=odds)
        marks = (np.arange(size) + np.random.default_rng(seed).random(size)) * (ends[-1] / size)
        chosen = np.searchsorted(ends, marks, side="right").clip(max=len(ends) - 1)
        drawn = self.rows.subset(chosen, weights[chosen])
        return drawn.reweighted(ends[-1] / size / self._preference(drawn))

    def _preference(self, rows: Rows) -> np.ndarray:
        """How much more often than by its weight alone each row is drawn."""
        preference = squared_distances(rows, Geometry(self.mean[None]))[0]
        preference += self.spread**2
        return preference

    def require_distinct_rows(self, clusters: int) -> None:
        if (found := self._known_distinct) < clusters:
            found = _distinct_rows(self.prepared.matrix, self.rows.weights, clusters)
            self._known_distinct = found
        if found >= clusters:
            return
        raise InputError(
            Text(
                "{clusters} clusters need as many different rows, and the table has only "
                "{rows:# distinct row|# distinct rows}.",
                clusters=clusters,
                rows=found,
            )
        )


def has_distinct(rows: Rows, clusters: int) -> bool:
    """Whether a sample has a different row for each cluster."""
    return _distinct_rows(rows.by_column().T, rows.weights, clusters) >= clusters


def _distinct_rows(matrix: np.ndarray, weights: np.ndarray, enough: int) -> int:
    """Counts those that have a weight, until there are enough."""
    seen: set[bytes] = set()
    start, step = 0, 2 * enough + 16
    while start < len(matrix) and len(seen) < enough:
        span = slice(start, start + step)
        block = np.ascontiguousarray(matrix[span][weights[span] > 0] + 0.0)  # −0 becomes 0
        seen.update(map(bytes, np.unique(block.view(f"V{8 * matrix.shape[1]}"))))
        start, step = span.stop, min(2 * step, 2**16)
    return len(seen)


def mean_and_spread(rows: Rows) -> tuple[np.ndarray, float]:
    """The spread is the root of the columns' summed variances, or 1 if all rows are equal."""
    mean = weighted_sums(rows, Geometry(np.zeros((1, rows.columns))), NEAREST).means
    around_mean = weighted_sums(rows, Geometry(mean), NEAREST)
    variance = around_mean.objective / around_mean.weights[0]
    vanishes = variance < 1e-250 and _varies(rows)
    if vanishes or not variance < 1e250:
        raise InputError(
            Text("The values are too large or too small to be squared. Scale the columns first.")
        )
    return mean[0], float(np.sqrt(variance)) or 1.0


def _varies(rows: Rows) -> bool:
    values = rows.by_column()[:, rows.weights > 0]
    return bool((np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1)).any())
