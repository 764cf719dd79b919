"""Order idioms by how much of the project each explains that those above it do not."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from math import fsum
from statistics import fmean
from typing import NamedTuple

import numpy as np

from fcamine.facts.names import simple_name
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.search.drafts import Draft
from fcamine.idioms.search.links import Scores
from fcamine.model.words import split_name

_Roles = dict[int, list[tuple[int, int]]]

_LEAST_NEW = 0.25
"""An idiom with a smaller part of its own is another view of those above it."""
_LARGE_PROJECT = 4000
"""Beyond so many classes, what an idiom must add grows with the project."""
_MARGIN = 1.2
"""A class counts again only for what an idiom says beyond this multiple of what was said of it."""


class _Claim(NamedTuple):
    """What a draft says of each of its players, and what that is worth if all of it is new."""

    draft: Draft
    classes: list[int]
    amounts: Scores
    worth: float


def least_explained(known: Classes, around_one: bool) -> float:
    """What an idiom must add to be listed: 2 classes, or 1 where rare idioms are wanted.

    A few pairs are easily found by chance, and more so in a large project, so these need more.
    """
    large = min(max(1, len(known.weights) / _LARGE_PROJECT), 2)
    return (known.smallest - 1) * large * (1 if around_one else 1.4)


def ranked(known: Classes, drafts: Sequence[Draft]) -> Iterator[tuple[Draft, float]]:
    """The drafts that add enough, each with what it adds: the greedy choice for a cover.

    What a draft adds can only shrink, so it is counted again only when it comes to the top.
    """
    cover = _Cover(known)
    waiting = {index: _claim(known, draft) for index, draft in enumerate(drafts)}
    queue = sorted((-claim.worth, index) for index, claim in waiting.items())
    in_pairs = _roles_in_pairs(drafts)
    while queue:
        _, index = heapq.heappop(queue)
        if index not in waiting or not (gain := cover.gain(waiting[index])):
            continue
        if queue and (-gain, index) > queue[0]:
            heapq.heappush(queue, (-gain, index))
            continue
        claim = waiting.pop(index)
        # A family with its partners teaches more than the family alone, and so takes its place.
        others = waiting.keys() & _pairing(claim.draft, in_pairs)
        rivals = {other: cover.gain(waiting[other]) for other in sorted(others)}
        best = max(rivals, key=rivals.__getitem__, default=None)
        if best is not None and 2 * rivals[best] > gain:
            cover.add(claim)
            claim = waiting.pop(best)
        cover.add(claim)
        yield claim.draft, gain


class _Cover:
    """What the idioms listed so far say of each class."""

    def __init__(self, known: Classes) -> None:
        self._known = known
        self._said = np.zeros(len(known.weights))
        # A class of little weight, as one without code, stands for those that are nested in it.
        outers = np.array([known.graph.numbers.get(name, n) for n, name in enumerate(known.files)])
        self._outers = np.where(known.weights[outers] < 1, outers, np.arange(len(outers)))
        self._shown: set[str] = set()

    def gain(self, claim: _Claim) -> float:
        """What a claim would add, or 0 if that is too little."""
        draft = claim.draft
        if self._supertypes(draft) & self._shown:
            return 0  # the wrappers, groups and subtypes of one type are views of one design
        said = np.maximum(self._said[claim.classes], self._said[self._outers[claim.classes]])
        # A family alone cannot add to what is known of a class, and nor can a part of an idiom.
        is_part = draft.around_one or said.all()
        new = (claim.amounts - said * _MARGIN * (1 + is_part)).clip(0).sum() / claim.amounts.sum()
        gain = float(new**1.5 * claim.worth)  # a known design with one more role is hardly new
        return gain * (new >= _LEAST_NEW and gain >= least_explained(self._known, draft.around_one))

    def add(self, claim: _Claim) -> None:
        self._said[claim.classes] = np.maximum(self._said[claim.classes], claim.amounts)
        self._shown |= self._supertypes(claim.draft)

    def _supertypes(self, draft: Draft) -> set[str]:
        """The one that a draft is built around, if any. Twins share a name of several words."""
        second = draft.roles[1]
        if not second.single or second.link is None or second.link.reverse:
            return set()
        names = (self._known.graph.names[number] for number in second.players)
        return {simple_name(name) if len(split_name(name)) > 1 else name for name in names}


def _roles_in_pairs(drafts: Sequence[Draft]) -> _Roles:
    """For each class, the paired drafts that have it in role 1 or 2, each with that role's size."""
    roles = defaultdict(list)
    for index, draft in enumerate(drafts):
        for role in () if draft.around_one else draft.roles[:2]:
            for player in role.players:
                roles[player].append((index, len(role.players)))
    return roles


def _pairing(family: Draft, in_pairs: _Roles) -> set[int]:
    """The paired drafts with a role that is much the same as a family around one class."""
    members = family.roles[0].players if family.around_one else ()
    shared = Counter(chain.from_iterable(in_pairs[member] for member in members))
    return {draft for (draft, size), count in shared.items() if 2 * count > max(size, len(members))}


def _claim(known: Classes, draft: Draft) -> _Claim:
    """No player weighs more than those of role 1, and roles after the second are worth half.

    A design is worth less if few of the classes that could follow it do, or if role 2 weighs
    little. So is one that only organizes the inside of a class: its players share their files, or
    role 2 is private.
    """
    support, leads = draft.support, draft.roles[0].players
    heaviest = float(known.weights[sorted(leads)].mean())
    amounts: dict[int, float] = {}
    worth: dict[int, float] = {}
    for number, role in sorted(enumerate(draft.roles, 1), key=lambda each: each[1].strength):
        independent = min(1, 2 * support / len(role.players)) ** 0.5
        strength = role.strength * independent * support / (support + 1)
        in_file = Counter(known.files[player] for player in role.players)
        for player in role.players:
            amounts[player] = amount = strength * min(known.weights[player], heaviest)
            worth[player] = amount / in_file[known.files[player]] ** 0.25 / (1 + (number > 2))
    usual = len(leads) / len(known.families.closure(leads).members)
    second = draft.roles[1].players
    partners = max(0.25, fmean(known.weights[p] * (not known.is_private(p)) for p in second))
    classes = sorted(amounts)
    said = np.array([amounts[number] for number in classes])
    return _Claim(draft, classes, said, fsum(worth.values()) * usual**0.25 * partners**0.5)
