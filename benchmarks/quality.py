"""Measures how good the answers are, and prints each figure beside its goal.

    python benchmarks/quality.py [FOLDER] [--only NAME ...] [--seed N]

FOLDER is searched for the public tables that cannot ship with the project: s1.csv, s2.csv, a1.csv,
a3.csv, unbalance.csv, crabs.csv, mfuzz_yeast_table.txt and water_treatment.data.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.goals import choice, optimum, robustness, shapes, structure
from benchmarks.goals.figures import Trials

GOALS = {
    "optimum": optimum.best_known,
    "collapse": optimum.collapse,
    "choice": choice.recommended_c,
    "shrinkage": shapes.shrinkage,
    "gath-geva": shapes.gath_geva,
    "outliers": robustness.outliers,
    "outlier-sweeps": robustness.outlier_sweeps,
    "gaps": robustness.gaps,
    "structure": structure.structure,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", choices=GOALS, default=list(GOALS), metavar="NAME")
    parser.add_argument("--seed", type=int, default=0, help="another seed draws other tables")
    arguments = parser.parse_args()
    missed = 0
    for name in arguments.only:
        print(f"\n{name}")
        for figure in GOALS[name](Trials(arguments.seed, arguments.folder)):
            print(figure, flush=True)
            missed += not figure.is_met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
