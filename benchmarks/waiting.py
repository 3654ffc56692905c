"""What users wait for: ten million rows, reading, and the command."""

import multiprocessing
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import Result, against, blobs, seconds, spelled

from fcm_engine import FCM, read_table

_PANDAS_ROUND_TRIP = (
    "import sys, pandas; pandas.read_csv(sys.argv[1]).to_csv(sys.argv[2], index=False)"
)


def _fit_alone(rows: int) -> tuple[float, float]:
    """Seconds, and the process's peak memory over that of the input and the memberships."""
    table = blobs(rows, 10, 8, seed=1)
    FCM(8).fit(table[:20_000])
    duration = seconds(lambda: FCM(8).fit(table), 3)
    unit = 1 if sys.platform == "darwin" else 1024
    return duration, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / (8 * rows * 18)


def ten_million() -> Iterator[Result]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        (small, _), (large, memory) = process.map(_fit_alone, (1_000_000, 10_000_000))
    times = f"{large / small:5.1f}× ({spelled(large)}; {spelled(small)})"
    yield Result("Fit of 10,000,000 × 10 over 1,000,000 × 10", times, "≤ 12×", large <= 12 * small)
    yield Result(
        "Its peak memory over input plus memberships", f"{memory:5.2f}×", "≤ 2×", memory <= 2
    )


def files() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path, out = Path(folder, "table.csv"), Path(folder, "out")
        frame = pd.DataFrame(blobs(1_000_000, 10, 8).round(6), columns=list("abcdefghij"))
        labelled = frame.assign(
            id=range(len(frame)), site=np.where(frame["a"] > 0, "north", "south")
        )
        whole = (100 * frame).astype(int)
        variants = {", with an id and a text column": labelled, ", whole numbers": whole, "": frame}
        for name, content in variants.items():
            content.to_csv(path, index=False)
            # By turns, so that a slow spell of the machine falls on both.
            readers = (partial(read_table, path), partial(pd.read_csv, path))
            ours, peer = np.min([[seconds(read) for read in readers] for _ in range(7)], axis=0)
            yield against(f"Reading 1,000,000 × 10{name}", ours, {"pandas": peer}, 1 / 1.5)

        def run(*arguments: object) -> float:
            command = [sys.executable, *map(str, arguments)]
            return seconds(partial(subprocess.run, command, check=True, capture_output=True), 2)

        peer = run("-c", _PANDAS_ROUND_TRIP, path, Path(folder, "copy.csv"))
        ours = run("-m", "fcm_engine.cli", "run", path, "-c", 8, "--out", out)
        yield against(
            "fcm run, 1,000,000 × 10, file to files", ours, {"read_csv + to_csv": peer}, 1
        )


def results() -> Iterator[Result]:
    for part in (ten_million, files):
        yield from part()
