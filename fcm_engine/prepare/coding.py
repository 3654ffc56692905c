"""From a scale or a category to columns of numbers: one of scores, or one 0/1 column a level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from fcm_engine.core.notices import Notice
from fcm_engine.core.wording import Text
from fcm_engine.prepare.column_levels import Choices, ColumnLevels, too_varied
from fcm_engine.reading.kinds.answers import EMPTY, is_gap, is_no_answer, key_of, yes_or_no
from fcm_engine.reading.kinds.levels import (
    FEW_LEVELS,
    ColumnKind,
    Levels,
    Meaning,
    distinct_values,
    scale_scores,
)
from fcm_engine.reading.table import holds_numbers

OTHER = "(other)"  # the level of a category's rarest values

_POOLED_SHARE = 0.05
_MOST_NEW_VALUES = 2000


@dataclass(frozen=True, eq=False)
class Unseen:
    """The values of new rows that the fitted rows did not have."""

    values: list[str]
    rows: np.ndarray  # (rows,) a mask


@dataclass(frozen=True)
class Coding:
    """How one feature's values become numbers. It is fitted once and applied to new rows."""

    levels: Levels
    usual: tuple[float, ...]  # for each of its columns, the mean of the fitted rows
    keeps_numbers: bool = False  # whether a number that `levels` lacks stands for itself

    @classmethod
    def fitted(cls, column: ColumnLevels, rows: np.ndarray) -> Coding:
        """A category gets the levels that occur in these rows of the table."""
        kind, meanings = column.levels.kind, column.levels.meanings
        if column.keeps_numbers or column.values is None:
            changed = {v: to for v, to in meanings.items() if to is None or v != f"{to:.15g}"}
            return cls(Levels(kind, changed), (0.0,), keeps_numbers=True)
        tallies = np.bincount(column.values.codes[rows], minlength=len(column.values.counts))
        sizes = column.levels.sizes(dict(zip(column.values.counts, tallies.tolist(), strict=True)))
        total = sum(sizes.values()) or 1
        if kind != ColumnKind.CATEGORY:
            mean = sum(float(score or 0) * size for score, size in sizes.items()) / total
            return cls(column.levels, (mean,))
        rare = _rarest(sizes)
        kept = {v: to for v, to in meanings.items() if to is None or to in sizes.keys() - rare}
        levels = Levels(kind, kept | {v: OTHER for v, to in meanings.items() if to in rare})
        sizes[OTHER] = sizes.get(OTHER, 0) + sum(sizes[name] for name in rare)
        return cls(levels, tuple(sizes.get(name, 0) / total for name in _coded_levels(levels)))

    @property
    def is_category(self) -> bool:
        return self.levels.kind == ColumnKind.CATEGORY

    def column_names(self, feature: str) -> list[str]:
        if not self.is_category:
            return [feature]
        return [f"{feature}={name}" for name in _coded_levels(self.levels)]

    def encode(self, cells: pd.Series, out: np.ndarray) -> Unseen | None:
        """Writes the numbers to `out` (rows, its columns). An unseen value gets the usual ones."""
        if self.keeps_numbers:
            numbers = cells.to_numpy(float)
            out[:, 0] = np.where(np.isinf(numbers), np.nan, numbers)
            for value, meaning in self.levels.meanings.items():
                is_value = np.isnan(numbers) if value == EMPTY else cells == _number(value)
                out[is_value, 0] = np.nan if meaning is None else meaning
            return None
        if (values := distinct_values(cells, _MOST_NEW_VALUES)) is None:
            raise too_varied(str(cells.name), holds_numbers(cells))
        found = {value: self._numbers_for(value) for value in values.counts}
        lookup = np.array([numbers or self.usual for numbers in found.values()])
        for k in range(out.shape[1]):
            np.take(lookup[:, k], values.codes, out=out[:, k], mode="clip")
        if not (unseen := [value for value, numbers in found.items() if numbers is None]):
            return None
        return Unseen(unseen, np.isin(list(found), unseen)[values.codes])

    @cached_property
    def _by_key(self) -> dict[str, Meaning]:
        return {key_of(value): meaning for value, meaning in self.levels.meanings.items()}

    def _numbers_for(self, value: str) -> Sequence[float] | None:
        if (key := key_of(value)) in self._by_key:
            meaning = self._by_key[key]
        elif is_gap(value) or (is_no_answer(value) and not self.is_category):
            meaning = None
        elif (meaning := self._by_analogy(value)) is None:
            return None
        if meaning is None:
            return [np.nan] * len(self.usual)
        if isinstance(meaning, str):
            return [float(meaning == name) for name in _coded_levels(self.levels)]
        return [meaning]

    def _by_analogy(self, value: str) -> Meaning:
        """TRUE is Yes, and a point of the same scale has its score though nobody had chosen it."""
        known = {v: meaning for v, meaning in self.levels.meanings.items() if meaning is not None}
        if not self.is_category:
            scores = scale_scores([*known, value])
            return scores[-1] if scores and scores[:-1] == list(known.values()) else None
        truths = {yes_or_no(old): meaning for old, meaning in known.items()}
        return None if None in truths else truths.get(yes_or_no(value))


def _coded_levels(levels: Levels) -> list[str]:
    """The levels that have a column. Of two, the second says all."""
    names = levels.names or [EMPTY]
    return names[1:] if len(names) == 2 else names


def _number(value: str) -> float:
    return float(pd.to_numeric(value, errors="coerce"))


def _rarest(sizes: Mapping[Meaning, int]) -> set[Meaning]:
    """The long tail of a category with many levels, such as answers that were written in."""
    names = sorted(sizes, key=lambda name: (sizes[name], str(name)))[:-FEW_LEVELS]
    shares = np.cumsum([sizes[name] for name in names]) / max(sum(sizes.values()), 1)
    rare = {name for name, share in zip(names, shares, strict=True) if share <= _POOLED_SHARE}
    return rare if len(rare) > 1 else set()


def coding_notices(
    columns: Mapping[str, ColumnLevels], chosen: Mapping[str, Choices]
) -> list[Notice]:
    """The answers that count as gaps, and the recoded values that may have been mistyped."""
    unanswered, absent = {}, {}
    for name, column in columns.items():
        if column.values is None:
            continue
        counts, meanings = column.values.counts, column.levels.meanings
        unanswered[name] = [v for v in counts if meanings[v] is None and not is_gap(v)]
        keys, entries = set(map(key_of, counts)), chosen.get(name, Choices()).entries
        absent[name] = [e[0] for e in entries if len(e) > 1 and key_of(e[0]) not in keys]
    notices = []
    if facts := _columns_and_values(unanswered):
        text = Text("Took these answers as gaps in {columns}: {values}.", **facts)
        notices.append(Notice("no_answers", text))
    if facts := _columns_and_values(absent):
        text = Text("These recoded values do not occur in {columns}: {values}.", **facts)
        notices.append(Notice("absent_values", text))
    return notices


def unseen_notices(unseen: Mapping[str, Unseen]) -> list[Notice]:
    """For new rows."""
    if not (facts := _columns_and_values({name: found.values for name, found in unseen.items()})):
        return []
    text = Text(
        "{n:# row has|# rows have} values that the fitted rows did not have in {columns}: "
        "{values}. Such a value counts as the average, so the other columns place the row.",
        n=int(np.any([found.rows for found in unseen.values()], axis=0).sum()),
        **facts,
    )
    return [Notice("unseen_levels", text, warning=True)]


def _columns_and_values(values: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The columns that have any of the values, and all those values."""
    quoted = dict.fromkeys(f"“{value}”" for own in values.values() for value in own)
    columns = [name for name, own in values.items() if own]
    return {"columns": columns, "values": list(quoted)} if columns else {}
