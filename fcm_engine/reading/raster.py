"""What a table knows when its rows are the cells of a grid, as a picture's pixels are."""

from dataclasses import dataclass, replace

import numpy as np

from fcm_engine.core import memory
from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text

MAX_PIXELS = 80_000_000
_BYTES_PER_PIXEL = 32  # while it is decoded, and in the table's columns


@dataclass(frozen=True, eq=False)
class Decoded:
    """What a picture's file holds."""

    pixels: np.ndarray  # (height, width, 1 or 3)
    is_visible: np.ndarray | None  # (height, width); None if all are
    pages: int


@dataclass(frozen=True, eq=False)
class TrueLabels:
    """A picture that says what each pixel really is."""

    file_name: str
    names: tuple[str, ...]
    codes: np.ndarray  # (height, width) places in `names`; −1 where there is no label
    path: str | None = None  # None once it comes from a project


@dataclass(frozen=True, eq=False)
class Picture:
    """The pixels behind a table, and the values that stand for black and white."""

    content: bytes  # the file, which a project keeps in place of the cells
    pixels: np.ndarray  # (height, width, 1 or 3), upright
    black: float = 0
    white: float = 255
    true_labels: TrueLabels | None = None

    def as_bytes(self, values: np.ndarray) -> np.ndarray:
        """Pixels (…, 1 or 3) as red, green and blue (…, 3) from 0 to 255."""
        if values.dtype != np.uint8:
            shares = np.nan_to_num((values - self.black) / (self.white - self.black))
            values = (255 * shares.clip(0, 1)).round().astype(np.uint8)
        return np.broadcast_to(values, (*values.shape[:-1], 3))


@dataclass(frozen=True, eq=False)
class Raster:
    """Cells are numbered line by line from the top left. One without a value is no row."""

    height: int
    width: int
    cells: np.ndarray | None = None  # (rows,) each row's cell; None if row k is cell k, for all
    # a to f: the corner (column, line) is at x = a column + b line + c, y = d column + e line + f
    affine: tuple[float, ...] | None = None
    picture: Picture | None = None

    def cells_of(self, rows: np.ndarray) -> np.ndarray:
        """For positions in the table."""
        return rows if self.cells is None else self.cells[rows]

    def taking(self, rows: np.ndarray) -> Raster:
        """The raster of the table that has only these rows."""
        return replace(self, cells=self.cells_of(rows))

    def spread(self, values: np.ndarray, rows: np.ndarray, empty: float) -> np.ndarray:
        """(height, width, …) from the `values` (n, …) of the table's ascending `rows` (n,)."""
        size = self.height * self.width
        if self.cells is not None or len(rows) < size:
            given, values = values, np.full((size, *values.shape[1:]), empty, values.dtype)
            values[self.cells_of(rows)] = given
        return values.reshape(self.height, self.width, *values.shape[1:])


def check_pixels(height: int, width: int) -> None:
    """Refuses a picture or raster that is past the limit, or too large for the free memory."""
    if height * width > MAX_PIXELS:
        raise too_many_pixels()
    memory.check_memory(height * width * _BYTES_PER_PIXEL)


def too_many_pixels() -> InputError:
    """The error for a picture or raster past `MAX_PIXELS`."""
    text = Text(
        "The picture is larger than the limit of {most} million pixels. Crop it or scale it down.",
        most=MAX_PIXELS // 10**6,
    )
    return InputError(text)
