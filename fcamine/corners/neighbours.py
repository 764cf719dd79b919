"""The classes that the mined relations tie to a corner, and what the project says of them."""

from collections import defaultdict
from collections.abc import Iterable
from math import log

from fcamine.facts.model import MINED
from fcamine.families.index import families_in
from fcamine.families.traits import Trait
from fcamine.model.index import Model
from fcamine.runtime.memo import Memo

Relations = dict[str, set[str]]
"""For some classes, the relations with each."""


class Neighbours:
    """
    Attributes:
        targets: For any class, those that it has mined relations to.
        sources: Those that have such relations to the corner.
        names: The corner's targets and sources, in order of name.
        traits: Those of any class.
    """

    def __init__(self, model: Model, corner: str) -> None:
        self.model, self.corner, self.families = model, corner, families_in(model)
        self.targets = Memo(self._targets)
        incoming = model.relations.incoming(corner, *MINED)
        self.sources = _by_class(((fact.source, fact.relation) for fact in incoming), corner)
        self.names = sorted({*self.sources, *self.targets[corner]})
        self.traits = Memo(self.families.traits_of)
        self.size = Memo(self._size)

    def between(self, source: str, target: str) -> set[str]:
        if target == self.corner:
            return self.sources.get(source, set())
        return self.targets[source].get(target, set())

    def rarity(self, trait: Trait) -> float:
        """How much it says of a class that it has this trait."""
        return log(max(1, len(self.model.types) / max(1, self.size[trait])))

    def rarest(self, traits: Iterable[Trait]) -> Trait:
        """Of equals, a type says more than a name, and a long name more than a short one."""
        return min(traits, key=lambda t: (self.size[t], t.kind != "supertype", -len(t.value), t))

    def _targets(self, name: str) -> Relations:
        outgoing = self.model.relations.outgoing(name, *MINED)
        return _by_class(((fact.target, fact.relation) for fact in outgoing), name)

    def _size(self, trait: Trait) -> int:
        """Unlike a family's members, the classes with a trait include the abstract ones."""
        hierarchy = self.model.hierarchy
        if trait.kind == "supertype":
            return len(hierarchy.descendants(trait.value))
        return len(self.families.having(trait))


def _by_class(pairs: Iterable[tuple[str, str]], own: str) -> Relations:
    found = defaultdict(set)
    for name, relation in pairs:
        if name != own:
            found[name].add(relation)
    return dict(found)
