"""Taking new rows through the steps of a fitted table."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.wording import Text, listed
from fcm_engine.reading.kinds.numbered_scales import own_numbers
from fcm_engine.reading.numbers import BEYOND_LIMIT, as_arrow, as_numbers, matches
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import Stage, at_work, derived_table, stage_of, stages_of
from fcm_engine.steps.keeping import Filter, only_rows
from fcm_engine.steps.reshaping import Transpose, Widen, naming_column, row_names
from fcm_engine.steps.step import Outcome, Step, number_features


def replay_steps(
    fitted: Table, table: Table, wanted: Collection[str], monitor: Monitor | None = None
) -> Table:
    """The new table after the steps of `fitted`, as far as they lead to the `wanted` columns.

    Whatever a step learnt from the data, such as a size factor, it takes from the fitted rows.
    """
    if not fitted.steps:
        return table
    if lacking := lacking_columns(fitted, table, wanted):
        raise lacking_error(lacking)
    monitor, new_stages = monitor or Monitor(), list(stages_of(table))
    stages, needed = stages_of(fitted), _needed_after_each(fitted, wanted)
    turns = [place for place, stage in enumerate(stages) if isinstance(stage.settled, Transpose)]
    already_done = _as_compared(table.steps)
    given = new_stages[-1].table if new_stages else table
    given = with_numbers(given, given.matching(number_features(fitted.source)).values())
    reshaped = _steps_behind(fitted, table, needed)
    for place, stage in enumerate(stages):
        if (step := stage.settled) is None or place < reshaped:
            continue
        if already_done[:1] == _as_compared([stage.step]):  # No step is done twice.
            already_done.pop(0)
            continue
        # Before a transposition that is not undone, new rows still lie across, as columns.
        is_across = sum(turn > place for turn in turns) % 2 == 1
        with at_work(step, place, len(stages), monitor):
            outcome = _replayed(step, stage, given, needed[place], is_across)
        new_stages.append(stage_of(stage.step, step, given, outcome))
        given = new_stages[-1].table
    return derived_table(table.source, new_stages)


def with_numbers(table: Table, columns: Iterable[str]) -> Table:
    """Among a few rows, one word is enough to make the reader take a column for text."""
    if not (worded := [name for name in columns if not table.is_number(name)]):
        return table
    frame, strays = table.frame.copy(deep=False), []
    for name in worded:
        cells = as_arrow(frame[name])
        numbers = as_numbers(cells, table.reading.decimal)
        frame[name] = np.where(np.isnan(numbers), own_numbers(cells), numbers)
        if frame[name].isna().sum() > cells.null_count + matches(cells, BEYOND_LIMIT).sum():
            strays.append(name)
    typed = {**table.typed, **{name: table.frame[name] for name in worded}}
    table = replace(table, frame=frame, typed=typed)
    if not strays:
        return table
    text = Text("Cells that are not numbers were read as gaps in {columns}.", columns=strays)
    notices = (*table.notices, Notice("stray_cells", text, warning=True))
    return replace(table, notices=notices)


def _as_compared(steps: Iterable[Step]) -> list[Step]:
    return [replace(step, roles=(), reason=None) for step in steps if step.enabled]


def _replayed(step: Step, stage: Stage, table: Table, wanted: set[str], is_across: bool) -> Outcome:
    unchanged = Outcome(table.frame, table.typed)
    if is_across and isinstance(step, Filter):  # the rows will be columns, and must be the same
        kept = set(row_names(stage.table, naming_column(stage.given)))
        if naming_column(stage.given) is None and stage.outcome.kept is not None:
            kept = {f"row_{row + 1}" for row in stage.outcome.kept}
        names = row_names(table, naming_column(table))
        return only_rows(table, np.array([name in kept for name in names]))
    if is_across:
        return step.replay_across(table, stage.given)
    reads = step.needs(wanted | set(stage.outcome.made) | set(stage.outcome.changed))
    if lacking := sorted(reads - set(table.matching(reads))):
        if isinstance(step, Filter):
            text = Text(
                "The new rows lack {columns}, so this was not repeated: {step}",
                columns=lacking,
                step=step.sentence(),
            )
            return replace(unchanged, notices=(Notice("step_skipped", text, warning=True),))
        if not step.needs(wanted):
            return unchanged
    return step.replay(table, stage.given)


def lacking_columns(fitted: Table, table: Table, wanted: Collection[str]) -> list[str]:
    """The source's columns that the new table would need to give the `wanted` ones, and lacks."""
    already_done = _as_compared(table.steps)
    if already_done and already_done[0] in _as_compared(fitted.steps):
        return []  # It is past its source's columns.
    needed, present = _needed_after_each(fitted, wanted), aliases(fitted, table)
    if _steps_behind(fitted, table, needed):
        return []
    return [name for name in fitted.source.roles if name in needed[-1] and name not in present]


def _steps_behind(fitted: Table, table: Table, needed: dict[int, set[str]]) -> int:
    """How many steps the table is past if it is wide or transposed already, as an export is."""
    for place, stage in reversed(list(enumerate(stages_of(fitted)))):
        if isinstance(stage.settled, Transpose | Widen):
            made = needed[place] & stage.outcome.made.keys()
            return place + 1 if made and len(table.matching(made)) == len(made) else 0
    return 0


def aliases(fitted: Table, table: Table) -> dict[str, str]:
    """The new table's name for each of the source's columns, as it was read or first renamed."""
    first = stages_of(fitted)[0].outcome.renamed if fitted.steps else {}
    renamed = {first[new]: own for new, own in table.matching(first).items()}
    return renamed | table.matching(fitted.source.roles)


def lacking_error(columns: list[str]) -> InputError:
    """For a table that lacks these columns."""
    return InputError(
        Text(
            "The table lacks {n:# column|# columns} that the model needs: {columns}.",
            n=len(columns),
            columns=listed(columns[:50]),
        )
    )


def columns_behind(table: Table, wanted: Collection[str], place: int) -> set[str]:
    """The columns before the step at `place` whose values go into the `wanted` ones."""
    return _needed_after_each(table, wanted)[place - 1]


def _needed_after_each(fitted: Table, wanted: Collection[str]) -> dict[int, set[str]]:
    """By the stage's place; -1 for the source."""
    stages = stages_of(fitted)
    needed, is_turned = {len(stages) - 1: set(wanted)}, False
    for place in reversed(range(len(stages))):
        step, outcome, after = stages[place].settled, stages[place].outcome, needed[place]
        is_turned |= isinstance(step, Transpose)  # before that, any columns will do
        reads = set() if step is None or isinstance(step, Filter) else step.needs(after)
        passed = {outcome.renamed.get(name, name) for name in after if name not in outcome.made}
        own = stages[place].given.matching(reads).values()
        needed[place - 1] = set() if is_turned else passed | set(own)
    return needed
