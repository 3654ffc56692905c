"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QMenu, QMenuBar

from fcm_engine.core.wording import LANGUAGES, tr
from fcm_engine.explain.surface import is_mapped
from fcm_engine.samples import SAMPLES
from fcm_gui import preferences
from fcm_gui.control.documents import Documents
from fcm_gui.control.exports import Exports
from fcm_gui.control.fits import Fits
from fcm_gui.plots.figure import Figure
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import add_choice


class Commands(Protocol):
    """What the menus need of the window."""

    session: Session
    documents: Documents
    fits: Fits
    exports: Exports

    def close(self) -> bool: ...
    def run(self) -> None: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def find_row(self) -> None: ...
    def select_by_name(self) -> None: ...
    def check_stability(self) -> None: ...
    def toggle_results(self) -> None: ...
    def visible_figures(self) -> list[Figure]: ...
    def visible_tables(self) -> list[QAbstractItemView]: ...
    def prefer(self, name: str, value: str) -> None: ...
    def show_paper(self) -> None: ...
    def show_manual(self, topic: str = "") -> None: ...
    def show_about(self) -> None: ...


class Menus(QMenuBar):
    def __init__(self, window: Commands) -> None:
        super().__init__()
        self._window, self._session = window, window.session
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self._file(self.addMenu(tr("&File")))
        self._edit(self.addMenu(tr("&Edit")))
        self._run(self.addMenu(tr("&Run")))
        self._export(self.addMenu(tr("E&xport")))
        self._view(self.addMenu(tr("&View")))
        self._help(self.addMenu(tr("&Help")))
        self._session.changed.connect(self._refresh)
        self._session.selection_changed.connect(self._refresh)
        self._refresh()

    def _has_table(self) -> object:
        return self._session.is_open

    def _has_result(self) -> object:
        return self._session.is_open and self._session.project.shown

    def _has_map(self) -> object:
        return self._has_result() and is_mapped(self._session.project.table)

    def _has_raster(self) -> object:
        return self._has_map() and self._session.project.table.raster

    def _has_selection(self) -> object:
        return self._session.selection is not None

    def _add(
        self,
        menu: QMenu,
        text: str,
        command: Callable[[], object],
        keys: str = "",
        when: Callable[[], object] | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        action.triggered.connect(lambda: command())
        if when:
            self._conditions[action] = when
        return action

    def _add_menu(self, menu: QMenu, title: str, when: Callable[[], object]) -> QMenu:
        submenu = menu.addMenu(title)
        self._conditions[submenu.menuAction()] = when
        return submenu

    def _file(self, menu: QMenu) -> None:
        documents, add = self._window.documents, partial(self._add, menu)
        add(tr("Open…"), documents.choose_file, "Ctrl+O")
        add(tr("Open with import options…"), partial(documents.choose_file, True), "Ctrl+Shift+O")
        self._recent = menu.addMenu(tr("Recent files"))
        self._recent.aboutToShow.connect(self._list_recent)
        samples = menu.addMenu(tr("Samples"))
        for sample in SAMPLES.values():
            self._add(samples, str(sample.title), partial(documents.open_sample, sample))
        add(tr("Paste cells as a table"), documents.paste, "Ctrl+V")
        add(tr("Import options…"), documents.change_reading, "Ctrl+I", lambda: documents.source)
        menu.addSeparator()
        save = documents.saving.save
        add(tr("Save project"), save, "Ctrl+S", self._has_table)
        add(tr("Save project as…"), partial(save, rename=True), "Ctrl+Shift+S", self._has_table)
        menu.addSeparator()
        add(tr("Quit"), self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        window, session, add = self._window, self._session, partial(self._add, menu)
        add(tr("Undo"), window.undo, "Ctrl+Z", lambda: session.can_undo)
        add(tr("Redo"), window.redo, "Ctrl+Y; Ctrl+Shift+Z", lambda: session.can_redo)
        menu.addSeparator()
        add(tr("Find a row"), window.find_row, "Ctrl+F", self._has_table)
        add(tr("Select rows by name…"), window.select_by_name, "Ctrl+Shift+F", self._has_table)
        add(tr("Clear selection"), partial(session.select, None), "Ctrl+D", self._has_selection)
        add(tr("Copy selected rows"), window.exports.copy_selection, "Ctrl+C", self._has_selection)
        self._tables = self._add_menu(menu, tr("Copy table"), self._has_table)
        self._tables.aboutToShow.connect(self._list_tables)
        menu.addSeparator()
        add(tr("Copy as command"), window.exports.copy_command, when=self._has_result)
        add(tr("Copy as Python"), window.exports.copy_python, when=self._has_result)

    def _run(self, menu: QMenu) -> None:
        window, fits, add = self._window, self._window.fits, partial(self._add, menu)
        add(tr("Run"), window.run, "Ctrl+R", self._has_table)
        add(tr("Stop"), fits.stop, "Esc")
        add(tr("Play or pause"), self._session.player.toggle, "Ctrl+P", self._has_result)
        menu.addSeparator()
        add(tr("Cluster the selected rows"), fits.run_selected, when=self._has_selection)
        add(tr("Check stability"), window.check_stability, when=self._has_result)
        add(tr("Apply the model to a new table…"), window.exports.predict, when=self._has_result)
        add(tr("Repeat on another file…"), window.documents.repeat, when=self._has_table)
        menu.addSeparator()
        add(tr("The paper's comparison"), window.show_paper)

    def _export(self, menu: QMenu) -> None:
        exports, add = self._window.exports, partial(self._add, menu, when=self._has_result)
        add(tr("Memberships…"), exports.memberships, "Ctrl+E")
        add(tr("Selected rows…"), exports.selection, when=self._has_selection)
        add(tr("A list of members for each cluster…"), exports.member_lists)
        add(tr("All tables as CSV…"), exports.all_tables, "Ctrl+Shift+E")
        add(tr("All tables as an Excel workbook…"), exports.workbook)
        add(tr("Report…"), exports.report)
        add(tr("Report for Word…"), exports.word_report)
        add(tr("Zones…"), exports.zones.export, when=self._has_map)
        add(tr("Rasters…"), exports.rasters, when=self._has_raster)
        self._pictures = self._add_menu(menu, tr("Picture"), self._has_result)
        self._add(self._pictures, tr("Labels…"), exports.labels)
        self._add(self._pictures, tr("In the centers' colors…"), exports.segmented)
        self._add(self._pictures, tr("Masks and memberships…"), exports.masks)
        self._figures = self._add_menu(menu, tr("Figure"), self._has_result)
        self._figures.aboutToShow.connect(self._list_figures)
        menu.addSeparator()
        add(tr("CSV format…"), exports.choose_csv_style, when=None)

    def _view(self, menu: QMenu) -> None:
        self._add(menu, tr("Results panel"), self._window.toggle_results, "F9", self._has_table)
        themes = {"light": tr("Light"), "dark": tr("Dark")}
        for name, title, choices in (
            ("theme", tr("Theme"), themes),
            ("language", "Language / 语言", LANGUAGES),
        ):
            submenu, group = menu.addMenu(title), QActionGroup(self)
            for key, text in {"system": tr("As the system"), **choices}.items():
                prefer = partial(self._window.prefer, name, key)
                is_chosen = key == preferences.recall(name, "system")
                group.addAction(add_choice(submenu, text, prefer, is_chosen))

    def _help(self, menu: QMenu) -> None:
        show, add = self._window.show_manual, partial(self._add, menu)
        add(tr("Help for this tab"), show, "F1; Ctrl+?")
        menu.addSeparator()
        add(tr("A tour of the window"), partial(show, "tour.md"))
        add(tr("Worked examples"), partial(show, "examples.md"))
        add(tr("Which method?"), partial(show, "which-method.md"))
        menu.addSeparator()
        add(tr("Credits and licences"), partial(show, "credits.md"))
        add(tr("About FCM Workbench"), self._window.show_about)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            open_it = partial(self._window.documents.open_file, path)
            self._add(self._recent, str(path).replace("&", "&&"), open_it)

    def _list_tables(self) -> None:
        self._tables.clear()
        for view in self._window.visible_tables():
            copy = partial(self._window.exports.copy_table, view)
            self._add(self._tables, view.accessibleName(), copy)

    def _list_figures(self) -> None:
        self._figures.clear()
        figures, add = self._window.exports.figures, partial(self._add, self._figures)
        for figure in self._window.visible_figures():
            name = figure.accessibleName()
            add(tr("Save “{name}”…", name=name), partial(figures.open_dialog, figure))
            add(tr("Copy “{name}”", name=name), partial(figures.copy, figure))

    def _refresh(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(bool(condition()))
        is_picture = self._session.is_open and self._session.project.table.picture is not None
        self._pictures.menuAction().setVisible(is_picture)
