"""A few instances that show a structure well."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from fcamine.facts.model import Facts
from fcamine.structures.instances import _partners, _players, instances, possible_ties
from fcamine.structures.model import Structure

_CHOSEN = 8


def examples(facts, structure, count, *, corners=(), enums=False):
    ties = possible_ties(facts, structure.intent, enums)
    players = _players(ties)
    partners = {(i, j): _partners(pairs) for (i, j), pairs in ties.items()}
    partners |= {(j, i): _partners((b, a) for a, b in pairs) for (i, j), pairs in ties.items()}
    tuples = [{p.name: p.tuples for p in role.top} for role in structure.roles]
    shown = Counter()
    def key(choice):
        role, name = choice
        return shown[name], -tuples[role].get(name, 0), name, role
    def complete(cast):
        if len(cast) == len(players):
            yield tuple(cast[role] for role in range(len(players)))
            return
        choices = {}
        for (filled, role), table in partners.items():
            if filled in cast and role not in cast:
                names = table.get(cast[filled], set())
                choices[role] = choices[role] & names if role in choices else names
        role = min(choices, key=lambda role: len(choices[role]))
        for _, name in sorted(((role, n) for n in choices[role].difference(cast.values())), key=key):
            yield from complete(cast | {role: name})
    narrow = min(players, key=lambda r: structure.roles[r].players)
    starts = [(r, n) for n in corners for r in players if n in players[r]] if corners else [(narrow, n) for n in players[narrow]]
    seen = {}
    for _ in range(min(count, _CHOSEN, structure.instances)):
        found = next(f for r, n in sorted(starts, key=key) for f in complete({r: n}) if frozenset(f) not in seen)
        seen[frozenset(found)] = found
        shown.update(found)
    rest = (f for f in instances(facts, structure.intent, corners=corners, enums=enums) if frozenset(f) not in seen)
    return list(islice(chain(seen.values(), rest), min(count, structure.instances)))
