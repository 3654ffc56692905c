"""The profile as people read it in the window, the report and the workbook."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fcm_engine.core.wording import Text, paragraph, tr
from fcm_engine.explain.group_statistics import SignificanceTest
from fcm_engine.explain.profile import ColumnProfile, Profile
from fcm_engine.explain.variables import level_name
from fcm_engine.export.text_tables import TextTable
from fcm_engine.methods.run import Run
from fcm_engine.project.project import Annotations

TEST_NAMES = {
    SignificanceTest.KRUSKAL_WALLIS: Text("Kruskal–Wallis test"),
    SignificanceTest.CHI_SQUARED: Text("Chi-squared test"),
    SignificanceTest.FISHER: Text("Fisher's exact test"),
    SignificanceTest.FISHER_DRAWN: Text("Fisher's exact test, by Monte Carlo"),
}
WHY_NO_TEST = Text(
    "Clustered columns get no p-value: the clusters were made to differ in them, so a test "
    "would prove nothing."
)
ABOUT_EFFECT = Text(
    "Effect is the share of a column's variation that lies between the clusters, from 0 to 1: "
    "ε² of the ranks for numbers, and the square of Cramér's V for categories."
)
_MOST_LEVELS = 12
_FULL_SHADE = 1.5  # standard deviations
_HIGH, _LOW = (238, 138, 98), (103, 169, 207)


class Entry(str):
    """A table's cell that knows the number that it spells, and its background."""

    value: float
    fill: str

    def __new__(cls, text: str, value: float = math.nan, fill: str = "") -> Entry:
        entry = super().__new__(cls, text)
        entry.value, entry.fill = value, fill
        return entry


def shade(contrast: float) -> str:
    """Red above the overall value and blue below; light enough for dark text."""
    strength = min(abs(contrast) / _FULL_SHADE, 1)
    if not strength > 0.05:
        return ""
    ends = _HIGH if contrast > 0 else _LOW
    return "#" + bytes(round(255 + (end - 255) * strength) for end in ends).hex()


def shaded_entries(values: np.ndarray, contrasts: np.ndarray, is_share: bool) -> list[Entry]:
    """One line of numbers with the same decimals, which are enough to tell them apart."""
    given = values[np.isfinite(values)]
    size, width = (np.abs(given).max(), np.ptp(given)) if len(given) else (0, 0)
    if is_share:
        form = ".1%"
    elif size >= 1e12 or 0 < size < 1e-4:
        form = ".3g"
    else:
        digits = 2 - math.floor(math.log10(size or 1))
        if width > 1e-9 * size:
            digits = max(digits, 1 - math.floor(math.log10(width)))
        form = f"z.{max(digits, 0) if (given % 1).any() else 0}f"
    return [
        Entry(format(value, form), value, shade(contrast)) if math.isfinite(value) else Entry("–")
        for value, contrast in zip(values.tolist(), contrasts.tolist(), strict=True)
    ]


@dataclass(frozen=True, eq=False)
class ProfileLine:
    """A line of the profile: a column's means, or the shares of one of its levels."""

    column: ColumnProfile
    level: int | None = None
    is_first: bool = True  # of its column

    @property
    def title(self) -> str:
        column = self.column
        if self.level is None:
            return column.name
        return f"{column.name}: {level_name(column.levels[self.level])}"

    def entries(self, medians: bool = False) -> list[Entry]:
        """For each cluster, then for all."""
        column = self.column
        if self.level is not None:
            assert column.shares is not None
            return shaded_entries(column.shares[self.level], column.contrasts[self.level], True)
        assert column.mean is not None and column.median is not None and column.sd is not None
        if medians and not column.is_flag:
            contrasts = (column.median - column.median[-1]) / (column.sd[-1] or np.nan)
            return shaded_entries(column.median, contrasts, False)
        return shaded_entries(column.mean, column.contrasts[0], column.is_flag)

    def evidence(self) -> list[Entry]:
        """The column's effect and p-value, on its first line."""
        effect, p = self.column.effect, self.column.p_value
        if not self.is_first:
            return [Entry(""), Entry("")]
        if self.column.is_clustered:
            tested = Entry(tr("clustered"))
        elif math.isnan(p):
            tested = Entry("–")
        else:
            tested = Entry("< 0.001") if p < 0.001 else Entry(f"{p:.3f}", p)
        return [Entry("–") if math.isnan(effect) else Entry(f"{effect:.2f}", effect), tested]


def profile_lines(columns: Sequence[ColumnProfile]) -> list[ProfileLine]:
    """A line for a number or a scale, and one for each of a category's most common levels."""
    lines = []
    for column in columns:
        if column.mean is not None:
            lines.append(ProfileLine(column))
        elif column.counts is not None:
            levels = sorted(np.argsort(-column.counts[:, -1], kind="stable")[:_MOST_LEVELS])
            levels = levels[1:] if len(levels) == 2 else levels  # Of two, the second says all.
            lines += [ProfileLine(column, int(k), k == levels[0]) for k in levels]
    return lines


def of_profile(
    profile: Profile, run: Run, annotations: Annotations, most: int | None = None
) -> TextTable:
    """With `most`, only that many of the clustered columns, and as many of the others."""
    ranked = profile.ranked()
    clustered = [one for one in ranked if one.is_clustered]
    others = [one for one in ranked if not one.is_clustered]
    kept = {*clustered[:most], *others[:most]}
    columns = [one for one in ranked if one in kept]
    names = [*map(annotations.name, profile.clusters), tr("All")]
    rows = [[tr("Rows"), *(f"{size:,}" for size in profile.sizes), "", ""]]
    rows += [[line.title, *line.entries(), *line.evidence()] for line in profile_lines(columns)]
    notes = [about_members(profile, run), str(ABOUT_EFFECT), str(WHY_NO_TEST)]
    if tests := [name for key, name in TEST_NAMES.items() if any(c.test == key for c in columns)]:
        notes.append(tr("The p-values are not adjusted. Tests: {tests}.", tests=tests))
    if len(columns) < len(ranked) or any(len(one.levels) > _MOST_LEVELS for one in columns):
        notes.append(tr("Some columns or rare levels are not shown; profile.csv has all."))
    header = [tr("Column"), *names, tr("Effect"), "p"]
    return TextTable(header, rows, range(1, len(header)), notes=notes)


def about_members(profile: Profile, run: Run, medians: bool = False) -> str:
    """Says what the numbers are."""
    if medians:
        text = Text(
            "Medians and shares of the members; red is above the overall value, blue below."
        )
    else:
        text = Text("Means and shares of the members; red is above the overall value, blue below.")
    more = [Text("Rows count by their weights.")] if profile.is_weighted else []
    if (far := int(run.prepared.far.sum())) and not medians:
        more.append(Text("The means include {n:# far row|# far rows}.", n=far))
    return paragraph([text, *more])


def about_centers(run: Run) -> str:
    """Why a center is not the mean of the cluster's members."""
    sentences = [Text("These are the centers of the fit, not the members' means.")]
    if run.m:
        sentences.append(Text("Every row pulls on every fuzzy center, by its membership."))
    transform = run.prepared.transform
    if not transform.by_row and not np.isnan(transform.log_shifts).all():
        sentences.append(Text("A logged column's center is a geometric mean."))
    return paragraph(sentences)
