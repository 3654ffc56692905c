"""The levels and answers that are typical of a cluster's members."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.methods.partition import NOISE, Partition
from fcm_engine.methods.run import Run
from fcm_engine.prepare.column_levels import left_out_levels
from fcm_engine.reading.kinds.answers import EMPTY
from fcm_engine.reading.kinds.levels import ColumnKind, Levels, Values, distinct_values
from fcm_engine.reading.table import Table

# How far the members must be from the other rows: as a share, and in standard deviations.
_NOTABLE_SHARE = 0.2
_NOTABLE_SCORE = 0.5
# In standard errors. Many left-out levels are tried, so that chance must not name one.
_LEAST_EVIDENCE = 3.0


@dataclass(frozen=True)
class Trait:
    """A level or a score in which a cluster's members differ from the other rows."""

    column: str
    is_clustered: bool
    strength: float  # in standard deviations from the other rows; below 0 for a low score
    level: str | None = None  # None for a scale
    is_negated: bool = False  # for a box that was left empty: not that level
    share: float = np.nan  # of the members who answered


def cluster_traits(table: Table, run: Run, partition: Partition) -> list[list[Trait]]:
    """For each cluster, the strongest first, and at most one of each column.

    They come from the clustered categories, and from the scales and categories that were left out.
    """
    transform = run.prepared.transform
    columns: dict[str, tuple[Levels, Values | None]] = {
        name: (transform.codings[name].levels, distinct_values(table.frame[name]))
        for name in transform.features_of(ColumnKind.CATEGORY)
    }
    for name, column in left_out_levels(table, transform.features, run.settings).items():
        if column:
            columns[name] = column.levels, column.values
    traits: list[list[Trait]] = [[] for _ in range(run.c)]
    for name, (levels, values) in columns.items():
        assert values is not None
        tallies = _tallies(values, run, partition)
        meanings = np.array([levels.meanings.get(value) for value in values.counts], object)
        find = _typical_level if levels.kind == ColumnKind.CATEGORY else _typical_score
        for cluster, own in enumerate(tallies[1:]):
            rest = tallies.sum(axis=0) - own
            if trait := find(name, name in transform.codings, meanings, own, rest):
                traits[cluster].append(trait)
    return [sorted(found, key=lambda trait: -abs(trait.strength)) for found in traits]


def _tallies(values: Values, run: Run, partition: Partition) -> np.ndarray:
    """(1 + c, values): the rows of the noise and of each cluster that have each value."""
    width, prepared = len(values.counts), run.prepared
    cells = (partition.labels.astype(np.int64) - NOISE) * width + values.codes[prepared.rows]
    return np.bincount(cells, prepared.weights, (run.c + 1) * width).reshape(-1, width)


def _typical_level(
    column: str, is_clustered: bool, meanings: np.ndarray, own: np.ndarray, rest: np.ndarray
) -> Trait | None:
    levels = sorted(set(meanings) - {None})
    own, rest = (
        np.array([part[meanings == level].sum() for level in levels]) for part in (own, rest)
    )
    if not (own.sum() > 0 and rest.sum() > 0):
        return None
    shares, others = own / own.sum(), rest / rest.sum()
    best = int(np.argmax(shares - others))
    if (lead := shares[best] - others[best]) < _NOTABLE_SHARE:
        return None
    overall = (own[best] + rest[best]) / (own.sum() + rest.sum())
    strength = float(lead / np.sqrt(overall * (1 - overall)))
    if not (is_clustered or _is_evident(strength, own.sum(), rest.sum())):
        return None
    is_negated = levels[best] == EMPTY and len(levels) == 2
    level = levels[1 - best if is_negated else best]
    return Trait(column, is_clustered, strength, level, is_negated, float(shares[best]))


def _typical_score(
    column: str, is_clustered: bool, meanings: np.ndarray, own: np.ndarray, rest: np.ndarray
) -> Trait | None:
    is_scored = np.array([meaning is not None for meaning in meanings])
    scores, own, rest = meanings[is_scored].astype(float), own[is_scored], rest[is_scored]
    if not (own.sum() > 0 and rest.sum() > 0) or np.ptp(scores[own + rest > 0]) == 0:
        return None
    deviation = np.sqrt(np.cov(scores, aweights=own + rest, ddof=0))
    lead = np.average(scores, weights=own) - np.average(scores, weights=rest)
    strength = float(lead / deviation)
    is_notable = abs(strength) >= _NOTABLE_SCORE and _is_evident(strength, own.sum(), rest.sum())
    return Trait(column, is_clustered, strength) if is_notable else None


def _is_evident(strength: float, members: float, others: float) -> bool:
    return bool(abs(strength) / np.sqrt(1 / members + 1 / others) >= _LEAST_EVIDENCE)
