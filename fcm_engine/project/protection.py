"""The files that hold a person's work, which no export may replace."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import Location, Protected, located, replacing_all
from fcm_engine.project.archive.container import is_project
from fcm_engine.reading.table import Table
from fcm_engine.steps.stacking import tables_read


def source_files(table: Table, destinations: Iterable[Location]) -> Iterator[Location]:
    """The files that the table was read from, stacked ones too."""
    paths = list(destinations)
    for read in tables_read(table):
        yield from _files_of(read, paths)
    if table.picture and (labels := table.picture.true_labels) and labels.path:
        yield labels.path


def _files_of(table: Table, destinations: Iterable[Location]) -> Iterator[Location]:
    """A table from a project knows only its file's name, so any file of that name counts."""
    if table.path:
        yield table.path
        return
    for path in map(located, destinations):
        if path.name.casefold() == table.name.casefold():
            yield path
        with suppress(OSError, RuntimeError):
            if path.resolve().name.casefold() == table.name.casefold():
                yield path


def inputs(table: Table, *destinations: Location) -> list[Location]:
    """The table's source, and the projects among the destinations."""
    projects = (path for path in destinations if is_project(path))
    return [*source_files(table, destinations), *projects]


@contextmanager
def exporting(
    table: Table, paths: Sequence[Location], monitor: Monitor, protected: Protected = ()
) -> Iterator[list[Path]]:
    """`replacing_all` that spares the table's `inputs`, and replaces nothing after a Stop."""
    with replacing_all(paths, [*inputs(table, *paths), *protected]) as files:
        yield files
        monitor.check()
