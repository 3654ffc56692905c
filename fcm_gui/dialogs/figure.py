"""Styling a figure, with a preview of the file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from fcm_engine.core.options import options_of
from fcm_engine.core.wording import Text, tr
from fcm_engine.project.figure_style import FigureStyle
from fcm_gui.dialogs.base import Buttons, Dialog
from fcm_gui.jobs import Jobs
from fcm_gui.plots.printing import Print, installed_font, installed_fonts
from fcm_gui.plots.retitling import PARTS, one_panel, own_title, retitled, title_key
from fcm_gui.plots.sheet import TRAILS, Sheet
from fcm_gui.widgets import theme
from fcm_gui.widgets.basic import Chooser, FixedLabel, boxed, button, column, label, row
from fcm_gui.widgets.option_form import by_keyword, confirm, editor_for

_SIZES: list[tuple[Text, dict[str, Any]]] = [
    (Text("Journal column, 8.5 cm"), {"width": 8.5, "height": "auto", "font_size": 7.5}),
    (Text("Page, 17 cm"), {"width": 17.0, "height": "auto", "font_size": 9.0}),
    (Text("Slide, 16:9"), {"width": 32.0, "height": 18.0, "font_size": 18.0}),
]
_SWITCHES = ("legend", "grid", "row_names", "trails")
_FIELDS = ("width", "height", "font_size", "palette", "format", "dpi")
_MOST_ENLARGED = 170  # pixels of the preview to an inch


@dataclass(frozen=True, eq=False)
class StyledFigure:
    sheet: Sheet
    series: Sequence[str]  # the clusters' colors
    style: FigureStyle
    titles: Mapping[str, str]

    def laid_out(self) -> Print:
        return Print(retitled(self.sheet, self.titles), self.style, self.series)


class _Preview(QWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(320, 260)
        self.setAccessibleName(tr("Preview"))

    @property
    def room(self) -> QSize:
        """In the device's pixels."""
        return (self.size() - QSize(20, 20)) * self.devicePixelRatio()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        target = QRectF()
        target.setSize(self.image.size().toSizeF() / self.devicePixelRatio())
        target.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().line))
            painter.drawImage(target.translated(-target.x() % 1, -target.y() % 1), self.image)


class FigureDialog(Dialog):
    """`keep` gets the figure however the dialog closes, before `save` or `copy` does."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        figure: StyledFigure,
        keep: Callable[[StyledFigure], None],
        save: Callable[[StyledFigure], None],
        copy: Callable[[StyledFigure], None],
    ) -> None:
        super().__init__(parent, tr("Save figure"), Buttons.Close)
        self.figure, self._whole, self._jobs, self._keep = figure, figure.sheet, jobs, keep
        options = options_of(FigureStyle)
        self.editors = {
            name: editor_for(options[name], by_keyword(self._change, name), self._refuse)
            for name in (*_FIELDS, *_SWITCHES)
        }
        self.sizes = Chooser(self._choose_size, tr("Size"), letters=16)
        self.fonts = Chooser(lambda: self._change(font=self.fonts.value), tr("Font"))
        self.fonts.set_choices((family, family) for family in installed_fonts())
        self.panels = Chooser(self._choose_panel, tr("Panel"))
        self.panels.set_choices([(None, tr("All panels")), *enumerate(_panel_names(figure.sheet))])
        self.titles = {part: QLineEdit(maxLength=300) for part in PARTS}
        for part, line in self.titles.items():
            line.textEdited.connect(partial(self._retitle, part))
        self.preview, self.note = _Preview(), FixedLabel(2)
        self.preview.resized.connect(self._redraw)
        for text, finish in ((tr("Save…"), save), (tr("Copy"), copy)):
            action = button(text, partial(self._finish, finish))
            self.buttons.addButton(action, QDialogButtonBox.ButtonRole.ActionRole)
        self.buttons.button(Buttons.Close).setAutoDefault(False)  # Enter only confirms a box.
        form = boxed(column(self._form(), None))
        form.setFixedWidth(300)
        top, bottom = row(form, (self.preview, 1), spacing=14), row((self.note, 1), self.buttons)
        self.setLayout(column((top, 1), bottom, margin=12))
        self.resize(QSize(1040, 660).boundedTo(parent.size()))
        self._show_titles()
        self._change()

    def done(self, result: int) -> None:
        self._keep(self.figure)
        super().done(result)

    def _form(self) -> QFormLayout:
        form, switches, sheet = QFormLayout(), QGridLayout(), self._whole
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

        def add(text: str, widget: QWidget) -> None:
            widget.setAccessibleName(text)
            form.addRow(label(text), widget)

        def add_options(*names: str) -> None:
            for name in names:
                add(str(self.editors[name].option.label), self.editors[name].widget)

        add(tr("Size"), self.sizes)
        add_options("width", "height")
        add(tr("Font"), self.fonts)
        add_options("font_size", "palette")
        add(tr("Panel"), self.panels)
        form.setRowVisible(self.panels, len(sheet.panels) > 1)
        names = tr("Title"), tr("Horizontal axis"), tr("Vertical axis")
        for text, line in zip(names, self.titles.values(), strict=True):
            add(text, line)
        for k, name in enumerate(_SWITCHES):
            switches.addWidget(self.editors[name].widget, *divmod(k, 2))
        self.editors["legend"].widget.setEnabled(bool(sheet.key))
        self.editors["trails"].widget.setEnabled(any(p.layers.get(TRAILS) for p in sheet.panels))
        form.addRow(switches)
        add_options("format", "dpi")
        return form

    def _choose_size(self) -> None:
        self._change(**self.sizes.value)

    def _choose_panel(self) -> None:
        index = self.panels.value
        sheet = self._whole if index is None else one_panel(self._whole, index)
        self.figure = replace(self.figure, sheet=sheet)
        self._show_titles()
        self._redraw()

    def _show_titles(self) -> None:
        sheet = self.figure.sheet
        for part, line in self.titles.items():
            line.setText(self.figure.titles.get(title_key(sheet, part), own_title(sheet, part)))
            line.setCursorPosition(0)

    def _retitle(self, part: str, text: str) -> None:
        key, titles = title_key(self.figure.sheet, part), dict(self.figure.titles)
        titles[key] = text
        if text == own_title(self.figure.sheet, part):
            del titles[key]
        self.figure = replace(self.figure, titles=titles)
        self._redraw()

    def _change(self, **changes: Any) -> None:
        style = replace(self.figure.style, **changes)
        self.figure = replace(self.figure, style=style)
        for name, editor in self.editors.items():
            editor.show(getattr(style, name), "", ())
        self.editors["dpi"].widget.setEnabled(style.format in ("png", "tiff"))
        self.fonts.choose(installed_font(style.font))
        size = {name: getattr(style, name) for name in _SIZES[0][1]}
        choices = [(values, text) for text, values in _SIZES]
        is_usual = any(values == size for values, _ in choices)
        self.sizes.set_choices(choices if is_usual else [*choices, (size, Text("Custom"))])
        self.sizes.choose(size)
        self._redraw()

    def _refuse(self, text: Text) -> None:
        self.note.setText(str(text))

    def _redraw(self) -> None:
        figure, room = self.figure, self.preview.room
        most = _MOST_ENLARGED * self.devicePixelRatio()

        def work(_: object) -> tuple[QImage, str]:
            printed = figure.laid_out()
            width, height = printed.size
            dpi = min(2.54 * room.width() / width, 2.54 * room.height() / height, most)
            # Drawn larger and scaled down, thin lines and small text look as they do on paper.
            image = printed.image(2 * dpi).scaled(
                printed.pixels(dpi), mode=Qt.TransformationMode.SmoothTransformation
            )
            return image, _note(printed)

        self._jobs.follow(self, work, self._show_preview)

    def _show_preview(self, result: tuple[QImage, str]) -> None:
        self.preview.image, note = result
        self.preview.update()
        self.note.setText(note)

    def _finish(self, action: Callable[[StyledFigure], None]) -> None:
        if confirm(self.editors.values(), self._refuse):
            self.accept()
            action(self.figure)


def _panel_names(sheet: Sheet) -> list[str]:
    return [
        panel.title or " × ".join(dict.fromkeys([panel.x.title, panel.y.title]))
        for panel in sheet.panels
    ]


def _note(printed: Print) -> str:
    width, height = printed.size
    size = tr("{width:.1f} × {height:.1f} cm.", width=width, height=height)
    if not printed.lost:
        return size
    advice = tr(
        "{n:# label has|# labels have} no room in full; try a larger size or a smaller font: "
        "{labels}.",
        n=len(printed.lost),
        labels=printed.lost,
    )
    return f"{size} {advice}"
