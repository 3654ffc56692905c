"""A document as one formatted sheet of a workbook."""

import math
import re
import textwrap
from functools import cache
from typing import Any

from fcm_engine.export.document import Document
from fcm_engine.export.sheet_rows import CELL_LETTERS
from fcm_engine.export.text_tables import TextTable, text_width

_NUMBER = re.compile(r"-?[0-9][0-9,]*(\.[0-9]+)?(%?)")
_WIDEST, _LINE_POINTS, _TALLEST = 44, 15, 409
_MUTED = "#5b636b"


def write_text(sheet: Any, row: int, place: int, text: str, style: Any) -> None:
    """Into one cell, as text whatever it looks like."""
    text = text.encode(errors="replace").decode()[:CELL_LETTERS]
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, place, text, style)


def _lines(text: str, width: int) -> int:
    """Spreadsheets do not fit a row's height to merged cells, nor all of them to wrapped ones."""
    if (letters := text_width(text)) <= width - 2:
        return 1
    return len(textwrap.wrap(text[:5000], max((width - 2) * len(text) // letters, 1)))


class SheetLayout:
    """Writes from the top down."""

    def __init__(self, book: Any, sheet: Any, document: Document) -> None:
        self.sheet, self.document, self.row = sheet, document, 0
        self.look = cache(lambda **style: book.add_format({"valign": "top", **style}))
        blocks = [block for section in document.sections for block in section.blocks]
        self.tables = [block for block in blocks if isinstance(block, TextTable)]
        self.widths = [9] * max(len(table.header) for table in self.tables)
        for table in self.tables:
            for place, title in enumerate(table.header):
                body = max((text_width(row[place]) for row in table.rows), default=0)
                wanted = min(max(body, min(text_width(title), 18)) + 3, _WIDEST)
                self.widths[place] = max(self.widths[place], wanted)

    def write(self) -> None:
        sheet, document = self.sheet, self.document
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        for place, width in enumerate(self.widths):
            sheet.set_column(place, place, width)
        sheet.set_row(0, 26)
        self._line(document.title, bold=True, font_size=16)
        self._line(document.subtitle, font_color=_MUTED)
        for section in document.sections:
            self.row += 1
            if section.title:
                self._line(section.title, bold=True, font_size=12, font_color="#005a8d")
            for block in (*section.blocks, *section.items):
                if isinstance(block, TextTable):
                    self._table(block)
                elif isinstance(block, str):
                    self._paragraph(block)

    def _line(self, text: str, **style: Any) -> None:
        write_text(self.sheet, self.row, 0, text, self.look(**style))
        self.row += 1

    def _paragraph(self, text: str, **style: Any) -> None:
        """Across the tables' width, since a cell alone would run off the page."""
        widths = self.widths[:12]
        self._fit_height(_lines(text, sum(widths)))
        look = self.look(text_wrap=True, **style)
        self.sheet.merge_range(self.row, 0, self.row, len(widths) - 1, "", look)
        self._line(text, text_wrap=True, **style)

    def _fit_height(self, lines: int) -> None:
        height = _LINE_POINTS * lines + 2
        self.sheet.set_row(self.row, min(height, _TALLEST))

    def _table(self, table: TextTable) -> None:
        if len(self.tables) == 1:
            self.sheet.freeze_panes(self.row + 1, 1)
            self.sheet.repeat_rows(self.row)
        for row, cells in enumerate([table.header, *table.rows], -1):
            self._fit_height(max(map(_lines, cells, self.widths, strict=False)))
            for place, cell in enumerate(cells):
                is_number = place in table.numbers
                style: dict[str, Any] = (
                    {"align": "right"} if is_number else {"align": "left", "indent": 1}
                )
                if row < 0:
                    style |= {"bold": True, "top": 2, "bottom": 1, "bg_color": "#eef2f6"}
                elif row == len(table.rows) - 1:
                    style["bottom"] = 2
                if fill := getattr(cell, "fill", ""):
                    style["bg_color"] = fill
                if place == 0 and row in table.colors:
                    style |= {"left": 5, "left_color": table.colors[row]}
                self._cell(place, cell, is_number and row >= 0, style)
            self.row += 1
        for note in table.notes:
            self._paragraph(note, font_color=_MUTED)

    def _cell(self, place: int, text: str, is_number: bool, style: dict[str, Any]) -> None:
        """A number stays one, with the decimals that its text has."""
        value = getattr(text, "value", math.nan)
        if is_number and (spelled := _NUMBER.fullmatch(text)):
            decimals, percent = spelled.groups("")
            form = "#,##0" if "," in text else "0"
            style["num_format"] = form + re.sub("[0-9]", "0", decimals) + percent
            if math.isnan(value):
                value = float(text.replace(",", "").rstrip("%")) / (100 if percent else 1)
        if math.isfinite(value):
            self.sheet.write_number(self.row, place, value, self.look(**style))
        else:
            write_text(self.sheet, self.row, place, text, self.look(text_wrap=True, **style))
