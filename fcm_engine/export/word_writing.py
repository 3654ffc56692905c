"""A document for Word, with real headings, tables and captions that can be edited."""

import io
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import docx
import numpy as np
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from fcm_engine.core.threads import check_stop
from fcm_engine.core.wording import language
from fcm_engine.export.document import Document, Drawing
from fcm_engine.export.text_tables import TextTable, text_width

_TEXT_CM = 17  # on A4 with margins of 2 cm
_LETTER_CM, _PADDING_CM = 0.17, 0.42
_CELL_STYLE = "Table Text"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_word(document: Document, render: Callable[[Drawing, str], bytes]) -> bytes:
    """`render` gives a drawing as a file of the named kind."""
    word = _blank(document.title)
    word.add_heading(_safe(document.title), 0)
    word.add_paragraph(_safe(document.subtitle), "Subtitle")
    for section in document.sections:
        word.add_heading(section.title, 1)
        for block in section.blocks:
            if isinstance(block, str):
                word.add_paragraph(_safe(block))
            elif isinstance(block, Drawing):
                _add_drawing(word, block, render(block, "png"))
            else:
                _add_table(word, block)
        for item in section.items:
            word.add_paragraph(_safe(item), "List Number" if section.is_numbered else "List Bullet")
    dated, undated = io.BytesIO(), io.BytesIO()
    word.save(dated)
    with ZipFile(dated) as source, ZipFile(undated, "w") as target:  # equal results, equal bytes
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return undated.getvalue()


def _blank(title: str) -> Any:
    word = docx.Document()
    facts, page = word.core_properties, word.sections[0]
    facts.title, facts.author, facts.comments = _safe(title)[:255], "", ""
    facts.created = facts.modified = datetime(2000, 1, 1)
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    normal = word.styles["Normal"]
    normal.font.name, normal.font.size = "Arial", Pt(10)
    normal.paragraph_format.space_after = Pt(6)
    if language() == "zh_CN":  # Otherwise Word may take the characters for Japanese.
        normal.element.rPr.append(_element("w:lang", eastAsia="zh-CN"))
    caption = word.styles["Caption"]
    caption.font.bold, caption.font.color.rgb = False, RGBColor.from_string("5B636B")
    caption.paragraph_format.space_before = Pt(3)
    cells = word.styles.add_style(_CELL_STYLE, normal.type)
    cells.base_style, cells.font.size = normal, Pt(9)
    spacing = cells.paragraph_format
    spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(1), Pt(1), 1
    return word


def _add_drawing(word: Any, drawing: Drawing, png: bytes) -> None:
    paragraph = word.add_paragraph()
    paragraph.add_run().add_picture(io.BytesIO(png), Cm(_TEXT_CM))
    paragraph.paragraph_format.keep_with_next = True
    if drawing.legend:
        legend = word.add_paragraph(style=_CELL_STYLE)
        legend.paragraph_format.keep_with_next = True
        for color, name in drawing.legend:
            _add_swatch(legend, color)
            legend.add_run(f"{_safe(name)}    ")
    word.add_paragraph(_safe(drawing.caption), "Caption")


def _add_table(word: Any, text_table: TextTable) -> None:
    """With three rules, as journals ask."""
    lines, widths = [text_table.header, *text_table.rows], _widths(text_table)
    table, style = word.add_table(len(lines), len(widths)), word.styles[_CELL_STYLE].style_id
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Cm(width)
    table.rows[0]._tr.get_or_add_trPr().append(_element("w:tblHeader"))
    for row, (own, texts) in enumerate(zip(table.rows, lines, strict=True), -1):
        check_stop()
        own._tr.get_or_add_trPr().insert(0, _element("w:cantSplit"))
        is_last = row == len(text_table.rows) - 1
        rules = {"top": 10, "bottom": 4} if row < 0 else {"bottom": 10} if is_last else {}
        for place, (cell, text) in enumerate(zip(own.cells, texts, strict=True)):
            cell.width, paragraph = Cm(widths[place]), cell.paragraphs[0]
            paragraph._p.style = style  # The public setter searches all styles for each cell.
            if len(lines) < 15 or row < 0:
                paragraph.paragraph_format.keep_with_next = not is_last
            if place in text_table.numbers:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if place == 0 and row in text_table.colors:
                _add_swatch(paragraph, text_table.colors[row])
            run = paragraph.add_run(_safe(text))
            if row < 0 or (row, place) in text_table.best:
                run.bold = True
            _add_rules_and_fill(cell, rules, getattr(text, "fill", ""))
    for note in text_table.notes or [""]:  # Two tables with nothing between them would join.
        word.add_paragraph(_safe(note), "Caption")


def _add_rules_and_fill(cell: Any, rules: dict[str, int], fill: str) -> None:
    properties = cell._tc.get_or_add_tcPr()
    if rules:
        borders = _element("w:tcBorders")
        for side, eighths in rules.items():
            borders.append(_element(f"w:{side}", val="single", sz=str(eighths), color="000000"))
        properties.append(borders)
    if fill:
        properties.append(_element("w:shd", val="clear", color="auto", fill=fill[1:]))


def _widths(text_table: TextTable) -> list[float]:
    """In centimeters. Where room is short, the longest texts wrap, and headers before numbers."""
    wanted, needed = [], []
    for place, title in enumerate(text_table.header):
        body = max((text_width(row[place]) for row in text_table.rows), default=0)
        body += 3 * (place == 0 and bool(text_table.colors))
        word = max(map(text_width, title.split()), default=0) + 1
        is_number = place in text_table.numbers
        wanted.append(max(body, min(text_width(title) + 1, 22), word))
        needed.append(
            max(body if is_number else min(body, 24 if place == 0 else 12), min(word, 18))
        )
    low, high = (np.array(part) * _LETTER_CM + _PADDING_CM for part in (needed, wanted))
    if high.sum() <= _TEXT_CM:
        return (high * min(_TEXT_CM / high.sum(), 1.25)).tolist()
    wish = np.sqrt((high - low).clip(0))
    widths = low + max(_TEXT_CM - low.sum(), 0) * wish / (wish.sum() or 1)
    return (widths * _TEXT_CM / widths.sum()).tolist()


def _add_swatch(paragraph: Any, color: str) -> None:
    paragraph.add_run("● ").font.color.rgb = RGBColor.from_string(color[1:])


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def _safe(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
