from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import zscore
from sklearn.decomposition import PCA
from sklearn.preprocessing import minmax_scale, robust_scale, scale

from fcm_engine import InputError, Settings, cluster, table_from_frame
from fcm_engine.core.memory import require_memory
from fcm_engine.prepare.moments import quantiles
from fcm_engine.prepare.preparation import prepare
from fcm_engine.prepare.prepared import apply_transform
from fcm_engine.prepare.row_ranges import chosen_rows, spell_rows
from tests.generated import as_table


@pytest.fixture
def points(rng):
    return rng.lognormal(size=(100, 3)) * [1, 50, 0.01]


def prepared(points, **settings):
    return prepare(as_table(points), Settings(automatic=False, **settings))


def said(result):
    return [str(notice) for notice in result.notices]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, scale),
        ({"scale": "minmax"}, minmax_scale),
        ({"scale": "robust"}, robust_scale),
        ({"scale": "none"}, lambda x: x),
        ({"log": ("V1",)}, lambda x: scale(np.c_[x[:, 0], np.log(x[:, 1]), x[:, 2]])),
        ({"log_skewed": True}, lambda x: scale(np.log(x))),
        ({"column_weights": {"v2": 4}}, lambda x: scale(x) * [1, 1, 2]),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_scalings_and_their_inverses(points, settings, expected):
    result = prepared(points, **settings)
    assert_allclose(result.matrix, expected(points), atol=1e-12)
    assert_allclose(result.transform.invert(result.matrix), points)
    new = apply_transform(result.transform, points[:5].copy(), np.arange(5))
    assert_array_equal(new.matrix, result.matrix[:5])


def test_the_table_is_left_untouched(points):
    table = as_table(points.copy())
    prepare(table, Settings(log_skewed=True))
    assert_array_equal(table.frame, points)


def test_a_column_of_weight_two_is_the_column_twice(points):
    plain = Settings(method="fcm", automatic=False)
    weighted = cluster(as_table(points), replace(plain, column_weights={"v0": 2}))
    twice = cluster(as_table(points[:, [0, 0, 1, 2]]), plain)
    assert weighted.objective == pytest.approx(twice.objective)


def test_a_flat_row_has_no_profile(points):
    points[7] = 0.1
    result = prepared(points, scale="row")
    assert_allclose(result.matrix, zscore(np.delete(points, 7, axis=0), axis=1))
    assert said(result) == ["Left out 1 flat row: equal values have no row z-scores."]
    assert np.flatnonzero(result.over_table(np.ones(99), 100, 0) == 0).tolist() == [7]


@pytest.mark.parametrize("shape", [(100, 5), (10, 40), (250, 1100)])
def test_principal_components_are_scikit_learns(rng, shape):
    points = rng.normal(size=(shape[0], 4)) @ rng.normal(size=(4, shape[1]))
    result, expected = prepared(points, components=2), PCA(2, svd_solver="full")
    assert_allclose(abs(result.matrix), abs(expected.fit_transform(scale(points))), atol=1e-8)
    assert_allclose(result.transform.projection.explained, expected.explained_variance_ratio_)
    whole = prepared(points, components=4)
    assert_allclose(whole.transform.invert(whole.matrix), points, atol=1e-8)


def test_zeros_have_a_logarithm_and_new_negative_values_do_not():
    counts = np.array([[0.0, 1], [1, 2], [9, 3], [4, 5]])
    result = prepared(counts, log=("v0",), scale="none")
    assert_allclose(result.matrix[:, 0], np.log1p(counts[:, 0]))
    new = apply_transform(result.transform, np.array([[-3.0, 1], [1, 1]]), np.arange(2))
    assert new.rows.tolist() == [1] and "no logarithm" in said(new)[0]


def test_a_constant_column_counts_for_nothing(points):
    points[:, 1] = np.where(np.arange(100) % 2, 0.1 + 0.2, 0.3)
    for kind in ("zscore", "minmax", "robust"):
        assert np.ptp(prepared(points, scale=kind).matrix[:, 1]) < 1e-15


def test_few_incomplete_rows_are_left_out(points):
    points[:4, 1], points[4, 2] = np.nan, np.inf
    result = prepared(points)
    assert result.rows.tolist() == list(range(5, 100))
    assert_allclose(result.matrix, scale(points[5:]))
    assert "Left out 5 rows with gaps in v1, v2." in said(result)


@pytest.mark.parametrize(("missing", "fill"), [("auto", np.nanmedian), ("mean", np.nanmean)])
def test_many_incomplete_rows_are_filled(points, missing, fill):
    points[:6, 1] = np.nan
    result = prepared(points, missing=missing, scale="none")
    assert_allclose(result.matrix[:6, 1], fill(points[:, 1]))
    assert np.flatnonzero(result.filled).tolist() == list(range(6))
    assert said(result)[0].startswith("Filled gaps in 6 rows")


def test_a_mostly_empty_column_does_not_cost_rows(points):
    points[:51, 0] = np.nan
    result = prepared(points, columns=("v0", "v1", "v2"))
    assert result.matrix.shape == (100, 2) and said(result) == ["Left out as over half empty: v0."]


@pytest.mark.parametrize("missing", ["median", "partial"])
def test_a_row_without_any_value_is_never_invented(points, missing):
    points[3], points[5, 0] = np.nan, np.nan
    result = prepared(points, missing=missing)
    assert 3 not in result.rows and result.has_gaps == (missing == "partial")
    assert "1 row with" in said(result)[0] or "in 1 row" in said(result)[0]
    assert said(result)[1] == "Left out 1 row with no value at all."


def test_new_rows_with_gaps_are_left_out_for_a_method_that_cannot_place_them(points):
    transform = prepared(points, method="mfcm", missing="partial").transform
    assert apply_transform(
        transform, np.array([[1, np.nan, 1], [1, 1, 1]]), np.arange(2)
    ).rows.tolist() == [1]


def test_far_values_do_not_set_the_scale_of_a_robust_method(rng):
    points = rng.normal(size=(200, 2))
    points[:5, 0] = 1e6
    result = prepared(points, method="noise")
    assert result.matrix[5:, 0].std() == pytest.approx(1)
    assert said(result) == ["The scaling ignores 5 far outlying values."]


def test_weighted_quantiles_are_those_of_repeated_values(rng):
    values, counts = rng.normal(size=30), rng.integers(1, 5, 30)
    shares = [0, 0.1, 0.5, 0.77, 1]
    assert_allclose(quantiles(values, shares, counts), np.quantile(values.repeat(counts), shares))


def test_chosen_rows(points, rng):
    assert prepared(points, rows="2-4, 9").rows.tolist() == [1, 2, 3, 8]
    mask = rng.random(50) < 0.5
    assert_array_equal(chosen_rows(spell_rows(mask), 50), mask)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"columns": ("a", "nope")}, "no column “nope”"),
        ({"columns": ("a", "text")}, "holds text"),
        ({"columns": ()}, "No column is chosen"),
        ({"columns": ("a",), "scale": "row"}, "at least two columns"),
        ({"log": ("b",)}, "negative values"),
        ({"weight_column": "b"}, "must not be negative"),
        ({"weight_column": "a", "method": "agglomerative"}, "cannot weigh rows"),
        ({"column_weights": {"a": 2}, "method": "mfcm"}, "column weights would do nothing"),
        ({"components": 3}, "at most 2 principal components"),
        ({"rows": "2-9"}, "no row 9"),
    ],
    ids=str,
)
def test_refusals_name_their_cause(settings, cause):
    frame = pd.DataFrame({"a": [1.5, 7, 3, 4], "b": [-1, 0.5, 2, 9], "text": list("wxyz")})
    with pytest.raises(InputError, match=cause):
        cluster(table_from_frame(frame), Settings(**settings))


def test_a_job_beyond_the_memory_is_refused():
    with pytest.raises(InputError, match="GB of memory"):
        require_memory(10**12, 100)


def test_settings_that_prepare_differently_have_different_keys():
    variants = [
        Settings(),
        Settings(method="noise"),
        Settings(missing="partial"),
        Settings(missing="partial", method="mfcm"),
        Settings(column_weights={"a": 2}),
        Settings(column_weights={"a": 2}, method="mfcm"),
    ]
    assert len({settings.preparation_key() for settings in variants}) == len(variants)
    unscaled = Settings(method="mfcm", scale="none", c=7)
    assert unscaled.preparation_key() == Settings(scale="zscore").preparation_key()
