"""Which typed structures are worth explaining."""

from collections.abc import Sequence
from math import log, sqrt

from fcamine.corners.neighbours import Neighbours
from fcamine.corners.tuples import Row, Typed
from fcamine.facts.model import HOLDING
from fcamine.model import stereotypes

_LEAST_WORTH = 1.5
"""In units of the highest rarity. Below it are a few classes that call the same two."""


def teaches(around: Neighbours, row: Row) -> bool:
    """It is obvious that a class works with a helper, or as its supertype does."""
    model, (corner, *others, last) = around.model, row
    above, kinds = model.hierarchy.ancestors, model.stereotypes
    if any(kinds.get(n) in stereotypes.HELPERS for name in row[1:] for n in (name, *above(name))):
        return False
    if any(name in above(corner) for name in row):
        return False
    if any(last in above(name) or name in above(last) for name in others):
        return False
    return not any(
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
    holding = {(i, j) for relation, i, j in typed.intent if relation in HOLDING}
    is_made = any(1 not in (i, j) and j in typed.varied for i, j in holding)
    tied = {i + j - 1 for _, i, j in typed.intent if 1 in (i, j)}
    firmly = {i + j - 1 for r, i, j in typed.intent if 1 in (i, j) and r != "calls"}
    if len(tied) == len(typed.traits) - 1:
        is_design = (is_made and bool(firmly or typed.singles)) or (
            bool(typed.singles) and firmly.issuperset(typed.singles)
        )
    elif 2 in typed.singles:  # then it must be a part of the corner, with parts of its own
        is_design = is_made and not typed.intent.isdisjoint({("has", 1, 2), ("aggregates", 1, 2)})
    else:
        is_design = is_made and bool(firmly)
    is_created = any(r in ("creates", "produces") and 1 not in (i, j) for r, i, j in typed.intent)
    return (2 + is_created if is_made else 1) * (1 + len(firmly)) if is_design else 0


def repeats(typed: Typed, earlier: Sequence[Typed]) -> bool:
    """Whether its one class, or most of its families, are shown already."""
    shown = {name for other in earlier for row in other.rows for name in row}
    if any(typed.players(role) <= shown for role in typed.singles):
        return True
    if sum(other.players(2) == typed.players(2) for other in earlier) >= 2:
        return True  # the same classes have a third thing too
    known = [2 * len(each & shown) >= len(each) for each in map(typed.players, typed.varied)]
    return 2 * sum(known) > len(known)
