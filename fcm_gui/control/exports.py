"""Results on their way to files and to the clipboard."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtWidgets import QAbstractItemView, QWidget

import fcm_engine as engine  # Its names load on first use, which keeps the launch quick.
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import Text, tr
from fcm_engine.project.project import Project
from fcm_engine.reading.table import Table
from fcm_engine.steps.replaying import lacking_columns
from fcm_gui import preferences
from fcm_gui.control.delivery import Delivery
from fcm_gui.control.figures import FigureExports
from fcm_gui.control.fits import Fits
from fcm_gui.control.other_tables import use_other_table
from fcm_gui.control.zones import Zones
from fcm_gui.dialogs.file_dialogs import file_to_write, table_to_open
from fcm_gui.dialogs.options import OptionsDialog
from fcm_gui.dialogs.prediction import PredictedRows, PredictionDialog
from fcm_gui.state.session import Session

Export = Callable[..., object]  # of a project, a path and `monitor`


def _table_kinds() -> dict[str, str]:
    return {".csv": "CSV", ".xlsx": tr("Excel workbook")}


def _csv_style() -> engine.CsvStyle:
    return engine.CsvStyle(**preferences.recall("csv", {}))


def _write_report(project: Project, path: Path, monitor: Monitor) -> None:
    """Looks the name up on the job's thread, since that loads matplotlib."""
    engine.write_report(project, path, monitor=monitor)


class Exports:
    """Exports take the project as it is at the click, with the settings that made its result."""

    def __init__(self, window: QWidget, session: Session, fits: Fits) -> None:
        self._window, self._session = window, session
        self._delivery = Delivery(window, session)
        self.figures = FigureExports(self._delivery)
        self.zones = Zones(self._delivery, fits)

    def memberships(self) -> None:
        self._export_rows(tr("Export memberships"), "memberships", None)

    def selection(self) -> None:
        self._export_rows(tr("Export selected rows"), "selection", self._session.selection)

    def all_tables(self) -> None:
        from fcm_engine.export.tables import result_files

        export = partial(engine.export_results, style=_csv_style())
        names = result_files(self._session.project.table)
        self._export_files(export, tr("Export all result tables"), names)

    def labels(self) -> None:
        self._export(engine.export_labels, tr("Save the labels"), "clusters", {".png": "PNG"})

    def segmented(self) -> None:
        title = tr("Save the picture in the centers' colors")
        self._export(engine.export_segmented, title, "segmented", {".png": "PNG"})

    def masks(self) -> None:
        from fcm_engine.export.pictures import mask_files

        run = self._session.project.shown
        names = mask_files(run) if run else []
        self._export_files(engine.export_masks, tr("Save masks and memberships"), names)

    def rasters(self) -> None:
        from fcm_engine.export.rasters import RASTER_FILES, export_rasters

        self._export_files(export_rasters, tr("Export rasters"), RASTER_FILES)

    def workbook(self) -> None:
        title, kinds = tr("Export all result tables"), {".xlsx": tr("Excel workbook")}
        self._export(engine.export_workbook, title, "results", kinds)

    def report(self) -> None:
        kinds = {".html": tr("Web page"), ".docx": tr("Word document")}
        self._export(_write_report, tr("Write a report"), "report", kinds)

    def word_report(self) -> None:
        kinds = {".docx": tr("Word document")}
        self._export(_write_report, tr("Write a report"), "report", kinds)

    def member_lists(self) -> None:
        from fcm_engine.export.member_lists import list_paths

        names = [path.name for path in list_paths(self._session.project, "").values()]
        self._export_files(engine.export_member_lists, tr("Export a list for each cluster"), names)

    def choose_csv_style(self) -> None:
        def keep(style: Any) -> None:
            preferences.remember("csv", style.changed())

        OptionsDialog(self._window, tr("CSV format"), _csv_style(), keep).open()

    def copy_selection(self) -> None:
        project, rows = self._session.project, self._session.selection
        if rows is not None:
            self._delivery.copy(lambda monitor: engine.rows_as_text(project, rows, monitor))

    def copy_table(self, view: QAbstractItemView) -> None:
        from fcm_engine.export.clipboard import clipboard_forms
        from fcm_gui.control.table_copies import reader_of

        read = reader_of(view)
        self._delivery.copy(lambda monitor: clipboard_forms(read(monitor), monitor))

    def copy_command(self) -> None:
        project, path = self._session.project, self._session.path
        self._delivery.copy(lambda _: engine.as_command(project, path))

    def copy_python(self) -> None:
        project, path = self._session.project, self._session.path
        self._delivery.copy(lambda _: engine.as_python(project, path))

    def predict(self) -> None:
        project = self._session.project
        path = table_to_open(self._window, tr("Apply the model to a new table"))
        if not path or not (run := project.shown):
            return
        annotations = project.annotations_of(run)

        def work(table: Table, monitor: Monitor) -> PredictedRows:
            return PredictedRows.of(engine.predict(run, table, monitor), annotations)

        def export(prediction: Any) -> None:
            from fcm_engine.export.prediction import export_prediction
            from fcm_engine.project.protection import inputs

            title, stem = tr("Export memberships"), f"{path.stem}_memberships"
            if target := file_to_write(self._window, title, stem, _table_kinds()):
                style = _csv_style()
                save = partial(export_prediction, prediction, annotations, target, style=style)
                self._delivery.write(
                    target, lambda m: save(monitor=m, protected=inputs(project.table, target))
                )

        def show(predicted: PredictedRows) -> None:
            PredictionDialog(self._window, self._session.jobs, export, predicted).show()

        fitted, features = run.table or project.table, run.prepared.transform.features
        use_other_table(
            self._window,
            self._session,
            Text("Predicting"),
            known=fitted.source,
            read=lambda monitor: engine.read_new_rows(project.source, path, monitor=monitor),
            lacking=lambda table: lacking_columns(fitted, table, features),
            work=work,
            done=show,
        )

    def _export_rows(self, title: str, what: str, rows: np.ndarray | None) -> None:
        export = partial(engine.export_memberships, rows=rows, style=_csv_style())
        self._export(export, title, what, _table_kinds())

    def _export(self, export: Export, title: str, what: str, kinds: dict[str, str]) -> None:
        project = self._session.project
        if path := self._delivery.ask_file(title, what, kinds):
            self._delivery.write(path, lambda monitor: export(project, path, monitor=monitor))

    def _export_files(self, export: Export, title: str, names: Iterable[str]) -> None:
        project = self._session.project
        if folder := self._delivery.ask_folder(title, names):
            self._delivery.write(folder, lambda monitor: export(project, folder, monitor=monitor))
