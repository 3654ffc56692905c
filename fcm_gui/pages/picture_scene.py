"""The part of a picture that is in view, as images. Computed off the window's thread."""

import math
from dataclasses import dataclass

import numpy as np

from fcm_engine.core.wording import tr
from fcm_engine.explain.center_colors import center_colors
from fcm_engine.methods.model import Model
from fcm_engine.methods.partition import Partition
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.project.project import Annotations
from fcm_engine.reading.raster import Raster
from fcm_gui.pages.coloring import Coloring, RowColors, color_rows
from fcm_gui.plots import colormaps
from fcm_gui.plots.marks import Picture
from fcm_gui.plots.sheet import Range
from fcm_gui.state.displayed_run import DisplayedRun

BY_CENTER: Coloring = ("center", 0)
MISMATCHED: Coloring = ("mismatched", 0)
MOST_MEMBERSHIPS = 12
_STILL, _MOVING, _SMALL = 1200, 400, 300  # pixels along an image's longer side
_FAINT = 50  # of 255, for what is not selected


@dataclass(frozen=True, eq=False)
class Lattice:
    """Evenly spaced cells of a raster. Cell (x, y) is drawn around the point (x, y)."""

    raster: Raster
    xs: np.ndarray
    ys: np.ndarray
    step: int

    @classmethod
    def over(cls, raster: Raster, across: Range, down: Range, side: int) -> Lattice:
        """Covers the ranges with at most `side` cells in each direction."""
        (left, right), (top, bottom) = (
            np.clip([math.floor(min(ends)), math.ceil(max(ends))], 0, size - 1).tolist()
            for ends, size in ((across, raster.width), (down, raster.height))
        )
        step = math.ceil((max(right - left, bottom - top) + 1) / side)
        xs = np.arange(left - left % step, right + 1, step)
        return cls(raster, xs, np.arange(top - top % step, bottom + 1, step), step)

    @property
    def cells(self) -> np.ndarray:
        return (self.ys[:, None] * self.raster.width + self.xs).ravel()

    def image(self, rgba: np.ndarray, where: np.ndarray) -> Picture:
        """From the colors of the cells that the mask `where` marks. The others are transparent."""
        whole = np.zeros((len(where), 4), np.uint8)
        whole.view(np.uint32)[where, 0] = np.ascontiguousarray(rgba).view(np.uint32)[:, 0]
        right = min(self.xs[-1] + self.step, self.raster.width)
        bottom = min(self.ys[-1] + self.step, self.raster.height)
        edges = np.array([self.xs[0], self.ys[0], right, bottom]) - 0.5
        return Picture(whole.reshape(len(self.ys), len(self.xs), 4), *edges.tolist())


def rows_of(raster: Raster, cells: np.ndarray) -> np.ndarray:
    """The table's row for each of the cells (k,), or −1 for a cell without one."""
    return _positions_in(raster.cells, raster.height * raster.width, cells)


def _positions_in(ascending: np.ndarray | None, count: int, wanted: np.ndarray) -> np.ndarray:
    """Where each wanted number stands, or −1. None stands for all numbers below `count`."""
    if ascending is None or len(ascending) == count:
        return wanted
    found = np.searchsorted(ascending, wanted).clip(max=len(ascending) - 1)
    return np.where(ascending[found] == wanted, found, -1)


@dataclass(frozen=True, eq=False)
class Images:
    original: Picture
    clusters: Picture | None = None
    colors: RowColors | None = None
    memberships: tuple[Picture, ...] = ()


@dataclass(frozen=True, eq=False)
class PictureScene:
    raster: Raster
    ranges: tuple[Range, Range]
    selection: np.ndarray | None
    coloring: Coloring
    annotations: Annotations
    fit: tuple[Prepared, Model] | None  # None before the first run
    displayed: DisplayedRun | None  # None for a passing frame too

    def images(self) -> Images:
        is_moving = self.fit and not self.displayed
        still = Lattice.over(self.raster, *self.ranges, _STILL)
        original = self._original(still)
        if not self.fit:
            return Images(original)
        lattice = Lattice.over(self.raster, *self.ranges, _MOVING) if is_moving else still
        is_placed, places, partition = self._placed(lattice)
        colors = self._colors(places, partition)
        rgba = self._with_selection(colors.rgba, self.fit[0].rows[places])
        small = Lattice.over(self.raster, *self.ranges, _SMALL)
        in_small, _, few = self._placed(small)
        memberships = tuple(
            small.image(colormaps.colored(shares, colormaps.sequential()), in_small)
            for shares in few.memberships.T[:MOST_MEMBERSHIPS]
        )
        return Images(original, lattice.image(rgba, is_placed), colors, memberships)

    def _original(self, lattice: Lattice) -> Picture:
        picture = self.raster.picture
        assert picture
        rows = rows_of(self.raster, lattice.cells)
        by_cell = picture.pixels.reshape(-1, picture.pixels.shape[2])
        pixels = by_cell.take(lattice.cells[rows >= 0], 0)
        rgba = self._with_selection(_opaque(picture.as_bytes(pixels)), rows[rows >= 0])
        return lattice.image(rgba, rows >= 0)

    def _placed(self, lattice: Lattice) -> tuple[np.ndarray, np.ndarray, Partition]:
        """Which cells were clustered, their prepared rows, and the partition of those."""
        assert self.fit and self.fit[0].table
        prepared, model = self.fit
        rows = rows_of(self.raster, lattice.cells)
        places = _positions_in(prepared.rows, len(self.fit[0].table.frame), rows)
        found = places[places >= 0]
        if self.displayed:
            return places >= 0, found, self.displayed.partition.take(found)
        return places >= 0, found, model.assign(prepared.matrix[found])

    def _colors(self, places: np.ndarray, partition: Partition) -> RowColors:
        assert self.fit
        if self.coloring == BY_CENTER:
            table = _opaque(center_colors(self.fit[1], self.fit[0]))
            names = map(self.annotations.name, range(len(table)))
            key = list(zip(names, colormaps.names(table), strict=True))
            noise = np.zeros((1, 4), np.uint8)
            return RowColors(np.vstack([table, noise]).take(partition.labels, 0), key)
        if self.displayed and self.coloring[0] in ("class", "mismatched", "stability", "column"):
            wanted = ("class", 0) if self.coloring == MISMATCHED else self.coloring
            whole = color_rows(wanted, self.displayed.partition, self.annotations, self.displayed)
            rgba = whole.rgba.take(places, 0)
            if whole.crossed is None or not isinstance(whole.key, list):
                return RowColors(rgba, whole.key)
            key = [entry for entry in whole.key if entry[1]]
            if self.coloring == MISMATCHED:
                rgba[~whole.crossed[places], 3] = _FAINT
                key.insert(0, (tr("Faint where the cluster is right"), ""))
            return RowColors(rgba, key)
        colors = color_rows(self.coloring, partition, self.annotations, None)
        colors.rgba[:, 3] = 255  # The memberships have pictures of their own.
        return colors

    def _with_selection(self, rgba: np.ndarray, rows: np.ndarray) -> np.ndarray:
        if self.selection is not None:
            rgba[:, 3] = np.where(self.selection[rows], rgba[:, 3], rgba[:, 3].clip(max=_FAINT))
        return rgba


def _opaque(rgb: np.ndarray) -> np.ndarray:
    return np.column_stack([rgb, np.full(len(rgb), 255, np.uint8)])
