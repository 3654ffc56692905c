"""Placing new rows in the clusters of a run."""

from dataclasses import dataclass, replace

import numpy as np

from fcm_engine.core.memory import require_memory
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.threads import stopped_by
from fcm_engine.core.wording import Text, paragraph
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.placing import place
from fcm_engine.methods.run import Run
from fcm_engine.prepare.automatic.steps import with_limits_filled
from fcm_engine.prepare.coding import unseen_notices
from fcm_engine.prepare.gaps import fill_values
from fcm_engine.prepare.neighbors.places import placed_like
from fcm_engine.prepare.prepared import Prepared, apply_transform
from fcm_engine.prepare.smoothing import neighbors_in, sample_for, smoothed
from fcm_engine.prepare.transform import Transform
from fcm_engine.reading.table import Table
from fcm_engine.steps.replaying import lacking_error, replay_steps, with_numbers

# A row is far beyond 1.5 times the distance within which 99% of the fitted rows lie.
_USUAL_SHARE = 0.99
_FAR_FACTOR = 1.5
_LARGEST_VALUE = 1e100  # times the fitted rows' own; beyond it, squared distances overflow


@dataclass(frozen=True, eq=False)
class Prediction:
    """New rows in the clusters of `run`. `table` holds them after the run's steps."""

    table: Table
    run: Run
    prepared: Prepared
    partition: Partition
    far: np.ndarray  # for each prepared row
    notices: tuple[Notice, ...]


def predict(run: Run, table: Table, monitor: Monitor | None = None) -> Prediction:
    """Columns are matched by name, and go through the steps and preparation of the run's own."""
    monitor, transform = monitor or Monitor(), run.prepared.transform
    monitor.progress(Text("Preparing the table"))
    told = len(table.notices)
    if run.table:
        table = with_limits_filled(table, run.table, run.settings)
        table = replay_steps(run.table, table, transform.features, monitor)
    columns = table.matching(transform.features)
    if missing := [name for name in transform.features if name not in columns]:
        raise lacking_error(missing)
    require_memory(len(table.frame), 2.5 * len(transform.columns) + 2)
    values, notices = _coded_values(table, columns, transform)
    notices = [*table.notices[told:], *notices]
    if not (run.settings.log or run.settings.log_skewed):
        _lift_zeros(values, run)
    with np.errstate(over="ignore"):
        transform = _transform_for(run, np.isnan(values))
        prepared = apply_transform(transform, values, np.arange(len(values)))
    # The remedies change a fit's settings, which a prediction cannot do.
    notices += [replace(notice, remedy=None) for notice in prepared.notices]
    if not len(prepared.rows):
        causes = paragraph(notices)
        raise InputError(Text("No row can be placed in the clusters. {causes}", causes=causes))
    space = run.model.space
    reach = _LARGEST_VALUE * space.unit
    np.clip(prepared.matrix, space.origin - reach, space.origin + reach, out=prepared.matrix)

    prepared = replace(prepared, table=table, sample=sample_for(table, len(prepared.rows)))
    if table.picture:  # in the same precision, so that the same picture gets the same result
        matrix = prepared.matrix.astype(run.prepared.matrix.dtype, copy=False)
        prepared = replace(prepared, matrix=matrix)
    if run.table and (smoothing := run.prepared.smoothing):
        if placed := placed_like(table, run.table):
            with stopped_by(monitor):
                prepared = smoothed(prepared, neighbors_in(placed, prepared), smoothing)
        else:
            text = Text("The new rows lack the places of the fitted ones, so none was smoothed.")
            notices.append(Notice("smoothing", text, warning=True))

    monitor.progress(Text("Computing memberships"))
    partition = place(run.model, prepared, monitor)
    far = ~(run.model.remoteness(prepared.matrix) <= _far_limit(run))
    monitor.check()
    if far.any():
        text = Text(
            "{n:# row lies|# rows lie} far from every cluster; see the column “far”.",
            n=int(far.sum()),
        )
        notices.append(Notice("far_rows", text, warning=True))
    return Prediction(table, run, prepared, partition, far, tuple(notices))


def _lift_zeros(values: np.ndarray, run: Run) -> None:
    """In place. A logarithm that nobody asked for must not cost a new row with a 0 its result."""
    transform = run.prepared.transform
    for k in np.flatnonzero(transform.log_shifts == 0):
        if run.table and (is_zero := values[:, k] == 0).any():
            fitted = run.table.frame[transform.columns[k]]
            values[is_zero, k] = fitted[fitted > 0].min() / 2


def _transform_for(run: Run, gaps: np.ndarray) -> Transform:
    """A fit without gaps chose nothing for them under "auto", so new rows get its medians."""
    prepared, transform = run.prepared, run.prepared.transform
    is_open = run.settings.missing == "auto" and transform.missing == "drop"
    is_open &= all(notice.kind != "rows_dropped" for notice in prepared.notices)
    is_reversible = not transform.by_row and transform.projection is None
    lacks_column = len(gaps) > 1 and gaps.all(axis=0).any()
    if lacks_column or not (gaps.any() and is_open and is_reversible):
        return transform
    fitted = transform.invert(prepared.matrix)
    fills = fill_values(fitted, "median", prepared.weights, transform.is_share)
    return replace(transform, missing="median", fills=fills)


def _coded_values(
    table: Table, columns: dict[str, str], transform: Transform
) -> tuple[np.ndarray, list[Notice]]:
    """(rows, the transform's columns). `columns` gives the table's own name for each feature."""
    read = with_numbers(table, [columns[name] for name in transform.number_features])
    notices = list(read.notices[len(table.notices) :])
    values, unseen = transform.encode(read.frame[[*columns.values()]].set_axis([*columns], axis=1))
    gaps = transform.gaps_in(values)
    if empty := [own for own, gap in zip(columns.values(), gaps.T, strict=True) if gap.all()]:
        text = Text("The new rows have no value at all in {columns}.", columns=empty)
        notices.append(Notice("empty_columns", text, warning=True))
    if unseen:
        unknown = gaps.sum(axis=1) + sum(found.rows for found in unseen.values())
        values[unknown == len(columns)] = np.nan  # nothing else can place these rows
    return values, [*notices, *unseen_notices(unseen)]


def _far_limit(run: Run) -> float:
    distances = run.model.remoteness(run.prepared.fitted.matrix)
    # What the fit itself set aside as outliers must not widen what counts as usual.
    if (inliers := distances**2 <= run.model.outlier_distance).any() and run.model.outlier_distance:
        distances = distances[inliers]
    return _FAR_FACTOR * float(np.quantile(distances, _USUAL_SHARE))
