"""The Data tab: the columns with their roles, and the rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt

from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import stages_of
from fcm_gui.pages.columns import ColumnsView, summarize_columns
from fcm_gui.panels.automatic import AutomaticLines
from fcm_gui.panels.page import Page
from fcm_gui.panels.steps import StepList
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import boxed, check_box, column, label, row, split
from fcm_gui.widgets.rows import Column, RowsView, size_of, table_columns


def result_columns(displayed: DisplayedRun, annotations: Annotations) -> list[Column]:
    """What the run says of each row of the table; blank for a row that it left out."""
    partition, places = displayed.partition, displayed.prepared_row_of

    def of_result(title: str, values: np.ndarray, spell: Callable[[Any], str]) -> Column:
        def text(row: int) -> str:
            return "" if places[row] < 0 else spell(values[places[row]])

        return Column(
            title, text, lambda: displayed.run.prepared.over_table(values, len(places), np.nan)
        )

    def color(row: int) -> str:
        return "" if places[row] < 0 else annotations.color(int(partition.labels[places[row]]))

    clusters = of_result(tr("Cluster"), partition.labels, lambda i: annotations.name(int(i)))
    columns = [replace(clusters, is_number=lambda: False, swatch=color)]
    if displayed.run.m:
        columns.append(of_result(tr("Membership"), partition.largest, "{:.3f}".format))
    if (threshold := annotations.core_threshold) is not None:
        columns.append(
            of_result(tr("Core"), partition.largest, lambda u: "✓" if u >= threshold else "")
        )
    if displayed.run.prepared.far_in is not None:
        names = [*displayed.run.prepared.transform.columns, ""]
        far = of_result(tr("Far in"), displayed.run.prepared.far_in, lambda k: names[int(k)])
        columns.append(replace(far, is_number=lambda: False))
    if displayed.classes:
        mismatched = displayed.classes.agreement.mismatched
        columns.append(of_result(tr("Mismatch"), mismatched, lambda wrong: "×" if wrong else ""))
    return columns


class DataPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, session.table_changed, session.displayed_changed, session.annotations_changed
        )
        self._table: Table | None = None
        self._inputs: list[Column] = []
        self.steps = StepList(session)
        self.columns = ColumnsView(session)
        self.rows = RowsView(tr("Rows"), session.jobs)
        self.rows.chosen.connect(session.select)
        self.only_selected = check_box(tr("Selected rows only"), self._highlight)
        self._size = label(look="muted")
        session.selection_changed.connect(self._highlight)
        self.automatic = AutomaticLines(session)
        above = row(self._size, self.steps.add_button, None, self.only_selected, spacing=10)
        # Its lines come a moment after the table, and at the bottom they move nothing.
        rows = boxed(column(above, (self.rows, 1), self.automatic, spacing=3))
        parts = split(Qt.Orientation.Vertical, (self.columns, 2), (rows, 3))
        self.set_content(column(self.steps, (parts, 1), margin=6))

    def refresh(self) -> None:
        table, displayed = self.session.project.table, self.session.displayed
        same_rows, self._table = self._is_listed(table), table
        self.steps.show_table(table)
        if not same_rows:
            names = list(table.frame)
            self._inputs = table_columns(table, stages_of(table))
            self.columns.show_columns(names, {})
            self.columns.scroll_home()
            self.session.jobs.unfollow(self)
            self.compute(
                partial(summarize_columns, table), partial(self.columns.show_columns, names)
            )
            self.columns.fit_in_splitter(len(names))
            self._size.setText(size_of(table))
        results = result_columns(displayed, self.session.annotations) if displayed else []
        self.rows.show_columns(results + self._inputs, len(table.frame), same_rows)
        self._highlight()

    def _is_listed(self, table: Table) -> bool:
        return self._table is not None and table.shares_cells_with(self._table)

    def _highlight(self) -> None:
        if self._is_listed(self.session.project.table):
            self.rows.highlight(self.session.selection, self.only_selected.isChecked())
