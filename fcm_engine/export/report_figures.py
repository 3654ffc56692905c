"""The report's figures. None of them grows with the number of rows."""

import io
import math
import threading
import warnings
from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from fcm_engine.choosing.indices import INDICES
from fcm_engine.choosing.verdict import Verdict
from fcm_engine.core.wording import tr
from fcm_engine.explain.description import Description
from fcm_engine.export.document import Drawing
from fcm_engine.export.pictures import Segmentation
from fcm_engine.export.placed_rows import PlacedRows
from fcm_engine.methods.partition import NOISE, Partition
from fcm_engine.methods.run import Run
from fcm_engine.prepare.projection import Projection, principal_components
from fcm_engine.project.project import Annotations
from fcm_engine.reading.geography import is_in_degrees
from fcm_engine.reading.read_options import Role

MOST_POINTS = 8000
_PICTURE_SIDE = 700  # pixels
_MOST_VECTOR_POINTS = 1000
_HEATMAP_BANDS = 400
_INK, _ACCENT = "#444444", "#d55e00"
# For PNG. In SVG they only measure the labels, which the browser draws in its own fonts.
_CHINESE_FONTS = (
    *("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC"),
    *("Noto Sans CJK JP", "WenQuanYi Micro Hei", "SimHei"),
)
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 8.5,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#888888",
}
_global_style = threading.Lock()


@cache
def _fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *(name for name in _CHINESE_FONTS if name in installed)][:2]


def rendered(drawing: Drawing, kind: str) -> bytes:
    """As an "svg" or a "png" file."""
    own = {**_STYLE, "svg.hashsalt": drawing.name, "font.family": _fonts()}
    with _global_style, style.context(["default", own]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        figure, file = Figure((7, drawing.height), layout="constrained"), io.BytesIO()
        drawing.draw(figure)
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(file, format=kind, dpi=160 if kind == "svg" else 300, metadata=blank)
    return file.getvalue()


def short_label(name: str, most: int = 32) -> str:
    """On one line, and cut to `most` letters."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= most else f"{name[: most - 1]}…"


def _draw_points(
    axes: Axes, points: np.ndarray, names: Sequence[str], placed: PlacedRows, chosen: np.ndarray
) -> None:
    partition, annotations = placed.partition, placed.annotations
    colors = np.array([annotations.color(k) for k in range(NOISE, partition.clusters)])
    axes.scatter(
        points[:, 0],
        points[:, 1],
        s=float(np.clip(12_000 / len(points), 3, 20)),
        c=colors[partition.labels[chosen] - NOISE].tolist(),
        alpha=(0.95 - 0.75 * (1 - partition.largest[chosen] + partition.second_largest[chosen])),
        linewidths=0,
        rasterized=len(points) > _MOST_VECTOR_POINTS,
    )
    axes.set(xlabel=short_label(names[0]), ylabel=short_label(names[1]))


def _component_names(projection: Projection) -> list[str]:
    return [f"PC{k} ({share:.0%})" for k, share in enumerate(projection.explained, 1)]


def draw_clusters(figure: Figure, placed: PlacedRows, chosen: np.ndarray) -> None:
    """The `chosen` (n,) of the prepared rows and the centers, on two columns or components."""
    run, partition, annotations = placed.run, placed.partition, placed.annotations
    transform = run.prepared.transform
    chosen = chosen[~run.prepared.far[chosen]]  # Beside far rows, all others would be one dot.
    points, centers, names = run.prepared.matrix[chosen], run.model.centers, list(transform.names)
    if len(names) > 2 and transform.projection is not None:
        # Projecting again would give shares of the kept components, not of the table's variance.
        names = _component_names(transform.projection)
    elif len(names) > 2 and len(points) > 1:
        projection = principal_components(points, 2)
        points, centers = projection.project(points), projection.project(centers)
        names = _component_names(projection)
    elif transform.projection is None and not transform.by_row:
        points, centers = transform.invert(points), transform.invert(centers)
    if len(names) == 1:
        points = np.column_stack([points, partition.largest[chosen]])
        centers = np.column_stack([centers, np.ones(run.c)])
        names.append(tr("Largest membership"))
    axes = figure.subplots()
    _draw_points(axes, points[:, :2], names, placed, chosen)
    colors = [annotations.color(k) for k in range(run.c)]
    axes.scatter(centers[:, 0], centers[:, 1], s=150, c="white", edgecolors=colors, linewidths=2)
    for cluster, (x, y) in enumerate(centers[:100, :2], 1):
        axes.text(x, y, str(cluster), ha="center", va="center_baseline", size=7)


def draw_map(figure: Figure, placed: PlacedRows, chosen: np.ndarray) -> None:
    """The `chosen` (n,) of the prepared rows at their x and y."""
    table, in_degrees = placed.table, is_in_degrees(placed.table)
    names = [*table.columns_with(Role.X), *table.columns_with(Role.Y)]
    places = table.frame[names].iloc[placed.prepared.rows[chosen]].to_numpy(float)
    axes = figure.subplots()
    _draw_points(axes, places, names, placed, chosen)
    # Away from the equator, a degree of longitude is shorter than one of latitude.
    latitude = np.nan_to_num(np.nanmedian(places[:, 1])).clip(-89, 89) if in_degrees else 0
    axes.set_aspect(1 / np.cos(np.radians(latitude)), adjustable="datalim")
    axes.ticklabel_format(useOffset=False, style="plain")


def draw_picture(figure: Figure, placed: PlacedRows) -> None:
    """The original beside its clusters."""
    picture, numbers = placed.table.picture, Segmentation(placed).numbers
    assert picture
    some = (slice(None, None, max(numbers.shape) // _PICTURE_SIDE + 1),) * 2
    colors = to_rgba_array(["none", *map(placed.annotations.color, range(numbers.max()))])
    images = picture.as_bytes(picture.pixels[some]), colors[numbers[some]]
    for axes, image in zip(figure.subplots(1, 2), images, strict=True):
        axes.imshow(image, interpolation="none")
        axes.set_axis_off()


def draw_objective(figure: Figure, run: Run) -> None:
    """J against the iteration."""
    axes, snapshots = figure.subplots(), run.history
    marker = "o" if len(snapshots) < 40 else ""
    curve = [s.iteration for s in snapshots], [s.objective for s in snapshots]
    axes.plot(*curve, color=_INK, marker=marker, markersize=3, linewidth=1.2)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.set(xlabel=tr("Iteration"), ylabel=tr("Objective J"))


def draw_memberships(figure: Figure, partition: Partition, chosen: np.ndarray) -> None:
    """A heatmap of the `chosen` (n,) of the partition's rows."""
    labels = partition.labels[chosen] % (partition.clusters + 1)  # the noise last
    shares = partition.shares[chosen[np.lexsort([-partition.largest[chosen], labels])]]
    # Evenly spaced edges keep each cluster's width true to its number of rows.
    edges = np.linspace(0, len(shares), min(len(shares), _HEATMAP_BANDS) + 1).astype(int)
    bands = np.add.reduceat(shares, edges[:-1]) / np.diff(edges)[:, None]
    axes, count = figure.subplots(), shares.shape[1]
    image = axes.imshow(
        np.transpose(bands),
        aspect="auto",
        cmap="viridis",
        interpolation="nearest",
        vmin=0,
        vmax=1,
        extent=(0, len(partition.labels), count + 0.5, 0.5),
    )
    ticks = range(1, count + 1, math.ceil(count / 12))
    axes.set_yticks(ticks, [str(k) if k <= partition.clusters else tr("Noise") for k in ticks])
    axes.set(xlabel=tr("Rows, sorted"), ylabel=tr("Cluster"))
    figure.colorbar(image, label=tr("Membership"))


def draw_profiles(
    figure: Figure, description: Description, shown: np.ndarray, annotations: Annotations
) -> None:
    """A line for each center, over the `shown` places among the features."""
    axes = figure.subplots()
    axes.axhline(0, color="#bbbbbb", linewidth=0.8)
    for cluster, contrasts in enumerate(description.contrasts[:50, shown]):
        axes.plot(contrasts, color=annotations.color(cluster), marker="o", ms=3, linewidth=1.3)
    names = [short_label(description.features[k], 22) for k in shown]
    if len(names) * max(map(len, names)) > 70:
        axes.set_xticks(range(len(names)), names, rotation=50, ha="right", rotation_mode="anchor")
    else:
        axes.set_xticks(range(len(names)), names)
    axes.set_ylabel(tr("Standard deviations from the mean"))


def draw_indices(figure: Figure, verdict: Verdict, across: int) -> None:
    """A small plot of each index against c, `across` of them to a line."""
    scores = verdict.scores
    for place, key in enumerate(scores, 1):
        axes = figure.add_subplot(math.ceil(scores.shape[1] / across), across, place)
        curve = scores[key].where(verdict.sets_scale(scores.index))
        axes.plot(scores.index, curve, color=_INK, marker="o", markersize=2.5, linewidth=1)
        if key in verdict.picks:
            axes.plot(verdict.picks[key], scores[key][verdict.picks[key]], "o", color=_ACCENT)
        axes.set_title(f"{key}\n{INDICES[key].best.value}", size=7.5)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(2))
        axes.tick_params(labelsize=7)
        axes.yaxis.get_offset_text().set_fontsize(6)
