"""What the loop needs of a method: its distance, its membership rule and its update."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from fcm_engine.compute.layout import MembershipKind
from fcm_engine.compute.passes import Geometry, MembershipRule, Sums, fill_metrics, weighted_sums
from fcm_engine.compute.rows import Rows, Space

_NULL_DIRECTION = 1e-10  # of the largest variance


class ClusterShape(StrEnum):
    """Which covariance measures the distance to a center."""

    ROUND = "round"  # none: the Euclidean distance
    CLUSTER = "cluster"  # each cluster's own, at volume 1
    POOLED = "pooled"  # the clusters' mean
    GLOBAL = "global"  # the whole table's
    GAUSSIAN = "gaussian"  # each cluster's own, with its volume and prior
    POOLED_GAUSSIAN = "pooled-gaussian"  # the clusters' mean, with each cluster's prior


_WITH_PRIORS = (ClusterShape.GAUSSIAN, ClusterShape.POOLED_GAUSSIAN)


@dataclass(frozen=True, eq=False)
class Prototypes:
    """All that changes from one iteration to the next."""

    centers: np.ndarray  # (c, d)
    covariances: np.ndarray | None = None  # (c, d, d), or (1, d, d) for all clusters
    priors: np.ndarray | None = None  # (c,)

    def leaving(self, space: Space) -> Prototypes:
        """With the centers in the prepared matrix's units. Covariances stay in the space."""
        return Prototypes(space.leave(self.centers), self.covariances, self.priors)

    def reordered(self, order: np.ndarray) -> Prototypes:
        covariances = self.covariances
        if covariances is not None and len(covariances) == len(order):
            covariances = covariances[order]
        priors = None if self.priors is None else self.priors[order]
        return Prototypes(self.centers[order], covariances, priors)


@dataclass(frozen=True, eq=False)
class UpdateRule:
    membership: MembershipRule
    shape: ClusterShape = ClusterShape.ROUND
    shrinkage: float = 0.0

    @property
    def learns_shape(self) -> bool:
        return self.shape not in (ClusterShape.ROUND, ClusterShape.GLOBAL)

    @property
    def objective_falls(self) -> bool:
        return self.shape not in _WITH_PRIORS

    @property
    def is_smooth(self) -> bool:
        """Whether J falls, and changes with the prototypes without jumps in its slope."""
        return self.objective_falls and self.membership.kind != MembershipKind.HARD

    def reordered(self, order: np.ndarray) -> UpdateRule:
        if (typicality := self.membership.typicality) is None:
            return self
        typicality = typicality._replace(gammas=typicality.gammas[order])
        return replace(self, membership=replace(self.membership, typicality=typicality))

    def geometry(self, prototypes: Prototypes) -> Geometry:
        """The prototypes as the kernels measure distances to them."""
        centers, covariances = prototypes.centers, prototypes.covariances
        if covariances is None:
            return Geometry(centers)
        if self.shape == ClusterShape.GLOBAL:
            return Geometry(centers, _whitening_factors(covariances))
        geometry = self.blank_geometry(prototypes)
        fill_metrics(geometry, covariances, prototypes.priors, self.shrinkage)
        return geometry

    @staticmethod
    def blank_geometry(prototypes: Prototypes) -> Geometry:
        """With room for the factors of the covariances, and for the offsets of any priors."""
        assert prototypes.covariances is not None
        offsets = None if prototypes.priors is None else np.empty(len(prototypes.centers))
        return Geometry(prototypes.centers, np.empty(prototypes.covariances.shape), offsets)

    def measure(self, rows: Rows, prototypes: Prototypes) -> Sums:
        """The first half of an iteration: one pass over the rows."""
        geometry = self.geometry(prototypes)
        return weighted_sums(rows, geometry, self.membership, self.learns_shape)

    def update(self, prototypes: Prototypes, sums: Sums) -> Prototypes:
        """The second half: the next prototypes."""
        if not self.learns_shape:
            return Prototypes(sums.means, prototypes.covariances)
        pooled = self.shape in (ClusterShape.POOLED, ClusterShape.POOLED_GAUSSIAN)
        covariances, priors = sums.shapes(pooled)
        return Prototypes(sums.means, covariances, priors if self.shape in _WITH_PRIORS else None)


def _whitening_factors(covariances: np.ndarray) -> np.ndarray:
    """Of the inverse covariance, blind to directions in which the table does not vary."""
    values, vectors = np.linalg.eigh(covariances)
    varying = values > _NULL_DIRECTION * values[:, -1:].clip(min=0)
    inverses = np.divide(1, values, out=np.zeros_like(values), where=varying)
    # Unlike Cholesky, QR also takes singular metrics.
    root = np.sqrt(inverses)[:, :, None] * vectors.swapaxes(1, 2)
    return np.ascontiguousarray(np.linalg.qr(root, mode="r"))
