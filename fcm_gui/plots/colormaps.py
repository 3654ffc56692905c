"""Continuous colors, as lookup tables of RGBA bytes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyqtgraph as pg

LEVELS = 64
LUMINANCE = np.array([0.3, 0.59, 0.11])  # of red, green and blue


def rgba(colors: Sequence[str]) -> np.ndarray:
    """Bytes (k, 4) for colors such as "#1a2b3c"."""
    return np.array([[*bytes.fromhex(color[1:]), 255] for color in colors], np.uint8)


def names(table: np.ndarray) -> list[str]:
    """The reverse of `rgba`."""
    return [f"#{bytes(color[:3]).hex()}" for color in table]


@cache
def sequential() -> np.ndarray:
    """From low to high."""
    return pg.colormap.get("viridis").getLookupTable(nPts=LEVELS, alpha=True)


@cache
def diverging() -> np.ndarray:
    """From blue to red, with white exactly in the middle."""
    stops = ["#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b"]
    return pg.ColorMap(None, stops).getLookupTable(nPts=LEVELS + 1, alpha=True)


@cache
def strength() -> np.ndarray:
    """For thin lines, which must show on light and dark paper alike."""
    stops = ["#c3c9d0", "#9cc9e8", "#4a90d9", "#7e4fc9", "#d6246e"]
    return pg.ColorMap(None, stops).getLookupTable(nPts=LEVELS, alpha=True)


@cache
def warm() -> np.ndarray:
    """From white to red."""
    return diverging()[LEVELS // 2 :]


@cache
def cool() -> np.ndarray:
    """From white to blue."""
    return diverging()[LEVELS // 2 :: -1]


def colored(shares: np.ndarray, table: np.ndarray) -> np.ndarray:
    """For shares from 0 to 1."""
    return table.take((np.nan_to_num(shares).clip(0, 1) * (len(table) - 1) + 0.5).astype(int), 0)


def readable_on(color: np.ndarray) -> str:
    """The color for text on a background of bytes (3 or 4,)."""
    return "#10151c" if color[:3] @ LUMINANCE > 140 else "#ffffff"
