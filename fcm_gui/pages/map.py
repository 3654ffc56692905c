"""The rows where they lie: as a filled surface, or as zones."""

from fcm_engine.core.options import options_of
from fcm_engine.core.projections import title_of
from fcm_engine.core.wording import paragraph, tr
from fcm_engine.explain.surface import is_mapped
from fcm_engine.explain.zones import LEAST_AREA
from fcm_engine.project.project import Annotations
from fcm_engine.reading.read_options import ReadOptions, Role
from fcm_gui.control.zones import Zones
from fcm_gui.pages.coloring import colorings
from fcm_gui.pages.map_scene import ZONES, MapChoices, MapScene, map_scene
from fcm_gui.panels.page import RunPage, gesture_hint
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.map_marks import ScaleBar
from fcm_gui.plots.plot import Plot
from fcm_gui.plots.sheet import DATA, OVERLAY
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import Chooser, FixedLabel, boxed, button, check_box, column, label, row
from fcm_gui.widgets.option_form import TypedEditor

SURFACE = DATA - 1  # the layer under the dots


class MapPage(RunPage):
    def __init__(self, session: Session, zones: Zones) -> None:
        super().__init__(session, session.selection_changed)
        self._zones = zones
        self._scene: MapScene | None = None
        self._least_area: float | str | None = None
        self._wants_zones: bool | None = None  # until the user says
        self._wants_dots: bool | None = None  # until the user says
        self.figure = Figure(tr("Map"), lambda: Plot(zoom="xy"))
        self.figure.setStatusTip(gesture_hint())
        self.cloud = self.new_cloud(self.figure.plot)
        self.coloring = Chooser(self._take_coloring, tr("Color"), letters=9)
        self.dots = check_box(tr("Points"), self._toggle_dots)
        tip = tr("Smooths with each row's neighbors, and joins small patches to those around them.")
        self.make_zones = button(tr("Make zones"), zones.make, tip)
        self.least_area = TypedEditor(LEAST_AREA, zones.set_least_area, session.alerts.show)
        crs = options_of(ReadOptions)["crs"]
        self.crs = TypedEditor(crs, zones.set_crs, session.alerts.show)
        self.least_area.widget.setFixedWidth(110)
        self.crs.widget.setFixedWidth(130)
        export = button(tr("Export zones…"), zones.export)
        self._zone_tools = boxed(
            row(label(LEAST_AREA.label), boxed(row(self.least_area.widget)), export)
        )
        self.remark = FixedLabel(2, look="muted")
        top = row(
            label(tr("Color")), self.coloring, self.dots, None, self.make_zones, self._zone_tools
        )
        bottom = row((self.remark, 1), label(crs.label), boxed(row(self.crs.widget)))
        self.set_content(column(top, (self.figure, 1), bottom, margin=6))
        session.changed.connect(self._follow_least_area)

    def show_zones(self) -> None:
        """Now, or once a run has them."""
        self._wants_zones = True
        self.invalidate()

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        session = self.session
        if not is_mapped(displayed.table):
            self.show_hint()
            return
        zones = [(ZONES, tr("Zones"))] if self._zones.are_ready(displayed.run) else []
        self.coloring.set_choices(colorings(displayed, annotations) + zones)
        wants_zones = not displayed.table.raster if self._wants_zones is None else self._wants_zones
        if wants_zones:
            self.coloring.choose(ZONES)
        self._least_area = session.project.least_area
        choices = MapChoices(
            self.coloring.value,
            annotations,
            session.selection,
            self._least_area,
            self._wants_dots,
            self.row_namer(),
        )
        earlier = self._scene
        self.compute(lambda _: map_scene(displayed, choices, earlier), self._draw)

    def _draw(self, scene: MapScene) -> None:
        self._scene, plot, surface = scene, self.figure.plot, scene.ground.surface
        x, y = (scene.displayed.table.column_with(role) or "" for role in (Role.X, Role.Y))
        plot.view.setAspectLocked(True, surface.meters[0] / surface.meters[1])
        plot.set_labels(x=x, y=y)
        plot.set_bounds(*scene.ground.bounds)
        plot.draw(scene.marks, SURFACE)
        plot.draw([ScaleBar(surface.meters[0] if surface.crs else None)], OVERLAY)
        self.cloud.show(scene.points)
        self.figure.key.set_content(scene.key)

        self.dots.setVisible(surface.is_scattered and bool(surface.tiles))
        self.dots.setChecked(scene.has_dots)
        shows_zones = scene.choices.coloring == ZONES
        if shows_zones and self.make_zones.hasFocus():  # It would go on to a box for typing.
            self.figure.setFocus()
        self.make_zones.setVisible(bool(surface.tiles) and not shows_zones)
        self._zone_tools.setVisible(shows_zones)
        self.least_area.show(scene.choices.least_area, "", ())
        self.crs.show(surface.crs, tr("EPSG code"), ())
        self.remark.setText(
            paragraph(filter(None, [scene.remark, surface.crs and title_of(surface.crs)]))
        )

    def _take_coloring(self) -> None:
        self._wants_zones = self.coloring.value == ZONES
        self.invalidate()

    def _toggle_dots(self) -> None:
        self._wants_dots = self.dots.isChecked()
        self.invalidate()

    def _follow_least_area(self) -> None:
        if self.session.project.least_area != self._least_area:
            self.invalidate()
