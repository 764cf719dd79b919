"""All that ties two classes together, and how the player of a role is found from an earlier one."""

from collections import defaultdict
from collections.abc import Container, Iterable

from fcamine.families.index import families_in
from fcamine.families.traits import Trait
from fcamine.idioms.model import RoleLink
from fcamine.idioms.namesakes import Namesakes
from fcamine.model.index import Model
from fcamine.runtime.memo import Memo

Way = tuple[str, bool]
"""A relation, and whether it leads to a class and not from it."""

RELATIONS = (
    "encloses", "specializes", "aggregates", "has", "produces", "creates", "instantiates",
    "forwards", "calls", "uses",
)  # fmt: skip
"""The most telling first. A class `encloses` its member types."""
WAYS: list[Way] = [(relation, reverse) for relation in RELATIONS for reverse in (False, True)]
BITS = {way: 1 << place for place, way in enumerate(WAYS)}
_NESTING = BITS["encloses", False] | BITS["encloses", True]


def ties_in(model: Model) -> "Ties":
    return model.derived("ties", lambda: Ties(model))


class Ties:
    """What comes only from static fields is left out: loggers and constants make no design.

    Attributes:
        of: For each class, its neighbours, each with the `BITS` of the ways that lead to it.
        namesakes: For each class, the neighbours that are named like it or nested in it.
    """

    def __init__(self, model: Model) -> None:
        self.model, self.families = model, families_in(model)
        self.names = Namesakes(model, self.families.prefixes)
        self.of: dict[str, dict[str, int]] = {name: defaultdict(int) for name in model.types}
        for relation in RELATIONS[1:]:
            facts = model.relations.named(relation)
            self._add(relation, ((fact.source, fact.target) for fact in facts if not fact.static))
        self._add("encloses", ((outer, inner) for inner, outer in model.outers.items()))
        self.namesakes = Memo(self._namesakes)
        self.having = Memo[Trait, frozenset[str]](lambda t: frozenset(self.families.having(t)))

    def holds(self, relation: str, source: str, target: str) -> bool:
        if relation == "inherits":
            return target in self.model.hierarchy.ancestors(source)
        return bool(self.of[source].get(target, 0) & BITS[relation, False])

    def partner(self, name: str, link: RoleLink, family: Container[str]) -> str | None:
        """The class of a family that a link leads to. Of several, the one named most like it."""
        if link.relation == "inherits":
            return next((up for up in self.model.hierarchy.ancestors(name) if up in family), None)
        ways, bit = self.of[name], BITS[link.relation, link.reverse]
        near = self.namesakes[name] if link.naming == "namesake" else ways
        found = [other for other in near if ways[other] & bit and other in family]
        if link.naming == "stem":
            found = self.names.stems_among(name, found)
        return self.names.closest(name, found) if found else None

    def _add(self, relation: str, pairs: Iterable[tuple[str, str]]) -> None:
        there, back, ties = BITS[relation, False], BITS[relation, True], self.of
        for source, target in pairs:
            if source != target:
                ties[source][target] |= there
                ties[target][source] |= back

    def _namesakes(self, name: str) -> list[str]:
        ways = self.of[name]
        nested = [other for other in ways if ways[other] & BITS["encloses", False]]
        types = self.model.types
        others = (o for o in ways if not ways[o] & _NESTING and types[o].kind != "annotation")
        return nested + self.names.among(name, others)
