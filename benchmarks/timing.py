"""What the speed benchmarks share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

clock = time.perf_counter
_WORTH_REPEATING = 1.0  # seconds


@dataclass(frozen=True)
class Result:
    work: str
    measured: str
    goal: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        goal = self.goal and f"  [goal: {self.goal}{'' if self.is_met else '; MISSED'}]"
        return f"{self.work:<62} {self.measured}{goal}"


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best of the repeats, since a busy machine only ever adds time."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def settled_seconds(work: Callable[[], object]) -> float:
    """After a pause; the best of three, if it is quick."""
    time.sleep(0.2)  # Idle BLAS and OpenMP threads spin for a while and would slow the next one.
    first = seconds(work)
    return min(first, seconds(work, 2)) if first < _WORTH_REPEATING else first


def csv_files(places: list[Path]) -> list[Path]:
    """The given files, and those in the given folders."""
    inside = (sorted(place.glob("*.csv")) if place.is_dir() else [place] for place in places)
    return [path for paths in inside for path in paths]


def spelled(duration: float) -> str:
    return f"{duration:.3g} s" if duration >= 1 else f"{1000 * duration:.3g} ms"


def against(work: str, ours: float, peers: dict[str, float], goal: float) -> Result:
    """`goal` is how many times faster than the fastest peer this should be."""
    ratio = min(peers.values()) / ours
    others = ", ".join(f"{name} {spelled(duration)}" for name, duration in peers.items())
    return Result(work, f"{ratio:5.3g}× ({spelled(ours)}; {others})", f"{goal:.2g}×", ratio >= goal)


def blobs(rows: int, columns: int, clusters: int, spacing: float = 3, seed: int = 0) -> np.ndarray:
    """Clusters of unit variance around centers that are drawn with deviation `spacing`."""
    rng = np.random.default_rng(seed)
    centers = rng.normal(scale=spacing, size=(clusters, columns))
    table = rng.normal(size=(rows, columns))
    for start in range(0, rows, 100_000):  # in pieces, so that peak memory is the table's own
        piece = table[start : start + 100_000]
        piece += centers[rng.integers(clusters, size=len(piece))]
    return table
