"""The settings that turn a table into the matrix that is clustered."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from fcm_engine.core.options import (
    AUTOMATIC,
    Choice,
    ColumnName,
    Declared,
    Flag,
    ListOf,
    Number,
    PerColumn,
    option,
)
from fcm_engine.core.wording import Text
from fcm_engine.prepare.automatic_parts import PARTS, SOME_PARTS
from fcm_engine.prepare.neighbors.definition import STRONGEST
from fcm_engine.prepare.recodings import Entry, Recodings
from fcm_engine.prepare.row_ranges import RowRanges
from fcm_engine.reading.kinds.levels import KIND_LABELS
from fcm_engine.reading.name_patterns import is_pattern
from fcm_engine.reading.table import Table

NOT_POSITIVE = Text("Weights and distances must be greater than 0.")


@dataclass(frozen=True, kw_only=True)
class MethodTraits:
    """What a method needs of its matrix."""

    title: Text
    standardizes: bool = False  # works on z-scores, whatever the scaling
    handles_gaps: bool = False
    handles_weights: bool = True
    handles_categories: bool = True
    resists_outliers: bool = False  # so far values must not set the scaling either


@dataclass(frozen=True)
class Preparation(Declared, ABC):
    """The part of `Settings` that `prepare` reads."""

    columns: tuple[str, ...] | None = option(
        None,
        ListOf(ColumnName()),
        Text("Columns"),
        Text("The columns to cluster, or patterns such as NC_*. By default, the features."),
    )
    rows: str | None = option(
        None,
        RowRanges(),
        Text("Rows"),
        Text("Cluster only these data rows, counted from 1, such as 1-50,73."),
    )
    kinds: tuple[tuple[str, str], ...] = option(
        (),
        PerColumn(Choice(KIND_LABELS)),
        Text("Column kinds"),
        Text("Kinds that replace the guessed ones, as column=kind pairs."),
    )
    recode: tuple[tuple[str, tuple[Entry, ...]], ...] = option(
        (),
        Recodings(),
        Text("Recoded values"),
        Text(
            "Orders, merges or scores a column's values, as in “size: S, M, L; channel: www=web”. "
            "Nothing after = makes a gap."
        ),
    )
    scale: str = option(
        "auto",
        Choice(
            {
                **AUTOMATIC,
                "zscore": Text("By level, z-scores"),
                "minmax": Text("By level, min–max"),
                "robust": Text("By level, robust"),
                "row": Text("By shape"),
                "none": Text("By level, unscaled"),
            }
        ),
        Text("Compare"),
        Text(
            "By level, rows are alike if their values are; z-scores give every column the same "
            "say. By shape (row z-scores), rows are alike if they rise and fall together, as genes "
            "do over time. Automatic is by shape for an expression table, and else z-scores."
        ),
    )
    missing: str = option(
        "auto",
        Choice(
            {
                **AUTOMATIC,
                "drop": Text("Leave rows out"),
                "mean": Text("Fill with the mean"),
                "median": Text("Fill with the median"),
                "shape": Text("Fill from the row's shape"),
                "partial": Text("Use observed columns"),
            }
        ),
        Text("Gaps"),
        Text(
            "Automatic leaves out columns that are over half empty, then leaves out incomplete "
            "rows if they are few and otherwise fills in medians, or with row z-scores follows "
            "the row's shape."
        ),
    )
    log: tuple[str, ...] = option(
        (),
        ListOf(ColumnName()),
        Text("Log of columns"),
        Text("Columns to replace by their logarithm before scaling."),
    )
    log_skewed: bool = option(
        False,
        Flag(),
        Text("Log of skewed columns"),
        Text("Take the logarithm of every column with a long right tail and no negative value."),
    )
    column_weights: tuple[tuple[str, float], ...] = option(
        (),
        PerColumn(Number(0, 1e12, at_low=NOT_POSITIVE)),
        Text("Column weights"),
        Text("As column=weight pairs. Weight 2 counts like the column twice."),
    )
    components: int | None = option(
        None,
        Number(1, whole=True),
        Text("Principal components"),
        Text("Cluster this many leading principal components instead of the columns."),
    )
    weight_column: str | None = option(
        None,
        ColumnName(),
        Text("Row weights"),
        Text("A column of row weights. Weight 2 counts like the row twice."),
    )
    smooth: float | str | None = option(
        None,
        Number(0, STRONGEST, words=AUTOMATIC),
        Text("Smoothing"),
        Text(
            "How much neighbors count, in a picture, on a map or along a depth: 0 not at all, "
            "1 lightly, 3 strongly. Automatic follows the noise, and is the default for pictures "
            "and rasters."
        ),
        usual=("0", "1", "2", "3", "5"),
    )
    automatic: tuple[str, ...] = option(
        tuple(PARTS),
        SOME_PARTS,
        Text("Automatic preparation"),
        Text("The parts of the automatic preparation that are on, with commas between."),
    )

    @property
    @abstractmethod
    def definition(self) -> MethodTraits:
        """The method that the table is prepared for."""

    @abstractmethod
    def relevant(self) -> Self:
        """With unused settings at their defaults, so that equal results have equal settings."""


def with_columns[AnySettings: Preparation](table: Table, settings: AnySettings) -> AnySettings:
    """The settings with patterns and roles spelled out, so that later roles change nothing."""
    weight_column = settings.weight_column and table.find(settings.weight_column)
    named = table.features
    if settings.columns is not None:
        named = table.select(settings.columns, table.possible_features())
    columns = tuple(name for name in named if name != weight_column)
    settings = replace(settings, columns=columns, weight_column=weight_column)
    if any(map(is_pattern, settings.log)):
        numbers = filter(table.is_number, columns)
        settings = replace(settings, log=tuple(table.select(settings.log, numbers)))
    if any(map(is_pattern, weights := dict(settings.column_weights))):
        settings = replace(settings, column_weights=(*table.per_column(weights, columns).items(),))
    return settings
