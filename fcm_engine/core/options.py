"""Declared options. Forms, command options, checks and reports are all built from these."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text, listed

AUTOMATIC = {"auto": Text("Automatic")}


class Kind:
    """What values an option takes, and how they are typed. This one takes any text."""

    def check(self, name: str, value: Any) -> Any:
        """The value in its one stored form, or an error that names the option."""
        if not isinstance(value, str):
            raise TypeError(f"{name} must be text, not {value!r}.")
        return value

    def parse(self, name: str, text: str) -> Any:
        return self.check(name, text)

    def spell(self, value: Any) -> str:
        """The text that `parse` turns back into the value."""
        return str(value)

    def typed_words(self) -> Mapping[str, Text]:
        """The words that may be typed in place of numbers, such as "auto", with their labels."""
        return {}


class ColumnName(Kind):
    """Forms offer the table's columns for it."""


class Flag(Kind):
    """True or False."""

    def check(self, name: str, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise TypeError(f"{name} must be True or False, not {value!r}.")
        return bool(value)


@dataclass(frozen=True)
class Choice(Kind):
    """One of the keys of `labels`."""

    labels: Mapping[str, Text]

    def check(self, name: str, value: Any) -> str:
        key = super().check(name, value).strip().lower()
        if key not in self.labels:
            raise InputError(
                Text(
                    "{name} must be one of {choices}, not “{value}”.",
                    name=name,
                    choices=listed(self.labels),
                    value=value,
                )
            )
        return key


@dataclass(frozen=True)
class Number(Kind):
    """A number from `low` to `high`, or one of a few `words` such as "auto"."""

    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    words: Mapping[str, Text] = field(default_factory=dict)
    at_low: Text | None = None  # why `low` itself is refused too; needs a `high`

    def check(self, name: str, value: Any) -> int | float | str:
        if isinstance(value, str) and self.words:
            if value.strip().lower() in self.words:
                return value.strip().lower()
            raise self._refusal(name, value)
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(f"{name} must be a number, not {value!r}.")
        number = float(value)
        if self.at_low and number <= self.low:
            raise InputError(self.at_low)
        in_range = math.isfinite(number) and self.low <= number <= self.high
        if not in_range or (self.whole and not number.is_integer()):
            raise self._refusal(name, f"{number:.15g}")
        return int(number) if self.whole else number

    def parse(self, name: str, text: str) -> int | float | str:
        try:
            number = float(text if self.whole else text.replace(",", "."))
        except ValueError:
            if not self.words:
                raise self._refusal(name, text) from None
            return self.check(name, text)
        return self.check(name, number)

    def typed_words(self) -> Mapping[str, Text]:
        return self.words

    def _refusal(self, name: str, value: str) -> InputError:
        wanted = Text("a whole number") if self.whole else Text("a number")
        limits = {"low": f"{self.low:.15g}", "high": f"{self.high:.15g}"}
        if self.at_low:
            wanted = Text("{number} above {low} and up to {high}", number=wanted, **limits)
        elif math.isfinite(self.high):
            wanted = Text("{number} from {low} to {high}", number=wanted, **limits)
        elif math.isfinite(self.low):
            wanted = Text("{number} of {low} or more", number=wanted, low=limits["low"])
        if self.words:
            wanted = Text("{words} or {number}", words=list(self.words), number=wanted)
        return InputError(
            Text("{name} must be {wanted}, not “{value}”.", name=name, wanted=wanted, value=value)
        )


class _CheckedItems(tuple[Any, ...]):
    """Spares every copy of some settings a new check of thousands of column names."""

    kind: Kind


@dataclass(frozen=True)
class ListOf(Kind):
    """A tuple, typed with commas between its items; an item that holds a comma is quoted."""

    item: Kind

    def check(self, name: str, value: Any) -> tuple[Any, ...]:
        if isinstance(value, _CheckedItems) and value.kind is self:
            return value
        items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        checked = _CheckedItems(dict.fromkeys(self.item.check(name, item) for item in items))
        checked.kind = self
        return checked

    def parse(self, name: str, text: str) -> tuple[Any, ...]:
        return self.check(name, [self.item.parse(name, item) for item in split_items(text)])

    def spell(self, value: Any) -> str:
        return _join(map(self.item.spell, value))


@dataclass(frozen=True)
class PerColumn(Kind):
    """(column, value) pairs, typed as `a=1,b=2`. Python callers may give a dict."""

    item: Kind

    def check(self, name: str, value: Any) -> tuple[tuple[str, Any], ...]:
        return tuple((str(key), self.item.check(name, item)) for key, item in dict(value).items())

    def parse(self, name: str, text: str) -> tuple[tuple[str, Any], ...]:
        pairs = [item.rpartition("=") for item in split_items(text)]
        if not all(column for column, _, _ in pairs):
            raise InputError(
                Text("{name} takes column=value pairs, not “{value}”.", name=name, value=text)
            )
        return tuple((column.strip(), self.item.parse(name, item)) for column, _, item in pairs)

    def spell(self, value: Any) -> str:
        return _join(f"{column}={self.item.spell(item)}" for column, item in value)


def split_items(text: str) -> list[str]:
    """The items between commas or on lines of their own; one that holds a comma is quoted."""
    rows = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return [item.strip() for row in rows for item in row if item.strip()]


def _join(items: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(items)
    return line.getvalue().removesuffix("\r\n")


@dataclass(frozen=True)
class Option:
    """What a field declares about itself."""

    kind: Kind
    label: Text
    help: Text
    default: Any
    usual: Sequence[str] = ()  # values that a form offers, for those who would rather not type


def option(default: Any, kind: Kind, label: Text, help: Text, usual: Sequence[str] = ()) -> Any:
    """A field of a `Declared` dataclass. Only a field whose default is None accepts None."""
    return field(default=default, metadata={"option": Option(kind, label, help, default, usual)})


def options_of(declared: Any) -> dict[str, Option]:
    """The options of a `Declared` class or instance, by field name."""
    return dict(_options_of_class(declared if isinstance(declared, type) else type(declared)))


@cache
def _options_of_class(declared: Any) -> Mapping[str, Option]:
    return {entry.name: entry.metadata["option"] for entry in fields(declared)}


@dataclass(frozen=True)
class Declared:
    """Base of frozen dataclasses made of `option` fields, which are checked on creation."""

    def __post_init__(self) -> None:
        for name, declared in options_of(self).items():
            value = getattr(self, name)
            if value is not declared.default:
                object.__setattr__(self, name, declared.kind.check(name, value))

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {
            name: getattr(self, name)
            for name, declared in options_of(self).items()
            if getattr(self, name) != declared.default
        }
