"""The per-row arrays of the one run that is on screen. Computed off the window's thread."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.explain.agreement import KnownClasses, known_classes
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.run import Run
from fcm_engine.reading.table import Table
from fcm_gui.state.coordinates import Coordinates


@dataclass(frozen=True, eq=False)
class DisplayedRun:
    """Arrays run over the prepared rows; selections run over the rows of the table."""

    table: Table
    run: Run
    partition: Partition
    coordinates: Coordinates
    classes: KnownClasses | None
    sizes: dict[int, int]  # by label, the noise last
    prepared_row_of: np.ndarray  # for each row of the table, its prepared row, or −1

    @classmethod
    def of(
        cls, table: Table, run: Run, known: Coordinates | None, monitor: Monitor
    ) -> DisplayedRun:
        prepared, partition = run.prepared, run.partition(monitor)
        coordinates = Coordinates.of(prepared, known)
        monitor.check()
        sizes = dict(enumerate(partition.sizes.tolist()))
        if partition.noise is not None:
            sizes[-1] = len(partition.labels) - sum(sizes.values())
        prepared_row_of = prepared.over_table(np.arange(len(prepared.rows)), len(table.frame), -1)
        classes = known_classes(table, run, partition.labels)
        return cls(table, run, partition, coordinates, classes, sizes, prepared_row_of)

    @property
    def rows(self) -> np.ndarray:
        return self.run.prepared.rows

    def as_selection(self, chosen: np.ndarray) -> np.ndarray:
        """A selection, from a mask over the prepared rows or from their indices."""
        selection = np.zeros(len(self.prepared_row_of), bool)
        selection[self.rows[chosen]] = True
        return selection
