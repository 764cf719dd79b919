"""The roles of an idiom: who plays them, what the players share, and how they are related."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from fcamine.facts.names import simple_name
from fcamine.families.index import Families
from fcamine.families.traits import Trait, label, type_name
from fcamine.idioms.model import IdiomRole, RoleLink
from fcamine.idioms.ties import RELATIONS, Ties
from fcamine.model.words import split_name, suffixes
from fcamine.structures.model import Attribute

Row = tuple[str | None, ...]
"""An instance: a class for each role, or None."""
Definition = tuple[Trait | None, RoleLink | None]
"""Who may play a role, and how its player is found from an earlier one."""

_IMPLIED = {"inherits": {"specializes"}, "instantiates": {"creates", "produces"}}
"""A relation is not stated beside one of these, which say more. `uses` is stated only alone."""


def instances(ties: Ties, leads: Sequence[str], roles: Sequence[Definition]) -> list[Row]:
    """For each player of role 1, the players of the further roles, as far as it has them."""
    rows: list[Row] = [(name,) for name in leads]
    for trait, link in roles:
        assert link is not None
        family = ties.having[trait] if trait else ties.model.types
        earlier = (row[link.role - 1] for row in rows)
        players = [name and ties.partner(name, link, family) for name in earlier]
        rows = [(*row, player) for row, player in zip(rows, players, strict=True)]
    return rows


def role_of(
    families: Families, definition: Definition, column: Sequence[str | None], size: int
) -> IdiomRole:
    """`column` has its player in each instance, and `size` is that of its family."""
    (trait, link), filled = definition, [name for name in column if name]
    players = sorted(set(filled))
    shared = () if trait and trait.kind == "class" else families.shared_traits(players)
    return IdiomRole(
        label=label(families.model, [trait]) if trait else f"named like {link.role if link else 1}",
        noun=_noun(families, trait, players),
        traits=tuple(dict.fromkeys([trait, *shared] if trait else shared)),
        players=len(players),
        family=size,
        filled=len(filled),
        optional=len(filled) < len(column),
        link=link,
    )


def shared_ending(classes: Collection[str]) -> str:
    """The longest run of words that all their names end with.

    >>> shared_ending(["a.PayViewModel", "b.ListViewModel"]), shared_ending(["A", "B"])
    ('ViewModel', '')
    """
    common = set.intersection(*(set(suffixes(split_name(name))) for name in classes))
    return max(common, key=len, default="")


def intent(ties: Ties, roles: Sequence[IdiomRole], rows: Sequence[Row]) -> Iterator[Attribute]:
    """The relations that hold in every instance that fills both of their roles."""
    linking = {
        (link.relation, *((at, link.role) if link.reverse else (link.role, at)))
        for at, role in enumerate(roles, start=1)
        if (link := role.link)
    }
    for i, j in permutations(range(1, len(roles) + 1), 2):
        pairs = {(a, b) for row in rows if (a := row[i - 1]) and (b := row[j - 1])}
        held = {
            relation
            for relation in (*RELATIONS, "inherits")
            if pairs and all(ties.holds(relation, *pair) for pair in pairs)
        }
        stated = {name for name in held if held.isdisjoint(_IMPLIED.get(name, ()))}
        stated = stated - {"uses"} or stated
        yield from ((name, i, j) for name in held if name in stated or (name, i, j) in linking)


def _noun(families: Families, trait: Trait | None, players: Sequence[str]) -> str:
    """What all players' names end with, or else the type that defines them."""
    if trait is None:
        return ""
    name, ending = type_name(families.model, trait.value), shared_ending(players)
    match trait.kind:
        case "class" if trait.value in families.model.outers:
            return f"{simple_name(families.model.outers[trait.value])}.{simple_name(trait.value)}"
        case "prefix":
            return f"{name}*{ending}"
        case "annotation":
            return ending or f"@{name}"
        case "supertype" if ending and not simple_name(trait.value).endswith(ending):
            return ending
        case "supertype":
            return ending if name.startswith(("Abstract", "Base")) and ending else name
        case "suffix":
            return ending or name
    return name
