"""The pairs of roles that idioms grow from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import cbrt
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from fcamine.families.concepts import Family
from fcamine.families.traits import LANGUAGE_MARKERS, Trait
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.index.counting import FAMILY, KIND, SOURCES, TARGETS
from fcamine.idioms.index.graph import REVERSE
from fcamine.idioms.model import RoleLink
from fcamine.idioms.search.centres import centres
from fcamine.idioms.search.drafts import Draft, pair
from fcamine.idioms.search.links import link_of, strengths
from fcamine.idioms.search.overrides import overriding_share
from fcamine.model.words import split_name

_WEAKEST = 0.25
_PER_FAMILY = 4
_MOST_PER_PARTNER = 5


class Seed(NamedTuple):
    size: float
    """About how many classes it explains."""
    strength: float
    first: frozenset[int]
    link: RoleLink
    second: frozenset[int]
    single: bool = False


def planted(known: Classes, seed: Seed) -> Draft:
    """The draft of a seed's two roles. If one is nested in the other, the outer one leads."""
    graph = known.graph
    draft = pair(graph, seed.first, seed.link, seed.second, seed.strength, single=seed.single)
    nested = sum(graph.outers[inner] == outer for inner, outer in draft.pairs(1, 2))
    if nested < 0.9 * len(draft.rows) or seed.single or seed.link.naming == "stem":
        return draft
    return pair(graph, seed.second, RoleLink(1, "encloses"), seed.first, seed.strength)


def paired_families(known: Classes, numbers: Sequence[int]) -> Iterator[Seed]:
    """For each of these families, a few others in which most of its members have a partner."""
    families = known.families
    counted = [known.counts(families.all[number].members) for number in numbers]
    counts, first = np.concatenate(counted), np.repeat(numbers, [len(rows) for rows in counted])
    strength = strengths(
        known, counts, families.sizes[first], families.named[first], _MOST_PER_PARTNER
    )
    strength *= np.sqrt(known.clarities[first])
    sources, targets = counts[:, SOURCES], counts[:, TARGETS]
    size = 2 * strength * np.sqrt(sources * np.minimum(sources, targets))
    size *= known.family_weights[first] * np.sqrt(known.family_weights[counts[:, FAMILY]])
    order = np.lexsort((counts[:, KIND], counts[:, FAMILY], -size))
    taken: Counter[int] = Counter()
    for row in order[strength[order] >= _WEAKEST].tolist():
        taken[first[row]] += 1
        if taken[first[row]] <= _PER_FAMILY:
            roles = _oriented(known, families.all[first[row]].members, counts[row].tolist())
            yield Seed(float(size[row]), float(strength[row]), *roles)


def _oriented(
    known: Classes, ours: frozenset[int], count: Sequence[int]
) -> tuple[frozenset[int], RoleLink, frozenset[int]]:
    """The side that has the relation leads, if it is usual for that side too."""
    link, theirs = link_of(count, 1), known.families.all[count[FAMILY]].members
    is_usual = count[TARGETS] >= max(0.5 * count[SOURCES], 0.4 * len(theirs))
    if link.reverse and link.naming != "stem" and (is_usual or link.relation == "specializes"):
        return theirs, replace(link, reverse=False), ours
    return ours, link, theirs


def around_supertype(known: Classes, number: int) -> Iterator[Seed]:
    """All subtypes of one type, and those of them that hold others of their kind."""
    family = known.subtypes(number)
    if not family:
        return

    def seed(relation: str, players: list[int], strength: float) -> Seed:
        size = strength * float(known.weights[players].sum())
        return Seed(size, strength, family, RoleLink(1, relation), frozenset([number]), single=True)

    edges = known.graph.edges(number)
    if not _stands_for_its_supertype(known, number):
        said = _said_of_each(known, family, edges)
        yield seed("inherits", sorted(family), _likeness(known, number) ** 2 * said)
    for relation in ("has", "aggregates"):
        holders = sorted(member for member in family if edges[member] & REVERSE[relation])
        if len(holders) >= known.smallest:
            passing_on = fmean(edges[holder] & REVERSE["forwards"] > 0 for holder in holders)
            yield seed(relation, holders, 0.3 + 0.65 * passing_on)


def around_registry(known: Classes, family: Family) -> Iterator[Seed]:
    """The subtypes or bearers of a library's type, and the one class that lists them."""
    types = (trait for trait in family.traits if trait.kind in ("supertype", "annotation"))
    defining = [t for t in types if known.families.having(t) == family.members]
    if not defining or any(
        t.kind == "supertype" and t.value in known.model.types for t in defining
    ):
        return
    listing = [centre for centre in centres(known, family.members) if centre.link.reverse]
    if listing and (best := max(listing, key=lambda c: (c.strength, -c.number))).strength > 0.5:
        strength = best.strength * known.clarity(family) * _said_of_each(known, family.members)
        size = strength * float(known.weights[sorted(family.members)].sum())
        yield Seed(size, strength, family.members, best.link, frozenset([best.number]), single=True)


def _said_of_each(known: Classes, family: frozenset[int], users: Iterable[int] = ()) -> float:
    """One class says less about each of many others, unless many packages have or use them."""
    reach = len({known.packages[number] for number in chain(family, users)})
    return 0.7 * cbrt(min(1, (1 + reach) / len(family)))


def _stands_for_its_supertype(known: Classes, number: int) -> bool:
    """As a base class does for its interface, with nearly the same subtypes and no better name."""
    names, family = known.graph.names, known.subtypes(number)
    called = known.called_like(names[number], family)
    return any(
        len(known.families.having(Trait("supertype", above))) <= 1.3 * len(family) + 1
        and known.called_like(above, family) >= max(called, 0.3)
        for above in known.ancestors(names[number])
        if above in known.model.types and not _is_marker(known, above)
    )


def _likeness(known: Classes, number: int) -> float:
    """Near 1 if the subtypes are one kind of class, and low if they are mainly other things."""
    names, family = known.graph.names, known.subtypes(number)
    own = names[number]
    kin = {own, *known.ancestors(own), *(names[member] for member in family)}
    supertypes = (known.ancestors(names[member]) - LANGUAGE_MARKERS for member in sorted(family))
    pure = fmean(len(theirs & kin) / max(len(theirs), 1) for theirs in supertypes)
    commonest = max(Counter(split_name(names[member])[-1] for member in family).values())
    called = max(known.called_like(own, family), 0.6 * commonest / len(family))
    asks = 0.3 if _is_marker(known, own) else min(1, 0.65 + 0.6 * overriding_share(known, number))
    return asks * max(called, (pure**2 + called) / 2)


def _is_marker(known: Classes, type_: str) -> bool:
    """Whether a type and its supertypes are known to be interfaces with nothing to override."""
    return all(
        name in known.members
        and known.facts.types[name].kind == "interface"
        and all("static" in method.modifiers for method in known.members[name].methods)
        for name in {type_, *known.ancestors(type_)} - LANGUAGE_MARKERS
    )
