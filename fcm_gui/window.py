"""The main window."""

from PySide6.QtCore import QByteArray, QEvent, QMargins, QRect, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QCursor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QMainWindow, QMessageBox, QTableView, QTreeView

from fcm_engine.core.wording import tr
from fcm_engine.version import __version__
from fcm_gui import preferences
from fcm_gui.appearance import apply_preferences
from fcm_gui.control.documents import Documents
from fcm_gui.control.exports import Exports
from fcm_gui.control.fits import Fits
from fcm_gui.control.name_lists import ask_for_names
from fcm_gui.dialogs.file_dialogs import local_files
from fcm_gui.dialogs.paper import PaperDialog
from fcm_gui.manual.pages import TAB_TOPICS, TOUR
from fcm_gui.manual.viewer import ManualWindow
from fcm_gui.menus import Menus
from fcm_gui.pages.start import StartPage
from fcm_gui.panels.notices import NoticeBar
from fcm_gui.panels.status import StatusBar
from fcm_gui.plots.figure import Figure, MenuWanted
from fcm_gui.state.session import Session
from fcm_gui.widgets import theme
from fcm_gui.widgets.basic import boxed, column, popup_menu
from fcm_gui.widgets.shortcuts import ShortcutGuard
from fcm_gui.widgets.tables import CopyWanted
from fcm_gui.workspace import Workspace

_USUAL_SIZE = QSize(1440, 900)
_FRAME = QMargins(8, 40, 8, 8)  # room for a title bar and borders, unknown until the window shows


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        apply_preferences()
        self.session = Session()
        self.session.setParent(self)
        self.fits = Fits(self.session)
        self.documents = Documents(self, self.session, self.fits)
        self.exports = Exports(self, self.session, self.fits)
        self.workspace: Workspace | None = None
        self._may_close = False
        self.session.changed.connect(self._show_title)
        self.documents.opened.connect(self._show_opened)
        self._build()
        ShortcutGuard(self)
        self.resize(_USUAL_SIZE)
        self.restoreGeometry(QByteArray.fromBase64(preferences.recall("geometry", "").encode()))
        self.fit_into(self.screen().availableGeometry())

    def fit_into(self, desktop: QRect) -> None:
        """Keeps the window with its frame inside `desktop`, the screen less its task bar."""
        room = desktop.marginsRemoved(_FRAME)
        is_filling = self.isMaximized() or self.isFullScreen()
        if not is_filling and (self.width() > room.width() or self.height() > room.height()):
            fitted = QRect(room.topLeft(), self.size().boundedTo(room.size()))
            fitted.moveCenter(room.center())
            self.setGeometry(fitted)

    def run(self) -> None:
        if self.workspace and self.workspace.settings.confirm():
            self.fits.run()

    def undo(self) -> None:
        self.fits.stop_fit()
        self.session.undo()

    def redo(self) -> None:
        self.fits.stop_fit()
        self.session.redo()

    def find_row(self) -> None:
        if self.workspace:
            self.workspace.results.show()
            self.workspace.inspector.search.setFocus()

    def select_by_name(self) -> None:
        ask_for_names(self, self.session)

    def check_stability(self) -> None:
        if self.workspace:
            self.workspace.tabs.open("validity").open("stability")
            self.fits.check_stability()

    def toggle_results(self) -> None:
        if self.workspace:
            self.workspace.toggle_results()

    def visible_figures(self) -> list[Figure]:
        return [figure for figure in self.findChildren(Figure) if figure.isVisible()]

    def visible_tables(self) -> list[QAbstractItemView]:
        views = [*self.findChildren(QTableView), *self.findChildren(QTreeView)]
        return [view for view in views if view.isVisible() and view.accessibleName()]

    def prefer(self, name: str, value: str) -> None:
        """Views hold no state of their own worth keeping, so they are simply built anew."""
        preferences.remember(name, value)
        apply_preferences()
        self._build()
        self._close_manual()

    def _close_manual(self) -> None:
        if manual := self.findChild(ManualWindow):
            manual.close()

    def show_paper(self) -> None:
        PaperDialog(self, self.session.jobs).show()

    def show_manual(self, topic: str = "") -> None:
        """Without a topic, at the page for the tab on view."""
        topic = topic or (TAB_TOPICS[self.workspace.tabs.innermost_key] if self.workspace else TOUR)
        (self.findChild(ManualWindow) or ManualWindow(self)).show_topic(topic)

    def show_about(self) -> None:
        about = tr(
            "Fuzzy clustering for people with tables. Free software under the MIT licence, "
            "built on Qt (LGPL), pyqtgraph, NumPy, SciPy, pandas and numba."
        )
        QMessageBox.about(self, "FCM Workbench", f"FCM Workbench {__version__}\n\n{about}")

    def _build(self) -> None:
        self.setStyleSheet(theme.style_sheet())
        self.setMenuBar(Menus(self))
        self.setStatusBar(StatusBar(self.session, self.fits, self.exports))
        self._build_content(self.workspace.tabs.current_key if self.workspace else "data")
        self._show_title()

    def _build_content(self, tab: str) -> None:
        self.notices = NoticeBar(self.session, self.documents, self.fits, self.run)
        if self.session.is_open:
            self.workspace = Workspace(
                self.session, self.fits, self.exports.zones, self.notices, self.run
            )
            self.workspace.tabs.open(tab)
            self.setCentralWidget(self.workspace)
        else:
            self.setCentralWidget(boxed(column(self.notices, (StartPage(self.documents), 1))))

    def _show_opened(self) -> None:
        """New views keep no scroll position, zoom, sorting or search from the last table."""
        self.statusBar().clearMessage()
        tab = "clusters" if self.session.project.shown else "data"
        self._build_content("picture" if self.session.project.table.picture else tab)
        assert self.workspace
        self.workspace.settings.run_button.setFocus()

    def _show_title(self) -> None:
        name = self.session.name.replace("[*]", "")  # Qt shows unsaved work in that place.
        self.setWindowTitle(f"{name}[*] – FCM Workbench" if name else "FCM Workbench[*]")
        self.setWindowModified(self.session.has_unsaved_work)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowUnblocked and self.isVisible():
            self.activateWindow()  # Without a window manager, the keyboard stays with no window.
        return super().event(event)

    def customEvent(self, event: QEvent) -> None:
        if isinstance(event, CopyWanted):
            self.exports.copy_table(event.view)
        elif isinstance(event, MenuWanted):
            figure, menu = event.figure, popup_menu(event.figure)
            menu.addAction(tr("Copy figure"), lambda: self.exports.figures.copy(figure))
            menu.addAction(tr("Save figure…"), lambda: self.exports.figures.open_dialog(figure))
            if self.session.is_open:
                menu.addAction(tr("Select rows by name…"), self.select_by_name)
            menu.addAction(tr("Reset zoom"), figure.reset_zoom)
            menu.popup(QCursor.pos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.open_files(local_files(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self.documents.saving.before_closing(self._close_for_good)
        if not self._may_close:
            event.ignore()
            return
        preferences.remember("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.hide()
        self._close_manual()
        self.fits.abandon()
        self.session.player.load(None)
        self.session.jobs.shut_down()
        self.documents.recovery.remove()
        event.accept()
        self.closed.emit()

    def _close_for_good(self) -> None:
        self._may_close = True
        # Within a close event, that event goes on to close the window.
        QTimer.singleShot(0, self, lambda: self.isVisible() and self.close())
