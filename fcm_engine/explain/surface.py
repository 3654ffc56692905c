"""The ground that a table's rows stand for, as cells that each show one row."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fcm_engine.core.projections import meters_per_unit, misfit, unwrapped
from fcm_engine.core.threads import check_stop, parallel_map, row_spans
from fcm_engine.reading.geography import crs_of, is_in_degrees
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table

EMPTY = -1
_MOST_CORNERS = 100_000  # More points than these are thinned before the field's edge is traced.
_SMALLEST_HOLE = 0.005  # of the largest field; a smaller one is a gap in the record, not a pond
_FEWEST_CELLS, _MOST_CELLS = 200_000, 3_000_000


@dataclass(frozen=True, eq=False)
class Tile:
    """A grid of cells. Fields that lie apart have a tile each."""

    rows: np.ndarray  # (lines, columns): each cell's position among the rows, or `EMPTY`
    affine: np.ndarray  # (2, 3): from (column, line, 1) at a cell's corner to x and y

    def places(self, cells: np.ndarray) -> np.ndarray:
        """(n, 2) x and y, from (n, 2) columns and lines."""
        return cells @ self.affine[:, :2].T + self.affine[:, 2]

    def spread(self, values: np.ndarray, empty: Any = 0) -> np.ndarray:
        """(lines, columns, …) from values (rows, …)."""
        cells = values.take(self.rows, 0)
        cells[self.rows == EMPTY] = empty
        return cells


@dataclass(frozen=True, eq=False)
class Surface:
    """The fields that the rows cover, and where each row lies."""

    tiles: list[Tile]  # none if the points enclose no area
    places: np.ndarray  # (rows, 2) x and y; NaN for a row without a place
    crs: str | None
    meters: np.ndarray  # (2,) on the ground for a unit of x and of y, in the middle of the map
    is_scattered: bool  # Then a cell shows its nearest row; otherwise each row is a cell.

    @property
    def cell_area(self) -> float:
        """In square meters, in the middle of the map."""
        return float(abs(np.linalg.det(self.tiles[0].affine[:, :2])) * self.meters.prod())


def is_mapped(table: Table) -> bool:
    """Whether the rows have a place on a map."""
    if table.raster:
        return table.raster.affine is not None
    return bool(table.column_with(Role.X) and table.column_with(Role.Y))


def surface_of(table: Table, rows: np.ndarray) -> Surface:
    """For these rows (n,) of a table that `is_mapped`."""
    crs = crs_of(table)
    places, tiles = _of_raster(table, rows) if table.raster else (_places(table, rows), [])
    placed = np.flatnonzero(~np.isnan(places[:, 0]))
    if not len(placed):
        return Surface([], places, crs, np.ones(2), True)
    middle = np.median(places[placed[:: len(placed) // 10_000 + 1]], axis=0)
    meters = meters_per_unit(middle, crs)
    if tiles := tiles or _lattice(places[placed], placed):
        return Surface(tiles, places, crs, meters, False)
    to_places = np.diag(1 / meters)
    tiles = [
        Tile(tile.rows, to_places @ tile.affine + np.outer(middle, [0, 0, 1]))
        for tile in _scattered((places[placed] - middle) * meters, placed)
    ]
    return Surface(tiles, places, crs, meters, True)


def _of_raster(table: Table, rows: np.ndarray) -> tuple[np.ndarray, list[Tile]]:
    raster = table.raster
    assert raster and raster.affine
    cells = raster.cells_of(rows)
    grid = raster.spread(np.arange(len(rows), dtype=np.int32), rows, EMPTY)
    tile = Tile(grid, np.reshape(raster.affine, (2, 3)))
    return tile.places(np.column_stack(np.divmod(cells, raster.width)[::-1]) + 0.5), [tile]


def _places(table: Table, rows: np.ndarray) -> np.ndarray:
    names = [table.column_with(role) for role in (Role.X, Role.Y)]
    places = table.frame[names].to_numpy(float)[rows]
    places[~np.isfinite(places).all(axis=1)] = np.nan
    if is_in_degrees(table):
        is_beyond = (np.abs(places) > [360, 90]).any(axis=1)
        if is_beyond.mean() > 0.5:
            raise misfit(crs_of(table) or "")
        # A receiver that has lost its satellites writes 0, 0.
        is_lost = ~places.any(axis=1) & ((np.abs(places).max(axis=1) < 5).mean() < 0.2)
        places[is_lost | is_beyond] = np.nan
        places[:, 0] = unwrapped(places[:, 0])
    return places


def _lattice(places: np.ndarray, rows: np.ndarray) -> list[Tile]:
    """A cell for each point, if the points fill a regular grid along x and y."""
    low, span = places.min(axis=0), np.ptp(places, axis=0)
    if not span.all():
        return []
    steps = np.rint(span / [np.median(np.diff(np.unique(axis))) for axis in places.T])
    if (steps + 1).prod() > 20 * len(places):
        return []
    size = span / steps
    cells = (places - low) / size
    if np.abs(cells - np.rint(cells)).max() > 0.1:
        return []
    grid = np.full((steps[::-1] + 1).astype(int), EMPTY, np.int32)
    columns, lines = np.rint(cells).astype(int).T
    grid[lines[::-1], columns[::-1]] = rows[::-1]
    # Scattered points in whole meters also lie on a grid, but seldom next to each other.
    filled = grid != EMPTY
    pairs = min((filled[1:] & filled[:-1]).sum(), (filled[:, 1:] & filled[:, :-1]).sum())
    if pairs < 0.5 * filled.sum():
        return []
    return [Tile(grid, np.column_stack([np.diag(size), low - size / 2]))]


def _scattered(points: np.ndarray, rows: np.ndarray) -> list[Tile]:
    """Fine cells within the edge of each field, from points (n, 2) in meters."""
    import shapely
    from rasterio import Affine
    from rasterio.features import rasterize
    from scipy.spatial import KDTree

    distinct, firsts = np.unique(points @ [1, 1j], return_index=True)
    points, rows = points[firsts], rows[firsts]
    if len(distinct) < 3 or not len(fields := _fields(_thinned(points))):
        return []
    boxes = shapely.bounds(fields)
    area, boxed_area = shapely.area(fields).sum(), (boxes[:, 2:] - boxes[:, :2]).prod(axis=1).sum()
    size = np.sqrt(max(area / max(16 * len(points), _FEWEST_CELLS), boxed_area / _MOST_CELLS))
    tree, tiles = KDTree(points), []
    for field, (left, bottom, right, top) in zip(fields, boxes, strict=True):
        check_stop()
        affine = np.array([[size, 0, left], [0, size, bottom]])
        shape = int((top - bottom) / size) + 1, int((right - left) / size) + 1
        lines, columns = rasterize([field], shape, transform=Affine(*affine.flat)).nonzero()
        tile = Tile(np.full(shape, EMPTY, np.int32), affine)
        middles = tile.places(np.column_stack([columns, lines]) + 0.5)
        if blocks := [middles[span] for span in row_spans(*middles.shape)]:
            nearest = parallel_map(lambda block: tree.query(block)[1], blocks)
            tile.rows[lines, columns] = rows[np.concatenate(nearest)]
            tiles.append(tile)
    return tiles


def _thinned(points: np.ndarray) -> np.ndarray:
    """One point from each square of the finest grid that leaves few enough."""
    size = np.ptp(np.quantile(points, [0.25, 0.75], axis=0), axis=0).max() / 2000 or 1e-3
    while len(points) > _MOST_CORNERS:
        points = points[np.unique(np.floor(points / size) @ [1, 1j], return_index=True)[1]]
        size *= 1.5
    return points


def _fields(points: np.ndarray) -> np.ndarray:
    """Polygons: the triangles between the points that span no gap, and half a spacing around."""
    import shapely
    from scipy.spatial import Delaunay, KDTree, QhullError

    try:
        mesh = Delaunay(points)
    except QhullError:  # They lie on a line.
        return np.empty(0)
    corners = points[mesh.simplices]
    longest = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max(axis=1)
    # A high quantile finds the width of a swath. Where samples are sparser, longer sides count.
    around = KDTree(points).query(points, [min(7, len(points) // 2 + 1)])[0][:, 0]
    reach = np.maximum(2.2 * np.quantile(longest, 0.85), 1.5 * around[mesh.simplices].min(axis=1))
    is_kept = np.append(longest <= reach, False)  # the last for the outside, which is −1
    triangles, facing = np.nonzero(is_kept[:-1, None] & ~is_kept[mesh.neighbors])
    edges = corners[triangles[:, None], (facing[:, None] + [1, 2]) % 3]
    faces = shapely.get_parts(shapely.polygonize(shapely.linestrings(edges)))
    within = shapely.STRtree(shapely.points(corners[triangles].mean(axis=1)))
    is_ground = np.isin(np.arange(len(faces)), within.query(faces, "contains")[0])
    areas = shapely.area(faces)
    is_ground |= areas < _SMALLEST_HOLE * areas[is_ground].max(initial=0)
    if not (ground := shapely.union_all(faces[is_ground])).area:
        return np.empty(0)
    return shapely.get_parts(ground.buffer(np.sqrt(ground.area / len(points)) / 2))
