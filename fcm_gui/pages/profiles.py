"""A panel for each cluster: its rows as lines across the columns, and its center on top."""

import itertools
import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from fcm_engine.core.wording import paragraph, tr
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import BORDER_COLOR
from fcm_gui.pages.data_heatmap import DataHeatmapPage
from fcm_gui.pages.profile_axis import ProfileAxis
from fcm_gui.panels.page import RunPage
from fcm_gui.plots import colormaps
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.labels import is_few
from fcm_gui.plots.look import Color
from fcm_gui.plots.marks import Lines, Mark, joined_lines
from fcm_gui.plots.plot import Plot, extent, is_adding
from fcm_gui.plots.sheet import ColorBar, RowNames
from fcm_gui.plots.ticks import width_for_names
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.row_names import RowNamer
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import Chooser, FixedLabel, Scrolled, column, row

_SEGMENTS = 16_000  # in view at once; more would slow the redraw without showing more
_SHADES = 8
_PANEL_HEIGHT, _AXIS_HEIGHT = 120, 90
_MOST_NAMED = 30  # rows in a panel
_SELECTED = "#f0a000"


@dataclass(frozen=True, eq=False)
class Profiles:
    axis: ProfileAxis
    titles: list[str]
    marks: list[list[Mark]]
    names: list[RowNames | None]
    limits: tuple[float, float]
    is_sampled: bool


def _spread(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.linspace(0, len(rows) - 1, min(len(rows), most)).astype(int)]


def profiles_of(
    displayed: DisplayedRun, annotations: Annotations, selection: np.ndarray | None, namer: RowNamer
) -> Profiles:
    """Each cluster's lines, shaded by membership; of a large cluster, an even sample."""
    partition, prepared, c = displayed.partition, displayed.run.prepared, displayed.run.c
    axis = ProfileAxis.of(prepared.transform)
    d, names = len(axis.order), list[RowNames | None]()
    most = max(_SEGMENTS // (max(d, 2) * min(c, 16)), 4)
    fading = 1 if selection is None else 0.6 if is_few(selection) else 0.25
    threshold, shades = annotations.core_threshold or 0, colormaps.strength()
    titles, panels, seen, far = [], [], [], prepared.far

    def lines(points: np.ndarray, color: Color, width: float, opacity: float = 1) -> Lines:
        x, y = axis.lines(axis.values(points))
        seen.append(y.ravel())
        return Lines(joined_lines(x), joined_lines(y), color, width, opacity)

    for i in range(c):
        members = np.flatnonzero(partition.labels == i)
        drawn = _spread(members[~far[members]], most)  # A far row would flatten all the others.
        strength = partition.largest[drawn]
        level = np.where(
            strength < threshold, -1, (strength * _SHADES).astype(int).clip(max=_SHADES - 1)
        )
        marks: list[Mark] = []
        for shade in np.unique(level):
            color = tuple(colormaps.colored(np.array((shade + 0.5) / _SHADES), shades).tolist())
            opacity = (0.75 if shade >= 0 else 0.4) * fading
            points = prepared.matrix[drawn[level == shade]]
            marks.append(lines(points, color if shade >= 0 else BORDER_COLOR, 0, opacity))
        selected = members[:0] if selection is None else members[selection[displayed.rows[members]]]
        is_named = 0 < len(selected) <= _MOST_NAMED
        if len(selected):
            points = prepared.matrix[_spread(selected, max(most, _MOST_NAMED))]
            marks.append(lines(points, _SELECTED, 1.3 if is_named and d <= 60 else 0))
        ends = np.nan_to_num(axis.values(prepared.matrix[selected[:_MOST_NAMED]])[:, -1])
        named = namer(displayed.rows[selected]) if is_named else []
        names.append(RowNames(ends, named, np.ones(len(ends), bool)) if is_named else None)
        center = displayed.run.model.centers[i : i + 1]
        for stroke, width in (("paper", 4.6), ("ink", 2.4)):  # many wide strokes are slow to draw
            marks.append(lines(center, stroke, width if d <= 60 else 0))
        cores = int((partition.largest[members] >= threshold).sum())
        count = f"{cores:,} / {len(members):,}" if threshold else f"{len(members):,}"
        titles.append(f"{annotations.name(i)} ({count})")
        panels.append(marks)
    is_sampled = max(displayed.sizes.values()) > most
    return Profiles(axis, titles, panels, names, extent(np.concatenate(seen)), is_sampled)


class ProfilesPage(RunPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.selection_changed)
        self._plots_made = itertools.count()
        self.figure = Figure(tr("Profiles"), self._new_plot)
        self.heatmap, self._panels = DataHeatmapPage(session), Scrolled(self.figure)
        self.heatmap.hide()
        self.view = Chooser(self.invalidate, tr("View"))
        self.view.set_choices([("lines", tr("Lines")), ("heatmap", tr("Heatmap"))])
        self._note = FixedLabel(1, look="muted")
        top = row(self.view, (self._note, 1), spacing=10)
        self.set_content(column(top, (self._panels, 1), (self.heatmap, 1), margin=6, spacing=4))

    def _new_plot(self) -> Plot:
        plot = Plot()
        plot.clicked.connect(partial(self._select, next(self._plots_made)))
        return plot

    def _select(self, cluster: int, *_: float) -> None:
        self.session.select_cluster(cluster, is_adding())

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        shows_lines = self.view.value == "lines"
        (self.heatmap if shows_lines else self._panels).hide()
        (self._panels if shows_lines else self.heatmap).show()
        if not shows_lines:
            self._note.setText(
                tr("Rows by falling membership; beside them the center and the middle 80%.")
            )
            return
        selection, namer = self.session.selection, self.row_namer()
        self.compute(lambda _: profiles_of(displayed, annotations, selection, namer), self._draw)

    def _draw(self, profiles: Profiles) -> None:
        count, axis = len(profiles.titles), profiles.axis
        columns = 1 if count <= 3 else min(math.ceil(math.sqrt(count) - 0.5), 4)
        names, positions = axis.names, axis.positions.tolist()
        least = width_for_names(len(names), self.fontMetrics().height())
        columns = max(min(columns, int(self.width() // max(least, 1))), 1)
        margin = 0.03 * positions[-1] or 0.4
        for i, plot in enumerate(self.figure.arrange(count, columns, shared="x")):
            plot.set_labels(profiles.titles[i], y=axis.unit)
            plot.x_axis.set_ticks(names, positions=positions)
            plot.set_bounds((-margin, positions[-1] + margin), profiles.limits, pad=0.01)
            plot.draw(profiles.marks[i])
            plot.name_rows(profiles.names[i])
        self.figure.setMinimumHeight(_PANEL_HEIGHT * math.ceil(count / columns) + _AXIS_HEIGHT)
        self.figure.key.set_content(ColorBar(tr("Membership"), colormaps.strength()))
        if self.view.value != "lines":
            return
        notes = [tr("Click a panel to select its cluster's rows, or its core rows.")]
        if profiles.is_sampled:
            notes.append(tr("Large clusters show an even sample of their rows."))
        self._note.setText(paragraph(notes))
