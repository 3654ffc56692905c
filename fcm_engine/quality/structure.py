"""Whether a table has clusters at all. Every method also divides pure noise."""

from dataclasses import dataclass, replace

import numpy as np

from fcm_engine.compute.pairwise import uniform_sample
from fcm_engine.compute.passes import NEAREST, squared_distances
from fcm_engine.compute.pool import single_threaded_blas
from fcm_engine.compute.rows import Rows
from fcm_engine.data.moments import column_moments
from fcm_engine.data.prepared import Prepared
from fcm_engine.methods.loop import iterate
from fcm_engine.methods.scheme import Prototypes, Scheme
from fcm_engine.methods.seeding import kmeans_plus_plus
from fcm_engine.methods.stopping import Stopping
from fcm_engine.monitor import Monitor
from fcm_engine.quality.evidence import plain_distances, silhouettes
from fcm_engine.wording import Text

_MOST_ROWS = 1000
_MOST_CLUSTERS = 10
_REFERENCES = 38  # uniform and Gaussian by turns


@dataclass(frozen=True)
class Structure:
    silhouette: float  # the best of k-means on the table
    reference: float  # the best on the random tables, up to the first that was as good

    @property
    def found(self) -> bool:
        return self.silhouette > self.reference


@single_threaded_blas()
def check_structure(prepared: Prepared, seed: int = 0, monitor: Monitor | None = None) -> Structure:
    """The table must beat every one of 38 random tables that have its correlations."""
    monitor, rng = monitor or Monitor(), np.random.default_rng(seed)
    points = prepared.matrix[uniform_sample(len(prepared.matrix), _MOST_ROWS, seed)]
    moments = column_moments(points)
    points = np.nan_to_num((points - moments.mean) / moments.unit)[:, ~moments.constant]
    if len(points) < 4 or not points.size:
        return Structure(0.0, 0.0)
    _, singular, axes = np.linalg.svd(points / np.sqrt(len(points)), full_matrices=False)

    structure = Structure(_best_silhouette(points, rng, monitor), -1.0)
    for number in range(_REFERENCES):
        monitor.progress(Text("Checking for structure"), number, _REFERENCES)
        shape = points.shape
        noise = rng.normal(size=shape) if number % 2 else rng.uniform(-(3**0.5), 3**0.5, shape)
        correlated = noise @ axes.T * singular @ axes  # times the correlations' symmetric root
        reference = max(structure.reference, _best_silhouette(correlated, rng, monitor))
        if not (structure := replace(structure, reference=reference)).found:
            break
    return structure


def _best_silhouette(points: np.ndarray, rng: np.random.Generator, monitor: Monitor) -> float:
    rows, scheme = Rows.pack(points), Scheme(NEAREST)
    distances = plain_distances(points, monitor)
    stopping = Stopping("shift", 1e-3, 50, points.shape[1] ** 0.5)
    best = -1.0
    for c in range(2, min(_MOST_CLUSTERS, len(points) // 2) + 1):
        start = Prototypes(kmeans_plus_plus(rows, c, rng, monitor))
        end, _ = iterate(rows, scheme, start, stopping, lambda *_: None, monitor)
        labels = squared_distances(rows, scheme.geometry(end.prototypes)).argmin(axis=0)
        best = max(best, float(silhouettes(distances, labels, rows.weights).mean()))
    return best
