"""Prepared matrices and their transforms in a project file."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from fcm_engine.core.memory import require_memory
from fcm_engine.prepare.coding import Coding
from fcm_engine.prepare.neighbors.definition import STRONGEST, Smoothing
from fcm_engine.prepare.neighbors.places import has_places
from fcm_engine.prepare.pixels import as_they_are
from fcm_engine.prepare.prepared import Prepared, apply_transform, taken_rows
from fcm_engine.prepare.projection import Projection
from fcm_engine.prepare.smoothing import neighbors_in, sample_for, smoothed
from fcm_engine.prepare.transform import Transform
from fcm_engine.project.archive.container import Reader, Writer, require
from fcm_engine.project.archive.rasters import load_subset, store_subset
from fcm_engine.project.archive.values import (
    checked,
    item_at,
    known,
    load_enum,
    load_finite,
    load_notices,
    load_strings,
    store_notices,
)
from fcm_engine.reading.kinds.levels import ColumnKind, Levels, Meaning
from fcm_engine.reading.table import Table


def store_prepared(writer: Writer, folder: str, prepared: Prepared, table: int) -> None:
    """The matrix is stored, not rebuilt: logarithms differ in the last digit between machines.

    A picture's is rebuilt all the same, since it is a hundred times the size of the picture's file.
    """
    transform, projection = prepared.transform, prepared.transform.projection
    record = {
        "table": table,
        "features": transform.features,
        "codings": {name: _store_coding(coding) for name, coding in transform.codings.items()},
        "missing": transform.missing,
        "by_row": transform.by_row,
        "components": projection and projection.axes.shape[1],
        "has_fills": transform.fills is not None,
        "has_weights": prepared.weights is not None,
        "has_far": prepared.far_in is not None,
        "has_filled": prepared.filled is not None,
        "is_single": prepared.matrix.dtype == np.float32,
        "smoothing": prepared.smoothing and asdict(prepared.smoothing),
        "notices": store_notices(prepared.notices),
    }
    writer.json(f"{folder}/preparation.json", record)
    arrays = {
        "matrix": prepared.matrix,
        "rows": prepared.rows,
        "weights": prepared.weights,
        "filled": prepared.filled,
        "far_in": prepared.far_in,
        "fills": transform.fills,
        "shapes": transform.shapes,
        "log_shifts": transform.log_shifts,
        "offset": transform.offset,
        "divisor": transform.divisor,
    }
    if prepared.table and prepared.table.picture:
        del arrays["matrix"], arrays["rows"]
        store_subset(writer, f"{folder}/rows", prepared.rows, len(prepared.table.frame))
    if projection:
        arrays |= {
            "mean": projection.mean,
            "axes": projection.axes,
            "explained": projection.explained,
        }
    for name, values in arrays.items():
        writer.array(f"{folder}/{name}.npy", values)


def load_prepared(reader: Reader, folder: str, tables: Sequence[Table]) -> Prepared:
    """Of one of the `tables`. The neighbors of smoothed rows are found again."""
    record = reader.json(f"{folder}/preparation.json")
    table = item_at(tables, record["table"])
    transform = _load_transform(reader, folder, record)
    require(all(table.is_number(name) for name in transform.number_features))
    is_partial = transform.missing == "partial"
    rows, matrix = _load_matrix(reader, folder, record, table, transform)
    require(not (is_partial and np.isinf(matrix).any()))
    weights = filled = far_in = None
    if record["has_weights"]:
        weights = reader.array(f"{folder}/weights.npy", rows.shape)
        require((weights > 0).all())
    if record["has_filled"]:
        filled = reader.array(f"{folder}/filled.npy", rows.shape, "?")
    if record["has_far"]:
        far_in = reader.array(f"{folder}/far_in.npy", rows.shape, "<i8")
        require(far_in.min() == -1 and far_in.max() < len(transform.columns))
    has_gaps = is_partial and bool(np.isnan(matrix).any())
    notices = load_notices(record["notices"])
    prepared = Prepared(matrix, transform, rows, weights, filled, has_gaps, notices, table, far_in)
    prepared = replace(prepared, sample=sample_for(table, len(rows)))
    if not (stored := record.get("smoothing")):
        return prepared
    smoothing = Smoothing(**{name: load_finite(value, 0) for name, value in stored.items()})
    require(has_places(table) and 0 < smoothing.strength <= STRONGEST and smoothing.noise > 0)
    neighbors = neighbors_in(table, prepared)
    if table.picture:
        return smoothed(prepared, neighbors, smoothing)
    return replace(prepared, smoothing=smoothing, neighbors=neighbors)


def _load_matrix(
    reader: Reader, folder: str, record: Any, table: Table, transform: Transform
) -> tuple[np.ndarray, np.ndarray]:
    """The prepared rows' positions (n,) in the table, and their values (n, d)."""
    if table.picture and record["is_single"]:
        plain = as_they_are(table, Transform.identity(transform.features))
        require(transform.names == transform.features)
        rows, matrix = plain.rows, plain.matrix
    elif table.picture:
        rows = load_subset(reader, f"{folder}/rows", len(table.frame))
        require_memory(len(table.frame), 2.5 * len(transform.columns))
        values = taken_rows(transform.values_of(table.frame), rows)
        matrix = apply_transform(transform, values, rows).matrix
        require(0 < len(matrix) == len(rows))
    else:
        rows = reader.positions(f"{folder}/rows.npy", len(table.frame))
        shape = (len(rows), len(transform.names))
        matrix = reader.array(
            f"{folder}/matrix.npy", shape, order="F", finite=transform.missing != "partial"
        )
    return rows, matrix


def _load_transform(reader: Reader, folder: str, record: Any) -> Transform:
    features = load_strings(record["features"])
    require(0 < len(features) == len(set(features)))
    codings = {name: _load_coding(stored) for name, stored in record["codings"].items()}
    coded = Transform.identity(features, codings)
    d, projection = len(coded.offset), None
    if record["components"] is not None:
        require((count := checked(record["components"], int)) > 0)
        projection = Projection(
            reader.array(f"{folder}/mean.npy", [d]),
            # The order in memory decides the order of the sums, and so the last digit.
            reader.array(f"{folder}/axes.npy", [d, count], order="K"),
            reader.array(f"{folder}/explained.npy", [count]),
        )
    is_by_shape = record["missing"] == "shape"
    transform = replace(
        coded,
        missing=known(record["missing"], ("drop", "mean", "median", "shape", "partial")),
        fills=reader.array(f"{folder}/fills.npy", [d]) if record["has_fills"] else None,
        log_shifts=reader.array(f"{folder}/log_shifts.npy", [d], finite=False),
        by_row=checked(record["by_row"], bool),
        offset=reader.array(f"{folder}/offset.npy", [d]),
        divisor=reader.array(f"{folder}/divisor.npy", [d]),
        projection=projection,
        shapes=reader.array(f"{folder}/shapes.npy", [None, d]) if is_by_shape else None,
    )
    require((transform.divisor > 0).all() and not np.isinf(transform.log_shifts).any())
    return transform


def _store_coding(coding: Coding) -> dict[str, Any]:
    return {
        "kind": coding.levels.kind.value,
        "meanings": list(coding.levels.meanings.items()),
        "usual": coding.usual,
        "keeps_numbers": coding.keeps_numbers,
    }


def _load_coding(stored: Any) -> Coding:
    kind = load_enum(ColumnKind, stored["kind"])
    keeps_numbers = checked(stored["keeps_numbers"], bool)
    require(not (keeps_numbers and kind == ColumnKind.CATEGORY))

    def meaning_of(item: Any) -> Meaning:
        if item is None:
            return None
        return checked(item, str) if kind == ColumnKind.CATEGORY else load_finite(item, -np.inf)

    meanings = {checked(value, str): meaning_of(item) for value, item in stored["meanings"]}
    usual = tuple(load_finite(mean, -np.inf) for mean in stored["usual"])
    coding = Coding(Levels(kind, meanings), usual, keeps_numbers)
    require(len(usual) == len(coding.column_names("")))
    return coding
