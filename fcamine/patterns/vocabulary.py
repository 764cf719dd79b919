"""The phrases of the query language, each as a table of the rows that make it true.

In a phrase, T and U are types, M and N methods, F and G fields, and P is a package.
A table maps each row to its line in the first player's file; 0 stands for that player's own line.
Users' catalogues rely on these phrases: add to them, but never change what one means.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from fnmatch import translate
from functools import lru_cache, partial
from itertools import chain, compress
from operator import attrgetter, itemgetter

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Call, Method
from fcamine.facts.model import KINDS, RELATIONS
from fcamine.patterns.clauses import Phrase, Row, is_slot
from fcamine.patterns.program import PRIMITIVES, Program, is_ordinary, is_universal, owner

Lines = Mapping[Row, int]
Meaning = Callable[[Program], Lines]

GLOB = '"…"'
PHRASES: list[Phrase] = []
_SORTS = {"T": "type", "U": "type", "M": "method", "N": "method", "F": "field", "G": "field"}
_MODIFIERS = ("public", "protected", "private", "static", "final")


def _add(text: str, meaning: Meaning, *, members: bool = True, quiet: bool = False) -> None:
    words = tuple(text.split())
    sorts = tuple(_SORTS.get(word, "package") for word in words if is_slot(word))
    PHRASES.append(Phrase(words, sorts, meaning, members, quiet or len(sorts) == 1))


def _phrase(text: str, members: bool = True, quiet: bool = False) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        _add(text, meaning, members=members, quiet=quiet)
        return meaning

    return register


def _each(things: Iterable[str]) -> Lines:
    return dict.fromkeys(zip(things), 0)


def _pairs(rows: Iterable[Row]) -> Lines:
    return dict.fromkeys(rows, 0)


# Types


def _relation(name: str, program: Program) -> Lines:
    return {(f.source, f.target): f.line for f in program.facts.relations if f.relation == name}


def _of_kind(kind: str, program: Program) -> Lines:
    return _each(name for name, type_ in program.facts.types.items() if type_.kind == kind)


def _types_with(modifier: str, program: Program) -> Lines:
    return _each(name for name, inside in program.members.items() if modifier in inside.modifiers)


for _name in RELATIONS:
    _add(f"T {_name} U", partial(_relation, _name), members=False)
for _name in KINDS:
    _add(f"T is {_name}", partial(_of_kind, _name), members=False)
for _name in _MODIFIERS:
    _add(f"T is {_name}", partial(_types_with, _name))
_add("T is project", lambda program: _each(program.facts.types), members=False)
_add("T is library", lambda program: _each(program.library))


@_phrase("T is abstract")
def _abstract(program: Program) -> Lines:
    return {**_of_kind("interface", program), **_types_with("abstract", program)}


@_phrase("T is concrete")
def _concrete(program: Program) -> Lines:
    others = {**_abstract(program), **_of_kind("annotation", program)}
    return _each(name for name in program.facts.types if (name,) not in others)


@_phrase("T extends U", members=False)
def _extends(program: Program) -> Lines:
    parents = program.parents.items()
    return {(name, parent): line for name, lines in parents for parent, line in lines.items()}


@_phrase("T implements U", members=False)
def _implements_interface(program: Program) -> Lines:
    classes = _of_kind("class", program)
    return {row: line for row, line in _extends(program).items() if row[1:] not in classes}


@_phrase("T inherits U", members=False)
def _inherits(program: Program) -> Lines:
    return _pairs((name, other) for name, others in program.ancestors.items() for other in others)


@_phrase("T is a U", members=False, quiet=True)
def _is_a(program: Program) -> Lines:
    types = (*program.facts.types, *program.library)
    return {**_pairs(zip(types, types, strict=True)), **_inherits(program)}


@_phrase("T encloses U", members=False, quiet=True)
def _encloses(program: Program) -> Lines:
    return {(outer, inner): program.line(inner) for inner, outer in program.enclosing.items()}


@_phrase("T is in P", members=False, quiet=True)
def _is_in(program: Program) -> Lines:
    return _pairs((name, f"{type_.package}.*") for name, type_ in program.facts.types.items())


@_phrase("T anonymously implements U")
def _anonymously_implements(program: Program) -> Lines:
    return _pairs((name, other) for name, m in program.members.items() for other in m.anonymous)


# Declarations of members


def _methods_where(test: Callable[[Method], bool], program: Program) -> Lines:
    return _each([thing for _, thing, method in program.methods if test(method)])


def _methods_with(modifier: str, program: Program) -> Lines:
    return _each([thing for _, thing, method in program.methods if modifier in method.modifiers])


def _fields_with(modifier: str, program: Program) -> Lines:
    return _each([thing for _, thing, field in program.fields if modifier in field.modifiers])


def _is_operation(method: Method) -> bool:
    hidden = "static" in method.modifiers or "private" in method.modifiers
    return not hidden and is_ordinary(method) and not is_universal(method)


def _is_empty(method: Method) -> bool:
    bodiless = "abstract" in method.modifiers or "native" in method.modifiers
    return not method.statements and not bodiless and is_ordinary(method)


_METHOD_TESTS: dict[str, Callable[[Method], bool]] = {
    "method": is_ordinary,
    "constructor": lambda method: method.name == CONSTRUCTOR,
    "initializer": lambda method: method.name == INITIALIZER,
    "empty": _is_empty,
    "short": lambda method: method.statements == 1,
    "void": lambda method: method.returns == "void" and is_ordinary(method),
    "parameterless": lambda method: not method.parameters,
}
for _name, _test in _METHOD_TESTS.items():
    _add(f"M is {_name}", partial(_methods_where, _test))
for _name in (*_MODIFIERS, "abstract"):
    _add(f"M is {_name}", partial(_methods_with, _name))
for _name in _MODIFIERS:
    _add(f"F is {_name}", partial(_fields_with, _name))
_add("F is field", lambda program: _each(thing for _, thing, _ in program.fields))


@_phrase("T declares M", quiet=True)
def _declares_method(program: Program) -> Lines:
    return {(type_, thing): method.line for type_, thing, method in program.methods}


@_phrase("T declares F", quiet=True)
def _declares_field(program: Program) -> Lines:
    return {(type_, thing): field.line for type_, thing, field in program.fields}


@_phrase("T offers M", quiet=True)
def _offers(program: Program) -> Lines:
    return {(type_, thing): m.line for type_, thing, m in program.methods if _is_operation(m)}


@_phrase("F holds T")
def _holds(program: Program) -> Lines:
    return _pairs(
        (thing, type_)
        for _, thing, field in program.fields
        for type_ in field.has or (field.type,)
        if type_ not in PRIMITIVES and not type_.endswith("]")
    )


@_phrase("F holds many T")
def _holds_many(program: Program) -> Lines:
    return _pairs(
        (thing, type_) for _, thing, field in program.fields for type_ in field.aggregates
    )


@_phrase("M takes T")
def _takes(program: Program) -> Lines:
    return {(thing, type_): 0 for _, thing, m in program.methods for type_ in m.parameters}


@_phrase("M returns T")
def _returns(program: Program) -> Lines:
    return {(thing, m.returns): 0 for _, thing, m in program.methods if is_ordinary(m)}


_add("M overrides N", lambda program: _pairs(program.overrides))
_add("M implements T", lambda program: _pairs((m, owner(n)) for m, n in program.overrides))


# What methods do


def _lines(calls: Iterable[tuple[str, str, Call]]) -> Lines:
    return {(caller, callee): call.line for caller, callee, call in calls}


def _calls_on(receiver: str, program: Program) -> Lines:
    return _lines([entry for entry in program.calls if entry[2].receiver == receiver])


def _calls_with(flag: str, program: Program) -> Lines:
    flags = map(attrgetter(flag), map(itemgetter(2), program.calls))
    return _lines(compress(program.calls, flags))


_add("M invokes N", lambda program: _lines(program.calls))
_add("M invokes N on this", partial(_calls_on, "this"))
_add("M invokes N on super", partial(_calls_on, "super"))
_add("M invokes N on a parameter", partial(_calls_on, "parameter"))
_add("M invokes N on a new object", partial(_calls_on, "new"))
_add("M invokes N in a loop", partial(_calls_with, "in_loop"))
_add("M invokes N conditionally", partial(_calls_with, "conditional"))
_add("M passes this to N", partial(_calls_with, "passes_this"))
_add("M passes a parameter to N", partial(_calls_with, "passes_parameter"))


@_phrase("M invokes N on F")
def _invokes_on(program: Program) -> Lines:
    return {(m, n, field): call.line for m, n, field, call in program.field_calls}


@_phrase("M invokes N on each F")
def _invokes_on_each(program: Program) -> Lines:
    return {
        (m, n, field): call.line
        for m, n, field, call in program.field_calls
        if call.receiver == "element" and call.in_loop
    }


@_phrase("M invokes N of T")
def _invokes_of(program: Program) -> Lines:
    return {(m, n, call.target): call.line for m, n, call in program.calls if call.target}


@_phrase("M forwards to F")
def _forwards_to(program: Program) -> Lines:
    return {
        (thing, program.field(type_, call.field)): call.line
        for type_, thing, method in program.methods
        for call in method.calls
        if call.name == method.name and call.field and not is_universal(call)
    }


@_phrase("M hands a parameter to F")
def _hands_to(program: Program) -> Lines:
    return {(m, f): call.line for m, _, f, call in program.field_calls if call.passes_parameter}


@_phrase("M constructs T")
def _constructs(program: Program) -> Lines:
    return {(thing, type_): 0 for _, thing, m in program.methods for type_ in m.instantiates}


@_phrase("M returns a new T")
def _returns_new(program: Program) -> Lines:
    return {(thing, type_): 0 for _, thing, m in program.methods for type_ in m.produces}


_add("M returns this", partial(_methods_where, lambda method: "this" in method.gives))


@_phrase("M gives F")
def _gives(program: Program) -> Lines:
    return _pairs(
        (thing, program.field(type_, name))
        for type_, thing, method in program.methods
        for name in method.gives
        if name != "this"
    )


@_phrase("M reads F")
def _reads(program: Program) -> Lines:
    field = program.field
    return {
        (thing, field(type_, name)): 0 for type_, thing, m in program.methods for name in m.reads
    }


def _stores(value: str | None, program: Program) -> Lines:
    return {(m, field): 0 for m, field, write in program.writes if value in (None, write.value)}


_add("M writes F", partial(_stores, None))
_add("M stores a parameter in F", partial(_stores, "parameter"))
_add("M stores a result in F", partial(_stores, "call"))
_add("M stores this in F", partial(_stores, "this"))


@_phrase("M stores a new T in F")
def _stores_new(program: Program) -> Lines:
    return {(m, write.type, field): 0 for m, field, write in program.writes if write.value == "new"}


# Identity and names


def _same(sort: str, program: Program) -> Lines:
    return _pairs((thing, thing) for things in program.by_name(sort).values() for thing in things)


def _named(sort: str, glob: str, program: Program) -> Lines:
    """A glob with a dot is for qualified names."""
    fits = re.compile("|".join(translate(part.strip()) for part in glob.split("|"))).match
    things = program.by_name(sort)
    if "." in glob and sort != "package":
        return _each(filter(fits, chain.from_iterable(things.values())))
    return _each(thing for name in filter(fits, things) for thing in things[name])


for _first, _second in ("TU", "MN", "FG"):
    _add(f"{_first} = {_second}", partial(_same, _SORTS[_first]), members=_first != "T", quiet=True)
for _first in "TMFP":
    _add(f"{_first} is named {GLOB}", lambda program: {}, members=_first in "MF")


@lru_cache(maxsize=256)
def with_glob(phrase: Phrase, quoted: str) -> Phrase:
    """The phrase `… is named "…"` for one name, which may have `*`, `?` and `|` in it."""
    meaning = partial(_named, phrase.sorts[0], quoted.strip('"'))
    return Phrase((*phrase.words[:-1], quoted), phrase.sorts, meaning, phrase.needs_members)
