"""Dates in a text column, where there is only one way to read them."""

from contextlib import suppress
from itertools import product

import numpy as np
import pandas as pd

_DAYS = ("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y")
_CLOCKS = ("", " %H:%M", " %H:%M:%S")
_SPELLINGS = ("ISO8601", *map("".join, product(_DAYS, _CLOCKS)))


def seconds_of(cells: pd.Series) -> np.ndarray | None:
    """(n,) from the earliest date; NaN for a gap.

    None if the cells are not all dates, or if day and month could be the other way round.
    """
    readings = []
    for spelling in _SPELLINGS if cells.notna().any() else ():
        with suppress(ValueError):
            readings.append(pd.to_datetime(cells, format=spelling, utc=True))
    if len(readings) != 1:
        return None
    return (readings[0] - readings[0].min()).dt.total_seconds().to_numpy()
