"""The rows, colored by cluster, with the centers and their trails."""

from functools import partial
from itertools import product

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_gui.control.fits import Fits
from fcm_gui.pages.coloring import RowColors, colorings
from fcm_gui.pages.scatter_scene import Scene, Subplot
from fcm_gui.panels.page import Page, gesture_hint
from fcm_gui.plots.cloud import Cloud
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Dots, Lines
from fcm_gui.plots.plot import Drag, Plot
from fcm_gui.plots.sheet import GESTURE, OVERLAY, TRAILS
from fcm_gui.state.coordinates import Axis, Coordinates
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import (
    Chooser,
    FixedLabel,
    check_box,
    column,
    keep_place,
    label,
    row,
    tooltip,
)

_MOST_PAIRED = 5
_GRIP = 11  # pixels around a center in which a drag moves it


class ScatterPage(Page):
    def __init__(self, session: Session, fits: Fits) -> None:
        super().__init__(session, session.player.moved, *session.row_signals)
        self._fits = fits
        self._names: tuple[str, ...] = ()
        self._clouds: dict[Plot, Cloud] = {}
        self._subplots: dict[Plot, Subplot] = {}
        self.figure = Figure(tr("Clusters"), self._new_plot)
        self.figure.setStatusTip(gesture_hint())
        self.across = Chooser(self.invalidate, tr("Horizontal axis"), letters=4)
        self.up = Chooser(self.invalidate, tr("Vertical axis"), letters=4)
        self.coloring = Chooser(self.invalidate, tr("Color"), letters=4)
        self.pairs = check_box(tr("Matrix of pairs"), self.invalidate)
        self.pairs.setToolTip(tooltip(tr("Up to five columns, from the horizontal axis's onward.")))
        self.outlines = check_box(tr("Ellipses and contours"), self.invalidate, checked=True)
        tip = tr("Ellipses at two standard deviations; contours at memberships 0.6, 0.75 and 0.9.")
        self.outlines.setToolTip(tooltip(tip))
        self.far_rows = check_box(tr("Far rows"), self.invalidate)
        self.far_rows.hide()
        keep_place(self.far_rows)
        self._loadings = FixedLabel(2, look="muted")
        choosers = row(
            label("x"), self.across, label("y"), self.up, label(tr("Color")), self.coloring
        )
        switches = row(self.pairs, self.outlines, None, self.far_rows, spacing=10)
        self.set_content(column(choosers, switches, (self.figure, 1), self._loadings, spacing=4))

    def _new_plot(self) -> Plot:
        plot = Plot(zoom="xy")
        self._clouds[plot] = self.new_cloud(plot, 600 if self._clouds else 4000, lasso=False)
        plot.on_drag(partial(self._drag, plot))
        return plot

    def refresh(self) -> None:
        session, film = self.session, self.session.player.film
        if film is None:
            return
        coordinates, displayed = film.coordinates, session.displayed
        self._offer_axes(coordinates)
        self.coloring.set_choices(colorings(displayed, session.annotations))
        self.pairs.setVisible(coordinates.columns > 2)
        has_ellipses = film.frames[-1].model.prototypes.covariances is not None
        has_contours = coordinates.columns == 2 and film.settings.definition.is_fuzzy
        self.outlines.setVisible(has_ellipses or has_contours)
        is_matrix = self.pairs.isChecked() and coordinates.columns > 2
        self.up.setEnabled(not is_matrix)
        pair = (self.across.value, self.up.value)
        self._loadings.setText("" if is_matrix else _loadings(coordinates, pair))
        self._loadings.setVisible(coordinates.columns > 2 or bool(self._loadings.text()))

        is_result = (
            session.player.shows_result and displayed and displayed.coordinates is coordinates
        )
        scene = Scene(
            film=film,
            position=session.player.position,
            others=session.player.others,
            displayed=displayed if is_result else None,
            annotations=Annotations() if film.is_live else session.annotations,
            selection=session.selection,
            namer=self.row_namer(),
            coloring=self.coloring.value,
            pairs=_matrix_pairs(coordinates, pair[0]) if is_matrix else [pair],
            outlines=self.outlines.isChecked(),
            with_far_rows=self.far_rows.isChecked(),
        )
        self.compute(lambda _: scene.subplots(), self._draw)

    def _offer_axes(self, coordinates: Coordinates) -> None:
        """The chosen axes stay from run to run, as long as the same columns are clustered."""
        names = coordinates.prepared.transform.names
        choices = [(axis, coordinates.name(axis)) for axis in coordinates.axes()]
        for chooser, axis in zip((self.across, self.up), coordinates.default_axes(), strict=True):
            chooser.set_choices(choices, axis)
            if names != self._names:
                chooser.choose(axis)
        self._names = names

    def _draw(self, result: tuple[list[Subplot], RowColors]) -> None:
        subplots, colors = result
        side = round(len(subplots) ** 0.5)
        plots = self.figure.arrange(len(subplots), side, shared="xy" if side > 1 else "")
        self._subplots = dict(zip(plots, subplots, strict=True))
        has_far_rows = any(subplot.has_far_rows for subplot in subplots)
        hides_rows = has_far_rows and not self.far_rows.isChecked() and side == 1
        title = tr("Some far rows lie outside the view") if hides_rows else ""
        for plot, subplot in self._subplots.items():
            across, up = subplot.labels
            # A matrix names its diagonal too.
            plot.set_labels(title, across, up or (across if side > 1 else ""))
            plot.y_axis.set_ticks(None if up else [])
            plot.least_lines = 20 if side == 1 else 0
            plot.set_bounds(*subplot.bounds)
            self._clouds[plot].show(subplot.points)
            plot.draw(subplot.trails, TRAILS)
            plot.draw(subplot.overlay, OVERLAY)
        for plot in self._clouds.keys() - self._subplots.keys():
            self._clouds[plot].show(None)
        self.far_rows.setVisible(has_far_rows)
        self.figure.key.set_content(colors.key)

    def _drag(self, plot: Plot, drag: Drag) -> None:
        """With two features, a drag that starts on a center moves it and restarts the fit."""
        film, subplot = self.session.player.film, self._subplots.get(plot)
        if not film or not subplot:
            return
        transform = film.coordinates.prepared.transform
        away = np.hypot(*((subplot.centers - drag.path[0]) / plot.pixel_size()).T)
        places = subplot.centers.copy()
        places[away.argmin()] = drag.path[-1]
        centers = film.coordinates.points_at(*subplot.axes, places)
        can_restart = film.settings.applies("init") and not (film.is_live or transform.by_row)
        if centers is None or away.min() > _GRIP or not can_restart:
            self._clouds[plot].lasso(drag)
            return
        x, y = drag.path[[0, -1]].T
        line = Lines(x, y, "ink", dashed=True)
        color = self.session.annotations.color(int(away.argmin()))
        plot.draw([] if drag.finished else [line, Dots(x[-1], y[-1], color, 14, "ink")], GESTURE)
        if drag.finished:
            self._fits.refit_displayed(init=np.nan_to_num(transform.invert(centers)))


def _matrix_pairs(coordinates: Coordinates, first: Axis) -> list[tuple[Axis, Axis]]:
    start = min(first[1] if first[0] == "column" else 0, max(coordinates.columns - _MOST_PAIRED, 0))
    axes = [("column", k) for k in range(start, min(start + _MOST_PAIRED, coordinates.columns))]
    return [(across, up) for up, across in product(axes, axes)]


def _loadings(coordinates: Coordinates, pair: tuple[Axis, Axis]) -> str:
    lines, features = [], coordinates.prepared.transform.columns
    for axis in dict.fromkeys(pair):
        if (loadings := coordinates.loadings(axis)) is not None:
            largest = np.argsort(-np.abs(loadings), kind="stable")[:3]
            terms = "  ".join(f"{loadings[k]:+.2f} {features[k][:20]}" for k in largest)
            lines.append(f"PC{axis[1] + 1}:  {terms}{' …' if len(features) > 3 else ''}")
    return "\n".join(lines)
