"""Shapefiles: by any of their parts, or in a zip archive."""

import io
import re
import struct
import warnings
import zipfile
import zlib
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd

from fcm_engine.core import memory
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.projections import recognized
from fcm_engine.core.wording import Text
from fcm_engine.reading.encoding import encoding_of
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.formats import damaged
from fcm_engine.reading.frames import table_of_frame
from fcm_engine.reading.maps.layers import UNKNOWN_CRS, places_of_shapes, table_of_layer
from fcm_engine.reading.read_options import ENCODINGS
from fcm_engine.reading.table import Table

_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
_BYTES_PER_CELL = 100  # The library makes a Python object of each.
_BYTES_PER_SHAPE_BYTE = 16


def read_shapefile(path: Path, is_zipped: bool, findings: Findings) -> Table:
    """A .dbf file without its shapes is an ordinary table."""
    import shapefile

    try:
        parts = _unzipped(path) if is_zipped else _loaded(path)
        if ".dbf" not in parts:
            raise InputError(
                Text(
                    "The shapefile “{name}” lacks its .dbf file, which holds the values.",
                    name=path.name,
                )
            )
        with warnings.catch_warnings(action="ignore"):
            attributes, shapes = _read(parts, findings)
            places = places_of_shapes(shapes, findings)
    except InputError:
        raise
    except (
        *(shapefile.ShapefileException, struct.error, ValueError, LookupError),
        *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),  # the last for a password
    ) as error:
        raise damaged("shapefile", error) from error
    if ".shp" not in parts:
        return table_of_frame(attributes, findings)
    if wkt := parts.get(".prj", b"").decode("utf-8-sig", "replace").strip():
        findings.detected["crs"] = recognized(wkt)
        if not findings.reading.crs:
            findings.warn("crs", UNKNOWN_CRS)
    return table_of_layer(attributes, places, findings)


def _loaded(path: Path) -> dict[str, bytes]:
    candidates = (path.with_suffix(spelled) for part in _PARTS for spelled in (part.upper(), part))
    parts = {part.suffix.lower(): part for part in (*candidates, path) if part.is_file()}
    memory.check_bytes(sum(part.stat().st_size for part in parts.values()))
    return {suffix: part.read_bytes() for suffix, part in parts.items()}


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        members = {PurePosixPath(member.filename.lower()): member for member in archive.infolist()}
        # macOS adds a hidden twin of each file.
        layers = [name for name in members if name.suffix == ".shp" and name.name[:2] != "._"]
        if len(layers) != 1:
            raise InputError(
                Text(
                    "The archive holds several shapefiles: {names}. Unpack it and open one.",
                    names=[name.name for name in layers],
                )
            )
        found = {part: members.get(layers[0].with_suffix(part)) for part in _PARTS}
        memory.check_bytes(sum(member.file_size for member in found.values() if member))
        return {part: archive.read(member) for part, member in found.items() if member}


def _read(parts: dict[str, bytes], findings: Findings) -> tuple[pd.DataFrame, list[Any]]:
    """The attributes and the shapes of the records that are not marked as deleted."""
    import shapefile

    rows, header_size, row_size = struct.unpack_from("<LHH", parts[".dbf"], 4)
    if header_size + rows * row_size > len(parts[".dbf"]):
        raise EOFError(str(Text("Its table is cut short.")))
    wanted = min(rows, findings.max_rows or rows)
    memory.check_shape(wanted, header_size // 32, _BYTES_PER_CELL)
    memory.check_memory(_BYTES_PER_SHAPE_BYTE * len(parts.get(".shp", b"")))
    encoding = findings.options.encoding or _encoding(parts, header_size, findings)
    findings.detected["encoding"] = encoding

    # Given a name instead of streams, the library would also follow addresses.
    streams = {part[1:]: io.BytesIO(parts[part]) for part in _PARTS[:3] if part in parts}
    try:
        reader = shapefile.Reader(encoding=encoding, encodingErrors="replace", **streams)
        records = _listed(reader.iterRecords(deleted_as_None=True), wanted, findings.monitor)
        kept = [row for row, record in enumerate(records) if record is not None]
        # Names hold ten bytes, which may end within a letter.
        names = [field.name.rstrip("\ufffd") for field in reader.fields[1:]]
        attributes = pd.DataFrame([list(records[row]) for row in kept], columns=names)
        if ".shp" not in parts:
            return attributes, []
        shapes = _listed(map(_geometry, reader.iterShapes()), wanted, findings.monitor)
    finally:
        for stream in streams.values():
            stream.close()
    if len(shapes) != len(records):
        raise EOFError(str(Text("It has fewer shapes than its table has rows.")))
    return attributes, [shapes[row] for row in kept]


def _geometry(shape: Any) -> Any:
    return shape.__geo_interface__ if shape.points else None


def _listed(items: Any, count: int, monitor: Monitor) -> list[Any]:
    listed: list[Any] = []
    while batch := list(islice(items, min(2000, count - len(listed)))):
        listed += batch
        monitor.progress(Text("Reading the table"), len(listed), count)
    return listed


def _encoding(parts: dict[str, bytes], header_size: int, findings: Findings) -> str:
    """As the .cpg file says: UTF-8, 936, ANSI 1252, 88591 and the like."""
    page = parts.get(".cpg", b"").decode("ascii", "ignore").strip()
    page = re.sub(r"(?i)^(ansi|oem)?\s*(?=\d)", "cp", re.sub("^8859-?", "iso8859-", page))
    with suppress(InputError):
        return ENCODINGS.check("encoding", page.replace("cp65001", "utf-8"))
    table = parts[".dbf"]
    names = [table[start : start + 11].partition(b"\0")[0] for start in range(32, header_size, 32)]
    return encoding_of(b" ".join([*names[:-1], table[header_size:].replace(b"\0", b" ")]), findings)
