"""Neighbors on a grid. Cells are alike if the patches around them are, which keeps thin lines.

The filter is non-local means (Buades, Coll and Morel 2005).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from fcm_engine.compute.neighborhoods import PATCH_RADIUS, add_alike, count_alike
from fcm_engine.core.threads import parallel_map, spans
from fcm_engine.prepare.neighbors.definition import Neighbors, Receiver, SharesOf, Smoothing
from fcm_engine.reading.raster import Raster

_TILE = 192  # cells along a side; its planes stay in the processor's cache
_DISTRICTS, _DISTRICT_RADIUS = 256, 6
_MIDDLE = 4  # of a square of nine cells
_SPECKLE_RADIUS = 2
_RARE_SPECKLE = 0.002
# In variances of the noise. Two noisy copies of one value differ by 2.
_FREE, _FALLOFF, _BLEND_FALLOFF, _ALIKE = 2.0, 0.17, 2.0, 4.0


@dataclass(frozen=True, eq=False)
class _Tile:
    """The cells of one group in a rectangle, with a margin around it."""

    rows: np.ndarray  # (height, width) each cell's prepared row; −1 where it has none
    margin: int

    @cached_property
    def present(self) -> np.ndarray:
        return (self.rows.ravel() >= 0).astype(np.float32)

    def planes(self, matrix: np.ndarray) -> np.ndarray:
        """(d, cells). A cell without a row repeats one that the tile has."""
        rows = np.where(self.rows < 0, self.rows.max(), self.rows).ravel()
        return np.array([column[rows] for column in matrix.T], float)

    def offsets(self, radius: int, is_round: bool = False) -> np.ndarray:
        down, across = np.mgrid[: radius + 1, -radius : radius + 1]
        offsets = down * self.rows.shape[1] + across
        is_near = down**2 + across**2 <= radius * (radius + 1) if is_round else True
        return offsets[(offsets > 0) & is_near]

    def inner(self, planes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows (m,) within the margin, and their values (m, k) from `planes` (k, cells)."""
        within = slice(self.margin, -self.margin)
        rows = self.rows[within, within].ravel()
        values = planes.reshape(-1, *self.rows.shape)[:, within, within].reshape(len(planes), -1)
        return (rows, values.T) if rows.min() >= 0 else (rows[rows >= 0], values.T[rows >= 0])


class GridNeighbors(Neighbors):
    """Works on tiles of the grid, so that the memory needed does not grow with its size."""

    def __init__(self, raster: Raster, rows: np.ndarray, groups: np.ndarray | None) -> None:
        """`rows` (n,) are in the table. In `groups` (n,), −1 marks a row that stands alone."""
        self._raster, self._rows, self._groups = raster, rows, groups

    @cached_property
    def _row_of(self) -> np.ndarray:
        """(height, width)"""
        return self._raster.spread(np.arange(len(self._rows), dtype=np.int32), self._rows, -1)

    def _around(self, rows: np.ndarray, radius: int) -> np.ndarray:
        """(…, side²) for `rows` (…): their group's rows in the square around each; −1 for none."""
        height, width = self._row_of.shape
        y, x = np.divmod(self._raster.cells_of(self._rows[rows])[..., None], width)
        down, across = np.indices((2 * radius + 1,) * 2).reshape(2, -1) - radius
        y, x = y + down, x + across
        is_there = (y >= 0) & (y < height) & (x >= 0) & (x < width) & (rows >= 0)[..., None]
        found = self._row_of.take(y * width + x, mode="clip")
        if self._groups is not None:
            groups = self._groups[found]
            is_there &= (groups == self._groups[rows][..., None]) & (groups >= 0)
        return np.where(is_there, found, -1)

    def sampled_pairs(self) -> tuple[np.ndarray, np.ndarray]:
        # Districts lie around rows, so that none is wasted on a transparent corner.
        middles = np.random.default_rng(0).integers(len(self._rows), size=_DISTRICTS)
        own = self._around(middles, _DISTRICT_RADIUS)
        return own[..., None], np.delete(self._around(own, 1), _MIDDLE, axis=-1)

    def filtered(self, matrix: np.ndarray, smoothing: Smoothing) -> np.ndarray:
        result = matrix.copy(order="F")
        origin, noise = _middle(matrix), smoothing.noise
        has_speckle = smoothing.speckle > _RARE_SPECKLE

        def filter_tile(tile: _Tile) -> None:
            guide = _in_noise(tile.planes(matrix), origin, noise)
            counts = _without_speckle(tile, guide, smoothing) if has_speckle else tile.present
            offsets, width = tile.offsets(smoothing.radius, is_round=True), tile.rows.shape[1]
            rows, means = tile.inner(_means(guide, guide, counts, offsets, width, _FREE, _FALLOFF))
            for column, values, start in zip(result.T, means.T, origin, strict=True):
                column[rows] = values.astype(float) * noise + start

        margin = smoothing.radius + PATCH_RADIUS + (2 * _SPECKLE_RADIUS if has_speckle else 0)
        self._for_tiles(filter_tile, margin)
        return result

    def blend(
        self,
        matrix: np.ndarray,
        smoothing: Smoothing,
        shares_of: SharesOf,
        receive: Receiver,
        only: np.ndarray | None = None,
    ) -> None:
        origin = _middle(matrix)

        def blended(tile: _Tile) -> np.ndarray:
            planes = tile.planes(matrix)
            shares = np.ascontiguousarray(shares_of(planes.T).T, np.float32)
            guide = _in_noise(planes, origin, smoothing.noise)
            guide[np.isnan(guide)] = 0  # of rows with gaps, which stand alone
            return _means(guide, shares, tile.present, tile.offsets(1), 0, 0, _BLEND_FALLOFF)

        def blend_squares(rows: np.ndarray) -> None:
            squares = self._around(rows, 1)
            squares[:, _MIDDLE] = rows
            # Stacked, they make a tile in which each middle cell has its own neighbors.
            receive(rows, blended(_Tile(squares.reshape(-1, 3), 1))[:, _MIDDLE::9].T)

        if only is None:
            self._for_tiles(lambda tile: receive(*tile.inner(blended(tile))), 1)
            only = np.arange(0) if self._groups is None else np.flatnonzero(self._groups < 0)
        parallel_map(blend_squares, [only[span] for span in spans(len(only), _TILE**2 // 9)])

    def _for_tiles(self, work: Callable[[_Tile], None], margin: int) -> None:
        def work_on(area: tuple[slice, slice]) -> None:
            for tile in self._tiles_of(*area, margin):
                work(tile)

        height, width = self._row_of.shape
        parallel_map(work_on, list(product(spans(height, _TILE), spans(width, _TILE))))

    def _tiles_of(self, lines: slice, columns: slice, margin: int) -> Iterator[_Tile]:
        top, left = lines.start - margin, columns.start - margin
        bottom, right = lines.stop + margin, columns.stop + margin
        rows = np.full((bottom - top, right - left), -1, np.intp)
        inside = self._row_of[max(top, 0) : bottom, max(left, 0) : right]
        rows[max(-top, 0) :, max(-left, 0) :][: len(inside), : inside.shape[1]] = inside
        if self._groups is None:
            if rows.max() >= 0:
                yield _Tile(rows, margin)
            return
        groups = np.where(rows >= 0, self._groups[rows], -1)
        for group in np.unique(groups[groups >= 0]):
            yield _Tile(np.where(groups == group, rows, -1), margin)


def _middle(matrix: np.ndarray) -> np.ndarray:
    return np.ma.median(np.ma.masked_invalid(matrix[:: len(matrix) // 99 + 1]), axis=0).filled(0)


def _in_noise(planes: np.ndarray, origin: np.ndarray, noise: float) -> np.ndarray:
    """In single precision, whose range even the sums of squares stay within."""
    return ((planes - origin[:, None]) / noise).clip(-1e15, 1e15).astype(np.float32)


def _means(
    guide: np.ndarray,
    values: np.ndarray,
    counts: np.ndarray,
    offsets: np.ndarray,
    patch_width: int,
    free: float,
    falloff: float,
) -> np.ndarray:
    """(k, cells), as `add_alike` weighs them. A cell with no neighbor keeps its `values`."""
    counted = np.vstack([values * counts, counts])
    sums, scratch = counted.copy(), np.zeros((2, len(counts)), np.float32)
    add_alike(guide, counted, offsets, patch_width, free, falloff, sums, scratch)
    return np.divide(sums[:-1], sums[-1], out=values.copy(), where=sums[-1] > 0)


def _without_speckle(tile: _Tile, guide: np.ndarray, smoothing: Smoothing) -> np.ndarray:
    """(cells,) 1 for those that enough neighbors agree with. The others are filled in."""
    offsets, scratch = tile.offsets(_SPECKLE_RADIUS), np.empty_like(tile.present)

    def agreeing(counts: np.ndarray, limit: float) -> np.ndarray:
        sums = np.zeros_like(counts)
        count_alike(guide, counts, offsets, limit, sums, scratch)
        return sums

    # The more speckle there is, the more of it agrees by chance.
    least, counts = min(round(2 + 45 * smoothing.speckle), 6), tile.present
    share_present = agreeing(counts, np.inf) / (2 * len(offsets))
    for needed in (least, min(least, 4)):
        counts = counts * (agreeing(counts, _ALIKE) >= needed * share_present)
    return counts
