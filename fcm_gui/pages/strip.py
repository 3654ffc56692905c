"""Logs along a depth or time column, those of several wells side by side."""

import re
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_engine.reading.read_options import Role
from fcm_engine.steps.step import number_columns
from fcm_gui.pages.coloring import cluster_key, color_rows
from fcm_gui.pages.logs import Curve, Log, Tracks, logs_of
from fcm_gui.panels.page import RunPage, gesture_hint
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.labels import is_few
from fcm_gui.plots.marks import Mark
from fcm_gui.plots.plot import Plot, extent
from fcm_gui.plots.sheet import Key, Range, RowNames
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import check_box, column, label, row
from fcm_gui.widgets.ticked_list import TickedList

_MOST_LOGS, _MOST_CURVES = 12, 8
_MOST_LISTED = 2000
_GAMMA_RAY = re.compile(r"(?i)[cs]?gr(_\w+)?|gamma.*|自然伽[马玛]")
_USUAL_CURVES = {1: 4, 2: 2, 3: 1}  # by the number of logs, as far as a small screen has room


@dataclass(frozen=True, eq=False)
class _Wells:
    displayed: DisplayedRun
    logs: dict[str, Log]
    curves: dict[str, Curve] = field(default_factory=dict)  # those that have been shown

    @classmethod
    def of(cls, displayed: DisplayedRun) -> _Wells:
        return cls(displayed, {log.name: log for log in logs_of(displayed)})

    def curve(self, name: str) -> Curve:
        if name not in self.curves:
            self.curves[name] = Curve.of(self.displayed, name)
        return self.curves[name]


class StripPage(RunPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.selection_changed)
        self._displayed: DisplayedRun | None = None
        self._logs: dict[Plot, Log] = {}
        self._wants_same_depths: bool | None = None  # until the user says
        self.figure = Figure(tr("Strip"), self._new_plot)
        self.figure.setStatusTip(gesture_hint())
        self.curves = TickedList(tr("Curves"), self.invalidate, _MOST_CURVES)
        self.groups = TickedList(tr("Groups"), self.invalidate, _MOST_LOGS)
        self.same_depths = check_box(tr("Same depths"), self._toggle_same_depths)
        self.count = label(look="muted")
        top = row(self.curves, self.groups, self.same_depths, None, self.count)
        self.set_content(column(top, (self.figure, 1), margin=6))

    def _new_plot(self) -> Plot:
        plot = Plot(zoom="y", downward=True)
        plot.least_lines = 28
        plot.moved.connect(self.invalidate)
        plot.panned.connect(partial(self._take_along, plot))
        plot.hovered.connect(partial(self._hover, plot))
        plot.on_band(partial(self._select_band, plot))
        return plot

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        if not (depth := displayed.table.column_with(Role.DEPTH)):
            self.show_hint()
            return
        if not (wells := self.derived(displayed, _Wells.of)):
            return
        if not (logs := self._offer(wells)):
            self._logs = {}
            self.figure.arrange(1, 1)[0].draw([])
            self.figure.plot.set_labels()
            self.figure.plot.name_rows(None)
            return
        spans = [extent(log.positions[[0, -1]]) for log in logs]
        can_share = len(logs) > 1 and logs[0].names is None
        is_shared = self._wants_same_depths
        is_shared = can_share and (_overlap(spans) if is_shared is None else is_shared)
        self.same_depths.setVisible(can_share)
        self.same_depths.setChecked(is_shared)
        plots = self.figure.arrange(len(logs), len(logs), "xy" if is_shared else "")
        self._displayed, self._logs = displayed, dict(zip(plots, logs, strict=True))
        for plot, log, span in zip(plots, logs, spans, strict=True):
            plot.set_labels(log.name, y=depth)
            plot.y_axis.set_ticks(None if log.names is None else log.names.array)
            plot.set_bounds((0, 1), extent(spans) if is_shared else span, pad=0)
            plot.name_rows(self._selected_names(displayed, log))
        views = [tuple(plot.view.viewRange()[1]) for plot in plots]
        names, selection = self.curves.ticked, self.session.selection

        def work(_: Monitor) -> tuple[Tracks, list[list[Mark]], Key]:
            key, class_colors = cluster_key(annotations, displayed.partition), None
            if displayed.classes:
                colors = color_rows(("class", 0), displayed.partition, annotations, displayed)
                class_colors = np.where(displayed.classes.codes[:, None] < 0, 0, colors.rgba)
                assert isinstance(colors.key, list)
                key += [(tr("Class {name}", name=n), color) for n, color in colors.key if color]
            curves = [wells.curve(name) for name in names]
            tracks = Tracks(displayed, annotations, selection, curves, class_colors)
            return tracks, list(map(tracks.marks, logs, views, strict=True)), key

        self.compute(work, lambda scene: self._draw(plots, *scene))

    def _offer(self, wells: _Wells) -> list[Log]:
        """Fills the two lists, and gives the logs that are ticked."""
        table, groups = wells.displayed.table, list(wells.logs)[:_MOST_LISTED]
        self.groups.set_choices(groups, groups[:_MOST_LOGS])
        self.groups.setVisible(len(groups) > 1)
        logs = [wells.logs[name] for name in groups if name in self.groups.ticked]
        shown = tr("{shown} of {all} groups", shown=len(logs), all=len(wells.logs))
        self.count.setText(shown if len(logs) < len(wells.logs) else "")
        numbers = dict.fromkeys(number_columns(table))
        numbers.pop(table.column_with(Role.DEPTH) or "", None)
        clustered = [n for n in wells.displayed.run.prepared.transform.features if n in numbers]
        clustered.sort(key=lambda name: not _GAMMA_RAY.fullmatch(name))  # A log begins with it.
        listed = list(dict.fromkeys([*clustered, *numbers]))[:_MOST_LISTED]
        self.curves.set_choices(listed, clustered[: _USUAL_CURVES.get(len(logs), 0)])
        return logs

    def _draw(self, plots: list[Plot], tracks: Tracks, marks: list[list[Mark]], key: Key) -> None:
        for plot, own in zip(plots, marks, strict=True):
            plot.x_axis.set_ticks(tracks.labels, positions=tracks.spans.mean(axis=1).tolist())
            plot.draw(own)
        self.figure.key.set_content(key)

    def _selected_names(self, displayed: DisplayedRun, log: Log) -> RowNames | None:
        if (selection := self.session.selection) is None or not is_few(selection):
            return None
        rows = displayed.rows[log.order]
        if not len(named := np.flatnonzero(selection[rows])):
            return None
        names = self.row_namer()(rows[named])
        return RowNames(log.positions[named], names, np.ones(len(named), bool))

    def _toggle_same_depths(self) -> None:
        self._wants_same_depths = self.same_depths.isChecked()
        self.invalidate()

    def _take_along(self, moved: Plot) -> None:
        depths = moved.view.viewRange()[1]
        for plot in self._logs if moved in self._logs and self.same_depths.isChecked() else ():
            if plot.view.viewRange()[1] != depths:
                plot.view.setYRange(*depths, padding=0)

    def _hover(self, plot: Plot, _: float, y: float) -> None:
        if self._displayed and (log := self._logs.get(plot)):
            first = max(int(np.searchsorted(log.positions, y)) - 1, 0)
            distances = np.abs(log.positions[first : first + 2] - y)
            near = [first + distances.argmin()] if distances.min() <= log.reach else []
            self.point_at(self._displayed.rows[log.order[near]])

    def _select_band(self, plot: Plot, low: float, high: float) -> None:
        if self._displayed and (log := self._logs.get(plot)):
            first, last = np.searchsorted(log.positions, [low, high])
            self.select_rows(self._displayed.rows[log.order[first:last]])


def _overlap(spans: list[Range]) -> bool:
    """Whether the logs would fill half of a common axis."""
    return bool(np.ptp(spans, axis=1).mean() >= 0.5 * np.ptp(spans))
