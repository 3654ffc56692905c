"""Stability under resampling, and whether there are clusters at all."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from fcm_engine import Settings, stability
from fcm_engine.choosing.references import _with_one_peak
from fcm_engine.choosing.structure import check_structure
from fcm_engine.core.monitor import Cancelled, Monitor
from fcm_engine.prepare.preparation import prepare
from fcm_engine.samples import SAMPLES
from tests import generated
from tests.engine.fits import ALL_METHODS, fitted


def has_structure(points, **settings):
    return check_structure(prepare(generated.as_table(points), Settings(**settings))).found


@pytest.mark.parametrize("method", ALL_METHODS)
def test_clear_clusters_are_stable(blobs, method):
    found = stability(fitted(blobs[0], method=method), 4)
    assert found.jaccard.shape == (4, 3) and found.scores.min() > 0.95
    assert found.kept_share.mean() > 0.98
    assert str(found.sentence(0, "Cluster 1")) == "Cluster 1 is stable."


def test_only_the_parts_of_a_split_cluster_are_unstable(rng):
    points, _ = generated.around(rng, np.array([[0, 0, 0], [30, 0, 0]]), 200, [0.2, 1])
    found = stability(fitted(points, c=4, scale="none", method="kmeans"), 20)
    assert found.scores[0] == found.kept_share[:200].min() == 1
    assert found.scores[1:].max() < 0.8 and found.kept_share[200:].mean() < 0.9
    assert "dissolves in" in str(found.sentence(found.scores.argmin(), "It"))


def test_stability_does_not_depend_on_the_number_of_threads(rng, monkeypatch):
    run, found = fitted(rng.random((100, 2))), []
    for threads in "13":
        monkeypatch.setenv("FCM_THREADS", threads)
        found.append(stability(run, 6).jaccard)
    assert_array_equal(*found)


def test_resamples_with_too_few_distinct_rows_count_as_dissolved():
    assert stability(fitted([1, 2, 10], c=3), 10).scores.max() < 0.6


def test_both_checks_can_be_stopped(blobs):
    run = fitted(blobs[0])
    for check in (lambda m: stability(run, 50, m), lambda m: check_structure(run.prepared, 0, m)):
        monitor = Monitor(on_progress=lambda *_: monitor.cancel())  # noqa: B023
        with pytest.raises(Cancelled):
            check(monitor)


@pytest.mark.parametrize("key", ["iris", "wine"])
def test_real_tables_have_structure(key):
    assert check_structure(prepare(SAMPLES[key].load(), Settings())).found


def test_structureless_tables_are_called_so(rng):
    found = [
        has_structure(make(rng, (150, d)))
        for make in generated.STRUCTURELESS.values()
        for d in (2, 6)
    ]
    assert np.mean(found) <= 0.1


def test_far_outliers_neither_hide_clusters_nor_make_them(rng, blobs):
    for points, expected in ((blobs[0], True), (rng.normal(size=(150, 3)), False)):
        outliers = generated.outliers_for(rng, points, "very far")
        assert has_structure(np.vstack([points, outliers]), method="noise") == expected


def test_a_small_far_cluster_is_structure(rng):
    assert has_structure(generated.around(rng, np.array([[0, 0], [40, 40]]), [300, 20])[0])


def test_structure_with_gaps_and_in_tiny_tables(rng, blobs):
    assert has_structure(generated.with_gaps(rng, blobs[0], 0.1), missing="partial")
    assert not has_structure(generated.with_gaps(rng, rng.random((200, 3))), missing="partial")
    for n in (2, 3, 4, 5):
        assert not has_structure(rng.normal(size=(n, 8)))


def test_a_reference_column_keeps_its_tail_and_loses_its_valley(rng):
    skewed = np.cumsum(np.linspace(0.1, 3, 200))
    np.testing.assert_allclose(_with_one_peak(skewed), skewed, atol=0.02)
    two_peaks = np.sort(np.r_[rng.normal(size=100), rng.normal(9, size=100)])
    filled = _with_one_peak(two_peaks)
    mode, growth = np.diff(filled).argmin(), np.diff(filled, 2)
    assert (growth[:mode] < 1e-9).all() and (growth[mode:] > -1e-9).all()
    np.testing.assert_allclose(filled[[0, -1]], two_peaks[[0, -1]])
