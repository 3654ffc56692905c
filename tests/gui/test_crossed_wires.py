"""Edits, views and copies that must stay with the run and the table they belong to."""

import threading

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from fcm_engine import Project, Settings, cluster, load_project, read_table, save_project
from fcm_engine.choosing import series
from fcm_engine.choosing.plan import Plan
from fcm_gui.pages.columns import WEIGHT
from fcm_gui.plots.sheet import DATA


def open_editors(view):
    return [line for line in view.findChildren(QLineEdit) if line.isVisible()]


def test_a_name_being_typed_stays_with_its_run(clustered):
    user, first = clustered, clustered.displayed.run
    user.click("Rename")
    open_editors(user.legend.tree)[0].setText("Granite")
    user.session.change_settings(m=3.0)
    user.press("Ctrl+R")
    for editor in open_editors(user.legend.tree):
        user.type(editor, editor.text())
    user.settle()
    assert user.displayed.run is not first and not user.session.annotations.names
    assert user.project.annotations_of(first).names == {0: "Granite"}


def test_run_takes_a_weight_that_is_still_being_typed(user, three_groups):
    user.open(three_groups)
    user.session.change_settings(False, c=3)
    columns = user.tab("data").columns
    user.click_cell(columns, 1, WEIGHT)
    open_editors(columns)[0].setText("4")
    user.press("Ctrl+R")
    assert dict(user.displayed.run.settings.column_weights) == {"a": 4}


def test_alpha_changed_during_a_sweep_is_kept(user, three_groups, monkeypatch):
    go_on, solve = threading.Event(), series.solve_lowering_m

    def held(fit_data, settings):
        assert settings.c < 4 or go_on.wait(60)
        return solve(fit_data, settings)

    monkeypatch.setattr(series, "solve_lowering_m", held)
    user.open(three_groups)
    user.session.change_plan(sweeping=True, cs=(2, 3, 4))
    user.press("Ctrl+R", wait=False)
    user.wait_until(lambda: len(user.project.runs) == 2)
    user.session.change_plan(alpha=0.25)
    go_on.set()
    user.settle()
    assert [sweep.plan.alpha for sweep in user.project.sweeps] == [0.25]


def test_the_alpha_on_view_is_that_of_the_shown_sweep(user, three_groups):
    user.open(three_groups)
    user.session.change_plan(sweeping=True, cs=(2, 3, 4), alpha=0.25)
    user.run()
    user.click(user.panel.fold)
    user.button("Defaults").click()
    user.click(user.tab("validity", "count").all_indices)
    alpha = user.tab("validity", "count").form.editors["alpha"]
    assert float(alpha.line.text()) == user.project.sweeps[0].plan.alpha
    user.type(alpha, str(Plan().alpha))
    assert user.project.sweeps[0].plan.alpha == Plan().alpha


def test_the_recovery_copy_follows_a_second_pasted_table(user):
    recovery = user.window.documents.recovery
    for names in ("a\tb", "c\td"):
        QApplication.clipboard().setText(f"{names}\n1.5\t2\n3\t4.5\n5\t7\n")
        user.press("Ctrl+V")
        user.wait_until(lambda: not recovery._timer.isActive())
        user.settle()
    assert list(load_project(recovery.path).table.frame) == ["c", "d"]


def test_ticks_choose_the_columns_of_a_project_made_in_python(user, iris_file, tmp_path):
    table = read_table(iris_file)
    chosen = table.features[:3]
    save_project(Project(table, Settings(columns=chosen)), tmp_path / "made.fcmw")
    user.open(tmp_path / "made.fcmw")
    assert user.project.table.features == chosen and not user.window.isWindowModified()
    user.panel.features.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.run(2)
    assert list(user.displayed.run.settings.columns) == chosen[1:]


def test_a_column_named_like_a_result_sorts_by_its_own_values(user, write):
    x = np.arange(12.0)
    user.open(write({"a": x**2, "b": x * 1.5, "Membership": 20.5 - x}))
    user.run(2)
    rows = user.tab("data").rows
    rows.sort_by(rows.model().columnCount() - 1)
    user.settle()
    assert list(rows.order) == list(range(12))[::-1]


def test_all_rows_return_after_the_last_selected_one_is_clicked_off(clustered):
    user, page = clustered, clustered.tab("data")
    user.session.select_cluster(0)
    user.click(page.only_selected)
    user.click_cell(page.rows, 0)
    user.click_cell(page.rows, 0, keys=Qt.KeyboardModifier.ControlModifier)
    user.click(page.only_selected)
    assert len(page.rows.order) == 90


def test_runs_without_a_common_row_claim_no_agreement(clustered):
    clustered.run(2, rows="1-40")
    clustered.run(2, rows="41-90")
    assert not clustered.tab("compare").summary.isVisible()


def test_the_strip_of_rows_without_a_depth_is_empty(user, write):
    x = np.arange(40.0)
    user.open(write({"a": x**2, "b": x % 7 / 2, "depth": np.where(x < 20, x, np.nan)}))
    user.session.change_roles({"depth": "depth"})
    user.run(2)
    plot = user.tab("strip").figure.plot
    assert plot.marks(DATA)
    user.run(2, rows="21-40")
    assert not plot.marks(DATA)


def test_columns_in_the_order_of_a_command_are_not_out_of_date(user, iris_file, tmp_path):
    table = read_table(iris_file)
    settings = Settings(columns=table.features[2::-1], c=3)
    project = Project(table, settings, sweeping=False).with_run(cluster(table, settings))
    save_project(project, tmp_path / "made.fcmw")
    user.open(tmp_path / "made.fcmw")
    assert "Out of date" not in user.notices
    user.panel.features.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert "Out of date" in user.notices
    user.run()
    user.click_cell(user.window.workspace.history.list, 1)
    assert "Out of date" not in user.notices


def headless_rows():
    return "".join(f"{k * 1.1 + 1:.1f},{k % 5}.25,{k % 7}.5\n" for k in range(20))


def test_a_header_can_be_taken_after_a_role_has_changed(user, write):
    user.open(write(headless_rows()))
    user.panel.features.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.click("Use it as the header")
    assert len(user.project.table.frame) == 19, user.notices


def test_chosen_rows_do_not_outlast_a_reading_that_moves_them(user, write):
    user.open(write("a,b,c\nmm,kg,s\n" + headless_rows()))
    user.run(2, rows="1-10", m=3.0)
    user.window.documents.read_again({"unit_rows": 0})
    user.settle()
    assert len(user.project.table.frame) == 21
    assert (user.project.settings.rows, user.project.settings.m) == (None, 3.0)
