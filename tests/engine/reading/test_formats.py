import datetime
import json
import locale
import zipfile
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
import xlsxwriter

from fcm_engine import read_table
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.export.csv_writing import CsvStyle, write_csv
from tests.engine.reading.checks import cells, notice

SIMPLIFIED = "地区,产量,人口\n北京市,1.5,20\n天津市,2.5,10\n河北省,3.5,30\n"
WESTERN = "région,température,été\nBesançon,1.5,20\nOrléans,2.5,10\nNîmes,3.5,30\n"


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate(rows):
                sheet.write_row(place + 1, 1, row)
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        (WESTERN, "cp1252"),
        (WESTERN, "utf-8"),
    ],
)
def test_encodings(read, text, encoding):
    table = read(text, saved_as=encoding)
    assert ",".join(table.frame) == text.split()[0]
    assert table.frame.iloc[1, 0] == text.split()[2].split(",")[0]
    assert len(table.features) == 2


@pytest.mark.parametrize("rows", [2, 3000])
@pytest.mark.parametrize(
    ("header", "encoding"),
    [("编号,Cu", "gbk"), ("T (°C),b", "cp1252"), ("Pb µg/L,b", "cp1252"), ("a − b,c", "utf-8")],
)
def test_a_few_letters_decide_the_encoding(read, header, encoding, rows):
    assert ",".join(read(header + "\n7,1.5" * rows, saved_as=encoding).frame) == header


@pytest.mark.parametrize(
    ("system", "page", "header", "encoding"),
    [
        ("zh_TW.UTF-8", "utf-8", "編號,產量", "big5"),
        ("zh_CN.UTF-8", "utf-8", "镕,面积㎡", "gbk"),
        ("Chinese (Simplified)_China.936", "cp936", "镕,b", "gbk"),
        ("de_DE.UTF-8", "utf-8", "Größe,b", "cp1252"),
        ("Turkish_Türkiye.1254", "cp1254", "ağırlık,b", "cp1254"),
    ],
)
def test_the_locale_chooses_the_code_page(read, monkeypatch, system, page, header, encoding):
    monkeypatch.setenv("LC_ALL", system)
    monkeypatch.setattr(locale, "getencoding", lambda: page)
    assert ",".join(read(header + "\n7,1.5", saved_as=encoding).frame) == header


@pytest.mark.parametrize("encoding", ["cp1254", "mac_turkish", "utf-32", "utf-16-le"])
def test_any_codec_can_be_named(read, encoding):
    assert read("ağırlık\n1\n", saved_as=encoding, encoding=encoding).features == ["ağırlık"]
    with pytest.raises(InputError, match="encoding must be"):
        read("a\n1\n", encoding="base64")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig"])
def test_an_encoding_that_shows_late(read, encoding):
    text = "k,a,b\n" + "p,1.5,2\n" * 80_000 + SIMPLIFIED.split("\n", 1)[1] * 3000
    assert read(text, saved_as=encoding).frame["k"].iloc[-1] == "河北省"


def test_a_guessed_legacy_encoding_is_named_with_the_next_guess(read):
    saved = "河北省,b\n1,2\n".encode("gbk")
    table = read(saved)
    other = read(saved, **notice(table, "encoding").remedy.changes)
    assert "河北省" in [*table.frame, *other.frame]


def test_a_given_encoding(read):
    assert read("вес\n1\n", saved_as="cp1251", encoding="Windows-1251").features == ["вес"]
    with pytest.raises(InputError, match="not utf-8 text"):
        read(SIMPLIFIED, saved_as="gbk", encoding="utf8")


def test_a_workbook_opens_at_its_table(tmp_path):
    day = datetime.date(2024, 3, 1)
    rows = [["Survey"], [], ["id", "day", "a", "b"], ["007", day, 1.234, 1], ["008", day, "2,5", 2]]
    path = workbook(tmp_path / "b.csv", Cover=[["Read me"]], Blank=[], Data=rows, More=[["z"], [4]])
    table = read_table(path)
    assert cells(table) == {"id": [7, 8], "day": ["2024-03-01"] * 2, "a": [1.234, 2.5], "b": [1, 2]}
    assert list(table.typed["id"]) == ["007", "008"]
    assert table.sheets == ("Cover", "Blank", "Data", "More")
    assert (table.reading.sheet, table.reading.skip_rows) == ("Data", 3)
    assert cells(read_table(path, sheet="more")) == cells(read_table(path, sheet=4)) == {"z": [4]}
    with pytest.raises(InputError, match="no sheet “Other”"):
        read_table(path, sheet="Other")


def test_a_sheet_gives_numbers_of_every_size_exactly(tmp_path):
    numbers = [0.0, 1e-5, 1e-4, -0.125, 7.0, 1234.5, 1e10 - 0.5, 1e10, 123456789012.0]
    path = workbook(tmp_path / "b.xlsx", Data=[["a"], *([number] for number in numbers), ["NA"]])
    table = read_table(path, missing_codes=(), footer_rows=0)
    assert cells(table)["a"] == [*numbers, None]
    spelled = [f"{number:.15g}" for number in numbers]
    assert list(table.typed["a"]) == [*spelled, "NA"]


def test_a_formula_error_is_a_gap(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["a", 1, 2, 3])
        sheet.write_formula(2, 0, "=1/0", None, "#DIV/0!")
    assert list(read_table(tmp_path / "b.xlsx").typed["a"]) == ["1", "#DIV/0!", "3"]


def test_an_open_document_sheet(tmp_path):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table")
    )
    rows = "".join(
        f'<table:table-row><table:table-cell office:value-type="float" office:value="{value}"/>'
        "</table:table-row>"
        for value in (1.5, 4)
    )
    with zipfile.ZipFile(tmp_path / "b.ods", "w") as archive:
        archive.writestr("mimetype", kind)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert cells(read_table(tmp_path / "b.ods")) == {"column_1": [1.5, 4]}


def test_parquet(tmp_path):
    columns = {
        "id": [2**60 + 1, 2**60 + 2, 2**60 + 3],
        "a": [1.5, 2.5, None],
        "k": ["p", None, "q"],
    }
    pd.DataFrame(columns).to_parquet(tmp_path / "t.parquet")
    table = read_table(tmp_path / "t.parquet")
    assert (table.features, cells(table)["a"], cells(table)["k"]) == (
        ["a"],
        columns["a"],
        columns["k"],
    )
    assert table.typed["id"][0] == "1152921504606846977"
    assert len(read_table(tmp_path / "t.parquet", max_rows=2).frame) == 2


def test_real_files(shared):
    for expected in json.loads(shared("tables/expected.json").read_text(encoding="utf-8")):
        table = read_table(shared(f"tables/{expected['file']}"))
        assert len(table.frame) == expected["rows"]
        assert table.frame[expected["sum_column"]].sum() == pytest.approx(expected["sum"])
        assert expected["sum_column"] in table.features
        assert not set(expected["not_features"]) & set(table.features)


@pytest.mark.parametrize("name", ["soil.xls", "soil.ods"])
def test_older_and_open_workbooks(name):
    """Written by xlwt and odfpy; the ods ends in a million empty rows, as LibreOffice pads it."""
    table = read_table(Path(__file__).with_name(name))
    assert (table.reading.sheet, table.features) == ("数据", ["pH", "clay"])
    assert list(table.as_typed("编号")) == ["001", "002", "003"]
    assert list(table.frame["date"]) == ["2021-03-01", "2021-03-02", "2021-03-03"]
    assert (cells(table)["pH"], cells(table)["clay"]) == ([6.5, 7.125, 5], [20, None, 5])


def test_minus_signs_do_not_make_utf8_look_like_another_encoding(read):
    assert cells(read("a,b,c\n−6,7,6\n9,6,9\n4,1,9\n"))["a"] == [-6, 9, 4]


def test_merged_cells_among_the_data_are_filled(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:E1", "Survey")
        sheet.write_row("B2", ["farm", "a", "b", "c"])
        for row in range(3, 8):
            sheet.write_row(f"C{row}", [row, 2 * row, 9 - row])
        sheet.merge_range("B3:B5", "North")
        sheet.merge_range("B6:B7", "South")
        sheet.merge_range("D4:E4", 0.5)
        sheet.merge_range("B8:E8", "Source: our survey")
    table = read_table(tmp_path / "b.xlsx")
    assert cells(table) == {
        "farm": ["North"] * 3 + ["South"] * 2,
        "a": [3, 4, 5, 6, 7],
        "b": [6, 0.5, 10, 12, 14],
        "c": [6, 0.5, 4, 3, 2],
    }


def test_hidden_rows_and_columns_get_a_notice(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        sheets = [book.add_worksheet() for _ in range(3)]
        for sheet in sheets:
            sheet.write_column(0, 0, ["a", 1, 5, 3])
        sheets[1].set_row(2, options={"hidden": True})
        sheets[2].set_column(0, 0, options={"hidden": True})
    tables = [read_table(tmp_path / "b.xlsx", sheet=place) for place in (1, 2, 3)]
    kinds = [[found.kind for found in table.notices] for table in tables]
    assert kinds == [[], ["hidden_cells"], ["hidden_cells"]]
    assert cells(tables[1]) == {"a": [1, 5, 3]}


@pytest.mark.parametrize("kind", ["sav", "dta"])
def test_value_labels_and_declared_gaps(tmp_path, kind):
    scale = {1: "never", 2: "often", 3: "always"}
    gap = {"sav": 98, "dta": "a"}[kind]
    declared = {"missing_ranges" if kind == "sav" else "missing_user_values": {"age": [gap]}}
    frame = pd.DataFrame({"age": [30, gap, 52], "use": [3, 1, 3], "mood": [1, 4, 7]})
    labels = {"use": scale, "mood": {1: "low", 7: "high"}}
    write = getattr(pyreadstat, f"write_{kind}")
    write(frame, tmp_path / "t.bin", variable_value_labels=labels, **declared)
    table = read_table(tmp_path / "t.bin")
    assert cells(table) == {
        "age": [30, None, 52],
        "use": ["always", "never", "always"],
        "mood": [1, 4, 7],
    }
    assert table.levels == {"use": ("never", "often", "always")}


def test_a_sas_transport_file(tmp_path):
    pyreadstat.write_xport(pd.DataFrame({"a": [1.5, None]}), tmp_path / "t.xpt")
    assert cells(read_table(tmp_path / "t.xpt")) == {"a": [1.5, None]}


def test_raw_files_open_with_their_rows_and_names(shared):
    for expected in json.loads(shared("raw/expected.json").read_text(encoding="utf-8")):
        table = read_table(shared(f"raw/{expected['file']}"))
        assert len(table.frame) == expected.get("rows", len(table.frame))
        assert {*expected["features"], *expected["not_features"]} <= set(table.frame)


@pytest.mark.parametrize(
    ("name", "rows", "names"),
    [
        ("merged_header.csv", 16, "地区,城镇 合计,城镇 男,城镇 女,乡村 合计,乡村 男,乡村 女"),
        ("label_row.csv", 30, "CASE,A101,A102,A103"),
        (
            "three_header_rows.csv",
            24,
            "StartDate,Progress,Duration (in seconds),ResponseId,Trust_1",
        ),
        ("semicolon_lists.txt", 50, "Geneid,Chr,Start,End,Strand,Length,t0.bam,t1.bam,t2.bam,t3"),
        ("run_on.las", 30, "DEPT,GR,RHOB,NPHI"),
    ],
)
def test_awkward_files(name, rows, names):
    table = read_table(Path(__file__).parents[2] / "data" / "cases" / name)
    assert len(table.frame) == rows
    assert ",".join(table.frame).startswith(names)
    assert "CASE" not in table.features


def test_an_export_reads_back(read, tmp_path):
    columns = {"-log10(p)": [1.5, 2.5], "=k": ["+ control", "@home"]}
    write_csv(pa.table(columns), tmp_path / "out.csv", CsvStyle(), Monitor())
    assert cells(read_table(tmp_path / "out.csv")) == columns
