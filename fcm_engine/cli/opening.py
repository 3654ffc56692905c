"""FILE as a project, with the roles and steps that were typed."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fcm_engine.cli.arguments import values_of
from fcm_engine.cli.steps import steps_of
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import options_of
from fcm_engine.core.wording import Text
from fcm_engine.explain.true_labels import with_true_labels
from fcm_engine.export.command_words import flag_of
from fcm_engine.project.project import Project, with_chosen_features
from fcm_engine.project.project_file import load_project, names_project
from fcm_engine.project.repeating import read_like, repeat_on
from fcm_engine.reading.read_options import ReadOptions, Role
from fcm_engine.reading.reader import read_table
from fcm_engine.reading.table import Table
from fcm_engine.steps.computing import Rename
from fcm_engine.steps.derived import apply_steps, derive
from fcm_engine.steps.stacking import Stack
from fcm_engine.steps.step import Step


def open_file(
    given: Namespace, monitor: Monitor, read: Callable[..., Table] = read_table, **keywords: bool
) -> Project:
    """A saved project, a new one around the table, or one that is like another.

    `read` reads a table, and takes the `keywords` beside the reading options that were typed.
    """
    project = _opened(given, monitor, read, **keywords)
    if given.true_labels is None:
        return project
    return project.with_table(with_true_labels(project.table, given.true_labels))


def _opened(
    given: Namespace, monitor: Monitor, read: Callable[..., Table], **keywords: bool
) -> Project:
    steps, options = steps_of(given), values_of(options_of(ReadOptions), given)
    roles = dict(options.pop("roles", ()))
    if given.class_column is not None:
        roles[given.class_column] = Role.CLASS
    pattern = None if given.like is None else load_project(given.like, monitor)

    if names_project(given.file):
        if options:
            raise InputError(
                Text(
                    "A project's table is already read, so {options} cannot apply.",
                    options=list(map(flag_of, options)),
                )
            )
        project = load_project(given.file, monitor)
    elif pattern:
        project = Project(read_like(pattern, given.file, monitor=monitor, **options, **keywords))
    elif steps:  # Some roles may be for columns that the steps make.
        project = Project(read(given.file, monitor=monitor, **options, **keywords))
    else:
        return Project(read(given.file, monitor=monitor, roles=roles, **options, **keywords))

    if pattern:  # These give the table that the other project's steps expect.
        first = [step for step in steps if isinstance(step, Rename | Stack)]
        steps = [step for step in steps if step not in first]
        project = repeat_on(pattern, apply_steps(project.source, first, monitor), monitor)
    if not (roles or steps):
        return project
    # Roles and steps that are given choose the features anew, as they do in the window.
    table = with_chosen_features(project.table, project.settings)
    project = project.with_table(_shaped(table, roles, steps, monitor))
    return replace(project, settings=replace(project.settings, columns=None))


def _shaped(table: Table, roles: dict[str, Any], steps: list[Step], monitor: Monitor) -> Table:
    """Each role is given as soon as its column is there, so that the next steps follow it."""
    left = dict(roles)

    def with_roles(table: Table) -> Table:
        present = {own: left.pop(name) for name, own in table.matching(left).items()}
        return table.with_roles(present) if present else table

    table = with_roles(table)
    table = derive(with_roles(table.source), table.steps, monitor, reusing=table)
    for step in steps:
        table = with_roles(apply_steps(table, [step], monitor))
    return table.with_roles(left) if left else table
