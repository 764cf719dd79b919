"""What each type extends, implements and is annotated with, and the same the other way round."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from fcamine.facts.members import Members
from fcamine.facts.names import simple_name
from fcamine.model.relations import Relations

Node = TypeVar("Node", bound=Hashable)
Names = tuple[str, ...]

OBJECT = "java.lang.Object"


class Hierarchy:
    """Library types take part, each under one name however it was imported. `Object` does not.

    Attributes:
        supertypes: The direct ones of each project type, the superclass first.
        annotations: Those on each project type itself.
        inner_annotations: Those on its methods and fields.
    """

    def __init__(self, members: Mapping[str, Members], relations: Relations) -> None:
        supertypes = {name: own.supertypes for name, own in members.items()}
        for fact in relations.named("specializes"):  # such as the class of each build variant
            if fact.target not in supertypes[fact.source]:
                supertypes[fact.source] += (fact.target,)
        annotations = {name: own.annotations for name, own in members.items()}
        inner = {
            name: [a for part in (own.methods, own.fields) for m in part for a in m.annotations]
            for name, own in members.items()
        }
        written = set[str]().union(*supertypes.values(), *annotations.values(), *inner.values())
        full = library_names(written - members.keys())

        def spelled(table: Mapping[str, Collection[str]]) -> dict[str, Names]:
            return {name: _distinct(table[name], full) if table[name] else () for name in table}

        self.supertypes, self.annotations = spelled(supertypes), spelled(annotations)
        self.inner_annotations = spelled(inner)
        self._subtypes = inverse(self.supertypes)
        self._ancestors: dict[str, Names] = {}

    @property
    def extended(self) -> Collection[str]:
        """The types that have a direct subtype in the project."""
        return self._subtypes.keys()

    def subtypes(self, name: str) -> Names:
        """The direct ones."""
        return self._subtypes.get(name, ())

    def ancestors(self, name: str) -> Names:
        """The nearest first, as far as the project names them: up to the first library types."""
        if name not in self._ancestors:
            above = reachable(name, lambda other: self.supertypes.get(other, ()))
            self._ancestors[name] = tuple(above)
        return self._ancestors[name]

    def descendants(self, name: str) -> list[str]:
        """The project's own, the nearest first, also those that reach it through the JDK."""
        jdk = {} if name in self.supertypes else self.jdk_descendants
        below = reachable(name, lambda other: (*self.subtypes(other), *jdk.get(other, ())))
        return [other for other in below if other in self.supertypes]

    @cached_property
    def jdk_descendants(self) -> dict[str, Names]:
        """For each type of the JDK, those below it that the project's classes extend directly."""
        from fcamine.model.jdk import jdk_ancestors

        return inverse(jdk_ancestors(sorted(self._subtypes.keys() - self.supertypes.keys())))


def library_names(written: Collection[str]) -> dict[str, str]:
    """Under a `*` import a library's type has only its own name. Other files may tell the rest.

    >>> library_names({"Entity", "jakarta.persistence.Entity", "Table"})
    {'Entity': 'jakarta.persistence.Entity'}
    """
    qualified = defaultdict(list)
    for name in written:
        if "." in name:
            qualified[simple_name(name)].append(name)
    return {own: full[0] for own, full in qualified.items() if own in written and len(full) == 1}


def inverse(table: Mapping[str, Iterable[str]]) -> dict[str, Names]:
    """
    >>> inverse({"A": ["X"], "B": ["X", "Y"]})
    {'X': ('A', 'B'), 'Y': ('B',)}
    """
    found = defaultdict(list)
    for name, others in table.items():
        for other in others:
            found[other].append(name)
    return {other: tuple(names) for other, names in found.items()}


def reachable(start: Node, neighbours: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """In breadth-first order, without the start. Broken source may inherit in a circle."""
    order, seen = [start], {start}
    for node in order:
        for other in neighbours(node):
            if other not in seen:
                seen.add(other)
                order.append(other)
    return order[1:]


def _distinct(names: Iterable[str], full: Mapping[str, str]) -> Names:
    """A hidden type leaves a blank."""
    return tuple(dict.fromkeys(full.get(name, name) for name in names if name not in ("", OBJECT)))
