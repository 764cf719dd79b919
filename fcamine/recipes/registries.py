"""What a registry is: a service file, a table or a dispatch, without which a member does not work.

A file that only happens to name most members of a family is none.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from fcamine.facts.members import INITIALIZER
from fcamine.facts.names import simple_name
from fcamine.families.index import MIN_MEMBERS, Families
from fcamine.families.traits import Trait, is_directive
from fcamine.recipes.sites import Referrers

_MOST_REGISTRIES = 5
"""If more files of code than this name most members, they use the family and register nothing."""
_JDK = ("java.", "javax.")
_THROWN_OR_FIRED = ("Exception", "Error", "Throwable", "Event", "EventObject")
"""The endings of the supertypes of such classes."""
_CHECKERS = (
    "org.jspecify.", "org.checkerframework.", "org.jetbrains.annotations.", "org.apiguardian.",
    "com.google.errorprone.annotations.", "com.google.common.annotations.",
    "edu.umd.cs.findbugs.annotations.", "net.jcip.annotations.", "javax.annotation.concurrent.",
)  # fmt: skip
"""Their annotations are for static analysis and for readers."""
_MESSAGES = re.compile(r"[mM]essages(_\w+)?\.properties$")
"""A bundle of texts has keys that start with the names of classes."""
_SPRING_WEB = "org.springframework.web.bind.annotation."


class Way(NamedTuple):
    """A way in which a class may come into use at run time."""

    kind: Literal["annotation", "file", "own file", "creation"]
    name: str = ""
    """By kind: the annotation that the class bears; the file that names it, as `Referrers.registry`
    calls that; the suffix of a file that is named after it; or the file that creates it."""


class Scope(NamedTuple):
    """The members of a family that a registry speaks for."""

    folder: str = ""
    """They lie in it or below it. It ends in a slash, or is empty for the whole project."""
    trait: Trait | None = None


WHOLE_FAMILY = Scope()


def find_registries(referrers: Referrers, family: str, scope: Scope = WHOLE_FAMILY) -> list[Way]:
    """The family's service file, and the other files that register most of its members."""
    members = members_in(referrers, family, scope)
    found = []
    for parts in referrers.registries(referrers.named_in(members)):
        file, named = min(parts), set().union(*parts.values())
        name = referrers.registry(file)
        if name == family or (
            is_clear_majority(named, members) and _registers(referrers, file, family, named)
        ):
            found.append(Way("file", name))
    in_code = [way for way in found if referrers.is_code(way.name)]
    users = in_code if len(in_code) > _MOST_REGISTRIES else ()
    return sorted(way for way in found if way not in users)


def find_local_registries(referrers: Referrers, family: str) -> Iterator[tuple[Way, Scope]]:
    """The Java files that register one folder's share of a family, as a dialect does its types.

    That is the folder of the members that a file names, or else the file's own source root.
    """
    members = referrers.families.members(family)
    files = defaultdict(set)
    for file, named in referrers.named_in(members).items():
        if (
            referrers.is_java(file)
            and len(named) > MIN_MEMBERS
            and not is_clear_majority(named, members)
        ):
            usual = _usual_folder([referrers.home(name) for name in named])
            files[usual or referrers.source_root(file)].add(file)
    for folder in sorted(files.keys() - {""}):
        scope = Scope(folder)
        inside = members_in(referrers, family, scope)
        for way in find_registries(referrers, family, scope):
            if way.name in files[folder] and _is_more_than_user(referrers, inside, way):
                yield way, scope


def find_subfamily_registries(
    referrers: Referrers, family: str, traits: Iterable[Trait]
) -> Iterator[tuple[Way, Scope]]:
    """The files that register nine tenths of the members with one of these traits."""
    size = len(referrers.families.members(family))
    for scope in (Scope(trait=trait) for trait in traits):
        inside = members_in(referrers, family, scope)
        if not MIN_MEMBERS < len(inside) < size:
            continue
        for way in find_registries(referrers, family, scope):
            named = sum(follows(referrers, name, way) for name in inside)
            if 10 * named >= 9 * len(inside) and _is_more_than_user(referrers, inside, way):
                yield way, scope


def members_in(referrers: Referrers, family: str, scope: Scope) -> list[str]:
    families = referrers.families
    found = [n for n in families.members(family) if referrers.home(n).startswith(scope.folder)]
    return sorted(set(found).intersection(families.having(scope.trait))) if scope.trait else found


def is_clear_majority(some: Collection[str], members: Collection[str]) -> bool:
    """Stricter than `is_most`: the smallest family may have anything in common by chance."""
    return len(some) > MIN_MEMBERS and 2 * len(some) > len(members)


def is_of_jdk(families: Families, family: str) -> bool:
    """Classes of any purpose extend such a type, so only its service file is their registry."""
    is_library = family not in families.model.types and families.kind(family) == "supertype"
    return is_library and family.startswith(_JDK)


def follows(referrers: Referrers, member: str, way: Way) -> bool:
    """Whether a class is named in a file, or has an annotation, be it on a method or a field."""
    if way.kind == "file":
        return way.name in map(referrers.registry, referrers.files(member))
    hierarchy = referrers.families.hierarchy
    borne = *hierarchy.annotations[member], *hierarchy.inner_annotations[member]
    if way.name == f"{_SPRING_WEB}RequestMapping":  # `@GetMapping` and the like are short for it
        return any(name.startswith(_SPRING_WEB) and name.endswith("Mapping") for name in borne)
    return way.name in borne


def other_ways(referrers: Referrers, member: str, apart_from: Way) -> set[Way]:
    """All other ways in which a class may come into use."""
    model = referrers.families.model
    annotations = model.hierarchy.annotations[member]
    ways = {Way("annotation", a) for a in annotations if not is_documentary(referrers.families, a)}
    creations = model.relations.incoming(member, "instantiates")
    creators = {referrers.home(fact.source) for fact in creations}
    # A class that creates itself, as a singleton does, does so for whoever uses it.
    has_factory = any(fact.source == member for fact in creations)
    for file in referrers.files(member):
        way = Way("file", referrers.registry(file))
        if way != apart_from and _may_register(referrers, file):
            stem, _, ending = way.name.partition(".")
            is_own = stem == simple_name(member) and not referrers.is_java(file)
            ways.add(Way("own file", ending) if is_own else way)
            if file in creators or (has_factory and referrers.is_java(file)):
                ways.add(Way("creation", file))
    return ways - {apart_from}


def _is_more_than_user(referrers: Referrers, members: Collection[str], way: Way) -> bool:
    """Whether a file does more for most of these members than use them.

    With few members, many files name most. One that registers a member creates it, lists it
    without using it while other code creates it, or is its only way into use.
    """
    if not referrers.is_java(way.name):
        return True
    incoming = referrers.families.model.relations.incoming

    def files(name: str, *relations: str) -> set[str]:
        return {referrers.home(f.source) for each in relations for f in incoming(name, each)}

    def is_served(name: str) -> bool:
        creators = files(name, "instantiates")
        is_listed = bool(creators) and way.name not in files(name, "calls", "forwards", "has")
        return way.name in creators or is_listed or not other_ways(referrers, name, way)

    return is_clear_majority(
        [n for n in members if follows(referrers, n, way) and is_served(n)], members
    )


def _usual_folder(files: Collection[str]) -> str:
    """The deepest that holds nine tenths of the files.

    >>> _usual_folder(["a/b/C.java", "a/b/c/D.java"]), _usual_folder(["a/C.java", "b/D.java"])
    ('a/b/', '')
    """
    held = Counter(f"{folder}/" for file in files for folder in PurePosixPath(file).parents[:-1])
    return max((each for each in held if 10 * held[each] >= 9 * len(files)), key=len, default="")


def is_documentary(families: Families, annotation: str) -> bool:
    """Whether it has no effect at run time. One that has is seldom on an interface."""

    def is_on_interfaces() -> bool:
        kinds = [families.model.types[name].kind for name in families.members(annotation)]
        return 10 * kinds.count("interface") > len(kinds)

    if is_directive(annotation) or annotation.startswith(_CHECKERS):
        return True
    return families.model.derived(("is documentary", annotation), is_on_interfaces)


def _may_register(referrers: Referrers, file: str) -> bool:
    is_optional = referrers.is_for_native_image(file) or _MESSAGES.search(file)
    return referrers.purpose(file) == "register" and not is_optional


def _registers(referrers: Referrers, file: str, family: str, named: Collection[str]) -> bool:
    if not _may_register(referrers, file) or is_of_jdk(referrers.families, family):
        return False
    return not (referrers.is_code(file) and _only_uses(referrers, file, family, named))


def _only_uses(referrers: Referrers, file: str, family: str, named: Collection[str]) -> bool:
    """Whether code needs most of these members only for itself, as to fire or catch them.

    A registry offers them to others: it returns them, or creates them in a static initializer or in
    one method and its overloads.
    """
    model = referrers.families.model
    creations = (fact for name in named for fact in model.relations.incoming(name, "instantiates"))
    creators = {fact.source for fact in creations if referrers.home(fact.source) == file}
    is_thrown_or_fired = any(
        name.endswith(_THROWN_OR_FIRED) for name in (family, *model.hierarchy.ancestors(family))
    )
    offered = set[str]()
    made_by = defaultdict[str, set[str]](set)
    for method in (method for name in creators for method in model.members[name].methods):
        made = set(method.instantiates).intersection(named)
        made_by[method.name] |= made
        offered |= made.intersection(method.produces)
    for name, made in made_by.items():
        if name == INITIALIZER or (not is_thrown_or_fired and 2 * len(made) > len(named)):
            offered |= made
    needed = set(named) if is_thrown_or_fired else set[str]().union(*made_by.values())
    return 2 * len(needed - offered) > len(named)
