"""The rules that recommend a c: a vote of indices, held against the gaps between clusters."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fcm_engine.choosing.gaussians import APART, CLEARLY_APART, PIECES
from fcm_engine.choosing.indices import Best, Curves, Index, indices_for
from fcm_engine.choosing.plan import Plan
from fcm_engine.choosing.verdict import Basis, Confidence, Verdict
from fcm_engine.methods.run import Run

# The usual limits for reading a silhouette.
NO_STRUCTURE = 0.25
_FAIR_STRUCTURE = 0.5
_LEAST_RATIO = 1.15  # of two c on offer; 15 clusters are much the same partition as 16


@dataclass(frozen=True)
class _Candidate:
    """One c, with its run's terms."""

    c: int
    votes: int
    is_rival: bool  # False for a collapsed c: only its gap can speak for it
    gap: float
    likelihood: float
    silhouette: float
    within: float
    smallest: float
    small_group: float


_TERMS = ("gap", "likelihood", "silhouette", "within", "smallest", "small_group")


def judge(runs: Sequence[Run], typical: Run, plan: Plan, could_go_on: bool = True) -> Verdict:
    """For a series' runs in order of c. The indices are those that apply to the typical run."""
    c = np.array([run.c for run in runs])
    degenerate = np.array([run.has_duplicates or run.terms.get("collapsed") == 1 for run in runs])
    # With a cluster for nearly every row, all indices look perfect.
    sensible = (c > 1) & (2 * c <= len(typical.prepared.matrix))
    fewest = c == c[c > 1].min(initial=c.max())
    eligible = next(mask for mask in (sensible & ~degenerate, sensible, fewest) if mask.any())
    measured = {run.c: {**run.scores, **run.terms} for run in runs}
    values = {
        name: np.array([own.get(name, np.nan) for own in measured.values()])
        for name in set().union(*measured.values())
    }
    indices, rivals = indices_for(typical), c[eligible].tolist()
    with np.errstate(all="ignore"):
        curves = Curves(values, c, eligible, plan.alpha, plan.penalty)
        scores = {i.key: i.of_sweep(curves) if i.of_sweep else values[i.key] for i in indices}

    ranks = {
        index.key: dict(zip(rivals, _ranks(index, scores[index.key][eligible]), strict=True))
        for index in indices
        if index.best != Best.CURVE and not np.isnan(scores[index.key][eligible]).all()
    }
    picks = {key: min(rank, key=rank.__getitem__) for key, rank in ranks.items()}
    chosen = tuple(key for key in plan.deciding if key in picks)
    voters = chosen or tuple(index.key for index in indices if index.votes and index.key in picks)
    votes = Counter(picks[key] for key in voters)
    order = sorted(rivals, key=lambda k: (-votes[k], sum(ranks[key][k] for key in voters), k))

    ranked = [
        _Candidate(k, votes[k], k in order, *(measured[k].get(name, np.nan) for name in _TERMS))
        for k in (*order, *c[sensible & ~eligible].tolist())
    ]
    best, basis = (ranked[0], Basis.VOTE) if chosen else _held_against_gaps(ranked)
    return Verdict(
        scores=pd.DataFrame(scores, index=pd.Index(c, name="c")),
        picks=picks,
        degenerate=frozenset(c[degenerate].tolist()),
        recommended=best.c,
        runner_up=next((k for k in order if k != best.c), None),
        voters=voters,
        could_go_on=could_go_on,
        basis=basis,
        others=_others(ranked, best),
        confidence=_confidence(best, len(voters)),
    )


def _ranks(index: Index, curve: np.ndarray) -> list[int]:
    """From 0 for the best value. Equal values share a rank, and NaN comes last."""
    cost = {Best.HIGH: -curve, Best.LOW: curve, Best.ZERO: np.abs(curve)}[index.best]
    return np.searchsorted(np.sort(cost), cost).tolist()


def _held_against_gaps(ranked: list[_Candidate]) -> tuple[_Candidate, Basis]:
    """`ranked` is in the order of the vote."""
    voted, rivals = ranked[0], [one for one in ranked if one.is_rival]
    # Every index favors joining two near clusters when the others are far away.
    finer = [one for one in rivals if one.c > voted.c and one.gap > APART]
    best, basis = _highest([voted, *finer], lambda one: one.likelihood), Basis.GAP
    clear = [one for one in ranked if one.gap > CLEARLY_APART]
    finest_clear = max(clear, key=lambda one: one.c, default=best)
    # Columns of mere noise mislead some indices into cutting a cluster up.
    is_cut_up = best.gap <= APART and finest_clear.likelihood > best.likelihood
    # A middling silhouette needs a unanimous vote, and no cluster of a few rows, which flatters it.
    is_firm = best.gap > 0 and sum(one.votes > 0 for one in ranked) == 1
    silhouette = _highest(rivals, lambda one: one.silhouette).silhouette
    has_no_clusters = silhouette < (NO_STRUCTURE if is_firm else _FAIR_STRUCTURE)
    if grouped := [one for one in ranked if one.small_group > 0]:
        best, basis = grouped[0], Basis.SMALL_GROUP
    elif finest_clear.c > best.c or is_cut_up:
        best = finest_clear
    elif best.gap <= APART and has_no_clusters:
        # The indices' curves are flat here, so chance would decide between their two ends.
        useful = [one for one in rivals if one.smallest > 1]  # One row alone is no group.
        best, basis = _elbow(ranked, useful or rivals), Basis.DIVISION
    return best, Basis.VOTE if best is voted else basis


def _highest(candidates: list[_Candidate], value: Callable[[_Candidate], float]) -> _Candidate:
    """The first of equals. NaN is lower than any number."""
    return max(candidates, key=lambda one: -math.inf if math.isnan(value(one)) else value(one))


def _elbow(ranked: list[_Candidate], allowed: list[_Candidate]) -> _Candidate:
    """Where one more cluster explains less of the variance than the sweep's clusters on average."""
    last = max(ranked, key=lambda one: one.c)
    mean_gain = (1 - last.within) / max(last.c - 1, 1)
    return _highest(allowed, lambda one: -(one.within + mean_gain * one.c))


def _others(ranked: list[_Candidate], best: _Candidate) -> tuple[int, ...]:
    """A finer c and the broader one that the vote likes best, or two on one side."""
    below = [one for one in ranked if best.c / one.c > _LEAST_RATIO]
    above = [one for one in ranked if one.c / best.c > _LEAST_RATIO]
    # Where the recommended clusters run into each other, no division is more natural than another.
    offers = [one for one in below if one.gap > APART or one.votes or best.gap <= APART]

    def is_natural(one: _Candidate) -> bool:
        is_likelier = one.likelihood > best.likelihood and one.gap > PIECES
        return one.gap > APART or (is_likelier and any(other.c > one.c for other in ranked))

    is_tight = best.gap > CLEARLY_APART and best.silhouette >= _FAIR_STRUCTURE
    if natural := [one for one in above if is_natural(one)]:
        offers.insert(0, _highest(natural, lambda one: one.likelihood))
    elif not is_tight and (usable := [one for one in above if one.gap > 0]):
        offers.insert(0, _elbow(ranked, usable))  # Loose groups can be divided.
    return tuple(sorted(one.c for one in offers[:2]))


def _confidence(best: _Candidate, voters: int) -> Confidence:
    has_majority = 2 * best.votes > voters
    if best.gap > CLEARLY_APART and has_majority and best.silhouette >= NO_STRUCTURE:
        return Confidence.HIGH
    is_distinct = best.gap > APART or (has_majority and best.silhouette >= _FAIR_STRUCTURE)
    return Confidence.MEDIUM if is_distinct else Confidence.LOW
