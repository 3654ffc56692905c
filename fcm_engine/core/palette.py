"""The cluster colors of the window and the report."""

import colorsys
from collections.abc import Sequence

# Okabe and Ito's palette for color-blind readers, then colors of Tol's that differ from those.
_COLORS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#d4c520"),
    *("#7e5fd0", "#aa3355", "#999933", "#44d0bb", "#8c6239"),
)
NOISE_COLOR = "#8a8a8a"
# For saved figures: Tol's bright and muted schemes, and ColorBrewer's Dark2, without their greys.
PRINT_PALETTES = {
    "bright": ("#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377"),
    "muted": (
        *("#cc6677", "#332288", "#ddcc77", "#117733", "#88ccee", "#882255", "#44aa99"),
        *("#999933", "#aa4499"),
    ),
    "deep": ("#1b9e77", "#d95f02", "#7570b3", "#e7298a", "#66a61e", "#e6ab02", "#a6761d"),
}


def cluster_color(cluster: int, palette: Sequence[str] = _COLORS) -> str:
    """Past the palette, its colors come again lighter or darker, with the hue turned a little."""
    lap, position = divmod(cluster, len(palette))
    if not lap:
        return palette[position]
    rgb = (byte / 255 for byte in rgb_of(palette[position]))
    hue, light, vivid = colorsys.rgb_to_hls(*rgb)
    light = min(max(light + (0.2 if lap % 2 else -0.13), 0.27), 0.76)
    shade = colorsys.hls_to_rgb((hue + 0.035 * lap) % 1, light, 0.85 * vivid)
    return "#" + bytes(round(255 * part) for part in shade).hex()


def rgb_of(color: str) -> tuple[int, ...]:
    """Red, green and blue from 0 to 255, from #rrggbb."""
    return tuple(bytes.fromhex(color[1:]))
