"""The ways to color rows."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from fcm_engine.core.palette import NOISE_COLOR, cluster_color
from fcm_engine.core.wording import tr
from fcm_engine.explain.agreement import KnownClasses
from fcm_engine.explain.variables import level_name, variables_of
from fcm_engine.methods.partition import Partition
from fcm_engine.project.project import Annotations
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_gui.plots import colormaps
from fcm_gui.plots.sheet import ColorBar, Mixture
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.widgets.tables import spelled

Coloring = tuple[str, int]  # a mode, and the cluster or the table's column that it is about
BY_CLUSTER: Coloring = ("cluster", 0)
BORDER_COLOR = "#a9adb3"
_FADES = 8
# Paul Tol's muted colors, so that a level is not taken for a cluster.
_LEVEL_COLORS = (
    *("#88ccee", "#882255", "#ddcc77", "#117733", "#332288"),
    *("#cc6677", "#44aa99", "#aa4499", "#999933", "#661100"),
)
MOST_LEVELS = len(_LEVEL_COLORS)


@dataclass(frozen=True, eq=False)
class RowColors:
    rgba: np.ndarray  # (rows, 4) bytes
    key: ColorBar | list[tuple[str, str]]
    crossed: np.ndarray | None = None  # a mask of the rows that get a cross


def colorings(
    displayed: DisplayedRun | None, annotations: Annotations
) -> list[tuple[Coloring, str]]:
    """Those that the run allows, each with its title."""
    choices = [(BY_CLUSTER, tr("Cluster"))]
    if displayed and displayed.classes:
        choices.append((("class", 0), tr("Known class")))
    if displayed and displayed.run.m:
        choices += [(("blend", 0), tr("Blended memberships")), (("confusion", 0), tr("Confusion"))]
        if displayed.partition.typicalities is not None:
            choices.append((("typicality", 0), tr("Typicality")))
        if annotations.stability:
            choices.append((("stability", 0), tr("Stability")))
        choices += [
            (("membership", i), tr("Membership of {name}", name=annotations.name(i)))
            for i in range(displayed.run.c)
        ]
    if displayed:
        choices += [(("column", k), name) for k, name in enumerate(displayed.table.roles)]
    return choices


def cluster_colors(annotations: Annotations, clusters: int) -> np.ndarray:
    """RGBA by label. The noise is last, where its label −1 finds it."""
    return colormaps.rgba([*map(annotations.color, range(clusters)), NOISE_COLOR])


def labels_of(partition: Partition) -> list[int]:
    """The clusters, and then −1 if there is noise."""
    return [*range(partition.clusters), *([] if partition.noise is None else [-1])]


def cluster_key(annotations: Annotations, partition: Partition) -> list[tuple[str, str]]:
    """Each cluster's name and color, for under a figure."""
    return [(annotations.name(label), annotations.color(label)) for label in labels_of(partition)]


def short_names(annotations: Annotations, labels: Iterable[int]) -> list[str]:
    """For axes: a cluster without a name of its own goes by its number."""
    return [
        annotations.name(i) if i < 0 else annotations.names.get(i) or str(i + 1) for i in labels
    ]


def color_rows(
    coloring: Coloring,
    partition: Partition,
    annotations: Annotations,
    displayed: DisplayedRun | None,
) -> RowColors:
    """`displayed` is given when the partition is its own, and not that of a passing frame."""
    mode, cluster = coloring
    if mode == "class" and displayed and displayed.classes:
        return _by_class(displayed.classes, displayed.run.c, annotations)
    if mode == "column" and displayed and cluster < len(displayed.table.roles):
        return _by_column(displayed, list(displayed.table.roles)[cluster])
    if mode == "confusion":
        return _by_share(tr("Confusion"), partition.confusion)
    if mode == "membership" and cluster < partition.clusters:
        title = tr("Membership of {name}", name=annotations.name(cluster))
        return _by_share(title, partition.memberships[:, cluster])
    if mode == "typicality" and partition.typicalities is not None:
        return _by_share(tr("Typicality"), partition.typicalities.max(axis=1))
    if mode == "stability" and displayed and annotations.stability:
        return _by_share(tr("Stability"), annotations.stability.kept_share)

    table = cluster_colors(annotations, partition.clusters)
    key = cluster_key(annotations, partition)
    if mode == "blend":
        key = Mixture(key)
        # Fewer distinct colors are quicker to draw, hence the three low bits.
        rgba = (partition.shares @ table[: partition.shares.shape[1]]).astype(np.uint8) | 7
        rgba[:, 3] = 255
    else:
        rgba = table.take(partition.labels, 0)
        margin = ((partition.largest - partition.second_largest) * _FADES).astype(np.uint8)
        rgba[:, 3] = 65 + margin.clip(max=_FADES - 1) * 25
    if annotations.core_threshold is not None:
        rgba[partition.largest < annotations.core_threshold] = colormaps.rgba([BORDER_COLOR])[0]
        key.append((tr("Border rows"), BORDER_COLOR))
    return RowColors(rgba, key)


def _by_share(title: str, shares: np.ndarray) -> RowColors:
    colors = colormaps.sequential()
    return RowColors(colormaps.colored(shares, colors), ColorBar(title, colors))


def level_colors(count: int, in_order: bool) -> list[str]:
    """For up to `MOST_LEVELS` levels; a ramp if they are `in_order`."""
    if not in_order:
        return [*_LEVEL_COLORS[:count]]
    ramp = colormaps.colored(np.linspace(0.1, 0.95, count), colormaps.sequential())
    return colormaps.names(ramp)


def most_common(counts: np.ndarray, most: int) -> np.ndarray:
    """The places of the `most` largest of `counts` (levels,), in their own order."""
    return np.sort(np.argsort(-counts, kind="stable")[:most])


def _by_column(displayed: DisplayedRun, name: str) -> RowColors:
    """Numbers on a scale, and of other values the most common ones. Gaps are grey."""
    (variable,) = variables_of(displayed.table, displayed.run, [name])
    cells, rows = displayed.table.frame[name], displayed.rows
    if variable.codes is not None:
        codes, levels = variable.codes[rows], [*map(level_name, variable.levels)]
    elif displayed.table.is_number(name) or variable.numbers is not None:
        values = (cells.to_numpy() if variable.numbers is None else variable.numbers)[rows]
        given = values[np.isfinite(values)]
        ends = np.unique([given.min(), given.max()]) if len(given) else given
        if not np.isin(given, ends).all():
            return _by_number(name, values, given)
        codes = np.where(np.isfinite(values), np.searchsorted(ends, values), -1)
        levels = [spelled(float(value)) for value in ends]
    else:
        codes, levels = cells.iloc[rows].factorize()
    counts = np.bincount(codes + 1, minlength=len(levels) + 1)[1:]
    kept = most_common(counts, min(MOST_LEVELS, int((counts > 0).sum())))
    colors = level_colors(len(kept), variable.kind == ColumnKind.SCALE)
    table = np.repeat(colormaps.rgba([BORDER_COLOR]), len(levels) + 1, axis=0)
    table[kept] = colormaps.rgba(colors).reshape(-1, 4)
    key = [(f"{name}:", ""), *zip((str(levels[k]) for k in kept), colors, strict=True)]
    if counts[kept].sum() < len(rows):
        rest = tr("other") if counts.sum() > counts[kept].sum() else tr("empty")
        key.append((rest, BORDER_COLOR))
    return RowColors(table.take(codes, 0), key)


def _by_number(name: str, values: np.ndarray, given: np.ndarray) -> RowColors:
    """The scale ends at the 1st and 99th percentile, or one wild value would take all of it."""
    least, most = float(given.min()), float(given.max())
    low, high = map(float, np.quantile(given, [0.01, 0.99], method="nearest"))
    if low == high:
        low, high = least, most
    colors = colormaps.sequential()
    rgba = colormaps.colored((values - low) / (high - low), colors)
    rgba[~np.isfinite(values)] = colormaps.rgba([BORDER_COLOR])[0]
    first = f"≤ {spelled(low)}" if low > least else spelled(low)
    last = f"≥ {spelled(high)}" if high < most else spelled(high)
    return RowColors(rgba, ColorBar(name, colors, first, last))


def _by_class(classes: KnownClasses, c: int, annotations: Annotations) -> RowColors:
    """A class takes the color of the cluster that it is matched with."""
    names, codes, agreement = classes.names, classes.codes, classes.agreement
    colors = [cluster_color(c + k) for k in range(len(names))]
    for cluster, matched in enumerate(agreement.matches):
        if matched >= 0:
            colors[matched] = annotations.color(cluster)
    key = [(tr("× in another class's cluster"), ""), *zip(names, colors, strict=True)]
    rgba = colormaps.rgba([*colors, NOISE_COLOR]).take(codes, 0)
    return RowColors(rgba, key, agreement.mismatched)
