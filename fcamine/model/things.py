"""What can play a role: a type or package, which is its name, or a method or field.

`Lookup` makes one object for each member, so members are compared and hashed by identity.
"""

from collections.abc import Iterable

from msgspec import Struct

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Field, Method

PRIMITIVES = ("boolean", "byte", "char", "double", "float", "int", "long", "short", "void")
UNIVERSAL = ("equals", "hashCode", "toString", "finalize")
"""Every object has these methods, so they say nothing about a design."""


class Member(Struct, frozen=True, eq=False, gc=False):
    """A method or field. By itself, a field that the project inherits from a library."""

    owner: str
    name: str

    @property
    def signature(self) -> str:
        """How results write it after its type and a `#`."""
        return self.name


class LibraryMethod(Member, frozen=True, eq=False, gc=False):
    """A method of which only the number of parameters is known."""

    arity: int

    @property
    def signature(self) -> str:
        return f"{self.name}/{self.arity}"


class ProjectMethod(Member, frozen=True, eq=False, gc=False):
    """A method, a constructor, or a type's initialisers."""

    facts: Method

    @property
    def signature(self) -> str:
        return f"{self.name}({','.join(self.facts.parameters)})"

    @property
    def is_ordinary(self) -> bool:
        """Whether it is a method proper."""
        return self.name not in (CONSTRUCTOR, INITIALIZER)


class ProjectField(Member, frozen=True, eq=False, gc=False):
    """A field, a record's component or an enum's constant."""

    facts: Field


Thing = str | Member
Row = tuple[Thing, ...]


def by_name(methods: Iterable[ProjectMethod]) -> dict[str, list[ProjectMethod]]:
    overloads: dict[str, list[ProjectMethod]] = {}
    for method in methods:
        overloads.setdefault(method.name, []).append(method)
    return overloads


def owner(thing: Thing) -> str:
    """The type that a thing is, or is a member of."""
    return thing if isinstance(thing, str) else thing.owner


def written(thing: Thing) -> str:
    """A thing's name in results. It is for reading, and is never taken apart again.

    >>> written(LibraryMethod("java.lang.Runnable", "run", 0))
    'java.lang.Runnable#run/0'
    """
    return thing if isinstance(thing, str) else f"{thing.owner}#{thing.signature}"
