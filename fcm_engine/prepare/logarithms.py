"""Which columns get a logarithm, and what is added to them first."""

import re
from collections import defaultdict
from itertools import compress

import numpy as np

from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.threads import parallel_map
from fcm_engine.core.wording import Text
from fcm_engine.prepare.automatic.long_tails import long_tailed
from fcm_engine.prepare.automatic_parts import part_notice
from fcm_engine.prepare.moments import column_moments
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.settings import Preparation
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_engine.reading.table import Table

_SKEWED = 1.0
_LIKE_SIZES = 10
_LEAST_SHIFT = 1e-3  # of the median; below it, the step from 0 would outweigh all other differences


def log_shifts(
    table: Table, settings: Preparation, coded: Prepared
) -> tuple[np.ndarray, list[Notice]]:
    """(columns,) the s of ln(x + s) for a matrix that is only coded; NaN where there is none."""
    values, transform = coded.matrix, coded.transform
    chosen = _asked_for(table, settings, coded)
    is_open = not (settings.log or settings.log_skewed or settings.scale in ("row", "none"))
    if is_automatic := is_open and "logs" in settings.automatic:
        chosen = long_tailed(values) & transform.is_number
    elif settings.log_skewed:
        skewed = np.array(parallel_map(lambda v: _is_skewed(v, coded.weights), list(values.T)))
        if settings.scale == "row":  # A logarithm of some columns only would bend every profile.
            skewed[:] = 2 * skewed.sum() >= len(skewed) and not (values < 0).any()
        chosen |= skewed & transform.is_number

    shifts = np.full(len(chosen), np.nan)
    families = _sharing_a_shift(np.flatnonzero(chosen).tolist(), settings, coded)
    found = parallel_map(lambda own: _shift(values.T[own], settings), families)
    for own, shift in zip(families, found, strict=True):
        shifts[own] = shift

    if not (logged := list(compress(transform.columns, chosen))):
        return shifts, []
    if not is_automatic:
        return shifts, [Notice("log", Text("Took the logarithm of {columns}.", columns=logged))]
    text = Text(
        "Took the logarithm of {columns}, whose few large values would otherwise decide the "
        "clusters.",
        columns=logged,
    )
    return shifts, [part_notice("logs", text, settings.automatic)]


def _sharing_a_shift(columns: list[int], settings: Preparation, coded: Prepared) -> list[list[int]]:
    """The columns in groups. Among like columns, different shifts would turn zeros into a shape."""
    if settings.scale == "row":
        return [columns] if columns else []
    if "logs" not in settings.automatic:
        return [[k] for k in columns]
    alike = defaultdict(list)
    for k in columns:
        alike[re.sub(r"\d+", "", coded.transform.columns[k])].append(k)
    return [part for family in alike.values() for part in _of_one_size(coded.matrix, family)]


def _of_one_size(values: np.ndarray, family: list[int]) -> list[list[int]]:
    """Columns named alike, such as V1 and V2, may still be in different units."""
    means = np.nanmean(values.T[family], axis=1) if len(family) > 1 else np.ones(1)
    return [family] if means.max() <= _LIKE_SIZES * means.min() else [[k] for k in family]


def _asked_for(table: Table, settings: Preparation, coded: Prepared) -> np.ndarray:
    """(columns,) which the settings name."""
    named, transform = set(map(table.find, settings.log)), coded.transform
    worded = transform.features_of(ColumnKind.SCALE, ColumnKind.CATEGORY)
    if refused := [name for name in worded if name in named]:
        raise InputError(
            Text("Scales and categories have no logarithm: {columns}.", columns=refused)
        )
    chosen = np.array([name in named for name in transform.columns])
    for k in np.flatnonzero(chosen):
        if (coded.matrix[:, k] < 0).any():
            raise InputError(
                Text(
                    "Column “{column}” has negative values, which have no logarithm.",
                    column=transform.columns[k],
                )
            )
    return chosen


def _is_skewed(values: np.ndarray, weights: np.ndarray | None) -> bool:
    """Whether a column (n,) has a long right tail and no negative value."""
    moments = column_moments(values[:, None], weights)
    if moments.constant[0] or np.nanmin(values) < 0:
        return False
    cubes = ((values[:, None] - moments.mean) / moments.deviation) ** 3
    return bool(column_moments(cubes, weights).mean[0] > _SKEWED)


def _shift(values: np.ndarray, settings: Preparation) -> float:
    """What gives the zeros of like columns a logarithm: for counts, this is ln(1 + x)."""
    if not (values == 0).any():
        return 0.0
    if not len(positive := values[values > 0]):
        return 1.0
    least = float(positive.min())
    if "logs" in settings.automatic and (positive % 1).any():
        return max(least, _LEAST_SHIFT * float(np.median(positive)))
    return least
