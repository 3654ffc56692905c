"""Column statistics that skip gaps and honour row weights: weight 2 equals the row twice."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.core.threads import parallel_map, row_spans, spans

_BLOCK_CELLS = 2**18
_MOST_COUNT = 1e9  # far above it, every float is a whole number


@dataclass(frozen=True, eq=False)
class Moments:
    """Of each column, (d,). A column is `constant` if its values differ only by rounding."""

    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray
    deviation: np.ndarray  # divided by n
    constant: np.ndarray

    @property
    def unit(self) -> np.ndarray:
        """What z-scores divide by."""
        return np.where(self.constant, np.maximum(np.abs(self.mean), 1), self.deviation)


def column_spans(rows: int, columns: int) -> list[slice]:
    """Long columns come one by one, for the threads, and short ones together, for few calls."""
    return spans(columns, max(_BLOCK_CELLS // max(rows, 1), 1))


def column_moments(matrix: np.ndarray, weights: np.ndarray | None = None) -> Moments:
    """Of `matrix` (n, d) with `weights` (n,); each moment is (d,)."""
    if weights is not None and not weights.all():
        matrix, weights = matrix[weights > 0], weights[weights > 0]
    blocks = row_spans(*matrix.shape)

    def limits(span: slice) -> tuple[np.ndarray, np.ndarray]:
        block = np.asfortranarray(matrix[span])
        return np.fmin.reduce(block), np.fmax.reduce(block)

    lows, highs = zip(*parallel_map(limits, blocks), strict=True)
    low, high = np.fmin.reduce(lows), np.fmax.reduce(highs)
    # A range of a few last digits is rounding, as in 0.1 + 0.2 beside 0.3.
    constant = ~(high - low > 4 * np.spacing(np.maximum(-low, high)))
    width = np.where(constant, 1, high - low)

    def mean_power(origin: np.ndarray, power: int) -> np.ndarray:
        def block_sums(span: slice) -> tuple[np.ndarray, np.ndarray]:
            # In units of the range, squares neither overflow nor vanish.
            terms = np.subtract(matrix[span], origin, order="F")
            terms /= width
            terms **= power
            pull = np.ones(len(terms)) if weights is None else weights[span]
            gaps = np.isnan(terms)
            if not gaps.any():
                return np.einsum("j,jk->k", pull, terms), np.full(len(width), pull.sum())
            terms[gaps] = 0
            return np.einsum("j,jk->k", pull, terms), np.einsum("j,jk->k", pull, ~gaps)

        sums, counts = np.sum(parallel_map(block_sums, blocks), axis=0)
        return sums / np.where(counts > 0, counts, np.nan)

    anchor = np.clip(0, low, high)
    mean = np.where(constant, low, anchor + width * mean_power(anchor, 1))
    return Moments(low, high, mean, width * np.sqrt(mean_power(mean, 2)), constant)


def quantiles(values: np.ndarray, shares: list[float], weights: np.ndarray | None) -> np.ndarray:
    """NumPy's default quantiles of the values, each repeated as often as its weight says."""
    usable = ~np.isnan(values) if weights is None else ~np.isnan(values) & (weights > 0)
    values = values[usable]
    if not len(values):
        return np.full(len(shares), np.nan)
    if weights is None:
        return np.quantile(values, shares)
    order = np.argsort(values)
    ends = np.cumsum(as_counts(weights[usable])[order]).round(6)  # 0.8 + 1.2 is two rows
    positions = np.multiply(shares, ends[-1] - 1)
    below, above = (
        values[order[np.searchsorted(ends, place, side="right").clip(max=len(ends) - 1)]]
        for place in (np.floor(positions), np.ceil(positions))
    )
    return below + (above - below) * (positions % 1)


def column_quantiles(
    matrix: np.ndarray, shares: list[float], weights: np.ndarray | None
) -> np.ndarray:
    """(shares, d) the `quantiles` of each column of `matrix` (n, d)."""
    return np.transpose(parallel_map(lambda v: quantiles(v, shares, weights), list(matrix.T)))


def as_counts(weights: np.ndarray) -> np.ndarray:
    """Weights read as numbers of rows. Shares, which average under 1, are scaled up to that."""
    return weights * max(1, np.count_nonzero(weights) / weights.sum())


def without_unit(weights: np.ndarray) -> np.ndarray:
    """Row weights (n,) that are the same in whatever unit they were given.

    Whole multiples of the least weight are counts of rows. Any others are scaled to average 1.
    """
    positive = weights[weights > 0]
    if positive.max() < _MOST_COUNT * positive.min():
        multiples = weights / positive.min()
        if np.allclose(multiples, counts := multiples.round(), rtol=1e-12, atol=0):
            return counts
    shares = weights / positive.max()  # so that their sum cannot overflow
    return shares * (len(positive) / shares.sum())
