"""Scalings, fitted on a matrix that may have gaps."""

import numpy as np
import pandas as pd

from fcm_engine.core.threads import parallel_map, row_spans
from fcm_engine.prepare.moments import column_moments, column_quantiles

_FAR = 1.5  # for a Gaussian column, five standard deviations from the mean
_LEAST_DEVIATION = 0.4  # that of a 0/1 column with 20% ones
_MOST_DEVIATIONS = 6  # from one end of a scale to the other


def standardize_rows(matrix: np.ndarray) -> None:
    """In place, for `matrix` (n, d). A row of equal values has no shape and becomes all gaps."""

    def standardize(span: slice) -> None:
        block = matrix[span]
        seen = (~np.isnan(block)).sum(axis=1, keepdims=True).clip(min=1)
        width = np.fmax.reduce(block, axis=1) - np.fmin.reduce(block, axis=1)
        block -= np.nansum(block, axis=1, keepdims=True) / seen
        block /= np.where(width > 0, width, np.nan)[:, None]
        with np.errstate(invalid="ignore"):
            block /= np.sqrt(np.nansum(block**2, axis=1, keepdims=True) / seen)

    parallel_map(standardize, row_spans(*matrix.shape))


def far_cells(matrix: np.ndarray, weights: np.ndarray | None, spans: float = _FAR) -> np.ndarray:
    """(n, d) which lie beyond a column's 10th or 90th percentile by `spans` of their distance."""
    low, high = column_quantiles(matrix, [0.1, 0.9], weights)
    reach = np.where(high > low, spans * (high - low), np.inf)
    return (matrix < low - reach) | (matrix > high + reach)


def fit_scaling(
    matrix: np.ndarray, kind: str, weights: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """The offset (d,) and divisor (d,) of the columns of `matrix` (n, d)."""
    if kind in ("none", "row"):
        return np.zeros(matrix.shape[1]), np.ones(matrix.shape[1])
    moments = column_moments(matrix, weights)
    if kind == "minmax":
        return moments.low, np.where(moments.constant, moments.unit, moments.high - moments.low)
    if kind == "robust":
        lower, median, upper = column_quantiles(matrix, [0.25, 0.5, 0.75], weights)
        # A column that is mostly one value has no interquartile range.
        return median, np.where((upper > lower) & ~moments.constant, upper - lower, moments.unit)
    return moments.mean, moments.unit


def fit_category(
    indicators: np.ndarray, kind: str, weights: np.ndarray | None
) -> tuple[np.ndarray, float]:
    """The offsets of a category's 0/1 columns (n, levels), and their one divisor.

    So any two levels are equally far apart, however rare, and the variances add up to 1 at most.
    """
    apart = np.sqrt(min(indicators.shape[1], 2))  # two levels, before scaling
    if kind in ("minmax", "none"):
        return np.zeros(indicators.shape[1]), apart
    moments = column_moments(indicators, weights)
    return moments.mean, _guarded(float(np.linalg.norm(moments.deviation)), apart)


def least_divisor(scores: np.ndarray) -> float:
    """For a scale's column (n,), so that an answer which few gave does not lie far out."""
    points = np.sort(pd.unique(scores[~np.isnan(scores)]))
    if len(points) < 2:
        return 0.0
    step, deviation = np.diff(points).min(), float(np.nanstd(scores))
    guarded = _guarded(deviation, step) if deviation < _LEAST_DEVIATION * step else 0
    return max(np.ptp(points) / _MOST_DEVIATIONS, guarded)


def _guarded(deviation: float, step: float) -> float:
    """The deviation, until one level holds most rows. Then the divisor grows again.

    Dividing by the deviation alone would put a level the further out, the rarer it is.
    """
    return max(deviation, 2 * _LEAST_DEVIATION * step - deviation)
