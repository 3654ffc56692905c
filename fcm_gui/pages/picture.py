"""A picture beside its segmentation, above each cluster's memberships."""

import math
from functools import partial

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_engine.reading.raster import Raster
from fcm_gui.control.true_labels import choose_true_labels
from fcm_gui.pages.coloring import colorings
from fcm_gui.pages.picture_scene import BY_CENTER, MISMATCHED, Images, PictureScene, rows_of
from fcm_gui.panels.page import Page
from fcm_gui.panels.replay import ReplayBar
from fcm_gui.plots import colormaps
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.plot import Plot
from fcm_gui.plots.sheet import ColorBar, Range
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import Chooser, FixedLabel, button, column, label, row

_MEMBERSHIPS_ACROSS = 7


class PicturePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.player.moved, session.table_changed, *session.row_signals)
        self._zoom: tuple[Range, Range] | None = None  # that all the plots share
        self._is_setting_view = False
        self.figure = Figure(tr("Segmentation"), self._new_plot)
        self.memberships = Figure(tr("Membership pictures"), self._new_plot)
        self.memberships.key.set_content(ColorBar(tr("Membership"), colormaps.sequential()))
        for figure in (self.figure, self.memberships):
            figure.setStatusTip(tr("Wheel to zoom, drag to pan, double-click to reset."))
        self.coloring = Chooser(self.invalidate, tr("Color"), letters=18)
        self.agreement, self.replay = FixedLabel(1), ReplayBar(session)
        self.true_labels = button(
            tr("True labels…"),
            partial(choose_true_labels, self, session),
            tr("Compare the clusters with a picture that has one color for each true class."),
        )
        top = row(label(tr("Color")), self.coloring, (self.agreement, 1), self.true_labels)
        figures = (self.figure, 5), (self.memberships, 3)
        self.set_content(column(top, *figures, self.replay, margin=6, spacing=4))

    def _new_plot(self) -> Plot:
        plot = Plot(zoom="xy", downward=True)
        plot.view.setAspectLocked(True)
        plot.x_axis.hide()
        plot.y_axis.hide()
        if self._raster:
            plot.set_bounds(*self._ranges(self._raster), pad=0)
        plot.panned.connect(partial(self._follow, plot))
        plot.view.reset.connect(partial(self._set_zoom, None))
        plot.hovered.connect(self._hover)
        return plot

    @property
    def _raster(self) -> Raster | None:
        table = self.session.project.table
        return table.raster if table.picture else None

    def refresh(self) -> None:
        if (raster := self._raster) is None:
            return
        session, player = self.session, self.session.player
        film, displayed = player.film, session.displayed
        choices = colorings(displayed, session.annotations)
        choices.insert(1, (BY_CENTER, tr("Centers' colors")))
        self.agreement.setText("")
        if displayed and (classes := displayed.classes):
            choices.insert(3, (MISMATCHED, tr("Mismatched pixels")))
            scores = {"accuracy": classes.agreement.accuracy, "dice": classes.agreement.dice.mean()}
            self.agreement.setText(tr("Accuracy {accuracy:.2%}, mean Dice {dice:.3f}", **scores))
        self.coloring.set_choices(choices)
        self.coloring.setEnabled(film is not None)
        fit, table = None, film.coordinates.prepared.table if film else None
        # A live fit may be of the table as it was before a step.
        if film and player.frame and table and table.shares_cells_with(session.project.table):
            fit = film.coordinates.prepared, player.frame.model
        is_result = fit and player.shows_result and displayed and displayed.run.prepared is fit[0]
        scene = PictureScene(
            raster=raster,
            ranges=self._ranges(raster, with_margin=True),
            selection=session.selection,
            coloring=self.coloring.value,
            annotations=Annotations() if film and film.is_live else session.annotations,
            fit=fit,
            displayed=displayed if is_result else None,
        )
        is_fuzzy = bool(film and film.settings.definition.is_fuzzy)
        self.compute(lambda _: scene.images(), partial(self._draw, scene, is_fuzzy))

    def _ranges(self, raster: Raster, with_margin: bool = False) -> tuple[Range, Range]:
        """What is in view. The margin is for plots of another shape, which show more."""
        if self._zoom is None:
            return (-0.5, raster.width - 0.5), (-0.5, raster.height - 0.5)
        more = max(high - low for low, high in self._zoom) / 4 if with_margin else 0
        (left, right), (top, bottom) = self._zoom
        return (left - more, right + more), (top - more, bottom + more)

    def _draw(self, scene: PictureScene, is_fuzzy: bool, images: Images) -> None:
        shown = [(tr("Original"), images.original)]
        if images.clusters:
            shown.append((tr("Segmentation"), images.clusters))
        is_panorama = scene.raster.width > 2.5 * scene.raster.height
        plots = self.figure.arrange(len(shown), 1 if is_panorama else len(shown))
        self.figure.key.set_content(images.colors.key if images.colors else ())
        if count := len(images.memberships) * is_fuzzy:
            lines = math.ceil(count / _MEMBERSHIPS_ACROSS)
            plots = [*plots, *self.memberships.arrange(count, math.ceil(count / lines))]
            shown += [(scene.annotations.name(k), one) for k, one in enumerate(images.memberships)]
        self.memberships.setVisible(bool(count))
        self.replay.setVisible(bool(scene.fit and not scene.fit[1].tree))
        for plot, (title, image) in zip(plots, shown, strict=False):
            plot.set_labels(title)
            plot.draw([image])
        self._show_zoom()

    def _follow(self, plot: Plot) -> None:
        across, down = map(tuple, plot.view.targetRange())
        is_zoomed = self._raster and not np.allclose((across, down), self._ranges(self._raster))
        if is_zoomed and not self._is_setting_view:
            self._set_zoom((across, down))

    def _set_zoom(self, zoom: tuple[Range, Range] | None) -> None:
        self._zoom = zoom
        self._show_zoom()
        self.invalidate()

    def _show_zoom(self) -> None:
        if raster := self._raster:
            self._is_setting_view = True
            for plot in (*self.figure.plots, *self.memberships.plots):
                plot.set_bounds(*self._ranges(raster), pad=0)
            self._is_setting_view = False

    def _hover(self, x: float, y: float) -> None:
        rows, raster = np.arange(0), self._raster
        if raster and 0 <= round(x) < raster.width and 0 <= round(y) < raster.height:
            cell = np.array([round(y) * raster.width + round(x)])
            rows = rows_of(raster, cell)
        self.point_at(rows[rows >= 0])
