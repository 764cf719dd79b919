"""Tell from its relations alone whether a structure can say anything of its own."""

from enum import IntEnum
from graphlib import CycleError, TopologicalSorter

from fcamine.structures.model import ORDERS, Intent, degrees, expected_calls, order_of


class Tier(IntEnum):
    """No score lifts a structure above those of an earlier tier."""

    DESIGN = 0
    STRAY = 1
    """It only adds a stray role to a structure of lower order."""
    WIRING = 2
    """It only says who holds whom, as any chain or star of injected collaborators does."""


def tier_of(intent: Intent) -> Tier:
    """
    >>> from fcamine.structures.ids import decode
    >>> [tier_of(decode(id)[1]).name for id in ("3h12s1232", "3h1232s12", "3c12h1223")]
    ['DESIGN', 'STRAY', 'WIRING']
    """
    said = _without_implied(intent)
    if all(relation == "has" for relation, _, _ in said) and not _has_cycle(said):
        return Tier.WIRING
    # The only user of a supertype shows what the subtypes are for, which no lower order does.
    supertypes = {target for relation, _, target in said if relation == "specializes"}
    used = [target for relation, _, target in said if relation != "specializes"]
    is_whole = all(
        target in supertypes and used.count(target) == 1 for _, _, target in strays(said)
    )
    return Tier.DESIGN if is_whole or order_of(intent) == ORDERS[0] else Tier.STRAY


def strays(intent: Intent) -> Intent:
    """The relations that are a role's only one.

    A subtype of something that is held or called is no stray: it shows who can stand in there.
    """
    ends = degrees(intent)
    used = {target for relation, _, target in intent if relation != "specializes"}
    return tuple(
        (relation, source, target)
        for relation, source, target in intent
        if 1 in (ends[source], ends[target]) and (relation != "specializes" or target not in used)
    )


def _without_implied(intent: Intent) -> Intent:
    """Without the expected calls, and the supertypes that a role has through another one."""
    bases = [(i, j) for relation, i, j in intent if relation == "specializes"]
    implied = set(expected_calls(intent))
    implied |= {("specializes", i, k) for i, j in bases for above, k in bases if above == j}
    return tuple(attribute for attribute in intent if attribute not in implied)


def _has_cycle(intent: Intent) -> bool:
    sorter = TopologicalSorter[int]()
    for _, source, target in intent:
        sorter.add(source, target)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False
