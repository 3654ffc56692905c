"""Who belongs where, and how firmly."""

from dataclasses import dataclass, replace

import numpy as np

from fcm_engine.compute.rows import kernels
from fcm_engine.core.threads import parallel_map, row_spans

NOISE = -1


@dataclass(frozen=True, eq=False)
class Partition:
    shares: np.ndarray  # (n, c), or (n, c + 1) with the noise cluster last
    clusters: int
    labels: np.ndarray  # from 0; `NOISE` where the noise cluster has the largest share
    runners_up: np.ndarray  # likewise, for the second largest share
    largest: np.ndarray
    second_largest: np.ndarray
    typicalities: np.ndarray | None = None

    @classmethod
    def of(
        cls, shares: np.ndarray, clusters: int, typicalities: np.ndarray | None = None
    ) -> Partition:
        """Ranks each row's `shares`; the labels and the two largest shares are (n,) each."""
        ranks = [np.empty(len(shares), kind) for kind in (np.int32, np.int32, float, float)]

        def rank_span(span: slice) -> None:
            kernels().top_two(np.asarray(shares[span], float), *(rank[span] for rank in ranks))

        parallel_map(rank_span, row_spans(len(shares), 4))
        labels, runners_up, largest, second_largest = ranks
        if shares.shape[1] > clusters:
            labels[labels == clusters] = NOISE
            runners_up[runners_up == clusters] = NOISE
        return cls(shares, clusters, labels, runners_up, largest, second_largest, typicalities)

    def take(self, rows: np.ndarray) -> Partition:
        """Of some of the rows."""
        arrays = {name: a[rows] for name, a in vars(self).items() if isinstance(a, np.ndarray)}
        return replace(self, **arrays)  # type: ignore[arg-type]

    @property
    def memberships(self) -> np.ndarray:
        """(n, c). With a noise cluster, they sum to less than 1."""
        return self.shares[:, : self.clusters]

    @property
    def noise(self) -> np.ndarray | None:
        return self.shares[:, -1] if self.shares.shape[1] > self.clusters else None

    @property
    def all_labels(self) -> list[int]:
        """The label of each column of `shares`."""
        return [*range(self.clusters), *([] if self.noise is None else [NOISE])]

    @property
    def confusion(self) -> np.ndarray:
        return 1 - (self.largest - self.second_largest)

    @property
    def sizes(self) -> np.ndarray:
        """Rows in each cluster, without the noise."""
        return self.totals()[1:]

    def totals(self, values: np.ndarray | None = None) -> np.ndarray:
        """(1 + c,) the rows of the noise and of each cluster, or the sums of their `values`."""
        parts = (
            np.bincount(
                self.labels[s] - NOISE, None if values is None else values[s], self.clusters + 1
            )
            for s in row_spans(len(self.labels), 1)
        )
        return sum(parts, np.zeros(self.clusters + 1, int))


def cross_table(labels: np.ndarray, c: int, others: np.ndarray, other_c: int) -> np.ndarray:
    """(c + 1, other_c + 1) rows in both clusters of two labellings (n,); the noise comes first."""
    cells = (labels - NOISE) * (other_c + 1) + (others - NOISE)
    return np.bincount(cells, minlength=(c + 1) * (other_c + 1)).reshape(c + 1, -1)


def jaccard_scores(labels: np.ndarray, c: int, others: np.ndarray, other_c: int) -> np.ndarray:
    """(c, other_c) from two labellings (n,): the rows in both clusters over those in either."""
    both = cross_table(labels, c, others, other_c)
    either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
    return (both / np.maximum(either, 1))[1:, 1:]
