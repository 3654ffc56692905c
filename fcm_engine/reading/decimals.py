"""Whether 1,234 is about one or about a thousand, column by column."""

import numpy as np

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.grid import CellGrid
from fcm_engine.reading.numbers import COMMA, EITHER, NUMBER, POINT, TEXT

_FLAGS = {"point": POINT, "comma": COMMA}
_OTHER = {"point": "comma", "comma": "point"}


def settle_decimals(grid: CellGrid, rows: np.ndarray, findings: Findings) -> None:
    """Corrects the grid in place. Afterwards EITHER marks a thousands separator."""
    options = findings.options
    if options.decimal and options.decimal == options.thousands:
        raise InputError(Text("The decimal mark and the thousands separator must differ."))
    given = options.decimal or _OTHER.get(options.thousands or "")
    flags = grid.flags.take(rows, axis=1)
    # Cells in text columns, such as section numbers, are no evidence.
    flags[(flags == TEXT).sum(axis=1) > (flags & NUMBER).sum(axis=1)] = 0
    marks = flags & (POINT | COMMA | EITHER)
    sure = {name: (marks == flag).sum(axis=1) for name, flag in _FLAGS.items()}
    decimal = given or _usual_mark(grid, rows, marks, sure, findings)
    groups = set(grid.group_marks)
    for name, flag in _FLAGS.items():
        own, other = sure[name], sure[_OTHER[name]]
        is_decimal = np.where((own == other) | bool(given), name == decimal, own > other)
        is_decimal |= options.thousands not in (None, name)
        for column in np.flatnonzero(~is_decimal & (marks == flag | EITHER).any(axis=1)):
            grouped = rows[marks[column] == flag | EITHER]
            grid.values[column, grouped] = np.rint(grid.values[column, grouped] * 1000)
            grid.flags[column, grouped] ^= flag
            groups.add(name)
        if given == _OTHER[name]:
            columns, places = np.nonzero(marks & (flag | EITHER) == flag)
            grid.values[columns, rows[places]] = np.nan
            grid.flags[columns, rows[places]] = TEXT
    thousands = min(groups - {decimal}, default="none")
    findings.detected.update(decimal=decimal, thousands=thousands)
    if not given and sure["comma"].any():
        findings.inform(
            "decimal", Text("Commas in numbers such as 1,5 were read as decimal marks.")
        )
    if not given and not options.thousands and thousands in _FLAGS:
        text = Text(
            "Numbers such as {example} were read as thousands.",
            example="1,234" if thousands == "comma" else "1.234",
        )
        findings.inform("thousands", text, Text("Read them as decimals"), thousands="none")


def _usual_mark(
    grid: CellGrid,
    rows: np.ndarray,
    marks: np.ndarray,
    sure: dict[str, np.ndarray],
    findings: Findings,
) -> str:
    if sure["point"].any() or sure["comma"].any():
        return max(sure, key=lambda name: sure[name].sum())
    # Semicolons come from places that write 1.234 for a thousand; elsewhere it is a decimal.
    has_semicolons = findings.detected.get("separator") == "semicolon"
    in_question = ["comma", "point"] if has_semicolons else ["comma"]
    fitted = findings.fitted.reading if findings.fitted else None
    for name in in_question:
        either = marks == _FLAGS[name] | EITHER
        if not either.any():
            continue
        if findings.options.thousands:
            return name
        if fitted and fitted.decimal:
            return fitted.decimal
        column = int(either.any(axis=1).argmax())
        values = grid.values[column, rows]
        # Decimals that keep their zeros, as in 1,200, would not also be written as a bare 950.
        keeps_zeros = (np.rint(values[either[column]] * 1000) % 10 == 0).any()
        if keeps_zeros and ((marks[column] == 0) & (values >= 100) & (values < 1000)).any():
            return _OTHER[name]
        row = int(rows[either[column].argmax()])
        text = Text(
            "“{value}” on line {line} may have a decimal mark or a thousands separator. "
            "Set the decimal option to point or comma.",
            value=grid.cell(column, row),
            line=row + 1,
        )
        findings.doubt("decimal", text, Text("Read it as thousands"), _OTHER[name])
        return name
    is_alike = fitted and fitted.separator == findings.detected.get("separator")
    return (fitted.decimal if fitted and is_alike else None) or "point"
