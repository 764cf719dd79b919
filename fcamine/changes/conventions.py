"""The conventions that the old version kept, and that the new one breaks.

They are judged on the old version, so a change cannot excuse itself by breaking one further.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from functools import cached_property

from msgspec.structs import replace

from fcamine.changes.versions import Versions
from fcamine.families.index import families_in
from fcamine.families.traits import Trait
from fcamine.recipes.deviations import (
    Convention,
    find_conventions,
    find_partial_conventions,
    has_conventions,
    ranked,
)
from fcamine.recipes.model import Deviation
from fcamine.recipes.registries import Way, find_registries, is_clear_majority, other_ways
from fcamine.recipes.sites import Referrers

_DEPRECATED = "java.lang.Deprecated"

Search = Callable[[], Referrers]
"""Reads all of a version's other files, so it is called only if a change needs that."""


def broken_conventions(
    versions: Versions, newcomers: Set[str], dropped: Set[str], old: Search, new: Search
) -> tuple[Deviation, ...]:
    """Judge the types that `suspects.newcomers` and `suspects.no_longer_named` have found."""
    families = families_in(versions.old)
    names = {family for name in dropped for family in families.types_of(versions.before(name))}
    traits = defaultdict[str, set[Trait]](set)
    for name in newcomers:
        now = families_in(versions.new)
        # A nearer supertype needs no sub-family, since it has a family of its own.
        own = {trait for trait in now.traits_of(name) if trait.kind in ("suffix", "annotation")}
        for family in now.types_of(name):
            traits[versions.before(family)] |= own
    conventions = []
    for family in sorted(names | traits.keys()):
        if has_conventions(families, family):
            conventions += find_conventions(old(), family)
            conventions += find_partial_conventions(old(), family, sorted(traits[family]))
    if not conventions:
        return ()
    review = _Review(versions, old(), new(), (newcomers | dropped) - versions.doubtful)
    return ranked(deviation for each in conventions for deviation in review.breaches(each))


def _is_binding(convention: Convention) -> bool:
    """Many annotations have no effect, so a convention about one is allowed fewer exceptions."""
    return convention.is_kept(spare=0 if convention.way.kind == "annotation" else 1)


class _Review:
    def __init__(
        self, versions: Versions, old: Referrers, new: Referrers, suspects: Set[str]
    ) -> None:
        self.versions, self.old, self.new, self.suspects = versions, old, new, suspects

    def breaches(self, was: Convention) -> Iterator[Deviation]:
        """A member that did not conform before is an old fault, and no breach."""
        now = self._carried_over(was)
        is_in_force = 2 * len(now.conforming) > len(was.conforming)
        for member in sorted((self.suspects & set(now.members)) - now.conforming):
            earlier = self.versions.before(member)
            if earlier in was.conforming:
                # A sub-family is only looked for around a new member, and binds no old one.
                if not was.scope.trait and self._is_lost(member, was, now, is_in_force):
                    yield self._loss(member, was, now)
            elif (
                earlier not in was.members
                and is_in_force
                and _is_binding(was)
                and now.is_exception(member, was)
            ):
                yield now.deviation(member)

    def _carried_over(self, was: Convention) -> Convention:
        """The same convention in the new version, where another file may have taken it over."""
        family = self.versions.now(was.family)
        same = Convention(self.new, family, self._renamed(was.way), was.scope)
        if was.way.kind == "annotation" or is_clear_majority(same.conforming, same.members):
            return same
        known = set(map(self._renamed, find_registries(self.old, was.family, was.scope)))
        successors = (
            way for way in find_registries(self.new, family, was.scope) if way not in known
        )
        return next((Convention(self.new, family, way, was.scope) for way in successors), same)

    def _is_lost(self, member: str, was: Convention, now: Convention, is_in_force: bool) -> bool:
        """Whether it needed what it no longer has, and nothing has taken the place of that."""
        before = other_ways(self.old, self.versions.before(member), was.way)
        after = other_ways(self.new, member, now.way)
        gained = after - set(map(self._renamed, before))
        is_in_code = self.old.is_code(was.way.name)
        if not is_in_code:  # one more user in Java replaces no service file or annotation
            gained = {w for w in gained if w.kind == "creation" or not self.new.is_java(w.name)}
        if gained or _DEPRECATED in self.versions.new.hierarchy.annotations[member]:
            return False
        if was.way.kind == "annotation":
            return is_in_force and _is_binding(was)  # to take it from most ends the convention
        if not is_in_code:
            return True
        # A dispatch may give way to methods of the members, which other code goes on creating.
        is_created = any(way.kind == "creation" for way in after)
        return not is_created or (is_in_force and _is_binding(was))

    def _loss(self, member: str, was: Convention, now: Convention) -> Deviation:
        """The registry is shown as it is now, unless it names no member any more."""
        earlier, type_ = self.versions.before(member), self.versions.new.types[member]
        found = now.deviation(member) if now.conforming else was.deviation(earlier)
        found = replace(found, member=member, family=now.family, file=type_.file, line=type_.line)
        if now.way != self._renamed(was.way):  # its successor never named the member
            return found
        return replace(found, members=len(was.conforming), size=len(was.members), lost=True)

    def _renamed(self, way: Way) -> Way:
        return Way(way.kind, self._moved_files.get(way.name) or self.versions.now(way.name))

    @cached_property
    def _moved_files(self) -> dict[str, str]:
        return {
            was.file: now.file
            for was, now in self.versions.kept
            if was.file != now.file and was.component == was.name and now.component == now.name
        }
