"""What saves time must not change the answer."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score

from fcm_engine import Plan, Settings, cluster, sweep_table
from fcm_engine.compute import passes
from fcm_engine.compute.passes import MembershipRule
from fcm_engine.core.monitor import Monitor
from fcm_engine.methods import history, row_span, search
from fcm_engine.methods.update_rule import ClusterShape, Prototypes, UpdateRule
from tests import generated
from tests.engine.fits import fitted


@pytest.mark.parametrize("d", [1, 2, 31, 33, 70])
@pytest.mark.parametrize("g", [0.0, 0.3, 1.0])
def test_metrics_follow_their_formulas(rng, d, g):
    covariance = np.atleast_2d(np.cov(rng.normal(size=(d, d)) @ rng.normal(size=(d, 3 * d + 2))))
    covariance += 0.1 * np.eye(d)

    def shrunk(matrix):
        return (1 - g) * matrix + g * np.trace(matrix) / d * np.eye(d)

    def metric(shape, priors=None):
        prototypes = Prototypes(np.zeros((2, d)), covariance[None], priors)
        geometry = UpdateRule(MembershipRule(), shape, g).geometry(prototypes)
        assert not np.tril(geometry.factors[0], -1).any()
        return geometry.factors[0].T @ geometry.factors[0], geometry.offsets

    volume = np.exp(np.linalg.slogdet(shrunk(covariance))[1] / d)
    expected = shrunk(volume * np.linalg.inv(shrunk(covariance)))
    assert_allclose(metric(ClusterShape.POOLED)[0], expected, atol=1e-6 * expected.max())

    priors, ridged = np.array([0.2, 0.8]), covariance + 1e-6 * np.eye(d)
    found, offsets = metric(ClusterShape.POOLED_GAUSSIAN, priors)
    assert_allclose(found, np.linalg.inv(ridged) / 2, atol=1e-9)
    assert_allclose(offsets, np.linalg.slogdet(ridged)[1] / 2 - np.log(priors))


@pytest.mark.parametrize("method", ["fcm", "mfcm", "gath-geva", "kmeans"])
def test_passes_on_several_threads_give_the_steps_of_the_compiled_loop(rng, monkeypatch, method):
    points, _ = generated.blobs(rng, 3, 4, 200, gap=4)
    chosen = {"method": method, "init": points[:3], "max_iter": 8}
    compiled = fitted(points, **chosen)
    monkeypatch.setattr(passes, "_BLOCK_WORK", 100)
    parallel = fitted(points, **chosen)
    assert_allclose(*([step.objective for step in run.history] for run in (parallel, compiled)))
    assert_allclose(parallel.model.centers, compiled.model.centers, atol=1e-7)


@pytest.mark.parametrize("method", ["fcm", "mfcm"])
def test_trials_that_end_early_leave_the_same_optimum(iris, monkeypatch, method):
    def fit():
        live = []
        run = cluster(iris, Settings(method=method, c=4), Monitor(on_snapshot=live.append))
        return run.model.centers, len(live)

    def grace(multiplications):
        monkeypatch.setattr(search, "_GRACE", multiplications)
        monkeypatch.setattr(search, "_GRACE_OF_SHAPES", multiplications)

    grace(0)  # as on a large table
    quick, quick_steps = fit()
    grace(10**15)
    whole, whole_steps = fit()
    assert_allclose(quick, whole, atol=1e-5)
    assert quick_steps < whole_steps


def test_no_trial_is_given_up_on_the_plateau_where_shapes_turn(monkeypatch):
    def layers_found():
        tables = (generated.layers(np.random.default_rng(seed), 5, 600) for seed in range(6))
        return sum(
            adjusted_rand_score(labels, fitted(points, "mfcm", c=5).partition().labels) > 0.9
            for points, labels in tables
        )

    found = layers_found()
    monkeypatch.setattr(search, "_GRACE_OF_SHAPES", 10**15)
    assert found >= layers_found() > 0


def test_a_long_fit_of_many_columns_holds_few_of_its_covariances(rng, monkeypatch):
    monkeypatch.setattr(history.SnapshotBudget, "_BYTES", 2**16)
    points = rng.normal(size=(200, 40))
    chosen = {"method": "mfcm", "init": points[:3], "tol": 0, "accelerate": False}
    fitted(points, max_iter=2, **chosen)  # so that no import is counted
    tracemalloc.start()
    try:
        run = fitted(points, max_iter=400, **chosen)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(run.history) == 400 and peak < 100 * run.model.prototypes.covariances.nbytes


@pytest.mark.parametrize("method", ["fcm", "kmeans", "noise", "pfcm"])
def test_a_wide_table_gives_the_same_in_the_span_of_its_rows(rng, monkeypatch, method):
    points = rng.normal(size=(24, 300)) + rng.normal(size=(3, 300))[np.arange(24) % 3]
    narrow = fitted(points, method=method)
    monkeypatch.setattr(row_span, "_MOST_WORK", 0)
    whole = fitted(points, method=method)
    assert narrow.m == pytest.approx(whole.m)
    assert narrow.objective == pytest.approx(whole.objective)
    assert_allclose(narrow.model.centers, whole.model.centers, atol=1e-5)
    assert_array_equal(narrow.history[-1].prototypes.centers, narrow.model.centers)
    others = rng.normal(size=(5, 300))  # New rows lie outside the span.
    assert_allclose(*(run.model.remoteness(others) for run in (narrow, whole)), rtol=1e-5)


def test_a_sweep_of_a_wide_table_holds_little(rng, monkeypatch):
    monkeypatch.setenv("FCM_THREADS", "2")
    table = generated.as_table(rng.normal(size=(30, 4000)))
    cluster(table, Settings(c=2))  # so that no import is counted
    tracemalloc.start()
    try:
        sweep = sweep_table(table, Settings(), Plan(cs=[9, 10]))
        held, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(sweep.runs) == 2
    # A fit makes a hundred iterations and more, and must not keep the centers of each.
    centers = sweep.runs[-1].model.centers.nbytes
    assert held < 50 * centers and peak < 100 * centers
