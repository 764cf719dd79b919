"""The classes that are in Java in one version, and in a language that is not read in the other."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from fcamine.changes.model import Conversion
from fcamine.facts.model import Fact, Facts, Type
from fcamine.facts.names import simple_name
from fcamine.model.index import Model
from fcamine.runtime.memo import Memo
from fcamine.sources.contents import declared_classes, declared_package
from fcamine.sources.files import JAVA, SourceFile, language_of, read_ascii

_JVM_NAME = re.compile(rb'@file\s*:\s*JvmName\s*\(\s*"(\w+)"')
_FROM_CALLS = ("calls", "forwards", "uses")

Classes = Mapping[tuple[str, str], SourceFile]
"""The file of each class, by its package and simple name."""


def find_conversions(
    old: Facts, new: Facts, old_unread: Sequence[SourceFile], new_unread: Sequence[SourceFile]
) -> tuple[Conversion, ...]:
    """The top-level types that left Java as another language gained their name, or the reverse."""
    gone, came = _only_in(old, new), _only_in(new, old)
    if not (gone or came):
        return ()
    before, after = _classes(old_unread, new_unread), _classes(new_unread, old_unread)
    from_java = (
        Conversion(type_, JAVA, language_of(after[key].name), after[key].path)
        for type_ in gone
        if (key := _key(type_)) in after and key not in before
    )
    to_java = (
        Conversion(type_, language_of(before[key].name), JAVA, before[key].path)
        for type_ in came
        if (key := _key(type_)) in before and key not in after
    )
    return (*from_java, *to_java)


def converted_types(model: Model, conversions: Iterable[Conversion]) -> frozenset[str]:
    """Those that a version has in Java, with their member types."""
    components = {each.type.name for each in conversions}
    return frozenset(name for name, type_ in model.types.items() if type_.component in components)


def obscured(model: Model, own: Sequence[Fact], converted: Collection[str]) -> set[Fact]:
    """Of the relations that only one version has, those that the other could not have shown.

    These are the relations of converted types, and calls on what such a type hands out.
    """
    used = Memo[str, set[str]](lambda name: {f.target for f in model.relations.outgoing(name)})
    called = defaultdict(set)
    for fact in own:
        if fact.relation == "calls":
            called[fact.source].add(fact.target)
    pairs = set()
    for source, targets in called.items():
        givers = [name for name in used[source] if name in converted]
        for giver in givers:  # grows, for a chain of calls
            handed_out = targets & used[giver]
            targets.difference_update(handed_out)
            givers += handed_out
            pairs |= {(source, target) for target in handed_out}
    return {
        fact
        for fact in own
        if fact.source in converted
        or fact.target in converted
        or (fact.relation in _FROM_CALLS and (fact.source, fact.target) in pairs)
    }


def _only_in(ours: Facts, theirs: Facts) -> list[Type]:
    return [t for name, t in ours.types.items() if name == t.component and name not in theirs.types]


def _key(type_: Type) -> tuple[str, str]:
    return type_.package, simple_name(type_.name)


def _classes(ours: Sequence[SourceFile], theirs: Sequence[SourceFile]) -> Classes:
    """Those in the files that differ between the versions."""
    known = {(file.path, file.stamp) for file in theirs}
    classes: dict[tuple[str, str], SourceFile] = {}
    for file in (each for each in ours if (each.path, each.stamp) not in known):
        data = read_ascii(file)
        package = declared_package(data)
        # Static methods become the functions at the top of a file, which is named for their class.
        names = {file.stem, *map(bytes.decode, _JVM_NAME.findall(data)), *declared_classes(data)}
        classes |= {(package, name): file for name in names}
    return classes
