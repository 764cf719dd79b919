"""The subsystems of the whole project, or of one part that was opened."""

from rich.text import Text

from fcamine.clusters.model import Group
from fcamine.documents import subsystems
from fcamine.documents.phrases import Span, Style, faint
from fcamine.documents.questions import Question, ask
from fcamine.explorer.cells import column, column_width, count_cell
from fcamine.explorer.details import Card, Choice, Detail, Players, class_row
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic
from fcamine.explorer.pages.base import Answers, Page
from fcamine.explorer.pages.clusters import shared_rows
from fcamine.render import terminal as ui


class SubsystemsPage(Page[Group]):
    parts_title = "Parts and members"
    offers = (("o", "open"),)
    if_empty = "No subsystems were found."

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        self.prominence, self._result = answers.prominence, self.project.subsystems()
        self.items, where = self._result.outline, "of the project"
        self._question = ask("cluster", method="kmeans")
        if view.topic:
            where = f"in {self._open(view.topic.name)}"
        self.title = "Subsystems", faint(f" {where}")
        self._subsystems = {part.id: part for part in self._result.clusters}
        self._dependencies = self._result.dependencies_among(self.items)

    def question(self, item: Group | None) -> Question:
        return self._question

    def key(self, item: Group) -> str:
        return item.id

    def line(self, item: Group, width: int) -> Text:
        aligned = column_width((group.label for group in self.items), width // 2)
        key_classes = Text(", ".join(self.labels.names(item.key_classes[:3])), ui.FAINT)
        return count_cell(item.size) + column(Text(item.label), aligned) + key_classes

    def detail(self, item: Group) -> Detail:
        """Its parts, each standing for its first key class, and then all its members."""
        parts = [self._part_row(group) for group in item.groups]
        own = [self._subsystems[group.id] for group in item.subsystems()]
        names = dict.fromkeys([*item.key_classes, *(name for each in own for name in each.members)])
        shared = () if item.groups else own[0].shared
        members = [class_row(name, self.labels) for name in names]
        return Detail(parts + members + shared_rows(shared, self.labels))

    def card(self, item: Group, players: Players) -> Card:
        groups = {group.label: group for group in self.items}
        uses = [(groups[d.target], d.count) for d in self._dependencies if d.source == item.label]
        users = [(groups[d.source], d.count) for d in self._dependencies if d.target == item.label]
        key_classes = self.labels.spans(item.key_classes[:5])
        return Card(Span(item.label, Style.ID), rest=[subsystems.details(key_classes, uses, users)])

    def opened(self, item: Group) -> Step | None:
        topic = Topic(TopicKind.SUBSYSTEM, item.id)
        return open_topic(self.view, item.label, topic) if item.size > 1 else None

    def _open(self, id: str) -> str:
        """List the parts of one part, and give its label. Only a subsystem has to be cut anew."""
        self._question = ask("cluster", within=id)
        for group in subsystems.all_groups(self.items):
            if group.id == id and group.groups:
                self.items = group.groups
                self._question = ask("cluster", within=id, k=len(list(group.subsystems())))
                return group.label
        self._result = self.project.subsystems(within=id)
        self.items = self._result.outline
        return self._result.within.label if self._result.within else id

    def _part_row(self, group: Group) -> Choice:
        text = Text.assemble(("▸ ", ui.FAINT), (f"{group.size:,} ", ui.NUMBER), group.label)
        key = class_row(group.key_classes[0], self.labels)
        return Choice(text, key.name, key.file, key.line, step=self.opened(group))
