"""The shown run as a command and as Python."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from fcm_engine.core.json_values import plain
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Kind, ListOf
from fcm_engine.core.safe_writing import Location, located
from fcm_engine.core.wording import Text
from fcm_engine.export.command_words import command_line, option_words, setting_words, step_words
from fcm_engine.export.step_code import step_python
from fcm_engine.prepare.automatic.steps import part_of
from fcm_engine.prepare.automatic_parts import without
from fcm_engine.project.project import Project, shown_run
from fcm_engine.project.project_file import load_project
from fcm_engine.reading.read_options import ReadOptions
from fcm_engine.reading.reader import read_table
from fcm_engine.reading.table import Table
from fcm_engine.steps.stacking import tables_read
from fcm_engine.steps.step import Step

_RESULTS = "results"
_LONGEST_FOR_WINDOWS = 8191
_LONGEST_FOR_POSIX = 131_071  # Linux allows no more in one argument


@dataclass(frozen=True)
class _Recipe:
    path: str
    is_project: bool
    reading: dict[str, Any]
    settings: dict[str, Any]
    steps: Sequence[Step] = ()


def as_command(
    project: Project, project_path: Location | None = None, *, windows: bool = os.name == "nt"
) -> str:
    """One line for a POSIX shell, or for the Command Prompt of Windows."""
    recipe, run = _recipe(project, project_path), shown_run(project)
    words = ["fcm", "run", recipe.path]
    if recipe.is_project:
        words.append("--default-settings")
    words += step_words(recipe.steps)
    if labels := _true_labels(project):
        words += option_words("true_labels", labels)
    for name, value in (recipe.reading | recipe.settings).items():
        words += setting_words(name, value)
    annotations = project.annotations_of(run)
    if annotations.has_names:
        names = [annotations.names.get(k, "") for k in range(run.c)]
        words += option_words("cluster_names", ListOf(Kind()).spell(names))
    if annotations.core_threshold is not None:
        words += option_words("core_threshold", str(annotations.core_threshold))
    if annotations.stability is not None:
        words += option_words("stability", str(len(annotations.stability.jaccard)))
    command = command_line([*words, "--out", _RESULTS], windows)
    if len(command) > (most := _LONGEST_FOR_WINDOWS if windows else _LONGEST_FOR_POSIX):
        raise InputError(
            Text(
                "The chosen rows or columns make the command longer than the {most} characters "
                "that a shell takes. Copy it as Python instead.",
                most=most,
            )
        )
    return command


def as_python(project: Project, project_path: Location | None = None) -> str:
    """A script that repeats the shown run and exports its results."""
    recipe, run = _recipe(project, project_path), shown_run(project)
    imports = {"Project", "Settings", "cluster", "export_results"}
    reading = plain(recipe.reading)
    if "roles" in reading:
        reading["roles"] = {column: str(role) for column, role in reading["roles"]}
    if recipe.is_project:
        imports.add("load_project")
        roles = f".with_roles({reading['roles']!r})" if reading else ""
        table = f"load_project({recipe.path!r}).table{roles}"
    else:
        imports.add("read_table")
        table = _call("read_table", [repr(recipe.path)], reading)
    lines = [f"table = {table}"]
    if labels := _true_labels(project):
        imports.add("with_true_labels")
        lines.append(f"table = with_true_labels(table, {labels!r})")
    if recipe.steps:
        imports |= {"apply_steps", *(type(step).__name__ for step in recipe.steps)}
        lines += ["steps = [", *(f"    {step_python(step)}," for step in recipe.steps), "]"]
        lines.append("table = apply_steps(table, steps)")
    lines += [
        f"settings = {_call('Settings', [], plain(recipe.settings))}",
        "run = cluster(table, settings)",
        "memberships = run.partition().memberships",
        "project = Project(table).with_run(run)",
    ]
    annotations, added = project.annotations_of(run), []
    if annotations.has_names:
        added.append(f"names={ {int(k): name for k, name in annotations.names.items()}!r}")
    if annotations.core_threshold is not None:
        added.append(f"core_threshold={float(annotations.core_threshold)!r}")
    if annotations.stability is not None:
        imports.add("stability")
        added.append(f"stability=stability(run, {len(annotations.stability.jaccard)})")
    if added:
        imports.add("Annotations")
        lines.append(f"annotations = {_call('Annotations', added, {})}")
        lines.append("project = project.with_annotations(run, annotations)")
    lines.append(f"export_results(project, {_RESULTS!r})")
    return "\n".join([f"from fcm_engine import {', '.join(sorted(imports))}", "", *lines, ""])


def _true_labels(project: Project) -> str | None:
    """The path of a picture's true labels. Those that came with a project have none."""
    picture = project.table.picture
    return picture.true_labels.path if picture and picture.true_labels else None


def _call(function: str, given: list[str], keywords: dict[str, Any]) -> str:
    arguments = [*given, *(f"{name}={value!r}" for name, value in keywords.items())]
    if len(line := f"{function}({', '.join(arguments)})") <= 80:
        return line
    return f"{function}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def _recipe(project: Project, project_path: Location | None) -> _Recipe:
    """Names a file that was just seen to give the run's table: the source, or else the project."""
    run = shown_run(project)
    table, settings = project.table_of(run), run.asked_settings
    if settings.columns == tuple(table.features):
        settings = replace(settings, columns=None)
    if run.scale == "row":
        settings = replace(settings, scale="row")
    chosen = {"method": settings.method, "c": settings.c} | settings.changed()
    source = table.source
    steps = [step for step in table.steps if step.enabled]
    changed = next((read for read in tables_read(table) if not _is_as_read(read)), None)
    if source.path and not changed:
        # The steps are typed out, and none may come on top of them, as one that is off would.
        if typed_out := {part for step in table.steps if (part := part_of(step))}:
            chosen["automatic"] = without(settings.automatic, *typed_out)
        return _Recipe(source.path, False, _reading_of(source), chosen, steps)
    if project_path and (reading := _reading_of_project(project_path, table)) is not None:
        return _Recipe(str(located(project_path).absolute()), True, reading, chosen)
    if changed and changed.path:
        text = Text(
            "“{name}” has changed since it was read. Save the project first, then copy again.",
            name=changed.name,
        )
        raise InputError(text)
    raise InputError(Text("This table has no file. Save the project first, then copy again."))


def _reading_of(source: Table) -> dict[str, Any]:
    """The reading options with which its file gave the table."""
    # The command refuses a reading that the file leaves open, so each doubt is settled.
    settled = {doubt.kind: getattr(source.reading, doubt.kind, None) for doubt in source.doubts}
    reading = {name: value for name, value in settled.items() if value is not None}
    return reading | source.options.changed()


def _is_as_read(source: Table) -> bool:
    """Whether it has a file that still gives it."""
    if not source.path:
        return False
    try:
        again = read_table(source.path, allow_doubts=True, **_reading_of(source))
    except InputError:
        return False
    return bool(again.frame.equals(source.frame))


def _reading_of_project(path: Location, table: Table) -> dict[str, Any] | None:
    """The roles that make the saved project's table this one; None if its cells differ."""
    try:
        saved = load_project(path).table
    except InputError:
        return None
    if not saved.frame.equals(table.frame):
        return None
    roles = {n: now.role for n, now in table.roles.items() if now.role != saved.roles[n].role}
    return ReadOptions(roles=tuple(roles.items())).changed()
