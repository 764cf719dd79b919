"""Java's types and the members of classes, each resolved when it is first needed.

`? extends X` is read as X, and an intersection as a type variable with several bounds.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from fcamine.java.declarations import (
    GENERATED,
    ClassDeclaration,
    FieldDeclaration,
    MethodDeclaration,
)

if TYPE_CHECKING:
    from fcamine.java.scopes import Scope

# Where a class comes from. A missing one belongs to a library that is known only by its name.
PROJECT, JDK, LOCAL, MISSING, BUILT_IN = "project", "jdk", "local", "missing", "built-in"

MAX_SIZE = 200
"""Names in one type. A larger one loses its arguments, as nested calls can double them each."""

OBJECT = "java.lang.Object"
_IMPLIED_SUPERCLASS = {
    "enum": "java.lang.Enum",
    "record": "java.lang.Record",
    "annotation": "java.lang.annotation.Annotation",
}


class Type:
    cls: Class
    """Its erasure."""
    is_open = False
    """Whether it holds a type variable."""
    size = 1

    @property
    def erased_name(self) -> str:
        return self.cls.name

    def substitute(self, bindings: Mapping[Variable, Type]) -> Type:
        return self


class Generic(Type):
    """A class with type arguments."""

    def __init__(self, cls: Class, arguments: Sequence[Type]) -> None:
        self.cls = cls
        self.arguments = arguments
        self.is_open = False
        self.size = 1
        for argument in arguments:
            self.is_open |= argument.is_open
            self.size += argument.size

    def substitute(self, bindings: Mapping[Variable, Type]) -> Type:
        if not self.is_open:
            return self
        result = Generic(self.cls, [argument.substitute(bindings) for argument in self.arguments])
        return result if result.size <= MAX_SIZE else self.cls


class Array(Type):
    def __init__(self, element: Type) -> None:
        self.cls = ARRAY
        self.element = element
        self.is_open = element.is_open
        self.size = element.size + 1

    @property
    def erased_name(self) -> str:
        return f"{self.element.erased_name}[]"

    def substitute(self, bindings: Mapping[Variable, Type]) -> Type:
        return array_of(self.element.substitute(bindings)) if self.is_open else self


class Super(Type):
    """The type argument `? super X`."""

    def __init__(self, bound: Type) -> None:
        self.cls = bound.cls
        self.bound = bound
        self.is_open = bound.is_open
        self.size = bound.size + 1

    def substitute(self, bindings: Mapping[Variable, Type]) -> Type:
        return Super(self.bound.substitute(bindings)) if self.is_open else self


class Variable(Type):
    """A type variable. Its bounds are resolved late, because they may name it."""

    is_open = True

    def __init__(self, written_bounds: Sequence[str], scope: Scope) -> None:
        self._written = written_bounds or (OBJECT,)
        self._scope = scope

    @cached_property
    def cls(self) -> Class:  # type: ignore[override]
        self.cls = UNKNOWN  # if the bounds form a cycle
        return self._scope.erasure(self._written[0])

    @cached_property
    def bounds(self) -> list[Type]:
        first, *others = [self._scope.resolve(text) for text in self._written]
        others = [bound for bound in others if not isinstance(bound, Variable)]
        return [UNKNOWN] if self.cls is UNKNOWN else [first, *others]

    def substitute(self, bindings: Mapping[Variable, Type]) -> Type:
        return bindings.get(self, self)


class Class(Type):
    """A class of any kind, which is also the type that it gives without type arguments."""

    def __init__(
        self, qualified: str, source: str, declaration: ClassDeclaration, outer: Scope | None
    ) -> None:
        self.cls = self
        self.qualified = qualified
        self.source = source
        self.declaration = declaration
        self.outer = outer
        self.package = outer.file.package if outer else ""
        self.name = outer.file.shown(qualified) if outer and source == PROJECT else qualified
        self.stands_for = self
        """For an anonymous class, its named supertype."""
        # What other modules have found out about it:
        self.is_container: bool | None = None
        self.visible_methods: dict[str, list[Method]] = {}
        self.visible_fields: dict[str, Field | None] = {}
        self._methods: dict[str, list[Method]] = {}
        self._parents: list[Class] | None = None

    def __repr__(self) -> str:
        return f"<{self.source} {self.name}>"

    @cached_property
    def scope(self) -> Scope:
        """What names mean inside the class."""
        assert self.outer is not None
        return self.outer.inner(self.declaration.type_parameters, self)

    @cached_property
    def variables(self) -> list[Variable]:
        return self.scope.variables if self.declaration.type_parameters else []

    @cached_property
    def this(self) -> Type:
        return Generic(self, self.variables) if self.variables else self

    @cached_property
    def classes(self) -> dict[str, Class]:
        """The member types that it declares. Of two with one name, the first counts."""
        members = {}
        for member in reversed(self.declaration.classes):
            source = LOCAL if GENERATED in member.modifiers else self.source
            qualified = f"{self.qualified}.{member.name}"
            members[member.name] = Class(qualified, source, member, self.scope)
        return members

    @property
    def parents(self) -> list[Class]:
        """The erased direct supertypes, implied ones last."""
        if self._parents is None:
            self._parents = []  # their names may be looked up in this very class
            if self.outer is not None:
                outer, implied = self.outer, _IMPLIED_SUPERCLASS.get(self.declaration.kind)
                written = [outer.erasure(text) for text in self.declaration.supertypes]
                self._parents = [*written, outer.file.standard(implied or OBJECT)]
        return self._parents

    @cached_property
    def supertypes(self) -> list[Type]:
        """The direct supertypes with their type arguments."""
        found: list[Type] = list(self.parents)
        for position, text in enumerate(self.declaration.supertypes):
            if "<" in text and isinstance(generic := self.resolve(text), Generic):
                found[position] = Generic(self.parents[position], generic.arguments)
        if self.declaration.kind == "enum":
            found[-1] = Generic(self.parents[-1], [self])
        return found

    def extend(self, supertype: Type) -> None:
        """Give an anonymous class its supertype."""
        self.stands_for = supertype.cls.stands_for
        self._parents = [supertype.cls]
        self.supertypes = [supertype]

    @cached_property
    def lineage(self) -> dict[Class, Type]:
        """Itself and all its supertypes as it sees them: superclasses before interfaces."""
        found: dict[Class, Type] = {}
        pending = deque([self.this])
        while pending:
            type_ = pending.popleft()
            if type_.cls not in found:
                found[type_.cls] = type_
                for supertype in type_.cls.supertypes:
                    seen = supertype.substitute(bindings(type_)) if supertype.is_open else supertype
                    parent = supertype.cls
                    if parent.declaration.kind == "class" and parent.qualified != OBJECT:
                        pending.appendleft(seen)
                    else:
                        pending.append(seen)
        return found

    @cached_property
    def fields(self) -> dict[str, FieldDeclaration]:
        return {field.name: field for field in self.declaration.fields}

    @cached_property
    def overloads(self) -> dict[str, list[MethodDeclaration]]:
        by_name: dict[str, list[MethodDeclaration]] = {}
        for method in self.declaration.methods:
            by_name.setdefault(method.name, []).append(method)
        return by_name

    def methods(self, name: str) -> list[Method]:
        """The methods of that name that the class itself declares."""
        if name not in self._methods:
            self._methods[name] = [Method(self, each) for each in self.overloads.get(name, ())]
        return self._methods[name]

    def resolve(self, text: str) -> Type:
        """A type as written inside the class."""
        return self.scope.resolve(text)


class Field:
    __slots__ = ("declaration", "name", "owner", "type")

    def __init__(self, owner: Class, declaration: FieldDeclaration) -> None:
        self.owner = owner
        self.declaration = declaration
        self.name = declaration.name
        self.type = owner.resolve(declaration.type)


class Method:
    __slots__ = (
        "declaration",
        "is_static",
        "is_varargs",
        "name",
        "owner",
        "parameters",
        "returns",
        "scope",
        "variables",
    )

    def __init__(self, owner: Class, declaration: MethodDeclaration) -> None:
        scope = owner.scope
        self.variables: Sequence[Variable] = ()
        if declaration.type_parameters:
            scope = scope.inner(declaration.type_parameters)
            self.variables = scope.variables
        written = declaration.parameters
        self.owner = owner
        self.declaration = declaration
        self.scope = scope
        self.name = declaration.name
        self.parameters = [scope.resolve(text) for text in written]
        self.returns = scope.resolve(declaration.returns) if declaration.returns else owner.this
        self.is_static = "static" in declaration.modifiers
        self.is_varargs = bool(written) and written[-1].endswith("...")


def bindings(type_: Type) -> dict[Variable, Type]:
    """What the variables of a type's class stand for. In a raw type that is their erasure."""
    variables = type_.cls.variables
    found: dict[Variable, Type] = {variable: variable.cls for variable in variables}
    if isinstance(type_, Generic):
        for variable, argument in zip(variables, type_.arguments, strict=False):
            if isinstance(argument, Super):
                found[variable] = argument.bound
            elif argument is not WILDCARD:
                found[variable] = argument
            else:
                found[variable] = variable.bounds[0].substitute(found)
    return found


def array_of(element: Type) -> Type:
    return Array(element) if element.size < MAX_SIZE else UNKNOWN


def built_in(name: str) -> Class:
    return Class(name, BUILT_IN, ClassDeclaration(name, BUILT_IN), None)


UNKNOWN = built_in("")
WILDCARD = built_in("")
ARRAY = built_in("")
NULL = built_in("")
PRIMITIVES = {
    name: built_in(name)
    for name in ("boolean", "byte", "short", "char", "int", "long", "float", "double", "void")
}
BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE, VOID = PRIMITIVES.values()
