"""Order the families' concepts by one score: how central each is, and how much it explains.

`benchmarks/idioms.py` fits the weights.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from math import fsum, hypot, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.facts.names import simple_name
from fcamine.families.index import MIN_MEMBERS, families_in
from fcamine.families.traits import Trait
from fcamine.idioms.concepts import FamilyConcept
from fcamine.idioms.model import Idiom
from fcamine.idioms.obligations import (
    Obligation,
    adds_obligation,
    is_extension_point,
    obligation,
    skeleton_of,
    workers,
)
from fcamine.idioms.scaling import IMPL
from fcamine.model import stereotypes
from fcamine.model.copies import copied_classes
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.model.words import split_name
from fcamine.runtime.memo import Memo

Pair = tuple[str | None, str | None]


class Weights(NamedTuple):
    members: float
    """What the key-class score of its members counts, beside that of the family's supertype."""
    explains: float
    """The power of what it explains."""
    kinship: float
    """The power of the share of its members that are mainly of this kind."""
    plugs: float
    """What a member explains by the methods that it writes, beside a partner that it has."""


WEIGHTS = Weights(members=0.5, explains=0.75, kinship=0.5, plugs=0.5)
_FLOOR = 0.2
"""Added to each share, so that a share of 0 lowers a score and does not wipe it out."""
_LEAST_KINSHIP = 0.25
_LEADERS, _LEAST_SCORE = 10, 1 / 5
"""An idiom is listed if its score is at least that share of the score of the last leader."""
_ABILITY = re.compile(r"(\w{4}able|ible|Aware)$|\.Has[A-Z]\w*$")
"""By Java's convention, a type that all sorts of classes have on the side."""
_TEST_SUPPORT = re.compile(
    r"(^|\.)(tests?|testing|mocks?)(\.|$)|\.(Mock|Fake|Stub)[A-Z]|(Mock|Stub)$"
)


class Contender(NamedTuple):
    """A concept, with all that its score rests on."""

    concept: FamilyConcept
    players: Sequence[str]
    """Those of role 1."""
    supertype_score: float
    members_score: float
    """The root of the sum of their squares, so that many small classes do not make a centre."""
    kinship: float
    plugs: float
    """Its members that do work for the supertype. The fewer methods that asks for, the more each
    is a plug-in, and the less just another implementation of a large API."""
    asks: Obligation | None
    """What its members write, if it is an extension point."""
    asks_itself: bool
    """Whether its supertype also declares an abstract method of its own."""
    is_routine: bool
    """Whether it is a mere naming rule or ability, or its players are not worth reading."""


def contenders(
    model: Model, concepts: Sequence[FamilyConcept], scores: Mapping[str, float]
) -> Iterator[Contender]:
    """Those concepts that say more than who their members are. `scores` are of key classes."""
    unworthy, kinship = _unworthy(model), _kinship_in(model)
    sizes = {concept.trait: len(concept.members) for concept in concepts}
    for concept in concepts:
        trait, members = concept.trait, concept.members
        interface = skeleton_of(model, trait.value)
        if interface and sizes.get(Trait("supertype", interface), 0) < 2 * len(members):
            continue  # the interface speaks for it
        supertype = families_in(model).type_of(trait) if trait.kind != "annotation" else None
        if trait.kind == "supertype suffix":
            own = sizes.get(Trait("supertype", supertype or ""), 0)
            if not concept.shared or len(members) - own < MIN_MEMBERS:
                continue  # so does the main one of its twins
        is_open = supertype is not None and is_extension_point(model, supertype, members)
        asked = obligation(model, trait.value, members) if is_open else None
        asked = asked if asked and asked.methods else None
        concept = concept.without_mention() if asked else concept
        if not (asked or concept.shared):
            continue
        players = members if asked and not concept.wraps else concept.extent
        working = workers(model, supertype, players) if supertype and asked else 0
        kin = fsum(kinship(name, trait) for name in players) / len(players)
        is_kind = supertype is not None and kin >= _LEAST_KINSHIP
        is_linked = not all(link.is_naming for link in concept.intent)
        is_design = is_linked or (is_kind and (concept.shared or 3 * working >= len(players)))
        is_design = is_design and not (supertype and _ABILITY.search(supertype) and not is_kind)
        roles = [{*players}, {trait.value}, *({*k.partners.values()} for k in concept.intent[:1])]
        is_unworthy = any(2 * len(unworthy & role) > len(role) for role in roles)
        yield Contender(
            concept,
            players,
            supertype_score=scores.get(supertype or "", 0),
            members_score=hypot(*(scores.get(name, 0) for name in players)),
            kinship=kin,
            plugs=working / sqrt(len(asked.methods)) if asked else 0,
            asks=asked,
            asks_itself=is_open and adds_obligation(model, trait.value),
            is_routine=is_unworthy or not is_design or trait == IMPL,
        )


def _kinship_in(model: Model) -> Callable[[str, Trait], float]:
    """1 for a class that is called what it is, and half if this is its main supertype."""
    supertypes = model.hierarchy.supertypes
    main_line = Memo[str, list[str]](lambda n: reachable(n, lambda m: supertypes.get(m, ())[:1]))

    def kinship(name: str, trait: Trait) -> float:
        if trait.kind == "prefix" or simple_name(name).endswith(split_name(trait.value)[-1]):
            return 1
        is_twin, above = trait.kind == "supertype suffix", main_line[name]
        is_main = any(up.endswith(trait.value) for up in above) if is_twin else trait.value in above
        return 0.5 if is_main and not _ABILITY.search(trait.value) else 0

    return kinship


def ranked(
    found: Sequence[Contender], idiom_of: Callable[[Contender], Idiom], weights: Weights = WEIGHTS
) -> Iterator[Idiom]:
    """The idioms of those that add to the ones before them, best first.

    A score can only fall as others are listed, so it is renewed only when it comes to the top.
    """
    shown = _Shown()
    queue = [(each.is_routine, -shown.score(each, weights), at) for at, each in enumerate(found)]
    heapq.heapify(queue)
    least, listed = 0.0, 0
    while queue:
        is_routine, _, at = heapq.heappop(queue)
        score = shown.score(found[at], weights)
        if not score or score < least:
            continue
        if queue and (is_routine, -score, at) > queue[0]:
            heapq.heappush(queue, (is_routine, -score, at))
        else:
            idiom = idiom_of(found[at])
            yield replace(idiom, explains=round(shown.explained(found[at].concept), 1))
            shown.add(idiom)
            listed += 1
            if listed == _LEADERS:
                least = _LEAST_SCORE * score


class _Shown:
    """The roles and the pairs of classes of the idioms that are listed so far."""

    def __init__(self) -> None:
        self._pairs: set[Pair] = set()
        self._roles: dict[str, list[int]] = defaultdict(list)
        self._sizes: list[int] = []
        self._nouns: set[str] = set()
        self._twins: tuple[str, ...] = ()

    def score(self, each: Contender, weights: Weights) -> float:
        """0 for another view of what has been shown: of the same classes, or the same pairs."""
        concept, explained = each.concept, self.explained(each.concept)
        overlap, is_part = self._overlap(each.players)
        has_news = 2 * explained > concept.area
        is_supertype = concept.trait.kind == "supertype"
        if 2 * overlap >= 1 or not (has_news or each.asks) or (is_part and not is_supertype):
            return 0
        if is_part and not (has_news or each.asks_itself):
            return 0
        name = concept.trait.value
        if name.endswith(self._twins) if is_supertype else name in self._nouns:
            return 0
        if each.is_routine and 2 * len(self._roles.keys() & each.players) > len(each.players):
            return 0
        central = each.supertype_score + weights.members * each.members_score
        typical = (_FLOOR + each.kinship) ** weights.kinship
        explained += weights.plugs * each.plugs
        new = (1 - overlap) * len(each.players) / len(concept.members)
        return float(central * (1 + explained) ** weights.explains * typical * new)

    def explained(self, concept: FamilyConcept) -> float:
        return fsum(
            link.strength * sum((n, link.partners[n]) not in self._pairs for n in concept.extent)
            for link in concept.intent
        )

    def add(self, idiom: Idiom) -> None:
        self._nouns.add(idiom.roles[0].noun)
        self._twins += tuple(
            t.value for t in idiom.roles[0].traits[:1] if t.kind == "supertype suffix"
        )
        columns = [*zip(*idiom.instances, strict=True)]
        for link, column in zip((role.link for role in idiom.roles), columns, strict=True):
            pairs = [*zip(columns[link.role - 1], column, strict=True)] if link else []
            self._pairs.update(pairs, (pair[::-1] for pair in pairs))
        for role in ({name for name in column if name} for column in columns):
            for name in role:
                self._roles[name].append(len(self._sizes))
            self._sizes.append(len(role))

    def _overlap(self, players: Sequence[str]) -> tuple[float, bool]:
        """How much of them has been shown as such, and whether they are a part of a larger role."""
        size, sizes = len(players), self._sizes
        roles = [self._roles.get(name, ()) for name in players]
        in_smaller = sum(any(sizes[role] <= size for role in own) for own in roles) / size
        common = Counter(chain.from_iterable(roles))
        jaccard = [n / (size + sizes[role] - n) for role, n in common.items()]
        return max([in_smaller, *jaccard]), 2 * max(common.values(), default=0) > size


def _unworthy(model: Model) -> set[str]:
    """Exceptions, test support, deprecated code, and what a tool wrote, be it without saying so."""
    copies = set(copied_classes(model.members))
    return {
        name
        for name, type_ in model.types.items()
        if model.stereotypes.get(name) in (stereotypes.GENERATED, stereotypes.EXCEPTION)
        or type_.component in copies
        or _TEST_SUPPORT.search(name)
        or "java.lang.Deprecated" in model.hierarchy.annotations[name]
    }
