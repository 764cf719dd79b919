"""Readable, distinct labels for clusters."""

from collections.abc import Iterable, Sequence

from fcamine.clusters.components import Components, Indices
from fcamine.clusters.model import Check, Shared
from fcamine.facts.names import simple_name
from fcamine.facts.places import short_packages
from fcamine.model.words import keywords


class ClusterLabels:
    """Labels the clusters of one project, and never gives one label twice."""

    def __init__(self, components: Components) -> None:
        self._components = components
        self._rarities = components.rarities()
        self._packages = short_packages(components.packages)
        self._given: set[str] = set()

    def label(self, rows: Indices, shared: Sequence[Shared], checks: Iterable[Check]) -> str:
        """What most members are called or where they are, and the most telling thing they use."""
        most = {check.criterion: check.value for check in checks if 2 * check.members > len(rows)}
        package = most.get("package") and self._packages[most["package"]]
        names = self._components.named(rows)
        kind = _name_pattern(most["word"], names) if "word" in most else package
        subject = f"{kind} classes" if kind else "Classes"
        telling = max(shared, key=self._information, default=None)
        label = f"{subject} using {simple_name(telling.name)}" if telling else subject
        return self._distinct(label, names[0])

    def _information(self, shared: Shared) -> float:
        return shared.users**2 * self._rarities[shared.name]

    def _distinct(self, label: str, member: str) -> str:
        candidates = label, f"{label} ({simple_name(member)})", f"{label} ({member})"
        label = next(candidate for candidate in candidates if candidate not in self._given)
        self._given.add(label)
        return label


def _name_pattern(word: str, names: Iterable[str]) -> str:
    """Where the word stands in the names that have it: `*Dialog`, `Is*` or `*To*`."""
    bearers = [simple_name(name) for name in names if word in keywords(name)]
    if all(name.endswith(word) for name in bearers):
        return f"*{word}"
    return f"{word}*" if all(name.startswith(word) for name in bearers) else f"*{word}*"
