"""The values that idiom mining gives. Roles count from 1."""

from typing import Literal

from msgspec import Struct

from fcamine.facts.model import Fact
from fcamine.families.traits import Trait
from fcamine.structures.model import Intent


class RoleLink(Struct, frozen=True, gc=False):
    """How the player of a role is found from that of an earlier role.

    >>> RoleLink(1, "produces")  # what the class in role 1 produces
    RoleLink(role=1, relation='produces', reverse=False, naming='any')
    """

    role: int
    relation: str
    reverse: bool = False
    """Whether the relation leads to the earlier role, and not from it."""
    naming: Literal["any", "namesake", "stem"] = "any"
    """A `namesake` is nested in the earlier class or shares its rarest word, as `FetchResponse`
    does with `FetchRequest`. A `stem` is all of its name but the start or the end: `Fetch`."""


class IdiomRole(Struct, frozen=True, gc=False):
    """A position in an idiom, and who plays it.

    >>> import fcamine
    >>> role = fcamine.load("docs/shop").idioms()[0].roles[0]
    >>> role.label, role.players, role.family
    ('subtype of Handler', 6, 6)
    """

    label: str
    """Its first trait, such as `subtype of Handler`, `@Entity` or `*Response`."""
    noun: str
    """What the idiom's name calls it; empty if its players share nothing."""
    traits: tuple[Trait, ...]
    """The one that defines it, and then all others that its players have in common."""
    players: int
    family: int
    """How many classes the label stands for, whether or not they play the role."""
    filled: int
    """How many players of role 1 have an instance with a class in this role."""
    optional: bool
    link: RoleLink | None
    """None for role 1."""

    @property
    def single(self) -> bool:
        """Whether the role is one class, which all instances share."""
        return any(trait.kind == "class" for trait in self.traits)


class Idiom(Struct, frozen=True, gc=False):
    """A design that a project repeats.

    >>> import fcamine
    >>> idiom = fcamine.load("docs/shop").idioms()[0]
    >>> idiom.name, idiom.support
    ('Handler, Receipt, Request', 6)
    """

    id: str
    """It comes from the first trait of role 1, so it outlasts changes to the instances."""
    name: str
    summary: str
    """The idiom in a sentence."""
    support: int
    """Independent instances: the fewest players of a role that is neither optional nor single."""
    roles: tuple[IdiomRole, ...]
    intent: Intent
    """The relations that hold in every instance that fills both of their roles."""
    instances: tuple[tuple[str | None, ...], ...]
    """A class for each role, or None where an optional role is empty. Typical ones come first."""
    patterns: tuple[str, ...] = ()
    """The design patterns that `Project.patterns` finds in most of its instances."""
    explains: float = 0.0
    """How many pairs of classes it explains that those above it do not, each by a weight to 1."""
    family: str | None = None
    """The supertype or annotation whose recipe adds one more instance, if there is one."""
    methods: tuple[str, ...] = ()
    """The names of the methods that a new member of that supertype writes."""
    details: tuple[str, ...] = ()
    """Further sentences, such as what the members write."""
    corner: str | None = None
    """For a typed structure, the class that it was mined around, which plays role 1."""

    @property
    def types(self) -> set[str]:
        """The supertypes and annotations among its roles' traits."""
        traits = (trait for role in self.roles for trait in role.traits)
        return {trait.value for trait in traits if trait.kind in ("supertype", "annotation")}

    @property
    def as_drawn(self) -> Intent:
        """The intent as in UML, which has one arrow for a supertype at whatever distance."""
        return tuple(("specializes" if r == "inherits" else r, i, j) for r, i, j in self.intent)

    def involves(self, name: str) -> bool:
        """Whether the type of that qualified name plays a role, or is one of `types`."""
        return name in self.types or any(name in classes for classes in self.instances)


class IdiomInstance(Struct, frozen=True):
    """One occurrence of an idiom, with the facts that show it.

    >>> import fcamine
    >>> shop = fcamine.load("docs/shop")
    >>> next(shop.idiom_instances(shop.idioms()[0])).evidence[0].line > 0
    True
    """

    classes: tuple[str | None, ...]
    evidence: tuple[Fact, ...]
    """One for each relation of the intent whose roles are filled. Those of `encloses` and
    `inherits` have the line that declares the nested class or the subtype."""
