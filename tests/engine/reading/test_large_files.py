import numpy as np
import pandas as pd
import pytest

from fcm_engine.core.monitor import Cancelled, Monitor
from fcm_engine.reading import plain
from tests.engine.reading.checks import lines

VALUES = np.random.default_rng(0).normal(size=6000).tolist()
ROWS = [(f"{place:05}", f"s{place}", value, place % 7) for place, value in enumerate(VALUES)]
HEADER = "id,name,a,b"


@pytest.fixture
def shortcuts(monkeypatch):
    """Lets small files take the shortcut, and records whether each did."""
    taken, shortcut = [], plain.columns_of_plain_file

    def record(*arguments):
        raw = shortcut(*arguments)
        taken.append(raw is not None)
        return raw

    monkeypatch.setattr(plain, "SMALLEST_FILE", 0)
    monkeypatch.setattr(plain, "_STRETCH", 50_000)
    monkeypatch.setattr(plain, "columns_of_plain_file", record)
    return taken


def test_a_plain_file_takes_the_shortcut_and_is_exact(read, shortcuts):
    table = read("Survey\n\n" + lines(HEADER, ROWS))
    assert shortcuts == [True]
    assert list(table.frame["a"]) == VALUES
    assert (table.features, table.typed["id"][5999]) == (["a", "b"], "05999")


@pytest.mark.parametrize("place", [5000, 6000])
@pytest.mark.parametrize(
    "surprise",
    [
        *(HEADER, "", ",,,", "# remark", ",Total,1,2", "1,p,<0.01,2", "1,p,nan,2", "1,p,,2.5"),
        *('1,"p\nq",1,2', '1,p,"1,5",2', "1, p ,1,2", "1,p,1", "1,p,-999,-999", "1,北京,1,2"),
        ",Subtotal,1,2",
    ],
)
def test_the_shortcut_changes_nothing(read, request, surprise, place):
    text = lines(HEADER, [*ROWS[:place], [surprise], *ROWS[place:]])
    usual = read(text)
    request.getfixturevalue("shortcuts")
    assert_same(read(text), usual)


COLUMNS = {
    "whole": lambda random, n: random.integers(100, 999, n),
    "real": lambda random, n: random.normal(size=n).round(2),
    "rising": lambda random, n: np.arange(1, n + 1),
    "codes": lambda random, n: random.integers(1, 4, n),
    "words": lambda random, n: random.choice(["p", "q r", "é"], n),
}
LATE_CELLS = [
    *("007", "0", "-07", "+7", "2.0", "2.5", "1.234", "1,234", "1e3", "0x1F", "1" * 20, " 7", ""),
    *("NA", "nan", "inf", "-999", "word", "'-a", "#1", "// x", ";", "Total", "Max", "Note:", "7%"),
]


@pytest.mark.parametrize("seed", range(4))
def test_size_never_changes_a_reading(read, monkeypatch, shortcuts, seed):
    random, height = np.random.default_rng(seed), 260
    for _ in range(30):
        names = random.choice(["id", "x", "y", "depth", "class", "a", "b", "no"], 4, replace=False)
        kinds = ["real", *random.choice(list(COLUMNS), 3)]
        rows = np.array(
            [COLUMNS[kind](random, height) for kind in random.permutation(kinds)], "U24"
        )
        start = random.choice([210, height - 1])
        rows[random.integers(4), start : start + random.choice([1, 50])] = random.choice(LATE_CELLS)
        text = "\n".join(map(random.choice([";", "\t"]).join, [names, *rows.T])) + "\n"
        monkeypatch.setattr(plain, "SMALLEST_FILE", 0)
        quick = read(text, allow_doubts=True)
        monkeypatch.setattr(plain, "SMALLEST_FILE", len(text) * 9)
        assert_same(quick, read(text, allow_doubts=True))
    assert sum(shortcuts) >= 5


def test_leading_zeros_far_down_mark_a_code(read, shortcuts):
    table = read(lines("store,a", zip([*range(900, 600, -1), "0042"], VALUES, strict=False)))
    assert (shortcuts, table.features, table.typed["store"][300]) == ([True], ["a"], "0042")


@pytest.mark.parametrize("between", [",", ";"])
@pytest.mark.parametrize(
    "cell", [*LATE_CELLS, '"007"', " 007", " ", "-0", "1" * 16, "-" + "1" * 15]
)
def test_size_never_changes_a_reading_of_whole_numbers(read, request, cell, between):
    rows = np.random.default_rng(0).integers(0, 900, (260, 3)).astype("U24")
    rows[230, len(cell) % 3] = f'"{cell}"' if between in cell else cell
    rows[240:242] = "-9999"  # With a code in it, a column's spelling is kept.
    text = "\n".join(map(between.join, ["abc", *rows])) + "\n"
    usual = read(text, allow_doubts=True)
    shortcuts = request.getfixturevalue("shortcuts")
    assert_same(quick := read(text, allow_doubts=True), usual)
    pd.testing.assert_frame_equal(pd.DataFrame(quick.typed), pd.DataFrame(usual.typed))
    assert shortcuts == [True] or cell not in ("0", "007", "", "1" * 16)


@pytest.mark.parametrize(
    ("late", "is_plain"), [(("no", ""), True), (("", ""), False), (("q1", "q2"), False)]
)
def test_a_table_of_answers_alone_takes_the_shortcut(read, request, late, is_plain):
    rows = np.random.default_rng(0).choice(["yes", "no", "not sure"], (300, 2))
    rows[280] = late
    usual = read(text := lines("q1,q2", rows))
    shortcuts = request.getfixturevalue("shortcuts")
    assert_same(read(text), usual)
    assert shortcuts == [is_plain]


def test_a_header_of_years_that_repeats_far_down(read, shortcuts):
    part = lines("land,2019,2020", [(f"s{row}", row + 0.5, 7.5) for row in range(300)])
    assert len(read(part + part).frame) == 600


def assert_same(quick, usual):
    pd.testing.assert_frame_equal(quick.frame, usual.frame, check_exact=True)
    assert (quick.notices, quick.reading, quick.roles) == (
        usual.notices,
        usual.reading,
        usual.roles,
    )
    assert (list(quick.typed), quick.doubts) == (list(usual.typed), usual.doubts)


def test_quoted_line_breaks_across_blocks(read):
    table = read(lines("a,note", [(value, '"one,\ntwo"') for value in VALUES]))
    assert list(table.frame["a"]) == VALUES
    assert set(table.frame["note"]) == {"one,\ntwo"}


def test_a_wide_table(read):
    values = np.random.default_rng(1).normal(size=(8, 3000)).round(4)
    table = read(lines(",".join(f"g{place}" for place in range(3000)), values))
    np.testing.assert_array_equal(table.frame[table.features], values)


def test_a_preview_reads_only_the_top(read):
    table = read(lines(HEADER, ROWS * 3).encode() + b"\xff", max_rows=20)
    assert list(table.frame["a"]) == VALUES[:20]


def test_reading_can_be_stopped(read):
    monitor = Monitor(on_progress=lambda *_: monitor.cancel())
    with pytest.raises(Cancelled):
        read(lines(HEADER, ROWS), monitor=monitor)
