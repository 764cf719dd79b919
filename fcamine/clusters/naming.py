"""Readable, distinct labels for groups of components."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log

from fcamine.clusters.components import Components, Indices
from fcamine.clusters.model import Check, Shared
from fcamine.facts.names import simple_name

_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*")
_MAX_TERMS = 3
_DEFAULT_PACKAGE = "(default package)"


def name_words(name: str) -> list[str]:
    """The words of a class's own name, each once. Single letters are not words.

    >>> name_words("org.x.IHTMLTextArea2Größe"), name_words("JPanel")
    (['IHTML', 'Text', 'Area', 'Größe'], ['Panel'])
    """
    return [word for word in dict.fromkeys(_WORD.findall(simple_name(name))) if len(word) > 1]


def enclosing_packages(package: str) -> list[str]:
    """A package and those above it, outermost first."""
    parts = package.split(".")
    return [".".join(parts[: length + 1]) for length in range(len(parts))]


class Labeller:
    """Labels the groups of one project, and never gives one label twice."""

    def __init__(self, components: Components) -> None:
        self._components = components
        self._users = dict(zip(components.used, components.users.tolist(), strict=True))
        self._packages = _short_packages(components.packages)
        self._terms = [
            {*enclosing_packages(package), *(f"*{word}*" for word in name_words(name))}
            for name, package in zip(components.names, components.packages, strict=True)
        ]
        self._bearers = Counter(term for terms in self._terms for term in terms)
        self._given: set[str] = set()

    def cluster(self, rows: Indices, shared: Sequence[Shared], checks: Iterable[Check]) -> str:
        """What most members are called or where they are, and the most telling thing they use."""
        most = {check.criterion: check.value for check in checks if 2 * check.members > len(rows)}
        package = most.get("package") and self._packages[most["package"]]
        names = self._components.named(rows)
        kind = _name_pattern(most["word"], names) if "word" in most else package
        subject = f"{kind} classes" if kind else "Classes"
        telling = max(shared, key=self._information, default=None)
        label = f"{subject} using {simple_name(telling.name)}" if telling else subject
        return self._distinct(label, names[0])

    def subsystem(self, rows: Indices, key_class: str) -> str:
        """The packages, or name words, that hold most of the members and little else."""
        chosen: list[str] = []
        remaining, covered, named, fit = rows.tolist(), 0, 0, 0.0
        while remaining and len(chosen) < _MAX_TERMS:
            counts = Counter(term for row in remaining for term in self._terms[row])
            # The Dice coefficient of the members and of all that the terms so far stand for.
            fits = {
                term: 2 * (covered + count) / (len(rows) + named + self._bearers[term])
                for term, count in counts.items()
            }
            term = min(fits, key=lambda term: (-fits[term], "*" in term, -len(term), term))
            if fits[term] < 1.1 * fit:  # one more term must earn its length
                break
            chosen.append(term)
            covered, named, fit = covered + counts[term], named + self._bearers[term], fits[term]
            remaining = [row for row in remaining if term not in self._terms[row]]
        label = " + ".join(self._packages.get(term, term) for term in chosen)
        return self._distinct(label, key_class)

    def _information(self, shared: Shared) -> float:
        return shared.users**2 * log(1 + len(self._components.names) / self._users[shared.name])

    def _distinct(self, label: str, member: str) -> str:
        candidates = label, f"{label} ({simple_name(member)})", f"{label} ({member})"
        label = next(candidate for candidate in candidates if candidate not in self._given)
        self._given.add(label)
        return label


def _name_pattern(word: str, names: Iterable[str]) -> str:
    """Where the word stands in the names that have it: `*Dialog`, `Is*` or `*To*`."""
    bearers = [simple_name(name) for name in names if word in name_words(name)]
    if all(name.endswith(word) for name in bearers):
        return f"*{word}"
    return f"{word}*" if all(name.startswith(word) for name in bearers) else f"*{word}*"


def _short_packages(packages: Iterable[str]) -> dict[str, str]:
    """For each package and all above it, the shortest telling ending that no other one has."""
    endings = {
        outer: [outer.split(".", dots)[-1] for dots in range(outer.count("."), -1, -1)]
        for package in set(packages)
        for outer in enclosing_packages(package)
    }
    owners = Counter(ending for own in endings.values() for ending in own)
    return {
        package: next(
            (ending for ending in own if owners[ending] == 1 and len(ending) > 3), package
        )
        or _DEFAULT_PACKAGE
        for package, own in endings.items()
    }
