"""Random tables that resemble a given one, but have no clusters."""

import numpy as np

from fcm_engine.core.threads import check_stop

_MODES_TRIED = 15


def rounding_steps(points: np.ndarray) -> np.ndarray:
    """(d,) the least difference between two values in each column of `points` (n, d), or 0."""
    spacings = np.diff(np.sort(points, axis=0), axis=0)
    span = np.nansum(spacings, axis=0)
    is_step = spacings > 1e-10 * span
    steps = np.minimum(np.min(spacings, axis=0, where=is_step, initial=np.inf), span)
    # Three uneven values are a yes/no column whose gaps were filled with its share.
    return np.where((is_step.sum(axis=0) == 2) & (steps < 0.499 * span), span, steps)


def without_ties(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Spreads each rounded value over its step, or every level of a rating would be a cluster."""
    return points + rounding_steps(points) * rng.uniform(-0.5, 0.5, points.shape)


class References:
    """Random tables with the shape and the correlations of the z-scores `points` (n, d)."""

    def __init__(self, points: np.ndarray) -> None:
        from scipy.special import ndtri

        self._shape, ranks = points.shape, points.argsort(axis=0).argsort(axis=0)
        self._linear = _Correlations(points)
        self._by_rank = _Correlations(ndtri((ranks + 0.5) / len(points)))
        one_peaked = np.column_stack([_with_one_peak(one) for one in np.sort(points, axis=0).T])
        self._one_peaked = one_peaked / one_peaked.std(axis=0)
        self.kinds = (self._uniform, self._gaussian, self._with_own_tails)

    def _uniform(self, rng: np.random.Generator) -> np.ndarray:
        return self._linear.imposed_on(rng.uniform(-(3**0.5), 3**0.5, self._shape))

    def _gaussian(self, rng: np.random.Generator) -> np.ndarray:
        return self._linear.imposed_on(rng.normal(size=self._shape))

    def _with_own_tails(self, rng: np.random.Generator) -> np.ndarray:
        order = self._by_rank.imposed_on(rng.normal(size=self._shape)).argsort(axis=0)
        table = np.empty(self._shape)
        np.put_along_axis(table, order, self._one_peaked, axis=0)
        return table


class _Correlations:
    def __init__(self, scores: np.ndarray) -> None:
        _, self._roots, self._axes = np.linalg.svd(scores / len(scores) ** 0.5, full_matrices=False)

    def imposed_on(self, noise: np.ndarray) -> np.ndarray:
        """Times the symmetric root of the correlation matrix."""
        return noise @ self._axes.T * self._roots @ self._axes


def _with_one_peak(ordered: np.ndarray) -> np.ndarray:
    """The nearest sorted values whose spacings only grow away from one mode: valleys fill up."""
    from scipy.optimize import isotonic_regression

    check_stop()
    spacings, places = np.diff(ordered), np.arange(len(ordered) - 1)
    modes = np.unique(np.linspace(1, len(spacings) - 1, _MODES_TRIED).astype(int))[:, None]
    outward = np.where(places < modes, modes - 1 - places, places)  # (modes, n − 1)
    # Each side of each mode is lifted above all before it, so that one regression fits them all.
    sides = 2 * np.arange(len(modes))[:, None] + (places >= modes)
    lifts = sides * spacings.max()
    fitted = isotonic_regression((spacings[outward] + lifts).ravel()).x.reshape(lifts.shape) - lifts
    steps = np.take_along_axis(fitted, outward, axis=1)
    candidates = np.column_stack([np.full(len(modes), ordered[0]), steps]).cumsum(axis=1)
    return candidates[np.abs(candidates - ordered).sum(axis=1).argmin()]
