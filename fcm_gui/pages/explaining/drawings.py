"""The figure beside the profile: one column's distribution, or all the centers."""

from collections.abc import Sequence

import numpy as np

from fcm_engine.core.palette import NOISE_COLOR
from fcm_engine.core.wording import tr
from fcm_engine.explain.description import Description
from fcm_engine.explain.profile import ColumnProfile
from fcm_engine.explain.variables import level_name
from fcm_engine.export.text_tables import text_width
from fcm_engine.project.project import Annotations
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_gui.pages.coloring import BORDER_COLOR, MOST_LEVELS, level_colors, most_common, short_names
from fcm_gui.plots import colormaps
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Dots, Lines, Mark, TextMark, box
from fcm_gui.plots.matrix import draw_matrix
from fcm_gui.plots.plot import extent
from fcm_gui.plots.sheet import ColorBar

_HALF = 0.3  # of a bar's thickness
_SIGNED = "{:+z.1f}".format


def draw_boxes(
    figure: Figure,
    column: ColumnProfile,
    boxes: np.ndarray,
    clusters: Sequence[int],
    annotations: Annotations,
) -> None:
    """`boxes` (clusters + 1, 5) are percentiles."""
    assert column.mean is not None
    marks: list[Mark] = []
    colors = [*map(annotations.color, clusters), NOISE_COLOR]
    for y, (low, first, median, third, high) in enumerate(boxes):
        if not np.isnan(median):
            marks += [
                Lines([low, first, np.nan, third, high], [y] * 5, "ink", 1),
                box(first, y - _HALF, third, y + _HALF, colors[y], 0.8),
                Lines([median] * 2, [y - _HALF, y + _HALF], "ink", 2),
                Dots(column.mean[y], y, "paper", 5, "ink"),
            ]
    _show(figure, marks, column.name, extent([*boxes.ravel(), *column.mean]), clusters, annotations)
    figure.key.set_content(
        [(tr("Box: middle half; line: 5% to 95%"), ""), (tr("Bar: median; dot: mean"), "")]
    )


def draw_shares(
    figure: Figure, column: ColumnProfile, clusters: Sequence[int], annotations: Annotations
) -> None:
    """Stacked bars of the levels, or one bar for the 1s of a 0/1 column."""
    marks: list[Mark] = []
    key: list[tuple[str, str]] = []
    if column.shares is None:
        assert column.mean is not None
        percents = 100 * np.nan_to_num(column.mean)
        colors = [*map(annotations.color, clusters), NOISE_COLOR]
        marks += [box(0, y - _HALF, p, y + _HALF, colors[y]) for y, p in enumerate(percents)]
        bounds, axis = (0.0, float(percents.max()) or 100.0), tr("Rows with 1, %")
    else:
        names, shares = _common_levels(column.levels, np.nan_to_num(column.shares))
        count = min(len(names), MOST_LEVELS)
        colors = [*level_colors(count, column.kind == ColumnKind.SCALE), BORDER_COLOR]
        for (level, y), end in np.ndenumerate(100 * shares.cumsum(axis=0)):
            width, ink = 100 * shares[level, y], colormaps.rgba([colors[level]])[0]
            marks.append(box(end - width, y - _HALF, end, y + _HALF, colors[level]))
            if width:
                text, room = f"{width:.0f}", (width, 2 * _HALF)
                color = colormaps.readable_on(ink)
                marks.append(TextMark(end - width / 2, y, text, color, room=room))
        key, bounds, axis = [*zip(names, colors, strict=False)], (0.0, 100.0), tr("Rows, %")
    _show(figure, marks, column.name, bounds, clusters, annotations, axis)
    figure.key.set_content(key)


def _common_levels(levels: Sequence[str], shares: np.ndarray) -> tuple[list[str], np.ndarray]:
    kept = most_common(shares[:, -1], MOST_LEVELS)
    names = [level_name(levels[k]) for k in kept]
    if len(kept) == len(levels):
        return names, shares
    return [*names, tr("other")], np.vstack([shares[kept], np.delete(shares, kept, 0).sum(axis=0)])


def _brief_names(annotations: Annotations, clusters: Sequence[int]) -> list[str]:
    """Long names would leave this narrow figure no room, so the clusters then go by number."""
    names = short_names(annotations, clusters)
    return names if max(map(text_width, names)) <= 14 else short_names(Annotations(), clusters)


def _show(
    figure: Figure,
    marks: list[Mark],
    title: str,
    bounds: tuple[float, float],
    clusters: Sequence[int],
    annotations: Annotations,
    axis: str = "",
) -> None:
    plot = figure.plot
    plot.x_axis.set_ticks()
    plot.y_axis.set_ticks([*_brief_names(annotations, clusters), tr("All")])
    plot.set_labels(title, axis)
    plot.set_bounds(bounds, (-0.4, len(clusters) + 0.4), pad=0.03)
    plot.draw(marks)


def draw_centers(figure: Figure, description: Description, annotations: Annotations) -> None:
    """As a heatmap of their distances from the mean row."""
    contrasts = description.contrasts.T
    limit = max(round(float(np.abs(contrasts).max()), 1), 1)
    colors = colormaps.colored(contrasts / limit / 2 + 0.5, colormaps.diverging())
    names = _brief_names(annotations, range(contrasts.shape[1]))
    figure.plot.set_labels()
    draw_matrix(figure.plot, contrasts, colors, names, description.features, _SIGNED)
    title = tr("Standard deviations from the mean")
    figure.key.set_content(ColorBar(title, colormaps.diverging(), f"−{limit}", f"+{limit}"))
