"""Rows and columns with which a few cells would capture a cluster, or squeeze all the others."""

import math
from dataclasses import dataclass

import numpy as np

from fcm_engine.core.threads import parallel_map, row_spans
from fcm_engine.prepare.automatic.sorted_columns import (
    FEWEST_VALUES,
    SortedColumns,
    by_blocks,
    mean_and_deviation,
)

_RARE = 0.05  # the share of rows that differ from a column's one usual value
_RARE_FLAG = 0.1  # the same for a column with two values
_SPARSE_TABLE = 0.8  # With a larger share of such columns, rare values are what the table holds.

_FENCE = 1.5  # in spans between the 10th and 90th percentiles
# In radii. The radius is the distance from the middle within which 90% of the rows lie.
_FAR = 4.0
_FRINGE = 2.5
_NEIGHBOUR = 2.0
_LEAST_RADIUS = 1.5
_STEP = 1.2  # a ratio between two successive distances that parts the far rows from the others
_FEWEST_DISTINCT = 4
_GROUP_ROWS = 5
_GROUP_SHARE = 0.01
_MOST_COMPARED = 1000


def nearly_constant(matrix: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """(columns,) which `candidates` of `matrix` (rows, columns) have one value in almost all rows.

    As z-scores their other values would lie far out, the further the rarer they are.
    """

    def rule(columns: SortedColumns) -> np.ndarray:
        values, usual = columns.values, columns.quantile(0.5)
        others = columns.counts - np.count_nonzero(values == usual, axis=0)
        is_flag = np.count_nonzero(values[1:] > values[:-1], axis=0) == 1
        most = np.where(is_flag, _RARE_FLAG, _RARE) * columns.counts
        return np.array([(others > 0) & (others < most), others > 0])

    is_rare, varies = by_blocks(rule, matrix)
    is_rare &= candidates
    return is_rare & (is_rare.sum() <= _SPARSE_TABLE * varies.sum())


@dataclass(frozen=True, eq=False)
class FarRows:
    """Positions in a matrix."""

    rows: np.ndarray  # (far,) to be set aside, the furthest first
    columns: np.ndarray  # (far,) in which each lies furthest out
    grouped: np.ndarray  # rows that are as far, but many and together: a cluster of their own
    together: int = 0  # how many of `rows` lie together, too few to be one; 0 unless most do


def far_rows(matrix: np.ndarray, weights: np.ndarray | None) -> FarRows:
    """The rows of `matrix` (n, d) that lie four radii out, or have a wild cell that takes one.

    Distances are in the z-scores that the columns would have without their extremes.
    """
    nothing = np.zeros(0, int)
    if len(matrix) < FEWEST_VALUES or not matrix.shape[1]:
        return FarRows(nothing, nothing, nothing)
    middle, unit, low, high = by_blocks(_usual, matrix)

    def scores(block: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            z = ((block - middle) / unit).clip(-1e100, 1e100)
        z[np.isnan(z)] = 0
        return z

    def measure(span: slice) -> np.ndarray:
        block = matrix[span]
        squares, is_wild = scores(block) ** 2, (block < low) | (block > high)
        return np.sqrt([squares.sum(axis=1), squares.max(axis=1, where=is_wild, initial=0)])

    distances, wildest = np.hstack(parallel_map(measure, row_spans(*matrix.shape)))
    radius = max(float(np.quantile(distances, 0.9, method="lower")), _LEAST_RADIUS)
    is_far = distances >= _cut(distances / radius) * radius
    if np.mean(is_far | (wildest > radius)) <= 0.1:  # If many rows have such a cell, it is usual.
        is_far |= wildest > radius
    if is_far.any() and len(np.unique(distances[~is_far])) < _FEWEST_DISTINCT:
        is_far[:] = False  # Among so few different rows, each may be wanted as a cluster.
    far = np.flatnonzero(is_far)
    far = far[np.argsort(-distances[far], kind="stable")]
    points = scores(matrix[far])
    sizes = np.ones(len(far)) if weights is None else weights[far]
    total = len(matrix) if weights is None else weights.sum()
    stays = _in_groups(points, sizes, max(_GROUP_ROWS, _GROUP_SHARE * total), _NEIGHBOUR * radius)
    aside = points[~stays]
    together = int(_in_groups(aside, sizes[~stays], _GROUP_ROWS, _NEIGHBOUR * radius).sum())
    if 2 * together <= len(aside):
        together = 0
    return FarRows(far[~stays], np.abs(aside).argmax(axis=1), far[stays], together)


def _usual(columns: SortedColumns) -> np.ndarray:
    """(4, columns): the mean and deviation without the extremes, and the limits of wild values."""
    values, low, high = columns.values, columns.quantile(0.1), columns.quantile(0.9)
    reach = np.where(high > low, _FENCE * (high - low), np.inf)
    mean, unit = mean_and_deviation(values, (values >= low - reach) & (values <= high + reach))
    varies = unit > 1e-12 * np.abs(mean)  # Less is rounding.
    return np.array([mean, np.where(varies, unit, np.inf), *columns.wild_limits()])


def _cut(radii: np.ndarray) -> float:
    """Where far begins. It moves in to a clear step, so as not to cut through a distant group."""
    if not (radii > _FAR).any():
        return np.inf
    fringe = radii[(radii > _FRINGE) & (radii <= _FAR)]
    ladder = np.sort([radii[radii <= _FRINGE].max(), *fringe, radii[radii > _FAR].min()])
    steps = ladder[1:] / np.maximum(ladder[:-1], 1e-12)
    return float(ladder[steps.argmax() + 1]) * (1 - 1e-9) if steps.max() >= _STEP else _FAR


def _in_groups(points: np.ndarray, sizes: np.ndarray, least: float, reach: float) -> np.ndarray:
    """(n,) which `points` (n, d) are within reach of one with `least` rows around it."""
    if sizes.sum() < least:
        return np.zeros(len(points), bool)
    from scipy.spatial.distance import cdist

    some = slice(None, None, math.ceil(len(points) / _MOST_COMPARED))
    around = (cdist(points[some], points[some]) <= reach) @ sizes[some]
    cores = points[some][around * (sizes.sum() / sizes[some].sum()) >= least]

    def is_near(span: slice) -> np.ndarray:
        return np.asarray((cdist(points[span], cores) <= reach).any(axis=1))

    return np.concatenate(parallel_map(is_near, row_spans(len(points), _MOST_COMPARED)))
