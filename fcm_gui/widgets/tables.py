"""Read-only tables: the look that all share, and one of a few thousand ready-made cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QKeyEvent, QKeySequence, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QSplitter, QTableView

from fcm_engine.core.wording import tr
from fcm_engine.methods.partition import NOISE
from fcm_engine.project.project import Annotations
from fcm_gui.widgets import theme
from fcm_gui.widgets.basic import popup_menu, send_to_window, swatch, tooltip

ModelIndex = QModelIndex | QPersistentModelIndex
DataRole = Qt.ItemDataRole
ROOT = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MEASURED_COLUMNS, _MEASURED_LINES = 60, 25


def spelled(value: Any, digits: int = 4) -> str:
    """Integers are counts, and get thousands separators. Floats do not: they may be years."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if value is None or np.isnan(value):
        return ""
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e9 else f"{value:.{digits}g}"


@dataclass(frozen=True)
class Cell:
    value: Any
    tip: str = ""
    best: bool = False
    muted: bool = False
    swatch: str = ""
    fill: str = ""  # a light background
    is_number: bool = False  # although it is text, such as 78%
    short: str = ""  # for a header that has no room for its value

    @property
    def is_text(self) -> bool:
        return isinstance(self.value, str) and not self.is_number


def cluster_cell(annotations: Annotations, cluster: int) -> Cell:
    """The cluster's name beside its color."""
    number = "" if annotations.names.get(cluster) or cluster == NOISE else str(cluster + 1)
    return Cell(annotations.name(cluster), swatch=annotations.color(cluster), short=number)


def cell_in(line: Sequence[Any], column: int) -> Cell:
    """A line holds cells or bare values, and may end early."""
    value = line[column] if column < len(line) else ""
    return value if isinstance(value, Cell) else Cell(value)


class _CellModel(QAbstractTableModel):
    def __init__(self, table: CellTable) -> None:
        super().__init__(table)
        self._table = table
        self.headers: Sequence[Cell] = ()
        self.lines: Sequence[Sequence[Any]] = ()

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return len(self.lines)

    def columnCount(self, parent: ModelIndex = ROOT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.headers):
            return None
        header = self.headers[section]
        if role == DataRole.ToolTipRole:
            return tooltip(header.tip or header.value)
        if role == DataRole.TextAlignmentRole and header.swatch:
            return LEFT
        if role == DataRole.TextAlignmentRole and self.lines:
            return self.data(self.index(0, section), role)
        if role == DataRole.DecorationRole and header.swatch:
            return swatch(header.swatch).pixmap(10, 10)
        if role == DataRole.DisplayRole and header.short and not self._table.fits(header, section):
            return header.short
        indent = "  " if section and not header.swatch else ""
        return f"{indent}{header.value}" if role == DataRole.DisplayRole else None

    def data(self, index: ModelIndex, role: int = 0) -> Any:
        cell = cell_in(self.lines[index.row()], index.column())
        match role:
            case DataRole.DisplayRole:
                return spelled(cell.value)
            case DataRole.ToolTipRole:
                return tooltip(cell.tip or spelled(cell.value, 10))
            case DataRole.TextAlignmentRole:
                return LEFT if cell.is_text else RIGHT
            case DataRole.BackgroundRole if cell.fill:
                return _fill_color(cell.fill)
            case DataRole.ForegroundRole if cell.muted:
                return QColor(theme.current().muted)
            case DataRole.BackgroundRole if cell.best:
                return QColor(theme.current().highlight)
            case DataRole.FontRole if cell.best or cell.muted:
                font = QFont()
                font.setBold(bool(cell.best))
                font.setItalic(cell.muted)
                return font
            case DataRole.DecorationRole if cell.swatch:
                return QColor(cell.swatch)
            case DataRole.DecorationRole if cell.is_text and index.column() > 0:
                # A blank keeps every line of the text away from a number to its left.
                blank = QPixmap(1, 1)
                blank.fill(Qt.GlobalColor.transparent)
                return blank
        return None


def _fill_color(fill: str) -> QColor:
    """On dark paper, the same tint as a wash, so that the light text stays readable."""
    color = QColor(fill)
    if theme.current() is not theme.DARK:
        return color
    depth = 1 - min(color.redF(), color.greenF(), color.blueF())
    return QColor.fromHsvF(color.hsvHueF(), 0.7, 0.8, depth)


class CopyWanted(QEvent):
    """Sent to a table's window, which copies it off the window's thread."""

    TYPE = QEvent.Type(QEvent.registerEventType())

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(self.TYPE)
        self.view = view


class CompactTable(QTableView):
    """The look that all tables share, and Copy."""

    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self._lines_in_room = 0
        self.setAlternatingRowColors(True)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(60)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(28)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup_menu(self)
        menu.addAction(tr("Copy table"), self._ask_to_copy)
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._ask_to_copy()
        else:
            super().keyPressEvent(event)

    def _ask_to_copy(self) -> None:
        send_to_window(self, CopyWanted(self))

    def scroll_home(self) -> None:
        self.horizontalScrollBar().setValue(0)
        self.verticalScrollBar().setValue(0)

    def fit_in_splitter(self, lines: int) -> None:
        """As part of a splitter: as much as its lines need, up to 45%."""
        splitter = self.parentWidget()
        assert isinstance(splitter, QSplitter)
        if lines != self._lines_in_room:  # Otherwise a dragged handle stays where it is.
            self._lines_in_room, whole = lines, splitter.height()
            header = self.verticalHeader()
            usual = header.defaultSectionSize()
            fitting = QHeaderView.ResizeMode.ResizeToContents
            if header.count() and header.sectionResizeMode(0) == fitting:
                self.horizontalHeader().resizeSections()  # The lines wrap at the stretched width.
                self.resizeRowsToContents()
            wrapped = header.sectionPosition(lines - 1) + header.sectionSize(lines - 1)
            needed = max(lines * usual, wrapped) + 1.8 * usual
            own = round(min(needed, 0.45 * whole))
            splitter.setSizes([own if splitter.widget(k) is self else whole - own for k in (0, 1)])


class CellTable(CompactTable):
    def __init__(self, name: str, stretched: int | None = None, widest: int = 260) -> None:
        """The column `stretched` takes the room that is left."""
        super().__init__(name)
        self._cells, self._stretched, self._widest = _CellModel(self), stretched, widest
        self.setModel(self._cells)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()

    def fill(self, headers: Sequence[Any], lines: Sequence[Sequence[Any]]) -> None:
        cells, header = self._cells, self.horizontalHeader()
        scrolled = self.verticalScrollBar().value()
        cells.beginResetModel()
        cells.headers, cells.lines = [cell_in(headers, k) for k in range(len(headers))], lines
        cells.endResetModel()
        for k, title in enumerate(cells.headers[:_MEASURED_COLUMNS]):
            shown = [title, *(cell_in(line, k) for line in islice(lines, _MEASURED_LINES))]
            header.resizeSection(k, min(max(map(self._width_of, shown)), self._widest))
        if self._stretched is not None and self._stretched < len(headers):
            header.setSectionResizeMode(self._stretched, QHeaderView.ResizeMode.Stretch)
        self.verticalScrollBar().setValue(scrolled)

    def wrap_lines(self) -> None:
        """For a short table of sentences, whose lines grow until they can be read in full."""
        self.setWordWrap(True)
        header = self.verticalHeader()
        header.setMinimumSectionSize(header.defaultSectionSize())
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def snapshot(self) -> tuple[Sequence[Cell], Sequence[Sequence[Any]]]:
        """The headers and lines, which later fills leave alone."""
        return self._cells.headers, self._cells.lines

    def fits(self, header: Cell, column: int) -> bool:
        """Whether the header, beside its swatch, can be read in full."""
        return self.fontMetrics().horizontalAdvance(header.value) + 24 <= self.columnWidth(column)

    def _width_of(self, cell: Cell) -> int:
        text = self.fontMetrics().horizontalAdvance(spelled(cell.value))
        return round(text * 1.14 if cell.best else text) + (42 if cell.swatch else 20)

    def texts(self) -> list[list[str]]:
        columns = range(len(self._cells.headers))
        return [[spelled(cell_in(line, k).value) for k in columns] for line in self._cells.lines]
