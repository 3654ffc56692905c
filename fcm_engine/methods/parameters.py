"""The numbers and choices that steer a method."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from fcm_engine.core.notices import InputError
from fcm_engine.core.options import AUTOMATIC, Choice, Declared, Flag, Number, option
from fcm_engine.core.wording import Text
from fcm_engine.methods.stopping import STOP_RULES
from fcm_engine.prepare.settings import NOT_POSITIVE

Centers = tuple[tuple[float, ...], ...]


CLUSTER_COUNT = Number(1, 1000, whole=True)
FUZZIFIER = Number(
    1,
    100,
    words={**AUTOMATIC, "mfuzz": Text("Mfuzz estimate")},
    at_low=Text("m must be greater than 1. For hard clusters, as with m = 1, choose k-means."),
)


class Start(Choice):
    """A way to start, or centers, which are typed as `1,2;3,4`."""

    def check(self, name: str, value: Any) -> Any:
        if isinstance(value, str):
            return super().check(name, value)
        try:
            centers = np.asarray(value, dtype=float)
        except ValueError:
            centers = np.empty(0)
        if centers.ndim != 2 or not centers.size or not np.isfinite(centers).all():
            raise InputError(
                Text("Given centers (init) must be equally long rows of finite numbers.")
            )
        return tuple(map(tuple, centers.tolist()))

    def parse(self, name: str, text: str) -> Any:
        if not any(character.isdigit() for character in text):
            return self.check(name, text)
        rows = filter(str.strip, text.split(";"))
        return self.check(name, [row.replace(",", " ").split() for row in rows])

    def spell(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        return ";".join(",".join(repr(x).removesuffix(".0") for x in center) for center in value)

    def typed_words(self) -> Mapping[str, Text]:
        return self.labels


@dataclass(frozen=True)
class Parameters(Declared):
    """The part of `Settings` that a method reads. Each uses those in its `Method.options`."""

    c: int = option(
        3, CLUSTER_COUNT, Text("Number of clusters"), Text("The number of clusters, c.")
    )
    m: float | str = option(
        "auto",
        FUZZIFIER,
        Text("Fuzzifier m"),
        Text(
            "Near 1, memberships are crisp; larger values blur them. Automatic takes 2, or less "
            "where 2 would make all memberships equal."
        ),
        usual=("1.1", "1.3", "1.5", "2", "2.5", "3"),
    )
    covariance: str = option(
        "cluster",
        Choice(
            {
                "cluster": Text("One for each cluster"),
                "pooled": Text("Pooled over clusters"),
                "global": Text("The whole table's"),
            }
        ),
        Text("Covariance"),
        Text("Whose covariance shapes the Mahalanobis distance."),
    )
    shrinkage: float | str = option(
        "auto",
        Number(0, 1, words=AUTOMATIC),
        Text("Shrinkage"),
        Text("Pulls cluster shapes toward spheres: 0 is Gustafson–Kessel, 1 is FCM on z-scores."),
    )
    shared_covariance: bool = option(
        False,
        Flag(),
        Text("Shared covariance"),
        Text("Gath–Geva's clusters differ only in their share of the rows. Needs fewer rows."),
    )
    linkage: str = option(
        "average",
        Choice(
            {
                "average": Text("Average"),
                "single": Text("Single"),
                "complete": Text("Complete"),
                "ward": Text("Ward"),
            }
        ),
        Text("Linkage"),
        Text("How the distance between two groups of rows is measured."),
    )
    noise_distance: float | str = option(
        "auto",
        Number(0, 1e150, words=AUTOMATIC, at_low=NOT_POSITIVE),
        Text("Noise distance δ"),
        Text("Rows farther than this from every center, in scaled units, count as noise."),
    )
    membership_weight: float = option(
        1.0,
        Number(0, 1e6),
        Text("Membership weight a"),
        Text("How strongly memberships pull the centers."),
    )
    typicality_weight: float = option(
        1.0,
        Number(0, 1e6, at_low=NOT_POSITIVE),
        Text("Typicality weight b"),
        Text("How strongly typicalities pull the centers."),
    )
    eta: float = option(
        2.0,
        Number(1, 100, at_low=Text("η must be greater than 1.")),
        Text("Typicality exponent η"),
        Text("Like m, for typicalities."),
    )
    init: str | Centers = option(
        "auto",
        Start(
            {
                "auto": Text("Full search"),
                "k-means++": Text("One k-means++ start"),
                "random": Text("Random memberships"),
            }
        ),
        Text("Start"),
        Text(
            "The full search keeps the lowest J of many attempts. Or type centers in the table's "
            "units, such as 1,2;3,4 for two clusters and two columns."
        ),
    )
    accelerate: bool = option(
        True,
        Flag(),
        Text("Accelerate"),
        Text("Anderson acceleration reaches the same answer in fewer iterations."),
    )
    stop: str = option(
        "shift",
        Choice(STOP_RULES),
        Text("Stop rule"),
        Text("What must fall below the tolerance for the run to end."),
    )
    tol: float = option(
        1e-6,
        Number(0),
        Text("Tolerance"),
        Text("The stop rule's limit. With 0, every allowed iteration is run."),
    )
    max_iter: int = option(
        300,
        Number(1, 1_000_000, whole=True),
        Text("Most iterations"),
        Text("A run that gets this far is reported as not converged."),
    )
    seed: int = option(
        0,
        Number(0, 2**32 - 1, whole=True),
        Text("Seed"),
        Text("The same seed gives the same result."),
    )

    @property
    def m_rule(self) -> str:
        """How m is chosen: "auto", "mfuzz" or "given"."""
        return self.m if isinstance(self.m, str) else "given"
