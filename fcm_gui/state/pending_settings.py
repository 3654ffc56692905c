"""The settings in the panel, held beside those that made a result."""

from dataclasses import replace
from operator import attrgetter

from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.neighbors.places import has_places
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.settings import with_columns
from fcm_engine.project.project import Project
from fcm_engine.reading.table import Table


def next_settings(project: Project) -> Settings:
    """What Run would fit. In the window, the columns' roles choose the features."""
    settings = with_columns(project.table, project.settings)
    if settings.definition.standardizes:  # The panel shows column weights as switched off.
        settings = replace(settings, column_weights=())
    if not has_places(project.table):  # And it hides the smoothing.
        settings = replace(settings, smooth=None)
    return settings


def _with_method_of(run: Run, settings: Settings) -> Settings:
    """The relevant settings, in which the automatic method is the one that it chose for the run."""
    settings = settings.relevant()
    if settings.method == run.resolved.get("method_rule"):
        made = run.settings
        settings = replace(settings, method=made.method, shared_covariance=made.shared_covariance)
    return settings.relevant()


def prepared_before(project: Project, table: Table, settings: Settings) -> Prepared | None:
    """What an earlier run has made of these cells with the same preparation."""
    has_steps = bool(table.steps)
    runs = filter(replace(project, table=table).is_current, project.runs)
    made_with = {run.prepared: run.settings for run in runs}
    key = settings.preparation_key(has_steps)
    alike = (made for made, own in made_with.items() if own.preparation_key(has_steps) == key)
    return next(alike, None)


def would_repeat(project: Project, sweep: Sweep) -> bool:
    """Whether a sweep with the panel's settings would make the same fits."""
    same_settings = replace(next_settings(project), c=sweep.settings.c) == sweep.settings
    fitted_part = attrgetter("cs", "grow", "ms", "methods")
    return same_settings and fitted_part(project.plan) == fitted_part(sweep.plan)


def earlier_result(project: Project) -> Run | None:
    """The run of the history that Run would only make again."""
    if project.sweeping:
        runs = (
            sweep.recommended_run
            for sweep in project.sweeps
            if sweep.is_finished and sweep.plan == project.plan and would_repeat(project, sweep)
        )
    else:
        settings = next_settings(project)
        runs = (run for run in project.runs if _was_asked_with(run, settings))
    return next(filter(project.is_current, runs), None)


def _was_asked_with(run: Run, settings: Settings) -> bool:
    return (
        run.settings == _with_method_of(run, settings)
        # A run whose method was typed carries no reason for it.
        and run.resolved.get("method_rule") in (None, settings.method)
        # A sweep's runs hold the number that an automatic m came to, as if it had been typed.
        and run.resolved.get("m_rule") in (None, "given", settings.m)
    )


def is_out_of_date(project: Project) -> bool:
    """Whether the shown run was made with other settings than Run would use now."""
    if (run := project.shown) is None:
        return False
    if not project.is_current(run):  # Its rows have other neighbors by now.
        return True
    sweep = project.sweep_of(run)
    if project.sweeping:
        return sweep is None or not would_repeat(project, sweep)
    settings = _with_method_of(run, next_settings(project))
    if settings.m == run.resolved.get("m_rule"):  # A sweep's runs hold the m that it came to.
        return run.settings not in (settings, replace(settings, m=run.m or settings.m))
    return settings != run.settings
