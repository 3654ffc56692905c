"""A small matrix as colored cells with their values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from fcm_engine.core.wording import tr
from fcm_gui.plots import colormaps
from fcm_gui.plots.labels import MOST_ALL_NAMED
from fcm_gui.plots.look import SMALLEST
from fcm_gui.plots.marks import Canvas, Mark, Picture
from fcm_gui.plots.plot import Plot

MOST_WRITTEN = 600
_BLANK = (255, 255, 255, 0)  # Clear black would leave dark seams in a PDF.


@dataclass(frozen=True, eq=False)
class CellTexts:
    """The numbers in a matrix's cells: all of them, or none if they have no room."""

    values: np.ndarray  # (lines, columns); a NaN stays blank
    colors: np.ndarray  # (lines, columns, 4) of the cells
    spell: Callable[[float], str] = "{:.2f}".format
    y: np.ndarray | None = None  # the middle of each line, if not 0, 1, 2 and so on

    def draw(self, canvas: Canvas) -> None:
        look, cell = canvas.look, canvas.rectangle(0, 0, 1, 1)
        texts = {at: self.spell(v) for at, v in np.ndenumerate(self.values) if not np.isnan(v)}
        widest = max(map(look.width, set(texts.values())), default=1)
        size = min(1, cell.height() / (0.85 * look.line), (cell.width() - 2) / widest)
        if size < SMALLEST:
            if max(self.values.shape) <= MOST_ALL_NAMED:
                look.lost.add(tr("the numbers in the cells"))
            return
        lines, columns = self.values.shape
        x, y = canvas.pixels(np.arange(columns), np.arange(lines) if self.y is None else self.y)
        shown = look.colors(self.colors)
        for (i, k), text in texts.items():
            color = colormaps.readable_on(shown[i, k]) if shown[i, k, 3] > 128 else "ink"
            look.write(canvas.painter, [text], x[k], y[i], color=color, size=size)


def draw_matrix(
    plot: Plot,
    values: np.ndarray,
    colors: np.ndarray,
    column_names: Sequence[str],
    line_names: Sequence[str],
    spell: Callable[[float], str] | None = "{:.2f}".format,
) -> None:
    """Cell (i, k) is centered on x = k, y = i. A NaN stays blank."""
    lines, columns = values.shape
    colors = np.where(np.isnan(values)[..., None], _BLANK, colors).astype(np.uint8)
    marks: list[Mark] = [Picture(colors, -0.5, -0.5, columns - 0.5, lines - 0.5)]
    if spell and values.size <= MOST_WRITTEN:
        marks.append(CellTexts(values, colors, spell))
    plot.x_axis.set_ticks(column_names)
    plot.y_axis.set_ticks(line_names)
    plot.set_bounds((-0.5, columns - 0.5), (-0.5, lines - 0.5), pad=0)
    plot.draw(marks)


def draw_counts(
    plot: Plot, counts: np.ndarray, column_names: Sequence[str], line_names: Sequence[str]
) -> None:
    """A cross-table (lines, columns), shaded by its counts."""
    colors = colormaps.colored(np.sqrt(counts / max(counts.max(), 1)), colormaps.cool())
    draw_matrix(plot, counts.astype(float), colors, column_names, line_names, _briefly)


def _briefly(count: float) -> str:
    if count == 0:  # Zeros would hide the few cells that count.
        return "·"
    return f"{count:.0f}" if count < 10_000 else f"{count / 1000:.0f}k"


def cell_at(x: float, y: float, shape: tuple[int, ...]) -> tuple[int, int] | None:
    """The line and column at a point of the plot, or None outside the matrix."""
    line, column = round(y), round(x)
    return (line, column) if 0 <= line < shape[0] and 0 <= column < shape[1] else None
