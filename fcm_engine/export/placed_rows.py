"""Rows with their places in a run's clusters, from which every file about rows is written."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import Text
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.run import Run
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.project.project import Annotations, Project, shown_run
from fcm_engine.reading.table import Table


@dataclass(frozen=True, eq=False)
class PlacedRows:
    """The rows that the run was fitted on, or new ones."""

    table: Table
    prepared: Prepared  # the table's rows that have a place
    partition: Partition  # of the prepared rows
    run: Run
    annotations: Annotations
    far: np.ndarray | None = None  # for each new row, whether it is far from every cluster


def shown_rows(project: Project, monitor: Monitor) -> PlacedRows:
    """The rows of the shown run."""
    run = shown_run(project)
    monitor.progress(Text("Computing memberships"))
    partition, annotations = run.partition(monitor), project.annotations_of(run)
    return PlacedRows(project.table_of(run), run.prepared, partition, run, annotations)
