"""The formulas in plain NumPy, slow and easy to read, to hold the engine against."""

import numpy as np
from scipy.special import softmax


def squared_distances(points, centers):
    """(n, c). With gaps: over the observed columns, scaled up to all."""
    return np.nanmean((points[:, None] - centers) ** 2, axis=2) * points.shape[1]


def memberships(distances, m):
    return softmax(-np.log(distances) / (m - 1), axis=1)


def weighted_means(points, pull):
    return pull.T @ np.nan_to_num(points) / (pull.T @ ~np.isnan(points))


def scatter(points, centers, pull):
    differences = points[:, None] - centers
    return np.einsum("ji,jik,jil->ikl", pull, differences, differences)


def metric_distances(points, centers, metrics):
    differences = points[:, None] - centers
    return np.einsum("jik,ikl,jil->ji", differences, metrics, differences)


def shrunk_metric(covariance, g):
    def shrunk(matrix):
        return (1 - g) * matrix + g * np.trace(matrix) / len(matrix) * np.eye(len(matrix))

    inner = shrunk(covariance)
    return shrunk(np.linalg.det(inner) ** (1 / len(inner)) * np.linalg.inv(inner))


def z_scores(points):
    return (points - points.mean(axis=0)) / points.std(axis=0)
