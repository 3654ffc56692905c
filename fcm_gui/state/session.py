"""The window's state. Views subscribe to it and never to each other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal, SignalInstance

from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import Text
from fcm_engine.methods.run import Run
from fcm_engine.project.project import Annotations, Project
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import with_steps
from fcm_engine.steps.step import Step
from fcm_gui.jobs import Jobs, Task
from fcm_gui.state import edits
from fcm_gui.state.alerts import Alerts
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.playback import Film, Player
from fcm_gui.state.preview import Preview
from fcm_gui.state.table_edits import TableEdits
from fcm_gui.state.unsaved import stores_the_same

_UNDO_DEPTH = 100


class Session(QObject):
    """The open project with its undo, the run on display, and the selected rows."""

    changed = Signal()  # the project, in any way
    table_changed = Signal()  # its rows or its roles
    cells_changing = Signal()  # by an edit of the steps, just before it is made
    displayed_changed = Signal()
    annotations_changed = Signal()
    selection_changed = Signal()
    inspected_row_changed = Signal()
    preview_changed = Signal()
    run_chosen = Signal()  # by a click, even on the run that is already displayed
    reported = Signal(object)  # a `Text` for the status bar

    def __init__(self) -> None:
        super().__init__()
        self.jobs, self.player, self.alerts = Jobs(self), Player(self), Alerts(self)
        self._project: Project | None = None
        self.path: Path | None = None  # of the project file
        self.pasted: str | None = None  # the text behind a pasted table
        self.guide: Text | None = None
        self.displayed: DisplayedRun | None = None  # `project.shown`, once its arrays are ready
        self.preview = Preview()  # of the next Run; it follows the settings with a delay
        self.selection: np.ndarray | None = None  # a mask over the table's rows
        self.name_column: str | None = None  # labels the rows, if a pasted list came from it
        self.inspected_row = 0  # the table row in the inspector
        self._saved: Project | None = None
        self._undo: list[Project] = []
        self._redo: list[Project] = []
        self._plays_when_ready = False
        self.jobs.failed.connect(self.alerts.show)
        self.table_edits = TableEdits(self.jobs)
        self.table_edits.done.connect(self.take_table)
        self.table_edits.refused.connect(self.alerts.show)
        self.table_edits.refused.connect(self.table_changed)  # Ticks show the roles again.

    @property
    def is_open(self) -> bool:
        """False until the first table is opened. From then on there is always a project."""
        return self._project is not None

    @property
    def project(self) -> Project:
        """Only while `is_open`."""
        assert self._project
        return self._project

    @property
    def row_signals(self) -> tuple[SignalInstance, ...]:
        """The changes after which a view of the clustered rows must be redrawn."""
        return self.displayed_changed, self.annotations_changed, self.selection_changed

    def open(
        self,
        project: Project,
        *,
        path: Path | None = None,
        pasted: str | None = None,
        guide: Text | None = None,
        is_saved: bool = True,
    ) -> None:
        """Replaces all work. `path` is the project's file, and `guide` a sample's advice."""
        self.path, self.pasted, self.guide = path, pasted, guide
        self._saved = project if is_saved else None
        self._undo, self._redo, self.name_column = [], [], None
        self.preview = Preview()
        self._set_project(project, is_new=True)
        self.alerts.clear_for_edit()

    def edit(self, project: Project) -> None:
        """A change by the user, which Undo takes back."""
        self.alerts.clear_for_edit()
        if project is not self.project:
            self.add_result(project)

    def add_result(self, project: Project) -> None:
        """Like `edit`, for the end of a job. An error that came up meanwhile stays."""
        self._undo, self._redo = [*self._undo[-_UNDO_DEPTH:], self.project], []
        self._set_project(project)

    def amend(self, change: Callable[[Project], Project]) -> None:
        """Completes an earlier edit, as one more run completes its sweep.

        The states of Undo and Redo change too, or undoing a later edit would take the run away.
        """
        self._undo, self._redo = list(map(change, self._undo)), list(map(change, self._redo))
        self._set_project(change(self.project))

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        self._step(self._undo, self._redo)

    def redo(self) -> None:
        self._step(self._redo, self._undo)

    def _step(self, ahead: list[Project], behind: list[Project]) -> None:
        if ahead:
            self.alerts.clear_for_edit()
            behind.append(self.project)
            self._set_project(ahead.pop())

    @property
    def name(self) -> str:
        """Of the project file, or else of the table."""
        if self.path:
            return self.path.name
        return self.project.table.name if self.is_open else ""

    @property
    def has_unsaved_work(self) -> bool:
        """A table that was only opened has none: its file still holds all of it."""
        return not stores_the_same(self._project, self._saved)

    def mark_saved(self, project: Project, path: Path) -> None:
        self._saved, self.path = project, path
        self.changed.emit()

    def change_settings(self, sweeping: bool | None = None, **changes: Any) -> None:
        """`sweeping` says whether Run tries a range of c; None leaves that as it is."""
        sweeping = self.project.sweeping if sweeping is None else sweeping
        self.edit(edits.with_settings_changed(self.project, sweeping, **changes))

    def change_plan(self, sweeping: bool | None = None, **changes: Any) -> None:
        """Like `change_settings`, for the plan of a sweep."""
        sweeping = self.project.sweeping if sweeping is None else sweeping
        self.edit(edits.with_plan_changed(self.project, sweeping, **changes))

    def change_roles(self, changes: dict[str, Any]) -> None:
        if self.project.steps or self.table_edits.is_busy:  # Steps follow the features.
            self.table_edits.add(self.project.table, lambda table, _: table.with_roles(changes))
        else:
            self.take_table(self.project.table.with_roles(changes))

    def change_steps(self, change: Callable[[list[Step]], list[Step]]) -> None:
        """If a step then fails, the alert says why, and all stays as it was."""

        def derive(table: Table, monitor: Monitor) -> Table:
            return with_steps(table, change(list(table.steps)), monitor)

        self.table_edits.add(self.project.table, derive)

    def take_table(self, table: Table) -> None:
        """Makes it the working table: the same source, with other steps or roles."""
        if not table.shares_cells_with(self.project.table):
            self.cells_changing.emit()
        self.edit(edits.with_working_table(self.project, table))

    def set_preview(self, preview: Preview) -> None:
        self.preview = preview
        self.preview_changed.emit()

    def show_run(self, run: Run) -> None:
        if run is not self.project.shown and run in self.project.runs:
            self.edit(edits.with_origin_of(self.project, run))
        self.run_chosen.emit()

    @property
    def shown_sweep(self) -> Sweep | None:
        """The sweep that made the shown run."""
        return self.project.sweep_of(self.project.shown)

    @property
    def annotations(self) -> Annotations:
        if self.displayed:
            return self.project.annotations_of(self.displayed.run)
        return Annotations()

    def annotate(self, **changes: Any) -> None:
        if self.displayed:
            annotations = replace(self.annotations, **changes)
            self.edit(self.project.with_annotations(self.displayed.run, annotations))

    def select(self, rows: np.ndarray | None, add: bool = False) -> None:
        """A mask made for another table, as a gesture in flight can bring, is ignored."""
        if rows is not None and len(rows) != len(self.project.table.frame):
            return
        if add and self.selection is not None:
            rows = self.selection if rows is None else rows | self.selection
        self.selection = rows if rows is not None and rows.any() else None
        self.selection_changed.emit()
        if self.selection is not None:
            self.inspect_row(int(self.selection.argmax()))

    def select_cluster(self, label: int, add: bool = False) -> None:
        """With a core threshold, only its core rows."""
        if displayed := self.displayed:
            is_core = displayed.partition.largest >= (self.annotations.core_threshold or 0)
            is_member = displayed.partition.labels == label
            self.select(displayed.as_selection(is_member & is_core), add)

    def inspect_row(self, row: int) -> None:
        if row != self.inspected_row and row < len(self.project.table.frame):
            self.inspected_row = row
            self.inspected_row_changed.emit()

    def load_replay(self, play: bool = False) -> None:
        """Puts the shown run's film in the player, now or as soon as its arrays are ready."""
        self._plays_when_ready = play
        if self.jobs.is_active("displayed"):
            return
        self._plays_when_ready, film = False, None
        if self.displayed:
            run = self.displayed.run
            film = Film.of(run.settings, self.displayed.coordinates, run.attempts, run.model)
        self.player.load(film)
        if play:
            self.player.play()

    def _set_project(self, project: Project, is_new: bool = False) -> None:
        before = None if is_new else self.project
        self._project = project
        new_table = before is None or project.table is not before.table
        new_cells = before is None or not project.table.shares_cells_with(before.table)
        if new_cells:  # Positions now mean other rows.
            self.displayed, self.selection, self.inspected_row = None, None, 0
            self.player.load(None)
        if new_table:
            self.table_edits.cancel()  # They were meant for the table before.
            self.table_changed.emit()
        if new_cells:
            self.displayed_changed.emit()
            self.selection_changed.emit()
            self.inspected_row_changed.emit()
        if new_table or (before and project.shown is not before.shown):
            self._derive_displayed(project)
        if before and project.annotations is not before.annotations:
            self.annotations_changed.emit()
        self.changed.emit()

    def _derive_displayed(self, project: Project) -> None:
        if (run := project.shown) is None:
            self.jobs.cancel("displayed")
            self._take_displayed(None)
            return
        known = self.displayed.coordinates if self.displayed else None
        work = partial(DisplayedRun.of, project.table, run, known)
        self.jobs.start("displayed", Task(self, work, self._take_displayed))

    def _take_displayed(self, displayed: DisplayedRun | None) -> None:
        self.displayed = displayed
        film = self.player.film
        if not (film and film.is_live and self.jobs.is_active("fit")):
            self.load_replay(self._plays_when_ready)
        self.displayed_changed.emit()
