"""Numbers, sentences, notices and options as JSON, and checked on their way back."""

import math
import re
from collections.abc import Iterable, Sequence
from enum import Enum
from string import Formatter
from typing import Any

import numpy as np

from fcm_engine.core.json_values import plain
from fcm_engine.core.notices import InputError, Notice, Remedy
from fcm_engine.core.options import Declared, options_of
from fcm_engine.core.wording import Text
from fcm_engine.methods.settings import Settings
from fcm_engine.project.archive.container import Newer, require
from fcm_engine.reading.read_options import ReadOptions

_REMEDY_TARGETS: dict[str, type[Declared]] = {"reading": ReadOptions, "settings": Settings}
_COSTLY_FORMAT = re.compile(r"[{]|\d{3}")  # a width can ask for gigabytes of padding


def checked[Item](value: Any, kind: type[Item]) -> Item:
    """The value, if it is of exactly that type."""
    require(type(value) is kind)
    return value


def known(name: Any, names: Iterable[str]) -> str:
    """One of the names that this version has for something; any other is from a later one."""
    if checked(name, str) not in names:
        raise Newer
    return name


def load_enum[Member: Enum](kind: type[Member], stored: Any) -> Member:
    """The member that has the stored value."""
    return kind(known(stored, [member.value for member in kind]))


def load_strings(stored: Any) -> tuple[str, ...]:
    """A list that holds nothing else."""
    return tuple(checked(item, str) for item in stored)


def item_at[Item](items: Sequence[Item], position: Any) -> Item:
    """A stored position never counts from the end."""
    require(checked(position, int) >= 0)
    return items[position]


def store_number(number: float) -> float | str:
    """JSON has no infinity and no NaN, so these are spelled "inf", "-inf" and "nan"."""
    return float(number) if math.isfinite(number) else str(float(number))


def load_number(stored: Any) -> float:
    """What `store_number` stored."""
    require(type(stored) in (int, float) or stored in ("inf", "-inf", "nan"))
    return float(stored)


def load_finite(stored: Any, low: float = 0.0, high: float = math.inf) -> float:
    """A finite number from `low` to `high`."""
    number = load_number(stored)
    require(math.isfinite(number) and low <= number <= high)
    return number


def store_options(declared: Declared) -> dict[str, Any]:
    """Defaults too, since a later version may have others."""
    return {name: plain(getattr(declared, name)) for name in options_of(declared)}


def load_options[Options: Declared](declared: type[Options], stored: Any) -> Options:
    """An option or a value that this version lacks is from a later one."""
    for name in stored:
        known(name, options_of(declared))
    try:
        return declared(**stored)
    except InputError as error:  # The archive's checksums held, so some version did write this.
        raise Newer from error


def store_text(text: Text) -> dict[str, Any]:
    """As its template and values, so that it can be shown in any language."""
    values = {name: _store_value(value) for name, value in text.values.items()}
    return {"template": text.template, "values": values}


def _store_value(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Text):
        return store_text(value)
    if isinstance(value, list | tuple):
        return [_store_value(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": store_number(value)}
    return value if isinstance(value, int | float) else str(value)


def load_text(stored: Any) -> Text:
    """Refuses a template that would fail, or take long, when it is shown."""
    template = checked(stored["template"], str)
    specs = [spec for _, _, spec, _ in Formatter().parse(template) if spec and "|" not in spec]
    require(len(template) < 5000 and not any(map(_COSTLY_FORMAT.search, specs)))
    text = Text(template, **{name: _load_value(item) for name, item in stored["values"].items()})
    require(len(str(text)) < 10**6)  # also fails now, if it would when shown
    return text


def _load_value(stored: Any) -> Any:
    if isinstance(stored, dict):
        return load_number(stored["number"]) if "number" in stored else load_text(stored)
    return [_load_value(item) for item in stored] if isinstance(stored, list) else stored


def store_notices(notices: Iterable[Notice]) -> list[dict[str, Any]]:
    return [
        {
            "kind": notice.kind,
            "text": store_text(notice.text),
            "warning": bool(notice.warning),
            "remedy": notice.remedy and _store_remedy(notice.remedy),
        }
        for notice in notices
    ]


def _store_remedy(remedy: Remedy) -> dict[str, Any]:
    changes = plain(dict(remedy.changes))
    return {"label": store_text(remedy.label), "target": remedy.target, "changes": changes}


def load_notices(stored: Any) -> tuple[Notice, ...]:
    return tuple(
        Notice(
            checked(notice["kind"], str),
            load_text(notice["text"]),
            None if notice["remedy"] is None else _load_remedy(notice["remedy"]),
            checked(notice["warning"], bool),
        )
        for notice in stored
    )


def _load_remedy(stored: Any) -> Remedy:
    target = _REMEDY_TARGETS[known(stored["target"], _REMEDY_TARGETS)]
    changed = load_options(target, stored["changes"])
    changes = {name: getattr(changed, name) for name in stored["changes"]}
    return Remedy(load_text(stored["label"]), stored["target"], changes)
