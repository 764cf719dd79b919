"""What one file contributes to the facts. Workers return it, and the cache keeps it."""

from msgspec import Struct

from fcamine.facts.model import Fact, Note, Type
from fcamine.java.syntax.declarations import PackedUnit


class TypeResult(Struct, frozen=True, array_like=True, gc=False):
    type: Type
    relations: tuple[Fact, ...]
    """Those that start at it, sorted."""
    members: bytes
    """Its `Members`, packed."""


class Element(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A class seen in a raw container field, which another file may declare."""

    owner: str
    field: str
    target: str


class Dependencies(Struct, frozen=True, array_like=True, gc=False):
    """What a file's results rest on in other files. Each is a list of words, to load fast."""

    names: str = ""
    """Those of the types and members that it has looked up, whether anything was found or not."""
    classes: str = ""
    """The project's classes that it names or has looked into, and their supertypes."""
    whole_classes: str = ""
    """Those of them whose every method matters to it."""


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """One file."""

    digest: bytes
    listing: PackedUnit | None
    """None if the file cannot be used."""
    problem: Note | None = None
    """Why it cannot be used, or only in part."""
    types: tuple[TypeResult, ...] = ()
    elements: tuple[Element, ...] = ()
    calls: int = 0
    resolved_calls: int = 0
    dependencies: Dependencies = Dependencies()
