"""A few instances that show a structure well."""

from collections import Counter
from collections.abc import Sequence

from fcamine.facts.model import Facts
from fcamine.structures.instances import Casting
from fcamine.structures.model import Structure

_CHOSEN = 8
"""Each of these costs a search of its own. Any further ones come as they are found."""


def examples(
    facts: Facts, structure: Structure, count: int, corners: Sequence[str], enums: bool
) -> list[tuple[str, ...]]:
    """First an instance of the main players, then those that repeat the fewest classes."""
    casting = Casting(facts, structure.intent, corners, enums)
    tuples = [{player.name: player.tuples for player in role.top} for role in structure.roles]
    narrowest = min(range(len(tuples)), key=lambda role: structure.roles[role].players)
    shown: Counter[str] = Counter()

    def preference(choice: tuple[int, str]) -> tuple[int, int, str, int]:
        role, name = choice
        return shown[name], -tuples[role].get(name, 0), name, role

    chosen: dict[frozenset[str], tuple[str, ...]] = {}
    while len(chosen) < min(count, structure.instances):
        if len(chosen) < _CHOSEN:
            listing = casting.listed(preference, narrowest)
        found = next((found for found in listing if frozenset(found) not in chosen), None)
        if found is None:
            break
        chosen[frozenset(found)] = found
        shown.update(found)
    return list(chosen.values())
