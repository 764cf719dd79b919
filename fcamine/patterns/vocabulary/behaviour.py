"""Phrases about what the body of a method does."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from fcamine.facts.members import Call
from fcamine.model.things import UNIVERSAL, Member, ProjectMethod
from fcamine.patterns.clauses import Lines
from fcamine.patterns.index import Among, FactIndex
from fcamine.patterns.vocabulary.building import Phrases, each

CallTest = Callable[[Call], object]

phrases = Phrases()


def _calls(
    index: FactIndex, among: Among, test: CallTest | None
) -> Iterator[tuple[ProjectMethod, Member, Call]]:
    """(caller, callee, call) for the calls that pass the test."""
    for method in index.methods(among):
        for call in filter(test, method.facts.calls):
            for callee in index.lookup.callees(call):
                yield method, callee, call


def _invokes(test: CallTest | None, index: FactIndex, among: Among) -> Lines:
    return {(m, n): call.line for m, n, call in _calls(index, among, test)}


_CALL_TESTS: dict[str, CallTest | None] = {
    "M invokes N": None,
    "M invokes N on this": lambda call: call.receiver == "this",
    "M invokes N on super": lambda call: call.receiver == "super",
    "M invokes N on a parameter": lambda call: call.receiver == "parameter",
    "M invokes N on a new object": lambda call: call.receiver == "new",
    "M invokes N in a loop": attrgetter("in_loop"),
    "M invokes N conditionally": attrgetter("conditional"),
    "M passes this to N": attrgetter("passes_this"),
    "M passes a parameter to N": attrgetter("passes_parameter"),
}
for _text, _test in _CALL_TESTS.items():
    phrases.add(_text, partial(_invokes, _test))


@phrases.define("M invokes N on F")
def _invokes_on(index: FactIndex, among: Among) -> Lines:
    calls = index.field_calls(among)
    return {
        (m, n, field): call.line for m, call, field in calls for n in index.lookup.callees(call)
    }


@phrases.define("M invokes N on each F")
def _invokes_on_each(index: FactIndex, among: Among) -> Lines:
    return {
        (method, callee, field): call.line
        for method, call, field in index.field_calls(among)
        if call.in_loop and call.receiver == "element"
        for callee in index.lookup.callees(call)
    }


@phrases.define("M invokes N of T")
def _invokes_of(index: FactIndex, among: Among) -> Lines:
    calls = _calls(index, among, attrgetter("target"))
    return {(m, n, call.target): call.line for m, n, call in calls}


@phrases.define("M triggers N")
def _triggers(index: FactIndex, among: Among) -> Lines:
    """The edges of the call graph, but for those of calls on any `List`, `Runnable` or the like."""
    graph = index.model.calls
    return {
        (method, callee): site.line
        for method in (graph.methods if among is None else index.methods(among))
        for site in reversed(graph.sites[method])
        if not site.is_through_jdk
        for callee in site.targets.methods
    }


@phrases.define("M forwards to F")
def _calls_its_namesake_on(index: FactIndex, among: Among) -> Lines:
    """Format 1 gave these words a wider meaning than the relation's, and so they keep it."""
    return {
        (method, field): call.line
        for method, call, field in index.field_calls(among)
        if call.name == method.name and call.name not in UNIVERSAL
    }


@phrases.define("M hands a parameter to F")
def _hands_to(index: FactIndex, among: Among) -> Lines:
    return {(m, f): call.line for m, call, f in index.field_calls(among) if call.passes_parameter}


@phrases.define("M constructs T")
def _constructs(index: FactIndex, among: Among) -> Lines:
    return {(m, type_): 0 for m in index.methods(among) for type_ in m.facts.instantiates}


@phrases.define("M returns a new T")
def _returns_new(index: FactIndex, among: Among) -> Lines:
    return {(m, type_): 0 for m in index.methods(among) for type_ in m.facts.produces}


@phrases.define("M returns this")
def _returns_this(index: FactIndex, among: Among) -> Lines:
    return each([method for method in index.methods(among) if "this" in method.facts.gives])


@phrases.define("M gives F")
def _gives(index: FactIndex, among: Among) -> Lines:
    return {
        (method, index.lookup.field[method.owner, name]): 0
        for method in index.methods(among)
        for name in method.facts.gives
        if name != "this"
    }


@phrases.define("M reads F")
def _reads(index: FactIndex, among: Among) -> Lines:
    methods = index.methods(among)
    return {(m, index.lookup.field[m.owner, name]): 0 for m in methods for name in m.facts.reads}


def _stores(value: str | None, index: FactIndex, among: Among) -> Lines:
    return {
        (method, index.lookup.field[method.owner, write.field]): 0
        for method in index.writers(among)
        for write in method.facts.writes
        if value is None or value == write.value
    }


phrases.add("M writes F", partial(_stores, None))
phrases.add("M stores a parameter in F", partial(_stores, "parameter"))
phrases.add("M stores a result in F", partial(_stores, "call"))
phrases.add("M stores this in F", partial(_stores, "this"))


@phrases.define("M stores a new T in F")
def _stores_new(index: FactIndex, among: Among) -> Lines:
    return {
        (method, write.type, index.lookup.field[method.owner, write.field]): 0
        for method in index.writers(among)
        for write in method.facts.writes
        if write.value == "new"
    }
