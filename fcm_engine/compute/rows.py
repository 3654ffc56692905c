"""A matrix in the form that the kernels read."""

import math
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from fcm_engine.compute.layout import TILE
from fcm_engine.core.threads import parallel_map, spans


@cache
def kernels() -> Any:
    """Loaded on first use: numba takes a moment to import and, once, some seconds to compile."""
    return import_module("fcm_engine.compute.kernels")


def aligned(*shape: int) -> np.ndarray:
    """An empty array that starts on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    memory = np.empty(size + 8)
    start = -memory.ctypes.data % 64 // 8
    return memory[start : start + size].reshape(shape)


@dataclass(frozen=True, eq=False)
class Space:
    """Where a method works: z = (x[columns] − origin[columns]) / unit[columns].

    The origin lies among the rows, which keeps sums accurate for tables far from zero.
    """

    origin: np.ndarray  # (prepared columns,)
    unit: np.ndarray  # (prepared columns,)
    columns: np.ndarray  # (d,) those that the method sees

    def enter(self, points: np.ndarray) -> np.ndarray:
        """From (n, prepared columns) to (n, d)."""
        return ((points - self.origin) / self.unit).take(self.columns, axis=1)

    def leave(self, points: np.ndarray) -> np.ndarray:
        """The way back; a column that the method does not see gets its origin."""
        if len(self.columns) == len(self.origin):
            return points * self.unit + self.origin
        whole = np.zeros((len(points), len(self.origin)))
        whole[:, self.columns] = points
        return whole * self.unit + self.origin


@dataclass(frozen=True, eq=False)
class Rows:
    tiles: np.ndarray  # (tiles, d, TILE)
    tile_weights: np.ndarray  # (tiles, 1, TILE); 0 for padding
    count: int
    has_gaps: bool

    @classmethod
    def pack(
        cls,
        matrix: np.ndarray,
        space: Space | None = None,
        weights: np.ndarray | None = None,
        has_gaps: bool = False,
    ) -> Rows:
        """A tiled copy of `matrix` (n, prepared columns) in the space, with `weights` (n,)."""
        count, d = matrix.shape
        space = space or Space(np.zeros(d), np.ones(d), np.arange(d))
        columns = space.columns.astype(np.int64)
        origin, unit = space.origin[columns], space.unit[columns]
        tiles = aligned(math.ceil(count / TILE), len(columns), TILE)

        def pack_span(span: slice) -> None:
            rows = np.asarray(matrix[span.start * TILE : span.stop * TILE], float)
            kernels().pack(rows, columns, origin, unit, tiles[span])

        parallel_map(pack_span, spans(len(tiles), max(2**18 // (d * TILE), 1)))
        return cls(tiles, _tiled_weights(len(tiles), count, weights), count, has_gaps)

    @property
    def columns(self) -> int:
        return self.tiles.shape[1]

    @property
    def weights(self) -> np.ndarray:
        return self.tile_weights.reshape(-1)[: self.count]

    def take(self, indices: np.ndarray) -> np.ndarray:
        """The chosen rows, as an ordinary (rows, d) matrix."""
        return self.tiles[indices // TILE, :, indices % TILE]

    def subset(self, indices: np.ndarray, weights: np.ndarray) -> Rows:
        return Rows.pack(self.take(indices), None, weights, self.has_gaps)

    def reweighted(self, weights: np.ndarray) -> Rows:
        return replace(self, tile_weights=_tiled_weights(len(self.tiles), self.count, weights))

    def view(self, tiles: slice) -> Rows:
        """The rows of some consecutive tiles, without a copy."""
        if tiles.stop - tiles.start == len(self.tiles):
            return self
        count = min(tiles.stop * TILE, self.count) - tiles.start * TILE
        return Rows(self.tiles[tiles], self.tile_weights[tiles], count, self.has_gaps)

    def blocks(self, numbers_per_row: int) -> list[Rows]:
        """Consecutive views, small enough for NumPy's temporary arrays to stay in cache."""
        size = max(2**16 // (numbers_per_row * TILE), 1)
        return [self.view(span) for span in spans(len(self.tiles), size)]

    def by_column(self) -> np.ndarray:
        """A (d, rows) copy; meant for blocks."""
        return self.tiles.transpose(1, 0, 2).reshape(self.columns, -1)[:, : self.count].copy()


def _tiled_weights(tiles: int, count: int, weights: np.ndarray | None) -> np.ndarray:
    padded = aligned(tiles * TILE)
    padded[:count] = 1 if weights is None else weights
    padded[count:] = 0
    return padded.reshape(tiles, 1, TILE)
