import json
from dataclasses import replace
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from python_calamine import CalamineWorkbook

from fcm_engine import (
    Annotations,
    Cancelled,
    CsvStyle,
    InputError,
    Monitor,
    Project,
    export_memberships,
    export_results,
    export_workbook,
    save_project,
    write_report,
)
from fcm_engine.export import csv_writing, sheet_rows, workbook_writing
from fcm_engine.export.columns import SPELLED_NUMBERS
from fcm_engine.export.tables import rows_as_text
from tests.engine.examples import files_in, read_csv

EXPORTS = [export_memberships, export_workbook, write_report]


def sheets_of(path):
    sheets = pd.read_excel(path, None, header=None, dtype=object, engine="calamine")
    return {name: sheet.to_numpy().tolist() for name, sheet in sheets.items()}


def test_the_files_hold_the_run_at_full_precision(iris_project, tmp_path, monkeypatch):
    monkeypatch.setattr(csv_writing, "_BATCH_CELLS", 1)
    memberships, centers, _, history, validity, summary = export_results(iris_project, tmp_path)
    assert memberships.read_bytes().startswith(
        b"\xef\xbb\xbfsepal_length,sepal_width,petal_length,petal_width,class,cluster,"
        b"membership_1,membership_2,membership_3,max_membership,confusion\n5.1,3.5,1.4,0.2,setosa,1,"
    )
    rows = read_csv(memberships)
    u = np.array([[float(row[f"membership_{k}"]) for k in (1, 2, 3)] for row in rows])
    assert np.array_equal(u, iris_project.shown.partition().memberships)
    assert [int(row["cluster"]) for row in rows] == list(u.argmax(axis=1) + 1)
    ranked = np.sort(u)
    assert [float(row["confusion"]) for row in rows] == list(1 - (ranked[:, 2] - ranked[:, 1]))

    x = iris_project.table.frame.iloc[:, :4].to_numpy()
    written = np.array([list(map(float, row.values())) for row in read_csv(centers)])
    np.testing.assert_allclose(written[:, 2:], (u**2).T @ x / (u**2).sum(0)[:, None], atol=1e-4)
    assert written[:, 1].sum() == 150
    facts = json.loads(summary.read_bytes())
    assert (facts["method"], facts["c"], facts["m"], facts["converged"]) == ("fcm", 3, 2, True)
    assert list(read_csv(history)[0]) == ["iteration", "objective", "center_shift"]
    assert float(read_csv(history)[-1]["objective"]) == facts["objective"]
    (scores,) = read_csv(validity)
    assert float(scores["pc"]) == pytest.approx((u**2).sum() / 150)


def test_cells_stay_as_typed_and_none_is_a_formula(fitted, tmp_path):
    project = fitted(missing="drop")
    project = project.with_annotations(project.shown, Annotations({0: "=low"}))
    memberships, centers, *_ = export_results(project, tmp_path / "out")
    rows = read_csv(memberships)
    assert [row["note"] for row in rows] == [
        *("'=1+1", "-5", "'@home", 'two, "parts"', "<r>x</r>", "'+cmd", "plain")
    ]
    first = rows[0]
    assert (first["id"], first["'=SUM(A1)"], first["size"]) == ("0001", "-1.5", "10")
    assert (first["cluster_input"], first["cluster"], first["cluster_name"]) == ("a", "1", "'=low")
    assert (rows[6]["<b>x</b>"], rows[6]["cluster"], rows[6]["membership_1"]) == ("n/a", "", "")
    assert list(read_csv(centers)[0]) == [
        *("cluster", "size", "'=SUM(A1)", "<b>x</b>", "含量, $a$", "size_input", "cluster_name")
    ]


def test_a_clashing_name_never_takes_another_columns_name(fitted, tmp_path):
    project = fitted("v,confusion,confusion_input\n1.5,a,b\n2.5,c,d\n9.5,e,f\n")
    export_memberships(project, tmp_path / "out.csv")
    row = read_csv(tmp_path / "out.csv")[0]
    assert (row["confusion_input_input"], row["confusion_input"]) == ("a", "b")


def test_extra_columns_appear_only_when_they_apply(everything, tmp_path):
    extras = []
    for run in everything.runs:
        export_results(replace(everything, shown=run), tmp_path)
        names = list(read_csv(tmp_path / "memberships.csv")[0])
        far = ["far", "far_column"] if run.prepared.far.any() else []
        assert [name for name in names if name.startswith("far")] == far
        extras.append([name for name in names[names.index("confusion") + 1 :] if name not in far])
        json.loads((tmp_path / "summary.json").read_bytes(), parse_constant=pytest.fail)
    assert [extra for extra in extras if extra] == [
        ["membership_noise"],
        ["typicality_1", "typicality_2"],
        ["filled"],
        ["cluster_name", "core", "stability"],
    ]


def test_an_outlier_is_in_cluster_0(everything, tmp_path):
    run = next(run for run in everything.runs if run.settings.method == "noise")
    export_memberships(replace(everything, shown=run), tmp_path / "out.csv")
    assert read_csv(tmp_path / "out.csv")[-1]["cluster"] == "0"


def test_validity_has_every_series_and_keeps_a_failed_c(everything, tmp_path):
    export_results(everything, tmp_path)
    rows = read_csv(tmp_path / "validity.csv")
    assert [(row["method"], row["c"], bool(row["silhouette"])) for row in rows] == [
        (method, c, c != "30") for method in ("fcm", "kmeans") for c in ("2", "3", "30")
    ]


@pytest.mark.parametrize(("name", "separator"), [("semicolon", ";"), ("comma", ","), ("tab", "\t")])
def test_decimal_commas_change_numbers_and_not_text(fitted, tmp_path, name, separator):
    project = fitted("site,v\nA.1,-1.5\nA.2,n.d.\nA.3,2.5\nA.4,9.5\n")
    export_memberships(project, tmp_path / "out.csv", style=CsvStyle(name, "comma"))
    rows = read_csv(tmp_path / "out.csv", delimiter=separator)
    assert [(row["site"], row["v"]) for row in rows[:2]] == [("A.1", "-1,5"), ("A.2", "n.d.")]
    assert (
        float(rows[0]["max_membership"].replace(",", ".")) == project.shown.partition().largest[0]
    )


def test_chosen_rows_and_a_table_without_a_run(fitted, tmp_path):
    project, mask = fitted(), np.arange(7) == 1
    assert rows_as_text(Project(project.table), mask).splitlines()[1:] == [
        "0002\ta\t-5\t-1.25\t2\t0.25\t11"
    ]
    export_memberships(project, tmp_path / "out.csv", rows=mask)
    assert [row["id"] for row in read_csv(tmp_path / "out.csv")] == ["0002"]
    for name in ("none.csv", "none.xlsx"):
        export_memberships(project, tmp_path / name, rows=np.zeros(7, bool))
    with pytest.raises(InputError, match="no result yet"):
        export_results(Project(project.table), tmp_path)


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_the_workbook_has_text_cells_and_exact_numbers(fitted, tmp_path):
    project = fitted()
    export_workbook(project, tmp_path / "all.xlsx")
    sheets = sheets_of(tmp_path / "all.xlsx")
    assert list(sheets)[3:] == [
        "memberships",
        "centers",
        "profile",
        "history",
        "validity",
        "summary",
    ]
    header, *rows = sheets["memberships"]
    assert rows[0][:5] == ["0001", "a", "=1+1", -1.5, 1]
    assert rows[4][2] == "<r>x</r>"
    written = [row[header.index("membership_1")] for row in rows]
    assert written == list(project.shown.partition().memberships[:, 0])
    with ZipFile(tmp_path / "all.xlsx") as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_a_sheet_gives_back_every_kind_of_cell(tmp_path, monkeypatch):
    monkeypatch.setattr(sheet_rows, "_BATCH_CELLS", 1)
    monkeypatch.setattr(sheet_rows, "_LEAST_BATCH_ROWS", 3)
    texts = [" a & <b> ", "</t></is></c>", "_x0041_x0042_", "bell\x07\r\n", "=1+1", "钙", "12"]
    columns = {
        "text": texts,
        "number": [0.1 + 0.2, -1e-300, 1e300, None, np.inf, 5.0, 0.0],
        "flag": [True, False, None, True, True, True, True],
        "nothing": [None] * 7,
        "spelled": ["+1.50", "007", "<0.05", None, "1e3", "1234567890123456", "2."],
    }
    table = pa.table(columns)
    table = table.cast(table.schema.set(4, table.field(4).with_metadata(SPELLED_NUMBERS)))
    workbook_writing.write_workbook({"all": table}, tmp_path / "all.xlsx", Monitor())
    with CalamineWorkbook.from_path(tmp_path / "all.xlsx") as book:
        rows = book.get_sheet_by_name("all").to_python()
    assert [list(cells) for cells in zip(*rows, strict=True)] == [
        ["text", *texts],
        ["number", 0.1 + 0.2, -1e-300, 1e300, "", "inf", 5, 0],
        ["flag", True, False, "", True, True, True, True],
        ["nothing", *[""] * 7],
        ["spelled", 1.5, "007", "<0.05", "", 1000, "1234567890123456", 2],
    ]
    with ZipFile(tmp_path / "all.xlsx") as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml")
    assert ElementTree.fromstring(sheet).find("{*}dimension").get("ref") == "A1:E8"
    assert len(sheet) - sheet.index(b'<row r="2"') < sheet_rows.most_bytes(table)


def test_a_text_that_no_cell_holds_is_refused_by_its_row(tmp_path):
    table = pa.table({"note": ["short", None, "x" * 32_768]})
    with pytest.raises(InputError, match="Row 3 has a text longer"):
        workbook_writing.write_workbook({"all": table}, tmp_path / "all.xlsx", Monitor())


def test_long_tables_continue_on_further_sheets(iris_project, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook_writing, "SHEET_ROWS", 100)
    export_memberships(iris_project, tmp_path / "out.XLSX")
    lengths = {name: len(rows) for name, rows in sheets_of(tmp_path / "out.XLSX").items()}
    assert lengths == {"memberships": 101, "memberships 2": 51}


@pytest.mark.parametrize("export", EXPORTS)
def test_no_export_overwrites_the_source_or_a_project(fitted, tmp_path, export):
    project = fitted()
    save_project(project, tmp_path / "work.fcmw")
    reopened = replace(project, table=replace(project.table, path=None))
    before = files_in(tmp_path)
    for one in (project, reopened):
        for name in ("table.csv", "work.fcmw"):
            with pytest.raises(InputError, match="never overwritten"):
                export(one, tmp_path / name)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("export", [*EXPORTS, export_results, save_project])
def test_stopping_at_the_last_moment_leaves_nothing(fitted, tmp_path, export):
    project, calls = fitted(), []
    export(project, tmp_path / "first", monitor=Monitor(lambda *_: calls.append(1)))
    before = files_in(tmp_path)
    monitor = Monitor(lambda *_: calls.pop() and not calls and monitor.cancel())
    with pytest.raises(Cancelled):
        export(project, tmp_path / "second", monitor=monitor)
    assert files_in(tmp_path) == before
