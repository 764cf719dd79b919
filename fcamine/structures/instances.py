"""List the instances of one structure, lazily and without compiled code."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter

from fcamine.facts.model import Facts
from fcamine.structures.model import Intent

Pair = tuple[str, str]
Ties = dict[tuple[int, int], set[Pair]]
"""For related roles i < j, counted from 0, the pairs of classes that may play them."""
_Partners = dict[str, set[str]]


def classes(facts: Facts, enums: bool) -> list[str]:
    """The names of the types that take part in structures, in order."""
    left_out = ("annotation",) if enums else ("annotation", "enum")
    return [name for name, type_ in facts.types.items() if type_.kind not in left_out]


def related(facts: Facts, relation: str, among: Collection[str]) -> list[Pair]:
    """The pairs of different classes that have this relation."""
    key = attrgetter("relation")
    start = bisect_left(facts.relations, relation, key=key)
    end = bisect_right(facts.relations, relation, key=key)
    return [
        (fact.source, fact.target)
        for fact in facts.relations[start:end]
        if fact.source in among and fact.target in among and fact.source != fact.target
    ]


def possible_ties(facts: Facts, intent: Intent, enums: bool) -> Ties:
    """Narrow each pair of roles to classes that have partners for all their other relations."""
    among = set(classes(facts, enums))
    pairs = {name: related(facts, name, among) for name in {name for name, _, _ in intent}}
    ties: Ties = {}
    for relation, i, j in intent:
        found = set(pairs[relation]) if i < j else {(b, a) for a, b in pairs[relation]}
        roles = min(i, j) - 1, max(i, j) - 1
        ties[roles] = ties.get(roles, found) & found
    for _ in range(len(ties) - 1):  # enough for news to cross a tree of roles
        players = _players(ties)
        narrowed = {
            (i, j): {pair for pair in found if pair[0] in players[i] and pair[1] in players[j]}
            for (i, j), found in ties.items()
        }
        if narrowed == ties:
            break
        ties = narrowed
    return ties


def backbone(facts: Facts, intent: Intent, enums: bool) -> set[Pair]:
    """Few pairs of classes that connect every instance: the ties of a spanning tree of roles."""
    ties = possible_ties(facts, intent, enums)
    reached, pairs = {0}, set[Pair]()
    while crossing := [roles for roles in sorted(ties) if len(reached.intersection(roles)) == 1]:
        rarest = min(crossing, key=lambda roles: len(ties[roles]))
        reached.update(rarest)
        pairs |= ties[rarest]
    return pairs


def instances(
    facts: Facts, intent: Intent, *, corners: Sequence[str] = (), enums: bool = False
) -> Iterator[tuple[str, ...]]:
    """One tuple, in order of roles, for each set of classes that has this connected intent."""
    ties = possible_ties(facts, intent, enums)
    players = _players(ties)
    partners = {(i, j): _partners(pairs) for (i, j), pairs in ties.items()}
    partners |= {(j, i): _partners((b, a) for a, b in pairs) for (i, j), pairs in ties.items()}
    if corners:
        starts = [(role, name) for name in sorted(corners) for role in sorted(players)]
    else:
        starts = [(0, name) for name in sorted(players[0])]
    seen: set[tuple[str, ...]] = set()
    for role, name in starts:
        if name in players[role]:
            for found in _complete({role: name}, len(players), partners):
                if (members := tuple(sorted(found))) not in seen:
                    seen.add(members)
                    yield found


def _players(ties: Ties) -> dict[int, set[str]]:
    players: dict[int, set[str]] = {}
    for roles, pairs in ties.items():
        for side, role in enumerate(roles):
            names = {pair[side] for pair in pairs}
            players[role] = players.get(role, names) & names
    return players


def _partners(pairs: Iterable[Pair]) -> _Partners:
    partners: _Partners = {}
    for a, b in pairs:
        partners.setdefault(a, set()).add(b)
    return partners


def _complete(
    cast: dict[int, str], order: int, partners: dict[tuple[int, int], _Partners]
) -> Iterator[tuple[str, ...]]:
    """Fill the open roles, the one with the fewest choices first, so that dead ends show early."""
    if len(cast) == order:
        yield tuple(cast[role] for role in range(order))
        return
    choices: dict[int, set[str]] = {}
    for (filled, role), table in partners.items():
        if filled in cast and role not in cast:
            names = table.get(cast[filled], set())
            choices[role] = choices[role] & names if role in choices else names
    role = min(choices, key=lambda role: len(choices[role]))
    for name in sorted(choices[role].difference(cast.values())):
        yield from _complete(cast | {role: name}, order, partners)
