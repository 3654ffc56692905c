"""The lines of the profile table. Each is worded only when it is drawn or copied."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from fcm_engine.core.wording import paragraph, tr
from fcm_engine.explain.description import Description, describe
from fcm_engine.explain.members import Members, cluster_members
from fcm_engine.explain.naming import suggested_names
from fcm_engine.explain.profile import ColumnProfile, Groups, Profile, profile_clusters
from fcm_engine.export.profile_tables import (
    ABOUT_EFFECT,
    TEST_NAMES,
    WHY_NO_TEST,
    Entry,
    ProfileLine,
    profile_lines,
    shaded_entries,
)
from fcm_engine.project.project import Annotations
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.widgets.tables import Cell, cluster_cell, spelled


@dataclass(frozen=True, eq=False)
class Findings:
    """All that the tab computes for a run at once, off the window's thread."""

    displayed: DisplayedRun
    description: Description
    profile: Profile
    groups: Groups
    lines: list[ProfileLine]
    center_columns: list[ColumnProfile]  # the table's column behind each of the description's
    members: dict[int, Members]
    names: list[str]

    @classmethod
    def of(cls, displayed: DisplayedRun) -> Findings:
        table, run, partition = displayed.table, displayed.run, displayed.partition
        profile = profile_clusters(table, run, partition)
        by_name = {column.name: column for column in profile.columns}
        spans = run.prepared.transform.spans.items()
        return cls(
            displayed,
            describe(table, run, partition),
            profile,
            Groups.of(run, partition),
            profile_lines(profile.ranked()),
            [by_name[name] for name, span in spans for _ in range(span.start, span.stop)],
            cluster_members(run, partition),
            suggested_names(run, profile),
        )


class _Lines(Sequence[list[Cell]]):
    def __init__(self, count: int, line: Callable[[int], list[Cell]]) -> None:
        self._count, self._line = count, lru_cache(200)(line)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, place: Any) -> Any:
        return self._line(range(self._count)[place])


Filling = tuple[list[Cell], Sequence[list[Cell]]]


def of_members(findings: Findings, annotations: Annotations, medians: bool) -> Filling:
    """A line for each column or level, those that separate the clusters most first."""

    def line(place: int) -> list[Cell]:
        own = findings.lines[place]
        column, (effect, p) = own.column, own.evidence()
        cells = [_cell(entry, _facts(own, k)) for k, entry in enumerate(own.entries(medians))]
        tested = f"{TEST_NAMES[column.test]}: p = {column.p_value:.3g}" if column.test else ""
        tip = str(WHY_NO_TEST) if column.is_clustered else tested
        return [
            Cell(own.title),
            *cells,
            _cell(effect, str(ABOUT_EFFECT)),
            Cell(str(p), tip, muted=column.is_clustered, is_number=True),
        ]

    about_p = paragraph([tr("The p-values are not adjusted."), WHY_NO_TEST])
    headers = [*_headers(findings.profile.clusters, annotations), Cell(tr("All"))]
    headers += [Cell(tr("Effect"), str(ABOUT_EFFECT)), Cell("p", about_p)]
    return headers, _Lines(len(findings.lines), line)


def of_centers(findings: Findings, annotations: Annotations) -> Filling:
    """A line for each clustered column or level, in the table's order."""
    description = findings.description

    def line(place: int) -> list[Cell]:
        centers, contrasts = description.centers[:, place], description.contrasts[:, place]
        entries = shaded_entries(centers, contrasts, description.is_share[place])
        means = None if description.is_share[place] else findings.center_columns[place].mean
        tips = [
            tr("Center {center}; members' mean {mean}", center=entry, mean=spelled(means[k]))
            if means is not None
            else ""
            for k, entry in enumerate(entries)
        ]
        return [Cell(description.features[place]), *map(_cell, entries, tips, strict=True)]

    headers = _headers(range(len(description.centers)), annotations)
    return headers, _Lines(len(description.features), line)


def _headers(clusters: Sequence[int], annotations: Annotations) -> list[Cell]:
    return [Cell(tr("Column")), *(cluster_cell(annotations, k) for k in clusters)]


def _cell(entry: Entry, tip: str) -> Cell:
    return Cell(str(entry), tip, fill=entry.fill, is_number=True)


def _facts(line: ProfileLine, group: int) -> str:
    column = line.column
    if column.mean is None or column.sd is None or column.median is None:
        assert column.counts is not None
        count = int(column.counts[line.level, group])
        return tr("{count} of {n:# row|# rows}", count=count, n=int(column.n[group]))
    return tr(
        "Mean {mean}, standard deviation {sd}, median {median}, of {n:# row|# rows}",
        mean=spelled(column.mean[group]) or "–",
        sd=spelled(column.sd[group]) or "–",
        median=spelled(column.median[group]) or "–",
        n=int(column.n[group]),
    )
