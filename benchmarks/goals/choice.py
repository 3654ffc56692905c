"""Whether a sweep recommends the true number of clusters."""

from collections.abc import Iterator

from benchmarks.goals.figures import Figure, Trials, tally
from fcm_engine import Settings, sweep_table
from tests import generated


def recommended_c(trials: Trials) -> Iterator[Figure]:
    for method in ("mfcm", "fcm", "kmeans"):
        by_vote, by_silhouette = [], []
        for kind in generated.CLUSTER_KINDS:
            for rng in trials.generators(kind, 30):
                c, d = rng.integers(2, 9, 2)
                points, _ = generated.clusters_of_kind(rng, kind, c, d)
                result = sweep_table(generated.as_table(points), Settings(method=method))
                by_vote.append(result.recommended == c)
                by_silhouette.append(result.picks["silhouette"] == c)
            yield tally(f"{method}, {kind} clusters", by_vote[-30:])
        has_goal = method == "mfcm"
        yield tally(f"{method}: the vote is right", by_vote, 0.9 if has_goal else None)
        yield Figure(
            f"{method}: the silhouette alone is right",
            f"{sum(by_silhouette)} of {len(by_silhouette)}",
            "no more often" if has_goal else "",
            not has_goal or sum(by_silhouette) <= sum(by_vote),
        )
