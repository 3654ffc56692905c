"""A GeoTIFF as a table: a row for each cell that has a value, and a column for each band."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fcm_engine.core import memory
from fcm_engine.core.notices import InputError
from fcm_engine.core.projections import recognized
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.formats import damaged
from fcm_engine.reading.maps.layers import UNKNOWN_CRS, axis_names
from fcm_engine.reading.missing_codes import find_missing_codes
from fcm_engine.reading.raster import Raster, check_pixels
from fcm_engine.reading.raw_columns import unique_names
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import ColumnRole, Table

_CELLS_PER_READ = 1_000_000
_PLACE = Text("It is the middle of the cell.")
_BAND = ColumnRole(Role.FEATURE, Text("It is a band of the raster."))
_EMPTY_BAND = ColumnRole(Role.IGNORED, Text("It is empty."))


def is_geotiff(path: Path) -> bool:
    """Whether it is a TIFF file that says where on a map it lies."""
    with path.open("rb") as file:
        if file.read(2) not in (b"II", b"MM"):
            return False
    try:
        with _opened(path) as raster:
            return not raster.transform.is_identity
    except InputError:
        return False  # The reader of pictures says what is wrong with it.


def read_geotiff(path: Path, findings: Findings) -> Table:
    """No-data values, a mask and an alpha band give gaps. A cell of gaps alone is no row."""
    with _opened(path) as file:
        bands = [k for k in file.indexes if file.colorinterp[k - 1].name != "alpha"]
        check_pixels(file.height, file.width)
        memory.check_shape(file.height * file.width, len(bands) + 2, 16)
        if "complex" in file.dtypes[0] or file.transform.is_degenerate or not bands:
            raise InputError(Text("The GeoTIFF holds complex numbers, or its cells have no size."))
        names = unique_names([_band_name(file, band) for band in bands], findings)
        values, cells = _read_cells(file, bands, findings)
        raster = Raster(file.height, file.width, affine=tuple(file.transform)[:6])
        findings.detected["crs"] = recognized(file.crs.to_wkt()) if file.crs else None
        if file.crs and not findings.reading.crs:
            findings.warn("crs", UNKNOWN_CRS)

    codes = find_missing_codes(values, np.ones(len(names), bool), names, findings)
    for band, is_code in codes.items():
        values[band, is_code] = np.nan
    if codes:
        has_value = ~np.isnan(values).all(axis=0)
        values, cells = values[:, has_value], cells[has_value]
    if not len(cells):
        raise InputError(Text("Every cell of “{name}” is marked as no data.", name=path.name))
    return _table(replace(raster, cells=cells), dict(zip(names, values, strict=True)), findings)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    """The file alone: masks, overviews and notes beside it could point to any other source."""
    import rasterio

    alone = rasterio.Env(GDAL_DISABLE_READDIR_ON_OPEN="EMPTY_DIR", GDAL_PAM_ENABLED="NO")
    try:
        with (
            alone,
            warnings.catch_warnings(action="ignore"),
            rasterio.open(path.absolute(), driver="GTiff", GEOREF_SOURCES="INTERNAL") as file,
        ):
            yield file
    except (rasterio.errors.RasterioError, rasterio.errors.CRSError, UnicodeError) as error:
        raise damaged("GeoTIFF", error.__cause__ or error) from error


def _band_name(file: Any, band: int) -> str:
    color = file.colorinterp[band - 1].name
    usual = color if color in ("red", "green", "blue") else f"band_{band}"
    return (file.descriptions[band - 1] or "").strip() or usual


def _read_cells(file: Any, bands: list[int], findings: Findings) -> tuple[np.ndarray, np.ndarray]:
    """The values (bands, rows) of the cells that have any, and the numbers of those cells."""
    scales, offsets = (np.take(part, np.subtract(bands, 1)) for part in (file.scales, file.offsets))
    alpha = [band for band in file.indexes if band not in bands]
    block = file.block_shapes[0][0]
    lines = block * max(1, _CELLS_PER_READ // (file.width * len(bands) * block))
    values, cells = [], []
    for top in range(0, file.height, lines):
        findings.monitor.progress(Text("Reading the table"), top, file.height)
        window = (top, min(top + lines, file.height)), (0, file.width)
        part = file.read(bands, window=window, masked=True).astype(float).filled(np.nan)
        if alpha:  # GDAL heeds it only as the second or fourth band.
            part[:, file.read(alpha[0], window=window) == 0] = np.nan
        part = part.reshape(len(bands), -1) * scales[:, None] + offsets[:, None]
        part[np.isinf(part)] = np.nan
        kept = np.flatnonzero(~np.isnan(part).all(axis=0))
        values.append(part[:, kept])
        cells.append(kept + top * file.width)
        if findings.max_rows and sum(map(len, cells)) >= findings.max_rows:
            break
    wanted = slice(findings.max_rows)
    return np.concatenate(values, axis=1)[:, wanted], np.concatenate(cells)[wanted]


def _table(raster: Raster, bands: dict[str, np.ndarray], findings: Findings) -> Table:
    assert raster.cells is not None and raster.affine
    lines, columns = np.divmod(raster.cells, raster.width)
    a, b, c, d, e, f = raster.affine
    x, y = axis_names(bands, findings.reading.crs)
    places = {
        x: a * (columns + 0.5) + b * (lines + 0.5) + c,
        y: d * (columns + 0.5) + e * (lines + 0.5) + f,
    }
    roles = {x: ColumnRole(Role.X, _PLACE), y: ColumnRole(Role.Y, _PLACE)}
    roles |= {name: _EMPTY_BAND if np.isnan(band).all() else _BAND for name, band in bands.items()}
    is_full = len(raster.cells) == raster.height * raster.width
    table = Table(
        pd.DataFrame(places | bands, copy=len(bands) > 90),
        roles,
        raster=replace(raster, cells=None) if is_full else raster,
    )
    return findings.completed(table)
