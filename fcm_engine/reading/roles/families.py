"""Families of like-named columns, which are the measurements of a table that has little else."""

import re
from collections import defaultdict

import numpy as np

from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.roles.column import Column, Guesses, ignored
from fcm_engine.reading.roles.terms import is_about_molecules
from fcm_engine.reading.table import ColumnRole

_DIGITS = re.compile(r"\d+(?:[._]\d+)*")
_QUALIFIER = re.compile(
    r"(.+) (err|error|unc|uncertainty|[123] ?(s|sd|se|sigma)|lod|loq|dl|mdl|flag|qc|qa|误差|检出限"
    r"|(conf|ci) (lo|hi|low|high|lower|upper))"
)
# What programs report for each sample, from the most processed, which is the one to use.
_MEASURES = [
    re.compile(rf"(?:^| ){measure}(?: |$)")
    for measure in (
        "(max ?)?lfq",
        "reporter intensity corrected",
        "abundances? normali[sz]ed",
        "ratio [hm] [lm] normalized",
        "reporter intensity(?! count)",
        "(?<!reporter )intensity",
        "i ?baq(?! peptides)",
        "(pg )?quantity",
        "abundances?(?! (ratio|count|grouped))",
        "tpm",
        "[fr]pkm",
        "cpm",
    )
]
_VARIANT = re.compile(r" (unique|total|razor) (max lfq )?intensity$")
_LIKE_SIZE = 4  # columns of one quantity differ in size by less than this factor


def numbered_series(columns: list[Column]) -> list[Column]:
    """Those whose names differ from at least two others' only in numbers: Q1, Q2 and Q3."""
    alike = defaultdict(list)
    for column in columns:
        if not column.is_unnamed:
            alike[_DIGITS.sub("#", column.name)].append(column)
    return [column for members in alike.values() if len(members) >= 3 for column in members]


def other_measures(features: list[Column], columns: list[Column]) -> Guesses:
    """Of the many numbers that a gene or a protein has for each sample, one says how much."""
    for measure in _MEASURES if is_about_molecules(columns) else ():
        members = [column for column in features if measure.search(column.all_words)]
        # "Intensity" sums "Intensity A" and "Intensity B".
        words = [column.all_words.split() for column in members]
        sums = {" ".join(each[:end]) for each in words for end in range(1, len(each))}
        sums = {said for said in sums if _is_sum(said, measure)}
        members = [column for column in members if column.all_words not in sums]
        members = [c for c in members if not _VARIANT.search(c.all_words)] or members
        if len(members) >= 2:
            return _beside(members, features)
    return {}


def _is_sum(words: str, measure: re.Pattern[str]) -> bool:
    """A sum names no sample, at most a channel or a label."""
    return bool(re.fullmatch(r"(intensity)? ?(\d+|[lmh])?", measure.sub("", words)))


def qualifiers(features: list[Column], _: list[Column]) -> Guesses:
    """The error, the limit or the flag of a value in another column."""
    measured = {column.words: column.name for column in features}
    found = {}
    for column in features:
        if (match := _QUALIFIER.fullmatch(column.words)) and match[1] in measured:
            reason = Text("It says how reliable “{other}” is.", other=measured[match[1]])
            found[column.name] = ColumnRole(Role.IGNORED, reason)
    return found


def odd_sizes(features: list[Column], columns: list[Column]) -> Guesses:
    """The few columns of another size beside a series that measures one quantity throughout."""
    series = numbered_series(features)
    in_series = {column.name for column in series}
    others = [column for column in features if column.name not in in_series]
    if not others or len(series) < max(6, 3 * len(others)):
        return {}
    sample = series[:: 1 + len(series) // 200]
    sizes = np.array([_size(column) for column in sample])
    typical = np.median(sizes)
    is_typical = (sizes > typical / _LIKE_SIZE) & (sizes < typical * _LIKE_SIZE)
    # A run of 0/1 columns is often one category spelled out.
    if is_typical.mean() < 0.8 or all(column.lies_in(0, 1) for column in sample):
        return {}
    # Beside a year of monthly greenness, a yield is still a measurement.
    is_overwhelming = len(series) >= 20 * len(others) or is_about_molecules(columns)
    found = _beside(series, features)
    return {
        column.name: found[column.name]
        for column in others
        if (column.is_whole or is_overwhelming)
        and not sizes.min() / _LIKE_SIZE <= _size(column) <= sizes.max() * _LIKE_SIZE
    }


def _size(column: Column) -> float:
    """How large its larger values are."""
    return float(np.percentile(np.abs(column.values[:: 1 + len(column.values) // 2000]), 90))


def _beside(family: list[Column], features: list[Column]) -> Guesses:
    reason = Text(
        "The measurements are the {n} columns named like “{name}”.",
        n=len(family),
        name=family[0].name,
    )
    members = {column.name for column in family}
    return ignored((column for column in features if column.name not in members), reason)
