"""Clusters of components that use the same things."""

from collections.abc import Iterable

from rich.text import Text

from fcamine.clusters.model import Cluster, Shared
from fcamine.documents import clusters
from fcamine.documents.labels import Labels
from fcamine.documents.model import fields
from fcamine.documents.phrases import Span, Style, faint
from fcamine.documents.questions import Question, ask
from fcamine.explorer.cells import column, count_cell
from fcamine.explorer.details import Card, Choice, Detail, Players, class_row
from fcamine.explorer.history import View
from fcamine.explorer.pages.base import Answers, Page
from fcamine.render import terminal as ui
from fcamine.render.text import styled


class ClustersPage(Page[Cluster]):
    parts_title = "Members"
    if_empty = "No clusters were found."

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        self.items, self.prominence = self.project.cluster().clusters, answers.prominence
        self.title = "Clusters", faint(" of classes that use the same things")

    def question(self, item: Cluster | None) -> Question:
        return ask("cluster")

    def line(self, item: Cluster, width: int) -> Text:
        members = styled(faint(self.labels.few(item.members[:3], 3, len(item.members))))
        return count_cell(len(item.members)) + column(Text(item.label), width // 3) + members

    def detail(self, item: Cluster) -> Detail:
        members = [class_row(name, self.labels) for name in item.members]
        return Detail(members + shared_rows(item.shared, self.labels))

    def card(self, item: Cluster, players: Players) -> Card:
        rows = [*clusters.details(item, self.labels), ("cohesion", f"{item.cohesion:.2f}")]
        return Card(Span(item.label, Style.ID), rest=[fields(rows)])


def shared_rows(shared: Iterable[Shared], labels: Labels) -> list[Choice]:
    """What several members use."""
    return [
        class_row(
            used.name,
            labels,
            Text.assemble((f"{used.users:,} use ", ui.FAINT), labels.name(used.name)),
        )
        for used in shared
    ]
