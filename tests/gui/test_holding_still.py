"""No click moves a control as a side effect, and the window fits a small screen."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QListWidget,
    QTabBar,
    QWidget,
)

from fcm_engine.core.notices import Notice
from fcm_engine.core.wording import Text
from fcm_engine.methods.catalogue import METHODS
from fcm_engine.reading.read_options import Role
from fcm_gui.widgets.basic import FixedLabel

CONTROLS = QAbstractButton | QAbstractSpinBox | QComboBox | QListWidget | QTabBar
LONG = Text("{text}", text="A sentence that goes on and on. " * 30 + "The end.")


def places(user):
    window = user.window
    return {
        widget: widget.mapTo(window, QPoint())
        for widget in window.findChildren(QWidget)
        if isinstance(widget, CONTROLS) and widget.isVisible()
        if not window.notices.isAncestorOf(widget)
    }


def moved(user, before):
    user.settle()
    return [widget for widget, place in places(user).items() if before.get(widget, place) != place]


def test_notices_runs_and_selections_move_no_control(user, write):
    columns = {f"v{k}": [(row * (k + 3)) % 17 for row in range(40)] for k in range(30)}
    user.open(write({**columns, "gappy": [None, *(row * 7 % 19 for row in range(39))]}))
    user.tab("data")
    before = places(user)
    user.click("Fill with medians")
    user.session.alerts.show(LONG)
    assert not moved(user, before)
    user.run(3)
    user.tab("data")
    user.click_cell(user.legend.tree, 0)
    user.session.change_settings(m=1.5)
    assert "Out of date" in user.notices and not moved(user, before)


@pytest.mark.parametrize("language", ["English", "简体中文"])
def test_no_method_moves_a_setting(user, language):
    user.open("field")
    user.menu(language)
    before = places(user)
    for key in METHODS:
        user.session.change_settings(method=key)
        assert not moved(user, before), key
    user.session.change_settings(method="fcm")
    user.session.change_plan(methods=("fcm", "kmeans"))
    assert not moved(user, before)
    button = user.panel.fold.pos()
    user.click(user.panel.fold)
    assert user.panel.fold.pos() == button
    assert not user.panel.advanced.editors["rows"].widget.visibleRegion().isEmpty()


def test_another_run_from_the_history_moves_no_control_in_any_tab(user):
    user.open("iris")
    user.type(user.panel.range, "2..3")
    user.run()
    user.run(method="kmeans")
    user.run(3, method="pfcm")
    for keys in user.offered_tabs():
        user.tab(*keys)
        before = places(user)
        for run in user.project.runs[::2]:
            user.session.show_run(run)
            assert not moved(user, before), (keys, run.title)


def test_tabs_that_come_and_go_move_no_other(user):
    user.open("field")
    bar, tabs = user.window.workspace.tabs.tabBar(), user.window.workspace.tabs
    before = bar.tabRect(tabs.index_of("compare"))
    user.session.change_roles({user.project.table.column_with(Role.X): Role.IGNORED})
    assert ("map",) not in user.offered_tabs()
    assert bar.tabRect(tabs.index_of("compare")) == before


def test_an_error_comes_first_and_the_list_has_all_of_it(user, write):
    user.open(write({"a": [1.5, 7, 3] * 13 + [None], "b": [2.5, 9] * 20}))
    user.session.alerts.show(LONG)
    line = user.window.notices
    (text,) = [text for text in line.findChildren(FixedLabel) if text.isVisible()]
    assert text.is_cut and text.parent().property("tone") == "error"
    user.click("Show all")
    assert QApplication.activePopupWidget() is line.list
    (whole,) = [text for text in line.list.findChildren(QLabel) if text.text() == str(LONG)]
    assert whole.height() >= whole.heightForWidth(whole.width())
    assert whole.visibleRegion().boundingRect() == whole.rect()
    user.click("Fill with medians", line.list)
    assert user.project.settings.missing == "median" and not QApplication.activePopupWidget()


def test_a_doubt_about_the_reading_precedes_other_warnings(clustered):
    user = clustered
    doubt = Notice("doubt", Text("{text}", text="Is this a header?"), warning=True)
    user.session.edit(replace(user.project, table=replace(user.project.table, notices=(doubt,))))
    user.session.change_settings(m=1.5)
    user.settle()
    texts = [t.text() for t in user.window.notices.findChildren(FixedLabel) if t.isVisible()]
    assert texts[0] == "Is this a header?" and texts[1].startswith("Out of date")


@pytest.mark.parametrize("language", ["English", "简体中文"])
def test_every_tab_fits_a_small_screen_with_title_and_task_bars(user, language):
    desktop, title_bar = QRect(0, 0, 1366, 768 - 48), 32
    user.window.fit_into(desktop)
    user.open("field")
    user.run(2)
    user.run(3)
    user.click_cell(user.legend.tree, 0)
    user.menu(language)
    for keys in user.offered_tabs():
        user.tab(*keys)
        assert desktop.contains(user.window.geometry().adjusted(0, -title_bar, 0, 0)), keys
        assert user.window.rect().contains(user.window.statusBar().geometry())
        # Such screens are often scaled to 125%.
        needed = user.window.minimumSizeHint() * 1.25
        assert needed.width() <= desktop.width() and needed.height() <= desktop.height() - title_bar
