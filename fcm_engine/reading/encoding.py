"""Bytes to text."""

import io
import locale
import os
from contextlib import suppress
from pathlib import Path

from fcm_engine.core import memory
from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.read_options import ENCODINGS

# What Excel saves in each place: by POSIX locale, and by Windows' own code page or language.
_LOCALES = {
    "big5": "zh_TW zh_HK zh_MO cp950",
    "gb18030": "zh cp936",
    "cp932": "ja cp932",
    "cp949": "ko cp949",
    "cp874": "th cp874",
    "cp1250": "cs hr hu pl ro sk sl cp1250",
    "cp1251": "be bg mk ru sr uk cp1251",
    "cp1252": "ca da de es fi fr it nb nl pt sv French German Portuguese Spanish",
    "cp1253": "el cp1253",
    "cp1254": "az tr cp1254",
    "cp1255": "he cp1255",
    "cp1256": "ar fa ur cp1256",
    "cp1257": "et lt lv cp1257",
    "cp1258": "vi cp1258",
}
# English systems also meet Chinese files. GB2312 is the part of GBK that cannot take °C for 癈.
_ELSEWHERE = ["gb2312", "cp1252"]
_PIECE = 1 << 18  # characters
NOT_TEXT = Text(
    "The file is binary or damaged, or its encoding is an unusual one. If it is text, "
    "set the encoding option."
)


def open_text(path: Path, findings: Findings, errors: str = "strict") -> io.TextIOWrapper:
    """In the encoding that is given, or else in one that fits all of the file."""
    if not findings.options.encoding:
        memory.check_memory(3 * path.stat().st_size)
        findings.detected["encoding"] = encoding_of(_telling_bytes(path, findings), findings)
    return path.open(encoding=findings.reading.encoding, errors=errors)


def _telling_bytes(path: Path, findings: Findings) -> bytes:
    """The top of a file that is UTF-8 throughout, and otherwise all of it.

    Decoding a large file in one piece would keep every other thread waiting.
    """
    with path.open(encoding="utf-8", newline="") as file, suppress(UnicodeDecodeError):
        top = file.read(_PIECE)
        while file.read(_PIECE):
            findings.monitor.check()
        return top.encode()
    return path.read_bytes()


def encoding_of(content: bytes, findings: Findings) -> str:
    """The first of UTF-8, UTF-16 and the system's code pages that fits."""
    from charset_normalizer import from_bytes

    candidates = ["utf_8", "utf_16", *_code_pages(findings)]
    # No chunks: the library's measure of garbled prose would reject tables with signs such as −.
    match = from_bytes(content, cp_isolation=candidates, steps=1, chunk_size=0).best()
    if match is None:
        raise InputError(NOT_TEXT)
    encoding = ENCODINGS.check("encoding", match.encoding)
    if not encoding.startswith("utf"):
        text = Text(
            "The text was read as {encoding}. If it looks garbled, choose another encoding.",
            encoding=ENCODINGS.labels.get(encoding, encoding),
        )
        other = "cp1252" if encoding == "gb18030" else "gb18030"
        label = Text("Read it as {encoding}", encoding=ENCODINGS.labels[other])
        findings.inform("encoding", text, label, encoding=other)
    return encoding


def _code_pages(findings: Findings) -> list[str]:
    fitted = findings.fitted.reading.encoding if findings.fitted else None
    if fitted and fitted not in ("utf-8", "utf-16"):
        return [fitted]
    setting = (
        os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.setlocale(locale.LC_CTYPE)
    )
    name = setting.split(".")[0]
    system = {name, name.split("_")[0], locale.getencoding()}
    pages = [page for page, names in _LOCALES.items() if system & set(names.split())]
    return pages[:1] or _ELSEWHERE
