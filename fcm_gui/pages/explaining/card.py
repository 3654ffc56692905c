"""One cluster in words: a suggested name, its rule, and its typical and borderline members."""

from functools import partial
from html import escape

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from fcm_engine.core.wording import listed, tr
from fcm_engine.explain.rules import ClusterRule, cluster_rules
from fcm_engine.export.member_tables import MemberWords
from fcm_gui.pages.explaining.lines import Findings
from fcm_gui.panels.page import Page
from fcm_gui.plots.plot import is_adding
from fcm_gui.state.session import Session
from fcm_gui.widgets.basic import Scrolled, boxed, button, column, label, row


class ClusterCard(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.annotations_changed)
        self._findings: Findings | None = None
        self._cluster = 0
        self._rules: dict[int, ClusterRule] = {}
        self.title, self.suggestion = label(look="headline", wrap=True), label(wrap=True)
        self.rule, self.verdict = label(wrap=True), label(look="muted", wrap=True)
        self.typical, self.borderline = self._link_label(), self._link_label()
        self.rule.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.take = button(tr("Use this name"), self._take_name)
        tip = tr("Gives every cluster that has no name yet its suggested one.")
        self.take_all = button(tr("Name all"), self._take_names, tip)
        parts = (
            (tr("Suggested name"), self.suggestion, row(self.take, self.take_all, None)),
            (tr("Rule"), self.rule, self.verdict),
            (tr("Most typical"), self.typical),
            (tr("Borderline"), self.borderline),
        )
        groups = (column(label(name, "heading"), *own, spacing=2) for name, *own in parts)
        self.set_content(column(Scrolled(boxed(column(self.title, *groups, None, margin=4)))))

    def _link_label(self) -> QLabel:
        links = label(wrap=True)
        links.setTextFormat(Qt.TextFormat.RichText)
        links.linkActivated.connect(self._select)
        return links

    def show_cluster(self, findings: Findings, cluster: int) -> None:
        if findings is not self._findings:
            self._rules = {}
        self._findings, self._cluster = findings, cluster
        self.invalidate()

    def refresh(self) -> None:
        if not (findings := self._current_findings()):
            return
        displayed, cluster = findings.displayed, self._cluster
        annotations = self.session.annotations
        self.title.setText(annotations.name(cluster))
        self.suggestion.setText(findings.names[cluster])
        self.take.setEnabled(annotations.names.get(cluster) != findings.names[cluster])
        self.take_all.setEnabled(not all(map(annotations.names.get, range(displayed.run.c))))
        members = findings.members[cluster]
        words = MemberWords(displayed.table, displayed.run, displayed.partition, annotations)
        typical, doubtful = (_links(words, rows) for rows in (members.typical, members.borderline))
        near = words.borderline(members, doubtful)
        groups = (f"{escape(title)}<br>{listed(links)}" for title, links in near)
        self.typical.setText(listed(typical))
        self.borderline.setText("<br>".join(groups) or tr("No member is in doubt."))
        rule = self._rules.get(cluster)
        self.rule.setText(str(rule or "…"))
        self.verdict.setText(str(rule.verdict) if rule else "")
        if not rule:
            find = partial(cluster_rules, displayed.table, displayed.run, displayed.partition)
            self.compute(partial(find, [cluster]), partial(self._keep_rules, findings))

    def _current_findings(self) -> Findings | None:
        """None once another run is displayed."""
        findings = self._findings
        return findings if findings and findings.displayed is self.session.displayed else None

    def _keep_rules(self, findings: Findings, rules: dict[int, ClusterRule]) -> None:
        if findings is self._findings:
            self._rules |= rules
            self.invalidate()

    def _select(self, place: str) -> None:
        if findings := self._current_findings():
            rows = findings.displayed.as_selection(np.array([int(place)]))
            self.session.select(rows, is_adding())

    def _take_name(self) -> None:
        if findings := self._current_findings():
            name = findings.names[self._cluster]
            self.session.annotate(names={**self.session.annotations.names, self._cluster: name})

    def _take_names(self) -> None:
        if findings := self._current_findings():
            named = self.session.annotations.with_names_from(findings.names)
            self.session.annotate(names=named.names)


def _links(words: MemberWords, rows: np.ndarray) -> list[str]:
    return [
        f'<a href="{place}" style="text-decoration: none">{escape(name[:200])}</a>'
        for name, place in zip(words.named(rows), rows, strict=True)
    ]
