"""Crisp clusters described as Gaussians: how far apart they lie, and how well that fits them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcm_engine.choosing.references import rounding_steps
from fcm_engine.core.threads import check_stop

# The halves of one Gaussian have a gap of 2.65, those of one uniform cluster 3.46.
PIECES = 2.75
APART = 3.25
CLEARLY_APART = 3.7
FEWEST_ROWS = 5

_MOST_COMPONENTS = 20
_ROWS_PER_COMPONENT = 10  # with fewer, some axis parts any two clusters
_NEIGHBOURS = 9  # so up to ten clusters, every pair is measured
_FLOOR = 1e-12  # of the table's variance


@dataclass(frozen=True, eq=False)
class Components:
    """A sample of rows on its leading principal components."""

    points: np.ndarray  # (n, d)
    # (d, d) the variance that rounding hides. Without it, every level of a rating or of a yes/no
    # column would be a cluster of no width.
    rounding: np.ndarray

    @classmethod
    def of(cls, points: np.ndarray) -> Components:
        """From (n, columns), which it overwrites. Gaps count as the column's mean."""
        steps = rounding_steps(points)
        points -= np.nansum(points, axis=0) / np.maximum((~np.isnan(points)).sum(axis=0), 1)
        np.nan_to_num(points, copy=False)
        unit = np.sqrt(np.vdot(points, points) / len(points)) or 1.0
        points /= unit
        axes = _leading_axes(points)
        rounding = (axes.T * (steps / unit) ** 2 / 12) @ axes
        return cls(points @ axes, rounding + _FLOOR * np.eye(axes.shape[1]))


def _leading_axes(points: np.ndarray) -> np.ndarray:
    """(columns, d). A table of few columns keeps them, since roundness is judged along them."""
    rows, columns = points.shape
    kept = min(max(rows // _ROWS_PER_COMPONENT, 2), _MOST_COMPONENTS)
    if columns <= kept:
        return np.eye(columns)
    axes = np.random.default_rng(0).normal(size=(columns, 2 * kept))
    for _ in range(3):  # Subspace iteration: a whole decomposition of a wide table is slow.
        check_stop()
        axes = np.linalg.qr(points.T @ (points @ axes))[0]
    turn = np.linalg.svd(points @ axes, full_matrices=False)[2]
    return axes @ turn[:kept].T


class Gaussians:
    """The sizes, means and scatters of the clusters in `labels` (n,), with `weights` (n,)."""

    def __init__(
        self, components: Components, labels: np.ndarray, weights: np.ndarray, c: int
    ) -> None:
        self._rounding = components.rounding
        self._d = d = components.points.shape[1]
        self._members = []
        self._sizes = np.bincount(labels, weights, c)
        self._means, self._scatters = np.zeros((c, d)), np.zeros((c, d, d))
        for k in np.flatnonzero(self._sizes):
            own = (labels == k) & (weights > 0)
            points, counts = components.points[own], weights[own]
            self._means[k] = counts @ points / self._sizes[k]
            points -= self._means[k]
            self._scatters[k] = (points.T * counts) @ points + self._sizes[k] * self._rounding
            self._members.append((points, counts))
        self._n = self._sizes.sum()

    def least_gap(self, of_cluster: int | None = None) -> float:
        """Between the two closest clusters, along the axis that parts them best.

        The unit is the mean of their standard deviations on that axis. A cluster of very few rows
        is no evidence of a gap, and gives 0. With `of_cluster`, only that one's gaps count.
        """
        sizes, scatters, c = self._sizes, self._scatters, len(self._sizes)
        if c < 2 or sizes.min() < FEWEST_ROWS:
            return 0.0
        lengths = (self._means**2).sum(axis=1)
        apart = lengths - 2 * self._means @ self._means.T
        np.fill_diagonal(apart, np.inf)
        nearest = np.argsort(apart, axis=1)[:, : min(_NEIGHBOURS, c - 1)]
        i, k = np.repeat(np.arange(c), nearest.shape[1]), nearest.ravel()
        differences = self._means[i] - self._means[k]
        pooled = self._shrunk(scatters[i] + scatters[k], sizes[i] + sizes[k])
        axes = np.linalg.solve(pooled, differences[:, :, None])[:, :, 0]
        deviations = sum(
            np.sqrt(np.einsum("pi,pij,pj->p", axes, scatters[side], axes) / sizes[side])
            for side in (i, k)
        )
        gaps = np.einsum("pi,pi->p", axes, differences) / (deviations / 2)
        gaps = np.nan_to_num(gaps / self._chance(np.minimum(sizes[i], sizes[k])))
        return float((gaps if of_cluster is None else gaps[i == of_cluster]).min())

    def completed_likelihood(self) -> float:
        """ICL with one covariance for all clusters: the log-likelihood less BIC's penalty."""
        c, d = self._means.shape
        return self._likelihood(self._pooled) - self._penalty(c * (d + 1) + d * (d + 1) / 2)

    def own_likelihood(self) -> float:
        """The log-likelihood with a covariance for each cluster; it compares fits of one c."""
        prior = self._d + 2  # rows' worth of the pooled covariance, for the small clusters
        own = (self._scatters + prior * self._pooled) / (self._sizes + prior)[:, None, None]
        return self._likelihood(own)

    def shape_evidence(self) -> float:
        """By BIC: above 0 if columns are correlated within clusters, or their shapes differ."""
        c, d = self._means.shape
        parameters = d * (d + 1) / 2
        plain = self._likelihood(np.diag(self._pooled.diagonal())) - self._penalty(d)
        alike = self._likelihood(self._pooled) - self._penalty(parameters)
        return max(alike, self.own_likelihood() - self._penalty(c * parameters)) - plain

    def divisible(self) -> int:
        """How many clusters fall into two parts, clearly apart, along their longest axis."""
        count = 0
        for points, counts in self._members:
            axis = np.linalg.eigh(points.T @ points)[1][:, -1:]
            along = Components(points @ axis, axis.T @ self._rounding @ axis)
            halves = Gaussians(along, (along.points[:, 0] > 0).astype(int), counts, 2)
            is_even = halves._sizes.min() >= max(2 * FEWEST_ROWS, counts.sum() / 4)
            count += bool(is_even and halves.least_gap() > CLEARLY_APART)
        return count

    @cached_property
    def _pooled(self) -> np.ndarray:
        return self._shrunk(self._scatters.sum(axis=0, keepdims=True), self._n[None])[0]

    def _shrunk(self, scatters: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Covariances (k, d, d), each as if d more rows had been spread evenly around it."""
        even = np.einsum("kii->k", scatters) / sizes
        return (scatters + even[:, None, None] * np.eye(self._d)) / (sizes + self._d)[:, None, None]

    def _chance(self, sizes: np.ndarray) -> np.ndarray:
        """Few rows in many columns can be parted along some axis by chance."""
        return 1 + 2 * self._d**0.5 / sizes

    def _likelihood(self, covariances: np.ndarray) -> float:
        covariances = np.broadcast_to(covariances, self._scatters.shape)
        volumes = self._sizes @ np.linalg.slogdet(covariances)[1]
        distances = np.einsum("kii->", np.linalg.solve(covariances, self._scatters))
        shares = self._sizes @ np.log(np.maximum(self._sizes / self._n, 1e-300))
        return float(shares - (volumes + distances) / 2)

    def _penalty(self, parameters: float) -> float:
        return float(parameters * np.log(self._n) / 2)
