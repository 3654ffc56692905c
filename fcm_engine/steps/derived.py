"""The working table that follows from a source and its steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from itertools import takewhile

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import stopped_by
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import ColumnRole, Table
from fcm_engine.steps.step import ColumnsStep, Outcome, Step

MOST_STEPS = 100


@dataclass(frozen=True, eq=False)
class Stage:
    """One step at work."""

    step: Step  # as it was asked for
    settled: Step | None  # as it was done; None if it did nothing
    given: Table
    outcome: Outcome
    table: Table

    def sentences(self) -> list[Text]:
        """What was done, in enough detail to repeat it."""
        if self.settled is None:
            return []
        sentences = [self.settled.sentence(), *(notice.text for notice in self.outcome.notices)]
        if self.outcome.kept is not None:
            counts = {"kept": len(self.table.frame), "rows": len(self.given.frame)}
            sentences.append(Text("That left {kept} of {rows} rows.", **counts))
        return sentences


@dataclass(frozen=True, eq=False)
class DerivedTable(Table):
    """A table that steps have made. It remembers each stage, to repeat it on new rows."""

    stages: tuple[Stage, ...] = ()

    def with_roles(self, changes: Mapping[str, Role]) -> Table:
        """A role is kept where its column begins: in the source, or in the step that makes it.

        So it outlasts any edit of the steps, and steps that work on the features follow it.
        """
        roles = super().with_roles(changes).roles
        chosen: dict[int, dict[str, Role]] = {}
        for name in (name for name in roles if roles[name] is not self.roles[name]):
            place, first_name = origin_of(self.stages, name)
            chosen.setdefault(place, {})[first_name] = roles[name].role
        source = self.source.with_roles(chosen[-1]) if -1 in chosen else self.source
        steps = [
            replace(step, roles=dict(step.roles) | chosen[place]) if place in chosen else step
            for place, step in enumerate(self.steps)
        ]
        return derive(source, steps, reusing=self)


def origin_of(stages: Sequence[Stage], column: str) -> tuple[int, str]:
    """The place of the stage that made a column, -1 for the source, and its name there."""
    for place in reversed(range(len(stages))):
        if column in stages[place].outcome.made:
            return place, column
        column = stages[place].outcome.renamed.get(column, column)
    return -1, column


def stages_of(table: Table) -> tuple[Stage, ...]:
    """One for each of the table's steps, also for those that are off."""
    return table.stages if isinstance(table, DerivedTable) else ()


def with_all_files(table: Table) -> Table:
    """The table after the steps that go first, such as stacking, and before any other."""
    leading = list(takewhile(lambda stage: stage.step.goes_first, stages_of(table)))
    return derived_table(table.source, leading)


def computed_columns(stages: Iterable[Stage]) -> set[str]:
    """The columns whose values these stages made or changed."""
    return {name for stage in stages for name in (*stage.outcome.made, *stage.outcome.changed)}


def apply_steps(table: Table, steps: Iterable[Step], monitor: Monitor | None = None) -> Table:
    """The table after these steps, which follow any that it already has."""
    return with_steps(table, [*table.steps, *steps], monitor)


def with_steps(table: Table, steps: Iterable[Step], monitor: Monitor | None = None) -> Table:
    """The table's source after these steps instead of its own."""
    return derive(table.source, list(steps), monitor, reusing=table)


def derive(
    source: Table,
    steps: Sequence[Step],
    monitor: Monitor | None = None,
    *,
    reusing: Table | None = None,
) -> Table:
    """The source after the steps, or an error that names the one that fails.

    Cells that `reusing` has already worked out are shared with it.
    """
    if len(steps) > MOST_STEPS:
        raise InputError(Text("A table can have at most {most} steps.", most=MOST_STEPS))
    monitor, table, stages = monitor or Monitor(), source, []
    known = stages_of(reusing) if reusing else ()
    for place, step in enumerate(steps):
        if not isinstance(step, Step):
            raise TypeError(f"steps must be steps, such as Log2(), not {step!r}.")
        with at_work(step, place, len(steps), monitor):
            stages.append(_stage(step, table, known))
        table = stages[-1].table
    return derived_table(source, stages)


class StepError(InputError):
    """A step that cannot be done. `place` counts from 0."""

    def __init__(self, place: int, step: Step, cause: Text) -> None:
        text = Text("Step {n} ({title}): {cause}", n=place + 1, title=step.title, cause=cause)
        super().__init__(text)
        self.place, self.cause = place, cause


@contextmanager
def at_work(step: Step, place: int, count: int, monitor: Monitor) -> Iterator[None]:
    """Shows the step's progress, lets it be stopped, and names it in any error."""
    monitor.progress(step.title, place, count)
    try:
        with stopped_by(monitor):
            yield
    except InputError as error:
        raise StepError(place, step, error.text) from error


def _stage(step: Step, table: Table, known: Sequence[Stage]) -> Stage:
    step = step.with_data(table)
    # With every column unticked, as on the way to ticking a few, steps on the features wait.
    is_waiting = isinstance(step, ColumnsStep) and step.columns is None and not table.features
    if is_waiting or not step.enabled:
        return stage_of(step, None, table, Outcome(table.frame, table.typed))
    settled = replace(step.settled(table), roles=(), reason=None)
    outcome = known_outcome(settled, table, known) or settled.apply(table, table)
    return stage_of(step, settled, table, outcome)


def known_outcome(settled: Step, table: Table, stages: Sequence[Stage]) -> Outcome | None:
    """What the step gave, if one of the stages has done it on the same cells."""
    same = (s for s in stages if s.given.shares_cells_with(table) and s.settled == settled)
    return next((stage.outcome for stage in same), None)


def stage_of(step: Step, settled: Step | None, given: Table, outcome: Outcome) -> Stage:
    """Gives the outcome's columns their roles."""
    roles = _roles_after(given, outcome)
    notices = (*given.notices, *outcome.notices)
    levels = {
        name: given.levels[old]
        for name in roles
        if (old := outcome.renamed.get(name, name)) in given.levels and name not in outcome.made
    }
    cells = {"frame": outcome.frame, "typed": outcome.typed, "levels": levels}
    raster = None if settled and settled.makes_new_rows else given.raster
    if raster and outcome.kept is not None:
        raster = raster.taking(outcome.kept)
    table = replace(given, roles=roles, notices=notices, raster=raster, **cells)
    if chosen := {name: Role(role) for name, role in step.roles if name in outcome.made}:
        table = replace(table, roles=table.with_roles(chosen).roles)
    return Stage(step, settled, given, outcome, table)


def _roles_after(given: Table, outcome: Outcome) -> dict[str, ColumnRole]:
    roles = {
        name: outcome.made.get(name) or given.roles[outcome.renamed.get(name, name)]
        for name in outcome.frame.columns.tolist()
    }
    groups = [name for name, assigned in roles.items() if assigned.role == Role.GROUP]
    if len(groups) > 1:
        for name in outcome.made.keys() & groups:
            roles[name] = replace(roles[name], role=Role.IGNORED)
    # Filled in, a file's worth of gaps would tell the files apart instead of their rows.
    chosen = dict(given.options.roles).keys()
    unwanted = set(outcome.partial) - chosen
    if unwanted and not unwanted.issuperset(given.features):
        for name in unwanted.intersection(given.features):
            roles[name] = ColumnRole(Role.IGNORED, Text("Not every file has values in it."))
    for name in set(outcome.varying) - chosen:
        roles[name] = ColumnRole(Role.FEATURE, Text("It varies in the other files."))
    return roles


def derived_table(source: Table, stages: Sequence[Stage]) -> Table:
    """The last stage's table, knowing how it came about."""
    if not stages:
        return source
    parts = {part.name: getattr(stages[-1].table, part.name) for part in fields(Table)}
    parts |= {"derived_from": source, "steps": tuple(stage.step for stage in stages)}
    return DerivedTable(**parts, stages=tuple(stages))
