"""Steps in the command, the exports, the project file, predictions and repeats."""

import json
import shlex
import zipfile

import numpy as np
import pandas as pd
import pytest

import fcm_engine as fcm
from fcm_engine.cli import main
from fcm_engine.export.command_words import command_line
from fcm_engine.export.report_methods import methods_paragraph
from tests.engine.steps.tables import CASES, after, table

COUNTS = CASES / "profiles_by_level.csv"
THREE = fcm.Settings(method="fcm", c=3)


def run(*words):
    assert main([*map(str, words)]) == 0


def fitted(working, settings=THREE):
    return fcm.Project(working).with_run(fcm.cluster(working, settings))


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def soils():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.lognormal(2, 1, (40, 3)).round(2), columns=["a", "b", "clay %"])
    frame.insert(0, "id", [f"{k:03}" for k in range(40)])
    frame.insert(1, "site", ["east", "west"] * 20)
    frame["quality"] = [1, 2, 3, 2] * 10
    frame.to_csv("soils.csv", index=False)
    frame.assign(id=frame["id"] + "x", a=frame["a"] * 2).to_csv("more.csv", index=False)
    return frame


@pytest.fixture
def every_step(soils):
    """A project with each step that keeps the rows as they are."""
    steps = [
        fcm.Stack(["more.csv"]),
        fcm.Rename({"b": "silt"}),
        fcm.KeepNames([*soils["id"][2:], "001x", "002x", "003x", "005x"]),
        fcm.Compute("r = `clay %` / mean(a)"),
        fcm.Compute("unused = 1 - a"),
        fcm.KeepLevels("quality", [2, 3]),
        fcm.KeepRows('site != "-"'),
        fcm.Normalize("totals", columns=["a", "silt"]),
        fcm.Log2(enabled=False),
        fcm.KeepMean(0.5),
        fcm.KeepSpread(0.1),
        fcm.KeepMostVarying(30),
        fcm.LogRatios(reason="They are parts."),
        fcm.ZScoresWithin("site"),
    ]
    source = fcm.read_table("soils.csv", roles={"quality": "ignored", "site": "ignored"})
    working = after(source, *steps[:5]).with_roles({"unused": "ignored"})
    return fitted(after(working, *steps[5:]))


def test_rows_that_are_not_kept_stay_in_the_export(soils):
    words = ["--compute", "ratio = a / `clay %`", "--keep", "quality >= 2", "--log2"]
    run("run", "soils.csv", *words, "--roles", "quality=ignored", "-c", 2, "--out", "out")
    rows = pd.read_csv("out/memberships.csv", dtype={"id": str})
    pd.testing.assert_frame_equal(rows[list(soils)], soils)
    assert rows["cluster"].notna().equals(soils["quality"] >= 2)
    kept = rows.dropna()
    np.testing.assert_allclose(kept["a_derived"], np.log2(kept["a"] + 1))
    np.testing.assert_allclose(kept["ratio"], np.log2(kept["a"] / kept["clay %"] + 1))


def test_chosen_rows_are_those_of_the_working_table(soils):
    project = fitted(after(fcm.read_table("soils.csv"), fcm.KeepRows("quality == 3")))
    lines = fcm.rows_as_text(project, np.arange(10) == 1).splitlines()
    assert [line.split("\t")[0] for line in lines[1:]] == ["006"]


def test_steps_apply_in_the_order_typed(soils, capsys):
    assert main(["run", "soils.csv", "--keep", "r > 1", "--compute", "r = a / b"]) == 2
    assert "Step 1 (Keep rows by value): The table has no column “r”" in capsys.readouterr().err
    assert main(["run", "soils.csv", "--step-series", "x"]) == 2
    assert "must follow one of: --combine-replicates" in capsys.readouterr().err
    assert main(["run", "soils.csv", "--widen", "id,a"]) == 2


def test_the_command_offers_to_widen_and_does(capsys):
    run("inspect", CASES / "long_format.csv")
    assert command_line(["--widen", "id,year,score"]) in capsys.readouterr().out
    run("run", CASES / "long_format.csv", "--widen", "id,year,score", "-c", 2, "--out", "out")
    rows = pd.read_csv("out/memberships.csv")
    assert rows["id"].tolist() == [f"p{k}" for k in range(1, 15)]
    assert rows["cluster"].value_counts().tolist() == [7, 7]


def test_a_saved_project_keeps_its_steps_and_stacked_files(every_step, tmp_path):
    project = every_step.with_table(fcm.with_steps(every_step.table, every_step.steps[:3]))
    fcm.save_project(project, "p.fcmw")
    for name in ("soils.csv", "more.csv"):
        (tmp_path / name).unlink()
    loaded = fcm.load_project("p.fcmw")
    old = loaded.runs[0]
    assert not loaded.is_current(old)
    assert old.table.steps[1:] == every_step.steps[1:]
    assert old.table.features == every_step.table.features
    pd.testing.assert_frame_equal(old.table.frame, every_step.table.frame)
    assert fcm.rows_as_text(loaded.showing(old), None) == fcm.rows_as_text(every_step, None)


def test_a_project_cannot_name_a_file_to_stack(every_step):
    fcm.save_project(every_step, "p.fcmw")
    with zipfile.ZipFile("p.fcmw") as old, zipfile.ZipFile("edited.fcmw", "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith("table.json") and "steps" in (record := json.loads(content)):
                record["steps"][0]["asked"]["files"] = ["more.csv"]
                content = json.dumps(record)
            new.writestr(name, content)
    with pytest.raises(fcm.InputError, match="damaged"):
        fcm.load_project("edited.fcmw")


def test_no_export_replaces_a_stacked_file(every_step):
    with pytest.raises(fcm.InputError):
        fcm.export_memberships(every_step, "more.csv")


def test_the_copied_command_and_python_repeat_the_steps(every_step, tmp_path):
    fcm.export_results(every_step, "expected")
    expected = (tmp_path / "expected/memberships.csv").read_bytes()
    result = tmp_path / "results/memberships.csv"
    run(*shlex.split(fcm.as_command(every_step, windows=False))[1:])
    assert result.read_bytes() == expected
    result.unlink()
    exec(fcm.as_python(every_step), {})
    assert result.read_bytes() == expected


def test_the_methods_paragraph_tells_the_steps_in_order():
    steps = [fcm.Normalize(), fcm.KeepMean(500), fcm.Log2(), fcm.CombineReplicates()]
    project = fitted(after(fcm.read_table(COUNTS), *steps))
    text = " ".join(methods_paragraph(project, project.shown)[0])
    kept = f"That left {len(project.table.frame)} of 54 rows"
    parts = ["median of ratios", "at least 500", kept, "log2(x + 1)", "4 conditions: h0, h6, h12"]
    assert [text.index(part) for part in parts] == sorted(map(text.index, parts))


def test_a_few_fitted_rows_are_predicted_as_they_were_fitted(every_step, soils):
    rows = pd.read_csv("soils.csv", dtype=str)[4:12]
    rows.rename(columns={"a": "A (new)"}).to_csv("new.csv", index=False)
    fcm.save_project(every_step, "p.fcmw")
    assert main(["predict", "p.fcmw", "new.csv"]) == 2
    run("predict", "p.fcmw", "new.csv", "--rename", "A (new)=a", "--out", "new")
    fcm.export_results(every_step, "old")
    old, new = (pd.read_csv(f"{folder}/memberships.csv") for folder in ("old", "new"))
    assert new["membership_1"].count() >= 4
    np.testing.assert_allclose(new["membership_1"], old["membership_1"][4:12])


def test_no_step_is_applied_twice_to_the_working_table_or_to_its_export():
    project = fitted(after(fcm.read_table(COUNTS), fcm.Log2(), fcm.CombineReplicates()))
    fcm.export_memberships(project, "rows.csv")
    expected = project.shown.partition().memberships
    for rows in (project.table, project.source, fcm.read_new_rows(project.table, "rows.csv")):
        np.testing.assert_allclose(fcm.predict(project.shown, rows).partition.memberships, expected)


def test_new_rows_may_lack_what_only_a_filter_reads(soils):
    source = fcm.read_table("soils.csv", roles={"quality": "ignored", "site": "ignored"})
    project = fitted(after(source, fcm.KeepRows("quality > 1"), fcm.Log2()))
    new = table(a=[1.5, 2.5], b=["3.5", "lost"], **{"clay %": [1.5, 2.5]})
    prediction = fcm.predict(project.shown, new)
    assert {"step_skipped", "stray_cells"} <= {notice.kind for notice in prediction.notices}
    assert len(prediction.far) == 2


@pytest.mark.parametrize("by", ["ratios", "totals"])
def test_new_samples_are_normalized_and_turned_like_the_fitted_ones(by):
    steps = [fcm.KeepMostVarying(30), fcm.Normalize(by), fcm.Log2(), fcm.Transpose()]
    source = fcm.read_table(COUNTS)
    project = fitted(after(source, *steps))
    old = source.frame[::-1]
    new = table(gene=old["gene"].tolist(), deep=(old["h6_rep1"] * 3).tolist())
    memberships = fcm.predict(project.shown, new).partition.memberships
    np.testing.assert_allclose(memberships, project.shown.partition().memberships[[3]], atol=1e-9)


def test_a_new_subject_is_widened_to_the_fitted_columns():
    source = fcm.read_table(CASES / "long_format.csv")
    project = fitted(after(source, fcm.Widen("id", "year", "score")), fcm.Settings(c=2))
    new = table(id=["new"] * 4, year=[2023, 2022, 2021, 2020], score=[8.3, 6.7, 3.5, 1.8])
    memberships = fcm.predict(project.shown, new).partition.memberships
    np.testing.assert_allclose(memberships, project.shown.partition().memberships[:1])


def test_an_analysis_is_repeated_on_another_file(soils, capsys):
    words = ["--compute", "r = a / b", "--keep", "quality > 1", "--zscores-within", "site"]
    words += ["--roles", "quality=ignored,b=ignored,site=ignored", "--scale", "robust", "-c", 4]
    run("run", "soils.csv", *words, "--save", "p.fcmw")
    run("run", "more.csv", *words, "--out", "typed")
    other = pd.read_csv("more.csv").rename(columns={"b": "B2"}).assign(extra=np.arange(40) / 3)
    other.to_csv("other.csv", index=False)
    assert main(["run", "other.csv", "--like", "p.fcmw"]) == 2
    assert "lacks 1 column that the model needs: b" in capsys.readouterr().err
    run("run", "other.csv", "--like", "p.fcmw", "--rename", "B2=b", "--out", "like")
    typed, like = (pd.read_csv(f"{folder}/memberships.csv") for folder in ("typed", "like"))
    np.testing.assert_array_equal(like["membership_4"], typed["membership_4"])


def test_a_repeat_takes_other_samples_and_learns_anew():
    steps = [fcm.Normalize(), fcm.CombineReplicates(groups={"h0_rep1": ""})]
    project = fitted(after(fcm.read_table(COUNTS), *steps))
    other = table(gene=[*"abc"], d2_1=[1, 2, 4], d2_2=[2, 4, 8], d1_1=[4, 8, 16], d1_2=[1, 2, 4])
    repeated = fcm.repeat_on(project, other)
    assert repeated.table.features == ["d1", "d2"]
    np.testing.assert_allclose(repeated.table.frame["d1"], repeated.table.frame["d2"])
    assert (repeated.settings.c, repeated.settings.columns, repeated.runs) == (3, None, ())


def test_settings_let_go_of_columns_and_rows_that_steps_remove(soils):
    settings = fcm.Settings(log=["a", "b"], column_weights={"b": 2}, rows="1-20")
    project = fcm.Project(fcm.read_table("soils.csv"), settings)
    project = project.with_table(after(project.table, fcm.Rename({"b": "c"})))
    assert project.settings == fcm.Settings(log=["a"], rows="1-20")
    assert project.with_table(after(project.table, fcm.KeepRows("a > 5"))).settings.rows is None
