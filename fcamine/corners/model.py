"""The values that explain one class."""

from msgspec import Struct

from fcamine.facts.model import Fact
from fcamine.families.traits import Trait
from fcamine.structures.model import Attribute, Intent
from fcamine.traces.model import Entrance


class CalledMethod(Struct, frozen=True, gc=False):
    """All overloads of one name.

    >>> import fcamine
    >>> fcamine.load("docs/shop").explain("Router").methods[0].name
    'answer'
    """

    name: str
    line: int
    callers: int
    """The methods of other classes that may run it, also through a supertype."""
    is_abstract: bool = False
    is_accessor: bool = False
    overrides: str = ""
    """A library's type that declares it too, and so may call it."""
    parameters: tuple[str, ...] = ()
    """Those of the overload that is called most, whose line it has."""
    calls: int = 0
    """The different calls in its body, in the overload that has most."""
    overloads: int = 1
    is_offered: bool = True
    """Whether it is public or abstract, and neither deprecated nor a mere refusal."""


class SharedCall(Struct, frozen=True, gc=False):
    """A method that some members of a group call on the corner, or that it calls on them.

    >>> import fcamine
    >>> call = fcamine.load("docs/shop").explain("Store").groups[0].calls[0]
    >>> call.name, call.members
    ('move', 5)
    """

    name: str
    members: int
    file: str
    line: int
    """Of one such call."""


class NeighbourGroup(Struct, frozen=True):
    """A concept of the corner's neighbours: all those with one trait and some relations to it.

    >>> import fcamine
    >>> group = fcamine.load("docs/shop").explain("Store").groups[0]
    >>> group.label, group.intent, len(group.members)
    ('subtype of Handler', (('calls', 2, 1),), 6)
    """

    label: str
    """Its trait in words. It is empty if the members share only their relations."""
    intent: Intent
    """All relations that every member has: 1 is the corner, and 2 a member."""
    members: tuple[str, ...]
    """The most important first. Of mere callers and callees, first those in no earlier group."""
    new: int
    """How many of the first members are news."""
    trait: Trait | None = None
    calls: tuple[SharedCall, ...] = ()
    """The most widely shared, if the intent has calls. Those on the corner, if it has both."""
    reason: Attribute | None = None
    """For a group without a trait, the relation that it stands for."""


Groups = tuple[NeighbourGroup, ...]


class IndirectUse(Struct, frozen=True):
    """The classes whose calls on a supertype may run the corner's methods.

    >>> import fcamine
    >>> use = fcamine.load("docs/shop").explain("PayHandler").through[0]
    >>> use.supertype, use.callers, use.methods
    ('shop.core.Handler', ('shop.Router',), ('parse', 'handle'))
    """

    supertype: str
    callers: tuple[str, ...]
    methods: tuple[str, ...]
    """The most called first."""
    file: str
    line: int
    """Of a call by the first caller."""


class Membership(Struct, frozen=True, gc=False):
    """The corner's part in an idiom or in a design pattern.

    >>> import fcamine
    >>> fcamine.load("docs/example").explain("TaskGroup").patterns[0].role
    'composite'
    """

    id: str
    name: str
    role: str
    """For an idiom its label, or nothing if the corner only defines a role."""
    summary: str
    """The idiom's sentence, or the evidence for this player."""
    file: str
    line: int


class NamingFile(Struct, frozen=True, gc=False):
    """A file that names the corner, and the first line that does.

    >>> NamingFile("core/Log.scala", 8).line
    8
    """

    file: str
    line: int


class Explanation(Struct, frozen=True):
    """What one class is for, and how it is used. Lists of classes have the most important first.

    >>> import fcamine
    >>> found = fcamine.load("docs/example").explain("Task")
    >>> found.summary, found.kind
    ('One step of a build.', 'interface')
    """

    name: str
    file: str
    line: int
    kind: str
    """As in `Type.kind`, or `abstract class`."""
    supertypes: tuple[str, ...]
    """The direct ones, libraries' too."""
    annotations: tuple[str, ...]
    methods: tuple[CalledMethod, ...]
    """Its own that are not private, the most called first."""
    constants: tuple[str, ...]
    """An enum's, or the static final fields that other classes can read."""
    subtypes: tuple[str, ...]
    """At any distance."""
    anonymous: tuple[str, ...]
    """The classes that implement it by a lambda or an anonymous class."""
    groups: tuple[NeighbourGroup, ...]
    """Each class that a mined relation ties to it is in at least one."""
    mentioned_by: tuple[str, ...]
    """The classes that are in no group, and yet use it."""
    instantiated_by: tuple[str, ...]
    through: tuple[IndirectUse, ...]
    entry_points: tuple[Entrance, ...]
    """The nearest few that may lead to its methods."""
    idioms: tuple[Membership, ...] = ()
    patterns: tuple[Membership, ...] = ()
    summary: str = ""
    """The first sentence of its Javadoc, if that says more than its name."""
    tests: tuple[str, ...] = ()
    """The test files that name it. Those that are named after it come first."""
    named_in: tuple[NamingFile, ...] = ()
    """Code in other languages, configuration, and Java's string literals."""
    refused: tuple[str, ...] = ()
    """What is left out because it would pass a limit: `idioms` or `patterns`."""
    subtypes_made: tuple[Fact, ...] = ()
    """For an abstract type, one `instantiates` of a subtype for each other class that uses both."""
