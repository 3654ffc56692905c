"""The shown run as one workbook."""

import json

import pyarrow as pa

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import Location
from fcm_engine.core.wording import paragraph, tr
from fcm_engine.export import columns
from fcm_engine.export.document import Document, Section
from fcm_engine.export.explanation import Explanation
from fcm_engine.export.member_lists import member_sheet
from fcm_engine.export.pictures import is_large_picture
from fcm_engine.export.profile_tables import of_profile
from fcm_engine.export.report_methods import methods_paragraph
from fcm_engine.export.summary import summarize
from fcm_engine.export.tables import cluster_tables
from fcm_engine.export.workbook_writing import write_workbook
from fcm_engine.project.project import Project
from fcm_engine.project.protection import exporting

_MOST_PROFILED = 500


def export_workbook(project: Project, path: Location, monitor: Monitor | None = None) -> None:
    """Three sheets for people to read, then one for each file of `export_results`."""
    monitor = monitor or Monitor()
    with exporting(project.table, [path], monitor) as (file,):
        result = Explanation(project, monitor)
        sheets = _sheets_to_read(result)
        if not is_large_picture(result.table):
            sheets["memberships"] = columns.membership_table(result.placed, monitor)
        sheets |= cluster_tables(result)
        entries = _flattened(summarize(project, result.run, result.partition))
        sheets["summary"] = pa.table({"key": list(entries), "value": list(entries.values())})
        write_workbook(sheets, file, monitor)


def _sheets_to_read(result: Explanation) -> dict[str, Document | pa.Table]:
    run, annotations = result.run, result.annotations
    sentences, references = methods_paragraph(result.project, run)
    summary = [
        Section(tr("Clusters"), [result.of_clusters()]),
        Section(tr("Names and rules"), [result.of_rules()]),
        Section(tr("Methods"), [paragraph(sentences)]),
        Section(tr("References"), items=[f"[{k}] {one}" for k, one in enumerate(references, 1)]),
    ]
    profile = [Section("", [of_profile(result.profile, run, annotations, _MOST_PROFILED)])]
    return {
        tr("Cluster summary"): Document(result.title, result.subtitle, summary),
        tr("Cluster profile"): Document(tr("Cluster profile"), result.subtitle, profile),
        tr("Cluster members"): member_sheet(result.placed, result.members),
    }


def _flattened(value: object, key: str = "") -> dict[str, str]:
    """One entry for each single value, under keys such as `sizes.1` and `scores.xb`."""
    if isinstance(value, list):
        value = dict(enumerate(value, 1))
    if not isinstance(value, dict):
        text = value if isinstance(value, str) else json.dumps(value)
        return {} if value is None else {key: text.encode(errors="replace").decode()[:32_000]}
    parts = (_flattened(item, f"{key}.{name}" if key else name) for name, item in value.items())
    return {name: text for part in parts for name, text in part.items()}
