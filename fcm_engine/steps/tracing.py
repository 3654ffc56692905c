"""From the working table back to all the rows that it was chosen from, for the exports."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fcm_engine.reading.roles.in_context import DERIVED
from fcm_engine.reading.table import Table, distinct_names
from fcm_engine.steps.derived import Stage, stages_of


def all_rows(table: Table) -> tuple[Table, np.ndarray]:
    """Every row before any was left out, and (rows,) where each of the table's stands among them.

    The cells are the source's, or those of the last step that made new rows. Columns that later
    steps made or changed follow; one whose name is taken gains `_derived`. So an export can be read
    again as a source, and no step is applied twice.
    """
    base, stages = _base(table)
    rows = np.arange(len(base.frame))
    written: dict[str, pd.Series] = {}  # indexed by the rows of `base`
    for stage in stages:
        outcome = stage.outcome
        if outcome.kept is not None:
            rows = rows[outcome.kept]
        new_names = {old: new for new, old in outcome.renamed.items()}
        written = {new_names.get(name, name): values for name, values in written.items()}
        frame = outcome.frame.set_axis(rows)
        written |= {name: frame[name] for name in (*outcome.made, *outcome.changed)}
    names = [name for name in table.roles if name in written]
    if not names:
        return base, rows
    titles = distinct_names([n + DERIVED if n in base.roles else n for n in names], base.roles)
    added = pd.DataFrame(
        {
            title: written[name].reindex(base.frame.index)
            for title, name in zip(titles, names, strict=True)
        }
    )
    roles = {title: table.roles[name] for title, name in zip(titles, names, strict=True)}
    frame = pd.concat([base.frame, added], axis=1)
    return replace(base, frame=frame, roles={**base.roles, **roles}), rows


def row_positions(table: Table, other: Table) -> np.ndarray | None:
    """(rows,) where each of the table's rows stands in `other`, or −1.

    None unless both were chosen from the same rows.
    """
    if not _base(table)[0].shares_cells_with(_base(other)[0]):
        return None
    return pd.Index(all_rows(other)[1]).get_indexer(all_rows(table)[1])


def has_same_rows(one: Table, other: Table) -> bool:
    """Whether a position means the same row in two working tables of one source."""
    firsts, seconds = (
        [s for s in stages_of(table) if s.outcome.kept is not None or _makes_new_rows(s)]
        for table in (one, other)
    )
    return len(one.frame) == len(other.frame) and (
        [stage.outcome for stage in firsts] == [stage.outcome for stage in seconds]
    )


def _base(table: Table) -> tuple[Table, tuple[Stage, ...]]:
    """The last table with new rows, and the stages after it."""
    stages = stages_of(table)
    start = max((k + 1 for k, stage in enumerate(stages) if _makes_new_rows(stage)), default=0)
    return stages[start - 1].table if start else table.source, stages[start:]


def _makes_new_rows(stage: Stage) -> bool:
    return stage.settled is not None and stage.settled.makes_new_rows
