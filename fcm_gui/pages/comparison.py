"""Two runs of one table, with their clusters matched. No widgets."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fcm_engine.choosing.indices import INDICES
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.option_values import worded
from fcm_engine.core.options import options_of
from fcm_engine.core.palette import cluster_color
from fcm_engine.core.wording import tr
from fcm_engine.explain.agreement import UNKNOWN, Agreement, agree, known_classes
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.project.project import Annotations
from fcm_gui.pages.index_plots import index_help
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.widgets.tables import Cell, spelled


def _briefly(name: str, value: Any, run: Run) -> str:
    if not run.settings.applies(name):
        return ""
    if name == "method":
        return run.settings.definition.short_title
    return spelled(value) if isinstance(value, float) else worded(options_of(Settings)[name], value)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Arrays run over the first run's rows that the second has too."""

    first: DisplayedRun
    second: Run
    common: np.ndarray  # positions among the first run's rows
    partitions: tuple[Partition, Partition]
    agreement: Agreement
    moved: np.ndarray
    accuracies: tuple[float, ...]

    @classmethod
    def of(cls, first: DisplayedRun, second: Run, monitor: Monitor) -> Comparison:
        theirs, count = second.partition(monitor), len(first.prepared_row_of)
        places = second.prepared.over_table(np.arange(len(theirs.labels)), count, -1)[first.rows]
        common = np.flatnonzero(places >= 0)
        a = Partition.of(first.partition.shares[common], first.run.c)
        b = Partition.of(theirs.shares[places[common]], second.c)
        agreement = agree(
            np.where(a.labels < 0, a.clusters, a.labels), a.clusters + 1, b.labels, b.clusters
        )
        moved = agreement.mismatched & ~((a.labels < 0) & (b.labels < 0))
        known = (first.classes, known_classes(first.table, second, theirs.labels))
        accuracies = tuple(classes.agreement.accuracy for classes in known if classes)
        return cls(first, second, common, (a, b), agreement, moved, accuracies)

    @property
    def runs(self) -> tuple[Run, Run]:
        return self.first.run, self.second

    def matched(self, first: Annotations, second: Annotations) -> Annotations:
        """The second run's annotations, in the colors of the clusters that they match."""
        c = self.first.run.c
        colors = {
            i: first.color(match) if UNKNOWN < match < c else cluster_color(c + i)
            for i, match in enumerate(self.agreement.matches.tolist())
        }
        return Annotations(second.names, colors, first.core_threshold)

    def facts(self) -> list[list[object]]:
        """The settings that differ, then the results."""
        runs, lines = self.runs, list[list[object]]()
        for name, option in options_of(Settings).items():
            values = [run.resolved.get(name, getattr(run.settings, name)) for run in runs]
            if values[0] != values[1]:
                texts = [Cell(_briefly(name, values[k], runs[k]), is_number=True) for k in (0, 1)]
                lines.append([Cell(str(option.label), best=True), *texts])
        if len(self.accuracies) == 2:
            lines.append([tr("Accuracy"), *self.accuracies])
        lines.append([tr("Objective J"), *(run.objective for run in runs)])
        lines.append([tr("Iterations"), *(len(run.history) for run in runs)])
        for key in dict.fromkeys([*runs[0].scores, *runs[1].scores]):
            title = Cell(str(INDICES[key].name), index_help(INDICES[key]))
            lines.append([title, *(run.scores.get(key) for run in runs)])
        return lines
