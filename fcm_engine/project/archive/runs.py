"""One run, with its model and its history, in a project file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from fcm_engine.choosing.indices import INDICES, TERMS, indices_for
from fcm_engine.compute.rows import Space
from fcm_engine.core.json_values import plain
from fcm_engine.methods.history import Attempt, Snapshot, Stage
from fcm_engine.methods.model import Model, Tree
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.methods.update_rule import Prototypes
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.project.archive.container import Damaged, Reader, Writer, require
from fcm_engine.project.archive.prototypes import (
    load_prototypes,
    load_update_rule,
    store_prototypes,
    store_update_rule,
)
from fcm_engine.project.archive.values import (
    checked,
    item_at,
    known,
    load_enum,
    load_finite,
    load_notices,
    load_number,
    load_options,
    store_notices,
    store_number,
    store_options,
)

_RULES = {"m_rule": ("auto", "mfuzz", "given"), "method_rule": ("auto",)}


def store_run(writer: Writer, folder: str, run: Run, preparation: int) -> None:
    """`preparation` is the number under which its matrix was stored."""
    model = run.model
    record = {
        "settings": store_options(run.settings),
        "preparation": preparation,
        "resolved": plain(dict(run.resolved)),
        "converged": bool(run.converged),
        "has_duplicates": bool(run.has_duplicates),
        "seconds": run.seconds,
        "scores": {key: store_number(value) for key, value in run.scores.items()},
        "terms": {key: store_number(value) for key, value in run.terms.items()},
        "notices": store_notices(run.fit_notices),
        "update_rule": store_update_rule(model.update_rule),
        "outlier_distance": model.outlier_distance,
        "has_tree": model.tree is not None,
        "attempts": [
            {
                "stage": attempt.stage.value,
                "update_rule": store_update_rule(attempt.update_rule),
                "snapshots": len(attempt.snapshots),
                "led_to_winner": bool(attempt.led_to_winner),
            }
            for attempt in run.attempts
        ],
    }
    writer.json(f"{folder}/run.json", record)
    snapshots = [snapshot for attempt in run.attempts for snapshot in attempt.snapshots]
    numbers = [(snapshot.iteration, snapshot.objective, snapshot.shift) for snapshot in snapshots]
    writer.array(f"{folder}/snapshots.npy", np.array(numbers, float))
    store_prototypes(
        writer, folder, [model.prototypes, *(snapshot.prototypes for snapshot in snapshots)]
    )
    writer.array(f"{folder}/space.npy", np.array([model.space.origin, model.space.unit]))
    writer.array(f"{folder}/columns.npy", model.space.columns)
    if model.tree:
        writer.array(f"{folder}/merges.npy", model.tree.merges)
        writer.array(f"{folder}/labels.npy", model.tree.labels)


def load_run(reader: Reader, folder: str, preparations: Sequence[Prepared]) -> Run:
    """Of one of the `preparations`."""
    record = reader.json(f"{folder}/run.json")
    settings = load_options(Settings, record["settings"])
    prepared = item_at(preparations, record["preparation"])
    c, d = settings.c, prepared.matrix.shape[1]
    space = _load_space(reader, folder, d)
    numbers = reader.array(f"{folder}/snapshots.npy", [None, 3], finite=False)
    fitted, *states = load_prototypes(reader, folder, len(numbers) + 1, c, d, len(space.columns))
    if fitted is None:
        raise Damaged
    model = Model(
        space=space,
        update_rule=load_update_rule(record["update_rule"], c),
        prototypes=fitted,
        outlier_distance=load_finite(record["outlier_distance"]),
        tree=_load_tree(reader, folder, prepared.fitted, c) if record["has_tree"] else None,
    )
    _check_usable(model, prepared, settings)
    resolved = {
        key: known(value, _RULES[key]) if key in _RULES else _load_resolved(value)
        for key, value in record["resolved"].items()
    }
    require(settings.definition.is_fuzzy == (resolved.get("m") == model.update_rule.membership.m))
    require(settings.definition.is_fuzzy or "m" not in resolved)
    run = Run(
        settings=settings,
        prepared=prepared,
        model=model,
        attempts=_load_attempts(record["attempts"], numbers, states, c),
        converged=checked(record["converged"], bool),
        resolved=resolved,
        fit_notices=load_notices(record["notices"]),
        has_duplicates=checked(record["has_duplicates"], bool),
        scores={known(key, INDICES): load_number(value) for key, value in record["scores"].items()},
        terms={key: load_number(value) for key, value in record["terms"].items()},
        seconds=load_finite(record["seconds"]),
    )
    # An index that is newer than the file has no value, but the run can still be compared.
    unscored = {index.key: np.nan for index in indices_for(run) if index.of_run}
    return replace(
        run, scores={**unscored, **run.scores}, terms={**dict.fromkeys(TERMS, np.nan), **run.terms}
    )


def _load_resolved(stored: Any) -> int | float:
    return stored if type(stored) is int else load_finite(stored)


def _load_space(reader: Reader, folder: str, d: int) -> Space:
    origin, unit = reader.array(f"{folder}/space.npy", [2, d])
    require((unit > 0).all())
    return Space(origin, unit, reader.positions(f"{folder}/columns.npy", d))


def _load_tree(reader: Reader, folder: str, prepared: Prepared, c: int) -> Tree:
    n = len(prepared.rows)
    merges = reader.array(f"{folder}/merges.npy", [n - 1, 4])
    labels = reader.array(f"{folder}/labels.npy", [n], "<i8")
    # Each row and each group is merged exactly once, and only after it was formed.
    require(np.array_equal(np.sort(merges[:, :2], axis=None), np.arange(2 * n - 2)))
    require((merges[:, :2].max(axis=1) < n + np.arange(n - 1)).all())
    require(((merges[:, 2:] >= 0) & (merges[:, 3:] <= n)).all())
    require(labels.min() >= 0 and labels.max() < c)
    return Tree(merges, prepared.matrix, labels)


def _check_usable(model: Model, prepared: Prepared, settings: Settings) -> None:
    """Refuses combinations that no method makes, for which the kernels have no code."""
    rule, method = model.update_rule.membership, settings.definition
    require(not prepared.has_gaps or (method.handles_gaps and model.prototypes.covariances is None))
    require(not (rule.noise and rule.typicality))
    require(method.resists_outliers or not (rule.noise or rule.typicality))
    require(method.logarithmic_distance == (model.prototypes.priors is not None))
    with np.errstate(all="ignore"):
        geometry = model.geometry()
    parts = (geometry.centers, geometry.factors, geometry.offsets)
    require(all(part is None or np.isfinite(part).all() for part in parts))


def _load_attempts(
    stored: Any, numbers: np.ndarray, states: list[Prototypes | None], c: int
) -> tuple[Attempt, ...]:
    counts = [checked(attempt["snapshots"], int) for attempt in stored]
    require(min(counts) > 0 and sum(counts) == len(numbers))
    require(((numbers[:, 0] >= 0) & (numbers[:, 0] < 2**31)).all())
    snapshots = (
        Snapshot(int(iteration), state, objective, shift)
        for (iteration, objective, shift), state in zip(numbers.tolist(), states, strict=True)
    )
    return tuple(
        Attempt(
            load_enum(Stage, attempt["stage"]),
            load_update_rule(attempt["update_rule"], c),
            tuple(islice(snapshots, count)),
            checked(attempt["led_to_winner"], bool),
        )
        for attempt, count in zip(stored, counts, strict=True)
    )
