"""Fuzzy clustering without Qt. Names load on first use, so that the window opens quickly."""

from importlib import import_module
from typing import Any

from fcm_engine.version import __version__

_HOMES = {
    "read_table": "data.reader",
}

__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
