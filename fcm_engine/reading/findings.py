"""What one reading of a file is asked, and what it finds."""

from dataclasses import dataclass, field, replace
from typing import Any

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import Notice, Remedy
from fcm_engine.core.wording import Text
from fcm_engine.reading.read_options import ReadOptions, Role
from fcm_engine.reading.table import Table

TOP_ROWS = 2000  # the header and the number columns are found in these


@dataclass
class Findings:
    """Handed to every part of the reader, which adds what it has detected or has to say."""

    options: ReadOptions
    monitor: Monitor
    max_rows: int | None = None
    fitted: Table | None = None  # for new rows, which alone show too little to go by
    detected: dict[str, Any] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    doubts: list[Notice] = field(default_factory=list)

    @property
    def reading(self) -> ReadOptions:
        """The options as given, and as detected where they were left open."""
        return replace(self.options, **(self.detected | self.options.changed()))

    @property
    def rows_wanted(self) -> int | None:
        """A preview reads further than it shows, to find the same table as a full reading."""
        if self.max_rows is None:
            return None
        return self.max_rows + (self.options.skip_rows or 0) + TOP_ROWS

    def fresh(self) -> Findings:
        """The same request with nothing found, for a trial."""
        return replace(self, detected=dict(self.detected), notices=[], doubts=[])

    def inform(self, kind: str, text: Text, label: Text | None = None, **changes: Any) -> None:
        """Adds a notice. With a `label`, it offers these `changes` to the options as a remedy."""
        self.notices.append(Notice(kind, text, _remedy(label, changes)))

    def warn(self, kind: str, text: Text, label: Text | None = None, **changes: Any) -> None:
        """Like `inform`, for what may have spoiled the table."""
        self.notices.append(Notice(kind, text, _remedy(label, changes), warning=True))

    def doubt(self, option: str, text: Text, label: Text, value: Any) -> None:
        """Leaves `option` open unless it was given; `value` is one way to settle it."""
        is_open = option not in self.options.changed()
        if is_open and all(doubt.kind != option for doubt in self.doubts):
            self.doubts.append(Notice(option, text, _remedy(label, {option: value}), warning=True))

    def completed(self, table: Table) -> Table:
        """The table with the roles that were asked for, and with all that was found."""
        chosen = {name: Role(role) for name, role in self.options.roles}
        if self.max_rows is not None:
            # While other choices are being tried out, a preview may lack columns that roles name.
            chosen = {
                name: role
                for name, role in chosen.items()
                if name in table.roles and table.allows(name, role)
            }
        return replace(
            table.with_roles(chosen),
            options=self.options,
            reading=self.reading,
            notices=tuple(self.notices),
            doubts=tuple(self.doubts),
        )


def _remedy(label: Text | None, changes: dict[str, Any]) -> Remedy | None:
    return Remedy(label, "reading", changes) if label else None
