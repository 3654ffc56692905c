"""A sortable view of any number of rows. Cells are looked up only as they are drawn."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor

from fcm_engine.core.wording import tr
from fcm_engine.reading.table import Table
from fcm_engine.steps.derived import Stage, computed_columns
from fcm_gui.jobs import Jobs
from fcm_gui.widgets import theme
from fcm_gui.widgets.basic import tooltip
from fcm_gui.widgets.tables import LEFT, RIGHT, ROOT, CompactTable, DataRole, ModelIndex, spelled

_MEASURED_COLUMNS = 40

Order = np.ndarray | range  # The file's own order needs no array.
Name = tuple[str, int]  # a title, and how many columns to its right share it


@dataclass(frozen=True, eq=False)
class Column:
    title: str
    text: Callable[[int], str]
    keys: Callable[[], Any]  # what it sorts by: an array or a Series over all rows
    is_number: Callable[[], bool] = lambda: True
    swatch: Callable[[int], str] | None = None


def cell_text(value: Any, is_computed: bool = False) -> str:
    """A value from a file is shown whole, and a computed one to five digits."""
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return spelled(value, 5) if is_computed else f"{value:.12g}"
    return str(value)[:500]


def frame_columns(
    frame: pd.DataFrame, shown: Callable[[str], pd.Series], computed: Container[str] = ()
) -> list[Column]:
    """`shown` gives a column's cells, on first use, since a table can have tens of thousands."""
    cells = cache(lambda name: shown(name).array)
    is_number, keys = cache(lambda name: frame[name].dtype.kind in "fiu"), frame.get

    def text(name: str, row: int) -> str:
        return cell_text(cells(name)[row], name in computed)

    names = frame.columns.tolist()
    return [Column(n, partial(text, n), partial(keys, n), partial(is_number, n)) for n in names]


def table_columns(table: Table, stages: Sequence[Stage]) -> list[Column]:
    """The columns of the table that these stages made."""
    return frame_columns(table.frame, table.as_typed, computed_columns(stages))


def size_of(table: Table) -> str:
    """Its rows and columns, in words."""
    return tr("{n:# row|# rows}, {d:# column|# columns}", n=len(table.frame), d=len(table.roles))


def sorted_rows(keys: Any, descending: bool) -> np.ndarray:
    """Gaps come last either way. Arrow sorts without holding the interpreter."""
    import pyarrow as pa
    import pyarrow.compute as pc

    order = "descending" if descending else "ascending"
    return pc.array_sort_indices(pa.array(keys, from_pandas=True), order=order).to_numpy()


def _as_index(order: Order) -> np.ndarray | slice:
    return slice(order.start, order.stop) if isinstance(order, range) else order


class _RowsModel(QAbstractTableModel):
    columns: Sequence[Column] = ()
    order: Order = range(0)
    selected: np.ndarray | None = None

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: ModelIndex = ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_known = role == _DISPLAY and section < len(self.order)
            return str(self.order[section] + 1) if is_known else None
        if section < len(self.columns) and role == _ALIGNMENT:
            return RIGHT if self.columns[section].is_number() else LEFT
        if section >= len(self.columns) or role not in (DataRole.DisplayRole, DataRole.ToolTipRole):
            return None
        title = self.columns[section].title
        return f" {title} " if role == DataRole.DisplayRole else tooltip(title)

    def data(self, index: ModelIndex, role: int = 0) -> Any:
        row, column = self.order[index.row()], self.columns[index.column()]
        if role == _DISPLAY:
            return f"{column.text(row)} " if column.is_number() else f" {column.text(row)}"
        if role == _ALIGNMENT:
            return RIGHT if column.is_number() else LEFT
        if role == _BACKGROUND and self.selected is not None and self.selected[row]:
            return QColor(theme.current().highlight)
        if role == _DECORATION and column.swatch and (color := column.swatch(row)):
            return QColor(color)
        return None


# Looked up once: `data` runs thousands of times for each repaint.
_DISPLAY, _ALIGNMENT = DataRole.DisplayRole.value, DataRole.TextAlignmentRole.value
_BACKGROUND, _DECORATION = DataRole.BackgroundRole.value, DataRole.DecorationRole.value


class RowsView(CompactTable):
    chosen = Signal(object)  # a mask over all rows

    def __init__(self, name: str, jobs: Jobs) -> None:
        super().__init__(name)
        self._jobs, self._rows = jobs, _RowsModel(self)
        self._count, self._only_selected, self._choosing = 0, False, False
        self._sorting: tuple[Name, bool] | None = None
        self._sorted: Order = range(0)
        self.setModel(self._rows)
        # A header that shares the view's selection asks about every row on each repaint.
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSelectionModel(QItemSelectionModel(self._rows, self))
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self._choose)

    @property
    def order(self) -> Order:
        return self._rows.order

    @property
    def columns(self) -> Sequence[Column]:
        return self._rows.columns

    def show_columns(self, columns: Sequence[Column], count: int, same_rows: bool = False) -> None:
        if not same_rows:
            self._count, self._sorted, self._sorting = count, range(count), None
            self._rows.selected = None
            self.scroll_home()
        self._reset(columns)
        metrics, widths = self.fontMetrics(), []
        for column in columns[:_MEASURED_COLUMNS]:
            texts = [column.title, *(column.text(row) for row in range(min(count, 8)))]
            width = max(map(metrics.horizontalAdvance, texts)) + (44 if column.swatch else 22)
            widths.append(min(width, 220))
        spare = max(self.width() - self.verticalHeader().width() - 20 - sum(widths), 0)
        for k, width in enumerate(widths):
            self.setColumnWidth(k, width + min(spare // len(widths), 120))
        self._sort()

    def highlight(self, rows: np.ndarray | None, only: bool) -> None:
        """Highlights rows, or with `only` hides the others."""
        was_filtered = len(self.order) < self._count
        self._rows.selected, self._only_selected = rows, only
        if not self._choosing:
            with QSignalBlocker(self.selectionModel()):
                self.selectionModel().clear()
            if was_filtered or (only and rows is not None):
                self._reset(self._rows.columns)
            elif rows is not None:
                self.scrollTo(self._rows.index(int(rows[_as_index(self.order)].argmax()), 0))
        self.viewport().update()

    def sort_by(self, column: int) -> None:
        """Ascending, then descending, then the file's order."""
        name = self._names()[column]
        turns = {None: (name, False), (name, False): (name, True), (name, True): None}
        self._sorting = turns.get(self._sorting, (name, False))
        self._sort()

    def _names(self) -> list[Name]:
        """A table can have a column that is called like one of the results before it."""
        seen, names = Counter[str](), []
        for column in reversed(self._rows.columns):
            names.append((column.title, seen[column.title]))
            seen[column.title] += 1
        return names[::-1]

    def _sort(self) -> None:
        names, header = self._names(), self.horizontalHeader()
        name, descending = self._sorting or (None, False)
        self._jobs.unfollow(self)
        header.setSortIndicatorShown(name in names)
        if name not in names:
            self._sorting = None
            if not isinstance(self._sorted, range):
                self._take_order(range(self._count))
            return
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        header.setSortIndicator(names.index(name), order)
        keys = self._rows.columns[names.index(name)].keys
        self._jobs.follow(self, lambda _: sorted_rows(keys(), descending), self._take_order)

    def _take_order(self, order: Order) -> None:
        self._sorted = order
        self._reset(self._rows.columns)

    def _reset(self, columns: Sequence[Column]) -> None:
        rows, order = self._rows, self._sorted
        if self._only_selected and rows.selected is not None:
            order = (
                np.flatnonzero(rows.selected)
                if isinstance(order, range)
                else order[rows.selected[order]]
            )
        if len(order) == len(rows.order) and len(columns) == len(rows.columns):
            # The same shape needs no reset, which takes long at a million rows.
            rows.columns, rows.order = columns, order
            with QSignalBlocker(self.selectionModel()):
                self.selectionModel().clear()
            for part in (self, self.horizontalHeader(), self.verticalHeader()):
                part.viewport().update()
        else:
            rows.beginResetModel()
            rows.columns, rows.order = columns, order
            rows.endResetModel()
        digits = "0" * len(str(self._count))
        self.verticalHeader().setFixedWidth(self.fontMetrics().horizontalAdvance(digits) + 16)

    def _choose(self) -> None:
        mask = np.zeros(self._count, bool)
        selection = self.selectionModel().selection()
        for span in map(selection.at, range(selection.size())):
            mask[_as_index(self.order[span.top() : span.bottom() + 1])] = True
        self._choosing = True
        self.chosen.emit(mask)
        self._choosing = False
