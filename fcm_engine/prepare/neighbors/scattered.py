"""Neighbors among points on a map or along a depth: the nearest rows of the same group."""

import math

import numpy as np

from fcm_engine.compute.pairwise import uniform_sample
from fcm_engine.core.memory import require_memory
from fcm_engine.core.threads import parallel_map, row_spans, spans
from fcm_engine.prepare.neighbors.definition import Neighbors, Receiver, SharesOf, Smoothing

_SAMPLE_ROWS = 4000
_MOST_NEIGHBORS = 48  # More are reached by repeating the mean.
_GAP = 3.0  # times the usual distance of the furthest neighbor
# In variances of the noise. Two noisy copies of one value differ by 2.
_FREE, _FALLOFF, _BLEND_FALLOFF = 2.0, 2.0, 2.0


class ScatteredNeighbors(Neighbors):
    """Finds each row's nearest rows in a k-d tree."""

    def __init__(self, places: np.ndarray, groups: np.ndarray) -> None:
        """`places` is (n, 1 or 2). In `groups` (n,), −1 marks a row that stands alone."""
        from scipy.spatial import KDTree

        self._axes, self._placed = places.shape[1], np.flatnonzero(groups >= 0)
        places, groups = places[self._placed], groups[self._placed]
        # One more axis puts the groups further apart than any two rows of one group are.
        self._extent = float(np.ptp(places, axis=0).sum()) * 1.01 + 1 if len(places) else 1.0
        self._tree = KDTree(np.column_stack([places, 2 * self._extent * groups]))
        self._found: dict[Smoothing, np.ndarray] = {}
        self._blending: dict[Smoothing, np.ndarray] = {}

    def _wanted(self, strength: float) -> int:
        """How many rows lie within the radius, where they are evenly spaced."""
        return 2 * math.ceil(2 * strength) if self._axes == 1 else max(round(12 * strength**2), 4)

    def _nearest(
        self, chosen: np.ndarray, count: int, reach: float = math.inf
    ) -> tuple[np.ndarray, np.ndarray]:
        """Distances and prepared rows (m, count) for some placed rows; ∞ and −1 for no row."""
        limit = min(reach * 1.000001 + 1e-100, self._extent)
        distances, found = self._tree.query(
            self._tree.data[chosen], count + 1, distance_upper_bound=limit
        )
        # Among rows in one place, the row itself need not come first.
        others = np.argsort(found == chosen[:, None], axis=1, kind="stable")[:, :count]
        distances, found = (np.take_along_axis(part, others, 1) for part in (distances, found))
        return distances, np.where(distances < math.inf, self._placed.take(found, mode="clip"), -1)

    def _sample(self) -> np.ndarray:
        return uniform_sample(len(self._placed), _SAMPLE_ROWS, 0)

    def sampled_pairs(self) -> tuple[np.ndarray, np.ndarray]:
        if not len(chosen := self._sample()):
            return np.zeros((1, 1, 1), int), np.full((1, 1, 1), -1)
        others = self._nearest(chosen, 2 if self._axes == 1 else 8)[1]
        return self._placed[chosen][None, :, None], others[None]

    def reach_for(self, strength: float) -> float:
        if not len(chosen := self._sample()):
            return 0.0
        distances = self._nearest(chosen, min(self._wanted(strength), _MOST_NEIGHBORS))[0]
        return _GAP * float(np.median(np.where(distances < math.inf, distances, 0).max(axis=1)))

    def filtered(self, matrix: np.ndarray, smoothing: Smoothing) -> np.ndarray:
        # The first means are surer than single rows, so they say better which rows are alike.
        first = self._means(matrix, self._likeness(matrix, smoothing, _FREE, _FALLOFF), smoothing)
        return self._means(first, self._likeness(first, smoothing, 0, _FALLOFF / 2), smoothing)

    def blend(
        self,
        matrix: np.ndarray,
        smoothing: Smoothing,
        shares_of: SharesOf,
        receive: Receiver,
        only: np.ndarray | None = None,
    ) -> None:
        if smoothing not in self._blending:  # All the runs that share it share the matrix too.
            self._blending[smoothing] = self._likeness(matrix, smoothing, 0, _BLEND_FALLOFF)
        shares = shares_of(matrix)
        for _ in range(math.ceil(self._wanted(smoothing.strength) / _MOST_NEIGHBORS)):
            shares = self._means(shares, self._blending[smoothing], smoothing)
        chosen = np.arange(len(matrix)) if only is None else only
        receive(chosen, shares[chosen])

    def _neighbors(self, smoothing: Smoothing) -> np.ndarray:
        """(placed rows, count), found once for all the runs that share them."""
        if smoothing not in self._found:
            count = min(self._wanted(smoothing.strength), _MOST_NEIGHBORS)
            require_memory(len(self._placed), count / 2)
            found = np.empty((len(self._placed), count), np.int32)

            def find(span: slice) -> None:
                chosen = np.arange(span.start, span.stop)
                found[span] = self._nearest(chosen, count, smoothing.reach)[1]

            parallel_map(find, spans(len(found), 4096))
            self._found[smoothing] = found
        return self._found[smoothing]

    def _likeness(
        self, guide: np.ndarray, smoothing: Smoothing, free: float, falloff: float
    ) -> np.ndarray:
        """The weight of each of the `_neighbors`, by how like its row it is in `guide` (n, d)."""
        neighbors, guide = self._neighbors(smoothing), np.ascontiguousarray(guide)
        require_memory(*neighbors.shape)
        weights = np.empty(neighbors.shape)

        def weigh(span: slice) -> None:
            steps = guide.take(self._others(neighbors, span), axis=0)
            steps -= guide[self._placed[span], None]
            squares = np.einsum("ijk,ijk->ij", steps, steps) / smoothing.noise**2
            weights[span] = (1 + (squares - free).clip(0, 1e30) / (8 * falloff)) ** -8
            weights[span] *= neighbors[span] >= 0

        parallel_map(weigh, row_spans(len(neighbors), neighbors.shape[1] * guide.shape[1]))
        return weights

    def _others(self, neighbors: np.ndarray, span: slice) -> np.ndarray:
        """For some placed rows: their neighbors, and the row itself where there is none."""
        return np.where(neighbors[span] >= 0, neighbors[span], self._placed[span, None])

    def _means(self, values: np.ndarray, likeness: np.ndarray, smoothing: Smoothing) -> np.ndarray:
        """Of `values` (n, k) over each row and its neighbors."""
        from scipy.sparse import csr_array

        neighbors, result = self._neighbors(smoothing), values.copy(order="K")
        values = np.ascontiguousarray(values)

        def average(span: slice) -> None:
            own, weights = self._placed[span], likeness[span]
            # A row counts like its likest neighbor, so one that is like none does not stay put.
            own_weight = np.where(neighbors[span].max(axis=1) >= 0, weights.max(axis=1), 1)[:, None]
            starts = np.arange(len(own) + 1) * weights.shape[1]
            entries = (weights.ravel(), self._others(neighbors, span).ravel(), starts)
            sums = csr_array(entries, (len(own), len(values))) @ values
            total = weights.sum(axis=1, keepdims=True) + own_weight
            result[own] = (sums + own_weight * values[own]) / total

        parallel_map(average, row_spans(*neighbors.shape))
        return result
