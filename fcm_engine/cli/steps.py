"""The steps as command options. They apply in the order in which they are typed."""

import argparse
from dataclasses import replace
from typing import Any

from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Choice, Option, options_of
from fcm_engine.core.wording import Text, listed, paragraph, tr
from fcm_engine.export.command_words import flag_of
from fcm_engine.export.step_code import DETAIL, details_of, parse_arguments
from fcm_engine.steps.catalogue import STEPS
from fcm_engine.steps.stacking import Stack
from fcm_engine.steps.step import Step


class _InOrder(argparse.Action):
    def __call__(self, parser: Any, given: Any, text: Any, flag: Any = None) -> None:
        given.steps = [*given.steps, (flag, text)]


def add_steps(group: Any, kinds: list[type[Step]]) -> None:
    """An option for each kind of step, and one for each detail that some of them have."""
    details: dict[str, dict[str, Option]] = {}
    for kind in kinds:
        declared, words = options_of(kind), [str(kind.purpose)]
        if len(kind.arguments) == 1:
            option = declared[kind.arguments[0]]
            if isinstance(option.kind, Choice):
                words.append(tr("Choices: {choices}.", choices=listed(option.kind.labels)))
            else:
                words.append(str(option.help))
        metavar = ",".join(kind.arguments).upper()
        form = {"metavar": metavar} if metavar else {"nargs": 0}
        _add(group, flag_of(kind.key), paragraph(words), **form)
        for name in details_of(kind):
            details.setdefault(name, {})[flag_of(kind.key)] = declared[name]
    if len(kinds) == 1:
        return
    for name, takers in details.items():
        after = tr("For the step typed before it.")
        if len(takers) < 4:
            after = tr("After {options}.", options=list(takers))
        meaning = paragraph([next(iter(takers.values())).help, after])
        _add(group, flag_of(DETAIL + name), meaning, metavar=name.upper())


def _add(group: Any, flag: str, meaning: str, **form: Any) -> None:
    escaped = meaning.replace("%", "%%")
    group.add_argument(flag, dest="steps", action=_InOrder, default=(), help=escaped, **form)


def steps_of(given: argparse.Namespace) -> list[Step]:
    """The steps that were typed, checked."""
    steps: list[Step] = []
    for flag, text in given.steps:
        key = flag.removeprefix("--").replace("-", "_")
        if key in STEPS:
            step = parse_arguments(STEPS[key], flag, text)
            if isinstance(step, Stack) and steps and isinstance(last := steps[-1], Stack):
                steps[-1] = replace(last, files=(*last.files, *step.files))  # one column for all
            else:
                steps.append(step)
            continue
        name = key.removeprefix(DETAIL)
        if not steps or name not in details_of(type(steps[-1])):
            takers = [flag_of(kind.key) for kind in STEPS.values() if name in details_of(kind)]
            raise InputError(
                Text("{option} must follow one of: {options}.", option=flag, options=listed(takers))
            )
        value = options_of(steps[-1])[name].kind.parse(flag, text)
        steps[-1] = replace(steps[-1], **{name: value})
    return steps
