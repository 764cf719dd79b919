"""The paper's criteria for similar components, as far as they can be computed."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from fcamine.clusters.components import Components, Indices, distances
from fcamine.clusters.dendrogram import BLOCK_ROWS
from fcamine.clusters.model import MAX_DISTANCE, Check
from fcamine.facts.members import Members
from fcamine.facts.names import simple_name
from fcamine.model.index import Model
from fcamine.model.words import keywords

_OF_EVERY_OBJECT = {"java.lang.Object", "equals(Object)", "hashCode()", "toString()"}


class Checker:
    """Tests the clusters of one project."""

    def __init__(self, model: Model, components: Components) -> None:
        self._model, self._components = model, components

    def check(self, rows: Indices) -> tuple[float, tuple[Check, ...]]:
        """The cohesion of some components, and the checks."""
        names = self._components.named(rows)
        cohesion, overlapping = self._overlap(rows)
        checks = [
            _commonest("supertype", map(self._supertypes, names)),
            _commonest("package", ([self._components.packages[row]] for row in rows)),
            _commonest("word", (keywords(name)[::-1] for name in names)),  # the noun comes last
            Check("uses", overlapping),
        ]
        if self._model.has_members:
            signatures = (_signatures(self._model.members[name]) for name in names)
            checks.append(_commonest("method", signatures))
        return cohesion, tuple(checks)

    def _supertypes(self, name: str) -> list[str]:
        """The project's own come first, and so win a tie."""
        own = [fact.target for fact in self._model.relations.outgoing(name, "specializes")]
        return [*own, *self._model.members[name].supertypes]

    def _overlap(self, rows: Indices) -> tuple[float, int]:
        """The mean similarity of two members, and how many are over half alike with another."""
        uses, size = self._components.uses[rows], len(rows)
        total, overlapping = 0.0, 0
        for start in range(0, size, BLOCK_ROWS):
            block = distances(uses[start : start + BLOCK_ROWS], uses)
            total += float(block.sum())
            overlapping += int(np.count_nonzero((block < MAX_DISTANCE / 2).sum(axis=1) > 1))
        return 1 - total / (size * (size - 1) * MAX_DISTANCE), overlapping


def _signatures(members: Members) -> list[str]:
    return [
        f"{method.name}({', '.join(map(simple_name, method.parameters))})"
        for method in members.methods
        if not method.name.startswith("<")  # constructors and initialisers
    ]


def _commonest(criterion: str, values_by_member: Iterable[Iterable[str]]) -> Check:
    counts = Counter(
        value
        for values in values_by_member
        for value in dict.fromkeys(values)
        if value not in _OF_EVERY_OBJECT and (value or criterion == "package")
    )
    value, count = max(counts.items(), key=lambda item: item[1], default=("", 0))
    return Check(criterion, count, value) if count > 1 else Check(criterion, 0)
