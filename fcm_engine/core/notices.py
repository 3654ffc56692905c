"""What the engine tells people: notices beside a result, errors instead of one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from fcm_engine.core.wording import Text


@dataclass(frozen=True)
class Remedy:
    """Changes to the `ReadOptions` or to the `Settings` that undo or fix what a notice reports."""

    label: Text
    target: Literal["reading", "settings", "steps"]
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Notice:
    """Something that was done or found. `kind` is its key, by which code can pick it out."""

    kind: str
    text: Text
    remedy: Remedy | None = None
    warning: bool = False

    def __str__(self) -> str:
        return str(self.text)


class InputError(ValueError):
    """Input that cannot be used, with a sentence that names the cause."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
