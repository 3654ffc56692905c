"""Formulas over a table's columns. They are parsed and walked, and never run as code."""

import ast
import re
import unicodedata
from collections.abc import Collection

import numpy as np
import pandas as pd

from fcm_engine.core.notices import InputError
from fcm_engine.core.options import Kind
from fcm_engine.core.wording import Text, listed
from fcm_engine.reading.table import Table
from fcm_engine.steps.evaluation import FUNCTIONS, Evaluation, Value

MOST_TOKENS = 400
NAME = r"[^\W\d][\w.]*"
_TOKEN = re.compile(
    r"""\s*(?:`(?P<quoted>(?:[^`]|``)+)`
    |(?P<text>"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’)
    |(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)
    |(?P<name>"""
    + NAME
    + r""")(?P<call>\s*[(（])?
    |(?P<sign>[<>=!＜＞＝！][=＝]|<>|\*\*|&&|\|\||\S))""",
    re.VERBOSE,
)
_SIGNS = {
    **{sign: sign for sign in ("+", "-", "*", "/", "%", "**", "(", ")", "[", "]", ",")},
    **{sign: sign for sign in ("<", "<=", ">", ">=", "==", "!=")},
    **{"^": "**", "×": "*", "÷": "/", "−": "-", "=": "==", "<>": "!=", "≠": "!="},
    **{"≤": "<=", "≥": ">=", "&": "and", "&&": "and", "|": "or", "||": "or", "!": "not"},
}
_WORDS = ("and", "or", "not", "in")


class FormulaText(Kind):
    """An option that holds a formula."""


def quoted(column: str) -> str:
    """A column's name as a formula spells it."""
    is_plain = re.fullmatch(NAME, column) and column.lower() not in _WORDS
    return column if is_plain else f"`{column.replace('`', '``')}`"


class Formula:
    """A parsed formula. Names and constants are set aside first, so any name is allowed."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        # Both by the placeholder that stands for each in the tree.
        self._names: dict[str, str] = {}
        self._constants: dict[str, Value] = {}
        words: list[str] = []
        for token in _TOKEN.finditer(self.text):
            if len(words) == MOST_TOKENS:
                raise InputError(
                    Text("A formula can have at most {most} names and signs.", most=MOST_TOKENS)
                )
            words.append(self._word(token, f"v{len(words)}"))
        try:
            self._tree = ast.parse(" ".join(words), mode="eval").body
        except SyntaxError, RecursionError, MemoryError:
            raise self._unreadable() from None

    @property
    def columns(self) -> list[str]:
        """The columns that it names."""
        return list(dict.fromkeys(self._names.values()))

    def mentions(self, table: Table, column: str, numbers: Collection[float]) -> bool:
        """Whether it names the table's column, and one of the numbers with either sign."""
        typed = {value for value in self._constants.values() if not isinstance(value, str)}
        is_named = column in table.matching(self.columns).values()
        return is_named and not typed.isdisjoint(map(abs, numbers))

    def values(self, table: Table, fitted: Table | None = None) -> pd.Series:
        """A number or a text for each row. Summaries of a column are those of `fitted`."""
        try:
            with np.errstate(all="ignore"):
                return Evaluation(self._names, self._constants, table, fitted).cells(self._tree)
        except SyntaxError, RecursionError:
            raise self._unreadable() from None

    def _word(self, token: re.Match[str], placeholder: str) -> str:
        name = token["name"]
        if name and name.lower() in _WORDS:
            return f"{name.lower()} (" if token["call"] else name.lower()
        if token["call"]:
            if name.lower() not in FUNCTIONS:
                raise InputError(
                    Text(
                        "There is no function “{name}”. A column's name with brackets goes in "
                        "`backticks`. The functions are: {functions}.",
                        name=name,
                        functions=listed(FUNCTIONS),
                    )
                )
            return f"f_{name.lower()} ("
        if token["sign"]:
            if (sign := _SIGNS.get(unicodedata.normalize("NFKC", token["sign"]))) is None:
                raise self._unreadable()
            return sign
        if token["text"]:
            self._constants[placeholder] = token["text"][1:-1]
        elif token["number"]:
            self._constants[placeholder] = np.float64(float(token["number"]))
        else:
            self._names[placeholder] = name or token["quoted"].replace("``", "`")
        return placeholder

    def _unreadable(self) -> InputError:
        """The error for anything that is not part of the language."""
        return InputError(
            Text(
                "“{formula}” cannot be read as a formula. A name with spaces or signs goes in "
                '`backticks`, a text in "quotes", and decimals take a point.',
                formula=self.text[:200],
            )
        )
