"""Typed structures: the concepts of the tuples that hold a corner.

The attributes are the relations between the roles, and the traits of each role. A structure grows
by one role at a time, and the concept miner finds the ways in which it can.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice

import numpy as np

from fcamine.corners.model import NeighbourGroup
from fcamine.corners.neighbours import Neighbours
from fcamine.corners.tuples import Row, Tuples, Typed, is_connected
from fcamine.corners.wording import ANY, as_idiom
from fcamine.corners.worth import is_notable, is_obvious, repeats, worth
from fcamine.facts.model import HOLDING
from fcamine.families.traits import Trait
from fcamine.fca.context import Sets, unnamed_context
from fcamine.fca.miner import iter_intents
from fcamine.idioms.model import Idiom
from fcamine.model.index import Model
from fcamine.runtime import budget
from fcamine.runtime.garbage import gc_paused
from fcamine.runtime.work import Work
from fcamine.structures.model import Attribute

_MOST_TUPLES, _MOST_TRAITS, _MOST_CONCEPTS = 5_000, 40, 20_000
"""What is mined around a hub. The instances of a result are still all that there are."""
_MOST_TRIED, _MOST_LISTED = 80, 6


@gc_paused()
def typed_structures(model: Model, corner: str, smallest: int, work: Work) -> tuple[Idiom, ...]:
    """The best few, each with three or four roles."""
    search = _Search(Neighbours(model, corner), smallest, work)
    anyone = search.tuples.typed([Trait("class", corner), None], ())
    listed: list[Typed] = []
    for found in search.extensions(anyone._replace(intent=frozenset())):
        if len(listed) == _MOST_LISTED or not is_notable(search.around, found):
            break
        if not repeats(found, listed):
            wider = search.grown(found)
            listed.append(found if repeats(wider, listed) else wider)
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
    found = search.extensions(search.tuples.typed(traits, idiom.intent), every=True)
    return tuple(as_idiom(search.around, *each) for each in found)


class _Search:
    def __init__(self, around: Neighbours, smallest: int, work: Work) -> None:
        self.around, self.tuples = around, Tuples(around)
        self._smallest, self._work = smallest, work
        self._deadline = budget.Deadline("mining around a corner", work)

    def grown(self, typed: Typed) -> Typed:
        """With one more family, if nearly all instances make or hold one class of it each."""
        if typed.singles:
            return typed
        last = len(typed.traits) + 1
        for wider in self.extensions(typed):
            ends = ({i, j} for relation, i, j in wider.intent if relation in HOLDING)
            is_held = any(last in pair and 1 not in pair for pair in ends)
            is_usual = 4 * wider.support >= 3 * len(typed.rows)
            is_one_each = len(wider.rows) <= len(typed.rows)
            if is_held and is_usual and is_one_each and not wider.singles:
                return wider
        return typed

    def extensions(self, typed: Typed, every: bool = False) -> list[Typed]:
        """The concepts of its instances and one more class, best first.

        Those that are obvious or of no worth are left out, unless `every` one is wanted.
        """
        rows = self.tuples.extended(typed.rows)
        if not every:
            rows = [row for row in rows if not is_obvious(self.around, row)]
        sample = rows[:: 1 + len(rows) // _MOST_TUPLES]
        found: dict[frozenset[frozenset[str]], tuple[float, Typed]] = {}
        scored = ((worth(self.around, each), each) for each in self._concepts(sample, typed))
        for guess, part in nlargest(_MOST_TRIED, scored, key=_merit):
            self._deadline.check()
            if guess or every:
                whole = self.tuples.typed(part.traits, part.intent)
                value = worth(self.around, whole)
                if value or every:
                    found.setdefault(frozenset(map(frozenset, whole.rows)), (value, whole))
        return [whole for _, whole in sorted(found.values(), key=_merit, reverse=True)]

    def _concepts(self, rows: Sequence[Row], typed: Typed) -> Iterator[Typed]:
        """Those that have a trait for each new role, and enough instances among the rows."""
        if not rows:
            return
        order, having = len(rows[0]), self.around.having
        new_roles = [order] if typed.intent else [2, order]
        relations = list(map(self.tuples.relations, rows))
        links = sorted(frozenset[Attribute]().union(*relations))
        traits = [(role, trait) for role in new_roles for trait in self._telling(rows, role)]
        table = np.array(
            [[link in own for own in relations] for link in links]
            + [[row[role - 1] in having[trait] for row in rows] for role, trait in traits]
        )
        context = unnamed_context(Sets.of_table(table.T), len(table))
        least = max(self._smallest, len(rows) // 500)
        mined = iter_intents(context, min_support=least, work=self._work)
        for numbers, _ in islice(mined, _MOST_CONCEPTS):
            intent = frozenset(links[n] for n in numbers if n < len(links))
            shared = [traits[n - len(links)] for n in numbers if n >= len(links)]
            if is_connected(intent, order) and {role for role, _ in shared} == set(new_roles):
                chosen = [*typed.traits, None]
                for role in new_roles:
                    chosen[role - 1] = self.around.rarest(t for r, t in shared if r == role)
                extent = np.flatnonzero(table[numbers].all(axis=0)).tolist()
                found = Typed(tuple(chosen), intent, [rows[at] for at in extent])
                if found.varied and found.support >= self._smallest:
                    yield found

    def _telling(self, rows: Sequence[Row], role: int) -> list[Trait]:
        """The traits that may define a role. To be one class is a trait too."""
        uses = Counter(row[role - 1] for row in rows)
        counts = Counter(trait for name in uses for trait in self.around.traits[name])
        least = max(2, self._smallest)
        families = (t for t, count in counts.items() if count >= least and t.kind != "prefix")
        best = sorted(families, key=lambda t: (-counts[t] * self.around.rarity(t), t))
        singles = (name for name, n in uses.most_common(_MOST_TRAITS // 2) if n >= self._smallest)
        return best[:_MOST_TRAITS] + [Trait("class", name) for name in singles]


def _merit(scored: tuple[float, Typed]) -> tuple[float, int]:
    return scored[0], len(scored[1].rows)
