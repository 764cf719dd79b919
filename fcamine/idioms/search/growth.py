"""Grow an idiom by the roles that most of its instances can fill."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fcamine.families.concepts import ANY_CLASS
from fcamine.idioms.index.classes import LEAST_SHARE, Classes
from fcamine.idioms.index.counting import FAMILY, KIND
from fcamine.idioms.model import RoleLink
from fcamine.idioms.search.centres import centres
from fcamine.idioms.search.drafts import Draft, with_role
from fcamine.idioms.search.links import link_of, strengths
from fcamine.idioms.search.shortlist import Shortlist

MOST_ROLES = 6
_MOST_CENTRES = 2
_WEAKEST_ROLE, _WEAKEST_FAR_ROLE, _WEAKEST_CENTRE = 0.27, 0.4, 0.35
_MOST_PER_PARTNER = 2.5
_BELONGS = (("specializes", True), ("encloses", False))
_MOST_GROWTH = 1.2
"""By how much a role may multiply the instances, once there are two for each class in role 1."""


class _Offer(NamedTuple):
    """A role that could be added. Offers sort with the strongest first."""

    weakness: float
    role: int
    family: int
    kind: int
    link: RoleLink


def grown(known: Classes, draft: Draft, earlier: Shortlist) -> Draft:
    """A pair of roles with its companions, the strongest first, and then with its centres."""
    offers = sorted([*_offers(known, draft, 1), *_offers(known, draft, 2)])
    while offers and len(draft.roles) < MOST_ROLES:
        offer = heapq.heappop(offers)
        members = known.families.all[offer.family].members
        if offer.family != ANY_CLASS and _has_role_for(draft, members):
            continue
        larger = with_role(known.graph, draft, offer.link, members, -offer.weakness)
        if _is_better(known, draft, larger) and not _strays(larger, offer.link, earlier):
            draft = larger
            for further in _offers(known, draft, len(draft.roles)):
                heapq.heappush(offers, further)
    return _with_centres(known, draft)


def _offers(known: Classes, draft: Draft, role: int) -> Iterator[_Offer]:
    """The links of a role's players. One that does not start at role 1 must be stronger."""
    players = draft.roles[role - 1].players
    if len(players) < known.smallest or not len(counts := known.counts(players)):
        return
    named_by_rule = known.families.closure(players).is_named
    strength = strengths(known, counts, len(players), named_by_rule, _MOST_PER_PARTNER)
    if role > 1:
        strength *= draft.roles[role - 1].strength ** 0.5
    for row in np.flatnonzero(strength >= (_WEAKEST_ROLE if role == 1 else _WEAKEST_FAR_ROLE)):
        count = counts[row].tolist()
        yield _Offer(-float(strength[row]), role, count[FAMILY], count[KIND], link_of(count, role))


def _has_role_for(draft: Draft, family: frozenset[int]) -> bool:
    return any(
        2 * len(role.players & family) > min(len(role.players), len(family))
        for role in draft.roles
        if not role.single
    )


def _is_better(known: Classes, draft: Draft, larger: Draft) -> bool:
    """Whether the last role brings enough new classes to enough instances, and no product."""
    players = larger.roles[-1].players
    new = players.difference(*(role.players for role in draft.roles))
    return (
        len(new) >= max(known.smallest, 0.7 * len(players), LEAST_SHARE * draft.support)
        and larger.filled(len(larger.roles)) >= LEAST_SHARE * len(draft.roles[0].players)
        and len(larger.rows) <= max(2 * len(draft.roles[0].players), _MOST_GROWTH * len(draft.rows))
        and not larger.has_hub(len(larger.roles))
    )


def _strays(draft: Draft, link: RoleLink, earlier: Shortlist) -> bool:
    """Whether the last role leads on into another idiom.

    An interface may still bring its implementation along, and a class its nested ones.
    """
    is_far = link.role > 1 and (link.relation, link.reverse) not in _BELONGS
    return (is_far or draft.around_one) and earlier.repeats(draft, link.role)


def _with_centres(known: Classes, draft: Draft) -> Draft:
    found = sorted(centres(known, draft.roles[0].players), key=lambda c: (-c.strength, c.number))
    room = min(MOST_ROLES, len(draft.roles) + _MOST_CENTRES)
    for strength, number, link in found:
        if strength < _WEAKEST_CENTRE or len(draft.roles) == room:
            break
        if not any(number in role.players for role in draft.roles):
            draft = with_role(known.graph, draft, link, frozenset([number]), strength, single=True)
    return draft
