"""A corner: its own methods, and then its neighbours in groups."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from rich.text import Text

from fcamine.corners.model import NeighbourGroup
from fcamine.documents.facts import kind_of
from fcamine.documents.groups import WIDE, group_row
from fcamine.documents.model import Line
from fcamine.documents.phrases import Few, Phrase, Span, Style, faint
from fcamine.documents.questions import Question, ask
from fcamine.errors import UsageError
from fcamine.explorer.details import FIRST_INSTANCES, Card, Choice, Detail, Players, class_row
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic
from fcamine.explorer.pages import typed
from fcamine.explorer.pages.base import Answers, Page
from fcamine.explorer.pages.methods import method_row
from fcamine.facts.model import RELATIONS, TELLING
from fcamine.facts.verbs import VERBS, singular_verb
from fcamine.model.things import written
from fcamine.project.corners import groups
from fcamine.render.text import styled
from fcamine.runtime.english import count

_ITSELF = NeighbourGroup("", (), (), 0)
"""Stands for the corner in the first list."""
_USES = (("uses", 2, 1),)
"""The intent of the last row, whose classes no mined relation ties to the corner."""
_NAMED_METHODS = 4


class GroupsPage(Page[NeighbourGroup]):
    layout = "groups"
    parts_title = "Members and evidence"
    offers = ("+", "role"), ("r", "refine")

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        corner = self._corner = self.project.resolve(view.corner)
        found, model = groups(self.project, corner), self.project.model
        grouped = {member for group in found for member in group.members}
        sources = {fact.source for fact in model.relations.incoming(corner)}
        users = tuple(sorted(sources - grouped - {corner}))
        rest = [NeighbourGroup("", _USES, users, len(users))] if users else []
        self.items, self.prominence = [_ITSELF, *found, *rest], answers.prominence
        self.first = min(1, len(self.items) - 1)
        self._methods = model.calls.methods_of[corner] if model.has_members else ()
        name, kind = self.labels.name(corner), kind_of(model.types[corner])
        self.title = f"Around {name}", faint(f"  {count(len(grouped), 'neighbour')}")
        summary = answers.summary(corner)
        self.notes.append([Span(name, Style.NAME), faint(f"  {kind}  "), summary])

    def question(self, item: NeighbourGroup | None) -> Question:
        return ask("explain", name=self.labels.name(self._corner))

    def key(self, item: NeighbourGroup) -> str:
        return typed.key(item)

    def line(self, item: NeighbourGroup, width: int) -> Text:
        if item is _ITSELF:
            names = list(dict.fromkeys(f"{m.name}()" for m in self._methods if m.is_ordinary))
            said = faint("Its methods: "), Few(names, _NAMED_METHODS)
            return styled(said if names else faint("Its declaration"))
        if item.intent == _USES:
            return styled([faint("Otherwise used by "), self.labels.fitting(item.members, WIDE)])
        # The second list has all members, so the row counts all, and not only the new ones.
        whole = replace(item, new=len(item.members))
        return styled(group_row(self._corner, whole, self.labels).cells)

    def detail(self, item: NeighbourGroup) -> Detail:
        if item is _ITSELF:
            own = [method_row(written(method), self.answers) for method in self._methods]
            own.sort(key=lambda row: row.line)
            short = [replace(row, text=Text(f"  {row.traced.partition('#')[2]}")) for row in own]
            return Detail([class_row(self._corner, self.labels), *short])
        return self._members(item, FIRST_INSTANCES)

    def card(self, item: NeighbourGroup, players: Players) -> Card | None:
        """What the selected member is for, and the calls that the members share."""
        if not players or not (member := players[-1]):
            return None
        calls = group_row(self._corner, item, self.labels).rows if item.calls else ()
        said: list[Phrase] = [self.answers.summary(member)]
        said += [(faint("In this group, "), row.cells) for row in calls]
        lines = [Line(each) for each in said if each]
        return Card(self.labels.span(member), rest=lines) if lines else None

    def widened(self, item: NeighbourGroup, by: int) -> Step:
        if by < 0:
            raise UsageError("a group has only two roles; b goes back")
        return typed.extended(self.view, 2, self._about(item, TopicKind.EXTENSIONS))

    def refined(self, item: NeighbourGroup) -> Step:
        topic = self._about(item, TopicKind.IDIOM_VARIANTS)
        return open_topic(self.view, f"refine {item.label}".strip(), topic)

    def _about(self, group: NeighbourGroup, kind: TopicKind) -> Topic:
        if group is _ITSELF or group.intent == _USES:
            raise UsageError("this row is no group; select one")
        return Topic(kind, self.key(group), corner=self._corner, origin=self.view.topic)

    def _members(self, group: NeighbourGroup, shown: int) -> Detail:
        """It opens on the first member's evidence."""
        total = len(group.members)
        rows = [
            replace(row, instance=at, players=(member,), position=f"{at + 1:,}/{total:,}")
            for at, member in enumerate(group.members[:shown])
            for row in (class_row(member, self.labels), *self._evidence(group, member))
        ]
        more = partial(self._members, group, 2 * shown)
        return Detail(rows, 1, more=more if shown < total else None)

    def _evidence(self, group: NeighbourGroup, member: str) -> Iterator[Choice]:
        """Its relations with the corner, first those of the group. Each stands for the member."""
        holds = self.project.model.relations.holds
        attributes = [(relation, *ends) for relation in TELLING for ends in ((2, 1), (1, 2))]
        if group.intent == _USES:  # a three-column file need not say `uses` beside the rest
            held = (name for name in ("uses", *RELATIONS) if holds(name, member, self._corner))
            attributes = [(next(held), 2, 1)]
        for attribute in sorted(attributes, key=lambda each: each not in group.intent):
            relation, source, _ = attribute
            ends = (member, self._corner) if source == 2 else (self._corner, member)
            if holds(relation, *ends):
                verb = singular_verb(relation) if source == 2 else VERBS[relation].passive
                place = self.labels.place(self.project.facts.fact(relation, *ends))
                text = styled([faint(f"  {verb} "), self.labels.name(self._corner)])
                yield Choice(text, member, place.file, place.line)
