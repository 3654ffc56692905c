"""Arrow tables and documents as the sheets of an Excel workbook.

XlsxWriter takes microseconds for each cell, so it writes everything but the tables' rows. Those
are formatted in bulk, and put into its sheets as its archive is copied to the file.
"""

import io
import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

import pyarrow as pa

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import spans
from fcm_engine.core.wording import Text
from fcm_engine.export.document import Document
from fcm_engine.export.sheet_layout import SheetLayout, write_text
from fcm_engine.export.sheet_rows import CELL_LETTERS, most_bytes, row_pieces, too_long
from fcm_engine.export.text_tables import text_width

TWO_DECIMALS = {b"shows": b"0.00"}  # marks a field
FOR_PEOPLE = {b"for": b"people"}  # marks a table whose columns get filters and fitting widths
SHEET_ROWS = 1_048_575  # below the header
_SHEET_COLUMNS = 16_384


def write_workbook(sheets: Mapping[str, pa.Table | Document], path: Path, monitor: Monitor) -> None:
    """A table that is longer than a sheet continues on “name 2”, “name 3” and so on."""
    from xlsxwriter import Workbook

    tables = [table for table in sheets.values() if not isinstance(table, Document)]
    if (widest := max(table.num_columns for table in tables)) > _SHEET_COLUMNS:
        raise InputError(
            Text(
                "A sheet holds at most {most} columns, and this table has {columns}. Export CSV.",
                most=_SHEET_COLUMNS,
                columns=widest,
            )
        )
    without_rows = io.BytesIO()
    book = Workbook(without_rows, {"in_memory": True})
    book.set_properties({"created": datetime(2000, 1, 1)})  # equal results, equal bytes
    waiting = {}  # by the sheet's member in the archive: its table, and the columns' formats
    for name, table in sheets.items():
        if isinstance(table, Document):
            SheetLayout(book, book.add_worksheet(name), table).write()
            continue
        for number, span in enumerate(spans(max(len(table), 1), SHEET_ROWS), 1):
            sheet = book.add_worksheet(name if number == 1 else f"{name} {number}")
            member = f"xl/worksheets/sheet{len(book.worksheets())}.xml"
            waiting[member] = table[span], _set_up_columns(book, sheet, table[span])
    book.close()
    # Harder compression saves a fifth, and takes longer than all the rest.
    with (
        ZipFile(without_rows) as source,
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for member in source.namelist():
            if member in waiting:
                _write_sheet(target, member, source.read(member), *waiting[member], monitor)
            else:
                with target.open(member, "w") as file:  # `writestr` would date it
                    file.write(source.read(member))


def _write_sheet(
    archive: ZipFile, member: str, xml: bytes, table: pa.Table, looks: list[Any], monitor: Monitor
) -> None:
    """`xml` is the sheet with its header row alone."""
    from xlsxwriter.utility import xl_range

    extent = xl_range(0, 0, len(table), table.num_columns - 1)
    xml = re.sub(rb'(?<=<dimension ref=")[^"]*', extent.encode(), xml)
    end_of_rows = xml.index(b"</sheetData>")
    styles = [look.xf_index if look else 0 for look in looks]  # numbered as the book was closed
    # Some spreadsheet programs refuse the long form of zip, so only a sheet that needs it gets it.
    with archive.open(member, "w", force_zip64=most_bytes(table) > ZIP64_LIMIT) as file:
        file.write(xml[:end_of_rows])
        for piece in row_pieces(table, styles, monitor):
            file.write(piece)
        file.write(xml[end_of_rows:])


def _set_up_columns(book: Any, sheet: Any, table: pa.Table) -> list[Any]:
    """Writes the header row, and returns each column's format, or None."""
    bold, short = book.add_format({"bold": True}), book.add_format({"num_format": "0.00"})
    looks = [short if field.metadata == TWO_DECIMALS else None for field in table.schema]
    sheet.freeze_panes(1, 0)
    if is_for_people := table.schema.metadata == FOR_PEOPLE:
        sheet.autofilter(0, 0, len(table), table.num_columns - 1)
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
    for place, field in enumerate(table.schema):
        width = text_width(field.name) + 2
        if is_for_people:
            cells = table.column(place)[:: len(table) // 200 + 1].to_pylist()
            width = max([width + 3, *(text_width(c) + 2 for c in cells if isinstance(c, str))])
        sheet.set_column(place, place, min(max(width, 11), 40), looks[place])
        if len(field.name) > CELL_LETTERS:
            raise too_long(0)
        write_text(sheet, 0, place, field.name, bold)
    return looks
