"""One method's fits over c."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from fcm_engine.choosing.gaussians import FEWEST_ROWS, PIECES
from fcm_engine.choosing.indices import CRISP_TERMS
from fcm_engine.choosing.plan import Plan
from fcm_engine.choosing.scoring import index_sums_of, scored
from fcm_engine.choosing.verdict import Verdict
from fcm_engine.choosing.vote import judge
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import current_monitor, for_each, single_threaded_blas
from fcm_engine.core.wording import Text
from fcm_engine.methods.fit_data import FitData
from fcm_engine.methods.fuzzifier import spelled_m
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.methods.solving import first_m, solve_lowering_m

_MOST_GROWN = 60
_MOST_GROWN_WORK = 12_000_000  # multiplications in one iteration of the search


@dataclass(frozen=True, eq=False)
class Series:
    """One method over c, compared at one m.

    A run may be a better fit than the one compared: at a lower m, by Gath–Geva, or with a
    small group. Its `terms` then hold the indices of the compared one.
    """

    settings: Settings
    runs: Mapping[int, Run]
    failures: Mapping[int, Text]

    @property
    def title(self) -> str:
        name, m = self.settings.definition.short_title, self.settings.m
        return name if isinstance(m, str) else f"{name}, m = {spelled_m(m)}"

    @property
    def typical_run(self) -> Run:
        """One of the series' own method, which says what indices apply."""
        return min(self.runs.values(), key=lambda run: run.settings.method != self.settings.method)

    def judge(self, plan: Plan) -> Verdict:
        runs = [self.runs[c] for c in sorted(self.runs)]
        return judge(runs, self.typical_run, plan, could_go_on=not self.failures)

    def with_better(self, run: Run, **terms: float) -> Series:
        """Puts the run in place of the one with its c, whose indices stay in the comparison."""
        compared = self.runs[run.c]
        run = replace(run, terms={**compared.scores, **compared.terms, **terms})
        return replace(self, runs={**self.runs, run.c: run})


def fit_series(
    fit_data: FitData,
    settings: Settings,
    plan: Plan,
    on_run: Callable[[Series], None],
    is_automatic: bool = False,
    heeds_divisions: bool = True,
) -> Series:
    """`on_run` gets the series so far after each c. `is_automatic` if no method was named.

    Unless it `heeds_divisions`, the range grows only while the best c is the last.
    """
    compared = settings
    if settings.definition.is_fuzzy:
        compared = replace(settings, m=first_m(fit_data, settings))
    series, lock, monitor = Series(compared, {}, {}), threading.Lock(), current_monitor()
    activity, total = Text("Trying numbers of clusters"), 0

    def add_run(c: int) -> None:
        nonlocal series
        runs, failures = {}, {}
        try:
            run = _usable_run(fit_data, replace(settings, c=c))
            runs[c] = run.as_automatic() if is_automatic else run
        except InputError as error:
            failures[c] = error.text
        with lock:
            series = Series(compared, {**series.runs, **runs}, {**series.failures, **failures})
            on_run(series)
            monitor.progress(activity, len(series.runs) + len(series.failures), total)

    cs: Sequence[int] = plan.cs
    while cs:
        monitor.progress(activity, total, total + len(cs))
        total += len(cs)
        for_each(add_run, cs, fit_data.prepared.matrix.size)
        cs = _further_cs(series, plan, fit_data, heeds_divisions) if plan.may_grow else ()
    return series


def _usable_run(fit_data: FitData, settings: Settings) -> Run:
    """The fit at the m where it no longer collapses, with the indices at the series' m."""
    first, run = solve_lowering_m(fit_data, settings)
    usable = scored(run, fit_data)
    if run is not first:
        # Centers that coincide give indices without meaning, so the distinct ones stand in.
        rule = run.model.update_rule
        membership = replace(rule.membership, m=first.model.update_rule.membership.m)
        distinct = replace(run.model, update_rule=replace(rule, membership=membership))
        compared = scored(replace(run, model=distinct) if first.has_duplicates else first, fit_data)
        terms = {**compared.scores, **compared.terms, "collapsed": float(first.has_duplicates)}
        usable = replace(usable, terms=terms | {key: usable.terms[key] for key in CRISP_TERMS})
    return replace(usable, settings=replace(run.settings, m=run.m)) if run.m else usable


def _further_cs(series: Series, plan: Plan, fit_data: FitData, heeds_divisions: bool) -> range:
    """Half as many again, while the best c is the last or the last one's clusters still divide."""
    if series.failures:
        return range(0)
    last = series.runs[max(series.runs)]
    is_best = series.judge(plan).recommended == last.c and last.terms["gap"] > PIECES
    is_wanted = is_best or (heeds_divisions and _divides(last, fit_data))
    if last.terms.get("collapsed") or not is_wanted:
        return range(0)
    rows, d = fit_data.sample(last.c, last.settings.seed).count, fit_data.rows.columns
    work = rows * d * (max(d // 4, 1) if last.settings.definition.standardizes else 1)
    most = min(last.c + last.c // 2, _MOST_GROWN, rows // FEWEST_ROWS, _MOST_GROWN_WORK // work)
    return range(last.c + 1, most + 1)


@single_threaded_blas()
def _divides(run: Run, fit_data: FitData) -> bool:
    return index_sums_of(run, fit_data).gaussians.divisible() > 1
