"""The concepts that may become idioms, each with all that its score rests on."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import fsum, hypot, sqrt
from typing import NamedTuple

from fcamine.facts.names import simple_name
from fcamine.families.index import MIN_MEMBERS, families_in
from fcamine.families.traits import Trait, is_ability
from fcamine.idioms.concepts import FamilyConcept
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

_LEAST_KINSHIP = 0.25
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
            continue  # the interface's idiom has much the same members
        supertype = families_in(model).type_of(trait) if trait.kind != "annotation" else None
        if trait.kind == "supertype suffix":
            own = sizes.get(Trait("supertype", supertype or ""), 0)
            if not concept.intent or len(members) - own < MIN_MEMBERS:
                continue  # it adds too little to the idiom of the largest twin
        is_open = supertype is not None and is_extension_point(model, supertype, members)
        asked = obligation(model, trait.value, members) if is_open else None
        asked = asked if asked and asked.methods else None
        concept = concept.without_mention() if asked else concept
        if not (asked or concept.intent):
            continue
        players = members if asked and not concept.wraps else concept.extent
        working = workers(model, supertype, players) if supertype and asked else 0
        kin = fsum(kinship(name, trait) for name in players) / len(players)
        yield Contender(
            concept,
            players,
            supertype_score=scores.get(supertype or "", 0),
            members_score=hypot(*(scores.get(name, 0) for name in players)),
            kinship=kin,
            plugs=working / sqrt(len(asked.methods)) if asked else 0,
            asks=asked,
            asks_itself=is_open and adds_obligation(model, trait.value),
            is_routine=not _is_design(concept, supertype, kin, 3 * working >= len(players))
            or _is_mostly(unworthy, concept, players),
        )


def _is_design(
    concept: FamilyConcept, supertype: str | None, kinship: float, do_work: bool
) -> bool:
    """Whether it is more than a naming rule or an ability."""
    if concept.trait == IMPL:
        return False
    if supertype and kinship >= _LEAST_KINSHIP:
        return bool(concept.intent) or do_work
    if supertype and is_ability(supertype):
        return False
    return not all(link.is_naming for link in concept.intent)


def _is_mostly(classes: set[str], concept: FamilyConcept, players: Sequence[str]) -> bool:
    """Whether its type, most of its players or most of their first partners are of these."""
    roles = [{concept.trait.value}, set(players)]
    if concept.intent:
        roles.append(set(concept.intent[0].partners.values()))
    return any(2 * len(classes & role) > len(role) for role in roles)


def _kinship_in(model: Model) -> Callable[[str, Trait], float]:
    """1 for a class that is called what it is, and half if this is its main supertype."""
    supertypes = model.hierarchy.supertypes
    main_line = Memo[str, list[str]](lambda n: reachable(n, lambda m: supertypes.get(m, ())[:1]))

    def kinship(name: str, trait: Trait) -> float:
        if trait.kind == "prefix" or simple_name(name).endswith(split_name(trait.value)[-1]):
            return 1
        if trait.kind == "supertype suffix":
            is_main = any(up.endswith(trait.value) for up in main_line[name])
        else:
            is_main = trait.value in main_line[name]
        return 0.5 if is_main and not is_ability(trait.value) else 0

    return kinship


def _unworthy(model: Model) -> set[str]:
    """Exceptions, test support, deprecated code, and what is generated or a copy of others."""
    copies = set(copied_classes(model.members))
    return {
        name
        for name, type_ in model.types.items()
        if model.stereotypes.get(name) in (stereotypes.GENERATED, stereotypes.EXCEPTION)
        or type_.component in copies
        or _TEST_SUPPORT.search(name)
        or "java.lang.Deprecated" in model.hierarchy.annotations[name]
    }
