"""How firm the memberships are, and which clusters share their rows."""

import numpy as np

from fcm_engine.core.wording import Text, tr
from fcm_engine.explain.description import overlap
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import BORDER_COLOR, short_names
from fcm_gui.panels.page import RunPage
from fcm_gui.plots import colormaps
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Mark, ReferenceLine, box
from fcm_gui.plots.matrix import cell_at, draw_matrix
from fcm_gui.plots.plot import Drag, Plot, is_adding
from fcm_gui.plots.sheet import OVERLAY
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets import theme
from fcm_gui.widgets.basic import column, label

_BINS = 40
_CONFUSED = 0.5


def _histogram(shares: np.ndarray) -> np.ndarray:
    return np.bincount((shares * _BINS).astype(int).clip(max=_BINS - 1), minlength=_BINS)


def rows_between(
    displayed: DisplayedRun, pair: tuple[int, int], threshold: float | None
) -> np.ndarray:
    """Border rows whose two best clusters are the pair. With no threshold: the confused rows."""
    partition = displayed.partition
    torn = partition.confusion > _CONFUSED if threshold is None else partition.largest < threshold
    return displayed.as_selection(
        torn & np.isin(partition.labels, pair) & np.isin(partition.runners_up, pair)
    )


class BordersPage(RunPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.selection_changed)
        self.histogram = Figure(tr("Largest membership"))
        self.histogram.plot.set_labels(tr("Largest membership"), y=tr("Rows"))
        self.histogram.plot.y_axis.set_ticks(whole=True)
        self.histogram.plot.on_drag(self._drag_threshold)
        self.histogram.plot.clicked.connect(self._set_threshold)
        self.matrix = Figure(tr("Overlap between clusters"), lambda: Plot(downward=True))
        self.matrix.plot.set_labels(tr("Overlap between clusters"))
        self.matrix.plot.clicked.connect(self._select_between)
        set_hint = label(tr("Click or drag to set the core threshold."), "muted", wrap=True)
        hint = label(tr("Click a cell to select the rows between two clusters."), "muted", True)
        self.set_content(column((self.histogram, 2), set_hint, (self.matrix, 3), hint, spacing=3))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        largest, selection = displayed.partition.largest, self.session.selection
        if (overlaps := self.derived(displayed, lambda run: overlap(run.partition))) is None:
            return

        def count(_: object) -> tuple[np.ndarray, np.ndarray]:
            selected = [] if selection is None else selection[displayed.rows]
            return _histogram(largest), _histogram(largest[selected])

        self.compute(count, lambda counts: self._draw(overlaps, *counts))

    def _draw(self, overlaps: np.ndarray, counts: np.ndarray, selected: np.ndarray) -> None:
        annotations, plot = self.session.annotations, self.histogram.plot
        threshold = annotations.core_threshold
        marks: list[Mark] = []
        for k in np.flatnonzero(counts):
            left, right = (k + 0.06) / _BINS, (k + 0.94) / _BINS
            is_border = threshold is not None and (left + right) / 2 < threshold
            marks.append(box(left, 0, right, counts[k], BORDER_COLOR if is_border else theme.BARS))
            marks.append(box(left, 0, right, selected[k], "ink", 0.8))
        plot.set_bounds((0, 1), (0, counts.max()), pad=0.03)
        plot.draw(marks)
        plot.draw([] if threshold is None else [ReferenceLine(x=threshold, color="ink")], OVERLAY)

        shared = np.where(np.eye(len(overlaps)), np.nan, overlaps)
        colors = colormaps.colored(shared / max(np.nan_to_num(shared).max(), 0.5), colormaps.warm())
        names = short_names(annotations, range(len(shared)))
        draw_matrix(self.matrix.plot, shared, colors, names, names)

    def _drag_threshold(self, drag: Drag) -> None:
        self.histogram.plot.draw([ReferenceLine(x=drag.path[-1, 0], color="ink")], OVERLAY)
        if drag.finished:
            self._set_threshold(drag.path[-1, 0])

    def _set_threshold(self, x: float) -> None:
        self.session.annotate(core_threshold=round(min(max(float(x), 0.01), 1), 2))

    def _select_between(self, x: float, y: float) -> None:
        displayed, annotations, add = self.session.displayed, self.session.annotations, is_adding()
        pair = cell_at(x, y, (displayed.run.c, displayed.run.c)) if displayed else None
        if not displayed or not pair or pair[0] == pair[1]:
            return

        def select(rows: np.ndarray) -> None:
            self.session.select(rows, add)
            text = Text(
                "{n:# row lies|# rows lie} between {first} and {second}.",
                n=int(rows.sum()),
                first=annotations.name(min(pair)),
                second=annotations.name(max(pair)),
            )
            self.session.reported.emit(text)

        self.compute(
            lambda _: rows_between(displayed, pair, annotations.core_threshold), select, "between"
        )
