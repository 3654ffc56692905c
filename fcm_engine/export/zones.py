"""Zones as GeoJSON, as a shapefile, or on a raster's own grid."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.projections import in_degrees, rasterio_crs
from fcm_engine.core.safe_writing import Location, located
from fcm_engine.core.threads import stopped_by
from fcm_engine.core.wording import Text
from fcm_engine.explain.surface import is_mapped, surface_of
from fcm_engine.explain.zones import Zoning, zoning_of
from fcm_engine.export.rasters import write_cluster_grid
from fcm_engine.methods.partition import NOISE
from fcm_engine.project.project import Annotations, Project, shown_run
from fcm_engine.project.protection import exporting
from fcm_engine.reading.geography import crs_of
from fcm_engine.reading.table import Table

_SHAPEFILE = (".shp", ".shx", ".dbf", ".cpg", ".prj")
_INDICES = (".qix", ".sbn", ".sbx", ".qpj")  # A GIS adds these, and trusts them later.
_LONGEST_NAME = 254  # bytes, in a .dbf file


def find_zones(project: Project, monitor: Monitor | None = None) -> Zoning:
    """The zones of the shown run, with the project's `least_area`."""
    monitor, run = monitor or Monitor(), shown_run(project)
    _check_mapped(table := project.table_of(run))
    monitor.progress(Text("Finding the zones"))
    with stopped_by(monitor):
        surface = surface_of(table, run.prepared.rows)
        return zoning_of(surface, run.partition(monitor), project.least_area)


def zone_files(table: Table, path: Location) -> list[Path]:
    """The files that `export_zones` replaces, or the error that it would raise for this name."""
    _check_mapped(table)
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix == ".shp":
        spelled = str.upper if path.suffix.isupper() else str.lower
        return [path, *(path.with_suffix(spelled(part)) for part in _SHAPEFILE[1:])]
    if suffix in (".geojson", ".json") or (suffix in (".tif", ".tiff") and table.raster):
        return [path]
    raise InputError(
        Text(
            "Zones are written to a .geojson or .shp file, or for a raster to a .tif file, "
            "not to “{name}”.",
            name=path.name,
        )
    )


def export_zones(project: Project, path: Location, monitor: Monitor | None = None) -> Zoning:
    """Writes the zones of `find_zones` in the format that the suffix names, and returns them."""
    run, monitor = shown_run(project), monitor or Monitor()
    table, annotations = project.table_of(run), project.annotations_of(run)
    paths = zone_files(table, path)
    stale = [paths[0].with_suffix(suffix) for suffix in _INDICES] if len(paths) > 1 else []
    if stale and crs_of(table) is None:
        stale.append(paths.pop())
    with exporting(project.table, paths, monitor) as files:
        zoning = find_zones(project, monitor)
        if len(files) > 1:
            for file, content in zip(files, _shapefile(zoning, annotations), strict=True):
                file.write_bytes(content)
        elif paths[0].suffix.lower().startswith(".tif"):
            write_cluster_grid(table, zoning.numbers[0], run.c, annotations, files[0])
        else:
            files[0].write_bytes(_geojson(zoning, annotations))
    for file in stale:
        with suppress(OSError):
            located(file).unlink()
    return zoning


def _check_mapped(table: Table) -> None:
    if not is_mapped(table):
        raise InputError(Text("Zones need a GeoTIFF, or columns with the roles x and y."))


def _records(zoning: Zoning, annotations: Annotations) -> list[dict[str, Any]]:
    """Clusters count from 1, and the noise is 0, as in the memberships."""
    return [
        {
            "cluster": zone.cluster - NOISE,
            "name": annotations.name(zone.cluster),
            "area_ha": float(f"{zone.hectares:.7g}"),
        }
        for zone in zoning.zones
    ]


def _geojson(zoning: Zoning, annotations: Annotations) -> bytes:
    import shapely.geometry

    polygons: Any = [zone.polygon for zone in zoning.zones]
    content: dict[str, Any] = {"type": "FeatureCollection"}
    if crs := zoning.surface.crs:
        degrees = shapely.transform(polygons, partial(in_degrees, crs=crs))
        polygons = [shapely.set_precision(_within_180(one), 1e-9) for one in degrees]
    else:
        content["crs"] = None  # GeoJSON's earlier way to say that these are not degrees
    geometries = map(shapely.geometry.mapping, shapely.orient_polygons(polygons))
    content["features"] = [
        {"type": "Feature", "properties": record, "geometry": geometry}
        for record, geometry in zip(_records(zoning, annotations), geometries, strict=True)
    ]
    return f"{json.dumps(content, ensure_ascii=False)}\n".encode(errors="replace")


def _within_180(polygon: Any) -> Any:
    """RFC 7946 wants a polygon cut where it crosses 180°."""
    import shapely.affinity

    polygon = shapely.make_valid(polygon, method="structure", keep_collapsed=False)
    if polygon.bounds[2] <= 180:
        return polygon
    sides = (polygon, shapely.affinity.translate(polygon, -360))
    parts = shapely.get_parts(shapely.intersection(sides, shapely.box(-180, -90, 180, 90)))
    return shapely.union_all(parts[shapely.area(parts) > 0])


def _shapefile(zoning: Zoning, annotations: Annotations) -> Iterator[bytes]:
    """The parts in the order of `_SHAPEFILE`, in the table's own coordinate system."""
    import shapefile
    import shapely.geometry

    records = _records(zoning, annotations)
    names = [record["name"].encode(errors="replace")[:_LONGEST_NAME] for record in records]
    streams = {part[1:]: io.BytesIO() for part in _SHAPEFILE[:3]}
    with shapefile.Writer(shapeType=shapefile.POLYGON, encoding="utf-8", **streams) as writer:
        writer.field("cluster", "N", 5)
        writer.field("name", "C", max(80, *map(len, names)))
        writer.field("area_ha", "N", 22, 8)
        for zone, record, name in zip(zoning.zones, records, names, strict=True):
            polygon = shapely.orient_polygons(zone.polygon, exterior_cw=True)
            writer.poly([list(ring.coords) for ring in shapely.get_rings(polygon)])
            writer.record(record["cluster"], name.decode(errors="ignore"), record["area_ha"])
    yield from (stream.getvalue() for stream in streams.values())
    yield b"UTF-8"
    if crs := zoning.surface.crs:
        yield rasterio_crs(crs).to_wkt(version="WKT1_ESRI").encode()
