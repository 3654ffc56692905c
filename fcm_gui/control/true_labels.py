"""Adding a picture of true labels to the picture that is open."""

from PySide6.QtWidgets import QWidget

import fcm_engine as engine  # Its names load on first use, which keeps the launch quick.
from fcm_engine.core.wording import tr
from fcm_gui.dialogs.file_dialogs import picture_to_open
from fcm_gui.state.session import Session


def choose_true_labels(parent: QWidget, session: Session) -> None:
    """The runs stay, and are compared with the labels at once."""
    if path := picture_to_open(parent.window(), tr("Open true labels")):
        session.table_edits.add(
            session.project.table, lambda table, _: engine.with_true_labels(table, path)
        )
