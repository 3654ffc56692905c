"""A picture as a table with a row for each pixel."""

from pathlib import Path

import numpy as np
import pandas as pd

from fcm_engine.core.cielab import to_lab
from fcm_engine.core.notices import InputError
from fcm_engine.core.threads import stopped_by
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.raster import Picture, Raster
from fcm_engine.reading.read_options import Role
from fcm_engine.reading.table import ColumnRole, Table

GRAY = ("gray",)
LAB = ("lightness", "green_red", "blue_yellow")
RGB = ("red", "green", "blue")

_PLACE = Text("The pixel's place, counted from 0 at the top left.")
_ROLES = {
    "x": ColumnRole(Role.X, _PLACE),
    "y": ColumnRole(Role.Y, _PLACE),
    **dict.fromkeys(GRAY, ColumnRole(Role.FEATURE, Text("The pixel's gray level."))),
    **dict.fromkeys(
        LAB, ColumnRole(Role.FEATURE, Text("CIELAB, which measures colors as the eye does."))
    ),
    **dict.fromkeys(RGB, ColumnRole(Role.IGNORED, Text("The color as the file stores it."))),
}


def read_picture(path: Path, findings: Findings) -> Table:
    """Transparent pixels are no rows."""
    from fcm_engine.reading.picture_files import opened

    with path.open("rb") as file:
        opened(file, path.name)  # so that one that is too large is never loaded
    return findings.completed(table_of_picture(path.read_bytes(), path.name, findings))


def table_of_picture(content: bytes, name: str, findings: Findings) -> Table:
    """From the bytes of the file. New rows get the columns of the picture that was fitted."""
    from fcm_engine.reading.picture_files import decode

    findings.monitor.progress(Text("Reading the picture"))
    decoded = decode(content, name)
    pixels, (height, width, _) = decoded.pixels, decoded.pixels.shape
    cells = None if decoded.is_visible is None else np.flatnonzero(decoded.is_visible)
    if cells is not None:
        if not len(cells):
            raise InputError(Text("Every pixel of “{name}” is transparent.", name=name))
        text = Text(
            "Left out {n:# transparent pixel|# transparent pixels}.", n=height * width - len(cells)
        )
        findings.inform("transparent", text)
    if decoded.pages > 1:
        findings.warn("pages", Text("Read only the first of {n} pages.", n=decoded.pages))
    if findings.max_rows is not None:
        cells = (np.arange(height * width) if cells is None else cells)[: findings.max_rows]
    if findings.fitted and LAB[0] in findings.fitted.roles and pixels.dtype.kind == "u":
        pixels = np.ascontiguousarray(np.broadcast_to(pixels, (height, width, 3)))

    chosen = slice(None) if cells is None else cells
    values = pixels.reshape(height * width, -1)[chosen]
    picture = Picture(content, pixels, *_black_and_white(values))
    whole = np.int16 if max(height, width) < 2**15 else np.int32
    places = {
        "x": np.tile(np.arange(width, dtype=whole), height)[chosen],
        "y": np.arange(height, dtype=whole).repeat(width)[chosen],
    }
    blocks = {GRAY if values.shape[1] == 1 else RGB: values}
    if RGB in blocks:
        with stopped_by(findings.monitor):
            blocks = {LAB: to_lab(values, int(picture.white)).T} | blocks
    parts = [pd.DataFrame(block, columns=names, copy=False) for names, block in blocks.items()]
    frame = pd.concat([pd.DataFrame(places, copy=False), *parts], axis=1)
    roles = {column: _ROLES[column] for column in frame}
    return Table(frame, roles, raster=Raster(height, width, cells, picture=picture))


def _black_and_white(values: np.ndarray) -> tuple[float, float]:
    """Cameras and scanners often fill only 10, 12 or 14 of a file's 16 bits."""
    if values.dtype == np.uint8:
        return 0, 255
    low, high = float(values.min()), float(values.max())
    if values.shape[1] == 3:
        return 0, 2 ** max(int(high).bit_length(), 8) - 1
    return low, high if high > low else low + 1
