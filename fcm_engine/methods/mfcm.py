"""M-FCM: fuzzy c-means with Mahalanobis distances (Gustafson–Kessel with shrinkage)."""

from dataclasses import replace

import numpy as np

from fcm_engine.compute.passes import Rule
from fcm_engine.methods.covariance import EIGENVALUE_FLOOR
from fcm_engine.methods.definition import FUZZY_OPTIONS, Method
from fcm_engine.methods.problem import Problem
from fcm_engine.methods.scheme import Prototypes, Scheme, Shape
from fcm_engine.methods.search import Search, Solution, Trial
from fcm_engine.notices import Notice, Remedy
from fcm_engine.wording import Text

_MORE_STARTS = 3


def automatic_shrinkage(problem: Problem) -> float:
    d = problem.rows.columns
    parameters = d * (d + 1) / 2 - 1
    return parameters / (parameters + problem.size)


def scheme_of(search: Search) -> Scheme:
    chosen = search.settings.shrinkage
    shrinkage = automatic_shrinkage(search.problem) if chosen == "auto" else float(chosen)
    return Scheme(Rule(m=search.m), Shape(search.settings.covariance), shrinkage)


def table_metric(search: Search) -> np.ndarray:
    whole_table = Prototypes(search.problem.mean[None], search.problem.covariance())
    factors = scheme_of(search).geometry(whole_table).factors
    assert factors is not None
    return factors[0]


def explore(search: Search, scheme: Scheme, round_clusters: Trial) -> Trial:
    best = search.attempt(scheme, round_clusters.centers, round_clusters)
    for _ in range(_MORE_STARTS):
        trial = search.attempt(scheme, search.start())
        best = trial if trial.beats(best) else best
    return search.with_swaps(best)


def solve(search: Search) -> Solution:
    scheme = scheme_of(search)
    if search.is_full:
        solution = search.finish(explore(search, scheme, search.explore(search.plain_fcm())))
    else:
        solution = search.run_from(scheme, search.start())
    notices = _singularity_notices(scheme, solution.model.prototypes)
    return replace(solution, resolved={"shrinkage": scheme.shrinkage}, notices=notices)


def _singularity_notices(scheme: Scheme, prototypes: Prototypes) -> tuple[Notice, ...]:
    if not scheme.learns_shape or scheme.shrinkage or prototypes.covariances is None:
        return ()
    values = np.linalg.eigvalsh(prototypes.covariances)
    if (values[:, 0] > EIGENVALUE_FLOOR * values.mean(axis=1)).all() or values.shape[1] == 1:
        return ()
    text = Text(
        "A covariance is singular: some columns depend on others, or a cluster has too few rows. "
        "Without shrinkage its shape is unreliable."
    )
    remedy = Remedy(Text("Use automatic shrinkage"), "settings", {"shrinkage": "auto"})
    return (Notice("singular", text, remedy, warning=True),)


METHOD = Method(
    key="mfcm",
    title=Text("Mahalanobis FCM (M-FCM)"),
    short_title="M-FCM",
    help=Text("Elongated or tilted clusters, and correlated columns."),
    reference="Gustafson, D. E. and Kessel, W. C. (1979). Fuzzy clustering with a fuzzy "
    "covariance matrix. Proceedings of the IEEE Conference on Decision and Control, 761–766.",
    options=(*FUZZY_OPTIONS, "covariance", "shrinkage"),
    solve=solve,
    table_metric=table_metric,
    standardizes=True,
)
