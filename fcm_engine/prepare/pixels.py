"""Preparing a picture, whose columns are fit to be compared as they are."""

from dataclasses import replace

import numpy as np

from fcm_engine.core.options import options_of
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.settings import Preparation
from fcm_engine.prepare.smoothing import MOST_FITTED_CELLS
from fcm_engine.prepare.transform import Transform
from fcm_engine.reading.table import Table

_LEAVE_VALUES_ALONE = {"columns", "smooth", "automatic", "missing", "scale"}


def for_picture(settings: Preparation) -> Preparation:
    """The columns share one unit already, in which no color is a code or an outlier."""
    return replace(
        settings, scale="none" if settings.scale == "auto" else settings.scale, automatic=()
    )


def needs_no_copy(table: Table, settings: Preparation) -> bool:
    """Whether it is a large picture, and the settings change none of its values."""
    asked = settings.changed().keys() & options_of(Preparation).keys()
    is_plain = settings.columns and settings.scale == "none" and asked <= _LEAVE_VALUES_ALONE
    return bool(is_plain and not table.steps and len(table.frame) > MOST_FITTED_CELLS)


def as_they_are(table: Table, transform: Transform) -> Prepared:
    """In single precision, in which the matrix of CIELAB colors is the table's own memory."""
    matrix = np.asfortranarray(table.frame[list(transform.features)].to_numpy(np.float32))
    return Prepared(matrix, transform, np.arange(len(matrix)))
