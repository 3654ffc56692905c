"""How clusters agree with known classes, or with the clusters of another run."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd

from fcm_engine.methods.partition import NOISE
from fcm_engine.methods.run import Run
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table

MOST_CLASSES = 1000
UNKNOWN = -2


@dataclass(frozen=True, eq=False)
class Agreement:
    """Clusters against groups, which are classes or the clusters of another run."""

    counts: np.ndarray  # (groups, clusters + 1): the cross-table, with the noise in the last column
    matches: np.ndarray  # for each cluster, its group in the best matching, or `UNKNOWN`
    mismatched: np.ndarray  # for each row; False where either label is unknown
    accuracy: float
    adjusted_rand: float

    @property
    def dice(self) -> np.ndarray:
        """(groups,) each one's overlap with its cluster, 2 |A ∩ B| / (|A| + |B|); 0 without one."""
        clusters = np.flatnonzero(self.matches >= 0)
        groups, scores = self.matches[clusters], np.zeros(len(self.counts))
        sizes = self.counts.sum(axis=1)[groups] + self.counts.sum(axis=0)[clusters]
        scores[groups] = 2 * self.counts[groups, clusters] / sizes.clip(min=1)
        return scores


def agree(groups: np.ndarray, group_count: int, labels: np.ndarray, clusters: int) -> Agreement:
    """Of `groups` and `labels`, (n,) each. Negative groups and `UNKNOWN` labels take no part."""
    from scipy.optimize import linear_sum_assignment

    known = (groups >= 0) & (labels != UNKNOWN)
    columns = np.where(labels == NOISE, clusters, labels)
    cells = (groups.astype(np.int64) * (clusters + 1) + columns)[known]
    counts = np.bincount(cells, minlength=group_count * (clusters + 1)).reshape(-1, clusters + 1)
    matched_groups, matched_clusters = linear_sum_assignment(counts[:, :-1], maximize=True)
    matches = np.full(clusters + 1, UNKNOWN)
    matches[matched_clusters] = matched_groups
    mismatched = known & (matches[columns] != groups)
    accuracy = 1 - mismatched.sum() / max(known.sum(), 1)
    return Agreement(counts, matches[:-1], mismatched, float(accuracy), _adjusted_rand(counts))


def _adjusted_rand(counts: np.ndarray) -> float:
    def pairs(sizes: np.ndarray) -> float:
        return float((sizes * (sizes - 1.0)).sum() / 2)

    in_groups, in_clusters = pairs(counts.sum(axis=1)), pairs(counts.sum(axis=0))
    by_chance = in_groups * in_clusters / max(pairs(counts.sum()), 1)
    room = (in_groups + in_clusters) / 2 - by_chance
    return (pairs(counts) - by_chance) / room if room else 1.0


@dataclass(frozen=True, eq=False)
class KnownClasses:
    """A class column or a picture's true labels, and how a run agrees with it."""

    column: str
    names: tuple[str, ...]
    codes: np.ndarray  # for each prepared row; −1 where the class is not given
    agreement: Agreement
    are_pixels: bool = False  # whose agreement is also told by Dice


def known_classes(table: Table, run: Run, labels: np.ndarray) -> KnownClasses | None:
    """None without true labels or a class column, or if that is empty or has too many values."""
    table = run.table_for(table)
    if table.raster and table.picture and (true := table.picture.true_labels):
        given = true.codes.ravel()[table.raster.cells_of(run.prepared.rows)]
        # A label that only pixels outside the run have is no class that it could have found.
        occurs = np.bincount(given + 1, minlength=len(true.names) + 1)[1:] > 0
        names = tuple(compress(true.names, occurs))
        codes = np.append(occurs.cumsum() - 1, -1)[given]
        if names:
            agreement = agree(codes, len(names), labels, run.c)
            return KnownClasses(true.file_name, names, codes, agreement, are_pixels=True)
    if (column := table.column_with(Role.CLASS)) is None:
        return None
    codes, values = pd.factorize(table.frame[column].iloc[run.prepared.rows], sort=True)
    if not 0 < len(values) <= MOST_CLASSES:
        return None
    names = tuple(f"{value:.15g}" if table.is_number(column) else value for value in values)
    return KnownClasses(column, names, codes, agree(codes, len(names), labels, run.c))
