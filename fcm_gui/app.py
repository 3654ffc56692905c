"""Starting the window."""

import argparse
import gc
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fcm_engine.version import __version__

if TYPE_CHECKING:
    from fcm_gui.window import MainWindow

_NO_DISPLAY = (
    "FCM Workbench needs a display for its window, and there is none here.\n"
    "The fcm command does the same work without one: try `fcm --help` (.venv/bin/fcm in a clone)."
)
# In steps, between which the splash is repainted.
_NEEDED_NOW = (
    "numpy",
    "pyarrow",
    "pandas",
    "pyqtgraph",
    "fcm_engine.project.project",
    "fcm_gui.control.exports",
    "fcm_gui.window",
)
_NEEDED_SOON = (
    "fcm_engine.compute.kernels",
    "scipy.optimize",
    "scipy.spatial",
)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="fcm-gui", description="Opens FCM Workbench.")
    parser.add_argument("file", nargs="?", type=Path, help="a table or a project to open")
    parser.add_argument("--create-launcher", action="store_true", help="add a desktop launcher")
    parser.add_argument("--version", action="version", version=__version__)
    options = parser.parse_args(arguments)
    if options.create_launcher:
        from fcm_gui.launcher import create_launcher

        print(f"Created {create_launcher()}")
        return 0
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform not in ("win32", "darwin") and not has_display:
        print(_NO_DISPLAY, file=sys.stderr)
        return 2
    return _show_window(options.file)


def _show_window(file: Path | None) -> int:
    # Collection waits for the window's thread: a widget freed on a worker would crash Qt.
    gc.disable()
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    def explain_missing_display(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort with a core dump.
            print(_NO_DISPLAY, file=sys.stderr, flush=True)
            os._exit(2)
        print(message, file=sys.stderr)

    qInstallMessageHandler(explain_missing_display)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)

    from fcm_engine.core.assets import asset
    from fcm_gui.appearance import apply_preferences
    from fcm_gui.dialogs.messages import ErrorReporter, report_failed_start
    from fcm_gui.splash import Splash

    app.setApplicationName("FCM Workbench")
    app.setDesktopFileName("fcm-workbench")
    app.setWindowIcon(QIcon(str(asset("icon.svg"))))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    apply_preferences()
    splash = Splash()
    try:
        splash.load(_NEEDED_NOW)
        from fcm_gui.window import MainWindow

        window = MainWindow()
    except Exception as error:
        splash.close()
        report_failed_start(error)
        raise
    sys.excepthook = ErrorReporter(window).report
    window.closed.connect(app.quit)
    window.show()
    splash.close()
    window.activateWindow()  # Without a window manager, nothing else gives it the keyboard.
    if file:
        window.documents.open_file(file)
    keep_responsive(window)
    return app.exec()


def keep_responsive(window: MainWindow) -> None:
    """Loads the slow modules in the background, and keeps the interpreter's pauses short."""
    from PySide6.QtCore import QTimer

    from fcm_engine.core.monitor import Monitor
    from fcm_engine.core.wording import Text
    from fcm_gui.jobs import Task

    def load(monitor: Monitor) -> None:
        import_module("fcm_engine.reading.reader")
        from fcm_gui.compiling import reporting_compilation

        with reporting_compilation(monitor):
            for name in _NEEDED_SOON:
                import_module(name)

    def collect() -> None:
        young, middle, old = gc.get_count()
        if young > 2000:
            generation = 1 if middle > 5 else 0
            gc.collect(2 if old > 10 and window.session.jobs.is_idle else generation)

    gc.disable()
    gc.freeze()  # What is loaded by now stays for good, and need not be searched for cycles.
    sys.setswitchinterval(0.0005)  # Painting regains the interpreter after each call into Qt.
    collector = QTimer(window, interval=500)
    collector.timeout.connect(collect)
    collector.start()
    activity = Text("Getting ready")
    task = Task(window, load, lambda _: gc.freeze(), activity=activity, can_stop=False)
    QTimer.singleShot(0, window, lambda: window.session.jobs.start("kernels", task))
