import threading
import time
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from fcm_engine import FCM
from fcm_engine.choosing import series
from fcm_engine.core.threads import parallel_map
from fcm_engine.samples import SAMPLES
from fcm_gui.control import fits
from fcm_gui.dialogs.paper import PaperDialog
from fcm_gui.jobs import Task
from fcm_gui.plots.marks import Dots, Lines
from fcm_gui.plots.sheet import OVERLAY
from tests.driver import marks_of

ENDLESS = {"init": "random", "tol": 0, "max_iter": 1_000_000}


def start_endless_fit(user):
    user.session.change_settings(False, **ENDLESS)
    user.press("Ctrl+R", wait=False)
    player = user.session.player
    user.wait_until(lambda: player.film and player.film.is_live)


def test_first_run_sweeps_and_lands_on_the_recommended_c(user, three_groups):
    user.open(three_groups)
    user.press("Ctrl+R")
    assert [run.c for run in user.project.runs] == list(range(2, 11))
    assert user.displayed.run.c == 3 and "c = 3" in user.notices
    assert user.window.workspace.tabs.current_key == "clusters"
    user.click_at(user.tab("validity", "count").plots, 5, 0.2)
    assert user.displayed.run.c == 5
    user.click("All indices")
    user.click_cell(user.tab("validity", "count").table, 0)
    assert user.displayed.run.c == 2


def test_a_long_fit_streams_and_escape_stops_it(user):
    user.open("iris")
    start_endless_fit(user)
    first = user.session.player.frame.snapshot.iteration
    user.wait_until(lambda: user.session.player.frame.snapshot.iteration > first)
    scatter = user.window.workspace.tabs.open("clusters").scatter
    user.wait_until(lambda: marks_of(scatter.figure.plot, Dots, OVERLAY))
    assert user.panel.stop_button.isEnabled()
    user.press("Esc")
    assert not user.project.runs and user.session.player.film is None
    assert not user.panel.stop_button.isEnabled()


def test_a_fit_gives_way_while_the_window_is_behind(user, monkeypatch):
    user.open("iris")
    start_endless_fit(user)
    napped = threading.Event()
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: napped.set())
    with monkeypatch.context() as patch:
        patch.setattr("fcm_gui.jobs.time", clock)
        assert napped.wait(60)  # Waiting here keeps the window from its events.


def test_closing_in_mid_run_leaves_no_thread(user):
    user.open("iris")
    start_endless_fit(user)
    user.close()
    assert not any(thread.isRunning() for thread in user.threads())


def test_a_stopped_sweep_keeps_its_runs(user, monkeypatch):
    stopped, solve = threading.Event(), series.solve_lowering_m

    def held_at_five(fit_data, settings):
        if settings.c == 5:
            stopped.wait(60)
        return solve(fit_data, settings)

    monkeypatch.setattr(series, "solve_lowering_m", held_at_five)
    user.open("iris")
    user.press("Ctrl+R", wait=False)
    user.wait_until(lambda: len(user.project.runs) == 3)
    user.press("Esc", wait=False)
    stopped.set()
    user.settle()
    assert [run.c for run in user.project.runs] == [2, 3, 4]
    assert len(user.tab("validity", "count").table.texts()) == 3
    user.press("Ctrl+Z")
    assert not user.project.runs and user.displayed is None


def test_replay_moves_the_centers_and_the_heatmap(user):
    user.open("six_points")
    page, player = user.tab("clusters"), user.session.player

    def centers():
        marks = marks_of(page.scatter.figure.plot, Dots, OVERLAY)
        return [(float(dots.x), float(dots.y)) for dots in marks if dots.color != "paper"]

    final = centers()
    assert "71.469" in page.replay.caption.text()
    user.click_at(page.convergence.figure, 0, 90)
    assert player.position == 0 and np.allclose(centers(), [(3, 3), (4, 10)])
    user.click(page.replay.forward)
    assert player.position == 1 and centers() != final
    heatmap = user.tab("memberships").heatmap.figure.plot
    early = heatmap.marks()[0].rgba
    user.press("Ctrl+P")
    user.wait_until(lambda: player.position > 1)
    user.press("Esc")
    assert player.shows_result and not np.array_equal(heatmap.marks()[0].rgba, early)


def test_window_command_and_python_agree(user, iris_file, tmp_path):
    from fcm_engine.cli import main

    user.open(iris_file)
    user.run(3, scale="none")
    user.answers.append(tmp_path / "window")
    user.press("Ctrl+E")
    main(["run", str(iris_file), "-c", "3", "--scale", "none", "--out", "out", "--quiet"])
    exported = tmp_path / "window.csv"
    assert exported.read_bytes() == (tmp_path / "out/memberships.csv").read_bytes()
    frame = pd.read_csv(exported)
    model = FCM(3).fit(frame.iloc[:, :4].to_numpy())
    np.testing.assert_allclose(frame.filter(regex=r"membership_\d"), model.memberships_, atol=1e-9)


def test_a_changed_setting_marks_the_result_out_of_date(clustered, tmp_path):
    user = clustered
    user.choose(user.panel.parameters.editors["m"].widget, "1.5")
    assert "Out of date" in user.notices
    user.export("All tables as CSV…", tmp_path)
    assert '"m": 2.0' in (tmp_path / "summary.json").read_text("utf-8")
    user.click("Run", user.window.notices)
    assert user.displayed.run.m == 1.5 and "Out of date" not in user.notices
    user.click_cell(user.window.workspace.history.list, 1)
    assert user.displayed.run.m == 2 and "Out of date" not in user.notices


@pytest.mark.parametrize(
    ("name", "typed", "said"), [("m", "1", "k-means"), ("c", "many", "whole number")]
)
def test_a_mistyped_value_is_refused_and_nothing_runs(clustered, name, typed, said):
    user = clustered
    user.type({**user.panel.parameters.editors, "c": user.panel.c}[name], typed)
    user.press("Ctrl+R")
    assert said in user.notices and len(user.project.runs) == 1


def test_too_many_clusters_names_the_distinct_rows(user, write):
    user.open(write("a,b\n1,2\n3,1\n5,7\n9,2\n"))
    user.run(14)
    assert "4 distinct" in user.notices and not user.project.runs


def test_compared_values_show_outside_the_fold(user):
    user.open("iris")
    user.click(user.panel.fold)
    user.type(user.panel.compared.editors["ms"], "1.002, 2")
    user.type(user.panel.range, "2..3")
    user.click(user.panel.fold)
    user.run()
    page = user.tab("validity", "count")
    assert page.plots.plot.y_axis.names == ["m 1.002", "m 2"]
    for view in ("Against m", "Against c"):
        user.choose(page.view, view)
    user.click("Stop comparing")
    assert user.project.plan.ms == ()


def test_stability_is_told_in_words(clustered):
    clustered.menu("Check stability")
    lines = clustered.tab("validity", "stability").table.texts()
    assert [line[2] for line in lines] == [f"Cluster {k} is stable." for k in (1, 2, 3)]


@pytest.mark.parametrize("key", [key for key, s in SAMPLES.items() if s.group == "guided"])
def test_a_guided_sample_is_one_click(user, key):
    sample = SAMPLES[key]
    user.menu(str(sample.title))
    assert user.displayed and str(sample.guide) in user.notices
    assert "Out of date" not in user.notices


def test_the_paper_dialog_sets_both_methods_beside_the_published_c(user, monkeypatch):
    monkeypatch.setattr("fcm_engine.paper._SHIPPED", {"Iris": "iris"})
    user.menu("The paper's comparison")
    dialog = user.dialog(PaperDialog)
    assert len(dialog.table.texts()) == 2 and dialog.figure.plot.title == "Iris"


def test_an_unexpected_error_shows_details_and_keeps_the_work(clustered, monkeypatch, qapp):
    from fcm_gui.dialogs.messages import ErrorDialog, ErrorReporter

    user = clustered
    monkeypatch.setattr("sys.excepthook", ErrorReporter(user.window).report)
    monkeypatch.setattr(fits, "fit", lambda *_: 1 / 0)
    user.run(4)
    user.click("Copy details", user.dialog(ErrorDialog))
    assert "ZeroDivisionError" in qapp.clipboard().text()
    assert user.displayed.run.c == 3 and "Your work is unchanged" in user.notices


def test_centers_are_seen_to_travel_even_when_the_start_was_right(user, tmp_path):
    corners = np.repeat([[0, 0], [50, 0], [0, 50]], 30, axis=0)
    points = corners + np.random.default_rng(0).normal(size=corners.shape)
    np.savetxt(tmp_path / "apart.csv", points, delimiter=",", header="a,b", comments="")
    user.open(tmp_path / "apart.csv")
    user.run(3)
    page, player = user.tab("clusters"), user.session.player
    in_table_units = user.project.shown.prepared.transform.invert
    centers = np.array([in_table_units(frame.model.centers) for frame in player.film.frames])
    assert np.abs(centers - centers[-1]).max() > 25
    player.seek(0)
    assert "did no better" in page.replay.caption.text()
    assert player.film.frames[-1].model is user.project.shown.model


@pytest.mark.parametrize("method", ["fcm", "mfcm", "kmeans", "noise", "pfcm"])
def test_j_falls_all_the_way_and_other_attempts_wait_for_a_tick(user, method):
    user.open("iris")
    user.run(6, method=method)
    plot = user.tab("clusters").convergence.figure.plots[0]
    curve = marks_of(plot, Lines)[0].y
    assert curve[-1] == user.project.shown.objective < curve[0]
    assert np.diff(curve).max() <= 1e-9 * curve[0]
    assert len(marks_of(plot, Lines)) == 2  # the whole curve, and its part that has been played
    if others := user.session.player.film.others:
        user.click("Other attempts")
        assert len(marks_of(plot, Lines)) == 2 + len(others)


def test_a_job_stops_in_work_that_is_given_no_monitor(user):
    done = []

    def work(monitor):
        monitor.cancel()
        parallel_map(done.append, range(5))

    user.session.jobs.start("any", Task(user.window, work, done.append))
    user.settle()
    assert done == []
