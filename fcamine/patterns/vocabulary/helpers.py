"""Phrases about what a method does itself or through the helpers of its own class.

Their rows stand at the line of the call if the method's own type has it, else at the method's.
"""

from fcamine.facts.detail import Detail
from fcamine.facts.members import Call
from fcamine.model.things import ProjectMethod
from fcamine.patterns.clauses import Lines
from fcamine.patterns.index import Among, FactIndex
from fcamine.patterns.vocabulary.building import Phrases, each
from fcamine.patterns.vocabulary.declarations import has_body

_MAKES_EMPTY = ("empty", "of")
"""How the static methods begin that give an empty collection, Optional or stream."""

phrases = Phrases()


def _line(method: ProjectMethod, helper: ProjectMethod, call: Call) -> int:
    return call.line if helper.owner == method.owner else 0


@phrases.define("M reaches N")
def _reaches(index: FactIndex, among: Among) -> Lines:
    return {
        (method, callee): _line(method, helper, call)
        for method in index.methods(among)
        for helper in reversed(index.with_helpers[method])
        for call in helper.facts.calls
        for callee in index.lookup.callees(call)
    }


@phrases.define("M reaches N on F")
def _reaches_on(index: FactIndex, among: Among) -> Lines:
    return {
        (method, callee, index.lookup.field[helper.owner, call.field]): _line(method, helper, call)
        for method in index.methods(among)
        for helper in reversed(index.with_helpers[method])
        for call in helper.facts.calls
        if call.field
        for callee in index.lookup.callees(call)
    }


@phrases.define("M touches F")
def _touches(index: FactIndex, among: Among) -> Lines:
    return {
        (method, index.lookup.field[helper.owner, name]): 0
        for method in index.methods(among)
        for helper in index.with_helpers[method]
        for name in helper.facts.reads
    }


@phrases.define("M delegates to F", whole=True)
def _delegates(index: FactIndex, among: Among) -> Lines:
    """It starts from the calls, as few of them have the name of a method of their own class."""
    return {
        (method, field): call.line
        for caller, call, field in index.field_calls(None)
        for method in index.lookup.overloads[caller.owner].get(call.name, ())
        if (call.forwards and method is caller)
        or index.lookup.callees(call)[0] in index.lookup.overridden[method]
        if method is caller or caller in index.with_helpers[method]
    }


@phrases.define("M yields a new T")
def _yields_new(index: FactIndex, among: Among) -> Lines:
    """The facts do not say whose result a method returns, so a helper's has to fit."""
    return {
        (method, type_): 0
        for method in index.methods(among)
        if (result := method.facts.returns) != "void"
        for helper in ([method] if method.facts.produces else index.with_helpers[method])
        for type_ in helper.facts.produces
        if helper is method or result == type_ or result in index.lookup.ancestors.get(type_, ())
    }


@phrases.define("M is fluent")
def _fluent(index: FactIndex, among: Among) -> Lines:
    def is_fluent(method: ProjectMethod) -> bool:
        result = method.facts.returns
        if result != method.owner and result not in index.lookup.ancestors[method.owner]:
            return "this" in method.facts.gives
        helpers = index.with_helpers[method]
        return not method.facts.produces and any(map(_gives_itself, helpers))

    return each([method for method in index.methods(among) if is_fluent(method)])


def _gives_itself(method: ProjectMethod) -> bool:
    """An abstract `self()` is there for each subclass to return `this`."""
    is_left_open = not has_body(method) and method.name in ("self", "getThis")
    return "this" in method.facts.gives or is_left_open


@phrases.define("M is idle", needs=Detail.ANNOTATIONS)
def _idle(index: FactIndex, among: Among) -> Lines:
    return each([method for method in index.methods(among) if _is_idle(method)])


def _is_idle(method: ProjectMethod) -> bool:
    facts = method.facts
    if facts.statements != 1:
        return not facts.statements and has_body(method) and method.is_ordinary
    if facts.answer == "parameter" or (facts.gives == ("this",) and not facts.calls):
        return True
    if facts.returns == "void" or facts.reads or facts.writes:
        return False
    if facts.instantiates:
        is_collection = all(type_.startswith("java.util.") for type_ in facts.instantiates)
        return is_collection and bool(facts.produces) and not facts.calls
    return bool(facts.calls) and all(
        call.receiver == "static" and call.name.startswith(_MAKES_EMPTY) and not call.arity
        for call in facts.calls
    )
