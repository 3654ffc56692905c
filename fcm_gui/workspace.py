"""The window's content while a table is open: settings, tabs and the results panel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from fcm_engine.core.wording import tr
from fcm_engine.explain.surface import is_mapped
from fcm_engine.reading.read_options import Role
from fcm_gui import preferences
from fcm_gui.control.fits import Fits
from fcm_gui.control.zones import Zones
from fcm_gui.pages.centers import CentersPage
from fcm_gui.pages.classes import ClassesPage
from fcm_gui.pages.clusters import ClustersPage
from fcm_gui.pages.compare import ComparePage
from fcm_gui.pages.data import DataPage
from fcm_gui.pages.how_many import HowManyPage
from fcm_gui.pages.map import MapPage
from fcm_gui.pages.memberships import MembershipsPage
from fcm_gui.pages.picture import PicturePage
from fcm_gui.pages.profiles import ProfilesPage
from fcm_gui.pages.stability import StabilityPage
from fcm_gui.pages.strip import StripPage
from fcm_gui.panels.history import History
from fcm_gui.panels.inspector import Inspector
from fcm_gui.panels.legend import Legend
from fcm_gui.panels.settings import SettingsPanel
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import boxed, column, split
from fcm_gui.widgets.lazy_tabs import LazyTabs

_PANELS = [262, 880, 220]  # pixels


def _validity_tabs(session: Session, fits: Fits) -> LazyTabs:
    return LazyTabs(
        {
            "count": (tr("How many clusters?"), partial(HowManyPage, session, fits)),
            "stability": (tr("Stability"), partial(StabilityPage, session, fits)),
            "classes": (tr("Known classes"), partial(ClassesPage, session)),
        }
    )


class Workspace(QSplitter):
    def __init__(
        self, session: Session, fits: Fits, zones: Zones, notices: QWidget, run: Callable[[], None]
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        self.settings = SettingsPanel(session, run, fits.stop)
        self.tabs = LazyTabs(
            {
                "data": (tr("Data"), partial(DataPage, session)),
                "clusters": (tr("Clusters"), partial(ClustersPage, session, fits)),
                "memberships": (tr("Memberships"), partial(MembershipsPage, session)),
                "profiles": (tr("Profiles"), partial(ProfilesPage, session)),
                "centers": (tr("Centers"), partial(CentersPage, session)),
                "validity": (tr("Validity"), partial(_validity_tabs, session, fits)),
                "compare": (tr("Compare"), partial(ComparePage, session)),
                # These come and go with the roles; at the end they move no other tab.
                "strip": (tr("Strip"), partial(StripPage, session)),
                "map": (tr("Map"), partial(MapPage, session, zones)),
                "picture": (tr("Picture"), partial(PicturePage, session)),
            }
        )
        self.legend, self.history = Legend(session), History(session)
        self.inspector = Inspector(session)
        stack = split(
            Qt.Orientation.Vertical, (self.legend, 4), (self.history, 3), (self.inspector, 5)
        )
        self.results = boxed(column(stack, margin=6))
        self.results.setMinimumWidth(205)
        pages = boxed(column(notices, (self.tabs, 1), spacing=2))
        for part in (self.settings, pages, self.results):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.setCollapsible(0, False)
        self.setCollapsible(1, False)
        self.setSizes(preferences.recall("panels", _PANELS))
        self.results.setHidden(not preferences.recall("results panel", True))
        self.splitterMoved.connect(self._remember)
        session.table_changed.connect(self._offer_tabs)
        fits.started.connect(self._show_clusters)
        zones.wanted.connect(self._show_zones)
        self._offer_tabs()

    def toggle_results(self) -> None:
        is_wanted = self.results.isHidden()
        self.results.setVisible(is_wanted)
        preferences.remember("results panel", is_wanted)

    def _remember(self) -> None:
        left, middle, right = self.sizes()
        preferences.remember("panels", [left, middle, right or _PANELS[2]])

    def _offer_tabs(self) -> None:
        table = self._session.project.table
        self.tabs.set_tab_visible("map", is_mapped(table))
        self.tabs.set_tab_visible("picture", table.picture is not None)
        self.tabs.set_tab_visible("strip", bool(table.column_with(Role.DEPTH)))

    def _show_zones(self) -> None:
        self.tabs.open("map").show_zones()

    def _show_clusters(self) -> None:
        if self.tabs.current_key == "data":
            self.tabs.open("picture" if self._session.project.table.picture else "clusters")
