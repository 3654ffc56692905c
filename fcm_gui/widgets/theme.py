"""Light and dark colors."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Theme:
    window: str
    paper: str
    stripe: str
    ink: str
    muted: str
    line: str
    accent: str
    highlight: str  # behind selected rows and best values
    info: str
    warning: str
    error: str


LIGHT = Theme(
    window="#f2f4f7",
    paper="#ffffff",
    stripe="#f7f8fa",
    ink="#1c2430",
    muted="#5f6b7a",
    line="#d3d8df",
    accent="#0b6bcb",
    highlight="#cfe4fb",
    info="#e7f0fb",
    warning="#fdf1d3",
    error="#fbe0de",
)
DARK = Theme(
    window="#24282f",
    paper="#1a1d22",
    stripe="#20242a",
    ink="#e4e8ee",
    muted="#9aa5b3",
    line="#414852",
    accent="#2f7fd8",
    highlight="#24466d",
    info="#233447",
    warning="#4a3d1a",
    error="#56282a",
)
BARS = "#5b9bd5"  # of histograms, in both themes
_current = LIGHT

_STYLE = """
QPushButton#run {{ background: {accent}; color: white; border: none; border-radius: 5px;
    padding: 8px; font-weight: bold; }}
QPushButton#run:disabled {{ background: {line}; color: {muted}; }}
QPushButton#run:focus {{ border: 2px solid {ink}; padding: 6px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QPushButton#stop {{ padding: 7px; }}
QPushButton#card {{ background: {paper}; border: 1px solid {line}; border-radius: 7px; }}
QPushButton#card:hover, QPushButton#card:focus {{ border-color: {accent}; }}
QLabel[look="muted"] {{ color: {muted}; }}
QLabel[look="heading"] {{ font-weight: bold; }}
QLabel[look="headline"] {{ font-weight: bold; font-size: 13pt; }}
QLabel[look="title"] {{ font-weight: bold; font-size: 22pt; }}
QFrame[tone] {{ border-radius: 5px; }}
QFrame[tone="info"] {{ background: {info}; }}
QFrame[tone="warning"] {{ background: {warning}; }}
QFrame[tone="error"] {{ border: 2px solid #d93025; }}
QFrame[tone="error"], QLineEdit[invalid="true"] {{ background: {error}; }}
"""


# Fusion outlines an empty box in a darker window color, which a dark window hides.
_DARK_STYLE = """
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked,
QRadioButton::indicator:unchecked {{ border: 1px solid {muted}; background: {paper};
    width: 12px; height: 12px; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
"""


def current() -> Theme:
    return _current


def apply(app: QApplication, choice: str) -> None:
    """`choice` is light, dark or system."""
    global _current
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = DARK if choice == "dark" or (choice != "light" and system_is_dark) else LIGHT
    role = QPalette.ColorRole
    palette = QPalette(QColor(_current.window))
    for color, roles in (
        (_current.paper, (role.Base, role.ToolTipBase)),
        (_current.stripe, (role.AlternateBase,)),
        (_current.ink, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (_current.muted, (role.PlaceholderText,)),
        (_current.accent, (role.Highlight, role.Accent, role.Link)),
        ("#ffffff", (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(color))
    for one in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor("#8b939e"))
    app.setStyle("Fusion")
    app.setPalette(palette)


def style_sheet() -> str:
    """For the main window. On the application, it would make Qt restyle every new widget each
    time that a box is put around it."""
    style = _STYLE + _DARK_STYLE if _current is DARK else _STYLE
    return style.format(**vars(_current))
