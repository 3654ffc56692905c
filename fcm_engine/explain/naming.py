"""A short name for each cluster, from the clustered columns in which its members stand out."""

from collections import Counter
from functools import partial

import numpy as np

from fcm_engine.core.wording import abridged, tr
from fcm_engine.explain.description import NOTABLE
from fcm_engine.explain.profile import ColumnProfile, Profile
from fcm_engine.explain.variables import level_name
from fcm_engine.methods.run import Run
from fcm_engine.reading.kinds.answers import as_number, yes_or_no

_MOST_TERMS = 3
_MOST_WEIGHED = 200  # columns, those with the largest effects
_ROOM = 32  # letters, for a name of two terms
_brief = partial(abridged, most=24)


def suggested_names(run: Run, profile: Profile) -> list[str]:
    """One for each cluster, in the current language. No two are the same."""
    if run.prepared.transform.by_row:
        terms = [_of_shape(run, k) for k in range(run.c)]
    else:
        columns = [one for one in profile.ranked() if one.is_clustered][:_MOST_WEIGHED]
        # A cluster that holds most rows is near the average however it differs from the rest.
        others = 1 - profile.sizes[: run.c] / profile.sizes[-1]
        boost = np.maximum(0.5 / np.maximum(others, 0.01), 1)
        contrasts = [one.contrasts[:, : run.c] * boost for one in columns]
        terms = [_of_members(columns, contrasts, k) for k in range(run.c)]
    overall = (tr("High overall"), tr("Low overall"), tr("Near the average"))
    lengths = [1 if own[0] in overall or len("".join(own[:2])) > _ROOM else 2 for own in terms]
    for _ in range(_MOST_TERMS):  # Names that are alike grow by a term.
        kept = [frozenset(own[:length]) for own, length in zip(terms, lengths, strict=True)]
        shared = Counter(kept)
        lengths = [length + (shared[own] > 1) for own, length in zip(kept, lengths, strict=True)]
    names = [" / ".join(own[:length]) for own, length in zip(terms, lengths, strict=True)]
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({k})" for k, name in enumerate(names, 1)]


def _of_shape(run: Run, cluster: int) -> list[str]:
    """Under row z-scores a cluster is a shape over the columns, whatever its level."""
    transform = run.prepared.transform
    shape = transform.invert(run.model.centers)[cluster]
    lowest, second, highest = (transform.columns[k] for k in np.argsort(shape)[[0, -2, -1]])
    return [
        tr("Peak at {column}", column=_brief(highest)),
        tr("Lowest at {column}", column=_brief(lowest)),
        tr("High {column}", column=_brief(second)),
    ]


def _of_members(
    columns: list[ColumnProfile], contrasts: list[np.ndarray], cluster: int
) -> list[str]:
    scored, middling, numbers = [], [], []
    for column, lines in zip(columns, contrasts, strict=True):
        if not len(lines):
            continue
        line = int(lines[:, cluster].argmax())
        own, name = lines[line, cluster], _brief(column.name)
        is_extreme = own >= lines[line].max() if own > 0 else own <= lines[line].min()
        score = abs(own) * np.nan_to_num(column.effect) ** 0.5 * (1 if is_extreme else 0.5)
        if column.mean is None:
            assert column.shares is not None
            if own >= NOTABLE and column.shares[line, cluster] >= 0.5:
                scored.append((score, _of_level(column.name, column.levels[line])))
            continue
        numbers.append(own)
        if abs(own) >= NOTABLE and (is_extreme or abs(own) >= 2 * NOTABLE):
            high, low = tr("High {column}", column=name), tr("Low {column}", column=name)
            scored.append((score, high if own > 0 else low))
        elif lines.min() + NOTABLE < own < lines.max() - NOTABLE:
            middling.append(tr("Medium {column}", column=name))
    terms = [term for _, term in sorted(scored, key=lambda pair: -pair[0])]
    if len(numbers) == len(columns) > _MOST_TERMS:
        if min(numbers) >= NOTABLE:
            terms.insert(0, tr("High overall"))
        elif max(numbers) <= -NOTABLE:
            terms.insert(0, tr("Low overall"))
        elif not terms:
            terms.append(tr("Near the average"))
    return [*terms, *middling][:_MOST_TERMS] or [tr("Near the average")]


def _of_level(column: str, level: str) -> str:
    """A word such as “mammal” speaks for itself; Yes, B and 3 need their column."""
    name = level_name(level)
    is_telling = len(level.encode()) > 3 and yes_or_no(level) is None and as_number(level) is None
    return _brief(name) if is_telling and name == level else f"{_brief(column)}: {_brief(name)}"
