"""Tables in a project file. Those that differ only in their roles share one copy of the cells."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from fcm_engine.core.monitor import Monitor
from fcm_engine.project.archive.container import Reader, Writer, require
from fcm_engine.project.archive.rasters import (
    load_picture,
    load_raster,
    store_raster,
    with_stored_labels,
)
from fcm_engine.project.archive.steps import load_derived, store_steps
from fcm_engine.project.archive.values import (
    checked,
    item_at,
    load_enum,
    load_notices,
    load_options,
    load_strings,
    load_text,
    store_notices,
    store_options,
    store_text,
)
from fcm_engine.reading.read_options import ReadOptions, Role
from fcm_engine.reading.table import TEXT_DTYPE, ColumnRole, Table

_TEXT_TYPES = (pa.string(), pa.large_string())


def store_table(writer: Writer, tables: Sequence[Table], number: int) -> None:
    """In `tables`, those that were read come before those that steps made."""
    table, folder = tables[number], f"tables/{number}"
    if table.steps:
        steps = store_steps(writer, folder, table, tables)
        writer.json(f"{folder}/table.json", {"source": tables.index(table.source), "steps": steps})
        return
    cells_of = next(k for k, other in enumerate(tables) if other.shares_cells_with(table))
    columns = [
        {
            "name": name,
            "role": assigned.role.value,
            "reason": store_text(assigned.reason),
            "former": assigned.former.value,
        }
        for name, assigned in table.roles.items()
    ]
    record = {
        "name": table.name,
        "cells_of": cells_of,
        "rows": len(table.frame),
        "columns": columns,
        "has_typed": bool(table.typed),
        "levels": dict(table.levels),
        "descriptions": dict(table.descriptions),
        "options": store_options(table.options),
        "reading": store_options(table.reading),
        "sheets": table.sheets,
        "notices": store_notices(table.notices),
        "doubts": store_notices(table.doubts),
    }
    if table.raster:
        record["raster"] = store_raster(writer, folder, table.raster, cells_of == number)
    writer.json(f"{folder}/table.json", record)
    if cells_of != number or table.picture:
        return
    writer.table(
        f"{folder}/cells.parquet", _arrow({name: table.frame[name] for name in table.roles})
    )
    if table.typed:
        writer.table(f"{folder}/typed.parquet", _arrow(dict(table.typed)))


def _arrow(columns: dict[str, pd.Series]) -> pa.Table:
    return pa.table({name: pa.array(cells, from_pandas=True) for name, cells in columns.items()})


def load_table(reader: Reader, earlier: Sequence[Table], monitor: Monitor) -> Table:
    """The table that follows the `earlier` ones."""
    folder = f"tables/{len(earlier)}"
    record = reader.json(f"{folder}/table.json")
    if "steps" in record:
        return load_derived(reader, folder, record, earlier, monitor)
    roles = {checked(column["name"], str): _load_role(column) for column in record["columns"]}
    grid = record.get("raster")
    if record["cells_of"] != len(earlier):
        owner = item_at(earlier, record["cells_of"])
        frame, typed, raster = owner.frame, dict(owner.typed), owner.raster
    elif grid and grid["picture_bytes"]:
        (frame, raster), typed = load_picture(reader, folder, grid, monitor), {}
    else:
        frame, typed = _load_cells(reader, folder, record)
        raster = grid and load_raster(reader, folder, grid, len(frame))
    require(list(frame) == list(roles) and typed.keys() <= roles.keys())
    table = Table(
        frame=frame,
        roles=roles,
        name=checked(record["name"], str),
        typed=typed,
        descriptions={name: checked(text, str) for name, text in record["descriptions"].items()},
        levels={name: load_strings(levels) for name, levels in record["levels"].items()},
        options=load_options(ReadOptions, record["options"]),
        reading=load_options(ReadOptions, record["reading"]),
        sheets=load_strings(record["sheets"]),
        notices=load_notices(record["notices"]),
        doubts=load_notices(record["doubts"]),
        raster=raster and with_stored_labels(reader, folder, grid, raster),
    )
    require(all(table.is_number(name) for name in roles if roles[name].role.needs_numbers))
    return table


def _load_role(stored: Any) -> ColumnRole:
    role, former = (load_enum(Role, stored[key]) for key in ("role", "former"))
    return ColumnRole(role, load_text(stored["reason"]), former)


def _load_cells(
    reader: Reader, folder: str, record: Any
) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    rows = checked(record["rows"], int)
    cells = reader.table(f"{folder}/cells.parquet", rows)
    frame = _frame(cells, (pa.float64(), pa.int64(), *_TEXT_TYPES))
    if not record["has_typed"]:
        return frame, {}
    return frame, dict(_frame(reader.table(f"{folder}/typed.parquet", rows), _TEXT_TYPES).items())


def _frame(cells: pa.Table, allowed: tuple[pa.DataType, ...]) -> pd.DataFrame:
    require(all(kind in allowed for kind in cells.schema.types))
    text = dict.fromkeys(_TEXT_TYPES, TEXT_DTYPE)
    return cells.replace_schema_metadata().to_pandas(types_mapper=text.get)
