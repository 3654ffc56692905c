"""The grid of a table in a project file. A picture is kept as its file, and decoded again."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fcm_engine.core.monitor import Monitor
from fcm_engine.project.archive.container import Reader, Writer, require
from fcm_engine.project.archive.values import checked, load_finite, load_strings
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.pictures import table_of_picture
from fcm_engine.reading.raster import MAX_PIXELS, Raster, TrueLabels
from fcm_engine.reading.read_options import ReadOptions


def store_raster(writer: Writer, folder: str, raster: Raster, with_cells: bool) -> dict[str, Any]:
    """Without `with_cells`, an earlier table has stored them."""
    picture = raster.picture
    labels = picture and picture.true_labels
    if with_cells and picture:
        writer.deflated(f"{folder}/picture", picture.content)
    elif with_cells and raster.cells is not None:
        store_subset(writer, f"{folder}/cells", raster.cells, raster.height * raster.width)
    if labels:
        writer.deflated(f"{folder}/true_labels", labels.codes.astype("<i2").tobytes())
    return {
        "height": raster.height,
        "width": raster.width,
        "affine": raster.affine,
        "is_full": raster.cells is None,
        "picture_bytes": picture and len(picture.content),
        "true_labels": labels and {"file_name": labels.file_name, "names": labels.names},
    }


def load_picture(
    reader: Reader, folder: str, stored: Any, monitor: Monitor
) -> tuple[pd.DataFrame, Raster]:
    """The cells and the grid of a table that is a picture."""
    content = reader.deflated(f"{folder}/picture", checked(stored["picture_bytes"], int))
    table = table_of_picture(content, "", Findings(ReadOptions(), monitor))
    assert table.raster
    require((table.raster.height, table.raster.width) == (stored["height"], stored["width"]))
    return table.frame, table.raster


def load_raster(reader: Reader, folder: str, stored: Any, rows: int) -> Raster:
    """Of a table that is no picture."""
    height, width = (checked(stored[side], int) for side in ("height", "width"))
    require(height > 0 and 0 < height * width <= MAX_PIXELS)
    cells = None if stored["is_full"] else load_subset(reader, f"{folder}/cells", height * width)
    require(rows == (height * width if cells is None else len(cells)))
    affine = stored["affine"] and tuple(load_finite(term, -np.inf) for term in stored["affine"])
    require(affine is None or len(affine) == 6)
    return Raster(height, width, cells, affine)


def with_stored_labels(reader: Reader, folder: str, stored: Any, raster: Raster) -> Raster:
    """Tables that share their cells may have other true labels, or none."""
    if not raster.picture:
        return raster
    labels = None
    if record := stored["true_labels"]:
        content = reader.deflated(f"{folder}/true_labels", 2 * raster.height * raster.width)
        codes = np.frombuffer(content, "<i2").reshape(raster.height, raster.width)
        names = load_strings(record["names"])
        require(codes.min() >= -1 and codes.max() < len(names))
        labels = TrueLabels(checked(record["file_name"], str), names, codes)
    return replace(raster, picture=replace(raster.picture, true_labels=labels))


def store_subset(writer: Writer, name: str, chosen: np.ndarray, count: int) -> None:
    """Ascending positions below `count`, as one bit for each."""
    mask = np.zeros(count, bool)
    mask[chosen] = True
    writer.deflated(name, np.packbits(mask).tobytes())


def load_subset(reader: Reader, name: str, count: int) -> np.ndarray:
    """What `store_subset` stored."""
    bits = np.frombuffer(reader.deflated(name, -(-count // 8)), np.uint8)
    return np.flatnonzero(np.unpackbits(bits, count=count))
