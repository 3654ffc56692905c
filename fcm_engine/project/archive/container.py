"""The zip archive and its kinds of members: JSON, .npy, Parquet and deflated bytes."""

import json
import math
import zlib
from collections.abc import Sequence
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
import pyarrow as pa
from numpy.lib import format as npy

from fcm_engine.core import memory
from fcm_engine.core.monitor import Monitor
from fcm_engine.core.notices import InputError
from fcm_engine.core.safe_writing import Location, located
from fcm_engine.core.threads import spans
from fcm_engine.core.wording import Text

# The first member, uncompressed as in OpenDocument, so that the first bytes tell the format.
MEDIA_TYPE = b"application/x-fcm-workbench"
_CHUNK = 2**22
_MOST_JSON_BYTES = 2**27
_MOST_EXPANSION = 100
_GROUP_CELLS = 2_000_000


class Damaged(Exception):
    """The archive does not hold what the format promises."""


class Newer(Exception):
    """The archive names a setting, method, index or choice that this version lacks."""


class Refused(InputError):
    """The archive may be whole, but it cannot be opened here."""


def _require_room(size: int) -> None:
    try:
        memory.check_memory(size)
    except InputError as error:
        raise Refused(error.text) from None


def require(condition: object) -> None:
    """Calls the archive damaged unless the condition holds."""
    if not condition:
        raise Damaged


def is_project(path: Location) -> bool:
    """By the file's first bytes, whatever its name."""
    try:
        if not (file := located(path)).is_file():
            return False
        with file.open("rb") as stream:
            start = stream.read(128)
    except OSError:
        return False
    return start.startswith(b"PK") and MEDIA_TYPE in start


class Writer:
    """Members carry no date, so the same project gives the same bytes."""

    def __init__(self, archive: ZipFile, monitor: Monitor) -> None:
        self._archive, self._monitor = archive, monitor
        archive.writestr(ZipInfo("mimetype"), MEDIA_TYPE)

    def json(self, name: str, value: Any) -> None:
        self._archive.writestr(ZipInfo(name), json.dumps(value, allow_nan=False), ZIP_DEFLATED)

    def array(self, name: str, values: np.ndarray | None) -> None:
        if values is None:
            return
        values = values.astype({"f": "<f8", "i": "<i8", "b": "?"}[values.dtype.kind], copy=False)
        header = npy.header_data_from_array_1_0(values)
        content = values.ravel("F" if header["fortran_order"] else "C").view(np.uint8)
        with self._open(name) as member:
            npy.write_array_header_1_0(member, header)
            for span in spans(len(content), _CHUNK):
                self._monitor.check()
                member.write(content[span].data)

    def deflated(self, name: str, content: bytes) -> None:
        """For content that may shrink by more than the `Reader` lets a member expand."""
        packer, view = zlib.compressobj(1), memoryview(content)
        with self._open(name) as member:
            for span in spans(len(view), _CHUNK):
                self._monitor.check()
                member.write(packer.compress(view[span]))
            member.write(packer.flush())

    def table(self, name: str, table: pa.Table) -> None:
        from pyarrow.parquet import ParquetWriter

        # Measurements hardly compress, and trying takes longer than writing them.
        repetitive = [field.name for field in table.schema if not pa.types.is_floating(field.type)]
        with (
            self._open(name) as member,
            ParquetWriter(
                member, table.schema, use_dictionary=repetitive, write_statistics=False
            ) as writer,
        ):
            for span in spans(len(table), max(_GROUP_CELLS // table.num_columns, 1000)):
                self._monitor.progress(Text("Saving the table"), span.start, len(table))
                writer.write_table(table[span])

    def _open(self, name: str) -> IO[bytes]:
        return self._archive.open(ZipInfo(name), "w", force_zip64=True)


class Reader:
    """Trusts nothing: sizes are checked before memory is taken, and arrays before they are used."""

    def __init__(self, archive: ZipFile, file_size: int, monitor: Monitor) -> None:
        self._archive, self._monitor = archive, monitor
        members = archive.infolist()
        self._members = {member.filename: member for member in members}
        self._records: dict[str, Any] = {}
        require(all(member.compress_type in (ZIP_STORED, ZIP_DEFLATED) for member in members))
        expanded = sum(member.file_size for member in members)
        require(expanded <= _MOST_EXPANSION * file_size + 2**24)
        _require_room(expanded)

    def rename(self, old: str, new: str) -> None:
        """For migrations: from now on the member, if there is one, goes by the new name."""
        if old in self._members:
            self._members[new] = self._members.pop(old)

    def json(self, name: str) -> Any:
        """The same record at each call, so that a migration can edit it."""
        self._monitor.check()
        if name not in self._records:
            require(self._members[name].file_size <= _MOST_JSON_BYTES)
            self._records[name] = json.loads(self._bytes(name).tobytes())
        return self._records[name]

    def array(
        self,
        name: str,
        shape: Sequence[int | None],
        dtype: str = "<f8",
        *,
        order: str = "C",
        finite: bool = True,
    ) -> np.ndarray:
        """None in `shape` stands for any length; `order` "K" keeps the stored order."""
        with self._archive.open(self._members[name]) as member:
            require(npy.read_magic(member) == (1, 0))
            found, is_fortran, found_type = npy.read_array_header_1_0(member)
            require(found_type == np.dtype(dtype) and len(found) == len(shape))
            require(all(wanted in (None, size) for wanted, size in zip(shape, found, strict=True)))
            size = self._members[name].file_size - member.tell()
            require(min(found) >= 0 and math.prod(found) * found_type.itemsize == size)
            content = self._read(member, size)
        values = content > 0 if dtype == "?" else content.view(dtype)
        require(not finite or np.isfinite(values).all())
        values = values.reshape(found, order="F" if is_fortran else "C")
        return np.asarray(values, order=order)  # type: ignore[call-overload]

    def positions(self, name: str, count: int) -> np.ndarray:
        """Ascending positions below `count`, at least one."""
        found = self.array(name, [None], "<i8")
        require(found[0] >= 0 and found[-1] < count and (found[1:] > found[:-1]).all())
        return found

    def deflated(self, name: str, size: int) -> bytes:
        require(size > 0)
        _require_room(size)
        content = zlib.decompressobj().decompress(self._bytes(name).data, size + 1)
        require(len(content) == size)
        return content

    def table(self, name: str, rows: int) -> pa.Table:
        from pyarrow.parquet import ParquetFile

        file = ParquetFile(pa.BufferReader(pa.py_buffer(self._bytes(name))))
        metadata, width = file.metadata, file.metadata.num_columns
        require(metadata.num_rows == rows and 0 < rows * width <= memory.MAX_CELLS)
        _require_room(16 * rows * width)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        _require_room(sum(group.total_byte_size for group in groups))
        parts, done = [], 0
        for part in file.iter_batches(min(max(_GROUP_CELLS // width, 1000), 2**16)):
            self._monitor.progress(Text("Reading the table"), done, rows)
            _require_room(2 * part.nbytes)
            part.validate(full=True)
            parts.append(part)
            require((done := done + len(part)) <= rows)
        require(done == rows)
        return pa.Table.from_batches(parts, file.schema_arrow)

    def _bytes(self, name: str) -> np.ndarray:
        with self._archive.open(self._members[name]) as member:
            return self._read(member, self._members[name].file_size)

    def _read(self, member: IO[bytes], size: int) -> np.ndarray:
        content = np.empty(size, np.uint8)
        for span in spans(size, _CHUNK):
            self._monitor.check()
            piece = member.read(span.stop - span.start)
            require(len(piece) == span.stop - span.start)
            content[span] = np.frombuffer(piece, np.uint8)
        return content
