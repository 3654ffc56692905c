"""The base of every view: it redraws after changes, but only while it can be seen."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, QTimer, SignalInstance
from PySide6.QtGui import QCursor, QShowEvent
from PySide6.QtWidgets import QLayout, QStackedLayout, QToolTip, QWidget

from fcm_engine.core.wording import tr
from fcm_engine.project.project import Annotations
from fcm_gui.jobs import Work
from fcm_gui.plots.cloud import Cloud
from fcm_gui.plots.plot import Plot, is_adding
from fcm_gui.state.displayed_run import DisplayedRun
from fcm_gui.state.row_names import RowNamer
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import boxed, label, tooltip


def gesture_hint() -> str:
    """For the status bar, over a plot whose rows can be selected."""
    return tr("Drag to select, right-drag to pan, wheel to zoom, double-click to reset.")


class Page(QWidget):
    """Draws in `refresh`, after any of the `signals`."""

    def __init__(self, session: Session, *signals: SignalInstance) -> None:
        super().__init__()
        self.session = session
        self._is_stale = True
        self._derived: tuple[DisplayedRun | None, Any] = (None, None)
        self._stack = QStackedLayout(self)
        self._hint = label(look="muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack.addWidget(self._hint)
        # One edit can send several signals; the timer makes them one redraw.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._refresh_if_needed)
        for signal in signals:
            signal.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def set_content(self, layout: QLayout) -> None:
        self._stack.addWidget(boxed(layout))

    def show_hint(self, text: str = "") -> None:
        """Instead of the content, until the next refresh."""
        is_coming = self.session.jobs.is_active("displayed")  # long, while the kernels compile
        if is_coming and not text:
            text = f"{tr('Getting ready')}…"
        self._hint.setText(text or tr("Press Run to see the clusters here."))
        self._stack.setCurrentIndex(0)

    def invalidate(self) -> None:
        self._is_stale = True
        self._timer.start()

    def compute(self, work: Work, done: Callable[[Any], None], topic: str = "") -> None:
        """Off the window's thread. A result for a table that has been closed is dropped."""
        session, table = self.session, self.session.project.table

        def deliver(result: Any) -> None:
            if session.project.table.shares_cells_with(table):
                done(result)

        session.jobs.follow(self, work, deliver, topic)

    def derived[T](self, displayed: DisplayedRun, derive: Callable[[DisplayedRun], T]) -> T | None:
        """A page's one costly result for a run. None until it is ready, when the page redraws."""

        def keep(result: T) -> None:
            self._derived = (displayed, result)
            self.invalidate()

        if self._derived[0] is displayed:
            return self._derived[1]
        self.compute(lambda _: derive(displayed), keep, "derived")
        return None

    def new_cloud(self, plot: Plot, most_dots: int = 4000, lasso: bool = True) -> Cloud:
        cloud = Cloud(plot, self.session.jobs, most_dots, lasso)
        cloud.chosen.connect(self.select_rows)
        cloud.pointed.connect(self.point_at)
        return cloud

    def row_namer(self) -> RowNamer:
        return RowNamer.of(self.session.project.table, self.session.name_column)

    def select_rows(self, rows: np.ndarray) -> None:
        """From positions in the table."""
        mask = np.zeros(len(self.session.project.table.frame), bool)
        mask[rows[rows < len(mask)]] = True
        self.session.select(mask, is_adding())

    def point_at(self, rows: np.ndarray) -> None:
        """Names the first of the rows beside the mouse, and puts it in the inspector."""
        displayed = self.session.displayed
        if not displayed or not len(rows) or rows[0] >= len(displayed.prepared_row_of):
            QToolTip.hideText()
            return
        row = int(rows[0])
        self.session.inspect_row(row)
        text = RowNamer.of(displayed.table).name(row)
        if (place := displayed.prepared_row_of[row]) >= 0:
            cluster = self.session.annotations.name(int(displayed.partition.labels[place]))
            text += f"\n{cluster}: {displayed.partition.largest[place]:.2f}"
        QToolTip.showText(QCursor.pos(), tooltip(text), self)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._timer.start()

    def _refresh_if_needed(self) -> None:
        if self._is_stale and self.isVisible():
            self._is_stale = False
            self._stack.setCurrentIndex(1)
            self._stack.activate()  # so that the refresh sees the content's true size
            self.refresh()


class RunPage(Page):
    """A view of the displayed run. It follows that run and its annotations, and the `signals`."""

    def __init__(self, session: Session, *signals: SignalInstance) -> None:
        super().__init__(session, session.displayed_changed, session.annotations_changed, *signals)

    def refresh(self) -> None:
        if displayed := self.session.displayed:
            self.draw_run(displayed, self.session.annotations)
        else:
            self.show_hint()

    def draw_run(self, displayed: DisplayedRun, annotations: Annotations) -> None:
        raise NotImplementedError
