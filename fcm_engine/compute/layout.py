"""The numbers that the compiled kernels and their Python callers agree on."""

from enum import IntEnum

import numpy as np

# Rows are stored in tiles, column by column, so that inner loops run over rows. A multiple of
# every vector width, but no power of two: those strides would fight over the same cache sets.
TILE = 160
WIDEST = 32  # numbers in the widest vector
BAND = 64  # columns of a tile that stay in the fastest cache while all centers are measured

# The columns of the per-cluster tallies: Σ w, Σ w·D, Σ u, and any other term of the objective.
WEIGHT, ERROR, MASS, EXTRA = range(4)
TALLIES = 4


class MembershipKind(IntEnum):
    FUZZY = 0
    HARD = 1
    EXPONENTIAL = 2  # the fuzzy rule, for distances that are given as logarithms


def scratch_lines(clusters: int, columns: int) -> int:
    """Lines of `TILE` numbers that a thread works in; `clusters` includes a noise cluster."""
    return 4 * clusters + 2 * columns + 1


def padded(count: int) -> int:
    """Rounded up to whole vectors."""
    return count + -count % WIDEST


# Of the mean eigenvalue. With less, the rounding in a singular covariance would let J rise.
EIGENVALUE_FLOOR = 1e-10

# A trial is given up when so many more iterations like its last would not lower the best J so far,
# its own included, by this share.
PATIENCE = 5
CLEAR_GAIN = 5e-4

# The loop's points are lines of centers, covariances and priors, flattened: the accepted one, its
# plain update, the one being visited, and what Anderson acceleration remembers.
DEPTH = 5
HERE, UPDATE, THERE, RESIDUAL, LAST_UPDATE, RESIDUAL_CHANGES = range(6)
UPDATE_CHANGES = RESIDUAL_CHANGES + DEPTH
POINTS = UPDATE_CHANGES + DEPTH
PLAIN_POINTS = THERE + 1  # without acceleration


class Phase(IntEnum):
    """What the loop does next."""

    VISIT = 0  # a pass over the rows
    ARRIVE = 1
    LEAVE = 2
    OVER = 3


class Change(IntEnum):
    """What is held against the tolerance."""

    SHIFT = 0
    RELATIVE_FALL = 1
    FALL = 2


LOOP_STATE = np.dtype(
    [
        # Given:
        ("measure", int),  # a `Change`
        ("tolerance", float),
        ("max_iterations", int),
        ("grace", int),  # iterations before a trial can be given up
        ("to_beat", float),  # the lowest J of its rivals
        ("unit", float),  # of shifts
        ("shrinkage", float),
        ("accelerates", bool),
        ("is_parallel", bool),  # The caller makes the passes, on several threads.
        ("reseeds", bool),  # The caller moves a center that no row pulls.
        # Kept by the loop:
        ("phase", int),
        ("iteration", int),
        ("steps", int),  # lines of the trail in use
        ("remembered", int),  # updates since Anderson acceleration began afresh
        ("objective", float),
        ("fall", float),  # of J, in the last iteration
        ("shift", float),
        ("change", float),
        ("near_saddle", bool),
        ("is_leap", bool),
        ("may_end", bool),
        ("has_empty", bool),
        ("converged", bool),
    ],
    align=True,
)
