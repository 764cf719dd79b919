"""How many tuples of a structure a random project with the same degrees would have.

This is the configuration model: each class keeps its number of outgoing and incoming ends of each
relation, and the ends are paired at random. The expectation then factors by role.
"""

import math
from collections import Counter
from functools import cache

import numpy as np

from fcamine.facts.model import Facts
from fcamine.structures.instances import classes, related
from fcamine.structures.model import Intent, Scope

_End = tuple[str, int]
"""A relation, and 0 for its source or 1 for its target."""


class Chance:
    """The null model of one scope."""

    def __init__(self, facts: Facts, scope: Scope) -> None:
        number = {name: index for index, name in enumerate(classes(facts, scope.enums))}
        self._order = scope.order
        self._corners = [number[name] for name in scope.corners if name in number]
        self._edges: dict[str, int] = {}
        self._degrees = {}
        for relation in scope.relations:
            pairs = related(facts, relation, number)
            self._edges[relation] = len(pairs)
            for side in (0, 1):
                ends = np.array([number[pair[side]] for pair in pairs], np.int64)
                self._degrees[relation, side] = np.bincount(ends, minlength=len(number)) * 1.0
        self.degree = dict(zip(number, np.sum([*self._degrees.values()], 0).tolist(), strict=True))
        """Each class's number of relations."""
        self._ways = cache(self._count_ways)

    def tuples(self, intent: Intent) -> float:
        ends: list[list[_End]] = [[] for _ in range(self._order)]
        for relation, source, target in intent:
            ends[source - 1].append((relation, 0))
            ends[target - 1].append((relation, 1))
        everyone, no_corner = zip(*(self._ways(tuple(role)) for role in ends), strict=True)
        ways = math.prod(everyone) - (math.prod(no_corner) if self._corners else 0)
        return float(ways / math.prod(self._edges[relation] for relation, _, _ in intent))

    def _count_ways(self, ends: tuple[_End, ...]) -> tuple[float, float]:
        """The ways to pick a class and these ends of it: among all classes, and without corners."""
        ways = np.ones(len(self.degree))
        for end, count in Counter(ends).items():
            for taken in range(count):
                ways *= self._degrees[end] - taken
        return float(ways.sum()), float(ways.sum() - ways[self._corners].sum())
