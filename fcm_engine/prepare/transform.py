"""The fitted way from a table's columns to the matrix that is clustered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from fcm_engine.core.threads import parallel_map, row_spans
from fcm_engine.prepare.coding import Coding, Unseen
from fcm_engine.prepare.moments import column_spans
from fcm_engine.prepare.profile_gaps import common_shapes
from fcm_engine.prepare.projection import Projection
from fcm_engine.reading.kinds.levels import ColumnKind

_SHAPE_CELLS = 500_000


@dataclass(frozen=True, eq=False)
class Transform:
    """In order: codings, gaps, logarithms, row z-scores, scaling, principal components.

    A feature is a column of the table. Its coding may make several `columns` of it.
    """

    features: tuple[str, ...]
    missing: str  # the policy for gaps, never "auto"
    fills: np.ndarray | None  # (columns,) what goes into gaps
    log_shifts: np.ndarray  # (columns,) s in ln(x + s); NaN for a column that keeps its values
    by_row: bool  # whether to take row z-scores
    offset: np.ndarray  # (columns,)
    divisor: np.ndarray  # (columns,)
    projection: Projection | None = None
    codings: Mapping[str, Coding] = field(default_factory=dict)  # plain numbers have none
    shapes: np.ndarray | None = None  # (shapes, columns) by which the policy "shape" fills gaps

    @classmethod
    def identity(
        cls, features: Sequence[str], codings: Mapping[str, Coding] | None = None
    ) -> Transform:
        """Codes the features, and changes nothing else."""
        codings = {name: codings[name] for name in features if codings and name in codings}
        d = len(features) + sum(len(coding.usual) - 1 for coding in codings.values())
        return cls(
            features=tuple(features),
            missing="drop",
            fills=None,
            log_shifts=np.full(d, np.nan),
            by_row=False,
            offset=np.zeros(d),
            divisor=np.ones(d),
            codings=codings,
        )

    @cached_property
    def spans(self) -> dict[str, slice]:
        """Where each feature's columns lie."""
        spans, start = {}, 0
        for name in self.features:
            width = len(self.codings[name].usual) if name in self.codings else 1
            spans[name], start = slice(start, start + width), start + width
        return spans

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of the coded columns, such as age and channel=web."""
        names = []
        for feature in self.features:
            coding = self.codings.get(feature)
            names += coding.column_names(feature) if coding else [feature]
        return tuple(names)

    @property
    def number_features(self) -> list[str]:
        """The features whose cells must be numbers."""
        by_value = {name for name, coding in self.codings.items() if not coding.keeps_numbers}
        return [name for name in self.features if name not in by_value]

    def for_columns(self, values: np.ndarray) -> np.ndarray:
        """(columns,) from (features,): each column gets its feature's value."""
        return np.repeat(values, [span.stop - span.start for span in self.spans.values()])

    def features_of(self, *kinds: ColumnKind) -> list[str]:
        """The features that are scales, or categories, or either."""
        return [name for name, coding in self.codings.items() if coding.levels.kind in kinds]

    def columns_of(self, *kinds: ColumnKind) -> np.ndarray:
        """(columns,) a mask of the columns that come from `features_of` these kinds."""
        mask = np.zeros(len(self.offset), bool)
        for name in self.features_of(*kinds):
            mask[self.spans[name]] = True
        return mask

    @property
    def is_share(self) -> np.ndarray:
        """(columns,) which are the 0/1 columns of levels, whose means are shares."""
        return self.columns_of(ColumnKind.CATEGORY)

    @property
    def is_number(self) -> np.ndarray:
        """(columns,) which hold measurements, and come from no scale or category."""
        return ~self.columns_of(ColumnKind.SCALE, ColumnKind.CATEGORY)

    def values_of(self, frame: pd.DataFrame) -> np.ndarray:
        """A fresh (rows, columns) array of the coded features, for `apply_transform`."""
        return self.encode(frame)[0]

    def encode(self, frame: pd.DataFrame) -> tuple[np.ndarray, dict[str, Unseen]]:
        """Like `values_of`, and also gives each feature's values that the fit did not see."""
        if not self.codings:
            return number_matrix(frame, self.features), {}
        values = np.empty((len(frame), len(self.offset)), order="F")
        sources = {name: frame[name] for name in self.features}

        def encode_feature(name: str) -> Unseen | None:
            out = values[:, self.spans[name]]
            if name in self.codings:
                return self.codings[name].encode(sources[name], out)
            _copy_numbers(sources[name].to_numpy(), out[:, 0])
            return None

        found = zip(self.features, parallel_map(encode_feature, self.features), strict=True)
        return values, {name: unseen for name, unseen in found if unseen}

    def gaps_in(self, values: np.ndarray) -> np.ndarray:
        """(rows, features), for coded `values` (rows, columns)."""
        gaps = np.isnan(values)
        if len(self.features) == values.shape[1]:
            return gaps
        return gaps.T[[span.start for span in self.spans.values()]].T

    @property
    def names(self) -> tuple[str, ...]:
        """Of the columns that come out."""
        if self.projection is None:
            return self.columns
        return tuple(f"PC{k + 1}" for k in range(self.projection.axes.shape[1]))

    def with_shapes_of(self, values: np.ndarray) -> Transform:
        """Able to fill gaps by the shapes of these `values` (rows, columns)."""
        some = np.array(values[:: max(values.size // _SHAPE_CELLS, 1)])
        self.take_logarithms(some)
        return replace(self, shapes=common_shapes(some))

    def take_logarithms(self, values: np.ndarray) -> dict[int, np.ndarray]:
        """In place. For each column that gets one, a mask (rows,) of the values that have none."""
        logged = np.flatnonzero(~np.isnan(self.log_shifts)).tolist()
        outside = parallel_map(lambda k: _take_logarithm(values[:, k], self.log_shifts[k]), logged)
        return dict(zip(logged, outside, strict=True))

    def rescale(self, values: np.ndarray) -> np.ndarray:
        """Only the scaling and the principal components; overwrites `values` (n, columns)."""

        def rescale_span(span: slice) -> None:
            values[span] -= self.offset
            values[span] /= self.divisor

        parallel_map(rescale_span, row_spans(*values.shape))
        return values if self.projection is None else self.projection.project(values)

    def invert(self, points: np.ndarray) -> np.ndarray:
        """Back to units, scores and shares. Row z-scores cannot be undone and stay as they are."""
        scaled = points if self.projection is None else self.projection.restore(points)
        values = scaled * self.divisor + self.offset
        if not self.by_row:
            logged = ~np.isnan(self.log_shifts)
            values[:, logged] = np.exp(values[:, logged]) - self.log_shifts[logged]
        return values


def number_matrix(frame: pd.DataFrame, columns: Sequence[str]) -> np.ndarray:
    """A fresh (rows, columns) array, stored by column, in which infinities are gaps too."""
    chosen = frame[list(columns)]
    matrix = np.empty(chosen.shape, order="F")
    blocks = [(chosen.iloc[:, span], matrix[:, span]) for span in column_spans(*matrix.shape)]
    parallel_map(lambda block: _copy_numbers(block[0].to_numpy(np.float64), block[1]), blocks)
    return matrix


def _copy_numbers(source: np.ndarray, out: np.ndarray) -> None:
    out[:] = source
    out[np.isinf(out)] = np.nan


def _take_logarithm(column: np.ndarray, shift: float) -> np.ndarray:
    """In place. Returns where there is none."""
    column += shift
    not_positive = column <= 0
    column[not_positive] = np.nan
    np.log(column, out=column)
    return not_positive
