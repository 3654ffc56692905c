"""Steps that add a column, or give columns other names."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.options import Kind, PerColumn, option
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import ColumnRole, Table
from fcm_engine.steps import cells
from fcm_engine.steps.formula import Formula, FormulaText
from fcm_engine.steps.step import Outcome, Step, required

_ASSIGNMENT = re.compile(r"(?:`((?:[^`]|``)+)`\s*|([^`=＝<>!]+))[=＝](?![=＝])(.*)", re.DOTALL)


@dataclass(frozen=True)
class Compute(Step):
    """Adds a column, or replaces the one that has its name."""

    key = "compute"
    title = Text("Compute a column")
    purpose = Text("Adds a column from a formula. A name with spaces goes in `backticks`.")
    arguments = ("formula",)

    formula: str = option("", FormulaText(), Text("Formula"), Text("Such as: ratio = a / b"))

    def sides(self) -> tuple[str, Formula]:
        """The column's name, and what gives its values."""
        if not (sides := _ASSIGNMENT.fullmatch(required(self, "formula").strip())):
            raise InputError(Text("Start with the new column's name, as in: ratio = a / b"))
        name = sides[1].replace("``", "`") if sides[1] else sides[2]
        return " ".join(name.split()) or "_", Formula(sides[3])

    def apply(self, table: Table, fitted: Table) -> Outcome:
        name, formula = self.sides()
        values = formula.values(table, None if fitted is table else fitted)
        is_number = values.dtype.kind == "f"
        if name in table.roles and is_number and table.is_number(name):
            outcome = cells.with_values(table, [name], values.to_numpy(copy=True)[:, None])
        else:
            role = ColumnRole(Role.FEATURE if is_number else Role.IGNORED, Text("It is computed."))
            outcome = cells.with_new_columns(table, values.to_frame(name), role, [name])
        inputs = table.frame[list({table.find(column) for column in formula.columns})]
        if lost := int((values.isna() & inputs.notna().all(axis=1)).sum()):
            text = Text(
                "“{column}” has no value in {n:# row|# rows}, as after a division by 0 or the "
                "logarithm of 0.",
                column=name,
                n=lost,
            )
            return replace(outcome, notices=(Notice("computed_gaps", text, warning=True),))
        return outcome

    def needs(self, wanted: set[str]) -> set[str]:
        name, formula = self.sides()
        return set(formula.columns) if name in wanted else set()

    def sentence(self) -> Text:
        return Text("A column was computed as {formula}.", formula=self.formula.strip())


@dataclass(frozen=True)
class Rename(Step):
    """Gives columns other names, such as those that a saved analysis knows them by."""

    key = "rename"
    title = Text("Rename columns")
    purpose = Text("Gives columns other names, such as those that a project knows them by.")
    arguments = ("names",)

    names: tuple[tuple[str, str], ...] = option(
        (), PerColumn(Kind()), Text("New name"), Text("Pairs of old name=new name.")
    )

    def choices(self, name: str, table: Table) -> Collection[str]:
        return dict.fromkeys(table.roles, "") | dict(self.names)

    def for_another_file(self, table: Table) -> Self | None:
        """A file that already has a new name needs no renaming for it."""
        names = tuple(
            (old, new) for old, new in self.names if old in table.roles or new not in table.roles
        )
        return replace(self, names=names) if names else None

    def settled(self, table: Table) -> Self:
        pairs = [(table.find(old), new.strip()) for old, new in required(self, "names")]
        return replace(self, names=tuple(pair for pair in pairs if pair[1] not in ("", pair[0])))

    def apply(self, table: Table, fitted: Table) -> Outcome:
        own = table.matching(dict(self.names))
        names = {own[old]: new for old, new in self.names if old in own}
        frame = table.frame.rename(columns=names)
        if (twice := frame.columns.duplicated()).any():
            raise InputError(
                Text("Two columns would be called “{column}”.", column=frame.columns[twice][0])
            )
        typed = {names.get(name, name): spelled for name, spelled in table.typed.items()}
        return Outcome(frame, typed, renamed={new: old for old, new in names.items()})

    def sentence(self) -> Text:
        pairs = [f"{old} → {new}" for old, new in self.names]
        return Text("Columns were renamed: {pairs}.", pairs=pairs)
