import os
import shlex
import subprocess
import sysconfig
from dataclasses import replace

import pytest

from fcm_engine import (
    Annotations,
    InputError,
    Project,
    Settings,
    cluster,
    export_results,
    load_project,
    read_table,
    save_project,
)
from fcm_engine.export.command_words import command_line
from fcm_engine.export.snippets import as_command, as_python
from tests.engine.examples import files_in


def assert_repeated(project, fcm, folder, **keywords):
    export_results(replace(project, sweeps=()), folder / "expected")
    fcm(*shlex.split(as_command(project, windows=False, **keywords))[1:])
    assert files_in(folder / "results") == files_in(folder / "expected")
    for path in (folder / "results").iterdir():
        path.unlink()
    exec(as_python(project, **keywords), {})
    assert files_in(folder / "results") == files_in(folder / "expected")


@pytest.fixture
def awkward(fitted):
    project = fitted(
        name="-it's $HOME & 数据.csv",
        reading={"missing_codes": [-999, -1.75], "roles": {"=SUM(A1)": "feature", "note": "class"}},
        columns=["含量, $a$", "<b>x</b>", "=SUM(A1)"],
        column_weights={"含量, $a$": 2.5, "=SUM(A1)": 0.1},
        init=[[-1, -1, -1], [1, 1, 1 / 3]],
        accelerate=False,
        m=1.2345678901234567,
    )
    return project.with_annotations(project.shown, Annotations({1: ' -"a", b'}, core_threshold=0.9))


def test_awkward_names_are_repeated(awkward, fcm, tmp_path):
    assert_repeated(awkward, fcm, tmp_path)


def assert_repeated_in_a_real_shell(project, folder):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}
    subprocess.run(as_command(project), shell=True, check=True, cwd=folder, env=environment)
    export_results(project, folder / "expected")
    assert files_in(folder / "results") == files_in(folder / "expected")


def test_the_command_survives_a_real_shell(awkward, tmp_path):
    assert_repeated_in_a_real_shell(awkward, tmp_path)


def test_the_shell_expands_no_variable_in_a_name(fitted, tmp_path):
    assert_repeated_in_a_real_shell(fitted(name="50% & %PATH%.csv"), tmp_path)


@pytest.mark.parametrize("number", range(12))
def test_every_kind_of_run_is_repeated(everything, fcm, tmp_path, number):
    assert_repeated(replace(everything, shown=everything.runs[number]), fcm, tmp_path)


def test_a_swept_run_is_repeated_from_a_saved_project(everything, fcm, tmp_path):
    save_project(everything, tmp_path / "-work.fcmw")
    project = load_project(tmp_path / "-work.fcmw")
    project = replace(project, table=project.table.with_roles({"class": "ignored"}))
    with pytest.raises(InputError, match="Save the project first"):
        as_python(project)
    fcm(*shlex.split(as_command(project, "-work.fcmw", windows=False))[1:])
    export_results(project, tmp_path / "expected")
    written, expected = (files_in(tmp_path / name) for name in ("results", "expected"))
    assert written["memberships.csv"] == expected["memberships.csv"]
    assert b"accuracy" not in written["summary.json"]
    exec(as_python(project, "-work.fcmw"), {})
    assert files_in(tmp_path / "results") == written


def test_a_doubtful_reading_is_settled_as_it_was_read(fcm, tmp_path):
    (tmp_path / "t.csv").write_text("a;b\n1,234;2\n2,345;3\n8,456;9\n")
    table = read_table(tmp_path / "t.csv", allow_doubts=True)
    assert table.doubts
    project = Project(table).with_run(cluster(table, Settings(c=2)))
    assert "--decimal comma" in as_command(project)


def test_quoting_for_the_windows_command_prompt(iris_project):
    names = Annotations({0: "a&b", 1: "50%", 2: 'say "x\\"'})
    line = as_command(iris_project.with_annotations(iris_project.shown, names), windows=True)
    assert '--cluster-names "a&b,50"^%",""say """"x\\\\""""""" --out results' in line
    assert command_line(["%PATH:a=b%"], windows=True) == '^%"PATH:a=b"^%'


def test_a_command_too_long_for_the_shell_is_refused(fitted):
    text = "a,b\n" + "".join(f"{row % 7}.5,{row % 11}.5\n" for row in range(5000))
    project = fitted(text, rows=",".join(map(str, range(1, 5000, 2))))
    assert "4997,4999" in as_command(project, windows=False)
    with pytest.raises(InputError, match=r"8,191 characters.*Python"):
        as_command(project, windows=True)


@pytest.mark.parametrize("change", ["edited", "deleted"])
def test_a_changed_source_is_never_named(fitted, fcm, tmp_path, change):
    project, source = fitted(), tmp_path / "table.csv"
    export_results(project, tmp_path / "expected")
    source.write_text(source.read_text("utf-8").replace("7.25", "1.25"), "utf-8")
    save_project(Project(read_table(source)), tmp_path / "other.fcmw")
    if change == "deleted":
        source.unlink()
    for copy in (as_command, as_python):
        for path in (None, tmp_path / "other.fcmw"):
            with pytest.raises(InputError, match="has changed since it was read"):
                copy(project, path)
    save_project(replace(project, settings=Settings(scale="none", seed=5)), tmp_path / "p.fcmw")
    assert_repeated(project, fcm, tmp_path, project_path=tmp_path / "p.fcmw")
