"""From the bytes of a PNG, JPEG, BMP or TIFF file to its upright pixels."""

import io
import warnings

import numpy as np
from PIL import ExifTags, Image, ImageOps

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.reading.raster import Decoded, check_pixels, too_many_pixels

_FORMATS = ("PNG", "JPEG", "BMP", "TIFF")


def decode(content: bytes, name: str, palette_numbers: bool = False) -> Decoded:
    """Gray pixels get one channel. With `palette_numbers`, so do a palette's, by their number."""
    image = opened(io.BytesIO(content), name)
    try:
        # The further frames of a phone's JPEG are previews and depth maps.
        pages = getattr(image, "n_frames", 1) if image.format in ("PNG", "TIFF") else 1
        bands = _deep_bands(image, content) if _is_deep(image) else _bands(image, palette_numbers)
    except MemoryError:
        raise
    except Exception as error:  # Each decoder fails in ways of its own.
        raise _damaged(name) from error
    if bands.shape[2] in (2, 4):
        pixels, is_visible = bands[..., :-1], bands[..., -1] > 0
    else:
        pixels = bands
        is_visible = np.isfinite(bands[..., 0]) if bands.dtype.kind == "f" else np.ones(1, bool)
    if pixels.shape[2] == 3 and _is_gray(pixels[::16, ::16]) and _is_gray(pixels):
        pixels = pixels[..., :1]
    return Decoded(np.ascontiguousarray(pixels), None if is_visible.all() else is_visible, pages)


def opened(file: io.BufferedIOBase, name: str) -> Image.Image:
    """Refuses a picture that is too large, before any of its pixels are read."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, or of odd metadata
            image = Image.open(file, formats=_FORMATS)  # type: ignore[arg-type]
    except Image.DecompressionBombError as error:
        raise too_many_pixels() from error
    except (OSError, ValueError) as error:
        raise _damaged(name) from error
    check_pixels(image.height, image.width)
    return image


def _damaged(name: str) -> InputError:
    text = Text(
        "The picture “{name}” is damaged, incomplete or of a rare kind. Save it again as PNG.",
        name=name,
    )
    return InputError(text)


def _bands(image: Image.Image, palette_numbers: bool) -> np.ndarray:
    """(height, width, bands): gray or red, green and blue, then any opacity."""
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode[0] in "IF" or (image.mode == "P" and palette_numbers):
        values = np.asarray(image)
        values = values.astype(values.dtype.newbyteorder("="), copy=False)
        if not isinstance(key := image.info.get("transparency"), int):
            return values[..., None]
        return np.dstack([values, values != key])
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    mode += "A" if image.has_transparency_data else ""
    return np.atleast_3d(np.asarray(image if image.mode == mode else image.convert(mode)))


def _is_deep(image: Image.Image) -> bool:
    """Whether it has several channels of 16 bits, of which Pillow would keep only 8."""
    has_16_bits = image.format != "BMP" and ";16" in str(image.tile[0].args)  # type: ignore[attr-defined]
    return has_16_bits and image.mode in ("RGB", "RGBA")


def _deep_bands(image: Image.Image, content: bytes) -> np.ndarray:
    from rasterio import MemoryFile

    with warnings.catch_warnings(action="ignore"), MemoryFile(content) as file, file.open() as read:
        bands = [Image.fromarray(band) for band in read.read()[: len(image.mode)]]
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    for band in bands:
        band.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(band, in_place=True)
    return np.dstack(list(map(np.asarray, bands)))


def _is_gray(pixels: np.ndarray) -> bool:
    return all(np.array_equal(pixels[..., 0], pixels[..., k]) for k in (1, 2))
