"""Principal components."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.core.threads import parallel_map, row_spans, single_threaded_blas
from fcm_engine.prepare.moments import column_moments

_LARGEST_COVARIANCE = 1000  # columns; above it, the few axes wanted are found iteratively


@dataclass(frozen=True, eq=False)
class Projection:
    """The fitted way from d columns to their k leading components."""

    mean: np.ndarray  # (d,)
    axes: np.ndarray  # (d, k): the loadings
    explained: np.ndarray  # (k,): shares of the total variance

    def project(self, points: np.ndarray) -> np.ndarray:
        """From (n, d) to (n, k). A gap counts as the column's mean."""
        scores = np.empty((len(points), self.axes.shape[1]), order="F")

        def project_span(span: slice) -> None:
            scores[span] = _centered(points[span], self.mean) @ self.axes

        with single_threaded_blas():
            parallel_map(project_span, row_spans(*points.shape))
        return scores

    def restore(self, scores: np.ndarray) -> np.ndarray:
        """From (n, k) back to (n, d)."""
        return scores @ self.axes.T + self.mean


def principal_components(
    matrix: np.ndarray, count: int, weights: np.ndarray | None = None
) -> Projection:
    """At most `count` axes of `matrix` (n, d), each with its largest loading positive."""
    n, d = matrix.shape
    count = min(count, n, d)
    moments = column_moments(matrix, weights)
    mean = np.nan_to_num(moments.mean)
    roots = np.sqrt(np.full(n, 1 / n) if weights is None else weights / weights.sum())[:, None]

    def block_covariance(span: slice) -> np.ndarray:
        block = _centered(matrix[span], mean) * roots[span]
        return block.T @ block

    with single_threaded_blas():
        if d <= min(n, _LARGEST_COVARIANCE):
            spans, covariance = row_spans(n, min(d, 64)), np.zeros((d, d))
            for start in range(0, len(spans), 16):  # in batches, to bound the partial sums
                covariance += sum(parallel_map(block_covariance, spans[start : start + 16]))
            variances, axes = np.linalg.eigh(covariance)
        else:
            variances, axes = _leading_axes(_centered(matrix, mean) * roots, count)
    order = np.argsort(-variances, kind="stable")[:count]
    axes = axes[:, order]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(count)])
    total = np.nansum(moments.deviation**2) or 1
    return Projection(mean, axes, variances[order].clip(min=0) / total)


def _leading_axes(centered: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    if min(centered.shape) <= max(4 * count, 200) or not centered.any():
        _, singular, axes = np.linalg.svd(centered, full_matrices=False)
    else:
        from scipy.sparse.linalg import svds

        start = np.random.default_rng(0).normal(size=min(centered.shape))
        _, singular, axes = svds(centered, count, v0=start)
    return singular**2, axes.T


def _centered(points: np.ndarray, mean: np.ndarray) -> np.ndarray:
    centered = points - mean
    centered[np.isnan(centered)] = 0
    return centered
