"""Continuous colors, as lookup tables of RGBA bytes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyqtgraph as pg

LEVELS = 64


def rgba(colors: Sequence[str]) -> np.ndarray:
    return np.array([[*bytes.fromhex(color[1:]), 255] for color in colors], np.uint8)


@cache
def sequential() -> np.ndarray:
    return pg.colormap.get("viridis").getLookupTable(nPts=LEVELS, alpha=True)


@cache
def diverging() -> np.ndarray:
    stops = ["#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b"]
    return pg.ColorMap(None, stops).getLookupTable(nPts=LEVELS + 1, alpha=True)


@cache
def strength() -> np.ndarray:
    """For thin lines, which must show on light and dark paper alike."""
    stops = ["#c3c9d0", "#9cc9e8", "#4a90d9", "#7e4fc9", "#d6246e"]
    return pg.ColorMap(None, stops).getLookupTable(nPts=LEVELS, alpha=True)


@cache
def warm() -> np.ndarray:
    return diverging()[LEVELS // 2 :]


@cache
def cool() -> np.ndarray:
    return diverging()[LEVELS // 2 :: -1]


def colored(shares: np.ndarray, table: np.ndarray) -> np.ndarray:
    """For shares from 0 to 1."""
    return table.take((np.nan_to_num(shares).clip(0, 1) * (len(table) - 1) + 0.5).astype(int), 0)


def readable_on(color: np.ndarray) -> str:
    return "#10151c" if color[:3] @ [0.3, 0.59, 0.11] > 140 else "#ffffff"
