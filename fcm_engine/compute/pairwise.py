"""Distances between all pairs of a few thousand sampled rows."""

import numpy as np

from fcm_engine.compute.passes import NEAREST, Geometry, evaluate
from fcm_engine.compute.rows import Rows
from fcm_engine.core.threads import parallel_map, spans


def uniform_sample(count: int, size: int, seed: int) -> np.ndarray:
    """Sorted indices of `size` rows, or of all if there are no more."""
    if count <= size:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, size, replace=False))


def pairwise_squared(points: np.ndarray) -> np.ndarray:
    """From (n, d) to (n, n).

    With gaps: over the columns that both rows have, scaled up; NaN if they share none.
    """
    gaps = np.isnan(points)
    if gaps.any():
        seen, values = (~gaps).astype(float), np.where(gaps, 0, points)
        squares = values**2 @ seen.T
        sums = (squares + squares.T - 2 * (values @ values.T)).clip(min=0)
        common = seen @ seen.T
        return sums * points.shape[1] / np.where(common > 0, common, np.nan)
    rows, distances = Rows.pack(points), np.empty((len(points), len(points)))

    def fill(span: slice) -> None:
        centers = np.ascontiguousarray(points[span])
        evaluate(rows, Geometry(centers), NEAREST, distances=distances[span].T)

    parallel_map(fill, spans(len(points), 64))
    return distances
