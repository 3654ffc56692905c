"""The memberships of new rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QWidget

import fcm_engine as engine  # Its names load on first use, which keeps the launch quick.
from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_engine.reading.table import Table
from fcm_engine.steps.tracing import all_rows
from fcm_gui.dialogs.base import Buttons, Dialog
from fcm_gui.jobs import Jobs
from fcm_gui.widgets.basic import button, column, label, row
from fcm_gui.widgets.rows import Column, RowsView, cell_text, frame_columns

if TYPE_CHECKING:
    from fcm_engine.explain.prediction import Prediction


@dataclass(frozen=True, eq=False)
class PredictedRows:
    """What the dialog lists, made off the window's thread."""

    prediction: Prediction
    table: Table  # with the rows that steps left out
    frame: pd.DataFrame  # its columns, and then the results
    far: np.ndarray  # a mask

    @classmethod
    def of(cls, prediction: Prediction, annotations: Annotations) -> PredictedRows:
        table, rows = all_rows(prediction.table)
        far = np.zeros(len(table.frame), bool)
        far[rows[prediction.prepared.rows]] = prediction.far
        return cls(prediction, table, engine.prediction_frame(prediction, annotations), far)

    def columns(self) -> list[Column]:
        """The results first."""
        columns, inputs = frame_columns(self.frame, self.frame.get), self.table.frame.shape[1]
        return [*map(self._rounded, columns[inputs:]), *columns[:inputs]]

    def _rounded(self, result: Column) -> Column:
        if self.frame[result.title].dtype.kind != "f":
            return result
        shares = self.frame[result.title].to_numpy()
        return replace(result, text=lambda row: cell_text(shares[row].round(3)))


class PredictionDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        export: Callable[[Prediction], None],
        predicted: PredictedRows,
    ) -> None:
        prediction, table = predicted.prediction, predicted.table
        super().__init__(parent, tr("Memberships of {name}", name=table.name), Buttons.Close)
        self.rows = RowsView(tr("Rows"), jobs)
        self.rows.show_columns(predicted.columns(), len(predicted.frame))
        self.rows.highlight(predicted.far, only=False)
        placed = tr(
            "Placed {n:# row|# rows} with {run}. Rows far from every cluster are highlighted.",
            n=len(prediction.far),
            run=prediction.run.title,
        )
        self.summary = label("\n".join([placed, *map(str, prediction.notices[:5])]), wrap=True)
        self.export = button(tr("Export…"), partial(export, prediction))
        self.setLayout(column(self.summary, self.rows, row(self.export, self.buttons), margin=12))
        self.resize(960, 540)
