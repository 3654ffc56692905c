"""What preparation will do to the table, told before the first run."""

from PySide6.QtCore import QObject, Qt, Signal

from fcm_engine.data.preparation import prepare
from fcm_engine.notices import Notice
from fcm_engine.wording import Text
from fcm_gui.jobs import Request
from fcm_gui.state import draft
from fcm_gui.state.session import Session


class Outlook(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked: object = None
        self.notices: tuple[Notice, ...] = ()
        # Queued, so that the work does not compete with building the views of a new table.
        session.changed.connect(self._look_ahead, Qt.ConnectionType.QueuedConnection)

    def _look_ahead(self) -> None:
        if (project := self._session.project) is None:
            return
        settings = draft.next_settings(project)
        asked = None if project.shown else (project.table, settings.preparation_key())
        if asked == self._asked:
            return
        self._asked = asked
        self._session.jobs.cancel("outlook")
        self._take(())
        if asked:
            request = Request(
                self,
                lambda monitor: prepare(project.table, settings, monitor).notices,
                self._take,
                self._warn,
            )
            self._session.jobs.start("outlook", request)

    def _take(self, notices: tuple[Notice, ...]) -> None:
        self.notices = notices
        self.changed.emit()

    def _warn(self, text: Text) -> None:
        self._take((Notice("unprepared", text, warning=True),))
