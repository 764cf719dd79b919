"""The design patterns that an idiom is."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from statistics import fmean

from fcamine.families.traits import Trait
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.index.graph import FORWARD
from fcamine.idioms.search.drafts import Draft
from fcamine.patterns.shapes import pattern_names
from fcamine.structures.model import Attribute

_MOST = 0.7


def patterns_of(
    known: Classes, draft: Draft, main_traits: Sequence[Sequence[Trait]]
) -> tuple[str, ...]:
    """The patterns that most instances have.

    Shapes are looked for only in the first two roles and their supertypes, since among six roles
    some shape is nearly always found by chance. Role 1 must take part. Builder and Visitor have no
    shape of their own.
    """
    numbers = known.graph.numbers
    firsts = [] if draft.around_one else [traits[0] for traits in main_traits[:2] if traits]
    bases = [numbers[t.value] for t in firsts if t.kind == "supertype" and t.value in numbers]
    rows = [(*pair, *bases) for pair in draft.pairs(1, 2)]
    relations = sorted(set(_usual_relations(known, rows)))
    among_partners = pattern_names([edge for edge in relations if 1 not in edge[1:]])
    found = [name for name in pattern_names(relations) if name not in among_partners]
    found += ["Builder"] * any(_builds(known, draft, *roles) for roles in ((1, 2), (2, 1)))
    found += ["Visitor"] * any(_visits(known, draft, n + 1) for n in range(1, len(draft.roles)))
    return tuple(dict.fromkeys(found))


def _usual_relations(known: Classes, rows: Sequence[Sequence[int]]) -> Iterator[Attribute]:
    for source, target in permutations(range(len(rows[0])), 2):
        if (source, target) == (3, 2):
            continue  # that the partners' supertype knows that of role 1 makes no pattern
        masks = known.graph.masks_of((row[source], row[target]) for row in rows)
        for relation in FORWARD:
            if _mostly(masks, relation):
                yield "specializes" if relation == "inherits" else relation, source + 1, target + 1


def _builds(known: Classes, draft: Draft, builder: int, product: int) -> bool:
    """Whether the builders produce their partners, and mostly have several steps that chain."""
    if not known.members or draft.around_one:
        return False
    masks = known.graph.masks_of(draft.pairs(builder, product))
    if not _mostly(masks, "produces") or _mostly(masks, "encloses"):
        return False  # an immutable class chains too, and may give out views that it encloses

    def steps(name: str) -> int:
        own = (name, *known.members[name].supertypes)
        return sum(m.returns in own and bool(m.parameters) for m in known.members[name].methods)

    players = draft.roles[builder - 1].players
    return fmean(steps(known.graph.names[player]) > 1 for player in players) > 0.5


def _visits(known: Classes, draft: Draft, role: int) -> bool:
    """Whether a single role has a method for most players of role 1, which call it back."""
    if not draft.roles[role - 1].single or not known.members:
        return False
    names, pairs = known.graph.names, draft.pairs(1, role)
    [visitor] = draft.roles[role - 1].players
    taken = {
        type_ for method in known.members[names[visitor]].methods for type_ in method.parameters
    }
    visited = fmean(names[element] in taken for element, _ in pairs) >= _MOST
    return (
        visited
        and bool(known.subtypes(visitor) or known.model.is_abstract(names[visitor]))
        and _mostly(known.graph.masks_of(pairs), "calls")
    )


def _mostly(masks: Sequence[int], relation: str) -> bool:
    bit = FORWARD[relation]
    return sum(mask & bit for mask in masks) >= _MOST * bit * len(masks)
