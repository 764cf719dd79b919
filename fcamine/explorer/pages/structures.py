"""Structures: those of one order, the variants of one, or its neighbours in the lattice."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice

from msgspec.structs import asdict, replace
from rich.text import Text

from fcamine.documents import structures
from fcamine.documents.model import Line, Section, present
from fcamine.documents.phrases import faint, plain
from fcamine.documents.questions import Question
from fcamine.documents.shapes import ROLE_NUMBERS, additions, as_prefix, difference, sentence
from fcamine.documents.structures import added
from fcamine.errors import LimitError, UsageError
from fcamine.explorer import history
from fcamine.explorer.cells import column, column_width, count_cell, sides
from fcamine.explorer.details import (
    FIRST_INSTANCES,
    Card,
    Choice,
    Detail,
    Players,
    class_row,
    instance_rows,
    place_of,
)
from fcamine.explorer.history import Step, Topic, TopicKind, View
from fcamine.explorer.pages.base import Answers, Page
from fcamine.render import terminal as ui
from fcamine.render.text import styled
from fcamine.structures import ids
from fcamine.structures.designs import best_centre
from fcamine.structures.model import Design, Instance, Intent, Mining, Scope, Structure

_FIRST_STRUCTURES = 100
"""So many are made at first, and ten times as many each time that the cursor nears their end."""
_WIDEST_CENTRE = 26
_ABBREVIATIONS = {
    "aggregates": "aggr",
    "specializes": "spec",
    "forwards": "fwd",
    "produces": "prod",
}


class StructureList(Page[Structure]):
    """How structures are shown, whatever chose them."""

    parts_title = "Instances"

    def key(self, item: Structure) -> str:
        return item.id

    def line(self, item: Structure, width: int) -> Text:
        """The class that it is built around, and its shape in as many words as fit."""
        centres = (self.labels.name(best_centre(each)) for each in self.items[:_FIRST_STRUCTURES])
        aligned = column_width(centres, _WIDEST_CENTRE)
        count, centre = count_cell(item.instances, "×"), self.labels.name(best_centre(item))
        brief = _abbreviated(item.intent)
        for padding, intent, patterns in (
            (aligned, item.intent, item.patterns),
            (aligned, brief, item.patterns[:1]),
            (0, brief, item.patterns[:1]),
            (0, brief, ()),
        ):
            shape = styled(sentence(intent, ROLE_NUMBERS, patterns))
            line = count + column(Text(centre, ui.NAME), padding) + shape
            if line.cell_len <= width:
                break
        return _with_id_if_cut(line, item, width)

    def detail(self, item: Structure) -> Detail:
        centre = best_centre(item)
        lead = self.project.examples(item, 1, centres=centre) if centre else ()
        if not lead:
            return Detail([Choice(Text("It has no instance here.", ui.FAINT))])
        try:
            designs = self.project.designs(item)
        except LimitError:  # the instances can be listed without being counted by design
            return self._listed(item, [Design("", item.instances, 0, lead)], 0, FIRST_INSTANCES)
        # The design that its row names comes first, with the instance that `mine` shows.
        designs = tuple(replace(d, examples=lead) if d.centre == centre else d for d in designs)
        places = {name: place for place, name in enumerate(dict.fromkeys((centre, *item.centres)))}
        ordered = sorted(designs, key=lambda design: places.get(design.centre, len(places)))
        return self._listed(item, ordered, 0, FIRST_INSTANCES)

    def card(self, item: Structure, players: Players) -> Card:
        classes = tuple(filter(None, players))
        drawn = structures.diagram(item, [Instance(classes, ())] if classes else [], self.labels)
        roles = Section("Players", [structures.players(item, self.labels)], "and their tuples")
        rest = present(roles, Line(faint(item.reason)) if item.reason else None)
        return Card(structures.headline(replace(item, reason="")), [drawn], rest)

    def refined(self, item: Structure) -> Step:
        name = "" if added(item) else ", ".join(item.patterns)
        return history.refine(self.view, item.id, name or item.id)

    def _listed(
        self, structure: Structure, designs: Sequence[Design], opened: int, count: int
    ) -> Detail:
        """A heading for each design, and under the open one up to `count` of its instances."""
        design = designs[opened]
        shown = {frozenset(found.classes) for found in design.examples}
        every = self.project.instances(structure, centre=design.centre or None)
        others = (found for found in every if frozenset(found.classes) not in shown)
        instances = list(islice(chain(design.examples, others), count))
        pairs = ((found.classes, found.evidence) for found in instances)
        own = instance_rows(pairs, design.instances, self.labels)
        headings = [
            self._heading(structure, designs, place, opened)
            for place in range(len(designs))
            if design.centre
        ]
        above, below = headings[: opened + 1], headings[opened + 1 :]
        # A variant opens on the behaviour that it adds.
        first, attribute = instances[0], (added(structure) or structure.intent)[0]
        fact = first.evidence[structure.intent.index(attribute)]
        cursor = len(above) + place_of(fact, first.classes, first.evidence)
        more = partial(self._listed, structure, designs, opened, 2 * count)
        rows = [*above, *own, *below]
        return Detail(rows, cursor, opened, more if count < design.instances else None)

    def _heading(
        self, structure: Structure, designs: Sequence[Design], place: int, opened: int
    ) -> Choice:
        design, is_open = designs[place], place == opened
        text = Text.assemble(
            ("▾ " if is_open else "▸ ", ui.FAINT),
            (f"{design.instances:,}× ", ui.NUMBER),
            self.labels.name(design.centre),
            (" incidental" if design.incidental == design.instances else "", ui.FAINT),
        )
        return replace(
            class_row(design.centre, self.labels, text),
            players=design.examples[0].classes,
            position=f"design {place + 1:,}/{len(designs):,}",
            unfold=None
            if is_open
            else partial(self._listed, structure, designs, place, FIRST_INSTANCES),
        )


class StructuresPage(StructureList):
    """All structures of one order."""

    if_empty = "No structures. Try a lower order (-), all relations (a), or go back (b)."

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        mining = self._mine(_FIRST_STRUCTURES, view.containing or None)
        self._leading = mining.total if view.containing else 0
        self.items, self.total, self.prominence = mining.structures, mining.total, mining.prominence
        note = " by interest"
        if view.containing:
            note = f" by interest; first the {mining.total:,} that contain {view.containing}"
            self.total = None  # the others follow while these are being read
            if not self.items:
                note = f" by interest; none contains {view.containing}"
                self.items, self.total = self.more_items()
        self.title = "Structures", faint(note)

    def more_items(self) -> tuple[Sequence[Structure], int]:
        top = _FIRST_STRUCTURES if self.total is None else 10 * len(self.items)
        leading = self._mine(top, self.view.containing).structures if self._leading else ()
        mining, taken = self._mine(top), {found.id for found in leading}
        others = [found for found in mining.structures if found.id not in taken]
        return [*leading, *others][:top], mining.total

    def _mine(self, top: int, containing: str | None = None) -> Mining:
        return self.project.mine(top=top, containing=containing, **asdict(self.view.scope))


class VariantsPage(StructureList):
    """The behaviour that the instances of one structure add to it."""

    if_empty = "No behaviour is added to this structure here. Press b to go back."

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        mining = self._refine(_FIRST_STRUCTURES)
        self.items, self.total, self.prominence = mining.structures, mining.total, mining.prominence
        self.title = "Variants", faint(f" of {view.refined}")

    def question(self, item: Structure | None) -> Question:
        return self.labels.ask_about("refine", self.view.refined, self.view.scope)

    def line(self, item: Structure, width: int) -> Text:
        usual = self.items[0].intent  # most variants repeat its additions, so those go last
        new = sorted(added(item), key=usual.__contains__)
        line = count_cell(item.instances, "×") + Text(additions(new))
        return _with_id_if_cut(line, item, width)

    def more_items(self) -> tuple[Sequence[Structure], int]:
        mining = self._refine(10 * len(self.items))
        return mining.structures, mining.total

    def _refine(self, top: int) -> Mining:
        scope = self.view.scope
        return self.project.refine(
            self.view.refined, corners=scope.corners, enums=scope.enums, top=top
        )


class NeighboursPage(StructureList):
    """The nearest more general, or more specific, structures. Raises UsageError if none is."""

    def __init__(self, view: View, answers: Answers, topic: Topic) -> None:
        super().__init__(view, answers)
        self._id, scope = topic.name, view.scope
        self._intent = ids.decode(topic.name)[1]
        origin = self.project.structure(topic.name, corners=scope.corners, enums=scope.enums)
        near, upwards = self.project.neighbours(origin), topic.kind is TopicKind.GENERAL
        self.items, self.prominence = near.general if upwards else near.specific, answers.prominence
        word = "general" if upwards else "specific"
        if not self.items:
            advice = "- lowers the order" if upwards else "r adds behaviour, and + adds a class"
            problem = f"no structure of order {scope.order} is more {word} than {origin.id}"
            raise UsageError(f"{problem}; {advice}")
        shape = plain(sentence(_abbreviated(origin.intent), ROLE_NUMBERS))
        self.title = f"More {word}", faint(f" than {origin.id}: {shape}")

    def line(self, item: Structure, width: int) -> Text:
        words = as_prefix(item.patterns), difference(self._intent, item.intent)
        line = count_cell(item.instances, "×") + styled(words)
        return _with_id_if_cut(line, item, width)

    def question(self, item: Structure | None) -> Question:
        return self.labels.ask_about("show", self._id, self.view.scope, neighbours=True)


def id_to_contain(structure: Structure, scope: Scope) -> str:
    """The id that the next order's list leads with, or nothing if `scope` could not hold it."""
    id = structure.id.partition(".")[0]  # of a variant, the structure that was first refined
    order, intent = ids.decode(id)
    relations = {relation for relation, _, _ in intent}
    return id if order <= scope.order and relations <= set(scope.relations) else ""


def _with_id_if_cut(line: Text, structure: Structure, width: int) -> Text:
    """The id then tells it apart from other rows."""
    return line if line.cell_len <= width else sides(line, Text(structure.id, ui.FAINT), width)


def _abbreviated(intent: Intent) -> Intent:
    """
    >>> _abbreviated((("aggregates", 1, 2), ("specializes", 1, 2), ("specializes", 3, 2)))
    (('aggr+spec', 1, 2), ('spec', 3, 2))
    """
    verbs: dict[tuple[int, int], list[str]] = {}
    for relation, source, target in intent:
        verbs.setdefault((source, target), []).append(_ABBREVIATIONS.get(relation, relation))
    return tuple(("+".join(words), *roles) for roles, words in verbs.items())
