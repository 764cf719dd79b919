"""Make a draft an idiom: with every trait and relation that all of its instances share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from hashlib import sha256
from itertools import permutations
from operator import and_

import msgspec
from msgspec.structs import replace

from fcamine.families.traits import Trait, label
from fcamine.idioms import ID_PREFIX
from fcamine.idioms.description import naming
from fcamine.idioms.description.patterns import patterns_of
from fcamine.idioms.description.wording import Wording
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.index.graph import FORWARD, REVERSE, ClassGraph
from fcamine.idioms.model import Idiom, IdiomRole, RoleLink
from fcamine.idioms.search.drafts import Draft, Row
from fcamine.idioms.search.overrides import usual_overrides
from fcamine.structures.model import Attribute

_IMPLIED = {"inherits": {"specializes"}, "instantiates": {"creates", "produces"}}
"""A relation is not stated beside one of these, which say more. `uses` is stated only alone."""
_TELLING = ("encloses", "has", "aggregates", "produces", "creates", "instantiates", "calls")


def closed(known: Classes, draft: Draft, explains: float, taken: set[str]) -> Idiom:
    """The idiom of a draft. Its id is none of those `taken`, and is added to them."""
    graph = known.graph
    described = [_role(known, draft, number) for number in range(1, len(draft.roles) + 1)]
    roles, mains = zip(*described, strict=True)
    links = [_telling(known, draft, n, role.link) for n, role in enumerate(roles, 1) if role.link]
    # The subtypes of a type are another idiom than those of them that hold their own kind.
    lead = (mains[0][0], links[0].relation) if draft.around_one else mains[0][0]
    wording = Wording(roles, links)
    return Idiom(
        id=_new_id([lead, *zip((role.link for role in roles[1:]), mains[1:], strict=True)], taken),
        name=wording.name(),
        summary=wording.summary(usual_overrides(known, draft)),
        support=draft.support,
        roles=roles,
        intent=tuple(sorted(_shared_relations(graph, draft))),
        instances=tuple(map(graph.named, _typical_first(graph, draft))),
        patterns=patterns_of(known, draft, mains),
        explains=round(explains, 1),
    )


def _new_id(features: Sequence[object], taken: set[str]) -> str:
    """A hash of as few of the first features as tell the idiom from those above it."""
    keys = [*features, len(taken)]
    digests = (sha256(msgspec.json.encode(keys[: n + 1])).hexdigest() for n in range(len(keys)))
    id = next(id for digest in digests if (id := ID_PREFIX + digest[:6]) not in taken)
    taken.add(id)
    return id


def _role(known: Classes, draft: Draft, number: int) -> tuple[IdiomRole, tuple[Trait, ...]]:
    """A role, and its main traits."""
    role = draft.roles[number - 1]
    if role.single:
        traits = main = tuple(Trait("class", known.graph.names[c]) for c in role.players)
        size = 1
    else:
        family = known.families.closure(role.players)
        traits, main, size = family.traits, naming.main_traits(known, family), len(family.members)
    closed_role = IdiomRole(
        label=label(known.model, main) or f"named like {role.link.role if role.link else 1}",
        noun=naming.noun(known, role.players, main, role.link),
        traits=traits,
        players=len(role.players),
        family=size,
        filled=draft.filled(number),
        optional=draft.is_optional(number),
        link=role.link,
    )
    return closed_role, main


def _shared_relations(graph: ClassGraph, draft: Draft) -> Iterator[Attribute]:
    for source, target in permutations(range(1, len(draft.roles) + 1), 2):
        masks = graph.masks_of(draft.pairs(source, target))
        shared = reduce(and_, masks) if masks else 0
        held = {relation for relation, bit in FORWARD.items() if shared & bit}
        stated = {name for name in held if held.isdisjoint(_IMPLIED.get(name, ()))}
        yield from ((name, source, target) for name in stated - {"uses"} or stated)


def _telling(known: Classes, draft: Draft, role: int, link: RoleLink) -> RoleLink:
    """A link as it is put in words: a vague one gives way to what most of its pairs have."""
    graph = known.graph
    if link.relation == "specializes":
        above = draft.roles[(link.role if link.reverse else role) - 1].players
        kinds = [known.facts.types[graph.names[player]].kind for player in above]
        return (
            replace(link, relation="implements")
            if 2 * kinds.count("interface") > len(kinds)
            else link
        )
    if link.relation not in ("uses", "forwards"):
        return link
    masks = graph.masks_of(draft.pairs(link.role, role))
    bits = REVERSE if link.reverse else FORWARD
    usual = (r for r in _TELLING if sum(mask & bits[r] > 0 for mask in masks) >= 0.75 * len(masks))
    return replace(link, relation=next(usual, link.relation))


def _typical_first(graph: ClassGraph, draft: Draft) -> list[Row]:
    """Whole instances come first, and of those the ones with partners of their own name."""
    places = [place for place, role in enumerate(draft.roles) if not role.single]
    uses = Counter(row[place] for row in draft.rows for place in places)

    def oddness(row: Row) -> tuple[object, ...]:
        lead, *others = classes = [c for place in places if (c := row[place]) is not None]
        alike = sum(graph.namesakes.are_namesakes(lead, other) for other in others)
        shared = sum(uses[c] > 1 for c in classes)
        is_base = any(mask & REVERSE["inherits"] for mask in graph.edges(lead).values())
        return row.count(None), -alike, shared, is_base, graph.outers[lead] is not None, classes

    return sorted(draft.rows, key=oddness)
