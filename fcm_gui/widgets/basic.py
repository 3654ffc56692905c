"""Small widgets and layouts. Qt reads labels and tooltips as HTML; these keep text as text."""

import html
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QIcon,
    QPainter,
    QPaintEvent,
    QPixmap,
    QStandardItemModel,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from fcm_engine.core.wording import Text

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def tooltip(text: str | Text) -> str:
    """As HTML that shows the text as it is."""
    return f'<p style="white-space: pre-wrap">{html.escape(str(text))}</p>'


def label(text: str | Text = "", look: str = "", wrap: bool = False) -> QLabel:
    """`look` is "muted", "heading", "headline" or "title"."""
    widget = QLabel(str(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("look", look)
    if wrap:  # One long word must not widen the window.
        widget.setMinimumWidth(1)
    return widget


class FixedLabel(QLabel):
    """As high as `lines` whatever it says, so that new text moves nothing around it.

    Text that does not fit ends in "…", and the tooltip then has all of it.
    """

    _FLAGS = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap

    def __init__(self, lines: int, text: str = "", look: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self._lines = lines
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def is_cut(self) -> bool:
        return not self._fits(self.text())

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        metrics = self.fontMetrics()
        # Chinese comes from another font, whose lines can be a little higher.
        return QSize(metrics.horizontalAdvance(self.text()), self._lines * (metrics.height() + 2))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(tooltip(self.text()) if self.is_cut else "")
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.text()
        if self.is_cut:
            too_many = bisect_left(
                range(len(text)), True, key=lambda n: not self._fits(f"{text[:n]}…")
            )
            text = f"{text[: max(too_many - 1, 0)]}…"
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self._FLAGS, text)

    def _fits(self, text: str) -> bool:
        metrics = self.fontMetrics()
        needed = metrics.boundingRect(self.rect(), self._FLAGS, text)
        lines = round(needed.height() / metrics.height())
        return lines <= self._lines and needed.width() <= self.width()


def restyle(widget: QWidget, name: str, value: str | bool) -> None:
    """Changes a property by which the theme's style sheet picks the widget's look."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


def send_to_window(widget: QWidget, event: QEvent) -> None:
    """To the main window, also from a dialog."""
    window = widget.window()
    while parent := window.parentWidget():
        window = parent.window()
    QApplication.sendEvent(window, event)


def keep_place(*widgets: QWidget) -> None:
    """Hiding or showing these widgets no longer moves their neighbours."""
    for widget in widgets:
        policy = widget.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        widget.setSizePolicy(policy)


def button(text: str | Text, action: Callable[[], Any], tip: str | Text = "") -> QPushButton:
    """One that Enter in a dialog does not press."""
    widget = QPushButton(str(text).replace("&", "&&"))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    if tip:
        widget.setToolTip(tooltip(tip))
    return widget


def tool_button(text: str, action: Callable[[], Any], name: str = "") -> QToolButton:
    """A flat button. `name` says what it does, where the text does not."""
    widget = QToolButton(autoRaise=True)
    widget.setText(text)
    widget.setAccessibleName(name or text)
    widget.setToolTip(tooltip(name) if name else "")
    widget.clicked.connect(lambda: action())
    return widget


def check_box(text: str, action: Callable[[], Any], checked: bool = False) -> QCheckBox:
    """`action` is called for the user's clicks only."""
    widget = QCheckBox(text)
    widget.setChecked(checked)
    widget.clicked.connect(lambda: action())
    return widget


def popup_menu(parent: QWidget) -> QMenu:
    """A menu that is made for one use, and deleted when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_choice(menu: QMenu, text: str | Text, action: Callable[[], Any], checked: bool) -> QAction:
    """Adds an item that can be ticked."""
    item = menu.addAction(str(text))
    item.setCheckable(True)
    item.setChecked(checked)
    item.triggered.connect(lambda: action())
    return item


def check_state(is_checked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if is_checked else Qt.CheckState.Unchecked


def swatch(color: str) -> QIcon:
    """A square of the color."""
    pixmap = QPixmap(24, 24)
    pixmap.fill(QColor(color))
    return QIcon(pixmap)


class Chooser(QComboBox):
    """A list of (value, text). `action` is called for the user's choices only."""

    def __init__(self, action: Callable[[], Any], name: str = "", letters: int = 8) -> None:
        super().__init__()
        self._choices: list[tuple[Any, str]] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.activated.connect(lambda: action())

    @property
    def value(self) -> Any:
        return self._choices[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def set_choices(self, choices: Iterable[tuple[Any, str | Text]], fallback: Any = None) -> None:
        """Keeps the present choice if it is still on offer."""
        worded = [(value, str(text)) for value, text in choices]
        if worded != self._choices:
            before, self._choices = self.value, worded
            self.clear()
            self.addItems([text for _, text in worded])
            if not self.choose(before):
                self.choose(fallback)

    def choose(self, value: Any) -> bool:
        index = next((k for k, (offered, _) in enumerate(self._choices) if offered == value), None)
        if index is not None:
            self.setCurrentIndex(index)
        return index is not None

    def allow(self, is_allowed: Callable[[Any], bool]) -> None:
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        for index, (value, _) in enumerate(self._choices):
            model.item(index).setEnabled(is_allowed(value))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 500))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a panel must not change the settings that pass by.


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> Any:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    """A part is a widget, a layout, either with its stretch factor, or None for a spacer."""
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    """Like `row`, from top to bottom."""
    return _filled(QVBoxLayout(), parts, margin, spacing)


def boxed(layout: QLayout) -> QWidget:
    """A plain widget that holds the layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def split(direction: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Widgets with handles between them, each with its share of the room."""
    splitter = QSplitter(direction, childrenCollapsible=False)
    for index, (widget, share) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, share)
    splitter.setSizes([1000 * share for _, share in parts])
    return splitter


class Scrolled(QScrollArea):
    """Scrolls up and down only."""

    def __init__(self, content: QWidget, height: int = 100) -> None:
        """`height` is what it asks for, whatever its content comes to need."""
        super().__init__(widgetResizable=True)
        self._height = height
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(content)

    def sizeHint(self) -> QSize:
        return QSize(200, self._height)
