"""All that is known of a project's classes before any idiom is."""

from collections.abc import Collection, Mapping

import numpy as np

from fcamine.facts.members import Members
from fcamine.families.concepts import ANY_CLASS, Family, FamilyConcepts
from fcamine.families.index import families_in
from fcamine.families.traits import Trait
from fcamine.idioms.index.counting import Integers, LinkCounter
from fcamine.idioms.index.graph import ClassGraph
from fcamine.idioms.index.weights import class_weights
from fcamine.model.index import Model
from fcamine.model.words import split_name
from fcamine.runtime import budget
from fcamine.runtime.work import Work

LEAST_SHARE = 0.3
"""A link that fewer of some classes have is not typical of them."""
_JAVA_PACKAGES = ("java.lang.", "java.util.")


class Classes:
    """The classes by number, with their relations, their families and their weights.

    Attributes:
        smallest: The fewest members of a family, and the least support of an idiom.
        packages: The package of each class.
        files: The top-level type that each class is, or is nested in.
        weights: How much each class counts towards a rank: 1 unless it has a stereotype.
        family_weights: The mean weight of each family's members.
        clarities: The `clarity` of each family.
    """

    def __init__(self, model: Model, smallest: int, work: Work) -> None:
        self.model, self.facts, self.smallest = model, model.facts, smallest
        self.members: Mapping[str, Members] = model.members if model.has_members else {}
        self._method_names: dict[int, set[str]] = {}
        self.graph = ClassGraph(model)
        self.packages = [type_.package for type_ in model.types.values()]
        self.files = [type_.component for type_ in model.types.values()]
        self.families = families = FamilyConcepts(families_in(model), smallest, work)
        # An edge is looked at once for each family of its class.
        each, degrees = np.diff(families.starts), np.diff(self.graph.starts)
        task = f"linking {len(families.all):,} families of classes"
        budget.check(task, budget.FAMILY_EDGE * float(each @ degrees), work)
        self._counter = LinkCounter(self.graph, families)
        self.weights = class_weights(model, self.members)
        totals = np.bincount(families.numbers, np.repeat(self.weights, each))
        self.family_weights = totals / families.sizes
        self.family_weights[ANY_CLASS] = 1
        self.clarities = np.array([self.clarity(family) for family in families.all])

    def counts(self, classes: Collection[int]) -> Integers:
        """The counts of the links that enough of these classes have."""
        fewest = max(self.smallest, round(LEAST_SHARE * len(classes)))
        return self._counter.count(classes, fewest, self.smallest)

    def subtypes(self, number: int) -> frozenset[int]:
        """At any distance; none unless they are a family."""
        return self.families.having(Trait("supertype", self.graph.names[number]))

    def ancestors(self, name: str) -> frozenset[str]:
        return frozenset(self.model.hierarchy.ancestors(name))

    def method_names(self, number: int) -> set[str]:
        if number not in self._method_names:
            methods = self.members[self.graph.names[number]].methods
            self._method_names[number] = {method.name for method in methods}
        return self._method_names[number]

    def is_private(self, number: int) -> bool:
        own = self.members.get(self.graph.names[number])
        return own is not None and "private" in own.modifiers

    def called_like(self, name: str, classes: frozenset[int]) -> float:
        """The share of the classes whose names end with the same word as `name`."""
        ending = self.families.having(Trait("suffix", split_name(name)[-1]))
        return len(classes & ending) / len(classes)

    def clarity(self, family: Family) -> float:
        """1 if the members are called what they are; less for a type that many kinds have."""
        supertypes = [trait.value for trait in family.traits if trait.kind == "supertype"]
        if supertypes and all(name.startswith(_JAVA_PACKAGES) for name in supertypes):
            return 0.3  # iterators, runnables and the like are Java's designs, not the project's
        if family.is_named or not family.traits:
            return 1
        return 0.6 + 0.4 * max(self.called_like(t.value, family.members) for t in family.traits)
