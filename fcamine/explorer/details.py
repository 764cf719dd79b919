"""What the panes show of one item: the rows of the second list, and the card."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from rich.text import Text

from fcamine.documents.labels import Labels
from fcamine.documents.model import Block, Place, Row, Section
from fcamine.documents.phrases import Phrase, links
from fcamine.explorer.history import Step
from fcamine.facts.model import TELLING, Fact
from fcamine.render import terminal as ui

FIRST_INSTANCES = 12
"""So many are listed at first, and twice as many each time that the cursor nears their end."""

Players = tuple[str | None, ...]
"""The class in each role of an instance, or None where an idiom's role is empty."""


class Card(NamedTuple):
    title: Phrase
    main: Sequence[Block] = ()
    """Takes room from the source, if it must."""
    rest: Sequence[Block] = ()


class Choice(Struct, frozen=True):
    """One line to select. It stands for a class, a place in the source, or both."""

    text: Text
    name: str = ""
    file: str = ""
    line: int = 0
    instance: int | None = None
    """The number of the instance that it is part of, counted from 0."""
    players: Players = ()
    """The instance to draw while it is selected."""
    position: str = ""
    """What the pane's title says in place of the number of the row."""
    unfold: "Callable[[], Detail] | None" = None
    """For the heading of a folded design, gives the same list with that design open."""
    traced: str = ""
    """The method or route that a trace takes in place of the class."""
    step: Step | None = None
    """Where Enter leads, if not to the source."""


class Detail(Struct, frozen=True):
    """The second list of one item."""

    rows: Sequence[Choice]
    cursor: int = 0
    """The row to look at first."""
    top: int = 0
    """The first row to have in sight."""
    more: "Callable[[], Detail] | None" = None
    """Gives the same list with more instances, if there are more."""

    def beside(self, cursor: int, by: int) -> int:
        """The same row of the previous or next instance, or else a folded design that way."""
        own = self.rows[cursor].instance
        for place in range(cursor + by, len(self.rows) if by > 0 else -1, by):
            row = self.rows[place]
            if row.unfold:
                return place
            if row.instance not in (own, None):
                places = self._places(row.instance)
                offset = 0 if own is None else cursor - self._places(own)[0]
                return places[min(offset, len(places) - 1)]
        return cursor

    def start_of(self, cursor: int) -> int:
        """The first row of an instance or, for the first instance, the heading above it."""
        own = self.rows[cursor].instance
        return self._places(own)[0] if own else self.top

    def folded(self, by: int) -> Choice | None:
        """The heading of the design before or after the open one."""
        rows = self.rows[self.top :] if by > 0 else self.rows[: self.top][::-1]
        return next((row for row in rows if row.unfold), None)

    def wants_more(self, cursor: int) -> bool:
        """Whether the cursor is near the last instance that is listed, and there are others."""
        own = self.rows[cursor].instance
        if self.more is None or own is None:
            return False
        return not self._places(own + FIRST_INSTANCES // 2)

    def _places(self, instance: int | None) -> list[int]:
        return [place for place, row in enumerate(self.rows) if row.instance == instance]


def class_row(name: str, labels: Labels, text: Text | None = None) -> Choice:
    """A class at its declaration. A library type has none, and cannot be selected as a class."""
    type_, text = labels.facts.types.get(name), text or Text(labels.name(name), ui.NAME)
    return Choice(text, name, type_.file, type_.line) if type_ else Choice(text)


def choice_of(row: Row, text: Text) -> Choice:
    """A row of a document stands for its place, and for the first class that it leads to."""
    leads_to = [row.link, *links(row.cells)]
    name = next((link.name for link in leads_to if link and link.kind == "class"), "")
    place = row.place or Place()
    return Choice(text, name, place.file, place.line)


def card_of(section: Section) -> Card:
    return Card(section.heading("  "), rest=section.blocks)


def instance_rows(
    instances: Iterable[tuple[Players, Sequence[Fact]]], total: int, labels: Labels
) -> list[Choice]:
    """Each instance in a bracket: its classes, and below each the relations that its code shows."""
    rows = []
    for number, (players, evidence) in enumerate(instances):
        own = list(_player_rows(players, evidence, labels))
        position = f"{number + 1:,}/{total:,}"
        brackets = "╭" + "│" * (len(own) - 2) + "╰" if len(own) > 1 else " "
        for row, bracket in zip(own, brackets, strict=True):
            text = Text.assemble((bracket, ui.FAINT), row.text)
            rows.append(
                replace(row, text=text, instance=number, players=players, position=position)
            )
    return rows


def place_of_role(role: int, players: Players, evidence: Sequence[Fact]) -> int:
    """The row of the most telling relation that a role's player has, or else the player's."""
    name = players[role - 1] or ""
    own = {fact.relation: fact for fact in reversed(evidence) if fact.source == name}
    best = next((own[relation] for relation in TELLING if relation in own), None)
    return list(_in_order(players, evidence)).index(best or (role, name))


def place_of(fact: Fact, players: Players, evidence: Sequence[Fact]) -> int:
    """Which of an instance's rows shows this fact."""
    return list(_in_order(players, evidence)).index(fact)


def _in_order(players: Players, evidence: Sequence[Fact]) -> Iterator[tuple[int, str] | Fact]:
    for role, name in enumerate(players, start=1):
        if name:
            yield role, name
            yield from (fact for fact in evidence if fact.source == name)


def _player_rows(players: Players, evidence: Sequence[Fact], labels: Labels) -> Iterator[Choice]:
    for each in _in_order(players, evidence):
        if isinstance(each, Fact):
            verb = f"  {each.relation} {players.index(each.target) + 1} "
            text = Text.assemble((verb, ui.FAINT), labels.name(each.target))
            yield Choice(text, each.source, labels.facts.types[each.source].file, each.line)
        else:
            role, name = each
            text = Text.assemble((f"{role} ", ui.FAINT), (labels.name(name), ui.NAME))
            yield class_row(name, labels, text)
