"""The value of a parsed formula on a table.

There are no loops, every number is a float, and the length is limited, so the work is at most a few
hundred passes over the rows. A condition is a column of 1, 0 and gaps.
"""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import check_stop
from fcm_engine.core.wording import Text
from fcm_engine.reading.table import TEXT_DTYPE, Table, holds_numbers, not_numbers
from fcm_engine.steps.cells import as_text

Value = Any  # a float or an array of floats; a string or a Series of strings

_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
}
_COMPARISONS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_OF_A_NUMBER: dict[str, Callable[..., Any]] = {
    **{"abs": np.abs, "sqrt": np.sqrt, "exp": np.exp, "floor": np.floor, "ceil": np.ceil},
    **{"ln": np.log, "log": np.log, "log2": np.log2, "log10": np.log10, "log1p": np.log1p},
    **{"sin": np.sin, "cos": np.cos, "tan": np.tan},
}
# Of one column, these go down its rows; of several values, across them. Both pass over gaps.
_SUMMARIES = {name: name for name in ("min", "max", "sum", "mean", "median")} | {"sd": "std"}
_ARGUMENTS = dict.fromkeys(_OF_A_NUMBER, (1,)) | {
    "round": (1, 2),
    "if": (3,),
    "missing": (1,),
    "contains": (2,),
}
FUNCTIONS = (*_ARGUMENTS, *_SUMMARIES)


class Evaluation:
    """Walks a tree of placeholders, and raises `SyntaxError` at what the language lacks."""

    def __init__(
        self,
        names: Mapping[str, str],
        constants: Mapping[str, Value],
        table: Table,
        fitted: Table | None,
    ) -> None:
        self._names, self._constants, self._table = names, constants, table
        self._fitted = self if fitted is None else Evaluation(names, constants, fitted, None)

    def cells(self, node: ast.expr) -> pd.Series:
        """A number or a text for each row."""
        return self._as_series(self._value(node))

    def _value(self, node: ast.expr) -> Value:
        check_stop()
        match node:
            case ast.Name(id=name) if name in self._constants:
                return self._constants[name]
            case ast.Name(id=name):
                cells = self._table.frame[self._table.find(self._names[name])]
                return cells.to_numpy(np.float64) if holds_numbers(cells) else cells
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign):
                return self._number(node.operand) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.UnaryOp(op=ast.Not()):
                return 1 - self._truth(node.operand)
            case ast.BinOp(op=sign) if type(sign) in _ARITHMETIC:
                left, right = self._number(node.left), self._number(node.right)
                result = _ARITHMETIC[type(sign)](left, right)
                # Anything to the power of 0 is 1, but a gap must stay a gap.
                return _finite(result + 0 * left * right if isinstance(sign, ast.Pow) else result)
            case ast.BoolOp(op=sign):
                join = _both if isinstance(sign, ast.And) else _either
                return reduce(join, map(self._truth, node.values))
            case ast.Compare():
                return reduce(_both, self._comparisons(node))
            case ast.Call(func=ast.Name(id=name), keywords=[]) if name.startswith("f_"):
                return self._call(name.removeprefix("f_"), node.args)
        raise SyntaxError

    def _number(self, node: ast.expr) -> Value:
        if not _is_text(value := self._value(node)):
            return value
        if isinstance(value, pd.Series) and isinstance(node, ast.Name):
            raise not_numbers(value.name)
        raise InputError(
            Text("A text stands where a number is needed. A column's name goes in `backticks`.")
        )

    def _truth(self, node: ast.expr) -> Value:
        return np.sign(np.abs(self._number(node)))

    def _comparisons(self, node: ast.Compare) -> Iterator[Value]:
        left = self._value(node.left)
        for sign, other in zip(node.ops, node.comparators, strict=True):
            if isinstance(sign, ast.In | ast.NotIn):
                items = other.elts if isinstance(other, ast.Tuple | ast.List) else [other]
                matches = (_compared(operator.eq, left, self._value(item)) for item in items)
                found = reduce(_either, matches, np.float64(0))
                yield found if isinstance(sign, ast.In) else 1 - found
            else:
                right = self._value(other)
                yield _compared(_COMPARISONS[type(sign)], left, right)
                left = right

    def _call(self, name: str, nodes: list[ast.expr]) -> Value:
        if not nodes or len(nodes) not in _ARGUMENTS.get(name, (len(nodes),)):
            raise InputError(
                Text("“{name}” cannot take {n:# value|# values}.", name=name, n=len(nodes))
            )
        if name in _OF_A_NUMBER:
            return _finite(_OF_A_NUMBER[name](self._number(nodes[0])))
        if name in _SUMMARIES:
            return _finite(self._summary(_SUMMARIES[name], nodes))
        if name == "round":
            factor = 10 ** np.floor(self._number(nodes[1])) if nodes[1:] else 1
            scaled = self._number(nodes[0]) * factor
            return _finite(np.trunc(scaled + np.copysign(0.5, scaled)) / factor)  # as Excel does
        if name == "missing":
            return np.asarray(pd.isna(self._value(nodes[0])), np.float64)[()]
        if name == "contains":
            cells, part = as_text(self.cells(nodes[0])), self._value(nodes[1])
            if not isinstance(part, str):
                raise SyntaxError
            return np.where(cells.isna(), np.nan, cells.str.contains(part, regex=False))
        return self._choice(*nodes)

    def _summary(self, method: str, nodes: list[ast.expr]) -> Value:
        if len(nodes) == 1:
            cells = pd.Series(self._fitted._number(nodes[0]), self._fitted._table.frame.index)
            return np.float64(getattr(cells, method)())
        values = pd.DataFrame(dict(enumerate(map(self._number, nodes))), self._table.frame.index)
        return getattr(values, method)(axis=1).where(values.notna().any(axis=1)).to_numpy()

    def _choice(self, condition: ast.expr, yes: ast.expr, no: ast.expr) -> Value:
        truth = np.broadcast_to(self._truth(condition), len(self._table.frame))
        first, second = self._value(yes), self._value(no)
        if _is_text(first) or _is_text(second):
            first, second = as_text(self._as_series(first)), as_text(self._as_series(second))
            return first.where(truth == 1, second).mask(np.isnan(truth))
        return np.where(np.isnan(truth), np.nan, np.where(truth == 1, first, second))

    def _as_series(self, value: Value) -> pd.Series:
        dtype = TEXT_DTYPE if _is_text(value) else np.float64
        return pd.Series(value, self._table.frame.index, dtype)


def _is_text(value: Value) -> bool:
    return isinstance(value, str | pd.Series)


def _finite(value: Value) -> Value:
    return np.where(np.isinf(value), np.nan, value)[()]


def _compared(compare: Callable[..., Any], left: Value, right: Value) -> Value:
    if isinstance(left, str) and not isinstance(right, pd.Series):
        left = _as_number(left)
    if isinstance(right, str) and not _is_text(left):
        right = _as_number(right)
    if _is_text(left) != _is_text(right):
        column = left if _is_text(left) else right
        raise InputError(
            Text(
                'Column “{column}” holds text. Compare it with a text in "quotes".',
                column=column.name or "",
            )
        )
    return np.where(pd.isna(left) | pd.isna(right), np.nan, compare(left, right))[()]


def _as_number(text: str) -> Value:
    """A code such as "007" may be typed in quotes. A name in quotes is a slip, not a text."""
    try:
        return np.float64(text)
    except ValueError:
        raise InputError(
            Text(
                "“{text}” is compared as a text, but not with a column of text. A column's name "
                "goes in `backticks`.",
                text=text,
            )
        ) from None


def _both(first: Value, second: Value) -> Value:
    """False if either is, even beside a gap."""
    return np.where((first == 0) | (second == 0), 0.0, first * second)[()]


def _either(first: Value, second: Value) -> Value:
    return 1 - _both(1 - first, 1 - second)
