"""What the members of a family write: methods, annotations, supertypes and nested types."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from statistics import median_low

from msgspec.structs import replace

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Method
from fcamine.facts.names import simple_name
from fcamine.families.index import Families
from fcamine.families.traits import LANGUAGE_MARKERS
from fcamine.recipes.model import Habit, UsualMethod, is_sizeable, is_usual

Followers = dict[str, list[str]]
"""For each thing that most members have, the members that have it."""

_INCIDENTAL = frozenset(f"java.lang.{n}" for n in ("Override", "Deprecated", "SuppressWarnings"))
"""Annotations that are no advice for a new class, however many members bear them."""


class FamilyContents:
    """The conventions inside the members of one family."""

    def __init__(self, families: Families, family: str) -> None:
        self._families = families
        self._members, self._direct = families.members(family), families.direct(family)
        self._types = families.model.types
        hierarchy = families.hierarchy
        related = {
            family,
            *families.hierarchy.ancestors(family),
            *families.hierarchy.descendants(family),
        }
        self._nested: dict[str, dict[str, str]] = defaultdict(dict)
        for inner, outer in families.model.outers.items():
            self._nested[outer][simple_name(inner)] = inner
        self._declared = cache(self._read_methods)
        self.methods = usual(self._direct, self._declared)
        skipped = _INCIDENTAL | {family}
        self.annotations = self._usual(lambda name: set(hierarchy.annotations[name]) - skipped)
        self.supertypes = self._usual(lambda name: set(hierarchy.supertypes[name]) - related)
        if not self.supertypes and families.kind(family) == "annotation":
            self.supertypes = self._common_ancestor()
        self.nested = self._usual(lambda name: self._nested.get(name, ()))

    def usual_methods(self, example: str) -> tuple[UsualMethod, ...]:
        found = (self._method(name, writers, example) for name, writers in self.methods.items())
        return tuple(sorted(found, key=lambda m: (not m.overrides, -m.direct, m.name)))

    def habits(self, followers: Followers, example: str) -> tuple[Habit, ...]:
        return tuple(self._habit(name, classes, example) for name, classes in followers.items())

    def inner_annotation(self, family: str, example: str) -> Habit | None:
        inner = self._families.hierarchy.inner_annotations
        bearers = [name for name in self._members if family in inner[name]]
        if not is_usual(len(bearers), len(self._members)):
            return None
        shown = self._habit(family, bearers, example)
        methods = self._written(example if example in bearers else bearers[0])
        line = next((m.line for m in methods if family in m.annotations), shown.line)
        return replace(shown, line=line)

    def nested_types(self, example: str) -> tuple[Habit, ...]:
        found = []
        for name, outers in self.nested.items():
            inners = [self._nested[outer][name] for outer in outers]
            shown = self._types[self._nested[example].get(name, inners[0])]
            supertype = usual_supertype(self._families, inners)
            entry = self._habit(name, outers, example)
            found.append(replace(entry, file=shown.file, line=shown.line, supertype=supertype))
        return tuple(found)

    def _usual(self, traits: Callable[[str], Iterable[str]]) -> Followers:
        """What most members have, or most direct subtypes; with all classes of either that do."""
        wanted = list(usual(self._members, traits))
        wanted += [
            trait
            for trait, classes in usual(self._direct, traits).items()
            if is_sizeable(len(classes), len(self._members))
        ]
        either = sorted({*self._members, *self._direct})
        return {trait: [name for name in either if trait in traits(name)] for trait in wanted}

    def _common_ancestor(self) -> Followers:
        """The lowest type that most members extend, where their direct supertypes differ."""
        ancestors = self._families.hierarchy.ancestors
        common = usual(self._members, lambda name: set(ancestors(name)) - LANGUAGE_MARKERS)
        above = {ancestor for name in common for ancestor in ancestors(name)}
        return dict(islice((item for item in common.items() if item[0] not in above), 1))

    def _habit(self, name: str, classes: Sequence[str], example: str) -> Habit:
        shown = self._types[example if example in classes else classes[0]]
        members = set(classes).intersection(self._members)
        direct = set(classes).intersection(self._direct)
        return Habit(name, len(members), shown.file, shown.line, len(direct))

    def _read_methods(self, name: str) -> dict[str, Method]:
        """A class's methods by name. Of overloads, the first one that overrides is taken."""
        methods = sorted(self._written(name), key=lambda m: (_overrides(m), -m.line))
        return {method.name: method for method in methods}

    def _written(self, name: str) -> list[Method]:
        return list(filter(is_written, self._families.model.members[name].methods))

    def _method(self, name: str, writers: Sequence[str], example: str) -> UsualMethod:
        written = {writer: self._declared(writer)[name] for writer in writers}
        writer = example if name in self._declared(example) else writers[0]
        shown = self._declared(writer)[name]
        annotations = usual(writers, lambda writer: written[writer].annotations)
        return UsualMethod(
            name,
            overrides=2 * sum(map(_overrides, written.values())) >= len(writers),
            members=sum(name in self._declared(member) for member in self._members),
            direct=len(writers),
            overloads=median_low(sum(m.name == name for m in self._written(w)) for w in writers),
            parameters=shown.parameters,
            static="static" in shown.modifiers,
            annotations=tuple(a for a in annotations if a not in _INCIDENTAL),
            file=self._types[writer].file,
            line=shown.line,
        )


def usual(classes: Sequence[str], traits: Callable[[str], Iterable[str]]) -> Followers:
    """The traits that most of the classes have, the commonest first."""
    followers = defaultdict(list)
    for name in classes:
        for trait in traits(name):
            followers[trait].append(name)
    common = (item for item in followers.items() if is_usual(len(item[1]), len(classes)))
    return dict(sorted(common, key=lambda item: (-len(item[1]), item[0])))


def usual_supertype(families: Families, classes: Sequence[str]) -> str | None:
    """The direct supertype that most of the classes have, if there is one that tells anything."""
    common = usual(classes, lambda name: families.hierarchy.supertypes[name])
    return next((name for name in common if name not in LANGUAGE_MARKERS), None)


def is_written(method: Method) -> bool:
    """Whether it is a method that someone wrote for other classes to call."""
    is_hidden = "private" in method.modifiers or "generated" in method.modifiers
    return not is_hidden and method.name not in (CONSTRUCTOR, INITIALIZER)


def _overrides(method: Method) -> bool:
    return bool(method.overrides) or "override" in method.modifiers
