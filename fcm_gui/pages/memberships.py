"""The Memberships tab."""

from PySide6.QtCore import Qt

from fcm_engine.project.project import Annotations
from fcm_gui.pages.borders import BordersPage
from fcm_gui.pages.heatmap import HeatmapPage
from fcm_gui.panels.page import RunPage
from fcm_gui.panels.replay import ReplayBar
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import column, split


class MembershipsPage(RunPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.heatmap, self.borders = HeatmapPage(session), BordersPage(session)
        self.replay = ReplayBar(session)
        plots = split(Qt.Orientation.Horizontal, (self.heatmap, 3), (self.borders, 2))
        self.set_content(column((plots, 1), self.replay, margin=6))

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        self.borders.setVisible(displayed.run.m is not None)
        self.replay.setVisible(displayed.run.model.tree is None)
