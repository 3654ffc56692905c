"""Recognizing a table of gene or protein expression, and the steps that are usual for one."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_engine.steps import cells
from fcm_engine.steps.derived import apply_steps, stages_of
from fcm_engine.steps.keeping import KeepNames
from fcm_engine.steps.replicates import CombineReplicates
from fcm_engine.steps.sample_names import replicate_groups, series_and_time
from fcm_engine.steps.screening import KeepMean, KeepMostVarying, KeepSpread
from fcm_engine.steps.step import ColumnsStep, number_columns
from fcm_engine.steps.transforming import Log2, LogRatios, Normalize, ZScoresWithin

KINDS = (Normalize, KeepMean, Log2, CombineReplicates, KeepSpread, KeepMostVarying)

_GENE_HEADING = re.compile(
    r"(?<![a-z])(gene(?!ra|ri|ti)|protein|probe|transcript|peptide|ensembl|entrez|uniprot|refseq"
    r"|locus|orf|mirna|hgnc|metabolite)|基因|蛋白|探针|转录本|代谢物",
    re.IGNORECASE,
)
_GENE_NAME = re.compile(
    r"(?i:gene)|ENS[A-Z]*[GTP]\d{6}|AT[1-5CM]G\d{5}|Y[A-P][LR]\d{3}[CW]|FBgn\d|WBGene|[NX][MRP]_\d"
    r"|(LOC_)?Os\d\dg|Zm\d{5}|Solyc\d|Glyma|Traes|TRINITY_|MSTRG|ILMN_|\d+(_[a-z])?_at$"
)
_REPLICATE = re.compile(r"rep(licate|l)?[ ._-]?\d|重复|\.bam$|^(SRR|ERR|GSM)\d", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")
_FEWEST_ROWS = 20
_MANY_ROWS = 1000
_WHOLE_GENOME = 5000
_LOOKED_AT = 2000  # rows
_LARGEST_LOGARITHM = 50
_LEAST_INTENSITY = 1000
_DEPTH_DIFFERS = 1.2
_NOISE_MULTIPLE = 2
_LEAST_NOISE = 0.1  # in log2; low counts have this much, however well typical rows agree
_NOT_FLAT = 0.5  # the deviation of a row that doubles, however noisy the replicates


def is_expression(table: Table, features: Sequence[str]) -> bool:
    """Whether the features hold one quantity for genes in several samples, before any steps."""
    if len(features) < 3 or not set(features) <= set(number_columns(table)):
        return False
    table, features = _before_expression_steps(table, features)
    rows = len(table.frame)
    if rows < max(_FEWEST_ROWS, len(features)) or not set(features) <= set(number_columns(table)):
        return False
    names_genes, has_names = _names_genes(table, features), table.column_with(Role.IDENTIFIER)
    conditions = set(replicate_groups(features).values())
    # The quarters of a year are no replicates.
    has_replicates = len(conditions) < len(features) and not any(map(_YEAR.search, conditions))
    is_marked = 2 * sum(bool(_REPLICATE.search(name)) for name in features) > len(features)
    is_course = all(series_and_time(name)[1] is not None for name in conditions)
    is_large = has_names and rows >= _WHOLE_GENOME
    if not (names_genes or is_marked or is_large or (has_names and has_replicates)):
        return False

    values = table.frame[list(features)].iloc[:: math.ceil(rows / _LOOKED_AT)].astype(float)
    if not _on_one_scale(values):
        return False
    if names_genes:
        return has_replicates or is_course or _share_a_level(values)
    if is_marked and has_replicates and ((values < 0).mean() > 0.1).all():  # log-ratios
        return True
    # Scores, yields and blood pressures are measured in replicate too, but not over decades.
    low, high = values.mean(axis=1).quantile([0.05, 0.95])
    if high > _LARGEST_LOGARITHM:
        is_counts = _are_counts(values) and not _YEAR.search(features[0])
        is_likely = high >= 10 * low >= 0 and (has_replicates or is_marked or is_counts)
    else:
        is_likely = has_replicates and (is_marked or is_course) and high - low >= np.log2(10)
        is_likely = is_likely and not _are_counts(values)
    return bool(is_likely) and _share_a_level(values)


def _before_expression_steps(table: Table, features: Sequence[str]) -> tuple[Table, Sequence[str]]:
    """The table and its features as they were before the steps that are usual for expression."""
    for stage in reversed(stages_of(table)):
        step = stage.settled
        if step and step.makes_new_rows:
            break
        if isinstance(step, KeepNames):
            table, features = stage.given, stage.given.features
        elif isinstance(step, KINDS):
            table, features = stage.given, step.names
    return table, features


def _names_genes(table: Table, features: Sequence[str]) -> bool:
    """Whether a column with a different name for most rows says that they are genes."""
    clustered = set(features)
    for column in [name for name in table.roles if name not in clustered][:10]:
        top = cells.as_text(table.as_typed(column).head(200)).dropna()
        is_name = table.roles[column].role == Role.IDENTIFIER or not table.is_number(column)
        if not is_name or 2 * top.nunique() <= len(top):
            continue
        named = sum(bool(_GENE_NAME.match(name)) for name in top)
        if _GENE_HEADING.search(column) or 2 * named > len(top):
            return True
    return False


def _on_one_scale(values: pd.DataFrame) -> bool:
    """Samples differ in depth, but not as much as a mean, a fold change and a p-value do."""
    low, high = values.quantile([0.05, 0.95]).to_numpy()
    spreads = high - low
    is_linear = low.min() >= 0 and high.max() > _LARGEST_LOGARITHM
    most = 30 if is_linear else 5
    return bool(low.max() < high.min() and spreads.max() <= most * spreads.min())


def _share_a_level(values: pd.DataFrame) -> bool:
    """Whether a row that is high in one column is high in all."""
    ranks = values.rank(pct=True)
    between, total = ranks.mean(axis=1).var(), ranks.var().mean()
    # The mean correlation of the ranks, without all pairs.
    return bool((between / total * ranks.shape[1] - 1) / (ranks.shape[1] - 1) >= 0.6)


def _are_counts(values: np.ndarray | pd.DataFrame) -> bool:
    return not np.any((values < 0) | (values % 1 > 0))


def zeros_are_gaps(values: np.ndarray) -> bool:
    """Mass spectrometry writes 0 where it saw nothing, far below the least intensity."""
    return bool((values == 0).any() and not ((values != 0) & (values < _LEAST_INTENSITY)).any())


def with_expression_steps(
    table: Table, features: Sequence[str], may_drop_rows: bool
) -> tuple[Table, list[str]]:
    """The table after the usual steps that it lacks, and its features then.

    Whoever has transformed the values is left to finish, and so is whoever has chosen rows.
    """
    own = {type(step) for step in table.steps}
    if own & {Log2, LogRatios, ZScoresWithin} or any(
        isinstance(step, KINDS) and step.is_automatic for step in table.steps
    ):
        return table, list(features)
    if not may_drop_rows or own & {KeepMean, KeepSpread, KeepMostVarying, KeepNames}:
        own |= {KeepMean, KeepSpread, KeepMostVarying}
    names, follows_roles = list(features), list(features) == table.features

    def add(step: ColumnsStep | None) -> None:
        nonlocal table, names
        if step and type(step) not in own:
            step = step if follows_roles else replace(step, columns=tuple(names))
            table = apply_steps(table, [step])
            names = list(stages_of(table)[-1].outcome.made) or names

    groups, values = list(replicate_groups(names).values()), cells.numbers(table, names)
    is_linear = not (values < 0).any() and bool((values > _LARGEST_LOGARITHM).any())
    for step in (_for_amounts if is_linear else _for_logarithms)(values, groups):
        add(step)
    values, sizes = cells.numbers(table, names), Counter(groups)
    noise = _noise(np.log2(values + 1) if is_linear else values, groups)
    # Two conditions alone would leave every row one of two shapes.
    if 2 < len(sizes) < len(names) and CombineReplicates not in own:
        add(CombineReplicates(reason=Text("The columns' names show replicates.")))
        noise *= np.sqrt(np.mean([1 / size for size in sizes.values()]))
    # After the mean: among logarithms, the zeros of one poor library would make a shape.
    if is_linear:
        add(Log2(reason=Text("Expression changes by factors.")))
        noise = np.maximum(noise, _LEAST_NOISE)
    add(_without_flat_rows(cells.numbers(table, names), noise))
    return table, names


def _for_logarithms(values: np.ndarray, groups: list[str]) -> Iterator[ColumnsStep]:
    """For `values` (rows, samples), with the condition of each sample."""
    samples = pd.DataFrame(values.T)
    offsets = (samples - samples.groupby(groups).transform("mean")).median(axis=1).groupby(groups)
    if any(offsets.max() - offsets.min() > np.log2(_DEPTH_DIFFERS)):
        yield Normalize("differences", reason=Text("Replicates differ in their overall level."))


def _for_amounts(values: np.ndarray, groups: list[str]) -> Iterator[ColumnsStep]:
    """Like `_for_logarithms`, for counts and intensities."""
    totals = pd.Series(np.nansum(values, axis=0)).groupby(groups)
    # In a short list, a difference between conditions may be the very change that it was made for.
    is_called_for = len(values) >= _MANY_ROWS or any(totals.max() > _DEPTH_DIFFERS * totals.min())
    if is_called_for and totals.min().min() > 0:
        by = "ratios" if (values > 0).all(axis=1).sum() >= _FEWEST_ROWS else "totals"
        yield Normalize(by, reason=Text("Samples differ in depth."))
    means = cells.row_means(values)
    least = 10 if _are_counts(values) and np.mean(means >= 10) >= 0.1 else 1
    if _FEWEST_ROWS <= (means >= least).sum() < len(means):
        yield KeepMean(least, reason=Text("Hardly expressed rows show only noise."))


def _noise(values: np.ndarray, groups: list[str]) -> float:
    """The standard deviation among replicates in a typical row; NaN without replicates."""
    variances = pd.DataFrame(values.T).groupby(groups).var().mean().dropna()
    return float(np.sqrt(variances.median())) if len(variances) else np.nan


def _without_flat_rows(values: np.ndarray, noise: float) -> ColumnsStep | None:
    """Row z-scores would blow the noise of a flat row up to a shape."""
    if not noise > 0:
        reason = Text("Most genes of a whole genome do not change.")
        is_whole = len(values) >= _WHOLE_GENOME
        return KeepMostVarying(len(values) // 2, reason=reason) if is_whole else None
    least = float(f"{min(_NOISE_MULTIPLE * noise, _NOT_FLAT):.2g}")
    changing = int((pd.DataFrame(values).std(axis=1) >= least).sum())
    if not max(_FEWEST_ROWS, len(values) / 50) <= changing < len(values):
        return None
    return KeepSpread(least, reason=Text("Less is within the noise among replicates."))
