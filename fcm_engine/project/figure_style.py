"""How a project's figures are saved."""

from dataclasses import dataclass

from fcm_engine.core.options import AUTOMATIC, Choice, Declared, Flag, Kind, Number, option
from fcm_engine.core.wording import Text

FORMATS = {"png": Text("PNG"), "tiff": Text("TIFF"), "svg": Text("SVG"), "pdf": Text("PDF")}
_PALETTES = {
    "window": Text("As in the window"),
    "bright": Text("Bright"),
    "muted": Text("Muted"),
    "deep": Text("Deep"),
    "black": Text("Black and white"),
}


@dataclass(frozen=True)
class FigureStyle(Declared):
    """One style serves all figures, so that those of one paper match."""

    width: float = option(
        17.0,
        Number(4, 50),
        Text("Width (cm)"),
        Text("The figure's width."),
        usual=("8.5", "12", "14", "17"),
    )
    height: float | str = option(
        "auto",
        Number(3, 50, words=AUTOMATIC),
        Text("Height (cm)"),
        Text("An automatic height gives every panel and label its room, up to a page."),
        usual=("6", "8", "10", "12", "15", "20"),
    )
    font: str = option("Arial", Kind(), Text("Font"), Text("The typeface of all text."))
    font_size: float = option(
        9.0,
        Number(5, 36),
        Text("Font size (pt)"),
        Text("Lines and dots grow with the text."),
        usual=("6", "7", "8", "9", "10", "12", "14", "18"),
    )
    palette: str = option(
        "window",
        Choice(_PALETTES),
        Text("Palette"),
        Text("In black and white, markers and dashes tell the clusters apart."),
    )
    grid: bool = option(False, Flag(), Text("Grid"), Text("Faint lines at the axes' numbers."))
    trails: bool = option(False, Flag(), Text("Trails"), Text("The ways that the centers took."))
    legend: bool = option(True, Flag(), Text("Legend"), Text("The key to the colors."))
    row_names: bool = option(
        True, Flag(), Text("Row names"), Text("Of all rows if they fit, or else the selected ones.")
    )
    format: str = option(
        "png", Choice(FORMATS), Text("Format"), Text("SVG and PDF are sharp at any size.")
    )
    dpi: int = option(
        600,
        Number(50, 1200, whole=True),
        Text("Resolution (dpi)"),
        Text("Pixels to the inch of a PNG or a TIFF."),
    )
