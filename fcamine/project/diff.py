"""What changed in the design between two versions of a project."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar, Unpack

from fcamine import changes, recipes, structures
from fcamine.changes import noticeable, suspects
from fcamine.changes.conversions import find_conversions
from fcamine.changes.dependencies import levels
from fcamine.changes.members import member_changes
from fcamine.changes.model import (
    ClusterChange,
    Dependencies,
    DesignChange,
    Diff,
    Leftover,
    MemberChange,
    Omission,
    RouteChange,
    Shift,
)
from fcamine.changes.patterns import pattern_changes, search_cost, unmatched
from fcamine.changes.versions import Versions
from fcamine.clusters.model import Cluster
from fcamine.errors import InputError, LimitError
from fcamine.facts.detail import Detail, detail_of
from fcamine.facts.model import STRUCTURAL
from fcamine.patterns.model import Candidate
from fcamine.project.facade import Project
from fcamine.project.idioms import mined_idioms
from fcamine.project.instances import pattern_names_for
from fcamine.project.options import MiningOptions
from fcamine.project.other_files import other_files_of
from fcamine.project.structures import mine_unnamed
from fcamine.recipes.model import Deviation
from fcamine.runtime import budget
from fcamine.runtime.garbage import gc_paused
from fcamine.structures.model import Mining, Structure

Part = TypeVar("Part")

_UNKNOWN_OF_MEMBERS = {
    Detail.RELATIONS: "members",
    Detail.MEMBERS: "annotations",
    Detail.ANNOTATIONS: "arguments of annotations",
}


def diff(
    old: Project, new: Project, *, brief: bool = False, **options: Unpack[MiningOptions]
) -> Diff:
    """Compare the design of two versions.

    Args:
        old: The earlier version. `load_versions` reads both, also from git revisions.
        new: The later version.
        brief: Keep only the noticeable changes of prominence and structures, and leave out
            clusters, as the command's text does. That is much quicker.
        **options: How structures are mined. `relations` also says which relations are listed.

    Returns:
        The changes. A part that is too large, or needs source that a version lacks, is empty and
        is named in `left_out`.

    Raises:
        UsageError: An option is wrong, or a corner is not in both versions.

    >>> import fcamine
    >>> new = fcamine.load("docs/example")
    >>> changes = fcamine.diff(new.without("TaskGroup"), new)
    >>> [type_.name for type_ in changes.types.added]
    ['kiln.core.TaskGroup']
    >>> [(change.change, change.name) for change in changes.patterns]
    [('came', 'Composite')]
    """
    return _Comparison(old, new, brief, options).result()


class _Pair(NamedTuple):
    old: Project
    new: Project
    versions: Versions


class _Patterns(NamedTuple):
    changes: tuple[DesignChange, ...] = ()
    came: tuple[Candidate, ...] | None = None
    went: tuple[Candidate, ...] | None = None


class _Structures(NamedTuple):
    prominence: tuple[Shift, ...] = ()
    came: tuple[Structure, ...] = ()
    went: tuple[Structure, ...] = ()


class _Clusters(NamedTuple):
    height: float | None = None
    changes: tuple[ClusterChange, ...] = ()


class _Comparison:
    """Asks both projects what each part needs. A brief one skips what cannot have changed."""

    @gc_paused()
    def __init__(self, old: Project, new: Project, brief: bool, options: MiningOptions) -> None:
        old.scope(**options)  # a wrong corner is an error even if nothing needs to be mined
        self.brief, self.options = brief, options
        unread = old.files.sources.unread_files, new.files.sources.unread_files
        conversions = find_conversions(old.facts, new.facts, *unread)
        self.whole = _Pair(old, new, Versions(old.model, new.model, conversions))
        self.relations = self.whole.versions.relations(new.scope(**options).relations)
        # What is mined from a version must not count types that the other cannot show.
        self.old, self.new, self.versions = _without_converted(self.whole)
        self.left_out: list[Omission] = []

    def result(self) -> Diff:
        versions = self.whole.versions
        graphs = levels(versions)
        cycles = [c for level in graphs if level.added for c in changes.cycles.new_cycles(level)]
        # Annotations that only one version knows of would look new.
        alike = versions.detail >= Detail.ANNOTATIONS or all(
            detail_of(side.facts) == versions.detail for side in (self.old, self.new)
        )
        has_members = versions.detail >= Detail.MEMBERS
        exceptions: tuple[Deviation, ...] = self._part("conventions", self._conventions, (), alike)
        has_routes = versions.detail >= Detail.ROUTES
        routes: tuple[RouteChange, ...] = self._part("routes", self._routes, (), has_routes)
        members = self._members()
        idioms: tuple[DesignChange, ...] = self._part("idioms", self._idioms, (), alike)
        patterns = self._part("patterns", self._patterns, _Patterns(), has_members)
        mined = self._part("structures", self._structures, _Structures())
        clusters = self._part("clusters", self._clusters, _Clusters())
        return Diff(
            cycles=tuple(cycles),
            dependencies=Dependencies(
                tuple(dependency for level in graphs for dependency in level.added),
                tuple(dependency for level in graphs for dependency in level.removed),
            ),
            conventions=exceptions,
            types=versions.types,
            still_named=self._leftovers(),
            routes=routes,
            members=members,
            relations=self.relations,
            idioms=idioms,
            patterns=patterns.changes,
            left_out=tuple(self.left_out),
            unread=versions.unread(),
            classes_came=tuple(type_.name for type_ in versions.types.added),
            classes_went=tuple(type_.name for type_ in versions.types.removed),
            prominence=mined.prominence,
            structures_came=mined.came,
            structures_went=mined.went,
            patterns_came=patterns.came,
            patterns_went=patterns.went,
            height=clusters.height,
            clusters=clusters.changes,
        )

    def _part(
        self, name: str, compare: Callable[[], Part], empty: Part, has_input: bool = True
    ) -> Part:
        try:
            if has_input:
                return compare()
            self.left_out.append(Omission(name, "needs source"))
        except LimitError:
            self.left_out.append(Omission(name, "too large"))
        return empty

    def _conventions(self) -> tuple[Deviation, ...]:
        old, new, versions = self.whole
        listings = old.files.listing(), new.files.listing()
        newcomers = suspects.newcomers(versions)
        dropped = suspects.no_longer_named(versions, *listings, new.source.encoding)
        if not (newcomers or dropped):
            return ()

        def referrers(side: Project) -> "recipes.sites.Referrers":
            """A facts file knows no other files. An old one is taken to have had those of today."""
            if not listings[1]:
                return recipes.sites.referrers_of(side.model)
            files = other_files_of(side if listings[0] else new)
            return recipes.sites.referrers_of(side.model, files.registrations)

        searches = partial(referrers, old), partial(referrers, new)
        return changes.conventions.broken_conventions(versions, newcomers, dropped, *searches)

    def _leftovers(self) -> tuple[Leftover, ...]:
        old, new, versions = self.whole
        if not (versions.types.removed and new.files.listing()):
            return ()
        registrations = other_files_of(old).registrations
        read = other_files_of(new).for_recipes.read
        return changes.leftovers.find_leftovers(versions, registrations, read)

    def _routes(self) -> tuple[RouteChange, ...]:
        versions = self.whole.versions
        return changes.routes.route_changes(versions) if suspects.may_reroute(versions) else ()

    def _members(self) -> tuple[MemberChange, ...]:
        versions = self.whole.versions
        if unknown := _UNKNOWN_OF_MEMBERS.get(versions.detail):
            self.left_out.append(Omission(unknown, "needs source"))
        return member_changes(versions)

    def _idioms(self) -> tuple[DesignChange, ...]:
        """They are mined only if declarations have changed, and not just the code of methods."""
        types, relations = self.versions.types, self.versions.relations(STRUCTURAL)
        has_lost = types.removed or types.changed or relations.removed
        if not (has_lost or relations.added or suspects.newcomers(self.versions)):
            return ()
        before = mined_idioms(self.old) if has_lost else ()
        return changes.idioms.idiom_changes(self.versions, before, mined_idioms(self.new))

    def _patterns(self) -> _Patterns:
        names = self._suspected_patterns() if self.brief else ()
        if names is None:
            return _Patterns((), (), ())
        was, now = self._candidates(self.old, self.new, names)
        return _Patterns(
            pattern_changes(self.versions, was, now),
            unmatched(now, was, self.versions.before),
            unmatched(was, now, self.versions.now),
        )

    def _suspected_patterns(self) -> tuple[str, ...] | None:
        """The patterns that differ around the touched types. Only those are sought everywhere."""
        if not self.versions.touched:
            return None
        old, new = (
            Project(facts, work=self.new.work) for facts in suspects.surroundings(self.versions)
        )
        if 3 * len(new.facts.types) > len(self.new.facts.types):
            return ()
        changed = pattern_changes(self.versions, *self._candidates(old, new, ()))
        return tuple(sorted({change.name for change in changed})) or None

    def _candidates(
        self, old: Project, new: Project, names: Sequence[str]
    ) -> list[list[Candidate]]:
        """Those of both versions, without the patterns that either has refused."""
        budget.check("Comparing patterns", search_cost(old.facts, new.facts), self.new.work)
        found = [side.detect_patterns(names=names, min_confidence=0) for side in (old, new)]
        refused = sorted({name for side in found for name in side.refused})
        omissions = (Omission(f"the pattern {name}", "too large") for name in refused)
        self.left_out += [each for each in omissions if each not in self.left_out]
        return [[each for each in side.candidates if each.pattern not in refused] for side in found]

    def _structures(self) -> _Structures:
        if self.brief and not (self.relations.added or self.relations.removed):
            return _Structures()
        before, after = (mine_unnamed(v, v.scope(**self.options)) for v in (self.old, self.new))
        shifts = _shifts(before.prominence, after.prominence, self.versions.now)
        if self.brief:
            types = max(len(self.old.facts.types), len(self.new.facts.types))
            shifts = tuple(each for each in shifts if noticeable.is_noticeable_shift(each, types))
        came, went = (
            self._only_in(self.new, after, self.old),
            self._only_in(self.old, before, self.new),
        )
        return _Structures(shifts, came, went)

    def _only_in(self, side: Project, mining: Mining, other: Project) -> tuple[Structure, ...]:
        found = _absent(mining, other.shapes(**self.options))
        named = pattern_names_for(side, side.scope(**self.options)).named(found)
        return tuple(filter(noticeable.is_noticeable_structure, named)) if self.brief else named

    def _clusters(self) -> _Clusters:
        if self.brief:
            return _Clusters()
        height, before = _clusters_at(self.old, None)
        height, after = _clusters_at(self.new, height)
        found = changes.clusters.cluster_changes(before, after, self.versions.now)
        return _Clusters(height, found)


def _without_converted(pair: _Pair) -> _Pair:
    if not (converted := pair.versions.converted):
        return pair
    old, new = (
        side.without(*converted.intersection(side.facts.types)) for side in (pair.old, pair.new)
    )
    return _Pair(old, new, Versions(old.model, new.model))


def _shifts(
    old: Mapping[str, float], new: Mapping[str, float], rename: Callable[[str], str]
) -> tuple[Shift, ...]:
    old = {rename(name): share for name, share in old.items()}
    shifts = [Shift(name, old.get(name, 0.0), new.get(name, 0.0)) for name in sorted({*old, *new})]
    moved = (shift for shift in shifts if shift.old != shift.new)
    return tuple(sorted(moved, key=lambda shift: -abs(shift.new - shift.old)))


def _absent(mining: Mining, shapes: Mapping[str, int]) -> tuple[Structure, ...]:
    """A structure that a version did not mine may still occur there, as part of richer ones."""
    counts = structures.occurrences.count_instances(
        [structure.id for structure in mining.structures], [shapes]
    )
    return tuple(found for found, [n] in zip(mining.structures, counts, strict=True) if not n)


def _clusters_at(project: Project, height: float | None) -> tuple[float | None, Sequence[Cluster]]:
    try:
        clustering = project.cluster(height=height)
    except InputError:  # too few components use anything
        return height, ()
    return clustering.height, clustering.clusters
