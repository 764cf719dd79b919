"""The classes that the mined relations tie to a corner, and what the project says of them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from math import log

from fcamine.facts.model import MINED
from fcamine.families.index import families_in
from fcamine.families.traits import Trait, is_ability
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.runtime.memo import Memo

Relations = dict[str, set[str]]
"""For some classes, the relations with each."""


class Neighbours:
    """
    Attributes:
        targets: For any class, those that it has mined relations to.
        sources: For any class, those that have such relations to it.
        names: The corner's targets and sources, in order of name.
        traits: Those of any class.
        having: The classes with a trait. Unlike a family's members, they may be abstract.
    """

    def __init__(self, model: Model, corner: str) -> None:
        self.model, self.corner, self.families = model, corner, families_in(model)
        self.targets, self.sources = Memo(self._targets), Memo(self._sources)
        self.names = sorted({*self.sources[corner], *self.targets[corner]})
        # All corners share these, or each would work out again what its neighbours have.
        self.traits = model.derived("traits by class", lambda: Memo(self.families.traits_of))
        self.having = model.derived("classes by trait", lambda: Memo(partial(_having, model)))

    def between(self, source: str, target: str) -> set[str]:
        if target == self.corner:
            return self.sources[target].get(source, set())
        return self.targets[source].get(target, set())

    def degree(self, name: str) -> int:
        return len(self.targets[name].keys() | self.sources[name].keys())

    def size(self, trait: Trait) -> int:
        return len(self.having[trait])

    def rarity(self, trait: Trait) -> float:
        """How much it says of a class that it has this trait."""
        return log(len(self.model.types) / max(1, self.size(trait)))

    def rarest(self, traits: Iterable[Trait]) -> Trait:
        """An ability says least. Of equals, a type says most, and then a long name."""
        return min(
            traits,
            key=lambda t: (
                is_ability(t.value) and t.kind != "class",
                self.size(t),
                t.kind != "supertype",
                -len(t.value),
                t,
            ),
        )

    def _targets(self, name: str) -> Relations:
        outgoing = self.model.relations.outgoing(name, *MINED)
        return _by_class(((fact.target, fact.relation) for fact in outgoing), name)

    def _sources(self, name: str) -> Relations:
        incoming = self.model.relations.incoming(name, *MINED)
        return _by_class(((fact.source, fact.relation) for fact in incoming), name)


def _having(model: Model, trait: Trait) -> frozenset[str]:
    if trait.kind == "supertype":
        return frozenset(reachable(trait.value, model.hierarchy.subtypes))
    found = families_in(model).having(trait)
    if trait.kind == "annotation":  # that of a method is no trait of its class
        return frozenset(n for n in found if trait.value in model.hierarchy.annotations[n])
    return frozenset(found)


def _by_class(pairs: Iterable[tuple[str, str]], own: str) -> Relations:
    found = defaultdict(set)
    for name, relation in pairs:
        if name != own:
            found[name].add(relation)
    return dict(found)
