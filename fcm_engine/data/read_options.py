"""Every choice in reading a file. None means: detect it."""

from dataclasses import dataclass
from enum import StrEnum

from fcm_engine.options import Choice, Declared, PerColumn, option
from fcm_engine.wording import Text


class Role(StrEnum):
    FEATURE = "feature"
    IDENTIFIER = "identifier"
    CLASS = "class"
    X = "x"
    Y = "y"
    DEPTH = "depth"
    IGNORED = "ignored"

    @property
    def needs_numbers(self) -> bool:
        return self in (Role.FEATURE, Role.X, Role.Y)

    @property
    def is_single(self) -> bool:
        return self in (Role.CLASS, Role.X, Role.Y, Role.DEPTH)


ROLE_LABELS: dict[str, Text] = {
    Role.FEATURE: Text("Feature"),
    Role.IDENTIFIER: Text("Identifier"),
    Role.CLASS: Text("Known class"),
    Role.X: Text("x coordinate"),
    Role.Y: Text("y coordinate"),
    Role.DEPTH: Text("Depth or time"),
    Role.IGNORED: Text("Ignored"),
}


@dataclass(frozen=True)
class ReadOptions(Declared):
    roles: tuple[tuple[str, str], ...] = option(
        (),
        PerColumn(Choice(ROLE_LABELS)),
        Text("Column roles"),
        Text("Roles that replace the guessed ones, as column=role pairs."),
    )
