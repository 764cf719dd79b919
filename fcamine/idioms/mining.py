"""Find a project's idioms: seed them with pairs of roles, grow them, rank them and close them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import TypeVar

import fcamine.idioms
from fcamine.families.concepts import ANY_CLASS
from fcamine.idioms import MIN_INSTANCES
from fcamine.idioms.description.closing import closed
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.model import Idiom
from fcamine.idioms.search.drafts import Draft
from fcamine.idioms.search.growth import grown
from fcamine.idioms.search.ranking import least_explained, ranked
from fcamine.idioms.search.seeds import (
    Seed,
    around_registry,
    around_supertype,
    paired_families,
    planted,
)
from fcamine.idioms.search.shortlist import Shortlist
from fcamine.model.index import Model
from fcamine.runtime.budget import Deadline
from fcamine.runtime.garbage import gc_paused
from fcamine.runtime.kernels import Stop, spread
from fcamine.runtime.work import DEFAULT_WORK, Work

Item = TypeVar("Item")

_STEP = "Mining idioms"
_FAMILIES_AT_ONCE = 128


def mine_idioms(model: Model, work: Work = DEFAULT_WORK) -> tuple[Idiom, ...]:
    """The idioms of a project, best first."""
    return _mine(model, MIN_INSTANCES, (), work)


def mine_rare_idioms(model: Model, usual: Sequence[Idiom], work: Work) -> tuple[Idiom, ...]:
    """The idioms with a support of 2. Their ids are none of the `usual` ones."""
    return _mine(model, 2, usual, work)


@gc_paused()
def _mine(model: Model, smallest: int, earlier: Sequence[Idiom], work: Work) -> tuple[Idiom, ...]:
    if not model.types:
        return ()
    deadline = Deadline("mining idioms", work)
    work.progress(_STEP, 0, 0)
    known = Classes(model, smallest, work)

    def mine(_: None, stop: Stop) -> tuple[Idiom, ...]:
        def check() -> None:
            if stop[0]:
                raise CancelledError
            deadline.check()

        best = _checked(ranked(known, _drafts(known, check)), check)
        if smallest < MIN_INSTANCES:
            best = (found for found in best if found[0].support < MIN_INSTANCES)
        ids = {idiom.id for idiom in earlier}
        return tuple(_distinct(closed(known, draft, gain, ids) for draft, gain in best))

    return spread(mine, [None], _STEP, work)[0]


def _drafts(known: Classes, check: Callable[[], None]) -> list[Draft]:
    """Grow each seed that says something that the drafts before it do not."""
    shortlist = Shortlist()
    for seed in _checked(_seeds(known, check), check):
        draft = planted(known, seed)
        if draft.support < known.smallest:
            continue
        if general := shortlist.generalization(draft):
            shortlist.add(grown(known, general, shortlist))
        elif seed.single or (shortlist.lacks(draft) and draft.pairs_off):
            shortlist.add(grown(known, draft, shortlist))
    return list(shortlist)


def _seeds(known: Classes, check: Callable[[], None]) -> list[Seed]:
    """Pairs of families come first, as they say more; and the clearest before the broadest."""
    families = known.families.all
    seeds: list[Seed] = []
    for start in _checked(range(ANY_CLASS + 1, len(families), _FAMILIES_AT_ONCE), check):
        seeds += paired_families(known, range(len(families))[start : start + _FAMILIES_AT_ONCE])
    for number in _checked(range(len(known.weights)), check):
        seeds += around_supertype(known, number)
    for family in _checked(families, check):
        seeds += around_registry(known, family)
    promising = (seed for seed in seeds if seed.size >= least_explained(known, seed.single))
    return sorted(promising, key=lambda seed: (seed.single, -seed.size * seed.strength))


def _checked(items: Iterable[Item], check: Callable[[], None]) -> Iterator[Item]:
    for item in items:
        check()
        yield item


def _distinct(idioms: Iterable[Idiom]) -> Iterator[Idiom]:
    """The first of the idioms that are equal after renumbering their roles."""
    by_traits: dict[object, list[Idiom]] = defaultdict(list)
    for idiom in idioms:
        rivals = by_traits[tuple(sorted(role.traits for role in idiom.roles))]
        if not any(fcamine.idioms.merging.are_equal(idiom, rival) for rival in rivals):
            rivals.append(idiom)
            yield idiom
