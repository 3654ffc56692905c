"""A first visit to the installed program, in its real window. scripts/test-windows runs it.

Usage: the installed python.exe journey.py FOLDER SCREENSHOTS
"""

import gc
import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QApplication

import fcm_engine
from fcm_engine.core.assets import asset
from fcm_engine.core.wording import tr
from fcm_gui import preferences
from fcm_gui.manual.viewer import ManualWindow

sys.path.append(str(Path(__file__).parents[2]))  # Last, so that the installed program is used.
from tests.driver import Driver, keep_files_in

NAMES = ["萼片长", "萼片宽", "花瓣长", "花瓣宽", "品种"]


class Visitor(Driver):
    def wait_until(self, condition, seconds=900):
        """The first Run compiles the kernels, perhaps under Wine on a busy machine."""
        super().wait_until(condition, seconds)


def photograph(user, name):
    user.settle()
    assert user.window.grab().save(str(screenshots / f"{name}.png"))
    print(name, flush=True)


def shows_a_box(text, font):
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return any(0 in run.glyphIndexes() for run in layout.glyphRuns())


def open_run_export_and_save():
    iris = pd.read_csv(asset("samples", "iris.csv")).set_axis(NAMES, axis=1)
    iris["品种"] = np.repeat(["山鸢尾", "变色鸢尾", "维吉尼亚鸢尾"], 50)
    iris.to_csv("鸢尾 花.csv", encoding="gbk", index=False)
    user = Visitor.launch()
    photograph(user, "start")
    user.open(folder / "鸢尾 花.csv")
    assert list(user.project.table.features) == NAMES[:4]
    photograph(user, "data")
    user.run()
    photograph(user, "first-run")
    user.run(3, method="fcm")
    assert round(user.displayed.run.objective, 2) == 100.42  # as on Linux

    exported = pd.read_csv(user.export("Memberships…", "隶属 度.csv"))
    assert exported["品种"].equals(iris["品种"]) and exported.cluster[:50].nunique() == 1
    workbook = user.export("All tables as an Excel workbook…", "结果.xlsx")
    assert 150 in map(len, pd.read_excel(workbook, None, engine="calamine").values())
    assert "花瓣长" in user.export("Report…", "报告.html").read_text("utf-8")
    assert user.export("Report for Word…", "报告.docx").stat().st_size
    user.export("Save project", "鸢尾 项目.fcmw")
    memberships = user.displayed.partition.memberships.copy()
    assert not user.dispose()
    return memberships


def reopen_in_chinese(memberships):
    preferences.remember("language", "zh_CN")
    user = Visitor.launch()
    user.open(folder / "鸢尾 项目.fcmw")
    assert user.action(tr("Run")).text() == "运行"
    assert np.allclose(user.displayed.partition.memberships, memberships, rtol=0, atol=1e-12)
    for keys in user.offered_tabs():
        if keys[0] != "validity":
            user.tab(*keys)
            photograph(user, f"reopened-{keys[0]}")
    assert not shows_a_box("簇 1 (2)…", user.window.font())
    user.tab("data")
    user.press("F1")
    assert "窗口导览" in user.dialog(ManualWindow).view.toPlainText()
    assert not user.dispose()


def find_coordinate_systems():
    """PROJ opens its database by a path that is not ASCII here."""
    from rasterio.warp import transform

    (east,), (north,) = transform("EPSG:4326", "EPSG:32650", [117], [0])
    assert np.allclose([east, north], [500_000, 0], atol=1e-3)  # the zone's origin


def fail(*error):
    """Qt would only print an error in a slot or a paint."""
    sys.__excepthook__(*error)
    sys.stderr.flush()
    os._exit(1)


if __name__ == "__main__":
    folder, screenshots = map(Path, sys.argv[1:])
    assert Path(fcm_engine.__file__).is_relative_to(sys.prefix)
    os.chdir(folder)
    sys.excepthook = fail
    gc.disable()
    app = QApplication([])
    assert app.platformName() == "windows"
    keep_files_in(folder / "preferences")
    find_coordinate_systems()
    reopen_in_chinese(open_run_export_and_save())
