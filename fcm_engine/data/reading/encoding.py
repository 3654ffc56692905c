"""Bytes to text."""

from typing import BinaryIO

from charset_normalizer import from_bytes

from fcm_engine.notices import InputError
from fcm_engine.wording import Text

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5", "cp1252"]
_SAMPLE_BYTES = 1 << 18


def detect_encoding(file: BinaryIO, *, top_only: bool) -> str:
    match = from_bytes(_sample(file, top_only), cp_isolation=_ENCODINGS).best()
    if match is None:
        raise InputError(
            Text(
                "The file is binary or damaged, or its encoding is an unusual one. If it is text, "
                "set the encoding option."
            )
        )
    return match.encoding


def _sample(file: BinaryIO, top_only: bool) -> bytes:
    """The first stretch of whole lines that tells encodings apart, which ASCII does not."""
    first = stretch = _stretch(file)
    while stretch and stretch.isascii() and not top_only:
        stretch = _stretch(file)
    file.seek(0)
    return first if stretch.isascii() else stretch


def _stretch(file: BinaryIO) -> bytes:
    data = file.read(_SAMPLE_BYTES)
    # Zero bytes come in two-byte units, which a cut after a line feed would split.
    return data if data.count(0) > len(data) // 100 else data + file.readline(_SAMPLE_BYTES * 16)
