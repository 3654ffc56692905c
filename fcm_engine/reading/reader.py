"""Reading a table from a file, from pasted cells or from a DataFrame."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from fcm_engine.core import memory
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.safe_writing import Location, located
from fcm_engine.core.wording import Text
from fcm_engine.reading import library_formats, plain
from fcm_engine.reading.columns import table_of_grid
from fcm_engine.reading.delimited import grid_of_text
from fcm_engine.reading.encoding import open_text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.formats import find_format, main_part
from fcm_engine.reading.frames import table_of_frame
from fcm_engine.reading.maps.geojson import read_geojson
from fcm_engine.reading.maps.geotiff import is_geotiff, read_geotiff
from fcm_engine.reading.maps.shapefiles import read_shapefile
from fcm_engine.reading.pictures import read_picture
from fcm_engine.reading.raster import Decoded
from fcm_engine.reading.raw_columns import table_of_columns
from fcm_engine.reading.read_options import ReadOptions
from fcm_engine.reading.table import Table

_LAS = re.compile(r"(?ims)\A\ufeff?(\s*#[^\n]*\n)*\s*~[VWC]")
_ARFF = re.compile(r"(?im)^[ \t]*@relation\s(.*\n)+?[ \t]*@attribute\s")


def read_table(
    source: Location,
    *,
    monitor: Monitor | None = None,
    max_rows: int | None = None,
    allow_doubts: bool = False,
    **options: Any,
) -> Table:
    """Reads a text table, a workbook, a picture or any other known file, whatever its suffix.

    `options` are the fields of `ReadOptions`; what is not given is detected. A reading that the
    file leaves open is refused unless `allow_doubts` is set. `max_rows` asks for a preview: only
    the top is read, and neither doubts nor a lack of numbers are refused.
    """
    findings = Findings(ReadOptions(**options), monitor or Monitor(), max_rows)
    return _without_doubt(
        _read_file(located(source), findings), allow_doubts or max_rows is not None
    )


def read_new_rows(
    fitted: Table,
    source: Location,
    *,
    monitor: Monitor | None = None,
    allow_doubts: bool = False,
    **options: Any,
) -> Table:
    """Like `read_table`. What `options` leave open and the file does not show is as in `fitted`."""
    options = {"missing_codes": fitted.options.missing_codes} | options
    findings = Findings(ReadOptions(**options), monitor or Monitor(), fitted=fitted.source)
    return _without_doubt(_read_file(located(source), findings), allow_doubts)


def read_label_picture(path: Path) -> Decoded:
    """The pixels of a picture whose values are labels. A palette's come as their numbers."""
    from fcm_engine.reading.picture_files import decode

    with _explained(path, Findings(ReadOptions(), Monitor())):
        if find_format(path) != "picture":
            raise InputError(Text("“{name}” is not a picture.", name=path.name))
        memory.check_bytes(path.stat().st_size)
        if (content := path.read_bytes()).startswith(b"\xff\xd8"):
            raise InputError(Text("JPEG blurs labels into each other. Save them as PNG."))
        return decode(content, path.name, palette_numbers=True)


def read_pasted(
    text: str,
    *,
    monitor: Monitor | None = None,
    max_rows: int | None = None,
    allow_doubts: bool = False,
    **options: Any,
) -> Table:
    """Reads cells copied from a spreadsheet, or any table as text. Keywords as in `read_table`."""
    findings = Findings(ReadOptions(**options), monitor or Monitor(), max_rows)
    stream = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    table = replace(_read_text(stream, None, findings), name=str(Text("Pasted cells")))
    return _without_doubt(table, allow_doubts or max_rows is not None)


def table_from_frame(frame: pd.DataFrame, name: str = "") -> Table:
    """Guesses the roles and leaves the numbers as they are. An index of labels becomes a column."""
    findings = Findings(ReadOptions(missing_codes=()), Monitor())
    return replace(table_of_frame(frame, findings), name=name)


def _read_file(path: Path, findings: Findings) -> Table:
    with _explained(path, findings):
        path = main_part(path)
        kind = find_format(path)
        memory.check_bytes(path.stat().st_size)
        table = _read_format(path, kind, findings)
    return replace(table, name=path.name, path=str(path.absolute()))


def _read_format(path: Path, kind: str, findings: Findings) -> Table:
    match kind:
        case "text":
            errors = "strict" if findings.max_rows is None else "replace"
            with open_text(path, findings, errors) as stream:
                return _read_text(stream, path, findings)
        case "workbook":
            from fcm_engine.reading.workbooks import read_workbook

            return read_workbook(path, findings)
        case "picture":
            return (read_geotiff if is_geotiff(path) else read_picture)(path, findings)
        case "geojson":
            return read_geojson(path, findings)
        case "shapefile" | "zipped shapefile":
            return read_shapefile(path, kind != "shapefile", findings)
        case "parquet":
            return table_of_frame(library_formats.frame_of_parquet(path, findings), findings)
        case _:
            return table_of_frame(library_formats.frame_of_statistics_file(path, kind), findings)


def _read_text(stream: io.TextIOWrapper, path: Path | None, findings: Findings) -> Table:
    """Pasted cells have no `path`."""
    top = stream.read(1 << 16)
    stream.seek(0)
    if _LAS.match(top):
        return table_of_frame(library_formats.frame_of_las(stream, findings), findings)
    if _ARFF.search(top):
        return table_of_frame(library_formats.frame_of_arff(stream), findings)
    if path and (raw := plain.columns_of_plain_file(path, stream, findings)):
        return table_of_columns(raw, findings)
    return table_of_grid(grid_of_text(stream, findings, pasted=not path), findings)


def _without_doubt(table: Table, allowed: bool) -> Table:
    if table.doubts and not allowed:
        raise InputError(table.doubts[0].text)
    return table


@contextmanager
def _explained(path: Path, findings: Findings) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(Text("There is no file “{path}”.", path=str(path))) from error
    except PermissionError as error:
        raise InputError(
            Text(
                "There is no permission to read “{path}”, or another program has locked it.",
                path=str(path),
            )
        ) from error
    except OSError as error:
        raise InputError(
            Text("“{path}” cannot be read: {reason}.", path=str(path), reason=str(error.strerror))
        ) from error
    except UnicodeError as error:
        raise InputError(
            Text(
                "Part of the file is not {encoding} text. It is damaged, or it needs another "
                "value for the encoding option.",
                encoding=findings.reading.encoding,
            )
        ) from error
    except MemoryError as error:
        raise InputError(Text("The table does not fit in the memory that is free.")) from error
