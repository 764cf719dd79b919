"""What the subtypes of one type are for, by the methods that they override."""

from collections import Counter, defaultdict
from itertools import chain

from fcamine.families.traits import LANGUAGE_MARKERS
from fcamine.idioms.index.classes import Classes
from fcamine.idioms.search.drafts import Draft
from fcamine.model.stereotypes import OF_ANY_OBJECT

_LONG = 3
"""Statements. A method that only returns a name or a flag says less than one that does work."""


def usual_overrides(known: Classes, draft: Draft) -> list[str]:
    """Up to two methods that many players of role 1 override, if role 2 is their supertype."""
    if not draft.around_one or not known.members:
        return []
    names, players, [base] = known.graph.names, draft.roles[0].players, draft.roles[1].players
    inherited = _overridable(known, base)
    extends_library = bool(known.ancestors(names[base]) - known.members.keys() - LANGUAGE_MARKERS)
    lengths: dict[str, dict[int, int]] = defaultdict(dict)
    for player in players:
        for method in known.members[names[player]].methods:
            if method.name in inherited or (extends_library and "override" in method.modifiers):
                lengths[method.name][player] = min(method.statements, _LONG)
    worth = {
        name: len(found) + sum(found.values())
        for name, found in lengths.items()
        if name not in OF_ANY_OBJECT and len(found) >= max(2, len(players) / 4)
    }
    return sorted(worth, key=lambda name: (-worth[name], name))[:2]


def overriding_share(known: Classes, base: int) -> float:
    """Of a type's subtypes, those that declare the method of its that most do; 1 if unknown."""
    if not known.members:
        return 1
    inherited, family = _overridable(known, base) - OF_ANY_OBJECT, known.subtypes(base)
    uses = Counter(chain.from_iterable(inherited & known.method_names(c) for c in family))
    return max(uses.values(), default=0) / len(family)


def _overridable(known: Classes, base: int) -> set[str]:
    name = known.graph.names[base]
    line = known.members.keys() & {name, *known.ancestors(name)}
    declared = (method for type_ in line for method in known.members[type_].methods)
    return {method.name for method in declared if "static" not in method.modifiers}
