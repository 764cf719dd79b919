"""The values that a comparison of two versions gives.

What was added has the names and places of the new version, and what was removed those of the old.
"""

from msgspec import Struct

from fcamine.facts.model import Note, Type
from fcamine.patterns.model import Candidate
from fcamine.recipes.model import Deviation
from fcamine.structures.model import Structure


class Relation(Struct, frozen=True, order=True):
    """A relation between two types, with the first place that shows it."""

    relation: str
    source: str
    target: str
    file: str
    line: int


class UnitDependency(Struct, frozen=True):
    """A unit, which is a package or a module, has a type that uses a type of another."""

    level: str
    """`module` or `package`."""
    source: str
    target: str
    evidence: Relation
    """The most telling of the relations behind it."""
    pairs: int
    """How many pairs of types are behind it."""
    by_move: bool = False
    """Whether all those pairs are in both versions, so that only a move made or ended it."""


class Dependencies(Struct, frozen=True):
    """The dependencies that only one version has, those between modules first."""

    added: tuple[UnitDependency, ...] = ()
    removed: tuple[UnitDependency, ...] = ()


class Cycle(Struct, frozen=True):
    """The shortest cycle through a new dependency, whose ends were on no cycle together before."""

    level: str
    """`module` or `package`."""
    members: tuple[str, ...]
    """Each depends on the next, and the last on the first."""
    steps: tuple[UnitDependency, ...]
    """One from each member. The first is new."""
    tangled_before: bool = False
    """Always false: a new dependency within an old cycle is only among the dependencies."""


class Move(Struct, frozen=True):
    """A type that has another name, package, enclosing type or module in the new version."""

    old: Type
    new: Type


class Redeclaration(Struct, frozen=True):
    """A type that is of another kind now, or has other supertypes from libraries."""

    old: Type
    new: Type
    supertypes_added: tuple[str, ...]
    supertypes_removed: tuple[str, ...]


class Conversion(Struct, frozen=True):
    """A top-level type that is in Java in one version, and in another JVM language in the other."""

    type: Type
    """As the version in Java has it."""
    old_language: str
    new_language: str
    """`Java`, `Kotlin`, `Scala` or `Groovy`."""
    file: str
    """Its file in the other language."""


class TypeChanges(Struct, frozen=True):
    """A moved or converted type is neither added nor removed, and its member types follow it."""

    added: tuple[Type, ...] = ()
    removed: tuple[Type, ...] = ()
    moved: tuple[Move, ...] = ()
    changed: tuple[Redeclaration, ...] = ()
    converted: tuple[Conversion, ...] = ()


class Leftover(Struct, frozen=True, order=True):
    """A removed type whose qualified name is still in a string, or in a file that is not Java."""

    name: str
    file: str
    """With `line`, the first place where the new version of that file has it."""
    line: int


class Relations(Struct, frozen=True):
    """The relations that only one version has, once moved types are matched."""

    added: tuple[Relation, ...] = ()
    removed: tuple[Relation, ...] = ()


class MemberChange(Struct, frozen=True):
    """A method or field of a type that both versions have, or the heading of that type."""

    name: str
    """As in `shop.Store#find(long)`, `shop.Store#size` or `shop.Store`."""
    change: str
    """`added`, `removed` or `changed`. What is no longer public or protected is removed."""
    file: str
    line: int
    old: str = ""
    new: str = ""
    """With `old`, its modifiers, type and signature, if any of them has changed."""
    annotations_added: tuple[str, ...] = ()
    annotations_removed: tuple[str, ...] = ()
    annotations_changed: tuple[str, ...] = ()
    """Those that have other arguments now."""


class RouteChange(Struct, frozen=True):
    """A kind of HTTP request that only one version serves, or that another method serves now."""

    verb: str
    path: str
    change: str
    """`added`, `removed` or `changed`."""
    method: str
    file: str
    line: int


class RolePlayer(Struct, frozen=True, order=True):
    """A class in a role of an idiom or a pattern."""

    role: str
    name: str
    file: str
    line: int


class DesignChange(Struct, frozen=True):
    """An idiom or a pattern that came, went, or has other players."""

    change: str
    """`came`, `went` or `changed`."""
    name: str
    """The pattern's or the idiom's."""
    subject: str
    """The class that a pattern is built around, or an idiom's id."""
    gained: tuple[RolePlayer, ...]
    lost: tuple[RolePlayer, ...]
    routine: bool = False
    """Whether it is a pattern that is only routine in each version that has it."""


class Shift(Struct, frozen=True):
    """A class's prominence in both versions; 0 where it plays no role or does not exist."""

    name: str
    old: float
    new: float


class ClusterChange(Struct, frozen=True):
    """How clusters that share members relate across the versions."""

    change: str
    """`grew`, `shrank`, `changed`, `split`, `merged`, `regrouped`, `came` or `went`."""
    old: tuple[str, ...]
    """Labels."""
    new: tuple[str, ...]
    joined: tuple[str, ...]
    """Components that are in the new clusters, and were in none of the old ones."""
    left: tuple[str, ...]


class Omission(Struct, frozen=True):
    """A part of the comparison that was not made. Its fields are empty."""

    part: str
    """`conventions`, `routes`, `members`, `annotations`, `arguments of annotations`, `idioms`,
    `patterns`, `structures` (with prominence), `clusters`, or `the pattern Facade`, say."""
    reason: str
    """`too large` or `needs source`."""


class Diff(Struct, frozen=True, kw_only=True):
    """What `fcamine.diff` returns. Each list has the most telling change first.

    A moved or renamed class is the same class in all of them. A brief diff keeps only the
    noticeable changes of prominence and structures, and has no clusters.

    >>> import fcamine
    >>> project = fcamine.load("docs/example")
    >>> fcamine.diff(project, project.without("Clean")).classes_went
    ('kiln.tasks.Clean',)
    """

    cycles: tuple[Cycle, ...]
    dependencies: Dependencies
    conventions: tuple[Deviation, ...]
    """The members that break a convention that their family kept in the old version."""
    types: TypeChanges
    still_named: tuple[Leftover, ...] = ()
    """Where removed types are still named, apart from tests, docs and comments."""
    routes: tuple[RouteChange, ...]
    members: tuple[MemberChange, ...]
    """Public and protected ones, and the annotations of all but private methods."""
    relations: Relations
    """Of the kinds that are mined, which are the structural ones by default."""
    idioms: tuple[DesignChange, ...]
    patterns: tuple[DesignChange, ...]
    left_out: tuple[Omission, ...]
    unread: tuple[Note, ...]
    """Files that only one of the versions could read in full. They may cause false changes."""
    classes_came: tuple[str, ...]
    """The names of `types.added`."""
    classes_went: tuple[str, ...]
    """The names of `types.removed`."""
    prominence: tuple[Shift, ...]
    structures_came: tuple[Structure, ...]
    """Those of the new version that have no instance at all in the old one."""
    structures_went: tuple[Structure, ...]
    patterns_came: tuple[Candidate, ...] | None
    """None unless both versions have members, or if patterns are left out."""
    patterns_went: tuple[Candidate, ...] | None
    height: float | None
    """The one cut of both dendrograms, chosen on the old one; None if there is none."""
    clusters: tuple[ClusterChange, ...]
