"""Run by the installer, with the Python that it has just copied: unpacks the libraries.

NSIS's own LZMA would take a quarter of an hour to pack them, and its zlib is too weak.
"""

import sys
import tarfile
from pathlib import Path

with tarfile.open(Path(__file__).with_name("libraries.tar.zst"), "r|zst") as archive:
    for member in archive:
        if member.isdir() and member.name.count("/") == 1:
            print(Path(member.name).name, flush=True)  # The installer shows it as progress.
        archive.extract(member, Path(sys.prefix, "Lib"), set_attrs=False, filter="fully_trusted")
