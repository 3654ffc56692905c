"""What the loop decides between two passes. `state` is a `layout.LOOP_STATE`."""

import math
from typing import Any

import numpy as np

from fcm_engine.compute import anderson
from fcm_engine.compute.jit import stage
from fcm_engine.compute.layout import CLEAR_GAIN, HERE, PATIENCE, THERE, UPDATE, Change
from fcm_engine.compute.simd import WIDE, load, store

_ROUNDING = 1e-10  # below this shift, J no longer tells a good leap from a bad one
_SHIFT, _RELATIVE_FALL = int(Change.SHIFT), int(Change.RELATIVE_FALL)


@stage
def _copy(source: np.ndarray, line: int, target: np.ndarray, target_line: int) -> None:
    for j in range(0, source.shape[1], WIDE):
        store(target, target_line, j, load(source, line, j))


@stage
def arrive(
    state: Any, points: np.ndarray, shape: tuple, objective: float, trail: np.ndarray
) -> bool:
    """Moves to `THERE`, whose J is given, and adds it to the trail. `shape` is the centers'.

    A leap that has raised J is refused instead, and the plain update is to be visited next.
    """
    here, there = np.intp(HERE), np.intp(THERE)  # As literals, each would compile its own `_copy`.
    if state.is_leap and not objective <= state.objective:
        state.is_leap, state.remembered = False, 1
        _copy(points, np.intp(UPDATE), points, there)
        return False

    (c, d), longest = shape, 0.0
    for i in range(c):
        squared = 0.0
        for k in range(i * d, (i + 1) * d):
            move = points[THERE, k] - points[HERE, k]
            squared += move * move
        longest = max(longest, squared)
    state.iteration += 1
    state.shift = math.sqrt(longest) / state.unit if state.iteration else math.nan
    state.change = state.fall = abs(state.objective - objective) if state.iteration else math.nan
    if state.measure == _SHIFT:
        state.change = state.shift
    elif state.measure == _RELATIVE_FALL and state.objective != 0:
        state.change /= abs(state.objective)
    state.objective = objective
    # A short leap proves nothing, so only a plain update can end the run.
    state.may_end = not state.is_leap and not state.near_saddle

    _copy(points, there, points, here)
    _copy(points, there, trail, state.steps)
    trail[state.steps, -2], trail[state.steps, -1] = objective, state.shift
    state.steps += 1
    return True


@stage
def leave(state: Any, points: np.ndarray, system: np.ndarray) -> bool:
    """Writes the next prototypes to visit to `THERE`. False if the run has ended."""
    settled = state.tolerance > 0 and state.change <= state.tolerance
    state.converged = settled and state.may_end
    hope = state.objective - PATIENCE * state.fall
    target = min(state.to_beat, state.objective) * (1 - CLEAR_GAIN)
    is_given_up = state.iteration >= state.grace and hope > target
    if state.converged or is_given_up or state.iteration >= state.max_iterations:
        return False
    state.is_leap = False
    if state.accelerates and not state.near_saddle:
        anderson.remember(state, points)
        if not settled and state.shift > _ROUNDING:
            state.is_leap = anderson.extrapolate(state, points, system)
    if not state.is_leap:
        _copy(points, np.intp(UPDATE), points, np.intp(THERE))
    return True
