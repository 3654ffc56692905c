"""Generated tables with known answers, for the tests and for benchmarks/quality.py.

Unless it says otherwise, a generator returns the rows and each row's true cluster.
"""

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from scipy.stats import special_ortho_group

from fcm_engine import table_from_frame

CLUSTER_KINDS = ("round", "unequal", "elongated")
OUTLIER_KINDS = ("near", "very far", "one-sided", "one column")


def as_table(points, **other_columns):
    names = [f"v{k}" for k in range(points.shape[1])]
    return table_from_frame(pd.DataFrame(points, columns=names).assign(**other_columns))


def spaced_centers(rng, c, d, gap):
    """Random centers, at least `gap` apart in a box that is no larger than that needs."""
    side = gap * c ** (1 / d)
    while True:
        centers = rng.uniform(0, side, (c, d))
        if c == 1 or pdist(centers).min() >= gap:
            return centers
        side *= 1.003


def around(rng, centers, sizes, spreads=1.0):
    labels = np.repeat(np.arange(len(centers)), sizes)
    spreads = np.broadcast_to(spreads, len(centers))[labels, None]
    return centers[labels] + spreads * rng.normal(size=(len(labels), centers.shape[1])), labels


def blobs(rng, c=3, d=2, size=50, gap=8.0):
    return around(rng, spaced_centers(rng, c, d, gap), size)


def clusters_of_kind(rng, kind, c, d, gap=6.0):
    """Centers lie at least `gap` apart, in units of a round cluster's standard deviation."""
    centers = spaced_centers(rng, c, d, gap)
    if kind == "round":
        return around(rng, centers, 80)
    if kind == "unequal":
        return around(rng, centers, rng.integers(30, 200, c), rng.uniform(0.5, 1.2, c))
    noise, labels = around(rng, np.zeros((c, d)), 100)
    axes = np.array([1.8] + [0.45] * (d - 1))
    turns = np.array([special_ortho_group.rvs(d, random_state=rng) for _ in range(c)])
    return centers[labels] + np.einsum("jk,jkl->jl", noise * axes, turns[labels]), labels


def grid(rng, side, size=40):
    centers = 6.0 * np.indices((side, side)).reshape(2, -1).T
    return around(rng, centers, size)


def large_with_small_clusters(rng, rows=60_000, d=5):
    sizes = [rows // 4] * 4 + [rows // 200] * 3
    centers = spaced_centers(rng, len(sizes), d, 10)
    centers[4:] *= 4
    return around(rng, centers, sizes)


def growth_lines(rng, c, d, size=50):
    """Like animals of a few kinds at all ages: size drives every column, shape tells the kind."""
    shapes = 1 + 0.07 * spaced_centers(rng, c, d, 1.6)
    labels = np.repeat(np.arange(c), size)
    ages = rng.normal(10, 2, (len(labels), 1))
    return ages * shapes[labels] + rng.normal(0, 0.13, (len(labels), d)), labels


def layers(rng, c, size):
    """Stacked in the last of three columns. As z-scores they are thin, and FCM cuts across them."""
    labels = np.arange(c * size) % c
    return rng.normal(size=(c * size, 3)) + np.outer(labels, [0, 0, 6]), labels


def wide_and_tight(rng, d=2):
    centers = np.zeros((2, d))
    direction = rng.normal(size=d)
    centers[1] = direction / np.linalg.norm(direction) * rng.uniform(9, 11)
    return around(rng, centers, [rng.integers(400, 900), rng.integers(50, 120)], [3, 0.4])


def outliers_for(rng, points, kind, share=0.06):
    """Only the added rows."""
    shape = (round(share * len(points)), points.shape[1])
    low, high = points.min(axis=0), points.max(axis=0)
    middle, width = (low + high) / 2, high - low
    if kind == "near":
        return middle + width * rng.uniform(-1, 1, shape)
    if kind == "very far":
        return middle + width * 10 ** rng.uniform(1, 4) * rng.uniform(-1, 1, shape)
    if kind == "one-sided":
        return high + width * 10 ** rng.uniform(-0.3, 2) * rng.uniform(0.5, 1.5, shape)
    rows = points[rng.choice(len(points), shape[0])]
    rows[:, 0] += width[0] * 10 ** rng.uniform(0.3, 3) * rng.uniform(0.5, 1.5, shape[0])
    return rows


def with_gaps(rng, points, share=0.2):
    """Only the rows; each keeps at least one value."""
    gaps = rng.random(points.shape) < share
    gaps[gaps.all(axis=1), 0] = False
    return np.where(gaps, np.nan, points)


# Each takes a generator and a shape, and returns rows without clusters.
STRUCTURELESS = {
    "uniform": lambda rng, shape: rng.random(shape),
    "Gaussian": lambda rng, shape: rng.normal(size=shape),
    "correlated": lambda rng, shape: rng.normal(size=shape) @ rng.normal(size=(shape[1],) * 2),
    "skewed": lambda rng, shape: rng.lognormal(0, rng.uniform(0.3, 1, shape[1]), shape),
    "skewed, correlated": lambda rng, shape: np.exp(
        0.5 * (rng.normal(size=shape) + rng.normal(size=(shape[0], 1)))
    ),
    "heavy-tailed": lambda rng, shape: rng.standard_t(4, shape),
    "ratings 1 to 5": lambda rng, shape: rng.integers(1, 6, shape).astype(float),
    "counts": lambda rng, shape: rng.poisson(rng.uniform(1, 6, shape[1]), shape).astype(float),
}
