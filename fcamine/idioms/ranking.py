"""Order the families' concepts by one score: how central each is, and how much it explains.

`benchmarks/idioms.py` fits the weights.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.idioms.concepts import FamilyConcept
from fcamine.idioms.contenders import Contender
from fcamine.idioms.model import Idiom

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
_LEADERS, _LEAST_SCORE = 10, 1 / 5
"""An idiom is listed if its score is at least that share of the score of the last leader."""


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
        """0 for another view of what has been shown."""
        concept, explained = each.concept, self.explained(each.concept)
        overlap, is_part = self._overlap(each.players)
        if 2 * overlap >= 1 or not self._adds(each, explained, is_part):
            return 0
        central = each.supertype_score + weights.members * each.members_score
        typical = (_FLOOR + each.kinship) ** weights.kinship
        explained += weights.plugs * each.plugs
        new = (1 - overlap) * len(each.players) / len(concept.members)
        return float(central * (1 + explained) ** weights.explains * typical * new)

    def _adds(self, each: Contender, explained: float, is_part: bool) -> bool:
        """Whether it has new pairs or an obligation to tell of, under a name that is new."""
        trait, has_news = each.concept.trait, 2 * explained > each.concept.area
        if each.is_routine and 2 * len(self._roles.keys() & each.players) > len(each.players):
            return False
        if trait.kind != "supertype":
            return (has_news or bool(each.asks)) and not is_part and trait.value not in self._nouns
        if trait.value.endswith(self._twins):
            return False
        return has_news or (bool(each.asks) and (each.asks_itself or not is_part))

    def explained(self, concept: FamilyConcept) -> float:
        return fsum(
            link.strength * sum((n, link.partners[n]) not in self._pairs for n in concept.extent)
            for link in concept.intent
        )

    def add(self, idiom: Idiom) -> None:
        lead = idiom.roles[0]
        self._nouns.add(lead.noun)
        if lead.traits[0].kind == "supertype suffix":
            self._twins += (lead.traits[0].value,)
        columns = list(zip(*idiom.instances, strict=True))
        for role, column in zip(idiom.roles, columns, strict=True):
            if role.link:
                pairs = list(zip(columns[role.link.role - 1], column, strict=True))
                self._pairs.update(pairs, (pair[::-1] for pair in pairs))
            players = set(filter(None, column))
            for name in players:
                self._roles[name].append(len(self._sizes))
            self._sizes.append(len(players))

    def _overlap(self, players: Sequence[str]) -> tuple[float, bool]:
        """How much of them has been shown as such, and whether they are a part of a larger role."""
        size, sizes = len(players), self._sizes
        roles = [self._roles.get(name, ()) for name in players]
        in_smaller = sum(any(sizes[role] <= size for role in own) for own in roles) / size
        common = Counter(chain.from_iterable(roles))
        jaccard = [n / (size + sizes[role] - n) for role, n in common.items()]
        return max([in_smaller, *jaccard]), 2 * max(common.values(), default=0) > size
