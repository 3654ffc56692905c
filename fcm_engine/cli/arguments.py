"""The command's options, built from the declarations that the window's forms use too."""

import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NoReturn

from fcm_engine.choosing.plan import Plan
from fcm_engine.choosing.stability import RESAMPLES
from fcm_engine.cli import console
from fcm_engine.cli.steps import add_steps
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Choice, Flag, Number, Option, options_of
from fcm_engine.core.wording import LANGUAGES, Text, listed, paragraph, set_language, tr
from fcm_engine.explain.zones import LEAST_AREA
from fcm_engine.export.command_words import flag_of
from fcm_engine.export.csv_writing import CsvStyle
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.settings import Preparation
from fcm_engine.reading.read_options import ReadOptions
from fcm_engine.steps.catalogue import STEPS
from fcm_engine.steps.computing import Rename
from fcm_engine.version import __version__

# The settings that a sweep can vary, and the plan's option for each.
VARIED = {"c": "cs", "m": "ms", "method": "methods"}
_ALIASES = {"c": "--clusters", "m": "--fuzzifier"}


class _Parser(ArgumentParser):
    def __init__(self, **keywords: Any) -> None:
        super().__init__(allow_abbrev=False, **keywords)
        # So that `--missing-codes -999,-200` is not taken for two options.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise InputError(
            Text("{problem}. See “{command} --help”.", problem=message, command=self.prog)
        )

    def print_help(self, file: Any = None) -> None:
        console.write(console.encodable(self.format_help().rstrip(), sys.stdout), sys.stdout)


def parse(arguments: list[str]) -> Namespace:
    """Declared options stay text here, and are None unless they were given."""
    # The language comes first, since the help is translated as it is built.
    common = _Parser(prog="fcm", add_help=False)
    common.add_argument("--language", choices=list(LANGUAGES), default="en")
    first, rest = common.parse_known_args(arguments)
    set_language(first.language)

    parser = _Parser(prog="fcm", description=tr("Fuzzy clustering of tables."))
    parser.add_argument("--version", action="version", version=f"FCM Workbench {__version__}")
    _add_language(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *files: str) -> ArgumentParser:
        usage = " ".join(["%(prog)s", *map(str.upper, files), "[options]"])
        own = commands.add_parser(name, help=purpose, description=purpose, usage=usage)
        for file in files:
            is_project = file == "project"
            meaning = tr("A saved project.") if is_project else tr("A table, or a saved project.")
            own.add_argument(file, metavar=file.upper(), help=meaning)
        own.add_argument("-q", "--quiet", action="store_true", help=tr("Show no progress bar."))
        _add_language(own)
        return own

    inspect = command("inspect", tr("Show how a table is read."), "file")
    _add_reading(inspect)
    _add_shaping(inspect)
    purpose = tr("Cluster a table. Without -c, try 2..10 and take the recommended number.")
    _add_clustering(command("run", purpose, "file"), is_sweep=False)
    purpose = tr("Compare numbers of clusters, values of m and methods.")
    _add_clustering(command("sweep", purpose, "file"), is_sweep=True)
    purpose = tr("Place new rows in the clusters of a saved project.")
    _add_prediction(command("predict", purpose, "project", "file"))
    _add_paper(command("paper", tr("Repeat the published comparison of FCM and M-FCM.")))
    return parser.parse_args(rest)


def values_of(declared: Mapping[str, Option], given: Namespace) -> dict[str, Any]:
    """The declared options that were given, checked."""
    return {
        name: typed if isinstance(typed, bool) else option.kind.parse(flag_of(name), typed)
        for name, option in declared.items()
        if (typed := getattr(given, name, None)) is not None
    }


def _add_language(parser: ArgumentParser) -> None:
    meaning = tr("The language of messages and of the report.")
    parser.add_argument("--language", choices=list(LANGUAGES), help=meaning)


def _add_declared(group: Any, declared: Mapping[str, Option]) -> None:
    for name, option in declared.items():
        flags = [flag_of(name), *([_ALIASES[name]] if name in _ALIASES else [])]
        meaning = paragraph(_words(option)).replace("%", "%%")
        if isinstance(option.kind, Flag):
            group.add_argument(*flags, dest=name, help=meaning, action=BooleanOptionalAction)
        else:
            metavar = "N" if isinstance(option.kind, Number) else name.split("_")[-1].upper()
            group.add_argument(*flags, dest=name, help=meaning, metavar=metavar)


def _words(option: Option) -> Iterable[str]:
    yield str(option.help)
    kind = getattr(option.kind, "item", option.kind)
    if isinstance(kind, Choice):
        yield tr("Choices: {choices}.", choices=listed(kind.labels))
    if isinstance(kind, Number) and kind.words:
        yield tr("A number, or: {words}.", words=list(kind.words))
    if option.default not in (None, ()) and option.default is not False:
        default = tr("on") if option.default is True else option.kind.spell(option.default)
        yield tr("Default: {value}.", value=default)


def _add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(tr("Reading (detected unless given)"))
    _add_declared(group, options_of(ReadOptions))
    meaning = tr("The column of known classes: not clustered, but compared with the clusters.")
    group.add_argument("--class-column", metavar="NAME", help=meaning)
    meaning = tr("For a picture: a picture of its true labels, for accuracy and Dice.")
    group.add_argument("--true-labels", metavar="PICTURE", help=meaning)


def _add_shaping(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(tr("Steps (applied in the order typed)"))
    meaning = tr("Repeat that project's reading, steps, roles and settings on this file.")
    group.add_argument("--like", metavar="PROJECT", help=meaning)
    add_steps(group, list(STEPS.values()))


def _add_clustering(parser: ArgumentParser, is_sweep: bool) -> None:
    settings, plan, preparation = options_of(Settings), options_of(Plan), options_of(Preparation)
    if is_sweep:
        settings |= {name: plan[plural] for name, plural in VARIED.items()}
    else:
        settings["c"] = replace(settings["c"], default=None)
    group = parser.add_argument_group(tr("Clustering"))
    _add_declared(group, {name: o for name, o in settings.items() if name not in preparation})
    meaning = tr("As it is taught: random memberships, m = 2, one start, plain iteration.")
    group.add_argument("--textbook", action="store_true", help=meaning)
    meaning = tr("For a project: start from the defaults, not from its own settings.")
    group.add_argument("--default-settings", action="store_true", help=meaning)
    _add_declared(parser.add_argument_group(tr("Preparation")), preparation)

    group = parser.add_argument_group(tr("Choosing the number of clusters"))
    _add_declared(group, {name: o for name, o in plan.items() if name not in VARIED.values()})
    meaning = tr("Do not check whether the table is more clustered than random tables.")
    group.add_argument("--no-structure-check", action="store_true", help=meaning)

    group = parser.add_argument_group(tr("Results"))
    meaning = tr("The folder for the result files. Without it, the results are only printed.")
    group.add_argument("--out", metavar="DIR", help=meaning)
    meaning = tr("For a picture: also write each cluster's mask and memberships into --out.")
    group.add_argument("--masks", action="store_true", help=meaning)
    group.add_argument("--workbook", metavar="FILE.xlsx", help=tr("All tables in one workbook."))
    meaning = tr("A report with figures: a web page, or for Word if the name ends in .docx.")
    group.add_argument("--report", metavar="FILE.html", help=meaning)
    meaning = tr("The folder for a list of each cluster's identifiers.")
    group.add_argument("--lists", metavar="DIR", help=meaning)
    meaning = tr(
        "For a map: polygons with their hectares, as .geojson or .shp. Smooths by default."
    )
    group.add_argument("--zones", metavar="FILE", help=meaning)
    _add_declared(group, {"least_area": LEAST_AREA})
    meaning = tr("A project, for the window and for fcm predict.")
    group.add_argument("--save", metavar="PROJECT.fcmw", help=meaning)
    meaning = tr("Names for the clusters, in their order, with commas between.")
    group.add_argument("--cluster-names", metavar="NAMES", help=meaning)
    meaning = tr("Name the clusters that have no name after what sets them apart.")
    group.add_argument("--suggest-names", action="store_true", help=meaning)
    meaning = tr("Mark the rows whose largest membership reaches this as core rows.")
    group.add_argument("--core-threshold", metavar="U", help=meaning)
    meaning = tr(
        "Refit on N resamples ({n} unless given) to see which clusters come back.", n=RESAMPLES
    )
    group.add_argument("--stability", metavar="N", nargs="?", const=str(RESAMPLES), help=meaning)
    _add_declared(group, options_of(CsvStyle))
    _add_reading(parser)
    _add_shaping(parser)


def _add_prediction(parser: ArgumentParser) -> None:
    meaning = tr("The project's run to use, counted from 1 as fcm inspect lists them.")
    parser.add_argument("--run", metavar="N", help=meaning)
    add_steps(parser, [Rename])
    parser.set_defaults(like=None, class_column=None, true_labels=None)
    group = parser.add_argument_group(tr("Results"))
    meaning = tr("The folder for memberships.csv. Without it, the results are only printed.")
    group.add_argument("--out", metavar="DIR", help=meaning)
    _add_declared(group, options_of(CsvStyle))
    group = parser.add_argument_group(tr("Reading (detected, or as for the project's table)"))
    _add_declared(group, {n: o for n, o in options_of(ReadOptions).items() if n != "roles"})


def _add_paper(parser: ArgumentParser) -> None:
    meaning = tr("The Pima diabetes table, which cannot ship with the program.")
    parser.add_argument("--pima", metavar="FILE", help=meaning)
    parser.add_argument("--seeds", metavar="N", default="3", help=tr("How many seeds to average."))
