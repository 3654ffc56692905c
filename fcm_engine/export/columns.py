"""The result tables as Arrow columns, before any file format."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from fcm_engine.choosing.indices import indices_for
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.monitor import Monitor
from fcm_engine.explain.description import original_centers
from fcm_engine.export.placed_rows import PlacedRows
from fcm_engine.methods.partition import NOISE
from fcm_engine.methods.run import Run
from fcm_engine.reading.table import Table
from fcm_engine.steps.tracing import all_rows

# Marks a text field that spells a number column, whose numbers writers treat as numbers.
SPELLED_NUMBERS = {b"holds": b"numbers"}


def is_text(kind: pa.DataType) -> bool:
    """Arrow has two types for it."""
    return pa.types.is_string(kind) or pa.types.is_large_string(kind)


def input_table(table: Table, taken: Collection[str] = ()) -> pa.Table:
    """The table's cells as typed. A name that is `taken` gains `_input`."""
    columns = [pa.array(table.as_typed(name), from_pandas=True) for name in table.roles]
    fields = [
        pa.field(free, column.type, metadata=SPELLED_NUMBERS if name in table.typed else None)
        for name, free, column in zip(
            table.roles, _free_names(table.roles, taken), columns, strict=True
        )
    ]
    return pa.table(columns, schema=pa.schema(fields))


def membership_table(placed: PlacedRows, monitor: Monitor) -> pa.Table:
    """Every row, also those that steps left out; rows that were not prepared have no results."""
    table, rows = all_rows(placed.table)
    prepared, places = placed.prepared, None
    if len(prepared.rows) < len(table.frame):
        places = np.full(len(table.frame), -1)
        places[rows[prepared.rows]] = np.arange(len(prepared.rows))
        places = pa.array(places, mask=places < 0)
    results = {}
    for name, values in _row_results(placed).items():
        monitor.check()
        column = values if isinstance(values, pa.Array) else pa.array(values, from_pandas=True)
        results[name] = column if places is None else column.take(places)
    given = input_table(table, results)
    fields = [*given.schema, *(pa.field(name, column.type) for name, column in results.items())]
    return pa.table([*given.columns, *results.values()], schema=pa.schema(fields))


def _row_results(placed: PlacedRows) -> dict[str, np.ndarray | pa.Array]:
    prepared, partition, annotations = placed.prepared, placed.partition, placed.annotations
    numbers = partition.labels - NOISE
    results = {
        "cluster": numbers,
        **_numbered("membership", partition.memberships),
        "max_membership": partition.largest,
        "confusion": partition.confusion,
    }
    if annotations.has_names:
        results["cluster_name"] = cluster_names(placed, partition.labels)
    if partition.noise is not None:
        results["membership_noise"] = partition.noise
    if partition.typicalities is not None:
        results |= _numbered("typicality", partition.typicalities)
    if prepared.filled is not None:
        results["filled"] = prepared.filled
    if prepared.far_in is not None:
        results["far"] = prepared.far
        columns = pa.array(prepared.transform.columns, pa.large_string())
        results["far_column"] = columns.take(pa.array(prepared.far_in, mask=~prepared.far))
    if annotations.core_threshold is not None:
        results["core"] = (partition.largest >= annotations.core_threshold) & (numbers > 0)
    if annotations.stability is not None:
        results["stability"] = annotations.stability.kept_share
    if placed.far is not None:
        results["far"] = placed.far
    return results


def cluster_names(placed: PlacedRows, labels: np.ndarray) -> pa.Array:
    """The name for each of the `labels` (n,)."""
    names = [placed.annotations.name(label) for label in range(NOISE, placed.run.c)]
    return pa.array(names, pa.large_string()).take(labels - NOISE)


def _numbered(stem: str, values: np.ndarray) -> dict[str, np.ndarray]:
    return {f"{stem}_{number}": column for number, column in enumerate(values.T, 1)}


def center_table(placed: PlacedRows) -> pa.Table:
    """A line for each cluster, in the table's own units."""
    run, partition, annotations = placed.run, placed.partition, placed.annotations
    first = {"cluster": np.arange(1, run.c + 1), "size": partition.sizes}
    last = {}
    if annotations.has_names:
        last["cluster_name"] = [annotations.name(cluster) for cluster in range(run.c)]
    names = _free_names(run.prepared.transform.columns, first | last)
    centers = original_centers(placed.table, run, partition)
    return _table({**first, **dict(zip(names, centers.T, strict=True)), **last})


def history_table(run: Run) -> pa.Table:
    """A line for each iteration of the winning attempt."""
    return _table(
        {
            "iteration": [snapshot.iteration for snapshot in run.history],
            "objective": [snapshot.objective for snapshot in run.history],
            "center_shift": [snapshot.shift for snapshot in run.history],
        }
    )


def validity_table(run: Run, sweep: Sweep | None) -> pa.Table:
    """A c that failed keeps its row, empty. So do the indices that need a sweep, without one."""
    if sweep is None:
        scores = {index.key: [run.scores.get(index.key, np.nan)] for index in indices_for(run)}
        return _table({"c": [run.c], **scores})
    parts = []
    for series in sweep.series:
        scores = sweep.verdicts[series].scores if series.runs else pd.DataFrame()
        tried = pd.Index(sorted({*series.runs, *series.failures}), name="c", dtype=int)
        part = scores.reindex(tried).reset_index()
        if len(sweep.series) > 1:
            m = series.settings.m
            part.insert(1, "method", series.settings.method)
            part.insert(2, "m", np.nan if isinstance(m, str) else m)
        parts.append(part)
    return _table({name: column.to_numpy() for name, column in pd.concat(parts).items()})


def _table(columns: Mapping[str, object]) -> pa.Table:
    arrays = {name: np.asarray(values) for name, values in columns.items()}
    return pa.table(
        {
            name: pa.array(values, mask=~np.isfinite(values) if values.dtype.kind == "f" else None)
            for name, values in arrays.items()
        }
    )


def _free_names(names: Collection[str], taken: Collection[str]) -> list[str]:
    used, free = {*names, *taken}, []
    for name in names:
        if name in taken:
            while name in used:
                name += "_input"
            used.add(name)
        free.append(name)
    return free
