"""Replacing files only whole, and never the input."""

import errno
import os
import platform
import secrets
import shutil
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import psutil

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text

Location = str | os.PathLike[str]
Protected = Iterable[Location | None]
FileStamp = tuple[int, int] | None  # size and time of the last change; None for no file

TEMPORARY_PREFIX = ".fcm-"
# Temporary files name their machine and process, so that a later write can tell the abandoned ones.
_OWN_PREFIX = f"{TEMPORARY_PREFIX}{zlib.crc32(os.fsencode(platform.node())):08x}-"

_Batch = tuple[ExitStack, dict[Path, Path]]  # what to clean up, and each target's finished file
_batch: ContextVar[_Batch | None] = ContextVar("batch", default=None)


class FileChanged(Exception):
    """Something else has written the file since it was read."""


def located(path: Location) -> Path:
    """With `~` as the home folder. Other names with a tilde are files, as ~$book.xlsx is."""
    path = Path(path)
    return path.expanduser() if path.parts[:1] == ("~",) else path


@contextmanager
def replacing(path: Location, protected: Protected = ()) -> Iterator[Path]:
    """Yields a temporary file with the same suffix, which takes the place of `path` on success."""
    with replacing_all([path], protected) as (temporary,):
        yield temporary


@contextmanager
def replacing_all(paths: Sequence[Location], protected: Protected = ()) -> Iterator[list[Path]]:
    """Like `replacing`: either every file is replaced, or none is."""
    with all_or_nothing() as (cleanup, pending):
        moves = cleanup.enter_context(_staged(paths, protected))
        targets = list(moves)
        with _explained(targets[0] if len(targets) == 1 else targets[0].parent):
            yield list(moves.values())
            for target, temporary in moves.items():
                with temporary.open("rb+") as file:
                    os.fsync(file.fileno())
                with suppress(OSError):  # There is no earlier file, or the disk has no permissions.
                    shutil.copymode(target, temporary)
        pending.update(moves)


@contextmanager
def all_or_nothing() -> Iterator[_Batch]:
    """Files that this thread writes inside the block take their places together at its end."""
    if (outer := _batch.get()) is not None:
        yield outer
        return
    with ExitStack() as cleanup:
        pending: dict[Path, Path] = {}
        token = _batch.set((cleanup, pending))
        try:
            yield cleanup, pending
        finally:
            _batch.reset(token)
        _move_all(pending)


def stamp_of(path: Location) -> FileStamp:
    """A value that changes when the file is written."""
    try:
        status = located(path).stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


@contextmanager
def unless_changed(path: Location, expected: FileStamp) -> Iterator[None]:
    """Like `all_or_nothing`, but raises `FileChanged` if `path` has lost the expected stamp."""

    def check() -> None:
        if expected and stamp_of(path) not in (expected, None):
            raise FileChanged

    check()
    with all_or_nothing():
        yield
        check()  # Writing takes long enough for another window to save meanwhile.


def check_destinations(paths: Sequence[Location], protected: Protected = ()) -> None:
    """Raises now what writing would raise after the long work, and leaves nothing behind."""
    with _staged(paths, protected) as moves:
        for target, temporary in moves.items():
            with _explained(target):
                if not target.exists():  # Windows tells of an impossible name only when it is used.
                    temporary.rename(target).unlink()


@contextmanager
def _staged(paths: Sequence[Location], protected: Protected) -> Iterator[dict[Path, Path]]:
    """An empty temporary file for each target. Those that are not moved are removed."""
    kept = [located(path) for path in protected if path]
    # Resolving writes through a link instead of replacing the link.
    targets = [Path(os.path.realpath(located(path))) for path in paths]
    moves: dict[Path, Path] = {}
    new_folders: list[Path] = []
    try:
        for folder in {target.parent for target in targets}:
            _remove_abandoned(folder)
        for target in targets:
            with _explained(target):
                _check_replaceable(target, kept)
                if any(target.is_relative_to(other) for other in moves):
                    raise InputError(Text("Two results would go to “{path}”.", path=str(target)))
                new_folders[:0] = [folder for folder in target.parents if not folder.exists()]
                target.parent.mkdir(parents=True, exist_ok=True)
                moves[target] = _beside(target, f"{_OWN_PREFIX}{os.getpid()}-")
                moves[target].touch(exist_ok=False)
        yield moves
    finally:
        for temporary in moves.values():
            with suppress(OSError):
                temporary.unlink()
        for folder in new_folders:
            with suppress(OSError):  # It holds the results.
                folder.rmdir()


def _check_replaceable(target: Path, protected: list[Path]) -> None:
    if not target.exists():
        return
    if any(path.exists() and target.samefile(path) for path in protected):
        raise InputError(
            Text(
                "“{path}” is an input and is never overwritten. Choose another name.",
                path=str(target),
            )
        )
    if target.is_dir():
        raise InputError(Text("“{path}” is a folder, not a file.", path=str(target)))
    if not target.is_file():
        raise InputError(Text("“{path}” is a device or a pipe, not a file.", path=str(target)))
    # Renaming over a read-only file would succeed; opening also shows a lock on Windows.
    target.open("rb+").close()


def _beside(target: Path, prefix: str) -> Path:
    return target.with_name(f"{prefix}{secrets.token_hex(6)}{target.suffix[:12]}")


def _remove_abandoned(folder: Path) -> None:
    """Removes the temporary files of this machine's processes that were killed while writing."""
    with suppress(OSError, ValueError, OverflowError):
        for path in folder.glob(f"{_OWN_PREFIX}*"):
            process = int(path.name.removeprefix(_OWN_PREFIX).partition("-")[0])
            if not psutil.pid_exists(process):
                path.unlink()


def _move_all(moves: dict[Path, Path]) -> None:
    backups: dict[Path, Path | None] = {}
    try:
        for target, temporary in moves.items():
            with _explained(target):
                if len(moves) > 1:
                    aside = _beside(target, TEMPORARY_PREFIX)
                    backups[target] = target.rename(aside) if target.exists() else None
                temporary.replace(target)
    except BaseException:
        for target, backup in backups.items():
            with suppress(OSError):
                if backup:
                    backup.replace(target)
                else:
                    target.unlink()
        raise
    for backup in filter(None, backups.values()):
        with suppress(OSError):
            backup.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(_reason(error, str(path))) from error


def _reason(error: OSError, path: str) -> Text:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Text("“{path}” was not written: the disk is full.", path=path)
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return Text(
            "“{path}” was not written: it or its folder is read-only, or another program has it "
            "open.",
            path=path,
        )
    if isinstance(error, NotADirectoryError | FileExistsError):
        return Text("“{path}” was not written: a part of the path is a file.", path=path)
    return Text(
        "“{path}” was not written: {reason}.", path=path, reason=str(error.strerror or error)
    )
