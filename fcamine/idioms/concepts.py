"""For each family, the concept of its members and their scaled relations that explains most."""

from collections.abc import Sequence
from typing import NamedTuple

from fcamine.families.traits import Trait
from fcamine.fca.context import Sets, unnamed_context
from fcamine.fca.miner import all_intents
from fcamine.idioms.scaling import Link, is_most
from fcamine.runtime.work import Work

_MOST_SHARED = 2
"""An idiom's first sentence names at most so many links, to stay readable."""


class ScaledFamily(NamedTuple):
    trait: Trait
    members: Sequence[str]
    links: Sequence[Link]
    """The strongest first."""


class FamilyConcept(NamedTuple):
    """A family, and what its members share."""

    trait: Trait
    members: Sequence[str]
    intent: Sequence[Link]
    others: Sequence[Link]
    """What only some of the extent have."""
    extent: Sequence[str]
    """The members that have all of the intent."""

    @property
    def area(self) -> float:
        return len(self.extent) * sum(link.strength for link in self.intent)

    @property
    def wraps(self) -> bool:
        """Whether its extent is those members that hold others of their kind."""
        return any(link.trait == Trait("class", self.trait.value) for link in self.intent)

    def without_mention(self) -> "FamilyConcept":
        """That each member mentions a namesake is too little to lead with, if there is more."""
        if (
            len(self.intent) != 1
            or self.intent[0].is_single
            or self.intent[0].way.relation != "uses"
        ):
            return self
        return self._replace(intent=[], others=[*self.intent, *self.others], extent=self.members)

    def links_of(self, players: Sequence[str]) -> list[Link]:
        """Those that become roles: the intent, and what a third of the players have."""
        usual = (
            link
            for link in self.others
            if 3 * sum(name in link.partners for name in players) >= len(players)
            and link.trait != Trait("class", self.trait.value)
        )
        return [*self.intent, *usual]


def best_concepts(
    families: Sequence[ScaledFamily], smallest: int, work: Work
) -> list[FamilyConcept]:
    """The best concept of a family has the largest area, times the share of members in it.

    Its area is its extent times the strength of its intent, and it must hold most members.

    Each family has a context of its own. They are mined side by side, as one, which is quicker.
    """
    attributes = [(at, link) for at, family in enumerate(families) for link in family.links]
    rows: dict[tuple[int, str], list[int]] = {}
    for number, (at, link) in enumerate(attributes):
        for member in link.partners:
            rows.setdefault((at, member), []).append(number)
    context = unnamed_context(Sets.of(rows.values()), len(attributes))
    concepts = all_intents(context, min_support=smallest, work=work)
    best: list[tuple[float, list[int]]] = [(0, []) for _ in families]
    for intent, support in zip(concepts.sets, concepts.supports.tolist(), strict=True):
        if not intent:
            continue
        at, _ = attributes[intent[0]]
        if is_most(support, len(families[at].members)):
            strongest = intent[:_MOST_SHARED]
            worth = support**2 * sum(attributes[number][1].strength for number in strongest)
            best[at] = max(best[at], (worth, strongest))
    return [
        _concept(family, [attributes[number][1] for number in numbers])
        for family, (_, numbers) in zip(families, best, strict=True)
    ]


def _concept(family: ScaledFamily, intent: list[Link]) -> FamilyConcept:
    extent = [name for name in family.members if all(name in link.partners for link in intent)]
    others = [link for link in family.links if link not in intent]
    return FamilyConcept(family.trait, family.members, intent, others, extent)
