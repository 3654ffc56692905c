"""Small tables for people to read, shared by the command and the report."""

import math
import unicodedata
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fcm_engine.choosing.indices import INDICES, indices_left_out
from fcm_engine.choosing.series import Series
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.option_values import worded
from fcm_engine.core.options import ListOf, Option, options_of
from fcm_engine.core.wording import Text, listed, paragraph, tr
from fcm_engine.explain.agreement import KnownClasses
from fcm_engine.explain.description import Description
from fcm_engine.explain.group_statistics import ratio
from fcm_engine.methods.fuzzifier import spelled_m
from fcm_engine.methods.partition import NOISE, Partition
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.column_levels import choices_by_column, levels_by_column
from fcm_engine.project.project import Annotations
from fcm_engine.reading.kinds.levels import KIND_LABELS, ColumnKind
from fcm_engine.reading.read_options import ROLE_LABELS, ReadOptions
from fcm_engine.reading.table import Table

_MOST_CLASSES = 30
_MOST_LEVELS = 7
_DEGENERATE, _FAILED = "†", "‡"


@dataclass(frozen=True)
class TextTable:
    """Cells that are already worded, for the terminal, a page, a sheet or the clipboard."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: Container[int] = ()  # the columns that are aligned right
    best: frozenset[tuple[int, int]] = frozenset()  # (row, column)
    notes: Sequence[str] = ()
    colors: Mapping[int, str] = field(default_factory=dict)  # by row


def text_width(text: str) -> int:
    """Chinese characters take two places."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def number(value: float) -> str:
    """With four digits, and a dash for a gap."""
    if not math.isfinite(value):
        return "–"
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e9 else f"{value:.4g}"


def distinct_numbers(values: np.ndarray) -> list[str]:
    """With more digits where values, such as latitudes, differ only far from the first."""
    size, width = np.abs(values).max(), np.ptp(values)
    if not 0 < 30 * width < size:
        return [number(value) for value in values]
    digits = min(3 + int(np.ceil(np.log10(size / width))), 12)
    return [f"{value:.{digits}g}" for value in values]


def setting_number(value: float) -> str:
    """An exponent such as m = 1.0001 must not read as 1, which it may not be."""
    return spelled_m(value) if 1 < value < 1.01 else number(value)


def option_rows(declared: Mapping[str, Option], values: Mapping[str, Any]) -> list[list[str]]:
    """Label and value, as a form shows them, of the options that have a value."""
    return [
        [str(declared[name].label), _cell(declared[name], value)]
        for name, value in values.items()
        if name in declared and value not in (None, ())
    ]


def reading_rows(table: Table) -> list[list[str]]:
    """The `option_rows` that say how the table was read, without the roles."""
    return option_rows(options_of(ReadOptions), replace(table.reading, roles=()).changed())


def _cell(option: Option, value: Any) -> str:
    if isinstance(value, float):
        return setting_number(value)
    if isinstance(option.kind, ListOf):
        text = listed(map(option.kind.item.spell, value))
    else:  # A reader who repeats the work needs given centers in full.
        text = option.kind.spell(value) if isinstance(value, tuple) else worded(option, value)
    return text if len(text) <= 200 else f"{text[:200]}…"


def of_columns(table: Table, names: Sequence[str], settings: Settings | None = None) -> TextTable:
    """With the kinds that `settings` give, or else the guessed ones."""
    chosen = choices_by_column(table, settings, must_exist=False) if settings else {}
    coded, rows = levels_by_column(table, names, chosen), []
    for name in names:
        cells, assigned, read = table.frame[name], table.roles[name], coded.get(name)
        kind, span, filled = Text("Text"), "", cells.count()
        if read and read.values and read.levels.kind != ColumnKind.NUMBER:
            kind, span = KIND_LABELS[read.levels.kind], read.levels.spelled(_MOST_LEVELS)
            filled = sum(read.levels.sizes(read.values.counts).values())
        elif read or table.is_number(name):
            kind = KIND_LABELS[read.levels.kind if read else ColumnKind.NUMBER]
            span = f"{number(cells.min())} … {number(cells.max())}" if table.is_number(name) else ""
        role, gaps = ROLE_LABELS[assigned.role], f"{len(cells) - filled:,}"
        rows.append([name, str(role), str(kind), gaps, span, str(assigned.reason)])
    header = [tr("Column"), tr("Role"), tr("Kind"), tr("Gaps"), tr("Range"), tr("Reason")]
    return TextTable(header, rows, range(3, 4))


def center_cells(description: Description, column: int, clusters: int) -> list[str]:
    """One column of the first centers: numbers, or a level's shares."""
    values = description.centers[:clusters, column]
    if description.is_share[column]:
        return [f"{share:.0%}" for share in values]
    return distinct_numbers(values)


def of_clusters(
    run: Run, partition: Partition, description: Description, annotations: Annotations
) -> TextTable:
    """A row for each cluster: its size, how firm it is, and what sets it apart."""
    sizes = partition.totals()
    columns = {
        tr("Rows"): [f"{size:,}" for size in sizes],
        tr("Share"): [f"{share:.1%}" for share in sizes / sizes.sum()],
    }
    if run.m:
        means = ratio(partition.totals(partition.largest), sizes)
        columns[tr("Mean membership")] = ["–" if np.isnan(u) else f"{u:.2f}" for u in means]
    if annotations.core_threshold is not None:
        cores = partition.totals(partition.largest >= annotations.core_threshold)
        columns[tr("Core rows")] = ["", *(f"{count:,.0f}" for count in cores[1:])]
    if annotations.stability is not None:
        columns[tr("Stability")] = ["", *(f"{s:.2f}" for s in annotations.stability.scores)]
    clusters = partition.all_labels
    rows = [
        [
            annotations.name(cluster),
            *(cells[cluster - NOISE] for cells in columns.values()),
            "" if cluster == NOISE else str(description.sentence(cluster)),
        ]
        for cluster in clusters
    ]
    notes = []
    if stability := annotations.stability:
        notes = [str(stability.sentence(k, annotations.name(k))) for k in range(run.c)]
    return TextTable(
        [tr("Cluster"), *columns, tr("Description")],
        rows,
        range(1, len(columns) + 1),
        notes=notes,
        colors=dict(enumerate(map(annotations.color, clusters))),
    )


def of_classes(classes: KnownClasses, annotations: Annotations) -> TextTable:
    """The cross-table; the best cells are those of the matching that accuracy counts."""
    agreement = classes.agreement
    c, has_noise = len(agreement.matches), agreement.counts[:, -1].any()
    names = [annotations.name(k) for k in (*range(c), *([NOISE] if has_noise else []))]
    rows = [
        [str(name), *(f"{count:,}" for count in counts[: len(names)])]
        for name, counts in zip(classes.names[:_MOST_CLASSES], agreement.counts, strict=False)
    ]
    if classes.are_pixels:
        names.append(tr("Dice"))
        rows = [[*row, f"{dice:.3f}"] for row, dice in zip(rows, agreement.dice, strict=False)]
    notes = []
    if len(classes.names) > len(rows):
        notes.append(tr("The first {n} of {all} classes.", n=len(rows), all=len(classes.names)))
    best = frozenset((int(group), k + 1) for k, group in enumerate(agreement.matches))
    return TextTable([classes.column, *names], rows, range(1, len(names) + 1), best, notes)


def outcome_sentence(run: Run) -> str:
    """Why the run stopped, and at which J."""
    return paragraph([run.stop_reason, f"J = {run.objective:.8g}"])


def class_sentence(classes: KnownClasses) -> str:
    """How well the clusters agree with the classes."""
    if classes.are_pixels:
        return tr(
            "Against the true labels in “{name}”: accuracy {accuracy:.2%}, mean Dice {dice:.3f}.",
            name=classes.column,
            accuracy=classes.agreement.accuracy,
            dice=classes.agreement.dice.mean(),
        )
    return tr(
        "Against the known classes in “{column}”: accuracy {accuracy:.1%}, adjusted Rand index "
        "{ari:.3f}.",
        column=classes.column,
        accuracy=classes.agreement.accuracy,
        ari=classes.agreement.adjusted_rand,
    )


def of_indices(sweep: Sweep, series: Series) -> TextTable:
    """A row for each c and a column for each index key, with each index's pick as best."""
    verdict, tried = sweep.verdicts.get(series), sorted({*series.runs, *series.failures})
    keys = list(verdict.scores) if verdict else []
    rows = []
    reasons: dict[str, list[int]] = {}
    for c in tried:
        if verdict and c in series.runs:
            mark = _DEGENERATE if c in verdict.degenerate else ""
            rows.append([f"{c}{mark}", *map(number, verdict.scores.loc[c])])
        else:
            rows.append([f"{c}{_FAILED}", *["–"] * len(keys)])
            reasons.setdefault(str(series.failures[c]), []).append(c)
    notes = [
        f"{_FAILED} " + tr("c = {cs} failed: {reason}", cs=cs, reason=reason)
        for reason, cs in reasons.items()
    ]
    best: frozenset[tuple[int, int]] = frozenset()
    if verdict:
        best = frozenset((tried.index(c), keys.index(key) + 1) for key, c in verdict.picks.items())
        if verdict.degenerate:
            notes.insert(0, f"{_DEGENERATE} " + tr("Collapses at this m, so is never picked."))
        notes += _left_out_notes(series.typical_run)
    return TextTable(["c", *keys], rows, range(1, len(keys) + 1), best, notes)


def of_scores(run: Run) -> TextTable:
    """A row for each index of one run."""
    rows = [
        [str(index.name), key, number(run.scores[key]), str(index.best.value)]
        for key, index in INDICES.items()
        if key in run.scores
    ]
    header = [tr("Index"), tr("Key"), tr("Value"), tr("Direction")]
    return TextTable(header, rows, range(2, 3), notes=_left_out_notes(run))


def _left_out_notes(run: Run) -> list[str]:
    return [
        tr("Left out: {indices} ({reason}).", indices=listed(i.key for i in left), reason=reason)
        for reason, left in indices_left_out(run).items()
    ]


def in_parts(text_table: TextTable, widths: Sequence[int], room: int) -> list[TextTable]:
    """Splits a table of numbers that is wider than `room`. Each part repeats the first column."""
    groups: list[list[int]] = [[0]]
    for column in range(1, len(text_table.header)):
        if len(groups[-1]) > 1 and sum(widths[k] for k in groups[-1]) + widths[column] > room:
            groups.append([0])
        groups[-1].append(column)
    return [
        TextTable(
            [text_table.header[k] for k in group],
            [[row[k] for k in group] for row in text_table.rows],
            range(1, len(group)),
            frozenset((row, group.index(k)) for row, k in text_table.best if k in group),
            text_table.notes if group is groups[-1] else (),
            text_table.colors,
        )
        for group in groups
    ]
