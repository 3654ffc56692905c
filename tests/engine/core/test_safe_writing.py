import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fcm_engine import InputError
from fcm_engine.core.safe_writing import (
    FileChanged,
    all_or_nothing,
    check_destinations,
    located,
    replacing,
    replacing_all,
    stamp_of,
    unless_changed,
)
from tests.engine.examples import files_in


def test_a_file_is_replaced_only_at_the_end_and_has_ordinary_permissions(tmp_path):
    (tmp_path / "a").write_text("old")
    mode = (tmp_path / "a").stat().st_mode
    with replacing(tmp_path / "a") as first, replacing(tmp_path / "b") as second:
        first.write_text("new")
        second.write_text("too")
        assert (tmp_path / "a").read_text() == "old"
    assert files_in(tmp_path) == {"a": b"new", "b": b"too"}
    assert (tmp_path / "b").stat().st_mode == mode


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "disk is full"), (errno.EACCES, "read-only"), (errno.EROFS, "read-only")],
)
def test_a_failed_write_is_explained_and_keeps_the_earlier_file(tmp_path, code, words):
    (tmp_path / "a").write_text("old")
    with pytest.raises(InputError, match=words), replacing(tmp_path / "a") as temporary:
        temporary.write_text("half")
        raise OSError(code, os.strerror(code))
    assert files_in(tmp_path) == {"a": b"old"}


def test_a_locked_last_file_brings_back_the_others(tmp_path, monkeypatch):
    for name in "ac":
        (tmp_path / name).write_text("old")
    rename = Path.rename

    def locked(path, target):
        if path.name == "c":
            raise PermissionError
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", locked)
    paths = [tmp_path / name for name in "abc"]
    with pytest.raises(InputError, match="another program"), replacing_all(paths) as files:
        for file in files:
            file.write_text("new")
    assert files_in(tmp_path) == {"a": b"old", "c": b"old"}


def test_a_later_failure_undoes_finished_files_and_new_folders(tmp_path):
    with pytest.raises(KeyboardInterrupt), all_or_nothing():
        for name in "ab":
            with replacing(tmp_path / "new" / "deep" / name) as file:
                file.write_text("new")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_under_another_name(tmp_path, link):
    (tmp_path / "input").write_text("data")
    try:
        link(tmp_path / "input", tmp_path / "other")
    except OSError:
        pytest.skip("links cannot be made here")
    with pytest.raises(InputError, match="never overwritten"):
        check_destinations([tmp_path / "other"], [None, tmp_path / "input"])


def test_a_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os.path, "expanduser", os.fspath)  # Windows expands any name
    with replacing("~draft.csv") as file:
        file.write_text("new")
    assert files_in(tmp_path) == {"~draft.csv": b"new"}


def test_impossible_destinations_are_named(tmp_path):
    (tmp_path / "file").touch()
    for paths, words in [
        ([tmp_path], "is a folder"),
        ([tmp_path / "file" / "a"], "part of the path is a file"),
        ([tmp_path / "a", tmp_path / "a"], "Two results"),
        ([tmp_path / "a", tmp_path / "a" / "b"], "Two results"),
        ([tmp_path / ("long" * 100)], "was not written"),
    ]:
        with pytest.raises(InputError, match=words):
            check_destinations(paths)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.skipif(sys.platform != "win32", reason="other systems allow these names")
@pytest.mark.parametrize("name", ["why?.csv", "m<2.csv"])
def test_names_that_windows_forbids_are_refused(name, tmp_path):
    with pytest.raises(InputError, match="was not written"):
        check_destinations([tmp_path / "results" / name])
    assert not any(tmp_path.iterdir())


def test_a_file_written_meanwhile_by_another_is_not_replaced(tmp_path):
    path = tmp_path / "shared.fcmw"
    path.write_bytes(b"first")
    with pytest.raises(FileChanged), unless_changed(path, stamp_of(path)), replacing(path) as file:
        file.write_bytes(b"mine")
        path.write_bytes(b"of another")
    assert files_in(tmp_path) == {"shared.fcmw": b"of another"}


def test_the_next_write_removes_only_what_a_killed_process_left(tmp_path):
    dies = (
        "import os, sys; from fcm_engine.core.safe_writing import replacing\n"
        "with replacing(sys.argv[1]): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", dies, tmp_path / "lost.csv"], check=True)
    assert len(files_in(tmp_path)) == 1
    with replacing(tmp_path / "a.csv") as slow:
        slow.write_bytes(b"a")
        check_destinations([tmp_path / "b.csv"])
    assert files_in(tmp_path) == {"a.csv": b"a"}


def test_only_a_tilde_alone_is_the_home_folder():
    assert located("~/results.csv") == Path.home() / "results.csv"
    for name in ("~$book.xlsx", "~draft.csv", "~root"):
        assert located(name) == Path(name)
