"""What the members of a family write: annotations, supertypes and nested types."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from fcamine.facts.model import Type
from fcamine.facts.names import simple_name
from fcamine.families.index import Families
from fcamine.families.traits import LANGUAGE_MARKERS
from fcamine.recipes.model import Habit, is_sizeable, is_usual

Trait = TypeVar("Trait", str, tuple[str, ...])
Followers = dict[str, list[str]]
"""For each thing that most members have, the members that have it."""

_INCIDENTAL = (
    "java.lang.Override", "java.lang.Deprecated", "java.lang.SuppressWarnings", "lombok.extern.",
)  # fmt: skip
_NEARLY = 0.9
"""A lower supertype is taken if it covers this share of what the commonest one covers."""


class FamilyContents:
    """The conventions inside the members of one family."""

    def __init__(self, families: Families, family: str) -> None:
        self._families = families
        self._members, self._direct = families.members(family), families.direct(family)
        self._types = families.model.types
        hierarchy = families.hierarchy
        related = {family, *hierarchy.ancestors(family), *hierarchy.descendants(family)}
        self._nested: dict[str, dict[str, str]] = defaultdict(dict)
        for inner, outer in families.model.outers.items():
            self._nested[outer][simple_name(inner)] = inner
        self.annotations = self._usual(
            lambda name: advisable(hierarchy.annotations[name]) - {family}
        )
        self.supertypes = self._usual(lambda name: set(hierarchy.supertypes[name]) - related)
        if not self.supertypes and families.kind(family) == "annotation":
            self.supertypes = self._common_ancestor()
        self.nested = self._usual(lambda name: self._nested.get(name, ()))

    def habits(self, followers: Followers, example: str) -> tuple[Habit, ...]:
        return tuple(self._habit(name, classes, example) for name, classes in followers.items())

    def inner_annotation(self, family: str, example: str) -> Habit | None:
        inner = self._families.hierarchy.inner_annotations
        bearers = [name for name in self._members if family in inner[name]]
        if not is_usual(len(bearers), len(self._members)):
            return None
        shown = self._habit(family, bearers, example)
        bearer = example if example in bearers else bearers[0]
        methods = self._families.model.members[bearer].methods
        line = next((m.line for m in methods if family in m.annotations), shown.line)
        return replace(shown, line=line)

    def nested_types(self, example: str) -> tuple[Habit, ...]:
        found = []
        for name, outers in self.nested.items():
            inners = {outer: self._nested[outer][name] for outer in outers}
            supertype, inners = of_one_supertype(self._families, inners, len(self._members))
            shown = self._types[inners.get(example) or inners[min(inners)]]
            entry = self._habit(name, sorted(inners), example)
            found.append(replace(entry, file=shown.file, line=shown.line, supertype=supertype))
        return tuple(found)

    def _usual(self, traits: Callable[[str], Iterable[str]]) -> Followers:
        """The traits of most members or of most direct subtypes, each with all that have it."""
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


def usual(
    classes: Sequence[str], traits: Callable[[str], Iterable[Trait]]
) -> dict[Trait, list[str]]:
    """The traits that most of the classes have, the commonest first."""
    followers = defaultdict(list)
    for name in classes:
        for trait in traits(name):
            followers[trait].append(name)
    common = (item for item in followers.items() if is_usual(len(item[1]), len(classes)))
    return dict(sorted(common, key=lambda item: (-len(item[1]), item[0])))


def habit_of(name: str, types: Sequence[Type], example: str) -> Habit:
    """Something that is true of these types, shown in the example if it is one of them."""
    shown = next((type_ for type_ in types if type_.name == example), types[0])
    return Habit(name, len(types), shown.file, shown.line)


def advisable(annotations: Iterable[str]) -> set[str]:
    """Some annotations are no advice for a new class, however many members bear them."""
    return {name for name in annotations if not name.startswith(_INCIDENTAL)}


def of_one_supertype(
    families: Families, classes: Mapping[str, str], size: int
) -> tuple[str | None, dict[str, str]]:
    """The lowest supertype of nearly all these classes, and those that have it.

    `classes` has one for each of some members of a family of `size`. If no supertype covers most
    of that family, the result is None and all of them.
    """
    ancestors = families.hierarchy.ancestors
    common = usual(list(classes), lambda key: set(ancestors(classes[key])) - LANGUAGE_MARKERS)
    most = max(map(len, common.values()), default=0)
    fit = [
        name
        for name, keys in common.items()
        if len(keys) >= _NEARLY * most and (len(keys) == len(classes) or is_usual(len(keys), size))
    ]
    above = {ancestor for name in fit for ancestor in ancestors(name)}
    lowest = [name for name in fit if name not in above]
    if not lowest:
        return None, dict(classes)
    # Of unrelated ones, a superclass says more than an interface, and it is written first.
    first = ancestors(classes[common[lowest[0]][0]])
    best = min(lowest, key=lambda name: first.index(name) if name in first else len(first))
    return best, {key: classes[key] for key in common[best]}
