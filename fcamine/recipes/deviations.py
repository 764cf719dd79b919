"""Members that are not registered, or lack an annotation, where nearly all others do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import filterfalse
from posixpath import commonpath

from fcamine.families.index import MIN_MEMBERS, Families
from fcamine.families.traits import Trait, is_directive, label
from fcamine.model.hierarchy import inverse
from fcamine.recipes.model import Deviation, is_most
from fcamine.recipes.registries import (
    WHOLE_FAMILY,
    Scope,
    Way,
    find_local_registries,
    find_registries,
    find_subfamily_registries,
    follows,
    is_clear_majority,
    is_of_jdk,
    members_in,
    other_ways,
)
from fcamine.recipes.sites import Referrers


class Convention:
    """That a family's members, or those in a scope, are in a registry or bear an annotation."""

    def __init__(
        self, referrers: Referrers, family: str, way: Way, scope: Scope = WHOLE_FAMILY
    ) -> None:
        self.referrers, self.family, self.way, self.scope = referrers, family, way, scope
        self._model = referrers.families.model
        self.members = members_in(referrers, family, scope)
        self.conforming = frozenset(name for name in self.members if follows(referrers, name, way))

    @cached_property
    def exceptions(self) -> list[str]:
        """The members that do not conform, and have no reason not to."""
        others = (name for name in self.members if name not in self.conforming)
        return [name for name in others if self.is_exception(name, self)]

    def is_exception(self, member: str, precedent: "Convention") -> bool:
        """Whether a member that does not conform ought to.

        Whether it is enough to be created elsewhere is judged on `precedent`, which in a diff is
        the same convention in the old version.
        """
        excuses = (self._serves_instead(way, precedent) for way in self._ways[member])
        return self._must_conform(member) and not any(excuses)

    def is_kept(self, spare: int) -> bool:
        """Whether most conform, and at most a tenth plus `spare` fail to without a reason."""
        if not is_most(len(self.conforming), len(self.members)):
            return False
        return len({*self.exceptions, *self._omitted()}) <= spare + len(self.members) // 10

    def is_kept_by_nearly_all(self, changed: Set[str]) -> bool:
        """Stricter: even a member that has a reason counts against it, unless it is `changed`."""
        others = set(self.members) - self.conforming - changed
        is_usual = is_most(len(self.conforming), len(self.members))
        return is_usual and len(others) <= 1 + len(self.members) // 10

    def deviation(self, member: str) -> Deviation:
        type_ = self._model.types[member]
        rest = self.family, len(self.conforming), len(self.members), type_.file, type_.line
        if self.way.kind == "annotation":
            return Deviation(member, "unannotated", self.way.name, *rest)
        home = self.referrers.home(member)
        file = max(self._files, key=lambda part: len(commonpath([part, home])))
        line = self.referrers.site(file, self._files[file]).line
        folder, trait = self.scope
        subfamily = label(self._model, [trait]) if trait else ""
        return Deviation(
            member, "unregistered", file, *rest, line, folder=folder, subfamily=subfamily
        )

    def _omitted(self) -> Iterator[str]:
        """The members that a file of code does without, though a fuller registry has them too."""
        if not self.referrers.is_code(self.way.name):
            return
        for way, members in self._members_by_way.items():
            if way.kind == "file" and members > self.conforming:
                yield from filterfalse(self._is_named_by_interface, members - self.conforming)

    def _must_conform(self, member: str) -> bool:
        """Generated classes and tests need not, nor a base class unless most that do are bases."""
        home = self.referrers.home(member)
        if self._model.types[member].generated or self.referrers.purpose(home) == "tests":
            return False
        if self._model.hierarchy.subtypes(member) and not self._includes_bases:
            return False
        if self.way.kind == "annotation":
            return True
        excuses = self._extends_registered, self._is_named_by_interface, self._is_copy
        return self._is_in_reach(member) and not any(holds(member) for holds in excuses)

    def _is_in_reach(self, member: str) -> bool:
        """No file can name another's private class. Code may not see another module's classes."""
        type_ = self._model.types[member]
        if self.referrers.home(member) == self.way.name:
            return type_.component != member
        if "private" in self._model.members[member].modifiers:
            return False
        modules = {self._model.types[name].module for name in self.conforming}
        is_of_one_module = self.referrers.is_code(self.way.name) and len(modules) == 1
        return not is_of_one_module or type_.module in modules

    def _extends_registered(self, member: str) -> bool:
        """Whether it extends a registered member, in a registry that names no such subclass."""

        def extends_one(name: str) -> bool:
            return not self.conforming.isdisjoint(self._model.hierarchy.ancestors(name))

        return extends_one(member) and not any(map(extends_one, self.conforming))

    def _is_named_by_interface(self, member: str) -> bool:
        """Whether the registry names a supertype that no other class implements."""
        families = self.referrers.families
        own = (n for n in families.hierarchy.ancestors(member) if families.members(n) == (member,))
        return any(n in self._model.types and follows(self.referrers, n, self.way) for n in own)

    def _is_copy(self, member: str) -> bool:
        """A name stands for each copy of a class, such as that for a later version of Java."""
        qualified, _, root = member.partition("@")
        return bool(root) and any(name.partition("@")[0] == qualified for name in self.conforming)

    def _serves_instead(self, way: Way, precedent: "Convention") -> bool:
        """Whether members come in by that way in place of this one, and not by both."""
        members = self._members_by_way[way]
        if way.kind == "creation":
            return self._is_ad_hoc(way) and precedent._does_creation_suffice
        is_mere_user = self.referrers.is_java(way.name) and len(members) == 1
        return 2 * len(self.conforming & members) < len(members) and not is_mere_user

    def _is_ad_hoc(self, way: Way) -> bool:
        """Whether it is creation by a file that needs a few members, and not by another table."""
        in_both = self.conforming & self._members_by_way[way]
        return way.kind == "creation" and not is_clear_majority(in_both, self.conforming)

    @cached_property
    def _does_creation_suffice(self) -> bool:
        """Whether a member that is created ad hoc need not conform.

        It must if most that conform are created so too, as for a dispatch, unless two or more
        others already go without.
        """
        created = {name for name in self.members if any(map(self._is_ad_hoc, self._ways[name]))}
        only_created = list(filter(self._must_conform, created - self.conforming))
        return 2 * len(created & self.conforming) < len(self.conforming) or len(only_created) > 1

    @cached_property
    def _ways(self) -> dict[str, set[Way]]:
        return {name: other_ways(self.referrers, name, self.way) for name in self.members}

    @cached_property
    def _members_by_way(self) -> dict[Way, set[str]]:
        found = defaultdict(set)
        for name, ways in self._ways.items():
            for way in ways:
                found[way].add(name)
        return found

    @cached_property
    def _includes_bases(self) -> bool:
        bases = list(filter(self._model.hierarchy.subtypes, self.conforming))
        return is_clear_majority(bases, self.conforming)

    @cached_property
    def _files(self) -> Mapping[str, Sequence[str]]:
        """Those of the registry, with the members that each names."""
        named, registry = self.referrers.named_in(self.conforming), self.referrers.registry
        return {file: named[file] for file in sorted(named) if registry(file) == self.way.name}


def find_conventions(referrers: Referrers, family: str) -> list[Convention]:
    """One for each registry of a family, and for each annotation that most members bear."""
    families = referrers.families
    members, ways = families.members(family), find_registries(referrers, family)
    if not is_of_jdk(families, family):
        bearers = inverse({member: families.hierarchy.annotations[member] for member in members})
        usual = (name for name in bearers if is_clear_majority(bearers[name], members))
        ways += [Way("annotation", a) for a in usual if a != family and not is_directive(a)]
    return [Convention(referrers, family, way) for way in ways]


def find_partial_conventions(
    referrers: Referrers, family: str, traits: Iterable[Trait]
) -> list[Convention]:
    """One for each registry that speaks for a folder, or for the members with one of the traits."""
    found = (
        *find_local_registries(referrers, family),
        *find_subfamily_registries(referrers, family, traits),
    )
    return [Convention(referrers, family, way, scope) for way, scope in found]


def find_deviations(
    referrers: Referrers, names: Iterable[str], changed: Set[str] = frozenset()
) -> tuple[Deviation, ...]:
    """The exceptions of some families. The `changed` classes are judged by the others."""
    return ranked(
        convention.deviation(member)
        for family in names
        if has_conventions(referrers.families, family)
        for convention in find_conventions(referrers, family)
        if convention.is_kept_by_nearly_all(changed)
        for member in convention.exceptions
    )


def ranked(deviations: Iterable[Deviation]) -> tuple[Deviation, ...]:
    """Those to the best-kept conventions first, and once if they hold in several families."""
    distinct: dict[tuple[str, str], Deviation] = {}
    for each in sorted(
        deviations, key=lambda d: (-d.members / (d.size + 1), -d.size, d.subfamily, d)
    ):
        distinct.setdefault((each.member, each.expected), each)
    return tuple(distinct.values())


def is_lacking(referrers: Referrers, deviation: Deviation) -> bool:
    """Whether the member is of that family and lacks that, whatever the other members do."""
    if deviation.member not in referrers.families.members(deviation.family):
        return False
    if deviation.kind == "unannotated":
        return not follows(referrers, deviation.member, Way("annotation", deviation.expected))
    registry = Way("file", referrers.registry(deviation.expected))
    return not follows(referrers, deviation.member, registry)


def has_conventions(families: Families, family: str) -> bool:
    """Whether a family is one kind of class, and large enough to have a convention."""
    members = families.members(family)
    # Neither a marker nor an annotation that only methods or fields bear says what a class is.
    return len(members) >= MIN_MEMBERS and any(family in families.types_of(m) for m in members)
