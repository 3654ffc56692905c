"""Sentences for people, translated when they are shown.

A template is a literal `str.format` string. `{n:# row|# rows}` picks the singular or the plural,
integers get thousands separators, and a list of names is joined and cut short.
"""

from collections.abc import Iterable
from functools import cache
from string import Formatter
from typing import Any
from xml.etree import ElementTree

from fcm_engine.core.assets import asset

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
_NAMES_SHOWN = 6

_language = "en"


def language() -> str:
    """The current key of `LANGUAGES`."""
    return _language


def set_language(code: str) -> None:
    """Switches all later messages and reports to a key of `LANGUAGES`."""
    global _language
    _language = code


@cache
def catalogue(code: str) -> dict[str, str]:
    """The translations in a Qt Linguist file, read without Qt so that the command has them too."""
    if code == "en":
        return {}
    messages = ElementTree.parse(asset("translations", f"{code}.ts")).iter("message")
    return {entry.findtext("source", ""): entry.findtext("translation", "") for entry in messages}


def listed(items: Iterable[object]) -> str:
    """Joined by the current language's comma."""
    return ("、" if _language == "zh_CN" else ", ").join(map(str, items))


def paragraph(sentences: Iterable[object]) -> str:
    """Joined by spaces, unless the current language has none."""
    return ("" if _language == "zh_CN" else " ").join(map(str, sentences))


def abridged(name: str, most: int) -> str:
    """Without its middle if it is longer: a survey's questions often differ only at their ends."""
    half = most // 2
    return name if len(name) <= most else f"{name[:half].rstrip()}…{name[-half:].lstrip()}"


class _Wording(Formatter):
    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[Any, str]:
        # Templates also come from project files, so `{name.attribute}` must not be followed.
        return kwargs[field_name], field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return (one if value == 1 else many).replace("#", f"{value:,}")
        if isinstance(value, list | tuple):
            return listed([*value[:_NAMES_SHOWN], "…"] if len(value) > _NAMES_SHOWN else value)
        if isinstance(value, int) and not format_spec:
            return f"{value:,}"
        return format(value, format_spec)


class Text:
    """A template with its values: numbers, strings, other texts, or lists of those."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        translated = catalogue(_language).get(self.template) or self.template
        # A list that was cut short may end the sentence, which then needs no full stop.
        return _Wording().vformat(translated, (), self.values).replace(", ….", ", …")

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)


def tr(template: str, /, **values: Any) -> str:
    """A sentence in the current language, for text that is shown at once and not kept."""
    return str(Text(template, **values))
