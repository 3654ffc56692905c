"""The compiled entry points. Importing this module compiles them, or loads them from the cache."""

from functools import partial

import numpy as np
from numba import boolean, float64, from_dtype, int32, int64, types, uint8

from fcm_engine.compute import distances, metrics, moves, rules, sums, updates
from fcm_engine.compute.jit import address_of, by_address, entry_point, stage
from fcm_engine.compute.layout import EXTRA, LOOP_STATE, TILE, WEIGHT, MembershipKind, Phase


def _read_only(array: types.Array) -> types.Array:
    """Accepts writable arrays too. Loaded or memory-mapped models are not writable."""
    return array.copy(readonly=True)


def _tuple(*members: types.Type) -> types.Type:
    return types.BaseTuple.from_types(members)


_ANY_MATRIX = _read_only(float64[:, :])
_LINE, _GRID, _STACK = float64[::1], float64[:, ::1], float64[:, :, ::1]
_HARD, _EXPONENTIAL = int(MembershipKind.HARD), int(MembershipKind.EXPONENTIAL)


@entry_point(_ANY_MATRIX, int64[::1], _LINE, _LINE, _STACK)
def pack(
    matrix: np.ndarray, columns: np.ndarray, origin: np.ndarray, unit: np.ndarray, tiles: np.ndarray
) -> None:
    """Fills the tiles with (matrix[:, columns] − origin) / unit, padded with the last row."""
    for t in range(len(tiles)):
        for k in range(len(columns)):
            column, shift, scale = columns[k], origin[k], unit[k]
            for j in range(TILE):
                tiles[t, k, j] = matrix[min(t * TILE + j, len(matrix) - 1), column] - shift
            if scale != 1:
                for j in range(TILE):
                    tiles[t, k, j] /= scale


@stage
def _copy_out(values: np.ndarray, first_row: int, out: np.ndarray) -> None:
    for i in range(out.shape[1]):
        for j in range(min(TILE, len(out) - first_row)):
            out[first_row + j, i] = values[i, j]


_ROWS = _tuple(_STACK, _STACK, boolean)
_GEOMETRY = _tuple(_read_only(_GRID), _read_only(_STACK), _read_only(_LINE))
_RULE = _tuple(int64, float64, float64, _tuple(_read_only(_LINE), float64, float64, float64))
_TOTALS = _tuple(_GRID, _GRID, _GRID, _STACK)
_PER_ROW = _tuple(float64[:, :], float64[:, :], float64[:, :])
_SCAN = (_ROWS, _GEOMETRY, _RULE, _TOTALS, _PER_ROW, _GRID, uint8[::1])
_PROTOTYPES = _tuple(_GRID, _STACK, _LINE)


@entry_point(*_SCAN)
def scan(
    rows: tuple,
    geometry: tuple,
    rule: tuple,
    totals: tuple,
    per_row: tuple,
    scratch: np.ndarray,
    stop_flag: np.ndarray,
) -> None:
    """One pass of any method over some tiles: distances, then memberships, then sums.

    It adds to `totals` and fills `per_row`. An empty array switches its stage off.
    """
    tiles, row_weights, has_gaps = rows  # (tiles, d, TILE), (tiles, 1, TILE)
    centers, factors, offsets = geometry  # (c, d), (c or 1, d, d), (c,)
    kind, m, noise, typicality = rule
    tallies, moments, observed, scatter = totals  # (c + 1, TALLIES), (c, d), (c, d), (c, d, d)
    out_u, out_distances, out_typicalities = per_row  # (n, c) each

    c, d = centers.shape
    lines = c + (noise > 0)
    distance, u = scratch[:lines], scratch[lines : 2 * lines]
    w, t = scratch[2 * lines : 3 * lines], scratch[3 * lines : 4 * lines]
    spare = scratch[4 * lines :]
    first, second, share = spare[:d], spare[d : 2 * d], spare[2 * d :]

    for tile in range(len(tiles)):
        if stop_flag[0]:
            return
        x, weights = tiles[tile], row_weights[tile]

        if has_gaps:
            distances.split_gaps(x, first, second, share)
            distances.partial(first, second, share, centers, distance)
        elif len(factors):
            distances.mahalanobis(x, centers, factors, offsets, first, distance)
        else:
            distances.euclidean(x, centers, distance)
        if noise > 0:
            for j in range(TILE):
                distance[c, j] = noise
        _copy_out(distance, tile * TILE, out_distances)
        if not (len(moments) or len(out_u) or len(out_typicalities)):
            continue

        if kind == _HARD:
            rules.hard(distance, weights, u, w)
        elif kind == _EXPONENTIAL:
            tallies[0, EXTRA] += rules.exponential(distance, m, weights, u, w)
        else:
            rules.fuzzy(distance, m, weights, u, w)
        if len(typicality[0]):  # its γ
            rules.add_typicality(distance, typicality, weights, t, w, tallies)

        _copy_out(u, tile * TILE, out_u)
        _copy_out(t, tile * TILE, out_typicalities)
        if not len(moments):
            continue

        if has_gaps:
            # A row counts in J by its observed share. Only then do centers that are plain
            # weighted means of the observed values minimize J.
            sums.scale_by_row(distance, share)
            sums.add_products(w[:c], second, observed, np.False_)
        sums.add_products(w[:c], first if has_gaps else x, moments, np.False_)
        sums.add_tallies(distance, w, tallies)
        if len(scatter):
            sums.add_masses(u, weights, tallies)
            sums.add_scatter(x, centers, w, first, second, scatter)


update = entry_point(_TOTALS, int64, _read_only(_GRID), _PROTOTYPES, thorough=False)(updates.update)
factorize = entry_point(
    _read_only(_STACK),
    _read_only(_LINE),
    float64,
    _STACK,
    _LINE,
    _STACK,
    uint8[::1],
    thorough=False,
)(metrics.factorize)

_scan, _update, _factorize = map(by_address, (scan, update, factorize))
_VISIT, _ARRIVE, _LEAVE, _OVER = map(int, Phase)
_ADDRESSES, _METRIC = _tuple(int64, int64, int64), _tuple(_STACK, _LINE, _STACK)
_LOOP = _tuple(_GRID, _GRID, _GRID, _LINE, _PROTOTYPES, _PROTOTYPES)


@entry_point(
    _ADDRESSES, from_dtype(LOOP_STATE)[::1], _LOOP, _METRIC, _tuple(*_SCAN), thorough=False
)
def _advance(
    addresses: tuple, states: np.ndarray, loop: tuple, metric: tuple, scan_arguments: tuple
) -> None:
    """The one loop of every center-based method. It goes on until the caller has a part to play.

    That is a pass on several threads, a full trail, an empty cluster, a stop, or the end.
    """
    state, (at_scan, at_update, at_factorize) = states[0], addresses
    # `there` and `updated` view two of the points, and `all_totals` the scan's totals.
    points, trail, system, all_totals, there, updated = loop
    factors, offsets, scratch = metric
    kind, totals, stop_flag = scan_arguments[2][0], scan_arguments[3], scan_arguments[6]
    centers, covariances, priors = there
    while state.phase != _OVER and not stop_flag[0]:
        if state.phase == _VISIT:
            if state.is_parallel:
                return
            shapes = (covariances, priors, state.shrinkage, factors, offsets, scratch, stop_flag)
            _factorize(at_factorize, shapes)
            for k in range(len(all_totals)):
                all_totals[k] = 0.0
            _scan(at_scan, scan_arguments)
            state.phase = _ARRIVE
        elif state.phase == _ARRIVE:
            objective = updates.objective(totals[0], kind)
            if not moves.arrive(state, points, centers.shape, objective, trail):
                state.phase = _VISIT
                continue
            _update(at_update, (totals, kind, centers, updated))
            state.phase, state.has_empty = _LEAVE, False
            for i in range(len(centers)):
                state.has_empty |= state.reseeds and totals[0][i, WEIGHT] == 0
            if state.has_empty or state.steps == len(trail):
                return
        else:
            state.phase = _VISIT if moves.leave(state, points, system) else _OVER


advance = partial(_advance, tuple(map(address_of, (scan, update, factorize))))


@entry_point(_ANY_MATRIX, int32[::1], int32[::1], _LINE, _LINE)
def top_two(
    u: np.ndarray, best: np.ndarray, next_best: np.ndarray, u1: np.ndarray, u2: np.ndarray
) -> None:
    """Each row's two largest memberships and their clusters; of equals, the first comes first."""
    for j in range(len(u)):
        first, second, largest, runner_up = 0, 0, u[j, 0], -1.0
        for i in range(1, u.shape[1]):
            value = u[j, i]
            leads = value > largest
            second = first if leads else i if value > runner_up else second
            first = i if leads else first
            runner_up = max(runner_up, min(largest, value))
            largest = max(largest, value)
        best[j], next_best[j], u1[j], u2[j] = first, second, largest, max(runner_up, 0.0)
