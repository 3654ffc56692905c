"""Giving a run its validity indices."""

from dataclasses import replace

import numpy as np

from fcm_engine.choosing.index_sums import SILHOUETTE_ROWS, IndexSums
from fcm_engine.choosing.indices import TERMS, indices_for
from fcm_engine.core.notices import Notice
from fcm_engine.core.threads import single_threaded_blas
from fcm_engine.core.wording import Text
from fcm_engine.methods.fit_data import FitData
from fcm_engine.methods.placing import fitted_memberships
from fcm_engine.methods.run import Run


def index_sums_of(run: Run, fit_data: FitData) -> IndexSums:
    """Over the rows that the run was fitted to."""
    smoothed = fitted_memberships(run.model, run.prepared) if run.prepared.smoothing else None
    return IndexSums(fit_data, run.model, run.settings.seed, smoothed)


@single_threaded_blas()
def scored(run: Run, fit_data: FitData) -> Run:
    """An index that is undefined for the run, such as a separation of one cluster, is NaN."""
    index_sums = index_sums_of(run, fit_data)
    with np.errstate(all="ignore"):
        scores = {
            index.key: float(index.of_run(index_sums)) if run.c >= index.fewest_clusters else np.nan
            for index in indices_for(run)
            if index.of_run
        }
        terms = {name: float(measure(index_sums)) for name, measure in TERMS.items()}
    notices = run.fit_notices
    if fit_data.rows.count > SILHOUETTE_ROWS:
        text = Text("The silhouette is measured on a sample of {rows} rows.", rows=SILHOUETTE_ROWS)
        notices = (*notices, Notice("silhouette_sample", text))
    return replace(run, scores=scores, terms=terms, fit_notices=notices)
