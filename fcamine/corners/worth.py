"""Which typed structures are worth explaining."""

from collections.abc import Sequence
from math import log, sqrt

from fcamine.corners.neighbours import Neighbours
from fcamine.corners.tuples import Row, Typed, tied_to_corner
from fcamine.facts.model import HOLDING
from fcamine.model import stereotypes

_LEAST_WORTH = 1.5
"""In units of the highest rarity. Below it are a few classes that call the same two."""


def is_obvious(around: Neighbours, row: Row) -> bool:
    """It is obvious that a class works with a helper, or as its supertype does."""
    corner, *others, last = row
    above, kinds = around.model.hierarchy.ancestors, around.model.stereotypes
    if any(kinds.get(n) in stereotypes.HELPERS for name in row[1:] for n in (name, *above(name))):
        return True
    if any(name in above(corner) for name in row):
        return True
    if any(last in above(name) or name in above(last) for name in others):
        return True
    return any(
        corner in above(subtype) and around.between(corner, other)
        for subtype, other in ((others[-1], last), (last, others[-1]))
    )


def worth(around: Neighbours, typed: Typed) -> float:
    """The support, times how much the roles say and how surely their players belong together."""
    players = {role: typed.players(role) for role in range(2, len(typed.traits) + 1)}
    if sum(map(len, players.values())) > len(set().union(*players.values())):
        return 0  # one class would have two roles
    if any(trait and trait.kind == "annotation" for trait in typed.traits):
        return 0  # "a @Component has a @Component" names no role
    # A trait says more the rarer it is, and the more of its classes play the role.
    says = [
        around.rarity(trait) * sqrt(len(players[role]) / around.size(trait))
        for role in typed.varied
        if (trait := typed.traits[role - 1])
    ]
    # One class says more the fewer others it has to do with.
    belonging = [len(typed.rows) / around.degree(*players[role]) for role in typed.singles]
    belonging.append(min(len(players[role]) for role in typed.varied) / len(typed.rows))
    roles = sqrt(sum(says) * min(says, default=0))
    return (typed.support - 1) * roles * sqrt(min(belonging)) * _firmness(typed)


def is_notable(around: Neighbours, typed: Typed) -> bool:
    return worth(around, typed) >= _LEAST_WORTH * log(len(around.model.types))


def _firmness(typed: Typed) -> int:
    """Classes that only call each other make no design, nor do those that only call the corner."""
    beside = [(relation, j) for relation, i, j in typed.intent if 1 not in (i, j)]
    holds_family = any(relation in HOLDING and j in typed.varied for relation, j in beside)
    firmly = tied_to_corner(each for each in typed.intent if each[0] != "calls")
    are_all_tied = len(tied_to_corner(typed.intent)) == len(typed.traits) - 1
    if are_all_tied and typed.singles:
        is_design = holds_family or firmly.issuperset(typed.singles)
    elif 2 in typed.singles:  # then it must be a part of the corner, with parts of its own
        is_part = ("has", 1, 2) in typed.intent or ("aggregates", 1, 2) in typed.intent
        is_design = holds_family and is_part
    else:
        is_design = holds_family and bool(firmly)
    if not is_design:
        return 0
    if not holds_family:
        return 1 + len(firmly)
    makes = any(relation in ("creates", "produces") for relation, _ in beside)
    return (3 if makes else 2) * (1 + len(firmly))


def repeats(typed: Typed, earlier: Sequence[Typed]) -> bool:
    """Whether its one class, or most of its families, are shown already."""
    shown = {name for other in earlier for row in other.rows for name in row}
    if any(typed.players(role) <= shown for role in typed.singles):
        return True
    if sum(other.players(2) == typed.players(2) for other in earlier) >= 2:
        return True  # the same classes have a third thing too
    known = [2 * len(each & shown) >= len(each) for each in map(typed.players, typed.varied)]
    return 2 * sum(known) > len(known)
