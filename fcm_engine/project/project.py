"""All of a person's work on one table. Immutable, so that undo is only an earlier `Project`."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from fcm_engine.choosing.plan import Plan
from fcm_engine.choosing.stability import Stability
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import ColumnName, ListOf, PerColumn, options_of
from fcm_engine.core.palette import NOISE_COLOR, cluster_color
from fcm_engine.core.wording import Text, tr
from fcm_engine.explain.matching import matching_clusters
from fcm_engine.methods.partition import NOISE
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.neighbors.places import place_columns
from fcm_engine.prepare.settings import with_columns
from fcm_engine.prepare.smoothing import asked_smoothing
from fcm_engine.project.figure_style import FigureStyle
from fcm_engine.reading.name_patterns import is_pattern, names_like
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import StepError, derive
from fcm_engine.steps.step import Step
from fcm_engine.steps.tracing import has_same_rows


@dataclass(frozen=True, eq=False)
class Annotations:
    """What was added to a run after fitting. Clusters count from 0 here."""

    names: Mapping[int, str] = field(default_factory=dict)
    colors: Mapping[int, str] = field(default_factory=dict)  # as #rrggbb
    core_threshold: float | None = None  # a row whose largest membership reaches it is a core row
    stability: Stability | None = None

    @property
    def has_names(self) -> bool:
        return any(self.names.values())

    def name(self, cluster: int) -> str:
        """The given name, or else one from the cluster's number."""
        if cluster == NOISE:
            return tr("Noise")
        return self.names.get(cluster) or tr("Cluster {number}", number=cluster + 1)

    def color(self, cluster: int) -> str:
        """The given color, or else the palette's, as #rrggbb."""
        return NOISE_COLOR if cluster == NOISE else self.colors.get(cluster, cluster_color(cluster))

    def with_names_from(self, names: Sequence[str]) -> Annotations:
        """Gives each cluster that has no name yet the one at its place."""
        return replace(self, names={k: self.names.get(k) or name for k, name in enumerate(names)})

    def carried_over(self, matches: Mapping[int, int], c: int) -> Annotations:
        """The names and colors for another run, whose cluster k is cluster `matches[k]` here."""
        names = {new: self.names[old] for new, old in matches.items() if self.names.get(old)}
        colors = {new: self.color(old) for new, old in matches.items()}
        for k in range(c):
            if k not in matches:  # Its usual color may have gone to a cluster that matches.
                choices = map(cluster_color, (k, *range(c)))
                taken = set(colors.values())
                colors[k] = next((one for one in choices if one not in taken), cluster_color(k))
        return Annotations(names, {k: one for k, one in colors.items() if one != cluster_color(k)})


_NO_ANNOTATIONS = Annotations()


def settings_for(table: Table, settings: Settings) -> Settings:
    """The settings without what they say of columns that the table does not have."""

    def present(names: Collection[str]) -> list[str]:
        found = table.matching(names)
        return [n for n in names if n in found or (is_pattern(n) and names_like(n, table.roles))]

    changes: dict[str, Any] = {}
    for name, value in settings.changed().items():
        kind = options_of(Settings)[name].kind
        if isinstance(kind, ColumnName):
            changes[name] = value if table.matching([value]) else None
        elif isinstance(kind, PerColumn):
            kept = set(present(dict(value)))
            changes[name] = tuple(pair for pair in value if pair[0] in kept)
        elif isinstance(kind, ListOf) and isinstance(kind.item, ColumnName):
            changes[name] = tuple(present(value)) or options_of(Settings)[name].default
    return replace(settings, **changes)


def with_chosen_features(table: Table, settings: Settings) -> Table:
    """The table whose roles choose the columns that the settings name.

    Steps follow the features. If they would then give other cells, the roles stay as they are.
    """
    if settings.columns is None:
        return table
    chosen = with_columns(table, settings)
    wanted = {*(chosen.columns or ()), *(n for n in table.features if n == chosen.weight_column)}
    changes = table.former_roles(set(table.features) - wanted)
    changes |= dict.fromkeys(wanted - set(table.features), Role.FEATURE)
    with suppress(StepError):
        if changes and (changed := table.with_roles(changes)).shares_cells_with(table):
            return changed
    return table


@dataclass(frozen=True, eq=False)
class Project:
    """The history may hold runs of several working tables. Showing one brings its table back."""

    table: Table  # the working table, which carries the `source` and `steps` that it follows from
    # What the next Run will do: a sweep by `plan`, or else one fit of `settings.c` clusters.
    settings: Settings = field(default_factory=Settings)
    plan: Plan = field(default_factory=Plan)
    sweeping: bool = True
    runs: tuple[Run, ...] = ()  # oldest first, those of the sweeps too
    sweeps: tuple[Sweep, ...] = ()
    shown: Run | None = None
    annotations: Mapping[Run, Annotations] = field(default_factory=dict)
    figure_style: FigureStyle = field(default_factory=FigureStyle)
    figure_titles: Mapping[str, str] = field(default_factory=dict)  # by the title they replace
    least_area: float | str = "auto"  # of a zone on a map, in hectares

    @property
    def source(self) -> Table:
        """The table as it was read."""
        return self.table.source

    @property
    def steps(self) -> tuple[Step, ...]:
        """What makes the working table from the source."""
        return self.table.steps

    def is_current(self, run: Run) -> bool:
        """Whether the run was fitted on the working table's cells, and among its neighbors."""
        if run.table is None:
            return True
        is_smoothed = asked_smoothing(run.table, run.settings)
        has_moved = is_smoothed and place_columns(run.table) != place_columns(self.table)
        return run.table.shares_cells_with(self.table) and not has_moved

    def table_of(self, run: Run) -> Table:
        """The run's table, with the roles that were chosen since, if it is the working one."""
        return self.table if run.table is None or self.is_current(run) else run.table

    def annotations_of(self, run: Run) -> Annotations:
        return self.annotations.get(run, _NO_ANNOTATIONS)

    def sweep_of(self, run: Run | None) -> Sweep | None:
        """The latest sweep that the run is part of."""
        return next((sweep for sweep in reversed(self.sweeps) if run in sweep.runs), None)

    def method_reason(self, run: Run) -> Text | None:
        """Why the automatic method came to this one; None if the user named it."""
        if sweep := self.sweep_of(run):
            return sweep.method_reason if "method_rule" in run.resolved else None
        return run.method_reason

    def showing(self, run: Run) -> Project:
        """Shows a run of the history, and makes its table the working one."""
        return replace(self, table=self.table_of(run), shown=run)

    def with_table(self, table: Table) -> Project:
        """Changes the working table. All runs stay, but none of other cells stays shown."""
        if table.shares_cells_with(self.table):
            return replace(self, table=table)
        settings = settings_for(table, self.settings)
        if not has_same_rows(table, self.table):
            settings = replace(settings, rows=None)  # Their numbers now mean other rows.
        return replace(self, table=table, settings=settings, shown=None)

    def with_new_reading(self, table: Table, monitor: Monitor | None = None) -> Project:
        """Takes the source as it was read once more, with the same columns. All runs stay.

        The steps are applied to it, unless `table` has them already.
        """
        old, settings = self.source, replace(self.settings, columns=None)
        if not table.steps:
            if table.frame.equals(old.frame):
                table = replace(table, frame=old.frame, typed=old.typed)
            table = derive(table, self.steps, monitor, reusing=self.table)
        if table.reading.sheet != old.reading.sheet:
            settings = replace(settings, rows=None)
        return replace(self, settings=settings).with_table(table)

    def with_run(self, run: Run, *, keep_settings: bool = False) -> Project:
        """Adds the run and shows it. The next Run would repeat it, unless `keep_settings`."""
        project = self._with_runs([run]).showing(run)
        return project if keep_settings else replace(project, settings=run.settings, sweeping=False)

    def with_sweep(
        self, sweep: Sweep, replacing: Sweep | None = None, *, keep_settings: bool = False
    ) -> Project:
        """Adds the sweep's runs and shows the recommended one; otherwise as `with_run`."""
        sweeps = (*(other for other in self.sweeps if other is not replacing), sweep)
        added = [run for run in sweep.runs if not replacing or run not in replacing.runs]
        project, swept = self._with_runs(added), sweep.runs  # in order of c, however they finished
        # The automatic method may have given up the runs that its sweep began with.
        moved = {*swept, *(replacing.runs if replacing else ())}
        runs = (*(run for run in project.runs if run not in moved), *swept)
        project = replace(project, runs=runs, sweeps=sweeps).showing(sweep.recommended_run)
        if keep_settings:
            return project
        return replace(project, settings=sweep.settings, plan=sweep.plan, sweeping=True)

    def with_annotations(self, run: Run, annotations: Annotations) -> Project:
        return replace(self, annotations={**self.annotations, run: annotations})

    def _with_runs(self, runs: Sequence[Run]) -> Project:
        inherited = {
            run: labels
            for run in runs
            if run not in self.annotations and (labels := self._inherited_labels(run))
        }
        annotations = {**self.annotations, **inherited} if inherited else self.annotations
        history = tuple(dict.fromkeys((*self.runs, *runs)))
        return replace(self, runs=history, annotations=annotations)

    def _inherited_labels(self, run: Run) -> Annotations | None:
        """From a labelled run: one of as many clusters, else the shown one, else the latest."""
        labelled = [old for old, added in self.annotations.items() if added.names or added.colors]
        if not labelled:
            return None
        earlier = max(reversed(labelled), key=lambda old: (old.c == run.c, old is self.shown))
        matches = matching_clusters(run, earlier)
        labels = self.annotations[earlier].carried_over(matches, run.c)
        return labels if labels.names or labels.colors else None


def shown_run(project: Project) -> Run:
    """The run that exports are about, or an error if there is none."""
    if project.shown is None:
        raise InputError(Text("There is no result yet. Run the clustering first."))
    return project.shown
