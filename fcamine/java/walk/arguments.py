"""Pass arguments to a method or constructor, and infer its type arguments from them."""

from collections.abc import Sequence

from tree_sitter import Node

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.symbols.generics import Inference, site_bindings
from fcamine.java.symbols.overloads import FUNCTION, choose, parameters_for
from fcamine.java.symbols.types import UNKNOWN, Class, Method, Type
from fcamine.java.symbols.values import Pending, Value
from fcamine.java.syntax import grammar as g
from fcamine.java.walk.walker import LATER, VISITORS, Walker


def visit_arguments(w: Walker, node: Node) -> list[Value]:
    """Some of the values may be pending. One of the functions below must then finish them."""
    count = node.child_count
    if count == 2:
        return []
    if count == 3 and (only := node.child(1)) and not only.is_extra:
        return [VISITORS[only.kind_id](w, only, LATER)]
    values = []
    for child in node.named_children:
        kind = child.kind_id
        if kind not in g.COMMENTS:
            values.append(VISITORS[kind](w, child, LATER))
    return values


def apply(
    w: Walker,
    callee: Method | None,
    site: Type,
    arguments: Sequence[Value],
    target: Type,
    explicit: Sequence[Type] = (),
) -> Type:
    """The result of calling a member of `site`, perhaps with explicit type arguments."""
    if callee is None:
        _pass(Inference((), w.file), [UNKNOWN] * len(arguments), arguments)
        return UNKNOWN
    known = site_bindings(site, callee.owner)
    known.update(zip(callee.variables, explicit, strict=False))
    inference = Inference(callee.variables, w.file)
    returns = callee.returns.substitute(known)
    inference.result(returns, target)
    _pass(inference, [p.substitute(known) for p in parameters_for(callee, arguments)], arguments)
    return inference.apply(returns)


def construct(w: Walker, type_: Type, arguments: Sequence[Value]) -> None:
    if Pending in map(type, arguments):
        constructor = choose(type_.cls.methods(CONSTRUCTOR), type_, arguments, w.file)
        apply(w, constructor, type_, arguments, UNKNOWN)


def diamond(w: Walker, cls: Class, arguments: Sequence[Value], target: Type) -> Type:
    """The type of `new C<>(..)`."""
    constructor = choose(cls.methods(CONSTRUCTOR), cls.this, arguments, w.file)
    inference = Inference([*cls.variables, *(constructor.variables if constructor else ())], w.file)
    inference.result(cls.this, target)
    unknown: list[Type] = [UNKNOWN] * len(arguments)
    _pass(inference, parameters_for(constructor, arguments) if constructor else unknown, arguments)
    return inference.apply(cls.this)


def _pass(inference: Inference, parameters: Sequence[Type], arguments: Sequence[Value]) -> None:
    """Functions come last, so that the other arguments have told their parameter types."""
    pending = []
    for parameter, argument in zip(parameters, arguments, strict=False):
        if isinstance(argument, Pending):
            pending.append((parameter, argument))
        else:
            inference.argument(parameter, argument.type)
    for parameter, argument in sorted(pending, key=lambda pair: pair[1].type is FUNCTION):
        inference.argument(parameter, argument.finish(inference.apply(parameter)))
