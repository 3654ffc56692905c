"""Every choice in reading a file. None means: detect it."""

import codecs
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from fcm_engine.core.options import Choice, Declared, Kind, ListOf, Number, PerColumn, option
from fcm_engine.core.projections import CoordinateSystem
from fcm_engine.core.wording import Text


class Role(StrEnum):
    """What a column is for. Only features are clustered."""

    FEATURE = "feature"
    IDENTIFIER = "identifier"
    CLASS = "class"
    X = "x"
    Y = "y"
    DEPTH = "depth"
    GROUP = "group"  # a well or a field, whose rows are no neighbors of another's
    IGNORED = "ignored"

    @property
    def needs_numbers(self) -> bool:
        return self in (Role.X, Role.Y)

    @property
    def is_single(self) -> bool:
        return self in (Role.CLASS, Role.X, Role.Y, Role.DEPTH, Role.GROUP)


ROLE_LABELS: dict[str, Text] = {
    Role.FEATURE: Text("Feature"),
    Role.IDENTIFIER: Text("Identifier"),
    Role.CLASS: Text("Known class"),
    Role.X: Text("x coordinate"),
    Role.Y: Text("y coordinate"),
    Role.DEPTH: Text("Depth or time"),
    Role.GROUP: Text("Group (well, field)"),
    Role.IGNORED: Text("Ignored"),
}


MARKS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "colon": ":",
    "wide-comma": "，",
    "point": ".",
    "space": " ",
    "apostrophe": "'",
    "double": '"',
    "none": "",
}
_MARK_ALIASES = {"\\t": "tab", r"\s+": "space", "spaces": "space", "pipe": "bar", "dot": "point"}
_ENCODING_ALIASES = {
    "gbk": "gb18030",
    "gb2312": "gb18030",
    "cp950": "big5",
    "iso8859-1": "cp1252",
    "ascii": "utf-8",
    "utf-8-sig": "utf-8",
}


class Mark(Choice):
    """A punctuation mark, given by its name or as itself."""

    def check(self, name: str, value: Any) -> str:
        names = {mark: key for key, mark in MARKS.items()} | _MARK_ALIASES
        return super().check(name, names.get(value, value) if isinstance(value, str) else value)


class Encoding(Choice):
    """Any of Python's text codecs; the labels are those that the window offers."""

    def check(self, name: str, value: Any) -> str:
        try:
            "".encode(value)
        except LookupError, TypeError, ValueError:
            return super().check(name, value)
        codec = codecs.lookup(value).name
        return _ENCODING_ALIASES.get(codec, codec)


class Answer(Choice):
    """Yes or no; Python callers may give True or False."""

    def check(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            value = "yes" if value else "no"
        return super().check(name, value)


class SheetName(Kind):
    """One of `Table.sheets`, or its position from 1."""

    def check(self, name: str, value: Any) -> str:
        return str(value) if type(value) is int else super().check(name, value)


ENCODINGS = Encoding(
    {
        "utf-8": Text("UTF-8"),
        "utf-16": Text("UTF-16"),
        "utf-16-le": Text("UTF-16, little-endian"),
        "utf-16-be": Text("UTF-16, big-endian"),
        "gb18030": Text("Simplified Chinese (GB18030, GBK)"),
        "big5": Text("Traditional Chinese (Big5)"),
        "cp1252": Text("Western European (Windows-1252)"),
        "cp1250": Text("Central European (Windows-1250)"),
        "cp1251": Text("Cyrillic (Windows-1251)"),
        "cp1253": Text("Greek (Windows-1253)"),
        "cp1254": Text("Turkish (Windows-1254)"),
        "cp1256": Text("Arabic (Windows-1256)"),
        "shift_jis": Text("Japanese (Shift JIS)"),
        "euc_kr": Text("Korean (EUC-KR)"),
    }
)
_YES_OR_NO = Answer({"yes": Text("Yes"), "no": Text("No")})
_ROW_COUNT = Number(0, whole=True)


@dataclass(frozen=True)
class ReadOptions(Declared):
    """The keywords of `read_table`."""

    sheet: str | None = option(
        None,
        SheetName(),
        Text("Sheet"),
        Text("The sheet of a workbook, by its name or its position from 1."),
    )
    encoding: str | None = option(
        None,
        ENCODINGS,
        Text("Encoding"),
        Text("How the file stores its characters; change it if names look garbled."),
    )
    separator: str | None = option(
        None,
        Mark(
            {
                "comma": Text("Comma"),
                "semicolon": Text("Semicolon"),
                "tab": Text("Tab"),
                "bar": Text("Vertical bar"),
                "colon": Text("Colon"),
                "wide-comma": Text("Full-width comma"),
                "space": Text("One or more spaces"),
                "aligned": Text("Two or more spaces"),
                "none": Text("None (one column)"),
            }
        ),
        Text("Separator"),
        Text("What stands between the cells of a row."),
    )
    quote: str | None = option(
        None,
        Mark(
            {"double": Text("Double quote"), "apostrophe": Text("Apostrophe"), "none": Text("None")}
        ),
        Text("Quotation mark"),
        Text("The mark around cells that hold a separator or a line break."),
    )
    decimal: str | None = option(
        None,
        Mark({"point": Text("Point (1.5)"), "comma": Text("Comma (1,5)")}),
        Text("Decimal mark"),
        Text("The mark before the fraction of a number."),
    )
    thousands: str | None = option(
        None,
        Mark(
            {
                "none": Text("None"),
                "comma": Text("Comma (1,000)"),
                "point": Text("Point (1.000)"),
                "space": Text("Space (1 000)"),
                "apostrophe": Text("Apostrophe (1'000)"),
            }
        ),
        Text("Thousands separator"),
        Text("The mark between groups of three digits."),
    )
    skip_rows: int | None = option(
        None,
        _ROW_COUNT,
        Text("Rows above the table"),
        Text("How many rows, empty ones included, come before the header or the first data row."),
    )
    header: str | None = option(
        None, _YES_OR_NO, Text("Header"), Text("Whether the table starts with its column names.")
    )
    row_names: str | None = option(
        None,
        _YES_OR_NO,
        Text("Header starts at column 2"),
        Text("Whether the header leaves out the first column, as R writes it."),
    )
    unit_rows: int | None = option(
        None,
        _ROW_COUNT,
        Text("Rows below the header"),
        Text("How many rows of units or further headings come between the header and the data."),
    )
    footer_rows: int | None = option(
        None,
        _ROW_COUNT,
        Text("Rows below the table"),
        Text("How many rows of notes or totals end the file, not counting empty ones."),
    )
    total_rows: str | None = option(
        None,
        Choice({"drop": Text("Leave them out"), "keep": Text("Read them as data")}),
        Text("Totals among the rows"),
        Text("What to do with rows inside the table that are named as totals or subtotals."),
    )
    missing_codes: tuple[float, ...] | None = option(
        None,
        ListOf(Number()),
        Text("Missing-value codes"),
        Text("Numbers that stand for a gap, such as -999; an empty list keeps every number."),
    )
    crs: str | None = option(
        None,
        CoordinateSystem(),
        Text("Coordinate system"),
        Text("That of the map coordinates, as an EPSG code such as EPSG:32615."),
    )
    roles: tuple[tuple[str, str], ...] = option(
        (),
        PerColumn(Choice(ROLE_LABELS)),
        Text("Column roles"),
        Text("Roles that replace the guessed ones, as column=role pairs."),
    )
