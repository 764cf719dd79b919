"""The tuples of classes that hold a corner, and the concept that some attributes generate.

Role 1 is the corner, and role 2 a neighbour or a subtype at any distance. The player of a further
role is related to that of an earlier one: by any mined relation if it is related to the corner as
well, and otherwise by holding or making, since mere calls lead everywhere.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from fcamine.corners.neighbours import Neighbours
from fcamine.facts.model import HOLDING
from fcamine.families.traits import Trait
from fcamine.runtime.memo import Memo
from fcamine.structures.model import Attribute

Row = tuple[str, ...]


class Typed(NamedTuple):
    """Who may play each role, all that the instances share, and all instances."""

    traits: tuple[Trait | None, ...]
    intent: frozenset[Attribute]
    rows: list[Row]

    def players(self, role: int) -> set[str]:
        return {row[role - 1] for row in self.rows}

    @property
    def varied(self) -> list[int]:
        """The roles that are not one class."""
        return [at for at, t in enumerate(self.traits, start=1) if not t or t.kind != "class"]

    @property
    def singles(self) -> list[int]:
        """The others, but for the corner."""
        return [at for at in range(2, len(self.traits) + 1) if at not in self.varied]

    @property
    def support(self) -> int:
        return min((len(self.players(role)) for role in self.varied), default=1)


class Tuples:
    """Lists the tuples around one corner, and the relations within each."""

    def __init__(self, around: Neighbours) -> None:
        self.around = around
        self._subtypes = set(around.model.hierarchy.descendants(around.corner))
        self._tied = self._subtypes.union(around.names)
        self._near = Memo(self._classes_near)

    def typed(self, traits: Sequence[Trait | None], intent: Iterable[Attribute]) -> Typed:
        """The concept of all tuples whose roles have these traits and at least these relations."""
        rows, wanted = [Row((self.around.corner,))], list(intent)
        for role, trait in enumerate(traits[1:], start=2):
            own = [(r, i - 1, j - 1) for r, i, j in wanted if max(i, j) == role]
            longer = self.extended(rows, self.around.having[trait] if trait else None)
            rows = [r for r in longer if all(a in self._between(r[i], r[j]) for a, i, j in own)]
        shared = frozenset.intersection(*map(self.relations, rows)) if rows else frozenset()
        implied = {("inherits", i, j) for r, i, j in shared if r == "specializes"}
        return Typed(tuple(traits), shared - implied, rows)

    def extended(self, rows: Iterable[Row], among: frozenset[str] | None = None) -> list[Row]:
        """Each with one more class, in every way."""

        def beside(row: Row) -> set[str]:
            near = [self._near[name] for name in row[1:]] or [self._tied]
            kept = near if among is None else (names & among for names in near)
            return set[str]().union(*kept).difference(row)

        return [(*row, name) for row in rows for name in sorted(beside(row))]

    def relations(self, row: Row) -> frozenset[Attribute]:
        pairs = permutations(enumerate(row, start=1), 2)
        return frozenset((r, i, j) for (i, a), (j, b) in pairs for r in self._between(a, b))

    def _between(self, source: str, target: str) -> set[str]:
        relations = self.around.between(source, target)
        is_subtype = target == self.around.corner and source in self._subtypes
        return relations | {"inherits"} if is_subtype else relations

    def _classes_near(self, name: str) -> set[str]:
        related = self.around.targets[name], self.around.sources[name]
        return {
            other
            for others in related
            for other, relations in others.items()
            if other in self._tied or not HOLDING.isdisjoint(relations)
        }


def tied_to_corner(intent: Iterable[Attribute]) -> set[int]:
    """The roles that have one of these relations with role 1, in either direction."""
    return {j if i == 1 else i for _, i, j in intent if 1 in (i, j)}


def is_connected(intent: Collection[Attribute], order: int) -> bool:
    """Whether the relations say how role 2 and the last role belong to the tuple."""
    with_corner = tied_to_corner(intent)
    last = {r for r, i, j in intent if order in (i, j) and 1 not in (i, j)}
    return 2 in with_corner and bool(last if order in with_corner else last & HOLDING)
