"""A division of the components into parts, such as modules or subsystems, with its dependencies."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

from fcamine.facts.model import Fact
from fcamine.model.hierarchy import inverse
from fcamine.model.index import Model

Edge = tuple[str, str]
"""From one part to another."""


class Partition:
    """`part_of` names the part of every component. A dependency is one's use of another.

    >>> import fcamine
    >>> model = Model(fcamine.load("docs/shop").facts)
    >>> packages = Partition(model, {name: model.types[name].package for name in model.uses})
    >>> packages.dependencies["shop", "shop.core"], packages.inner["shop"]
    (6, 1)
    """

    def __init__(self, model: Model, part_of: Mapping[str, str]) -> None:
        self._model, self.part_of = model, part_of

    @cached_property
    def members(self) -> dict[str, tuple[str, ...]]:
        return inverse({name: [part] for name, part in self.part_of.items()})

    @cached_property
    def dependencies(self) -> dict[Edge, int]:
        """How many lead from each part to each other one."""
        return {edge: count for edge, count in self._counts.items() if edge[0] != edge[1]}

    @cached_property
    def inner(self) -> Counter[str]:
        """How many stay within each part."""
        return Counter({part: self._counts[part, part] for part in self.members})

    @cached_property
    def crossing(self) -> dict[Edge, list[Fact]]:
        """The facts behind `dependencies`."""
        part = {name: self.part_of[type_.component] for name, type_ in self._model.types.items()}
        facts = defaultdict(list)
        for fact in self._model.facts.relations:
            if part[fact.source] != part[fact.target]:
                facts[part[fact.source], part[fact.target]].append(fact)
        return dict(facts)

    @cached_property
    def _counts(self) -> Counter[Edge]:
        part_of, uses = self.part_of, self._model.uses
        return Counter([(part_of[name], part_of[used]) for name in uses for used in uses[name]])
