"""Errors and notices above the tabs, each with the button that applies its remedy."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fcm_engine.core import memory
from fcm_engine.core.notices import Notice, Remedy
from fcm_engine.core.wording import Text, tr
from fcm_engine.prepare.automatic_parts import PARTS, without
from fcm_engine.project.project import Project
from fcm_gui.control.documents import Documents
from fcm_gui.control.fits import Fits
from fcm_gui.state.pending_settings import is_out_of_date
from fcm_gui.state.session import Session
from fcm_gui.widgets.notice_line import Message, NoticeLine

_TONES = ("error", "warning", "info")


class NoticeBar(NoticeLine):
    def __init__(
        self, session: Session, documents: Documents, fits: Fits, run: Callable[[], None]
    ) -> None:
        super().__init__()
        self._session, self._documents, self._fits, self._run = session, documents, fits, run
        self._dismissed: set[str] = set()
        self.dismissed.connect(self._dismiss)
        for signal in (session.changed, session.preview_changed, session.jobs.activity_changed):
            signal.connect(self.refresh)
        for source in (session.alerts, documents.recovery, documents.step_offers):
            source.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        gravest: dict[str, Message] = {}
        for message in sorted(self._collect(), key=lambda message: _TONES.index(message.tone)):
            if message.tone == "error" or message.text not in self._dismissed:
                gravest.setdefault(message.text, message)
        self.show_messages(list(gravest.values()))

    def _collect(self) -> list[Message]:
        session, documents, messages = self._session, self._documents, []
        if alert := session.alerts.current:
            buttons: dict[str, Callable[[], None]] = {}
            if memory.is_refusal(alert):
                buttons[tr("Stop checking memory")] = self._stop_checking_memory
            elif documents.can_retry:
                buttons[tr("Import options…")] = documents.retry_with_options
            messages.append(Message("error", str(alert), buttons))
        for path, offer in documents.recovery.orphans.items():
            buttons = {
                tr("Recover"): partial(documents.recover, path),
                tr("Discard"): partial(documents.recovery.discard, path),
            }
            messages.append(Message("warning", str(offer), buttons))
        if session.is_open:
            project = session.project
            # A doubt about the reading casts doubt on all that follows, so it comes first.
            messages += [self._of_notice(n) for n in project.table.notices if n.warning]
            messages += map(self._of_notice, documents.step_offers.notices)
            messages += self._about_result(project)
            messages += [Message("info", str(session.guide))] if session.guide else []
            # Until there is a result, the automatic preparation has its own lines on the Data tab.
            coming = (notice for notice in session.preview.notices if notice.kind not in PARTS)
            of_run = project.shown.notices if project.shown else coming
            notices = (*of_run, *project.table.notices)
            messages += [self._of_notice(n) for n in notices if n.kind != "silhouette_sample"]
        return messages

    def _about_result(self, project: Project) -> list[Message]:
        if self._fits.is_running:
            text = tr(
                "The run begins when the program is ready. At the first start that can take a "
                "minute, while it compiles for this computer."
            )
            return [Message("info", text)] if self._session.jobs.is_active("kernels") else []
        if is_out_of_date(project):
            text = tr("Out of date: the settings have changed since this result was made.")
            return [Message("warning", text, {tr("Run"): self._run}, can_dismiss=False)]
        sweep = project.sweep_of(project.shown)
        if not sweep or len(sweep.plan.cs) < 2:
            return []
        found = sweep.structure.found if sweep.structure else None
        # The other remarks are on the Validity tab; this line must be read at a glance.
        remarks = sweep.remarks()[:1]
        if sweep.verdict.at_edge and found is not False:
            remarks = [Text("This is the end of the range; try a wider one.")]
        text = "  —  ".join(map(str, [sweep.headline(), *remarks]))
        offers = sorted(sweep.alternatives, key=lambda run: run.c)
        buttons = {
            str(sweep.describe(run)): partial(self._show_alternative, run.c)
            for run in offers
            if run is not project.shown
        }
        return [Message("warning" if found is False else "info", text, buttons)]

    def _show_alternative(self, c: int) -> None:
        """By its c, since the button stays when another sweep comes to the same offers."""
        if sweep := self._session.shown_sweep:
            self._session.show_run(next(run for run in sweep.alternatives if run.c == c))

    def _of_notice(self, notice: Notice) -> Message:
        remedy = notice.remedy
        if notice.kind == "chosen_rows":
            remedy = Remedy(Text("Use all rows"), "settings", {"rows": None})
        if remedy and notice.kind in PARTS:  # Other parts may be off by now.
            parts = without(self._session.project.settings.automatic, notice.kind)
            remedy = replace(remedy, changes={"automatic": parts})
        buttons = {str(remedy.label): partial(self._apply, remedy)} if remedy else {}
        return Message("warning" if notice.warning else "info", str(notice), buttons)

    def _apply(self, remedy: Remedy) -> None:
        if remedy.target == "reading":
            self._documents.read_again(remedy.changes)
        elif remedy.target == "steps":
            self._session.change_steps(lambda steps: [*steps, *remedy.changes["steps"]])
        elif remedy.changes == {"m": "auto"}:  # A sweep would keep its first m again.
            self._fits.refit_displayed(**remedy.changes)
        elif self._session.displayed is None:
            self._session.change_settings(**remedy.changes)
        else:
            self._fits.run_with(**remedy.changes)

    def _stop_checking_memory(self) -> None:
        memory.stop_checking()
        self._session.alerts.dismiss()
        self._session.reported.emit(Text("Memory is not checked until you quit. Try again."))

    def _dismiss(self, message: Message) -> None:
        if message.tone == "error":
            self._session.alerts.dismiss()
        else:
            self._dismissed.add(message.text)
        self.refresh()
