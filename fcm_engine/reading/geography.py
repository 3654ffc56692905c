"""Where on the earth a table's x and y lie."""

import re
from dataclasses import replace

from fcm_engine.core.projections import WGS_84, is_geographic
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles.names import words
from fcm_engine.reading.table import Table

_LONGITUDE = re.compile(r"\b(gps|decimal)?(lon|lng)|[经經]")
_LATITUDE = re.compile(r"\b(gps|decimal)?lat|[纬緯]")


def crs_of(table: Table) -> str | None:
    """The file's or the given coordinate system, else WGS 84 for a longitude and a latitude."""
    if table.reading.crs:
        return table.reading.crs
    x, y = table.column_with(Role.X), table.column_with(Role.Y)
    if not (x and y and _LONGITUDE.search(words(x)) and _LATITUDE.search(words(y))):
        return None
    # Eastings are often left under such names. One mistyped degree does not count.
    are_degrees = table.frame[x].abs().median() <= 360 and table.frame[y].abs().median() <= 90
    return WGS_84 if are_degrees else None


def is_in_degrees(table: Table) -> bool:
    """Whether the table's x and y are longitude and latitude."""
    crs = crs_of(table)
    return crs is not None and is_geographic(crs)


def with_crs(table: Table, crs: str | int | None) -> Table:
    """A table without steps, as if it had been read with this coordinate system."""
    options = replace(table.options, crs=None if crs is None else str(crs))
    return replace(table, options=options, reading=replace(table.reading, crs=options.crs))
