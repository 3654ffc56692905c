"""GeoJSON, also from before RFC 7946, when a file could name its coordinate system."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from fcm_engine.core import memory
from fcm_engine.core.notices import InputError
from fcm_engine.core.projections import WGS_84, recognized
from fcm_engine.core.wording import Text
from fcm_engine.reading.encoding import open_text
from fcm_engine.reading.findings import Findings
from fcm_engine.reading.formats import damaged
from fcm_engine.reading.maps.layers import UNKNOWN_CRS, places_of_shapes, table_of_layer
from fcm_engine.reading.table import Table

_BYTES_PER_BYTE = 12  # of the text, once it is Python objects


def read_geojson(path: Path, findings: Findings) -> Table:
    """A feature collection. Its properties become the columns."""
    memory.check_memory(_BYTES_PER_BYTE * path.stat().st_size)
    with open_text(path, findings) as stream:
        text = stream.read().lstrip("\ufeff")
    try:
        content = json.loads(text)
        if content.get("type") != "FeatureCollection":
            raise InputError(Text("The JSON file is not a GeoJSON feature collection."))
        features = content["features"][: findings.max_rows]
        places = places_of_shapes([feature.get("geometry") for feature in features], findings)
        records = [_properties(feature) for feature in features]
        crs = _crs(content)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise damaged("GeoJSON", error) from error
    memory.check_shape(len(records), len({name for record in records for name in record}))
    # Some programs write eastings without saying so.
    is_misplaced = crs == WGS_84 and (abs(places[:, 1]) > 90).mean() > 0.5 if records else False
    findings.detected["crs"] = None if is_misplaced else crs
    if not findings.reading.crs and content.get("crs", True):
        findings.warn("crs", UNKNOWN_CRS)
    return table_of_layer(pd.DataFrame(records), places, findings)


def _properties(feature: dict[str, Any]) -> dict[str, Any]:
    own_id = {"id": feature["id"]} if "id" in feature else {}
    return {
        name: json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
        for name, value in (own_id | (feature.get("properties") or {})).items()
    }


def _crs(content: dict[str, Any]) -> str | None:
    """A link to a coordinate system is not followed."""
    if "crs" not in content:
        return WGS_84
    name = ((content["crs"] or {}).get("properties") or {}).get("name", "")
    if name.endswith("CRS84"):
        return WGS_84
    code = re.search(r"(?i)epsg.*[:/](\d+)$", name)
    return recognized(code[1]) if code else None
