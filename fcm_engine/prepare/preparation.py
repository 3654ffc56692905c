"""From a table and settings to the matrix that is clustered."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from fcm_engine.core.memory import require_memory
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError, Notice, Remedy
from fcm_engine.core.threads import check_stop, parallel_map, single_threaded_blas, stopped_by
from fcm_engine.core.wording import Text, paragraph
from fcm_engine.prepare import gaps, scaling
from fcm_engine.prepare.automatic.expression import is_expression
from fcm_engine.prepare.automatic.setting_aside import (
    detection_weights,
    with_far_rows,
    without_rare_features,
)
from fcm_engine.prepare.automatic.steps import step_notices
from fcm_engine.prepare.coding import Coding, coding_notices
from fcm_engine.prepare.column_levels import (
    choices_by_column,
    coded_columns,
    column_levels,
    left_out_notices,
)
from fcm_engine.prepare.logarithms import log_shifts
from fcm_engine.prepare.moments import without_unit
from fcm_engine.prepare.pixels import as_they_are, for_picture, needs_no_copy
from fcm_engine.prepare.prepared import Prepared, apply_transform, taken_rows, without_features
from fcm_engine.prepare.projection import principal_components
from fcm_engine.prepare.row_ranges import chosen_rows
from fcm_engine.prepare.settings import Preparation, with_columns
from fcm_engine.prepare.smoothing import with_sample, with_smoothing
from fcm_engine.prepare.transform import Transform, number_matrix
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_engine.reading.table import Table, not_numbers
from fcm_engine.steps.cleaning import CodesAsGaps


def prepare(table: Table, settings: Preparation, monitor: Monitor | None = None) -> Prepared:
    """Fits the `Transform` that the settings ask for, and applies it to the table."""
    monitor = monitor or Monitor()
    monitor.progress(Text("Preparing the table"))
    with stopped_by(monitor), single_threaded_blas():
        prepared = _prepare(table, with_columns(table, settings.relevant()))
        check_stop()
        prepared = with_smoothing(table, settings, prepared)
        check_stop()
        prepared = with_sample(table, prepared)
    return replace(prepared, table=table)


def _prepare(table: Table, settings: Preparation) -> Prepared:
    if table.picture:
        settings = for_picture(settings)
        if needs_no_copy(table, settings):
            return as_they_are(table, Transform.identity(settings.columns or ()))
    is_by_shape = False
    if settings.scale == "auto":
        is_open = "expression" in settings.automatic
        is_by_shape = is_open and is_expression(table, settings.columns or ())
        settings = replace(settings, scale="row" if is_by_shape else "zscore")
    prepared = _coded(table, settings, step_notices(table, settings, is_by_shape))
    # Each stage may overwrite the matrix that it is given.
    for stage in (
        _without_empty_features,
        without_rare_features,
        _without_broken_off_rows,
        _filled_and_logged,
        with_far_rows,
        _scaled,
        _projected,
    ):
        check_stop()
        prepared = stage(table, settings, prepared)
    return prepared


def _coded(table: Table, settings: Preparation, notices: Sequence[Notice]) -> Prepared:
    """The chosen rows and features, with scales and categories as numbers and all else as it is."""
    features = _checked_features(table, settings)
    rows, weights, about_rows = _rows_and_weights(table, settings)
    chosen = choices_by_column(table, settings)
    names = coded_columns(table, features, chosen)
    read = parallel_map(lambda name: column_levels(table, name, chosen.get(name)), names)
    columns = dict(zip(names, read, strict=True))
    coded = Transform.identity(features, {n: Coding.fitted(c, rows) for n, c in columns.items()})
    if settings.scale == "row" and (categories := coded.features_of(ColumnKind.CATEGORY)):
        raise InputError(
            Text(
                "Row z-scores compare a row's numbers with each other, and categories have none: "
                "{columns}. Leave them out, or choose another scaling.",
                columns=categories,
            )
        )
    about_levels = [*left_out_notices(table, features, settings), *coding_notices(columns, chosen)]
    require_memory(len(table.frame), 2.5 * len(coded.offset) + 2)
    check_stop()
    values = coded.values_of(table.frame)
    if len(rows) < len(values):
        values = taken_rows(values, rows)
    return Prepared(values, coded, rows, weights, notices=(*notices, *about_rows, *about_levels))


def _checked_features(table: Table, settings: Preparation) -> list[str]:
    features = list(settings.columns or ())
    if not features:
        raise InputError(Text("No column is chosen for clustering. Choose one that holds numbers."))
    if (name := settings.weight_column) and not table.is_number(name):
        raise not_numbers(name)
    if settings.scale == "row" and len(features) < 2:
        raise InputError(Text("Row z-scores need at least two columns."))
    if settings.missing == "shape" and settings.scale != "row":
        raise InputError(Text("Only rows that are compared by shape can be filled from it."))
    if settings.column_weights and settings.definition.standardizes:
        raise InputError(
            Text(
                "{method} finds each column's scale itself, so column weights would do nothing.",
                method=settings.definition.title,
            )
        )
    return features


def _rows_and_weights(
    table: Table, settings: Preparation
) -> tuple[np.ndarray, np.ndarray | None, list[Notice]]:
    count, notices = len(table.frame), []
    rows = np.arange(count)
    if settings.rows:
        rows = np.flatnonzero(chosen_rows(settings.rows, count))
        text = Text("Clustered {rows} chosen rows of {count}.", rows=len(rows), count=count)
        notices.append(Notice("chosen_rows", text))
    if not (column := settings.weight_column):
        return rows, None, notices
    weights = number_matrix(table.frame, [column])[rows, 0]
    if (weights < 0).any() or not (weights > 0).any():
        raise InputError(
            Text("The weights in “{column}” must not be negative, nor all 0.", column=column)
        )
    if (unweighted := ~(weights > 0)).any():
        text = Text(
            "Left out {rows:# row|# rows} whose weight in “{column}” is 0 or empty.",
            rows=int(unweighted.sum()),
            column=column,
        )
        notices.append(Notice("rows_dropped", text))
    return rows[~unweighted], without_unit(weights[~unweighted]), notices


def _without_empty_features(_: Table, settings: Preparation, coded: Prepared) -> Prepared:
    is_gap = coded.transform.gaps_in(coded.matrix)
    is_empty = gaps.too_empty(is_gap, settings.missing, coded.weights)
    if is_empty.all():
        raise InputError(Text("The chosen columns hold no numbers in these rows."))
    if not (names := list(compress(coded.transform.features, is_empty))):
        return coded
    text = Text("Left out as over half empty: {columns}.", columns=names)
    return without_features(coded, is_empty).with_notices(Notice("empty_columns", text))


def _without_broken_off_rows(_: Table, settings: Preparation, coded: Prepared) -> Prepared:
    if not coded.transform.codings or settings.missing != "auto":
        return coded
    is_broken_off = gaps.broken_off(coded.transform.gaps_in(coded.matrix))
    if not is_broken_off.any():
        return coded
    text = Text(
        "Left out {rows:# row|# rows} with over half of the answers missing.",
        rows=int(is_broken_off.sum()),
    )
    keep = Remedy(Text("Fill their gaps"), "settings", {"missing": "median"})
    fewer = coded.taking(np.flatnonzero(~is_broken_off))
    return fewer.with_notices(Notice("rows_dropped", text, keep))


def _filled_and_logged(table: Table, settings: Preparation, coded: Prepared) -> Prepared:
    """Gaps, logarithms and row z-scores."""
    policy = _gap_policy(table, settings, coded)
    shifts, about_logs = log_shifts(table, settings, coded)
    transform = replace(
        coded.transform,
        missing=policy,
        fills=gaps.fill_values(coded.matrix, policy, coded.weights, coded.transform.is_share),
        log_shifts=shifts,
        by_row=settings.scale == "row",
    )
    if policy == "shape":
        transform = transform.with_shapes_of(coded.matrix)
    check_stop()
    prepared = apply_transform(transform, coded.matrix, coded.rows, coded.weights)
    if not len(prepared.rows):
        causes = paragraph(prepared.notices)
        raise InputError(Text("No row is left to cluster. {causes}", causes=causes))
    return replace(prepared, notices=(*coded.notices, *about_logs, *prepared.notices))


def _gap_policy(table: Table, settings: Preparation, coded: Prepared) -> str:
    is_gap, method = coded.transform.gaps_in(coded.matrix), settings.definition
    policy = gaps.resolve_policy(is_gap, settings.missing, coded.weights, settings.scale == "row")
    # Filled with one median, the rows of a tool that was off would form a cluster all the same.
    has_codes = any(isinstance(step, CodesAsGaps) and step.enabled for step in table.steps)
    can_skip = method.handles_gaps and not settings.components
    if policy == "median" and settings.missing == "auto" and has_codes and can_skip:
        return "partial"
    if policy == "partial" and not method.handles_gaps and not is_gap.any():
        return "drop"  # for new rows, which may have gaps although these have none
    return policy


def _scaled(table: Table, settings: Preparation, prepared: Prepared) -> Prepared:
    fitted, transform = prepared.fitted, prepared.transform
    bulk, about_far = _without_far_values(fitted, settings)
    offset, divisor = scaling.fit_scaling(bulk, settings.scale, fitted.weights)
    _scale_levels(fitted, settings.scale, offset, divisor)
    weights, about_weights = _column_weights(table, settings, transform.features)
    divisor = divisor / np.sqrt(transform.for_columns(weights))
    transform = replace(transform, offset=offset, divisor=divisor)
    prepared = replace(prepared, matrix=transform.rescale(prepared.matrix), transform=transform)
    return prepared.with_notices(*about_far, *about_weights)


def _without_far_values(fitted: Prepared, settings: Preparation) -> tuple[np.ndarray, list[Notice]]:
    """The matrix (n, d) that sets the scaling, with gaps for values that must have no say in it."""
    if not settings.definition.resists_outliers or settings.scale not in ("zscore", "minmax"):
        return fitted.matrix, []
    far = scaling.far_cells(fitted.matrix, fitted.weights) & fitted.transform.is_number
    if not far.any():
        return fitted.matrix, []
    text = Text(
        "The scaling ignores {cells:# far outlying value|# far outlying values}.",
        cells=int(far.sum()),
    )
    return np.where(far, np.nan, fitted.matrix), [Notice("far_values", text)]


def _column_weights(
    table: Table, settings: Preparation, features: Sequence[str]
) -> tuple[np.ndarray, list[Notice]]:
    given = {table.find(name): weight for name, weight in settings.column_weights}
    lowered, notices = detection_weights(table, settings, features)
    weights = np.array([given.get(name, lowered.get(name, 1.0)) for name in features])
    if given.keys() >= set(features):  # No column is left at 1 to give the weights a unit.
        weights /= weights.min()
    return weights, notices


def _scale_levels(prepared: Prepared, scale: str, offset: np.ndarray, divisor: np.ndarray) -> None:
    """Amends the offsets and divisors of scales and categories, so that no rare level lies far."""
    transform = prepared.transform

    def amend(name: str) -> None:
        span = transform.spans[name]
        block = prepared.matrix[:, span]
        if transform.codings[name].is_category:
            offset[span], divisor[span] = scaling.fit_category(block, scale, prepared.weights)
        elif scale in ("zscore", "robust"):
            divisor[span] = np.maximum(divisor[span], scaling.least_divisor(block[:, 0]))

    parallel_map(amend, transform.features_of(ColumnKind.SCALE, ColumnKind.CATEGORY))


def _projected(_: Table, settings: Preparation, prepared: Prepared) -> Prepared:
    if not (count := settings.components):
        return prepared
    if prepared.has_gaps:
        raise InputError(Text("Principal components need the gaps filled or left out."))
    if count > (most := min(prepared.matrix.shape)):
        raise InputError(Text("This table has at most {most} principal components.", most=most))
    projection = principal_components(prepared.fitted.matrix, count, prepared.fitted.weights)
    text = Text(
        "Clustered {count:# principal component|# principal components}, "
        "with {share:.0%} of the variance.",
        count=count,
        share=float(projection.explained.sum()),
    )
    transform = replace(prepared.transform, projection=projection)
    projected = replace(prepared, matrix=projection.project(prepared.matrix), transform=transform)
    return projected.with_notices(Notice("components", text))
