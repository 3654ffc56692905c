"""A guess at each column's role, from its name and its values together."""

from itertools import islice

import numpy as np
import pandas as pd

from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.kinds import levels
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles import alone, counters, families, in_context, names, terms
from fcm_engine.reading.roles.column import Column, Guesses, named
from fcm_engine.reading.table import ColumnRole

_ANSWERS = ColumnRole(Role.FEATURE, Text("It has few levels, and the table has few numbers."))
_DESCRIBING = ColumnRole(Role.IGNORED, Text("Its levels describe the clusters of the numbers."))
_FEW_NUMBERS = 10  # columns

# Each rule takes the columns that are still features, and all columns. It guesses for some of
# the features, and the later rules no longer see those.
_IN_CONTEXT = (
    in_context.earlier_results,
    in_context.coordinates,
    in_context.intervals,
    in_context.date_parts,
    in_context.row_numbers,
    in_context.depths,
)
_FOR_TEXT_TOO = (terms.statistics, terms.housekeeping)
_BOOKKEEPING = (
    *_FOR_TEXT_TOO,
    terms.summaries,
    terms.fold_changes,
    counters.counters,
    terms.sampling_weights,
    families.qualifiers,
    families.other_measures,
    counters.instrument_settings,
    families.odd_sizes,
)


def guess_roles(columns: list[Column], findings: Findings) -> Guesses:
    """A role and its reason for each column."""
    roles = {}
    for column in columns:
        findings.monitor.check()
        roles[column.name] = alone.role_of(column)
    features = [column for column in columns if roles[column.name] is alone.FEATURE]
    # These guesses hold only if something else is left to cluster.
    for rule in _IN_CONTEXT:
        findings.monitor.check()
        guessed = rule(features, columns) if features else {}
        left = [column for column in features if column.name not in guessed]
        are_points = rule is in_context.coordinates and [column.words for column in left] == ["z"]
        if left and not are_points:
            roles.update(guessed)
            features = left
    if group := _group(columns, roles):
        roles[group] = ColumnRole(Role.GROUP, Text("Its name says that it names wells or fields."))
        features = [column for column in features if column.name != group]
    features = _without_bookkeeping(features, columns, roles, findings)
    last = columns[-1] if columns else None
    has_class = any(guess.role == Role.CLASS for guess in roles.values())
    if last and not has_class and _is_trailing_class(last, roles[last.name]):
        roles[last.name] = ColumnRole(Role.CLASS, Text("It is last and names a few groups."))
    roles.update(_categories(columns, roles, len(features), findings))
    if len(features) == 1 and _ANSWERS not in roles.values() and not findings.fitted:
        axes = [column for column in columns if roles[column.name].role in (Role.X, Role.Y)]
        _doubt_map(axes, features[0], findings)
    return _one_of_each(roles, columns)


def _group(columns: list[Column], roles: Guesses) -> str | None:
    """The column that tells several logs along a depth, or several fields on a map, apart."""
    present = {guess.role for guess in roles.values()}
    wells = named(columns, names.WELL) if Role.DEPTH in present else []
    fields = named(columns, names.FIELD) if Role.X in present else []
    for column in wells + fields:
        # Numbers that change from row to row measure something.
        is_label = column.numbers is None or np.count_nonzero(column.steps) < 2 * column.distinct
        if is_label and 1 < column.distinct <= len(column.values) / 4:
            return column.name
    return None


def _without_bookkeeping(
    features: list[Column], columns: list[Column], roles: Guesses, findings: Findings
) -> list[Column]:
    """The features that remain. The others get their `roles`, as does text about the recording."""
    labels = [column for column in columns if roles[column.name] in (alone.TEXT, alone.CODES)]
    for rule in _BOOKKEEPING:
        findings.monitor.check()
        guessed = rule(features + labels if rule in _FOR_TEXT_TOO else features, columns)
        left = [column for column in features if column.name not in guessed]
        others = [column for column in labels if column.name not in guessed]
        if guessed and (left or _has_answers(others)):
            roles.update(guessed)
            features, labels = left, others
    return features


def _has_answers(labels: list[Column]) -> bool:
    answers = (column for column in labels if column.numbers is None and _has_few_levels(column))
    return len(list(islice(answers, 3))) == 3


def _categories(columns: list[Column], roles: Guesses, numbers: int, findings: Findings) -> Guesses:
    """Answers and attributes are features where they outnumber a few number columns."""
    found = []
    for column in columns:
        findings.monitor.check()
        if roles[column.name] is alone.TEXT and _has_few_levels(column):
            found.append(column.name)
    outnumber = numbers < len(found) and (numbers <= _FEW_NUMBERS or 2 * numbers < len(found))
    # Beside a gene's numbers, text is annotation.
    if outnumber and not (numbers and terms.is_about_molecules(columns)):
        codes = [name for name in roles if roles[name] is alone.CODES]
        return dict.fromkeys(found + codes, _ANSWERS)
    return dict.fromkeys(found, _DESCRIBING)


def _has_few_levels(column: Column) -> bool:
    if column.distinct > levels.MOST_VALUES or levels.is_free_text(cells := pd.Series(column.text)):
        return False
    values = levels.distinct_values(cells)
    assert values is not None
    guess = levels.guess_levels(values.counts, column.order)
    # "How useful was the feedback?" is a question.
    if guess.kind != levels.ColumnKind.SCALE and names.FREE_TEXT.fullmatch(column.words):
        return False
    return levels.has_few_levels(guess, values.counts)


def _doubt_map(axes: list[Column], feature: Column, findings: Findings) -> None:
    """Beside one other column, a bare x and y may be the very points that are to be clustered."""
    if sorted(axis.words for axis in axes) != ["x", "y"]:
        return
    x, y = sorted(axes, key=lambda axis: axis.words)
    is_lattice = x.distinct * y.distinct <= 4 * len(x.values)
    is_far_from_zero = all(np.abs(axis.values).min() > 10 * np.ptp(axis.values) for axis in axes)
    if is_lattice or is_far_from_zero or findings.options.roles:
        return
    text = Text(
        "Are {x} and {y} places on a map, which leaves only {feature} to cluster, or are they "
        "measurements? Set the roles option to {x}=x,{y}=y or to {x}=feature,{y}=feature.",
        x=x.name,
        y=y.name,
        feature=feature.name,
    )
    findings.detected["roles"] = ((x.name, Role.X), (y.name, Role.Y))
    as_features = ((x.name, Role.FEATURE), (y.name, Role.FEATURE))
    findings.doubt("roles", text, Text("Cluster them too"), as_features)


def _is_trailing_class(column: Column, guess: ColumnRole) -> bool:
    """Only without a header: a name such as Gender says that the column is something else."""
    is_text = column.is_unnamed and column.numbers is None and guess.role == Role.IGNORED
    is_filled = is_text and not column.is_beside and pd.Series(column.text).notna().all()
    return bool(is_filled and column.distinct > 1 and column.is_grouping)


def _one_of_each(roles: Guesses, columns: list[Column]) -> Guesses:
    def rank(column: Column) -> bool:
        return not (names.CLASS.fullmatch(column.words) or names.DEPTH.fullmatch(column.words))

    holders: dict[Role, str] = {}
    for column in sorted((each for each in columns if roles[each.name].role.is_single), key=rank):
        guess = roles[column.name]
        if (holder := holders.setdefault(guess.role, column.name)) != column.name:
            reason = Text("{reason} “{other}” has that role.", reason=guess.reason, other=holder)
            roles[column.name] = ColumnRole(Role.IGNORED, reason)
    return roles
