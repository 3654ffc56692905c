"""Prints the speed figures. Needs the `bench` extra and a machine that does nothing else."""

import argparse
import os
import platform
import time
from importlib import import_module

PARTS = ("iteration", "waiting", "window", "growth", "steps", "pictures")


def _processor_time() -> float:
    """Of this process and of those that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    meaning = f"some of: {', '.join(PARTS)}; by default all. growth.reading is a part of growth"
    parser.add_argument("parts", nargs="*", help=meaning)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    arguments = parser.parse_args()
    parts = arguments.parts or PARTS
    if unknown := {part.partition(".")[0] for part in parts} - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    # The peers get the BLAS kernel that suits this processor, not one pinned for compatibility.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    if arguments.cpu:
        import_module("timing").clock = _processor_time
    for part in parts:
        name, _, function = part.partition(".")
        module = import_module(name)
        print(f"\n{module.__doc__.splitlines()[0]}")
        for result in getattr(module, function or "results")():
            print(result, flush=True)


if __name__ == "__main__":
    main()
