"""Whether a table has clusters at all. Every method also divides pure noise."""

from dataclasses import dataclass

import numpy as np

from fcm_engine.choosing.references import References, without_ties
from fcm_engine.choosing.silhouettes import rough_half_distances, silhouettes
from fcm_engine.compute.pairwise import pairwise_squared, uniform_sample
from fcm_engine.compute.passes import NEAREST, Geometry, squared_distances
from fcm_engine.compute.rows import Rows
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.threads import current_monitor, for_each, single_threaded_blas, stopped_by
from fcm_engine.core.wording import Text
from fcm_engine.methods.loop import Loop
from fcm_engine.methods.seeding import kmeans_plus_plus
from fcm_engine.methods.stopping import Stopping
from fcm_engine.methods.update_rule import Prototypes, UpdateRule
from fcm_engine.prepare.moments import column_moments
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.scaling import far_cells

_MOST_ROWS = 1000
_MOST_COLUMNS = 300
_MOST_CLUSTERS = 10
_ROUNDS = 19  # each with one random table of each kind
_FEWEST_ROUNDS = 3
_OUT_OF_REACH = 4  # standard deviations above the best of a kind
_ENOUGH_FOR_A_DEVIATION = 6  # references; fewer can agree by chance
_LEAST_DEVIATION = 0.4  # of so few, over the root of the rows
_SMALL = 0.3  # of the mean size of the clusters
_VERY_FAR = 3.0  # in spans between the 10th and 90th percentiles
_GROUP = 5


@dataclass(frozen=True)
class Structure:
    silhouette: float  # the best of k-means on the table
    reference: float  # the best on the random tables, up to the one that settled the answer

    @property
    def found(self) -> bool:
        return self.silhouette > self.reference


@single_threaded_blas()
def check_structure(prepared: Prepared, seed: int = 0, monitor: Monitor | None = None) -> Structure:
    """The table must beat every one of 57 random tables like it, or fewer by far.

    Row weights play no part.
    """
    monitor, rng = monitor or Monitor(), np.random.default_rng(seed)
    prepared = prepared.fitted
    n, d = prepared.matrix.shape
    rows = np.arange(n) if prepared.weights is None else np.flatnonzero(prepared.weights)
    rows = rows[uniform_sample(len(rows), _MOST_ROWS, seed)]
    columns = uniform_sample(d, _MOST_COLUMNS, seed)
    points, features = prepared.matrix[np.ix_(rows, columns)], _features_of(prepared)[columns]
    with stopped_by(monitor):
        # Beside very far rows, all else looks like one point; but they may be a cluster themselves.
        far = np.asarray(far_cells(points, None, _VERY_FAR).any(axis=1))
        structure = _against_references(points[~far], features, rng)
        if not structure.found and _lie_in_groups(points, far):
            return _against_references(points, features, rng)
    return structure


def _features_of(prepared: Prepared) -> np.ndarray:
    """For each column of the matrix, the number of its feature. A category's columns share one."""
    transform = prepared.transform
    if not transform.codings or transform.projection is not None:
        return np.arange(prepared.matrix.shape[1])
    return transform.for_columns(np.arange(len(transform.features)))


def _lie_in_groups(points: np.ndarray, far: np.ndarray) -> bool:
    """Whether far rows are much nearer to several of their kind than to the other rows."""
    if not _GROUP < far.sum() < len(far):
        return False
    distances = np.sqrt(pairwise_squared(_z_scores(points))[far])
    to_group = np.sort(distances[:, far], axis=1)[:, _GROUP]
    return bool(np.median(to_group) < 0.2 * np.median(distances[:, ~far]))


def _against_references(
    points: np.ndarray, features: np.ndarray, rng: np.random.Generator
) -> Structure:
    if len(points) < 4 or (constant := column_moments(points).constant).all():
        return Structure(0.0, 0.0)
    points, features = _z_scores(without_ties(_z_scores(points), rng)), features[~constant]
    categories = [features == k for k in np.flatnonzero(np.bincount(features) > 1)]
    silhouette, even = _best_silhouettes(points, rng)
    kinds = References(points).kinds
    streams, scores = rng.spawn(len(kinds)), [list[float]() for _ in kinds]

    def add_reference(kind: int) -> None:
        own_rng = streams[kind]
        table = kinds[kind](own_rng)
        # Levels exclude each other, which no smooth table imitates. So every other reference has
        # the table's own categories, each shuffled by itself.
        for own in categories if (kind + len(scores[kind])) % 2 else ():
            table[:, own] = own_rng.permutation(points[:, own])
        scores[kind].append(_best_silhouettes(table, own_rng)[0])

    for number in range(_ROUNDS):
        current_monitor().progress(Text("Checking for structure"), number, _ROUNDS)
        near = [k for k, own in enumerate(scores) if not _is_out_of_reach(even, own, len(points))]
        for_each(add_reference, near, points.size)
        structure = Structure(silhouette, max(map(max, scores)))
        if not (near and structure.found):
            break
    return structure


def _is_out_of_reach(silhouette: float, references: list[float], rows: int) -> bool:
    """Whether random tables of one kind have stayed so far below that the rest need no trial."""
    if len(references) < _FEWEST_ROUNDS:
        return False
    deviation = float(np.std(references, ddof=1))
    if len(references) < _ENOUGH_FOR_A_DEVIATION:
        deviation = max(deviation, _LEAST_DEVIATION / rows**0.5)
    return silhouette > max(references) + _OUT_OF_REACH * deviation


def _z_scores(points: np.ndarray) -> np.ndarray:
    moments = column_moments(points)
    return np.nan_to_num((points - moments.mean) / moments.unit)[:, ~moments.constant]


def _best_silhouettes(points: np.ndarray, rng: np.random.Generator) -> tuple[float, float]:
    """Of all k-means partitions, and of those without a small cluster.

    Cutting off a long tail scores high by luck, which only many random tables will repeat.
    """
    rows, update_rule = Rows.pack(points), UpdateRule(NEAREST)
    stopping = Stopping("shift", 1e-3, 50, points.shape[1] ** 0.5)
    starts, labellings = kmeans_plus_plus(rows, min(_MOST_CLUSTERS, len(points) // 2), rng), []
    for c in range(2, len(starts) + 1):
        centers = Loop(rows, update_rule, Prototypes(starts[:c]), stopping).end().centers
        labellings.append(squared_distances(rows, Geometry(centers)).argmin(axis=0))
    distances = rough_half_distances(points)
    scores = silhouettes(distances, np.array(labellings), rows.weights).mean(axis=1)
    is_even = [sizes.min() >= _SMALL * sizes.mean() for sizes in map(np.bincount, labellings)]
    return float(scores.max()), float(scores[is_even].max(initial=-1))
