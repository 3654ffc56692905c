"""What neighbors add to a prepared matrix: the smoothing, and for a large grid a sample to fit."""

from dataclasses import replace

import numpy as np

from fcm_engine.core.memory import require_memory
from fcm_engine.core.notices import InputError, Notice, Remedy
from fcm_engine.core.threads import current_monitor
from fcm_engine.core.wording import Text
from fcm_engine.prepare.neighbors.definition import Neighbors, Smoothing
from fcm_engine.prepare.neighbors.noise import fit_smoothing
from fcm_engine.prepare.neighbors.places import has_places, neighbors_of
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.settings import Preparation
from fcm_engine.reading.table import Table

MOST_FITTED_CELLS = 2**19
_SAMPLE_CELLS = 2**18  # They place a center to about 0.5% of its cluster's width.


def asked_smoothing(table: Table, settings: Preparation) -> float | str:
    """A strength or "auto", which is the default on a grid."""
    if settings.smooth is None:
        return "auto" if table.raster else 0
    return settings.smooth


def with_smoothing(table: Table, settings: Preparation, prepared: Prepared) -> Prepared:
    """Fits the smoothing that the settings ask for, and applies it."""
    if not (asked := asked_smoothing(table, settings)):
        return prepared
    if not has_places(table):
        text = Text(
            "Smoothing needs neighbors: give two columns the roles x and y, or one the role depth."
        )
        if asked != "auto":
            raise InputError(text)
        return prepared.with_notices(Notice("smoothing", text, warning=True))
    neighbors = neighbors_in(table, prepared)
    smoothing = fit_smoothing(neighbors, prepared.matrix, None if isinstance(asked, str) else asked)
    if smoothing is None:
        text = Text("Nothing was smoothed: neighbors show little noise.")
        return prepared.with_notices(Notice("smoothing", text))
    if asked == "auto":
        text = Text(
            "Values and memberships were smoothed over neighbors, with the strength {strength:g} "
            "that the noise calls for.",
            strength=smoothing.strength,
        )
    else:
        text = Text(
            "Values and memberships were smoothed over neighbors, with strength {strength:g}.",
            strength=smoothing.strength,
        )
    notice = Notice("smoothing", text, Remedy(Text("Do not smooth"), "settings", {"smooth": 0}))
    return smoothed(prepared, neighbors, smoothing).with_notices(notice)


def neighbors_in(table: Table, prepared: Prepared) -> Neighbors:
    """Among the prepared rows of a table that has places."""
    has_gaps = np.isnan(prepared.matrix).any(axis=1) if prepared.has_gaps else None
    return neighbors_of(table, prepared.rows, has_gaps)


def smoothed(prepared: Prepared, neighbors: Neighbors, smoothing: Smoothing) -> Prepared:
    """With the filtered matrix, and with what smooths the memberships of any fit of it."""
    current_monitor().progress(Text("Smoothing"))
    require_memory(len(prepared.rows), prepared.matrix.shape[1] + 1)
    matrix = neighbors.filtered(prepared.matrix, smoothing)
    return replace(prepared, matrix=matrix, neighbors=neighbors, smoothing=smoothing)


def sample_for(table: Table, rows: int) -> np.ndarray | None:
    """See `Prepared.sample`."""
    if not table.raster or rows <= MOST_FITTED_CELLS:
        return None
    # One from each stretch of rows, so that every part of the grid has its share.
    ends = np.arange(_SAMPLE_CELLS + 1) * rows // _SAMPLE_CELLS
    return np.random.default_rng(0).integers(ends[:-1], ends[1:])


def with_sample(table: Table, prepared: Prepared) -> Prepared:
    """A large grid repeats its values so often that a part of it places the centers."""
    if (sample := sample_for(table, len(prepared.rows))) is None:
        return prepared
    text = Text(
        "The centers, J and the indices come from a random sample of {n} pixels; all {total} get "
        "memberships.",
        n=len(sample),
        total=len(prepared.rows),
    )
    return replace(prepared, sample=sample).with_notices(Notice("pixel_sample", text))
