"""A file's declarations with their types resolved, as values that two versions can compare."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.java.symbols.constants import value_of
from fcamine.java.symbols.lookup import delegated_methods
from fcamine.java.symbols.scopes import FileScope, NameScope, classes_in, scope_of
from fcamine.java.symbols.types import EVERY_METHOD, Class
from fcamine.java.syntax.declarations import DELEGATE, PATTERN, MethodDeclaration, TypeParameter

HEADER = ""
TOP_LEVEL = ""


class Key(NamedTuple):
    """A class's HEADER, or all of its members that have one name. TOP_LEVEL holds the outermost."""

    owner: str
    name: str


class Signature(NamedTuple):
    written: object
    classes: tuple[tuple[str, str, str], ...] = ()
    """Those that it mentions: the qualified name, the name in the facts, and the source."""


def signatures(file: FileScope) -> dict[Key, list[Signature]]:
    found = defaultdict(list)
    for cls in classes_in(file):
        outer = scope_of(cls).parent
        owner = outer.cls.qualified if outer and outer.cls else TOP_LEVEL
        # This much decides whether a name finds it.
        place = cls.qualified, cls.source, file.root, cls.declaration.modifiers
        found[Key(owner, cls.declaration.name)].append(Signature(place))
        for name, signature in (*_header(cls), *_members(cls)):
            found[Key(cls.qualified, name)].append(signature)
    return found


def _header(cls: Class) -> Iterator[tuple[str, Signature]]:
    """All that code can learn of a class without looking up a member by its name."""
    declaration, scope = cls.declaration, scope_of(cls)
    is_record = declaration.kind == "record"  # a pattern takes its fields by their position
    components = tuple([f for f in declaration.fields if is_record and "static" not in f.modifiers])
    head = replace(declaration, fields=components, methods=(), classes=())
    written = [*declaration.supertypes, *_bounds(declaration.type_parameters)]
    others = [cls, cls.stands_for, *cls.parents, *_generic_outers(scope)]
    yield HEADER, _signature(head, scope, written, others)
    for method in declaration.methods:
        if method.name in (DELEGATE, PATTERN):  # each stands for methods of any name
            yield HEADER, _method(cls, method)
    if declaration.annotations:
        yield HEADER, _signature(scope.file.on_demand, scope, declaration.annotations)


def _generic_outers(scope: NameScope) -> Iterator[Class]:
    while scope.parent is not None:
        scope = scope.parent
        if scope.cls is not None and scope.variables:
            yield scope.cls


def _members(cls: Class) -> Iterator[tuple[str, Signature]]:
    for field in cls.declaration.fields:
        yield field.name, _signature((field, value_of(cls, field)), scope_of(cls), [field.type])
    methods = [(cls, method) for method in cls.declaration.methods]
    methods += [(each.owner, each.declaration) for _, _, each in delegated_methods(cls)]
    for owner, method in methods:
        signature = _method(owner, method)
        yield method.name, signature
        yield EVERY_METHOD, signature


def _method(owner: Class, method: MethodDeclaration) -> Signature:
    scope = scope_of(owner)
    if method.type_parameters:
        scope = scope.inner(method.type_parameters)
    written = [*method.parameters, method.returns, *_bounds(method.type_parameters)]
    return _signature(method, scope, filter(None, written))


def _bounds(parameters: Iterable[TypeParameter]) -> list[str]:
    return [bound for parameter in parameters for bound in parameter.bounds]


def _signature(
    declaration: object, scope: NameScope, types: Iterable[str], others: Iterable[Class] = ()
) -> Signature:
    named = [cls for text in types for cls in (scope.written.get(text) or scope.read(text))[1]]
    classes = [(cls.qualified, cls.name, cls.source) for cls in (*named, *others)]
    return Signature(declaration, tuple(classes))
