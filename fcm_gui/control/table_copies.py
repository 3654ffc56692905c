"""Any table on screen, as it is shown, for the clipboard."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView

from fcm_engine.core.monitor import Monitor
from fcm_engine.export.clipboard import check_fits
from fcm_engine.export.profile_tables import Entry
from fcm_engine.export.text_tables import TextTable
from fcm_gui.widgets.rows import Column, Order, RowsView
from fcm_gui.widgets.tables import Cell, CellTable, DataRole, cell_in, spelled

_RIGHT = Qt.AlignmentFlag.AlignRight


def reader_of(view: QAbstractItemView) -> Callable[[Monitor], TextTable]:
    """What it returns touches no widget, and so can run on any thread."""
    if isinstance(view, RowsView):
        return partial(_of_rows, view.columns, view.order)
    if isinstance(view, CellTable):
        return partial(_of_cells, *view.snapshot())
    return partial(_of_cells, *_model_cells(view))


def _of_rows(columns: Sequence[Column], order: Order, monitor: Monitor) -> TextTable:
    check_fits(len(order), len(columns))
    rows = []
    for row in order:
        monitor.check()
        rows.append([column.text(row) for column in columns])
    numbers = {k for k, column in enumerate(columns) if column.is_number()}
    return TextTable([column.title for column in columns], rows, numbers)


def _of_cells(
    headers: Sequence[Cell], lines: Sequence[Sequence[Any]], monitor: Monitor
) -> TextTable:
    check_fits(len(lines), len(headers))
    rows, numbers, best = [], set(), set()
    for row, line in enumerate(lines):
        monitor.check()
        cells = [cell_in(line, column) for column in range(len(headers))]
        rows.append([Entry(spelled(cell.value), fill=cell.fill) for cell in cells])
        numbers |= {k for k, cell in enumerate(cells) if not cell.is_text}
        best |= {(row, k) for k, cell in enumerate(cells) if cell.best}
    return TextTable([str(header.value) for header in headers], rows, numbers, frozenset(best))


def _model_cells(view: QAbstractItemView) -> tuple[list[Cell], list[list[Cell]]]:
    model = view.model()
    places = [
        k
        for k in range(model.columnCount())
        if not (isinstance(view, QTableView) and view.isColumnHidden(k))
    ]

    def cell(row: int, column: int) -> Cell:
        index = model.index(row, column)
        if text := str(model.data(index, DataRole.DisplayRole) or "").strip():
            alignment = model.data(index, DataRole.TextAlignmentRole) or 0
            return Cell(text, is_number=bool(Qt.AlignmentFlag(alignment) & _RIGHT))
        tick = model.data(index, DataRole.CheckStateRole)
        return Cell("✓" if tick and Qt.CheckState(tick) == Qt.CheckState.Checked else "")

    titles = (model.headerData(k, Qt.Orientation.Horizontal, DataRole.DisplayRole) for k in places)
    lines = [[cell(row, k) for k in places] for row in range(model.rowCount())]
    return [Cell(str(title or "").strip()) for title in titles], lines
