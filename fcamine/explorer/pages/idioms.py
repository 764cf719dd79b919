"""Idioms and typed structures: those of the tab, and the variants or extensions of one."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from rich.text import Text

import fcamine.idioms
from fcamine.documents import idioms
from fcamine.documents.model import Diagram, Section
from fcamine.documents.phrases import Phrase, Span, Style, faint
from fcamine.documents.questions import Question, ask
from fcamine.documents.shapes import additions, as_prefix
from fcamine.errors import UsageError
from fcamine.explorer.cells import count_cell
from fcamine.explorer.details import (
    FIRST_INSTANCES,
    Card,
    Detail,
    Players,
    instance_rows,
    place_of,
    place_of_role,
)
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic
from fcamine.explorer.pages import typed
from fcamine.explorer.pages.base import Answers, Page
from fcamine.idioms.model import Idiom, IdiomInstance
from fcamine.project.corners import with_one_more_role
from fcamine.render.text import styled
from fcamine.runtime.english import capitalized, count
from fcamine.structures.model import Intent, Scope

_FEWEST_ROLES = 2


class IdiomsPage(Page[Idiom]):
    parts_title = "Instances"
    offers = ("+-", "roles"), ("r", "refine")

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        self.items = self._idioms()
        self.prominence = answers.prominence
        around = " or ".join(self.labels.names(view.scope.corners))
        note = f" and typed structures around {around}" if around else " that this project repeats"
        self.title = "Idioms", faint(note)
        problem = idioms.none_found(corners=self.labels.names(view.scope.corners))
        self.if_empty = f"{problem} Press 1 for the structures, or b to go back."

    def question(self, item: Idiom | None) -> Question:
        return self.labels.ask_within("idioms", Scope(corners=self.view.scope.corners))

    def key(self, item: Idiom) -> str:
        return item.id

    def line(self, item: Idiom, width: int) -> Text:
        return styled([as_prefix(item.patterns), capitalized(item.summary)])

    def detail(self, item: Idiom) -> Detail:
        found = self.project.idiom_instances(item, corners=self._corners(item))
        cut = (_first_roles(instance, self._roles(item)) for instance in found)
        return self._listed(item, list(dict.fromkeys(cut)), FIRST_INSTANCES)

    def card(self, item: Idiom, players: Players) -> Card:
        whole = self._whole(item)
        roles = Section("Roles", [idioms.roles_table(whole, self.labels)])
        drawn = self._diagram(item, players)
        said = idioms.sentences(self.project, whole, self.labels)
        return Card(self._headline(whole), [drawn], [*said, roles])

    def refined(self, item: Idiom) -> Step:
        topic = self._about(item, TopicKind.IDIOM_VARIANTS)
        return open_topic(self.view, f"refine {item.name}", topic)

    def widened(self, item: Idiom, by: int) -> Step:
        """A typed structure is mined further. An idiom has all its roles, and shows some."""
        if item.corner and by > 0:
            return typed.extended(
                self.view, len(item.roles), self._about(item, TopicKind.EXTENSIONS)
            )
        if item.corner:
            return self._narrowed(item.corner, len(item.roles) - 1)
        roles, fewest = self._roles(item) + by, min(_FEWEST_ROLES, len(item.roles))
        if roles < fewest:
            raise UsageError(f"this idiom has at least {count(fewest, 'role')}")
        if roles > len(item.roles):
            raise UsageError("all its roles are shown; c lists the groups around a class")
        return Step(f"{roles} roles", replace(self.view, roles=roles), self.key(item))

    def _about(self, idiom: Idiom, kind: TopicKind) -> Topic:
        return Topic(kind, self.key(idiom), corner=idiom.corner or "", origin=self.view.topic)

    def _narrowed(self, corner: str, roles: int) -> Step:
        """To the list that the last role was added in, at the item that it was added to."""
        topic = self.view.topic
        if topic and topic.kind is TopicKind.IDIOM_VARIANTS and topic.origin:
            topic = topic.origin if topic.origin.kind is TopicKind.EXTENSIONS else topic
        if topic is None:
            return self.cornered(self.view, corner)
        return Step(f"{roles} roles", replace(self.view, topic=topic.origin), topic.name)

    def _headline(self, idiom: Idiom) -> Phrase:
        """What has grown from a group has an id that no command knows."""
        is_grown = idiom.corner and self.view.topic
        return Span(idiom.name, Style.NAME) if is_grown else idioms.headline(idiom)

    def _corners(self, idiom: Idiom) -> Sequence[str]:
        """Those that choose among its instances."""
        return () if idiom.corner else self.view.scope.corners

    def _idioms(self) -> Sequence[Idiom]:
        return self.project.idioms(corners=self.view.scope.corners)

    def _whole(self, idiom: Idiom) -> Idiom:
        """The idiom itself or, for a variant, the one that was refined."""
        return idiom

    def _added(self, idiom: Idiom) -> Intent:
        return idiom.intent[len(self._whole(idiom).intent) :]

    def _roles(self, idiom: Idiom) -> int:
        """How many roles are shown. Each is found from an earlier one, so they hang together."""
        if idiom.corner:
            return len(idiom.roles)
        usual = self.view.roles or len(idioms.outline(self._whole(idiom), self.labels).captions)
        needed = [role for _, *ends in self._added(idiom) for role in ends]
        return max([min(usual, len(idiom.roles)), *needed])

    def _diagram(self, idiom: Idiom, players: Players) -> Diagram:
        columns = list(zip(*idiom.instances, strict=True))
        roles, new, idiom = self._roles(idiom), self._added(idiom), self._whole(idiom)
        whole = idioms.diagram(idiom, self.labels)
        drawn = whole if self.view.roles or new else idioms.outline(idiom, self.labels)
        intent = tuple(a for a in dict.fromkeys((*drawn.intent, *new)) if max(a[1:]) <= roles)
        captions = list(whole.captions[:roles])
        for place, name in enumerate(players):
            names = (self.labels.name(name) if name else "none here",)
            size = len(set(columns[place]) - {None})  # a variant has fewer than the whole
            captions[place] = replace(captions[place], names=names, players=size)
        return Diagram(intent, tuple(captions), new)

    def _listed(self, idiom: Idiom, instances: Sequence[IdiomInstance], shown: int) -> Detail:
        pairs = ((found.classes, found.evidence) for found in instances[:shown])
        rows = instance_rows(pairs, len(instances), self.labels)
        cursor, first = 0, instances[0]
        if idiom.corner:  # its first class is the corner, which is no news
            cursor = place_of_role(len(idiom.roles), first.classes, first.evidence)
        for relation, i, j in self._added(idiom)[:1]:  # a variant opens on what it adds
            source, target = first.classes[i - 1] or "", first.classes[j - 1] or ""
            fact = self.project.facts.fact(relation, source, target)
            cursor = place_of(fact, first.classes, first.evidence)
        more = partial(self._listed, idiom, instances, 2 * shown)
        return Detail(rows, cursor, more=more if shown < len(instances) else None)


class ExtensionsPage(IdiomsPage):
    """A group or a typed structure with one more role. Raises UsageError if there is none."""

    has_command = False

    def __init__(self, view: View, answers: Answers, topic: Topic) -> None:
        self._parent = typed.subject(answers.project, topic)
        super().__init__(view, answers)
        if not self.items:
            raise UsageError("no further role fits these; 1 lists the corner's untyped structures")
        self.title = "One more role", faint(f" for {self._parent.name}")

    def key(self, item: Idiom) -> str:
        return typed.key(item)

    def line(self, item: Idiom, width: int) -> Text:
        return count_cell(len(item.instances), "×") + styled(typed.last_role(item, self.labels))

    def _idioms(self) -> Sequence[Idiom]:
        return with_one_more_role(self.project, self._parent)


class IdiomVariantsPage(IdiomsPage):
    """The relations that only some instances have. Raises UsageError if there is none."""

    has_command = False

    def __init__(self, view: View, answers: Answers, topic: Topic) -> None:
        self._topic = topic
        self._parent = typed.subject(answers.project, replace(topic, added=()))
        super().__init__(view, answers)
        if not self.items:
            raise UsageError("its instances add no other relation to it here")
        self.title = "Variants", faint(f" of {self._parent.name}")

    def question(self, item: Idiom | None) -> Question:
        if origin := self._topic.origin:
            is_group = origin.kind is TopicKind.GROUPS
            name = self.labels.name(origin.corner)
            return ask("explain", name=name) if is_group else super().question(item)
        return self.labels.ask_about("show", self._parent.id, self.view.scope)

    def key(self, item: Idiom) -> str:
        return repr(item.intent)

    def line(self, item: Idiom, width: int) -> Text:
        usual = self.items[0].intent  # most variants repeat its additions, so those go last
        new = sorted(self._added(item), key=usual.__contains__)
        varied = next((at for at, role in enumerate(item.roles) if not role.single), 0)
        who = list(dict.fromkeys(name for row in item.instances if (name := row[varied])))
        said = additions(new), faint("  ", self.labels.few(who[:2], 2, len(who)))
        return count_cell(len(item.instances), "×") + styled(said)

    def _idioms(self) -> Sequence[Idiom]:
        project, parent = self.project, self._parent
        kept = project.idiom_instances(parent, corners=self._corners(parent))
        around = replace(parent, instances=tuple(found.classes for found in kept))
        found = fcamine.idioms.variants.variants(project.facts, around, project.work)
        required = set(self._topic.added)
        further = [each for each in found if set(self._added(each)) > required]
        # A class is expected to call what it has.
        held = (*parent.intent, *required)
        expected = {("calls", i, j) for relation, i, j in held if relation == "has"} | required
        return sorted(further, key=lambda each: expected.issuperset(self._added(each)))

    def _about(self, idiom: Idiom, kind: TopicKind) -> Topic:
        return replace(self._topic, kind=kind, added=self._added(idiom))

    def _whole(self, idiom: Idiom) -> Idiom:
        return self._parent


def _first_roles(instance: IdiomInstance, roles: int) -> IdiomInstance:
    classes = instance.classes[:roles]
    among = (f for f in instance.evidence if f.source in classes and f.target in classes)
    return IdiomInstance(classes, tuple(dict.fromkeys(among)))
