"""Each cluster's members, as a sheet and as plain lists to paste into other programs."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import Location
from fcm_engine.core.wording import tr
from fcm_engine.explain.members import Members, cluster_members
from fcm_engine.export.columns import cluster_names
from fcm_engine.export.csv_writing import guarded
from fcm_engine.export.placed_rows import PlacedRows, shown_rows
from fcm_engine.export.workbook_writing import FOR_PEOPLE, TWO_DECIMALS
from fcm_engine.methods.partition import NOISE
from fcm_engine.project.project import Project, shown_run
from fcm_engine.project.protection import exporting
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_engine.steps.tracing import all_rows

_BREAKS = re.compile(r"[\t\r\n]+")


def list_paths(project: Project, folder: Location) -> dict[int, Path]:
    """The file of each cluster, by label. The noise, if the method has any, is cluster 0."""
    run = shown_run(project)
    has_noise = run.model.update_rule.membership.noise > 0
    labels = range(NOISE if has_noise else 0, run.c)
    return {label: Path(folder, f"cluster_{label - NOISE}.txt") for label in labels}


def export_member_lists(
    project: Project, folder: Location, monitor: Monitor | None = None
) -> list[Path]:
    """A file for each cluster, with an identifier on each line, the most typical row first.

    With a core threshold, only the core rows are listed. Without identifiers, rows go by number.
    """
    monitor, paths = monitor or Monitor(), list_paths(project, folder)
    with exporting(project.table, [*paths.values()], monitor) as files:
        placed = shown_rows(project, monitor)
        run, least = placed.run, placed.annotations.core_threshold
        members = cluster_members(run, placed.partition)
        numbers = _row_numbers(placed.table).cast(pa.large_string())
        names = next(iter(_identifiers(placed.table).values()), numbers)
        texts = names.cast(pa.large_string()).fill_null(numbers)
        for label, file in zip(paths, files, strict=True):
            rows = members[label].rows if label in members else np.arange(0)
            if least is not None and label != NOISE:
                rows = rows[placed.partition.largest[rows] >= least]
            lines = guarded(texts.take(run.prepared.rows[rows])).to_pylist()
            file.write_text("".join(f"{_BREAKS.sub(' ', line)}\n" for line in lines), "utf-8")
            monitor.check()
    return [*paths.values()]


def member_sheet(placed: PlacedRows, members: Mapping[int, Members]) -> pa.Table:
    """A line for each clustered row, by cluster, with headings for people."""
    table, run, partition = placed.table, placed.run, placed.partition
    rows = np.concatenate([own.rows for own in members.values()])
    columns: list[tuple[str, pa.Array, dict | None]] = [
        (tr("Cluster"), cluster_names(placed, partition.labels[rows]), None)
    ]
    for name, cells in [*_identifiers(table).items(), (tr("Row"), _row_numbers(table))]:
        columns.append((name, cells.take(run.prepared.rows[rows]), None))
    if run.m and partition.shares.shape[1] > 1:
        columns += [
            (tr("Membership"), pa.array(partition.largest[rows]), TWO_DECIMALS),
            (tr("Next cluster"), cluster_names(placed, partition.runners_up[rows]), None),
            (tr("Its membership"), pa.array(partition.second_largest[rows]), TWO_DECIMALS),
        ]
    fields = [pa.field(name, cells.type, metadata=look) for name, cells, look in columns]
    return pa.table([cells for _, cells, _ in columns], schema=pa.schema(fields, FOR_PEOPLE))


def _identifiers(table: Table) -> dict[str, pa.Array]:
    return {
        name: pa.array(table.as_typed(name), from_pandas=True)
        for name in table.columns_with(Role.IDENTIFIER)
    }


def _row_numbers(table: Table) -> pa.Array:
    """As in memberships.csv, which also has the rows that steps left out."""
    return pa.array(all_rows(table)[1] + 1)
