"""A working table in a project file: its steps, from which its cells follow again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.threads import stopped_by
from fcm_engine.project.archive.container import Reader, Writer, require
from fcm_engine.project.archive.values import (
    item_at,
    known,
    load_options,
    load_text,
    store_options,
    store_text,
)
from fcm_engine.reading.table import Table
from fcm_engine.steps.catalogue import STEPS
from fcm_engine.steps.derived import MOST_STEPS, derived_table, known_outcome, stage_of, stages_of
from fcm_engine.steps.keeping import Filter, only_rows
from fcm_engine.steps.stacking import Stack
from fcm_engine.steps.step import Outcome, Step


def store_steps(writer: Writer, folder: str, table: Table, tables: Sequence[Table]) -> list[Any]:
    """Each as it was asked for and as it was done, since a later version may guess otherwise."""
    stored = []
    for place, stage in enumerate(stages_of(table)):
        if isinstance(stage.settled, Filter):
            keeps = np.zeros(len(stage.given.frame), bool)
            keeps[slice(None) if stage.outcome.kept is None else stage.outcome.kept] = True
            writer.array(f"{folder}/kept_{place}.npy", keeps)
        stored.append(
            {
                "kind": stage.step.key,
                "asked": _store_step(stage.step, tables),
                "settled": stage.settled and _store_step(stage.settled, tables),
            }
        )
    return stored


def _store_step(step: Step, tables: Sequence[Table]) -> dict[str, Any]:
    options = store_options(step)
    options["reason"] = step.reason and store_text(step.reason)
    if isinstance(step, Stack):
        options["files"] = [tables.index(table) for table in step.tables]
    return options


def load_derived(
    reader: Reader, folder: str, record: Any, earlier: Sequence[Table], monitor: Monitor
) -> Table:
    """The table that the record's steps make of one of the `earlier` tables."""
    table = source = item_at(earlier, record["source"])
    require(not source.steps and len(record["steps"]) <= MOST_STEPS)
    done, stages = [stage for other in earlier for stage in stages_of(other)], []
    for place, stored in enumerate(record["steps"]):
        kind = STEPS[known(stored["kind"], STEPS)]
        step, settled = _load_step(kind, stored["asked"], earlier), None
        outcome = Outcome(table.frame, table.typed)
        monitor.progress(step.title, place, len(record["steps"]))
        if stored["settled"] is not None:
            settled = _load_step(kind, stored["settled"], earlier)
            with stopped_by(monitor):
                outcome = known_outcome(settled, table, done) or _as_saved(
                    settled, table, reader, f"{folder}/kept_{place}.npy"
                )
        stages.append(stage_of(step, settled, table, outcome))
        table = stages[-1].table
    return derived_table(source, stages)


def _load_step(kind: type[Step], stored: Any, tables: Sequence[Table]) -> Step:
    options = stored | {"reason": stored["reason"] and load_text(stored["reason"])}
    if kind is Stack:  # Never a path: opening a project reads no other file.
        options["files"] = [item_at(tables, number) for number in stored["files"]]
    return load_options(kind, options)


def _as_saved(step: Step, table: Table, reader: Reader, kept_file: str) -> Outcome:
    """The saved rows count: on another machine, a last digit may fall on a limit's other side."""
    outcome = step.apply(table, table)
    if not isinstance(step, Filter):
        return outcome
    keeps = reader.array(kept_file, [len(table.frame)], "?")
    return replace(only_rows(table, keeps), notices=outcome.notices)
