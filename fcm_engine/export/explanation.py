"""What the shown run's clusters are: the parts that the report and the workbook share."""

from functools import cached_property

from fcm_engine.core.monitor import Monitor
from fcm_engine.core.wording import tr
from fcm_engine.explain.description import Description, describe
from fcm_engine.explain.members import Members, cluster_members
from fcm_engine.explain.naming import suggested_names
from fcm_engine.explain.profile import Profile, profile_clusters
from fcm_engine.explain.rules import cluster_rules
from fcm_engine.export import text_tables
from fcm_engine.export.member_tables import MemberWords, of_rules
from fcm_engine.export.placed_rows import shown_rows
from fcm_engine.export.text_tables import TextTable
from fcm_engine.project.project import Project
from fcm_engine.version import __version__

_MOST_RULES = 30


class Explanation:
    """Each part is computed when it is first needed."""

    def __init__(self, project: Project, monitor: Monitor) -> None:
        self.project, self.monitor = project, monitor
        self.placed = placed = shown_rows(project, monitor)
        self.table, self.run = placed.table, placed.run
        self.partition, self.annotations = placed.partition, placed.annotations
        self.words = MemberWords(self.table, self.run, self.partition, self.annotations)
        self.title = tr("Clusters of {table}", table=self.table.name or tr("the table"))
        self.subtitle = f"{self.run.title} · FCM Workbench {__version__}"

    @cached_property
    def description(self) -> Description:
        return describe(self.table, self.run, self.partition)

    @cached_property
    def profile(self) -> Profile:
        return profile_clusters(self.table, self.run, self.partition, self.monitor)

    @cached_property
    def members(self) -> dict[int, Members]:
        return cluster_members(self.run, self.partition)

    def of_clusters(self) -> TextTable:
        return text_tables.of_clusters(self.run, self.partition, self.description, self.annotations)

    def of_rules(self) -> TextTable:
        clusters = range(min(self.run.c, _MOST_RULES))
        rules = cluster_rules(self.table, self.run, self.partition, clusters, self.monitor)
        return of_rules(rules, suggested_names(self.run, self.profile), self.annotations)
