"""What an idiom's roles are called: their main traits, their labels and their nouns."""

from collections import Counter
from collections.abc import Sequence

from fcamine.families.concepts import Family
from fcamine.families.traits import Trait, TraitKind, type_name
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.model import RoleLink
from fcamine.model.words import split_name

_BREADTH = {
    "supertype": 1.0,
    "supertype suffix": 1.1,
    "suffix": 1.2,
    "prefix": 1.3,
    "annotation": 1.4,
}
"""A supertype says more than a naming rule that holds for a few classes less."""


def main_traits(known: Classes, family: Family) -> tuple[Trait, ...]:
    """The trait that comes nearest to defining a family, and a second one if it is far off."""
    having = known.families.having

    def breadth(trait: Trait, classes: frozenset[int]) -> tuple[float, int, Trait]:
        unclear = 1.3 - 0.3 * known.called_like(trait.value, family.members)
        return len(classes) * _BREADTH[trait.kind] * unclear, -len(trait.value), trait

    if not family.traits:
        return ()
    first = min(family.traits, key=lambda trait: breadth(trait, having(trait)))
    second = min(family.traits, key=lambda trait: breadth(trait, having(trait) & having(first)))
    narrows = len(having(first) & having(second)) < 0.7 * len(having(first))
    return (first, second) if narrows else (first,)


def noun(
    known: Classes, players: frozenset[int], traits: Sequence[Trait], link: RoleLink | None
) -> str:
    """What most players' names end with, unless their supertype's name says more."""
    name = type_name(known.model, traits[0].value) if traits else ""
    ending = max(_usual(known, players, "suffix", 0.7), key=len, default="")
    match traits[0].kind if traits else None:
        case "prefix":
            return f"{name}*{ending}"
        case "annotation":
            return ending or f"@{name}"
        case "supertype" if not ending:
            return type_name(known.model, _nearest_supertype(known, players))
        case "supertype" if traits[-1].kind == "suffix" and not name.endswith(traits[-1].value):
            return ending
        case "supertype":
            mostly_ours = 2 * len(players) > len(known.families.having(Trait("suffix", ending)))
            says_enough = len(split_name(ending)) > 1 or name.endswith(ending)
            is_nested = link is not None and link.relation == "encloses" and not link.reverse
            return ending if says_enough and (mostly_ours or is_nested) else name
        case "supertype suffix":
            return ending or name
        case "class":
            return name
        case _:
            return ending


def _nearest_supertype(known: Classes, players: frozenset[int]) -> str:
    """Of nearly all players, since one odd one would leave only a broad interface to all."""

    def breadth(name: str) -> tuple[int, int, str]:
        return len(known.families.having(Trait("supertype", name))), len(name), name

    return min(_usual(known, players, "supertype", 0.9), key=breadth)


def _usual(known: Classes, players: frozenset[int], kind: TraitKind, share: float) -> list[str]:
    """The values of the traits of one kind that more than this share of the players have."""
    traits = (trait for player in players for trait in known.families.traits_of(player))
    counts = Counter(trait.value for trait in traits if trait.kind == kind)
    return [value for value, count in counts.items() if count > share * len(players)]
