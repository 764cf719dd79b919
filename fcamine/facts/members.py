"""What each type declares and what its methods do: the detail that design patterns need.

Types are erased and qualified, library types too; one that cannot be resolved stands as written.
Modifiers are space-separated words, the implicit ones included (`public abstract` in an interface).
Annotations are named like types, without the `@`.

>>> import fcamine
>>> members = fcamine.load("docs/shop").facts.members["shop.Router"]
>>> [(field.type, field.has) for field in members.fields if field.has]
[('shop.core.Store', ('shop.core.Store',))]
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

CONSTRUCTOR = "<init>"
INITIALIZER = "<initializer>"
"""The method that holds a type's field initialisers, initialiser blocks and enum constants."""
STATIC_INITIALIZER = "<clinit>"
UNKNOWN_PART = "…"
"""What stands in a path for a part that the source does not tell."""


class Field(Struct, frozen=True, array_like=True, gc=False):
    """A field or record component."""

    name: str
    type: str
    modifiers: str
    line: int
    has: tuple[str, ...] = ()
    """The project types that it holds one of."""
    aggregates: tuple[str, ...] = ()
    """The project types that it holds many of."""
    annotations: tuple[str, ...] = ()
    elements: tuple[str, ...] = ()
    """The library types that it holds many of."""
    annotation_hashes: tuple[str, ...] = ()
    """As in `Method`."""


class Call(Struct, frozen=True, array_like=True, gc=False):
    """A call or method reference. Equal ones in a method are kept once, at their first line."""

    target: str
    """As for the `calls` relation, but the own type and library types count; empty if unknown."""
    name: str
    arity: int
    line: int
    receiver: str
    """`this` (also implied), `super`, `static`, `field`, `element`, `parameter`, `new` or `other`.

    A local variable, cast or getter call stands for its value. An `element` comes out of a
    container or array field: by a loop, an iterator, an index, `get`, `forEach` or a stream.
    """
    field: str = ""
    """The field of a `field` or `element` receiver, declared here, inherited or enclosing."""
    in_loop: bool = False
    """In a loop, or in a lambda or method reference given to `forEach` or a stream."""
    passes_this: bool = False
    passes_parameter: bool = False
    forwards: bool = False
    deferred: bool = False
    """In a lambda or method reference, or in an anonymous or local class."""
    conditional: bool = False
    """In a branch of `if`, `switch` or `?:`, or after an early `return`."""
    declarer: str = ""
    """The type that declares the method that it resolves to; empty if that is unknown."""
    parameters: tuple[str, ...] = ()
    """Those of that method, as its `Method.parameters` has them."""
    on_local: bool = False
    """Always on an object of an anonymous or local class, so that no other class answers it."""
    other_lines: tuple[int, ...] = ()
    """Those of the equal calls, in order."""


class Publication(Struct, frozen=True, array_like=True, gc=False):
    """A call with a name by which one of the frameworks in `events.toml` publishes an event."""

    target: str
    """As in `Call`."""
    name: str
    event: str
    """The class of a new event, and else the static type of the argument."""
    origin: str
    """Whether the event is `new`, a `parameter` or `other`."""
    line: int


class Write(Struct, frozen=True, array_like=True, gc=False):
    """An assignment to an own, inherited or enclosing field, or a field's initialiser."""

    field: str
    value: str
    """`parameter`, `new`, `this`, `null`, `call` or `other`."""
    type: str = ""
    """The class of a `new` value."""


class PathMapping(Struct, frozen=True, array_like=True, gc=False):
    """What one declaration says of a route. A whole route may be made of several."""

    annotation: str
    """The annotation that says so; empty for a route that code registers."""
    verb: str
    """Empty if it names none."""
    path: str
    """With the project's constants folded in, and `…` for any other part that is no literal."""
    line: int
    handler: str = ""
    """The name of the method that code registers by a method reference.

    Without a verb, it is one of the class's own whose routes are nested under the path.
    """


class Method(Struct, frozen=True, array_like=True, gc=False):
    """A method, a constructor, or the type's initialisers."""

    name: str
    parameters: tuple[str, ...]
    returns: str
    modifiers: str
    """Includes `override` where the method is annotated so, and `generated` if Lombok writes it."""
    line: int
    statements: int = 0
    """Top-level statements of its body, not counting a `return` of nothing or of a literal."""
    overrides: tuple[str, ...] = ()
    """All known supertypes, direct or not, that declare a method that this one overrides.

    One from a library that is not at hand counts if `@Override` or a call on `super` points to it.
    """
    calls: tuple[Call, ...] = ()
    instantiates: tuple[str, ...] = ()
    """An anonymous class stands for its supertype."""
    produces: tuple[str, ...] = ()
    """The classes whose new instance it returns, even if it is private."""
    reads: tuple[str, ...] = ()
    """The own, inherited or enclosing fields that it reads."""
    writes: tuple[Write, ...] = ()
    gives: tuple[str, ...] = ()
    """The fields that it returns, as `name` or `Holder.name` (qualified), and `this`."""
    annotations: tuple[str, ...] = ()
    answer: str = ""
    """What a body of one trivial statement does; else empty.

    It returns a `parameter`, `nothing` (null, false, 0 or "") or another `literal`, or it `throws`.
    """
    other_calls: tuple[Call, ...] = ()
    """Its calls of the project's constructors, and those that a `for` or `try` implies on the
    project's types. The receiver of a constructor is `new`, `this` or `super`."""
    publishes: tuple[Publication, ...] = ()
    listens: tuple[str, ...] = ()
    """The event types that a listener's annotation names, or that of a parameter so annotated."""
    annotation_hashes: tuple[str, ...] = ()
    """For each annotation, a short hash of its arguments, or nothing if it has none.

    Layout, comments and the order of named arguments make no difference.
    """
    parameter_annotations: tuple[str, ...] = ()
    """Those on any of its parameters."""
    mappings: tuple[PathMapping, ...] = ()

    @property
    def is_overriding(self) -> bool:
        """Also where `@Override` says so, and which missing supertype declares it is not known."""
        return bool(self.overrides) or "override" in self.modifiers


class Mention(Struct, frozen=True, array_like=True, gc=False):
    """A project type that a string literal names, at the first line that does."""

    name: str
    line: int


class Members(Struct, frozen=True, array_like=True, gc=False):
    """The inside of one project type."""

    modifiers: str
    supertypes: tuple[str, ...] = ()
    """Direct ones as written, superclass first, library types included."""
    fields: tuple[Field, ...] = ()
    methods: tuple[Method, ...] = ()
    constants: tuple[str, ...] = ()
    """An enum's constants."""
    anonymous: tuple[str, ...] = ()
    """The types that its anonymous classes, lambdas and method references implement."""
    library: tuple[str, ...] = ()
    """The library types that it `uses`."""
    annotations: tuple[str, ...] = ()
    strings: tuple[Mention, ...] = ()
    """The other project types that its string literals name."""
    javadoc_mentions: tuple[str, ...] = ()
    """The other top-level project types named in its own Javadoc or that of its members."""
    initializers: tuple[Method, ...] = ()
    """Just the calls and events of its initialisers, apart: the static ones as STATIC_INITIALIZER,
    and those of an instance as INITIALIZER."""
    annotation_hashes: tuple[str, ...] = ()
    """As in `Method`."""
    mappings: tuple[PathMapping, ...] = ()
    """Those of its own annotations."""
    wildcards: tuple[str, ...] = ()
    """What its file imports with `*`, and so where a name that stands as written may be from."""


_DECODER = msgspec.msgpack.Decoder(Members)
_REPEATED_IN_METHODS = "name", "parameters", "returns", "modifiers", "overrides", "reads"
_REPEATED_IN_CALLS = "target", "name", "receiver", "declarer", "parameters"


@dataclass(init=False, repr=False, eq=False)
class MemberTable(Mapping[str, Members]):
    """A read-only mapping from each project type's qualified name to its `Members`.

    They outweigh all other facts, so each stays packed until it is asked for.
    """

    by_type: dict[str, Members] = property(dict)  # type: ignore[assignment]  # noqa: RUF009
    """All of them, unpacked. This is what `msgspec.to_builtins` shows of the table."""

    def __init__(self, packed: Mapping[str, bytes]) -> None:
        self.packed = packed
        self._unpacked: dict[str, Members] = {}
        self._interned: dict[object, object] = {}

    def unpack(self, name: str) -> Members:
        """One type's members, without keeping them."""
        return _DECODER.decode(self.packed[name])

    def take_unpacked(self, earlier: "MemberTable") -> None:
        """Share what another table has unpacked, for the types that are the same in both."""
        for name, members in earlier._unpacked.copy().items():
            if self.packed.get(name) == earlier.packed[name]:
                self._unpacked[name] = members

    def __getitem__(self, name: str) -> Members:
        if name not in self._unpacked:
            self._unpacked[name] = members = self.unpack(name)
            methods = members.methods + members.initializers
            self._intern(methods, _REPEATED_IN_METHODS)
            self._intern([c for m in methods for c in m.calls + m.other_calls], _REPEATED_IN_CALLS)
        return self._unpacked[name]

    def _intern(self, parts: Sequence[Struct], fields: tuple[str, ...]) -> None:
        """The decoder makes a new string each time. One for all equal ones halves the memory."""
        interned = self._interned.setdefault
        for field in fields:
            for part in parts:
                if value := getattr(part, field):
                    force_setattr(part, field, interned(value, value))

    def __iter__(self) -> Iterator[str]:
        return iter(self.packed)

    def __len__(self) -> int:
        return len(self.packed)
