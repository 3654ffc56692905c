"""The report's profile panels: one for each cluster, with its members as lines."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fcm_engine.core.wording import tr
from fcm_engine.explain.members import Members
from fcm_engine.export.document import Drawing
from fcm_engine.export.placed_rows import PlacedRows
from fcm_engine.export.report_figures import short_label
from fcm_engine.export.text_tables import text_width

_MOST_PANELS = 24
_MOST_POINTS = 10_000  # on the lines of all panels
_MOST_NAMES = 54  # across the page


def _grid(panels: int, columns: int) -> tuple[int, int]:
    across = min(panels, 2 if panels == 4 or columns > 18 else 3)
    return math.ceil(panels / across), across


def profile_panels(
    placed: PlacedRows, members: Mapping[int, Members], shown: np.ndarray
) -> Drawing:
    """`shown` are places among the coded columns."""
    count = min(placed.run.c, _MOST_PANELS)
    most_lines = min(_MOST_POINTS // (count * len(shown)), 150)
    height = min(1.75 * _grid(count, len(shown))[0] + 1.2, 8.8)
    caption = tr(
        "Each cluster's members, up to {lines} of them, and its center in black.", lines=most_lines
    )
    draw = partial(_draw, placed=placed, members=members, shown=shown, most_lines=most_lines)
    return Drawing("panels", height, draw, caption)


def _draw(
    figure: Figure,
    placed: PlacedRows,
    members: Mapping[int, Members],
    shown: np.ndarray,
    most_lines: int,
) -> None:
    run, annotations = placed.run, placed.annotations
    transform, count = run.prepared.transform, min(run.c, _MOST_PANELS)

    def scaled(points: np.ndarray) -> np.ndarray:
        return (transform.projection.restore(points) if transform.projection else points)[:, shown]

    down, across = _grid(count, len(shown))
    panels = figure.subplots(down, across, sharey=True, squeeze=False).ravel()
    names = [short_label(transform.columns[k], 18) for k in shown]
    centers, places, drawn = scaled(run.model.centers), np.arange(len(shown)), []
    for cluster, axes in enumerate(panels[:count]):
        rows = members[cluster].rows
        near = rows[~run.prepared.far[rows]]
        lines = scaled(run.prepared.matrix[near[:: math.ceil(len(near) / most_lines) or 1]])
        breaks = np.pad(lines, ((0, 0), (0, 1)), constant_values=np.nan).ravel()
        color, opacity = annotations.color(cluster), np.clip(15 / (len(lines) + 1), 0.35, 0.8)
        axes.plot(np.tile([*places, np.nan], len(lines)), breaks, color, alpha=opacity, lw=0.6)
        axes.plot(places, centers[cluster], color="#1d2329", linewidth=1.6)
        title = short_label(annotations.name(cluster), 66 // across)
        axes.set_title(f"{title} (n = {len(rows):,})")
        _name_columns(axes, names if cluster + across >= count else [], across)
        drawn.append(lines[np.isfinite(lines)])
    for axes in panels[count:]:
        axes.remove()
    # A few wild values must not flatten every line.
    values = np.concatenate(drawn)
    low, high = np.quantile(values, [0.002, 0.998] if len(values) > 1000 else [0, 1])
    low, high = min(low, centers.min()), max(high, centers.max())
    pad = 0.05 * (high - low) or 1
    panels[0].set_ylim(low - pad, high + pad)
    figure.supylabel(tr("Values as clustered"), size="medium")


def _name_columns(axes: Axes, names: Sequence[str], across: int) -> None:
    step = math.ceil(len(names) * across / _MOST_NAMES) or 1
    is_crowded = sum(map(text_width, names)) + len(names) > 130 / across
    axes.set_xticks(range(0, len(names), step), names[::step], size=7, rotation=90 * is_crowded)
