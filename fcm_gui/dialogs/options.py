"""A dialog for any set of declared options."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from fcm_engine.core.options import Declared, options_of
from fcm_engine.core.wording import Text
from fcm_gui.dialogs.base import Dialog
from fcm_gui.widgets.basic import FixedLabel, column
from fcm_gui.widgets.option_form import OptionForm, confirm


class OptionsDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, values: Declared, accept: Callable[[Any], None]
    ) -> None:
        super().__init__(parent, title)
        self._values, self._accept = values, accept
        self.form = OptionForm(type(values), options_of(type(values)), self._change, self._refuse)
        self.form.show_values(values)
        self._problem = FixedLabel(2)
        self.setLayout(column(self.form, self._problem, self.buttons, margin=12))
        self.setMinimumWidth(340)

    def accept(self) -> None:
        if confirm([self.form], self._refuse):
            super().accept()
            self._accept(self._values)

    def _change(self, **changes: Any) -> None:
        self._values = replace(self._values, **changes)
        self._problem.clear()

    def _refuse(self, text: Text) -> None:
        self._problem.setText(str(text))
