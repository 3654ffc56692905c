"""One row's memberships and values, and the search for rows by their identifier."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit

from fcm_engine.core.wording import Text, tr
from fcm_engine.steps.derived import computed_columns, stages_of
from fcm_gui.control.name_lists import list_finder, select_listed
from fcm_gui.panels.page import Page
from fcm_gui.state.row_names import ListedRows, RowNamer, find_rows
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import FixedLabel, column
from fcm_gui.widgets.rows import cell_text
from fcm_gui.widgets.tables import Cell, CellTable, cluster_cell

_MOST_VALUES = 100
_MOST_MEMBERSHIPS = 6


class Inspector(Page):
    def __init__(self, session: Session) -> None:
        changes = session.displayed_changed, session.annotations_changed
        super().__init__(session, session.inspected_row_changed, *changes)
        self.search = QLineEdit(placeholderText=tr("Find a row by its identifier"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.setMaxLength(10_000_000)  # A pasted list must not be cut short.
        self.search.setClearButtonEnabled(True)
        self.search.returnPressed.connect(self._find)
        self.title = FixedLabel(1, look="heading")
        self.values = CellTable(tr("Row"), stretched=0, widest=90)
        self.values.horizontalHeader().hide()
        self.set_content(column(self.search, self.title, (self.values, 1), spacing=4))

    def refresh(self) -> None:
        project = self.session.project
        displayed, row = self.session.displayed, self.session.inspected_row
        table, annotations, lines = project.table, self.session.annotations, []
        if displayed and (place := displayed.prepared_row_of[row]) >= 0:
            shares, clusters = displayed.partition.shares[place], list(displayed.sizes)
            listed = _MOST_MEMBERSHIPS if displayed.run.m else 1
            for k in np.argsort(-shares, kind="stable")[:listed]:
                lines.append([cluster_cell(annotations, clusters[k]), Cell(f"{shares[k]:.3f}")])
        elif displayed:
            lines.append([Cell(tr("Left out of the fit"), muted=True)])
        computed = computed_columns(stages_of(table))
        for name in table.frame.columns[:_MOST_VALUES]:
            text = cell_text(table.as_typed(name).iat[row], name in computed)
            lines.append([Cell(name), Cell(text)])
        self.title.setText(RowNamer.of(table).name(row))
        self.values.fill(["", ""], lines)

    def _find(self) -> None:
        project, wanted = self.session.project, self.search.text().strip()
        if not wanted:
            return
        find_listed = list_finder(self.session)

        def find(_: object) -> np.ndarray | ListedRows:
            rows = find_rows(project.table, wanted)
            return rows if rows.any() or (listed := find_listed(wanted)).names < 2 else listed

        self.compute(find, partial(self._found, wanted))

    def _found(self, wanted: str, found: np.ndarray | ListedRows) -> None:
        if isinstance(found, ListedRows):
            select_listed(self.session, found)
            return
        self.session.select(found)
        if not found.any():
            self.session.reported.emit(Text("No row is called “{name}”.", name=wanted))
