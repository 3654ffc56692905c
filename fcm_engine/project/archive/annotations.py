"""A run's annotations in a project file. Clusters count from 1 there."""

import re
from typing import Any

from fcm_engine.choosing.stability import Stability
from fcm_engine.methods.run import Run
from fcm_engine.project.archive.container import Reader, Writer, require
from fcm_engine.project.archive.values import checked, load_finite
from fcm_engine.project.project import Annotations


def store_annotations(writer: Writer, folder: str, annotations: Annotations) -> dict[str, Any]:
    """Writes their arrays into the run's folder, and returns the rest as a record."""
    if stability := annotations.stability:
        writer.array(f"{folder}/jaccard.npy", stability.jaccard)
        writer.array(f"{folder}/kept_share.npy", stability.kept_share)
    return {
        "names": {int(cluster) + 1: name for cluster, name in annotations.names.items()},
        "colors": {int(cluster) + 1: color for cluster, color in annotations.colors.items()},
        "core_threshold": annotations.core_threshold,
        "resampled_rows": stability and stability.resampled_rows,
    }


def load_annotations(reader: Reader, folder: str, stored: Any, run: Run) -> Annotations:
    names, colors = (
        {int(number) - 1: checked(value, str) for number, value in stored[key].items()}
        for key in ("names", "colors")
    )
    "".join(names.values()).encode()  # JSON can spell halves of letters, which no file can hold
    require(all(re.fullmatch("#[0-9a-fA-F]{6}", color) for color in colors.values()))
    threshold, stability = stored["core_threshold"], None
    if stored["resampled_rows"] is not None:
        stability = Stability(
            reader.array(f"{folder}/jaccard.npy", [None, run.c]),
            reader.array(f"{folder}/kept_share.npy", run.prepared.rows.shape),
            checked(stored["resampled_rows"], int),
        )
        require(len(stability.jaccard))
    threshold = None if threshold is None else load_finite(threshold, 0, 1)
    return Annotations(names, colors, threshold, stability)
