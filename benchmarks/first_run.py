"""Scores the first Run, with no options, against the known classes of real tables.

    python benchmarks/first_run.py FOLDER_OR_FILE ... [--seed N]

Each CSV needs a column named `class`. The score is the adjusted Rand index (ARI) of the recommended
run, and of the best run on offer.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

import pandas as pd
from timing import csv_files

sys.path.insert(0, str(Path(__file__).parents[1]))

from fcm_engine import Settings, known_classes, read_table, sweep_table


def score(path: Path, seed: int) -> dict[str, Any] | None:
    table = read_table(path)
    if "class" not in table.frame:
        return None
    began = time.process_time()
    sweep = sweep_table(table, Settings(seed=seed))
    seconds = time.process_time() - began
    scores = [
        known_classes(run.table, run, run.partition().labels).agreement.adjusted_rand
        for run in sweep.alternatives
    ]
    return {
        "table": path.stem,
        "method": sweep.recommended_run.settings.method,
        "classes": table.frame["class"].nunique(),
        "offers": "/".join(str(run.c) for run in sweep.alternatives),
        "confidence": sweep.confidence.name.lower(),
        "first": scores[0],
        "best": max(scores),
        "cpu_seconds": seconds,
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("places", nargs="+", type=Path, metavar="FOLDER_OR_FILE")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    paths = csv_files(arguments.places)
    results = pd.DataFrame(filter(None, (score(path, arguments.seed) for path in paths)))
    if results.empty:
        parser.error("no table has a column named class")
    print(results.round(2).to_string(index=False))
    print(results.groupby("confidence")["first"].agg(["count", "mean"]).round(2))
    first, best = results["first"].mean(), results["best"].mean()
    print(f"Mean ARI of {len(results)} tables: first Run {first:.3f}, best offer {best:.3f}")


if __name__ == "__main__":
    main()
