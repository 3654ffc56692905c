import io
import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcm_engine import (
    InputError,
    KeepMostVarying,
    Project,
    Settings,
    apply_steps,
    cluster,
    export_results,
    export_workbook,
    load_project,
    save_project,
    table_from_frame,
    write_report,
)
from fcm_engine.core.wording import Text
from tests.engine.examples import IRIS, files_in


def assert_same(a, b, where="project"):
    """Goes by the dataclasses' fields, so that a field that is not saved fails here."""
    if is_dataclass(a):
        # A project stands without its source file.
        for field in (field for field in fields(a) if field.name not in ("path", "saved_verdicts")):
            assert_same(getattr(a, field.name), getattr(b, field.name), f"{where}.{field.name}")
    elif isinstance(a, Text):
        assert_same(vars(a), vars(b), where)
    elif isinstance(a, Mapping):
        assert len(a) == len(b), where
        pairs = zip(a, b, strict=True) if any(map(is_dataclass, a)) else zip(a, a, strict=True)
        for old, new in pairs:
            assert_same(a[old], b[new], f"{where}[{old!r:.20}]")
    elif isinstance(a, Sequence) and not isinstance(a, str | bytes):
        for old, new in zip(a, b, strict=True):
            assert_same(old, new, where)
    elif isinstance(a, pd.DataFrame | pd.Series):
        assert a.equals(b), where
    else:
        np.testing.assert_equal(b, a, where)


def members_of(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, path, **keywords):
    with ZipFile(path, "w", **keywords) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def as_npy(values):
    file = io.BytesIO()
    np.save(file, values)
    return file.getvalue()


@pytest.fixture(scope="module")
def saved(everything, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "all.fcmw"
    save_project(everything, path)
    return path


def test_a_saved_project_reads_back_equal(everything, saved):
    loaded = load_project(saved)
    assert_same(everything, loaded)
    assert loaded.sweeps[0].runs[0].prepared is loaded.sweeps[0].runs[1].prepared
    assert_same(everything.sweeps[0].verdicts, loaded.sweeps[0].verdicts)
    assert loaded.shown is loaded.sweeps[0].recommended_run


def test_a_table_without_runs_reads_back_equal(tmp_path):
    frame = pd.DataFrame({"a": [1, 2, 2**60], "b": [0.5, None, 1], "c": [None, "x", ""], "d": None})
    project = Project(replace(table_from_frame(frame), levels={"c": ("y", "x")}))
    save_project(project, tmp_path / "p.fcmw")
    assert_same(project, load_project(tmp_path / "p.fcmw"))


def test_a_reopened_project_exports_the_same_bytes(everything, saved, tmp_path):
    for name, project in {"before": everything, "after": load_project(saved)}.items():
        for number, run in enumerate(project.runs):
            export_results(replace(project, shown=run), tmp_path / name / str(number))
        export_workbook(project, tmp_path / name / "all.xlsx")
        write_report(project, tmp_path / name / "report.html")
        save_project(project, tmp_path / name / "again.fcmw")
    written = files_in(tmp_path / "before")
    assert written == files_in(tmp_path / "after")
    folder = everything.table.path.removesuffix("soil.csv")[-20:].encode()
    assert not any(
        folder in content for content in [*written.values(), *members_of(saved).values()]
    )


def test_a_file_from_before_an_index_existed_still_opens(saved, tmp_path):
    members = members_of(saved)
    for name in [name for name in members if name.endswith("run.json")]:
        record = json.loads(members[name])
        record["scores"].pop("xb", None)
        del record["terms"]["clarity"]
        members[name] = json.dumps(record)
    (sweep,) = load_project(zipped(members, tmp_path / "old.fcmw")).sweeps
    judged_anew = replace(sweep, plan=replace(sweep.plan, alpha=0.1))
    assert judged_anew.scores["xb"].isna().all()
    assert judged_anew.recommended in (2, 3)


def edited(path, member, change):
    members = members_of(path)
    change(record := json.loads(members[member]))
    return zipped(members | {member: json.dumps(record)}, path.with_name("changed.fcmw"))


def test_the_saved_recommendation_stands(everything, saved):
    other = 5 - everything.sweeps[0].recommended

    def recommend_other(record):
        record["sweeps"][0]["series"][0]["verdict"]["recommended"] = other

    (sweep,) = load_project(edited(saved, "project.json", recommend_other)).sweeps
    assert sweep.recommended == sweep.recommended_run.c == other


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("project.json", lambda record: record["settings"].update(novelty=1)),
        ("project.json", lambda record: record["plan"].update(methods=["novel"])),
        ("runs/0/run.json", lambda record: record["settings"].update(method="novel")),
        ("runs/0/run.json", lambda record: record["settings"].update(m="novel")),
        ("runs/0/run.json", lambda record: record["scores"].update(novel=1)),
        ("runs/0/run.json", lambda record: record["update_rule"].update(shape="novel")),
        ("preparations/0/preparation.json", lambda record: record.update(missing="novel")),
        ("tables/0/table.json", lambda record: record["reading"].update(novelty=1)),
        ("tables/0/table.json", lambda record: record["columns"][0].update(role="novel")),
    ],
)
def test_what_this_version_lacks_is_from_a_newer_one(saved, member, change):
    with pytest.raises(InputError, match="saved by a newer version"):
        load_project(edited(saved, member, change))


def test_each_run_keeps_its_table_and_roles_share_their_cells(iris_project, tmp_path):
    narrow = iris_project.table.with_roles({iris_project.table.features[0]: "ignored"})
    derived = apply_steps(narrow, [KeepMostVarying(100)])
    project = iris_project
    for table in (narrow, derived):
        project = project.with_run(cluster(table, Settings(method="fcm", c=2)))
    save_project(project, tmp_path / "p.fcmw")
    assert sum(name.endswith("cells.parquet") for name in members_of(tmp_path / "p.fcmw")) == 1
    assert_same(project, loaded := load_project(tmp_path / "p.fcmw"))
    first, second, third = (run.table for run in loaded.runs)
    assert first.shares_cells_with(second) and (loaded.source, loaded.table) == (second, third)


def test_other_files_are_refused_by_cause(saved, tmp_path):
    members = members_of(saved)
    newer = json.loads(members["project.json"]) | {"format_version": 3, "written_by": "9.0"}
    (tmp_path / "cut.fcmw").write_bytes(saved.read_bytes()[:-100])
    bomb = members | {"project.json": b" " * 2**26 + members["project.json"]}
    for path, words in [
        (tmp_path / "absent.fcmw", "no file"),
        (tmp_path, "not a project"),
        (IRIS, "not a project"),
        (tmp_path / "cut.fcmw", "damaged"),
        (zipped({"project.json": json.dumps(newer)}, tmp_path / "new.fcmw"), r"newer.*9\.0"),
        (zipped(bomb, tmp_path / "bomb.fcmw", compression=ZIP_DEFLATED), "damaged"),
    ]:
        with pytest.raises(InputError, match=words):
            load_project(path)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("runs/0/columns.npy", lambda a: a + 1),
        ("runs/0/centers.npy", lambda a: a[:, :2]),
        ("runs/0/centers.npy", lambda a: a * np.nan),
        ("runs/0/centers.npy", lambda a: a.astype(np.float32)),
        ("runs/0/centers.npy", lambda a: a.astype(object)),
        ("runs/1/covariances.npy", lambda a: a[:, :2, :2]),
        ("runs/3/labels.npy", lambda a: a + 1),
        ("runs/3/merges.npy", lambda a: a[::-1]),
        ("preparations/0/rows.npy", lambda a: a + 1),
        ("preparations/0/matrix.npy", lambda a: a[1:]),
    ],
)
def test_arrays_that_would_mislead_the_kernels_are_refused(saved, tmp_path, member, change):
    members = members_of(saved)
    members[member] = as_npy(change(np.load(io.BytesIO(members[member]))))
    with pytest.raises(InputError, match="damaged"):
        load_project(zipped(members, tmp_path / "bad.fcmw"))


@settings(max_examples=25)
@given(st.data())
def test_changed_bytes_are_refused_or_change_nothing(saved, data):
    content = bytearray(saved.read_bytes())
    for _ in range(3):
        content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    (path := saved.with_name("flipped.fcmw")).write_bytes(content)
    try:
        loaded = load_project(path)
    except InputError:
        return
    assert_same(load_project(saved), loaded)


def places_in(value):
    items = enumerate(value) if isinstance(value, list) else value.items()
    for key, item in items:
        yield value, key
        if isinstance(item, dict | list):
            yield from places_in(item)


@settings(max_examples=60)
@given(st.data())
def test_an_edited_project_is_refused_or_usable(saved, data):
    members = members_of(saved)
    name = data.draw(st.sampled_from([name for name in members if name.endswith(".json")]))
    record = json.loads(members[name])
    holder, key = data.draw(st.sampled_from(list(places_in(record))))
    wrong = [None, -1, 0, 1, 3, 10**12, 1e308, "", "{x}", "\ud800", "mfcm", [], {}, True]
    holder[key] = data.draw(st.sampled_from(wrong))
    path = zipped(members | {name: json.dumps(record)}, saved.with_name("edited.fcmw"))
    try:
        project = load_project(path)
    except InputError:
        return
    number = int(name.split("/")[1]) if name.count("/") == 2 else -3
    export_results(replace(project, shown=project.runs[number]), saved.with_name("out"))


def test_a_process_killed_while_saving_leaves_the_earlier_file(saved, tmp_path):
    (path := tmp_path / "work.fcmw").write_bytes(saved.read_bytes())
    program = """
import sys
from fcm_engine import Monitor, load_project, save_project
def pause(activity, done, total):
    if done == 5:
        print("saving", flush=True)
        sys.stdin.read()
save_project(load_project(sys.argv[1]), sys.argv[1], Monitor(pause))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, path], **pipes) as process:
        assert process.stdout.readline().strip() == b"saving"
        process.kill()
    assert path.read_bytes() == saved.read_bytes()
