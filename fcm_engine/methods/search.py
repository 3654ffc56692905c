"""Attempts around the loop: starts, swaps, and the winner's finish on all rows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

import numpy as np

from fcm_engine.compute.layout import CLEAR_GAIN
from fcm_engine.compute.passes import MembershipRule, weighted_sums, work_of
from fcm_engine.compute.rows import Rows
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.threads import check_stop
from fcm_engine.core.wording import Text
from fcm_engine.methods import seeding
from fcm_engine.methods.fit_data import FitData
from fcm_engine.methods.history import (
    Attempt,
    Snapshot,
    SnapshotBudget,
    Stage,
    frames_for,
    within_replay_budget,
)
from fcm_engine.methods.loop import Loop
from fcm_engine.methods.model import Model
from fcm_engine.methods.parameters import Parameters
from fcm_engine.methods.stopping import SaddleWatch, Stopping
from fcm_engine.methods.update_rule import ClusterShape, Prototypes, UpdateRule
from fcm_engine.prepare.prepared import apply_transform

# A trial only has to show which optimum it is heading for.
TRIAL_TOLERANCE = 3e-4
_TRIAL_ITERATIONS = 100
# Multiplications that it may always spend, since plateaus lie between the optima. Shapes that
# slowly turn to fit the clusters make the longest.
_GRACE = 3_000_000
_GRACE_OF_SHAPES = 20_000_000
_REAL_GAIN = 2e-5  # a smaller fall in J is the same optimum, reached a little more closely
_CLOSE_ON_A_SAMPLE = 0.01
_FINALISTS = 4


Announce = Callable[[UpdateRule, int, Stage, Snapshot], None]  # the int numbers the attempt


@dataclass(frozen=True, eq=False)
class Trial:
    """Where an attempt began and ended, in the method's `Space`."""

    update_rule: UpdateRule
    rows: Rows
    start: Prototypes
    end: Prototypes
    objective: float
    converged: bool
    lineage: tuple[int, ...]  # the attempts that led here, this one last

    @property
    def centers(self) -> np.ndarray:
        return self.end.centers

    def beats(self, other: Trial) -> bool:
        gain = _REAL_GAIN if other.converged else CLEAR_GAIN
        return self.objective < other.objective - gain * abs(other.objective)


def best_of(trials: list[Trial]) -> Trial:
    """Of trials that end in the same optimum, the first."""
    return reduce(lambda best, trial: trial if trial.beats(best) else best, trials)


@dataclass(frozen=True, eq=False)
class Solution:
    model: Model
    attempts: tuple[Attempt, ...]  # the winner last
    converged: bool
    resolved: dict[str, Any] = field(default_factory=dict)  # values of "auto" settings
    notices: tuple[Notice, ...] = ()


class Search:
    """One fit in progress. A method's `solve` says which attempts to make."""

    def __init__(
        self, fit_data: FitData, settings: Parameters, m: float, announce: Announce | None
    ) -> None:
        self.fit_data, self.settings, self.m = fit_data, settings, m
        self.rng = np.random.default_rng(settings.seed)
        self.spread = fit_data.spread  # what center shifts are measured against
        self._announce = announce
        self._attempts: list[Attempt] = []
        self._trials: list[Trial] = []
        self._budget = SnapshotBudget()

    @property
    def is_full(self) -> bool:
        return self.settings.init == "auto"

    @property
    def sample(self) -> Rows:
        return self.fit_data.sample(self.settings.c, self.settings.seed)

    def plain_fcm(self) -> UpdateRule:
        return UpdateRule(MembershipRule(m=self.m))

    def start(self, rows: Rows | None = None) -> np.ndarray:
        """Centers (c, d) as `init` asks; the full search draws new ones at each call."""
        init, c = self.settings.init, self.settings.c
        if init == "random":
            rows = rows or self.fit_data.rows
            return seeding.random_memberships(rows, c, self.m, self.rng)
        if isinstance(init, str):
            return seeding.kmeans_plus_plus(rows or self.sample, c, self.rng)
        return self._given_centers(np.array(init))

    def solve(self, update_rule: UpdateRule) -> Solution:
        """The usual way: the full search, or one run from the chosen start."""
        if self.is_full:
            return self.finish(self.explore(update_rule))
        return self.run_from(update_rule, self.start())

    def explore(self, update_rule: UpdateRule, rows: Rows | None = None) -> Trial:
        """One start; in the full search, followed by swaps."""
        trial = self.attempt(update_rule, self.start(rows), rows=rows)
        return self.with_swaps(trial) if self.is_full else trial

    def attempt(
        self,
        update_rule: UpdateRule,
        start: np.ndarray | Prototypes,
        after: Trial | None = None,
        rows: Rows | None = None,
        stage: Stage = Stage.START,
    ) -> Trial:
        """One run of the loop: but for the final one, a quick run on the sample.

        `after` is the trial that the start was taken from.
        """
        settings, rows, number = self.settings, rows or self.sample, len(self._attempts)
        start = self._with_shapes(rows, update_rule, start)
        stopping = self._stopping(update_rule, rows, stage, after)
        saddle = SaddleWatch(self.spread) if settings.init == "random" else None
        snapshots: list[Snapshot] = []  # in the method's `Space`, until the fit ends
        loop = Loop(rows, update_rule, start, stopping, settings.accelerate, saddle)
        for last in loop:
            snapshots.append(self._budget.kept_part(last, stage))
            if self._announce and self.fit_data.is_worth_showing(len(snapshots)):
                self._announce(update_rule, number, stage, last.leaving(self.fit_data.space))
                check_stop()
        end = last.prototypes
        assert end
        if stage == Stage.FINAL:  # Whatever the budget, a replay ends on the result.
            snapshots[-1] = last
        self._attempts.append(Attempt(stage, update_rule, tuple(snapshots)))
        lineage = (*after.lineage, number) if after else (number,)
        trial = Trial(update_rule, rows, start, end, last.objective, loop.converged, lineage)
        self._trials.append(trial)
        return trial

    def attempt_after(self, trial: Trial, update_rule: UpdateRule) -> Trial:
        """An attempt from a trial's clusters, with the shapes that the new rule gives them."""
        geometry, rule = trial.update_rule.geometry(trial.end), trial.update_rule.membership
        sums = weighted_sums(trial.rows, geometry, rule, with_scatter=True)
        return self.attempt(update_rule, update_rule.update(trial.end, sums), trial)

    def with_swaps(self, best: Trial) -> Trial:
        """Moves one center at a time, until several moves in a row have not lowered J."""
        failures = 0
        while failures < len(seeding.Swaps.TURNS) and len(best.centers) > 1:
            if not failures:
                swaps = seeding.Swaps(best.rows, best.update_rule, best.end)
            start = swaps.propose(failures, self.rng)
            trial = self.attempt(best.update_rule, start, best, best.rows, Stage.SWAP)
            best, failures = (trial, 0) if trial.beats(best) else (best, failures + 1)
        return best

    def finish(self, best: Trial) -> Solution:
        """Runs the winner on all rows, under the user's stop rule."""
        if best.rows is self.fit_data.rows:
            # Repeated from its start, so that its history shows the whole way.
            return self.run_from(best.update_rule, best.start, best, repeats=True)
        best = self._best_on_all_rows(best)
        return self.run_from(best.update_rule, best.end, best)

    def run_from(
        self,
        update_rule: UpdateRule,
        start: np.ndarray | Prototypes,
        after: Trial | None = None,
        rows: Rows | None = None,
        repeats: bool = False,
    ) -> Solution:
        """The final attempt, under the user's stop rule. With `repeats`, it replaces `after`."""
        final = self.attempt(update_rule, start, after, rows or self.fit_data.rows, Stage.FINAL)
        attempts = [
            replace(attempt, led_to_winner=True) if number in final.lineage else attempt.thinned()
            for number, attempt in enumerate(self._attempts)
            if not (repeats and number == final.lineage[-2])
        ]
        space, order = self.fit_data.space, self.fit_data.numbering(final.centers, self.spread)
        prototypes = final.end.leaving(space).reordered(order)
        attempts = within_replay_budget(attempts, frames_for(prototypes))
        history = tuple(attempt.as_shown(space, order) for attempt in attempts)
        model = Model(space, update_rule.reordered(order), prototypes)
        return Solution(model, history, final.converged)

    def _stopping(
        self, update_rule: UpdateRule, rows: Rows, stage: Stage, after: Trial | None
    ) -> Stopping:
        settings = self.settings
        if stage == Stage.FINAL:
            return Stopping(settings.stop, settings.tol, settings.max_iter, self.spread)
        trial = ("shift", TRIAL_TOLERANCE, _TRIAL_ITERATIONS, self.spread)
        if not update_rule.is_smooth:
            return Stopping(*trial)
        work = work_of(rows, settings.c, update_rule.shape != ClusterShape.ROUND)
        grace = (_GRACE_OF_SHAPES if update_rule.learns_shape else _GRACE) // work
        if after and stage == Stage.START:  # Another rule's result is worth following to its end.
            return Stopping(*trial, grace)
        rivals = (t for t in self._trials if t.update_rule is update_rule and t.rows is rows)
        return Stopping(*trial, grace, min((t.objective for t in rivals), default=np.inf))

    def _best_on_all_rows(self, best: Trial) -> Trial:
        """A sample can misjudge optima that are close, so all rows decide between those."""
        finalists = [best]
        for trial in sorted(self._trials, key=lambda trial: trial.objective):
            comparable = trial.update_rule is best.update_rule and trial.rows is best.rows
            close = trial.objective - best.objective < _CLOSE_ON_A_SAMPLE * abs(best.objective)
            if comparable and close and finalists[-1].beats(trial):
                finalists.append(trial)
        if len(finalists) == 1:
            return best

        rows, update_rule = self.fit_data.rows, best.update_rule

        def objective_after_one_update(trial: Trial) -> float:
            sums = update_rule.measure(rows, trial.end)
            update = update_rule.update(trial.end, sums)
            return update_rule.measure(rows, update).objective

        return min(finalists[:_FINALISTS], key=objective_after_one_update)

    def _with_shapes(
        self, rows: Rows, update_rule: UpdateRule, start: np.ndarray | Prototypes
    ) -> Prototypes:
        """Bare centers get the covariances of their round clusters."""
        start = start if isinstance(start, Prototypes) else Prototypes(start)
        if start.covariances is not None or update_rule.shape == ClusterShape.ROUND:
            return start
        if update_rule.shape == ClusterShape.GLOBAL:
            return replace(start, covariances=self.fit_data.covariance())
        fuzzy = replace(update_rule, membership=MembershipRule(m=self.m))
        sums = fuzzy.measure(rows, start)
        return replace(update_rule.update(start, sums), centers=start.centers)

    def _given_centers(self, centers: np.ndarray) -> np.ndarray:
        transform, c = self.fit_data.prepared.transform, self.settings.c
        if centers.shape == (c, len(transform.columns)):
            centers = apply_transform(transform, centers, np.arange(c)).matrix
            if len(centers) == c:
                return self.fit_data.space.enter(centers)
        raise InputError(
            Text(
                "The given centers (init) must be {c} usable rows of {d} numbers: one row for "
                "each cluster, one number for each feature.",
                c=c,
                d=len(transform.columns),
            )
        )
