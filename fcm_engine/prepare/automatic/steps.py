"""The steps that a Run adds to a table, and what it says about them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.threads import stopped_by
from fcm_engine.core.wording import Text
from fcm_engine.prepare.automatic import expression
from fcm_engine.prepare.automatic.codes import find_codes
from fcm_engine.prepare.automatic_parts import part_notice
from fcm_engine.prepare.settings import Preparation, with_columns
from fcm_engine.prepare.transform import number_matrix
from fcm_engine.reading.table import Table
from fcm_engine.steps.cleaning import Censored, CodesAsGaps, FillLimits
from fcm_engine.steps.computing import Compute
from fcm_engine.steps.derived import (
    Stage,
    derived_table,
    stage_of,
    stages_of,
    with_all_files,
    with_steps,
)
from fcm_engine.steps.formula import Formula
from fcm_engine.steps.keeping import KeepRows
from fcm_engine.steps.replaying import columns_behind
from fcm_engine.steps.replicates import CombineReplicates
from fcm_engine.steps.screening import KeepMean
from fcm_engine.steps.step import ColumnsStep, Step, number_columns, number_features
from fcm_engine.steps.transforming import Log2, Normalize

_PART_OF: dict[type[Step], str] = {
    FillLimits: "limits",
    CodesAsGaps: "codes",
    **dict.fromkeys(expression.KINDS, "expression"),
}
_MOST_CODE_STEPS = 10


def part_of(step: Step) -> str | None:
    """The part of the automatic preparation that adds steps of this kind."""
    return _PART_OF.get(type(step))


def parts_in(table: Table) -> set[str]:
    """The parts that have added steps to the table."""
    return {part for step in table.steps if step.is_automatic and (part := part_of(step))}


def with_automatic_steps[AnySettings: Preparation](
    table: Table, settings: AnySettings, monitor: Monitor | None = None
) -> tuple[Table, AnySettings]:
    """The table that a Run clusters, and the settings with its columns.

    It gains the steps that it calls for, and loses those that a part has added which is now off.
    Steps that are there already, even switched off, are not added again.
    """
    if table.picture:
        return table, settings
    monitor, given = monitor or Monitor(), table
    is_by_roles = _features(table, settings) == _features(table, replace(settings, columns=None))
    off = set(_PART_OF.values()) - set(settings.automatic)
    steps = [step for step in table.steps if not (step.is_automatic and part_of(step) in off)]
    with stopped_by(monitor):
        if len(steps) < len(table.steps):
            table = with_steps(table, steps, monitor)
        if is_by_roles and table is not given:
            settings = replace(settings, columns=None)
        table = _with_cleaning(table, settings, monitor)
        # Columns that the table lacks may be those that the steps are about to make.
        named = _features(table, settings)
        features = named or _features(table, replace(settings, columns=None))
        if _leaves_expression_open(settings) and expression.is_expression(table, features):
            table, made = expression.with_expression_steps(table, features, not settings.rows)
            if named and made != features:
                settings = replace(settings, columns=tuple(made))
    return table, settings


def _features(table: Table, settings: Preparation) -> list[str]:
    """Empty if the settings name a column that the table lacks."""
    try:
        return list(with_columns(table, settings).columns or ())
    except InputError:
        return []


def _leaves_expression_open(settings: Preparation) -> bool:
    is_own = settings.log or settings.log_skewed or settings.column_weights
    is_by_shape = settings.scale in ("auto", "row")
    return "expression" in settings.automatic and is_by_shape and not is_own


def _with_cleaning(table: Table, settings: Preparation, monitor: Monitor) -> Table:
    """Limits and codes are read before any step computes with the cells."""
    stages, read = stages_of(table), with_all_files(table)
    first, features = len(read.steps), _features(table, settings)
    named = {*read.features, *columns_behind(table, features, first)}
    columns = [name for name in number_columns(read) if name in named]
    added: dict[int, list[Step]] = defaultdict(list)  # by the number of steps before them
    if "limits" in settings.automatic:
        added[first] += _for_limits(read, _not_covered(columns, stages, FillLimits))
    # Whoever has listed the codes, or said that there are none, knows better.
    if "codes" in settings.automatic and read.options.missing_codes is None:
        for step in _for_codes(read, _not_covered(columns, stages, CodesAsGaps), settings):
            for place, names in _places_for(step, stages, first).items():
                added[place].append(replace(step, columns=tuple(names)))
    steps = [*added[0]]
    for place, own in enumerate(table.steps, 1):
        steps += [own, *added[place]]
    return with_steps(table, steps, monitor) if len(steps) > len(table.steps) else table


def _places_for(step: CodesAsGaps, stages: Sequence[Stage], first: int) -> dict[int, list[str]]:
    """Its columns by the number of steps to go before. A formula that names a code must see it."""
    formulas = {k: found for k, stage in enumerate(stages) if (found := _formula_of(stage))}
    places = defaultdict(list)
    for name in step.names:
        naming = [k for k in formulas if formulas[k].mentions(stages[k].given, name, step.codes)]
        if not naming:
            places[first].append(name)
        elif stages[naming[-1]].table.frame[name].isin(step.codes).any():
            places[naming[-1] + 1].append(name)
    return places


def _formula_of(stage: Stage) -> Formula | None:
    if isinstance(stage.settled, Compute):
        return stage.settled.sides()[1]
    return Formula(stage.settled.condition) if isinstance(stage.settled, KeepRows) else None


def _not_covered(columns: list[str], stages: Sequence[Stage], kind: type[ColumnsStep]) -> list[str]:
    """The columns that no step of this kind has, not even one that is off."""
    covered: set[str] = set()
    for stage in stages:
        if isinstance(stage.step, kind):
            covered |= set(stage.given.matching(stage.step.columns or columns).values())
    return [name for name in columns if name not in covered]


def _for_limits(table: Table, columns: list[str]) -> Iterator[Step]:
    censored = {name: Censored.of(table, name).rows for name in columns if name in table.typed}
    if found := {name: rows for name, rows in censored.items() if len(rows)}:
        first = next(iter(found))
        reason = Text(
            "{n:# cell gives|# cells give} only a limit, such as “{value}”.",
            n=sum(map(len, found.values())),
            value=table.typed[first][found[first][0]].strip(),
        )
        yield FillLimits(columns=tuple(found), reason=reason)


def _for_codes(table: Table, columns: list[str], settings: Preparation) -> Iterator[CodesAsGaps]:
    if not columns:
        return
    values, codes_of = number_matrix(table.frame, columns), defaultdict(list)
    columns_of = find_codes(values, columns)
    is_open = _leaves_expression_open(settings) and expression.zeros_are_gaps(values)
    if is_open and expression.is_expression(table, columns):
        columns_of[0.0] = columns
    for code, found in columns_of.items():
        codes_of[tuple(found)].append(code)
    for names, codes in list(codes_of.items())[:_MOST_CODE_STEPS]:
        reason = Text(
            "{n:# cell lies|# cells lie} far outside the other values, as codes for no answer "
            "or no reading do.",
            n=int(table.frame[list(names)].isin(codes).sum(axis=None)),
        )
        yield CodesAsGaps(tuple(codes), columns=names, reason=reason)


def with_limits_filled(table: Table, fitted: Table, settings: Preparation) -> Table:
    """New rows may be below a detection limit in columns where no fitted row was."""
    source = fitted.source
    columns = _not_covered(number_features(source), stages_of(fitted), FillLimits)
    own = table.matching(columns if "limits" in settings.automatic else ())
    if not (found := [name for name in own if len(Censored.of(table, own[name]).rows)]):
        return table
    step = FillLimits(columns=tuple(found))
    outcome = replace(step.replay(table, source), notices=(Notice("limits", step.sentence()),))
    return derived_table(table.source, [*stages_of(table), stage_of(step, step, table, outcome)])


def step_notices(table: Table, settings: Preparation, is_by_shape: bool) -> list[Notice]:
    """A line for each part that has added steps. `is_by_shape` says if "expression" chose that."""
    stages = [stage for stage in stages_of(table) if stage.settled and stage.step.is_automatic]
    notices = []
    for stage in stages:
        if isinstance(stage.settled, FillLimits):
            text = Text(
                "{sentence} {next}", sentence=stage.step.reason, next=stage.settled.sentence()
            )
            notices.append(part_notice("limits", text, settings.automatic))
    if emptied := [stage.settled for stage in stages if isinstance(stage.settled, CodesAsGaps)]:
        text = Text(
            "Took {codes} as gaps in {columns}: far outside the other values, such numbers stand "
            "for no answer or no reading.",
            codes=list(dict.fromkeys(f"{code:.15g}" for step in emptied for code in step.codes)),
            columns=list(dict.fromkeys(name for step in emptied for name in step.names)),
        )
        notices.append(part_notice("codes", text, settings.automatic))
    done = [_in_short(stage) for stage in stages if part_of(stage.step) == "expression"]
    if is_by_shape:
        done.append(Text("rows compared by shape, not by level"))
    if done:
        text = Text("This looks like an expression table: {done}.", done=done)
        notices.append(part_notice("expression", text, settings.automatic))
    return notices


def _in_short(stage: Stage) -> Text:
    left_out = len(stage.given.frame) - len(stage.table.frame)
    match stage.settled:
        case Normalize():
            return Text("normalized for depth")
        case KeepMean():
            return Text("{n:# hardly expressed row|# hardly expressed rows} left out", n=left_out)
        case Log2():
            return Text("log2(x + 1) taken")
        case CombineReplicates(names=names):
            made = stage.outcome.made
            return Text("{n} replicates combined into {k} conditions", n=len(names), k=len(made))
    return Text("{n:# flat row|# flat rows} left out", n=left_out)
