"""Every later version must open these files. Never write them again.

The JSON file beside each project holds the `contents` that the release which saved it showed.
"""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from fcm_engine import export_results, load_project, predict, save_project
from fcm_engine.core.json_values import plain

DATA = Path(__file__).parents[2] / "data"
NAMES = ("survey", "picture", "raster")


def contents(project):
    """What a person sees of the project, as JSON."""
    return plain(
        {
            "shown": project.runs.index(project.shown),
            "table": of_table(project.table),
            "source": of_table(project.source),
            "steps": [[step.key, step.enabled] for step in project.steps],
            "settings": project.settings.changed(),
            "plan": project.plan.changed(),
            "sweeping": project.sweeping,
            "figure_style": asdict(project.figure_style),
            "figure_titles": dict(project.figure_titles),
            "least_area": project.least_area,
            "runs": [of_run(run, project.annotations_of(run)) for run in project.runs],
            "sweeps": [of_sweep(sweep, project.runs) for sweep in project.sweeps],
        }
    )


def of_table(table):
    labels = table.picture and table.picture.true_labels
    return {
        "name": table.name,
        "rows": len(table.frame),
        "roles": {name: assigned.role.value for name, assigned in table.roles.items()},
        "sums": table.frame.select_dtypes("number").astype(float).sum().to_dict(),
        "levels": dict(table.levels),
        "descriptions": dict(table.descriptions),
        "crs": table.reading.crs,
        "grid": table.raster and [table.raster.height, table.raster.width, table.raster.affine],
        "true_labels": labels and np.bincount(labels.codes.ravel()),
    }


def of_run(run, annotations):
    partition, prepared = run.partition(), run.prepared
    return {
        "method": run.settings.method,
        "objective": run.objective,
        "rows": [len(prepared.rows), len(prepared.fitted.rows), prepared.rows.sum()],
        "columns": prepared.transform.columns,
        "smoothing": prepared.smoothing and prepared.smoothing.strength,
        "notices": [notice.kind for notice in (*prepared.notices, *run.fit_notices)],
        "labels": "".join(map(str, partition.labels + 1)),
        "first_row": partition.shares[0],
        "names": [annotations.names.get(k) for k in range(run.c)],
        "colors": [annotations.colors.get(k) for k in range(run.c)],
        "core_threshold": annotations.core_threshold,
        "stability": annotations.stability and annotations.stability.scores,
    }


def of_sweep(sweep, runs):
    return {
        "recommended": runs.index(sweep.recommended_run),
        "offers": [runs.index(run) for run in sweep.alternatives],
        "confidence": sweep.confidence and sweep.confidence.name,
        "has_method_reason": sweep.method_reason is not None,
        "has_structure": sweep.structure and sweep.structure.found,
        "picks": [dict(verdict.picks) for verdict in sweep.verdicts.values()],
    }


def assert_same(now, then, place="project"):
    if isinstance(then, dict):
        assert list(now) == list(then), place
        for key in then:
            assert_same(now[key], then[key], f"{place}.{key}")
    elif isinstance(then, list):
        for k, (item, earlier) in enumerate(zip(now, then, strict=True)):
            assert_same(item, earlier, f"{place}[{k}]")
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-5, abs=1e-6), place
    else:
        assert now == then, place


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole_without_todays_vote_and_saves_again(name, monkeypatch, tmp_path):
    monkeypatch.setattr("fcm_engine.choosing.series.judge", None)
    expected = json.loads((DATA / f"version_2_{name}.json").read_text("utf-8"))
    project = load_project(DATA / f"version_2_{name}.fcmw")
    assert_same(contents(project), expected)
    assert export_results(project, tmp_path)
    save_project(project, tmp_path / "again.fcmw")
    assert_same(contents(load_project(tmp_path / "again.fcmw")), expected)


def test_its_steps_and_categories_still_place_the_rows_as_read():
    project = load_project(DATA / "version_2_survey.fcmw")
    run = project.shown
    placed = predict(run, project.source).partition.shares  # The stacked file's rows come last.
    assert placed == pytest.approx(run.partition().shares[: len(placed)])
