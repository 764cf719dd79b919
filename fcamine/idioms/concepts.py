"""For each family, the concept of its members and their scaled relations that explains most."""

from collections.abc import Sequence
from typing import NamedTuple

from fcamine.families.traits import Trait
from fcamine.fca.context import Context, Sets
from fcamine.fca.miner import all_intents
from fcamine.idioms.scaling import Link, is_most
from fcamine.runtime.work import Work

_MOST_SHARED = 2
"""A sentence that says more is not read."""


class FamilyConcept(NamedTuple):
    """A family, and what its members share."""

    trait: Trait
    members: Sequence[str]
    links: Sequence[Link]
    """The intent first, and then what only some of the extent have."""
    shared: int
    """How many of the links are the intent."""
    extent: Sequence[str]
    """The members that have all of the intent."""

    @property
    def intent(self) -> Sequence[Link]:
        return self.links[: self.shared]

    @property
    def area(self) -> float:
        return len(self.extent) * sum(link.strength for link in self.intent)

    @property
    def wraps(self) -> bool:
        """Whether its extent is those members that hold others of their kind."""
        return any(link.trait == Trait("class", self.trait.value) for link in self.intent)

    def without_mention(self) -> "FamilyConcept":
        """That each member mentions a namesake is too little to lead with, if there is more."""
        is_mention = [(link.way.relation, link.is_single) for link in self.intent] == [
            ("uses", False)
        ]
        return self._replace(shared=0, extent=self.members) if is_mention else self

    def links_of(self, players: Sequence[str]) -> list[Link]:
        """Those that become roles: the intent, and what a third of the players have."""
        usual = (
            link
            for link in self.links[self.shared :]
            if 3 * sum(name in link.partners for name in players) >= len(players)
            and link.trait != Trait("class", self.trait.value)
        )
        return [*self.intent, *usual]


def best_concepts(
    families: Sequence[tuple[Trait, Sequence[str], Sequence[Link]]], smallest: int, work: Work
) -> list[FamilyConcept]:
    """The best concept of a family has the largest area, times the share of members in it.

    Its area is its extent times the strength of its intent, and it must hold most members.

    Each family has a context of its own. They are mined side by side, as one, which is quicker.
    """
    attributes = [(at, link) for at, (_, _, links) in enumerate(families) for link in links]
    rows: dict[tuple[int, str], list[int]] = {}
    for number, (at, link) in enumerate(attributes):
        for member in link.partners:
            rows.setdefault((at, member), []).append(number)
    context = Context(("",) * len(rows), ("",) * len(attributes), Sets.of(rows.values()))
    concepts = all_intents(context, min_support=smallest, work=work)
    best: dict[int, tuple[float, list[int]]] = {}
    for intent, support in zip(concepts.sets, concepts.supports.tolist(), strict=True):
        if intent and is_most(support, len(families[at := attributes[intent[0]][0]][1])):
            strongest = sorted(intent)[:_MOST_SHARED]
            worth = support**2 * sum(attributes[number][1].strength for number in strongest)
            best[at] = max(best.get(at, (0, [])), (worth, strongest))
    return [
        _concept(*family, [attributes[number][1] for number in best.get(at, (0, []))[1]])
        for at, family in enumerate(families)
    ]


def _concept(
    trait: Trait, members: Sequence[str], links: Sequence[Link], intent: list[Link]
) -> FamilyConcept:
    extent = [name for name in members if all(name in link.partners for link in intent)]
    others = [link for link in links if link not in intent]
    return FamilyConcept(trait, members, intent + others, len(intent), extent)
