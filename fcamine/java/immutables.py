"""Declare the classes that Immutables (https://immutables.github.io) generates from a file's types.

Each stands for its abstract value type, and inherits the attributes from it. Attributes may also
come from other files, so the methods that are named after them are declared as patterns.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.java.syntax.annotations import LibraryNames, Marks, Options
from fcamine.java.syntax.code import ClassCode
from fcamine.java.syntax.declarations import (
    GENERATED,
    PATTERN,
    ClassDeclaration,
    MethodDeclaration,
    type_text,
)

_NAMES_BY_PACKAGE = {
    "org.immutables.value": "Value",
    "org.immutables.value.Value": "Enclosing Immutable Include Modifiable Style",
}
_DEFAULT_STYLE = {
    "typeAbstract": "Abstract*",
    "typeImmutable": "Immutable*",
    "typeImmutableEnclosing": "Immutable*",
    "typeImmutableNested": "*",
    "typeModifiable": "Modifiable*",
    "typeBuilder": "Builder",
    "typeInnerBuilder": "Builder",
    "with": "with*",
    "set": "set*",
    "unset": "unset*",
    "add": "add*",
    "put": "put*",
    "instance": "of",
}
"""Any other option that names a method, such as `copyOf`, has its own name as its default."""
_MODIFIERS = f"public static {GENERATED}"
_ANY_ARGUMENTS = ("?...",)


class ImmutablesNames(LibraryNames):
    PREFIX = "org.immutables.value."
    NAMES_BY_PACKAGE = _NAMES_BY_PACKAGE


class _ValueType(NamedTuple):
    path: str
    """Its name as the file's top level would write it."""
    declaration: ClassDeclaration
    marks: Marks
    style: Options

    def name(self, option: str) -> str:
        """What the style calls a method or a nested class."""
        return self.style.text(option, _DEFAULT_STYLE.get(option, option))

    def class_name(self, option: str) -> str:
        """With the default style, `Loan` and `AbstractLoan` both give `ImmutableLoan`."""
        name = self.declaration.name
        for pattern in self.style.texts("typeAbstract") or [self.name("typeAbstract")]:
            if match := re.fullmatch(re.escape(pattern).replace(r"\*", "([A-Z].*)"), name):
                return self.name(option).replace("*", "".join(match.groups()))
        return self.name(option).replace("*", name)

    def type(self, name: str) -> str:
        return type_text(name, self.declaration.type_parameters)


def generated_classes(
    classes: Sequence[ClassCode], names: ImmutablesNames
) -> Iterator[ClassDeclaration]:
    """The top-level classes that come of a file's types, in the file's package."""
    for code in classes:
        top, *nested = _value_types(code, "", names, Options())
        own = list(_implementations(top, "typeImmutable"))
        if "Enclosing" in top.marks:
            name = top.class_name("typeImmutableEnclosing")
            outer = next((each for each in own if each.name == name), None)
            outer = outer or ClassDeclaration(name, "class", _MODIFIERS, stands_for=top.path)
            inner = [c for each in nested for c in _implementations(each, "typeImmutableNested")]
            yield replace(outer, classes=(*outer.classes, *inner))
        else:
            own += [c for each in nested for c in _implementations(each, "typeImmutable")]
            own += [c for each in (top, *nested) for c in _included(each)]
        yield from own


def _value_types(
    code: ClassCode, prefix: str, names: ImmutablesNames, style: Options
) -> Iterator[_ValueType]:
    """A type and all those in it. A style replaces that of the types around it as a whole."""
    marks, path = names.marks(code.header), prefix + code.declaration.name
    style = marks.get("Style", style)
    yield _ValueType(path, code.declaration, marks, style)
    for member in code.classes:
        yield from _value_types(member, f"{path}.", names, style)


def _included(holder: _ValueType) -> Iterator[ClassDeclaration]:
    for path in holder.marks.get("Include", Options()).classes("value"):
        value = _ValueType(path, ClassDeclaration(path.rpartition(".")[2], ""), {}, holder.style)
        yield _immutable(value, value.class_name("typeImmutable"))


def _implementations(value: _ValueType, naming: str) -> Iterator[ClassDeclaration]:
    if "Immutable" in value.marks:
        yield _immutable(value, value.class_name(naming))
    if "Modifiable" in value.marks:
        yield _modifiable(value, value.class_name("typeModifiable"))


def _immutable(value: _ValueType, name: str) -> ClassDeclaration:
    own, builder = value.type(name), _builder(value, name)
    factories = dict.fromkeys(map(value.name, ("of", "instance", "copyOf")), own)
    factories[value.name("builder")] = value.type(builder.name)
    methods = [_factory(value, factory, returns) for factory, returns in factories.items()]
    methods.append(_pattern(value.name("with"), own))
    if "toBuilder" in value.style:
        methods.append(_pattern(value.name("toBuilder"), value.type(builder.name)))
    return replace(_subtype(value, name, methods), classes=(builder,))


def _builder(value: _ValueType, built: str) -> ClassDeclaration:
    """All its other methods return the builder, or the value type's own if that extends it."""
    name, inner = value.name("typeBuilder").replace("*", ""), value.name("typeInnerBuilder")
    own, supertypes = value.type(name), list[str]()
    for written in value.declaration.classes:
        if written.name == inner and any(built in each for each in written.supertypes):
            own = value.type(f"{value.path}.{inner}")
        elif written.name == inner:
            supertypes.append(value.type(f"{value.path}.{inner}"))
    build = MethodDeclaration(value.name("build"), (), value.type(built), "public")
    variables = value.declaration.type_parameters
    head = ClassDeclaration(name, "class", _MODIFIERS, variables, tuple(supertypes))
    return replace(head, methods=(build, _pattern("*", own)))


def _modifiable(value: _ValueType, name: str) -> ClassDeclaration:
    own = value.type(name)
    steps = ("set", "unset", "add", "put", "from", "clear")
    methods = [_pattern(value.name(step), own) for step in steps]
    methods.append(_factory(value, value.name("create"), own))
    methods.append(_pattern(value.name("toImmutable"), value.type(value.path)))
    return _subtype(value, name, methods)


def _subtype(value: _ValueType, name: str, methods: list[MethodDeclaration]) -> ClassDeclaration:
    variables, supertypes = value.declaration.type_parameters, (value.type(value.path),)
    head = ClassDeclaration(name, "class", _MODIFIERS, variables, supertypes)
    return replace(head, methods=tuple(methods), stands_for=value.path)


def _factory(value: _ValueType, name: str, returns: str) -> MethodDeclaration:
    variables = value.declaration.type_parameters
    return MethodDeclaration(name, _ANY_ARGUMENTS, returns, "public static", variables)


def _pattern(names: str, returns: str) -> MethodDeclaration:
    return MethodDeclaration(PATTERN, _ANY_ARGUMENTS, returns, "public", gives=names)
