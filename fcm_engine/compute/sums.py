"""What a tile adds to the small sums from which the next centers and covariances follow."""

import math

import numpy as np

from fcm_engine.compute.jit import stage
from fcm_engine.compute.layout import BAND, ERROR, MASS, TILE, WEIGHT
from fcm_engine.compute.simd import (
    NARROW,
    WIDE,
    fill,
    fill_narrow,
    load,
    load_narrow,
    prefetch,
    store,
    total,
)


@stage
def add_products(left: np.ndarray, right: np.ndarray, out: np.ndarray, lower: bool) -> None:
    """out += left @ right.T; with `lower`, only the lower triangle is to be relied on.

    Blocks of 2 × 5 sums stay in registers. Blocks at an edge repeat their last line.
    """
    last_k = len(right) - 1
    # Meanwhile, the second half of the next narrow tile is fetched; see `distances.euclidean`.
    ahead = right.size * 3 // 2
    stride = math.ceil(5 * NARROW / (len(left) + len(left) % 2)) if len(right) <= BAND else 0
    # Of a large `left`, a few lines at a time stay in the fastest cache, as do their sums.
    band_lines = len(left) if len(left) <= BAND else 20
    for band in range(0, len(left), band_lines):
        band_end = min(band + band_lines, len(left))
        last_i = band_end - 1
        for k in range(0, band_end if lower else len(right), 5):
            k1, k2 = min(k + 1, last_k), min(k + 2, last_k)
            k3, k4 = min(k + 3, last_k), min(k + 4, last_k)
            for i in range(max(k, band) if lower else band, band_end, 2):
                i1 = min(i + 1, last_i)
                a0 = a1 = a2 = a3 = a4 = b0 = b1 = b2 = b3 = b4 = fill_narrow(0.0)
                for j in range(0, TILE, NARROW):
                    prefetch(right, ahead)
                    ahead += stride
                    a, b = load_narrow(left, i, j), load_narrow(left, i1, j)
                    x = load_narrow(right, k, j)
                    a0, b0 = a0 + a * x, b0 + b * x
                    x = load_narrow(right, k1, j)
                    a1, b1 = a1 + a * x, b1 + b * x
                    x = load_narrow(right, k2, j)
                    a2, b2 = a2 + a * x, b2 + b * x
                    x = load_narrow(right, k3, j)
                    a3, b3 = a3 + a * x, b3 + b * x
                    x = load_narrow(right, k4, j)
                    a4, b4 = a4 + a * x, b4 + b * x
                upper_sums = (total(a0), total(a1), total(a2), total(a3), total(a4))
                lower_sums = (total(b0), total(b1), total(b2), total(b3), total(b4))
                for offset in range(5):
                    if k + offset <= last_k:
                        out[i, k + offset] += upper_sums[offset]
                        if i < last_i:
                            out[i1, k + offset] += lower_sums[offset]


@stage
def add_tallies(distances: np.ndarray, w: np.ndarray, out: np.ndarray) -> None:
    """Σ w and Σ w·D of each cluster."""
    for i in range(len(w)):
        weight = error = fill(0.0)
        for j in range(0, TILE, WIDE):
            pull = load(w, i, j)
            weight += pull
            error += pull * load(distances, i, j)
        out[i, WEIGHT] += total(weight)
        out[i, ERROR] += total(error)


@stage
def add_masses(u: np.ndarray, weights: np.ndarray, out: np.ndarray) -> None:
    """Σ u of each cluster."""
    for i in range(len(u)):
        mass = fill(0.0)
        for j in range(0, TILE, WIDE):
            mass += load(u, i, j) * load(weights, 0, j)
        out[i, MASS] += total(mass)


@stage
def add_scatter(
    x: np.ndarray,
    centers: np.ndarray,
    w: np.ndarray,
    differences: np.ndarray,
    roots: np.ndarray,
    out: np.ndarray,
) -> None:
    """The lower triangle of Σ w (x − v)(x − v)' for each cluster.

    With √w in both factors, one array of `differences` serves for the two.
    """
    for i in range(len(centers)):
        for j in range(TILE):
            roots[0, j] = math.sqrt(w[i, j])
        for j in range(0, TILE, WIDE):
            root = load(roots, 0, j)
            for k in range(len(x)):
                store(differences, k, j, (load(x, k, j) - centers[i, k]) * root)
        add_products(differences, differences, out[i], np.True_)  # `True` would compile it anew


@stage
def scale_by_row(values: np.ndarray, factors: np.ndarray) -> None:
    for i in range(len(values)):
        for j in range(0, TILE, WIDE):
            store(values, i, j, load(values, i, j) * load(factors, 0, j))
