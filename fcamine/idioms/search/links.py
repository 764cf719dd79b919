"""How well a counted link pairs off some classes with a family."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fcamine.families.concepts import ANY_CLASS
from fcamine.idioms.index import counting
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.index.counting import Integers
from fcamine.idioms.index.graph import KINDS, RELATIONS, relation_of
from fcamine.idioms.model import RoleLink

Scores = NDArray[np.float64]

_WORTH = {"encloses": 1.0, "calls": 0.9, "instantiates": 0.9, "uses": 0.8}
KIND_WORTH = np.array([_WORTH.get(name, 0.95) * way for way in (1, 0.95) for name in RELATIONS])
"""Of two links with the same pairs, the more telling relation wins, and then the forward one."""
_ENCLOSES, _SPECIALIZES = RELATIONS.index("encloses"), RELATIONS.index("specializes")
_IS_BELONGING = np.isin(range(KINDS), (_SPECIALIZES, _ENCLOSES + len(RELATIONS)))
"""Many classes with one supertype, or in one outer class, are no pairing at all."""


def strengths(
    known: Classes,
    counts: Integers,
    sizes: Integers | int,
    named_by_rule: NDArray[np.bool_] | bool,
    most_per_partner: float,
) -> Scores:
    """The strength of each counted link, from 0 to 1.

    Args:
        known: The project.
        counts: A row for each link.
        sizes: Of how many classes each link was counted.
        named_by_rule: Whether those share a naming rule, without which they have no stem.
        most_per_partner: How many of them may share a partner before it begins to be a hub.
    """
    family, kind, sources, targets, _, _, _, overlap = counts.T
    share = (sources - 0.8) / sizes  # three of three may be chance
    per_partner = np.where(_IS_BELONGING[kind], 1.5, most_per_partner)
    without_hubs = np.minimum(1, per_partner * targets / sources)
    apart = 1 - (family != ANY_CLASS) * overlap / np.minimum(sizes, known.families.sizes[family])
    weight = np.maximum(known.family_weights[family], 0.5)  # even generated code may be a partner
    worth = KIND_WORTH[kind] * np.sqrt(weight * known.clarities[family])
    fit = _fit(known, counts, named_by_rule)
    return np.asarray(share * fit * without_hubs * apart**2 * worth)


def link_of(count: Sequence[int], role: int) -> RoleLink:
    """The link from that role which a row of counts stands for."""
    relation, reverse = relation_of(count[counting.KIND])
    if count[counting.FAMILY] == ANY_CLASS:
        return RoleLink(role, relation, reverse, "stem")
    return RoleLink(role, relation, reverse, "namesake" if relation == "uses" else "any")


def _fit(known: Classes, counts: Integers, named_by_rule: NDArray[np.bool_] | bool) -> Scores:
    """How sure it is that each class has a partner of its own.

    Nesting shows that, and so do names. Without them, most of the family must take part, each
    class with one member. A stem is sure too, but tells nothing of what the partner is.
    """
    family, kind, sources, targets, pairs, named, named_pairs, _ = counts.T
    taking_part = targets / known.families.sizes[family]
    of_family = taking_part ** np.where(kind == _ENCLOSES, 0.1, 0.25)
    of_stem = named_by_rule * np.where(kind % len(RELATIONS) == _SPECIALIZES, 0.35, 0.55)
    by_name = np.where(family == ANY_CLASS, of_stem, of_family)
    by_name *= np.sqrt(named / np.maximum(named_pairs, 1))
    by_count = 0.7 * taking_part * sources / pairs
    return np.asarray((by_name * named + by_count * (sources - named)) / sources)
