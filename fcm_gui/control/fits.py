"""Run and Stop, and the checks that follow a run."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from fcm_engine.choosing.fitting import fit
from fcm_engine.choosing.stability import RESAMPLES, Stability, stability
from fcm_engine.choosing.structure import Structure
from fcm_engine.choosing.sweeps import Sweep, run_sweep
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import Text
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.prepare.automatic.steps import with_automatic_steps
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.prepare.row_ranges import spell_rows
from fcm_engine.prepare.settings import with_columns
from fcm_engine.project.project import Project
from fcm_engine.reading.table import Table
from fcm_gui.control.preparation_preview import PreparationPreview
from fcm_gui.jobs import Task
from fcm_gui.state.coordinates import Coordinates
from fcm_gui.state.edits import with_settings, with_sweep_changed
from fcm_gui.state.pending_settings import earlier_result, next_settings, prepared_before
from fcm_gui.state.playback import LiveFeed
from fcm_gui.state.session import Session

_LIVE_INTERVAL = 120  # ms; a fit that ends sooner is only replayed
_WATCHED_LIVE = 3.0  # seconds; a longer fit needs no replay


def _copy_in(project: Project, sweep: Sweep) -> Sweep | None:
    """Changing α replaces a sweep by a copy with the same series."""
    return next((other for other in project.sweeps if other.series is sweep.series), None)


class Fits(QObject):
    started = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._jobs = session, session.jobs
        self._preview = PreparationPreview(session)
        self._feed = LiveFeed()
        self._growing: Sweep | None = None
        self._follows_fit = True  # until the user chooses a run to look at
        self._timer = QTimer(self, interval=_LIVE_INTERVAL)
        self._timer.timeout.connect(self._show_live)
        session.changed.connect(self._check_structure)
        session.cells_changing.connect(self.stop_fit)
        session.run_chosen.connect(self._stop_following)

    @property
    def is_running(self) -> bool:
        return self._jobs.is_active("fit")

    def run(self) -> None:
        if self._session.table_edits.is_busy:
            self._session.table_edits.once_done(self.run)
            return
        self.stop_fit()
        self._session.alerts.clear()
        self.started.emit()  # first, since leaving the Data tab confirms a weight being typed
        project = self._session.project
        if earlier := earlier_result(project):
            if earlier is not project.shown:
                self._session.edit(project.with_run(earlier, keep_settings=True))
            self._session.load_replay(play=True)
            return
        self._feed = feed = LiveFeed()
        self._follows_fit = True
        known = self._session.displayed.coordinates if self._session.displayed else None

        def prepared_for(table: Table, chosen: Settings, monitor: Monitor) -> Prepared:
            prepared = prepared_before(project, table, chosen)
            prepared = prepared or self._preview.prepared(table, chosen, monitor)
            monitor.check()
            if feed.coordinates is None:
                feed.coordinates = Coordinates.of(prepared, known)
            return prepared

        def work(monitor: Monitor) -> Run | Sweep:
            monitor = replace(monitor, on_snapshot=feed.add)
            table, ready = with_automatic_steps(project.table, next_settings(project), monitor)
            ready = with_columns(table, ready)
            if not project.sweeping:
                return fit(prepared_for(table, ready, monitor), ready, monitor)
            return run_sweep(
                partial(prepared_for, table, monitor=monitor), ready, project.plan, monitor
            )

        activity = Text("Clustering")
        self._jobs.start("fit", Task(self, work, self._finish, self._fail, activity, self._grow))
        self._timer.start()

    def run_with(self, sweeping: bool | None = None, **changes: Any) -> None:
        self._session.change_settings(sweeping, **changes)
        self.run()

    def refit_displayed(self, **changes: Any) -> None:
        """One fit like the shown run, but for the changes."""
        project = self._session.project
        if project.shown:
            edited = with_settings(project, replace(project.shown.settings, **changes))
            self._session.edit(replace(edited, sweeping=False))
            self.run()

    def run_selected(self) -> None:
        if (selection := self._session.selection) is not None:
            self._session.select(None)
            self.run_with(rows=spell_rows(selection))

    def stop_fit(self) -> None:
        """A sweep keeps the runs that it has finished."""
        if self.is_running:
            self._jobs.cancel("fit")
            self._end(play=False)

    def abandon(self) -> None:
        """Drops all work on a table that is being closed."""
        self.stop_fit()
        for job in self._jobs.visible():
            if job.task.owner is self:
                self._jobs.cancel(job.key)

    def stop(self) -> None:
        """Skips a replay, or else stops all that shows progress but the writing of files."""
        player, stoppable = self._session.player, self._jobs.stoppable()
        if not stoppable or (player.is_playing and not self.is_running):
            player.seek(player.last)
            return
        self.stop_fit()
        for job in stoppable:
            self._jobs.cancel(job.key)
        self._session.reported.emit(Text("Stopped."))

    def check_stability(self) -> None:
        if (displayed := self._session.displayed) is None:
            return
        run = displayed.run

        def keep(result: Stability) -> None:
            project = self._session.project
            if run in project.runs:
                annotations = replace(project.annotations_of(run), stability=result)
                self._session.add_result(project.with_annotations(run, annotations))

        work, activity = partial(stability, run, RESAMPLES), Text("Refitting on resamples")
        self._session.alerts.clear()
        self._jobs.start("stability", Task(self, work, keep, activity=activity))

    def _show_live(self) -> None:
        if film := self._feed.film():
            self._session.player.load(film)

    def _stop_following(self) -> None:
        if self.is_running and self._follows_fit:
            self._follows_fit = False
            self._timer.stop()
            self._session.player.load(None)
            self._session.load_replay()

    def _with_view_of(self, before: Project, after: Project) -> Project:
        """A new result takes the view, unless the user has chosen a run since pressing Run."""
        if self._follows_fit:
            return after
        # The chosen run stays even if the automatic method has moved on to another method.
        runs = tuple(dict.fromkeys((*after.runs, *filter(None, [before.shown]))))
        return replace(after, table=before.table, shown=before.shown, runs=runs)

    def _grow(self, sweep: Sweep) -> None:
        if not sweep.runs:
            return
        project = self._session.project
        smaller, self._growing = self._growing, sweep

        def grown(state: Project) -> Project:
            if not smaller or not (held := _copy_in(state, smaller)):
                return state
            larger = replace(sweep, plan=held.plan)
            return self._with_view_of(state, state.with_sweep(larger, held, keep_settings=True))

        if smaller and _copy_in(project, smaller):
            self._session.amend(grown)
        else:
            begun = project.with_sweep(sweep, keep_settings=True)
            self._session.add_result(self._with_view_of(project, begun))

    def _finish(self, result: Run | Sweep) -> None:
        project = self._session.project
        if isinstance(result, Sweep):
            self._grow(result)
            run = result.recommended_run
        else:
            run = result
            added = project.with_run(run, keep_settings=True)
            self._session.add_result(self._with_view_of(project, added))
        self._session.reported.emit(run.stop_reason)
        self._end(play=run.seconds < _WATCHED_LIVE)

    def _fail(self, text: Text) -> None:
        self._end(play=False)
        self._session.alerts.show(text)

    def _end(self, play: bool) -> None:
        self._timer.stop()
        self._feed, self._growing = LiveFeed(), None
        if self._follows_fit:
            self._session.load_replay(play)

    def _check_structure(self) -> None:
        sweep = self._session.shown_sweep
        if not sweep or sweep.structure or len(sweep.plan.cs) < 2 or self.is_running:
            return
        if self._jobs.is_active(("structure", sweep.series)):
            return

        def keep(structure: Structure) -> None:
            self._session.amend(partial(with_sweep_changed, sweep=sweep, structure=structure))

        task = Task(self, sweep.check_structure, keep, activity=Text("Checking for structure"))
        self._jobs.start(("structure", sweep.series), task)
