"""Choosing many columns at once, by a pattern of their names."""

import fnmatch
import re
from collections import Counter
from collections.abc import Iterable, Sequence

# Where a name's parts meet: at punctuation, a capital, a number, or Chinese beside other text.
_JOINT = re.compile(
    r"(?<=[\W_])(?=[^\W_])|(?<=[a-z])(?=[A-Z])|(?<=[^\W\d_])(?=\d)|(?<=[!-~])(?=[一-鿿])"
)
_SMALLEST_FAMILY = 3
_MOST_PARTS = 12  # of a name, from either end


def is_pattern(name: str) -> bool:
    """Whether a name has a wildcard."""
    return "*" in name or "?" in name


def names_like(pattern: str, names: Iterable[str]) -> list[str]:
    """* stands for any text and ? for one character, in either case. Brackets are plain text."""
    matches = re.compile(fnmatch.translate(pattern.casefold().replace("[", "[[]"))).match
    return [name for name in names if matches(name.casefold())]


def name_families(names: Sequence[str], most: int = 15) -> dict[str, list[str]]:
    """Patterns for the largest groups of names that begin or end alike, with their names."""
    counts = Counter(pattern for name in names for pattern in _patterns_of(name))
    # Of patterns that choose the same names, a beginning is preferred, and then the longest.
    ranked = sorted(counts, key=lambda each: (-counts[each], each[0] == "*", -len(each)))
    families: dict[str, list[str]] = {}
    for pattern in ranked[: 10 * most]:
        if counts[pattern] < _SMALLEST_FAMILY or len(families) == most:
            break
        members = names_like(pattern, names)
        # Q1* would take Q10 as well.
        is_exact = len(members) == counts[pattern]
        if is_exact and len(members) < len(names) and members not in families.values():
            families[pattern] = members
    return families


def _patterns_of(name: str) -> set[str]:
    joints = [joint.start() for joint in _JOINT.finditer(name)]
    # An ending keeps the mark before it: *_ppm.
    endings = [at - (not name[at - 1].isalnum()) for at in joints[-_MOST_PARTS:]]
    beginnings = {name[:at] + "*" for at in joints[:_MOST_PARTS]}
    return beginnings | {"*" + name[at:] for at in endings if at}
