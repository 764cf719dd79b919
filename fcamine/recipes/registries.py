"""What a registry is: a service file, a table or a dispatch, without which a member does not work.

A file that only happens to name most members of a family is none.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from fcamine.facts.members import INITIALIZER
from fcamine.families.index import MIN_MEMBERS, Families
from fcamine.families.traits import is_directive
from fcamine.recipes.sites import Referrers

_MOST_REGISTRIES = 5
"""If more Java files than this name most members, they use the family and register nothing."""
_JDK = ("java.", "javax.")
_SIGNALS = ("Exception", "Error", "Throwable", "Event", "EventObject")
"""What is thrown or fired has a supertype whose name ends so."""


class Way(NamedTuple):
    """Something that may put a class to work."""

    kind: Literal["annotation", "file", "creation"]
    name: str = ""
    """The annotation, the file as `Referrers.registry` calls it, or the file that creates it."""


def find_registries(referrers: Referrers, family: str) -> list[Way]:
    """The family's service file, and the other files that register most of its members."""
    members = referrers.families.members(family)
    found = []
    for parts in referrers.registries(referrers.named_in(members)):
        file, named = min(parts), set().union(*parts.values())
        name = referrers.registry(file)
        if name == family or (
            is_most(named, members) and _registers(referrers, file, family, named)
        ):
            found.append(Way("file", name))
    in_java = [way for way in found if referrers.is_java(way.name)]
    users = in_java if len(in_java) > _MOST_REGISTRIES else ()
    return sorted(way for way in found if way not in users)


def is_most(some: Collection[str], members: Collection[str]) -> bool:
    """So few as make a family may have anything in common by chance, so it takes more."""
    return len(some) > MIN_MEMBERS and 2 * len(some) > len(members)


def is_of_jdk(families: Families, family: str) -> bool:
    """Classes of any purpose extend such a type, so only its service file speaks for them all."""
    is_library = family not in families.model.types and families.kind(family) == "supertype"
    return is_library and family.startswith(_JDK)


def follows(referrers: Referrers, member: str, way: Way) -> bool:
    """Whether a class is named in a file, or has an annotation, be it on a method or a field."""
    if way.kind == "file":
        return way.name in map(referrers.registry, referrers.files(member))
    hierarchy = referrers.families.hierarchy
    return way.name in (*hierarchy.annotations[member], *hierarchy.inner_annotations[member])


def other_ways(referrers: Referrers, member: str, apart_from: Way) -> set[Way]:
    """All else that may put a class to work."""
    model = referrers.families.model
    annotations = model.hierarchy.annotations[member]
    ways = {Way("annotation", a) for a in annotations if not _is_remark(referrers.families, a)}
    creations = model.relations.incoming(member, "instantiates")
    creators = {referrers.home(fact.source) for fact in creations}
    # A class that creates itself, as a singleton does, does so for whoever uses it.
    has_factory = any(fact.source == member for fact in creations)
    for file in referrers.files(member):
        way = Way("file", referrers.registry(file))
        if way != apart_from and referrers.purpose(file) == "register":
            ways.add(way)
            if file in creators or (has_factory and referrers.is_java(file)):
                ways.add(Way("creation", file))
    return ways - {apart_from}


def _is_remark(families: Families, annotation: str) -> bool:
    """One that puts a class to work is seldom on an interface, but `@NullMarked` is on any type."""

    def is_on_interfaces() -> bool:
        kinds = [families.model.types[name].kind for name in families.members(annotation)]
        return 10 * kinds.count("interface") > len(kinds)

    key = "is remark", annotation
    return is_directive(annotation) or families.model.derived(key, is_on_interfaces)


def _registers(referrers: Referrers, file: str, family: str, named: Collection[str]) -> bool:
    if referrers.purpose(file) != "register" or is_of_jdk(referrers.families, family):
        return False
    return not (referrers.is_java(file) and _uses_up(referrers, file, family, named))


def _uses_up(referrers: Referrers, file: str, family: str, named: Collection[str]) -> bool:
    """Whether a Java file has most of these members for its own ends, as to fire or catch them.

    A table or a dispatch creates them in one place, and a factory hands them out.
    """
    model = referrers.families.model
    creations = (fact for name in named for fact in model.relations.incoming(name, "instantiates"))
    creators = {fact.source for fact in creations if referrers.home(fact.source) == file}
    is_signal = any(
        name.endswith(_SIGNALS) for name in (family, *model.hierarchy.ancestors(family))
    )
    created, offered = set[str](), set[str]()
    for method in (method for name in creators for method in model.members[name].methods):
        made = set(method.instantiates).intersection(named)
        is_table = method.name == INITIALIZER or (not is_signal and 2 * len(made) > len(named))
        created |= made
        offered |= made if is_table else made.intersection(method.produces)
    return 2 * len(set(named if is_signal else created) - offered) > len(named)
