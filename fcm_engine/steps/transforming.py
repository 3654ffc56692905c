"""Steps that change the values of columns: depth, logarithms, log-ratios and z-scores."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.options import Choice, ColumnName, option
from fcm_engine.core.threads import check_stop, parallel_map
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_engine.steps import cells
from fcm_engine.steps.step import ColumnsStep, EachColumnStep, Outcome, number_features, required

_ZERO_SHARE = 0.65  # of the least amount that was seen: the usual stand-in for a rounded zero


@dataclass(frozen=True)
class Normalize(EachColumnStep):
    """Divides each column by a size factor. New rows get the fitted columns' factors."""

    key = "normalize"
    title = Text("Normalize for depth")
    purpose = Text("Makes samples comparable that were sequenced or loaded to different depths.")
    arguments = ("by",)

    by: str = option(
        "ratios",
        Choice(
            {
                "ratios": Text("Median ratios"),
                "totals": Text("Totals"),
                "million": Text("Counts per million"),
                "differences": Text("Median differences, for logarithms"),
            }
        ),
        Text("By"),
        Text("Median ratios, as in DESeq2, are not swayed by a few very large rows."),
    )

    def apply(self, table: Table, fitted: Table) -> Outcome:
        known = self._values(fitted, self.names)
        factors = dict(zip(self.names, self._factors(self.names, known, known), strict=True))
        own = table.matching(self.names)
        values = known if table is fitted else self._values(table, [*own.values()])
        values = self._without(values, np.array([factors[name] for name in own]))
        return cells.with_values(table, [*own.values()], values)

    def replay_across(self, table: Table, fitted: Table) -> Outcome:
        """New samples are brought to the depth of the fitted ones."""
        columns, known = number_features(table), self._values(fitted, self.names)
        values = self._values(table, columns)
        if self.by in ("ratios", "differences"):
            known = _in_order_of(table, fitted, known)
        values = self._without(values, self._factors(columns, values, known))
        return cells.with_values(table, columns, values)

    def _values(self, table: Table, columns: list[str]) -> np.ndarray:
        return (cells.numbers if self.by == "differences" else cells.amounts)(table, columns)

    def _without(self, values: np.ndarray, factors: np.ndarray) -> np.ndarray:
        """In place. Among logarithms, a factor is a difference."""
        remove = np.subtract if self.by == "differences" else np.divide
        return np.asarray(remove(values, factors, out=values))

    def _factors(self, columns: list[str], values: np.ndarray, known: np.ndarray) -> np.ndarray:
        """(columns,) size factors of `values`, against the typical column of `known`."""
        if self.by == "differences":
            differences = values - cells.row_means(known)[:, None]
            return np.nan_to_num(cells.row_medians(differences.T))
        if self.by == "ratios":
            with np.errstate(divide="ignore"):
                typical = np.log(known).mean(axis=1)
            usable = np.isfinite(typical)
            if not usable.any():
                raise InputError(
                    Text("Median ratios need rows without a 0 or a gap. Normalize by totals.")
                )
            typical = typical[usable]

            def median_ratio(column: np.ndarray) -> float:
                column = column[usable]
                ratios = np.log(column[column > 0]) - typical[column > 0]
                return np.exp(np.median(ratios)) if ratios.size else 0.0

            factors = np.array(parallel_map(median_ratio, list(values.T)))
        else:
            depth = 1e6 if self.by == "million" else np.nansum(known, axis=0).mean() or 1.0
            factors = np.nansum(values, axis=0) / depth
        if empty := [columns[k] for k in np.flatnonzero(~(factors > 0))]:
            raise InputError(Text("There is nothing above 0 in {columns}.", columns=empty))
        return factors

    def sentence(self) -> Text:
        n = len(self.names)
        return {
            "ratios": Text(
                "{n:# column was|# columns were} normalized for depth by the median of ratios.",
                n=n,
            ),
            "differences": Text(
                "{n:# column was|# columns were} normalized by subtracting the median of "
                "differences from the rows' means.",
                n=n,
            ),
            "totals": Text("{n:# column was|# columns were} scaled to their mean total.", n=n),
            "million": Text("{n:# column was|# columns were} scaled to counts per million.", n=n),
        }[self.by]


def _in_order_of(table: Table, fitted: Table, known: np.ndarray) -> np.ndarray:
    """The fitted rows' values, lined up with the table's rows by name; gaps for unknown rows."""
    old, new = (each.column_with(Role.IDENTIFIER) for each in (fitted, table))
    rows = pd.DataFrame(known)
    if old and new:
        rows.index = pd.Index(cells.as_text(fitted.as_typed(old)))
        return rows[~rows.index.duplicated()].reindex(cells.as_text(table.as_typed(new))).to_numpy()
    return rows.reindex(table.frame.index).to_numpy()


@dataclass(frozen=True)
class Log2(EachColumnStep):
    """log2(x + 1), which keeps 0 at 0."""

    key = "log2"
    title = Text("Take log2(x + 1)")
    purpose = Text("Turns counts into a scale on which each doubling weighs the same.")

    def apply(self, table: Table, fitted: Table) -> Outcome:
        columns = self.names_in(table)
        values = cells.amounts(table, columns)
        values += 1
        return cells.with_values(table, columns, np.log2(values, out=values))

    def sentence(self) -> Text:
        return Text("{n:# column was|# columns were} taken as log2(x + 1).", n=len(self.names))


@dataclass(frozen=True)
class LogRatios(ColumnsStep):
    """Aitchison's centered log-ratios: the logarithm of each part over its row's geometric mean."""

    key = "log_ratios"
    title = Text("Take centered log-ratios")
    purpose = Text("For parts of a whole, such as oxides or grain sizes, whose sum is fixed.")

    def settled(self, table: Table) -> Self:
        step = super().settled(table)
        if len(step.names) < 2:
            raise InputError(Text("Log-ratios need at least two columns."))
        return step

    def apply(self, table: Table, fitted: Table) -> Outcome:
        known = cells.amounts(fitted, self.names)
        least = np.min(known, axis=0, where=known > 0, initial=np.inf)
        if empty := [self.names[k] for k in np.flatnonzero(np.isinf(least))]:
            raise InputError(Text("There is nothing above 0 in {columns}.", columns=empty))
        columns = [table.find(name) for name in self.names]
        values = known if table is fitted else cells.amounts(table, columns)
        zeros, for_zero = int((values == 0).sum()), _ZERO_SHARE * least
        logs = _logarithms(values, for_zero)
        # Measured from each column's usual level, a gap does not shift the row's other parts.
        usual = cells.row_means((logs if table is fitted else _logarithms(known, for_zero)).T)
        logs -= (cells.row_means(logs - usual) + usual.mean())[:, None]
        text = Text(
            "For the log-ratios, {n:# zero was|# zeros were} taken as 65% of the least amount "
            "in the column.",
            n=zeros,
        )
        notices = (Notice("zeros_replaced", text),) if zeros else ()
        return replace(cells.with_values(table, columns, logs), notices=notices)

    def sentence(self) -> Text:
        return Text("Centered log-ratios were taken of {columns}.", columns=self.names)


def _logarithms(values: np.ndarray, for_zero: np.ndarray) -> np.ndarray:
    """In place. A row with nothing in it is no composition, and gets gaps."""
    values[~(values > 0).any(axis=1)] = np.nan
    np.copyto(values, for_zero, where=values == 0)
    return np.log(values, out=values)


@dataclass(frozen=True)
class ZScoresWithin(EachColumnStep):
    """Standardizes each column within each group of rows."""

    key = "zscores_within"
    title = Text("Take z-scores within groups")
    purpose = Text("Removes the differences in level and spread between years, wells or batches.")
    arguments = ("group",)

    group: str | None = option(
        None, ColumnName(), Text("Group"), Text("The column that says which group a row is in.")
    )

    @classmethod
    def suggested(cls, table: Table) -> Self:
        return cls(cells.grouping_column(table))

    def settled(self, table: Table) -> Self:
        step, group = super().settled(table), table.find(required(self, "group"))
        return replace(step, group=group, columns=tuple(n for n in step.names if n != group))

    def apply(self, table: Table, fitted: Table) -> Outcome:
        """A group that was fitted keeps its mean and spread; a new one gets its own."""
        own, group = table.matching(self.names), self.group or ""
        codes, levels = cells.levels(table, table.find(group))
        values = cells.numbers(table, [*own.values()])
        means, spreads = _group_moments(values, codes, len(levels))
        notices = []
        if table is not fitted:
            fitted_codes, fitted_levels = cells.levels(fitted, group)
            known = _group_moments(cells.numbers(fitted, [*own]), fitted_codes, len(fitted_levels))
            places = pd.Index(fitted_levels).get_indexer(levels)
            seen = np.flatnonzero(places >= 0)
            means[:, seen], spreads[:, seen] = (moment[:, places[seen]] for moment in known)
            if unseen := [levels[k] for k in np.flatnonzero(places < 0)]:
                text = Text(
                    "These groups are new, so their z-scores come from the new rows alone: "
                    "{groups}.",
                    groups=unseen[:10],
                )
                notices.append(Notice("new_groups", text, warning=True))
        for column, mean, spread in zip(values.T, means, spreads, strict=True):
            check_stop()
            column -= mean[codes]
            column /= spread[codes]
        if ungrouped := int((codes < 0).sum()):
            text = Text(
                "{n:# row has|# rows have} no “{column}”, and so no z-scores.",
                n=ungrouped,
                column=group,
            )
            notices.append(Notice("ungrouped_rows", text, warning=True))
        return replace(cells.with_values(table, [*own.values()], values), notices=tuple(notices))

    def needs(self, wanted: set[str]) -> set[str]:
        return {self.group or ""}

    def sentence(self) -> Text:
        return Text(
            "{n:# column was|# columns were} standardized within each level of {group}.",
            n=len(self.names),
            group=self.group,
        )


def _group_moments(
    values: np.ndarray, codes: np.ndarray, groups: int
) -> tuple[np.ndarray, np.ndarray]:
    """(columns, groups + 1) means and standard deviations. The last is a gap, for the code -1.

    Where a group does not vary, the deviation is infinite, so that its z-scores are 0.
    """
    grouped = pd.DataFrame(values, copy=False).groupby(
        pd.Categorical.from_codes(codes, range(groups + 1)), observed=False
    )
    means = np.array(grouped.mean()).T
    check_stop()
    spreads = np.array(grouped.std()).T
    spreads[~(spreads > 1e-12 * np.abs(means))] = np.inf
    return means, spreads
