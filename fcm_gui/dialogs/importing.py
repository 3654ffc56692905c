"""Every choice in reading a table, with a live preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.option_values import worded
from fcm_engine.core.options import options_of
from fcm_engine.core.wording import Text, tr
from fcm_engine.reading.read_options import ROLE_LABELS, ReadOptions, Role
from fcm_engine.reading.table import Table
from fcm_gui.dialogs.base import Dialog
from fcm_gui.jobs import Jobs, Task
from fcm_gui.widgets.basic import button, check_box, column, label, restyle, row
from fcm_gui.widgets.option_form import OptionForm, confirm
from fcm_gui.widgets.rows import cell_text
from fcm_gui.widgets.tables import Cell, CellTable

Source = Path | str  # a file, or pasted text
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 200, 60
# Each format has only some of the options: for one that its reading reports, all that come with it.
_OPTIONS_BY_FORMAT = {
    "encoding": ("encoding",),
    "separator": ("separator", "quote"),
    "header": (
        *("decimal", "thousands", "skip_rows", "header", "row_names"),
        *("unit_rows", "footer_rows", "total_rows"),
    ),
}


def read_source(
    source: Source, options: dict[str, Any], monitor: Monitor, max_rows: int | None = None
) -> Table:
    """Reads a file or pasted text. Doubts about the reading stay in the table, to be asked."""
    from fcm_engine.reading.reader import read_pasted, read_table

    read: Callable[..., Table] = read_table if isinstance(source, Path) else read_pasted
    return read(source, monitor=monitor, max_rows=max_rows, allow_doubts=True, **options)


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        source: Source,
        options: dict[str, Any],
        accept: Callable[[dict[str, Any]], None],
    ) -> None:
        name = source.name if isinstance(source, Path) else tr("Pasted cells")
        super().__init__(parent, tr("Import {name}", name=name))
        self._jobs, self._source, self._accept = jobs, source, accept
        self._options = ReadOptions(**options)
        self._table: Table | None = None
        names = [name for name in options_of(ReadOptions) if name != "roles"]
        self.form = OptionForm(ReadOptions, names, self.change, self._refuse)
        self.form.setFixedWidth(390)
        self._keep_codes = check_box(tr("Keep every number as it is"), self._toggle_codes)
        self.preview = CellTable(tr("Preview"), widest=170)
        self.message, self._frame = label(wrap=True), QFrame()
        self.remedy = button("", self._take_remedy)
        self.remedy.hide()
        self._frame.setLayout(row((self.message, 1), self.remedy, margin=8))
        left = column(self.form, self._keep_codes, None)
        right = column(self._frame, (self.preview, 1))
        self.setLayout(column((row(left, (right, 1), spacing=12), 1), self.buttons, margin=12))
        self.resize(1060, 560)
        self._read()

    def change(self, **changes: Any) -> None:
        # Another reading may have other columns, to which the roles no longer apply.
        keeps_columns = changes.keys() <= {"missing_codes", "footer_rows", "crs"}
        changes.setdefault("roles", self._options.roles if keeps_columns else ())
        self._options = replace(self._options, **changes)
        self._read()

    def accept(self) -> None:
        if confirm([self.form], self._refuse):
            super().accept()
            self._accept(self._options.changed())

    def _take_remedy(self) -> None:
        if self._table and (remedy := self._table.doubts[0].remedy):
            self.change(**remedy.changes)

    def _toggle_codes(self) -> None:
        self.change(missing_codes=() if self._keep_codes.isChecked() else None)

    def _read(self) -> None:
        self._show_options()
        work = partial(read_source, self._source, self._options.changed(), max_rows=_PREVIEW_ROWS)
        self._jobs.start("preview", Task(self, work, self._show, self._fail))

    def _show_options(self) -> None:
        table, blanks = self._table, dict.fromkeys(self.form.editors, tr("Automatic"))
        for name, value in table.reading.changed().items() if table else ():
            if name in blanks and getattr(self._options, name) is None and value != ():
                blanks[name] = tr(
                    "Automatic: {value}", value=worded(options_of(ReadOptions)[name], value)
                )
        self.form.show_values(self._options, table.sheets if table else (), blanks)
        self._keep_codes.setChecked(self._options.missing_codes == ())
        self.form.set_row_visible("sheet", bool(table and table.sheets))
        has_map = bool(table and table.column_with(Role.X))
        self.form.set_row_visible("crs", has_map or self._options.crs is not None)
        for reported, names in _OPTIONS_BY_FORMAT.items():
            # A reading that failed may need any.
            applies = not table or getattr(table.reading, reported) is not None
            for name in names:
                self.form.set_row_visible(name, applies)

    def _show(self, table: Table) -> None:
        self._table = table
        self._show_options()
        names = list(table.frame)[:_PREVIEW_COLUMNS]
        cells = [table.frame[name].head(_PREVIEW_ROWS).map(cell_text).tolist() for name in names]
        roles = [Cell(str(ROLE_LABELS[table.roles[name].role]), muted=True) for name in names]
        self.preview.fill(names, [roles, *zip(*cells, strict=True)])
        notices = [*map(str, table.doubts or table.notices[:4])]
        text = "\n".join(notices) or tr("The first rows, as they will be read.")
        self._say(text, "warning" if table.doubts else "info")
        if table.doubts and (remedy := table.doubts[0].remedy):
            self.remedy.setText(str(remedy.label))
            self.remedy.show()
        self.allow_ok(True)

    def _fail(self, text: Text) -> None:
        self.preview.fill([], [])
        self.allow_ok(False)
        self._refuse(text)

    def _refuse(self, text: Text) -> None:
        self._say(str(text), "error")

    def _say(self, text: str, tone: str) -> None:
        self.message.setText(text)
        self.remedy.hide()
        restyle(self._frame, "tone", tone)
