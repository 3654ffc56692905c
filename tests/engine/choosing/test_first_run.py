"""What a sweep with no options chooses, offers and says."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score

from fcm_engine import (
    Plan,
    Project,
    Settings,
    cluster,
    load_project,
    read_table,
    save_project,
    sweep_table,
    table_from_frame,
)
from fcm_engine.choosing.splits import splits
from fcm_engine.choosing.verdict import Basis, Confidence
from fcm_engine.export.summary import summarize
from fcm_engine.samples import SAMPLES
from tests import generated

CASES = Path(__file__).parents[2] / "data" / "cases"
FEW = Plan(cs=range(2, 6))


def said(sweep):
    return " ".join(map(str, sweep.remarks()))


def agreement(run, labels):
    return adjusted_rand_score(labels, run.partition().labels)


@pytest.fixture(scope="module")
def iris_sweep():
    return sweep_table(SAMPLES["iris"].load(), Settings())


def test_clusters_are_not_said_to_lie_apart_in_a_table_without_structure(iris_sweep):
    verdict = iris_sweep.verdict
    assert verdict.basis == Basis.GAP
    for has_structure in (True, None, False):
        remarks = " ".join(map(str, verdict.remarks(has_structure)))
        assert ("lie apart" in remarks) == (has_structure is not False)


def test_round_clusters_get_fcm(rng):
    sweep = sweep_table(generated.as_table(generated.blobs(rng, 3, 3)[0]), Settings())
    assert {run.settings.method for run in sweep.runs} == {"fcm"}
    assert (sweep.recommended, sweep.confidence) == (3, Confidence.HIGH)
    assert max(run.c for run in sweep.alternatives) == 3
    assert "FCM was chosen" in said(sweep)


def test_tilted_bands_get_a_method_that_learns_shapes():
    table = SAMPLES["elongated"].load()
    sweep, single = sweep_table(table, Settings(), FEW), cluster(table, Settings(c=3))
    for run in (sweep.recommended_run, single):
        assert run.settings.method != "fcm" and agreement(run, table.frame.iloc[:, -1]) > 0.95
    assert single.settings.definition.short_title in str(single.method_reason)


def test_layers_that_fcm_cuts_into_round_pieces_get_a_full_fit_of_their_shapes():
    points, labels = generated.layers(np.random.default_rng(3), 3, 100)
    table = generated.as_table(points)
    assert cluster(table, Settings(method="fcm", c=3)).terms["shape_evidence"] <= 0
    for run in (cluster(table, Settings(c=3)), sweep_table(table, Settings(), FEW).recommended_run):
        assert agreement(run, labels) > 0.95
        assert run.settings.tol == Settings().tol


def test_a_tight_cluster_beside_a_wide_one_gets_gath_geva(rng):
    points, labels = generated.wide_and_tight(rng)
    run = cluster(generated.as_table(points), Settings(c=2))
    assert run.settings.method == "gath-geva" and agreement(run, labels) > 0.95


@pytest.mark.parametrize(
    ("columns", "settings", "reason"),
    [(50, {}, "too many columns"), (3, {"scale": "none"}, "scaling"), (3, {"c": 1}, "one cluster")],
)
def test_fcm_alone_is_tried_where_shapes_cannot_help(rng, columns, settings, reason):
    table = generated.as_table(generated.growth_lines(rng, 2, columns, 100)[0])
    run = cluster(table, Settings(**settings))
    assert run.objective == cluster(table, Settings(method="fcm", **settings)).objective
    assert reason in str(run.method_reason)


def test_a_yes_no_column_is_not_mistaken_for_a_thin_direction(rng):
    points, labels = generated.blobs(rng, 2, 4, 100)
    run = cluster(generated.as_table(points, flag=rng.integers(2, size=200)), Settings(c=2))
    assert "yes/no" in str(run.method_reason) and agreement(run, labels) > 0.95


def test_the_settings_of_every_chosen_run_repeat_it(iris_sweep):
    for run in iris_sweep.alternatives:
        assert cluster(run.table, run.settings).objective == run.objective


def test_iris_gets_its_species_and_the_offer_of_two_groups(iris_sweep):
    best, other, *_ = iris_sweep.alternatives
    assert agreement(best, best.table.frame["class"]) > 0.85 and other.c == 2
    assert iris_sweep.confidence == Confidence.MEDIUM
    assert "Also consider: 2 broad groups" in said(iris_sweep)
    assert iris_sweep.scores.notna().all(axis=None)


def test_the_choice_is_saved_and_summarized(iris_sweep, tmp_path):
    save_project(Project(iris_sweep.runs[0].table).with_sweep(iris_sweep), tmp_path / "p.fcmw")
    project = load_project(tmp_path / "p.fcmw")
    (sweep,), run = project.sweeps, project.shown
    assert said(sweep) == said(iris_sweep)
    assert replace(sweep, saved_verdicts={}).scores.equals(iris_sweep.scores)
    summary = summarize(project, run, run.partition())
    assert summary["method"] == run.settings.method != "auto"
    assert summary["method_reason"] == str(sweep.method_reason)
    assert [offer["c"] for offer in summary["sweep"]["alternatives"]][:2] == [3, 2]


def test_the_user_can_choose_the_indices_that_decide(iris_sweep):
    sweep = replace(iris_sweep, plan=Plan(deciding=("fpi", "nce", "davies_bouldin")))
    assert sweep.verdict.voters == ("fpi", "nce")
    assert sweep.recommended in (sweep.scores["fpi"].idxmin(), sweep.scores["nce"].idxmin())
    assert "cannot decide here: Davies–Bouldin" in said(sweep)
    assert replace(sweep, plan=Plan(deciding=("silhouette",))).recommended == 2


def test_calinski_harabasz_of_a_fuzzy_run_is_that_of_its_crisp_clusters(iris):
    run = cluster(iris, Settings(method="fcm", c=4))
    expected = calinski_harabasz_score(run.prepared.matrix, run.partition().labels)
    assert run.scores["calinski_harabasz"] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["one_m", "customers", "wine"])
def test_every_c_has_distinct_clusters(name):
    table = SAMPLES[name].load() if name in SAMPLES else read_table(CASES / f"{name}.csv")
    sweep = sweep_table(table, Settings(method="fcm"))
    assert sweep.verdict.degenerate and not sweep.verdict.degenerate & {*sweep.picks.values()}
    assert sweep.scores["xb"].max() < 100
    for run in sweep.runs:
        assert not run.has_duplicates and run.partition().sizes.min() > 0
        assert "collapse" not in [notice.kind for notice in run.notices]


def test_indices_of_a_refitted_c_are_measured_at_the_sweeps_m():
    sweep = sweep_table(read_table(CASES / "one_m.csv"), Settings(), FEW)
    run, m = sweep.series[0].runs[3], sweep.series[0].settings.m
    distances = ((run.prepared.matrix[:, None] - run.model.centers) ** 2).sum(axis=2)
    u = distances ** (-1 / (m - 1))
    u /= u.sum(axis=1, keepdims=True)
    assert run.m < m and sweep.scores["pc"][3] == pytest.approx((u**2).sum() / len(u))


def test_no_agreement_is_claimed_without_a_rival():
    table = read_table(CASES / "one_m.csv")
    sweep = sweep_table(table, Settings())
    assert sweep.verdict.rivals == [2] and "agree" not in said(sweep)
    assert agreement(sweep.recommended_run, table.frame["class"]) == 1
    assert "agree" not in said(replace(sweep, plan=Plan(deciding=("xb",))))


def test_the_usual_range_grows_and_no_other():
    table = read_table(CASES / "sixteen.csv")
    sweep = sweep_table(table, Settings())
    assert sweep.recommended == 16 < sweep.cs[-1] and sweep.plan == Plan()
    for plan in (Plan(grow=False), FEW):
        assert sweep_table(table, Settings(method="fcm"), plan).cs == plan.cs


def test_a_small_distant_group_is_found_or_set_aside():
    table, group = read_table(CASES / "small_group.csv"), np.arange(2000, 2008)
    found = sweep_table(table, Settings(automatic=()), FEW).recommended_run
    labels = found.partition().labels
    assert found.c == 3 and np.array_equal(np.flatnonzero(labels == labels[-1]), group)
    assert cluster(table, found.settings).objective == found.objective
    usual = sweep_table(table, Settings(), FEW).recommended_run
    assert usual.c == 2 and not np.isin(group, usual.prepared.fitted.rows).any()


@pytest.mark.parametrize("sizes", [[12, 600, 600, 600], [25, 1000]])
def test_a_small_group_is_not_lost_to_the_halves_of_a_large_cluster(rng, sizes):
    points, labels = generated.around(rng, generated.spaced_centers(rng, len(sizes), 5, 8), sizes)
    sweep = sweep_table(generated.as_table(points), Settings(), Plan(cs=range(2, 7)))
    assert sweep.recommended == len(sizes) and agreement(sweep.recommended_run, labels) > 0.95


@pytest.mark.parametrize(("name", "c"), [("categories", 2), ("skewed", 3)])
def test_clear_groups_are_not_cut_into_pieces(name, c):
    assert sweep_table(read_table(CASES / f"{name}.csv"), Settings()).recommended == c


@pytest.mark.parametrize("shape", [(40, 30), (100, 60)])
def test_few_rows_in_many_columns_do_not_lie_apart_by_chance(rng, shape):
    sweep = sweep_table(generated.as_table(rng.normal(size=shape)), Settings())
    assert sweep.confidence == Confidence.LOW and sweep.cs[-1] == 10


def test_noise_is_called_so_and_still_divided(rng):
    sweep = sweep_table(generated.as_table(rng.normal(size=(300, 8))), Settings())
    sweep = replace(sweep, structure=sweep.check_structure())
    assert str(sweep.headline()) == "No clear clusters" and "practical division" in said(sweep)
    assert sweep.verdict.basis == Basis.DIVISION and 3 <= sweep.recommended <= 6
    assert sweep.recommended_run.settings.method == "fcm"
    assert sweep.recommended_run.partition().sizes.min() > 25


@pytest.mark.parametrize("name", ["profiles", "decathlon"])
def test_the_answer_depends_on_neither_seed_nor_row_order(name, shared):
    decathlon = "tables/decathlon_r_header.txt"
    table = SAMPLES[name].load() if name in SAMPLES else read_table(shared(decathlon))
    frame, answers = table.frame[table.features], set()
    for seed in range(2):
        shuffled = table_from_frame(frame.sample(frac=1, random_state=seed, ignore_index=True))
        run = sweep_table(shuffled, Settings(scale="zscore", seed=seed)).recommended_run
        answers.add((run.settings.method, run.c))
    assert len(answers) == 1


def test_splits_follow_every_row_from_one_c_to_the_next(iris_sweep):
    (series,) = iris_sweep.series
    first, second, *rest = splits(series)
    before, after = (series.runs[c].partition().labels for c in (2, 3))
    assert first.inflows is None and second.inflows[0].tolist() == [50, 0, 0]
    for (i, k), rows in np.ndenumerate(second.inflows):
        assert rows == ((before == i) & (after == k)).sum()
    for level in rest:
        assert level.inflows.sum(axis=0).tolist() == level.sizes.tolist()
        assert sorted(level.order) == list(range(level.c))


def test_a_practical_division_has_no_cluster_of_one_row(shared):
    result = sweep_table(read_table(shared("raw/census.xls")), Settings())
    assert result.recommended_run.partition().sizes.min() > 1
