"""The value of each cell, and flags that say how it is spelled."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# An empty cell has no flag.
NUMBER = 1
POINT = 2  # its decimal mark is a point
COMMA = 4
EITHER = 8  # that mark may separate thousands instead, as in 1,234; the value takes it as decimal
SYMBOL = 16  # it has a percent or currency sign
CODE = 32  # a float loses its spelling: 007, or twenty digits
GAP = 64  # it stands for a value that is not known: n/a, #DIV/0!, <0.01
TEXT = 128

PLAIN_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
# A value that is known only to lie below or above a limit. Chinese laboratories write 0.05L.
BEYOND_LIMIT = (
    r"(?i)^\s*([<>≤≥＜＞]=? ?-?[\d.,]+(e-?\d+)?( ?U)?|\d*\.\d+ ?L|n\.?d\.?|b\.?d\.?l?\.?"
    r"|[<＜]? ?(lod|loq|dl)|[<＜] ?(lloq|lor|mdl|rl)"
    r"|(not|non)[ -]?detect(ed)?|未[检檢]出|[低小]于检出限)\s*$"
)
_GAP_WORDS = (
    r"(?i)^([-+]?(inf|infinity|nan|∞)|n[./]?[ad]\.?|<na>|null|none|nil|missing|unknown|b\.?d\.?l?\.?"
    r"|<? ?(lod|loq|dl)|[-–—?.*/\\_…]+|#n/a|#+|#[a-z/0_]+[!?]|[<>≤≥]=? ?-?[\d.,]+(e-?\d+)?"
    r"|未[检檢]出|未[测測知]|缺[失测測]?|[无無空])$"
)
_BARE_NUMBER = r"^-?\d+(\.\d+)?$"
_SYMBOLS = r"(?:[%‰°元]|(?:US|R|HK|NT|A|C)?\p{Sc}|USD|EUR|GBP|CNY|RMB|CHF)"
_NUMBER_LIKE = rf"^(?:[-+−–(), .'’eEdD\d]|{_SYMBOLS})+$"
_GROUP_MARKS = {"comma": ",", "point": r"\.", "space": " ", "apostrophe": "['’]"}
LONGEST_EXACT = 15  # characters of a whole number


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    """(cells,) whether the pattern is found in each; False for a null."""
    return _mask(pc.match_substring_regex(cells, pattern))


def is_number(flags: np.ndarray) -> np.ndarray:
    """A mask of the same shape as the flags."""
    return flags & NUMBER != 0


def is_coded(seen: np.ndarray) -> np.ndarray:
    """For the flags seen in each column: whether it has codes such as 007, and no fractions."""
    return seen & (CODE | POINT | COMMA) == CODE


def parse_cells(cells: pa.Array, groups_seen: set[str]) -> tuple[np.ndarray, np.ndarray]:
    """Values (NaN where there is none) and flags. Adds thousands separators to `groups_seen`."""
    # A failed cast is slow, so each quick way is first tried on a few cells.
    for parse in (_parse_points, _parse_commas):
        with suppress(pa.ArrowInvalid):
            parse(cells[:16])
            return parse(cells)
    spellings = pc.dictionary_encode(cells.fill_null(""))
    distinct, positions = spellings.dictionary, spellings.indices.to_numpy()
    # A heading or one NA must not send all the ordinary numbers beside it the long way.
    values, flags = _parse_points(pc.if_else(matches(distinct, _BARE_NUMBER), distinct, None))
    others = np.flatnonzero(~is_number(flags))
    values[others], flags[others] = _parse_any(distinct.take(others), groups_seen)
    return values[positions], flags[positions]


def as_numbers(cells: pa.Array, decimal: str | None = None) -> np.ndarray:
    """The values of text cells, NaN for words. `decimal` says how to read 1,234 and 1.234."""
    values, flags = parse_cells(cells, set())
    thousands = EITHER | (POINT if decimal == "comma" else COMMA)
    return np.where(flags & thousands == thousands, np.rint(values * 1000), values)


def as_arrow(cells: pd.Series) -> pa.Array:
    """Numbers or text as one array of text, with nulls for gaps."""
    text = pa.array(cells, from_pandas=True).cast(pa.large_string())
    return text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text


def _mask(answers: pa.Array) -> np.ndarray:
    return answers.fill_null(False).to_numpy(zero_copy_only=False)


def _parse_points(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    values = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    length = pc.binary_length(cells).fill_null(0).to_numpy()
    point = pc.find_substring(cells, ".").fill_null(-1).to_numpy()
    flags = (point >= 0) * np.uint8(POINT) | np.uint8(NUMBER)
    if (three_decimals := (length - point == 4) & (point > 0)).any():
        size = np.abs(values)
        flags |= (three_decimals & (size >= 1) & (size < 1000)) * np.uint8(EITHER)
    if (whole := (point < 0) & (length > 1)).any():
        padded = _mask(pc.starts_with(cells, "0")) & (values == np.floor(values))
        flags |= (whole & (padded | (length > LONGEST_EXACT))) * np.uint8(CODE)
    if (unknown := ~np.isfinite(values)).any():
        flags[unknown] = np.where(length[unknown], GAP, 0)
        values[unknown] = np.nan
    return values, flags


def _parse_commas(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    values, flags = _parse_points(pc.replace_substring(cells, ",", "."))
    flags ^= _mask(pc.match_substring(cells, ",")) * np.uint8(POINT | COMMA)
    return values, flags


def _parse_any(cells: pa.Array, groups_seen: set[str]) -> tuple[np.ndarray, np.ndarray]:
    if not _mask(pc.string_is_ascii(cells)).all():
        # Full-width digits become plain ones, but 10² must not become 102.
        cells = pc.replace_substring_regex(cells, r"\p{No}", "^")
        cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKC"), r"\p{Cf}", "")
    # Spreadsheets keep digits as text with '007 or ="007"; re-saved files end in stray separators.
    cells = pc.utf8_trim_whitespace(pc.utf8_ltrim(pc.utf8_trim(cells, ' ;"'), "'=\""))
    values = np.full(len(cells), np.nan)
    flags = np.full(len(cells), TEXT, np.uint8)
    flags[matches(cells, f"{_GAP_WORDS}|{BEYOND_LIMIT}")] = GAP
    flags[matches(cells, "^[,;]*$")] = 0
    likely = np.flatnonzero(matches(cells, _NUMBER_LIKE))
    if likely.size:
        found, spelled = _parse_spelled(cells.take(likely), groups_seen)
        values[likely] = found
        flags[likely] = np.where(is_number(spelled), spelled, flags[likely])
    return values, flags


def _parse_spelled(cells: pa.Array, groups_seen: set[str]) -> tuple[np.ndarray, np.ndarray]:
    marks = matches(cells, _SYMBOLS) * np.uint8(SYMBOL)
    for pattern, plain in (
        ("[−–]", "-"),
        (r"^\((.+)\)$|^([^-]+)-$", r"-\1\2"),  # accountants' negatives
        (rf"^([-+]?){_SYMBOLS} ?| ?{_SYMBOLS}$", r"\1"),
        (r"^\+|,+$", ""),
        (r"(\d)[dD]([-+]\d)", r"\1e\2"),  # Fortran's exponent
    ):
        cells = _replace(cells, pattern, plain)
    for name, mark in _GROUP_MARKS.items():
        fraction = {"comma": r"\.", "point": ","}.get(name, "[.,]")
        lakhs = r"(,\d\d)*" if name == "comma" else ""
        grouped = matches(cells, rf"^-?[1-9]\d{{0,2}}{lakhs}({mark}\d{{3}})+({fraction}\d*)?$")
        if grouped.any():
            grouped &= ~matches(cells, r"^-?\d+[.,]\d+$")
        if grouped.any():
            groups_seen.add(name)
            cells = pc.if_else(grouped, pc.replace_substring_regex(cells, mark, ""), cells)
            marks |= grouped * np.uint8({"comma": POINT, "point": COMMA}.get(name, 0))
    valid = matches(pc.replace_substring(cells, ",", "."), PLAIN_NUMBER)
    values, flags = _parse_commas(pc.if_else(valid, cells, None))
    return values, flags | marks


def _replace(cells: pa.Array, pattern: str, plain: str) -> pa.Array:
    # Matching is many times faster than replacing.
    found = matches(cells, pattern).any()
    return pc.replace_substring_regex(cells, pattern, plain) if found else cells
