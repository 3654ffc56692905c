from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

from fcm_engine import Plan, Settings, cluster, sweep_table
from fcm_engine.choosing.indices import INDICES, indices_left_out
from fcm_engine.choosing.silhouettes import half_distances, rough_half_distances, silhouettes
from fcm_engine.explain.agreement import UNKNOWN, agree
from tests import generated
from tests.engine import plain
from tests.engine.fits import ALL_METHODS, fitted, kinds


@pytest.mark.parametrize("method", ["kmeans", "agglomerative"])
def test_hard_indices_are_scikit_learns(iris, method):
    run = cluster(iris, Settings(method=method, c=4))
    points, labels = run.prepared.matrix, run.partition().labels
    assert run.scores == pytest.approx(
        {
            "silhouette": metrics.silhouette_score(points, labels),
            "calinski_harabasz": metrics.calinski_harabasz_score(points, labels),
            "davies_bouldin": metrics.davies_bouldin_score(points, labels),
            "sse": ((points - run.model.centers[labels]) ** 2).sum(),
        }
    )


@pytest.mark.parametrize("method", ["fcm", "mfcm", "gath-geva"])
def test_fuzzy_indices_follow_their_formulas(iris, method):
    run = cluster(iris, Settings(method=method, c=4, m=1.6))
    x, v, u = run.prepared.matrix, run.model.centers, run.partition().memberships
    w, distances, n = u**1.6, plain.squared_distances(x, v), len(x)
    apart = [((a - b) ** 2).sum() for a, b in combinations(v, 2)]
    margin, error = np.diff(np.sort(u)[:, -2:])[:, 0], (w * distances).sum()
    shapes = plain.scatter(x, v, w) / w.sum(axis=0)[:, None, None]
    total = np.linalg.norm(x, axis=1).sum()  # z-scores have their mean at 0
    expected = {
        "silhouette": np.average(metrics.silhouette_samples(x, u.argmax(axis=1)), weights=margin),
        "xb": error / (n * min(apart)),
        "kwon": (error + (v**2).sum() / 4) / min(apart),
        "fs": error - w.sum(axis=0) @ (v**2).sum(axis=1),
        "pbmf": (total / (4 * (u * distances**0.5).sum())) ** 2 * max(apart),
        "gd": margin.mean() - 4 / n,
        "log_fhv": np.log(np.sqrt(np.linalg.det(shapes)).sum()),
        "min_center_distance": min(apart) ** 0.5,
    }
    assert {key: run.scores[key] for key in expected} == pytest.approx(expected)


def test_sc_and_csd_follow_their_formulas(iris):
    result = sweep_table(iris, Settings(method="mfcm", m=2), Plan(cs=(2, 3, 4), alpha=0.3))
    terms = []
    for run in result.runs:
        u, v, factors = run.partition().memberships, run.model.centers, run.model.geometry().factors
        metric = factors.swapaxes(1, 2) @ factors
        apart = [
            ((v[i] - v[k]) @ (metric[i] + metric[k]) / 2 @ (v[i] - v[k])) ** 0.5
            for i, k in combinations(range(run.c), 2)
        ]
        entropy = -(u * np.log(u)).sum(axis=1)
        kim = np.mean([run.c * np.minimum(a, b) * entropy for a, b in combinations(u.T, 2)])
        terms.append([run.objective, kim, 1 / np.mean(apart), 1 / min(apart), u.max(axis=1).mean()])
    *terms, clarity = np.transpose(terms)
    error, kim, mean_closeness, most_closeness = (term / term.max() for term in terms)
    assert_allclose(result.scores["sc"], (kim + error) / 2)
    assert_allclose(result.scores["csd"], 0.3 * error + 0.7 * mean_closeness + 1 - clarity)
    assert_allclose(result.scores["csd_min"], 0.3 * error + 0.7 * most_closeness + 1 - clarity)


def test_limits_of_hard_and_of_uniform_memberships(blobs):
    hard = fitted([0, 0, 5, 5, 9, 9], m=2).scores
    assert [hard["pc"], hard["pe"]] == pytest.approx([1, 0])
    uniform = fitted(blobs[0], m=2, init=np.ones((3, 3))).scores
    assert [uniform["pc"], uniform["pe"], uniform["mpc"]] == pytest.approx([1 / 3, np.log(3), 0])


@pytest.mark.parametrize("method", ALL_METHODS)
def test_every_index_is_scored_or_left_out_with_a_reason(blobs, method):
    result = sweep_table(generated.as_table(blobs[0]), Settings(method=method), Plan(cs=(2, 3)))
    left_out = [index.key for group in indices_left_out(result.runs[0]).values() for index in group]
    assert sorted([*result.scores, *left_out]) == sorted(INDICES)
    assert np.isfinite(result.scores.to_numpy()).all()


@pytest.mark.parametrize("rows", [9, 160, 161, 500])
@pytest.mark.parametrize(
    ("halves", "error"), [(half_distances, 1e-12), (rough_half_distances, 1e-3)]
)
def test_silhouettes_of_several_labellings_are_scikit_learns(rng, rows, halves, error):
    points, labellings = rng.normal(size=(rows, 3)), rng.integers(0, [[2], [7], [4]], (3, rows))
    labellings[:, 0] = 8  # alone, and past numbers that no row has
    expected = [metrics.silhouette_samples(points, labels) for labels in labellings]
    found = silhouettes(halves(points), labellings, np.ones(rows))
    np.testing.assert_allclose(found, expected, atol=error)


def test_the_silhouette_of_a_large_table_is_sampled_and_says_so(rng):
    points, labels = generated.blobs(rng, 3, 2, 1200)
    run = fitted(points, method="kmeans", scale="none")
    assert "silhouette_sample" in kinds(run)
    expected = metrics.silhouette_score(points, labels)
    assert run.scores["silhouette"] == pytest.approx(expected, abs=0.01)


def test_adjusted_rand_is_scikit_learns(rng):
    groups = rng.integers(4, size=300)
    labels = np.where(rng.random(300) < 0.6, groups % 3, rng.integers(-1, 3, 300))
    expected = metrics.adjusted_rand_score(groups, labels)
    assert agree(groups, 4, labels, 3).adjusted_rand == pytest.approx(expected)


def test_accuracy_after_the_best_matching():
    groups = np.array([0, 0, 0, 1, 1, 1, -1, 1])
    agreement = agree(groups, 2, np.array([1, 1, 0, 0, 0, -1, 1, UNKNOWN]), 2)
    assert agreement.matches.tolist() == [1, 0]
    assert agreement.counts.tolist() == [[1, 2, 0], [2, 0, 1]]
    assert np.flatnonzero(agreement.mismatched).tolist() == [2, 5]
    assert agreement.accuracy == pytest.approx(4 / 6)
