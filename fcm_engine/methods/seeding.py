"""Where centers start, and where one goes when it is moved."""

import math

import numpy as np

from fcm_engine.compute.passes import Geometry, nearest_distances, squared_distances
from fcm_engine.compute.rows import Rows
from fcm_engine.core.threads import check_stop
from fcm_engine.methods.update_rule import Prototypes, UpdateRule

_CANDIDATES = 4


def draw(rng: np.random.Generator, odds: np.ndarray, count: int) -> np.ndarray:
    """Indices drawn in proportion to the odds."""
    ends = odds.cumsum()
    return ends[:-1].searchsorted(rng.random(count) * ends[-1], side="right")


def as_centers(rows: Rows, indices: np.ndarray) -> np.ndarray:
    """A gap takes the origin's value, which lies in the middle of the table."""
    centers = np.ascontiguousarray(rows.take(indices))
    return np.nan_to_num(centers) if rows.has_gaps else centers


def kmeans_plus_plus(rows: Rows, clusters: int, rng: np.random.Generator) -> np.ndarray:
    """Centers (c, d). Of a few drawn rows, each new one is the row that helps most."""
    centers = [as_centers(rows, draw(rng, rows.weights, 1))[0]]
    nearest = squared_distances(rows, Geometry(centers[0][None]))[0]
    for _ in range(clusters - 1):
        drawn = draw(rng, nearest * rows.weights, 2 + int(math.log(clusters)))
        center, nearest = _most_helpful(rows, drawn, nearest)
        centers.append(center)
    return np.array(centers)


def _most_helpful(
    rows: Rows, drawn: np.ndarray, nearest: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The drawn row that, as one more center, lowers `nearest` most; and the lowered distances."""
    candidates = as_centers(rows, drawn)
    distances = np.minimum(squared_distances(rows, Geometry(candidates)), nearest)
    best = (distances @ rows.weights).argmin()
    return candidates[best], distances[best]


def random_memberships(rows: Rows, clusters: int, m: float, rng: np.random.Generator) -> np.ndarray:
    """The centers of a random partition, as the textbooks start."""
    moments, pull = np.zeros((2, clusters, rows.columns))
    for block in rows.blocks(clusters + rows.columns):
        check_stop()
        u = rng.random((block.count, clusters))
        w = (u / u.sum(axis=1, keepdims=True)) ** m * block.weights[:, None]
        values = block.by_column()
        gaps = np.isnan(values)
        moments += (np.where(gaps, 0, values) @ w).T
        pull += (~gaps @ w).T
    return moments / np.where(pull > 0, pull, 1)


def reseed_empty(
    rows: Rows, update_rule: UpdateRule, weights: np.ndarray, update: Prototypes
) -> np.ndarray:
    """Centers (c, d), with the one whose weight is 0 on the row that is worst served."""
    distances = nearest_distances(rows, update_rule.geometry(update)) * (rows.weights > 0)
    centers = update.centers.copy()
    centers[weights.argmin()] = as_centers(rows, distances.argmax(keepdims=True))[0]
    return centers


class Swaps:
    """Proposes moving a center that is hardly needed into a cluster that has a large error."""

    # After each failure, the next cheapest center or the next worst cluster has its turn.
    TURNS = ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1))

    def __init__(self, rows: Rows, update_rule: UpdateRule, prototypes: Prototypes) -> None:
        self._rows, self._centers = rows, prototypes.centers
        self._covariances = prototypes.covariances
        distances = squared_distances(rows, update_rule.geometry(prototypes))
        nearest, second = np.full((2, rows.count), np.inf)
        for line in distances:
            np.minimum(second, np.maximum(nearest, line), out=second)
            np.minimum(nearest, line, out=nearest)
        owned = distances == nearest
        self._owned, self._nearest = owned, nearest
        self._cheapest = np.argsort(owned @ ((second - nearest) * rows.weights), kind="stable")
        self._worst = np.argsort(-(owned @ (nearest * rows.weights)), kind="stable")

    def propose(self, failures: int, rng: np.random.Generator) -> Prototypes:
        """Of which one has moved, and has taken the shape of the cluster that it entered."""
        cost_rank, target_rank = self.TURNS[failures]
        moved = self._cheapest[cost_rank % len(self._centers)]
        targets = self._worst[self._worst != moved]
        target = targets[target_rank % len(targets)]
        # Not by memberships: a small far cluster has little of them in any cluster.
        drawn = draw(rng, self._owned[target] * self._nearest * self._rows.weights, _CANDIDATES)
        centers = self._centers.copy()
        centers[moved] = _most_helpful(self._rows, drawn, self._nearest)[0]
        shapes = self._covariances
        if shapes is not None and len(shapes) > 1:
            shapes = shapes.copy()
            shapes[moved] = shapes[target]
        return Prototypes(centers, shapes)
