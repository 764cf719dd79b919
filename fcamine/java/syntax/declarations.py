"""What a file declares, as written: all that other files need to know of it.

A type is its source text, such as `Map<K, List<V>>`. There are no lines and no bodies here, so an
edit inside a method leaves the declarations as they were.
"""

from collections.abc import Sequence

from msgspec import Struct

Terms = tuple[str, ...]
"""What an expression joins with `+`: names, LITERAL and then a literal's text, or NOT_CONSTANT."""
LITERAL, NOT_CONSTANT = '"', ""
LONGEST_CONSTANT = 300
"""A longer text is no path, and its value is not kept."""


class TypeParameter(Struct, frozen=True, array_like=True, gc=False):
    name: str
    bounds: tuple[str, ...] = ()


class FieldDeclaration(Struct, frozen=True, array_like=True, gc=False):
    """A field, record component or enum constant."""

    name: str
    type: str
    modifiers: str
    value: Terms = ()
    """That of a constant which a path may be made of."""


class MethodDeclaration(Struct, frozen=True, array_like=True, gc=False):
    """A method or constructor. The last parameter ends in `...` if it takes any number."""

    name: str
    parameters: tuple[str, ...]
    returns: str
    modifiers: str
    type_parameters: tuple[TypeParameter, ...] = ()
    gives: str = ""
    """The field that a getter returns."""
    derives_from: str = ""
    """The one field that a getter's result is made of, as in `return items.iterator()`."""
    sets: tuple[str, ...] = ()
    """The fields that a method of Lombok's sets from its parameters."""


class ClassDeclaration(Struct, frozen=True, array_like=True, gc=False):
    """A type of any kind, with the members that the compiler or Lombok adds to it."""

    name: str
    kind: str
    modifiers: str = ""
    type_parameters: tuple[TypeParameter, ...] = ()
    supertypes: tuple[str, ...] = ()
    """The superclass first."""
    fields: tuple[FieldDeclaration, ...] = ()
    methods: tuple[MethodDeclaration, ...] = ()
    classes: tuple["ClassDeclaration", ...] = ()
    stands_for: str = ""
    """The type that the facts name in place of this generated one."""
    annotations: tuple[str, ...] = ()
    """Those of an annotation type, which it may stand for."""


class ModuleDeclaration(Struct, frozen=True, array_like=True, gc=False):
    """What a `module-info.java` passes on to those who import the module."""

    name: str
    exports: tuple[tuple[str, tuple[str, ...]], ...]
    """Each package with the modules that it is for, if it is not for all."""
    transitive: tuple[str, ...]
    """The modules that it requires transitively."""


class Unit(Struct, frozen=True, array_like=True, gc=False):
    """A compilation unit."""

    package: str
    imports: tuple[str, ...]
    """As in `a.B`, `a.*`, `static a.B.c` or `module.java.base.*`."""
    classes: tuple[ClassDeclaration, ...]
    module: ModuleDeclaration | None = None


class PackedUnit(Struct, frozen=True, array_like=True, gc=False):
    """A unit as it is handed around: packed, beside what it takes to find a type in it."""

    path: str
    root: str
    package: str
    names: tuple[str, ...]
    """Of its types, as in `Outer` and `Outer.Inner`."""
    unit: bytes
    generated: tuple[str, ...] = ()
    """The top-level classes that a tool would write for it."""
    module: ModuleDeclaration | None = None


MODULE = "module."
"""What an import of a module starts with."""
GENERATED = "generated"
"""The modifier of a class or method that a tool would write. Such a class is no project type."""
PARTIAL = "partial"
"""The modifier of a library class of whose methods the table of holders has only some."""
DELEGATE = "<delegate>"
"""The name of a method that stands for all that Lombok's `@Delegate` adds for one type.

Its parameters are that type and then the excluded ones, and it `gives` the field.
"""
PATTERN = "<pattern>"
"""The name of a method that stands for many generated ones. It `gives` their names, as `with*`."""
RECORD_HOLDER = b"$Holder$"
"""A class that a repair puts around a record in an annotation type. It is looked through."""


def type_text(name: str, parameters: Sequence[TypeParameter], *more: str) -> str:
    """A type as it is written, with these variables and any more as its arguments."""
    arguments = [*[each.name for each in parameters], *more]
    return f"{name}<{','.join(arguments)}>" if arguments else name
