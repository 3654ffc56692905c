"""The one rule for unsaved work: whatever a project would store differently."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.methods.run import Run


def stores_the_same(one: Any, other: Any) -> bool:
    """Compares two projects, or two parts of them, field by field.

    Runs, arrays and frames never change once made, so they are compared by identity.
    """
    if one is other:
        return True
    if isinstance(one, Run) or hasattr(one, "shape") or hasattr(other, "shape"):
        return False
    if is_dataclass(one) and type(one) is type(other):
        names = [field.name for field in fields(one)]
        if isinstance(one, Sweep):
            names.remove("structure")  # The window checks it unasked whenever it is missing.
        return all(stores_the_same(getattr(one, name), getattr(other, name)) for name in names)
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(stores_the_same(one[k], other[k]) for k in one)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(stores_the_same, one, other, strict=True))
    return bool(one == other)
