"""Every column of the table, clustered or not, in each cluster and overall."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.threads import check_stop, current_monitor, parallel_map, spans, stopped_by
from fcm_engine.explain.group_statistics import (
    CrossTable,
    SignificanceTest,
    kruskal_wallis,
    rank_effects,
    ratio,
    summaries,
)
from fcm_engine.explain.variables import Variable, variables_of
from fcm_engine.methods.partition import NOISE, Partition
from fcm_engine.methods.run import Run
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_engine.reading.table import Table

_BLOCK_CELLS = 2**17


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    """The last axis of each array runs over the `Profile`'s groups."""

    name: str
    kind: ColumnKind | None  # None for identifiers and free text, which are only counted
    n: np.ndarray  # the rows that have a value
    mean: np.ndarray | None = None  # with `sd` and `median`, for numbers and scales
    sd: np.ndarray | None = None
    median: np.ndarray | None = None
    is_flag: bool = False  # a number that is 0 or 1, so that its mean is a share
    levels: tuple[str, ...] = ()
    counts: np.ndarray | None = None  # (levels, groups) rows
    shares: np.ndarray | None = None  # (levels, groups) of the rows that have a value
    is_clustered: bool = False
    effect: float = np.nan  # ε² of the ranks, or the square of Cramér's V
    test: SignificanceTest | None = None
    p_value: float = np.nan

    @property
    def contrasts(self) -> np.ndarray:
        """(1 or levels, groups): from all rows, in standard deviations; 0 where there is none."""
        if self.mean is not None and self.sd is not None:
            values, unit = self.mean[None], self.sd[None, -1:]
        else:
            values = np.empty((0, len(self.n))) if self.shares is None else self.shares
            unit = np.sqrt(values[:, -1:] * (1 - values[:, -1:]))
        return np.nan_to_num(ratio(values - values[:, -1:], unit))


@dataclass(frozen=True, eq=False)
class Profile:
    """Its groups are the `clusters`, and then all their rows together."""

    clusters: tuple[int, ...]  # labels in order, with `NOISE` last if it has rows
    sizes: np.ndarray  # (groups,) rows
    columns: Sequence[ColumnProfile]  # in the table's order
    is_weighted: bool

    def ranked(self) -> list[ColumnProfile]:
        """Those that separate the clusters most come first; free text is left out."""
        described = (column for column in self.columns if column.kind)
        return sorted(described, key=lambda one: -one.effect if one.effect >= 0 else 1)

    def frame(self) -> pd.DataFrame:
        """The lines of profile.csv, where clusters count from 1 and the noise is 0."""
        names = [*(str(label - NOISE) for label in self.clusters), "all"]
        order = [*np.argsort(self.clusters), len(self.clusters)]
        none = np.full(len(names), np.nan)
        lines: list[tuple[ColumnProfile, str | None]] = []
        numbers = []
        for one in self.columns:
            if one.mean is not None or not one.levels:
                lines.append((one, None))
                parts = (one.n, one.mean, one.sd, one.median, None)
                numbers.append([none if part is None else part for part in parts])
            if one.counts is not None and one.shares is not None:
                for level, counts, shares in zip(one.levels, one.counts, one.shares, strict=True):
                    lines.append((one, level))
                    numbers.append([counts, none, none, none, shares])
        n, mean, sd, median, share = np.array(numbers)[..., order].swapaxes(0, 1).reshape(5, -1)

        def repeated(values: list, kind: str) -> pd.api.extensions.ExtensionArray:
            return pd.array(values, kind).repeat(len(names))

        return pd.DataFrame(
            {
                "column": repeated([one.name for one, _ in lines], "str"),
                "level": repeated([level for _, level in lines], "str"),
                "cluster": pd.array(names, "str").take(np.tile(order, len(lines))),
                "n": n.astype(np.int64),
                **{"mean": mean, "sd": sd, "median": median, "share": share},
                "effect": repeated([one.effect for one, _ in lines], "float64"),
                "p_value": repeated([one.p_value for one, _ in lines], "float64"),
            }
        )


@dataclass(frozen=True, eq=False)
class Groups:
    """A run's rows in the order of their clusters."""

    clusters: tuple[int, ...]
    rows: np.ndarray  # (n,) in the table
    places: np.ndarray  # (n,) in `clusters`
    spans: list[slice]
    weights: np.ndarray | None

    @classmethod
    def of(cls, run: Run, partition: Partition) -> Groups:
        places = (partition.labels % (run.c + 1)).astype(np.min_scalar_type(run.c))
        order = np.argsort(places, kind="stable")
        sizes = np.bincount(places, minlength=run.c)
        clusters = (*range(run.c), NOISE)[: len(sizes)]
        ends, weights = sizes.cumsum().tolist(), run.prepared.weights
        parts = [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]
        weights = None if weights is None else weights[order]
        return cls(clusters, run.prepared.rows[order], places[order], parts, weights)

    def numbers(self, variables: Sequence[Variable]) -> np.ndarray:
        """(variables, n), with NaN for gaps."""
        values = np.empty((len(variables), len(self.rows)))
        for line, variable in zip(values, variables, strict=True):
            assert variable.numbers is not None
            line[:] = variable.numbers[self.rows]
        values[np.isinf(values)] = np.nan
        return values

    def tally(self, codes: np.ndarray, levels: int, weights: np.ndarray | None) -> np.ndarray:
        """(levels, clusters + 1) from the rows' `codes` (n,): each cluster's, and their sum."""
        width = len(self.clusters)
        cells = (codes.astype(np.int64) + 1) * width + self.places
        counts = np.bincount(cells, weights, (levels + 1) * width).reshape(-1, width)[1:]
        return np.column_stack([counts, counts.sum(axis=1)])


def profile_clusters(
    table: Table, run: Run, partition: Partition, monitor: Monitor | None = None
) -> Profile:
    """Describes the rows that are assigned to each cluster, in the table's own units.

    Row weights count, and filled gaps do not. Noise rows take no part in effects and tests.
    """
    with stopped_by(monitor or current_monitor()), np.errstate(over="ignore", invalid="ignore"):
        return _Profiler(run.table_for(table), run, Groups.of(run, partition)).profile()


class _Profiler:
    def __init__(self, table: Table, run: Run, groups: Groups) -> None:
        self.table, self.run, self.groups = table, run, groups
        self.clustered = set(run.prepared.transform.features)
        weights = groups.weights
        self.are_counts = weights is None or not (weights % 1).any()
        # Uneven survey weights leave less evidence than their sum: Kish's effective size.
        self.size_per_weight = 1.0
        if weights is not None and not self.are_counts:
            self.size_per_weight = float(weights.sum() / (weights**2).sum())

    def profile(self) -> Profile:
        groups = self.groups
        variables = variables_of(self.table, self.run, list(self.table.roles))
        numbers = [one for one in variables if one.numbers is not None]
        width = max(_BLOCK_CELLS // len(groups.rows), 1)
        blocks = parallel_map(self._of_numbers, [numbers[s] for s in spans(len(numbers), width)])
        found = {column.name: column for block in blocks for column in block}
        for variable in variables:
            if variable.codes is not None:
                found[variable.name] = self._with_levels(variable, found.get(variable.name))
            elif variable.kind is None:
                is_given = self.table.frame[variable.name].notna().to_numpy()[groups.rows]
                n = groups.tally(is_given - 1, 1, None)[0]
                found[variable.name] = ColumnProfile(variable.name, None, n)
        sizes = np.array([*(span.stop - span.start for span in groups.spans), len(groups.rows)])
        columns = [found[variable.name] for variable in variables]
        return Profile(groups.clusters, sizes, columns, groups.weights is not None)

    def _of_numbers(self, variables: Sequence[Variable]) -> list[ColumnProfile]:
        groups, c = self.groups, self.run.c
        values = groups.numbers(variables)
        weights = None if groups.weights is None else np.tile(groups.weights, (len(values), 1))
        found = []
        for span in groups.spans:
            if weights is None:
                values[:, span].sort(axis=1)
            else:
                order = values[:, span].argsort(axis=1)
                for part in (values, weights):
                    part[:, span] = np.take_along_axis(part[:, span], order, 1)
            own = None if weights is None else weights[:, span]
            found.append(summaries(values[:, span], own, self.are_counts))
        order = values.argsort(axis=1, kind="stable")  # It only merges the sorted clusters.
        values, places = np.take_along_axis(values, order, 1), groups.places[order]
        weights = None if weights is None else np.take_along_axis(weights, order, 1)
        found.append(summaries(values, weights, self.are_counts))
        if NOISE in groups.clusters:
            weights = (places < c) * (1.0 if weights is None else weights)
        effects, sizes = rank_effects(values, places, weights, len(groups.clusters))
        is_flag = ((values == 0) | (values == 1) | np.isnan(values)).all(axis=1)
        n, mean, sd, median = np.stack(found, axis=-1)
        n, columns = n.astype(np.int64), []
        for k, (variable, effect) in enumerate(zip(variables, effects.tolist(), strict=True)):
            is_clustered = variable.name in self.clustered
            test, p_value = None, np.nan
            if not is_clustered and effect >= 0:
                test = SignificanceTest.KRUSKAL_WALLIS
                p_value = kruskal_wallis(effect, sizes[k] * self.size_per_weight)
            columns.append(
                ColumnProfile(
                    *(variable.name, variable.kind, n[k], mean[k], sd[k], median[k]),
                    is_flag=bool(is_flag[k]) and variable.kind == ColumnKind.NUMBER,
                    is_clustered=is_clustered,
                    effect=effect,
                    test=test,
                    p_value=p_value,
                )
            )
        return columns

    def _with_levels(self, variable: Variable, scores: ColumnProfile | None) -> ColumnProfile:
        """A scale keeps the effect and the test of its `scores`."""
        assert variable.codes is not None
        check_stop()
        groups, codes = self.groups, variable.codes[self.groups.rows]
        counts = masses = groups.tally(codes, len(variable.levels), None)
        if groups.weights is not None:
            masses = groups.tally(codes, len(variable.levels), groups.weights)
        occurs, totals = counts[:, -1] > 0, masses.sum(axis=0)
        is_clustered = variable.name in self.clustered
        column = replace(
            scores or ColumnProfile(variable.name, variable.kind, counts.sum(axis=0)),
            levels=tuple(np.array(variable.levels, object)[occurs]),
            counts=counts[occurs],
            shares=ratio(masses[occurs], totals),
            is_clustered=is_clustered,
        )
        if scores or not (cross := CrossTable.of(masses[:, : self.run.c] * self.size_per_weight)):
            return column
        test, p_value = (None, np.nan) if is_clustered else cross.test()
        return replace(column, effect=cross.effect, test=test, p_value=p_value)
