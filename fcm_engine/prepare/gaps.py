"""Deciding what to do about empty cells, and saying so."""

from collections.abc import Collection, Sequence

import numpy as np

from fcm_engine.core.notices import Notice, Remedy
from fcm_engine.core.threads import parallel_map
from fcm_engine.core.wording import Text
from fcm_engine.prepare.moments import column_moments, column_quantiles

_FEW_ROWS = 0.05
_ENOUGH_FOR_A_CLUSTER = 0.02  # of the rows


def too_empty(gaps: np.ndarray, policy: str, weights: np.ndarray | None) -> np.ndarray:
    """(d,) the columns of `gaps` (n, d) with no value, or under "auto" over half empty."""
    if not gaps.any():
        return np.zeros(gaps.shape[1], bool)
    shares = np.array(parallel_map(lambda gap: np.average(gap, weights=weights), list(gaps.T)))
    mostly_empty = shares > 0.5
    return mostly_empty if policy == "auto" and not mostly_empty.all() else shares > 1 - 1e-12


def broken_off(gaps: np.ndarray) -> np.ndarray:
    """The rows that are over half empty, if there are enough to form a cluster of filled gaps."""
    mostly_empty = 2 * gaps.sum(axis=1) > gaps.shape[1]
    return mostly_empty & (_ENOUGH_FOR_A_CLUSTER < mostly_empty.mean() < 0.5)


def resolve_policy(gaps: np.ndarray, policy: str, weights: np.ndarray | None, by_row: bool) -> str:
    """What "auto" comes to for the mask `gaps` (n, d)."""
    if policy != "auto":
        return policy
    if np.average(gaps.any(axis=1), weights=weights) <= _FEW_ROWS:
        return "drop"
    return "shape" if by_row else "median"


def rows_left_out(gaps: np.ndarray, policy: str) -> np.ndarray:
    """(n,) the rows that the policy leaves out."""
    if policy == "drop":
        return np.asarray(gaps.any(axis=1))
    if policy == "shape":  # Too little is left of the shape to go by.
        return np.asarray(2 * gaps.sum(axis=1) > gaps.shape[1])
    return np.asarray(gaps.all(axis=1))


def fill_values(
    matrix: np.ndarray, policy: str, weights: np.ndarray | None, is_share: np.ndarray
) -> np.ndarray | None:
    """What goes into each column's gaps, (d,); None if the policy fills nothing.

    The columns of a category get their means, which take no side for any level.
    """
    if policy not in ("mean", "median"):
        return None
    if policy == "median" and not is_share.any():
        return column_quantiles(matrix, [0.5], weights)[0]
    fills = column_moments(matrix, weights).mean
    if policy == "median" and not is_share.all():
        fills[~is_share] = column_quantiles(matrix.T[~is_share].T, [0.5], weights)[0]
    return fills


def gap_notices(
    gaps: np.ndarray, names: Sequence[str], policy: str, categories: Collection[str], by_row: bool
) -> list[Notice]:
    """What happens to the rows with gaps, to how many, and because of which columns."""
    if not gaps.any():
        return []
    # Rows that cannot be filled get a notice of their own.
    blank = rows_left_out(gaps, policy) & (policy != "drop")
    blank_rows = int(blank.sum())
    counts = np.array([np.count_nonzero(column) for column in gaps.T]) - gaps[blank].sum(axis=0)
    columns = [names[k] for k in np.argsort(-counts, kind="stable") if counts[k]]
    facts = {"rows": int(gaps.any(axis=1).sum()) - blank_rows, "columns": columns}
    fill = Remedy(Text("Fill with medians"), "settings", {"missing": "median"})
    if by_row:
        fill = Remedy(Text("Fill their gaps"), "settings", {"missing": "shape"})
    drop = Remedy(Text("Leave them out"), "settings", {"missing": "drop"})
    if policy == "drop":
        text = Text("Left out {rows:# row|# rows} with gaps in {columns}.", **facts)
        return [Notice("rows_dropped", text, fill)]
    by_shares = set() if policy == "partial" else set(columns) & set(categories)
    if by_shares:
        text = Text(
            "Filled gaps in {rows:# row|# rows} in {columns}: a category with the overall shares "
            "of its levels, any other column with its {average}.",
            average=Text("mean") if policy == "mean" else Text("median"),
            **facts,
        )
    elif policy == "mean":
        text = Text("Filled gaps in {rows:# row|# rows} with the means of {columns}.", **facts)
    elif policy == "shape":
        text = Text(
            "Filled gaps in {rows:# row|# rows} in {columns}, by regression of each row's other "
            "values on the table's common shapes.",
            **facts,
        )
    elif policy == "median":
        text = Text("Filled gaps in {rows:# row|# rows} with the medians of {columns}.", **facts)
    else:
        text = Text(
            "Used only the observed columns of {rows:# row|# rows} with gaps in {columns}.", **facts
        )
    kind = "rows_partial" if policy == "partial" else "rows_filled"
    notices = [Notice(kind, text, drop)] if columns else []
    if blank.any():
        text = Text("Left out {rows:# row|# rows} with no value at all.", rows=blank_rows)
        if policy == "shape":
            text = Text("Left out {rows:# row|# rows} with gaps in most columns.", rows=blank_rows)
        notices.append(Notice("rows_dropped", text))
    return notices
