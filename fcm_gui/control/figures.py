"""Figures on their way to files and to the clipboard."""

from dataclasses import replace

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.safe_writing import replacing
from fcm_engine.core.wording import tr
from fcm_engine.project.figure_style import FORMATS, FigureStyle
from fcm_engine.project.protection import inputs
from fcm_gui.control.delivery import Delivery
from fcm_gui.dialogs.figure import FigureDialog, StyledFigure
from fcm_gui.plots.figure import Figure

_MOST_COPIED_DPI = 300  # The clipboard holds a picture uncompressed.


class FigureExports:
    def __init__(self, delivery: Delivery) -> None:
        self._delivery, self._session = delivery, delivery.session

    def styled(self, figure: Figure) -> StyledFigure:
        """What the figure shows now, in the project's style."""
        session = self._session
        if not session.is_open:  # The paper's comparison has a figure too.
            return StyledFigure(figure.sheet(), [], FigureStyle(), {})
        project, clusters = session.project, session.displayed.run.c if session.displayed else 0
        series = list(map(session.annotations.color, range(clusters)))
        return StyledFigure(figure.sheet(), series, project.figure_style, project.figure_titles)

    def open_dialog(self, figure: Figure) -> None:
        window, jobs = self._delivery.window, self._session.jobs
        FigureDialog(window, jobs, self.styled(figure), self._keep, self._save, self._copy).open()

    def copy(self, figure: Figure) -> None:
        self._copy(self.styled(figure))

    def _copy(self, figure: StyledFigure) -> None:
        dpi = min(figure.style.dpi, _MOST_COPIED_DPI)
        self._delivery.copy(lambda _: figure.laid_out().image(dpi))

    def _save(self, figure: StyledFigure) -> None:
        formats = (figure.style.format, *FORMATS)
        kinds = {f".{kind}": str(FORMATS[kind]) for kind in formats} | {".tif": "TIFF"}
        if not (path := self._delivery.ask_file(tr("Save figure"), "figure", kinds)):
            return
        project = self._session.project if self._session.is_open else None
        kind = path.suffix.lower()[1:]

        def write(_: Monitor) -> None:
            content = figure.laid_out().content("tiff" if kind == "tif" else kind)
            with replacing(path, inputs(project.table, path) if project else ()) as temporary:
                temporary.write_bytes(content)

        self._delivery.write(path, write)

    def _keep(self, figure: StyledFigure) -> None:
        if not self._session.is_open:
            return
        project, style, titles = self._session.project, figure.style, figure.titles
        if (project.figure_style, project.figure_titles) != (style, titles):
            self._session.edit(replace(project, figure_style=style, figure_titles=titles))
