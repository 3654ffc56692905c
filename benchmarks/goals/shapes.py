"""Whether the methods that learn shapes find them."""

from collections.abc import Iterator

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.goals.figures import Figure, Trials, lowest
from fcm_engine import MFCM, GathGeva
from tests import generated

_FAMILIES = {
    "growth lines": lambda rng: generated.growth_lines(rng, rng.integers(2, 5), rng.integers(3, 8)),
    "round clusters, few and far apart": lambda rng: generated.blobs(
        rng, rng.integers(2, 4), rng.integers(4, 20), 25, gap=rng.uniform(10, 60)
    ),
    "elongated clusters": lambda rng: generated.clusters_of_kind(
        rng, "elongated", *rng.integers(2, 9, 2)
    ),
}


def shrinkage(trials: Trials) -> Iterator[Figure]:
    for name, make in _FAMILIES.items():
        scores = [_by_shrinkage(*make(rng)) for rng in trials.generators(name, 30)]
        yield _shrinkage_figure(name, np.mean(scores, axis=0))
    if crabs := trials.table("crabs.csv"):
        points = crabs.frame[["FL", "RW", "CL", "CW", "BD"]].to_numpy()
        # MASS has the species and the sex; other copies have them as one class.
        classes = crabs.frame.filter(["sp", "sex", "class"])
        labels = classes.groupby(list(classes)).ngroup().to_numpy()
        yield _shrinkage_figure("crabs", _by_shrinkage(points, labels))


def _by_shrinkage(points: np.ndarray, labels: np.ndarray) -> list[float]:
    n, d = points.shape
    c, p = len(set(labels)), d * (d + 1) / 2 - 1
    models = (MFCM(c, shrinkage=g).fit(points) for g in ("auto", p / (p + n), 0))
    return [adjusted_rand_score(labels, model.labels_) for model in models]


def _shrinkage_figure(name: str, scores: list[float]) -> Figure:
    return Figure(
        f"{name}: ARI, g auto / p/(p+n) / 0",
        " / ".join(f"{score:.2f}" for score in scores),
        "auto within 0.05 of the best",
        scores[0] > max(scores) - 0.05,
    )


def gath_geva(trials: Trials) -> Iterator[Figure]:
    scores = []
    for rng in trials.generators("wide and tight", 40):
        points, labels = generated.wide_and_tight(rng, rng.integers(2, 6))
        scores.append(adjusted_rand_score(labels, GathGeva(2).fit_predict(points)))
    yield lowest("a large wide and a small tight cluster: lowest ARI", scores, 0.9)
