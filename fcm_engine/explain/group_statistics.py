"""How groups of rows differ in a column: summaries, effect sizes and tests.

They are written on NumPy because loading `scipy.stats` takes longer than most runs.
"""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

DRAWS = 9999
_MOST_DRAWN_CELLS = 200


class SignificanceTest(StrEnum):
    KRUSKAL_WALLIS = "kruskal-wallis"
    CHI_SQUARED = "chi-squared"
    FISHER = "fisher"
    FISHER_DRAWN = "fisher-monte-carlo"


def summaries(values: np.ndarray, weights: np.ndarray | None, are_counts: bool) -> np.ndarray:
    """(4, columns): count, mean, standard deviation and median.

    `values` and `weights` are (columns, n), with each line of `values` sorted and its gaps last.
    """
    if not values.shape[1]:
        return np.repeat([[0.0], [np.nan], [np.nan], [np.nan]], len(values), axis=1)
    has_gaps = np.isnan(values[:, -1]).any()
    is_given = ~np.isnan(values) if has_gaps else np.ones((len(values), 1), bool)
    count = is_given.sum(axis=1) if has_gaps else np.full(len(values), values.shape[1])
    lost: np.ndarray | int = 1  # degrees of freedom, to the mean
    if weights is None:
        total, middle = count, [(count - 1) // 2, count // 2]
    else:
        weights = weights * is_given
        running = weights.cumsum(axis=1)
        total = running[:, -1]
        lost = 1 if are_counts else ratio((weights**2).sum(axis=1), total)
        half = total[:, None] / 2
        middle = [(running < half * (1 + slack)).sum(axis=1) for slack in (-1e-12, 1e-12)]
    low, high = (values[np.arange(len(values)), places] for places in middle)
    median = low / 2 + high / 2
    # From the median, so that a constant column comes out as exactly that.
    offsets = values - median[:, None]
    if has_gaps:
        offsets[~is_given] = 0
    pulls = offsets if weights is None else offsets * weights
    shift = ratio(pulls.sum(axis=1), total)
    squares = (np.einsum("ij,ij->i", pulls, offsets) - total * shift**2).clip(0)
    sd = np.sqrt(ratio(squares, np.where((count > 1) | are_counts, total - lost, 0)))
    return np.array([count, median + shift, sd, median])


def rank_effects(
    values: np.ndarray, groups: np.ndarray, weights: np.ndarray | None, group_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """ε², the share of the ranks' variance between the groups; and (columns, groups) their weights.

    All three arrays are (columns, n), in the order of the sorted `values`. A row of weight 0 takes
    no part. Kruskal and Wallis's H, corrected for ties, is ε² × (total weight − 1).
    """
    columns, n = values.shape
    if np.isnan(values[:, -1]).any():
        weights = ~np.isnan(values) * (1.0 if weights is None else weights)
    is_new = np.ones(values.shape, bool)
    np.not_equal(values[:, 1:], values[:, :-1], out=is_new[:, 1:])
    starts = np.flatnonzero(is_new)
    lengths = np.diff(starts, append=values.size)
    if weights is None:
        ranks = np.repeat(starts + lengths / 2, lengths).reshape(columns, n)
        ranks -= n * (np.arange(columns)[:, None] + 0.5)
        pulls = ranks
    else:
        running = weights.cumsum(axis=1)
        ends = running.ravel()[starts + lengths - 1]
        middles = ends - np.add.reduceat(weights.ravel(), starts) / 2
        ranks = np.repeat(middles, lengths).reshape(columns, n) - running[:, -1:] / 2
        pulls = ranks * weights
    cells = (groups + group_count * np.arange(columns)[:, None]).ravel()
    sums, sizes = (
        np.bincount(cells, part, columns * group_count).reshape(columns, -1)
        for part in (pulls.ravel(), None if weights is None else weights.ravel())
    )
    between = np.nansum(ratio(sums**2, sizes), axis=1)
    spread = np.einsum("ij,ij->i", pulls, ranks)
    varies = (spread > 1e-18 * sizes.sum(axis=1) ** 3) & ((sizes > 0).sum(axis=1) > 1)
    return ratio(between, spread * varies).clip(0, 1), sizes


def kruskal_wallis(effect: float, sizes: np.ndarray) -> float:
    """The p-value, from what `rank_effects` gives for one column."""
    return _chi_squared_tail(effect * max(sizes.sum() - 1, 0), int((sizes > 0).sum()) - 1)


@dataclass(frozen=True, eq=False)
class CrossTable:
    """Levels against groups."""

    counts: np.ndarray  # (levels, groups), none of them empty

    @classmethod
    def of(cls, counts: np.ndarray) -> CrossTable | None:
        """None unless two levels and two groups occur."""
        counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
        return cls(counts) if min(counts.shape) > 1 else None

    @property
    def expected(self) -> np.ndarray:
        return np.outer(self.counts.sum(axis=1), self.counts.sum(axis=0)) / self.counts.sum()

    @property
    def chi_squared(self) -> float:
        return float(((self.counts - self.expected) ** 2 / self.expected).sum())

    @property
    def effect(self) -> float:
        """The square of Cramér's V. For two levels it equals ε² of a 0/1 column."""
        return min(self.chi_squared / (self.counts.sum() * (min(self.counts.shape) - 1)), 1)

    def test(self) -> tuple[SignificanceTest, float]:
        """Chi-squared, unless Cochran's rule finds the counts too small for it."""
        counts, expected = self.counts, self.expected
        is_sparse = expected.min() < 1 or (expected < 5).mean() > 0.2
        if not is_sparse or (counts % 1).any() or counts.size > _MOST_DRAWN_CELLS:
            freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
            return SignificanceTest.CHI_SQUARED, _chi_squared_tail(self.chi_squared, freedom)
        if counts.size == 4:
            return SignificanceTest.FISHER, _fisher(counts.astype(np.int64))
        return SignificanceTest.FISHER_DRAWN, _fisher_drawn(counts.astype(np.int64))


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(freedom, statistic))


def _rarity(cells: np.ndarray) -> np.ndarray:
    """Σ ln n! over the first axis: among tables with equal margins, −ln p but for a constant."""
    from scipy.special import gammaln

    return gammaln(cells + 1).sum(axis=0)


def _fisher(counts: np.ndarray) -> float:
    """The chance of a 2 × 2 table with these margins that is no likelier than this one."""
    (a, b), (c, d) = counts
    moved = np.arange(-min(a, d), min(b, c) + 1)
    rarity = _rarity(np.array([a + moved, b - moved, c - moved, d + moved]))
    chances = np.exp(rarity.min() - rarity)
    return float(chances[rarity >= rarity[moved == 0] - 1e-7].sum() / chances.sum())


def _fisher_drawn(counts: np.ndarray) -> float:
    """The same for a larger table, from random ones that are dealt cell by cell."""
    rng, rarity = np.random.default_rng(0), np.zeros(DRAWS)
    left = np.repeat(counts.sum(axis=0)[:, None], DRAWS, axis=1)
    for size in np.sort(counts.sum(axis=1))[:-1]:
        dealt, wanted, others = np.empty_like(left), np.full(DRAWS, size), left.sum(axis=0)
        for group, own in enumerate(left[:-1]):
            others = others - own
            dealt[group] = rng.hypergeometric(own, others, wanted)
            wanted = wanted - dealt[group]
        dealt[-1] = wanted
        left -= dealt
        rarity += _rarity(dealt)
    as_rare = rarity + _rarity(left) >= _rarity(counts.ravel()) - 1e-7
    return float((1 + as_rare.sum()) / (1 + DRAWS))


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """NaN where `below` is not positive."""
    return above / np.where(below > 0, below, math.nan)
