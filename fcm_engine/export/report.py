"""The shown run as a report: one self-contained web page, or a Word document."""

import math
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from fcm_engine.choosing.indices import INDICES
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.compute.pairwise import uniform_sample
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.options import options_of
from fcm_engine.core.safe_writing import Location
from fcm_engine.core.threads import stopped_by
from fcm_engine.core.wording import Text, paragraph, tr
from fcm_engine.explain.agreement import known_classes
from fcm_engine.export import report_figures as figures
from fcm_engine.export import text_tables
from fcm_engine.export.document import Block, Document, Drawing, Section
from fcm_engine.export.explanation import Explanation
from fcm_engine.export.html_writing import as_html
from fcm_engine.export.profile_tables import about_centers, of_profile
from fcm_engine.export.report_methods import methods_paragraph
from fcm_engine.export.report_panels import profile_panels
from fcm_engine.export.summary import resolved_settings
from fcm_engine.export.text_tables import TextTable
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.settings import Preparation
from fcm_engine.project.project import Project
from fcm_engine.project.protection import exporting
from fcm_engine.reading.read_options import Role

_MOST_COLUMNS = 40
_MOST_CLUSTERS = 100
_MOST_PROFILE_CELLS = 600
_MOST_SERIES = 12
_MOST_LISTED = 300  # rows
_ACROSS = 9  # columns of a table that fit on a printed page
_PLOTS_ACROSS = 5


def write_report(project: Project, path: Location, monitor: Monitor | None = None) -> None:
    """The shown run's figures, tables and methods paragraph; for Word if the suffix is .docx."""
    monitor = monitor or Monitor()

    def render(drawing: Drawing, kind: str) -> bytes:
        monitor.progress(Text("Drawing the figures"))
        return figures.rendered(drawing, kind)

    with exporting(project.table, [path], monitor) as (file,), stopped_by(monitor):
        monitor.progress(Text("Writing the report"))
        report = _Report(project, monitor)
        document = Document(report.title, report.subtitle, report.sections())
        if Path(path).suffix.lower() == ".docx":
            from fcm_engine.export.word_writing import as_word

            file.write_bytes(as_word(document, render))
        else:
            file.write_bytes(as_html(document, render))


class _Report(Explanation):
    def __init__(self, project: Project, monitor: Monitor) -> None:
        super().__init__(project, monitor)
        self.sample = uniform_sample(len(self.run.prepared.rows), figures.MOST_POINTS, 0)
        telling = np.argsort(-np.abs(self.description.contrasts).max(axis=0), kind="stable")
        self.shown_features = np.sort(telling[:_MOST_COLUMNS])
        clusters = [k for k in self.partition.all_labels if k < _MOST_CLUSTERS]
        self.legend = [(self.annotations.color(k), self.annotations.name(k)) for k in clusters]

    def sections(self) -> list[Section]:
        notices = (*self.table.notices, *self.table.doubts, *self.run.notices)
        sentences, references = methods_paragraph(self.project, self.run)
        sections = [
            Section(tr("Clusters"), self._clusters()),
            Section(tr("Cluster profile"), self._profile()),
            Section(tr("Members"), self._members()),
            Section(tr("Names and rules"), [self.of_rules()]),
            Section(tr("Notices"), items=[str(notice) for notice in notices]),
            Section(tr("Centers"), self._centers()),
            Section(tr("Memberships and convergence"), self._fit()),
            Section(tr("Known classes"), self._classes()),
            Section(tr("Validity"), self._validity(self.project.sweep_of(self.run))),
            Section(tr("Data"), self._data()),
            Section(tr("Preparation"), [self._settings(preparation=True)]),
            Section(tr("Settings"), [self._settings(preparation=False)]),
            Section(tr("Methods"), [paragraph(sentences)]),
            Section(tr("References"), items=references, is_numbered=True),
        ]
        return [section for section in sections if section.blocks or section.items]

    def _clusters(self) -> list[Block]:
        run, placed = self.run, self.placed
        captions = [tr("Rows, colored by cluster and faded by uncertainty. Circles are centers.")]
        if len(self.sample) < len(run.prepared.rows):
            captions.append(tr("A random sample of {rows} rows is drawn.", rows=len(self.sample)))
        draw = partial(figures.draw_clusters, placed=placed, chosen=self.sample)
        scatter = Drawing("clusters", 4.2, draw, paragraph(captions), self.legend)
        blocks: list[Block] = [self.of_clusters(), scatter]
        if self.table.picture:
            draw = partial(figures.draw_picture, placed=placed)
            caption = tr("The picture and its clusters.")
            blocks.insert(1, Drawing("picture", 3.2, draw, caption, self.legend))
        elif self.table.column_with(Role.X) and self.table.column_with(Role.Y):
            draw = partial(figures.draw_map, placed=placed, chosen=self.sample)
            blocks.append(Drawing("map", 4.6, draw, tr("The clusters on the map."), self.legend))
        return blocks

    def _profile(self) -> list[Block]:
        run, shown = self.run, self.shown_features
        panels = [profile_panels(self.placed, self.members, shown)] if len(shown) > 1 else []
        if run.c > _MOST_CLUSTERS:
            return [*panels, tr("The clusters are too many for a table; profile.csv has all.")]
        most = min(_MOST_COLUMNS, _MOST_PROFILE_CELLS // run.c)
        return [*_printable(of_profile(self.profile, run, self.annotations, most)), *panels]

    def _members(self) -> list[Block]:
        members = dict(islice(self.members.items(), _MOST_CLUSTERS))
        if len(self.partition.labels) > _MOST_LISTED:
            return [self.words.of_few(members)]
        return [self.words.of_all(members), self.words.of_few(members)]

    def _centers(self) -> list[Block]:
        description, shown = self.description, self.shown_features
        centers = description.centers[:_MOST_CLUSTERS]
        notes = [about_centers(self.run)]
        if self.run.prepared.transform.by_row:
            notes = [tr("The means of the original rows, weighted by membership.")]
        if centers[:, shown].shape != description.centers.shape:
            notes.append(
                tr(
                    "Shown are {clusters} clusters and the {columns} columns that differ most; "
                    "centers.csv has all.",
                    clusters=len(centers),
                    columns=len(shown),
                )
            )
        header = [tr("Column"), *map(self.annotations.name, range(len(centers)))]
        rows = [
            [description.features[k], *text_tables.center_cells(description, k, len(centers))]
            for k in shown
        ]
        draw = partial(
            figures.draw_profiles,
            description=description,
            shown=shown,
            annotations=self.annotations,
        )
        caption = tr("How far each center lies from the mean row, column by column.")
        profiles = Drawing("profiles", 3.6, draw, caption, self.legend[: len(centers)])
        return [profiles, *_printable(TextTable(header, rows, notes=notes))]

    def _fit(self) -> list[Block]:
        draw = partial(figures.draw_memberships, partition=self.partition, chosen=self.sample)
        caption = tr("Memberships, with the rows sorted by cluster and strength.")
        heatmap = Drawing("memberships", 2.6, draw, caption)
        outcome = text_tables.outcome_sentence(self.run)
        if len(self.run.history) < 2:
            return [heatmap, outcome]
        draw = partial(figures.draw_objective, run=self.run)
        return [heatmap, Drawing("objective", 2.2, draw, outcome)]

    def _classes(self) -> list[Block]:
        if not (classes := known_classes(self.table, self.run, self.partition.labels)):
            return []
        cross_table = text_tables.of_classes(classes, self.annotations)
        return [text_tables.class_sentence(classes), *_printable(cross_table)]

    def _validity(self, sweep: Sweep | None) -> list[Block]:
        if sweep is None:
            return [text_tables.of_scores(self.run)]
        own = sweep.series_of(self.run)
        verdict, remarks = sweep.verdicts[own], paragraph(sweep.remarks(own))
        blocks: list[Block] = [f"{sweep.headline(own)} ({own.title})", remarks]
        if len(verdict.scores) > 1:
            height = 1.35 * math.ceil(verdict.scores.shape[1] / _PLOTS_ACROSS)
            draw = partial(figures.draw_indices, verdict=verdict, across=_PLOTS_ACROSS)
            caption = tr("Each index against c; its pick is marked.")
            blocks.append(Drawing("indices", height, draw, caption))
        keys: dict[str, None] = {}
        for series in [own, *(other for other in sweep.series if other is not own)][:_MOST_SERIES]:
            text_table = text_tables.of_indices(sweep, series)
            keys |= dict.fromkeys(text_table.header[1:])
            if len(sweep.series) > 1:
                blocks.append(series.title)
            blocks += _printable(text_table)
        rows = [
            [key, INDICES[key].title, INDICES[key].formula, str(INDICES[key].best.value)]
            for key in keys
        ]
        return [*blocks, TextTable([tr("Key"), tr("Index"), tr("Formula"), tr("Direction")], rows)]

    def _data(self) -> list[Block]:
        table, prepared = self.table, self.run.prepared
        size = tr(
            "The table has {rows:# row|# rows} and {columns:# column|# columns}. Clustered: "
            "{used_rows:# row|# rows} and {used_columns:# column|# columns}.",
            rows=len(table.frame),
            columns=len(table.roles),
            used_rows=len(prepared.rows),
            used_columns=len(prepared.transform.features),
        )
        columns = text_tables.of_columns(
            table, list(table.roles)[:_MOST_COLUMNS], self.run.settings
        )
        if len(columns.rows) < len(table.roles):
            note = tr("The first {n} of {all} columns.", n=len(columns.rows), all=len(table.roles))
            columns = replace(columns, notes=[note])
        rows = text_tables.reading_rows(table)
        return [size, columns, *([TextTable([tr("Reading"), tr("Value")], rows)] if rows else [])]

    def _settings(self, preparation: bool) -> TextTable:
        values = {
            name: value
            for name, value in resolved_settings(self.run).items()
            if (name in options_of(Preparation)) == preparation
        }
        rows = text_tables.option_rows(options_of(Settings), values)
        return TextTable([tr("Setting"), tr("Value")], rows)


def _printable(text_table: TextTable) -> list[TextTable]:
    return text_tables.in_parts(text_table, [1] * len(text_table.header), _ACROSS + 1)
