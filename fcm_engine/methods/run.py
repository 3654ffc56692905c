"""The result of one fit."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary, ref

from fcm_engine.compute.rows import Space
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import Notice
from fcm_engine.core.wording import Text
from fcm_engine.methods.fuzzifier import spelled_m
from fcm_engine.methods.history import Attempt, Snapshot, Stage
from fcm_engine.methods.model import Model
from fcm_engine.methods.partition import Partition
from fcm_engine.methods.placing import place
from fcm_engine.methods.settings import Settings
from fcm_engine.methods.stopping import STOP_RULES
from fcm_engine.methods.update_rule import UpdateRule
from fcm_engine.prepare.prepared import Prepared
from fcm_engine.reading.table import Table


@dataclass(frozen=True, eq=False)
class Run:
    """Holds no memberships, so a long history stays small: `partition` computes them."""

    settings: Settings  # these repeat the run exactly
    prepared: Prepared
    model: Model
    attempts: tuple[Attempt, ...]  # the winner last
    converged: bool
    # What "auto" settings came to, and under "m_rule" how m was chosen: auto, mfuzz or given.
    # "method_rule" is auto if the program chose the method.
    resolved: Mapping[str, Any]
    fit_notices: tuple[Notice, ...] = ()
    has_duplicates: bool = False
    scores: Mapping[str, float] = field(default_factory=dict)  # by index key
    terms: Mapping[str, float] = field(default_factory=dict)  # what a sweep compares
    seconds: float = 0.0

    @property
    def table(self) -> Table | None:
        """The working table that was fitted; None for an estimator's bare array."""
        return self.prepared.table

    def table_for(self, table: Table) -> Table:
        """The run's own table in place of the given one, whose steps it may have changed."""
        own = self.table or table
        is_other = (own.steps or table.steps) and not own.shares_cells_with(table)
        return own if is_other else table

    @property
    def c(self) -> int:
        return self.settings.c

    @property
    def m(self) -> float | None:
        """None for a hard method."""
        return self.resolved.get("m")

    @property
    def scale(self) -> str:
        """The scaling, also where it was automatic."""
        if self.settings.scale != "auto":
            return self.settings.scale
        if self.table and self.table.picture:
            return "none"
        return "row" if self.prepared.transform.by_row else "zscore"

    @property
    def smooth(self) -> float:
        """The strength of the smoothing, also where it was automatic; 0 for none."""
        return self.prepared.smoothing.strength if self.prepared.smoothing else 0

    @property
    def history(self) -> tuple[Snapshot, ...]:
        """The winner's iterations on all rows."""
        return tuple(snapshot for snapshot in self.attempts[-1].snapshots if snapshot.iteration)

    @property
    def objective(self) -> float:
        return self.attempts[-1].snapshots[-1].objective

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.prepared.notices + self.fit_notices

    @property
    def title(self) -> str:
        fuzzifier = "" if self.m is None else f", m = {spelled_m(self.m)}"
        return f"{self.settings.definition.short_title}, c = {self.c}{fuzzifier}"

    @property
    def stop_reason(self) -> Text:
        settings, iterations = self.settings, self.attempts[-1].snapshots[-1].iteration
        if self.model.tree:
            return Text("The tree was cut into {c:# cluster|# clusters}.", c=self.c)
        if not self.converged:
            return Text("Not converged: stopped at the limit of {n} iterations.", n=iterations)
        return Text(
            "Converged after {n:# iteration|# iterations} ({rule} ≤ {tolerance:g}).",
            n=iterations,
            rule=STOP_RULES[settings.stop],
            tolerance=settings.tol,
        )

    @property
    def method_reason(self) -> Text | None:
        """Why the automatic method came to this one, for a single fit. A sweep has its own."""
        return next((n.text for n in self.fit_notices if n.kind == "automatic_method"), None)

    @property
    def asked_settings(self) -> Settings:
        """Those that repeat the choice of the method as well as the fit."""
        asked = replace(self.settings, method="auto").relevant()
        return asked if self.method_reason else self.settings

    def as_automatic(self) -> Run:
        """Marked as a run whose method the program chose."""
        return replace(self, resolved={**self.resolved, "method_rule": "auto"})

    def partition(self, monitor: Monitor | None = None) -> Partition:
        """Of the prepared rows; `prepared.rows` says where each stands in the table."""
        if self.prepared.sample is None and self.prepared.smoothing is None:
            return place(self.model, self.prepared, monitor)
        if not (partition := _IN_USE[self]() if self in _IN_USE else None):
            _IN_USE[self] = ref(partition := place(self.model, self.prepared, monitor))
        return partition


# A partition that is large or slow to smooth is shared for as long as anyone holds it.
_IN_USE: WeakKeyDictionary[Run, ref[Partition]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class LiveSnapshot:
    """What `Monitor.on_snapshot` gets after each iteration of a run in progress."""

    settings: Settings
    space: Space
    update_rule: UpdateRule
    attempt: int
    stage: Stage
    snapshot: Snapshot
