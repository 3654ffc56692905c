"""Lays out the files that the installer copies. Run by scripts/build-windows.

assemble.py runtime FOLDER PYTHON LIBRARIES    Python and the libraries, trimmed, with licences
assemble.py program FOLDER WHEEL               adds the program to a copy of that
assemble.py command FOLDER                     adds only fcm.exe, for the tests
"""

import compileall
import io
import json
import re
import shutil
import sys
import zipfile
from importlib.metadata import Distribution, distributions
from importlib.resources import files
from pathlib import Path, PureWindowsPath
from py_compile import PycInvalidationMode

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).parent
RUNTIME, LICENSES = "fcm-runtime", "fcm-licenses"
SITE = "Lib/site-packages"
_WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "extra": "",
}
_LICENSE_FILE = re.compile("licen[cs]e|copying|notice|sboms/", re.IGNORECASE)
_INTRODUCTION = """\
FCM Workbench is under the MIT licence. It comes with the software below, unchanged but for unused
files left out. Each folder here holds the licences of one package and of what that one contains.

Qt, PySide6 and Shiboken are used under the GNU LGPL version 3, and GEOS (in Shapely and Rasterio)
under version 2.1; the texts are in the folder GNU. They are separate files in fcm-runtime, which
you may replace. Their makers publish the source: download.qt.io and libgeos.org.
"""


def runtime(folder: Path, python: Path, libraries: Path) -> None:
    """Moves a conda environment and a folder of installed wheels into `folder`."""
    home = folder / RUNTIME
    home.mkdir(parents=True)
    _gather_licenses(folder / LICENSES, python, libraries)
    for path in (python / "Lib", python / "DLLs", *python.glob("*.exe"), *python.glob("*.dll")):
        path.rename(home / path.name)
    # Outside conda, Library/bin is not searched, but the folder of an extension module is.
    for path in python.glob("Library/bin/*.dll"):
        if not (home / path.name).exists():
            path.rename(home / "DLLs" / path.name)
    shutil.rmtree(home / SITE, ignore_errors=True)
    libraries.rename(home / SITE)
    _trim(home)
    _compile(home, home / "Lib")


def program(folder: Path, wheel: Path) -> None:
    """Adds the program and its command, and writes remove.nsh beside `folder`."""
    home = folder / RUNTIME
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(home / SITE)
    _check_requirements(home / SITE)
    shutil.copy(HERE / "sitecustomize.py", home / SITE)
    for package in (home / SITE).glob("fcm_*"):
        _compile(home, package)
    # With this file, Python ignores the registry and the variables of any other Python.
    (home / "python._pth").write_text(f"DLLs\nLib\n{PureWindowsPath(SITE)}\nimport site\n")
    shutil.copy(home / "python._pth", home / "pythonw._pth")
    shutil.copy(HERE.parent / "resources/icon.ico", home)
    shutil.copy(HERE.parent / "LICENSE", folder / LICENSES / "FCM Workbench.txt")
    command(folder)
    (folder.parent / "remove.nsh").write_text(_removal(folder), "utf-8")


def _trim(home: Path) -> None:
    unused: set[Path] = set()
    for line in (HERE / "unused.txt").read_text("utf-8").splitlines():
        if line.startswith("!"):
            unused -= set(home.glob(line[1:]))
        elif line and not line.startswith("#"):
            unused |= set(home.glob(line))
    for path in sorted({*unused, *home.rglob("__pycache__")}, reverse=True):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def _compile(home: Path, folder: Path) -> None:
    """Spares the first start this work. Installing changes files' times, so those cannot count."""
    mode = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(
        folder, quiet=1, workers=0, invalidation_mode=mode, stripdir=home
    ):
        sys.exit(f"Some files in {folder} do not compile.")


def _check_requirements(site: Path) -> None:
    installed = {canonicalize_name(d.name): d for d in distributions(path=[str(site)])}
    for package in installed.values():
        for wanted in map(Requirement, package.requires or ()):
            found = installed.get(canonicalize_name(wanted.name))
            applies = not wanted.marker or wanted.marker.evaluate(_WINDOWS)
            if applies and not (found and found.version in wanted.specifier):
                sys.exit(f"{package.name} needs {wanted}: pin it in installer/libraries.txt.")


def _gather_licenses(folder: Path, python: Path, libraries: Path) -> None:
    lines = []
    for path in python.glob("conda-meta/*.json"):
        record = json.loads(path.read_text("utf-8"))
        texts = Path(record["extracted_package_dir"], "info/licenses")
        if texts.is_dir():  # SQLite is in the public domain.
            shutil.copytree(texts, folder / record["name"])
        lines.append(f"{record['name']} {record['version']}: {record['license']}")
    for package in distributions(path=[str(libraries)]):
        for file in package.files or ():
            if _LICENSE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi"):
                # Flat, since Windows limits a path to 260 characters.
                name = "-".join(file.parts[1:][-3:]).removeprefix("licenses-")
                (folder / package.name).mkdir(exist_ok=True)
                shutil.copy(file.locate(), folder / package.name / name)
        if not (folder / package.name).is_dir():
            sys.exit(f"{package.name} comes without a licence.")
        lines.append(f"{package.name} {package.version}: {_license_name(package)}")
    (folder / "GNU").mkdir()
    for name in ("GPL-3", "LGPL-3", "LGPL-2.1"):  # Qt's wheels lack theirs.
        shutil.copy(Path("/usr/share/common-licenses", name), folder / "GNU" / f"{name}.txt")
    index = "\n".join([_INTRODUCTION, *sorted(lines, key=str.lower), ""])
    (folder / "README.txt").write_text(index, "utf-8", newline="\r\n")


def _license_name(package: Distribution) -> str:
    name = package.metadata.get("License-Expression") or package.metadata.get("License") or "\n"
    return "see its folder" if "\n" in name else name


def command(folder: Path) -> None:
    """The launcher that pip makes for a command, with a path that holds in any folder."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo("__main__.py"),
            "from fcm_engine.cli import main\nraise SystemExit(main())\n",
        )
    launcher = files("pip._vendor.distlib").joinpath("t64.exe").read_bytes()
    python = f"#!<launcher_dir>\\{RUNTIME}\\python.exe -I\n".encode()
    (folder / "fcm.exe").write_bytes(launcher + python + script.getvalue())


def _removal(folder: Path) -> str:
    """Names each installed file, so that whatever users put among them stays."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        if path.name == "__pycache__":
            lines.append(f'RMDir /r "$INSTDIR\\{name}"')
        elif path.parent.name != "__pycache__":
            lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"')
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    jobs = {"runtime": runtime, "program": program, "command": command}
    jobs[sys.argv[1]](*map(Path, sys.argv[2:]))
