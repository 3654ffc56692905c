"""What the next Run would do to the table, as far as the views show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from fcm_engine.core.notices import Notice
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.automatic.setting_aside import detection_weights
from fcm_engine.prepare.prepared import Prepared


@dataclass(frozen=True)
class Preview:
    notices: tuple[Notice, ...] = ()
    logged: frozenset[str] = frozenset()
    weights: Mapping[str, float] = field(default_factory=dict)  # the automatic column weights

    @classmethod
    def of(cls, prepared: Prepared, settings: Settings) -> Preview:
        """Keeps nothing of the matrix."""
        transform = prepared.transform
        logged = compress(transform.columns, ~np.isnan(transform.log_shifts))
        weights: dict[str, float] = {}
        if prepared.table and not transform.by_row:
            weights = detection_weights(prepared.table, settings, transform.features)[0]
        return cls(prepared.notices, frozenset(logged), weights)
