"""The methods paragraph of the report, with its references."""

from collections.abc import Callable

from fcm_engine.choosing.indices import INDICES
from fcm_engine.choosing.sweeps import Sweep
from fcm_engine.choosing.verdict import Basis
from fcm_engine.core.options import options_of
from fcm_engine.core.wording import Text, listed
from fcm_engine.export.summary import resolved_settings
from fcm_engine.export.text_tables import option_rows, setting_number
from fcm_engine.methods.run import Run
from fcm_engine.methods.settings import Settings
from fcm_engine.methods.stopping import STOP_RULES
from fcm_engine.prepare.settings import Preparation
from fcm_engine.project.project import Project
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_engine.reading.pictures import LAB
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import stages_of
from fcm_engine.version import __version__

_MFUZZ = (
    "Schwämmle, V. and Jensen, O. N. (2010). A simple and fast method to determine the parameters "
    "for fuzzy c-means cluster analysis. Bioinformatics 26, 2841–2848."
)
_NON_LOCAL_MEANS = (
    "Buades, A., Coll, B. and Morel, J.-M. (2005). A non-local algorithm for image denoising. "
    "IEEE Conference on Computer Vision and Pattern Recognition 2, 60–65."
)
_BOOTSTRAP = (
    "Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational Statistics & "
    "Data Analysis 52, 258–271."
)
_SCALINGS = {
    "zscore": Text("Each variable was standardized to zero mean and unit variance."),
    "minmax": Text("Each variable was rescaled to the range from 0 to 1."),
    "robust": Text(
        "Each variable was centered on its median and divided by its interquartile range."
    ),
    "row": Text("Each observation was standardized to zero mean and unit variance."),
    "none": Text("The variables were not scaled."),
}
_STARTS = {
    "auto": Text("The solution with the lowest objective among several starts was kept."),
    "k-means++": Text("The algorithm was started once, from k-means++ centers."),
    "random": Text("The algorithm was started once, from random memberships."),
}
# Settings that have sentences of their own.
_TOLD_APART = ("method", "c", "m", "init", "stop", "tol", "max_iter", "seed", "accelerate")
# Kinds of notices: those that follow the scaling, and those whose steps speak for themselves.
_TOLD_ELSEWHERE = ("far_values", "components", "limits", "codes", "expression")


def methods_paragraph(project: Project, run: Run) -> tuple[list[str], list[str]]:
    """The sentences, and the references that they cite by number."""
    references: list[str] = []

    def cite(reference: str) -> str:
        references.append(reference)
        return f"[{len(references)}]"

    settings, prepared, annotations = run.settings, run.prepared, project.annotations_of(run)
    sentences = [
        Text(
            "{rows:# observation|# observations} of {columns:# variable|# variables} were "
            "divided into {c:# cluster|# clusters} by {method} {reference}, with FCM Workbench "
            "{version}.",
            rows=len(prepared.rows),
            columns=len(prepared.transform.features),
            c=run.c,
            method=settings.definition.title,
            reference=cite(settings.definition.reference),
            version=__version__,
        ),
        # In the order of the work, since a reader will repeat the steps as they are told.
        *(text for stage in stages_of(project.table_of(run)) for text in stage.sentences()),
        *(notice.text for notice in prepared.notices if notice.kind not in _TOLD_ELSEWHERE),
        _SCALINGS[run.scale],
        *_codings(run),
        *_of_pixels(run, cite),
        *(notice.text for notice in prepared.notices if notice.kind == "far_values"),
        *_weights(project.table_of(run), run),
        *(notice.text for notice in prepared.notices if notice.kind == "components"),
    ]
    if reason := project.method_reason(run):
        sentences.append(reason)
    if run.m:
        sentences.append(_fuzzifier(setting_number(run.m), run.resolved.get("m_rule"), cite))
    sentences += _algorithm(run)
    if (sweep := project.sweep_of(run)) and len(sweep.plan.cs) > 1:
        sentences += _choice_of_c(sweep, run)
    if annotations.core_threshold is not None:
        sentences.append(
            Text(
                "Observations with a membership of at least {limit:g} form a cluster's core.",
                limit=annotations.core_threshold,
            )
        )
    if annotations.stability is not None:
        sentences.append(
            Text(
                "Stability was measured as the mean Jaccard similarity over {n} bootstrap samples "
                "of {rows} observations {reference}.",
                n=len(annotations.stability.jaccard),
                rows=annotations.stability.resampled_rows,
                reference=cite(_BOOTSTRAP),
            )
        )
    return list(map(str, sentences)), references


def _fuzzifier(m: str, rule: str | None, cite: Callable[[str], str]) -> Text:
    if rule == "mfuzz":
        return Text(
            "The fuzzifier, m = {m}, was estimated from the table's size {reference}.",
            m=m,
            reference=cite(_MFUZZ),
        )
    if rule == "auto":
        return Text(
            "The fuzzifier was set automatically to m = {m} (2, or less where 2 would "
            "make all memberships equal).",
            m=m,
        )
    return Text("The fuzzifier was m = {m}.", m=m)


def _of_pixels(run: Run, cite: Callable[[str], str]) -> list[Text]:
    sentences, table = [], run.table
    if table and table.picture and set(run.prepared.transform.features) <= set(LAB):
        sentences.append(Text("Colors were compared in CIELAB."))
    if table and table.raster and run.smooth:
        text = Text(
            "Before the fit, pixels were filtered by non-local means {reference}.",
            reference=cite(_NON_LOCAL_MEANS),
        )
        sentences.append(text)
    return sentences


def _codings(run: Run) -> list[Text]:
    transform, sentences = run.prepared.transform, []
    if scales := transform.features_of(ColumnKind.SCALE):
        text = Text(
            "Ordered answers were scored by their place on the scale: {columns}.", columns=scales
        )
        sentences.append(text)
    if categories := transform.features_of(ColumnKind.CATEGORY):
        sentences.append(
            Text(
                "Categories were coded as 0/1 indicators, with one scale factor for each category "
                "so that it weighs at most as much as one numeric variable: {columns}.",
                columns=categories,
            )
        )
    return sentences


def _weights(table: Table, run: Run) -> list[Text]:
    settings, features, sentences = run.settings, run.prepared.transform.features, []
    weights = {table.find(name): weight for name, weight in settings.column_weights}
    if pairs := [f"{name} = {weight:g}" for name, weight in weights.items() if name in features]:
        sentences.append(Text("Variables were weighted: {weights}.", weights=pairs))
    if column := settings.weight_column:
        sentences.append(Text("Observations were weighted by “{column}”.", column=column))
    return sentences


def _algorithm(run: Run) -> list[Text]:
    settings, declared, sentences = run.settings, options_of(Settings), []
    told = (*_TOLD_APART, *options_of(Preparation))
    own = {name: value for name, value in resolved_settings(run).items() if name not in told}
    parameters = [" = ".join(row) for row in option_rows(declared, own)]
    if departure := settings.definition.departure:
        sentences.append(departure)
    if parameters:
        sentences.append(Text("The method's parameters were: {list}.", list=parameters))
    if not settings.applies("init"):
        return sentences
    given = Text("The algorithm was started once, from given centers.")
    sentences.append(_STARTS[settings.init] if isinstance(settings.init, str) else given)
    sentences.append(
        Text(
            "The random seed was {seed}, the stop rule {rule} ≤ {tolerance:g}, and the limit "
            "{limit:# iteration|# iterations}.",
            seed=str(settings.seed),
            rule=STOP_RULES[settings.stop],
            tolerance=settings.tol,
            limit=settings.max_iter,
        )
    )
    return sentences if run.converged else [*sentences, run.stop_reason]


def _choice_of_c(sweep: Sweep, run: Run) -> list[Text]:
    verdict = sweep.verdicts[sweep.series_of(run)]
    if not verdict.voters:
        return []
    voted = verdict.recommended if verdict.basis == Basis.VOTE else verdict.runner_up
    tried = options_of(sweep.plan)["cs"].kind.spell(tuple(verdict.scores.index))
    sentences = [
        Text(
            "The numbers of clusters {cs} were compared by a vote of validity indices ({indices}); "
            "{agree} of {all} chose c = {c}.",
            cs=tried.replace("..", "–"),
            indices=listed(INDICES[key].name for key in verdict.voters),
            agree=sum(verdict.picks[key] == voted for key in verdict.voters),
            all=len(verdict.voters),
            c=voted,
        )
    ]
    if verdict.basis == Basis.GAP:
        text = Text(
            "c = {c} was preferred, since its clusters all lie apart.", c=verdict.recommended
        )
        sentences.append(text)
    elif verdict.basis == Basis.SMALL_GROUP:
        sentences.append(Text("A small group lies clearly apart, so it has a cluster of its own."))
    elif verdict.basis == Basis.DIVISION:
        text = Text(
            "No number gave distinct clusters, so c = {c} was taken at the elbow of the variance "
            "within clusters.",
            c=verdict.recommended,
        )
        sentences.append(text)
    if verdict.recommended != run.c:
        sentences.append(Text("The solution with c = {c} was used instead.", c=run.c))
    if sweep.structure and not sweep.structure.found:
        sentences.append(Text("The data were no more clustered than random data like them."))
    return sentences
