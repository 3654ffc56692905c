"""Runs the compiled loop of the center-based methods, and does for it what needs Python."""

from collections.abc import Iterator
from itertools import count, repeat

import numpy as np

from fcm_engine.compute import layout, passes
from fcm_engine.compute.layout import Change, Phase
from fcm_engine.compute.rows import Rows, aligned, kernels
from fcm_engine.core.threads import check_stop
from fcm_engine.methods.history import Snapshot
from fcm_engine.methods.seeding import reseed_empty
from fcm_engine.methods.stopping import SaddleWatch, Stopping, largest_membership_change
from fcm_engine.methods.update_rule import Prototypes, UpdateRule

_CHANGES = {"objective": Change.RELATIVE_FALL, "absolute-objective": Change.FALL}
# The compiled loop runs ahead of its reader by at most so many multiplications, and steps.
_WORK_AHEAD = 4_000_000
_STEPS_AHEAD = 32
_NONE = np.empty((0, 0, 0))


class Loop:
    """One attempt, and the memory that `kernels.advance` makes it in."""

    def __init__(
        self,
        rows: Rows,
        update_rule: UpdateRule,
        start: Prototypes,
        stopping: Stopping,
        accelerate: bool = False,
        saddle: SaddleWatch | None = None,
    ) -> None:
        self._rows, self._update_rule, self._start, self._saddle = rows, update_rule, start, saddle
        self._watches_memberships = stopping.rule == "membership"
        rule, learns_shape = update_rule.membership, update_rule.learns_shape
        parts = (
            start.centers,
            start.covariances if learns_shape and start.covariances is not None else _NONE,
            _NONE.ravel() if start.priors is None else start.priors,
        )
        self._shapes = [part.shape for part in parts]
        width = layout.padded(sum(part.size for part in parts))
        accelerates = accelerate and update_rule.is_smooth
        points = aligned(layout.POINTS if accelerates else layout.PLAIN_POINTS, width)
        points.fill(0)
        there, updated = (
            passes.carved(points[line], self._shapes) for line in (layout.THERE, layout.UPDATE)
        )
        for view, part in zip(there, parts, strict=True):
            view[:] = part
        self._there, self._update = self._prototypes(*there), self._prototypes(*updated)

        # A shape that is not learned keeps its metric. The others' are rewritten at each visit.
        make_geometry = update_rule.blank_geometry if learns_shape else update_rule.geometry
        geometry = self._geometry = make_geometry(self._there)
        self._totals = passes.Totals(rows, len(start.centers), learns_shape)
        scan = passes.scan_arguments(rows, geometry, rule, self._totals.arrays)
        scratch = passes.metric_scratch(rows.columns) if learns_shape else _NONE
        work = passes.work_of(rows, len(start.centers), start.covariances is not None)
        is_watched = saddle is not None or self._watches_memberships
        steps = 1 if is_watched else min(_WORK_AHEAD // work + 1, _STEPS_AHEAD)
        # Each line of the trail is a point, followed by its J and its shift.
        self._trail = np.empty((steps, width + 2))
        system = np.empty((layout.DEPTH, layout.DEPTH + 1))

        states = np.zeros(1, layout.LOOP_STATE)
        state = self._state = states[0]
        state["iteration"] = -1
        state["measure"] = _CHANGES.get(stopping.rule, Change.SHIFT)
        state["tolerance"], state["max_iterations"] = stopping.tolerance, stopping.max_iterations
        state["grace"], state["to_beat"] = stopping.grace, stopping.to_beat
        state["unit"], state["shrinkage"] = stopping.unit, update_rule.shrinkage
        state["accelerates"] = accelerates
        state["is_parallel"] = len(passes.blocks_of(rows, geometry, learns_shape)) > 1
        # With a noise cluster, the row that is worst served would be an outlier.
        state["reseeds"] = update_rule.objective_falls and not rule.noise
        loop = (points, self._trail, system, self._totals.memory, there, updated)
        self._arguments = (states, loop, (*scan[1][1:], scratch), scan)

    @property
    def converged(self) -> bool:
        return bool(self._state["converged"])

    def __iter__(self) -> Iterator[Snapshot]:
        """The start and each iteration after it, in the method's `Space`."""
        state, before = self._state, None
        while self._phase != Phase.OVER:
            self._advance()
            for snapshot in self._snapshots():
                yield snapshot
                if self._watches_memberships and before and snapshot.prototypes:
                    state["change"] = largest_membership_change(
                        self._rows, self._update_rule, before, snapshot.prototypes
                    )
                before = snapshot.prototypes
            if self._saddle:
                state["near_saddle"] = self._saddle.is_leaving(self._update.centers)

    def end(self) -> Prototypes:
        """For a caller that needs no history, and has nothing to watch."""
        while self._phase != Phase.OVER:
            self._advance()
        return self._there

    @property
    def _phase(self) -> int:
        return int(self._state["phase"])  # NumPy is slow to compare its own integer with an enum.

    def _advance(self) -> None:
        """Runs up to the next pause."""
        self._state["steps"] = 0
        while True:
            kernels().advance(*self._arguments)
            check_stop()
            if self._phase != Phase.VISIT:
                break
            self._visit_in_parallel()
        if self._state["has_empty"]:
            weights, update = self._totals.arrays[0][:-1, layout.WEIGHT], self._update
            update.centers[:] = reseed_empty(self._rows, self._update_rule, weights, update)

    def _visit_in_parallel(self) -> None:
        update_rule, geometry = self._update_rule, self._geometry
        rule, learns_shape = update_rule.membership, update_rule.learns_shape
        if learns_shape:
            geometry = update_rule.geometry(self._there)
        self._totals.memory[:] = passes.totals_of(self._rows, geometry, rule, learns_shape).memory
        self._state["phase"] = Phase.ARRIVE

    def _snapshots(self) -> Iterator[Snapshot]:
        """Of the last advance."""
        trail = self._trail[: self._state["steps"]]
        # Each part is copied by itself, so that keeping the centers does not keep the covariances.
        centers, shapes, priors = (part.copy() for part in passes.carved(trail, self._shapes))
        prototypes = map(
            Prototypes,
            centers,
            shapes if shapes.size else repeat(self._start.covariances),
            priors if priors.size else repeat(None),
            strict=False,
        )
        first = int(self._state["iteration"]) + 1 - len(trail)
        return map(Snapshot, count(first), prototypes, *trail[:, -2:].T.tolist(), strict=False)

    def _prototypes(
        self, centers: np.ndarray, covariances: np.ndarray, priors: np.ndarray
    ) -> Prototypes:
        shapes = covariances if len(covariances) else self._start.covariances
        return Prototypes(centers, shapes, priors if len(priors) else None)
