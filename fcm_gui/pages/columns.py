"""A line for each column of the table: its role and kind, values, gaps, log and weight."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QMenu, QStyledItemDelegate

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Number
from fcm_engine.core.wording import tr
from fcm_engine.prepare.automatic_parts import without
from fcm_engine.reading.kinds.levels import ColumnKind
from fcm_engine.reading.read_options import ROLE_LABELS, Role
from fcm_engine.reading.table import Table
from fcm_gui.pages.column_kinds import ColumnKinds
from fcm_gui.state.session import Session
from fcm_gui.widgets import theme
from fcm_gui.widgets.basic import add_choice, check_state, popup_menu, tooltip
from fcm_gui.widgets.tables import LEFT, RIGHT, ROOT, CompactTable, DataRole, ModelIndex, spelled

NAME, ROLE, KIND, HISTOGRAM, RANGE, GAPS, LOG, WEIGHT, REASON = range(9)
_BINS = 24
_NAME_WIDTH, _QUESTION_WIDTH = 70, 290  # pixels, as are the next
_RANGE_WIDTH, _REASON_WIDTH, _BARS_WIDTH, _PADDING = 130, 200, 60, 12
_MEASURED = 200  # columns whose texts set the widths


@dataclass(frozen=True, eq=False)
class Summary:
    gaps: int
    range: str
    bars: np.ndarray  # heights from 0 to 1


def spelled_range(low: float, high: float) -> str:
    """With four digits, or as many as tell the ends well apart."""
    shared = np.log10(max(-low, high) / 2 / (high / 2 - low / 2)) if high / 2 > low / 2 else 0
    digits = max(int(np.ceil(shared)) + 1, 4)
    return f"{spelled(low, digits)} … {spelled(high, digits)}"


def summarize_columns(table: Table, monitor: Monitor) -> dict[str, Summary]:
    """A histogram for numbers, and for text the counts of its most common values."""
    summaries = {}
    for name, series in table.frame.items():
        monitor.check()
        if table.is_number(name):
            values = series.to_numpy(float)
            values = values[np.isfinite(values)]
            low, high = (values.min(), values.max()) if len(values) else (np.nan, np.nan)
            shares = (values / 2 - low / 2) / ((high / 2 - low / 2) or 1)  # halves cannot overflow
            counts = np.bincount((shares * _BINS).astype(int).clip(max=_BINS - 1), minlength=_BINS)
            gaps, span = len(series) - len(values), spelled_range(low, high)
        else:
            counts = series.value_counts().to_numpy()
            gaps, span = len(series) - int(counts.sum()), tr("{n:# value|# values}", n=len(counts))
        summaries[name] = Summary(gaps, span, counts[:_BINS] / int(counts.max(initial=1)))
    return summaries


class _ColumnsModel(QAbstractTableModel):
    def __init__(self, session: Session, parent: CompactTable) -> None:
        super().__init__(parent)
        self._session = session
        self.kinds = ColumnKinds(session, parent)
        self.names: list[str] = []
        self.summaries: dict[str, Summary] = {}
        self._titles = [tr("Column"), tr("Role"), tr("Kind"), tr("Histogram"), tr("Range")]
        self._titles += [tr("Gaps"), tr("Log"), tr("Weight"), tr("Reason for the role")]

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return len(self.names)

    def columnCount(self, parent: ModelIndex = ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = orientation == Qt.Orientation.Horizontal and role == DataRole.DisplayRole
        return self._titles[section] if is_title else None

    def _is_feature(self, name: str) -> bool:
        assigned = self._session.project.table.roles.get(name)
        return bool(assigned and assigned.role == Role.FEATURE)

    def _can_be_logged(self, name: str) -> bool:
        return self._is_feature(name) and self.kinds.of(name) == ColumnKind.NUMBER

    def summary(self, name: str) -> Summary | None:
        """Of a scale or a category: its levels in their order, as they are recoded."""
        if not (read := self.kinds.levels(name)) or not read.values:
            return self.summaries.get(name)
        sizes = read.levels.sizes(read.values.counts)
        bars = np.array([*sizes.values()][:_BINS]) / max([1, *sizes.values()])
        return Summary(
            len(read.values.codes) - sum(sizes.values()), read.levels.spelled(_BINS), bars
        )

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        flags, project = super().flags(index), self._session.project
        if not self._is_feature(self.names[index.row()]):
            return flags
        if index.column() == WEIGHT:
            if project.settings.definition.standardizes:
                return flags & ~Qt.ItemFlag.ItemIsEnabled
            return flags | Qt.ItemFlag.ItemIsEditable
        is_log = index.column() == LOG and self._can_be_logged(self.names[index.row()])
        return flags | Qt.ItemFlag.ItemIsUserCheckable if is_log else flags

    def data(self, index: ModelIndex, role: int = 0) -> Any:
        name, project, part = self.names[index.row()], self._session.project, index.column()
        if name not in project.table.roles:
            return None
        if role == DataRole.CheckStateRole and part == LOG and self._can_be_logged(name):
            return check_state(name in self._logged())
        if role == DataRole.TextAlignmentRole:
            return RIGHT if part in (GAPS, WEIGHT) else LEFT
        if role == DataRole.ForegroundRole and part == REASON:
            return QColor(theme.current().muted)
        if role not in (DataRole.DisplayRole, DataRole.EditRole, DataRole.ToolTipRole):
            return None
        text = self.text(name, part)
        if role != DataRole.ToolTipRole:
            return text
        if part == NAME and name in project.source.descriptions:
            text = f"{name}: {project.source.descriptions[name]}"
        if part == WEIGHT and project.settings.definition.standardizes:
            text = tr("This method finds each column's scale itself.")
        return tooltip(text) if text else None

    def text(self, name: str, part: int) -> str:
        if (assigned := self._session.project.table.roles.get(name)) is None:
            return ""
        if part == NAME:
            return name
        if part == ROLE:
            return f"{ROLE_LABELS[assigned.role]} ▾"
        if part == KIND:
            return self.kinds.title(name)
        if part in (RANGE, GAPS) and (summary := self.summary(name)):
            return summary.range if part == RANGE else f"{summary.gaps:,}"
        if part == WEIGHT and self._is_feature(name):
            return f"{self._weights().get(name, 1):g}"
        return str(assigned.reason) if part == REASON else ""

    def setData(self, index: ModelIndex, value: Any, role: int = 0) -> bool:
        name = self.names[index.row()]
        if index.column() == LOG:
            self._toggle_log(name)
            return True
        try:
            weights = {**self._weights(), name: Number().parse(tr("Weight"), value)}
            uneven = {column: weight for column, weight in weights.items() if weight != 1}
            self._session.change_settings(column_weights=uneven)
        except InputError as error:
            self._session.alerts.show(error.text)
        return True

    def _weights(self) -> dict[str, float]:
        """The typed ones, or else the automatic ones."""
        return dict(self._session.project.settings.column_weights or self._session.preview.weights)

    def _logged(self) -> set[str]:
        """The ticked columns, and those that a rule has chosen."""
        settings = self._session.project.settings
        has_rule = settings.log_skewed or ("logs" in settings.automatic and not settings.log)
        return {*settings.log, *(self._session.preview.logged if has_rule else ())}

    def _toggle_log(self, name: str) -> None:
        """The rules know no exceptions, so the columns that they chose are named instead."""
        settings, logged = self._session.project.settings, self._logged()
        if settings.log_skewed and (name not in logged or name in settings.log):
            self._session.change_settings(log=sorted({*settings.log} ^ {name}))
            return
        changes: dict[str, Any] = {"log": sorted(logged ^ {name}), "log_skewed": False}
        if logged - {*settings.log}:  # Or else the last tick that goes would bring them all back.
            changes["automatic"] = without(settings.automatic, "logs")
        self._session.change_settings(**changes)


class _Histogram(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: Any, index: ModelIndex) -> None:
        super().paint(painter, option, index)
        model = index.model()
        assert isinstance(model, _ColumnsModel)
        if summary := model.summary(model.names[index.row()]):
            area = QRectF(option.rect).adjusted(6, 3, -6, -2)
            width = area.width() / max(len(summary.bars), 1)
            for k in np.flatnonzero(summary.bars):
                height = max(summary.bars[k] * area.height(), 1)
                bar = QRectF(area.left() + k * width, area.bottom() - height, width - 1, height)
                painter.fillRect(bar, QColor(theme.BARS))


class ColumnsView(CompactTable):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Columns"))
        self._session, self._columns = session, _ColumnsModel(session, self)
        self.setModel(self._columns)
        self.setItemDelegateForColumn(HISTOGRAM, _Histogram(self))
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setEditTriggers(self.EditTrigger.AllEditTriggers)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.setWordWrap(True)
        self.horizontalHeader().setStretchLastSection(True)
        self._columns.kinds.changed.connect(self._fit_texts)
        session.table_changed.connect(self._fit_texts)
        session.changed.connect(self._show_settings)
        session.preview_changed.connect(self._show_settings)
        self.verticalScrollBar().valueChanged.connect(self._fit_reasons)
        self.clicked.connect(self._offer)
        self.activated.connect(self._offer)

    def show_columns(self, names: list[str], summaries: dict[str, Summary]) -> None:
        self._columns.beginResetModel()
        self._columns.names, self._columns.summaries = names, summaries
        self._columns.endResetModel()
        self._fit_texts()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_texts()

    def _show_settings(self) -> None:
        self.viewport().update()

    def _fit_texts(self) -> None:
        """Each part is as wide as its texts, but names and ranges leave room for the reasons."""
        names = self._columns.names[:_MEASURED]
        widths = [self.horizontalHeader().sectionSizeHint(part) for part in range(REASON)]
        for part in (NAME, ROLE, KIND, RANGE, GAPS):
            texts = {self._columns.text(name, part) for name in names}
            widest = max(map(self.fontMetrics().horizontalAdvance, texts), default=0)
            widths[part] = max(widths[part], widest + _PADDING)
        widths[HISTOGRAM] = max(widths[HISTOGRAM], _BARS_WIDTH)
        widths[RANGE] = min(widths[RANGE], _RANGE_WIDTH)
        room = self.viewport().width() - sum(widths[ROLE:]) - _REASON_WIDTH
        widths[NAME] = max(min(widths[NAME], room, _QUESTION_WIDTH), _NAME_WIDTH)
        for part, width in enumerate(widths):
            self.setColumnWidth(part, width)
        self.setColumnWidth(REASON, max(self.viewport().width() - sum(widths), _NAME_WIDTH))
        self._fit_reasons()
        self.viewport().update()

    def _fit_reasons(self) -> None:
        """The lines on view grow until their reasons can be read, and two lines of their ranges."""
        usual, line = self.verticalHeader().defaultSectionSize(), max(self.rowAt(0), 0)
        metrics = self.fontMetrics()

        def height(name: str, part: int) -> int:
            room = QRect(0, 0, self.columnWidth(part) - _PADDING + 1, 0)
            text = self._columns.text(name, part)
            return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()

        while line < len(self._columns.names) and self.rowViewportPosition(line) < self.height():
            name = self._columns.names[line]
            needed = max(height(name, REASON), min(height(name, RANGE), 2 * metrics.lineSpacing()))
            self.setRowHeight(line, max(usual, needed + 4))
            line += 1

    def _offer(self, index: ModelIndex) -> None:
        name, kinds = self._columns.names[index.row()], self._columns.kinds
        if index.column() == ROLE:
            menu = self._role_menu(name)
        elif index.column() == KIND and kinds.of(name):
            menu = kinds.menu(name)
        else:
            return
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def _role_menu(self, name: str) -> QMenu:
        menu, table = popup_menu(self), self._session.project.table
        for role in Role:
            assign = partial(self._session.change_roles, {name: role})
            item = add_choice(menu, ROLE_LABELS[role], assign, role == table.roles[name].role)
            item.setEnabled(table.allows(name, role))
        return menu
