"""A choice of rows, spelled as people count them: `1-50,73`."""

import re
from typing import Any

import numpy as np

from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Kind
from fcm_engine.core.wording import Text

_RANGE = r"[1-9][0-9]{0,11}(?:-[1-9][0-9]{0,11})?"
_RANGES = re.compile(f"{_RANGE}(?:,{_RANGE})*+")


class _Checked(str):
    """Settings are copied often, and a lasso over a million rows makes a long text."""


class RowRanges(Kind):
    """The kind of option that holds such a choice."""

    def check(self, name: str, value: Any) -> str:
        if isinstance(value, _Checked):
            return value
        ranges = super().check(name, value).replace(" ", "").replace("..", "-")
        if not _RANGES.fullmatch(ranges):
            raise InputError(Text("Rows are given like 1-50,73, not “{value}”.", value=value[:40]))
        return _Checked(ranges)


def spell_rows(chosen: np.ndarray) -> str:
    """From a mask with at least one chosen row."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    return _Checked(",".join(f"{b}" if a + 1 == b else f"{a + 1}-{b}" for a, b in edges.tolist()))


def chosen_rows(ranges: str, count: int) -> np.ndarray:
    """A mask over `count` rows."""
    chosen = np.zeros(count, bool)
    for piece in ranges.split(","):
        start, _, end = piece.partition("-")
        first, last = sorted((int(start), int(end or start)))
        if last > count:
            raise InputError(
                Text("There is no row {row}: the table has {count}.", row=last, count=count)
            )
        chosen[first - 1 : last] = True
    return chosen
