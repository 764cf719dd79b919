"""Classes that a tool has written without saying so."""

from collections import defaultdict
from collections.abc import Mapping

from fcamine.facts.members import Members

_FEWEST_COPIES, _FEWEST_COPIED_METHODS = 10, 8


def copied_classes(members: Mapping[str, Members]) -> list[str]:
    """Those whose methods have the same names and line distances in many classes, sorted."""
    alike = defaultdict(list)
    for name, own in members.items():
        if len(own.methods) >= _FEWEST_COPIED_METHODS:
            written = [m for m in own.methods if "generated" not in m.modifiers]
            alike[tuple([(m.name, m.line - written[0].line) for m in written])].append(name)
    return sorted(
        name
        for methods, names in alike.items()
        if len(names) >= _FEWEST_COPIES and len(methods) >= _FEWEST_COPIED_METHODS
        for name in names
    )
