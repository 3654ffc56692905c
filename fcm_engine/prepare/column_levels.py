"""A column's kind and levels: what is guessed, changed by what the settings say."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from fcm_engine.core.notices import InputError, Notice, Remedy
from fcm_engine.core.threads import check_stop
from fcm_engine.core.wording import Text
from fcm_engine.prepare.recodings import Entry
from fcm_engine.prepare.settings import Preparation
from fcm_engine.reading.kinds.answers import EMPTY, as_number, is_gap, key_of
from fcm_engine.reading.kinds.levels import (
    MOST_VALUES,
    ColumnKind,
    Levels,
    Meaning,
    Values,
    distinct_values,
    guess_levels,
    has_few_levels,
    is_free_text,
)
from fcm_engine.reading.kinds.numbered_scales import own_number
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles.alone import holds_codes
from fcm_engine.reading.table import Table


@dataclass(frozen=True)
class Choices:
    """What the settings say about one column."""

    kind: ColumnKind | None = None
    entries: Sequence[Entry] = ()


@dataclass(frozen=True, eq=False)
class ColumnLevels:
    """What a column's values stand for, and which of them each row has."""

    levels: Levels
    values: Values | None  # None for a number column with too many to list
    keeps_numbers: bool  # whether a number that `levels` lacks stands for itself


def choices_by_column(
    table: Table, settings: Preparation, must_exist: bool = True
) -> dict[str, Choices]:
    """For the columns that the settings name. One that a step has taken away may be named too."""
    kinds, recodings = dict(settings.kinds), dict(settings.recode)
    found, choices = table.matching([*kinds, *recodings]), dict[str, Choices]()
    for name in (*kinds, *recodings):
        if name in found:
            known = choices.get(found[name], Choices())
            kind = ColumnKind(kinds[name]) if name in kinds else known.kind
            choices[found[name]] = Choices(kind, recodings.get(name, known.entries))
        elif must_exist:
            table.source.find(name)
    return choices


def coded_columns(table: Table, names: Iterable[str], chosen: Mapping[str, Choices]) -> list[str]:
    """Those of the columns that are not plain numbers."""
    texts = set(table.frame.select_dtypes(exclude="number"))

    def is_coded(name: str) -> bool:
        if name in texts or (name in chosen and chosen[name] != Choices(ColumnKind.NUMBER)):
            return True
        return name not in chosen and holds_codes(name, table.frame)

    return list(filter(is_coded, names))


def column_levels(table: Table, column: str, choices: Choices | None = None) -> ColumnLevels:
    """Refuses free text, and a category of more than `MOST_VALUES` numbers."""
    choices, cells, is_number = choices or Choices(), table.frame[column], table.is_number(column)
    values = None if not is_number and is_free_text(cells) else distinct_values(cells, MOST_VALUES)
    counts = values.counts if values else {}
    entries = _spelled_like(counts, choices.entries)
    order = [str(entry[0]) for entry in entries if len(entry) == 1]
    changes = {str(entry[0]): entry[1] for entry in entries if len(entry) == 2}
    targets = {value: changes.get(value, value) for value in (*order, *changes, *counts)}
    scored = {v for v, new in changes.items() if new and as_number(new) is not None}

    kind = choices.kind
    if kind is None and (len(order) > 2 or (scored and not is_number)):
        kind = ColumnKind.SCALE
    elif kind is None and is_number:
        is_named = any(changes[value] for value in changes.keys() - scored)
        is_category = is_named or holds_codes(column, table.frame)
        kind = ColumnKind.CATEGORY if is_category else ColumnKind.NUMBER
    if values is None and (order or kind == ColumnKind.CATEGORY or not is_number):
        raise too_varied(column, is_number)

    merged: dict[str, int] = {}
    for value, target in targets.items():
        if target and (value not in scored or kind == ColumnKind.CATEGORY):
            merged[target] = merged.get(target, 0) + counts.get(value, 0)
    guess = guess_levels(merged, table.levels.get(column, ()))
    kind = kind or guess.kind
    if kind == ColumnKind.CATEGORY:
        is_complete = counts.keys() <= {*order, *changes}
        listed = [str(entry[0]) for entry in entries] if is_complete else order
        meanings = _category(targets, guess, listed, {*order, *changes})
    else:
        scores = _scores(guess, order, is_number or bool(scored))
        # A file may declare points of a scale that no row has.
        numbers = {value: scores[value] for value in scores if value not in merged} | {
            value: as_number(target or "") if value in scored else scores.get(target or "")
            for value, target in targets.items()
        }
        meanings = dict(sorted(numbers.items(), key=lambda pair: (pair[1] is None, pair[1] or 0)))
    keeps_numbers = is_number and kind != ColumnKind.CATEGORY and not order
    return ColumnLevels(Levels(kind, meanings), values, keeps_numbers)


def _spelled_like(values: Iterable[str], entries: Sequence[Entry]) -> list[list[str | None]]:
    """The entries with each text spelled as the column spells it, or else as it first comes."""
    spellings = {key_of(value): value for value in values}

    def spelled(text: str | None) -> str | None:
        return text and spellings.setdefault(key_of(text), text)

    return [[spelled(value or EMPTY), *map(spelled, becomes)] for value, *becomes in entries]


def levels_by_column(
    table: Table, names: Iterable[str], chosen: Mapping[str, Choices]
) -> dict[str, ColumnLevels]:
    """For those of the columns that are neither plain numbers nor free text."""
    found = {}
    for name in coded_columns(table, names, chosen):
        check_stop()
        with suppress(InputError):
            found[name] = column_levels(table, name, chosen.get(name))
    return found


def too_varied(column: str, is_number: bool) -> InputError:
    """The refusal of a column that cannot be a scale or a category."""
    if is_number:
        text = Text("Column “{column}” has too many different numbers for levels.", column=column)
    else:
        text = Text(
            "Column “{column}” holds text that seldom repeats, so it has no levels.", column=column
        )
    return InputError(text)


def _category(
    targets: Mapping[str, str | None], guess: Levels, listed: Sequence[str], named: set[str]
) -> dict[str, Meaning]:
    """The level of each value, the `listed` ones first. What was `named` is no gap by itself."""

    def level(value: str) -> Meaning:
        target = targets[value]
        if target is None or value in named:
            return target
        if guess.kind == ColumnKind.CATEGORY:
            return guess.meanings[target]
        return None if is_gap(target) else target

    places = {target: place for place, target in enumerate(guess.meanings)}
    guessed = sorted(targets, key=lambda value: places.get(targets[value] or "", len(places)))
    return {value: level(value) for value in (*listed, *guessed)}


def _scores(guess: Levels, order: Sequence[str], has_numbers: bool) -> dict[str, float | None]:
    """The number for each value of a scale or of a number column."""
    if order:
        return {value: rank + 1.0 for rank, value in enumerate(order)}
    if guess.kind == ColumnKind.SCALE:
        return {v: score for v, score in guess.meanings.items() if isinstance(score, float)}
    carried = {value: found[0] for value in guess.meanings if (found := own_number(key_of(value)))}
    if carried or has_numbers:
        return {**carried}
    first = 0.0 if len(guess.names) == 2 else 1.0  # No and Yes are 0 and 1
    ranks = {name: first + rank for rank, name in enumerate(guess.names)}
    return {value: ranks.get(str(name)) if name else None for value, name in guess.meanings.items()}


def left_out_levels(
    table: Table, features: Iterable[str], settings: Preparation
) -> dict[str, ColumnLevels | None]:
    """The scales and categories that have no role in a run; None for those that are free text."""
    chosen, used = choices_by_column(table, settings), {*features, settings.weight_column}
    unused = [
        name
        for name, assigned in table.roles.items()
        if assigned.role in (Role.IGNORED, Role.FEATURE) and name not in used
    ]
    found: dict[str, ColumnLevels | None] = {}
    for name in coded_columns(table, unused, chosen):
        try:
            read = column_levels(table, name, chosen.get(name))
        except InputError:
            found[name] = None
        else:
            if read.values and read.levels.kind != ColumnKind.NUMBER:
                found[name] = read
    return found


def left_out_notices(table: Table, features: Sequence[str], settings: Preparation) -> list[Notice]:
    """Names the text columns, the coded ones and the bookkeeping that are not clustered."""
    left_out, notices = left_out_levels(table, features, settings), []
    if described := {name: column for name, column in left_out.items() if column}:
        text = Text(
            "Not clustered, but used to describe the clusters: {columns}.", columns=[*described]
        )
        usable = {
            name
            for name, column in described.items()
            if column.values and has_few_levels(column.levels, column.values.counts)
        }
        wanted = usable.union(features)
        columns = tuple(name for name in table.roles if name in wanted)
        remedy = Remedy(Text("Cluster them too"), "settings", {"columns": columns})
        can_join = usable and settings.scale != "row" and settings.definition.handles_categories
        notices.append(Notice("categories_left_out", text, remedy if can_join else None))
    if texts := [name for name in left_out if name not in described]:
        text = Text("Not clustered, as their texts seldom repeat: {columns}.", columns=texts)
        notices.append(Notice("text_left_out", text))
    known = {*features, *left_out, settings.weight_column}
    if numbers := [name for name in table.guessed_bookkeeping() if name not in known]:
        text = Text(
            "Not clustered, as they do not look like measurements: {columns}.", columns=numbers
        )
        notices.append(Notice("bookkeeping", text))
    return notices
