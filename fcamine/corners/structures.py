"""Typed structures: the concepts of the tuples that hold a corner.

Role 1 is the corner. Each further role is tied to the corner and to an earlier role, so order 3 is
a triangle; what hangs on the corner alone is a group. The attributes are the mined relations
between the roles, and the traits of each role.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, permutations
from math import sqrt
from typing import NamedTuple

import numpy as np

from fcamine.corners.model import NeighbourGroup
from fcamine.corners.neighbours import Neighbours
from fcamine.corners.wording import ANY, as_idiom
from fcamine.families.traits import Trait
from fcamine.fca.context import Context, Sets
from fcamine.fca.miner import iter_intents
from fcamine.idioms.model import Idiom
from fcamine.model import stereotypes
from fcamine.model.index import Model
from fcamine.runtime import budget
from fcamine.runtime.garbage import gc_paused
from fcamine.runtime.work import Work
from fcamine.structures.model import Attribute

Row = tuple[str, ...]

_MOST_TUPLES, _MOST_TRAITS, _MOST_CONCEPTS = 5_000, 40, 20_000
"""What is mined around a hub. The instances of a result are still all that there are."""
_MOST_TRIED, _MOST_LISTED = 150, 6
_HOLDING = frozenset({"aggregates", "has", "produces", "creates"})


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
    def support(self) -> int:
        return min(len(self.players(role)) for role in self.varied)


@gc_paused()
def typed_structures(model: Model, corner: str, smallest: int, work: Work) -> tuple[Idiom, ...]:
    """The best few, each with three or four roles."""
    search = _Search(Neighbours(model, corner), smallest, work)
    anyone = search.typed([Trait("class", corner), None], ())
    listed: list[Typed] = []
    for found in search.extensions(anyone):
        if len(listed) < _MOST_LISTED and not _repeats(found, listed):
            listed.append(search.grown(found))
    return tuple(as_idiom(search.around, *each) for each in listed)


def of_group(model: Model, corner: str, group: NeighbourGroup) -> Idiom:
    """A group as a typed structure of order 2."""
    rows = [(corner, member) for member in group.members]
    traits = Trait("class", corner), group.trait
    return as_idiom(Neighbours(model, corner), traits, frozenset(group.intent), rows)


def with_one_more_role(model: Model, idiom: Idiom, work: Work) -> tuple[Idiom, ...]:
    """The extensions of a typed structure, best first. None is held back for being dull."""
    assert idiom.corner is not None
    search = _Search(Neighbours(model, idiom.corner), 1, work)
    traits = tuple(None if role.label == ANY else role.traits[0] for role in idiom.roles)
    found = search.extensions(search.typed(traits, idiom.intent), every=True)
    return tuple(as_idiom(search.around, *each) for each in found)


class _Search:
    def __init__(self, around: Neighbours, smallest: int, work: Work) -> None:
        self.around, self._smallest, self._work = around, smallest, work
        self._deadline = budget.Deadline("mining around a corner", work)
        self._near: dict[str, set[str]] = {name: set() for name in around.names}
        """For each neighbour, the others that it is tied to."""
        self._having: dict[Trait, set[str]] = defaultdict(set)
        for name in around.names:
            for other in self._near.keys() & around.targets[name].keys():
                self._near[name].add(other)
                self._near[other].add(name)
            for trait in (*around.traits[name], Trait("class", name)):
                self._having[trait].add(name)

    def typed(self, traits: Sequence[Trait | None], intent: Iterable[Attribute]) -> Typed:
        """The concept that these attributes generate."""
        between, rows, wanted = self.around.between, [Row((self.around.corner,))], list(intent)
        for role, trait in enumerate(traits[1:], start=2):
            self._deadline.check()
            own = [(r, i - 1, j - 1) for r, i, j in wanted if max(i, j) == role]
            players = self._having[trait] if trait else set(self._near)
            longer = ((*row, name) for row in rows for name in sorted(self._beside(row) & players))
            rows = [row for row in longer if all(r in between(row[i], row[j]) for r, i, j in own)]
        shared = frozenset.intersection(*map(self._relations, rows)) if rows else frozenset()
        return Typed(tuple(traits), shared, rows)

    def grown(self, typed: Typed) -> Typed:
        """With one more family, if nearly all instances make or hold one of its classes."""
        last = len(typed.traits) + 1
        for wider in self.extensions(typed) if len(typed.varied) == last - 2 else ():
            is_held = any(
                r in _HOLDING and i > 1 and last in (i, j) and j > 1 for r, i, j in wider.intent
            )
            is_usual = 4 * wider.support >= 3 * typed.support and len(wider.rows) <= len(typed.rows)
            if last in wider.varied and is_held and is_usual:
                return wider
        return typed

    def extensions(self, typed: Typed, every: bool = False) -> list[Typed]:
        """The concepts of its instances and one more class, best first."""
        rows = [(*row, name) for row in typed.rows for name in sorted(self._beside(row))]
        rows = rows if every else [row for row in rows if self._teaches(row)]
        sample = rows[:: 1 + len(rows) // _MOST_TUPLES]
        found: dict[frozenset[frozenset[str]], tuple[float, Typed]] = {}
        for traits, intent in islice(self._concepts(sample, typed, every), _MOST_TRIED):
            whole = self.typed(traits, intent)
            worth = self._worth(traits, whole.intent, whole.rows)
            if whole.support >= self._smallest and (worth or every):
                found.setdefault(frozenset(map(frozenset, whole.rows)), (worth, whole))
        return [whole for _, whole in sorted(found.values(), key=lambda each: -each[0])]

    def _beside(self, row: Row) -> set[str]:
        """Who may play the next role."""
        if len(row) == 1:
            return set(self._near)
        return set[str]().union(*(self._near[name] for name in row[1:])).difference(row)

    def _relations(self, row: Row) -> frozenset[Attribute]:
        between, pairs = self.around.between, permutations(enumerate(row, start=1), 2)
        return frozenset((r, i, j) for (i, a), (j, b) in pairs for r in between(a, b))

    def _teaches(self, row: Row) -> bool:
        """That a class works with a utility, or shares the work of its base class, is obvious."""
        model, (_, *others, last) = self.around.model, row
        if any(model.stereotypes.get(name) in stereotypes.HELPERS for name in (*others, last)):
            return False
        above = model.hierarchy.ancestors
        return last not in above(row[0]) and not any(
            last in above(name) or name in above(last) or name in above(row[0]) for name in others
        )

    def _concepts(
        self, rows: Sequence[Row], typed: Typed, every: bool
    ) -> Iterator[tuple[list[Trait | None], list[Attribute]]]:
        """Those with a trait for each role and a place for the last, best first."""
        if not rows:
            return
        order = len(rows[0])
        open_roles = [order] if len(typed.intent) else [2, order]
        relations = list(map(self._relations, rows))
        links = sorted(frozenset[Attribute]().union(*relations))
        traits = [(role, t) for role in open_roles for t in self._telling(rows, role)]
        table = np.array(
            [[link in own for own in relations] for link in links]
            + [[row[role - 1] in self._having[t] for row in rows] for role, t in traits]
        )
        context = Context(("",) * len(rows), ("",) * len(table), Sets.of_table(table.T))
        least = max(self._smallest, len(rows) // 500)
        mined = iter_intents(context, min_support=least, work=self._work)
        scored = []
        for numbers, _ in islice(mined, _MOST_CONCEPTS):
            intent = [links[n] for n in numbers if n < len(links)]
            shared = [traits[n - len(links)] for n in numbers if n >= len(links)]
            if _is_tied(intent, order) and {role for role, _ in shared} == set(open_roles):
                chosen = [*typed.traits, None]
                for role in open_roles:
                    chosen[role - 1] = self.around.rarest(t for r, t in shared if r == role)
                extent = [
                    rows[at] for at in np.flatnonzero(table[list(numbers)].all(axis=0)).tolist()
                ]
                if any(not t or t.kind != "class" for t in chosen):
                    scored.append(
                        (self._worth(chosen, intent, extent), len(extent), chosen, intent)
                    )
        scored.sort(key=lambda each: (-each[0], -each[1]))
        yield from ((chosen, intent) for worth, _, chosen, intent in scored if worth or every)

    def _telling(self, rows: Sequence[Row], role: int) -> list[Trait]:
        """The traits that may define a role. To be one class is a trait too."""
        uses = Counter(row[role - 1] for row in rows)
        counts = Counter(trait for name in uses for trait in self.around.traits[name])
        least = max(2, self._smallest)
        families = (t for t, count in counts.items() if count >= least and t.kind != "prefix")
        best = sorted(families, key=lambda t: (-counts[t] * self.around.rarity(t), t))
        singles = (name for name, n in uses.most_common(_MOST_TRAITS // 4) if n >= self._smallest)
        return best[:_MOST_TRAITS] + [Trait("class", name) for name in singles]

    def _worth(
        self, traits: Sequence[Trait | None], intent: Iterable[Attribute], rows: list[Row]
    ) -> float:
        """The support, times how much the traits say and how surely the players belong together."""
        typed = Typed(tuple(traits), frozenset(intent), rows)
        players = [typed.players(role) for role in range(2, len(traits) + 1)]
        if typed.support < self._smallest or sum(map(len, players)) > len(set().union(*players)):
            return 0
        varied = [(t, len(players[at - 2])) for at in typed.varied if (t := traits[at - 1])]
        # A trait says more the rarer it is, and the more of its classes play the role.
        says = [self.around.rarity(t) * sqrt(n / self.around.size[t]) for t, n in varied]
        pairing = max(map(len, players)) / len(rows)
        return (
            (typed.support - 1)
            * sqrt(sum(says) * min(says, default=0))
            * pairing
            * _firmness(typed)
        )


def _firmness(typed: Typed) -> int:
    """Classes that only call each other, or that only call the corner, make no design."""
    singles = set(range(2, len(typed.traits) + 1)).difference(typed.varied)
    holding = [(i, j) for relation, i, j in typed.intent if relation in _HOLDING]
    among_others = [(i, j) for i, j in holding if 1 not in (i, j) and j not in singles]
    with_corner = {i + j - 1 for i, j in holding if 1 in (i, j)}
    with_corner |= {i for relation, i, j in typed.intent if (relation, j) == ("specializes", 1)}
    if singles and not (among_others or singles <= with_corner):
        return 0
    return (1 + 2 * bool(among_others)) * (1 + len(with_corner))


def _is_tied(intent: Sequence[Attribute], order: int) -> bool:
    pairs = {(min(i, j), max(i, j)) for _, i, j in intent}
    to_others = {j for i, j in pairs if i > 1}
    return all((1, role) in pairs for role in range(2, order + 1)) and order in to_others


def _repeats(typed: Typed, earlier: Iterable[Typed]) -> bool:
    """Whether its one class, or half the players of each of its families, are shown already."""
    shown = {name for other in earlier for row in other.rows for name in row}
    if any(t and t.kind == "class" and t.value in shown for t in typed.traits[1:]):
        return True
    columns = map(typed.players, typed.varied)
    return all(2 * len(players & shown) >= len(players) for players in columns)
