"""A layer of shapes as a table: the attributes, and a place for each shape."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fcm_engine.core.projections import is_geographic
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.frames import table_of_frame
from fcm_engine.reading.numbers import as_arrow, as_numbers
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import ColumnRole, Table

Geometry = Mapping[str, Any] | None  # as in GeoJSON
UNKNOWN_CRS = Text(
    "The file's coordinate system is not one that can be used. Give its EPSG code, if it has one."
)


def places_of_shapes(shapes: Sequence[Geometry], findings: Findings) -> np.ndarray:
    """(n, 2) each point, or the centroid of any other shape; NaN for a row without a shape."""
    places, others = np.full((len(shapes), 2), np.nan), 0
    for row, shape in enumerate(shapes):
        if shape and shape["type"] == "Point":
            places[row] = shape["coordinates"][:2] or np.nan
        elif shape:
            findings.monitor.check()
            places[row], others = _centroid(shape), others + 1
    if others:
        text = Text("Lines and polygons are placed at their centroids.")
        findings.inform("centroids", text)
    return np.where(np.abs(places) < 1e38, places, np.nan)  # A shapefile's "no data" is beyond.


def _centroid(shape: Mapping[str, Any]) -> tuple[float, float]:
    import shapely.geometry

    try:
        middle = shapely.geometry.shape(shape).centroid
    except shapely.errors.ShapelyError as error:
        raise ValueError(str(error)) from error
    return (np.nan, np.nan) if middle.is_empty else (middle.x, middle.y)


def table_of_layer(attributes: pd.DataFrame, places: np.ndarray, findings: Findings) -> Table:
    """The `places` (n, 2) become the first two columns, with the roles x and y."""
    axes = axis_names(attributes, findings.reading.crs)
    frame = pd.concat([pd.DataFrame(places, columns=axes), _with_numbers(attributes)], axis=1)
    table = table_of_frame(frame, findings)
    chosen = {table.find(name): Role(role) for name, role in table.options.roles}
    roles = dict(table.roles)
    if set(table.features) - set(axes):  # Otherwise the places are all there is to cluster.
        for name, role in zip(axes, (Role.X, Role.Y), strict=True):
            if name not in chosen and role not in chosen.values():
                for other in table.columns_with(role):
                    roles[other] = replace(roles[other], role=Role.IGNORED)
                roles[name] = ColumnRole(role, Text("It is the place of each shape."))
    return replace(table, roles=roles)


def axis_names(others: Iterable[str], crs: str | None) -> list[str]:
    """For x and y. Other columns that repeat the coordinates keep their own names."""
    axes = ["longitude", "latitude"] if crs and is_geographic(crs) else ["easting", "northing"]
    taken = {str(name).strip().casefold() for name in others}
    while taken.intersection(axes):
        axes = [f"map {name}" for name in axes]
    return axes


def _with_numbers(attributes: pd.DataFrame) -> pd.DataFrame:
    """A layer that was joined from a CSV file holds its numbers as text. Codes such as 007 stay."""
    for place in range(attributes.shape[1]):
        cells = attributes.iloc[:, place]
        if pd.api.types.infer_dtype(cells) not in ("string", "mixed", "mixed-integer"):
            continue
        cells = cells.astype("str").str.strip().replace("", None)
        numbers = as_numbers(as_arrow(cells))
        are_codes = cells.str.match(r"0\d|\d{16}").any()
        are_numbers = np.array_equal(np.isnan(numbers), cells.isna()) and not are_codes
        attributes.isetitem(place, numbers if are_numbers else cells)
    return attributes
