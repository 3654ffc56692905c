"""What the user's edits make of a project, in which the columns' roles choose the features."""

from dataclasses import replace
from typing import Any

import numpy as np

from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.automatic.steps import parts_in
from fcm_engine.prepare.automatic_parts import without
from fcm_engine.prepare.settings import with_columns
from fcm_engine.project.project import Project, with_chosen_features
from fcm_engine.reading.table import Table
from fcm_gui.state.pending_settings import next_settings

_WEIGHING = ("deciding", "alpha", "penalty")  # the options of a plan that only weigh finished runs


def with_settings_changed(project: Project, sweeping: bool, **changes: Any) -> Project:
    """The project itself if nothing changes."""
    settings = replace(project.settings, **changes)
    if settings.weight_column != project.settings.weight_column:
        settings = replace(settings, columns=None)
    if "automatic" in changes and "expression" in parts_in(project.table) - {*settings.automatic}:
        settings = replace(settings, rows=None)  # Rows return, and the numbers mean others.
    if (settings, sweeping) == (project.settings, project.sweeping):
        return project
    edited = replace(project, settings=settings, sweeping=sweeping)
    if "columns" in changes:
        edited = with_settings(edited, settings)
    if not isinstance(changes.get("init", ""), str):
        edited = _with_typed_centers(edited)
    return _without_stale_centers(edited)


def with_plan_changed(project: Project, sweeping: bool, **changes: Any) -> Project:
    """The project itself if nothing changes. The shown sweep takes a new weighing at once."""
    plan, edited = replace(project.plan, **changes), project
    if sweep := project.sweep_of(project.shown):
        weighed = replace(sweep.plan, **{k: changes[k] for k in _WEIGHING if k in changes})
        if weighed != sweep.plan:
            edited = with_sweep_changed(project, sweep, plan=weighed)
    if plan == project.plan and edited is project:
        return project
    return _without_stale_centers(replace(edited, plan=plan, sweeping=sweeping))


def with_working_table(project: Project, table: Table) -> Project:
    """`table` has the same source, with other steps or roles."""
    edited = project.with_table(table)
    # Or else the next Run would bring back the automatic steps that were removed.
    parts = without(edited.settings.automatic, *parts_in(project.table) - parts_in(table))
    settings = replace(edited.settings, columns=None, automatic=parts)
    return _without_stale_centers(replace(edited, settings=settings))


def with_settings(project: Project, settings: Settings) -> Project:
    """Puts settings in the panel, and their columns in the table's roles."""
    table = with_chosen_features(project.table, settings)
    by_roles = replace(settings, columns=None)
    # Roles cannot hold another order of the columns, such as the command line allows.
    is_same = with_columns(table, by_roles) == with_columns(table, settings)
    return replace(project, table=table, settings=by_roles if is_same else settings)


def with_origin_of(project: Project, run: Run) -> Project:
    """Shows a run from the history, with the settings that made it."""
    project = project.showing(run)
    if sweep := project.sweep_of(run):
        return replace(with_settings(project, sweep.settings), plan=sweep.plan, sweeping=True)
    return replace(with_settings(project, run.asked_settings), sweeping=False)


def with_sweep_changed(project: Project, sweep: Sweep, **changes: Any) -> Project:
    """Changes the sweep, or the copy of it that holds the same series."""
    sweeps = [replace(s, **changes) if s.series is sweep.series else s for s in project.sweeps]
    return replace(project, sweeps=tuple(sweeps))


def _with_typed_centers(project: Project) -> Project:
    """Centers say how many clusters there are, and must have a number for each feature."""
    centers, width = np.array(project.settings.init), len(next_settings(project).columns or ())
    if width == 1 and len(centers) == 1:
        centers = centers.T  # With one column, 3,11 can only mean two centers.
    if centers.shape[1] != width:
        raise InputError(
            Text(
                "Each center needs {n:# number|# numbers}, one for each column. Put commas between "
                "its numbers, and semicolons between centers.",
                n=width,
            )
        )
    settings = replace(project.settings, init=tuple(map(tuple, centers)), c=len(centers))
    return replace(project, settings=settings, sweeping=False)


def _without_stale_centers(project: Project) -> Project:
    """Given centers only fit one number of clusters and of columns."""
    init = project.settings.init
    if isinstance(init, str):
        return project
    shape = (project.settings.c, len(next_settings(project).columns or ()))
    if not project.sweeping and (len(init), len(init[0])) == shape:
        return project
    return replace(project, settings=replace(project.settings, init="auto"))
