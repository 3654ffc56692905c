"""Fuzzy clustering without Qt. Names load on first use, so that the window opens quickly."""

from importlib import import_module
from typing import Any

from fcm_engine.version import __version__

_HOMES = {
    **dict.fromkeys(
        ["FCM", "MFCM", "KMeans", "Agglomerative", "NoiseFCM", "PFCM", "GathGeva"], "estimators"
    ),
    "sweep": "estimator_base",
    "validity": "estimator_base",
    "read_table": "data.reader",
    "table_from_frame": "data.reader",
    "InputError": "notices",
    "Settings": "settings",
    "TEXTBOOK": "settings",
    "Plan": "plan",
    "Project": "project",
    "cluster": "fitting",
    "sweep_table": "sweeps",
    "stability": "quality.stability",
    "Annotations": "project",
    **dict.fromkeys(["Monitor", "Cancelled"], "monitor"),
    "set_language": "wording",
    "known_classes": "quality.agreement",
    **dict.fromkeys(["describe", "overlap"], "output.description"),
    **dict.fromkeys(
        ["CsvStyle", "export_memberships", "export_results", "export_workbook"], "output.tables"
    ),
    **dict.fromkeys(["save_project", "load_project"], "output.project_file"),
    "rows_as_text": "output.tables",
    **dict.fromkeys(["as_command", "as_python"], "output.snippets"),
    "write_report": "output.report",
    **dict.fromkeys(
        ["predict", "read_new_rows", "prediction_frame", "export_prediction"], "prediction"
    ),
}

__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
