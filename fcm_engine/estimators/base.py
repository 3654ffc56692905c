"""What the scikit-learn estimators share, and the functions that take one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin, clone
from sklearn.utils import check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from fcm_engine.choosing.plan import Plan
from fcm_engine.choosing.scoring import scored
from fcm_engine.choosing.sweeps import Sweep, run_sweep
from fcm_engine.core.monitor import Monitor
from fcm_engine.methods.fit_data import FitData
from fcm_engine.methods.parameters import CLUSTER_COUNT
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.settings import Settings
from fcm_engine.methods.solving import fit_data_for, solve
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.transform import Transform


@dataclass(eq=False, repr=False)
class Clusterer(ClusterMixin, BaseEstimator):
    """Parameters are `Settings` by the same names, but for `n_clusters` and `random_state`."""

    _method: ClassVar[str]
    n_clusters: int = 3

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Clusters X (n, d), in which a row of `sample_weight` 2 counts twice. `y` is ignored."""
        return self._fit(X, sample_weight)

    def predict(self, X: Any) -> np.ndarray:
        """The cluster of each row of X (n, d), (n,), from 0; −1 is noise."""
        return self._assign(X).labels

    def predict_proba(self, X: Any) -> np.ndarray:
        """The memberships of the rows, (n, c)."""
        return self._assign(X).memberships

    def _fit(self, X: Any, sample_weight: Any) -> Self:
        settings, prepared = self._settings(), self._prepared(X, sample_weight, reset=True)
        # The fit's copy of the rows is freed before the memberships take their room.
        run = solve(fit_data_for(prepared, settings), settings)
        partition = run.model.assign(prepared.matrix)
        # The rows are not kept: a pickled estimator must not carry the user's table along.
        no_rows = Prepared(prepared.matrix[:0].copy(), prepared.transform, np.arange(0))
        self._run = replace(run, prepared=no_rows, attempts=())
        self.cluster_centers_ = run.model.centers.copy()
        self.memberships_, self.labels_ = partition.memberships, partition.labels
        self.objective_history_ = np.array([snapshot.objective for snapshot in run.history])
        self.objective_, self.n_iter_ = run.objective, len(self.objective_history_)
        self.converged_, self.notices_ = run.converged, run.notices
        optional = {
            **{name: value for name, value in run.resolved.items() if name != "m_rule"},
            "noise_memberships": partition.noise,
            "typicalities": partition.typicalities,
            "merges": run.model.tree and run.model.tree.merges,
        }
        self.__dict__.update({f"{k}_": value for k, value in optional.items() if value is not None})
        return self

    def _assign(self, X: Any) -> Partition:
        check_is_fitted(self)
        return self._run.model.assign(self._prepared(X, None, reset=False).matrix)

    def _settings(self) -> Settings:
        parameters = self.get_params()
        seed = parameters.pop("random_state", 0)
        if isinstance(seed, np.random.Generator):
            seed = seed.integers(2**31 - 1)
        elif not isinstance(seed, Integral):
            seed = int(check_random_state(seed).randint(2**31 - 1))
        c = CLUSTER_COUNT.check("n_clusters", parameters.pop("n_clusters"))
        if (missing := parameters.pop("missing", "raise")) not in ("raise", "partial"):
            raise ValueError(f"missing must be 'raise' or 'partial', not {missing!r}.")
        return Settings(method=self._method, c=int(c), seed=int(seed), scale="none", **parameters)

    def _prepared(self, X: Any, sample_weight: Any, reset: bool) -> Prepared:
        allows_gaps = self.__sklearn_tags__().input_tags.allow_nan
        finite = "allow-nan" if allows_gaps else True
        keeps_rows = reset and self._method == "agglomerative"
        matrix = validate_data(
            self, X, reset=reset, dtype=np.float64, ensure_all_finite=finite, copy=keeps_rows
        )
        gaps = np.isnan(matrix) if allows_gaps else np.zeros((1, 1), bool)
        if gaps.all(axis=1).any() or (reset and gaps.all(axis=0).any()):
            raise ValueError("X has a row or a column in which every value is NaN.")
        names = getattr(self, "feature_names_in_", [f"x{k}" for k in range(matrix.shape[1])])
        weights = None if sample_weight is None else _checked_weights(sample_weight, len(matrix))
        rows = np.arange(len(matrix), dtype=np.int32)
        transform = Transform.identity(list(names))
        return Prepared(matrix, transform, rows, weights, has_gaps=bool(gaps.any()))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = getattr(self, "missing", "raise") == "partial"
        return tags


def _checked_weights(sample_weight: Any, rows: int) -> np.ndarray:
    if np.isscalar(sample_weight):
        sample_weight = np.full(rows, sample_weight)
    weights = check_array(sample_weight, ensure_2d=False, dtype=float, input_name="sample_weight")
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight has shape {weights.shape}, but X has {rows} rows.")
    if (weights < 0).any() or not weights.any():
        raise ValueError("sample_weight must not be negative, and not all weights may be zero.")
    return weights


def validity(model: Clusterer, X: Any, sample_weight: Any = None) -> dict[str, float]:
    """The indices of a fitted estimator on X, by key. SC and CSD exist only in a sweep."""
    check_is_fitted(model)
    prepared = model._prepared(X, sample_weight, reset=False)
    run = replace(model._run, prepared=prepared)
    return dict(scored(run, FitData(prepared, run.model.space)).scores)


def sweep(
    estimator: Clusterer,
    X: Any,
    n_clusters: Iterable[int] = range(2, 11),
    *,
    m: Iterable[float | str] = (),
    methods: Iterable[str] = (),
    alpha: float = 0.6,
    penalty: float | str = "auto",
    deciding: Iterable[str] = (),
    sample_weight: Any = None,
) -> Sweep:
    """Fits the estimator for each c, and for each of `m` and `methods` if those are given."""
    options: dict[str, Any] = {"cs": n_clusters, "ms": m, "methods": methods}
    plan = Plan(**options, alpha=alpha, penalty=penalty, deciding=tuple(deciding), grow=False)
    unfitted = clone(estimator)
    prepared = unfitted._prepared(X, sample_weight, reset=True)
    return run_sweep(lambda _: prepared, unfitted._settings(), plan, Monitor())
