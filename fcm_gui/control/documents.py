"""Opening tables, projects, samples and pasted cells."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

import fcm_engine as engine  # Its names load on first use, which keeps the launch quick.
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.safe_writing import FileStamp, stamp_of
from fcm_engine.core.wording import Text, tr
from fcm_engine.project.project import Project
from fcm_engine.reading.table import Table
from fcm_engine.samples import Sample
from fcm_gui import preferences
from fcm_gui.control.fits import Fits
from fcm_gui.control.other_tables import use_other_table
from fcm_gui.control.recovery import Recovery
from fcm_gui.control.saving import Saving
from fcm_gui.control.step_offers import StepOffers
from fcm_gui.dialogs import file_dialogs
from fcm_gui.dialogs.importing import ImportDialog, Source, read_source
from fcm_gui.jobs import Task, Work
from fcm_gui.state.edits import with_settings
from fcm_gui.state.session import Session

_RENAMES_COLUMNS = {"header", "row_names", "skip_rows"}  # Roles go by the old names.


def _remember(file: Path) -> None:
    preferences.add_recent_file(file)
    file_dialogs.remember_folder(file.parent)


class Documents(QObject):
    opened = Signal()

    def __init__(self, window: QWidget, session: Session, fits: Fits) -> None:
        super().__init__(window)
        self._window, self._session, self._fits = window, session, fits
        self._refused: tuple[Source, Text] | None = None
        self.saving = Saving(window, session, fits)
        self.recovery = Recovery(session)
        self.step_offers = StepOffers(session)

    @property
    def source(self) -> Source | None:
        """What the open table can be read from again."""
        path = self._session.is_open and self._session.project.table.path
        return Path(path) if path else self._session.pasted

    @property
    def can_retry(self) -> bool:
        """Whether the alert is about a file that other import options might open."""
        return self._refused is not None and self._refused[1] is self._session.alerts.current

    def choose_file(self, with_options: bool = False) -> None:
        title = tr("Open a table or project")
        if not with_options:
            self.open_files(file_dialogs.files_to_open(self._window, title, with_projects=True))
        elif path := file_dialogs.table_to_open(self._window, title):
            self._ask_options(path, {})

    def open_files(self, paths: list[Path]) -> None:
        """Several tables of one format, such as the logs of some wells, are stacked."""
        from fcm_engine.reading.formats import main_part

        files = list(dict.fromkeys(map(main_part, paths)))
        suffixes = {file.suffix.lower() for file in files}
        if len(files) < 2 or len(suffixes) > 1 or ".fcmw" in suffixes:
            if files:
                self.open_file(files[0])
            return
        first, *others = sorted(files)

        def load(monitor: Monitor) -> Table:
            table = engine.read_table(first, monitor=monitor)
            if table.raster:
                raise InputError(Text("Open one picture or raster at a time."))
            return engine.apply_steps(table, [engine.Stack(tuple(map(str, others)))], monitor)

        self._load(load, lambda table: self._open(Project(table), first))

    def open_file(self, path: Path) -> None:
        stamp = stamp_of(path)

        def load(monitor: Monitor) -> Project | Table:
            from fcm_engine.project.archive.container import is_project
            from fcm_engine.project.project_file import PROJECT_SUFFIX

            if path.suffix.lower() == PROJECT_SUFFIX or is_project(path):
                project = engine.load_project(path, monitor)
                return with_settings(project, project.settings)
            return read_source(path, {}, monitor)

        def take(result: Project | Table) -> None:
            if isinstance(result, Project):
                self.saving.before_replacing(partial(self._open_project, result, path, stamp))
            else:
                self._take_table(path, False, result)

        self._load(load, take, None if path.suffix.lower() == ".fcmw" else path)

    def paste(self) -> None:
        clipboard = QApplication.clipboard().mimeData()
        if files := file_dialogs.local_files(clipboard):
            self.open_files(files)
        else:
            self._read(clipboard.text(), {}, confirmed=False)

    def open_sample(self, sample: Sample) -> None:
        def take(table: Table) -> None:
            project = with_settings(Project(table, sweeping=bool(sample.plan)), sample.settings)
            project = replace(project, plan=sample.plan or project.plan)
            self._open(project, None, guide=sample.guide, run=sample.group == "guided")

        self._load(lambda _: sample.load(), take)

    def repeat(self) -> None:
        """Opens another file with this one's reading, steps, roles and settings, and runs it."""
        from fcm_engine.project.repeating import lacking_for_repeat, read_like, repeat_on

        project, title = self._session.project, tr("Repeat on another file")
        if path := file_dialogs.table_to_open(self._window, title):
            use_other_table(
                self._window,
                self._session,
                Text("Opening"),
                known=project.source,
                read=lambda monitor: read_like(project, path, monitor=monitor),
                lacking=partial(lacking_for_repeat, project),
                work=partial(repeat_on, project),
                done=lambda repeated: self._open(repeated, path, run=True),
            )

    def recover(self, orphan: Path) -> None:
        def take(project: Project) -> None:
            self._replace_work(project, is_saved=False)
            self.recovery.adopt(orphan)

        self._load(
            lambda monitor: engine.load_project(orphan, monitor),
            lambda project: self.saving.before_replacing(partial(take, project)),
        )

    def change_reading(self) -> None:
        if source := self.source:
            self._ask_options(source, self._session.project.table.options.changed())

    def retry_with_options(self) -> None:
        if self._refused:
            self._ask_options(self._refused[0], {})

    def read_again(self, changes: Mapping[str, Any]) -> None:
        if source := self.source:
            options = self._session.project.table.options.changed()
            if changes.keys() & _RENAMES_COLUMNS:
                options.pop("roles", None)
            self._read(source, {**options, **changes}, confirmed=True)
        else:
            self._session.alerts.show(Text("Open the table's own file to read it in another way."))

    def _load(self, work: Work, done: Callable[[Any], None], source: Source | None = None) -> None:
        def refuse(text: Text) -> None:
            is_missing = isinstance(source, Path) and not source.is_file()
            self._refused = (source, text) if source and not is_missing else None
            self._session.alerts.show(text)

        self._session.alerts.clear()
        self._session.jobs.start("open", Task(self, work, done, refuse, Text("Opening")))

    def _read(self, source: Source, options: dict[str, Any], confirmed: bool) -> None:
        before = self._session.project if confirmed and source == self.source else None

        def read(monitor: Monitor) -> Table:
            table = read_source(source, options, monitor)
            if before and list(before.source.frame) == list(table.frame):
                return before.with_new_reading(table, monitor).table
            return table

        self._load(read, partial(self._take_table, source, confirmed), source)

    def _ask_options(self, source: Source, options: dict[str, Any]) -> None:
        accept = partial(self._read, source, confirmed=True)
        ImportDialog(self._window, self._session.jobs, source, options, accept).open()

    def _take_table(self, source: Source, confirmed: bool, table: Table) -> None:
        if table.doubts and not confirmed:
            self._ask_options(source, {})
            return
        before = self._session.project if confirmed and source == self.source else None
        if before and list(before.source.frame) == list(table.source.frame):
            self._fits.stop_fit()
            self._session.edit(before.with_new_reading(table))
        elif isinstance(source, Path):
            self._open(Project(table), source)
        else:
            self._open(Project(table), None, pasted=source, is_saved=False)

    def _open(self, project: Project, file: Path | None, run: bool = False, **origin: Any) -> None:
        """Asks about unsaved work only now, when the new table is known to be readable."""

        def proceed() -> None:
            if file:
                _remember(file)
            self._replace_work(project, **origin)
            if run:
                self._fits.run()

        self.saving.before_replacing(proceed)

    def _open_project(self, project: Project, path: Path, stamp: FileStamp) -> None:
        if stamp_of(path) != stamp and not self._session.has_unsaved_work:
            # The work that was open has just been saved into this very file.
            self.open_file(path)
            return
        self.saving.stamps[path] = stamp
        _remember(path)
        self._replace_work(project, path=path)

    def _replace_work(self, project: Project, **origin: Any) -> None:
        self._fits.abandon()
        self._session.open(project, **origin)
        self.opened.emit()
