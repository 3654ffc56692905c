"""Saving and opening a project: a zip archive of JSON, Parquet and .npy files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile

from fcm_engine.choosing.plan import Plan
from fcm_engine.core.monitor import Cancelled, Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.safe_writing import Location, located, replacing
from fcm_engine.core.wording import Text
from fcm_engine.explain.zones import LEAST_AREA
from fcm_engine.methods.settings import Settings
from fcm_engine.project.archive.annotations import load_annotations, store_annotations
from fcm_engine.project.archive.container import Newer, Reader, Refused, Writer, is_project, require
from fcm_engine.project.archive.migrations import FORMAT_VERSION, migrate
from fcm_engine.project.archive.preparations import load_prepared, store_prepared
from fcm_engine.project.archive.runs import load_run, store_run
from fcm_engine.project.archive.sweeps import load_sweep, store_sweep
from fcm_engine.project.archive.tables import load_table, store_table
from fcm_engine.project.archive.values import checked, item_at, load_options, store_options
from fcm_engine.project.figure_style import FigureStyle
from fcm_engine.project.project import Project
from fcm_engine.project.protection import source_files
from fcm_engine.reading.table import Table
from fcm_engine.steps.stacking import tables_read
from fcm_engine.version import __version__

PROJECT_SUFFIX = ".fcmw"
_FORMAT = "fcm-workbench project"


def names_project(path: Location) -> bool:
    """By its suffix too, so that a damaged project is not read as a table."""
    return Path(path).suffix.lower() == PROJECT_SUFFIX or is_project(path)


def save_project(project: Project, path: Location, monitor: Monitor | None = None) -> None:
    """Replaces the file whole or not at all, and never the table's source."""
    monitor = monitor or Monitor()
    with replacing(path, source_files(project.table, [path])) as temporary:
        with ZipFile(temporary, "w") as archive:
            _store(Writer(archive, monitor), project, monitor)
        monitor.check()


def _store(writer: Writer, project: Project, monitor: Monitor) -> None:
    sweeps = [sweep for sweep in project.sweeps if sweep.runs]
    swept = (run for sweep in sweeps for run in sweep.runs)
    runs = _numbered([*project.runs, *swept, *filter(None, [project.shown])])
    table_of = {run.prepared: run.table or project.table for run in runs}
    preparations = _numbered(table_of)
    working = [project.table, *table_of.values()]
    as_read = [read for table in working for read in tables_read(table)]
    tables = list(dict.fromkeys([*as_read, *working]))
    for number in range(len(tables)):
        store_table(writer, tables, number)
    for prepared, number in preparations.items():
        monitor.progress(Text("Saving the preparation"), number, len(preparations))
        store_prepared(writer, f"preparations/{number}", prepared, tables.index(table_of[prepared]))
    annotations = {}
    for run, number in runs.items():
        monitor.progress(Text("Saving the runs"), number, len(runs))
        store_run(writer, f"runs/{number}", run, preparations[run.prepared])
        if added := project.annotations.get(run):
            annotations[number] = store_annotations(writer, f"runs/{number}", added)
    record = {
        "format": _FORMAT,
        "format_version": FORMAT_VERSION,
        "written_by": __version__,
        "tables": len(tables),
        "table": tables.index(project.table),
        "settings": store_options(project.settings),
        "plan": store_options(project.plan),
        "sweeping": bool(project.sweeping),
        "preparations": len(preparations),
        "runs": len(runs),
        "shown": project.shown and runs[project.shown],
        "sweeps": [store_sweep(sweep, runs) for sweep in sweeps],
        "annotations": annotations,
        "figure_style": store_options(project.figure_style),
        "figure_titles": dict(project.figure_titles),
        "least_area": LEAST_AREA.kind.check("least_area", project.least_area),
    }
    writer.json("project.json", record)


def _numbered[Item](items: Iterable[Item]) -> dict[Item, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


def load_project(path: Location, monitor: Monitor | None = None) -> Project:
    """The table's `path` is None: a project stands without its source."""
    monitor, path = monitor or Monitor(), located(path)
    with _opened(path) as file:
        try:
            with ZipFile(file) as archive:
                reader = Reader(archive, os.fstat(file.fileno()).st_size, monitor)
                return _load_any_version(reader, path.name, monitor)
        except Cancelled, Refused:
            raise
        except MemoryError as error:
            raise InputError(
                Text("The project does not fit in the memory that is free.")
            ) from error
        except Exception as error:  # Zip, JSON, Parquet and NumPy each fail in many ways.
            if not names_project(path):
                raise InputError(_not_a_project(path)) from error
            text = Text("The project “{name}” is damaged or incomplete.", name=path.name)
            raise InputError(text) from error


def _opened(path: Path) -> BinaryIO:
    try:
        if not path.exists():
            raise InputError(Text("There is no file “{path}”.", path=str(path)))
        if not path.is_file():
            raise InputError(_not_a_project(path))
        return path.open("rb")
    except OSError as error:
        raise InputError(
            Text("“{path}” cannot be read: {reason}.", path=str(path), reason=str(error.strerror))
        ) from error


def _not_a_project(path: Path) -> Text:
    return Text("“{name}” is not a project of FCM Workbench.", name=path.name)


def _load_any_version(reader: Reader, name: str, monitor: Monitor) -> Project:
    record = reader.json("project.json")
    require(record["format"] == _FORMAT and checked(record["format_version"], int) > 0)
    try:
        if record["format_version"] > FORMAT_VERSION:
            raise Newer
        migrate(reader, record["format_version"])
        return _load_project(reader, record, monitor)
    except Newer as error:
        text = Text(
            "“{name}” was saved by a newer version of FCM Workbench ({version}). Update the "
            "program to open it.",
            name=name,
            version=str(record.get("written_by", "?"))[:20],
        )
        raise Refused(text) from error


def _load_project(reader: Reader, record: Any, monitor: Monitor) -> Project:
    # First, so that a setting that is unknown here is found before the tables are read.
    settings, plan = load_options(Settings, record["settings"]), load_options(Plan, record["plan"])
    tables: list[Table] = []
    for _ in range(record["tables"]):
        tables.append(load_table(reader, tables, monitor))
    preparations, runs = [], []
    for number in range(record["preparations"]):
        monitor.progress(Text("Reading the preparation"), number, record["preparations"])
        preparations.append(load_prepared(reader, f"preparations/{number}", tables))
    for number in range(record["runs"]):
        monitor.progress(Text("Reading the runs"), number, record["runs"])
        runs.append(load_run(reader, f"runs/{number}", preparations))
    annotations = {}
    for number, stored in record["annotations"].items():
        run = item_at(runs, int(number))
        annotations[run] = load_annotations(reader, f"runs/{number}", stored, run)
    return Project(
        table=item_at(tables, record["table"]),
        settings=settings,
        plan=plan,
        sweeping=checked(record["sweeping"], bool),
        runs=tuple(runs),
        sweeps=tuple(load_sweep(stored, runs) for stored in record["sweeps"]),
        shown=None if record["shown"] is None else item_at(runs, record["shown"]),
        annotations=annotations,
        figure_style=load_options(FigureStyle, record["figure_style"]),
        figure_titles={key: checked(title, str) for key, title in record["figure_titles"].items()},
        least_area=LEAST_AREA.kind.check("least_area", record["least_area"]),
    )
