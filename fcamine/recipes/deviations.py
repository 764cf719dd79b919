"""Members that are not registered, or lack an annotation, where nearly all others do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from posixpath import commonpath

from fcamine.families.index import Families
from fcamine.families.traits import is_directive
from fcamine.recipes.model import Deviation
from fcamine.recipes.sites import Referrers

MIN_CONFORMING = 4
_MOST_REGISTRIES = 5
"""If more files than this name nearly all members, they use the family and register nothing."""


def find_deviations(
    referrers: Referrers, names: Iterable[str], changed: Set[str] = frozenset()
) -> tuple[Deviation, ...]:
    """The exceptions of some families, those to the best-kept conventions first.

    A member that lacks the same thing in several families is reported once. The `changed` classes
    are judged by the others, so a change cannot excuse itself by breaking a convention further.
    """
    found = [
        deviation
        for family in names
        if has_conventions(referrers.families, family)
        for find in (_unregistered, _unannotated)
        for deviation in find(referrers, family, changed)
    ]
    found.sort(key=lambda d: (-d.members / (d.size + 1), -d.size, d))
    distinct: dict[tuple[str, str], Deviation] = {}
    for deviation in found:
        distinct.setdefault((deviation.member, deviation.expected), deviation)
    return tuple(distinct.values())


def has_conventions(families: Families, family: str) -> bool:
    """Whether a family is one kind of class, and large enough to have an exception."""
    members = families.members(family)
    if len(members) <= MIN_CONFORMING:
        return False
    # Neither a marker nor an annotation that only methods or fields bear says what a class is.
    return any(family in families.types_of(member) for member in members)


def is_lacking(referrers: Referrers, deviation: Deviation) -> bool:
    """Whether the member is of that family and lacks that, whatever the other members do."""
    member, families = deviation.member, referrers.families
    if member not in families.members(deviation.family):
        return False
    if deviation.kind == "unannotated":
        return deviation.expected not in _annotations(families, member)
    return referrers.registry(deviation.expected) not in map(
        referrers.registry, referrers.files(member)
    )


def _is_nearly_all(conforming: Collection[str], members: Sequence[str], changed: Set[str]) -> bool:
    """
    >>> _is_nearly_all("abcde", "abcdef", set()), _is_nearly_all("abcde", "abcdefg", set())
    (True, False)
    >>> _is_nearly_all("abcde", "abcdefg", {"g"})
    True
    """
    if len(conforming) < MIN_CONFORMING or 2 * len(conforming) <= len(members):
        return False
    return len(set(members).difference(conforming, changed)) <= 1 + len(members) // 10


def _unregistered(referrers: Referrers, family: str, changed: Set[str]) -> Iterator[Deviation]:
    families = referrers.families
    members = families.members(family)
    registries = [
        (parts, named)
        for parts in referrers.registries(referrers.named_in(members))
        if _is_nearly_all(named := set().union(*parts.values()), members, changed)
        if referrers.purpose(min(parts)) == "register"
    ]
    for parts, named in registries if len(registries) <= _MOST_REGISTRIES else ():
        for member in _others(referrers, members, named):
            home = referrers.home(member)
            file = max(sorted(parts), key=lambda part: len(commonpath([part, home])))
            if _could_name(referrers, file, member) and not _is_covered(families, member, named):
                type_, site = families.model.types[member], referrers.site(file, parts[file])
                counts, place = (len(named), len(members)), (type_.file, type_.line)
                yield Deviation(member, "unregistered", file, family, *counts, *place, site.line)


def _is_covered(families: Families, member: str, named: Set[str]) -> bool:
    """Whether it extends a registered member, in a registry that names no such subclass."""

    def extends_one(name: str) -> bool:
        return not named.isdisjoint(families.hierarchy.ancestors(name))

    return extends_one(member) and not any(map(extends_one, named))


def _could_name(referrers: Referrers, file: str, member: str) -> bool:
    """A file cannot register its own top-level class, or a private class of another file."""
    if referrers.home(member) == file:
        return referrers.families.model.types[member].component != member
    return "private" not in referrers.families.model.members[member].modifiers


def _unannotated(referrers: Referrers, family: str, changed: Set[str]) -> Iterator[Deviation]:
    families = referrers.families
    members = families.members(family)
    bearers = defaultdict(list)
    for member in members:
        for annotation in families.hierarchy.annotations[member]:
            bearers[annotation].append(member)
    for annotation, bearing in bearers.items():
        if annotation == family or is_directive(annotation):
            continue
        if _is_nearly_all(bearing, members, changed):
            for member in _others(referrers, members, bearing):
                if annotation not in _annotations(families, member):
                    type_ = families.model.types[member]
                    counts, place = (len(bearing), len(members)), (type_.file, type_.line)
                    yield Deviation(member, "unannotated", annotation, family, *counts, *place)


def _annotations(families: Families, member: str) -> set[str]:
    """Those on its methods and fields too."""
    return {*families.hierarchy.annotations[member], *families.hierarchy.inner_annotations[member]}


def _others(referrers: Referrers, members: Sequence[str], conforming: Iterable[str]) -> list[str]:
    """The members that do not conform, but for base classes, generated ones and those of tests."""
    return [
        member
        for member in sorted(set(members).difference(conforming))
        if not referrers.families.hierarchy.subtypes(member)
        and not referrers.families.model.types[member].generated
        and referrers.purpose(referrers.home(member)) != "tests"
    ]
