"""Crisp silhouettes, and the distances between rows that they need."""

import numpy as np

from fcm_engine.compute.layout import TILE
from fcm_engine.compute.pairwise import pairwise_squared
from fcm_engine.compute.passes import Geometry, squared_distances
from fcm_engine.compute.rows import Rows
from fcm_engine.core.threads import parallel_map, spans

# The lower half of the distances (n, n), as blocks of consecutive rows: a block's columns end
# where its rows do.
HalfDistances = list[np.ndarray]


def half_distances(points: np.ndarray) -> HalfDistances:
    """Of (n, d), not squared. Rows that share no column get the mean distance."""
    blocks = spans(len(points), TILE)
    if np.isnan(points).any():
        distances = np.sqrt(pairwise_squared(points))
        distances[np.isnan(distances)] = np.nanmean(distances)
        return [distances[block, : block.stop].copy() for block in blocks]
    rows = Rows.pack(points)

    def up_to(tile: int) -> np.ndarray:
        as_centers = Geometry(np.ascontiguousarray(points[blocks[tile]]))
        squares = squared_distances(rows.view(slice(0, tile + 1)), as_centers)
        return np.sqrt(squares, out=squares)

    return parallel_map(up_to, range(len(blocks)))


def rough_half_distances(points: np.ndarray) -> HalfDistances:
    """Of z-scores (n, d), in single precision, which is ample for a mean silhouette."""
    squares, ones = (points**2).sum(axis=1), np.ones(len(points))
    left = np.column_stack([points, squares, ones]).astype(np.float32)
    right = np.column_stack([-2 * points, ones, squares]).astype(np.float32)
    blocks = (left[block] @ right[: block.stop].T for block in spans(len(points), TILE))
    return [np.sqrt(np.abs(block, out=block), out=block) for block in blocks]


def silhouettes(distances: HalfDistances, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(k, n) for k labellings (k, n) of rows with `weights` (n,); 0 for a row that is alone."""
    counts = labels.max(axis=1) + 1
    # The clusters of all labellings are numbered through, so the distances are read only once.
    firsts = counts.cumsum() - counts
    own = (labels + firsts[:, None], np.arange(len(weights)))
    members, sums = np.zeros((2, counts.sum(), len(weights)), distances[0].dtype)
    members[own] = weights
    for block in distances:
        stop = block.shape[1]
        start = stop - len(block)
        sums[:, :stop] += members[:, start:stop] @ block
        sums[:, start:stop] += members[:, :start] @ block[:, :start].T
    sizes = members.sum(axis=1)
    others = sizes[own[0]] - np.minimum(weights, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        within, means = sums[own] / others, sums / sizes[:, None]
        means[sizes == 0] = means[own] = np.inf
        nearest = np.array([part.min(axis=0) for part in np.split(means, firsts[1:])])
        scores = (nearest - within) / np.maximum(nearest, within)
    return np.where((others > 0) & np.isfinite(scores), scores, 0)
