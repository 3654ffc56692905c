"""The subcommands."""

from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from fcm_engine.choosing.fitting import cluster
from fcm_engine.choosing.stability import stability
from fcm_engine.choosing.sweeps import sweep_table
from fcm_engine.cli import printing
from fcm_engine.cli.arguments import values_of
from fcm_engine.cli.console import complain, say
from fcm_engine.cli.opening import open_file
from fcm_engine.cli.run_options import RunOptions, check_names, run_options, unused_without_out
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Number, options_of
from fcm_engine.core.safe_writing import all_or_nothing, check_destinations
from fcm_engine.core.wording import Text, tr
from fcm_engine.explain.naming import suggested_names
from fcm_engine.explain.prediction import predict
from fcm_engine.explain.profile import profile_clusters
from fcm_engine.export.csv_writing import CsvStyle
from fcm_engine.export.member_lists import export_member_lists
from fcm_engine.export.pictures import NOT_A_PICTURE, export_masks
from fcm_engine.export.prediction import export_prediction_files
from fcm_engine.export.tables import (
    MEMBERSHIPS,
    RESULT_FILES,
    export_results,
    result_files,
    row_files,
)
from fcm_engine.export.workbook import export_workbook
from fcm_engine.export.zones import export_zones, zone_files
from fcm_engine.methods.run import Run
from fcm_engine.paper import compare_with_paper
from fcm_engine.prepare.automatic.steps import with_automatic_steps
from fcm_engine.prepare.preparation import prepare
from fcm_engine.project.project import Annotations, Project, shown_run
from fcm_engine.project.project_file import load_project, names_project, save_project
from fcm_engine.project.protection import inputs, source_files
from fcm_engine.reading.reader import read_new_rows, read_table
from fcm_engine.reading.table import Table
from fcm_engine.steps.catalogue import offers


def _inspect(given: Namespace, monitor: Monitor) -> None:
    project = open_file(given, monitor, allow_doubts=True)
    printing.print_reading(project.table)
    printing.print_notices(*offers(project.table))
    with suppress(InputError):  # A run says why.
        ready = with_automatic_steps(project.table, project.settings, monitor)
        printing.print_automatic(prepare(*ready, monitor).notices)
    printing.print_runs(project)


def _cluster(given: Namespace, monitor: Monitor) -> None:
    # A table is read only once the options have passed; a project is their starting point.
    opened = open_file(given, monitor) if names_project(given.file) or given.like else None
    options = run_options(given, opened)
    saved = [] if given.save is None else [given.save]
    check_destinations([*_exports(given, RESULT_FILES), *saved], [given.file])
    table = (opened or open_file(given, monitor)).table
    exports = _exports(given, result_files(table))
    exports += [] if given.zones is None else zone_files(table, given.zones)
    check_destinations(exports, inputs(table, *exports))
    if given.masks and not table.picture:
        raise InputError(NOT_A_PICTURE)
    check_destinations(saved, source_files(table, saved))
    for note in options.unused:
        complain(str(note))
    printing.print_size(table.source)
    printing.print_steps(table)
    printing.print_notices(*table.notices, *offers(table))

    project = _fit(table, options, given, monitor)
    run, annotations = shown_run(project), options.annotations
    check_names(annotations, run.c)
    if opened and not given.default_settings:
        annotations = _with_labels_of(opened, run, annotations)
    partition = run.partition(monitor)  # While it is held, a large picture's exports share it.
    if given.suggest_names:
        profile = profile_clusters(project.table_of(run), run, partition, monitor)
        annotations = annotations.with_names_from(suggested_names(run, profile))
    if options.resamples:
        annotations = replace(annotations, stability=stability(run, options.resamples, monitor))
    printing.print_run(table, run, partition, annotations)
    project = replace(project.with_annotations(run, annotations), least_area=options.least_area)
    _write(project, options, given, monitor)


def _with_labels_of(opened: Project, run: Run, annotations: Annotations) -> Annotations:
    """As in the window, names and colors follow their clusters. Names that were typed win."""
    followed = opened.with_run(run).annotations_of(run)
    names = annotations.names or followed.names
    return replace(annotations, names=names, colors=followed.colors)


def _exports(given: Namespace, names: Iterable[str]) -> list[Path]:
    """The files of these `names` in --out, and those that other options name."""
    paths = [Path(given.out, name) for name in names if given.out is not None]
    return paths + [Path(path) for path in (given.workbook, given.report) if path is not None]


def _fit(table: Table, options: RunOptions, given: Namespace, monitor: Monitor) -> Project:
    table, settings = with_automatic_steps(table, options.settings, monitor)
    if options.plan is None:
        run = cluster(table, settings, monitor)
        return Project(table, settings, sweeping=False).with_run(run, keep_settings=True)
    sweep = sweep_table(table, settings, options.plan, monitor)
    if given.command == "sweep":
        printing.print_indices(sweep)
    if not given.no_structure_check:
        sweep = replace(sweep, structure=sweep.check_structure(monitor))
    say("", sweep.headline(), *sweep.remarks())
    return Project(table, settings, options.plan).with_sweep(sweep, keep_settings=True)


def _write(project: Project, options: RunOptions, given: Namespace, monitor: Monitor) -> None:
    names, lists = result_files(project.table), []
    with all_or_nothing():
        if given.lists is not None:
            lists = export_member_lists(project, given.lists, monitor)
        if given.out is not None:
            export_results(project, given.out, style=options.style, monitor=monitor)
            if given.masks:
                names += [path.name for path in export_masks(project, given.out, monitor)]
        if given.zones is not None:
            printing.print_zones(
                export_zones(project, given.zones, monitor),
                project.annotations_of(shown_run(project)),
            )
        if given.workbook is not None:
            export_workbook(project, given.workbook, monitor)
        if given.report is not None:
            from fcm_engine.export.report import write_report  # loads matplotlib

            write_report(project, given.report, monitor)
        if given.save is not None:
            save_project(project, given.save, monitor)
    others = filter(None, [given.zones, given.save])
    printing.print_written([*_exports(given, names), *lists, *others])


def _predict(given: Namespace, monitor: Monitor) -> None:
    style = values_of(options_of(CsvStyle), given)
    paths = [] if given.out is None else [Path(given.out, MEMBERSHIPS)]
    check_destinations(paths, [given.project, given.file])
    for note in unused_without_out(style, given):
        complain(str(note))
    project = load_project(given.project, monitor)
    if not project.runs:
        raise InputError(Text("The project holds no run to predict with."))
    run = project.shown or project.runs[-1]
    if given.run is not None:
        number = Number(1, len(project.runs), whole=True).parse("--run", given.run)
        run = project.runs[int(number) - 1]
    table = open_file(given, monitor, partial(read_new_rows, project.table_of(run))).table
    prediction, annotations = predict(run, table, monitor), project.annotations_of(run)
    printing.print_size(table)
    printing.print_notices(*table.notices)
    printing.print_prediction(prediction, annotations)
    if given.out is not None:
        kept = inputs(project.table, *(Path(given.out, n) for n in row_files(prediction.table)))
        printing.print_written(
            export_prediction_files(
                prediction, annotations, given.out, CsvStyle(**style), monitor, kept
            )
        )


def _paper(given: Namespace, monitor: Monitor) -> None:
    seeds = int(Number(1, 100, whole=True).parse("--seeds", given.seeds))
    pima = None if given.pima is None else read_table(given.pima, monitor=monitor)
    printing.print_comparison(compare_with_paper(pima, seeds, monitor))
    if pima is None:
        say(tr("Pima cannot ship with the program; add it with --pima FILE."))


COMMANDS = {
    "inspect": _inspect,
    "run": _cluster,
    "sweep": _cluster,
    "predict": _predict,
    "paper": _paper,
}
