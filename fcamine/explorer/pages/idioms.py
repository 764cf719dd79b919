"""Idioms: all of them, those around the corners, or the variants of one."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from rich.text import Text

import fcamine.idioms
from fcamine.documents import idioms
from fcamine.documents.model import Diagram, Section
from fcamine.documents.phrases import faint
from fcamine.documents.questions import Question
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
)
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic
from fcamine.explorer.pages.base import Answers, Page
from fcamine.idioms.model import Idiom, IdiomInstance
from fcamine.render.text import styled
from fcamine.runtime.english import capitalized
from fcamine.structures.model import Intent, Scope

_FEWEST_ROLES = 2


class IdiomsPage(Page[Idiom]):
    parts_title = "Instances"

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        self.items = self._idioms()
        self.prominence = answers.prominence
        self.title = "Idioms", faint(" that this project repeats")
        problem = "No design holds a corner." if view.scope.corners else idioms.none_found()
        self.if_empty = f"{problem} Press 1 for the structures, or b to go back."

    def question(self, item: Idiom | None) -> Question:
        return self.labels.ask_within("idioms", Scope(corners=self.view.scope.corners))

    def key(self, item: Idiom) -> str:
        return item.id

    def line(self, item: Idiom, width: int) -> Text:
        return styled([as_prefix(item.patterns), capitalized(item.summary)])

    def detail(self, item: Idiom) -> Detail:
        found = self.project.idiom_instances(item, corners=self.view.scope.corners)
        cut = (_first_roles(instance, self._roles(item)) for instance in found)
        return self._listed(item, list(dict.fromkeys(cut)), FIRST_INSTANCES)

    def card(self, item: Idiom, players: Players) -> Card:
        whole = self._whole(item)
        roles = Section("Roles", [idioms.roles_table(whole, self.labels)])
        drawn = self._diagram(item, players)
        return Card(
            idioms.headline(whole),
            [drawn],
            [*idioms.sentences(self.project, whole, self.labels), roles],
        )

    def refined(self, item: Idiom) -> Step:
        topic = Topic(TopicKind.IDIOM_VARIANTS, item.id, self._added(item))
        return open_topic(self.view, f"refine {item.name}", topic)

    def with_roles(self, item: Idiom, by: int) -> Step:
        """The step that shows one role more or less. Raises UsageError if there is none."""
        roles = self._roles(item) + by
        if roles < _FEWEST_ROLES:
            raise UsageError(f"an idiom has at least {_FEWEST_ROLES} roles")
        if roles > len(item.roles):
            raise UsageError("all its roles are shown; c and then 1 list the structures of a class")
        return Step(f"{roles} roles", replace(self.view, roles=roles), self.key(item))

    def _idioms(self) -> Sequence[Idiom]:
        return self.project.idioms(corners=self.view.scope.corners)

    def _whole(self, idiom: Idiom) -> Idiom:
        """The idiom itself or, for a variant, the one that was refined."""
        return idiom

    def _added(self, idiom: Idiom) -> Intent:
        return idiom.intent[len(self._whole(idiom).intent) :]

    def _roles(self, idiom: Idiom) -> int:
        """How many roles are shown. Each is found from an earlier one, so they hang together."""
        usual = self.view.roles or len(idioms.outline(self._whole(idiom), self.labels).captions)
        needed = [role for _, *ends in self._added(idiom) for role in ends]
        return max([min(usual, len(idiom.roles)), *needed])

    def _diagram(self, idiom: Idiom, players: Players) -> Diagram:
        roles, new, idiom = self._roles(idiom), self._added(idiom), self._whole(idiom)
        whole = idioms.diagram(idiom, self.labels)
        drawn = whole if self.view.roles or new else idioms.outline(idiom, self.labels)
        intent = tuple(a for a in dict.fromkeys((*drawn.intent, *new)) if max(a[1:]) <= roles)
        captions = list(whole.captions[:roles])
        for place, name in enumerate(players):
            names = (self.labels.name(name) if name else "none here",)
            captions[place] = replace(captions[place], names=names)
        return Diagram(intent, tuple(captions), new)

    def _listed(self, idiom: Idiom, instances: Sequence[IdiomInstance], count: int) -> Detail:
        pairs = ((found.classes, found.evidence) for found in instances[:count])
        rows = instance_rows(pairs, len(instances), self.labels)
        cursor, first = 0, instances[0]
        for relation, i, j in self._added(idiom)[:1]:  # a variant opens on what it adds
            source, target = first.classes[i - 1] or "", first.classes[j - 1] or ""
            fact = self.project.facts.fact(relation, source, target)
            cursor = place_of(fact, first.classes, first.evidence)
        more = partial(self._listed, idiom, instances, 2 * count)
        return Detail(rows, cursor, more=more if count < len(instances) else None)


class IdiomVariantsPage(IdiomsPage):
    """The relations that only some instances of an idiom have."""

    def __init__(self, view: View, answers: Answers, topic: Topic) -> None:
        self._parent, self._required = answers.project.idiom(topic.name), topic.added
        super().__init__(view, answers)
        self.title = "Variants", faint(f" of {self._parent.name}")
        self.if_empty = "Its instances add no other relation to it here. Press b to go back."

    def question(self, item: Idiom | None) -> Question:
        return self.labels.ask_about("show", self._parent.id, self.view.scope)

    def key(self, item: Idiom) -> str:
        return repr(item.intent)

    def line(self, item: Idiom, width: int) -> Text:
        usual = self.items[0].intent  # most variants repeat its additions, so those go last
        new = sorted(self._added(item), key=usual.__contains__)
        return count_cell(len(item.instances), "×") + Text(additions(new))

    def _idioms(self) -> Sequence[Idiom]:
        project, parent = self.project, self._parent
        kept = project.idiom_instances(parent, corners=self.view.scope.corners)
        around = replace(parent, instances=tuple(found.classes for found in kept))
        found = fcamine.idioms.variants.variants(project.facts, around, project.work)
        return [each for each in found if set(self._added(each)) > set(self._required)]

    def _whole(self, idiom: Idiom) -> Idiom:
        return self._parent


def _first_roles(instance: IdiomInstance, roles: int) -> IdiomInstance:
    classes = instance.classes[:roles]
    among = (f for f in instance.evidence if f.source in classes and f.target in classes)
    return IdiomInstance(classes, tuple(dict.fromkeys(among)))
