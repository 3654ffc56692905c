"""The left panel's list of columns, which are ticked one by one, by pattern or by family."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from fcm_engine.core.wording import tr
from fcm_engine.reading.name_patterns import is_pattern, name_families, names_like
from fcm_engine.reading.read_options import ROLE_LABELS, Role
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import check_state, row, tooltip

_MANY_COLUMNS = 12  # fewer are quicker to tick by hand
_MENU_WIDTH = 420  # pixels


class FeatureList(QListWidget):
    """The numbers, scales and categories. A tick gives one the role of feature."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._session, self._pattern = session, ""
        self.names, self.numbers = list[str](), list[str]()
        self.listed = list[str]()  # the names that the pattern leaves in view
        self.finder = ColumnFinder(self)
        self.setAccessibleName(tr("Columns"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._toggle)
        session.table_changed.connect(self.refresh)

    def refresh(self) -> None:
        table = self._session.project.table
        self.numbers = [name for name, kind in table.frame.dtypes.items() if kind.kind in "fiu"]
        offered = {*self.numbers, *table.possible_features()}
        names = [name for name in table.roles if name in offered]
        if names != self.names:
            self.names, self._pattern = names, ""
            self.finder.start_over(len(names) >= _MANY_COLUMNS)
        self._fill()
        line = max(self.sizeHintForRow(0), 16)
        self.setMinimumHeight(3 * line + 8)
        self.setMaximumHeight(max(len(names), 3) * line + 8)

    def narrow(self, pattern: str) -> None:
        """Lists only the names that match. Without * or ?, those that hold the text."""
        self._pattern = pattern.strip()
        self._fill()

    def choose_all(self, chosen: bool) -> None:
        """Of the names in view. Identifiers, classes and coordinates keep their roles."""
        self._change(self.listed if chosen else (), () if chosen else self.listed)

    def choose_only(self, names: Collection[str]) -> None:
        """Ticks these and unticks the rest, as one step to undo."""
        if wanted := set(self._session.project.table.possible_features()).intersection(names):
            self._change(wanted, set(self.names) - wanted)

    def _change(self, ticked: Collection[str], unticked: Collection[str]) -> None:
        table, ticked, unticked = self._session.project.table, set(ticked), set(unticked)
        changes = table.former_roles(name for name in table.features if name in unticked)
        added = (name for name in table.columns_with(Role.IGNORED) if name in ticked)
        changes |= dict.fromkeys(added, Role.FEATURE)
        if changes:
            self._session.change_roles(changes)

    def _fill(self) -> None:
        roles, listed = self._session.project.table.roles, self._matches()
        descriptions = self._session.project.source.descriptions
        with QSignalBlocker(self):
            if listed != self.listed:
                self.listed = listed
                self.clear()
                self.addItems(listed)
                self.scrollToTop()
            for index, name in enumerate(listed):
                role, item = roles[name].role, self.item(index)
                is_plain = role in (Role.FEATURE, Role.IGNORED)
                item.setText(name if is_plain else f"{name}  ({ROLE_LABELS[role]})")
                item.setCheckState(check_state(role == Role.FEATURE))
                why = "" if role == Role.FEATURE else str(roles[name].reason)
                about = "\n".join(filter(None, [descriptions.get(name), why]))
                item.setToolTip(tooltip(f"{name}: {about}") if about else "")
        self.viewport().update()

    def _matches(self) -> list[str]:
        if not is_pattern(self._pattern):
            return [name for name in self.names if self._pattern.casefold() in name.casefold()]
        is_name = self._pattern in self.names
        return [self._pattern] if is_name else names_like(self._pattern, self.names)

    def _toggle(self, item: QListWidgetItem) -> None:
        name = self.listed[self.row(item)]
        if item.checkState() == Qt.CheckState.Checked:
            self._session.change_roles({name: Role.FEATURE})
        else:
            self._session.change_roles(self._session.project.table.former_roles([name]))


class ColumnFinder(QWidget):
    """A box for a pattern, and a menu of the families of like-named columns."""

    def __init__(self, features: FeatureList) -> None:
        super().__init__()
        self._features = features
        self.line = QLineEdit(placeholderText=tr("Name or pattern*"), clearButtonEnabled=True)
        self.line.setAccessibleName(tr("Find columns"))
        tip = tr(
            "Lists the columns that match; * stands for any text. Enter ticks only those. "
            "All and None tick or untick them and leave the rest."
        )
        self.line.setToolTip(tooltip(tip))
        self.line.textChanged.connect(features.narrow)
        self.line.returnPressed.connect(self._choose_matches)
        self.families = QToolButton(autoRaise=True)
        self.families.setText(tr("Family") + " ▾")
        self.families.setToolTip(tooltip(tr("Tick only the columns of one family of names.")))
        self.families.clicked.connect(self._offer_families)
        self._menu = QMenu(self)
        self.setLayout(row((self.line, 1), self.families, spacing=2))
        self.hide()

    def start_over(self, is_needed: bool) -> None:
        """For a new list of columns."""
        with QSignalBlocker(self.line):
            self.line.clear()
        self.setVisible(is_needed)

    def _choose_matches(self) -> None:
        if self.line.text().strip():
            self._features.choose_only(self._features.listed)

    def _offer_families(self) -> None:
        self._menu.clear()
        for pattern, names in name_families(self._features.names).items():
            short = self.fontMetrics().elidedText(
                pattern, Qt.TextElideMode.ElideMiddle, _MENU_WIDTH
            )
            title = f"{short}  ({len(names):,})".replace("&", "&&")
            self._menu.addAction(title, partial(self._choose_family, pattern, names))
        if self._menu.isEmpty():
            self._menu.addAction(tr("No three columns are named alike")).setEnabled(False)
        self._menu.popup(self.families.mapToGlobal(self.families.rect().bottomLeft()))

    def _choose_family(self, pattern: str, names: list[str]) -> None:
        self._features.choose_only(names)
        self.line.setText(pattern)
