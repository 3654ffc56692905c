"""The paper's comparison of validity indices, repeated."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.palette import cluster_color
from fcm_engine.core.wording import Text, tr
from fcm_engine.paper import COMPARED_INDICES, PUBLISHED, PaperComparison, compare_with_paper
from fcm_gui.dialogs.base import Buttons, Dialog
from fcm_gui.dialogs.file_dialogs import table_to_open
from fcm_gui.dialogs.importing import read_source
from fcm_gui.jobs import Jobs, Task
from fcm_gui.plots.figure import Figure
from fcm_gui.plots.marks import Dots, Lines, Mark, ReferenceLine
from fcm_gui.plots.plot import extent
from fcm_gui.widgets.basic import FixedLabel, button, column, label, row, split
from fcm_gui.widgets.progress import Progress
from fcm_gui.widgets.tables import Cell, CellTable

_METHODS = ("FCM", "M-FCM")


class PaperDialog(Dialog):
    def __init__(self, parent: QWidget, jobs: Jobs) -> None:
        super().__init__(parent, tr("The paper's comparison"), Buttons.Close)
        self._jobs = jobs
        about = tr(
            "Zu and Li's paper proposes the CSD index for FCM with a Mahalanobis distance. "
            "Each cell is the number of clusters that an index picks here; bold ones match theirs."
        )
        self.about, self.remark = label(about, "heading", wrap=True), FixedLabel(3)
        self.progress = Progress(self, jobs)
        self.table, self.figure = CellTable(self.windowTitle()), Figure("CSD", plots=0)
        pima = button(tr("Add Pima from a file…"), self._add_pima)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        parts = split(Qt.Orientation.Vertical, (self.table, 1), (self.figure, 1))
        bottom = row(pima, self.progress, self.buttons)
        self.setLayout(column(self.about, self.remark, (parts, 1), bottom, margin=12))
        self.resize(parent.size().boundedTo(QSize(1000, 640)))
        self.compare(None)

    def compare(self, pima: Path | None) -> None:
        def work(monitor: Monitor) -> PaperComparison:
            table = read_source(pima, {}, monitor) if pima else None
            return compare_with_paper(table, monitor=monitor)

        activity = Text("Repeating the paper's comparison")
        self.remark.setText(f"{activity}…")
        waiting = ["…"] * (len(COMPARED_INDICES) + 2)
        names = [name for name in PUBLISHED if pima or name != "Pima"]
        self._fill(
            [[name, method, PUBLISHED[name], *waiting] for name in names for method in _METHODS]
        )
        self._jobs.start("paper", Task(self, work, self._show, self._fail, activity))

    def done(self, result: int) -> None:
        self._jobs.cancel("paper")
        super().done(result)

    def _add_pima(self) -> None:
        if path := table_to_open(self, tr("Add Pima from a file…")):
            self.compare(path)

    def _fail(self, text: Text) -> None:
        self.remark.setText(str(text))

    def _fill(self, lines: list[list[object]]) -> None:
        headers = [tr("Data set"), tr("Method"), tr("Published c"), *COMPARED_INDICES]
        self.table.fill([*headers, tr("Accuracy"), tr("Seconds")], lines)

    def _show(self, comparison: PaperComparison) -> None:
        self.remark.setText(str(comparison.remark))
        lines = [
            [pick["dataset"], pick["method"], pick["published"]]
            + [Cell(pick[key], best=pick[key] == pick["published"]) for key in COMPARED_INDICES]
            + [pick["accuracy"], round(pick["seconds"], 2)]
            for pick in comparison.picks.to_dict("records")
        ]
        self._fill(lines)
        self.table.fit_in_splitter(len(lines))

        published = {name: PUBLISHED[name] for name in comparison.picks["dataset"]}
        plots = self.figure.arrange(len(published), len(published))
        for plot, (name, c) in zip(plots, published.items(), strict=True):
            curves = [comparison.curves[name, method] for method in _METHODS]
            marks: list[Mark] = [ReferenceLine(x=c)]
            for k, curve in enumerate(curves):
                x, y, color = curve.index.to_numpy(), curve.to_numpy(), cluster_color(k)
                marks += [Lines(x, y, color, 1.8), Dots(x, y, color, 5)]
            low, high = extent([curve.to_numpy() for curve in curves])
            plot.set_labels(name, x="c", y="CSD")
            plot.x_axis.set_ticks(whole=True)
            # Duplicate clusters send CSD far up; that must not flatten the rest of the curve.
            plot.set_bounds(extent(x), (low, min(high, 2.5 * low)))
            plot.draw(marks)
        key = [(method, cluster_color(k)) for k, method in enumerate(_METHODS)]
        self.figure.key.set_content([*key, (tr("Dashed: published c"), "")])
