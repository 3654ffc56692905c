"""The sums over all rows from which the validity indices are made."""

from dataclasses import replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from fcm_engine.choosing.gaussians import Components, Gaussians
from fcm_engine.choosing.silhouettes import half_distances, silhouettes
from fcm_engine.compute.pairwise import uniform_sample
from fcm_engine.compute.passes import (
    Geometry,
    evaluate,
    nearest_distances,
    squared_distances,
    weighted_sums,
)
from fcm_engine.compute.rows import Rows
from fcm_engine.core.threads import parallel_map
from fcm_engine.methods.fit_data import FitData, mean_and_spread
from fcm_engine.methods.model import Model

SILHOUETTE_ROWS = 3000


class IndexSums:
    """Sums are weighted by the rows' weights. Distances are Euclidean unless called "own".

    A method that resists outliers is judged by its FCM memberships on the rows that are not noise.
    """

    n: float
    mass: np.ndarray  # (c,) Σ u
    squared_mass: np.ndarray  # (c,) Σ u²
    weight: np.ndarray  # (c,) Σ w, where w = u^m
    errors: np.ndarray  # (c,) Σ w D
    radius_sums: np.ndarray  # (c,) Σ u √D
    own_error: float  # Σ w D in the method's own metric
    own_squared_error: float  # Σ u² D, likewise
    entropy: float  # Σ h, where h = −Σ u ln u
    overlap: float  # Σ h min(u_i, u_k) over all pairs of clusters
    largest: float  # Σ u₁, each row's largest membership
    margin: float  # Σ (u₁ − u₂)
    total_distance: float  # Σ ‖x − x̄‖
    total_error: float  # Σ ‖x − x̄‖²
    crisp_sizes: np.ndarray  # (c,) with each row wholly in its best cluster
    crisp_offsets: np.ndarray  # (c, d) Σ (x − v), likewise
    error_to_centers: float  # Σ D, likewise

    def __init__(
        self, fit_data: FitData, model: Model, seed: int, smoothed: np.ndarray | None = None
    ) -> None:
        """`smoothed` memberships (n, c) take the place of the model's own."""
        self._fit_data, self._seed, self._smoothed = fit_data, seed, smoothed
        self._geometry = model.geometry()
        self._rule = replace(model.update_rule.membership, noise=0.0, typicality=None)
        self._labels = model.tree.labels_for(fit_data.prepared.matrix) if model.tree else None
        self._rows, self.mean = fit_data.rows, fit_data.mean
        if model.outlier_distance:
            near = nearest_distances(self._rows, self._geometry) <= model.outlier_distance
            if (weights := self._rows.weights * near).any():
                self._rows = self._rows.reweighted(weights)
                self.mean = mean_and_spread(self._rows)[0]
        self.centers = self._geometry.centers
        self.c = len(self.centers)

        blocks = self._rows.blocks(self.c)
        starts = accumulate((block.count for block in blocks), initial=0)
        parts = parallel_map(self._block_sums, list(zip(blocks, starts, strict=False)))
        for name in parts[0]:
            setattr(self, name, sum(part[name] for part in parts))
        self.error = self.errors.sum()

    def _memberships(self, rows: Rows, where: slice | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Memberships and own distances, both (c, rows)."""
        u, own = np.empty((2, self.c, rows.count))
        evaluate(rows, self._geometry, self._rule, memberships=u.T, distances=own.T)
        if self._smoothed is not None:
            return np.ascontiguousarray(self._smoothed[where].T), own
        return (u if self._labels is None else np.eye(self.c)[:, self._labels[where]]), own

    def _block_sums(self, block_and_start: tuple[Rows, int]) -> dict[str, np.ndarray]:
        block, start = block_and_start
        weights = block.weights
        u, own = self._memberships(block, slice(start, start + block.count))
        is_round = self._geometry.factors is None
        plain = own if is_round else squared_distances(block, Geometry(self.centers))
        to_mean = squared_distances(block, Geometry(self.mean[None]))[0]
        squares = u * u
        w = squares if self._rule.m == 2 else u**self._rule.m
        entropy = -np.einsum("ij,ij->j", u, np.log(np.maximum(u, 1e-300)))
        ranked = np.sort(u.T, axis=1)
        margin = ranked[:, -1] - (ranked[:, -2] if self.c > 1 else 0)
        # The k-th smallest membership is the minimum of its c − k pairs with larger ones.
        pair_minima = ranked @ np.arange(self.c - 1.0, -1, -1)
        labels = u.argmax(axis=0)
        crisp = (labels == np.arange(self.c)[:, None]) * weights
        offsets = block.by_column().T - self.centers[labels]
        return {
            "n": weights.sum(),
            "mass": u @ weights,
            "squared_mass": squares @ weights,
            "weight": w @ weights,
            "errors": (w * plain) @ weights,
            "radius_sums": (u * np.sqrt(plain)) @ weights,
            "own_error": np.einsum("ij,ij->j", w, own) @ weights,
            "own_squared_error": np.einsum("ij,ij->j", squares, own) @ weights,
            "entropy": entropy @ weights,
            "overlap": (pair_minima * entropy) @ weights,
            "largest": ranked[:, -1] @ weights,
            "margin": margin @ weights,
            "total_distance": np.sqrt(to_mean) @ weights,
            "total_error": to_mean @ weights,
            "crisp_sizes": crisp.sum(axis=1),
            "crisp_offsets": crisp @ (np.nan_to_num(offsets) if block.has_gaps else offsets),
            "error_to_centers": np.einsum("ij,ij->", crisp, plain),
        }

    @property
    def crisp_error(self) -> float:
        """The squared error around the means of the crisp clusters."""
        shifts = (self.crisp_offsets**2).sum(axis=1) / self.crisp_sizes.clip(min=1e-300)
        return np.maximum(self.error_to_centers - shifts.sum(), 0)

    @cached_property
    def between(self) -> np.ndarray:
        """Distances between centers, (c, c)."""
        return np.array([np.linalg.norm(self.centers - center, axis=1) for center in self.centers])

    @cached_property
    def separations(self) -> np.ndarray:
        """Distances of all pairs of centers."""
        return self.between[np.triu_indices(self.c, 1)]

    @cached_property
    def own_separations(self) -> np.ndarray:
        """The same, each in the mean of the two clusters' metrics."""
        if (factors := self._geometry.factors) is None:
            return self.separations
        own = squared_distances(Rows.pack(self.centers), Geometry(self.centers, factors))
        return np.sqrt((own + own.T) / 2)[np.triu_indices(self.c, 1)]

    @property
    def offsets(self) -> np.ndarray:
        """Squared distances of the centers from the mean row."""
        return ((self.centers - self.mean) ** 2).sum(axis=1)

    def covariances(self) -> np.ndarray:
        """Each cluster's fuzzy covariance, (c, d, d)."""
        if self._smoothed is not None:
            pulls, points = (
                self._smoothed.T**self._rule.m * self._rows.weights,
                self._rows.by_column(),
            )
            scatter = [
                ((offsets := points - center[:, None]) * pull) @ offsets.T
                for center, pull in zip(self.centers, pulls, strict=True)
            ]
            return np.array(scatter) / pulls.sum(axis=1).clip(min=1e-300)[:, None, None]
        sums = weighted_sums(self._rows, self._geometry, self._rule, with_scatter=True)
        return sums.scatter / sums.weights.clip(min=1e-300)[:, None, None]

    @cached_property
    def _sample(self) -> tuple[np.ndarray, Rows, np.ndarray]:
        """Indices, rows and memberships of one sample for all the runs of a sweep."""
        rows = self._fit_data.rows
        chosen = uniform_sample(rows.count, SILHOUETTE_ROWS, self._seed)
        is_whole = len(chosen) == rows.count
        sample = self._rows if is_whole else rows.subset(chosen, self._rows.weights[chosen])
        return chosen, sample, self._memberships(sample, chosen)[0]

    def silhouette(self) -> float:
        """Weighted by u1 − u2."""
        chosen, sample, u = self._sample
        distances = self._fit_data.shared(
            ("distances", self._seed),
            lambda: half_distances(self._fit_data.rows.take(chosen)),
        )
        ranked = np.sort(u, axis=0)
        pull = (ranked[-1] - ranked[-2]) * sample.weights
        (scores,) = silhouettes(distances, u.argmax(axis=0)[None], sample.weights)
        return scores @ pull / pull.sum()

    @cached_property
    def gaussians(self) -> Gaussians:
        """The crisp clusters of the sample."""
        chosen, sample, u = self._sample
        components = self._fit_data.shared(
            ("components", self._seed), lambda: Components.of(self._fit_data.rows.take(chosen))
        )
        return Gaussians(components, u.argmax(axis=0), sample.weights, self.c)
