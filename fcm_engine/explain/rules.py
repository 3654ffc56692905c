"""For each cluster, a few conditions on the clustered columns that pick out its members."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.threads import check_stop, current_monitor, single_threaded_blas, stopped_by
from fcm_engine.core.wording import Text, tr
from fcm_engine.explain.variables import level_name, variables_of
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.run import Run
from fcm_engine.prepare.scaling import standardize_rows
from fcm_engine.reading.table import Table

FOLDS = 5
_MOST_CONDITIONS = 3
_LEAST_GAIN = 0.02  # in F1, for which a rule may grow by a condition
_MOST_TRIED = 20  # columns
_SAMPLE_CELLS = 4_000_000
_SAMPLE_ROWS = (300, 4000)


@dataclass(frozen=True)
class Condition:
    """One test of a row, in the table's own units."""

    column: str
    operator: str  # > or ≤ for a number, = or ≠ for a level
    value: float | str
    is_row_score: bool = False  # about the row's z-score in that column

    def __str__(self) -> str:
        value = level_name(self.value) if isinstance(self.value, str) else f"{self.value:z.12g}"
        subject = f"z({self.column})" if self.is_row_score else self.column
        return f"{subject} {self.operator} {value}"


@dataclass(frozen=True)
class ClusterRule:
    """A row is picked if it meets all conditions; a gap meets none.

    The scores are of rows that were held out while the rule was found, and NaN for a tiny cluster.
    """

    conditions: tuple[Condition, ...]
    accuracy: float = math.nan  # of all rows, those rightly picked or passed over
    recall: float = math.nan  # of the members, those picked
    precision: float = math.nan  # of the picked rows, the members

    def __str__(self) -> str:
        if not self.conditions:
            return tr("No short rule picks it out.")
        return reduce(
            lambda first, last: tr("{rule} and {condition}", rule=first, condition=last),
            map(str, self.conditions),
        )

    @property
    def verdict(self) -> Text | str:
        if not self.conditions:
            return ""
        if math.isnan(self.accuracy):
            return Text("Too few rows to cross-validate it.")
        return Text(
            "Cross-validated accuracy {accuracy:.0%}: it finds {recall:.0%} of the members, "
            "and {precision:.0%} of the rows that it picks are members.",
            accuracy=self.accuracy,
            recall=self.recall,
            precision=self.precision,
        )


@dataclass(frozen=True)
class _Cut:
    line: int  # of the values
    is_above: bool
    threshold: float

    def picks(self, values: np.ndarray) -> np.ndarray:
        line = values[self.line]
        return line > self.threshold if self.is_above else line <= self.threshold


@dataclass(frozen=True)
class _Predictor:
    """What a line of the values is about: a number, or one level of a category."""

    column: str
    levels: tuple[str, ...] = ()
    code: int = 0  # of the level
    is_row_score: bool = False

    def condition(self, cut: _Cut) -> Condition:
        if not self.levels:
            operator = ">" if cut.is_above else "≤"
            return Condition(self.column, operator, cut.threshold, self.is_row_score)
        if len(self.levels) == 2 and not cut.is_above:
            return Condition(self.column, "=", self.levels[1 - self.code])
        return Condition(self.column, "=" if cut.is_above else "≠", self.levels[self.code])


def cluster_rules(
    table: Table,
    run: Run,
    partition: Partition,
    clusters: Iterable[int] | None = None,
    monitor: Monitor | None = None,
) -> dict[int, ClusterRule]:
    """For the given clusters, or for all. A large table is sampled, small clusters more densely."""
    with stopped_by(monitor or current_monitor()), single_threaded_blas():
        size = np.clip(_SAMPLE_CELLS // len(run.prepared.transform.columns), *_SAMPLE_ROWS)
        sample, weights = _sample(partition.labels, int(size))
        if run.prepared.weights is not None:
            weights *= run.prepared.weights[sample]
        values, predictors = _values(run.table_for(table), run, run.prepared.rows[sample])
        labels = partition.labels[sample]
        with np.errstate(over="ignore", invalid="ignore"):
            search = _RuleSearch(values, _standardized(values), weights)
            wanted = range(run.c) if clusters is None else clusters
            return {k: _rule(search, labels == k, predictors) for k in wanted}


def _sample(labels: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows in random order, and how many rows each stands for."""
    rng, groups = np.random.default_rng(0), labels + 1
    sizes = np.bincount(groups)
    wanted = size * np.maximum(sizes / len(labels), 0.5 / len(sizes))
    chances = np.minimum(wanted / np.maximum(sizes, 1), 1)[groups]
    rows = rng.permutation(np.flatnonzero(rng.random(len(labels)) < chances))
    return rows, 1 / chances[rows]


def _values(table: Table, run: Run, rows: np.ndarray) -> tuple[np.ndarray, list[_Predictor]]:
    """(lines, rows) with a 0/1 line for each level, and what each line is about."""
    transform, lines, predictors = run.prepared.transform, [], []
    if transform.by_row:
        values = transform.values_of(table.frame.iloc[rows])
        transform.take_logarithms(values)
        standardize_rows(values)
        return values.T, [_Predictor(name, is_row_score=True) for name in transform.columns]
    for variable in variables_of(table, run, transform.features):
        if variable.numbers is not None:
            lines.append(variable.numbers[rows])
            predictors.append(_Predictor(variable.name))
        elif variable.codes is not None:
            codes = variable.codes[rows]
            for code in range(len(variable.levels)):
                lines.append(np.where(codes < 0, np.nan, codes == code))
                predictors.append(_Predictor(variable.name, variable.levels, code))
    values = np.array(lines, float).reshape(-1, len(rows))
    return np.where(np.isinf(values), np.nan, values), predictors


def _standardized(values: np.ndarray) -> np.ndarray:
    is_given = ~np.isnan(values)
    count = np.maximum(is_given.sum(axis=1, keepdims=True), 1)
    offsets = np.where(is_given, values - np.nansum(values, axis=1, keepdims=True) / count, 0)
    return offsets / np.maximum(np.sqrt((offsets**2).sum(axis=1, keepdims=True) / count), 1e-300)


def _rule(
    search: _RuleSearch, is_member: np.ndarray, predictors: Sequence[_Predictor]
) -> ClusterRule:
    cuts = search.find(is_member, np.ones(len(is_member), bool))
    lines = [cut.line for cut in cuts]  # The two ends of a range stand together, the lower first.
    in_order = sorted(cuts, key=lambda cut: (lines.index(cut.line), not cut.is_above))
    conditions = tuple(predictors[cut.line].condition(cut) for cut in in_order)
    if not cuts or min(is_member.sum(), (~is_member).sum()) < FOLDS:
        return ClusterRule(conditions)
    folds, picked = np.empty(len(is_member), int), np.zeros(len(is_member), bool)
    folds[np.argsort(is_member, kind="stable")] = np.arange(len(folds)) % FOLDS
    for fold in range(FOLDS):
        picked |= (folds == fold) & _picked(search.find(is_member, folds != fold), search.values)
    weights = search.weights
    hits = weights[picked & is_member].sum()
    return ClusterRule(
        conditions,
        accuracy=float(weights[picked == is_member].sum() / weights.sum()),
        recall=float(hits / weights[is_member].sum()),
        precision=float(hits / weights[picked].sum()) if hits else 0.0,
    )


def _picked(cuts: Iterable[_Cut], values: np.ndarray) -> np.ndarray:
    everyone = np.ones(values.shape[1], bool)
    return reduce(np.logical_and, (cut.picks(values) for cut in cuts), everyone)


@dataclass(frozen=True, eq=False)
class _RuleSearch:
    values: np.ndarray  # (lines, rows)
    scores: np.ndarray  # the same, standardized
    weights: np.ndarray  # (rows,)

    def find(self, is_member: np.ndarray, is_seen: np.ndarray) -> list[_Cut]:
        """Adds the cut that raises F1 most, and revises the earlier ones, while that pays.

        Accuracy would be no aim: for a small cluster, picking nobody is nearly always right.
        """
        check_stop()
        weights = self.weights * is_seen
        members, others = weights * is_member, weights * ~is_member
        if not (members.any() and others.any() and len(self.values)):
            return []
        # The columns are chosen from the seen rows too, or a wide table would flatter the rule.
        leads = np.abs(self.scores @ (members / members.sum() - others / others.sum()))
        lines = np.argsort(-leads, kind="stable")[:_MOST_TRIED]
        order = self.values[lines].argsort(axis=1)
        ranked = np.take_along_axis(self.values[lines], order, 1)

        def best_beside(cuts: list[_Cut]) -> tuple[float, _Cut] | None:
            kept = (is_seen & _picked(cuts, self.values))[order]
            shape = (len(lines), -1)
            parts = (part[kept].reshape(shape) for part in (ranked, members[order], weights[order]))
            found = _best_cut(members.sum(), *parts)
            return found and (found[0], replace(found[1], line=int(lines[found[1].line])))

        cuts: list[_Cut] = []
        score = 2 * members.sum() / (members.sum() + weights.sum())
        while len(cuts) < _MOST_CONDITIONS and (found := best_beside(cuts)):
            longer = [*cuts, found[1]]
            for k in range(len(cuts)):
                found = best_beside(longer[:k] + longer[k + 1 :]) or found
                longer[k] = found[1]
            if found[0] < score + _LEAST_GAIN:
                break
            score, cuts = found[0], longer
        return cuts


def _best_cut(
    total: float, values: np.ndarray, members: np.ndarray, weights: np.ndarray
) -> tuple[float, _Cut] | None:
    """With its F1, for members of that `total` weight.

    The arrays are (lines, rows), in the order of the sorted `values`.
    """
    can_cut = values[:, :-1] < values[:, 1:]
    if not can_cut.any():
        return None
    hits, picks = (np.cumsum(part * ~np.isnan(values), axis=1) for part in (members, weights))
    below = hits / (picks + total)
    above = (hits[:, -1:] - hits) / (picks[:, -1:] - picks + total)
    # Rounded, so that of equally good cuts the one on the most telling column wins.
    scores = np.where(can_cut[:, None], np.stack([above, below], 1)[..., :-1].round(12), -1)
    line, side, place = np.unravel_index(scores.argmax(), scores.shape)
    threshold = _plainest(*values[line, place : place + 2].tolist())
    return 2 * scores.max(), _Cut(int(line), bool(side == 0), threshold)


def _plainest(low: float, high: float) -> float:
    """A short decimal from `low` to below `high`, so that the rule as printed is the one scored."""
    if high - low == 1:
        return low
    middle, first = low / 2 + high / 2, -math.floor(math.log10(max(abs(low), abs(high)))) - 1
    candidates = (round(middle, digits) for digits in range(first, first + 13))
    # Well inside the gap, where new rows of either side are least likely to cross it.
    return next((t for t in candidates if abs(t - middle) <= (high - low) / 3), low)
