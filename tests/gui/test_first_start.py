import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numba
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton

from fcm_engine.core import memory
from fcm_engine.core.monitor import Monitor
from fcm_gui.compiling import reporting_compilation
from fcm_gui.jobs import Task
from fcm_gui.pages.columns import REASON
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.widgets.basic import FixedLabel

_START = """
import os, sys
from fcm_gui import app, splash

def report(name):
    from PySide6.QtWidgets import QApplication
    shown = [type(w).__name__ for w in QApplication.topLevelWidgets() if w.isVisible()]
    print(shown, sorted({"numpy", "pandas", "numba", "pyqtgraph"} & set(sys.modules)), flush=True)
    os._exit(0)

splash.import_module = report
app.main([])
"""


def test_the_splash_is_up_before_anything_slow_is_imported():
    ended = subprocess.run(
        [sys.executable, "-c", _START],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
    )
    assert ended.stdout.strip() == "['Splash'] []", ended.stderr


def test_compiling_is_reported_only_when_it_happens():
    reports = []
    double = numba.njit(lambda number: 2 * number)
    with reporting_compilation(Monitor(lambda text, *_: reports.append(str(text)))):
        assert double(1) + double(2) == 6
    assert reports == ["First start only: compiling for this computer, part 1"]


def test_a_run_that_waits_for_the_kernels_says_so(user):
    user.open("iris")
    ready = threading.Event()
    user.session.jobs.start("kernels", Task(user.window, lambda _: ready.wait(), lambda _: None))
    user.window.run()
    waiting = user.notices
    ready.set()
    user.settle()
    assert "compiles for this computer" in waiting and "compiles" not in user.notices


def test_a_project_that_waits_for_the_kernels_does_not_ask_for_a_run(user, monkeypatch):
    user.open("iris")
    user.run(3)
    path = user.export("Save project", "iris.fcmw")
    ready, derive = threading.Event(), DisplayedRun.of
    monkeypatch.setattr(DisplayedRun, "of", lambda *given: ready.wait() and derive(*given))
    user.window.documents.open_file(path)

    def texts():
        page = user.window.workspace.tabs.currentWidget()
        return [label.text() for label in page.findChildren(QLabel) if label.isVisible()]

    try:
        user.wait_until(lambda: texts() == ["Getting ready…"], seconds=30)
    finally:
        ready.set()
    user.settle()
    assert "Getting ready…" not in texts()


def test_the_start_page_has_the_users_files_before_one_example_of_each_kind(launch, iris_file):
    launch().open(iris_file)
    user = launch()
    buttons = user.window.centralWidget().findChildren(QPushButton)
    buttons.sort(key=lambda button: button.mapTo(user.window, button.rect().topLeft()).y())
    titles = [button.text() or button.accessibleName() for button in buttons]
    assert titles[:2] == ["Open your file…", "iris.csv"] and len(titles) == 8
    user.click("Survey answers")
    user.run()
    assert user.displayed.run.c == 3 and len(user.project.table.features) == 8


def test_the_notice_after_a_first_run_is_whole_and_offers_the_alternatives(user):
    user.open("iris")
    user.run()
    sweep = user.project.sweep_of(user.project.shown)
    recommended, other, *_ = sweep.alternatives
    texts = [text for text in user.window.notices.findChildren(FixedLabel) if text.isVisible()]
    assert "Recommended" in texts[0].text() and not texts[0].is_cut
    for run in (other, recommended):
        user.click(str(sweep.describe(run)), user.window.notices)
        assert user.project.shown is run


def test_the_column_table_needs_no_sideways_scrolling_to_show_its_reasons(user):
    user.open("survey")
    view = user.tab("data").columns
    assert view.horizontalScrollBar().maximum() == 0
    for line in range(3):
        cell = view.model().index(line, REASON)
        room = view.visualRect(cell).adjusted(4, 0, -4, 0)
        needed = view.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, cell.data())
        assert needed.height() <= room.height()


def test_a_refusal_for_memory_can_be_overridden(user, iris_file, monkeypatch):
    monkeypatch.setenv("FCM_MEMORY_GB", "")  # so that the override ends with the test
    scarce = SimpleNamespace(available=50, active=0)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: scarce)
    user.open(iris_file)
    assert user.project is None
    user.click("Stop checking memory")
    user.open(iris_file)
    assert len(user.project.table.frame) == 150
