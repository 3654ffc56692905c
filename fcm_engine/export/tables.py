"""Exporting the shown run's tables."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import Location
from fcm_engine.export import columns
from fcm_engine.export.clipboard import check_fits, tab_separated
from fcm_engine.export.csv_writing import PLAIN_CSV, CsvStyle, write_csv
from fcm_engine.export.explanation import Explanation
from fcm_engine.export.pictures import PICTURE_FILES, is_large_picture, write_pictures
from fcm_engine.export.placed_rows import PlacedRows, shown_rows
from fcm_engine.export.rasters import raster_files, write_rasters
from fcm_engine.export.summary import summarize
from fcm_engine.export.workbook_writing import write_workbook
from fcm_engine.project.project import Project, shown_run
from fcm_engine.project.protection import exporting
from fcm_engine.reading.table import Table
from fcm_engine.steps.tracing import all_rows

MEMBERSHIPS = "memberships.csv"
_CLUSTER_FILES = ("centers.csv", "profile.csv", "history.csv", "validity.csv", "summary.json")
RESULT_FILES = (MEMBERSHIPS, *_CLUSTER_FILES)


def result_files(table: Table) -> list[str]:
    """The `RESULT_FILES` and those of a picture or raster. A large picture skips the slow ones."""
    skipped = (MEMBERSHIPS, "profile.csv") if is_large_picture(table) else ()
    names = (*RESULT_FILES, *(PICTURE_FILES if table.picture else ()), *raster_files(table))
    return [name for name in names if name not in skipped]


def row_files(table: Table) -> list[str]:
    """The `result_files` that are about the rows, and so can be written for new rows too."""
    return [name for name in result_files(table) if name not in _CLUSTER_FILES]


def export_memberships(
    project: Project,
    path: Location,
    *,
    rows: np.ndarray | None = None,
    style: CsvStyle = PLAIN_CSV,
    monitor: Monitor | None = None,
) -> None:
    """A workbook if the suffix is .xlsx, otherwise CSV.

    `rows` is a mask over the table's rows, or their positions in the order wanted.
    """
    monitor = monitor or Monitor()
    with exporting(project.table, [path], monitor) as (file,):
        write_rows(_chosen_rows(project, rows, monitor), file, style, monitor)


def write_rows(rows: pa.Table, file: Path, style: CsvStyle, monitor: Monitor) -> None:
    """Straight into the file, in the format of its suffix."""
    if file.suffix.lower() == ".xlsx":
        write_workbook({"memberships": rows}, file, monitor)
    else:
        write_csv(rows, file, style, monitor)


def write_row_files(
    placed: PlacedRows, files: Mapping[str, Path], style: CsvStyle, monitor: Monitor
) -> None:
    """The `row_files`, straight into the files that stand for their names."""
    if MEMBERSHIPS in files:
        write_csv(columns.membership_table(placed, monitor), files[MEMBERSHIPS], style, monitor)
    if placed.table.picture:
        write_pictures(placed, {files[name]: make for name, make in PICTURE_FILES.items()}, monitor)
    if names := raster_files(placed.table):
        write_rasters(placed, [files[name] for name in names])


def export_results(
    project: Project,
    folder: Location,
    *,
    style: CsvStyle = PLAIN_CSV,
    monitor: Monitor | None = None,
) -> list[Path]:
    """Writes all the `result_files`, or none."""
    monitor = monitor or Monitor()
    names = result_files(project.table_of(shown_run(project)))
    paths = [Path(folder, name) for name in names]
    with exporting(project.table, paths, monitor) as temporary:
        files, result = dict(zip(names, temporary, strict=True)), Explanation(project, monitor)
        write_row_files(result.placed, files, style, monitor)
        for name, table in cluster_tables(result).items():
            write_csv(table, files[f"{name}.csv"], style, monitor.muted())
        summary = summarize(project, result.run, result.partition)
        text = json.dumps(summary, ensure_ascii=False, indent=2)
        files["summary.json"].write_bytes(f"{text}\n".encode(errors="backslashreplace"))
    return paths


def rows_as_text(project: Project, rows: np.ndarray | None, monitor: Monitor | None = None) -> str:
    """The chosen rows with their memberships, tab-separated for the clipboard."""
    monitor = monitor or Monitor()
    table = _chosen_rows(project, rows, monitor)
    check_fits(len(table), table.num_columns)
    return tab_separated(table, monitor)


def _chosen_rows(project: Project, rows: np.ndarray | None, monitor: Monitor) -> pa.Table:
    if project.shown is None:
        table = columns.input_table(all_rows(project.table)[0])
    else:
        table = columns.membership_table(shown_rows(project, monitor), monitor)
    if rows is None:
        return table
    return table.take(all_rows(project.table)[1][rows])


def cluster_tables(result: Explanation) -> dict[str, pa.Table]:
    """The tables of the `result_files` that are about the clusters, by the files' stems."""
    tables = {"centers": columns.center_table(result.placed)}
    if not is_large_picture(result.table):
        tables["profile"] = pa.Table.from_pandas(result.profile.frame())
    tables["history"] = columns.history_table(result.run)
    tables["validity"] = columns.validity_table(result.run, result.project.sweep_of(result.run))
    return tables
