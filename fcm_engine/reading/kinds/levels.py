"""A column's distinct values, and a guess at what they stand for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from fcm_engine.core.wording import Text, listed, tr
from fcm_engine.reading.kinds import numbered_scales
from fcm_engine.reading.kinds.answers import (
    EMPTY,
    as_number,
    is_gap,
    is_no_answer,
    key_of,
    spell_number,
    yes_or_no,
)
from fcm_engine.reading.kinds.worded_scales import has_scale_words, worded_scores

MOST_VALUES = 200
FEW_LEVELS = 12
_TOP_ROWS = 5000
_STRAY_SHARE = 0.01  # of the answers, for one mistyped value
_ALL_STRAYS_SHARE = 0.05

Meaning = float | str | None  # a number or score, a category's level, or a gap


class ColumnKind(StrEnum):
    """How a column's values become numbers: as they are, as scores, or as 0/1 columns."""

    NUMBER = "number"
    SCALE = "scale"
    CATEGORY = "category"


KIND_LABELS: dict[str, Text] = {
    ColumnKind.NUMBER: Text("Number"),
    ColumnKind.SCALE: Text("Ordered scale"),
    ColumnKind.CATEGORY: Text("Category"),
}


@dataclass(frozen=True)
class Levels:
    """What a column's values stand for, in their order."""

    kind: ColumnKind
    meanings: Mapping[str, Meaning]

    @property
    def names(self) -> list[str]:
        """Of the levels: a category's own, or for each score the first value that has it."""
        first: dict[Meaning, str] = {}
        for value, meaning in self.meanings.items():
            if meaning is not None:
                first.setdefault(meaning, meaning if isinstance(meaning, str) else value)
        return list(first.values())

    def spelled(self, most: int = MOST_VALUES) -> str:
        """The first levels, as in “low < high” for a scale."""
        names = [tr("(empty)") if name == EMPTY else name for name in self.names]
        if len(names) > most:
            names[most:] = ["…"]
        return " < ".join(names) if self.kind == ColumnKind.SCALE else listed(names)

    def sizes(self, counts: Mapping[str, int]) -> dict[Meaning, int]:
        """The rows of each level or score that occurs, in order, from those of each value."""
        sizes: dict[Meaning, int] = {}
        for value, meaning in self.meanings.items():
            if meaning is not None and counts.get(value):
                sizes[meaning] = sizes.get(meaning, 0) + counts[value]
        return sizes


@dataclass(frozen=True, eq=False)
class Values:
    """A column's distinct values. Each is named by its most common spelling."""

    counts: dict[str, int]
    codes: np.ndarray  # (rows,) places in `counts`


def distinct_values(cells: pd.Series, most: int | None = None) -> Values | None:
    """None if there are more than `most`. Empty cells are the value `EMPTY`."""
    codes, distinct = cells.array.factorize()
    if most is not None and len(distinct) > most:
        return None
    spell = spell_number if cells.dtype.kind in "fiu" else lambda text: " ".join(text.split())
    spellings = [EMPTY, *(spell(value) or EMPTY for value in distinct.tolist())]
    codes += 1
    rows = np.bincount(codes, minlength=len(spellings)).tolist()
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    for count, spelling in sorted(zip(rows, spellings, strict=True), key=lambda p: (-p[0], p[1])):
        if count:
            name = names.setdefault(key_of(spelling), spelling)
            counts[name] = counts.get(name, 0) + count
    places = {key: place for place, key in enumerate(names)}
    return Values(counts, np.array([places.get(key_of(text), 0) for text in spellings])[codes])


def is_free_text(cells: pd.Series) -> bool:
    """Whether a text column's values seldom repeat. Only its top is looked at, so this is quick."""
    codes, values = cells.array[:_TOP_ROWS].factorize()
    distinct, filled = len(values), int(np.count_nonzero(codes >= 0))
    return distinct > min(max(FEW_LEVELS, filled / 2), MOST_VALUES) or distinct == filled > 2


def has_few_levels(levels: Levels, counts: Mapping[str, int]) -> bool:
    """Whether the column is an answer or an attribute: a few levels hold nearly all its rows."""
    sizes = levels.sizes(counts)
    ordered, answered = sorted(sizes.values(), reverse=True), sum(sizes.values())
    if len(ordered) < 2 or sizes.get(EMPTY, 0) > (1 - _ALL_STRAYS_SHARE) * answered:
        return False
    is_covered = sum(ordered[:FEW_LEVELS]) >= (1 - _ALL_STRAYS_SHARE) * answered
    return levels.kind == ColumnKind.SCALE or (is_covered and answered >= 2 * len(ordered))


def guess_levels(counts: Mapping[str, int], order: Sequence[str] = ()) -> Levels:
    """For a text column with these values and counts. `order` is what its file declares."""
    answers = sorted((value for value in counts if not is_gap(value)), key=_alphabetical)
    if len(answers) == 1 and EMPTY in counts and yes_or_no(answers[0]) is not False:
        # A box that is ticked or left empty.
        return _with_gaps(ColumnKind.CATEGORY, {EMPTY: EMPTY, answers[0]: answers[0]}, counts)
    given = [answer for answer in answers if not is_no_answer(answer)]
    found = _ordered(answers, counts) or _ordered(given, counts) or _but_for_strays(given, counts)
    if found:
        return _with_gaps(found.kind, found.meanings, counts)
    spelled = {key_of(value): value for value in counts}
    declared = [spelled.get(key_of(v), v) for v in order if not (is_gap(v) or is_no_answer(v))]
    if len(declared) > 2 and set(given) <= set(declared):
        scores = {value: rank + 1.0 for rank, value in enumerate(declared)}
        return _with_gaps(ColumnKind.SCALE, scores, counts)
    return _with_gaps(ColumnKind.CATEGORY, {answer: answer for answer in answers}, counts)


def scale_scores(answers: Sequence[str]) -> list[float] | None:
    """A score for each answer, if together they are a scale."""
    keys = [key_of(answer) for answer in answers]
    if len(keys) < 2 or all(as_number(key) is not None for key in keys):  # codes, for all we know
        return None
    scores = worded_scores(answers)
    if len(keys) > 2 or scores:  # "1 - Male" and "2 - Female" are no scale
        scores = numbered_scales.own_scores(keys) or scores
    if len(keys) > 2:
        scores = scores or numbered_scales.rate_scores(keys) or numbered_scales.band_scores(keys)
    return scores if scores and len(set(scores)) > 1 else None


def sounds_like_scale(labels: Sequence[str]) -> bool:
    """Whether labels in the order of their codes are a scale, though not all of them are known."""
    given = [label for label in labels if not is_no_answer(label)]
    known = [has_scale_words(label) or as_number(label) is not None for label in given]
    return len(given) > 2 and 2 * sum(known) > len(given)


def _ordered(answers: Sequence[str], counts: Mapping[str, int]) -> Levels | None:
    """As No and Yes, or as a scale."""
    truths = {answer: yes_or_no(answer) for answer in answers}
    if set(truths.values()) == {False, True}:
        names = {truths[answer]: answer for answer in sorted(answers, key=counts.__getitem__)}
        in_order = sorted(answers, key=lambda answer: bool(truths[answer]))
        return Levels(ColumnKind.CATEGORY, {answer: names[truths[answer]] for answer in in_order})
    if scores := scale_scores(answers):
        in_scale = sorted(zip(scores, answers, strict=True))
        return Levels(ColumnKind.SCALE, {answer: score for score, answer in in_scale})
    return None


def _but_for_strays(answers: Sequence[str], counts: Mapping[str, int]) -> Levels | None:
    """A few mistyped answers do not cost a scale its order."""
    total = sum(counts[answer] for answer in answers)
    rare = [answer for answer in answers if counts[answer] <= max(1, _STRAY_SHARE * total)]
    kept = [answer for answer in answers if answer not in rare]
    if not rare or not (found := _ordered(kept, counts)):
        return None
    for answer in rare:
        if wider := _ordered([*kept, answer], counts):
            kept, found = [*kept, answer], wider
    strays = total - sum(counts[answer] for answer in kept)
    return found if strays <= _ALL_STRAYS_SHARE * total else None


def _with_gaps(kind: ColumnKind, meanings: Mapping[str, Meaning], values: Iterable[str]) -> Levels:
    rest = sorted(value for value in values if value not in meanings)
    return Levels(kind, {**meanings, **dict.fromkeys(rest)})


def _alphabetical(value: str) -> tuple[bool, float, str]:
    """A sort key that puts numbers first, by their size."""
    number = as_number(value)
    return number is None, number or 0, key_of(value)
