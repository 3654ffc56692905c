"""Every run of this table, newest first."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from fcm_engine.core.wording import tr
from fcm_engine.methods.run import Run
from fcm_engine.project.project import Project
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import column, label, row, tool_button


def numbered_runs(project: Project) -> list[tuple[Run, str]]:
    """Each run with its number and title, newest first."""
    return [(run, f"#{k}  {run.title}") for k, run in enumerate(project.runs, 1)][::-1]


class History(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._runs: list[Run] = []
        self._titles: list[str] = []
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setAccessibleName(tr("History"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show)
        self.clear = tool_button(
            tr("Clear"), self._keep_shown, tr("Keep only the shown run and its sweep")
        )
        top = row(label(tr("History"), "heading"), None, self.clear)
        self.setLayout(column(top, self.list, spacing=2))
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        project = self._session.project
        starred = {sweep.recommended_run for sweep in project.sweeps if len(sweep.plan.cs) > 1}
        titles = [
            f"{title} ★" if run in starred else title for run, title in numbered_runs(project)
        ]
        self._runs = list(project.runs[::-1])
        self.clear.setEnabled(len(titles) > 1)
        with QSignalBlocker(self.list):
            if titles != self._titles:
                self._titles = titles
                self.list.clear()
                self.list.addItems(titles)
            self.list.setCurrentRow(self._runs.index(project.shown) if project.shown else -1)

    def _show(self, index: int) -> None:
        if index >= 0:
            self._session.show_run(self._runs[index])

    def _keep_shown(self) -> None:
        project = self._session.project
        if project.shown:
            sweep = project.sweep_of(project.shown)
            runs = tuple(sweep.runs) if sweep else (project.shown,)
            annotations = {run: added for run, added in project.annotations.items() if run in runs}
            sweeps = (sweep,) if sweep else ()
            self._session.edit(replace(project, runs=runs, sweeps=sweeps, annotations=annotations))
