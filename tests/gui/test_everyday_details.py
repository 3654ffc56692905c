"""Small things that a day's work runs into."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QLineEdit

from fcm_engine import Plan, Project, Settings, read_table, sweep_table
from fcm_engine.reading.read_options import Role
from fcm_gui.dialogs.paper import PaperDialog
from fcm_gui.pages.columns import LOG, RANGE, spelled_range
from fcm_gui.panels.inspector import find_rows


def tick(user, name):
    user.click_cell(user.panel.features, user.panel.features.names.index(name))


def test_history_is_in_order_of_c_whichever_run_finished_first(three_groups):
    table = read_table(three_groups)
    sweep = sweep_table(table, Settings(), Plan(cs=(2, 3, 4)))
    (series,) = sweep.series
    early = replace(sweep, series=(replace(series, runs={4: series.runs[4]}),))
    project = Project(table).with_sweep(early).with_sweep(sweep, replacing=early)
    assert [run.c for run in project.runs] == [2, 3, 4]


@pytest.mark.parametrize("way_back", ["untick", "none", "history"])
def test_coordinates_get_their_roles_back(user, way_back):
    user.open("field")
    user.run(2)
    names = [user.project.table.column_with(role) for role in (Role.X, Role.Y)]
    for name in names:
        tick(user, name)
    assert set(names) < set(user.project.table.features)
    if way_back == "untick":
        for name in names:
            tick(user, name)
    elif way_back == "none":
        user.click("None")
    else:
        user.run(2)
        user.session.show_run(user.project.runs[0])
    assert [user.project.table.column_with(role) for role in (Role.X, Role.Y)] == names
    assert ("map",) in user.offered_tabs()


def test_a_saved_project_remembers_the_role_of_a_ticked_column(user, tmp_path):
    user.open("field")
    x = user.project.table.column_with(Role.X)
    tick(user, x)
    user.open(user.export("Save project as…", tmp_path / "field.fcmw"))
    tick(user, x)
    assert user.project.table.column_with(Role.X) == x


def test_an_unticked_column_displaces_no_later_choice(user):
    user.open("field")
    x, other = user.project.table.column_with(Role.X), user.project.table.features[0]
    tick(user, x)
    user.session.change_roles({other: Role.X})
    tick(user, x)
    assert user.project.table.column_with(Role.X) == other


def test_a_new_table_starts_at_the_top_left(user, write):
    def scroll_bars():
        areas = [area for area in user.window.findChildren(QAbstractScrollArea) if area.isVisible()]
        return [bar for a in areas for bar in (a.verticalScrollBar(), a.horizontalScrollBar())]

    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 40))).add_prefix("v")
    user.open(write(frame))
    for bar in scroll_bars():
        bar.setValue(bar.maximum())
    assert sum(bar.value() > 0 for bar in scroll_bars()) >= 5
    user.open(write(frame + 1, "next.csv"))
    assert not any(bar.value() for bar in scroll_bars())


def test_log_boxes_show_the_skewed_columns_and_can_be_unticked(user, write):
    even = np.random.default_rng(0).normal(size=(3, 200))
    user.open(write({"a": np.exp(even[0]), "b": even[1] + 9, "c": np.exp(even[2])}))
    view = user.tab("data").columns

    def ticks():
        states = [view.model().index(k, LOG).data(Qt.ItemDataRole.CheckStateRole) for k in range(3)]
        return [Qt.CheckState(state) == Qt.CheckState.Checked for state in states]

    user.session.change_settings(log_skewed=True)
    user.settle()
    assert ticks() == [True, False, True]
    user.click_cell(view, 0, LOG)
    assert ticks() == [False, False, True]
    user.run(2)
    assert np.isnan(user.displayed.run.prepared.transform.log_shifts).tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (0.12345, 7.6543, "0.1235 … 7.654"),
        (-93.9812, -93.9713, "-93.981 … -93.971"),
        (1005120000, 1005134000, "1.00512e+09 … 1.00513e+09"),
        (-1.5e308, 1.5e308, "-1.5e+308 … 1.5e+308"),
        (0, 0, "0 … 0"),
    ],
)
def test_the_ends_of_a_range_can_be_told_apart(low, high, text):
    assert spelled_range(float(low), float(high)) == text


def test_a_long_range_gets_a_second_line(user, write):
    user.open(write({"people": [3002165, 104320459, 5000000], "score": [1.5, 2.5, 7.5]}))
    view = user.tab("data").columns
    assert view.rowHeight(0) >= 2 * view.fontMetrics().lineSpacing() > view.rowHeight(1)


def test_years_have_no_thousands_separator(user, write, tmp_path):
    born = [1969, 1970, 1971] * 10 + [1999, 2000, 2001] * 10
    user.open(write({"born": born, "score": [1.5] * 30 + [9.5] * 30}))
    assert user.tab("data").columns.model().index(0, RANGE).data() == "1969 … 2001"
    user.run(2)
    assert ["born", "1970", "2000"] in [line[:3] for line in user.tab("centers").table.texts()]
    assert "1970" in user.printed_texts(user.tab("clusters").scatter.figure)
    report = user.export("Report…", tmp_path / "report.html").read_text("utf-8")
    assert ">1970<" in report and "1,970" not in report and "1,969" not in report


def test_every_shortcut_works_in_every_text_box(clustered):
    user, fired = clustered, []
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)
    actions = [a for a in user.window.menuBar().findChildren(QAction) if a.shortcuts()]
    for action in actions:
        action.triggered.disconnect()
        action.triggered.connect(lambda _=False, action=action: fired.append(action))
        action.setEnabled(True)
    search, panel = user.window.workspace.inspector.search, user.panel
    for box in (search, panel.range.widget, panel.c.widget, user.legend.threshold):
        box.setFocus(Qt.FocusReason.MouseFocusReason)
        for action in actions:
            for keys in action.shortcuts():
                if keys != QKeySequence("Ctrl+V"):
                    (box.findChild(QLineEdit) or box).deselect()
                    QTest.keySequence(box, keys)
                    assert fired and fired.pop() is action, (box, keys)
    search.setFocus()
    QTest.keyClicks(search, "S01")
    for keys in ("Ctrl+A", "Ctrl+C", "End", "Ctrl+V", "Ctrl+V", "Ctrl+Z"):
        QTest.keySequence(search, keys)
    assert search.text() == "S01S01" and not fired


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("上海", [0]),
        ("北 京", [1]),
        ("ab12", [2]),
        ("ＮＥＷyork", [3]),
        ("海", [0, 4]),
        ("５", [4]),
    ],
)
def test_finding_ignores_spaces_width_and_case(write, typed, rows):
    names = ["上  海", "北\u3000京", "ＡＢ１２", "New\u00a0York", "海南"]
    table = read_table(write({"id": names, "a": [1.5, 2, 7, 4, 9], "b": [2.5, 1, 5, 8, 3]}))
    assert np.flatnonzero(find_rows(table, typed)).tolist() == rows


def test_the_papers_comparison_is_named_and_shows_its_progress(user):
    user.action("The paper's comparison").trigger()
    dialog = user.dialog(PaperDialog)
    assert "Zu and Li" in dialog.about.text() and dialog.progress.isVisible()
    assert dialog.table.texts()[0][:4] == ["Iris", "FCM", "3", "…"]
    dialog.reject()


def test_profiles_name_every_column_although_they_have_no_room_side_by_side(user, write):
    values = np.random.default_rng(0).normal(size=(60, 25))
    user.open(write(pd.DataFrame(values).add_prefix("Purchases of ")))
    user.run(2)
    ticks = user.tab("profiles").figure.laid_out().frames[-1].x_ticks
    assert ticks.is_upright and ticks.labels == [[f"Purchases of {k}"] for k in range(25)]
