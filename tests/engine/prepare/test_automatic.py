"""The first Run on tables with the faults that real ones have."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import zscore
from sklearn.metrics import adjusted_rand_score

from fcm_engine import (
    CodesAsGaps,
    CombineReplicates,
    Compute,
    FillLimits,
    InputError,
    Log2,
    Normalize,
    Project,
    Settings,
    apply_steps,
    as_command,
    as_python,
    cluster,
    describe,
    known_classes,
    load_project,
    predict,
    read_new_rows,
    read_table,
    save_project,
    stability,
    sweep_table,
    with_steps,
)
from fcm_engine.export.command_words import command_line
from fcm_engine.export.report_methods import methods_paragraph
from fcm_engine.prepare.automatic.steps import with_automatic_steps
from fcm_engine.prepare.automatic_parts import PARTS
from fcm_engine.prepare.preparation import prepare
from fcm_engine.samples import SAMPLES
from tests.engine.examples import read_csv
from tests.generated import as_table

CASES = Path(__file__).parents[2] / "data" / "cases"


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", reader=read_table, **options):
        text = content if isinstance(content, str) else pd.DataFrame(content).to_csv(index=False)
        (tmp_path / name).write_text(text, "utf-8")
        return reader(tmp_path / name, **options)

    return read


def first_run(path):
    return sweep_table(read_table(CASES / path), Settings()).recommended_run


def prepared(table, **settings):
    return prepare(*with_automatic_steps(table, Settings(**settings)))


def said(result, kind):
    return " ".join(str(notice) for notice in result.notices if notice.kind == kind)


def parts_used(result):
    return {notice.kind for notice in result.notices} & set(PARTS)


def agreement(run):
    classes = run.table.frame["class"].iloc[run.prepared.rows]
    return adjusted_rand_score(classes, run.partition().labels)


def counts(rng, genes=1200):
    """Rising, falling, flat and silent genes in libraries of different depths."""
    kinds = np.resize(["up", "down", "flat", "flat", "flat", "silent"], genes)
    change = {"up": [0, 1, 2, 3], "down": [3, 2, 1, 0], "flat": [0] * 4, "silent": [-20] * 4}
    levels = rng.uniform(6, 12, (genes, 1)) + np.repeat([change[kind] for kind in kinds], 2, axis=1)
    values = rng.poisson(2**levels * [1, 3, 2, 0.5, 1, 1, 4, 1])
    names = [f"day{day}_rep{copy}" for day in (0, 2, 4, 8) for copy in (1, 2)]
    return {"name": [f"x{k}" for k in range(genes)], **dict(zip(names, values.T, strict=True))} | {
        "class": kinds
    }


@pytest.mark.parametrize(
    ("name", "part", "sizes"),
    [
        ("below_detection.csv", "limits", [16, 24]),
        ("code_99.csv", "codes", [25, 25]),
        ("skewed.csv", "logs", [19, 19, 19]),
        ("profiles_by_level.csv", "expression", [18, 18, 18]),
        ("profile_gaps.csv", "expression", [18, 18, 18]),
    ],
)
def test_the_first_run_finds_the_classes(name, part, sizes):
    run = first_run(name)
    assert parts_used(run) - {"flags"} == {part}
    assert sorted(run.partition().sizes) == sizes
    assert agreement(run) == 1


@pytest.mark.parametrize(
    ("name", "part", "cell", "size"),
    [
        ("typo.csv", "outliers", "row 8 (weight = 600)", 100),
        ("far_row.csv", "outliers", "row 46 “s46” (flow = 900)", 15),
        ("rare_flag.csv", "flags", "row 1 (flag = 1)", 100),
    ],
)
def test_one_cell_gets_no_cluster_and_is_named(name, part, cell, size):
    run = first_run(name)
    assert_allclose(run.partition().sizes, [size] * 3, atol=1)
    assert cell in said(run, part)


def test_a_small_distant_group_is_set_aside_and_named():
    run = first_run("small_group.csv")
    assert np.flatnonzero(run.prepared.far).tolist() == list(range(2000, 2008))
    assert "8 lie close together" in said(run, "outliers")


def test_a_distant_group_that_is_large_enough_stays(rng):
    points = rng.normal(size=(1000, 3))
    points[:30] += 40
    result = prepared(as_table(points))
    assert not result.far.any()
    assert said(result, "far_group").startswith("30 rows lie far")


@pytest.mark.parametrize("method", ["fcm", "mfcm", "kmeans", "agglomerative"])
def test_a_far_row_changes_nothing_but_gets_memberships(blobs, method, tmp_path):
    points = blobs[0]
    table = as_table(np.vstack([points, [points[0, 0], -900, points[0, 2]]]))
    run, clean = (cluster(t, Settings(method=method, c=3)) for t in (table, as_table(points)))
    assert_allclose(run.model.centers, clean.model.centers)
    assert run.scores == pytest.approx(clean.scores, nan_ok=True)
    memberships = run.partition().memberships
    assert len(memberships) == 151 and memberships[-1].sum() == pytest.approx(1)
    own, clean_own = (describe(r.table, r, r.partition()).contrasts for r in (run, clean))
    assert_allclose(own, clean_own)
    assert_allclose(stability(run, 2).scores, 1, atol=0.03)

    save_project(Project(table).with_run(run), tmp_path / "p.fcmw")
    again = load_project(tmp_path / "p.fcmw").shown
    assert_array_equal(again.prepared.far, run.prepared.far)
    assert_array_equal(again.partition().memberships, memberships)


def test_a_wild_cell_is_found_among_many_columns(rng):
    points = rng.normal(10, 1, size=(300, 40))
    points[17, 5] = 25
    result = prepared(as_table(points))
    assert np.flatnonzero(result.far).tolist() == [17] and result.far_in[17] == 5


def test_the_export_marks_the_far_row_and_its_cell(fcm, tmp_path):
    assert "row 8 (weight = 600)" in fcm("run", CASES / "typo.csv", "-c", 3, "--out", "out")
    rows = read_csv(tmp_path / "out" / "memberships.csv")
    marked = [(k, row["far_column"]) for k, row in enumerate(rows) if row["far"].lower() == "true"]
    assert marked == [(7, "weight")] and rows[7]["cluster"]
    summary = json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))
    assert (summary["far_rows"], summary["scale"]) == (1, "zscore")


def test_a_table_of_rare_flags_keeps_them(rng):
    flags = (rng.random((300, 20)) < 0.04) * 1.0
    assert len(prepared(as_table(flags)).transform.features) == 20


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("<0.05", 0.025), ("<.05", 0.025), ("< 0.5", 0.25), ("≤1e-2", 0.005), ("＜0.05", 0.025)],
        *[("0.05L", 0.025), (">2400", 2400), ("<-5", -5)],
        *[(word, 0.1) for word in ("<LOD", "ND", "n.d.", "BDL", "未检出", "not detected")],
    ],
)
def test_a_value_beyond_a_limit_gets_a_number(read, cell, value):
    table = read({"a": [0.2, cell, 3.5, "n/a", 0.7], "b": [1.5, 2.5, 3.5, 4.5, 0.5]})
    filled = with_automatic_steps(table, Settings())[0].frame["a"]
    assert_allclose(filled, [0.2, value, 3.5, np.nan, 0.7])


def test_a_column_that_is_seldom_detected_counts_less():
    result = prepared(read_table(CASES / "below_detection.csv"))
    assert_allclose(result.matrix.var(axis=0), [1, 1, 1, 1, 2 * 8 / 40])
    assert "Hg = 0.4" in said(result, "flags")


def test_a_limit_follows_the_decimal_mark_and_comes_before_other_steps(read):
    table = apply_steps(read("a;b\n0,2;1,5\n<0,05;2,5\n3,5;0,5\n"), [Compute("twice = 2 * a")])
    assert_allclose(with_automatic_steps(table, Settings())[0].frame["twice"], [0.4, 0.05, 7])


@pytest.mark.parametrize("name", ["below_detection.csv", "typo.csv"])
def test_new_rows_below_a_limit_are_placed_like_their_numbers(read, name):
    run = cluster(read_table(CASES / name), Settings(method="fcm", c=2))
    features = run.prepared.transform.features

    def placed(cell):
        rows = {column: [1.5 if column != features[1] else cell] for column in features}
        new = read(rows, "new.csv", lambda path: read_new_rows(run.table, path))
        return predict(run, new).partition.memberships

    assert_allclose(placed("<0.5"), placed(0.25))


def test_a_tool_that_was_off_leaves_gaps_and_a_notice_undoes_it():
    table = read_table(CASES / "tool_off.las")
    run = sweep_table(table, Settings()).recommended_run
    assert run.table.frame["GR"].isna().tolist() == [True] * 6 + [False] * 38
    assert run.c == 2 and len(run.prepared.rows) == 44
    (undo,) = [notice.remedy.changes for notice in run.notices if notice.kind == "codes"]
    assert prepared(run.table, **undo).table.frame["GR"].min() == -1875.43


@pytest.mark.parametrize(
    ("scale", "odd", "codes"),
    [
        (range(1, 6), [99], {99}),
        (range(1, 8), [98, 98, 99, 99], {98, 99}),
        (range(1, 6), [9, 9], {9}),
        (range(1, 6), [-1, -1, -9], {-1, -9}),
        (range(11), [88, 88], {88}),
        (range(1, 6), [99, 99, 55], {99}),
        (range(2), [9, 9, 9], {9}),
        (range(1, 6), [8], set()),
        (range(-2, 3), [], set()),
        ([-2, -1, 1, 2], [], set()),
        (range(1, 10), [], set()),
        ([1, 2, 3, 8, 9], [], set()),
        (range(15), [100] * 9, set()),
        (range(18, 90), [99, 99, 99], set()),
        (range(100, 120), [0] * 5, set()),
        (range(100, 120), [900, 900, 900, 901, 901, 902, 902], set()),
        (range(100, 120), [6553.5] * 3, {6553.5}),
    ],
)
def test_codes_are_told_from_values(read, rng, scale, odd, codes):
    values = [*np.resize(scale, 150), *odd]
    table = read({name: rng.permutation(values) for name in "abc"})
    steps = with_automatic_steps(table, Settings())[0].steps
    assert {code for step in steps for code in step.codes} == codes


def test_given_codes_win():
    assert not parts_used(prepared(read_table(CASES / "code_99.csv", missing_codes=[]))) & {"codes"}


def test_only_a_long_tail_gets_a_logarithm(rng):
    columns = [
        rng.lognormal(3, 1.6, 400),
        np.r_[rng.lognormal(0, 0.4, 388), np.geomspace(4, 300, 12)],  # a thin tail
        rng.lognormal(3, 0.5, 400),
        np.r_[rng.normal(3, 1, 300).clip(0.1), rng.normal(40, 1, 100)],  # two clusters
        np.r_[rng.normal(70, 9, 399), 7000],  # a typo
        rng.lognormal(3, 1.6, 400) - 10,
    ]
    shifts = prepared(as_table(np.transpose(columns))).transform.log_shifts
    assert_array_equal(shifts, [0, 0, *[np.nan] * 4])


def test_a_new_row_with_a_zero_survives_an_automatic_logarithm(read):
    run = cluster(read_table(CASES / "skewed.csv"), Settings(method="fcm", c=3))
    new = read({"tools": [2000, 2000], "paint": [0, 20], "garden": [20, 20]})
    first, second = predict(run, new).partition.labels
    assert first == second


def test_counts_are_normalized_filtered_averaged_and_compared_by_shape(read, rng):
    table = read(counts(rng))
    run = cluster(table, Settings(c=2))
    assert run.prepared.transform.features == ("day0", "day2", "day4", "day8")
    kept = run.table.frame["class"].value_counts()
    assert (kept["up"], kept["down"]) == (200, 200)
    assert "silent" not in kept and kept.get("flat", 0) < 90
    rising = zscore([0, 1, 2, 3])
    assert_allclose(sorted(run.model.centers.tolist()), [rising, -rising], atol=0.15)
    # The table as read will do for the functions that take one.
    labels = run.partition().labels
    assert known_classes(table, run, labels).agreement.accuracy > 0.8
    assert describe(table, run, run.partition()).centers.shape == (2, 4)
    paragraph = " ".join(methods_paragraph(Project(table).with_run(run), run)[0])
    for words in ("median of ratios", "log2(x + 1)", "into 4 conditions", "Each observation was"):
        assert paragraph.count(words) == 1


def test_logarithms_of_different_depths_are_brought_to_one_level(read, rng):
    levels = rng.uniform(4, 14, (50, 1))
    table = read(dict(zip("abc", np.add(levels, [0, 2, -2]).T, strict=True)))
    assert_allclose(apply_steps(table, [Normalize("differences")]).frame, levels.repeat(3, axis=1))


def test_other_like_columns_are_compared_by_level(read, rng):
    sales = rng.lognormal(5, 1, (300, 1)) * rng.uniform(0.8, 1.2, (300, 6))
    table = read({"shop": [f"S{k}" for k in range(300)]} | {f"y{k}": sales[:, k] for k in range(6)})
    assert not prepared(table).transform.by_row
    results = {"gene": [f"G{k}" for k in range(300)], "base": sales[:, 0]}
    results |= {"change": rng.normal(size=300), "spread": rng.random(300)}
    assert not prepared(read(results)).transform.by_row


@pytest.mark.parametrize(
    ("stems", "spread", "is_expression"),
    [
        (("ctrl", "heat", "cold"), 2, True),
        (("T0_", "T4_", "T8_"), 2, True),
        (("math", "art", "sport"), 0.2, False),
        (("2021_", "2022_", "2023_"), 2, False),
    ],
)
def test_replicates_over_decades_are_expression(read, rng, stems, spread, is_expression):
    values = rng.poisson(rng.lognormal(6, spread, (60, 1)), (60, 9))
    names = [f"{stem}{copy}" for stem in stems for copy in (1, 2, 3)]
    table = read({"id": [f"x{k}" for k in range(60)], **dict(zip(names, values.T, strict=True))})
    assert prepared(table).transform.by_row == is_expression


def test_an_intensity_of_zero_is_a_gap(read, rng):
    shapes = np.array([[0, 1, 2, 3], [3, 2, 1, 0]]).repeat(2, axis=1)[np.arange(60) % 2]
    values = 2 ** (shapes + rng.uniform(18, 28, (60, 1)))
    values[np.arange(20), np.arange(20) % 8] = 0
    names = [f"LFQ intensity {hour}h_{copy}" for hour in (0, 2, 4, 8) for copy in (1, 2)]
    table = read(
        {"Protein": [f"P{k}" for k in range(60)], **dict(zip(names, values.T, strict=True))}
    )
    assert_allclose(prepared(table).matrix, zscore(shapes[:, ::2], axis=1), atol=0.01)


def test_a_step_with_the_callers_own_reason_is_never_taken_away():
    table = apply_steps(read_table(CASES / "skewed.csv"), [Log2(reason="Spending is skewed.")])
    result = prepared(table, automatic=False)
    assert result.table is table and not parts_used(result)


def test_a_column_of_mostly_limits_is_still_a_feature(read):
    table = read({"a": ["0.05L", "<MDL", "<0.1 U"] * 5 + [0.2, 0.4], "b": np.arange(17) / 3})
    assert_allclose(prepared(table).table.frame["a"], [0.025, 0.025, 0.05] * 5 + [0.2, 0.4])


def test_gaps_do_not_bend_a_profile(rng, tmp_path):
    shapes = np.array([[0, 1, 2, 3, 4, 5.0], [0, 3, 5, 5, 3, 0]])
    whole = shapes[np.arange(60) % 2] * rng.uniform(1, 3, (60, 1)) + rng.uniform(0, 99, (60, 1))
    values = whole.copy()
    values[np.arange(12), np.arange(12) // 2] = values[59, :4] = np.nan
    table = as_table(values)
    run = cluster(table, Settings(scale="row", c=2))
    assert run.prepared.rows.tolist() == list(range(59))
    assert_allclose(run.prepared.matrix, zscore(whole[:59], axis=1), atol=0.25)
    save_project(Project(table).with_run(run), tmp_path / "p.fcmw")
    again = predict(load_project(tmp_path / "p.fcmw").shown, table)
    assert_allclose(again.partition.memberships, run.partition().memberships)
    with pytest.raises(InputError, match="compared by shape"):
        prepared(table, missing="shape")


@pytest.mark.parametrize("logs", [{"log_skewed": True}, {"log": ("v0", "v1", "v2", "v3")}])
def test_all_zero_rows_have_no_shape(rng, logs):
    values = rng.lognormal(0, 2, (80, 4))
    values[:20] = 0
    result = prepared(as_table(values), scale="row", automatic=False, **logs)
    assert result.rows.tolist() == list(range(20, 80))
    assert_array_equal(result.transform.log_shifts, [values[20:].min()] * 4)


def test_what_is_set_wins(read, rng):
    skewed, genes = read_table(CASES / "skewed.csv"), read(counts(rng))
    assert np.isnan(prepared(skewed, log=["paint"]).transform.log_shifts).tolist() == [1, 0, 1]
    assert_array_equal(prepared(skewed, scale="none").matrix, skewed.frame[skewed.features])
    by_level = prepared(genes, scale="zscore")
    assert not by_level.table.steps and not by_level.transform.by_row
    assert prepared(apply_steps(genes, [Log2()])).table.steps == (Log2(),)
    assert len(prepared(genes, rows="1-5").rows) == 5
    assert prepared(genes, columns=genes.features[:6]).transform.features == (
        "day0",
        "day2",
        "day4",
    )
    combined = prepared(apply_steps(genes, [CombineReplicates("median")])).table
    assert [step.key for step in combined.steps].count("combine_replicates") == 1

    zeros = apply_steps(read_table(CASES / "below_detection.csv"), [FillLimits("zero")])
    assert prepared(zeros).table is zeros
    off = apply_steps(read_table(CASES / "code_99.csv"), [CodesAsGaps([99], enabled=False)])
    assert prepared(off).table is off


@pytest.mark.parametrize("name", ["code_99.csv", "typo.csv", "skewed.csv", "profiles_by_level.csv"])
def test_one_option_turns_all_of_it_off(name):
    table = read_table(CASES / name)
    result = prepared(prepared(table).table, automatic=False)
    assert_allclose(result.matrix, zscore(table.frame[table.features].to_numpy(float)))


@pytest.mark.parametrize("name", ["below_detection.csv", "skewed.csv", "typo.csv", "counts", "off"])
def test_a_run_is_repeated_exactly(name, read, rng, fcm, tmp_path):
    table = read_table(CASES / name) if name.endswith(".csv") else read(counts(rng, 240))
    if name == "off":
        table = prepared(table).table
        table = with_steps(table, [*table.steps[:-1], replace(table.steps[-1], enabled=False)])
    run = cluster(table, Settings(method="fcm", c=2))
    project, expected = (
        Project(table).with_run(run, keep_settings=True),
        run.partition().memberships,
    )
    for given in (table, run.table):
        assert_array_equal(cluster(given, run.settings).partition().memberships, expected)
    assert_allclose(predict(run, table.source).partition.memberships, expected)

    save_project(replace(project, settings=run.settings, sweeping=False), tmp_path / "p.fcmw")
    exec(as_python(project), names := {})
    assert_array_equal(names["memberships"], expected)
    result = (tmp_path / "results" / "memberships.csv").read_bytes()
    for words in (
        shlex.split(as_command(project, windows=False))[1:-2],
        ["run", "p.fcmw"],
        ["run", table.source.path, "--like", "p.fcmw"],
    ):
        fcm(*words, "--out", "again")
        assert (tmp_path / "again" / "memberships.csv").read_bytes() == result


def test_another_file_gets_the_same_logarithms(read, rng, fcm, tmp_path):
    fcm("run", CASES / "skewed.csv", "-c", 3, "--save", "p.fcmw")
    table = read({name: rng.uniform(20, 30, 40) for name in ("tools", "paint", "garden")})
    assert "logarithm of tools, paint, garden" in fcm("run", table.path, "--like", "p.fcmw")


def test_the_command_tells_what_it_would_do_and_how_to_refuse(fcm):
    remedy = command_line(["--automatic", "limits,expression,logs,flags,outliers"])
    assert remedy in fcm("inspect", CASES / "code_99.csv")
    assert "gaps" not in fcm("run", CASES / "code_99.csv", "-c", 2, "--automatic", "none")


@pytest.mark.parametrize("key", [key for key in SAMPLES if key != "profiles"])
def test_the_samples_need_nothing(key):
    assert not parts_used(prepared(SAMPLES[key].load()))


@pytest.mark.parametrize("name", ["pima", "s1", "s2", "a1", "a3", "unbalance"])
def test_clean_tables_need_nothing(shared, name):
    assert not parts_used(prepared(read_table(shared(f"datasets/{name}.csv"))))


def test_herbicides_below_the_limit_lie_below_the_detected_ones(shared):
    table = read_table(shared("raw/herbicides.csv"))
    result, undetected = prepared(table), table.frame["acetochlor"].isna()
    assert len(result.rows) == 184 and {"limits", "logs"} <= parts_used(result)
    assert set(result.table.frame["acetochlor"][undetected]) == {0.025}


def test_river_quality_has_no_splinters(shared):
    run = first_run(shared("raw/river_quality.csv"))
    assert run.partition().sizes.min() > 100
    assert run.prepared.far[run.table.frame["PH"].iloc[run.prepared.rows] > 20].all()


@pytest.mark.parametrize(("name", "conditions"), [("rna_counts", 12), ("expression_replicates", 6)])
def test_real_expression_is_clustered_by_shape(shared, name, conditions):
    run = cluster(read_table(shared(f"raw/{name}.txt")), Settings(c=4))
    assert run.model.centers.shape == (4, conditions) and run.prepared.transform.by_row
    assert run.partition().sizes.min() > 0.05 * len(run.prepared.rows) > 50
