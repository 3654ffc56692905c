"""From covariances (k, d, d) to the metrics that distances are measured with."""

import numpy as np

from fcm_engine.compute.passes import Sums

EIGENVALUE_FLOOR = 1e-12  # of the mean eigenvalue
_NULL_DIRECTION = 1e-10
_RIDGE = 1e-6


def fuzzy_covariances(sums: Sums, centers: np.ndarray, pooled: bool) -> np.ndarray:
    """F around the new centers, from the scatter around the old ones."""
    assert sums.scatter is not None
    moves = sums.means - centers
    weights = sums.weights[:, None, None]
    scatter = sums.scatter - weights * moves[:, :, None] * moves[:, None, :]
    # What is left of a cluster of equal rows is rounding error, not a shape.
    scatter[np.einsum("kii->k", scatter) <= 1e-13 * np.einsum("kii->k", sums.scatter)] = 0
    if pooled:
        scatter, weights = scatter.sum(axis=0, keepdims=True), weights.sum(keepdims=True)
    return scatter / np.where(weights > 0, weights, 1)


def shrunk_factors(covariances: np.ndarray, shrinkage: float) -> np.ndarray:
    """Gustafson–Kessel's metric of volume 1, with the shrinkage applied before and after.

    The second step makes the metric the best one for the shrunk problem, so J cannot rise.
    """
    values, vectors = np.linalg.eigh(covariances)
    values = np.maximum(values, 0)
    mean = values.mean(axis=1, keepdims=True)
    relative = np.divide(values, mean, out=np.ones_like(values), where=mean > 0)
    shrunk = np.maximum((1 - shrinkage) * relative + shrinkage, EIGENVALUE_FLOOR)
    inverse = np.exp(np.log(shrunk).mean(axis=1, keepdims=True)) / shrunk
    metric = (1 - shrinkage) * inverse + shrinkage * inverse.mean(axis=1, keepdims=True)
    return _triangular_root(metric, vectors)


def whitening_factors(covariances: np.ndarray) -> np.ndarray:
    """The inverse covariance, blind to directions in which the table does not vary."""
    values, vectors = np.linalg.eigh(covariances)
    varying = values > _NULL_DIRECTION * values[:, -1:].clip(min=0)
    return _triangular_root(np.divide(1, values, out=np.zeros_like(values), where=varying), vectors)


def gaussian_factors(covariances: np.ndarray, priors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Factors and offsets of Gath–Geva's ln D = ½ q + ½ ln det F − ln prior."""
    values, vectors = np.linalg.eigh(covariances)
    values = np.maximum(values, 0) + _RIDGE
    offsets = np.log(values).sum(axis=1) / 2 - np.log(np.maximum(priors, 1e-300))
    return _triangular_root(0.5 / values, vectors), offsets


def _triangular_root(values: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """R with R'R = V diag(values) V'. Unlike Cholesky, QR also takes singular metrics."""
    root = np.sqrt(values)[:, :, None] * vectors.swapaxes(1, 2)
    return np.ascontiguousarray(np.linalg.qr(root, mode="r"))
