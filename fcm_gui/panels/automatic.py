"""What the automatic preparation does to this table: a line with a switch for each part."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame

from fcm_engine.core.wording import paragraph, tr
from fcm_engine.prepare.automatic_parts import PARTS, without
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import FixedLabel, boxed, check_box, column, label, row, tooltip


class AutomaticLines(QFrame):
    """Hidden for a table that needs nothing, unless a part is off."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._listed: set[str] = set()  # A line stays, so that its switch can be flipped back.
        self.setProperty("tone", "info")
        self.all = check_box(tr("Automatic preparation"), self._switch_all)
        self.all.setToolTip(tooltip(tr("Off, the table is clustered as it was read.")))
        self._hint = label(look="muted")
        self.switches: dict[str, QCheckBox] = {}
        self.texts = {part: FixedLabel(2) for part in PARTS}
        self._lines = {}
        for part, title in PARTS.items():
            self.switches[part] = check_box("", partial(self._switch, part))
            self.switches[part].setAccessibleName(str(title))
            self.switches[part].setToolTip(tooltip(title))
            line = row(self.switches[part], (self.texts[part], 1), spacing=6)
            line.setContentsMargins(18, 0, 0, 0)
            self._lines[part] = boxed(line)
        heading = row(self.all, self._hint, None, spacing=12)
        self.setLayout(column(heading, *self._lines.values(), margin=6, spacing=1))
        session.changed.connect(self._refresh)
        session.preview_changed.connect(self._refresh)
        self.hide()
        self._refresh()

    def _refresh(self) -> None:
        parts, notices = self._session.project.settings.automatic, self._session.preview.notices
        said = {part: [n.text for n in notices if n.kind == part] for part in parts}
        self._listed |= {part for part in PARTS if said.get(part) or (parts and part not in parts)}
        for part, title in PARTS.items():
            text = tr("Off: {part}.", part=title)
            if part in parts:
                text = paragraph(said[part]) or tr("Nothing to do now: {part}.", part=title)
            self.texts[part].setText(text)
            self.switches[part].setChecked(part in parts)
            self._lines[part].setVisible(part in self._listed)
        self.all.setChecked(bool(parts))
        self._hint.setText(
            tr("What Run does first. Untick a line to leave it out.") if parts else ""
        )
        if self._listed or not parts or self.isVisible():
            self.show()

    def _switch(self, part: str) -> None:
        parts = self._session.project.settings.automatic
        self._session.change_settings(
            automatic=without(parts, part) if part in parts else (*parts, part)
        )

    def _switch_all(self) -> None:
        self._session.change_settings(automatic=self.all.isChecked())
