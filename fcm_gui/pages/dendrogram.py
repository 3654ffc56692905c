"""The tree of agglomerative clustering. Dragging the line cuts it anew."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.methods.parameters import CLUSTER_COUNT
from fcm_engine.project.project import Annotations
from fcm_gui.control.fits import Fits
from fcm_gui.pages.coloring import cluster_key
from fcm_gui.pages.sorted_rows import SortedRows, SortedRowsPage
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Lines, Mark, ReferenceLine, TextMark, joined_lines
from fcm_gui.plots.plot import Drag, Plot, extent
from fcm_gui.plots.sheet import OVERLAY
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import column, label

_DRAWN_MERGES = 400  # the highest of those in view


@dataclass(frozen=True, eq=False)
class Branches:
    """Each merge as a bracket. The leaves lie down the side, where their names can be read."""

    leaves: SortedRows
    heights: np.ndarray  # (merges, 4)
    places: np.ndarray  # (merges, 4) along the leaves
    children: np.ndarray  # (merges, 2) their merges; negative for a leaf
    clusters: np.ndarray  # (merges,) −1 above the cut

    @classmethod
    def of(cls, displayed: DisplayedRun) -> Branches:
        tree = displayed.run.model.tree
        assert tree
        merges, n = tree.merges, len(tree.labels)
        pairs = merges[:, :2].astype(int)
        size, start = [1] * n + merges[:, 3].tolist(), [0.0] * (2 * n - 1)
        for node, (left, right) in reversed(list(enumerate(pairs.tolist(), n))):
            start[left], start[right] = start[node], start[node] + size[left]
        place, cluster = [first + 0.5 for first in start[:n]], tree.labels.tolist()
        for left, right in pairs.tolist():
            place.append((place[left] + place[right]) / 2)
            cluster.append(cluster[left])
        feet = np.concatenate([np.zeros(n), merges[:, 2]])[pairs]
        heights = np.column_stack([feet[:, 0], merges[:, 2], merges[:, 2], feet[:, 1]])
        clusters = np.where(np.arange(n - 1) < n - displayed.run.c, cluster[n:], -1)
        rows = displayed.run.prepared.fitted.rows[np.argsort(start[:n])]
        leaves = SortedRows.of(displayed, displayed.prepared_row_of[rows])
        return cls(leaves, heights, np.array(place)[pairs].repeat(2, axis=1), pairs - n, clusters)

    def in_view(self, span: slice, most: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Heights, places and clusters. A branch whose merges are not drawn runs to the leaves."""
        first, last = self.places[:, 0], self.places[:, 3]
        seen = np.flatnonzero((last >= span.start) & (first <= span.stop))
        lowest = seen[-most] if len(seen) > most else 0
        drawn = np.union1d(seen[seen >= lowest], np.arange(len(first))[lowest:][-most:])
        heights = self.heights[drawn]
        heights[:, [0, 3]] *= self.children[drawn] >= lowest
        return heights, self.places[drawn], self.clusters[drawn]


class DendrogramPage(SortedRowsPage):
    def __init__(self, session: Session, fits: Fits) -> None:
        super().__init__(session, session.selection_changed)
        self._fits, self._heights = fits, np.zeros(0)
        self.figure = Figure(tr("Dendrogram"), lambda: Plot(zoom="y", downward=True))
        plot = self.figure.plot
        plot.set_labels(tr("Dendrogram"), x=tr("Distance"))
        plot.y_axis.hide()
        plot.view.invertX()
        plot.on_drag(self._cut)
        self.follow_gestures(plot, with_band=False)
        hint = label(tr("Drag the line to cut the tree elsewhere."), "muted", wrap=True)
        self.set_content(column((self.figure, 1), hint))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        tree = displayed.run.model.tree
        if not tree or (branches := self.derived(displayed, Branches.of)) is None:
            return
        c, plot, self._heights = displayed.run.c, self.figure.plot, tree.merges[:, 2]
        span = self.show_rows(plot, branches.leaves, extent([0, *1.05 * self._heights[-1:]]))
        x, y, clusters = branches.in_view(span, max(_DRAWN_MERGES, 2 * c))
        marks: list[Mark] = []
        for i in np.unique(clusters).tolist():
            color, own = "muted" if i < 0 else annotations.color(i), clusters == i
            marks.append(Lines(joined_lines(x[own]), joined_lines(y[own]), color, 1.2))
        plot.draw(marks)
        self.figure.key.set_content(cluster_key(annotations, displayed.partition))
        levels = np.concatenate([[0], self._heights, 1.04 * self._heights[-1:], [0]])
        self._show_cut(levels[len(tree.labels) - c :][:2].mean(), c)

    def _show_cut(self, height: float, c: int) -> None:
        top, bottom = self.figure.plot.view.viewRange()[1]
        words = TextMark(height, top + (bottom - top) / 1000, f"c = {c}", above=True)
        self.figure.plot.draw([ReferenceLine(x=height, color="accent", width=1.5), words], OVERLAY)

    def _cut(self, drag: Drag) -> None:
        height = max(drag.path[-1, 0], 0)
        c = min(1 + int((self._heights > height).sum()), int(CLUSTER_COUNT.high))
        self._show_cut(height, c)
        if drag.finished:
            self._fits.refit_displayed(c=c)
