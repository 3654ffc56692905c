"""Zones: the patches of each cluster on a map, after small ones have joined their neighbors."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.options import AUTOMATIC, Number, Option
from fcm_engine.core.projections import in_equal_area
from fcm_engine.core.threads import check_stop
from fcm_engine.core.wording import Text
from fcm_engine.explain.surface import EMPTY, Surface, Tile
from fcm_engine.methods.partition import NOISE, Partition

LEAST_AREA = Option(
    Number(0, words=AUTOMATIC),
    Text("Least area (ha)"),
    Text("A patch under this many hectares joins the zone beside it."),
    "auto",
)
MOST_ZONES = 50_000
HECTARE = 10_000  # square meters
_SHARE_OF_FIELD = 0.01


@dataclass(frozen=True, eq=False)
class Zone:
    """One patch of one cluster."""

    cluster: int  # from 0, or `NOISE`
    polygon: Any  # shapely's, in the table's x and y
    hectares: float  # on the ellipsoid; without a coordinate system, x and y count as meters


@dataclass(frozen=True, eq=False)
class Zoning:
    """All zones of a surface, as cells and as polygons."""

    surface: Surface
    least_area: float  # hectares; what "auto" came to
    numbers: list[np.ndarray]  # each tile's cells, as in `cluster_numbers`; 0 outside
    zones: list[Zone]  # by cluster, the largest first
    notices: tuple[Notice, ...]

    @property
    def hectares(self) -> dict[int, float]:
        """Of each cluster that has a zone."""
        areas: dict[int, float] = {}
        for zone in self.zones:
            areas[zone.cluster] = areas.get(zone.cluster, 0) + zone.hectares
        return areas

    @property
    def summary(self) -> Text:
        return Text(
            "{n:# zone covers|# zones cover} {area} ha; the least area is {least} ha.",
            n=len(self.zones),
            area=spelled_area(sum(zone.hectares for zone in self.zones)),
            least=spelled_area(self.least_area),
        )


def cluster_numbers(partition: Partition) -> np.ndarray:
    """(n,) clusters from 1, and the noise after the last: in a grid, 0 is an empty cell."""
    numbers = np.where(partition.labels == NOISE, partition.clusters, partition.labels) + 1
    return numbers.astype(np.uint8 if partition.clusters < 255 else np.uint16)


def zoning_of(surface: Surface, partition: Partition, least_area: float | str = "auto") -> Zoning:
    """`partition` is that of the surface's rows. `least_area` is in hectares."""
    if not surface.tiles:
        raise InputError(Text("The points enclose no area, so there are no zones."))
    of_rows, c = cluster_numbers(partition), partition.clusters
    grids, cell = [tile.spread(of_rows) for tile in surface.tiles], surface.cell_area / HECTARE
    least = LEAST_AREA.kind.check("least_area", least_area)
    hectares = _automatic_area(surface, grids) if isinstance(least, str) else least
    merged = [_merged(grid, math.ceil(min(hectares / cell, grid.size) - 1e-6)) for grid in grids]
    zones = _zones(surface, merged, c)
    notices = []
    if lost := sorted(set(np.flatnonzero(partition.sizes)) - {zone.cluster for zone in zones}):
        text = Text(
            "Clusters without a patch of {area} ha have no zone: {clusters}.",
            area=spelled_area(hectares),
            clusters=[str(cluster + 1) for cluster in lost],
        )
        notices.append(Notice("zones", text, warning=True))
    if surface.crs is None:
        text = Text("The coordinate system is unknown, so x and y are taken as meters.")
        notices.append(Notice("crs", text, warning=True))
    return Zoning(surface, hectares, merged, zones, tuple(notices))


def spelled_area(hectares: float) -> str:
    """With three digits at least, and no exponent."""
    digits = max(3, len(f"{hectares:.0f}"))
    return np.format_float_positional(hectares, digits, fractional=False, trim="-")


def _automatic_area(surface: Surface, grids: list[np.ndarray]) -> float:
    """A round number near 1% of the largest field, or less if a compact cluster would vanish."""
    from scipy import ndimage

    field = max(np.count_nonzero(tile.rows != EMPTY) for tile in surface.tiles)
    cells = _SHARE_OF_FIELD * int(field)
    totals = np.bincount(np.concatenate([grid.ravel() for grid in grids]))
    for number in np.flatnonzero((totals > 0) & (totals < 2 * cells)):
        patches = [np.bincount(ndimage.label(grid == number)[0].ravel())[1:] for grid in grids]
        if number and 2 * (largest := np.concatenate(patches).max()) > totals[number]:
            cells = min(cells, int(largest))
    hectares = cells * surface.cell_area / HECTARE
    decade = math.floor(math.log10(hectares))
    rounded = (float(f"{lead}e{decade}") for lead in (5, 2))
    return next((area for area in rounded if area <= hectares), float(f"1e{decade}"))


def _merged(grid: np.ndarray, least_cells: int) -> np.ndarray:
    """Each patch of fewer cells takes the number of its largest neighbor, the smallest first."""
    from rasterio.features import sieve

    last_size, size = min(least_cells, grid.size - 1), 2
    while last_size > 1:
        check_stop()
        size = min(4 * size, last_size)
        before, grid = grid, sieve(grid, size, mask=grid > 0)
        if size == last_size and np.array_equal(before, grid):
            return _with_whole_islands(grid, least_cells)
    return grid


def _with_whole_islands(grid: np.ndarray, least_cells: int) -> np.ndarray:
    """An island on which no patch is large enough to take in others goes to its largest."""
    from scipy import ndimage

    islands, count = ndimage.label(grid > 0)
    largest = np.zeros((count + 1, int(grid.max()) + 1), int)
    for number in range(1, largest.shape[1]):
        patches, found = ndimage.label(grid == number)
        island_of = np.zeros(found + 1, int)
        island_of[patches] = islands
        np.maximum.at(largest[:, number], island_of[1:], np.bincount(patches.ravel())[1:])
    owners = largest.argmax(axis=1).astype(grid.dtype)
    return np.where((largest.max(axis=1) < least_cells)[islands], owners[islands], grid)


def _zones(surface: Surface, grids: list[np.ndarray], c: int) -> list[Zone]:
    import shapely

    numbers: list[int] = []
    polygons: list[Any] = []
    for tile, grid in zip(surface.tiles, grids, strict=True):
        own, outlines = _traced(grid, MOST_ZONES - len(numbers))
        numbers += own
        polygons += list(_placed(outlines, tile, surface.is_scattered))
    flat = polygons
    if crs := surface.crs:
        flat = shapely.transform(polygons, lambda points: in_equal_area(points, crs))
    areas = shapely.area(flat) / HECTARE
    return [
        Zone(NOISE if numbers[k] > c else numbers[k] - 1, polygons[k], float(areas[k]))
        for k in np.lexsort([-areas, numbers])
    ]


def _traced(grid: np.ndarray, most: int) -> tuple[list[int], list[Any]]:
    """Each patch's number, and its outline in columns and lines."""
    import shapely.geometry
    from rasterio.features import shapes

    numbers, outlines = [], []
    for outline, number in shapes(grid, grid > 0):
        check_stop()
        numbers.append(int(number))
        outlines.append(shapely.geometry.shape(outline))
        if len(numbers) > most:
            raise InputError(
                Text("There would be over {most} zones. Raise the least area.", most=MOST_ZONES)
            )
    return numbers, outlines


def _placed(outlines: list[Any], tile: Tile, is_scattered: bool) -> np.ndarray:
    """In x and y. Between scattered points the cells' steps mean nothing, and are straightened."""
    import shapely

    # With the same corners, neighbors are simplified and projected alike, and leave no slivers.
    matching = shapely.transform(shapely.segmentize(outlines, 1), np.rint)
    simple = shapely.coverage_simplify(matching, 1.5 if is_scattered else 0)
    if not is_scattered:  # A long side bends in another projection.
        simple = shapely.transform(shapely.segmentize(simple, 100), lambda xy: xy.round(3))
    return shapely.transform(simple, tile.places)
