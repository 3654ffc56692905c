"""Which c is recommended, which others are on offer, and how sure that is."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum

import numpy as np
import pandas as pd

from fcm_engine.core.wording import Text


class Basis(StrEnum):
    """What settled the recommendation."""

    VOTE = "vote"
    GAP = "gap"  # the clusters of another c than the vote's lie apart
    SMALL_GROUP = "small-group"  # a small group that lies apart was given a center
    DIVISION = "division"  # no c has clusters, so the elbow gives a practical division


class Confidence(Enum):
    HIGH = Text("Confidence is high: the clusters lie clearly apart.")
    MEDIUM = Text("Confidence is medium: the clusters are distinct, but another c is defensible.")
    LOW = Text("Confidence is low: the clusters run into each other.")


@dataclass(frozen=True, eq=False)
class Verdict:
    """The indices of one series of runs, each one's pick of c, and the recommendation."""

    scores: pd.DataFrame  # c by index key
    picks: Mapping[str, int]
    degenerate: frozenset[int]  # each c that has duplicate clusters at the series' m
    recommended: int
    runner_up: int | None  # the vote's own choice, unless that is the recommended one
    voters: tuple[str, ...]
    could_go_on: bool  # False once a c has failed for want of rows
    basis: Basis = Basis.VOTE
    others: tuple[int, ...] = ()  # at most two more c that can be defended, in order of c
    confidence: Confidence | None = None  # None in a file from before it was judged

    @property
    def agreeing(self) -> int:
        """How many deciding indices pick the recommended c."""
        return sum(self.picks[key] == self.recommended for key in self.voters)

    @property
    def rivals(self) -> list[int]:
        """The c that the indices had to choose from."""
        return [c for c in self.scores.index if c > 1 and c not in self.degenerate]

    @property
    def at_edge(self) -> bool:
        """Whether a better c may lie outside the range that was tried."""
        tried = self.scores.index
        at_low_end = self.recommended == tried.min() > 2
        at_high_end = self.could_go_on and self.recommended == tried.max()
        return len(tried) > 1 and bool(at_low_end or at_high_end)

    def sets_scale(self, cs: np.ndarray) -> np.ndarray:
        """Which of these c a plot's scale follows: an index can explode at duplicate clusters."""
        return ~np.isin(cs, list(self.degenerate - {*self.picks.values()}))

    def describe(self, c: int) -> Text:
        """A few words for one of the c on offer, such as "2 broad groups"."""
        offered = (self.recommended, *self.others)
        if c == min(offered) < max(offered):
            return Text("{c} broad groups", c=c)
        if c == max(offered) > min(offered):
            return Text("{c} finer groups", c=c)
        return Text("{c:# group|# groups}", c=c)

    def headline(self, has_structure: bool | None = None) -> Text:
        if has_structure is False:
            return Text("No clear clusters")
        return Text("Recommended: c = {c}", c=self.recommended)

    def remarks(self, has_structure: bool | None = None) -> list[Text]:
        """The sentences under the headline."""
        remarks = []
        if has_structure is False:
            remarks.append(
                Text(
                    "The table is no more clustered than random tables like it. As a practical "
                    "division, take c = {c}.",
                    c=self.recommended,
                )
            )
        if len(self.scores) > 1:
            if self.confidence and has_structure is not False:
                remarks.append(self.confidence.value)
            # Few rows can leave gaps that random tables have too.
            if has_structure is not False or self.basis != Basis.GAP:
                remarks += self._grounds()
        if self.others:
            remarks.append(
                Text("Also consider: {offers}.", offers=[*map(self.describe, self.others)])
            )
        if self.at_edge:
            remarks.append(Text("This is the end of the range; try a wider one."))
        if self.degenerate:
            remarks.append(
                Text(
                    "c = {cs} needed a lower m or collapsed, which counts against them.",
                    cs=sorted(self.degenerate),
                )
            )
        return remarks

    def _grounds(self) -> list[Text]:
        if self.basis == Basis.DIVISION:
            return [Text("Beyond c = {c}, more clusters gain little.", c=self.recommended)]
        if self.basis == Basis.SMALL_GROUP:
            return [Text("A small group lies clearly apart, so it has a cluster of its own.")]
        if self.basis == Basis.GAP:
            text = Text(
                "The indices vote for c = {voted}, but the {c} clusters all lie apart.",
                voted=self.runner_up,
                c=self.recommended,
            )
            return [text]
        if not self.voters or len(self.rivals) < 2:
            return []
        counts = {"agree": self.agreeing, "all": len(self.voters)}
        if self.degenerate:
            return [
                Text("{agree} of {all} indices agree, among c = {cs}.", cs=self.rivals, **counts)
            ]
        return [Text("{agree} of {all} indices agree.", **counts)]
