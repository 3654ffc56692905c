"""What the map shows: the rows' colors as a surface, or the zones."""

from dataclasses import dataclass, replace

import numpy as np

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import paragraph, tr
from fcm_engine.explain.surface import EMPTY, Surface, surface_of
from fcm_engine.explain.zones import Zoning, spelled_area, zoning_of
from fcm_engine.methods.partition import Partition
from fcm_engine.project.project import Annotations
from fcm_gui.pages.coloring import BY_CLUSTER, Coloring, cluster_colors, color_rows, labels_of
from fcm_gui.plots.cloud import Namer, Points
from fcm_gui.plots.labels import is_few
from fcm_gui.plots.map_marks import Cells
from fcm_gui.plots.marks import Lines, Mark
from fcm_gui.plots.plot import extent
from fcm_gui.plots.sheet import Key, Range
from fcm_gui.state.displayed_run import DisplayedRun

ZONES: Coloring = ("zones", 0)
_FEW_POINTS = 500  # So few are samples, whose places matter.
_PALE, _UNSELECTED = 110, 45  # opacities, of 255
_UNDER = 0.07  # of the map's height: room for the scale bar
_MOST_OUTLINED = 60_000  # corners; the outlines of more would hide the zones


@dataclass(frozen=True, eq=False)
class Ground:
    """A surface, with what each drawing of it needs."""

    surface: Surface
    bounds: tuple[Range, Range]
    is_loose: np.ndarray  # (rows,) those outside every field, which stay dots
    spacing: float  # between rows, in units of y

    @classmethod
    def of(cls, surface: Surface) -> Ground:
        is_loose, corners = np.ones(len(surface.places), bool), [surface.places]
        cells = 0
        for tile in surface.tiles:
            height, width = tile.rows.shape
            corners.append(
                tile.places(np.array([[0, 0], [width, 0], [0, height], [width, height]]))
            )
            cells += int(np.count_nonzero(tile.rows != EMPTY))
            if surface.is_scattered:  # Rows that share a cell with another are not loose.
                spots = np.linalg.solve(tile.affine[:, :2], (surface.places - tile.affine[:, 2]).T)
                near = np.flatnonzero(((spots >= 0) & (spots < [[width], [height]])).all(axis=0))
                columns, lines = spots[:, near].astype(int)
                is_loose[near[tile.rows[lines, columns] != EMPTY]] = False
            else:
                is_loose[:] = False
        x, y = (extent([end for part in corners for end in _ends(part[:, k])]) for k in (0, 1))
        y = y[0] - _UNDER * (y[1] - y[0]), y[1]
        area = cells * surface.cell_area if cells else 0
        return cls(surface, (x, y), is_loose, np.sqrt(area / len(is_loose)) / surface.meters[1])


def _ends(values: np.ndarray) -> tuple[float, float]:
    return np.fmin.reduce(values), np.fmax.reduce(values)


@dataclass(frozen=True, eq=False)
class MapChoices:
    """What the user has chosen to see."""

    coloring: Coloring
    annotations: Annotations
    selection: np.ndarray | None
    least_area: float | str
    dots: bool | None  # None: if the points are few
    namer: Namer


@dataclass(frozen=True, eq=False)
class MapScene:
    """All that the map draws, made off the window's thread."""

    displayed: DisplayedRun
    choices: MapChoices
    ground: Ground
    zoning: Zoning | None  # kept while another coloring is shown
    marks: list[Mark]
    points: Points
    has_dots: bool
    key: Key
    remark: str


def map_scene(displayed: DisplayedRun, choices: MapChoices, earlier: MapScene | None) -> MapScene:
    """The surface and the zones of the `earlier` scene are reused where they still hold."""
    partition, rows, annotations = displayed.partition, displayed.rows, choices.annotations
    earlier = earlier if earlier and earlier.displayed is displayed else None
    is_same_area = earlier and earlier.choices.least_area == choices.least_area
    zoning = earlier.zoning if earlier and is_same_area else None
    wants_zones, remark = choices.coloring == ZONES, ""
    ground = earlier.ground if earlier else Ground.of(surface_of(displayed.table, rows))
    surface = ground.surface
    if wants_zones:
        try:
            zoning = zoning or zoning_of(surface, partition, choices.least_area)
            remark = paragraph(map(str, (zoning.summary, *zoning.notices)))
        except InputError as error:
            remark = str(error.text)

    coloring = BY_CLUSTER if wants_zones else choices.coloring
    colors = color_rows(coloring, partition, annotations, displayed)
    wants_dots = len(rows) <= _FEW_POINTS if choices.dots is None else choices.dots
    has_dots = surface.is_scattered and wants_dots
    selected = None if choices.selection is None else choices.selection[rows]
    are_many_selected = selected is not None and not is_few(selected)
    drawn = ground.is_loose | has_dots
    if colors.crossed is not None:
        drawn |= colors.crossed
    if selected is not None and (wants_zones or not are_many_selected):
        drawn |= selected
    if zoning and wants_zones:
        opacity = _PALE if has_dots or are_many_selected else 255
        marks = _zone_marks(zoning, partition.clusters, annotations, opacity)
        key = _zone_key(zoning, partition, annotations)
    else:
        rgba, key = colors.rgba.copy(), colors.key
        if selected is not None and are_many_selected:
            rgba[:, 3] = np.where(selected, 255, _UNSELECTED)
        if has_dots:
            rgba[:, 3] //= 2
        marks = [Cells(tile.rows, rgba, tile.affine) for tile in surface.tiles]
    x, y = surface.places.T
    solid = colors.rgba | np.array([0, 0, 0, 255], np.uint8) if surface.tiles else colors.rgba
    points = Points(x, y, solid, rows, selected, colors.crossed, ground.spacing, choices.namer)
    points = replace(points, names_all=has_dots, drawn=drawn)
    return MapScene(displayed, choices, ground, zoning, marks, points, has_dots, key, remark)


def _zone_marks(zoning: Zoning, c: int, annotations: Annotations, opacity: int) -> list[Mark]:
    """The very cells and polygons that are exported. `opacity` is from 0 to 255."""
    import shapely

    rgba = np.vstack([np.zeros((1, 4), np.uint8), cluster_colors(annotations, c)])
    rgba[1:, 3] = opacity
    tiles = zip(zoning.surface.tiles, zoning.numbers, strict=True)
    marks: list[Mark] = [Cells(numbers, rgba, tile.affine) for tile, numbers in tiles]
    rings = shapely.get_rings([zone.polygon for zone in zoning.zones])
    if shapely.get_num_coordinates(rings).sum() <= _MOST_OUTLINED:
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        x, y = np.insert(corners, np.flatnonzero(np.diff(ring)) + 1, np.nan, axis=0).T
        marks.append(Lines(x, y, "ink", 0, 0.7))
    return marks


def _zone_key(zoning: Zoning, partition: Partition, annotations: Annotations) -> Key:
    """Each cluster with the hectares of its zones."""
    areas = dict.fromkeys(labels_of(partition), 0.0) | zoning.hectares
    return [
        (
            tr("{name}: {area} ha", name=annotations.name(label), area=spelled_area(area)),
            annotations.color(label),
        )
        for label, area in areas.items()
    ]
