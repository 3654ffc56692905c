"""Snapshots of a fit, kept for replay. None holds per-row arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from fcm_engine.compute.rows import Space
from fcm_engine.methods.update_rule import Prototypes, UpdateRule

_SNAPSHOTS_OF_A_LOSER = 12
_REPLAY_BYTES = 2**20  # of centers, for one run
_FEWEST_FRAMES = 8


class Stage(StrEnum):
    START = "start"
    SWAP = "swap"
    FINAL = "final"  # the winner, on all rows


@dataclass(frozen=True, eq=False)
class Snapshot:
    iteration: int  # 0 is the start
    # Centers are in the prepared matrix's units; covariances, in the method's `Space`.
    # A large fit keeps covariances, and even centers, at some snapshots only.
    prototypes: Prototypes | None
    objective: float
    shift: float  # NaN at the start

    def without_shapes(self) -> Snapshot:
        if self.prototypes is None or self.prototypes.covariances is None:
            return self
        return self.holding(Prototypes(self.prototypes.centers))

    def leaving(self, space: Space) -> Snapshot:
        return self.holding(self.prototypes and self.prototypes.leaving(space))

    def holding(self, prototypes: Prototypes | None) -> Snapshot:
        return Snapshot(self.iteration, prototypes, self.objective, self.shift)


@dataclass(frozen=True, eq=False)
class Attempt:
    stage: Stage
    update_rule: UpdateRule
    snapshots: Sequence[Snapshot]
    led_to_winner: bool = False

    def thinned(self) -> Attempt:
        """Of a loser only the centers' way is ever drawn."""
        snapshots = _spaced_out(self.snapshots, _SNAPSHOTS_OF_A_LOSER)
        return replace(self, snapshots=tuple(snapshot.without_shapes() for snapshot in snapshots))

    def as_shown(self, space: Space, order: np.ndarray) -> Attempt:
        """From the method's space to the prepared matrix's units, with the clusters in order."""
        snapshots = _ShownSnapshots(self.snapshots, space, order)
        return Attempt(self.stage, self.update_rule.reordered(order), snapshots, self.led_to_winner)


class _ShownSnapshots(Sequence[Snapshot]):
    """Converted when they are first read, since most of a sweep's attempts never are."""

    def __init__(self, as_fitted: Sequence[Snapshot], space: Space, order: np.ndarray) -> None:
        self._as_fitted, self._space, self._order = as_fitted, space, order

    def __len__(self) -> int:
        return len(self._as_fitted)

    def __getitem__(self, index: Any) -> Any:
        return self._converted[index]

    @cached_property
    def _converted(self) -> tuple[Snapshot, ...]:
        return tuple(
            s.holding(s.prototypes and s.prototypes.leaving(self._space).reordered(self._order))
            for s in self._as_fitted
        )


def frames_for(prototypes: Prototypes) -> int:
    """How many snapshots of this size a replay may keep."""
    return max(_REPLAY_BYTES // prototypes.centers.nbytes, _FEWEST_FRAMES)


def within_replay_budget(attempts: Sequence[Attempt], frames: int) -> list[Attempt]:
    """Keeps the centers of so many snapshots, those on the way to the winner first. All keep J."""
    if sum(len(attempt.snapshots) for attempt in attempts) <= frames:
        return list(attempts)
    on_the_way = [s for a in attempts if a.led_to_winner for s in a.snapshots if s.prototypes]
    kept = set(_spaced_out(on_the_way, frames))
    for attempt in attempts:
        if not attempt.led_to_winner and len(kept) + len(attempt.snapshots) <= frames:
            kept.update(attempt.snapshots)

    def trimmed(snapshot: Snapshot) -> Snapshot:
        return snapshot if snapshot in kept else snapshot.holding(None)

    return [replace(a, snapshots=tuple(map(trimmed, a.snapshots))) for a in attempts]


def _spaced_out(snapshots: Sequence[Snapshot], most: int) -> Sequence[Snapshot]:
    """With the first and the last. Centers move most at first, so early ones lie closer."""
    if len(snapshots) <= most:
        return snapshots
    return [snapshots[place] for place in _places(len(snapshots), most)]


@lru_cache(maxsize=256)
def _places(count: int, most: int) -> tuple[int, ...]:
    return tuple(np.unique(np.geomspace(1, count, most).round().astype(int) - 1).tolist())


class SnapshotBudget:
    """Spaces out what is kept, ever more widely, once a fit's history grows large."""

    _BYTES = 16 * 2**20

    def __init__(self) -> None:
        self._center_bytes = self._covariance_bytes = 0

    def kept_part(self, snapshot: Snapshot, stage: Stage) -> Snapshot:
        iteration, prototypes = snapshot.iteration, snapshot.prototypes
        # Once the replay is full, it has room for no more than the final attempt.
        is_full = self._center_bytes > 4 * _REPLAY_BYTES and stage != Stage.FINAL
        if not prototypes or is_full or iteration % 2 ** (self._center_bytes // self._BYTES):
            return snapshot.holding(None)
        self._center_bytes += prototypes.centers.nbytes
        if prototypes.covariances is not None:
            if (iteration + 1) % 4 ** (self._covariance_bytes // self._BYTES):
                return snapshot.without_shapes()
            self._covariance_bytes += prototypes.covariances.nbytes
        return snapshot
