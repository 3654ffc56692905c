"""Steps that the open table calls for, looked for off the window's thread."""

from PySide6.QtCore import QObject, Signal

from fcm_engine.core.notices import Notice
from fcm_engine.steps.catalogue import offers
from fcm_gui.jobs import Task
from fcm_gui.state.session import Session


class StepOffers(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.notices: tuple[Notice, ...] = ()
        session.table_changed.connect(self._look)

    def _look(self) -> None:
        table = self._session.project.table
        self._take(())
        self._session.jobs.start("step offers", Task(self, lambda _: offers(table), self._take))

    def _take(self, notices: tuple[Notice, ...]) -> None:
        self.notices = notices
        self.changed.emit()
