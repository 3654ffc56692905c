"""Anderson acceleration: extrapolating a fixed-point iteration from its last few updates.

`points` are the loop's lines (see `layout`). `system` (DEPTH, DEPTH + 1) is scratch.
"""

from typing import Any

import numpy as np

from fcm_engine.compute.jit import spliced
from fcm_engine.compute.layout import (
    DEPTH,
    HERE,
    LAST_UPDATE,
    RESIDUAL,
    RESIDUAL_CHANGES,
    THERE,
    UPDATE,
    UPDATE_CHANGES,
)
from fcm_engine.compute.simd import WIDE, fill, load, store, total

_MOMENTUM = 1.5  # times the last change of the update; above 1, so that the strides grow


@spliced
def remember(state: Any, points: np.ndarray) -> None:
    """Notes how the update and its residual have changed, in place of the oldest such note."""
    # The first update has nothing to differ from; the second one overwrites its note.
    slot = max(state.remembered - 1, 0) % DEPTH
    for j in range(0, points.shape[1], WIDE):
        update = load(points, UPDATE, j)
        residual = update - load(points, HERE, j)
        store(points, RESIDUAL_CHANGES + slot, j, residual - load(points, RESIDUAL, j))
        store(points, UPDATE_CHANGES + slot, j, update - load(points, LAST_UPDATE, j))
        store(points, RESIDUAL, j, residual)
        store(points, LAST_UPDATE, j, update)
    state.remembered += 1


@spliced
def extrapolate(state: Any, points: np.ndarray, system: np.ndarray) -> bool:
    """Writes to `THERE` where the iteration seems to be heading, unless that is not yet known."""
    count, size = min(state.remembered - 1, DEPTH), 0.0
    for i in range(count):
        for k in range(i, count + 1):
            other, product = RESIDUAL_CHANGES + k if k < count else RESIDUAL, fill(0.0)
            for j in range(0, points.shape[1], WIDE):
                product += load(points, RESIDUAL_CHANGES + i, j) * load(points, other, j)
            system[i, k] = total(product)
        size += system[i, i]
    if not 1e-280 < size < 1e280:
        return False

    # The normal equations, by elimination in their upper triangle. The last column is the answer.
    for i in range(count):
        system[i, i] += 1e-10 * size
        for below in range(i + 1, count):
            for k in range(below, count + 1):
                system[below, k] -= system[i, below] / system[i, i] * system[i, k]
    for i in range(count - 1, -1, -1):
        for k in range(i + 1, count):
            system[i, count] -= system[i, k] * system[k, count]
        system[i, count] /= system[i, i]

    progress = fill(0.0)
    for j in range(0, points.shape[1], WIDE):
        leap = load(points, UPDATE, j)
        for i in range(count):
            leap -= load(points, UPDATE_CHANGES + i, j) * system[i, count]
        store(points, THERE, j, leap)
        progress += (leap - load(points, HERE, j)) * load(points, RESIDUAL, j)

    # A fixed point behind the iteration is a saddle that it is leaving, so the leap goes onward.
    if total(progress) <= 0:
        newest = UPDATE_CHANGES + (state.remembered - 2) % DEPTH
        for j in range(0, points.shape[1], WIDE):
            store(points, THERE, j, load(points, UPDATE, j) + load(points, newest, j) * _MOMENTUM)
    return True
