"""One pass over the rows: the sums for an update, or each row's memberships and distances."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcm_engine.compute import layout
from fcm_engine.compute.layout import TILE, MembershipKind
from fcm_engine.compute.rows import Rows, aligned, kernels
from fcm_engine.core.threads import check_stop, current_monitor, parallel_map, spans

_NO_LINE, _NO_GRID, _NO_STACK = np.empty(0), np.empty((0, 0)), np.empty((0, 0, 0))

_BLOCK_WORK = 3_000_000  # multiplications that are worth handing to another thread
_MOST_BLOCKS = 64
_MOST_PARTIAL_SUMS = 2**24


class Typicality(NamedTuple):
    """PFCM's parameters; see `rules.add_typicality`."""

    gammas: np.ndarray  # (c,)
    a: float
    b: float
    eta: float


@dataclass(frozen=True, eq=False)
class MembershipRule:
    """How distances become memberships and center weights."""

    kind: MembershipKind = MembershipKind.FUZZY
    m: float = 2.0
    noise: float = 0.0  # δ²; 0 for no noise cluster
    typicality: Typicality | None = None


NEAREST = MembershipRule(MembershipKind.HARD)
_NO_TYPICALITY = Typicality(_NO_LINE, 1.0, 1.0, 2.0)


@dataclass(frozen=True, eq=False)
class Geometry:
    """What D is measured with: ‖R (x − v)‖² + offset, or the Euclidean distance without R."""

    centers: np.ndarray  # (c, d)
    factors: np.ndarray | None = None  # (c or 1, d, d), upper triangular
    offsets: np.ndarray | None = None  # (c,)


class Totals:
    """What `scan` adds to: zeros at first, in one piece of `memory`."""

    def __init__(self, rows: Rows, clusters: int, with_scatter: bool) -> None:
        c, d = clusters, rows.columns
        shapes = ((c + 1, layout.TALLIES), (c, d), (c * rows.has_gaps, d), (c * with_scatter, d, d))
        self.memory = np.zeros(sum(map(math.prod, shapes)))
        self.arrays = carved(self.memory, shapes)


def carved(memory: np.ndarray, shapes: Sequence[tuple[int, ...]]) -> tuple[np.ndarray, ...]:
    """Views of consecutive parts of a line, or of each of several lines."""
    views, start = [], 0
    for shape in shapes:
        stop = start + math.prod(shape)
        views.append(memory[..., start:stop].reshape(memory.shape[:-1] + shape))
        start = stop
    return tuple(views)


class Sums:
    """The result of a pass at some centers, where w is a row's weight times u^m."""

    def __init__(self, totals: Totals, centers: np.ndarray, rule: MembershipRule) -> None:
        self._pass = (totals.arrays, int(rule.kind), centers)
        tallies, _, _, self._lower_scatter = totals.arrays
        self.weights = tallies[:-1, layout.WEIGHT]  # (c,) Σ w
        self.errors = tallies[:-1, layout.ERROR]  # (c,) Σ w D
        self.masses = tallies[:-1, layout.MASS]  # (c,) Σ u, only with the scatter
        self.means = np.empty(centers.shape)  # Σ w x / Σ w; the old center where nothing pulls
        self.objective: float = kernels().update(*self._pass, (self.means, _NO_STACK, _NO_LINE))

    @property
    def scatter(self) -> np.ndarray:
        """(c, d, d) Σ w (x − v)(x − v)' around the old centers, if it was asked for."""
        lower = self._lower_scatter
        return np.where(np.tri(lower.shape[1], dtype=bool), lower, lower.swapaxes(1, 2))

    def shapes(self, pooled: bool) -> tuple[np.ndarray, np.ndarray]:
        """Covariances (c or 1, d, d) around the means, and priors (c,). Needs the scatter."""
        c, d, _ = self._lower_scatter.shape
        assert c == len(self.means)
        covariances, priors = np.empty((1 if pooled else c, d, d)), np.empty(c)
        kernels().update(*self._pass, (self.means, covariances, priors))
        return covariances, priors


def weighted_sums(
    rows: Rows, geometry: Geometry, rule: MembershipRule, with_scatter: bool = False
) -> Sums:
    """J and the sums for the next update."""
    return Sums(totals_of(rows, geometry, rule, with_scatter), geometry.centers, rule)


def totals_of(rows: Rows, geometry: Geometry, rule: MembershipRule, with_scatter: bool) -> Totals:
    """One pass, on as many threads as it is worth."""

    def scan_block(block: slice) -> Totals:
        totals = Totals(rows, len(geometry.centers), with_scatter)
        kernels().scan(*scan_arguments(rows.view(block), geometry, rule, totals.arrays))
        return totals

    totals, *others = parallel_map(scan_block, blocks_of(rows, geometry, with_scatter))
    check_stop()
    for other in others:
        totals.memory += other.memory
    return totals


def fill_metrics(
    geometry: Geometry, covariances: np.ndarray, priors: np.ndarray | None, shrinkage: float
) -> None:
    """Writes the factors of `covariances` (c or 1, d, d); with priors, Gath–Geva's offsets too."""
    factors, offsets, (count, d, _) = geometry.factors, geometry.offsets, covariances.shape
    assert factors is not None and factors.shape == covariances.shape == (count, d, d)
    if priors is None or offsets is None:
        priors = offsets = _NO_LINE
    assert len(priors) == len(offsets)

    def fill(span: slice) -> None:
        clusters = span if count > 1 else slice(None)
        kernels().factorize(
            np.ascontiguousarray(covariances[span], float),
            np.ascontiguousarray(priors[clusters], float),
            shrinkage,
            factors[span],
            offsets[clusters],
            metric_scratch(d),
            current_monitor().stop_flag,
        )

    parallel_map(fill, spans(count, max(_BLOCK_WORK // d**3, 1)))
    check_stop()


def metric_scratch(columns: int) -> np.ndarray:
    """What `factorize` works in."""
    return aligned(3, columns, layout.padded(columns))


def evaluate(
    rows: Rows,
    geometry: Geometry,
    rule: MembershipRule,
    *,
    memberships: np.ndarray = _NO_GRID,
    distances: np.ndarray = _NO_GRID,
    typicalities: np.ndarray = _NO_GRID,
) -> None:
    """Fills the given (n, c) arrays. Memberships may have one more column, for the noise."""

    def scan_block(block: slice) -> None:
        span = slice(block.start * TILE, block.stop * TILE)
        tallies = np.zeros((len(geometry.centers) + 1, layout.TALLIES))
        totals = (tallies, _NO_GRID, _NO_GRID, _NO_STACK)
        per_row = (memberships[span], distances[span], typicalities[span])
        kernels().scan(*scan_arguments(rows.view(block), geometry, rule, totals, per_row))

    parallel_map(scan_block, blocks_of(rows, geometry, with_scatter=False))
    check_stop()


def memberships_of(rows: Rows, geometry: Geometry, rule: MembershipRule) -> np.ndarray:
    """(c, n), or (c + 1, n) with the noise cluster last; meant for samples and blocks."""
    memberships = np.empty((len(geometry.centers) + (rule.noise > 0), rows.count))
    evaluate(rows, geometry, rule, memberships=memberships.T)
    return memberships


def squared_distances(rows: Rows, geometry: Geometry) -> np.ndarray:
    """(c, n); meant for samples and blocks."""
    distances = np.empty((len(geometry.centers), rows.count))
    evaluate(rows, geometry, NEAREST, distances=distances.T)
    return distances


def nearest_distances(rows: Rows, geometry: Geometry) -> np.ndarray:
    """Each row's smallest D, (n,)."""
    blocks = rows.blocks(len(geometry.centers))
    parts = parallel_map(lambda block: squared_distances(block, geometry).min(axis=0), blocks)
    return np.concatenate(parts)


def work_of(rows: Rows, clusters: int, has_shapes: bool) -> int:
    """About how many multiplications a pass takes."""
    per_distance = rows.columns**2 // 2 if has_shapes else rows.columns
    return len(rows.tiles) * TILE * clusters * (per_distance + 16)


def blocks_of(rows: Rows, geometry: Geometry, with_scatter: bool) -> list[slice]:
    """Of tiles. They depend on the shapes alone, so no sum depends on the number of threads."""
    c, d = geometry.centers.shape
    work = work_of(rows, c, with_scatter or geometry.factors is not None)
    if work < 2 * _BLOCK_WORK:
        return [slice(0, len(rows.tiles))]
    affordable = _MOST_PARTIAL_SUMS // (c * d * (d if with_scatter else 1))
    if with_scatter:  # Clearing and adding a block's own sums must not outweigh its rows.
        affordable = min(affordable, rows.count // (3 * d))
    # Few blocks for short passes, where each costs a call; more where many cores can help.
    wanted = 2 ** int(math.log2(work / _BLOCK_WORK) * 0.6 + 1)
    count = max(min(wanted, _MOST_BLOCKS, affordable), 2)
    return spans(len(rows.tiles), math.ceil(len(rows.tiles) / count))


class _Scratch(threading.local):
    memory = _NO_GRID

    def lines(self, count: int) -> np.ndarray:
        if not count <= len(self.memory) <= max(2 * count, 4096):
            self.memory = aligned(count, TILE)
        return self.memory


_SCRATCH = _Scratch()


def scan_arguments(
    rows: Rows,
    geometry: Geometry,
    rule: MembershipRule,
    totals: tuple,
    per_row: tuple = (_NO_GRID,) * 3,
) -> tuple:
    """The plain tuples that the compiled `scan` documents, for use on this thread."""
    c, d = geometry.centers.shape
    if d != rows.columns:  # The kernels do not check their indices.
        raise ValueError(f"The centers have {d} columns and the rows {rows.columns}.")
    factors = _NO_STACK if geometry.factors is None else geometry.factors
    offsets = np.zeros(c) if geometry.offsets is None else geometry.offsets
    *_, scatter = totals
    copies_tiles = rows.has_gaps or len(factors) or len(scatter)
    return (
        (rows.tiles, rows.tile_weights, rows.has_gaps),
        (geometry.centers, factors, offsets),
        (
            int(rule.kind),
            float(rule.m),
            float(rule.noise),
            tuple(rule.typicality or _NO_TYPICALITY),
        ),
        totals,
        per_row,
        _SCRATCH.lines(layout.scratch_lines(c + 1, d if copies_tiles else 0)),
        current_monitor().stop_flag,
    )
