"""What holds for every table and every method."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from fcm_engine import InputError, Settings, cluster
from fcm_engine.prepare.prepared import apply_transform
from tests import generated
from tests.engine.fits import ALL_METHODS, LOOP_METHODS, assert_sound, fitted

seeds = st.integers(0, 2**32 - 1)
few = settings(max_examples=8)


def table_and_start(seed, method):
    """Overlapping clusters, and a fixed number of plain steps from given centers."""
    rng = np.random.default_rng(seed)
    c, d = rng.integers(2, 5), rng.integers(1, 6)
    points, _ = generated.blobs(rng, c, d, 40, gap=4)
    start = {"init": points[::40] + 0.1, "accelerate": False, "tol": 0, "max_iter": 8}
    return rng, points, {"method": method, "c": c, **start}


@pytest.mark.parametrize("method", ALL_METHODS)
@given(
    seed=seeds,
    shape=st.tuples(st.integers(2, 40), st.integers(1, 6)),
    kind=st.sampled_from(list(generated.STRUCTURELESS)),
    c=st.integers(1, 5),
    m=st.sampled_from(["auto", 1.05, 2, 4]),
    init=st.sampled_from(["auto", "k-means++", "random"]),
    scale=st.sampled_from(["zscore", "none", "minmax", "robust"]),
)
def test_memberships_are_shares_and_j_never_rises(method, seed, shape, kind, c, m, init, scale):
    chosen = {"c": c, "m": m, "init": init, "scale": scale}
    points = generated.STRUCTURELESS[kind](np.random.default_rng(seed), shape)
    if len(np.unique(points, axis=0)) < chosen["c"]:
        with pytest.raises(InputError, match="distinct row"):
            fitted(points, method=method, **chosen)
    else:
        assert_sound(fitted(points, method=method, **chosen))


@pytest.mark.parametrize("method", ["fcm", "kmeans", "noise"])
@few
@given(seed=seeds)
def test_j_never_rises_with_gaps(method, seed):
    rng = np.random.default_rng(seed)
    points = generated.with_gaps(rng, rng.normal(size=(60, 4)), 0.35)
    assert_sound(fitted(points, method=method, missing="partial"))


@pytest.mark.parametrize("method", ALL_METHODS)
@few
@given(seed=seeds)
def test_row_and_column_order_do_not_matter(method, seed):
    rng, points, chosen = table_and_start(seed, method)
    rows, columns = rng.permutation(len(points)), rng.permutation(points.shape[1])
    shuffled = fitted(points[rows][:, columns], **{**chosen, "init": chosen["init"][:, columns]})
    expected = fitted(points, **chosen).partition().shares[rows]
    assert_allclose(shuffled.partition().shares, expected, atol=1e-6)


@pytest.mark.parametrize("method", ALL_METHODS)
@few
@given(seed=seeds)
def test_units_and_origin_do_not_matter(method, seed):
    rng, points, chosen = table_and_start(seed, method)
    units = 10 ** rng.uniform(-6, 6, points.shape[1])
    origin = rng.uniform(-1e4, 1e4, points.shape[1])
    moved = fitted(
        (points + origin) * units, **{**chosen, "init": (chosen["init"] + origin) * units}
    )
    expected = fitted(points, **chosen).partition().shares
    assert_allclose(moved.partition().shares, expected, atol=1e-6)


@pytest.mark.parametrize("method", LOOP_METHODS)
@few
@given(seed=seeds, scale=st.sampled_from(["zscore", "robust", "minmax"]))
def test_weight_two_is_the_row_twice(method, seed, scale):
    rng, points, chosen = table_and_start(seed, method)
    counts = rng.integers(0, 4, len(points))
    table = generated.as_table(points, w=counts)
    weighted = cluster(table, Settings(**chosen, scale=scale, weight_column="w"))
    repeated = fitted(np.repeat(points, counts, axis=0), **chosen, scale=scale)
    assert_allclose(weighted.model.centers, repeated.model.centers, atol=1e-7)
    assert weighted.objective == pytest.approx(repeated.objective)
    assert weighted.scores == pytest.approx(repeated.scores, nan_ok=True)


@pytest.mark.parametrize("method", ALL_METHODS)
@few
@given(seed=seeds)
def test_rows_are_placed_alone_as_in_the_fit(method, seed):
    rng, points, chosen = table_and_start(seed, method)
    run, some = fitted(points, **chosen), rng.choice(len(points), 5)
    again = apply_transform(run.prepared.transform, points[some], some)
    assert_array_equal(run.model.assign(again.matrix).shares, run.partition().shares[some])


@pytest.mark.parametrize("method", LOOP_METHODS)
def test_numbering_does_not_depend_on_the_start(blobs, method):
    table, chosen = generated.as_table(blobs[0]), Settings(method=method)
    first, *others = (cluster(table, replace(chosen, seed=seed)) for seed in range(4))
    for run in others:
        assert_array_equal(run.partition().labels, first.partition().labels)
