"""Order the families' concepts by one score: how central each is, and how much it explains.

`benchmarks/idioms.py` fits the weights.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.facts.names import simple_name
from fcamine.families.index import families_in
from fcamine.families.traits import Trait
from fcamine.idioms.concepts import FamilyConcept
from fcamine.idioms.model import Idiom
from fcamine.idioms.obligations import adds_obligation, is_extension_point, skeleton_of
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
    """What the key-class score of a member counts, beside that of the family's supertype."""
    explains: float
    """The power of what it explains."""
    kinship: float
    """The power of the share of its members that are mainly of this kind."""
    work: float
    """The power of the share of its members that have no stereotype."""


WEIGHTS = Weights(members=0.15, explains=0.5, kinship=0.5, work=0.5)
_FLOOR = 0.2
"""Added to each share, so that a share of 0 lowers a score and does not wipe it out."""
_LEADERS, _LEAST_SCORE = 10, 1 / 5
"""An idiom is listed if its score is at least that share of the score of the last leader."""
_TEST_SUPPORT = re.compile(r"(^|\.)(tests?|testing|mocks?)(\.|$)|\.(Mock|Fake|Stub)[A-Z]")


class Contender(NamedTuple):
    """A concept, with all that its score rests on."""

    concept: FamilyConcept
    players: Sequence[str]
    """Those of role 1."""
    supertype_score: float
    members_score: float
    kinship: float
    work: float
    asks: bool
    """Whether it is an extension point."""
    asks_itself: bool
    """Whether its supertype also declares an abstract method of its own."""
    is_routine: bool
    """Whether it is a mere naming rule, or its players are copied, generated or test support."""


def contenders(
    model: Model, concepts: Sequence[FamilyConcept], scores: Mapping[str, float]
) -> Iterator[Contender]:
    """Those concepts that say more than who their members are. `scores` are of key classes."""
    unworthy = _unworthy(model)
    supertypes, type_of = model.hierarchy.supertypes, families_in(model).type_of
    main_line = Memo[str, list[str]](lambda n: reachable(n, lambda m: supertypes.get(m, ())[:1]))

    def kinship(name: str, trait: Trait) -> float:
        """1 if it is called what it is, and half if this is its main supertype."""
        if trait.kind == "prefix" or simple_name(name).endswith(split_name(trait.value)[-1]):
            return 1
        is_twin = trait.kind == "supertype suffix"
        above = main_line[name]
        is_main = any(up.endswith(trait.value) for up in above) if is_twin else trait.value in above
        return 0.5 if is_main else 0

    sizes = {concept.trait: len(concept.members) for concept in concepts}
    for concept in concepts:
        interface = skeleton_of(model, concept.trait.value)
        if interface and sizes.get(Trait("supertype", interface), 0) < 2 * len(concept.members):
            continue  # the interface speaks for it
        type_ = type_of(concept.trait)
        is_open = is_extension_point(model, concept.trait, concept.members)
        if not (is_open or concept.shared):
            continue
        is_whole = is_open or concept.trait.kind == "supertype suffix"
        players = concept.members if is_whole and not concept.wraps else concept.extent
        is_naming_rule = not is_open and all(link.is_naming for link in concept.intent)
        is_naming_rule = is_naming_rule or concept.trait == IMPL
        roles = [set(players), *({*link.partners.values()} for link in concept.intent[:1])]
        yield Contender(
            concept,
            players,
            0 if concept.trait.kind == "annotation" else scores.get(type_ or "", 0),
            fsum(scores.get(name, 0) for name in players),
            sum(kinship(name, concept.trait) for name in players) / len(players),
            sum(name not in model.stereotypes for name in players) / len(players),
            is_open,
            is_open and adds_obligation(model, concept.trait.value),
            is_naming_rule or any(2 * len(unworthy & each) > len(each) for each in roles),
        )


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
        if each.is_routine and 2 * len(self._roles.keys() & each.players) > len(each.players):
            return 0
        central = each.supertype_score + weights.members * each.members_score
        typical = (_FLOOR + each.kinship) ** weights.kinship * (_FLOOR + each.work) ** weights.work
        new = (1 - overlap) * len(each.players) / len(concept.members)
        return float(central * (1 + explained) ** weights.explains * typical * new)

    def explained(self, concept: FamilyConcept) -> float:
        return fsum(
            link.strength * sum((n, link.partners[n]) not in self._pairs for n in concept.extent)
            for link in concept.intent
        )

    def add(self, idiom: Idiom) -> None:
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
    """Exceptions, test support, and what a tool wrote, be it without saying so."""
    copies = set(copied_classes(model.members))
    return {
        name
        for name, type_ in model.types.items()
        if model.stereotypes.get(name) in (stereotypes.GENERATED, stereotypes.EXCEPTION)
        or type_.component in copies
        or _TEST_SUPPORT.search(name)
    }
