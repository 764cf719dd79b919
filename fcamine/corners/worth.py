"""Which typed structures are worth explaining."""

from collections.abc import Sequence
from math import log, sqrt

from fcamine.corners.neighbours import Neighbours
from fcamine.corners.tuples import Row, Typed, tied_to_corner
from fcamine.facts.model import HOLDING
from fcamine.families.traits import Trait, is_ability
from fcamine.model import stereotypes

_BELONGING = {"specializes", "inherits", "has", "aggregates"}
_FEWEST_NAMESAKES = 4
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
    traits = [
        (trait, len(players[role])) for role in typed.varied if (trait := typed.traits[role - 1])
    ]
    if len(set(typed.traits)) < len(typed.traits) or any(_is_vague(*each) for each in traits):
        return 0
    # A trait says more the rarer it is, and the more of its classes play the role.
    says = [around.rarity(trait) * sqrt(count / around.size(trait)) for trait, count in traits]
    # One class says more the fewer others it has to do with.
    belonging = [len(typed.rows) / around.degree(*players[role]) for role in typed.singles]
    belonging.append(min(len(players[role]) for role in typed.varied) / len(typed.rows))
    roles = sqrt(sum(says) * min(says, default=0))
    return (typed.support - 1) * roles * sqrt(min(belonging)) * _firmness(typed)


def _is_vague(trait: Trait, players: int) -> bool:
    """`@Component` or `Iterable` names no role, and a few names may end alike by chance."""
    if trait.kind == "suffix":
        return players < _FEWEST_NAMESAKES
    return trait.kind == "annotation" or is_ability(trait.value)


def is_notable(around: Neighbours, typed: Typed) -> bool:
    return worth(around, typed) >= _LEAST_WORTH * log(len(around.model.types))


def _firmness(typed: Typed) -> float:
    """0 where the corner is a bystander, which others merely call or make for a moment."""
    among_others = {(r, j) for r, i, j in typed.intent if r in HOLDING and 1 not in (i, j)}
    made = {relation for relation, target in among_others if target in typed.varied}
    belonging = {i for r, i, j in typed.intent if j == 1 and r in _BELONGING}
    owned = {j for r, i, j in typed.intent if i == 1 and r in HOLDING}
    makers = {i for r, i, j in typed.intent if j == 1 and r in HOLDING - _BELONGING}
    are_all_tied = len(tied_to_corner(typed.intent)) == len(typed.traits) - 1
    families, weight = set(typed.varied), 1 + len(belonging | owned)
    if made and (2 in belonging & families or (belonging & families and are_all_tied)):
        return (2 if made <= _BELONGING else 3) * weight
    # What is left is a family that works with the corner and with one more class.
    if not (typed.singles and are_all_tied) or makers & families:
        return 0
    if made:
        return 2 * weight
    if (belonging | owned) & families or owned.issuperset(typed.singles):
        return weight if (belonging | owned | makers).issuperset(typed.singles) else 0
    return 1 / 2 if (belonging | makers).issuperset(typed.singles) else 0


def repeats(typed: Typed, earlier: Sequence[Typed]) -> bool:
    """Whether its one class, or most of its families, are shown already."""
    shown = {name for other in earlier for row in other.rows for name in row}
    if any(typed.players(role) <= shown for role in typed.singles):
        return True
    if sum(other.players(2) == typed.players(2) for other in earlier) >= 2:
        return True  # the same classes have a third thing too
    known = [2 * len(each & shown) >= len(each) for each in map(typed.players, typed.varied)]
    return 2 * sum(known) > len(known)
