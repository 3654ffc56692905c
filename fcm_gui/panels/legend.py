"""The clusters' names, colors and sizes, and the core threshold."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QColorDialog,
    QDoubleSpinBox,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from fcm_engine.core.wording import tr
from fcm_engine.methods.run import Run
from fcm_gui.plots.plot import is_adding
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import button, check_box, column, label, row, swatch, tooltip
from fcm_gui.widgets.tables import RIGHT


class Legend(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._run: Run | None = None
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setRootIsDecorated(False)
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName(tr("Clusters"))
        self.tree.setToolTip(
            tooltip(tr("Click to select a cluster's rows; double-click to rename."))
        )
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.tree.itemClicked.connect(self._select)
        self.tree.itemActivated.connect(self.rename)
        self.tree.itemChanged.connect(self._take_name)
        self.cores = check_box(tr("Core rows from"), self._set_threshold)
        tip = tr("Rows whose largest membership is lower are border rows, drawn in grey.")
        self.cores.setToolTip(tooltip(tip))
        self.threshold = QDoubleSpinBox(minimum=0.01, maximum=1, singleStep=0.05, value=0.7)
        self.threshold.setAccessibleName(tr("Core rows from"))
        self.threshold.setKeyboardTracking(False)
        self.threshold.valueChanged.connect(lambda value: session.annotate(core_threshold=value))
        buttons = row(button(tr("Rename"), self.rename), button(tr("Color…"), self.recolor))
        heading = label(tr("Clusters"), "heading")
        self.setLayout(
            column(heading, self.tree, buttons, row(self.cores, self.threshold), spacing=4)
        )
        session.displayed_changed.connect(self.refresh)
        session.annotations_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self._follow_run()
        displayed, annotations, tree = self._session.displayed, self._session.annotations, self.tree
        sizes = displayed.sizes if displayed else {}
        self.setEnabled(bool(displayed))
        with QSignalBlocker(tree), QSignalBlocker(self.threshold):
            if tree.topLevelItemCount() != len(sizes):
                tree.clear()
                tree.addTopLevelItems([QTreeWidgetItem() for _ in sizes])
            for index, (cluster, size) in enumerate(sizes.items()):
                item = tree.topLevelItem(index)
                assert item
                item.setData(0, Qt.ItemDataRole.UserRole, cluster)
                item.setText(0, annotations.name(cluster))
                item.setIcon(0, swatch(annotations.color(cluster)))
                item.setText(1, f"{size:,}")
                item.setTextAlignment(1, RIGHT)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.cores.setChecked(annotations.core_threshold is not None)
            self.threshold.setValue(annotations.core_threshold or self.threshold.value())
        for widget in (self.cores, self.threshold):
            widget.setEnabled(bool(displayed and displayed.run.m))
        tree.viewport().update()

    def rename(self) -> None:
        if item := self._current():
            self.tree.setCurrentItem(item, 0)
            self.tree.editItem(item, 0)

    def recolor(self) -> None:
        if not (item := self._current()):
            return
        session, cluster, displayed = self._session, _cluster_of(item), self._session.displayed
        color = QColorDialog.getColor(QColor(session.annotations.color(cluster)), self.window())
        # A run can end while the dialog is open.
        if color.isValid() and session.displayed is displayed:
            session.annotate(colors={**session.annotations.colors, cluster: color.name()})

    def _current(self) -> QTreeWidgetItem | None:
        item = self.tree.currentItem() or self.tree.topLevelItem(0)
        return item if item and _cluster_of(item) >= 0 else None

    def _select(self, item: QTreeWidgetItem) -> None:
        self._session.select_cluster(_cluster_of(item), is_adding())

    def _follow_run(self) -> None:
        """A fit can end while a name is being typed for the run before it."""
        displayed, tree = self._session.displayed, self.tree
        before, self._run = self._run, displayed.run if displayed else None
        editor, item = tree.indexWidget(tree.currentIndex()), tree.currentItem()
        if before is not self._run and item and isinstance(editor, QLineEdit):
            typed = editor.text()
            tree.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
            if typed != item.text(0):
                self._name(before, _cluster_of(item), typed)

    def _take_name(self, item: QTreeWidgetItem) -> None:
        self._name(self._run, _cluster_of(item), item.text(0))

    def _name(self, run: Run | None, cluster: int, typed: str) -> None:
        project = self._session.project
        if run and run in project.runs:
            annotations = project.annotations_of(run)
            names = {**annotations.names, cluster: typed.strip()}
            named = replace(annotations, names={k: name for k, name in names.items() if name})
            self._session.edit(project.with_annotations(run, named))

    def _set_threshold(self) -> None:
        self._session.annotate(
            core_threshold=self.threshold.value() if self.cores.isChecked() else None
        )


def _cluster_of(item: QTreeWidgetItem) -> int:
    return item.data(0, Qt.ItemDataRole.UserRole)
