"""What sets each cluster apart, in the table's own terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fcm_engine.core.threads import parallel_map, row_spans, single_threaded_blas
from fcm_engine.core.wording import Text, abridged
from fcm_engine.explain.group_statistics import ratio
from fcm_engine.explain.traits import Trait, cluster_traits
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.run import Run
from fcm_engine.prepare.coding import OTHER
from fcm_engine.prepare.moments import column_moments
from fcm_engine.prepare.prepared import apply_transform, taken_rows
from fcm_engine.reading.kinds.answers import EMPTY
from fcm_engine.reading.table import Table

NOTABLE = 0.4  # standard deviations
_MOST_NAMED = 3
_LONGEST_NAME = 60


@dataclass(frozen=True, eq=False)
class Description:
    """A run's centers in words and numbers, for c clusters and d features."""

    features: tuple[str, ...]  # a category has one for each level, such as channel=web
    centers: np.ndarray  # (c, d), in the table's units; for a level, as a share from 0 to 1
    sizes: np.ndarray  # (c,)
    contrasts: np.ndarray  # (c, d): from the mean row, in standard deviations of scaled features
    is_share: np.ndarray  # (d,)
    traits: Sequence[Sequence[Trait]]  # for each cluster
    # Like `contrasts`, for the members' means. Fuzzy centers lie nearer to the mean row than those.
    member_contrasts: np.ndarray

    def sentence(self, cluster: int) -> Text:
        """What sets a cluster apart: its numbers, its levels, and columns that were left out."""
        own, others = (
            [_worded(trait) for trait in self.traits[cluster] if trait.is_clustered == clustered]
            for clustered in (True, False)
        )
        text = self._of_numbers(np.where(self.is_share, 0, self.member_contrasts[cluster]))
        if own:
            text = _joined(text, Text("Members: {traits}.", traits=own[:_MOST_NAMED]))
        text = text or Text("Near the average in every column.")
        if others:
            text = _joined(text, Text("Not clustered: {traits}.", traits=others[:_MOST_NAMED]))
        return text

    def _of_numbers(self, contrasts: np.ndarray) -> Text | None:
        if len(self.features) > _MOST_NAMED:
            if contrasts.min() >= NOTABLE:
                return Text("High in every column.")
            if contrasts.max() <= -NOTABLE:
                return Text("Low in every column.")
        high, low = (self._notable(sign * contrasts) for sign in (1, -1))
        if high and low:
            return Text("High {high}; low {low}.", high=high, low=low)
        if high:
            return Text("High {high}.", high=high)
        return Text("Low {low}.", low=low) if low else None

    def _notable(self, contrasts: np.ndarray) -> Text | str:
        strongest = np.argsort(-contrasts, kind="stable")[:_MOST_NAMED]
        names = [
            abridged(self.features[k], _LONGEST_NAME) for k in strongest if contrasts[k] >= NOTABLE
        ]
        if len(names) < 2:
            return "".join(names)
        return Text("{first} and {last}", first=names[:-1], last=names[-1])


def _joined(first: Text | None, second: Text) -> Text:
    return Text("{sentence} {next}", sentence=first, next=second) if first else second


def _worded(trait: Trait) -> Text:
    column = abridged(trait.column, _LONGEST_NAME)
    if trait.level is None:
        if trait.strength > 0:
            return Text("high {column}", column=column)
        return Text("low {column}", column=column)
    level = {EMPTY: Text("empty"), OTHER: Text("other")}.get(trait.level) or abridged(
        trait.level, _LONGEST_NAME
    )
    level = Text("not {level}", level=level) if trait.is_negated else level
    if len(trait.level) > 3 and trait.column.endswith(f" {trait.level}"):  # a box of a question
        return Text("{share:.0%} {level}", share=trait.share, level=level)
    return Text("{share:.0%} {level} ({column})", share=trait.share, level=level, column=column)


def describe(table: Table, run: Run, partition: Partition) -> Description:
    """The run's centers in the table's units, and how each differs from the mean row."""
    table, prepared, transform = run.table_for(table), run.prepared, run.prepared.transform
    scaled, centers = prepared.matrix, run.model.centers
    if transform.projection is not None:
        unprojected = replace(transform, projection=None)
        scaled = apply_transform(unprojected, _original_rows(table, run), prepared.rows).matrix
        centers = transform.projection.restore(centers)
    weights = prepared.weights
    # One outlier that the fit set aside would make every center look average.
    if (kept := _inliers(run)) is not None:
        scaled, weights = taken_rows(scaled, kept), None if weights is None else weights[kept]
    elif prepared.sample is not None:
        scaled = taken_rows(scaled, prepared.sample)
        weights = None if weights is None else weights[prepared.sample]
    moments = column_moments(scaled, weights)
    contrasts = np.where(moments.constant, 0, (centers - moments.mean) / moments.unit)
    labels = partition.labels if kept is None else partition.labels[kept]

    def weights_of(span: slice) -> np.ndarray:
        is_member = labels[span] == np.arange(run.c)[:, None]
        return is_member * (1.0 if weights is None else weights[span])

    means = _weighted_means(scaled, weights_of, run.c)
    return Description(
        transform.columns,
        original_centers(table, run, partition),
        partition.sizes,
        contrasts,
        transform.is_share,
        cluster_traits(table, run, partition),
        np.where(moments.constant, 0, np.nan_to_num(means - moments.mean) / moments.unit),
    )


@single_threaded_blas()
def _weighted_means(
    values: np.ndarray, weights_of: Callable[[slice], np.ndarray], c: int
) -> np.ndarray:
    """(c, d) from `values` (n, d) with gaps. `weights_of` some rows are (c, rows)."""

    def block_sums(span: slice) -> tuple[np.ndarray, np.ndarray]:
        own = weights_of(span)
        return own @ np.nan_to_num(values[span]), own @ ~np.isnan(values[span])

    sums, weights = np.sum(parallel_map(block_sums, row_spans(len(values), c)), axis=0)
    return ratio(sums, weights)


def _inliers(run: Run) -> np.ndarray | None:
    """The prepared rows that the fit did not set aside as outliers; None stands for all."""
    if not run.model.outlier_distance:
        return None if run.prepared.far_in is None else np.flatnonzero(~run.prepared.far)
    is_near = run.model.remoteness(run.prepared.matrix) ** 2 <= run.model.outlier_distance
    return np.flatnonzero(is_near) if is_near.any() and not is_near.all() else None


@single_threaded_blas()
def original_centers(table: Table, run: Run, partition: Partition) -> np.ndarray:
    """Row z-scores cannot be undone, so their centers are the u^m-weighted means of the rows."""
    prepared = run.prepared
    if not prepared.transform.by_row:
        centers = prepared.transform.invert(run.model.centers)
        # Rounding, or the loss of principal components, can take a share past its ends.
        return np.where(prepared.transform.is_share, centers.clip(0, 1).round(12), centers)

    def weights_of(span: slice) -> np.ndarray:
        powers = partition.memberships[span].T ** (run.m or 1)
        return powers if prepared.weights is None else powers * prepared.weights[span]

    return _weighted_means(_original_rows(table, run), weights_of, run.c)


def _original_rows(table: Table, run: Run) -> np.ndarray:
    return taken_rows(run.prepared.transform.values_of(table.frame), run.prepared.rows)


def overlap(partition: Partition) -> np.ndarray:
    """(c, c): Σ min / Σ max of two clusters' memberships, from 0 (apart) to 1 (the same)."""
    from scipy.spatial.distance import pdist, squareform

    memberships = partition.memberships

    def block_sums(span: slice) -> tuple[np.ndarray, np.ndarray]:
        block = np.ascontiguousarray(memberships[span].T)
        return block.sum(axis=1), pdist(block, "cityblock")

    masses, differences = zip(*parallel_map(block_sums, row_spans(*memberships.shape)), strict=True)
    # min and max are (a + b ∓ |a − b|) / 2.
    both, apart = np.add.outer(sum(masses), sum(masses)), squareform(sum(differences))
    shared = np.divide(both - apart, both + apart, out=np.eye(len(both)), where=both > 0)
    return shared.clip(0, 1)
