"""The formats that a library reads into a DataFrame: Parquet, SPSS, Stata, SAS, LAS and ARFF."""

import io
import re
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd
import pyarrow as pa

from fcm_engine.core import memory
from fcm_engine.core.notices import InputError
from fcm_engine.core.wording import Text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.formats import damaged
from fcm_engine.reading.kinds.levels import sounds_like_scale
from fcm_engine.reading.numbers import as_arrow, as_numbers

_PROGRAMS = {"sav": "SPSS", "dta": "Stata", "sas7bdat": "SAS", "xport": "SAS"}
# lasio's own rule for 2.37-999.25 also splits dates, and is dropped if each line has a minus sign.
_RUN_ON = [(re.compile(r"(\d)-(\d*\.\d)"), r"\1 -\2"), (re.compile(r"(\.\d+)-(\d)"), r"\1 -\2")]
_LAS_ROW = re.compile(r"(?m)^[ \t]*[-+.\w]")


def frame_of_parquet(path: Path, findings: Findings) -> pd.DataFrame:
    """In batches, so that a preview reads only the top and the memory is checked on the way."""
    from pyarrow.parquet import ParquetFile

    try:
        with path.open("rb") as stream, ParquetFile(stream) as file:
            total = min(file.metadata.num_rows, findings.max_rows or file.metadata.num_rows)
            memory.check_shape(total, file.metadata.num_columns)
            parts, rows = [], 0
            for part in file.iter_batches():
                findings.monitor.progress(Text("Reading the table"), rows, total)
                memory.check_memory(2 * part.nbytes)
                parts.append(part)
                if (rows := rows + part.num_rows) >= total:
                    break
            table = pa.Table.from_batches(parts, file.schema_arrow)[:total]
            table.validate(full=True)
            return table.to_pandas(integer_object_nulls=True)
    except InputError, PermissionError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(Text("The Parquet file is damaged or incomplete.")) from error


def frame_of_statistics_file(path: Path, kind: str) -> pd.DataFrame:
    """SPSS, Stata or SAS. A column whose values all have labels becomes those labels, in order."""
    import pyreadstat

    try:
        with path.open("rb") as file:
            read = getattr(pyreadstat, f"read_{kind}")
            about = read(file, metadataonly=True)[1]
            memory.check_shape(about.number_rows or 1, about.number_columns)
            file.seek(0)
            frame, about = read(file)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise damaged(_PROGRAMS[kind], error) from error
    frame = frame.replace("", None)
    frame.attrs["descriptions"] = {
        n: text for n, text in about.column_names_to_labels.items() if text
    }
    for name, labels in about.variable_value_labels.items():
        if set(frame[name].dropna()) <= labels.keys():
            # Stata's gaps .a to .z are letters among the numbers.
            codes = sorted(labels, key=lambda code: (isinstance(code, str), code))
            order = dict.fromkeys(labels[code] for code in codes)
            # SPSS calls a new variable nominal or scale, and few change that.
            is_scale = about.variable_measure.get(name) == "ordinal" or sounds_like_scale([*order])
            frame[name] = pd.Categorical(frame[name].map(labels), list(order), is_scale)
    return frame


def frame_of_las(stream: TextIO, findings: Findings) -> pd.DataFrame:
    """A well log. Its NULL becomes the missing-value code, so that it can be undone."""
    import lasio

    content = stream.read().lstrip("\ufeff")
    # Of LAS 3, lasio knows only sections spelled just so. It reads only the last of several logs.
    kind = "log" if re.search(r"(?im)^ *~(A|log_data)", content) else "[a-z]+"
    content = re.sub(
        rf"(?i)~{kind}_(definition|data)\w*", lambda m: f"~Log_{m[1].title()}", content
    )
    sections = re.findall(r"(?ms)^ *~(?:A|Log_Data)[^\n]*([^~]*)", content)
    if len(sections) > 1:
        raise InputError(Text("The LAS file holds several logs. Save each in a file of its own."))
    if sections and re.search(r"(?im)^ *DLM\s*\.\s*COMMA", content):
        # lasio counts the curves of a line by its spaces, and would take 1,5 for a decimal.
        content = content.replace(sections[0], re.sub(", *", ", ", sections[0]))
    try:
        log = lasio.read(
            io.StringIO(content),
            engine="normal",
            read_policy=["comma-decimal-mark", *_RUN_ON, "run-on(.)"],
            null_policy="none",
            mnemonic_case="preserve",
            ignore_header_errors=True,
        )
    except (lasio.exceptions.LASDataError, KeyError, ValueError, IndexError) as error:
        raise damaged("LAS", error) from error
    well = {item.mnemonic.upper(): str(item.value) for item in log.well}
    null = as_numbers(pa.array([well.get("NULL", "")]))
    if not np.isnan(null[0]):
        findings.detected["missing_codes"] = null.tolist()
    frame = pd.DataFrame(dict(enumerate(curve.data for curve in log.curves)))
    if frame.empty:
        raise InputError(Text("The LAS file has no log data that can be read."))
    is_wrapped = "WRAP" not in log.version or str(log.version["WRAP"].value).upper() == "YES"
    if sections and not is_wrapped and len(_LAS_ROW.findall(sections[0])) != len(frame):
        raise InputError(Text("Some lines of the LAS file have more or fewer values than curves."))
    for place in frame.select_dtypes(exclude="number"):
        values = as_numbers(as_arrow(frame[place]))
        if 2 * np.isnan(values).sum() < len(values):  # lasio makes a curve text for one word
            frame[place] = values
            text = Text(
                "Cells that are not numbers were read as gaps in {columns}.",
                columns=[log.curves[place].original_mnemonic],
            )
            findings.warn("stray_cells", text)
    frame = frame.set_axis([curve.original_mnemonic for curve in log.curves], axis=1)
    frame.attrs["descriptions"] = {c.original_mnemonic: c.descr for c in log.curves}
    return frame


def frame_of_arff(stream: TextIO) -> pd.DataFrame:
    """Weka's format, as far as SciPy reads it. Nominal attributes become categories."""
    from scipy.io import arff

    try:
        rows, about = arff.loadarff(stream)
    except (arff.ArffError, ValueError, NotImplementedError, IndexError, StopIteration) as error:
        raise InputError(
            Text(
                "This ARFF file is sparse or damaged, or has string attributes or values outside "
                "ASCII, and cannot be read. Save it as CSV in Weka."
            )
        ) from error
    frame = pd.DataFrame(rows)
    for name in about.names():
        kind, values = about[name]
        if kind == "nominal":
            labels = frame[name].str.decode("ascii")
            frame[name] = pd.Categorical(labels.where(labels != "?"), values)
    return frame.rename(columns=lambda name: name.strip("'\""))
