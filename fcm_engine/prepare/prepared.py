"""The matrix that is clustered, and which rows of the table it holds."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from fcm_engine.core.notices import Notice
from fcm_engine.core.threads import parallel_map
from fcm_engine.core.wording import Text
from fcm_engine.prepare.gaps import gap_notices, rows_left_out
from fcm_engine.prepare.moments import column_spans
from fcm_engine.prepare.neighbors.definition import Neighbors, Smoothing
from fcm_engine.prepare.profile_gaps import fill_by_shapes
from fcm_engine.prepare.scaling import standardize_rows
from fcm_engine.prepare.transform import Transform
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_engine.reading.table import Table


@dataclass(frozen=True, eq=False)
class Prepared:
    """Some rows of a table as numbers, with what was done to them."""

    matrix: np.ndarray  # (n, d) float64, or for a large picture float32
    transform: Transform
    rows: np.ndarray  # (n,) where each row stands in the table
    weights: np.ndarray | None = None
    filled: np.ndarray | None = None  # (n,) which rows had gaps filled; None if none had
    has_gaps: bool = False
    notices: tuple[Notice, ...] = ()
    table: Table | None = None  # that it was made from; None for a bare array
    # (n,) for a row that is set aside, the column in which it lies furthest out; else -1.
    far_in: np.ndarray | None = None
    sample: np.ndarray | None = None  # of a large grid, the ascending positions that are fitted
    # Both or neither. `matrix` has then been smoothed, and so will the memberships be.
    smoothing: Smoothing | None = None
    neighbors: Neighbors | None = None

    @property
    def far(self) -> np.ndarray:
        """(n,) which rows get memberships, but place no center and count in no index."""
        return np.zeros(len(self.rows), bool) if self.far_in is None else self.far_in >= 0

    @property
    def is_fitted(self) -> np.ndarray:
        """(n,) which rows place the centers: those of any sample that are not far."""
        if self.sample is None:
            return ~self.far
        mask = np.zeros(len(self.rows), bool)
        mask[self.sample] = ~self.far[self.sample]
        return mask

    @property
    def fitted(self) -> Prepared:
        """The rows that place the centers, as a plain matrix without neighbors."""
        is_whole = self.far_in is None and self.sample is None and self.smoothing is None
        return self if is_whole else self._fitted_rows

    @cached_property
    def _fitted_rows(self) -> Prepared:
        return self.taking(np.flatnonzero(self.is_fitted))

    def taking(self, positions: np.ndarray) -> Prepared:
        """Only the rows at `positions` (m,), without far rows, a sample or neighbors."""
        return replace(
            self,
            matrix=taken_rows(self.matrix, positions),
            rows=self.rows[positions],
            weights=None if self.weights is None else self.weights[positions],
            filled=None if self.filled is None else self.filled[positions],
            far_in=None,
            sample=None,
            smoothing=None,
            neighbors=None,
        )

    def with_notices(self, *notices: Notice) -> Prepared:
        """With these notices after its own."""
        return replace(self, notices=(*self.notices, *notices))

    def over_table(self, values: np.ndarray, table_rows: int, empty: float) -> np.ndarray:
        """Values of the prepared rows, with `empty` for the table's rows that were left out."""
        if len(values) == table_rows:
            return values
        spread = np.full((table_rows, *values.shape[1:]), empty, np.result_type(values, empty))
        spread[self.rows] = values
        return spread


def apply_transform(
    transform: Transform, values: np.ndarray, rows: np.ndarray, weights: np.ndarray | None = None
) -> Prepared:
    """Prepares coded `values` (n, columns), which it overwrites. `rows` (n,) numbers them."""
    gaps, policy = transform.gaps_in(values), transform.missing
    incomplete = np.any(gaps, axis=1)
    usable = ~rows_left_out(gaps, policy)
    categories = transform.features_of(ColumnKind.CATEGORY)
    notices = gap_notices(gaps, transform.features, policy, categories, transform.by_row)
    if transform.fills is not None:
        np.copyto(values, transform.fills, where=np.isnan(values) if categories else gaps)

    for k, not_positive in transform.take_logarithms(values).items():
        if (undefined := usable & not_positive).any():
            notices.append(_no_logarithm(transform.columns[k], int(undefined.sum())))
            usable &= ~undefined
    if transform.shapes is not None:
        fill_by_shapes(values, transform.shapes)
    if transform.by_row:
        standardize_rows(values)
        if (flat := usable & np.isnan(values).all(axis=1)).any():
            notices.append(_flat_rows(int(flat.sum())))
            usable &= ~flat

    prepared = Prepared(values, transform, rows, weights, notices=tuple(notices))
    if not usable.all():
        prepared, incomplete = prepared.taking(np.flatnonzero(usable)), incomplete[usable]
    is_filled = transform.fills is not None or transform.shapes is not None
    return replace(
        prepared,
        matrix=transform.rescale(prepared.matrix),
        filled=incomplete if is_filled and incomplete.any() else None,
        has_gaps=policy == "partial" and bool(incomplete.any()),
    )


def without_features(coded: Prepared, unwanted: np.ndarray) -> Prepared:
    """For a matrix that is only coded so far, and a mask (features,)."""
    transform = coded.transform
    fewer = Transform.identity(list(compress(transform.features, ~unwanted)), transform.codings)
    matrix = coded.matrix.T[~transform.for_columns(unwanted)].T
    return replace(coded, matrix=matrix, transform=fewer)


def taken_rows(matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A copy (m, d) of the `rows` (m,) of `matrix` (n, d), stored by column."""
    taken = np.empty((len(rows), matrix.shape[1]), order="F")

    def take(span: slice) -> None:
        taken[:, span] = matrix[rows, span]

    parallel_map(take, column_spans(*taken.shape))
    return taken


def _no_logarithm(column: str, rows: int) -> Notice:
    text = Text(
        "Left out {rows:# row|# rows} whose value of “{column}” has no logarithm.",
        rows=rows,
        column=column,
    )
    return Notice("rows_dropped", text)


def _flat_rows(rows: int) -> Notice:
    text = Text(
        "Left out {rows:# flat row|# flat rows}: equal values have no row z-scores.", rows=rows
    )
    return Notice("flat_rows", text)
