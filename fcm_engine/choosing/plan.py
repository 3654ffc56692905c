"""What a sweep varies, and how its runs are compared."""

import re
from dataclasses import dataclass
from typing import Any

from fcm_engine.choosing.indices import INDICES, Best
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import AUTOMATIC, Choice, Declared, Flag, ListOf, Number, option
from fcm_engine.core.wording import Text
from fcm_engine.methods.parameters import CLUSTER_COUNT, FUZZIFIER
from fcm_engine.methods.settings import METHOD

_USUAL_CS = tuple(range(2, 11))
_RANGE = re.compile(r"(\d+)\s*(?:\.\.|[-–:])\s*(\d+)")


class ClusterCounts(ListOf):
    """Typed as `2..10`, `3,5,8` or a mixture."""

    def check(self, name: str, value: Any) -> tuple[int, ...]:
        if not (counts := super().check(name, value)):
            raise InputError(Text("Give at least one number of clusters, or a range like 2..10."))
        return tuple(sorted(counts))

    def parse(self, name: str, text: str) -> tuple[int, ...]:
        def expand(match: re.Match[str]) -> str:
            first, last = (self.item.parse(name, end) for end in match.groups())
            if first > last:
                raise InputError(Text("The range {range} runs backwards.", range=match[0]))
            return ",".join(map(str, range(first, last + 1)))

        return super().parse(name, _RANGE.sub(expand, text))

    def spell(self, value: Any) -> str:
        is_range = len(value) > 1 and value[-1] - value[0] == len(value) - 1
        return f"{value[0]}..{value[-1]}" if is_range else super().spell(value)


@dataclass(frozen=True)
class Plan(Declared):
    cs: tuple[int, ...] = option(
        _USUAL_CS,
        ClusterCounts(CLUSTER_COUNT),
        Text("Number of clusters"),
        Text("The numbers of clusters to try, such as 2..10 or 3,5,8."),
        usual=("2..6", "2..10", "2..15", "2..20", "2..30"),
    )
    grow: bool = option(
        True,
        Flag(),
        Text("Widen the range"),
        Text("Go beyond 2..10 while more clusters look better. Any other range is kept."),
    )
    ms: tuple[float | str, ...] = option(
        (),
        ListOf(FUZZIFIER),
        Text("Values of m"),
        Text("Several values of m to compare, such as 1.3, 1.6, 2."),
        usual=("1.3,1.6,2", "1.5,2,2.5,3"),
    )
    methods: tuple[str, ...] = option(
        (),
        ListOf(METHOD),
        Text("Methods"),
        Text("Several methods to compare. The first gives the recommendation."),
    )
    deciding: tuple[str, ...] = option(
        (),
        ListOf(Choice({key: i.name for key, i in INDICES.items() if i.best != Best.CURVE})),
        Text("Deciding indices"),
        Text(
            "The indices whose vote alone chooses c. Without any, three indices vote, and the gaps "
            "between clusters can overrule them."
        ),
    )
    alpha: float = option(
        0.6,
        Number(0, 1),
        Text("CSD's α"),
        Text("The weight of compactness in CSD; separation gets the rest."),
    )
    penalty: float | str = option(
        "auto",
        Number(0, words=AUTOMATIC),
        Text("Price λ"),
        Text("What each cluster costs in SSE + λk."),
    )

    @property
    def may_grow(self) -> bool:
        return self.grow and self.cs == _USUAL_CS
