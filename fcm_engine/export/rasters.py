"""A raster's clusters and memberships as GeoTIFF, on its own grid."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.palette import rgb_of
from fcm_engine.core.projections import rasterio_crs
from fcm_engine.core.safe_writing import Location
from fcm_engine.core.wording import Text
from fcm_engine.explain.zones import cluster_numbers
from fcm_engine.export.placed_rows import PlacedRows, shown_rows
from fcm_engine.methods.partition import NOISE
from fcm_engine.project.project import Annotations, Project, shown_run
from fcm_engine.project.protection import exporting
from fcm_engine.reading.table import Table

RASTER_FILES = ("clusters.tif", "memberships.tif")


def export_rasters(
    project: Project, folder: Location, monitor: Monitor | None = None
) -> list[Path]:
    """Writes both `RASTER_FILES` of the shown run, or neither."""
    monitor = monitor or Monitor()
    if not (names := raster_files(project.table_of(shown_run(project)))):
        raise InputError(Text("Only a table that was read from a GeoTIFF has a grid to write on."))
    paths = [Path(folder, name) for name in names]
    with exporting(project.table, paths, monitor) as files:
        write_rasters(shown_rows(project, monitor), files)
    return paths


def raster_files(table: Table) -> tuple[str, ...]:
    """`RASTER_FILES` for a table whose rows are the cells of a map, or else none."""
    return RASTER_FILES if table.raster and table.raster.affine else ()


def write_rasters(placed: PlacedRows, files: Sequence[Path]) -> None:
    """The `RASTER_FILES`, straight into these."""
    table, partition, annotations = placed.table, placed.partition, placed.annotations
    assert table.raster
    spread = partial(table.raster.spread, rows=placed.prepared.rows)
    grid = spread(cluster_numbers(partition), empty=0)
    write_cluster_grid(table, grid, partition.clusters, annotations, files[0])
    with _geotiff(table, files[1], partition.shares.shape[1], np.float32, np.nan) as file:
        for band, label in enumerate(partition.all_labels, 1):
            file.write(spread(partition.shares[:, label].astype(np.float32), empty=np.nan), band)
            file.set_band_description(band, annotations.name(label))


def write_cluster_grid(
    table: Table, grid: np.ndarray, c: int, annotations: Annotations, path: Path
) -> None:
    """`grid` (height, width) holds `cluster_numbers`, and 0 for no data."""
    colors = map(annotations.color, [*range(c), NOISE])
    palette = {k: (*rgb_of(color), 255) for k, color in enumerate(colors, 1)}
    with _geotiff(table, path, 1, grid.dtype, 0) as file:
        file.write_colormap(1, {0: (0, 0, 0, 0), **palette})
        file.write(grid, 1)
        file.set_band_description(1, "cluster")
        file.update_tags(1, **{f"cluster_{k + 1}": annotations.name(k) for k in range(c)})


@contextmanager
def _geotiff(table: Table, path: Path, count: int, dtype: Any, nodata: float) -> Iterator[Any]:
    """Made in memory: GDAL would not report a full disk, and may leave files beside its own."""
    import rasterio

    raster, crs = table.raster, table.reading.crs
    assert raster and raster.affine
    with warnings.catch_warnings(action="ignore"), rasterio.MemoryFile() as content:
        with content.open(
            driver="GTiff",
            height=raster.height,
            width=raster.width,
            count=count,
            dtype=dtype,
            nodata=nodata,
            crs=crs and rasterio_crs(crs),
            transform=rasterio.Affine(*raster.affine),
            compress="deflate",
            zlevel=3,
            interleave="band",
            bigtiff="if_safer",
        ) as file:
            yield file
        path.write_bytes(content.getbuffer())
