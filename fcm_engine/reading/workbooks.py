"""The sheets of xlsx, xls and ods files."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import python_calamine as calamine
from xlsxwriter.utility import xl_cell_to_rowcol

from fcm_engine.core import memory
from fcm_engine.core.monitor import Cancelled, Monitor
from fcm_engine.core.notices import InputError, Notice
from fcm_engine.core.wording import Text
from fcm_engine.reading.columns import table_of_grid
from fcm_engine.reading.findings import TOP_ROWS, Findings
from fcm_engine.reading.formats import ARCHIVE, DOCUMENT, refusal
from fcm_engine.reading.grid import Block, CellGrid
from fcm_engine.reading.hidden_cells import has_hidden_cells
from fcm_engine.reading.layout import find_layout
from fcm_engine.reading.numbers import GAP, NUMBER
from fcm_engine.reading.table import Table

_CELLS_PER_BLOCK = 50_000
_BYTES_PER_CELL = 64  # the library holds the whole rectangle, empty cells too
_SMALL_SHEET = 10**7
_STRETCH = 1 << 20
_SIGNIFICANT = 10**15


def read_workbook(path: Path, findings: Findings) -> Table:
    """Unless a sheet is given: the first with a table, passing over covers and notes."""
    book = _Workbook(path, findings.monitor)
    given = findings.options.sheet
    tables, errors = [], []
    usual = findings.fitted.reading.sheet if findings.fitted else None
    # The workbook of results starts with sheets for people; its rows are on "memberships".
    candidates = sorted(book.visible or book.sheets, key=lambda s: (s != usual, s != "memberships"))
    for sheet in [book.find(given)] if given else candidates:
        trial = findings.fresh()
        try:
            tables.append(table_of_grid(book.grid(sheet, trial), trial))
        except InputError as error:
            errors.append(error)
        if tables and (sheet == usual or _size(tables[-1]) >= 12):
            break
    if not tables:
        raise errors[0] if errors else InputError(Text("The workbook has no sheets."))
    table = max(tables, key=_size)
    if not given and len(book.sheets) > 1:
        text = Text(
            "Read the sheet “{sheet}”. The workbook also has: {others}.",
            sheet=table.reading.sheet,
            others=[sheet for sheet in book.sheets if sheet != table.reading.sheet],
        )
        table = replace(table, notices=(Notice("sheet", text), *table.notices))
    return replace(table, sheets=book.sheets)


def _size(table: Table) -> int:
    return len(table.frame) * len(table.features)


class _Workbook:
    def __init__(self, path: Path, monitor: Monitor) -> None:
        monitor.progress(Text("Opening the workbook"))
        self._path = path
        # A stream, so that the content decides the format and the file is not left locked.
        with path.open("rb") as file, _explained():
            self._has_merges = True
            if file.read(2) == b"PK":  # an xls file may hold a zip further down
                self._has_merges = "content.xml" not in _checked_members(path, monitor)
            elif path.suffix.lower() in (".doc", ".ppt"):
                raise refusal(path, DOCUMENT)
            file.seek(0)
            self._book = calamine.CalamineWorkbook.from_filelike(file)
        sheets = [
            s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]

    def find(self, sheet: str) -> str:
        known = {str(place): name for place, name in enumerate(self.sheets, 1)}
        known |= {name.strip().casefold(): name for name in self.sheets}
        if (found := known.get(sheet.strip().casefold())) is None:
            raise InputError(
                Text(
                    "The workbook has no sheet “{sheet}”. Its sheets are: {sheets}.",
                    sheet=sheet,
                    sheets=list(self.sheets),
                )
            )
        return found

    def grid(self, name: str, findings: Findings) -> CellGrid:
        findings.detected["sheet"] = name
        with _explained():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._has_merges)
            if sheet.end is None:
                raise InputError(Text("The sheet “{sheet}” is empty.", sheet=name))
            height = sheet.end[0] + 1
            wanted = min(height, findings.rows_wanted or height)
            memory.check_shape(wanted, sheet.width)
            rows: Iterator[Any] = islice(sheet.iter_rows(preserve_errors=True), wanted)
            if self._has_merges and sheet.merged_cell_ranges:
                rows = iter(_unmerged(list(rows), sheet, findings))
            blocks: list[Block] = []
            step = max(1, _CELLS_PER_BLOCK // sheet.width)
            while part := list(islice(rows, step)):
                findings.monitor.progress(Text("Reading the table"), len(blocks) * step, wanted)
                blocks.append(_block(part))
        place = self._book.sheet_names.index(name)
        if findings.max_rows is None and has_hidden_cells(self._path, place):
            text = Text("The sheet has hidden rows or columns. They were read like the others.")
            findings.warn("hidden_cells", text)
        return CellGrid(blocks, findings.monitor, is_whole=wanted == height)


def _unmerged(rows: list[list[Any]], sheet: Any, findings: Findings) -> list[list[Any]]:
    """A merged cell among the data holds for all that it covers. Titles and notes stay single."""
    top = CellGrid([_block(rows[:TOP_ROWS])], findings.monitor, is_whole=False)
    start, margin = find_layout(top, findings.fresh()).start, sheet.start[1]
    for (first, left), (last, right) in sheet.merged_cell_ranges:
        if start <= first < len(rows) and margin <= left < margin + sheet.width:
            value = rows[first][left - margin]
            for row in rows[first : last + 1]:
                if any(type(cell) in (int, float) for cell in row) or left == right:
                    covered = slice(left - margin, right - margin + 1)
                    row[covered] = [value] * len(row[covered])
    return rows


def _block(rows: list[list[Any]]) -> Block:
    cells = np.fromiter(chain.from_iterable(zip(*rows, strict=True)), object)
    is_stored_number = np.array([type(cell) is float for cell in cells.tolist()])
    numbers = np.where(is_stored_number, cells, 0).astype(float)
    # Numbers of these sizes are spelled by Arrow as by `_spell`, and many times faster.
    is_other = ~((np.abs(numbers) >= 1e-4) & (np.abs(numbers) < 1e10))
    others = pa.array([_spell(cell) or None for cell in cells[is_other]], pa.string())
    spelled = pc.replace_with_mask(pa.array(numbers).cast(pa.string()), is_other, others)
    block = Block.from_cells(spelled, np.full(len(rows), len(rows[0]), np.int32))
    # Only cells typed as text have a decimal mark that could be in question.
    block.flags[is_stored_number.reshape(block.flags.shape)] &= NUMBER | GAP
    return block


def _spell(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < _SIGNIFICANT else repr(cell)
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError as error:
        raise InputError(Text("The workbook has a password. Save a copy without one.")) from error
    except InputError, Cancelled, MemoryError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # a panic in the library's Rust code is not an Exception
        raise InputError(
            Text(
                "The workbook cannot be opened: it is damaged, its sheets are too large, or it is "
                "another kind of archive or document."
            )
        ) from error


def _checked_members(path: Path, monitor: Monitor) -> list[str]:
    """Running out of memory inside the library would end the whole program."""
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        kind = archive.read("mimetype") if "mimetype" in names else b""
        if b"spreadsheet" not in kind and not any(name.startswith("xl/") for name in names):
            raise refusal(path, DOCUMENT if kind or "[Content_Types].xml" in names else ARCHIVE)
        memory.check_bytes(sum(member.file_size for member in archive.infolist()))
        for name in names:
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    memory.check_shape(*_extent(sheet, monitor), _BYTES_PER_CELL)
    return names


def _extent(sheet: IO[bytes], monitor: Monitor) -> tuple[int, int]:
    data = sheet.read(_STRETCH)
    if len(data) == _STRETCH and (declared := re.search(rb'<dimension ref="\w+:(\w+)"', data)):
        row, column = xl_cell_to_rowcol(declared[1].decode())
        if (row + 1) * (column + 1) < _SMALL_SHEET:
            return row + 1, column + 1
    # The declared extent may be wrong, and it also counts cells that are only formatted.
    rows = columns = 0
    while data:
        monitor.check()
        for letters, digits in dict(re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', data)).items():
            row, column = xl_cell_to_rowcol((letters + digits).decode())
            rows, columns = max(rows, row + 1), max(columns, column + 1)
        data = sheet.read(_STRETCH)
    return rows, columns
