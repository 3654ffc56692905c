"""Tabs that are known by a key, and built on demand."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from fcm_gui.widgets.basic import boxed, column


class LazyTabs(QTabWidget):
    """Builds each page when it is first shown, which keeps opening a table quick."""

    def __init__(self, pages: dict[str, tuple[str, Callable[[], QWidget]]]) -> None:
        super().__init__(documentMode=True)
        self._makers = {key: make for key, (_, make) in pages.items()}
        self._built: dict[str, QWidget] = {}
        for title, _ in pages.values():
            self.addTab(boxed(column()), title)
        self.currentChanged.connect(self._build_current)

    @property
    def current_key(self) -> str:
        return list(self._makers)[self.currentIndex()]

    @property
    def innermost_key(self) -> str:
        """Where the current page has tabs of its own, the key of the one on view."""
        page = self._build_current()
        return page.innermost_key if isinstance(page, LazyTabs) else self.current_key

    def index_of(self, key: str) -> int:
        return list(self._makers).index(key)

    def open(self, key: str) -> Any:
        self.setCurrentIndex(self.index_of(key))
        return self._build_current()

    def set_tab_visible(self, key: str, visible: bool) -> None:
        index = self.index_of(key)
        if self.isTabVisible(index) != visible:
            self.setTabVisible(index, visible)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._build_current()

    def _build_current(self) -> QWidget:
        if (key := self.current_key) not in self._built:
            self._built[key] = self._makers[key]()
            self.currentWidget().layout().addWidget(self._built[key])  # type: ignore[union-attr]
        return self._built[key]
