import io
import json
import os
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from fcm_engine import (
    CsvStyle,
    Plan,
    Settings,
    __version__,
    export_results,
    load_project,
    sweep_table,
)
from fcm_engine.cli import commands, main
from fcm_engine.core.options import options_of
from fcm_engine.export.command_words import flag_of
from fcm_engine.reading.read_options import ReadOptions
from tests.engine.examples import IRIS, files_in, read_csv


def test_run_writes_what_python_writes(fcm, iris_project, tmp_path):
    out = fcm("run", IRIS, "--method", "fcm", "-c", 3, "--out", "command")
    export_results(iris_project, tmp_path / "python")
    assert files_in(tmp_path / "command") == files_in(tmp_path / "python")
    assert "accuracy 84.0%" in out
    assert "versicolor" in out


def test_without_c_it_sweeps_and_without_out_it_only_prints(fcm, tmp_path):
    assert "Recommended: c = " in fcm("run", IRIS, "--no-structure-check")
    assert not files_in(tmp_path)


def test_sweep_writes_the_scores_that_python_finds(fcm, iris_project, tmp_path):
    out = fcm("sweep", IRIS, "-c", "2..4,200", "-m", 1.5, "--out", ".", "--save", "p.fcmw")
    sweep = sweep_table(iris_project.table, Settings(m=1.5), Plan(cs=(2, 3, 4)))
    written = pd.read_csv("validity.csv", index_col="c")
    pd.testing.assert_frame_equal(written.loc[:4], sweep.scores, rtol=1e-12)
    assert json.loads((tmp_path / "summary.json").read_bytes())["c"] == sweep.recommended
    assert "c = 200 failed" in out
    assert "Left out: sse" in out
    assert load_project("p.fcmw").sweeps[0].structure.found


def test_sweep_takes_lists_of_m_and_methods(fcm, tmp_path):
    fcm("sweep", IRIS, "-c", "2,3", "-m", "1.5,2", "--method", "fcm,kmeans", "--out", ".")
    series = [(row["method"], row["m"]) for row in read_csv(tmp_path / "validity.csv")[::2]]
    assert series == [("fcm", "1.5"), ("fcm", "2"), ("kmeans", "")]


def test_noise_has_no_clear_clusters(fcm):
    pd.DataFrame(np.random.default_rng(0).random((150, 2))).add_prefix("v").to_csv(
        "n.csv", index=False
    )
    assert "No clear clusters" in fcm("sweep", "n.csv", "-c", "2..4")


def test_predict_uses_the_chosen_run_of_a_project(fcm, tmp_path):
    fcm("sweep", IRIS, "--method=fcm", "-c", "2..3", "--save", "p.fcmw", "--no-structure-check")
    assert "FCM, c = 3" in fcm("inspect", "p.fcmw")
    fcm("run", "p.fcmw", "-c", 3, "--out", "fit")
    fcm("predict", "p.fcmw", IRIS, "--run", 2, "--out", "new")
    fit, new = (read_csv(tmp_path / name / "memberships.csv") for name in ("fit", "new"))
    assert new == [row | {"far": "false"} for row in fit]
    assert "from 1 to 2" in fcm("predict", "p.fcmw", IRIS, "--run", 3, status=2)
    assert "already read" in fcm("run", "p.fcmw", "--decimal", "comma", status=2)


def test_textbook_and_class_column(fcm, tmp_path):
    (tmp_path / "t.csv").write_text("v,w\n1.5,1\n2.5,1\n8.5,2\n9.5,2\n")
    fcm("run", "t.csv", "-c", 2, "--textbook", "--class-column", "w", "--out", ".")
    summary = json.loads((tmp_path / "summary.json").read_bytes())
    expected = {"init": "random", "m": 2, "accelerate": False, "features": ["v"], "accuracy": 1}
    assert {key: summary[key] for key in expected} == expected


def test_help_has_every_declared_option(fcm):
    text = fcm("sweep", "--help")
    names = [*options_of(ReadOptions), *options_of(Settings), *options_of(CsvStyle), "alpha"]
    assert all(flag_of(name) in text for name in names)
    assert __version__ in fcm("--version")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-c 3 -m 1", "k-means"),
        ("-c 200", "distinct"),
        ("-c 2..5", "fcm sweep"),
        ("-c three", "whole number"),
        ("-c 3 --columns nope", "no column “nope”"),
        ("-c 3 --class-column nope", "no column “nope”"),
        ("-c 3 --method magic", "must be one of"),
        ("-c 3 --bogus", "--bogus"),
        ("-c 2 --cluster-names a,b,c", "3 names"),
        ("-c 2 --core-threshold 2", "from 0 to 1"),
        ("-c 2 --report .", "is a folder"),
        ("-c 2 --report out/centers.csv", "Two results"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(fcm, tmp_path, words, cause):
    assert cause in fcm("run", IRIS, "--out", "out", *words.split(), status=2)
    assert not list(tmp_path.iterdir())


def test_destinations_are_checked_before_the_work(fcm, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "cluster", pytest.fail)
    (tmp_path / "memberships.csv").write_bytes(IRIS.read_bytes())
    assert "never overwritten" in fcm("run", "memberships.csv", "-c", 3, "--out", ".", status=2)


@pytest.mark.parametrize(
    "words",
    ["--method kmeans -m 2", "--linkage ward", "--method mfcm --scale none", "--alpha 0.5"],
)
def test_an_option_without_effect_is_noted(fcm, words):
    fcm("run", IRIS, "-c", 2, *words.split())
    assert f"{words.split()[-2]} has no effect" in fcm.err


def test_a_late_failure_leaves_none_of_the_files(fcm, tmp_path, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(commands, "save_project", exhausted)
    assert "memory" in fcm("run", IRIS, "-c", 2, "--out", "out", "--save", "p.fcmw", status=2)
    assert not list(tmp_path.iterdir())


def test_ctrl_c_stops_cleanly(fcm, tmp_path, monkeypatch):
    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        return sweep_table(*arguments)

    monkeypatch.setattr(commands, "sweep_table", interrupted)
    assert "Stopped." in fcm("sweep", IRIS, "--out", "out", status=130)
    assert not list(tmp_path.iterdir())


def test_control_characters_and_chinese_on_an_ascii_console(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("钙,v\u202e\n1.5,1.5\n2.5,2.5\n8.5,8.5\n", "utf-8")
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["run", str(tmp_path / "t.csv"), "-c", "2", "--cluster-names", "\x1b[2Jgone"]) == 0
    assert main(["run", "--help"]) == 0
    text = console.buffer.getvalue().decode()
    assert "\\u9499" in text
    assert "\\x1b[2Jgone" in text
    assert "\x1b" not in text


def test_a_closed_pipe_still_gets_the_files_and_heavy_libraries_stay_unloaded(tmp_path):
    program = """
import sys
from fcm_engine.cli import main
status = main()
sys.exit(status or {"sklearn", "matplotlib", "PySide6"} & set(sys.modules) or 0)
"""
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-c", program, "run", IRIS, "-qc3", "--out", tmp_path]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
    assert len(files_in(tmp_path)) == 6


def test_paper_prints_a_row_for_each_set_and_method(fcm):
    out = fcm("paper", "--seeds", 1)
    assert (
        sum(line.startswith(("Iris", "Breast", "Wine", "WDBC")) for line in out.splitlines()) == 8
    )
    assert "--pima" in out


def test_a_project_brings_its_settings_and_options_override_them(fcm):
    def settings_of(*words):
        fcm(*words, "--save", "again.fcmw")
        project = load_project("again.fcmw")
        settings = project.shown.settings
        return settings.method, settings.seed, [run.c for run in project.runs]

    fcm("run", IRIS, "--method", "mfcm", "-c", 4, "--seed", 7, "--save", "one.fcmw")
    assert settings_of("run", "one.fcmw") == ("mfcm", 7, [4])
    assert settings_of("run", "one.fcmw", "--method", "kmeans") == ("kmeans", 7, [4])
    assert settings_of("run", "one.fcmw", "--default-settings", "-c", 2)[1:] == (0, [2])
    quick = "--no-structure-check"
    assert settings_of("sweep", "one.fcmw", "-c", "2,3", quick) == ("mfcm", 7, [2, 3])
    fcm("sweep", IRIS, "--method", "kmeans,fcm", "-c", "3,5", quick, "--save", "many.fcmw")
    assert settings_of("run", "many.fcmw", quick) == ("kmeans", 0, [3, 5, 3, 5])
    assert settings_of("sweep", "many.fcmw", "--method", "fcm", quick) == ("fcm", 0, [3, 5])
    assert settings_of("run", "many.fcmw", "-c", 2) == ("kmeans", 0, [2])
