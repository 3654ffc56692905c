import threading
from contextlib import suppress

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logsumexp, softmax
from sklearn.metrics.pairwise import nan_euclidean_distances

from fcm_engine.compute.layout import MembershipKind
from fcm_engine.compute.pairwise import pairwise_squared
from fcm_engine.compute.passes import (
    NEAREST,
    Geometry,
    MembershipRule,
    Typicality,
    evaluate,
    squared_distances,
    weighted_sums,
)
from fcm_engine.compute.rows import Rows
from fcm_engine.core.monitor import Cancelled, Monitor
from fcm_engine.core.threads import parallel_map, stopped_by
from fcm_engine.methods.partition import Partition
from tests import generated
from tests.engine import plain

SHAPES = [(1, 1, 1), (7, 1, 2), (159, 2, 3), (161, 5, 7), (321, 11, 1), (40, 67, 6), (30_001, 7, 9)]
RULES = {
    "m = 2": lambda c: MembershipRule(),
    "m = 1.37": lambda c: MembershipRule(m=1.37),
    "m = 1.01": lambda c: MembershipRule(m=1.01),
    "m = 50": lambda c: MembershipRule(m=50.0),
    "hard": lambda c: NEAREST,
    "noise": lambda c: MembershipRule(m=1.7, noise=3.0),
    "pfcm": lambda c: MembershipRule(typicality=Typicality(np.linspace(1, 2, c), 1.0, 1.0, 2.0)),
    "odd pfcm": lambda c: MembershipRule(
        m=1.5, typicality=Typicality(np.linspace(1, 2, c), 0.5, 3.0, 2.6)
    ),
    "exponential": lambda c: MembershipRule(MembershipKind.EXPONENTIAL, 1.8),
}


def by_formula(distances, rule):
    """Each row's shares, pull on each center, typicalities and part of J."""
    n, c = distances.shape
    if rule.kind == MembershipKind.HARD:
        u = np.eye(c)[distances.argmin(axis=1)]
        return u, u, None, distances.min(axis=1)
    if rule.kind == MembershipKind.EXPONENTIAL:
        u = softmax(-distances / (rule.m - 1), axis=1)
        return u, u**rule.m, None, (1 - rule.m) * logsumexp(-distances / (rule.m - 1), axis=1)
    if rule.noise:
        distances = np.c_[distances, np.full(n, rule.noise)]
    u = plain.memberships(distances, rule.m)
    if not (p := rule.typicality):
        return u, u[:, :c] ** rule.m, None, (u**rule.m * distances).sum(axis=1)
    t = 1 / (1 + (p.b * distances / p.gammas) ** (1 / (p.eta - 1)))
    pull = p.a * u**rule.m + p.b * t**p.eta
    return u, pull, t, (pull * distances + p.gammas * (1 - t) ** p.eta).sum(axis=1)


def assert_pass_agrees(points, weights, geometry, rule, distances):
    gaps = np.isnan(points)
    rows = Rows.pack(points, None, weights, bool(gaps.any()))
    u, pull, t, parts = by_formula(distances, rule)
    pull = pull * weights[:, None]

    found = {"memberships": np.empty(u.shape), "distances": np.empty(distances.shape)}
    if t is not None:
        found["typicalities"] = np.empty(t.shape)
    evaluate(rows, geometry, rule, **found)
    for values, expected in zip(found.values(), (u, distances, t), strict=False):
        assert_allclose(values, expected, rtol=1e-9, atol=1e-14)

    sums = weighted_sums(rows, geometry, rule, with_scatter=not gaps.any())
    assert sums.objective == pytest.approx(parts * (~gaps).mean(axis=1) @ weights, rel=1e-10)
    assert_allclose(sums.weights, pull.sum(axis=0), rtol=1e-9, atol=1e-200)
    pulled = (pull.T @ ~gaps > 1e-150).all(axis=1)
    assert_allclose(sums.means[pulled], plain.weighted_means(points, pull[:, pulled]), atol=1e-9)
    if not gaps.any():
        assert_allclose(sums.masses, weights @ u[:, : pull.shape[1]], rtol=1e-9, atol=1e-200)
        expected = plain.scatter(points, geometry.centers, pull)
        assert_allclose(sums.scatter, expected, atol=1e-10 * np.abs(expected).max())


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("rule", RULES)
def test_euclidean_pass(rng, shape, rule):
    n, d, c = shape
    points, centers = rng.normal(size=(n, d)), rng.normal(size=(c, d))
    distances = plain.squared_distances(points, centers)
    assert_pass_agrees(points, rng.uniform(0, 3, n), Geometry(centers), RULES[rule](c), distances)


@pytest.mark.parametrize("shape", SHAPES[2:], ids=str)
@pytest.mark.parametrize("rule", ["m = 2", "m = 1.37", "hard", "noise"])
def test_pass_with_gaps(rng, shape, rule):
    n, d, c = shape
    points, centers = generated.with_gaps(rng, rng.normal(size=(n, d))), rng.normal(size=(c, d))
    distances = plain.squared_distances(points, centers)
    assert_pass_agrees(points, rng.uniform(0, 3, n), Geometry(centers), RULES[rule](c), distances)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize(("rule", "shared"), [("m = 2", 0), ("m = 1.37", 1), ("exponential", 0)])
def test_mahalanobis_pass(rng, shape, rule, shared):
    n, d, c = shape
    points, centers = rng.normal(size=(n, d)), rng.normal(size=(c, d))
    factors, offsets = np.triu(rng.normal(size=(1 if shared else c, d, d))) / d, rng.random(c)
    metrics = np.broadcast_to(factors.swapaxes(1, 2) @ factors, (c, d, d))
    distances = plain.metric_distances(points, centers, metrics) + offsets
    geometry = Geometry(centers, factors, offsets)
    assert_pass_agrees(points, np.ones(n), geometry, RULES[rule](c), distances)


def test_partial_distances_are_scikit_learns(rng):
    points, centers = generated.with_gaps(rng, rng.normal(size=(50, 4)), 0.4), rng.random((3, 4))
    found = squared_distances(Rows.pack(points, has_gaps=True), Geometry(centers))
    assert_allclose(found, nan_euclidean_distances(centers, points, squared=True))
    expected = nan_euclidean_distances(points, squared=True)
    assert_allclose(pairwise_squared(points), expected, atol=1e-12)


@pytest.mark.parametrize("m", [1.0001, 1.5, 2.0, 50.0])
def test_clusters_at_distance_zero_share_the_row(m):
    shares = np.empty((1, 3))
    geometry = Geometry(np.array([[1.0], [5.0], [1.0]]))
    evaluate(Rows.pack(np.ones((1, 1))), geometry, MembershipRule(m=m), memberships=shares)
    assert_array_equal(shares, [[0.5, 0, 0.5]])


def test_partition_ranks_the_shares(rng):
    shares = rng.dirichlet(np.ones(4), 500)
    partition, order = Partition.of(shares, 3), shares.argsort(axis=1)
    assert_array_equal(partition.labels, np.where(order[:, -1] == 3, -1, order[:, -1]))
    assert_array_equal(partition.runners_up, np.where(order[:, -2] == 3, -1, order[:, -2]))
    assert_allclose(partition.confusion, 1 - np.diff(np.sort(shares)[:, -2:])[:, 0])
    assert partition.sizes.sum() == (partition.labels >= 0).sum()


def test_nested_work_keeps_its_order_and_passes_errors_on(monkeypatch):
    monkeypatch.setenv("FCM_THREADS", "3")
    table = parallel_map(lambda i: parallel_map(lambda k: i * k, range(9)), range(9))
    assert_array_equal(table, np.outer(range(9), range(9)))
    with pytest.raises(ZeroDivisionError):
        parallel_map(lambda k: 1 / (k - 5), range(9))


def test_a_thread_that_waits_leaves_its_core_to_the_work_that_remains(monkeypatch):
    monkeypatch.setenv("FCM_THREADS", "2")
    caller, both_began = threading.get_ident(), threading.Barrier(2)

    def is_helped():
        pair = threading.Barrier(2)
        with suppress(threading.BrokenBarrierError):
            return bool(parallel_map(lambda _: pair.wait(0.1), range(2)))
        return False

    def item(_):
        both_began.wait(60)
        return threading.get_ident() == caller or any(is_helped() for _ in range(100))

    assert parallel_map(item, range(2)) == [True, True]


def test_nested_work_stops_between_items(monkeypatch):
    monkeypatch.setenv("FCM_THREADS", "2")
    monitor, threads = Monitor(), []

    def item(_):
        threads.append(threading.get_ident())
        monitor.cancel()

    with pytest.raises(Cancelled), stopped_by(monitor):
        parallel_map(lambda _: parallel_map(item, range(50)), range(50))
    assert len(threads) == len(set(threads))
    assert parallel_map(abs, [-1, -2]) == [1, 2]
