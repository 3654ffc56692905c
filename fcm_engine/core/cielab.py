"""Between sRGB and CIELAB, in which equal distances look about equally different."""

import numpy as np

from fcm_engine.core.threads import parallel_map, row_spans, single_threaded_blas

_TO_XYZ = np.array(
    [
        [0.4124564, 0.3575761, 0.1804375],
        [0.2126729, 0.7151522, 0.0721750],
        [0.0193339, 0.1191920, 0.9503041],
    ]
)
_TO_XYZ /= _TO_XYZ.sum(axis=1, keepdims=True)  # relative to white, which is D65
_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])
_KNEE = 6 / 29
_AT_BLACK = 4 / 29


@single_threaded_blas()
def to_lab(colors: np.ndarray, white: int) -> np.ndarray:
    """(3, n) L*, a* and b* from red, green and blue (n, 3), whole numbers from 0 to `white`."""
    shares = np.arange(white + 1) / white
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    linear, to_xyz, mixing = (part.astype(np.float32) for part in (linear, _TO_XYZ, _TO_LAB))
    lab = np.empty((3, len(colors)), np.float32)

    def convert(span: slice) -> None:
        xyz = to_xyz @ linear.take(colors[span]).T
        is_dark, roots = xyz <= _KNEE**3, np.cbrt(xyz) - _AT_BLACK
        np.multiply(xyz, 1 / (3 * _KNEE**2), out=roots, where=is_dark)
        # Rounded, so that a color has one value wherever it stands in a block.
        np.round(mixing @ roots, 2, out=lab[:, span])

    parallel_map(convert, row_spans(len(colors), 6))
    return lab


def to_rgb(lab: np.ndarray) -> np.ndarray:
    """(n, 3) red, green and blue from 0 to 1, from L*, a* and b* (n, 3)."""
    roots = np.linalg.solve(_TO_LAB, lab.T)
    xyz = np.where(roots > _KNEE - _AT_BLACK, (roots + _AT_BLACK) ** 3, roots * 3 * _KNEE**2)
    linear = np.linalg.solve(_TO_XYZ, xyz).T.clip(0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
