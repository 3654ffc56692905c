"""What the scatter shows for one frame. No widgets: this runs off the window's thread."""

from dataclasses import dataclass, replace

import numpy as np

from fcm_engine.methods.history import Attempt
from fcm_engine.methods.model import Model
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import Coloring, RowColors, color_rows
from fcm_gui.plots.cloud import Points
from fcm_gui.plots.labels import MOST_ALL_NAMED, is_few
from fcm_gui.plots.marks import Dots, Lines, Mark, Outline, TextMark, joined_lines
from fcm_gui.plots.plot import extent
from fcm_gui.state.coordinates import Axis, Coordinates, Limits
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.playback import Film
from fcm_gui.state.row_names import RowNamer

CONTOUR_LEVELS = (0.6, 0.75, 0.9)
_GRID = 120
_MOST_NAMED = 16
_MOST_NAMED_IN_A_MATRIX = 3  # rows
_MOST_TRAIL_POINTS = 3000
_GOLDEN_RATIO = 0.618033988749895  # its multiples fill 0 to 1 evenly
_UNSEEN_SHIFT = 1e-4
_ELLIPSE_RADIUS = 2  # standard deviations


@dataclass(frozen=True, eq=False)
class Subplot:
    axes: tuple[Axis, Axis]
    points: Points
    trails: list[Mark]
    overlay: list[Mark]
    bounds: tuple[Limits, Limits]
    labels: tuple[str, str]
    centers: np.ndarray  # (c, 2)
    has_far_rows: bool


@dataclass(frozen=True, eq=False)
class Scene:
    """One frame of the film, and all that the user has chosen to see of it."""

    film: Film
    position: int
    others: tuple[Attempt, ...]  # drawn as faint trails
    displayed: DisplayedRun | None  # given when the frame is its result
    annotations: Annotations
    selection: np.ndarray | None
    namer: RowNamer
    coloring: Coloring
    pairs: list[tuple[Axis, Axis]]
    outlines: bool  # ellipses, or with two features contours too
    with_far_rows: bool

    def subplots(self) -> tuple[list[Subplot], RowColors]:
        coordinates, model = self.film.coordinates, self.film.frames[self.position].model
        prepared, chosen = coordinates.prepared, coordinates.moving_rows
        if self.displayed and self.selection is not None and is_few(self.selection):
            chosen = np.union1d(chosen, np.flatnonzero(self.selection[prepared.rows]))
        if self.displayed and len(self.pairs) == 1:
            matrix, rows = prepared.matrix, prepared.rows
        else:
            matrix, rows = prepared.matrix[chosen], prepared.rows[chosen]
        if displayed := self.displayed:
            colors = color_rows(self.coloring, displayed.partition, self.annotations, displayed)
            if len(rows) < len(prepared.rows):
                crossed = None if colors.crossed is None else colors.crossed[chosen]
                colors = RowColors(colors.rgba[chosen], colors.key, crossed)
        else:
            colors = color_rows(self.coloring, model.assign(matrix), self.annotations, None)
        selected = None if self.selection is None else self.selection[rows]
        return [self._subplot(pair, matrix, rows, colors, selected) for pair in self.pairs], colors

    def _subplot(
        self,
        pair: tuple[Axis, Axis],
        matrix: np.ndarray,
        rows: np.ndarray,
        colors: RowColors,
        selected: np.ndarray | None,
    ) -> Subplot:
        coordinates, model = self.film.coordinates, self.film.frames[self.position].model
        x, y = plot_positions(coordinates, pair, matrix, rows)
        whole = bounds_of(coordinates, pair)
        near = bounds_of(coordinates, pair, self.film.frames[-1].model.centers)
        bounds = whole if self.with_far_rows else near
        centers = np.transpose(plot_positions(coordinates, pair, model.centers))
        overlay: list[Mark] = []
        if self.outlines and pair[0] != pair[1]:
            overlay += self._contours(model, pair, bounds) + self._ellipses(model, pair, centers)
        is_alone = len(self.pairs) == 1
        trails = self._trails(pair) if is_alone else []
        overlay += [] if is_alone else [Outline()]
        overlay += center_marks(centers, self.annotations, not is_alone, len(rows))
        labels = coordinates.name(pair[0]), "" if pair[0] == pair[1] else coordinates.name(pair[1])
        namer = self.namer if self.displayed else None  # Names would jump about in a replay.
        points = Points(x, y, colors.rgba, rows, selected, colors.crossed, namer=namer)
        if not is_alone:
            points = replace(points, names_all=False, most_named=_MOST_NAMED_IN_A_MATRIX)
        return Subplot(pair, points, trails, overlay, bounds, labels, centers, near != whole)

    def _trails(self, pair: tuple[Axis, Axis]) -> list[Mark]:
        coordinates, frames = self.film.coordinates, self.film.frames[: self.position + 1]
        marks: list[Mark] = []
        for attempt in self.others[-12:]:
            if len(path := _path_of(attempt)):
                x, y = plot_positions(coordinates, pair, path)
                marks.append(Lines(joined_lines(x.T), joined_lines(y.T), "muted", 0, opacity=0.22))
        frames = tuple(f for f in frames if not f.lost or f.attempt == frames[-1].attempt)
        # Moves too short to be seen would only slow the drawing. A start's shift is NaN.
        moved = [f for f in frames[:-1] if not f.snapshot.shift < _UNSEEN_SHIFT]
        frames = (*moved, frames[-1])
        stride = len(frames) * len(frames[0].model.centers) // _MOST_TRAIL_POINTS + 1
        frames = frames[::-stride][::-1]
        path = np.array([frame.model.centers for frame in frames])
        x, y = plot_positions(coordinates, pair, path)
        # A swap moves a center by a jump, which is no part of its way.
        jumps = np.flatnonzero(np.diff([frame.attempt for frame in frames])) + 1
        x, y = np.insert(x, jumps, np.nan, 0), np.insert(y, jumps, np.nan, 0)
        for i in range(x.shape[1]):
            color = self.annotations.color(i)
            if x.shape[1] > _MOST_NAMED:  # So many bold trails would bury the rows.
                marks.append(Lines(x[:, i], y[:, i], color, 1, 0.7))
                continue
            marks += [Lines(x[:, i], y[:, i], "ink", 3.6, 0.7), Lines(x[:, i], y[:, i], color, 2)]
            marks.append(Dots(x[:-1, i], y[:-1, i], color, 3.5, "ink"))
        return marks

    def _ellipses(self, model: Model, pair: tuple[Axis, Axis], centers: np.ndarray) -> list[Mark]:
        if (covariances := model.prototypes.covariances) is None:
            return []
        directions = np.array([self.film.coordinates.linear(axis)[0] for axis in pair])
        directions = (directions * model.space.unit)[:, model.space.columns]
        values, vectors = np.linalg.eigh(directions @ covariances @ directions.T)
        angles = np.linspace(0, 2 * np.pi, 60)
        circle = _ELLIPSE_RADIUS * np.array([np.cos(angles), np.sin(angles)])
        stretched = np.sqrt(values.clip(min=0))[:, :, None] * circle
        outlines = vectors @ stretched + centers[:, :, None]
        return [Lines(x, y, self.annotations.color(i), 1.6) for i, (x, y) in enumerate(outlines)]

    def _contours(
        self, model: Model, pair: tuple[Axis, Axis], bounds: tuple[Limits, Limits]
    ) -> list[Mark]:
        coordinates = self.film.coordinates
        if coordinates.columns != 2 or not self.film.settings.definition.is_fuzzy:
            return []
        x, y = (np.linspace(1.1 * a - 0.1 * b, 1.1 * b - 0.1 * a, _GRID) for a, b in bounds)
        points = coordinates.points_at(*pair, np.stack(np.meshgrid(x, y), -1).reshape(-1, 2))
        if points is None:
            return []
        from contourpy import contour_generator

        marks: list[Mark] = []
        for i, field in enumerate(model.assign(points).memberships.T):
            tracer = contour_generator(x, y, field.reshape(_GRID, -1), line_type="ChunkCombinedNan")
            for level in CONTOUR_LEVELS:
                if (line := tracer.lines(level)[0][0]) is not None:
                    across, up = np.transpose(line)
                    marks.append(Lines(across, up, self.annotations.color(i), 0.9, 0.7, True))
        return marks


def plot_positions(
    coordinates: Coordinates,
    pair: tuple[Axis, Axis],
    points: np.ndarray,
    rows: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """An axis against itself is a strip, over which the rows are spread evenly."""
    x = coordinates.values(points, pair[0])
    if pair[0] != pair[1]:
        return x, coordinates.values(points, pair[1])
    return x, np.zeros_like(x) if rows is None else (rows * _GOLDEN_RATIO) % 1 - 0.5


def bounds_of(
    coordinates: Coordinates, pair: tuple[Axis, Axis], centers: np.ndarray | None = None
) -> tuple[Limits, Limits]:
    """Given centers, far rows are left out of view, unless a center lies among them."""

    def along(axis: Axis) -> Limits:
        if centers is not None:
            low, high = coordinates.limits(axis, with_far_rows=False)
            places = coordinates.values(centers, axis)
            if low <= places.min() and places.max() <= high:
                return extent((low, high))
        return extent(coordinates.limits(axis))

    return along(pair[0]), (-1.0, 1.0) if pair[0] == pair[1] else along(pair[1])


def center_marks(
    centers: np.ndarray, annotations: Annotations, is_small: bool, rows: int
) -> list[Mark]:
    """Among a few rows, each of which counts, a center hides as little as it can."""
    size = 7.5 if is_small or len(centers) > _MOST_NAMED or rows <= MOST_ALL_NAMED else 13
    marks: list[Mark] = []
    for i, (x, y) in enumerate(centers):
        marks += [Dots(x, y, "paper", size + 3, "ink"), Dots(x, y, annotations.color(i), size)]
    if not is_small and len(centers) <= _MOST_NAMED:
        marks += [
            TextMark(x, y, annotations.names.get(i) or str(i + 1), above=True)
            for i, (x, y) in enumerate(centers)
        ]
    return marks


def _path_of(attempt: Attempt) -> np.ndarray:
    snapshots = attempt.snapshots[:: len(attempt.snapshots) // 12 + 1]
    return np.array([snapshot.prototypes.centers for snapshot in snapshots if snapshot.prototypes])
