"""Races the sweeps and the whole first Run against bare fits of two peers, for c = 2..10.

    python benchmarks/race.py [FOLDER_OR_FILE ...] [--large]

Generated tables come first, then the given CSV files. Needs the `bench` extra and a machine that
does nothing else. The peers get our prepared matrix, and tribble-clustering our m; each makes one
fit for each c, with its own defaults. Our times include preparation, the search and all indices.
"""

import argparse
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

# The peers get the BLAS kernel that suits this processor, not one pinned for compatibility.
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)
sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
import pandas as pd
from sklearn.mixture import GaussianMixture
from timing import blobs, csv_files, settled_seconds
from tribbleclustering import cfcm

from fcm_engine import Plan, Settings, read_table, sweep_table, table_from_frame
from fcm_engine.reading.table import Table

CS = range(2, 11)
_PLAN = Plan(cs=CS, grow=False)
GOAL = 2  # times faster
_GENERATED = (
    ("overlapping", 2_000, 10),
    ("skewed", 2_000, 30),
    ("correlated", 2_000, 60),
    ("overlapping", 20_000, 12),
    ("correlated", 20_000, 30),
)
_LARGE = (("skewed", 20_000, 60), ("correlated", 200_000, 12))


def generated(kind: str, rows: int, columns: int) -> Table:
    """Five clusters whose centers lie about four deviations apart."""
    points = blobs(rows, columns, 5, spacing=3 / columns**0.5)
    if kind == "correlated":
        mixing = np.random.default_rng(1).normal(size=(columns, columns)) / columns**0.5
        points = points @ (np.eye(columns) + mixing)
    elif kind == "skewed":
        points = np.exp(points / 3)
    return table_from_frame(pd.DataFrame(points, columns=[f"v{k}" for k in range(columns)]))


def tables(places: list[Path], with_large: bool) -> Iterator[tuple[str, Table]]:
    for kind, rows, columns in _GENERATED + (_LARGE if with_large else ()):
        yield kind, generated(kind, rows, columns)
    for path in csv_files(places):
        yield path.stem, read_table(path)


def first_run(table: Table) -> None:
    sweep_table(table, Settings()).check_structure()


def race(table: Table) -> tuple[str, list[tuple[float, float]]]:
    """The prepared shape; and our seconds and the peers' for FCM, M-FCM and the first Run."""
    run = sweep_table(table, Settings(method="fcm"), Plan(cs=[2])).recommended_run
    matrix, m = np.array(run.prepared.matrix, float), run.m
    bare_fcm = settled_seconds(
        lambda: [cfcm.fuzzy_c_means(matrix, c, m, random_state=0) for c in CS]
    )
    mixtures = settled_seconds(lambda: [GaussianMixture(c, random_state=0).fit(matrix) for c in CS])
    fcm = settled_seconds(lambda: sweep_table(table, Settings(method="fcm"), _PLAN).recommended)
    mfcm = settled_seconds(lambda: sweep_table(table, Settings(method="mfcm"), _PLAN).recommended)
    whole = settled_seconds(lambda: first_run(table))
    pairs = [(fcm, bare_fcm), (mfcm, mixtures), (whole, bare_fcm + mixtures)]
    return "{:,} × {}".format(*matrix.shape), pairs


def wide_tables() -> Iterator[str]:
    """Where no peer is raced."""
    tall, flat = generated("overlapping", 2000, 300), generated("overlapping", 30, 20_000)
    mfcm = settled_seconds(lambda: sweep_table(tall, Settings(method="mfcm"), _PLAN).recommended)
    yield f"M-FCM sweep, 2,000 × 300: {mfcm:.2f}"
    yield f"First Run, 30 × 20,000: {settled_seconds(lambda: first_run(flat)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("places", nargs="*", type=Path, metavar="FOLDER_OR_FILE")
    parser.add_argument("--large", action="store_true", help="two more tables, four more minutes")
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", module="sklearn")
    race(generated("correlated", 200, 4))  # loads the kernels and the peers
    print("Seconds: ours, the peer's, and how many times faster we are\n")
    print("| Table | FCM sweep; tribble-clustering | M-FCM sweep; mixtures | First Run; both |")
    print("|---|---|---|---|")
    met = []
    for name, table in tables(arguments.places, arguments.large):
        shape, pairs = race(table)
        cells = (f"{ours:.2f}; {peer:.2f} ({peer / ours:.2g}×)" for ours, peer in pairs)
        print(f"| {name}, {shape} | {' | '.join(cells)} |", flush=True)
        met.append([peer >= GOAL * ours for ours, peer in pairs])
    print(f"| {GOAL}× or more, of {len(met)} | {' | '.join(map(str, np.sum(met, axis=0)))} |")
    print("", *wide_tables(), sep="\n")


if __name__ == "__main__":
    main()
