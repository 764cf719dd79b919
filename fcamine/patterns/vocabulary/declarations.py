"""Phrases about how methods and fields are declared."""

from collections.abc import Callable
from functools import partial

from fcamine.facts.detail import Detail
from fcamine.facts.members import CONSTRUCTOR, INITIALIZER
from fcamine.model.things import PRIMITIVES, UNIVERSAL, ProjectMethod
from fcamine.patterns.clauses import Lines
from fcamine.patterns.index import Among, FactIndex
from fcamine.patterns.vocabulary.building import Phrases, each, rows
from fcamine.patterns.vocabulary.types import MODIFIERS

_NO_OPERATIONS = frozenset((CONSTRUCTOR, INITIALIZER, *UNIVERSAL))

phrases = Phrases()


def has_body(method: ProjectMethod) -> bool:
    return "abstract" not in method.facts.modifiers and "native" not in method.facts.modifiers


def _methods_where(test: Callable[[ProjectMethod], bool], index: FactIndex, among: Among) -> Lines:
    return each([method for method in index.methods(among) if test(method)])


def _methods_with(modifier: str, index: FactIndex, among: Among) -> Lines:
    return each([method for method in index.methods(among) if modifier in method.facts.modifiers])


def _fields_with(modifier: str, index: FactIndex, among: Among) -> Lines:
    return each([field for field in index.fields(among) if modifier in field.facts.modifiers])


_METHOD_TESTS: dict[str, Callable[[ProjectMethod], bool]] = {
    "method": lambda method: method.is_ordinary,
    "constructor": lambda method: method.name == CONSTRUCTOR,
    "initializer": lambda method: method.name == INITIALIZER,
    "empty": lambda m: not m.facts.statements and has_body(m) and m.is_ordinary,
    "short": lambda method: method.facts.statements == 1,
    "void": lambda method: method.facts.returns == "void" and method.is_ordinary,
    "parameterless": lambda method: not method.facts.parameters,
}
for _name, _test in _METHOD_TESTS.items():
    phrases.add(f"M is {_name}", partial(_methods_where, _test))
for _name in (*MODIFIERS, "abstract"):
    phrases.add(f"M is {_name}", partial(_methods_with, _name))
for _name in MODIFIERS:
    phrases.add(f"F is {_name}", partial(_fields_with, _name))
phrases.add("F is field", lambda index, among: each(index.fields(among)))


@phrases.define("T declares M", quiet=True)
def _declares_method(index: FactIndex, among: Among) -> Lines:
    return {(t, m): m.facts.line for t in index.types(among) for m in index.lookup.methods_of[t]}


@phrases.define("T declares F", quiet=True)
def _declares_field(index: FactIndex, among: Among) -> Lines:
    return {
        (t, f): f.facts.line for t in index.types(among) for f in index.lookup.fields_of[t].values()
    }


@phrases.define("T offers M", quiet=True, whole=True)
def _offers(index: FactIndex, among: Among) -> Lines:
    return {
        (type_, method): method.facts.line
        for type_ in index.types(among)
        for method in index.lookup.methods_of[type_]
        if method.name not in _NO_OPERATIONS
        and "static" not in method.facts.modifiers
        and "private" not in method.facts.modifiers
    }


@phrases.define("T requires M", quiet=True, whole=True)
def _requires(index: FactIndex, among: Among) -> Lines:
    return {
        (type_, method): method.facts.line
        for type_ in index.types(among)
        for method in index.lookup.methods_of[type_]
        if "abstract" in method.facts.modifiers and method.name not in UNIVERSAL
    }


@phrases.define("T keeps F", quiet=True, whole=True)
def _keeps(index: FactIndex, among: Among) -> Lines:
    return {
        (type_, field): field.facts.line
        for type_ in index.types(among)
        for field in index.lookup.fields_of[type_].values()
        if "static" not in field.facts.modifiers
    }


@phrases.define("T has constructor M", quiet=True)
def _has_constructor(index: FactIndex, among: Among) -> Lines:
    methods = (method for type_ in index.types(among) for method in index.lookup.methods_of[type_])
    return {(m.owner, m): m.facts.line for m in methods if m.name == CONSTRUCTOR}


# With the member first, its type is found without a table of all members.
phrases.add(
    "M belongs to T",
    lambda index, among: {(m, m.owner): 0 for m in index.methods(among)},
    quiet=True,
)
phrases.add(
    "F belongs to T",
    lambda index, among: {(f, f.owner): 0 for f in index.fields(among)},
    quiet=True,
)


@phrases.define("M is annotated with T", needs=Detail.ANNOTATIONS)
def _annotated_method(index: FactIndex, among: Among) -> Lines:
    return rows((m, type_) for m in index.methods(among) for type_ in m.facts.annotations)


@phrases.define("F is annotated with T", needs=Detail.ANNOTATIONS)
def _annotated_field(index: FactIndex, among: Among) -> Lines:
    return rows((f, type_) for f in index.fields(among) for type_ in f.facts.annotations)


@phrases.define("F holds T", whole=True)
def _holds(index: FactIndex, among: Among) -> Lines:
    return {
        (field, index.lookup.interned[type_]): 0
        for field in index.fields(among)
        for type_ in field.facts.has or (field.facts.type,)
        if type_ not in PRIMITIVES and not type_.endswith("]")
    }


@phrases.define("F holds many T", whole=True)
def _holds_many(index: FactIndex, among: Among) -> Lines:
    return {(field, type_): 0 for field in index.fields(among) for type_ in field.facts.aggregates}


@phrases.define("F collects T", needs=Detail.ANNOTATIONS, whole=True)
def _collects(index: FactIndex, among: Among) -> Lines:
    """The facts look through containers, so they do not list the `Map` of a `Map[]`."""
    fields = index.fields(among)
    arrays = ((f, f.facts.type[:-2]) for f in fields if f.facts.type.endswith("[]"))
    held = ((f, type_) for f in fields for type_ in f.facts.aggregates + f.facts.elements)
    return rows([*held, *(row for row in arrays if row[1] in index.library)])


@phrases.define("M takes T")
def _takes(index: FactIndex, among: Among) -> Lines:
    return {
        (m, index.lookup.interned[t]): 0 for m in index.methods(among) for t in m.facts.parameters
    }


@phrases.define("M returns T")
def _returns(index: FactIndex, among: Among) -> Lines:
    return {
        (m, index.lookup.interned[m.facts.returns]): 0
        for m in index.methods(among)
        if m.is_ordinary
    }


@phrases.define("M overrides N", whole=True)
def _overrides(index: FactIndex, among: Among) -> Lines:
    methods = [m for m in index.methods(among) if m.facts.is_overriding]
    return {(method, other): 0 for method in methods for other in index.lookup.overridden[method]}


@phrases.define("M implements T")
def _implements(index: FactIndex, among: Among) -> Lines:
    return {
        (m, other.owner): 0 for m in index.methods(among) for other in index.lookup.overridden[m]
    }
