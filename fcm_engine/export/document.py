"""What a report says, apart from the form that it is saved in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from fcm_engine.export.text_tables import TextTable


@dataclass(frozen=True)
class Drawing:
    """A figure that is drawn only when the document is saved."""

    name: str  # keeps the ids of several figures on one page apart
    height: float  # in inches, at a width of seven
    draw: Callable[[Any], None]  # on a matplotlib figure
    caption: str
    legend: Sequence[tuple[str, str]] = ()  # color and name


Block = str | TextTable | Drawing


@dataclass(frozen=True)
class Section:
    """A heading, its blocks, and then a list of `items`."""

    title: str
    blocks: Sequence[Block] = ()
    items: Sequence[str] = ()
    is_numbered: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: Sequence[Section]
