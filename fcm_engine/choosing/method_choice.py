"""The automatic method: FCM, unless the clusters' shapes call for M-FCM or Gath–Geva."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import log

import numpy as np

from fcm_engine.choosing.gaussians import APART, CLEARLY_APART
from fcm_engine.choosing.index_sums import SILHOUETTE_ROWS
from fcm_engine.choosing.scoring import scored
from fcm_engine.choosing.vote import NO_STRUCTURE
from fcm_engine.compute.pairwise import uniform_sample
from fcm_engine.core.threads import current_monitor
from fcm_engine.core.wording import Text
from fcm_engine.methods.fit_data import FitData
from fcm_engine.methods.partition import jaccard_scores
from fcm_engine.methods.run import Run
from fcm_engine.methods.search import TRIAL_TOLERANCE
from fcm_engine.methods.settings import Settings
from fcm_engine.methods.solving import fit_data_for, solve
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_engine.steps.cleaning import FillLimits

DataFor = Callable[[Settings], FitData]

_MOST_COLUMNS = 40  # beyond them, M-FCM's shrinkage leaves little of the shapes that it pays for
_ROWS_PER_COLUMN = 3
_SAME_CLUSTER = 0.97  # Jaccard score
_KEPT_GAP = 0.95
_LOST_SILHOUETTE = 0.1


@dataclass(frozen=True, eq=False)
class MethodChoice:
    method: str  # FCM or M-FCM, which a sweep uses for all its c
    run: Run  # that method's best run, or Gath–Geva's improvement on it
    reason: Text


def fit_data_by_method(prepared_for: Callable[[Settings], Prepared]) -> DataFor:
    """Prepares and packs the rows once for each method."""
    kept: dict[str, FitData] = {}

    def data_for(settings: Settings) -> FitData:
        if settings.method not in kept:
            kept[settings.method] = fit_data_for(prepared_for(settings), settings)
        return kept[settings.method]

    return data_for


def choose_method(
    settings: Settings, data_for: DataFor, best_run: Callable[[Settings], Run]
) -> MethodChoice:
    """`best_run` fits a named method: at the given c, or at the c that its sweep recommends."""
    settings = settings.relevant()
    fcm, mfcm = (replace(settings, method=key) for key in ("fcm", "mfcm"))
    plain = best_run(fcm)
    if reason := _why_only_fcm(settings, data_for(fcm)):
        return MethodChoice("fcm", plain, reason)
    is_round = plain.terms["shape_evidence"] <= 0
    for_round_clusters = MethodChoice(
        "fcm", plain, Text("FCM was chosen: the clusters are alike in shape, and none is tilted.")
    )
    if is_round and plain.terms["gap"] > CLEARLY_APART:
        return for_round_clusters

    # Against round clusters M-FCM seldom wins, so it is fitted in full only once it has.
    shaped = best_run(replace(mfcm, stop="shift", tol=TRIAL_TOLERANCE) if is_round else mfcm)
    if shaped.terms["gap"] <= APART and not shaped.scores["silhouette"] >= NO_STRUCTURE:
        reason = Text("FCM was chosen: learning shapes with M-FCM gives no distinct clusters.")
        return MethodChoice("fcm", plain, reason)
    if _are_same(plain, shaped):
        reason = Text("FCM was chosen: M-FCM, which also learns shapes, finds the same clusters.")
        choice = MethodChoice("fcm", plain, reason)
    elif is_round and shaped.terms["gap"] <= CLEARLY_APART:
        return for_round_clusters
    else:
        reason = Text("M-FCM was chosen: the clusters are not round, and it follows their shapes.")
        shaped = best_run(mfcm) if is_round else shaped
        choice = MethodChoice("mfcm", shaped, reason)
    if "small_group" in choice.run.terms:  # Gath–Geva's own starts would lose it again.
        return choice
    if better := _better_by_gath_geva(settings, shaped, data_for(mfcm)):
        reason = Text(
            "Gath–Geva was chosen for c = {c}: it also weighs each cluster's size, and fits the "
            "rows better than {other}.",
            c=better.c,
            other=choice.run.settings.definition.short_title,
        )
        return MethodChoice(choice.method, better, reason)
    return choice


def _why_only_fcm(settings: Settings, fit_data: FitData) -> Text | None:
    prepared, rows = fit_data.prepared, fit_data.rows
    is_rescaled = (
        settings.scale not in ("auto", "zscore") or settings.column_weights or settings.components
    )
    if prepared.transform.by_row:
        return Text("FCM was chosen: it is the usual method for the shapes of profiles.")
    if prepared.table and prepared.table.picture:
        return Text("FCM was chosen: it compares colors as the eye does.")
    if fit_data.with_far_rows.smoothing:
        return Text("FCM was chosen: the other methods would make a cluster of smoothed borders.")
    if is_rescaled or settings.init != "auto":
        return Text("FCM was chosen: it keeps the scaling, weights and start that were set.")
    if prepared.has_gaps:
        return Text("FCM was chosen: it can cluster rows with gaps.")
    if prepared.table and any(
        isinstance(s, FillLimits) and s.enabled for s in prepared.table.steps
    ):
        return Text("FCM was chosen: equal values at a detection limit would mislead the others.")
    if rows.columns == 1 or settings.c == 1:
        return Text("FCM was chosen: with one column or one cluster, shapes change nothing.")
    if rows.columns > min(_MOST_COLUMNS, fit_data.size / _ROWS_PER_COLUMN):
        return Text("FCM was chosen: there are too many columns to learn each cluster's shape.")
    has_categories = prepared.transform.features_of(ColumnKind.CATEGORY)
    if has_categories or any(map(_has_two_values, prepared.matrix.T)):
        # A cluster that holds one of the two has no width, which is what M-FCM looks for.
        return Text("FCM was chosen: a category or yes/no column would mislead the other methods.")
    return None


def _has_two_values(column: np.ndarray) -> bool:
    return len(np.unique(column[:100])) <= 2 and len(np.unique(column)) == 2


def _are_same(run: Run, other: Run) -> bool:
    matrix = run.prepared.matrix
    sample = matrix[uniform_sample(len(matrix), SILHOUETTE_ROWS, run.settings.seed)]
    labels, others = (one.model.assign(sample).labels for one in (run, other))
    scores = jaccard_scores(labels, run.c, others, other.c)
    return run.c == other.c and bool(scores.max(axis=1).min() >= _SAME_CLUSTER)


def _better_by_gath_geva(settings: Settings, shaped: Run, fit_data: FitData) -> Run | None:
    """Its clusters must be clearly likelier, and no closer together.

    Likelihood alone would prefer to cut the dense core of skewed rows from their tail.
    """
    current_monitor().progress(Text("Comparing methods"))
    least_gain = log(min(fit_data.size, SILHOUETTE_ROWS))  # BIC's price of two parameters
    best = shaped
    for shared in (True, False):
        if shaped.terms["smallest"] < (0 if shared else _ROWS_PER_COLUMN * fit_data.rows.columns):
            continue
        tried = replace(settings, method="gath-geva", c=shaped.c, shared_covariance=shared)
        run = scored(solve(fit_data, tried), fit_data)
        is_likelier = run.terms["own_likelihood"] > best.terms["own_likelihood"] + least_gain
        is_apart = run.terms["gap"] > _KEPT_GAP * shaped.terms["gap"] > 0
        is_tight = run.scores["silhouette"] > shaped.scores["silhouette"] - _LOST_SILHOUETTE
        if is_likelier and is_apart and is_tight and run.converged and not run.has_duplicates:
            best = run
    return None if best is shaped else best
