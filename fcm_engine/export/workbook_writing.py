"""Arrow tables and documents as the sheets of an Excel workbook."""

import io
import re
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import spans
from fcm_engine.core.wording import Text
from fcm_engine.export.columns import SPELLED_NUMBERS
from fcm_engine.export.document import Document
from fcm_engine.export.sheet_layout import lay_out
from fcm_engine.export.text_tables import text_width

TWO_DECIMALS = {b"shows": b"0.00"}  # marks a field
FOR_PEOPLE = {b"for": b"people"}  # marks a table whose columns get filters and fitting widths
SHEET_ROWS = 1_048_575  # below the header
_SHEET_COLUMNS = 16_384
_CELL_LETTERS = 32_767
# Leading zeros, and more digits than Excel shows of an integer, mark a code that must stay text.
_PLAIN_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]{0,14})(\.[0-9]*)?([eE][+-]?[0-9]{1,2})?")


class _Exact(float):
    """XlsxWriter formats numbers to 16 digits; a float needs up to 17."""

    def __format__(self, _: str) -> str:
        return repr(self)


def write_workbook(sheets: Mapping[str, pa.Table | Document], path: Path, monitor: Monitor) -> None:
    """A table that is longer than a sheet continues on “name 2”, “name 3” and so on."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    tables = [table for table in sheets.values() if not isinstance(table, Document)]
    if (widest := max(table.num_columns for table in tables)) > _SHEET_COLUMNS:
        raise InputError(
            Text(
                "A sheet holds at most {most} columns, and this table has {columns}. Export CSV.",
                most=_SHEET_COLUMNS,
                columns=widest,
            )
        )
    file = io.BytesIO()  # On a full disk, XlsxWriter would leave its own file open.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        book.set_properties({"created": datetime(2000, 1, 1)})  # equal results, equal bytes
        try:
            for name, table in sheets.items():
                if isinstance(table, Document):
                    sheet = book.add_worksheet(name)
                    lay_out(book, sheet, table, partial(_write_shortened, sheet))
                    continue
                for number, span in enumerate(spans(max(len(table), 1), SHEET_ROWS), 1):
                    sheet = book.add_worksheet(name if number == 1 else f"{name} {number}")
                    _fill(book, sheet, table[span], monitor)
            monitor.progress(Text("Compressing the workbook"))
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()
    path.write_bytes(file.getbuffer())


def _fill(book: Any, sheet: Any, table: pa.Table, monitor: Monitor) -> None:
    bold, short = book.add_format({"bold": True}), book.add_format({"num_format": "0.00"})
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
        look = short if field.metadata == TWO_DECIMALS else None
        sheet.set_column(place, place, min(max(width, 11), 40), look)
        _write_text(sheet, 0, place, field.name, bold)
    spells_numbers = [field.metadata == SPELLED_NUMBERS for field in table.schema]
    for span in spans(len(table), max(10_000 // table.num_columns, 1)):
        monitor.progress(Text("Writing rows"), span.start, len(table))
        rows = zip(*(column.to_pylist() for column in table[span].columns), strict=True)
        for row, cells in enumerate(rows, span.start + 1):
            for place, cell in enumerate(cells):
                if isinstance(cell, bool):
                    sheet.write_boolean(row, place, cell)
                elif isinstance(cell, str) and not (
                    spells_numbers[place] and _PLAIN_NUMBER.fullmatch(cell)
                ):
                    _write_text(sheet, row, place, cell)
                elif cell is not None:
                    sheet.write_number(row, place, _Exact(cell))


def _write_shortened(sheet: Any, row: int, place: int, text: str, style: Any) -> None:
    _write_text(sheet, row, place, text.encode(errors="replace").decode()[:_CELL_LETTERS], style)


def _write_text(sheet: Any, row: int, place: int, text: str, *style: Any) -> None:
    if len(text) > _CELL_LETTERS:
        raise InputError(
            Text(
                "Row {row} has a text longer than the {most} characters of an Excel cell. "
                "Export CSV.",
                row=row,
                most=_CELL_LETTERS,
            )
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, place, text, *style)
