"""Asking for files, starting in the folder that was last used."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from fcm_engine.core.wording import tr
from fcm_gui import preferences
from fcm_gui.dialogs.messages import ask


def _folder() -> Path:
    return Path(preferences.recall("folder", str(Path.cwd())))


def remember_folder(folder: Path) -> None:
    """The next dialog starts there."""
    preferences.remember("folder", str(folder.absolute()))


def _filters(kinds: str, suffixes: Iterable[str]) -> str:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    return f"{kinds} ({patterns});;{tr('All files')} (*)"


def _table_filters(with_projects: bool = False) -> str:
    from fcm_engine.reading.formats import TABLE_SUFFIXES

    if with_projects:
        return _filters(tr("Tables and projects"), (*TABLE_SUFFIXES, ".fcmw"))
    return _filters(tr("Tables"), TABLE_SUFFIXES)


def _file_to_open(parent: QWidget, title: str, filters: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder()), filters)
    return Path(name) if name else None


def table_to_open(parent: QWidget, title: str) -> Path | None:
    """None if the user cancels, as with the other questions here."""
    return _file_to_open(parent, title, _table_filters())


def picture_to_open(parent: QWidget, title: str) -> Path | None:
    """Offers only the kinds of picture that can be read."""
    from fcm_engine.reading.formats import PICTURE_SUFFIXES

    return _file_to_open(parent, title, _filters(tr("Pictures"), PICTURE_SUFFIXES))


def files_to_open(parent: QWidget, title: str, with_projects: bool = False) -> list[Path]:
    """Any number of tables."""
    filters = _table_filters(with_projects)
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(_folder()), filters)
    return list(map(Path, names))


def local_files(content: QMimeData) -> list[Path]:
    """Those that were dropped or pasted."""
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def file_to_write(parent: QWidget, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` describes each suffix. A name without one of them gets that of the chosen kind."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    first = next(iter(kinds))
    suggestion = str(_folder() / f"{stem}{first}")
    name, chosen = QFileDialog.getSaveFileName(parent, title, suggestion, ";;".join(filters))
    if not name:
        return None
    path = Path(name)
    remember_folder(path.parent)
    if path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters.get(chosen, first))
    return path if may_replace(parent, [path]) else None


def folder_to_write(parent: QWidget, title: str) -> Path | None:
    """One that exists; the dialog can make it."""
    if not (name := QFileDialog.getExistingDirectory(parent, title, str(_folder()))):
        return None
    remember_folder(Path(name))
    return Path(name)


def may_replace(parent: QWidget, paths: list[Path]) -> bool:
    """For files that the system's dialog did not get to ask about."""
    existing = [path.name for path in paths if path.exists()]
    answers = QMessageBox.StandardButton
    question = tr("Replace {names}?", names=existing)
    return not existing or ask(parent, question, answers.Yes, answers.Cancel) == answers.Yes
