"""Which types hold other objects, and what a field of a given type holds."""

from collections.abc import Iterator

from fcamine.java.symbols.generics import as_supertype, read_from
from fcamine.java.symbols.holders import CONTAINERS, WRAPPERS
from fcamine.java.symbols.scopes import FileScope
from fcamine.java.symbols.types import (
    ARRAY,
    JDK,
    LOCAL,
    MISSING,
    OBJECT,
    PROJECT,
    UNKNOWN,
    Array,
    Class,
    FieldSymbol,
    Generic,
    JavaType,
    Super,
)

STORING = frozenset(
    {"add", "addElement", "addFirst", "addLast", "insertElementAt", "set", "setElementAt"}
    | {"put", "putIfAbsent", "push", "offer", "offerFirst", "offerLast"}
)
FETCHING = frozenset(
    {"get", "getFirst", "getLast", "elementAt", "firstElement", "lastElement", "first", "last"}
    | {"remove", "removeFirst", "removeLast", "pop", "peek", "poll", "next", "nextElement"}
)
_ROOTS = CONTAINERS | frozenset(
    {"java.lang.Iterable", "java.util.stream.Stream"}
    | {f"java.util.{name}" for name in ("Map", "Dictionary", "Iterator", "Enumeration")}
)
_SUFFIXES = (
    *("Collection", "List", "Set", "Map", "Multiset", "Multimap", "Queue", "Deque", "Stack"),
    *("Vector", "Bag", "Table", "Iterable", "Iterator", "Stream"),
)


def is_container(cls: Class) -> bool:
    if cls.is_container is None:
        is_wrapper = cls.qualified in WRAPPERS
        cls.is_container = not is_wrapper and any(map(_is_container_itself, _judged_by(cls)))
    return cls.is_container


def _judged_by(cls: Class) -> set[Class]:
    """Its lineage up to the first library classes. These count by name, in the table or not."""
    found: set[Class] = set()
    pending = [cls]
    while pending:
        ancestor = pending.pop()
        if ancestor not in found:
            found.add(ancestor)
            if ancestor.source != MISSING:
                pending += ancestor.parents
    return found


def _is_container_itself(cls: Class) -> bool:
    is_judged_by_name = cls.source in (MISSING, LOCAL)
    return cls.qualified in _ROOTS or (is_judged_by_name and cls.qualified.endswith(_SUFFIXES))


def holds_many(type_: JavaType) -> bool:
    return type_.cls is ARRAY or is_container(type_.cls)


def is_raw_container(field: FieldSymbol) -> bool:
    """Whether it is a project type's field, and only its use can tell what it holds."""
    type_ = field.type
    return isinstance(type_, Class) and field.owner.source == PROJECT and is_container(type_)


def held(type_: JavaType, relation: str = "has") -> Iterator[tuple[str, Class]]:
    """The classes that a field of this type `has` or `aggregates`."""
    if isinstance(type_, Array):
        yield from held(type_.element, "aggregates")
    elif isinstance(type_, Super):
        yield from held(type_.bound, relation)
    else:
        yield relation, type_.cls
    if isinstance(type_, Generic):
        for argument in type_.arguments:
            if is_container(type_.cls):
                yield from held(argument, "aggregates")
            elif type_.cls.qualified in WRAPPERS:
                yield from held(argument, relation)


def is_library_element(cls: Class) -> bool:
    """Whether it is a library class that tells what is held, unlike `List` or `Object`."""
    is_holder = is_container(cls) or cls.qualified in WRAPPERS
    return cls.source in (JDK, MISSING) and cls.qualified != OBJECT and not is_holder


def element_type(type_: JavaType, file: FileScope) -> JavaType:
    """What a loop over this type gives."""
    if isinstance(type_, Array):
        return type_.element
    iterable = file.standard("java.lang.Iterable")
    if not iterable.variables or as_supertype(type_, iterable) is None:
        return UNKNOWN
    return read_from(iterable.variables[0], type_, iterable)


def innermost(type_: JavaType) -> Class:
    """The class of a type, or of its elements if it is an array."""
    while isinstance(type_, Array):
        type_ = type_.element
    return type_.cls.stands_for
