"""Whether outliers and gaps leave the clusters where they are."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from benchmarks.goals.figures import Figure, Trials, highest, lowest, tally
from fcm_engine import PFCM, NoiseFCM, Settings, cluster, sweep_table
from tests import generated

_ROBUST = {"noise": (NoiseFCM, 0.4), "pfcm": (PFCM, 1.0)}


def outliers(trials: Trials) -> Iterator[Figure]:
    """The longest move of a center from the fit without outliers, in standard deviations."""
    for (method, (_, limit)), kind in product(_ROBUST.items(), generated.OUTLIER_KINDS):
        moves = []
        for rng in trials.generators(kind, 24):
            c, d = rng.integers(2, 7), rng.choice([2, 2, 3, 5, 10, 20])
            clean, _ = generated.blobs(rng, c, d, rng.choice([60, 150, 400]))
            dirty = np.vstack([clean, generated.outliers_for(rng, clean, kind)])
            for before, after in zip(_centers(method, clean, c), _centers(method, dirty, c)):  # noqa: B905
                moves.append(cdist(before, after).min(axis=1).max())
        yield highest(f"{method}, 6% outliers, {kind}: longest move", moves, limit)


def _centers(method: str, points: np.ndarray, c: int) -> list[np.ndarray]:
    """By the estimator, which takes the rows as given, and by the command's way, on z-scores."""
    run = cluster(generated.as_table(points), Settings(method=method, c=c))
    by_estimator = _ROBUST[method][0](c).fit(points).cluster_centers_
    return [by_estimator, run.prepared.transform.invert(run.model.centers)]


def outlier_sweeps(trials: Trials) -> Iterator[Figure]:
    for method in _ROBUST:
        right = []
        for kind in generated.OUTLIER_KINDS:
            for rng in trials.generators(kind, 10):
                c = rng.integers(2, 7)
                clean, _ = generated.blobs(rng, c, rng.choice([2, 3, 5, 10]), 100)
                table = generated.as_table(
                    np.vstack([clean, generated.outliers_for(rng, clean, kind)])
                )
                right.append(sweep_table(table, Settings(method=method)).recommended == c)
            yield tally(f"{method}, {kind}", right[-10:])
        yield tally(f"{method}: the recommended c is right with 6% outliers", right, 0.9)


def gaps(trials: Trials) -> Iterator[Figure]:
    for method in ("fcm", "kmeans", "noise"):
        scores = []
        for rng in trials.generators("gaps", 30):
            c, d = rng.integers(2, 7), rng.integers(5, 13)
            # Each column separates all clusters, so that every row still tells its cluster.
            centers = 5.0 * np.array([rng.permutation(c) for _ in range(d)]).T
            points, labels = generated.around(rng, centers, 100)
            table = generated.as_table(generated.with_gaps(rng, points))
            run = cluster(table, Settings(method=method, c=c, missing="partial"))
            scores.append(adjusted_rand_score(labels, run.partition().labels))
        yield lowest(f"{method}, 20% of cells missing: lowest ARI", scores, 0.95)
