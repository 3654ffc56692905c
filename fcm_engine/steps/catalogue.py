"""Every kind of step, and those that a table calls for."""

from fcm_engine.core.notices import Notice, Remedy
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import Table
from fcm_engine.steps.cleaning import CodesAsGaps, FillLimits
from fcm_engine.steps.computing import Compute, Rename
from fcm_engine.steps.keeping import KeepLevels, KeepNames, KeepRows
from fcm_engine.steps.replicates import CombineReplicates
from fcm_engine.steps.reshaping import Transpose, Widen, long_form
from fcm_engine.steps.screening import KeepMean, KeepMostVarying, KeepSpread
from fcm_engine.steps.stacking import Stack
from fcm_engine.steps.step import Step
from fcm_engine.steps.transforming import Log2, LogRatios, Normalize, ZScoresWithin

_FEW_DEPTHS = 50
_FEW_VALUES = 3

# As a menu lists them.
FAMILIES: tuple[tuple[type[Step], ...], ...] = (
    (KeepRows, KeepLevels, KeepNames, KeepMean, KeepSpread, KeepMostVarying),
    (Compute, Rename),
    (FillLimits, CodesAsGaps),
    (Normalize, Log2, CombineReplicates, LogRatios, ZScoresWithin),
    (Transpose, Widen, Stack),
)
STEPS = {kind.key: kind for family in FAMILIES for kind in family}


def offers(table: Table) -> tuple[Notice, ...]:
    """Notices whose remedy adds steps, for a table that is not yet in a shape to cluster."""
    if any(isinstance(step, Widen) for step in table.steps) or not (found := long_form(table)):
        return ()
    subject, key, values = found
    # With many measurements in a row, only repeats over time suggest that rows belong together.
    if len(values) > _FEW_VALUES and table.roles[key].role != Role.DEPTH:
        return ()
    if table.roles[subject].role == Role.GROUP and table.frame[key].nunique() > _FEW_DEPTHS:
        return ()  # In a well's log, each depth is a sample of its own.
    text = Text(
        "Each {id} has several rows, one for each {key}. To cluster how {values} runs over "
        "{key}, give each {id} one row.",
        id=subject,
        key=key,
        values=values,
    )
    label = Text("One row for each {id}", id=subject)
    remedy = Remedy(label, "steps", {"steps": (Widen(subject, key, values),)})
    return (Notice("long_table", text, remedy, warning=len(values) == 1),)
