"""Each table step on 100,000 and on a million rows of 10 number columns."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from timing import Result, seconds, spelled

import fcm_engine as fcm
from fcm_engine.reading.table import Table


def _counts(rows: int, columns: int) -> Table:
    rng = np.random.default_rng(0)
    names = [f"t{k // 2}_rep{k % 2 + 1}" for k in range(columns)]
    frame = pd.DataFrame(rng.lognormal(3, 1.5, (rows, columns)).round(), columns=names)
    numbers = pd.Series(np.arange(rows))
    frame.insert(0, "gene", "g" + numbers.astype(str))
    frame.insert(1, "subject", "s" + (numbers // 10).astype(str))
    frame.insert(2, "visit", "v" + (numbers % 10).astype(str))
    return fcm.table_from_frame(frame, "counts").with_roles({"visit": "ignored"})


def _times(rows: int) -> dict[str, float]:
    table = _counts(rows, 10)
    steps = {
        "Keep rows by value": fcm.KeepRows('t0_rep1 >= 5 and visit != "v3"'),
        "Keep rows by level": fcm.KeepLevels("visit", ["v1", "v2", "v5"]),
        "Keep rows by the names of 1%": fcm.KeepNames([f"G{k}" for k in range(0, rows, 100)]),
        "Keep rows by least mean": fcm.KeepMean(30),
        "Keep rows by least spread": fcm.KeepSpread(30),
        "Keep the rows that vary most": fcm.KeepMostVarying(),
        "Compute a column": fcm.Compute("ratio = log2((t1_rep1 + 1) / (t0_rep1 + 1))"),
        "Rename columns": fcm.Rename({"t0_rep1": "first"}),
        "Normalize by median ratios": fcm.Normalize("ratios"),
        "Normalize by totals": fcm.Normalize("totals"),
        "Take log2(x + 1)": fcm.Log2(),
        "Combine replicates by mean": fcm.CombineReplicates("mean"),
        "Combine replicates by median": fcm.CombineReplicates("median"),
        "Take centered log-ratios": fcm.LogRatios(),
        "Take z-scores within groups": fcm.ZScoresWithin("visit"),
        "Long to wide, all 10 columns": fcm.Widen("subject", "visit", table.features),
        "Stack as many rows again": fcm.Stack([table]),
    }
    cases = [(work, table, step) for work, step in steps.items()]
    # A table has at most 100,000 columns, so the same number of cells is turned in another shape.
    cases.append(("Transpose a tenth of the rows × 100", _counts(rows // 10, 100), fcm.Transpose()))
    return {
        work: seconds(partial(fcm.apply_steps, source, [step]), 3) for work, source, step in cases
    }


def results() -> Iterator[Result]:
    usual = _times(100_000)
    for work, large in _times(1_000_000).items():
        yield Result(work, f"{spelled(usual[work])} → {spelled(large)}", "1 s", large < 1)
