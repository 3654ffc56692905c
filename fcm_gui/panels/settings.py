"""The left panel: what Run will do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QFrame,
    QRadioButton,
    QSizePolicy,
    QStackedLayout,
    QToolButton,
    QWidget,
)

from fcm_engine.choosing.plan import Plan
from fcm_engine.core.options import options_of
from fcm_engine.core.wording import tr
from fcm_engine.methods.catalogue import METHODS
from fcm_engine.methods.settings import TEXTBOOK, Settings
from fcm_engine.prepare.neighbors.places import has_places
from fcm_gui.panels.features import FeatureList
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import (
    Chooser,
    FixedLabel,
    Scrolled,
    boxed,
    button,
    column,
    label,
    row,
    tool_button,
    tooltip,
)
from fcm_gui.widgets.option_form import OptionForm, by_keyword, confirm, editor_for
from fcm_gui.widgets.tables import spelled

_LABELS = 86  # pixels
_ON_THE_DATA_TAB = ("columns", "kinds", "recode", "log", "column_weights", "automatic")
_ELSEWHERE = (*_ON_THE_DATA_TAB, "c", "scale", "missing", "smooth", "method", "m")
_METHODS_OWN = tuple(
    name
    for name in options_of(Settings)
    if 0 < sum(name in method.options for method in METHODS.values()) < len(METHODS) / 2
)
_ADVANCED = tuple(name for name in options_of(Settings) if name not in _ELSEWHERE + _METHODS_OWN)


class SettingsPanel(QWidget):
    def __init__(self, session: Session, run: Callable[[], None], stop: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        change, refuse = session.change_settings, session.alerts.show
        form = partial(OptionForm, Settings, changed=change, refused=refuse, label_width=_LABELS)
        self.features, self._count = FeatureList(session), label(look="heading")
        self.preparation = form(("scale", "missing", "smooth"))
        self.method = editor_for(
            options_of(Settings)["method"], by_keyword(change, "method"), refuse
        )
        self._help = FixedLabel(2, look="muted")
        self.parameters, self.advanced = form(("m", *_METHODS_OWN)), form(_ADVANCED)
        self.compared = OptionForm(Plan, ("ms", "methods"), self._compare, refuse, _LABELS)

        self._override_text, self._override = FixedLabel(2), QFrame()
        self._override.setProperty("tone", "info")
        undo = partial(session.change_plan, ms=(), methods=())
        self._override.setLayout(
            row((self._override_text, 1), tool_button("×", undo, tr("Stop comparing")), margin=2)
        )
        self._under_method = QStackedLayout()
        self._under_method.addWidget(self._help)
        self._under_method.addWidget(self._override)

        self.try_range, self.fixed = QRadioButton(tr("Try a range")), QRadioButton(tr("Exactly"))
        self.try_range.clicked.connect(lambda: change(sweeping=True))
        self.fixed.clicked.connect(lambda: change(sweeping=False))
        self.range = editor_for(options_of(Plan)["cs"], by_keyword(self._compare, "cs"), refuse)
        self.c = editor_for(options_of(Settings)["c"], lambda c: change(False, c=c), refuse)
        for choice in (self.try_range, self.fixed):
            choice.setMinimumWidth(max(self.try_range.sizeHint().width(), _LABELS))

        self.run_button = button(tr("Run"), run, "Ctrl+R")
        self.stop_button = button(tr("Stop"), stop, "Esc")
        self.run_button.setObjectName("run")
        self.stop_button.setObjectName("stop")
        self.fold = tool_button(tr("Advanced"), self._toggle_advanced)
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.setArrowType(Qt.ArrowType.RightArrow)
        self._lay_out()
        self.setMinimumWidth(256)
        session.changed.connect(self.refresh)
        session.jobs.activity_changed.connect(self._show_activity)
        self.features.refresh()
        self.refresh()
        self._show_activity()

    def _lay_out(self) -> None:
        """What comes and goes with the method is last, so that it moves no other control."""
        self._advanced_part = self._build_advanced_part()
        under_method = boxed(self._under_method)
        under_method.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        steady = column(
            self.preparation,
            label(tr("Number of clusters"), "heading"),
            row(self.try_range, (self.range.widget, 1)),
            row(self.fixed, (self.c.widget, 1)),
            label(tr("Method"), "heading"),
            self.method.widget,
            under_method,
        )
        content = boxed(column(steady, self.parameters, self._advanced_part, None))
        parameter_height = self.method.widget.sizeHint().height() + 8
        self._scrolled = Scrolled(content, steady.sizeHint().height() + 3 * parameter_height)
        heading = row(self._count, None, *map(self._tick_button, (True, False)), spacing=2)
        buttons = row((self.run_button, 2), (self.stop_button, 1))
        features = (heading, self.features.finder, (self.features, 1))
        self.setLayout(column(*features, self._scrolled, self.fold, buttons, margin=8))

    def confirm(self) -> bool:
        """Takes the typed values that Run would use. False, with an alert, if one is mistyped."""
        in_use = self.range if self._session.project.sweeping else self.c
        counts = [part for part in (self.c, self.range) if part is in_use or part.widget.hasFocus()]
        forms = self.preparation, self.parameters, self.advanced, self.compared
        return confirm([*counts, *forms], self._session.alerts.show)

    def refresh(self) -> None:
        project = self._session.project
        settings, method = project.settings, project.settings.definition
        blanks = {"rows": tr("All"), "ms": "", "methods": tr("Only the one above")}
        blanks["smooth"] = tr("Automatic") if project.table.raster else tr("Off")
        self.preparation.set_row_visible("smooth", has_places(project.table))
        for form in (self.preparation, self.parameters, self.advanced):
            form.show_values(settings, self.features.numbers, blanks)
        for name in self.parameters.editors:
            self.parameters.set_row_visible(name, settings.applies(name))
        for form in (self.preparation, self.advanced):
            for name in form.editors:
                form.set_row_enabled(name, settings.applies(name))
        self.compared.show_values(project.plan, blanks=blanks)
        self.method.show(settings.method, "", ())
        self.range.show(project.plan.cs, "", ())
        self.c.show(settings.c, "", ())
        (self.try_range if project.sweeping else self.fixed).setChecked(True)
        self._count.setText(tr("Columns: {n}", n=len(project.table.features)))
        self._help.setText(str(method.help))
        self._limit_scalings(method.standardizes)
        compared = [Settings(method=key).definition.short_title for key in project.plan.methods]
        if project.plan.ms:
            compared.append(f"m = {', '.join(map(spelled, project.plan.ms))}")
        self._override_text.setText(tr("Run compares instead: {names}", names=compared))
        is_comparing = project.sweeping and compared
        self._under_method.setCurrentWidget(self._override if is_comparing else self._help)

    def _limit_scalings(self, standardizes: bool) -> None:
        """Row z-scores still matter to a method that scales the columns itself."""
        chooser = self.preparation.editors["scale"].widget
        assert isinstance(chooser, Chooser)
        chooser.allow(lambda scale: not standardizes or scale in ("auto", "zscore", "row"))
        chooser.choose(self._session.project.settings.relevant().scale)
        own_scale = tr("This method finds each column's scale itself.")
        chooser.setToolTip(
            tooltip(own_scale if standardizes else options_of(Settings)["scale"].help)
        )

    def _compare(self, **changes: object) -> None:
        self._session.change_plan(sweeping=True, **changes)

    def _tick_button(self, chosen: bool) -> QToolButton:
        text = tr("All") if chosen else tr("None")
        return tool_button(text, partial(self.features.choose_all, chosen))

    def _build_advanced_part(self) -> QWidget:
        textbook = button(
            tr("Textbook"),
            partial(self._session.change_settings, False, **TEXTBOOK),
            tr("Random memberships, m = 2, one start and plain iteration, as it is taught."),
        )
        defaults = button(tr("Defaults"), self._reset)
        heading = label(tr("Compare in one sweep"), "heading")
        content = boxed(column(self.advanced, row(textbook, defaults), heading, self.compared))
        content.hide()
        return content

    def _toggle_advanced(self) -> None:
        is_open = self._advanced_part.isHidden()
        self._advanced_part.setVisible(is_open)
        self.fold.setArrowType(Qt.ArrowType.UpArrow if is_open else Qt.ArrowType.RightArrow)
        QTimer.singleShot(0, self, self._scroll_to_advanced)  # once it has been laid out

    def _scroll_to_advanced(self) -> None:
        part = self._advanced_part
        self._scrolled.verticalScrollBar().setValue(part.y() if part.isVisible() else 0)

    def _reset(self) -> None:
        project = self._session.project
        self._session.edit(replace(project, settings=Settings(), plan=Plan(), sweeping=True))

    def _show_activity(self) -> None:
        self.stop_button.setEnabled(bool(self._session.jobs.stoppable()))
