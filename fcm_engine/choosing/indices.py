"""Every validity index, declared once. Tables, plots, help and reports are built from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum

import numpy as np

from fcm_engine.choosing.index_sums import IndexSums
from fcm_engine.core.wording import Text, tr
from fcm_engine.methods.run import Run

_MOST_HYPERVOLUME_COLUMNS = 100


class Best(Enum):
    HIGH = Text("higher is better")
    LOW = Text("lower is better")
    ZERO = Text("nearest 0 is best")
    CURVE = Text("look for the bend")


@dataclass(frozen=True, eq=False)
class Curves:
    """The terms and scores of a sweep's runs, each an array over c."""

    values: Mapping[str, np.ndarray]
    c: np.ndarray
    eligible: np.ndarray
    alpha: float
    penalty: float | str

    def __getitem__(self, key: str) -> np.ndarray:
        return self.values[key]

    def normalized(self, curve: np.ndarray) -> np.ndarray:
        """The N of the formulas: over the curve's largest value among the eligible c."""
        usable = curve[self.eligible & np.isfinite(curve)]
        return curve / (usable.max(initial=0) or 1)


# Of the crisp clusters, so they do not depend on m. `Gaussians` explains them.
CRISP_TERMS: dict[str, Callable[[IndexSums], float]] = {
    "within": lambda sums: sums.crisp_error / sums.total_error,
    "smallest": lambda sums: sums.crisp_sizes.min(),
    "gap": lambda sums: sums.gaussians.least_gap(),
    "likelihood": lambda sums: sums.gaussians.completed_likelihood(),
    "own_likelihood": lambda sums: sums.gaussians.own_likelihood(),
    "shape_evidence": lambda sums: sums.gaussians.shape_evidence(),
}
# What the vote and the indices that compare runs need to keep of each.
TERMS: dict[str, Callable[[IndexSums], float]] = {
    "compactness": lambda sums: sums.own_error / sums.n,
    "squared_error": lambda sums: sums.own_squared_error,
    "mean_separation": lambda sums: sums.own_separations.mean() if sums.c > 1 else np.nan,
    "least_separation": lambda sums: sums.own_separations.min() if sums.c > 1 else np.nan,
    "clarity": lambda sums: sums.largest / sums.n,
    "total_error": lambda sums: sums.total_error,
    **CRISP_TERMS,
}


def _fuzzy_only(run: Run) -> Text | None:
    return None if run.settings.definition.is_fuzzy else Text("it needs fuzzy memberships")


def _hard_only(run: Run) -> Text | None:
    return Text("it is meant for hard clusters") if run.settings.definition.is_fuzzy else None


def _needs_own_distance(run: Run) -> Text | None:
    if run.settings.definition.logarithmic_distance:
        return Text("this method's distances are exponential and cannot be added up")
    return _fuzzy_only(run)


def _needs_covariances(run: Run) -> Text | None:
    if run.prepared.has_gaps:
        return Text("it needs complete rows")
    if run.prepared.matrix.shape[1] > _MOST_HYPERVOLUME_COLUMNS:
        return Text("it needs at most {most} columns", most=_MOST_HYPERVOLUME_COLUMNS)
    return _fuzzy_only(run)


@dataclass(frozen=True)
class Index:
    """Computed either from one run's sums or, if it compares runs, from a sweep's curves."""

    key: str
    name: Text
    formula: str
    best: Best
    help: Text
    of_run: Callable[[IndexSums], float] | None = None
    of_sweep: Callable[[Curves], np.ndarray] | None = None
    unfit_for: Callable[[Run], Text | None] = _fuzzy_only  # why it does not apply, if so
    votes: bool = False
    fewest_clusters: int = 2
    is_reconstruction: bool = False
    acronym: str = ""

    @property
    def title(self) -> str:
        """The name as plots and tables show it, with its acronym."""
        name = f"{self.name} ({self.acronym})" if self.acronym else str(self.name)
        return tr("{name} (reconstruction)", name=name) if self.is_reconstruction else name


def _pc(sums: IndexSums) -> float:
    return sums.squared_mass.sum() / sums.n


def _mpc(sums: IndexSums) -> float:
    return (sums.c * _pc(sums) - 1) / (sums.c - 1)


def _log_hypervolume(sums: IndexSums) -> float:
    values = np.linalg.eigvalsh(sums.covariances())
    if not (values[:, 0] > 1e-13 * values[:, -1]).all():
        return np.nan  # A flat cluster has no volume to compare.
    return np.logaddexp.reduce(np.log(values).sum(axis=1) / 2)


def _davies_bouldin(sums: IndexSums) -> float:
    radii = sums.radius_sums / sums.mass
    similarity = np.add.outer(radii, radii) / (sums.between + np.diag([np.inf] * sums.c))
    return similarity.max(axis=1).mean()


def _calinski_harabasz(sums: IndexSums) -> float:
    within = sums.crisp_error
    return (sums.total_error - within) / (sums.c - 1) / (within / (sums.n - sums.c))


def _sc(curves: Curves) -> np.ndarray:
    return (curves.normalized(curves["kim"]) + curves.normalized(curves["squared_error"])) / 2


def _csd(curves: Curves, separation: str) -> np.ndarray:
    compactness = curves.normalized(curves["compactness"])
    closeness = curves.normalized(1 / curves[separation])
    return curves.alpha * compactness + (1 - curves.alpha) * closeness + 1 - curves["clarity"]


def _penalized_error(curves: Curves) -> np.ndarray:
    errors = curves["sse"]
    # With the mean gain of a cluster as its price, the minimum is the curve's elbow.
    mean_gain = (curves["total_error"][-1] - errors[-1]) / max(curves.c[-1] - 1, 1)
    return errors + (mean_gain if curves.penalty == "auto" else curves.penalty) * curves.c


_DECLARED = (
    Index(
        "pc",
        Text("Partition coefficient"),
        "Σu² / n",
        Best.HIGH,
        Text("How crisp the memberships are. It tends to favor few clusters."),
        _pc,
        fewest_clusters=1,
        acronym="PC",
    ),
    Index(
        "pe",
        Text("Partition entropy"),
        "mean h,  h = −Σ u ln u",
        Best.LOW,
        Text("How undecided the memberships are. It tends to favor few clusters."),
        lambda sums: sums.entropy / sums.n,
        fewest_clusters=1,
        acronym="PE",
    ),
    Index(
        "mpc",
        Text("Modified partition coefficient"),
        "(c·PC − 1) / (c − 1)",
        Best.HIGH,
        Text("The partition coefficient, rescaled to run from 0 to 1 for every c."),
        _mpc,
        acronym="MPC",
    ),
    Index(
        "fpi",
        Text("Fuzziness performance index"),
        "1 − MPC",
        Best.LOW,
        Text("How much the clusters share their rows; usual in management-zone work."),
        lambda sums: 1 - _mpc(sums),
        acronym="FPI",
    ),
    Index(
        "nce",
        Text("Normalized classification entropy"),
        "PE / ln c",
        Best.LOW,
        Text("The partition entropy, rescaled to run from 0 to 1 for every c."),
        lambda sums: sums.entropy / sums.n / np.log(sums.c),
        acronym="NCE",
    ),
    Index(
        "fp",
        Text("Fan's FP"),
        "PC − mean(Σu² / Σu)",
        Best.ZERO,
        Text("Whether all clusters are equally crisp."),
        lambda sums: _pc(sums) - (sums.squared_mass / sums.mass).mean(),
    ),
    Index(
        "kim",
        Text("Kim's overlap"),
        "mean(c · min(u_i, u_k) · h)",
        Best.LOW,
        Text("How much pairs of clusters overlap, counting undecided rows most."),
        lambda sums: 2 * sums.overlap / sums.n / (sums.c - 1),
    ),
    Index(
        "fs",
        Text("Fukuyama–Sugeno"),
        "Σ w (D − ‖v − x̄‖²)",
        Best.LOW,
        Text("The spread within clusters, less the spread between them."),
        lambda sums: sums.error - sums.weight @ sums.offsets,
        fewest_clusters=1,
        acronym="FS",
    ),
    Index(
        "xb",
        Text("Xie–Beni"),
        "Σ w D / (n · min‖v_i − v_k‖²)",
        Best.LOW,
        Text("The spread within clusters, over the gap between the two nearest centers."),
        lambda sums: sums.error / (sums.n * sums.separations.min() ** 2),
        votes=True,
        acronym="XB",
    ),
    Index(
        "kwon",
        Text("Kwon"),
        "(Σ w D + mean‖v − x̄‖²) / min‖v_i − v_k‖²",
        Best.LOW,
        Text("Xie–Beni with a penalty that keeps it from falling at very many clusters."),
        lambda sums: (sums.error + sums.offsets.mean()) / sums.separations.min() ** 2,
    ),
    Index(
        "pbmf",
        Text("PBMF"),
        "(Σ‖x − x̄‖ · max‖v_i − v_k‖ / (c Σ u √D))²",
        Best.HIGH,
        Text("Rewards few, tight clusters that lie far apart."),
        lambda sums: (
            (sums.total_distance * sums.separations.max() / (sums.c * sums.radius_sums.sum())) ** 2
        ),
    ),
    Index(
        "gd",
        Text("Graded distance"),
        "mean(u₁ − u₂) − c / n",
        Best.HIGH,
        Text("How far each row's best cluster leads its second best."),
        lambda sums: (sums.margin - sums.c) / sums.n,
        acronym="GD",
    ),
    Index(
        "silhouette",
        Text("Silhouette"),
        "Σ (u₁ − u₂) s / Σ (u₁ − u₂)",
        Best.HIGH,
        Text(
            "How much nearer rows are to their own cluster than to the next; firm rows count most."
        ),
        IndexSums.silhouette,
        unfit_for=lambda run: None,
        votes=True,
    ),
    Index(
        "log_fhv",
        Text("Fuzzy hypervolume (log)"),
        "ln Σ √det F",
        Best.LOW,
        Text("The total volume that the clusters take up."),
        _log_hypervolume,
        unfit_for=_needs_covariances,
        fewest_clusters=1,
    ),
    Index(
        "sc",
        Text("SC"),
        "½ N(Kim) + ½ N(Σ u² D)",
        Best.LOW,
        Text("Overlap and spread in equal parts, each relative to its largest in the sweep."),
        of_sweep=_sc,
        unfit_for=_needs_own_distance,
        is_reconstruction=True,
    ),
    Index(
        "csd",
        Text("CSD"),
        "α N(J/n) + (1 − α) N(1/mean S) + 1 − mean u₁",
        Best.LOW,
        Text("Compactness, separation and clarity together; α is the weight of compactness."),
        of_sweep=lambda curves: _csd(curves, "mean_separation"),
        unfit_for=_needs_own_distance,
        is_reconstruction=True,
    ),
    Index(
        "csd_min",
        Text("Nearest-pair CSD"),
        "α N(J/n) + (1 − α) N(1/min S) + 1 − mean u₁",
        Best.LOW,
        Text("CSD with the separation of the two nearest centers."),
        of_sweep=lambda curves: _csd(curves, "least_separation"),
        unfit_for=_needs_own_distance,
        is_reconstruction=True,
    ),
    Index(
        "min_center_distance",
        Text("Nearest centers"),
        "min‖v_i − v_k‖",
        Best.CURVE,
        Text("As in Mfuzz: it drops sharply once a true cluster is split."),
        lambda sums: sums.separations.min(),
    ),
    Index(
        "sse",
        Text("Squared error (SSE)"),
        "Σ ‖x − v‖²",
        Best.CURVE,
        Text("The elbow curve: past the right number, more clusters gain little."),
        lambda sums: sums.error,
        unfit_for=_hard_only,
        fewest_clusters=1,
    ),
    Index(
        "sse_penalized",
        Text("SSE + λk"),
        "SSE + λ k",
        Best.LOW,
        Text("The squared error plus a price λ for each cluster. Automatic λ finds the elbow."),
        of_sweep=_penalized_error,
        unfit_for=_hard_only,
        fewest_clusters=1,
    ),
    Index(
        "calinski_harabasz",
        Text("Calinski–Harabasz"),
        "(SSB / (c − 1)) / (SSE / (n − c))",
        Best.HIGH,
        Text("The variance between clusters over the variance within them."),
        _calinski_harabasz,
        unfit_for=lambda run: None,
        votes=True,
        acronym="CH",
    ),
    Index(
        "davies_bouldin",
        Text("Davies–Bouldin"),
        "mean max (r_i + r_k) / ‖v_i − v_k‖",
        Best.LOW,
        Text("How close each cluster is to its most similar neighbor."),
        _davies_bouldin,
        unfit_for=_hard_only,
        votes=True,
        acronym="DB",
    ),
)

INDICES = {index.key: index for index in _DECLARED}


def indices_for(run: Run) -> list[Index]:
    return [index for index in _DECLARED if index.unfit_for(run) is None]


def indices_left_out(run: Run) -> dict[Text, list[Index]]:
    """By the reason why they do not apply."""
    left_out: dict[Text, list[Index]] = {}
    for index in _DECLARED:
        if reason := index.unfit_for(run):
            left_out.setdefault(reason, []).append(index)
    return left_out
