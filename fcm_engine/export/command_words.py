"""Options as the words of the command, and words as a line for the shell."""

import os
import re
import shlex
from collections.abc import Sequence
from typing import Any

from fcm_engine.core.options import Flag, options_of
from fcm_engine.export.step_code import step_options
from fcm_engine.methods.settings import Settings
from fcm_engine.reading.read_options import ReadOptions
from fcm_engine.steps.step import Step

_DECLARED = options_of(ReadOptions) | options_of(Settings)


def flag_of(name: str) -> str:
    """An option's name on the command line."""
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"


def option_words(name: str, text: str | None) -> list[str]:
    """An option with its text; None for one that takes none."""
    if text is None:
        return [flag_of(name)]
    # On its own, such a text would be taken for an option, or dropped by some shells.
    is_joined = text.startswith("-") or not text
    return [f"{flag_of(name)}={text}"] if is_joined else [flag_of(name), text]


def setting_words(name: str, value: Any) -> list[str]:
    """The words that give a field of `Settings` or `ReadOptions` this value."""
    kind = _DECLARED[name].kind
    if isinstance(kind, Flag):
        return [flag_of(name if value else f"no_{name}")]
    return option_words(name, "" if value is None else kind.spell(kind.check(name, value)))


def step_words(steps: Sequence[Step]) -> list[str]:
    """The words that give these steps."""
    options = [option for step in steps for option in step_options(step)]
    return [word for name, text in options for word in option_words(name, text)]


def command_line(words: Sequence[str], windows: bool = os.name == "nt") -> str:
    """The words, quoted for the shell."""
    return " ".join(map(_for_windows if windows else shlex.quote, words))


def _for_windows(word: str) -> str:
    """Quotes inside are doubled, which keeps cmd.exe from seeing & or > as its own."""
    if re.fullmatch(r"[\w.:+=/\\-]*", word):
        return word

    def quoted(piece: str) -> str:
        return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", piece).replace('"', '""') + '"'

    # A percent sign can be escaped only outside quotes. What follows it is quoted, so that it never
    # begins with the name of a variable, as %PATH:a=b% does.
    return "^%".join(piece and quoted(piece) for piece in word.split("%"))
