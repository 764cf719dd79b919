"""The results of clustering. All names are qualified names of components, or of library types.

A *component* is a top-level type together with its member types.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

LINKAGES = ("average", "single", "complete")
MAX_DISTANCE = 10
"""Of two components that use nothing in common."""


class Shared(Struct, frozen=True, gc=False):
    """Something that several members of a group use."""

    name: str
    users: int


class Check(Struct, frozen=True, gc=False):
    """One of the paper's signs that the members of a cluster belong together."""

    criterion: str
    """`supertype`, `package`, `word`, `uses` (over half in common) or, from source, `method`."""
    members: int
    """How many members show it: 0, or at least 2."""
    value: str = ""
    """The supertype, package, word or signature that most members have."""


class Join(Struct, frozen=True):
    """What a cluster would take in first if the cut rose."""

    height: float
    size: int
    members: tuple[str, ...]
    """The first few."""
    label: str = ""
    """Set if what joins is exactly another cluster."""


class Cluster(Struct, frozen=True):
    """Components that use the same things.

    >>> import fcamine
    >>> clusters = fcamine.load("docs/example").cluster(height=2).clusters
    >>> [found] = [cluster for cluster in clusters if "kiln.tasks.Clean" in cluster.members]
    >>> found.members, found.cohesion, found.shared[0].name
    (('kiln.tasks.Clean', 'kiln.tasks.FileTask'), 0.8, 'kiln.files.Glob')
    """

    label: str
    """What most members are called or where they lie, and what they use."""
    members: tuple[str, ...]
    shared: tuple[Shared, ...]
    """The most used first."""
    cohesion: float
    """The mean Jaccard similarity of two members, from 0 to 1."""
    height: float
    """Where its last member joined."""
    node: int
    """Its root in the dendrogram."""
    checks: tuple[Check, ...]
    next: Join | None
    """None if nothing outside it has anything in common with it."""


class Merge(Struct, frozen=True, gc=False):
    """Two nodes of a dendrogram, joined. All leaves of `left` come just before those of `right`."""

    left: int
    right: int
    height: float
    size: int


class Dendrogram(Struct, frozen=True):
    """Node i is `leaves[i]`, and node `len(leaves) + i` is `merges[i]`. The last is the root."""

    leaves: tuple[str, ...]
    """In drawing order."""
    merges: tuple[Merge, ...]
    """Lowest first, so a node comes after its children."""

    def joins(self, tips: Iterable[int]) -> Iterator[tuple[int, int, int, float]]:
        """(node, left, right, height) for each merge in the part of the tree that joins `tips`."""
        stands_for = {tip: tip for tip in tips}
        for node, merge in enumerate(self.merges, start=len(self.leaves)):
            below = [
                stands_for[child] for child in (merge.left, merge.right) if child in stands_for
            ]
            if len(below) == 2:
                yield node, below[0], below[1], merge.height
            if below:
                stands_for[node] = node if len(below) == 2 else below[0]


class Clustering(Struct, frozen=True):
    """A dendrogram of the components by what they use, and one cut through it.

    >>> import fcamine
    >>> clustering = fcamine.load("docs/example").cluster(height=2)
    >>> clustering.method, clustering.automatic, len(clustering.clusters)
    ('average', False, 6)
    """

    method: str
    """The linkage: `average`, `single` or `complete`."""
    height: float
    """Of the cut, as a distance from 0 to 10."""
    automatic: bool
    """Whether the height was chosen from the data."""
    external: bool
    """Whether uses of library types counted."""
    clusters: tuple[Cluster, ...]
    """The most informative first: many members that do work, and many rare things in common."""
    unclustered: tuple[str, ...]
    use_nothing: tuple[str, ...]
    """Those of the unclustered that no height would place. They are not in the dendrogram."""
    dendrogram: Dendrogram

    @property
    def alone(self) -> int:
        """How many components a higher cut could still place."""
        return len(self.unclustered) - len(self.use_nothing)


class Subsystem(Struct, frozen=True):
    """One part of a partition. A dependency is one component's use of another.

    >>> import fcamine
    >>> part = fcamine.load("docs/example").subsystems(k=1).clusters[0]
    >>> len(part.members), part.outgoing, part.quality
    (23, 0, 1.0)
    """

    label: str
    members: tuple[str, ...]
    shared: tuple[Shared, ...]
    key_classes: tuple[str, ...]
    """Its most important members, best first."""
    inner: int
    """The dependencies among its members."""
    outgoing: int
    """Those from its members to other components."""
    incoming: int
    """Those from other components to its members."""
    quality: float
    """Its cluster factor, from 0 to 1: inner / (inner + half of the outgoing and incoming)."""
    id: str = ""
    """Names it for any k, such as `s2f`."""


class Group(Struct, frozen=True):
    """A subsystem, or several that belong together.

    >>> import fcamine
    >>> outline = fcamine.load("docs/example").subsystems(k=3).outline
    >>> sum(group.size for group in outline)
    23
    """

    id: str
    label: str
    size: int
    """Its number of components."""
    key_classes: tuple[str, ...]
    groups: tuple["Group", ...] = ()
    """What it opens into, largest first. A subsystem has none."""

    def subsystems(self) -> Iterator["Group"]:
        """Open it all the way down.

        Yields:
            The subsystems in it, or itself if it is one.

        >>> leaf = Group("s2", "core", 6, ())
        >>> [group.id for group in Group("s1", "all", 6, (), (leaf,)).subsystems()]
        ['s2']
        """
        if not self.groups:
            yield self
        for group in self.groups:
            yield from group.subsystems()


class Dependency(Struct, frozen=True, gc=False):
    """How many dependencies lead from one subsystem to another, both given by label."""

    source: str
    target: str
    count: int


class Stray(Struct, frozen=True, gc=False):
    """A component whose dependencies mostly lie in one other package, of another subsystem."""

    name: str
    subsystem: str
    package: str
    links: int
    """Its dependencies, both ways, within its own package."""
    expected_package: str
    expected_links: int


class Subsystems(Struct, frozen=True, kw_only=True):
    """A partition of all components, or of those of one part that was opened.

    >>> import fcamine
    >>> parts = fcamine.load("docs/example").subsystems(k=3)
    >>> len(parts.clusters), parts.automatic
    (3, False)
    """

    method: str = "kmeans"
    k: int
    automatic: bool
    """Whether k was chosen from the data."""
    seed: int
    quality: float
    """The modularization quality divided by k: the mean of the subsystems' own."""
    clusters: tuple[Subsystem, ...]
    """Largest first."""
    unclustered: tuple[str, ...] = ()
    """Always empty."""
    dependencies: tuple[Dependency, ...]
    """Heaviest first."""
    strays: tuple[Stray, ...]
    """The clearest first."""
    outline: tuple[Group, ...] = ()
    """The subsystems nested into a few large groups."""
    within: Subsystem | None = None
    """The part that was opened."""
    outside: tuple[Dependency, ...] = ()
    """All dependencies from and to that part, by the subsystems around it, heaviest first."""

    def dependencies_among(self, groups: Iterable[Group]) -> tuple[Dependency, ...]:
        """Add up the dependencies between some groups of the outline.

        Args:
            groups: Groups that do not overlap.

        Returns:
            The dependencies from one of them to another, by their labels, heaviest first.

        >>> import fcamine
        >>> parts = fcamine.load("docs/example").subsystems(k=3)
        >>> parts.dependencies_among(parts.outline)[0] == parts.dependencies[0]
        True
        """
        label = {own.label: group.label for group in groups for own in group.subsystems()}
        counts: Counter[tuple[str, str]] = Counter()
        for each in self.dependencies:
            source, target = label.get(each.source), label.get(each.target)
            if source is not None and target is not None and source != target:
                counts[source, target] += each.count
        return tuple(Dependency(*ends, count) for ends, count in counts.most_common())


class Neighbour(Struct, frozen=True):
    """A component that uses some of what another one uses.

    >>> import fcamine
    >>> nearest = fcamine.load("docs/example").similar("Clean")[0]
    >>> nearest.name, round(nearest.distance, 1), nearest.shared[0]
    ('kiln.tasks.FileTask', 2.0, 'kiln.files.Glob')
    """

    name: str
    distance: float
    """From 0, for the same use set, to under `MAX_DISTANCE`."""
    shared: tuple[str, ...]
    """The rarest first, since those say the most."""
