"""How noisy rows are, from how they differ from their neighbors, and the smoothing for that."""

import numpy as np

from fcm_engine.compute.pairwise import uniform_sample
from fcm_engine.core.threads import check_stop
from fcm_engine.prepare.neighbors.definition import Neighbors, Smoothing

_SAMPLE_ROWS = 20_000
_PER_SHARE = 5  # the strength for rows that are nothing but noise
_LEAST_SHARE = 0.11  # of the spread. With less noise, hardly a row lands in the wrong cluster.
_LEAST_NOISE = 0.02  # of the spread, for each unit of strength
_LOW = 0.35  # a quantile of the differences that edges and speckle do not reach
# Quantiles of the districts. Noise is everywhere, unlike texture, but often grows with the level.
_DISTRICTS = (0.3, 0.5, 0.8)


def fit_smoothing(
    neighbors: Neighbors, matrix: np.ndarray, strength: float | None
) -> Smoothing | None:
    """With no `strength`, one that follows the noise. None if there is nothing to smooth."""
    sample = matrix[uniform_sample(len(matrix), _SAMPLE_ROWS, 0)].astype(float)
    variances = np.ma.masked_invalid(sample).var(axis=0).filled(0)
    spread = float(np.sqrt(variances.sum()))
    own, others = neighbors.sampled_pairs()
    check_stop()
    squares = np.where(others >= 0, sum((x[own] - x[others]) ** 2 for x in matrix.T), np.nan)
    if not spread > 0 or np.isnan(squares).all():
        return None

    # Two values that were cut off at an end of the range, as black and white are, tell nothing.
    ends = zip(matrix.T, np.fmin.reduce(sample), np.fmax.reduce(sample), strict=True)
    is_at_end = np.all([(x[own] <= low) | (x[own] >= high) for x, low, high in ends], axis=0)
    told = np.where(is_at_end & (squares == 0), np.nan, squares).reshape(len(squares), -1)
    is_telling = np.isfinite(told).sum(axis=1) > np.isfinite(squares).sum(axis=(1, 2)) / 2
    calmer = usual = noisier = 0.0
    if is_telling.any():
        low = np.nanquantile(told[is_telling], _LOW, axis=1) / _low_of_noise((variances > 0).sum())
        calmer, usual, noisier = np.quantile(low, _DISTRICTS)
    variance = float(min(noisier, 4 * usual))

    speckle, in_speckle = _speckle(squares, max(16 * variance, spread**2 / 4))
    if strength is None:
        if max(calmer, usual / 4) + in_speckle < (_LEAST_SHARE * spread) ** 2:
            return None
        strength = round(_PER_SHARE * min((variance + in_speckle) ** 0.5 / spread, 1), 1)
    noise = max(variance**0.5, _LEAST_NOISE * strength * spread)
    return Smoothing(strength, noise, speckle, neighbors.reach_for(strength))


def _low_of_noise(columns: int) -> float:
    """That quantile of the squared difference of two rows whose noise has a total variance of 1."""
    from scipy.special import chdtri

    return 2 * float(chdtri(columns, 1 - _LOW)) / columns


def _speckle(squares: np.ndarray, limit: float) -> tuple[float, float]:
    """The share of rows that are unlike nearly all their neighbors, and the variance they add."""
    squares = squares[np.isfinite(squares).sum(axis=2) >= 2]
    is_lone = (squares <= limit).sum(axis=1) < np.isfinite(squares).sum(axis=1) / 4
    if not is_lone.any():
        return 0.0, 0.0
    return float(is_lone.mean()), float(np.nanmedian(squares[is_lone], axis=1).sum() / len(squares))
