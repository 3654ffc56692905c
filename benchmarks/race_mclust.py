"""Races the whole first Run against R's mclust, which also chooses the shapes and c by itself.

    python benchmarks/race_mclust.py FOLDER_OR_FILE ...

Needs Rscript with mclust. It gets our prepared matrix and its own defaults, for c = 2..10. Above
50 columns it tries only diagonal and shared covariances, and it is stopped after a minute.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from timing import csv_files, settled_seconds

from fcm_engine import Settings, read_table, sweep_table
from fcm_engine.reading.table import Table

_PATIENCE = 60  # seconds
_MCLUST = """
suppressMessages(library(mclust))
x <- as.matrix(read.table(commandArgs(TRUE)[1]))
models <- if (ncol(x) > 50) c("EII", "VII", "EEI", "VEI", "EVI", "VVI", "EEE")
cat(system.time(Mclust(x, G = 2:10, modelNames = models, verbose = FALSE))[["elapsed"]])
"""


def mclust_seconds(matrix: np.ndarray) -> float:
    """Without R's start and the reading."""
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder, "rows.txt"), matrix)
        try:
            command = ["Rscript", "-e", _MCLUST, str(path)]
            return float(subprocess.check_output(command, timeout=_PATIENCE))
        except subprocess.TimeoutExpired:
            return _PATIENCE


def race(table: Table) -> str:
    matrix = sweep_table(table, Settings()).recommended_run.prepared.matrix
    ours = settled_seconds(lambda: sweep_table(table, Settings()).check_structure())
    peer = mclust_seconds(matrix)
    over = "over " if peer == _PATIENCE else ""
    shape = "{:,} × {}".format(*matrix.shape)
    return f"{shape} | {ours:.2f} | {over}{peer:.1f} | {over}{peer / ours:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("places", nargs="+", type=Path, metavar="FOLDER_OR_FILE")
    print("| Table | First Run, s | mclust, s | Times faster |\n|---|---|---|---|")
    for path in csv_files(parser.parse_args().places):
        print(f"| {path.stem}, {race(read_table(path))} |", flush=True)


if __name__ == "__main__":
    main()
