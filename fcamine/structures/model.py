"""The values that structure mining takes and gives. Roles count from 1."""

from collections import Counter

from msgspec import Struct

from fcamine.errors import Setting, UsageError
from fcamine.facts.model import MINED, STRUCTURAL, Fact

ORDERS = range(2, 7)
TOP_PLAYERS = 5
"""So many players of each role are named where many structures are listed."""

Attribute = tuple[str, int, int]
"""`(r, i, j)`: the class in role i has relation r to the class in role j."""
Intent = tuple[Attribute, ...]
"""Sorted attributes."""


def order_of(intent: Intent) -> int:
    """The number of roles of a connected intent."""
    return max(max(i, j) for _, i, j in intent)


def degrees(intent: Intent) -> Counter[int]:
    """For each role, how many relations start or end at it."""
    return Counter(role for _, source, target in intent for role in (source, target))


def expected_calls(intent: Intent) -> Intent:
    """A class is expected to call what it has."""
    return tuple(("calls", i, j) for relation, i, j in intent if relation == "has")


class Scope(Struct, frozen=True, kw_only=True):
    """Which sets of classes are mined, and which structures are kept. `Project.scope` makes one.

    Attributes:
        order: How many classes a structure has, from 2 to 6.
        relations: The relations that count.
        corners: Qualified names. If any are given, only the sets that contain one of them count.
        min_instances: Only structures with at least so many instances are kept.
        enums: Whether enums take part.

    Raises:
        UsageError: If a value is out of range, or a relation is unknown.

    >>> Scope(order=4).relations
    ('has', 'aggregates', 'specializes')
    """

    order: int = 3
    relations: tuple[str, ...] = STRUCTURAL
    corners: tuple[str, ...] = ()
    min_instances: int = 1
    enums: bool = False

    def __post_init__(self) -> None:
        if self.order not in ORDERS:
            raise UsageError(f"the order must be {ORDERS[0]} to {ORDERS[-1]}, not {self.order}")
        if self.min_instances < 1:
            raise UsageError(
                Setting("min_instances"), f" must be 1 or more, not {self.min_instances}"
            )
        unknown = [relation for relation in self.relations if relation not in MINED]
        if unknown or not self.relations:
            problem = f"unknown relation {unknown[0]!r}" if unknown else "no relation chosen"
            raise UsageError(f"{problem}; choose structural, all, or from {', '.join(MINED)}")


DEFAULT_SCOPE = Scope()


class Player(Struct, frozen=True, gc=False):
    """A class in a role of a structure.

    Attributes:
        name: Its qualified name.
        tuples: The number of the structure's tuples that have it in that role.

    >>> import fcamine
    >>> fcamine.load("docs/example").structure("2a12s12").roles[0].top[0]
    Player(name='kiln.core.TaskGroup', tuples=1)
    """

    name: str
    tuples: int


class Role(Struct, frozen=True, gc=False):
    """A position in a structure.

    Attributes:
        players: How many classes play it.
        top: The most frequent of them: five from `Project.mine`, all from `Project.structure`.

    >>> import fcamine
    >>> role = fcamine.load("docs/example").structure("3a12s1232").roles[1]
    >>> role.players, role.top[0].name
    (1, 'kiln.core.Task')
    """

    players: int
    top: tuple[Player, ...]


class Structure(Struct, frozen=True, gc=False):
    """A recurring arrangement of classes: a formal concept that survived post-processing.

    Attributes:
        id: Its name, which spells its intent and is the same in every project.
        intent: Its relations, as `(relation, source role, target role)`. Roles count from 1.
        instances: How many distinct sets of classes have these relations.
        tuples: The size of its extent. A set counts once for each way in which it fills the roles.
        roles: Who plays each role.
        patterns: The design patterns that its best design is, as in `Cast.patterns`.
        interest: Its score in the run of `Project.mine` that found it; otherwise 0.
        reason: Why it is worth a look, in one phrase; only from `Project.mine`.
        centres: The central classes of up to three of its designs, in the order to read them.
            Other calls than `Project.mine` give only that of the design that has `patterns`.
        scope: Where it was counted. Calls that are given this structure use the same corners.

    >>> import fcamine
    >>> found = fcamine.load("docs/example").mine(corners="TaskGroup").structures[0]
    >>> found.id, found.patterns, found.centres, found.scope.corners
    ('3a12s1232', ('Composite',), ('kiln.core.Task',), ('kiln.core.TaskGroup',))
    """

    id: str
    intent: Intent
    instances: int
    tuples: int
    roles: tuple[Role, ...]
    patterns: tuple[str, ...] = ()
    interest: float = 0.0
    reason: str = ""
    centres: tuple[str, ...] = ()
    scope: Scope = DEFAULT_SCOPE


class Instance(Struct, frozen=True):
    """One occurrence of a structure.

    Attributes:
        classes: The qualified name of the class in each role.
        evidence: The fact behind each relation of the intent.

    >>> import fcamine
    >>> next(fcamine.load("docs/example").instances("2a12s12")).classes
    ('kiln.core.TaskGroup', 'kiln.core.Task')
    """

    classes: tuple[str, ...]
    evidence: tuple[Fact, ...]


class Design(Struct, frozen=True):
    """The instances of a structure that have the same class in its central role.

    Attributes:
        centre: The qualified name of that class.
        instances: How many they are. One whose classes can swap roles may be in two designs.
        incidental: How many of them need a static field, a shared helper or generated code.
        examples: As many of them as were asked for, the most telling first.

    >>> import fcamine
    >>> [design] = fcamine.load("docs/example").designs("2a12s12")
    >>> design.centre, design.instances, design.incidental
    ('kiln.core.Task', 1, 0)
    """

    centre: str
    instances: int
    incidental: int
    examples: tuple[Instance, ...]


class Cast(Struct, frozen=True):
    """Who plays the roles of one design, and what it is called.

    Attributes:
        centre: The qualified name of the class in the central role.
        players: Those of each role. The first of each make up an instance. Incidental instances
            count only if the design has no others.
        labels: For each role, a trait that all its players share, such as `@Entity`, or nothing.
        patterns: The patterns whose shape it has, and which `Project.patterns` finds there too and
            does not call routine. If the facts hold no methods, the shape decides alone.

    >>> import fcamine
    >>> cast = fcamine.load("docs/example").cast("2a12s12")
    >>> cast.centre, cast.players
    ('kiln.core.Task', (('kiln.core.TaskGroup',), ('kiln.core.Task',)))
    """

    centre: str
    players: tuple[tuple[str, ...], ...]
    labels: tuple[str, ...]
    patterns: tuple[str, ...]


class Neighbours(Struct, frozen=True):
    """The structures next to one in the lattice of its order, each list most frequent first.

    Attributes:
        general: Those that it contains, with no other structure between them and it.
        specific: Those that contain it, with no other structure between it and them.

    >>> import fcamine
    >>> near = fcamine.load("docs/example").neighbours("2a12s12")
    >>> [found.id for found in near.general], near.specific
    (['2s12', '2a12'], ())
    """

    general: tuple[Structure, ...]
    specific: tuple[Structure, ...]


class NeighbourIds(Struct, frozen=True):
    """The ids of a structure's `Neighbours`, each list in order of id.

    >>> NeighbourIds(general=("2a12", "2s12"), specific=()).general[0]
    '2a12'
    """

    general: tuple[str, ...]
    specific: tuple[str, ...]


class Mining(Struct, frozen=True):
    """The structures of one run.

    Attributes:
        order: How many classes each has.
        classes: How many classes could take part.
        structures: All of them, or the first `top` if that was given.
        prominence: The paper's index for each class that plays a role, highest first. The values
            sum to 1, and rest on all structures in scope.
        total: How many structures there are, whatever `top` is.
        scope: The options of the run.

    >>> import fcamine
    >>> mining = fcamine.load("docs/example").mine(order=2, top=1)
    >>> len(mining.structures), mining.total > 1, mining.scope.order
    (1, True, 2)
    """

    order: int
    classes: int
    structures: tuple[Structure, ...]
    prominence: dict[str, float] = {}
    total: int = 0
    scope: Scope = DEFAULT_SCOPE
