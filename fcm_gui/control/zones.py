"""Making a map's zones as the command does, and exporting them."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import tr
from fcm_engine.explain.surface import surface_of
from fcm_engine.methods.run import Run
from fcm_engine.reading.geography import with_crs
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import derive
from fcm_gui.control.delivery import Delivery
from fcm_gui.control.fits import Fits
from fcm_gui.dialogs.file_dialogs import may_replace


class Zones(QObject):
    wanted = Signal()  # The map should show them.

    def __init__(self, delivery: Delivery, fits: Fits) -> None:
        super().__init__(delivery)
        self._delivery, self._session, self._fits = delivery, delivery.session, fits

    @staticmethod
    def are_ready(run: Run) -> bool:
        """Zones are smoothed unless the user has said otherwise, as a raster always is."""
        return run.settings.smooth is not None or bool(run.table and run.table.raster)

    def make(self) -> None:
        """Shows the zones, after a new fit if the shown run was not smoothed."""
        self.wanted.emit()
        project = self._session.project
        if not (run := project.shown) or self.are_ready(run):
            return
        smooth = "auto" if project.settings.smooth is None else project.settings.smooth
        if (sweep := project.sweep_of(run)) and run is not sweep.recommended_run:
            self._fits.run_with(False, c=run.c, smooth=smooth)  # The user has chosen this c.
        else:
            self._fits.run_with(smooth=smooth)

    def export(self) -> None:
        """Only zones that the user has seen are written; others are made and shown first."""
        from fcm_engine.export.zones import export_zones, zone_files

        project = self._session.project
        assert project.shown
        self.make()
        if not self.are_ready(project.shown):
            return
        kinds = {".geojson": "GeoJSON", ".shp": "Shapefile"}
        if project.table.raster:
            kinds[".tif"] = "GeoTIFF"
        if not (path := self._delivery.ask_file(tr("Export zones"), "zones", kinds)):
            return
        # The system's dialog asks about the .shp file alone.
        if path.exists() or may_replace(self._delivery.window, zone_files(project.table, path)):
            self._delivery.write(path, partial(export_zones, project, path))

    def set_least_area(self, hectares: float | str) -> None:
        if hectares != self._session.project.least_area:
            self._session.edit(replace(self._session.project, least_area=hectares))

    def set_crs(self, crs: str | None) -> None:
        def change(table: Table, monitor: Monitor) -> Table:
            table = derive(with_crs(table.source, crs), table.steps, monitor, reusing=table)
            surface_of(table, np.arange(min(len(table.frame), 100)))  # refuses a misfit
            return table

        # Emptying the box takes back only what was typed, not what the file says.
        project = self._session.project
        if crs or project.source.options.crs:
            self._session.table_edits.add(project.table, change)
