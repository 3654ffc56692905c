"""How clusters split: a flow diagram from each c to the next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from fcm_engine.choosing.splits import Level
from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Area, Mark, band, box

_HALF_BAR = 0.07  # of the distance between two levels
_SPACING = 0.15  # of the height, shared by the spaces between one level's clusters
_THINNEST_FLOW = 0.002  # of the rows
_ALONG = np.linspace(0, 1, 16)
_EASED = _ALONG**2 * (3 - 2 * _ALONG)


class SplitsFigure(Figure):
    """A column of bars for each c, as high as the clusters are large. A click shows that c."""

    def __init__(self, show_c: Callable[[int], None]) -> None:
        super().__init__(tr("How clusters split"))
        self._show_c, self._cs = show_c, list[int]()
        self.setMinimumHeight(190)
        self.plot.clicked.connect(self._click)

    def _click(self, x: float, _: float) -> None:
        if self._cs:
            self._show_c(self._cs[min(max(round(x), 0), len(self._cs) - 1)])

    def show_levels(
        self,
        levels: Sequence[Level],
        annotations: Sequence[Annotations],
        displayed_c: int,
        recommended_c: int,
    ) -> None:
        """`annotations` has the colors of each level."""
        self._cs = [level.c for level in levels]
        unit = (1 - _SPACING) / max(max(level.sizes.sum() for level in levels), 1)
        marks: list[Mark] = []
        if displayed_c in self._cs:
            x = self._cs.index(displayed_c)
            marks.append(box(x - 0.3, -0.04, x + 0.3, 1.04, "accent", 0.13))
        for x, (before, after) in enumerate(pairwise(levels)):
            marks += _flows(before, after, x, unit, annotations[x + 1])
        for x, (level, labels) in enumerate(zip(levels, annotations, strict=True)):
            for k, top in enumerate(_tops(level, unit)):
                bottom = top - unit * level.sizes[k]
                marks.append(box(x - _HALF_BAR, bottom, x + _HALF_BAR, top, labels.color(k)))
        self.plot.set_labels(tr("How clusters split"), x=tr("Number of clusters"))
        self.plot.x_axis.set_ticks([f"{c} ★" if c == recommended_c else str(c) for c in self._cs])
        self.plot.y_axis.set_ticks([])
        self.plot.set_bounds((-0.35, len(levels) - 0.65), (-0.04, 1.04), pad=0)
        self.plot.draw(marks)


def _tops(level: Level, unit: float) -> np.ndarray:
    """(c,) the upper end of each cluster's bar, where one row is `unit` high."""
    heights = unit * level.sizes[level.order] + _SPACING / max(level.c - 1, 1)
    return (1 - np.cumsum(heights) + heights)[np.argsort(level.order)]


def _flows(before: Level, after: Level, x: int, unit: float, labels: Annotations) -> Iterator[Area]:
    assert after.inflows is not None
    leaving, arriving = _tops(before, unit), _tops(after, unit)
    across = x + _HALF_BAR + (1 - 2 * _HALF_BAR) * _ALONG
    for old in before.order:
        for new in after.order:
            height = unit * after.inflows[old, new]
            if height >= _THINNEST_FLOW:
                top = leaving[old] + (arriving[new] - leaving[old]) * _EASED
                yield band(across, top, top - height, labels.color(int(new)))
            leaving[old] -= height
            arriving[new] -= height
