"""Update rules, and the centers of a model and of its snapshots, in a project file."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fcm_engine.compute.layout import MembershipKind
from fcm_engine.compute.passes import MembershipRule, Typicality
from fcm_engine.methods.update_rule import ClusterShape, Prototypes, UpdateRule
from fcm_engine.project.archive.container import Reader, Writer, require
from fcm_engine.project.archive.values import known, load_enum, load_finite

_PARTS = ("centers", "covariances", "priors")
_MEMBERSHIPS = {
    "fuzzy": MembershipKind.FUZZY,
    "hard": MembershipKind.HARD,
    "exponential": MembershipKind.EXPONENTIAL,
}


def store_update_rule(update_rule: UpdateRule) -> dict[str, Any]:
    rule, typicality = update_rule.membership, update_rule.membership.typicality
    return {
        "membership": next(key for key, kind in _MEMBERSHIPS.items() if kind == rule.kind),
        "m": rule.m,
        "noise": rule.noise,
        "shape": update_rule.shape.value,
        "shrinkage": update_rule.shrinkage,
        "typicality": typicality
        and {
            "gammas": typicality.gammas.tolist(),
            "a": typicality.a,
            "b": typicality.b,
            "eta": typicality.eta,
        },
    }


def load_update_rule(stored: Any, c: int) -> UpdateRule:
    """For c clusters, with only such values as the kernels can take."""
    typicality = None
    if (terms := stored["typicality"]) is not None:
        gammas = np.array([load_finite(gamma) for gamma in terms["gammas"]])
        typicality = Typicality(gammas, *(load_finite(terms[key]) for key in ("a", "b", "eta")))
        require(gammas.shape == (c,) and gammas.all() and typicality.b and typicality.eta > 1)
    membership = _MEMBERSHIPS[known(stored["membership"], _MEMBERSHIPS)]
    m = load_finite(stored["m"], 1, 100)
    require(m > 1 or membership == MembershipKind.HARD)
    rule = MembershipRule(membership, m, load_finite(stored["noise"]), typicality)
    shape = load_enum(ClusterShape, stored["shape"])
    return UpdateRule(rule, shape, load_finite(stored["shrinkage"], 0, 1))


def store_prototypes(writer: Writer, folder: str, states: Sequence[Prototypes | None]) -> None:
    """Stacked, so that a run of a thousand snapshots is four members and not a thousand."""
    counts = np.zeros((len(states), len(_PARTS)), int)
    for column, name in enumerate(_PARTS):
        parts = [getattr(state, name, None) for state in states]
        counts[:, column] = [0 if part is None else len(part) for part in parts]
        present = [part for part in parts if part is not None]
        writer.array(f"{folder}/{name}.npy", np.concatenate(present) if present else None)
    writer.array(f"{folder}/counts.npy", counts)


def load_prototypes(
    reader: Reader, folder: str, count: int, c: int, d: int, used: int
) -> list[Prototypes | None]:
    """`used` is the number of columns that the model measures distances in."""
    counts = reader.array(f"{folder}/counts.npy", [count, 3], "<i8")
    require(np.isin(counts[:, ::2], (0, c)).all() and np.isin(counts[:, 1], (0, 1, c)).all())
    parts = []
    for name, shape, sizes in zip(_PARTS, ([d], [used, used], []), counts.T, strict=True):
        total = int(sizes.sum())
        stack = reader.array(f"{folder}/{name}.npy", [total, *shape]) if total else np.empty(0)
        parts.append([part if len(part) else None for part in np.split(stack, sizes.cumsum()[:-1])])
    require(counts[counts[:, 2] > 0, 1].all())
    return [
        None if centers is None else Prototypes(centers, covariances, priors)
        for centers, covariances, priors in zip(*parts, strict=True)
    ]
