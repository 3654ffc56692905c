"""A picture's clusters as pictures: the labels, the centers' colors, masks and memberships."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.palette import rgb_of
from fcm_engine.core.safe_writing import Location
from fcm_engine.core.threads import parallel_map, stopped_by
from fcm_engine.core.wording import Text
from fcm_engine.explain.center_colors import center_colors
from fcm_engine.export.placed_rows import PlacedRows, shown_rows
from fcm_engine.methods.partition import NOISE
from fcm_engine.methods.run import Run
from fcm_engine.project.project import Project, shown_run
from fcm_engine.project.protection import exporting
from fcm_engine.reading.table import Table

if TYPE_CHECKING:
    from PIL.Image import Image

NOT_A_PICTURE = Text("Only the clusters of a picture can be saved as pictures.")
_MOST_COLORS = 255


class Segmentation:
    """The pictures that can be made of a picture's placed pixels."""

    def __init__(self, placed: PlacedRows) -> None:
        raster, rows = placed.table.raster, placed.prepared.rows
        if not (raster and raster.picture):
            raise InputError(NOT_A_PICTURE)
        self._run, self._partition = placed.run, placed.partition
        self._prepared, self._annotations = placed.prepared, placed.annotations
        self._spread = partial(raster.spread, rows=rows, empty=0)
        self._is_whole = len(rows) == raster.height * raster.width

    @cached_property
    def numbers(self) -> np.ndarray:
        """(height, width) clusters from 1. The noise and pixels that were left out have 0."""
        numbers = self._partition.labels.astype(np.min_scalar_type(self._run.c))
        numbers += 1
        return self._spread(numbers)

    def labels(self) -> Image:
        """The numbers, with the clusters' colors as the palette."""
        if self._run.c > _MOST_COLORS:
            return _image(self.numbers)
        colors = [rgb_of(self._annotations.color(k)) for k in range(NOISE, self._run.c)]
        return self._colored(np.array(colors, np.uint8))

    def in_center_colors(self) -> Image:
        """Each pixel in the color of its cluster's center."""
        is_picture = self._run.table and self._run.table.picture  # New rows may be the only one.
        colors = center_colors(
            self._run.model, self._run.prepared if is_picture else self._prepared
        )
        return self._colored(np.vstack([np.zeros((1, 3), np.uint8), colors]))

    def mask(self, cluster: int) -> Image:
        """White where the cluster is."""
        return _image(np.multiply(self.numbers == cluster + 1, 255, dtype=np.uint8))

    def membership(self, cluster: int) -> Image:
        """From black for 0 to white for 1."""
        shares = self._partition.memberships[:, cluster]
        return _image(self._spread((255 * shares + 0.5).astype(np.uint8)))

    def _colored(self, colors: np.ndarray) -> Image:
        if self._run.c > _MOST_COLORS:
            opacity = np.uint8(255) * (np.arange(len(colors)) > 0)
            return _image(np.column_stack([colors, opacity])[self.numbers])
        image = _image(self.numbers)
        image.putpalette(colors.tobytes())
        if not self._is_whole or self._partition.noise is not None:
            image.info["transparency"] = 0
        return image


_Maker = Callable[[Segmentation], "Image"]
PICTURE_FILES = {
    "clusters.png": Segmentation.labels,
    "segmented.png": Segmentation.in_center_colors,
}


def is_large_picture(table: Table) -> bool:
    """Whether it has more pixels than a spreadsheet has lines."""
    return table.picture is not None and len(table.frame) >= 2**20


def export_labels(project: Project, path: Location, monitor: Monitor | None = None) -> None:
    """A palette PNG whose pixel values are the shown run's cluster numbers."""
    _export(project, {Path(path): Segmentation.labels}, monitor)


def export_segmented(project: Project, path: Location, monitor: Monitor | None = None) -> None:
    """A PNG of the picture in the colors of the shown run's centers."""
    _export(project, {Path(path): Segmentation.in_center_colors}, monitor)


def mask_files(run: Run) -> list[str]:
    """The names of each cluster's mask, and for a fuzzy method of its memberships."""
    return list(_mask_makers(run))


def _mask_makers(run: Run) -> dict[str, _Maker]:
    makers = {"mask": Segmentation.mask}
    if run.m:
        makers["membership"] = Segmentation.membership
    return {
        f"{stem}_{cluster + 1}.png": partial(make, cluster=cluster)
        for stem, make in makers.items()
        for cluster in range(run.c)
    }


def export_masks(project: Project, folder: Location, monitor: Monitor | None = None) -> list[Path]:
    """Writes all the `mask_files` of the shown run, or none."""
    makers = {Path(folder, name): make for name, make in _mask_makers(shown_run(project)).items()}
    _export(project, makers, monitor)
    return list(makers)


def _image(pixels: np.ndarray) -> Image:
    from PIL.Image import fromarray

    return fromarray(pixels)


def _export(project: Project, makers: Mapping[Path, _Maker], monitor: Monitor | None) -> None:
    monitor = monitor or Monitor()
    with exporting(project.table, list(makers), monitor) as files:
        placed = shown_rows(project, monitor)
        write_pictures(placed, dict(zip(files, makers.values(), strict=True)), monitor)


def write_pictures(placed: PlacedRows, makers: Mapping[Path, _Maker], monitor: Monitor) -> None:
    """Straight into each file, what its maker makes."""
    segmentation = Segmentation(placed)

    def save(file: Path) -> None:
        makers[file](segmentation).save(file, "PNG", compress_level=2)

    monitor.progress(Text("Writing"))
    with stopped_by(monitor):
        parallel_map(save, list(makers))
