"""Choose families: the one that a name means, a class's own, and those worth listing."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import filterfalse

from fcamine.families.index import MIN_MEMBERS, Families
from fcamine.model.words import split_name
from fcamine.recipes.model import ClassFamily, is_sizeable, is_usual
from fcamine.recipes.naming import NameRule, package_rule
from fcamine.recipes.registries import is_documentary
from fcamine.recipes.sites import Referrers, java_registry, referrers_of
from fcamine.runtime.budget import Deadline

_GENERAL_PURPOSE = "java.util."
"""To extend a collection or a function is a way to implement a class, whatever it is for."""
_NEARLY = 0.8
_MOST_TYPES = 64
"""A class is judged by its nearest supertypes, or the time would be cubic in their number."""
_PRIOR = 3
"""Likeness is averaged as if a family had this many more members that are like no other."""


class FamilyChooser:
    """Judges a class's families by how much the other members are like it."""

    def __init__(self, families: Families) -> None:
        self._families = families
        self._traits = cache(self._read_traits)
        self._counts = cache(self._count_traits)
        self._is_kind = cache(self._judge_kind)

    def family_for(self, name: str) -> str | None:
        """The family that a user means: the type's own if it heads one, else one that it is in."""
        families = self._families
        size = len(families.members(name))
        if name not in families.model.types or size >= MIN_MEMBERS:
            return name if size else None
        if size and (families.model.is_abstract(name) or families.kind(name) == "annotation"):
            return name
        return next(filter(self._is_kind, self.families_of(name)), name if size else None)

    def families_of(self, name: str) -> list[str]:
        """The families in which a class has a sibling, its own one first.

        That is the first in its declaration, supertypes before annotations, whose other members are
        nearly as much like it as those of any.
        """
        families = self._families
        likeness = {
            family: self._likeness(name, family)
            for family in families.types_of(name)[:_MOST_TYPES]
            if families.members(family) not in ((), (name,))
        }
        enough = _NEARLY * max((likeness[f] for f in likeness if self._is_kind(f)), default=0)
        return sorted(likeness, key=lambda f: (not self._is_kind(f), -min(likeness[f], enough)))

    def main_families(self, deadline: Deadline) -> list[str]:
        """Those that a good part of their members have as their own family, the largest first."""
        families = self._families
        own: dict[str, list[str]] = defaultdict(list)
        for name, type_ in families.model.types.items():
            deadline.check()
            if not type_.generated and not self._is_detail(name):
                for family in self.families_of(name)[:1]:
                    own[family].append(name)

        def is_main(family: str) -> bool:
            members = families.members(family)
            classes = set(own[family]).intersection(members)
            return is_sizeable(len(classes), len(members)) and self._is_kind(family)

        return _largest_first(families, list(filter(is_main, own)))

    def _is_detail(self, name: str) -> bool:
        """Whether it is nested in a member of some family, as a builder is in what it builds."""
        outer = self._families.model.types[name].component
        own = self._families.types_of(name)
        return outer != name and outer not in own and bool(self.families_of(outer))

    def _judge_kind(self, family: str) -> bool:
        """Whether a family is a kind of class that one adds, and not an ability or an option.

        A superclass of the project's is. Its interface is if most members share another trait, a
        package or a registry. An annotation or a library's type needs more: that most members are
        named after it, or share a trait that few other classes have.
        """
        model, members = self._families.model, self._families.members(family)
        counts, size = self._counts(family), len(members)
        shared = [t for t in counts if is_usual(counts[t], size) and t != ("family", family)]
        if family in model.types and self._families.kind(family) == "supertype":
            if shared or model.types[family].kind != "interface" or size < MIN_MEMBERS:
                return True
            is_in_one_place = package_rule([model.types[member] for member in members]) is not None
            return is_in_one_place or java_registry(referrers_of(model), members) is not None
        if family.startswith(_GENERAL_PURPOSE):
            return False
        own_words = {("ending", word) for word in split_name(family)}
        if family.startswith("java."):  # what else its subtypes share is then their real family
            return not own_words.isdisjoint(shared)
        telling = filterfalse(self._only_documents, shared)
        return any(t in own_words or is_usual(counts[t], self._extent(t)) for t in telling)

    def _only_documents(self, trait: tuple[str, str]) -> bool:
        kind, name = trait
        is_annotation = kind == "family" and self._families.kind(name) == "annotation"
        return is_annotation and is_documentary(self._families, name)

    def _extent(self, trait: tuple[str, str]) -> int:
        """How many classes of the project have a trait."""
        kind, value = trait
        return len(self._families.members(value)) if kind == "family" else self._endings[value]

    @cached_property
    def _endings(self) -> Counter[str]:
        return Counter(split_name(name)[-1] for name in self._families.model.types)

    def _likeness(self, name: str, family: str) -> float:
        """How many traits the class shares with another member, on average."""
        members, counts = self._families.members(family), self._counts(family)
        place = bisect_left(members, name)
        own = members[place : place + 1] == (name,)
        shared = sum(counts[trait] - own for trait in self._traits(name))
        return shared / (len(members) - own + _PRIOR)

    def _read_traits(self, name: str) -> set[tuple[str, str]]:
        return {
            *(("family", family) for family in self._families.types_of(name)[:_MOST_TYPES]),
            *(("ending", word) for word in split_name(name)[-1:]),
        }

    def _count_traits(self, family: str) -> Counter[tuple[str, str]]:
        return Counter(t for member in self._families.members(family) for t in self._traits(member))


def subfamilies(families: Families, family: str) -> list[str]:
    """The largest families inside a family, as far as they differ from it and from each other."""
    own = set(families.members(family))
    size = len(own)
    covered: set[str] = set()
    found = []
    inner = [
        name for name in families.hierarchy.descendants(family) if families.hierarchy.subtypes(name)
    ]
    for name in _largest_first(families, inner):
        members = families.members(name)
        new = set(members) - covered
        if (
            own.issuperset(members)
            and len(new) >= max(MIN_MEMBERS, size / 10)
            and 2 * len(new) > len(members)
        ):
            found.append(name)
            if len(members) < size - size // 10:  # one that holds nearly all hides no others
                covered |= new
    return found


def usual_base(families: Families, family: str) -> str:
    """The type that a new member extends: the commonest parent, unless none is typical.

    If a sub-family holds most members, the parent is chosen within that.
    """
    hierarchy, members = families.hierarchy, set(families.members(family))
    largest = subfamilies(families, family)[:1]
    top = next((name for name in largest if 2 * len(families.members(name)) > len(members)), family)
    bases = top, *hierarchy.jdk_descendants.get(top, ()), *hierarchy.descendants(top)
    children = {base: len(members.intersection(hierarchy.subtypes(base))) for base in bases}
    commonest = max(children, key=children.__getitem__)
    return commonest if is_sizeable(children[commonest], len(members)) else top


def describe(referrers: Referrers, family: str) -> ClassFamily:
    families = referrers.families
    members = families.members(family)
    site = java_registry(referrers, members)
    return ClassFamily(
        family, families.kind(family), len(members), NameRule(members, family).pattern, site
    )


def _largest_first(families: Families, names: Sequence[str]) -> list[str]:
    return sorted(names, key=lambda family: (-len(families.members(family)), family))
