"""Where a table's rows lie, and the groups that smoothing does not cross."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fcm_engine.prepare.neighbors.definition import Neighbors
from fcm_engine.prepare.neighbors.scattered import ScatteredNeighbors
from fcm_engine.reading.dates import seconds_of
from fcm_engine.reading.geography import crs_of, is_in_degrees
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table

_METERS_PER_DEGREE = 111_195.0


def place_columns(table: Table) -> dict[Role, str]:
    """Those that decide which rows are neighbors."""
    roles = (Role.X, Role.Y, Role.DEPTH, Role.GROUP)
    return {role: name for role in roles if (name := table.column_with(role))}


def has_places(table: Table) -> bool:
    """Whether the rows have neighbors."""
    roles = place_columns(table).keys()
    return table.raster is not None or Role.DEPTH in roles or {Role.X, Role.Y} <= roles


def placed_like(table: Table, fitted: Table) -> Table | None:
    """New rows, with the places that the fitted table has by name. None if they lack them."""
    wanted = place_columns(fitted)
    own = table.matching(wanted.values())
    given = {own[name]: fitted.roles[name] for name in own}
    names = {name: one for name, one in given.items() if table.allows(name, one.role)}
    placed = replace(table, roles=names, reading=replace(table.reading, crs=crs_of(fitted)))
    has_all = place_columns(placed).keys() >= wanted.keys() - {Role.GROUP}
    is_alike = (table.raster is None) == (fitted.raster is None)
    return placed if is_alike and (table.raster or has_all) else None


def map_places(table: Table, rows: np.ndarray) -> np.ndarray:
    """(n, 2) x and y of these rows. Longitude and latitude become meters."""
    columns = place_columns(table)
    x, y = (table.frame[columns[role]].to_numpy(float)[rows] for role in (Role.X, Role.Y))
    if not is_in_degrees(table):
        return np.column_stack([x, y])
    # Around the mean direction, which holds across the date line too.
    middle = np.angle(np.exp(1j * np.radians(x[np.isfinite(x)])).sum(), deg=True)
    east = ((x - middle + 180) % 360 - 180) * np.cos(np.radians(y))
    return _METERS_PER_DEGREE * np.column_stack([east, y])


def depths_of(table: Table, rows: np.ndarray) -> np.ndarray:
    """(n,) Dates count in seconds; other texts follow the order of the file."""
    cells = table.frame[name := place_columns(table)[Role.DEPTH]].iloc[rows]
    if table.is_number(name):
        return cells.to_numpy(float)
    seconds = seconds_of(cells)
    return rows.astype(float) if seconds is None else seconds


def _groups_of(table: Table, rows: np.ndarray) -> np.ndarray:
    """(n,) numbered from 0; −1 for a row whose group is not given."""
    if (name := table.column_with(Role.GROUP)) is None:
        return np.zeros(len(rows), np.int64)
    return pd.factorize(table.frame[name].iloc[rows])[0]


def neighbors_of(table: Table, rows: np.ndarray, has_gaps: np.ndarray | None) -> Neighbors:
    """Among these rows of a table that `has_places`. Those marked in `has_gaps` (n,) have none."""
    columns = place_columns(table)
    if table.raster:
        from fcm_engine.prepare.neighbors.grid import GridNeighbors  # compiles its kernels

        if Role.GROUP not in columns and has_gaps is None:
            return GridNeighbors(table.raster, rows, None)
    groups = _groups_of(table, rows)
    if has_gaps is not None:
        groups[has_gaps] = -1
    if table.raster:
        return GridNeighbors(table.raster, rows, groups)

    places = map_places(table, rows) if {Role.X, Role.Y} <= columns.keys() else None
    if Role.DEPTH in columns and places is not None:
        # Where positions repeat, each is a well or a station, and its rows follow the depth.
        sites = pd.DataFrame(places).assign(group=groups).groupby([0, 1, "group"]).ngroup()
        if sites.max() + 1 <= len(rows) / 2:
            places, groups = None, np.where(groups < 0, -1, sites.fillna(-1).to_numpy(int))
    if places is None:
        places = depths_of(table, rows)[:, None]
    return ScatteredNeighbors(places, np.where(np.isfinite(places).all(axis=1), groups, -1))
