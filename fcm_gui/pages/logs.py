"""One well's log: its curves, memberships, clusters and known classes as tracks along the depth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fcm_engine.core.wording import tr
from fcm_engine.prepare.neighbors.places import depths_of
from fcm_engine.project.project import Annotations
from fcm_engine.reading.read_options import Role
from fcm_gui.pages.coloring import cluster_colors
from fcm_gui.plots.labels import is_few
from fcm_gui.plots.marks import Lines, Mark, Picture
from fcm_gui.plots.sheet import Range
from fcm_gui.state.displayed_run import DisplayedRun

_LINES, _STEPS = 1000, 400
_GAP, _NARROW = 0.06, 0.6  # of the width of a curve's track


@dataclass(frozen=True, eq=False)
class Log:
    """The clustered rows of one group that have a depth."""

    name: str
    order: np.ndarray  # of the prepared rows
    positions: np.ndarray  # ascending
    names: pd.Series | None  # for a text column, whose positions are 0, 1, 2 and so on
    reach: float  # from a row, beyond which the log is blank


def logs_of(displayed: DisplayedRun) -> list[Log]:
    """One for each group, in the table's order; just one without the group role."""
    table, rows = displayed.table, displayed.rows
    depth, group = table.column_with(Role.DEPTH), table.column_with(Role.GROUP)
    assert depth
    values = table.frame[depth].iloc[rows]
    is_number, keys = table.is_number(depth), depths_of(table, rows)
    codes, titles = np.zeros(len(rows), int), [""]
    if group:
        cells = table.as_typed(group).iloc[rows].astype("str").fillna(tr("(empty)"))
        codes, titles = pd.factorize(cells)
    placed = np.flatnonzero(np.isfinite(keys))
    ordered = placed[np.lexsort([keys[placed], codes[placed]])]
    logs = []
    for order in filter(len, np.split(ordered, np.flatnonzero(np.diff(codes[ordered])) + 1)):
        positions = keys[order] if is_number else np.arange(len(order), dtype=float)
        steps = np.diff(np.unique(positions))
        reach = 2 * np.quantile(steps, 0.9) if len(steps) else 0.5
        names = None if is_number else values.iloc[order].fillna("")
        logs.append(Log(titles[codes[order[0]]], order, positions, names, reach))
    return logs


@dataclass(frozen=True, eq=False)
class Curve:
    """On one scale for all wells. That of a curve spanning decades is logarithmic."""

    label: str
    shares: np.ndarray  # (prepared rows,) from 0 at the left of its track to 1; NaN for a gap

    @classmethod
    def of(cls, displayed: DisplayedRun, name: str) -> Curve:
        values = displayed.table.frame[name].to_numpy(float)[displayed.rows]
        if np.isnan(values).all():
            return cls(name, values)
        low, middle, high = np.nanquantile(values, [0.01, 0.5, 0.99])
        if low > 0 and high > 30 * low and high > 10 * middle:
            low, high = 10 ** np.floor(np.log10(low)), 10 ** np.ceil(np.log10(high))
            label = tr("{name} (log)", name=name)
            shares = np.log(values.clip(low, high) / low) / np.log(high / low)
        else:
            unit = 10 ** np.floor(np.log10((high - low) / 3)) if high > low else 1
            low, high = np.floor(low / unit) * unit, (np.floor(high / unit) + 1) * unit
            label, shares = name, (values.clip(low, high) - low) / (high - low)
        # The joiner keeps the range on one line.
        return cls(f"{label} {low:.6g}–\N{WORD JOINER}{high:.6g}", shares)


@dataclass(frozen=True, eq=False)
class Tracks:
    """What each well shows, from left to right."""

    displayed: DisplayedRun
    annotations: Annotations
    selection: np.ndarray | None  # over the table's rows
    curves: Sequence[Curve]
    class_colors: np.ndarray | None  # (prepared rows, 4)

    @property
    def labels(self) -> list[str]:
        classes = [] if self.class_colors is None else [tr("Class")]
        return [*(curve.label for curve in self.curves), tr("Membership"), tr("Cluster"), *classes]

    @property
    def spans(self) -> np.ndarray:
        """(tracks, 2) where each begins and ends, from 0 to 1."""
        widths = [*[1] * len(self.curves), 1.3, _NARROW, _NARROW][: len(self.labels)]
        ends = np.cumsum(np.add(widths, _GAP))
        return np.column_stack([ends - widths, ends]) / ends[-1]

    def marks(self, log: Log, view: Range) -> list[Mark]:
        """For the depths in `view`. A line of pixels shows a few of its rows, or the nearest."""
        (top, bottom), positions, partition = view, log.positions, self.displayed.partition
        edges = np.linspace(top, bottom, _LINES + 1)
        middles, starts = (edges[1:] + edges[:-1]) / 2, np.searchsorted(positions, edges)
        nearest = np.searchsorted((positions[1:] + positions[:-1]) / 2, middles)
        counts = np.diff(starts)
        picks = starts[:-1, None] + (counts[:, None] * np.linspace(0.05, 0.95, 11)).astype(int)
        rows = log.order[np.where(counts[:, None] > 0, picks, nearest[:, None])]

        opacity = np.full(_LINES, 255, np.uint8)
        if (threshold := self.annotations.core_threshold) is not None:
            opacity[partition.largest[rows].mean(axis=1) < threshold] = 140
        if self.selection is not None and not is_few(self.selection):
            opacity[~self.selection[self.displayed.rows[rows]].any(axis=1)] = 60
        is_beyond = (middles < positions[0]) | (middles > positions[-1])
        distances = np.abs(positions[nearest] - middles)
        opacity[(counts == 0) & (distances > np.where(is_beyond, log.reach / 4, log.reach))] = 0

        colors = cluster_colors(self.annotations, partition.clusters)
        pictures = [
            colors[_stacked(partition.shares[rows].mean(axis=1))],
            colors[partition.labels[_typical(rows, partition.labels[rows])]],
        ]
        if self.class_colors is not None and (classes := self.displayed.classes):
            pictures.append(self.class_colors[_typical(rows, classes.codes[rows])])
        marks: list[Mark] = []
        spans = self.spans.tolist()
        for rgba, (left, right) in zip(pictures, spans[len(self.curves) :], strict=True):
            rgba[..., 3] = np.minimum(rgba[..., 3], opacity[:, None])
            marks.append(Picture(rgba, left, top, right, bottom))
        for curve, (left, right) in zip(self.curves, spans, strict=False):
            shares, depths = _trace(curve, log, starts)
            marks.append(Lines([right, right], view, "line", 1))
            marks.append(Lines(left + shares * (right - left), depths, "ink", 0))
        return marks


def _stacked(shares: np.ndarray) -> np.ndarray:
    """(lines, steps) each pixel's cluster: how many `shares` (lines, c) end to its left."""
    ends = (shares.cumsum(axis=1)[:, :-1] * _STEPS).round().astype(int)
    ending = np.zeros((len(shares), _STEPS + 1), np.int16)
    np.add.at(ending, (np.arange(len(shares))[:, None], ends), 1)
    return ending.cumsum(axis=1)[:, :-1]


def _typical(rows: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """(lines, 1) of each line's `rows` (lines, picks), one that has the commonest code."""
    votes = (codes[:, :, None] == codes[:, None, :]).sum(axis=2)
    return np.take_along_axis(rows, votes.argmax(axis=1)[:, None], axis=1)


def _trace(curve: Curve, log: Log, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The shares and depths in view. Crowded lines keep their extremes, so no spike is lost."""
    seen = slice(max(starts[0] - 1, 0), starts[-1] + 1)
    shares, depths = curve.shares[log.order[seen]], log.positions[seen]
    breaks = np.flatnonzero(np.diff(depths) > 2 * log.reach) + 1
    if len(shares) > 4 * _LINES:
        firsts = np.union1d(np.unique(starts[:-1] - seen.start).clip(max=len(shares) - 1), breaks)
        extremes = [extreme.reduceat(shares, firsts) for extreme in (np.fmin, np.fmax)]
        shares, depths = np.column_stack(extremes).ravel(), depths[firsts].repeat(2)
        breaks = 2 * np.searchsorted(firsts, breaks)
    return np.insert(shares, breaks, np.nan), np.insert(depths, breaks, np.nan)
