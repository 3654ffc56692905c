"""Davé's noise cluster: one more cluster, at the same distance δ from every row."""

from dataclasses import replace

import numpy as np

from fcm_engine.compute.pairwise import pairwise_squared, uniform_sample
from fcm_engine.compute.passes import Geometry, Rule, squared_distances
from fcm_engine.compute.rows import Rows
from fcm_engine.data.moments import as_counts, quantiles
from fcm_engine.methods.definition import FUZZY_OPTIONS, Method
from fcm_engine.methods.problem import mean_and_spread
from fcm_engine.methods.scheme import Scheme
from fcm_engine.methods.search import Search, Solution, Trial
from fcm_engine.wording import Text

_NEIGHBOUR = 10
_KEPT = 0.9
_SAMPLE_ROWS = 3000


def dense_rows(search: Search) -> Rows:
    """A sample without the tenth of its rows that lie farthest from their tenth neighbour."""
    rows, seed = search.problem.rows, search.settings.seed

    def compute() -> Rows:
        weighted = np.flatnonzero(rows.weights)
        chosen = weighted[uniform_sample(len(weighted), _SAMPLE_ROWS, seed)]
        counts = as_counts(rows.weights[chosen])
        distances = np.nan_to_num(pairwise_squared(rows.take(chosen), search.monitor), nan=1e300)
        rank = min(_NEIGHBOUR, int(counts.sum() // 4), len(chosen) - 1)  # a row is its own 0th
        closest = np.argpartition(distances, rank, axis=1)[:, : rank + 1]
        near = np.take_along_axis(distances, closest, axis=1)
        order = np.argsort(near, axis=1)
        passed = np.cumsum(counts[np.take_along_axis(closest, order, axis=1)], axis=1) <= rank
        reach = np.sort(near, axis=1)[np.arange(len(near)), passed.sum(axis=1).clip(max=rank)]
        kept = chosen[reach <= quantiles(reach, [_KEPT], counts)[0]]
        return rows.subset(kept, rows.weights[kept])

    return search.problem.shared(("dense rows", seed), compute)


def explore(search: Search) -> tuple[Scheme, Trial]:
    """The noise scheme and the trial to start it from, neither of them swayed by outliers."""
    dense = dense_rows(search)
    search.spread = mean_and_spread(dense)[1]
    trimmed = search.explore(search.plain_fcm(), dense)
    if (chosen := search.settings.noise_distance) == "auto":
        distances = squared_distances(dense, Geometry(trimmed.centers), search.monitor)
        noise = float(np.average(distances.mean(axis=0), weights=dense.weights)) or 1.0
    else:
        noise = max(float(chosen) ** 2, 1e-300)
    scheme = Scheme(Rule(m=search.m, noise=noise))
    starts = [trimmed]
    if search.is_full:
        # Trimming can lose a small true cluster, which ordinary FCM finds.
        starts.append(search.explore(search.plain_fcm()))
    trials = [search.attempt(scheme, start.centers, start) for start in starts]
    return scheme, trials[-1] if trials[-1].beats(trials[0]) else trials[0]


def with_noise_distance(solution: Solution, noise: float) -> Solution:
    model = replace(solution.model, outlier_distance=noise)
    return replace(solution, model=model, resolved={"noise_distance": noise**0.5})


def solve(search: Search) -> Solution:
    scheme, best = explore(search)
    return with_noise_distance(search.finish(best), scheme.rule.noise)


METHOD = Method(
    key="noise",
    title=Text("FCM with a noise cluster"),
    short_title="FCM+noise",
    help=Text("Round clusters with outliers, which go to a noise cluster of their own."),
    reference="Davé, R. N. (1991). Characterization and detection of noise in clustering. "
    "Pattern Recognition Letters 12, 657–664.",
    options=(*FUZZY_OPTIONS, "noise_distance"),
    solve=solve,
    handles_gaps=True,
    resists_outliers=True,
)
