"""What `fcm run` and `fcm sweep` were asked for, checked before any work starts."""

import csv
import io
from argparse import Namespace
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from fcm_engine.choosing.plan import Plan
from fcm_engine.cli.arguments import VARIED, values_of
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Number, options_of
from fcm_engine.core.wording import Text
from fcm_engine.explain.zones import LEAST_AREA
from fcm_engine.export.command_words import flag_of
from fcm_engine.export.csv_writing import CsvStyle
from fcm_engine.methods.settings import TEXTBOOK, Settings
from fcm_engine.project.project import Annotations, Project


@dataclass(frozen=True)
class RunOptions:
    settings: Settings
    plan: Plan | None  # None for one fit
    annotations: Annotations
    resamples: int | None
    style: CsvStyle
    least_area: float | str
    unused: list[Text]  # options that were given and change nothing


def run_options(given: Namespace, project: Project | None) -> RunOptions:
    """The options that were given override the project's settings, or else the defaults."""
    chosen, planned = _settings_and_plan_given(given)
    changes = (TEXTBOOK if given.textbook else {}) | chosen
    settings, plan, sweeps_by_default = Settings(), Plan(), True
    least_area: float | str = "auto"
    if project and not given.default_settings:
        settings, sweeps_by_default = project.settings, project.sweeping
        least_area = project.least_area
        # One method or m that is given replaces the several that the project compares.
        cleared: dict[str, Any] = {VARIED[n]: () for n in ("m", "method") if n in changes}
        plan = replace(project.plan, **cleared)
    settings, plan = replace(settings, **changes), replace(plan, **planned)
    if settings.definition.standardizes and "column_weights" not in chosen:
        settings = replace(settings, column_weights=())  # as the window switches them off
    if given.zones is not None and settings.smooth is None:
        settings = replace(settings, smooth="auto")
    is_sweep = given.command == "sweep" or (sweeps_by_default and "c" not in chosen)

    style = values_of(options_of(CsvStyle), given)
    keys = plan.methods if is_sweep and plan.methods else [settings.method]
    methods = [replace(settings, method=key) for key in keys]
    unused = _unused_settings(methods, chosen, given.textbook)
    unused += _unused_plan(methods, planned) if is_sweep else _unused_with_one_c(planned, given)
    unused += unused_without_out([*style, "masks"] if given.masks else style, given)
    if given.least_area is not None:
        least_area = LEAST_AREA.kind.parse("--least-area", given.least_area)
        if given.zones is None and given.save is None:
            unused.append(Text("--least-area has no effect without --zones."))

    annotations = _annotations(given)
    if not (is_sweep and plan.may_grow):
        check_names(annotations, max(plan.cs) if is_sweep else settings.c)
    resamples = None
    if given.stability is not None:
        resamples = int(Number(2, 10_000, whole=True).parse("--stability", given.stability))
    return RunOptions(
        settings=settings,
        plan=plan if is_sweep else None,
        annotations=annotations,
        resamples=resamples,
        style=CsvStyle(**style),
        least_area=least_area,
        unused=unused,
    )


def _settings_and_plan_given(given: Namespace) -> tuple[dict[str, Any], dict[str, Any]]:
    of_settings, of_plan = options_of(Settings), options_of(Plan)
    planned = values_of(of_plan, given)
    if given.command == "run":
        if given.c is not None and len(of_plan["cs"].kind.parse("-c", given.c)) > 1:
            raise InputError(Text("fcm run takes one c. For a range, use fcm sweep."))
        return values_of(of_settings, given), planned
    chosen = values_of({n: o for n, o in of_settings.items() if n not in VARIED}, given)
    lists = values_of({name: of_plan[plural] for name, plural in VARIED.items()}, given)
    for name, values in lists.items():
        if values:
            chosen[name] = values[0]
        if len(values) > 1 or name == "c":
            planned[VARIED[name]] = values
    if "cs" in planned:
        planned.setdefault("grow", False)
    return chosen, planned


def _unused_settings(methods: list[Settings], names: Collection[str], textbook: bool) -> list[Text]:
    flags = [flag_of(name) for name in names if not any(m.applies(name) for m in methods)]
    if textbook and not any(m.applies(name) for m in methods for name in TEXTBOOK):
        flags.append("--textbook")
    if "scale" in names and all(method.relevant().scale != method.scale for method in methods):
        flags.append("--scale")
    return [_no_effect(flag, methods[0]) for flag in flags]


def _unused_plan(methods: list[Settings], names: Collection[str]) -> list[Text]:
    fuzzy = [method.definition.is_fuzzy for method in methods]
    is_unused = {"alpha": not any(fuzzy), "penalty": all(fuzzy)}
    return [_no_effect(flag_of(name), methods[0]) for name in names if is_unused.get(name)]


def _unused_with_one_c(planned: Collection[str], given: Namespace) -> list[Text]:
    names = [*planned, "no_structure_check"] if given.no_structure_check else planned
    return [Text("{option} has no effect with one c.", option=flag_of(name)) for name in names]


def unused_without_out(names: Collection[str], given: Namespace) -> list[Text]:
    """A note for each of these options, unless --out was given."""
    if given.out is not None:
        return []
    return [Text("{option} has no effect without --out.", option=flag_of(name)) for name in names]


def _no_effect(flag: str, settings: Settings) -> Text:
    return Text(
        "{option} has no effect with {method}.", option=flag, method=settings.definition.title
    )


def _annotations(given: Namespace) -> Annotations:
    lines = csv.reader(io.StringIO(given.cluster_names or "", newline=""), skipinitialspace=True)
    # Bytes that the terminal's encoding cannot read arrive as halves of letters.
    names = [name.encode(errors="replace").decode() for line in lines for name in line]
    threshold = None
    if given.core_threshold is not None:
        threshold = float(Number(0, 1).parse("--core-threshold", given.core_threshold))
    return Annotations({k: name for k, name in enumerate(names) if name}, core_threshold=threshold)


def check_names(annotations: Annotations, c: int) -> None:
    """Refuses more names than clusters."""
    if (count := max(annotations.names, default=-1) + 1) > c:
        raise InputError(
            Text(
                "--cluster-names has {names} names for {c:# cluster|# clusters}.", names=count, c=c
            )
        )
