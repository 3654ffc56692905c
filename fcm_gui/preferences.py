"""What the window remembers between launches."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QSettings, QStandardPaths

_RECENT_FILES = 8


def data_folder() -> Path:
    """Holds the preferences and the recovery copies."""
    location = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(location), "fcm-workbench")


def _store() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: Any) -> Any:
    """Values are kept as JSON, because an INI file forgets their types."""
    try:
        value = json.loads(str(_store().value(name, "")))
    except ValueError:
        return default
    return value if isinstance(value, type(default)) else default


def remember(name: str, value: Any) -> None:
    """For `recall`, at this launch and later ones."""
    _store().setValue(name, json.dumps(value))


def recent_files() -> list[Path]:
    """The newest first."""
    return [Path(name) for name in recall("recent", [])]


def add_recent_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    remember("recent", [str(path) for path in paths][:_RECENT_FILES])


def language() -> str:
    """The chosen one, or else the system's if there is a translation."""
    system = "zh_CN" if QLocale.system().language() == QLocale.Language.Chinese else "en"
    chosen = recall("language", "system")
    return chosen if chosen in ("en", "zh_CN") else system
