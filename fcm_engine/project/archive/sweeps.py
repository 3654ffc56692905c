"""Sweeps and their recommendations in a project file. They refer to runs by position."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from fcm_engine.choosing.indices import INDICES
from fcm_engine.choosing.plan import Plan
from fcm_engine.choosing.series import Series
from fcm_engine.choosing.structure import Structure
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.choosing.verdict import Basis, Confidence, Verdict
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.project.archive.container import require
from fcm_engine.project.archive.values import (
    checked,
    item_at,
    known,
    load_enum,
    load_number,
    load_options,
    load_text,
    store_number,
    store_options,
    store_text,
)


def store_sweep(sweep: Sweep, positions: Mapping[Run, int]) -> dict[str, Any]:
    """With its verdicts, since a later version may vote otherwise."""
    structure = sweep.structure
    return {
        "settings": store_options(sweep.settings),
        "plan": store_options(sweep.plan),
        "series": [
            {
                "settings": store_options(series.settings),
                "runs": [positions[series.runs[c]] for c in sorted(series.runs)],
                "failures": {c: store_text(series.failures[c]) for c in sorted(series.failures)},
                "verdict": _store_verdict(sweep.verdicts[series]) if series.runs else None,
            }
            for series in sweep.series
        ],
        "method_reason": sweep.method_reason and store_text(sweep.method_reason),
        "is_finished": sweep.is_finished,
        "structure": structure
        and {
            "silhouette": store_number(structure.silhouette),
            "reference": store_number(structure.reference),
        },
    }


def _store_verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "scores": {key: list(map(store_number, curve)) for key, curve in verdict.scores.items()},
        "picks": dict(verdict.picks),
        "degenerate": sorted(verdict.degenerate),
        "recommended": verdict.recommended,
        "runner_up": verdict.runner_up,
        "voters": verdict.voters,
        "could_go_on": bool(verdict.could_go_on),
        "basis": verdict.basis.value,
        "others": verdict.others,
        "confidence": verdict.confidence and verdict.confidence.name,
    }


def _load_verdict(stored: Any, cs: list[int]) -> Verdict:
    def tried(c: Any) -> int:
        require(checked(c, int) in cs)
        return c

    scores = {
        known(key, INDICES): list(map(load_number, curve))
        for key, curve in stored["scores"].items()
    }
    require(set(stored["voters"]) <= stored["picks"].keys() <= scores.keys())
    level = stored["confidence"]
    return Verdict(
        scores=pd.DataFrame(scores, index=pd.Index(cs, name="c")),
        picks={key: tried(c) for key, c in stored["picks"].items()},
        degenerate=frozenset(map(tried, stored["degenerate"])),
        recommended=tried(stored["recommended"]),
        runner_up=None if stored["runner_up"] is None else tried(stored["runner_up"]),
        voters=tuple(stored["voters"]),
        could_go_on=checked(stored["could_go_on"], bool),
        basis=load_enum(Basis, stored["basis"]),
        others=tuple(map(tried, stored["others"])),
        confidence=None if level is None else Confidence[known(level, Confidence.__members__)],
    )


def load_sweep(stored: Any, runs: Sequence[Run]) -> Sweep:
    structure = None
    if (found := stored["structure"]) is not None:
        structure = Structure(load_number(found["silhouette"]), load_number(found["reference"]))
    series = tuple(_load_series(entry, runs) for entry in stored["series"])
    plan = load_options(Plan, stored["plan"])
    verdicts = {
        (one, plan): _load_verdict(entry["verdict"], sorted(one.runs))
        for one, entry in zip(series, stored["series"], strict=True)
        if one.runs
    }
    require(verdicts)
    reason = stored["method_reason"]
    return Sweep(
        settings=load_options(Settings, stored["settings"]),
        plan=plan,
        series=series,
        structure=structure,
        method_reason=None if reason is None else load_text(reason),
        is_finished=checked(stored["is_finished"], bool),
        saved_verdicts=verdicts,
    )


def _load_series(stored: Any, runs: Sequence[Run]) -> Series:
    own = [item_at(runs, position) for position in stored["runs"]]
    failures = {int(c): load_text(reason) for c, reason in stored["failures"].items()}
    require(all(1 <= c <= 1000 for c in failures))
    return Series(load_options(Settings, stored["settings"]), {run.c: run for run in own}, failures)
