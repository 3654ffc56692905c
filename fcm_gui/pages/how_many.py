"""How many clusters? The recommendation, and the indices behind it."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QModelIndex, Qt

from fcm_engine.choosing.indices import Index, indices_for, indices_left_out
from fcm_engine.choosing.plan import Plan
from fcm_engine.choosing.series import Series
from fcm_engine.choosing.splits import Level, splits
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import paragraph, tr
from fcm_engine.explain.agreement import known_classes
from fcm_engine.methods.run import Run
from fcm_engine.project.project import Project
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_gui.control.fits import Fits
from fcm_gui.pages.index_plots import IndexPlots, index_help, sweep_indices
from fcm_gui.pages.splits import SplitsFigure
from fcm_gui.panels.page import Page
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import (
    Chooser,
    FixedLabel,
    Scrolled,
    boxed,
    button,
    check_box,
    column,
    row,
    split,
)
from fcm_gui.widgets.option_form import OptionForm
from fcm_gui.widgets.tables import Cell, CellTable

_FEW_CS = 3


def _accuracies(table: Table, runs: list[Run], monitor: Monitor) -> dict[Run, float | None]:
    found = {run: known_classes(table, run, run.partition(monitor).labels) for run in runs}
    return {run: known.agreement.accuracy if known else None for run, known in found.items()}


def _indices_left_out(run: Run) -> str:
    return paragraph(
        tr("Left out: {names} ({reason}).", reason=why, names=[index.name for index in unfit])
        for why, unfit in indices_left_out(run).items()
    )


class HowManyPage(Page):
    def __init__(self, session: Session, fits: Fits) -> None:
        super().__init__(session, session.changed)
        self._drawn: tuple[object, ...] = ()
        self._line_runs: list[Run | None] = []
        self._accuracies: dict[Run, float | None] = {}
        self._table_measured: Table | None = None
        self._levels: dict[Series, list[Level]] = {}
        self._offered: list[Run] = []
        self.headline, self.remarks = FixedLabel(1, look="headline"), FixedLabel(3)
        self.offers = [button("", partial(self._show_offer, place)) for place in range(3)]
        for offer in self.offers:
            offer.setCheckable(True)
        self.try_range = button(tr("Try a range of c"), partial(self._try_range, fits))
        self.splits = SplitsFigure(self._show_c)
        self.view = Chooser(self.invalidate, tr("View"))
        self.view.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        form = partial(OptionForm, Plan, changed=session.change_plan, refused=session.alerts.show)
        self.deciding, self.form = form(("deciding",)), form(("alpha", "penalty"))
        self.deciding.setFixedWidth(290)
        self.form.setFixedWidth(170)
        self.all_indices = check_box(tr("All indices"), self.invalidate)
        self.plots = IndexPlots(session.show_run)
        self.table = CellTable(tr("Validity"), widest=600)
        self.table.clicked.connect(self._click)
        self.scores = CellTable(tr("Validity"), stretched=3)  # of a run without a sweep
        self.scores.wrap_lines()
        self._left_out = FixedLabel(1, look="muted")
        top = row((self.headline, 1), *self.offers, self.try_range)
        top.addStrut(self.try_range.sizeHint().height())
        choices = row(self.deciding, self.all_indices, self.view, None, self.form, spacing=10)
        self._scrolled = Scrolled(boxed(column((self.splits, 1), choices, (self.plots, 1))))
        self._of_sweep = split(Qt.Orientation.Vertical, (self._scrolled, 3), (self.table, 2))
        parts = (top, self.remarks, (self._of_sweep, 1), (self.scores, 1), self._left_out)
        self.set_content(column(*parts, margin=6, spacing=3))

    def _show_offer(self, place: int) -> None:
        self.offers[place].setChecked(True)  # A second click does not untick it.
        self.session.show_run(self._offered[place])

    def _show_c(self, c: int) -> None:
        shown, sweep = self.session.project.shown, self.session.shown_sweep
        if shown and sweep:
            self.session.show_run(sweep.series_of(shown).runs.get(c, shown))

    def _try_range(self, fits: Fits) -> None:
        if len(self.session.project.plan.cs) == 1:
            self.session.change_plan(cs=Plan().cs)
        fits.run_with(sweeping=True)

    def _click(self, index: QModelIndex) -> None:
        if index.row() < len(self._line_runs) and (run := self._line_runs[index.row()]):
            self.session.show_run(run)

    def refresh(self) -> None:
        project = self.session.project
        if not (run := project.shown):
            self.show_hint(tr("Press Run with “Try a range” to learn how many clusters there are."))
            return
        sweep = project.sweep_of(run)
        plan = sweep.plan if sweep else project.plan
        self.form.show_values(plan)
        self.deciding.show_values(plan, blanks={"deciding": tr("Automatic")})
        indices = self._indices(sweep) if sweep else []
        keys = {index.key for index in indices}
        self.form.set_row_visible("alpha", bool(keys & {"csd", "csd_min"}))
        self.form.set_row_visible("penalty", "sse_penalized" in keys)
        views = [("c", tr("Against c"))]
        if sweep and len(sweep.plan.ms) > 1:
            by_m = [("both", tr("Heatmap of c and m")), ("m", tr("Against m"))]
            views = by_m[1:] if len(sweep.plan.cs) == 1 else by_m + views
        self.view.set_choices(views)
        # A handful of fits is there to be compared by its numbers.
        with_table = not sweep or self.all_indices.isChecked() or len(sweep.cs) <= _FEW_CS
        if with_table:  # Only the table shows accuracies, and each takes a pass over all rows.
            self._measure_accuracy(project.table, sweep)
        self._show_splits(project, sweep, run)
        self._show_offers(sweep, run)
        view = (self.view.value, keys, with_table)
        state = (sweep, run, view, len(self._accuracies), project.table)
        if state == self._drawn:
            return
        self._drawn = state
        self.view.setVisible(len(views) > 1)
        self.try_range.setVisible(not sweep or len(sweep.plan.cs) == 1)
        self._of_sweep.setVisible(bool(sweep))
        self.scores.setVisible(not sweep)
        judged = sweep.series_of(run).typical_run if sweep else run
        self._left_out.setText(_indices_left_out(judged))
        self.table.setVisible(with_table)
        self._left_out.setVisible(with_table)
        if sweep:
            self._show_sweep(sweep, run, indices)
        else:
            self._show_run(run)

    def _indices(self, sweep: Sweep) -> list[Index]:
        every = sweep_indices(sweep)
        deciding = [index for index in every if index.key in sweep.verdict.voters]
        return every if self.all_indices.isChecked() or not deciding else deciding

    def _show_offers(self, sweep: Sweep | None, displayed_run: Run) -> None:
        offered = sweep.alternatives if sweep else []
        self._offered = sorted(offered, key=lambda run: run.c) if len(offered) > 1 else []
        for offer, run in zip_longest(self.offers, self._offered):
            offer.setVisible(run is not None)
            if sweep and run:
                offer.setText(f"{sweep.describe(run)}{' ★' if run is offered[0] else ''}")
                offer.setChecked(run is displayed_run)

    def _show_splits(self, project: Project, sweep: Sweep | None, displayed_run: Run) -> None:
        self.splits.setVisible(bool(sweep and len(sweep.cs) > 1))
        if not sweep or len(sweep.cs) == 1:
            return
        series = sweep.series_of(displayed_run)

        def keep(levels: list[Level]) -> None:
            self._levels = {series: levels}
            self.invalidate()

        if levels := self._levels.get(series):
            annotations = [project.annotations_of(series.runs[level.c]) for level in levels]
            recommended = sweep.verdicts[series].recommended
            self.splits.show_levels(levels, annotations, displayed_run.c, recommended)
        else:
            self.compute(partial(splits, series), keep, "splits")

    def _measure_accuracy(self, table: Table, sweep: Sweep | None) -> None:
        if table is not self._table_measured:
            self._table_measured, self._accuracies = table, {}
        runs = [run for run in sweep.runs if run not in self._accuracies] if sweep else []
        if not runs or not table.column_with(Role.CLASS):
            return

        def keep(found: dict[Run, float | None]) -> None:
            if table is self._table_measured:
                self._accuracies |= found
                self.invalidate()

        self.compute(partial(_accuracies, table, runs), keep)

    def _show_run(self, run: Run) -> None:
        self.headline.setText(run.title)
        self.remarks.setText(tr("Indices mean most when they are compared across a range of c."))
        lines = [
            [i.title, run.scores[i.key], str(i.best.value), Cell(str(i.help), i.formula)]
            for i in indices_for(run)
            if i.key in run.scores
        ]
        self.scores.fill([tr("Index"), tr("Value"), tr("Best"), tr("Meaning")], lines)

    def _show_sweep(self, sweep: Sweep, displayed_run: Run, indices: list[Index]) -> None:
        own = sweep.series_of(displayed_run)
        is_range, several = len(sweep.plan.cs) > 1, len(sweep.series) > 1
        headline = f"{sweep.headline(own)}  ({own.title})" if several else sweep.headline(own)
        self.headline.setText(str(headline) if is_range else displayed_run.title)
        hint = tr("Click a number of clusters to see that run.")
        self.remarks.setText(paragraph([*sweep.remarks(own), hint]))
        self.plots.show_sweep(sweep, indices, displayed_run, self.view.value)
        self._list_runs(sweep, displayed_run)

    def _list_runs(self, sweep: Sweep, displayed_run: Run) -> None:
        indices = sweep_indices(sweep)
        is_range, several = len(sweep.plan.cs) > 1, len(sweep.series) > 1
        with_accuracy = any(self._accuracies.get(run) is not None for run in sweep.runs)
        duplicates = tr("Two clusters are duplicates; this c takes no part in the vote.")
        lines, self._line_runs = [], []
        for series in sweep.series:
            for c in sorted({*series.runs, *series.failures}):
                name = f"{series.title}, c = {c}" if several else f"c = {c}"
                self._line_runs.append(run := series.runs.get(c))
                if run is None:
                    lines.append([Cell(f"{name}: {series.failures[c]}", muted=True)])
                    continue
                verdict = sweep.verdicts[series]
                name += " ★" if is_range and c == verdict.recommended else ""
                name += " ◂" if run is displayed_run else ""
                muted, scores = c in verdict.degenerate, verdict.scores.loc[c]
                tip = duplicates if muted else ""
                line = [Cell(name, tip, muted=muted)]
                line += [Cell(self._accuracies.get(run), muted=muted)] if with_accuracy else []
                for index in indices:
                    is_best = is_range and verdict.picks.get(index.key) == c
                    line.append(Cell(scores.get(index.key), tip, is_best, muted))
                lines.append(line)
        titles = ["", tr("Accuracy")] if with_accuracy else [""]
        self.table.fill(
            [*titles, *(Cell(i.acronym or str(i.name), index_help(i)) for i in indices)], lines
        )
        planned = len(sweep.series) * len(sweep.cs)  # also those still to come
        self.table.fit_in_splitter(planned)
        self.table.clearSpans()
        for failed in (k for k, run in enumerate(self._line_runs) if run is None):
            self.table.setSpan(failed, 0, 1, len(indices) + 1)
        self.table.setColumnWidth(0, 210 if several else 90)
