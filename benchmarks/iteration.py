"""One iteration beside the peers. Set-up is taken out by timing a long and a short run."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import skfuzzy
from sklearn.cluster import KMeans as PeerKMeans
from sklearn.mixture import GaussianMixture
from timing import Result, against, blobs
from tribbleclustering import cfcm
from tribbleclustering import fcm as numpy_fcm

from fcm_engine import FCM, MFCM, KMeans

_SHAPES = (
    (1_000_000, 10, 8, 2.0, 20),
    (1_000_000, 10, 8, 1.4, 10),
    (100_000, 50, 20, 2.0, 10),
    (100_000, 50, 20, 1.4, 10),
    (5_000, 500, 10, 2.0, 4),
    (5_000, 500, 10, 1.4, 4),
)


def per_iteration(run: Callable[[int], int], longer: int) -> float:
    """`run(limit)` returns how many iterations it really made."""

    def timed(limit: int) -> tuple[float, int]:
        start = time.perf_counter()
        made = run(limit)
        return time.perf_counter() - start, made

    time.sleep(0.3)  # Idle BLAS and OpenMP threads spin for a while and would slow the next one.
    (short, few), (long, many) = (min(timed(n) for _ in range(3)) for n in (2, 2 + longer))
    return (long - short) / (many - few)


def _ours(make: Callable[..., FCM | MFCM | KMeans], table: np.ndarray, limit: int) -> int:
    return make(max_iter=limit, tol=0).fit(table).n_iter_


def _fuzzy(rows: int, columns: int, c: int, m: float, goal: int) -> Result:
    table = blobs(rows, columns, c, spacing=0.7)  # overlapping, so that no peer converges early
    start = table[:c] + 0.1

    compiled = partial(cfcm.fuzzy_c_means, table, c, m, initial_guess=start)
    plain = partial(numpy_fcm.fuzzy_c_means, table, c, m, initial_guess=start)
    peers = {
        "scikit-fuzzy": per_iteration(lambda k: skfuzzy.cmeans(table.T, c, m, 0, k, seed=0)[5], 5),
        "tribble-clustering": min(
            per_iteration(lambda k: compiled(max_iter=k)[2], 5),
            per_iteration(lambda k: plain(max_iter=k).n_iter_, 5),
        ),
    }
    ours = per_iteration(
        partial(_ours, partial(FCM, c, m=m, init=start, accelerate=False), table), 40
    )
    return against(f"FCM, {rows:,} × {columns}, c = {c}, m = {m:g}", ours, peers, goal)


def results() -> Iterator[Result]:
    warnings.filterwarnings("ignore", message=".*did not converge")
    for shape in _SHAPES:
        yield _fuzzy(*shape)

    table = blobs(1_000_000, 10, 8, spacing=0.7)
    start = table[:8] + 0.1
    mixture = partial(GaussianMixture, 8, tol=0, init_params="random_from_data", random_state=0)
    peer = per_iteration(lambda limit: mixture(max_iter=limit).fit(table).n_iter_, 3)
    ours = per_iteration(
        partial(_ours, partial(MFCM, 8, m=2, init=start, accelerate=False), table), 20
    )
    yield against("M-FCM, 1,000,000 × 10, c = 8", ours, {"GaussianMixture": peer}, 20)

    for rows, columns, c in ((1_000_000, 10, 8), (100_000, 50, 20)):
        table = blobs(rows, columns, c, spacing=0.3)
        lloyd = partial(PeerKMeans, c, init=table[:c], n_init=1, tol=0)
        peer = per_iteration(lambda k, fit=lloyd, x=table: fit(max_iter=k).fit(x).n_iter_, 20)
        ours = per_iteration(partial(_ours, partial(KMeans, c, init=table[:c]), table), 20)
        yield against(
            f"k-means, {rows:,} × {columns}, c = {c}", ours, {"scikit-learn": peer}, 1 / 1.5
        )
