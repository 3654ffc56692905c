"""Where the shipped samples, icon, translations and manual are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped_root() -> Path:
    """The folder of resources/, docs/ and the README: the package in a wheel, else the checkout."""
    return _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent


def asset(*parts: str) -> Path:
    """The path of a file in resources/."""
    return shipped_root().joinpath("resources", *parts)
