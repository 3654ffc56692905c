"""New rows with their memberships, as files or a DataFrame."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import Location, Protected
from fcm_engine.core.threads import check_stop, current_monitor
from fcm_engine.explain.prediction import Prediction
from fcm_engine.export.columns import membership_table
from fcm_engine.export.csv_writing import PLAIN_CSV, CsvStyle
from fcm_engine.export.placed_rows import PlacedRows
from fcm_engine.export.tables import row_files, write_row_files, write_rows
from fcm_engine.project.project import Annotations
from fcm_engine.project.protection import exporting


def export_prediction(
    prediction: Prediction,
    annotations: Annotations,
    path: Location,
    *,
    style: CsvStyle = PLAIN_CSV,
    monitor: Monitor | None = None,
    protected: Protected = (),
) -> None:
    """A workbook if the suffix is .xlsx, otherwise CSV.

    `protected` names further files to keep, such as the source of the fitted table.
    """
    monitor = monitor or Monitor()
    with exporting(prediction.table, [path], monitor, protected) as (file,):
        write_rows(
            membership_table(_placed(prediction, annotations), monitor), file, style, monitor
        )


def export_prediction_files(
    prediction: Prediction,
    annotations: Annotations,
    folder: Location,
    style: CsvStyle,
    monitor: Monitor,
    protected: Protected,
) -> list[Path]:
    """Writes all the `row_files` of the new rows, or none."""
    names = row_files(prediction.table)
    paths = [Path(folder, name) for name in names]
    with exporting(prediction.table, paths, monitor, protected) as temporary:
        files = dict(zip(names, temporary, strict=True))
        write_row_files(_placed(prediction, annotations), files, style, monitor)
    return paths


def prediction_frame(
    prediction: Prediction, annotations: Annotations | None = None
) -> pd.DataFrame:
    """The columns of the export. Cluster numbers and flags are nullable, for rows left out."""
    nullable = {pa.int32(): pd.Int32Dtype(), pa.bool_(): pd.BooleanDtype()}
    rows = membership_table(_placed(prediction, annotations or Annotations()), current_monitor())
    check_stop()
    return rows.to_pandas(types_mapper=nullable.get)


def _placed(new: Prediction, annotations: Annotations) -> PlacedRows:
    annotations = replace(annotations, stability=None)  # It belongs to the fitted rows.
    return PlacedRows(new.table, new.prepared, new.partition, new.run, annotations, new.far)
