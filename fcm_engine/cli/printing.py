"""What the commands print."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.cli.console import say, show
from fcm_engine.core.notices import Notice, Remedy
from fcm_engine.core.safe_writing import Location
from fcm_engine.core.wording import listed, tr
from fcm_engine.explain.agreement import known_classes
from fcm_engine.explain.description import describe
from fcm_engine.explain.prediction import Prediction
from fcm_engine.explain.zones import Zoning, spelled_area
from fcm_engine.export import text_tables
from fcm_engine.export.command_words import command_line, setting_words, step_words
from fcm_engine.export.text_tables import TextTable
from fcm_engine.methods.partition import NOISE, Partition
from fcm_engine.methods.run import Run
from fcm_engine.paper import COMPARED_INDICES, PaperComparison
from fcm_engine.prepare.automatic_parts import PARTS
from fcm_engine.project.project import Annotations, Project
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import stages_of


def print_size(table: Table) -> None:
    say(
        tr(
            "{name}: {rows:# row|# rows}, {columns:# column|# columns}",
            name=table.name,
            rows=len(table.frame),
            columns=len(table.roles),
        )
    )


def print_steps(table: Table) -> None:
    for number, stage in enumerate(stages_of(table), 1):
        if stage.settled:
            rows, columns = stage.table.frame.shape
            say(f"  {number}. {stage.settled.sentence()} ({rows:,} × {columns:,})")


def print_notices(*notices: Notice) -> None:
    """Each with the options that its remedy stands for."""
    for notice in notices:
        line = tr("Warning: {text}", text=notice.text) if notice.warning else str(notice)
        if remedy := notice.remedy:
            line += f" ({remedy.label}: {_as_options(remedy)})"
        say(line)


def _as_options(remedy: Remedy) -> str:
    if remedy.target == "steps":
        return command_line(step_words(remedy.changes["steps"]))
    return command_line([word for item in remedy.changes.items() for word in setting_words(*item)])


def print_automatic(notices: Iterable[Notice]) -> None:
    """Those of the notices that tell of automatic preparation."""
    if lines := [notice for notice in notices if notice.kind in PARTS]:
        say("", tr("A run would prepare the table like this:"))
        print_notices(*lines)


def print_reading(table: Table) -> None:
    """How the table was read, and what each column is taken for."""
    print_size(table.source)
    if table.sheets:
        say(tr("Sheets: {sheets}", sheets=listed(table.sheets)))
    say(*(f"  {label}: {value}" for label, value in text_tables.reading_rows(table)))
    print_steps(table)
    show(text_tables.of_columns(table, list(table.roles)))
    if table.notices or table.doubts:
        say("")
    print_notices(*table.notices, *table.doubts)


def print_runs(project: Project) -> None:
    rows = [
        [
            str(number),
            run.title,
            f"{run.objective:.8g}",
            tr("shown") if run is project.shown else "",
        ]
        for number, run in enumerate(project.runs, 1)
    ]
    if rows:
        show(TextTable([tr("Run"), tr("Method"), "J", ""], rows, range(2, 3)))


def print_indices(sweep: Sweep) -> None:
    for series in sweep.series:
        say("", tr("{series}; * marks each index's pick.", series=series.title))
        show(text_tables.of_indices(sweep, series), split=True)
        if len(sweep.series) > 1 and series.runs:
            verdict = sweep.verdicts[series]
            say(tr("{series} points to c = {c}.", series=series.title, c=verdict.recommended))


def print_run(table: Table, run: Run, partition: Partition, annotations: Annotations) -> None:
    features = run.prepared.transform.features
    say(
        "",
        tr(
            "{run} on {rows:# row|# rows} of {n:# column|# columns}: {columns}",
            run=run.title,
            rows=len(run.prepared.rows),
            n=len(features),
            columns=features,
        ),
        text_tables.outcome_sentence(run),
    )
    print_notices(*run.notices)
    show(text_tables.of_clusters(run, partition, describe(table, run, partition), annotations))
    if classes := known_classes(table, run, partition.labels):
        say("", text_tables.class_sentence(classes))
        show(text_tables.of_classes(classes, annotations), split=True)


def print_zones(zoning: Zoning, annotations: Annotations) -> None:
    counts = Counter(zone.cluster for zone in zoning.zones)
    rows = [
        [annotations.name(cluster), str(counts[cluster]), spelled_area(hectares)]
        for cluster, hectares in zoning.hectares.items()
    ]
    say("", str(zoning.summary))
    print_notices(*zoning.notices)
    show(TextTable([tr("Cluster"), tr("Zones"), tr("Hectares")], rows, range(1, 3)))


def print_prediction(prediction: Prediction, annotations: Annotations) -> None:
    partition, run = prediction.partition, prediction.run
    print_notices(*prediction.notices)
    say("", tr("Placed {n:# row|# rows} by {run}.", n=len(partition.labels), run=run.title))
    sizes, far = partition.totals(), partition.totals(prediction.far)
    rows = [
        [annotations.name(k), f"{sizes[k - NOISE]:,}", f"{far[k - NOISE]:,.0f}"]
        for k in partition.all_labels
    ]
    show(TextTable([tr("Cluster"), tr("Rows"), tr("Far")], rows, range(1, 3)))


def print_comparison(comparison: PaperComparison) -> None:
    header = [tr("Data set"), tr("Method"), tr("Published c")]
    header += [*COMPARED_INDICES, tr("Accuracy"), tr("Seconds")]
    rows = [
        [
            *(str(row[key]) for key in ("dataset", "method", "published", *COMPARED_INDICES)),
            "–" if math.isnan(row["accuracy"]) else f"{row['accuracy']:.1%}",
            f"{row['seconds']:.2f}",
        ]
        for row in comparison.picks.to_dict("records")
    ]
    say(tr("The c that each index picks from 2..10, and the accuracy at the published c."))
    show(TextTable(header, rows, range(2, len(header))))
    say("", comparison.remark)


def print_written(paths: Sequence[Location]) -> None:
    if paths:
        say("", *(tr("Wrote {path}", path=str(path)) for path in paths))
