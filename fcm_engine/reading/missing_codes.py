"""Numbers such as -999 that stand for a gap."""

import numpy as np

from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.table import Table

_NINES = (99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 999999, 9999999)
_USUAL = {*_NINES, *(-code for code in _NINES)} - {99.9, 99.99}  # these are real percentages
_USUAL |= {-9, -99, -200, -888, -8888, -999.25, -9900, -32767, -32768}
_FILL_VALUE = 1e20  # GSLIB, rasters and netCDF fill gaps with absurd numbers


def find_missing_codes(
    values: np.ndarray, numeric: np.ndarray, names: list[str], findings: Findings
) -> dict[int, np.ndarray]:
    """For each column (first axis of `values`) that has codes, the rows that hold one."""
    given = findings.reading.missing_codes  # by the user, or by the file's own header
    if given == () or not values.size:
        return {}
    if given is None:
        codes = _detect(values, numeric, names, findings)
        if findings.fitted:
            codes = _outside_fitted(findings.fitted, codes, numeric, names)
    else:
        codes = {int(place): list(given) for place in np.flatnonzero(numeric)}
    found = {}
    for place, own in codes.items():
        findings.monitor.check()
        if (is_code := np.isin(values[place], own)).any():
            found[place] = is_code
    used = sorted({code for place in found for code in codes[place]})
    findings.detected["missing_codes"] = used
    if found:
        text = Text(
            "{codes} was read as a missing-value code: {n:# gap|# gaps} in {columns}.",
            codes=[f"{code:.15g}" for code in used],
            n=sum(int(rows.sum()) for rows in found.values()),
            columns=[names[place] for place in found],
        )
        findings.inform("missing_codes", text, Text("Keep them as numbers"), missing_codes=())
    return found


def _outside_fitted(
    fitted: Table, detected: dict[int, list[float]], numeric: np.ndarray, names: list[str]
) -> dict[int, list[float]]:
    """In new rows, a code is a gap in each column where it lies outside the fitted values."""
    known = set(fitted.reading.missing_codes or ()).union(*detected.values())
    columns, codes = fitted.matching(names) if known else {}, {}
    for place, name in enumerate(names):
        if numeric[place] and name in columns and fitted.is_number(columns[name]):
            low, high = fitted.frame[columns[name]].agg(["min", "max"])
            codes[place] = [code for code in known if not low <= code <= high]
    return codes


def _detect(
    values: np.ndarray, numeric: np.ndarray, names: list[str], findings: Findings
) -> dict[int, list[float]]:
    """A code must be far out in one column; then it counts wherever it stands apart."""
    apart: dict[int, list[float]] = {}
    counts: dict[float, int] = {}
    far: dict[float, int] = {}
    for place in map(int, np.flatnonzero(numeric & _may_have_codes(values))):
        findings.monitor.check()
        distinct, repeats = np.unique(values[place][~np.isnan(values[place])], return_counts=True)
        ordinary = np.flatnonzero(~_is_usual(distinct))
        first, stop = (ordinary[0], ordinary[-1] + 1) if ordinary.size else (0, 0)
        others = distinct[first:stop]
        for end in (*range(first), *range(stop, len(distinct))):
            code = float(distinct[end])
            is_apart, is_far = _distance(code, others)
            if is_apart:
                apart.setdefault(place, []).append(code)
                counts[code] = counts.get(code, 0) + int(repeats[end])
            if is_far:
                far.setdefault(code, place)
    accepted = {code for code in far if counts[code] > 1 or code <= -_FILL_VALUE}
    if findings.fitted:
        accepted |= far.keys() & set(findings.fitted.reading.missing_codes or ())
    for code in sorted(far.keys() - accepted):
        text = Text(
            "{code} occurs once in {column}, far from the other values. It may stand for a gap.",
            code=f"{code:.15g}",
            column=names[far[code]],
        )
        findings.warn("lone_code", text, Text("Read it as a gap"), missing_codes=(*accepted, code))
    return {place: [code for code in own if code in accepted] for place, own in apart.items()}


def _may_have_codes(values: np.ndarray) -> np.ndarray:
    """Spares most columns a sort, also row numbers that end in 999999."""
    low, high = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
    is_high = _is_usual(high)
    sample = values[is_high, :: max(1, values.shape[1] // 100)]
    is_high[is_high] = ~((sample > high[is_high, None] / 2) & ~_is_usual(sample)).any(axis=1)
    return _is_usual(low) | is_high


def _is_usual(values: np.ndarray) -> np.ndarray:
    return np.isin(values, list(_USUAL)) | (np.abs(values) >= _FILL_VALUE)


def _distance(code: float, others: np.ndarray) -> tuple[bool, bool]:
    """Whether a code stands apart from a column's other distinct values, and whether far."""
    if not others.size:
        return code < 0, False
    low, high = float(others[0]), float(others[-1])
    gap, spread = max(low - code, code - high), high - low
    if code > 0:
        is_far = gap > 5 * max(spread, abs(high)) and (code in _USUAL or gap > 1e12 * abs(high))
        return is_far, is_far
    # Evenly spaced levels such as -200, 0, 200 are not codes.
    is_only_negative = low >= 0 and len(others) >= 5 and gap > 5 * spread / len(others)
    if code == -9:  # also an ordinary temperature or score
        return low >= 0, is_only_negative and len(others) >= 20
    is_far = is_only_negative or gap > 2 * max(spread, -low)
    is_far &= code in _USUAL or gap > 1e12 * abs(low)
    return is_far or (code in _USUAL and (low >= 0 or gap > spread / 2)), is_far
