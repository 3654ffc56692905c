"""Recodings as people give them: `size: S, M, L; channel: www=web, test=`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Kind, PerColumn
from fcm_engine.core.wording import Text
from fcm_engine.reading.kinds.answers import spell_number

# A value alone takes its place in the order; with a second it becomes that, or a gap for None.
Entry = tuple[str] | tuple[str, str | None]

_NAME = r'\s*+(?:"((?:[^"]|"")*+)"|([^"{marks}]*+))\s*+'
_COLUMN = re.compile(_NAME.format(marks=":;") + ":")
_VALUE = _NAME.format(marks=",;=")
_ENTRY = re.compile(rf"{_VALUE}(?:(=){_VALUE})?(,|;|\Z)")


@dataclass(frozen=True)
class Recodings(PerColumn):
    """(column, entries) pairs. Python callers may give a dict of lists or of dicts."""

    item: Kind = field(default_factory=Kind)

    def check(self, name: str, value: Any) -> tuple[tuple[str, tuple[Entry, ...]], ...]:
        if isinstance(value, str):
            return self.parse(name, value)
        recodings = ((str(column), _entries(name, given)) for column, given in dict(value).items())
        return tuple((column, entries) for column, entries in recodings if entries)

    def parse(self, name: str, text: str) -> tuple[tuple[str, tuple[Entry, ...]], ...]:
        recodings: dict[str, list[Entry]] = {}
        entries, place, text = None, 0, text.rstrip("; ")
        while place < len(text):
            if not (found := (_COLUMN if entries is None else _ENTRY).match(text, place)):
                raise InputError(
                    Text(
                        "{name} is given like “size: S, M, L; channel: www=web”, not “{value}”.",
                        name=name,
                        value=text[:80],
                    )
                )
            place, first = found.end(), _unquoted(found[1], found[2])
            if entries is None:
                entries = recodings.setdefault(first, [])
                continue
            entries.append((first, _unquoted(found[4], found[5]) or None) if found[3] else (first,))
            entries = entries if found[6] == "," else None
        return self.check(name, recodings)

    def spell(self, value: Any) -> str:
        return "; ".join(
            f"{_quoted(column)}: " + ", ".join("=".join(map(_quoted, e)) for e in entries)
            for column, entries in value
        )


def _entries(name: str, given: Any) -> tuple[Entry, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"{name} takes a list or a dict for each column, not {given!r}.")
    entries: dict[str, Entry] = {}
    for item in given.items() if isinstance(given, Mapping) else given:
        value, *becomes = item if isinstance(item, list | tuple) else [item]
        value = _text(value)
        entries[value] = (value, _text(becomes[0]) or None) if becomes else (value,)
    return tuple(entries.values())


def _text(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, bool):
        return spell_number(float(value))
    return "" if value is None else " ".join(str(value).split())


def _unquoted(quoted: str | None, bare: str | None) -> str:
    return (bare or "").strip() if quoted is None else quoted.replace('""', '"')


def _quoted(text: str | None) -> str:
    if text and re.search('[:;,="]', text):
        return '"' + text.replace('"', '""') + '"'
    return text or ""
