"""Java's types and the members of classes, each resolved when it is first needed.

`? extends X` is read as X, and an intersection as a type variable with several bounds.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Protocol

from fcamine.java.syntax.declarations import (
    GENERATED,
    ClassDeclaration,
    FieldDeclaration,
    MethodDeclaration,
    TypeParameter,
)

# Where a class comes from. A missing one belongs to a library that is not there.
PROJECT, JDK, LOCAL, MISSING, BUILT_IN = "project", "jdk", "local", "missing", "built-in"

MAX_SIZE = 200
"""Names in one type. A larger one loses its arguments, as nested calls can double them each."""

EVERY_METHOD = "*"
"""The name that is looked up by code that depends on all methods of a class, as a lambda does."""

OBJECT = "java.lang.Object"
_IMPLIED_SUPERCLASS = {
    "enum": "java.lang.Enum",
    "record": "java.lang.Record",
    "annotation": "java.lang.annotation.Annotation",
}


class Resolver(Protocol):
    """What a class or member needs of its scope to read its types. `scopes.NameScope` is one."""

    cls: Class | None
    variables: Sequence[TypeVariable]

    @property
    def file(self) -> FileResolver: ...
    def inner(self, parameters: Sequence[TypeParameter], cls: Class | None = None) -> Resolver: ...
    def resolve(self, text: str) -> JavaType: ...
    def erasure(self, text: str) -> Class: ...


class FileResolver(Resolver, Protocol):
    """What a class needs of the file that declares it. `scopes.FileScope` is one."""

    package: str
    root: str | None
    classes: dict[str, Class]
    lookups: set[tuple[Class, str]]

    def shown(self, qualified: str) -> str: ...
    def standard(self, qualified: str) -> Class: ...


class JavaType:
    """`cls` is its erasure, `is_open` whether it holds a variable, `size` its count of names."""

    __slots__ = ("cls", "is_open", "size")
    cls: Class
    is_open: bool
    size: int

    @property
    def erased_name(self) -> str:
        return self.cls.name

    def substitute(self, bindings: Mapping[TypeVariable, JavaType]) -> JavaType:
        return self


class Generic(JavaType):
    """A class with type arguments."""

    __slots__ = ("arguments",)

    def __init__(self, cls: Class, arguments: Sequence[JavaType]) -> None:
        self.cls, self.is_open, self.size = cls, False, 1
        self.arguments = arguments
        for argument in arguments:
            self.is_open |= argument.is_open
            self.size += argument.size

    def substitute(self, bindings: Mapping[TypeVariable, JavaType]) -> JavaType:
        if not self.is_open:
            return self
        result = Generic(self.cls, [argument.substitute(bindings) for argument in self.arguments])
        return result if result.size <= MAX_SIZE else self.cls


class Array(JavaType):
    __slots__ = ("element",)

    def __init__(self, element: JavaType) -> None:
        self.cls, self.is_open, self.size = ARRAY, element.is_open, element.size + 1
        self.element = element

    @property
    def erased_name(self) -> str:
        return f"{self.element.erased_name}[]"

    def substitute(self, bindings: Mapping[TypeVariable, JavaType]) -> JavaType:
        return array_of(self.element.substitute(bindings)) if self.is_open else self


class Super(JavaType):
    """The type argument `? super X`."""

    __slots__ = ("bound",)

    def __init__(self, bound: JavaType) -> None:
        self.cls, self.is_open, self.size = bound.cls, bound.is_open, bound.size + 1
        self.bound = bound

    def substitute(self, bindings: Mapping[TypeVariable, JavaType]) -> JavaType:
        return Super(self.bound.substitute(bindings)) if self.is_open else self


class TypeVariable(JavaType):
    """A type variable. Its bounds are resolved late, because they may name it."""

    def __init__(self, written_bounds: Sequence[str], scope: Resolver) -> None:
        self.is_open, self.size = True, 1
        self._written = written_bounds or (OBJECT,)
        self._scope = scope

    @cached_property
    def cls(self) -> Class:  # type: ignore[override]
        self.cls = UNKNOWN  # if the bounds form a cycle
        return self._scope.erasure(self._written[0])

    @cached_property
    def bounds(self) -> list[JavaType]:
        first, *others = [self._scope.resolve(text) for text in self._written]
        others = [bound for bound in others if not isinstance(bound, TypeVariable)]
        return [UNKNOWN] if self.cls is UNKNOWN else [first, *others]

    def substitute(self, bindings: Mapping[TypeVariable, JavaType]) -> JavaType:
        return bindings.get(self, self)


class Class(JavaType):
    """A class of any kind, which is also the type that it gives without type arguments."""

    __slots__ = (
        *("qualified", "name", "package", "source", "declaration", "outer", "scope"),
        *("variables", "this", "stands_for", "classes", "fields", "overloads"),
        *("is_container", "visible_methods", "visible_fields", "visible_classes"),
        *("_declarers", "_methods", "_parents", "_supertypes", "_lineage", "_lookups"),
    )

    def __init__(
        self, qualified: str, source: str, declaration: ClassDeclaration, outer: Resolver | None
    ) -> None:
        self.cls, self.is_open, self.size = self, False, 1
        self.qualified = qualified
        self.name = outer.file.shown(qualified) if outer and source == PROJECT else qualified
        self.package = outer.file.package if outer else ""
        self.source = source
        self.declaration = declaration
        self.outer = outer
        self._lookups = outer.file.lookups if outer else None
        self.variables: Sequence[TypeVariable] = ()
        if outer is not None:
            self.scope = outer.inner(declaration.type_parameters, self)
            self.variables = self.scope.variables
        self.this: JavaType = Generic(self, self.variables) if self.variables else self
        self.stands_for = self
        """For an anonymous class, its named supertype. Likewise for one that Immutables writes."""
        self._declare_members()
        # What has been found out about it so far, here and in other modules:
        self.is_container: bool | None = None
        self.visible_methods: dict[str, list[MethodSymbol]] = {}
        self.visible_fields: dict[str, FieldSymbol | None] = {}
        self.visible_classes: dict[str, Class] | None = None
        self._declarers: dict[str, list[Class]] = {}
        self._methods: dict[str, list[MethodSymbol]] = {}
        self._parents: list[Class] | None = None
        self._supertypes: list[JavaType] | None = None
        self._lineage: dict[Class, JavaType] | None = None

    def _declare_members(self) -> None:
        self.fields = {field.name: field for field in self.declaration.fields}
        self.overloads: dict[str, tuple[MethodDeclaration, ...]] = {}
        for method in self.declaration.methods:
            self.overloads[method.name] = (*self.overloads.get(method.name, ()), method)
        self.classes: dict[str, Class] = {}
        for member in reversed(self.declaration.classes):  # of two with one name, the first counts
            source = LOCAL if GENERATED in member.modifiers else self.source
            qualified = f"{self.qualified}.{member.name}"
            self.classes[member.name] = Class(qualified, source, member, self.scope)

    def __repr__(self) -> str:
        return f"<{self.source} {self.name}>"

    @property
    def is_opaque(self) -> bool:
        """Whether only its name is known. A missing class from the table of holders is not so."""
        return self.source == MISSING and not self.declaration.kind

    @property
    def parents(self) -> list[Class]:
        """The erased direct supertypes, the implied one last. Empty while they are looked up."""
        if self._parents is None:
            self._parents = []
            if self.outer is not None:
                outer, implied = self.outer, _IMPLIED_SUPERCLASS.get(self.declaration.kind)
                written = [outer.erasure(text) for text in self.declaration.supertypes]
                self._parents = [*written, outer.file.standard(implied or OBJECT)]
        return self._parents

    @property
    def supertypes(self) -> list[JavaType]:
        """The direct supertypes with their type arguments."""
        if self._supertypes is None:
            found = self._supertypes = list(self.parents)
            for position, text in enumerate(self.declaration.supertypes):
                if "<" in text and isinstance(generic := self.scope.resolve(text), Generic):
                    found[position] = Generic(self.parents[position], generic.arguments)
            if self.declaration.kind == "enum":
                found[-1] = Generic(self.parents[-1], [self])
        return self._supertypes

    def extend(self, supertype: JavaType) -> None:
        """Give an anonymous class its supertype."""
        self.stands_for = supertype.cls.stands_for
        self._parents, self._supertypes = [supertype.cls], [supertype]

    @property
    def lineage(self) -> dict[Class, JavaType]:
        """Itself and all its supertypes as it sees them: superclasses before interfaces."""
        if self._lineage is None:
            self._lineage = _lineage(self)
        return self._lineage

    def note_lookup(self, name: str) -> None:
        """Tell the cache that the current file depends on this member, or on there being none."""
        if self._lookups is not None:
            self._lookups.add((self, name))

    def declarers(self, name: str) -> list[Class]:
        """The classes of its lineage that declare a method of that name."""
        self.note_lookup(name)
        found = self._declarers.get(name)
        if found is None:
            found = self._declarers[name] = [cls for cls in self.lineage if name in cls.overloads]
        return found

    def methods(self, name: str) -> list[MethodSymbol]:
        """The methods of that name that the class itself declares."""
        self.note_lookup(name)
        if name not in self._methods:
            self._methods[name] = [
                MethodSymbol(self, each) for each in self.overloads.get(name, ())
            ]
        return self._methods[name]


def _lineage(cls: Class) -> dict[Class, JavaType]:
    found: dict[Class, JavaType] = {}
    pending = deque([cls.this])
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


class FieldSymbol:
    __slots__ = ("declaration", "name", "owner", "type")

    def __init__(self, owner: Class, declaration: FieldDeclaration) -> None:
        self.owner = owner
        self.declaration = declaration
        self.name = declaration.name
        self.type = owner.scope.resolve(declaration.type)


class MethodSymbol:
    __slots__ = (
        "declaration",
        "erased_parameters",
        "is_certain",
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
        self.variables: Sequence[TypeVariable] = ()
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
        self.erased_parameters = tuple([parameter.erased_name for parameter in self.parameters])
        self.is_certain = owner.source != MISSING and owner.stands_for is owner
        """Whether a call can name it. Not so in an anonymous class or a holder, or for a guess."""

    def copy(self) -> MethodSymbol:
        """`copy.copy` takes several times as long."""
        other = object.__new__(MethodSymbol)
        for name in self.__slots__:
            setattr(other, name, getattr(self, name))
        return other


def bindings(type_: JavaType) -> dict[TypeVariable, JavaType]:
    """What the variables of a type's class stand for. In a raw type that is their erasure."""
    variables = type_.cls.variables
    found: dict[TypeVariable, JavaType] = {variable: variable.cls for variable in variables}
    if isinstance(type_, Generic):
        for variable, argument in zip(variables, type_.arguments, strict=False):
            if isinstance(argument, Super):
                found[variable] = argument.bound
            elif argument is not WILDCARD:
                found[variable] = argument
            elif variable.cls is type_.cls:  # as `B extends Builder<B>`, which names its own type
                found[variable] = type_
            else:
                found[variable] = variable.bounds[0].substitute(found)
    return found


def array_of(element: JavaType) -> JavaType:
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
