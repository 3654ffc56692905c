import pytest

from tests.engine.reading.checks import cells, lines, notice


def column(read, spellings, **options):
    rows = "".join(f"r{place}\t{cell}\n" for place, cell in enumerate(spellings))
    return read("key\tv\n" + rows, saved_as="utf-8-sig", **options)


@pytest.mark.parametrize(
    ("spellings", "right"),
    [
        (["1.234", "5.678"], [1.234, 5.678]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "1,234,567", "12"], [1234, 1234567, 12]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.001"], [1234.5, 2001]),
        (["1,200", "950"], [1200, 950]),
        (["1 234,5", "2\u202f000", "3\xa0000"], [1234.5, 2000, 3000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["$1,200.50", "-$3", "4 €", "￥5", "($6)"], [1200.5, -3, 4, 5, -6]),
        (["−1.5", "+2", "3-", ".5", "5."], [-1.5, 2, -3, 0.5, 5]),
        (["１２．５", "1E3", "1.5D+02", "1,5e-1"], [12.5, 1000, 150, 0.15]),
        (["0.1", "0.30000000000000004", "5e-324"], [0.1, 0.1 + 0.2, 5e-324]),
    ],
)
def test_spellings(read, spellings, right):
    assert cells(column(read, spellings))["v"] == right


def test_a_word_changes_no_number_beside_it(read):
    spellings = ["-1.5", ".5", "-.25", "5.", "0", "12", "1e3", "1.234"]
    table = column(read, [*spellings, "NA"])
    assert cells(table)["v"] == [*map(float, spellings), None]
    assert list(table.typed["v"]) == [*spellings, "NA"]


@pytest.mark.parametrize(
    "stray",
    ["inf", "#DIV/0!", "n/a", "?", "1e999", "about 3", "10²", "1.2.3", "--5", "-.", "1-2"],
)
def test_a_stray_cell_is_a_counted_gap_and_keeps_its_spelling(read, stray):
    table = column(read, ["1,5", stray, "2,25"])
    assert cells(table)["v"] == [1.5, None, 2.25]
    assert list(table.typed["v"]) == ["1.5", stray, "2.25"]
    assert (
        f"1 cell that is not a number was read as a gap in v, such as “{stray}” on line 3"
        in str(notice(table, "stray_cells"))
    )


@pytest.mark.parametrize("limit", ["<0,01", "未检出", "ND"])
def test_a_detection_limit_keeps_its_spelling_and_is_no_stray(read, limit):
    table = column(read, ["1,5", limit, "2,25"])
    assert cells(table)["v"] == [1.5, None, 2.25]
    assert list(table.typed["v"]) == ["1.5", limit, "2.25"]
    assert "stray_cells" not in [found.kind for found in table.notices]


def test_a_column_lost_to_words_is_pointed_out(read):
    table = read(lines("a,b", [(1, 0.5), (2, 0.25), (3, 1.5), *((4, word) for word in "pqrs")]))
    assert table.features == ["a"]
    assert "cells in b" in str(notice(table, "mixed_columns"))


def test_a_mostly_censored_column_stays_numeric(read):
    assert column(read, ["<0.01"] * 8 + ["0.5", "0.7"]).frame["v"].sum() == 1.2


@pytest.mark.parametrize(
    ("options", "right"),
    [({"decimal": ","}, 1.234), ({"decimal": "point"}, 1234), ({"thousands": "none"}, 1.234)],
)
def test_options_settle_a_lone_comma(read, options, right):
    assert column(read, ["1,234", "2,345"], **options).frame["v"][0] == right


def test_each_column_may_have_its_own_decimal_mark(read):
    table = read("a;b;c\n1,5;1.234;2,5\n2,5;0.5;3,5\n")
    assert cells(table) == {"a": [1.5, 2.5], "b": [1.234, 0.5], "c": [2.5, 3.5]}


def test_types_and_spellings(read):
    table = read(
        "key,serial,land,day,a,b\n"
        "007,12345678901234567890,NA,2024-01-02,1,1.0\n"
        "010,12345678901234567891,ZA,2024-01-03,2,2.0\n"
    )
    assert [str(kind) for kind in table.frame.dtypes] == [
        *("int64", "float64", "str", "str", "int64", "float64")
    ]
    assert cells(table)["land"] == ["NA", "ZA"]
    assert {name: list(typed) for name, typed in table.typed.items()} == {
        "key": ["007", "010"],
        "serial": ["12345678901234567890", "12345678901234567891"],
    }


def test_a_missing_code_is_a_gap_until_undone(read):
    text = lines("a,b", [(1.5, 900), (-200, -200), (2.5, 30), (-200, 500), (3.5, 2)])
    table = read(text)
    assert cells(table) == {"a": [1.5, None, 2.5, None, 3.5], "b": [900, None, 30, 500, 2]}
    assert table.typed["a"][1] == "-200"
    assert table.reading.missing_codes == (-200,)
    assert read(text, **notice(table, "missing_codes").remedy.changes).frame["a"].min() == -200


@pytest.mark.parametrize(
    "values",
    [
        [-200, -200, -150, 30, 180, -90],
        [-200, 0, 200, -200, 0, 200],
        [999, 999, 450, 799, 120, 650],
        [-9999, 1, 2, 3, 5, 4],
    ],
)
def test_plausible_or_lone_values_are_not_codes(read, values):
    assert cells(column(read, values))["v"] == values


def test_minus_nine_is_a_code_only_among_many_values_that_are_never_negative(read):
    assert cells(column(read, [-9, -9, *range(30)]))["v"] == [None, None, *range(30)]
    assert cells(column(read, [-9, -9, -1, *range(30)]))["v"][0] == -9
    assert cells(column(read, [-9, -9, 0, 1, 2]))["v"][0] == -9


def test_given_codes(read):
    assert cells(column(read, [0, 5, -1], missing_codes=[0, -1]))["v"] == [None, 5, None]
