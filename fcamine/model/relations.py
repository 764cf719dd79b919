"""The relations of a project, by their name and by either end."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from fcamine.facts.model import RELATIONS, Fact, Facts

_NAME, _START = attrgetter("relation"), attrgetter("relation", "source")


class Relations:
    """The facts are sorted by relation and source, so only their targets need an index.

    >>> import fcamine
    >>> relations = Relations(fcamine.load("docs/shop").facts)
    >>> [fact.source for fact in relations.incoming("shop.core.Store", "has")]
    ['shop.Router']
    """

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._by_target: dict[str, dict[str, list[Fact]]] = {}

    def named(self, *relations: str) -> Sequence[Fact]:
        """All facts of these relations."""
        return [fact for relation in relations for fact in self._run(relation, _NAME)]

    def outgoing(self, source: str, *relations: str) -> Sequence[Fact]:
        """Those that start at a type: of these relations or, if none is given, of all."""
        runs = (self._run((relation, source), _START) for relation in relations or RELATIONS)
        return [fact for run in runs for fact in run]

    def incoming(self, target: str, *relations: str) -> Sequence[Fact]:
        """Those that end at a type: of these relations or, if none is given, of all."""
        indexes = map(self._targets, relations or RELATIONS)
        return [fact for index in indexes for fact in index.get(target, ())]

    def touching(self, name: str) -> list[Fact]:
        """Those that start or end at a type, sorted."""
        return sorted({*self.outgoing(name), *self.incoming(name)})

    def holds(self, relation: str, source: str, target: str) -> bool:
        try:
            self._facts.fact(relation, source, target)
        except KeyError:
            return False
        return True

    def _run(self, start: str | tuple[str, str], key: Callable[[Fact], Any]) -> Sequence[Fact]:
        facts = self._facts.relations
        return facts[bisect_left(facts, start, key=key) : bisect_right(facts, start, key=key)]

    def _targets(self, relation: str) -> dict[str, list[Fact]]:
        if relation not in self._by_target:
            index: dict[str, list[Fact]] = {}
            for fact in self._run(relation, _NAME):
                index.setdefault(fact.target, []).append(fact)
            self._by_target[relation] = index
        return self._by_target[relation]
