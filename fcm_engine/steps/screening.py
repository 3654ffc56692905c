"""Steps that leave out weak or flat rows, as is usual for genes."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.core.options import Number, option
from fcm_engine.core.wording import Text
from fcm_engine.reading.table import Table
from fcm_engine.steps import cells
from fcm_engine.steps.keeping import Filter
from fcm_engine.steps.step import ColumnsStep


class _ByRowValues(Filter, ColumnsStep):
    """Judges each row by its values in the step's columns."""

    def _spreads(self, table: Table) -> np.ndarray:
        values = self._values(table)
        values -= cells.row_means(values)[:, None]
        count = (~np.isnan(values)).sum(axis=1)
        with np.errstate(all="ignore"):
            return np.sqrt(cells.row_means(np.square(values, out=values)) * count / (count - 1))

    def _values(self, table: Table) -> np.ndarray:
        return cells.numbers(table, [table.find(name) for name in self.names])


@dataclass(frozen=True)
class KeepMean(_ByRowValues):
    """Keeps the rows whose mean over some columns reaches a limit."""

    key = "keep_mean"
    title = Text("Keep rows by least mean")
    purpose = Text("Leaves out rows with small values, such as genes that are hardly expressed.")
    arguments = ("least",)

    least: float = option(
        1.0,
        Number(),
        Text("Least mean"),
        Text("The mean that a row needs."),
        usual=("0.5", "1", "2", "5", "10", "20", "50", "100"),
    )

    def keeps(self, table: Table, fitted: Table) -> np.ndarray:
        return cells.row_means(self._values(table)) >= self.least

    def sentence(self) -> Text:
        return Text(
            "Rows with a mean of at least {least:g} over {n:# column|# columns} were kept.",
            least=self.least,
            n=len(self.names),
        )


@dataclass(frozen=True)
class KeepSpread(_ByRowValues):
    """Keeps the rows whose standard deviation over some columns reaches a limit."""

    key = "keep_spread"
    title = Text("Keep rows by least spread")
    purpose = Text("Leaves out flat rows, whose shape would be noise.")
    arguments = ("least",)

    least: float = option(
        0.5,
        Number(0),
        Text("Least spread"),
        Text("The standard deviation that a row needs."),
        usual=("0.1", "0.25", "0.5", "1", "2"),
    )

    def keeps(self, table: Table, fitted: Table) -> np.ndarray:
        return self._spreads(table) >= self.least

    def sentence(self) -> Text:
        return Text(
            "Rows with a standard deviation of at least {least:g} over {n:# column|# columns} "
            "were kept.",
            least=self.least,
            n=len(self.names),
        )


@dataclass(frozen=True)
class KeepMostVarying(_ByRowValues):
    """Keeps a number of rows with the largest standard deviations, and any that tie with them."""

    key = "keep_most_varying"
    title = Text("Keep the rows that vary most")
    purpose = Text("Keeps a number of rows with the largest standard deviations.")
    arguments = ("count",)

    count: int = option(
        2000, Number(1, whole=True), Text("Number of rows"), Text("How many rows are kept.")
    )

    def keeps(self, table: Table, fitted: Table) -> np.ndarray:
        spreads = self._spreads(table)
        known = spreads if fitted is table else self._spreads(fitted)
        known = known[~np.isnan(known)]
        least = np.partition(known, -self.count)[-self.count] if len(known) > self.count else 0
        return spreads >= least

    def sentence(self) -> Text:
        return Text(
            "The {count} rows with the largest standard deviation over {n:# column|# columns} "
            "were kept.",
            count=self.count,
            n=len(self.names),
        )
