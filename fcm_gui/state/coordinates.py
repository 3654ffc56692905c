"""The axes on which a prepared table can be drawn: its columns and its principal components."""

from dataclasses import dataclass, field

import numpy as np

from fcm_engine.compute.pairwise import uniform_sample
from fcm_engine.core.wording import tr
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.projection import Projection, principal_components

_COMPONENTS = 5
_MOVING_CELLS = 400_000
_MOVING_ROWS = 20_000
_FENCE = 3  # spans of the middle rows, beyond which a row is far
_SQUASHED = 3  # times the others' span that far rows must take to be left out of view

Axis = tuple[str, int]  # ("column", k) or ("component", k)
Limits = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Coordinates:
    """Every axis is linear in the prepared matrix, so centers and ellipses project exactly."""

    prepared: Prepared
    projection: Projection
    moving_rows: np.ndarray  # the rows that are drawn while centers move
    _limits: dict[Axis, tuple[Limits, Limits]] = field(default_factory=dict)

    @classmethod
    def of(cls, prepared: Prepared, known: Coordinates | None) -> Coordinates:
        """`known` is reused if it belongs to the same prepared rows."""
        if known and known.prepared is prepared:
            return known
        n, d = prepared.matrix.shape
        moving = uniform_sample(n, min(_MOVING_ROWS, max(_MOVING_CELLS // d, 2000)), seed=0)
        return cls(prepared, principal_components(prepared.fitted.matrix, _COMPONENTS), moving)

    @property
    def columns(self) -> int:
        return self.prepared.matrix.shape[1]

    def axes(self) -> list[Axis]:
        has_own_components = self.prepared.transform.projection is not None
        count = 0 if has_own_components or self.columns == 1 else len(self.projection.explained)
        components = [("component", k) for k in range(count)]
        return [*components, *(("column", k) for k in range(self.columns))]

    def default_axes(self) -> tuple[Axis, Axis]:
        axes = self.axes()[-2:] if self.columns <= 2 else self.axes()
        return axes[0], axes[min(1, len(axes) - 1)]

    def name(self, axis: Axis) -> str:
        k, transform = axis[1], self.prepared.transform
        if projection := self._projection_of(axis):
            return f"PC{k + 1} ({projection.explained[k]:.0%})"
        name = transform.columns[k]
        name = name if np.isnan(transform.log_shifts[k]) else f"ln {name}"
        return tr("{column} (row z-score)", column=name) if transform.by_row else name

    def linear(self, axis: Axis) -> tuple[np.ndarray, float]:
        """a and b of the axis's a·x + b. Columns are drawn in their units before scaling."""
        (kind, k), transform = axis, self.prepared.transform
        if kind == "component":
            direction = self.projection.axes[:, k]
            return direction, -float(self.projection.mean @ direction)
        direction = np.zeros(self.columns)
        direction[k] = 1 if transform.projection else transform.divisor[k]
        return direction, 0.0 if transform.projection else float(transform.offset[k])

    def values(self, points: np.ndarray, axis: Axis) -> np.ndarray:
        """For points (…, d) in the prepared matrix's units."""
        direction, shift = self.linear(axis)
        if axis[0] == "column":
            return points[..., axis[1]] * direction[axis[1]] + shift
        if self.prepared.has_gaps:
            points = np.where(np.isnan(points), self.projection.mean, points)
        return np.einsum("...k,k->...", points, direction) + shift

    def limits(self, axis: Axis, with_far_rows: bool = True) -> Limits:
        """Over all rows, so that the view stays still from the first frame to the last."""
        if axis not in self._limits:
            values = self.values(self.prepared.matrix, axis)
            whole = np.fmin.reduce(values), np.fmax.reduce(values)
            sample = values[self.moving_rows]
            values = values[~self.prepared.far]
            near = np.fmin.reduce(values), np.fmax.reduce(values)
            if np.isfinite(sample).any():
                low, high = np.quantile(sample[np.isfinite(sample)], [0.1, 0.9])
                fenced = values[np.abs(values - (low + high) / 2) <= (_FENCE + 0.5) * (high - low)]
                if high > low and np.ptp(near) > _SQUASHED * np.ptp(fenced):
                    near = fenced.min(), fenced.max()
            self._limits[axis] = near, whole
        near, whole = self._limits[axis]
        return whole if with_far_rows else near

    def points_at(self, across: Axis, up: Axis, places: np.ndarray) -> np.ndarray | None:
        """The prepared points at plot positions (k, 2), where the axes fix a point."""
        if self.columns == 1:
            direction, shift = self.linear(across)
            return (places[:, :1] - shift) / direction
        if self.columns != 2:
            return None
        directions, shifts = map(np.array, zip(self.linear(across), self.linear(up), strict=True))
        if np.linalg.matrix_rank(directions / np.linalg.norm(directions, axis=1)[:, None]) < 2:
            return None
        return np.linalg.solve(directions, (places - shifts).T).T

    def loadings(self, axis: Axis) -> np.ndarray | None:
        """Each feature's part in a component."""
        projection = self._projection_of(axis)
        return None if projection is None else projection.axes[:, axis[1]]

    def _projection_of(self, axis: Axis) -> Projection | None:
        return self.projection if axis[0] == "component" else self.prepared.transform.projection
