"""The top-level parts of a project as its authors laid them out, and which depend on which."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fcamine.facts.model import Coverage, Facts, Type, Unread
from fcamine.facts.places import module_name, short_packages
from fcamine.model.index import Model
from fcamine.model.partitions import Partition
from fcamine.model.words import keywords

_DOMINANT = 0.85
"""A build module with more than this share of the classes says nothing of how they are divided."""
_FEW = 4
"""While there are only so many parts, smaller packages are opened too."""


class Usage(Struct, frozen=True, gc=False):
    """How many dependencies, of one top-level class on another, lead to a module."""

    name: str
    count: int


class Module(Struct, frozen=True, gc=False):
    """A build module or, in a project that has just one, a package with those below it.

    >>> import fcamine
    >>> core = fcamine.overview(fcamine.load("docs/example")).modules[0]
    >>> core.name, core.kind, core.classes
    ('kiln.core', 'package', 6)
    """

    name: str
    """The module's folder, or the qualified name of the package."""
    label: str
    """Its shortest telling name."""
    kind: str
    """`module` or `package`."""
    classes: int
    """Its top-level types."""
    generated: int
    """How many of them a tool wrote."""
    endings: tuple[str, ...]
    """Up to three words that most of their names end in, such as `Controller`; or none."""
    uses: tuple[Usage, ...]
    """All the others that it depends on, the most used first."""
    unread: tuple[Unread, ...] = ()
    """Its production code in other languages, which is in none of these numbers."""

    @property
    def unread_files(self) -> int:
        return sum(root.files for root in self.unread)


def modules(model: Model) -> tuple[Module, ...]:
    """The parts with the most hand-written classes first."""
    kind, part_of = module_of(model.facts)
    partition = Partition(model, part_of)
    names = list(partition.members)
    labels = _short_folders(names) if kind == "module" else short_packages(names)
    uses = defaultdict(list)
    for (source, target), count in partition.dependencies.items():
        uses[source].append(Usage(target, count))

    def module(name: str) -> Module:
        own = [model.types[member] for member in partition.members[name]]
        return Module(
            name,
            labels[name],
            kind,
            classes=len(own),
            generated=sum(type_.generated for type_ in own),
            endings=_endings(own),
            uses=tuple(sorted(uses[name], key=lambda used: (-used.count, used.name))),
        )

    return tuple(sorted(map(module, names), key=lambda m: (m.generated - m.classes, m.name)))


def with_unread(found: Sequence[Module], coverage: Coverage | None) -> tuple[Module, ...]:
    """A file in another language counts as a class does, for a build module's place in order."""
    roots = defaultdict(list)
    for root in coverage.unread if coverage else ():
        if not root.reason:
            roots[module_name(f"/{root.path}/".partition("/src/")[0].strip("/"))].append(root)
    whole = (replace(m, unread=tuple(roots[m.name])) if m.kind == "module" else m for m in found)
    return tuple(sorted(whole, key=lambda m: m.generated - m.classes - m.unread_files))


def module_of(facts: Facts) -> tuple[str, dict[str, str]]:
    """The kind of the parts, and the name of the part of each top-level type."""
    types = [type_ for name, type_ in facts.types.items() if type_.component == name]
    sizes = Counter(type_.module for type_ in types)
    if max(sizes.values(), default=0) <= _DOMINANT * len(types):
        return "module", {type_.name: module_name(type_.module) for type_ in types}
    return "package", _top_packages(types)


def _endings(types: Sequence[Type]) -> tuple[str, ...]:
    last = Counter(word for type_ in types for word in keywords(type_.name)[-1:])
    usual = {word: count for word, count in last.most_common(3) if count > 3}
    return tuple(usual) if 2 * sum(usual.values()) > len(types) else ()


def _top_packages(types: Sequence[Type]) -> dict[str, str]:
    """Each type's top-level package: a package is opened while it holds most of the project."""
    steps = {type_.name: type_.package.split(".") for type_ in types}
    depth = dict.fromkeys(steps, 1)
    while True:
        part_of = {name: ".".join(steps[name][: depth[name]]) for name in steps}
        divisible = Counter(part_of[name] for name in steps if depth[name] < len(steps[name]))
        share = 1 / 2 if len(set(part_of.values())) > _FEW else 1 / _FEW
        opened = {part for part, size in divisible.items() if size > share * len(types)}
        # A package that only holds one other, as `org` does, is no part of its own.
        below = defaultdict(set)
        for name, part in part_of.items():
            below[part].add(tuple(steps[name][: depth[name] + 1]))
        opened |= {part for part in divisible if len(below[part]) == 1}
        if not opened:
            return part_of
        for name, part in part_of.items():
            if part in opened:
                depth[name] += 1


def _short_folders(folders: Sequence[str]) -> dict[str, str]:
    """A long path is cut to its last folder, if no other module ends in that."""
    last = Counter(folder.rpartition("/")[2] for folder in folders)
    return {
        folder: own if last[own := folder.rpartition("/")[2]] == 1 and len(folder) > 24 else folder
        for folder in folders
    }
