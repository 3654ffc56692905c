"""When an attempt has converged."""

import math
import sys
from dataclasses import dataclass

import numpy as np

from fcm_engine.compute.passes import memberships_of
from fcm_engine.compute.rows import Rows
from fcm_engine.core.threads import parallel_map
from fcm_engine.core.wording import Text
from fcm_engine.methods.update_rule import Prototypes, UpdateRule

STOP_RULES = {
    "shift": Text("Center shift"),
    "objective": Text("Relative change of J"),
    "membership": Text("Change of a membership"),
    "absolute-shift": Text("Absolute center shift"),
    "absolute-objective": Text("Absolute change of J"),
}


@dataclass(frozen=True)
class Stopping:
    rule: str  # a key of `STOP_RULES`
    tolerance: float
    max_iterations: int
    spread: float  # the root of the columns' summed variances
    # For a trial: after so many iterations it is given up, once it has little more to gain or no
    # hope of beating this J.
    grace: int = sys.maxsize
    to_beat: float = math.inf

    @property
    def unit(self) -> float:
        """What the longest move of a center is divided by, to give the shift."""
        return 1.0 if self.rule == "absolute-shift" else self.spread


def largest_membership_change(
    rows: Rows, update_rule: UpdateRule, before: Prototypes, after: Prototypes
) -> float:
    """Both partitions are recomputed block by block, so that no n × c array is kept."""
    c, geometries = len(before.centers), [update_rule.geometry(before), update_rule.geometry(after)]

    def in_block(block: Rows) -> float:
        old, new = (memberships_of(block, g, update_rule.membership) for g in geometries)
        return float(np.abs(new - old)[:c].max())

    return max(parallel_map(in_block, rows.blocks(c)))


class SaddleWatch:
    """Random memberships put all centers beside the mean, a saddle where little changes."""

    _BUNCHED = 0.25  # of the spread
    _PATIENCE = 10  # iterations in which the directions that lead away can come to dominate

    def __init__(self, spread: float) -> None:
        self._spread = spread
        self._extents: list[float] = []

    def is_leaving(self, centers: np.ndarray) -> bool:
        extent = float(np.linalg.norm(centers - centers.mean(axis=0), axis=1).max())
        self._extents.append(extent)
        if len(centers) == 1 or extent > self._BUNCHED * self._spread:
            return False
        return len(self._extents) <= self._PATIENCE or extent > 1.001 * self._extents[-2]
