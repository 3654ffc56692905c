"""J and the center shift, step by step, and on request the step's numbers."""

import numpy as np

from fcm_engine.core.wording import tr
from fcm_gui.panels.page import Page
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Dots, Lines, Mark
from fcm_gui.plots.plot import Plot, extent
from fcm_gui.plots.sheet import OVERLAY
from fcm_gui.state.playback import Film
from fcm_gui.state.row_names import RowNamer
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import check_box, column, row
from fcm_gui.widgets.tables import Cell, CellTable, spelled

_BY_HAND = 12  # rows; so small a table is there to be checked by hand
_LISTED = 50
_MOST_BOLD_STEPS = 400  # wide strokes of more points are slow to draw


class ConvergencePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.player.moved, session.annotations_changed)
        self.figure = Figure(tr("Convergence"), self._new_plot, plots=2)
        self.numbers = CellTable(tr("Numbers"))
        self.log_objective = check_box(tr("Log J"), self.invalidate)
        self.log_shift = check_box(tr("Log shift"), self.invalidate, checked=True)
        self.show_numbers = check_box(tr("Numbers"), self.invalidate)
        self.others = check_box(
            tr("Other attempts"), lambda: session.player.show_others(self.others.isChecked())
        )
        self._rows = 0
        switches = row(self.log_objective, self.log_shift, None)
        extras = row(self.show_numbers, self.others, None)
        self.set_content(column(switches, extras, (self.figure, 1), (self.numbers, 2), spacing=4))

    def _new_plot(self) -> Plot:
        plot = Plot()
        plot.x_axis.set_ticks(whole=True)
        plot.clicked.connect(self._seek)
        plot.on_drag(lambda drag: self._seek(drag.path[-1, 0]))
        return plot

    def _seek(self, x: float) -> None:
        self.session.player.seek(round(x))

    def refresh(self) -> None:
        if (film := self.session.player.film) is None:
            return
        if self._rows != (rows := len(film.coordinates.prepared.rows)):
            self._rows = rows
            self.show_numbers.setChecked(rows <= _BY_HAND)
        self.others.setChecked(self.session.player.shows_others)
        self.others.setEnabled(bool(film.others))
        with_numbers = self.show_numbers.isChecked()
        self.numbers.setVisible(with_numbers)
        plots = self.figure.arrange(1 if with_numbers else 2, 1)
        self._curve(plots[0], film, "objective", self.log_objective.isChecked())
        plots[0].set_labels(tr("Objective J"), x=tr("Iteration"))
        if with_numbers:
            self._list_numbers(film)
        else:
            self._curve(plots[1], film, "shift", self.log_shift.isChecked())
            plots[1].set_labels(tr("Center shift"), x=tr("Iteration"))

    def _curve(self, plot: Plot, film: Film, measure: str, logarithmic: bool) -> None:
        values = np.array([getattr(frame.snapshot, measure) for frame in film.frames])
        logarithmic = logarithmic and not (values < 0).any()

        def scaled(numbers: np.ndarray) -> np.ndarray:
            return np.log10(np.where(numbers > 0, numbers, np.nan)) if logarithmic else numbers

        marks: list[Mark] = []
        for attempt in self.session.player.others:
            snapshots = attempt.snapshots[:: len(attempt.snapshots) // 50 + 1]
            faint = scaled(np.array([getattr(snapshot, measure) for snapshot in snapshots]))
            marks.append(Lines([s.iteration for s in snapshots], faint, "muted", 1, 0.28))
        position, values = self.session.player.position, scaled(values)
        x, played = np.arange(len(values), dtype=float), slice(position + 1)
        is_bold = len(values) <= _MOST_BOLD_STEPS
        marks.append(Lines(x, values, "accent", 1.2 if is_bold else 0, 0.35))
        marks.append(Lines(x[played], values[played], "accent", 2.4 if is_bold else 0))
        plot.y_axis.set_ticks(is_log=logarithmic)
        plot.set_bounds((0, max(len(values) - 1, 1)), extent(values), pad=0.06)
        plot.draw(marks)
        plot.draw([Dots(position, values[position], "accent", 8, "paper")], OVERLAY)

    def _list_numbers(self, film: Film) -> None:
        model, prepared = film.frames[self.session.player.position].model, film.coordinates.prepared
        table, annotations = self.session.project.table, self.session.annotations
        centers = prepared.transform.invert(model.centers)[:, :_LISTED]
        memberships = model.assign(prepared.matrix[:_LISTED]).memberships
        lines = [[Cell(tr("Center"), muted=True)]]
        features = zip(prepared.transform.columns, centers.T, strict=False)
        lines += [[Cell(name), *(Cell(spelled(v, 6)) for v in line)] for name, line in features]
        lines.append([Cell(tr("Memberships"), muted=True)])
        for position, shares in zip(prepared.rows, memberships, strict=False):
            cells = (Cell(f"{share:.4f}", best=share == shares.max()) for share in shares)
            lines.append([Cell(RowNamer.of(table).name(position)), *cells])
        self.numbers.fill(["", *map(annotations.name, range(len(centers)))], lines)
