"""What kind of file this is, by its first bytes. Kinds that hold no table are refused by name."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path

from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff")
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".las", ".arff", ".gct"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet"),
    *(".sav", ".zsav", ".dta", ".sas7bdat", ".xpt"),
    *(".shp", ".dbf", ".zip", ".geojson", ".json"),
    *PICTURE_SUFFIXES,
)
_READ = {
    "workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "parquet": rb"PAR1[\x00-\x08\x0e-\x1f]",  # PAR1 is also a fine name for a first column
    "sav": rb"\$FL[23]@",
    "dta": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01[\x00\x01]",
    "sas7bdat": rb"\0{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
    "picture": rb"(?s)\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|BM....\0{4}",
    "shapefile": rb"(?s)\0\0\x27\x0a|[\x03\x30\x83].[\0-\x0c][\0-\x1f]...\0",
    "geojson": rb'(\xef\xbb\xbf)?\s*\{\s*"\w+"\s*:',
}
_BESIDE_SHAPES = (".shx", ".dbf", ".prj", ".cpg", ".qpj", ".qix", ".sbn", ".sbx")
ARCHIVE = Text("a compressed archive")
DOCUMENT = Text("a Word or other office document")
_OTHER_PICTURE = Text("a GIF, WebP or HEIF picture")
_REFUSED = {
    rb"\x1f\x8b|BZh\d1AY|\xfd7zX|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]": ARCHIVE,
    rb"\{\\rtf": DOCUMENT,
    rb"%PDF-": Text("a PDF document"),
    rb"GIF8[79]a|RIFF....WEBP|\0\0\0.ftyp(hei|mif|avif)": _OTHER_PICTURE,
    rb"SQLite format|....Standard (Jet|ACE) DB": Text("a database or GeoPackage"),
    rb"\x89HDF|CDF[\x01\x02\x05]": Text("an HDF5 or netCDF file"),
    rb"MATLAB \d\.\d MAT": Text("a MATLAB file"),
    rb"\x93NUMPY|\x80[\x02-\x05]": Text("a Python data file"),
    rb"RD[XA]\d\n|X\n\0\0\0": Text("an R data file"),
    rb"LASF.{20}\x01": Text("a LiDAR point cloud"),
}


def find_format(path: Path) -> str:
    """A key of `_READ`, "zipped shapefile" or "text"."""
    if path.is_dir():
        raise InputError(Text("“{path}” is a folder, not a file.", path=str(path)))
    if path.exists() and not path.is_file():
        raise InputError(Text("“{path}” is a device or a pipe, not a file.", path=str(path)))
    with path.open("rb") as file:
        start = file.read(512)
    if not start:
        raise InputError(Text("The file “{name}” is empty.", name=path.name))
    for signature, kind in _REFUSED.items():
        if re.match(signature, start, re.DOTALL):
            raise refusal(path, kind)
    if start.startswith(b"PK\x03\x04") and _holds_shapes(path):
        return "zipped shapefile"
    return next((name for name, signature in _READ.items() if re.match(signature, start)), "text")


def main_part(path: Path) -> Path:
    """The .shp file that this one belongs to, or else the file itself."""
    if path.suffix.lower() not in _BESIDE_SHAPES or not path.is_file():
        return path
    return next(filter(Path.is_file, map(path.with_suffix, (".shp", ".SHP"))), path)


def _holds_shapes(path: Path) -> bool:
    with suppress(zipfile.BadZipFile, ValueError), zipfile.ZipFile(path) as archive:
        return any(name.lower().endswith(".shp") for name in archive.namelist())
    return False


def refusal(path: Path, kind: Text) -> InputError:
    """The error for a file of a kind that is not read."""
    advice = Text("Unpack it first.") if kind is ARCHIVE else Text("Save its table as CSV or xlsx.")
    if kind is _OTHER_PICTURE:
        advice = Text("Save it as PNG or JPEG.")
    return InputError(
        Text("“{name}” is {kind}. {advice}", name=path.name, kind=kind, advice=advice)
    )


def damaged(kind: str, error: BaseException) -> InputError:
    """The error for a file that its library gave up on."""
    reason = str(error).strip().rpartition("\n")[2]
    return InputError(Text("The {format} file is damaged: {reason}", format=kind, reason=reason))
