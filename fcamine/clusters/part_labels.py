"""Label a subsystem as a person would: by its modules, its packages, or the classes in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from fcamine.clusters.components import Components, Indices
from fcamine.clusters.part_tree import part_id
from fcamine.facts.names import simple_name
from fcamine.facts.places import (
    CLASS,
    DEFAULT_PACKAGE,
    FOLDER,
    PACKAGE,
    Address,
    Step,
    enclosing_packages,
    first_difference,
    module_name,
    short_packages,
)
from fcamine.model.words import keywords
from fcamine.runtime.english import listed


class PartLabels:
    """Labels the parts of one project, and never gives two of them the same label."""

    def __init__(self, components: Components) -> None:
        self._components = components
        self._short = short_packages(components.packages)
        self._sizes = Counter(
            a[:length] for a in components.addresses for length in range(len(a) + 1)
        )
        self._modules: dict[str, set[str]] = defaultdict(set)
        for module, package in set(zip(components.modules, components.packages, strict=True)):
            for outer in enclosing_packages(package):
                self._modules[outer].add(module)
        self._owners: dict[str, int] = {}

    def label(self, part: int, rows: Indices, key_class: str) -> str:
        label = self._describe([self._components.addresses[row] for row in rows], key_class)
        options = (
            label,
            f"{label} ({simple_name(key_class)})",
            f"{label} ({key_class})",
            f"{label} ({part_id(part)})",
        )
        return next(each for each in options if self._owners.setdefault(each, part) == part)

    def _describe(self, addresses: Sequence[Address], key_class: str) -> str:
        level = first_difference(addresses)
        above = addresses[0][:level]
        if self._sizes[above] == len(addresses):
            return self._name(above, marks_alone=True)
        if addresses[0][level][0] == CLASS:
            names = [address[level][1] for address in addresses]
            return f"{_kind(names, key_class)} in {self._name(above)}"
        first, *others = self._held_whole(addresses, level)
        if len(others) > 2 and 4 * len(addresses) > 3 * self._sizes[above]:
            return f"most of {self._name(above)}"
        # The first name says where its siblings are.
        rest = (
            self._own_name(first[:-1], place[-1]) if place[:-1] == first[:-1] else self._name(place)
            for place in others
        )
        return _shortened([self._name(first), *rest])

    def _held_whole(self, addresses: Sequence[Address], level: int) -> list[Address]:
        """The outermost folders, modules or packages that hold only these, the largest first."""
        held = Counter(a[:end] for a in addresses for end in range(level, len(a)))
        whole = {place for place, count in held.items() if count == self._sizes[place]}
        return [p for p, _ in held.most_common() if p in whole and p[:-1] not in whole]

    def _own_name(self, above: Address, step: Step) -> str:
        if step[0] == FOLDER:
            return step[1] or module_name(_joined(above, FOLDER))
        return step[1] or self._short[_joined(above, PACKAGE)].rpartition(".")[2]

    def _name(self, place: Address, marks_alone: bool = False) -> str:
        """Of a module or package. With `marks_alone`, one without its subpackages says so."""
        size = self._sizes[place]
        if size == len(self._components.names) and not _joined(place, PACKAGE):
            return "the project"
        module, package = _joined(place, FOLDER), _joined(place, PACKAGE)
        if self._components.modules[0] and self._sizes[_module_of(place)] == size:
            return module_name(module)
        if place[-1][0] == CLASS and self._sizes[place[:-1]] > 1:
            return simple_name(place[-1][1])
        with_those_below = place[: place.index((PACKAGE, ""))] if (PACKAGE, "") in place else place
        name = self._short.get(package, DEFAULT_PACKAGE)
        if marks_alone and self._sizes[with_those_below] > size:
            name += " alone"
        if module and len(self._modules[package]) > 1:
            return f"{module_name(module)}: {name}"
        return name


def _joined(place: Address, kind: int) -> str:
    return ("/" if kind == FOLDER else ".").join(name for k, name in place if k == kind and name)


def _module_of(place: Address) -> Address:
    return tuple(step for step in place if step[0] == FOLDER)


def _kind(names: Sequence[str], key_class: str) -> str:
    """Some of the classes of a package: by a word that most of their names have, or by one."""
    words = Counter(word for name in names for word in reversed(keywords(name)))
    for word, count in words.most_common(1):
        if count > 2 and 2 * count > len(names):
            return f"{word} classes"
    ordered = [simple_name(name) for name in dict.fromkeys((key_class, *names))]
    return _shortened(ordered, named=1)


def _shortened(names: list[str], named: int = 2) -> str:
    """
    >>> _shortened(["a", "b", "c"]), _shortened(["a", "b", "c", "d"])
    ('a, b and c', 'a, b and 2 more')
    """
    if len(names) > named + 1:
        names = [*names[:named], f"{len(names) - named:,} more"]
    return listed(names)
