"""Record the calls that name no method: of constructors, and those that a statement implies.

They give no relation, and only those on the project's own types are kept.
"""

from collections.abc import Sequence

from fcamine.facts.members import CONSTRUCTOR, Call
from fcamine.java.symbols.generics import read_from
from fcamine.java.symbols.lookup import methods_of
from fcamine.java.symbols.overloads import choose
from fcamine.java.symbols.types import PROJECT, UNKNOWN, Class, JavaType, MethodSymbol
from fcamine.java.symbols.values import OTHER, Value
from fcamine.java.walk.walker import Walker


def record_construction(
    w: Walker, type_: JavaType, receiver: str, arguments: Sequence[Value], line: int
) -> None:
    cls = type_.cls
    if cls.source == PROJECT and cls.declaration.kind != "interface":
        constructors = cls.methods(CONSTRUCTOR)
        callee = choose(constructors, type_, arguments, w.file) if constructors else None
        _record(w, cls, CONSTRUCTOR, len(arguments), receiver, callee, line)


def record_iteration(w: Walker, iterable: JavaType, line: int) -> None:
    iterator = record_implied(w, iterable, "iterator", line)
    for name in "hasNext", "next":
        record_implied(w, iterator, name, line)


def record_implied(w: Walker, type_: JavaType, name: str, line: int) -> JavaType:
    """A call without arguments. Returns the type of its result."""
    if type_.cls.source != PROJECT:
        return UNKNOWN
    site, methods = methods_of(type_, name)
    callee = choose(methods, site, (), w.file) if methods else None
    _record(w, site.cls, name, 0, OTHER, callee, line)
    return UNKNOWN if callee is None else read_from(callee.returns, site, callee.owner)


def _record(
    w: Walker,
    target: Class,
    name: str,
    arity: int,
    receiver: str,
    callee: MethodSymbol | None,
    line: int,
) -> None:
    known = callee if callee is not None and callee.is_certain else None
    call = Call(
        target.name,
        name,
        arity,
        0,
        receiver,
        in_loop=w.control.in_loop,
        deferred=w.control.deferred,
        conditional=w.control.branches > 0 or w.frame.has_returned,
        declarer=known.owner.name if known else "",
        parameters=known.erased_parameters if known else (),
    )
    w.frame.record.other_calls.setdefault(call, []).append(line)
