"""Keeps a few cells from capturing a cluster in a table's matrix, and names them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from fcm_engine.core.notices import Notice
from fcm_engine.core.wording import Text
from fcm_engine.prepare.automatic.outliers import far_rows, nearly_constant
from fcm_engine.prepare.automatic_parts import part_notice
from fcm_engine.prepare.prepared import Prepared, without_features
from fcm_engine.prepare.settings import Preparation
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_engine.steps.cells import as_text
from fcm_engine.steps.cleaning import FillLimits
from fcm_engine.steps.computing import Rename
from fcm_engine.steps.derived import StepError, stages_of, with_steps
from fcm_engine.steps.tracing import all_rows

_MOST_NAMED = 3
_LONGEST_NAME = 40


def without_rare_features(table: Table, settings: Preparation, coded: Prepared) -> Prepared:
    """Leaves out the number columns that have one value in nearly all rows."""
    if "flags" not in settings.automatic or settings.scale in ("row", "none"):
        return coded
    transform = coded.transform
    # Whoever gave a column a weight or a logarithm wants it clustered.
    wanted = table.matching([*settings.log, *dict(settings.column_weights)]).values()
    is_open = np.array([n not in transform.codings and n not in wanted for n in transform.features])
    is_rare = nearly_constant(coded.matrix, transform.for_columns(is_open))
    if not (names := list(compress(transform.columns, is_rare))):
        return coded
    text = Text(
        "Left out {columns}: nearly all values are equal, and the rest would capture a cluster.",
        columns=names,
    )
    if len(names) <= _MOST_NAMED:
        block = coded.matrix[:, is_rare]
        unusual = np.argwhere(np.abs(block - np.nanmedian(block, axis=0)) > 0)
        if len(unusual) <= _MOST_NAMED:
            cells = _cell_names(table, coded.rows[unusual[:, 0]], [names[k] for k in unusual[:, 1]])
            text = Text("{sentence} The rest: {cells}.", sentence=text, cells=cells)
    fewer = without_features(coded, is_rare[[span.start for span in transform.spans.values()]])
    return fewer.with_notices(part_notice("flags", text, settings.automatic))


def detection_weights(
    table: Table, settings: Preparation, features: Sequence[str]
) -> tuple[dict[str, float], list[Notice]]:
    """Column weights below 1 for the features that are beyond a limit in over half of the rows.

    Such a column says little more than "detected or not", and like a flag would capture a cluster.
    """
    is_open = settings.scale not in ("row", "none") and not settings.column_weights
    if "flags" not in settings.automatic or not is_open or settings.definition.standardizes:
        return {}, []
    shares = _measured_shares(table, features)
    weights = {name: float(f"{2 * share:.2g}") for name, share in shares.items() if 0 < share < 0.5}
    if not weights:
        return {}, []
    text = Text(
        "Seldom measured within the limits, these weigh less: {weights}.",
        weights=[f"{name} = {weight:.2g}" for name, weight in weights.items()],
    )
    return weights, [part_notice("flags", text, settings.automatic)]


def _measured_shares(table: Table, features: Sequence[str]) -> dict[str, float]:
    """Of each feature's values, the share that was measured, and not filled in from a limit."""
    stages = [stage for stage in stages_of(table) if stage.settled]
    if not any(isinstance(stage.step, FillLimits) for stage in stages):
        return {}
    # A long or transposed table has its features only after it is reshaped.
    while not (isinstance(stages[-1].step, FillLimits | Rename) or stages[-1].step.makes_new_rows):
        stages.pop()
    others = [stage.step for stage in stages if not isinstance(stage.step, FillLimits)]
    try:
        measured = with_steps(table, others).frame.count()
    except StepError:
        return {}
    filled = stages[-1].table.frame.count()
    shares = (measured / filled.clip(lower=1)).dropna()
    return {name: float(shares[name]) for name in features if name in shares}


def with_far_rows(table: Table, settings: Preparation, prepared: Prepared) -> Prepared:
    """Marks the rows that must not place the centers, in a matrix that is not yet scaled."""
    transform = prepared.transform
    # Row z-scores have no far values, and the noise methods find outliers themselves.
    if "outliers" not in settings.automatic or transform.by_row:
        return prepared
    if settings.definition.resists_outliers:
        return prepared
    numbers = np.flatnonzero(transform.is_number)
    matrix = prepared.matrix.T[numbers].T if transform.codings else prepared.matrix
    far = far_rows(matrix, prepared.weights)
    if len(far.grouped):
        text = Text(
            "{n} rows lie far from the others but near to each other, so they were clustered too, "
            "such as {rows}.",
            n=len(far.grouped),
            rows=_row_names(table, prepared.rows[far.grouped[:_MOST_NAMED]]),
        )
        prepared = prepared.with_notices(Notice("far_group", text))
    if not len(far.rows):
        return prepared

    far_in = np.full(len(matrix), -1)
    far_in[far.rows] = numbers[far.columns]
    first = far.rows[:_MOST_NAMED]
    cells = _cell_names(table, prepared.rows[first], [transform.columns[k] for k in far_in[first]])
    text = Text(
        "Set aside {n:# far row, which gets|# far rows, which get} memberships but no say in the "
        "centers: {cells}.",
        n=len(far.rows),
        cells=[*cells, "…"] if len(far.rows) > len(first) else cells,
    )
    if far.together > 1:
        text = Text(
            "{sentence} Of them, {n} lie close together and may be a small group of their own.",
            sentence=text,
            n=far.together,
        )
    notice = part_notice("outliers", text, settings.automatic)
    return replace(prepared, far_in=far_in).with_notices(notice)


def _cell_names(table: Table, rows: np.ndarray, columns: list[str]) -> list[Text]:
    """One cell for each of the rows: its row, its column and its value."""
    cells = []
    for name, row, column in zip(_row_names(table, rows), rows, columns, strict=True):
        value = f"{table.frame[column].iloc[row]:.7g}"
        cells.append(Text("{row} ({column} = {value})", row=name, column=column, value=value))
    return cells


def _row_names(table: Table, rows: np.ndarray) -> list[Text]:
    """By their number in the export, and by their identifier if they have one."""
    numbers = (all_rows(table)[1][rows] + 1).tolist()
    column = table.column_with(Role.IDENTIFIER)
    names = as_text(table.as_typed(column).iloc[rows]) if column else [""] * len(rows)
    return [
        Text("row {n}", n=number)
        if pd.isna(name) or name in ("", str(number))
        else Text("row {n} “{name}”", n=number, name=name[:_LONGEST_NAME])
        for number, name in zip(numbers, names, strict=True)
    ]
