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
        first = self._means(matrix, matrix, smoothing, _FREE, _FALLOFF)
        return self._means(first, first, smoothing, 0, _FALLOFF / 2)

    def blend(
        self,
        matrix: np.ndarray,
        smoothing: Smoothing,
        shares_of: SharesOf,
        receive: Receiver,
        only: np.ndarray | None = None,
    ) -> None:
        shares = shares_of(matrix)
        for _ in range(math.ceil(self._wanted(smoothing.strength) / _MOST_NEIGHBORS)):
            shares = self._means(matrix, shares, smoothing, 0, _BLEND_FALLOFF)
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

    def _means(
        self,
        guide: np.ndarray,
        values: np.ndarray,
        smoothing: Smoothing,
        free: float,
        falloff: float,
    ) -> np.ndarray:
        """Of `values` (n, k), weighted by likeness in `guide` (n, d)."""
        neighbors, result = self._neighbors(smoothing), values.copy(order="K")
        guide, values = np.ascontiguousarray(guide), np.ascontiguousarray(values)

        def average(span: slice) -> None:
            own = self._placed[span]
            is_found = neighbors[span] >= 0
            others = np.where(is_found, neighbors[span], own[:, None])
            steps = guide.take(others, axis=0) - guide[own, None]
            squares = np.einsum("ijk,ijk->ij", steps, steps) / smoothing.noise**2
            weights = (1 + (squares - free).clip(0, 1e30) / (8 * falloff)) ** -8 * is_found
            # A row counts like its likest neighbor, so one that is like none does not stay put.
            own_weight = np.where(is_found.any(axis=1), weights.max(axis=1), 1)[:, None]
            sums = np.einsum("ij,ijk->ik", weights, values.take(others, axis=0))
            total = weights.sum(axis=1, keepdims=True) + own_weight
            result[own] = (sums + own_weight * values[own]) / total

        width = neighbors.shape[1] * max(guide.shape[1], values.shape[1])
        parallel_map(average, row_spans(len(neighbors), width))
        return result
