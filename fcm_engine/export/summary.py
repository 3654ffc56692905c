"""A run's settings and outcome as plain values, for summary.json."""

from dataclasses import asdict
from typing import Any

from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.json_values import plain
from fcm_engine.core.options import options_of
from fcm_engine.explain.agreement import known_classes
from fcm_engine.methods.partition import NOISE, Partition
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.project.project import Project
from fcm_engine.steps.derived import stages_of
from fcm_engine.version import __version__


def resolved_settings(run: Run) -> dict[str, Any]:
    """The settings that the method uses, with what the automatic ones came to."""
    used = {n: getattr(run.settings, n) for n in options_of(Settings) if run.settings.applies(n)}
    resolved = {name: value for name, value in run.resolved.items() if name != "method_rule"}
    return {
        **used,
        "scale": run.scale,
        "smooth": run.smooth,
        "missing": run.prepared.transform.missing,
        **resolved,
    }


def summarize(project: Project, run: Run, partition: Partition) -> dict[str, Any]:
    """Holds no time and no path, so that the same result gives the same file."""
    table, annotations = project.table_of(run), project.annotations_of(run)
    settings, codings = resolved_settings(run), run.prepared.transform.codings
    summary = {
        "version": __version__,
        "table": table.name,
        "method": run.settings.method,
        "c": run.c,
        "m": run.m,
        "features": run.prepared.transform.features,
        **settings,
        "column_weights": dict(run.settings.column_weights),
        "kinds": {name: coding.levels.kind for name, coding in codings.items()},
        "levels": {name: dict(coding.levels.meanings) for name, coding in codings.items()},
        "reading": table.reading.changed() | {"roles": {n: r.role for n, r in table.roles.items()}},
        "table_rows": len(table.frame),
        "clustered_rows": len(run.prepared.rows),
        "objective": run.objective,
        "converged": run.converged,
        "iterations": run.attempts[-1].snapshots[-1].iteration,
        "sizes": partition.sizes,
        "scores": dict(run.scores),
        "notices": [str(notice) for notice in (*table.notices, *table.doubts, *run.notices)],
    }
    if sentences := [str(text) for stage in stages_of(table) for text in stage.sentences()]:
        summary["steps"] = sentences
    if reason := project.method_reason(run):
        summary["method_reason"] = str(reason)
    if run.prepared.far_in is not None:
        summary["far_rows"] = run.prepared.far.sum()
    if partition.noise is not None:
        summary["noise_size"] = (partition.labels == NOISE).sum()
    if annotations.has_names:
        summary["cluster_names"] = [annotations.name(cluster) for cluster in range(run.c)]
    if annotations.core_threshold is not None:
        summary["core_threshold"] = annotations.core_threshold
    if annotations.stability is not None:
        summary["stability"] = annotations.stability.scores
    if classes := known_classes(table, run, partition.labels):
        summary["class_column"] = classes.column
        summary["accuracy"] = classes.agreement.accuracy
        summary["adjusted_rand"] = classes.agreement.adjusted_rand
        if classes.are_pixels:
            summary["dice"] = dict(zip(classes.names, classes.agreement.dice, strict=True))
    if sweep := project.sweep_of(run):
        summary["sweep"] = _of_sweep(sweep)
    return plain(summary)


def _of_sweep(sweep: Sweep) -> dict[str, Any]:
    return {
        **asdict(sweep.plan),
        "cs": sweep.cs,
        "deciding": sweep.verdict.voters,
        "recommended": sweep.recommended,
        "basis": sweep.verdict.basis.value,
        "confidence": sweep.confidence and sweep.confidence.name.lower(),
        "alternatives": [
            {"c": run.c, "method": run.settings.method, "description": str(sweep.describe(run))}
            for run in sweep.alternatives
        ],
        "runner_up": sweep.verdict.runner_up,
        "picks": sweep.picks,
        "degenerate": sorted(sweep.verdict.degenerate),
        "has_structure": sweep.structure.found if sweep.structure else None,
        "failures": [
            {"series": series.title, "c": c, "reason": str(series.failures[c])}
            for series in sweep.series
            for c in sorted(series.failures)
        ],
    }
