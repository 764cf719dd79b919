"""Visit lambdas and method references, which take their parameter types from their target."""

from collections.abc import Callable, Container, Sequence

from tree_sitter import Node

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.symbols.generics import Inference, as_supertype, seen_from
from fcamine.java.symbols.lookup import functional_method
from fcamine.java.symbols.overloads import FUNCTION, choose, takes
from fcamine.java.symbols.types import (
    ARRAY,
    UNKNOWN,
    VOID,
    Generic,
    JavaType,
    MethodSymbol,
    TypeVariable,
)
from fcamine.java.symbols.values import NEW, TYPE_NAME, Pending, Value
from fcamine.java.syntax import grammar as g
from fcamine.java.walk import flow
from fcamine.java.walk.arguments import apply, diamond
from fcamine.java.walk.calls import EXPRESSION, overloads_on, record_call, visit_receiver
from fcamine.java.walk.classes import create
from fcamine.java.walk.origins import standing_for
from fcamine.java.walk.other_calls import record_construction
from fcamine.java.walk.walker import LATER, STATEMENT, Exit, Walker

_NEW = g.kind("new", named=False)
_RETURN = g.kind("return_statement")
_STATEMENT_EXPRESSIONS = g.kinds(
    "method_invocation object_creation_expression assignment_expression update_expression"
)


class _Function:
    """The functional interface that a lambda or method reference implements."""

    def __init__(self, w: Walker, target: JavaType) -> None:
        bounds = target.bounds if isinstance(target, TypeVariable) else [target]
        self._site = next((each for each in bounds if functional_method(each.cls)), target)
        self._method = functional_method(self._site.cls)
        self._file = w.file
        self.parameters: list[JavaType] | None = None
        self.returns: JavaType = UNKNOWN
        if method := self._method:
            self.parameters = [seen_from(p, self._site, method.owner) for p in method.parameters]
            self.returns = seen_from(method.returns, self._site, method.owner)
        w.owner.implements(self._site.cls)

    def type(self, parameters: list[JavaType], result: JavaType) -> JavaType:
        """The interface with the type arguments that the function's own types imply."""
        cls, method = self._site.cls, self._method
        if method is None or not cls.variables:
            return self._site
        inference = Inference(cls.variables, self._file)
        declared = [method.returns, *method.parameters]
        for pattern, actual in zip(declared, [result, *parameters], strict=False):
            inference.argument(seen_from(pattern, cls.this, method.owner), actual)
        return inference.apply(cls.this)


def _now_or_later(
    finish: Callable[[JavaType], JavaType],
    target: JavaType,
    arities: Container[int] | None,
    has_result: bool | None = None,
    result: JavaType | None = None,
) -> Value:
    if target is LATER:
        return Pending(
            FUNCTION, finish=finish, arities=arities, has_result=has_result, result=result
        )
    return Value(finish(target))


def lambda_(w: Walker, node: Node, target: JavaType) -> Value:
    parameters = _parameters(w, node.child(0))
    body = node.child_by_field_id(g.BODY)

    def finish(expected: JavaType) -> JavaType:
        function = _Function(w, expected)
        count, outer = len(w.locals), w.control
        inferred = (function.parameters or []) + [UNKNOWN] * len(parameters)
        for (name, declared), type_ in zip(parameters, inferred, strict=False):
            w.declare(name, declared or type_, w.control.element)
        exit_ = Exit(function.returns)
        w.control = outer.deferring(exit_)
        if body is not None and body.kind_id == g.BLOCK:
            w.visit(body, STATEMENT)
        else:
            exit_.values.append(w.visit(body, function.returns))
        w.control = outer
        w.forget(count)
        result = flow.either_type([value.type for value in exit_.values])
        return function.type([declared or UNKNOWN for _, declared in parameters], result)

    return _now_or_later(finish, target, (len(parameters),), _has_result(body))


def _parameters(w: Walker, node: Node | None) -> list[tuple[str, JavaType | None]]:
    """The name of each parameter, and its type if that is written."""
    if node is None or not node.child_count:
        return [(w.name(node), None)]
    if node.kind_id != g.PARAMETERS:
        return [(w.name(name), None) for name in g.parts(node)]
    found: list[tuple[str, JavaType | None]] = []
    for parameter in w.outliner.parameters(node):
        for annotation in parameter.annotations:
            w.visit(annotation)
        is_inferred = parameter.type == "var"
        type_ = None if is_inferred else w.written_type(parameter.type, parameter.line)
        found.append((parameter.name, type_))
    return found


def _has_result(body: Node | None) -> bool | None:
    """Whether a lambda gives a value, as far as its last statement shows."""
    if body is None or body.kind_id in _STATEMENT_EXPRESSIONS:
        return None
    if body.kind_id != g.BLOCK:
        return True
    last = g.parts(body)[-1:]
    if last and last[0].kind_id == _RETURN:
        return g.only_part(last[0]) is not None
    return False if not last or last[0].type == "expression_statement" else None


def method_reference(w: Walker, node: Node, target: JavaType) -> Value:
    qualifier, *between, last = node.children
    receiver, form = visit_receiver(w, qualifier)
    for child in between:
        w.visit(child)
    if last.kind_id == _NEW:
        return _constructor_reference(w, receiver.type, g.line(last), target)
    name = w.name(last)
    _, methods = overloads_on(w, receiver.type, name)
    on_type = receiver.origin is TYPE_NAME

    def finish(expected: JavaType) -> JavaType:
        function = _Function(w, expected)
        given = function.parameters
        if given is None:
            given = [UNKNOWN] * (_arity(methods[0], on_type) if methods else 0)
        arguments = [standing_for(w.control.element, type_) for type_ in given]
        on, callee, arguments = _referred(w, receiver, methods, arguments)
        how = form if on is receiver else EXPRESSION
        outer, w.control = w.control, w.control.deferring()
        record_call(w, on, how, callee, name, arguments, g.line(last))
        w.control = outer
        result = apply(w, callee, on.type, arguments, function.returns)
        # A method without overloads tells the parameter types that the target has left open.
        own = [] if on is receiver else [on.type]
        if callee is not None and len(methods) == 1 and not callee.variables:
            own += [seen_from(each, on.type, callee.owner) for each in callee.parameters]
        told = [mine if its is UNKNOWN else UNKNOWN for its, mine in zip(given, own, strict=False)]
        return function.type(told, result)

    is_void = bool(methods) and all(method.returns is VOID for method in methods)
    exact = methods[0].returns if len(methods) == 1 else None
    arities = _arities(methods, on_type)
    return _now_or_later(finish, target, arities, False if is_void else None, exact)


def _arity(method: MethodSymbol, on_type: bool) -> int:
    return len(method.parameters) + (on_type and not method.is_static)


def _arities(methods: Sequence[MethodSymbol], on_type: bool) -> set[int] | None:
    is_fixed = methods and not any(method.is_varargs for method in methods)
    return {_arity(method, on_type) for method in methods} if is_fixed else None


def _referred(
    w: Walker, receiver: Value, methods: list[MethodSymbol], arguments: list[Value]
) -> tuple[Value, MethodSymbol | None, list[Value]]:
    """The call that a reference stands for: in `X::m` the first argument may be the receiver."""
    on_type = receiver.origin is TYPE_NAME
    fitting = [m for m in methods if takes(m, len(arguments)) and (m.is_static or not on_type)]
    if on_type and arguments:
        first, *rest = arguments
        unbound = [m for m in methods if takes(m, len(rest)) and not m.is_static]
        view = as_supertype(first.type, receiver.type.cls)
        if unbound and (view or not fitting):
            type_ = receiver.type if isinstance(receiver.type, Generic) else view or receiver.type
            return standing_for(first, type_), choose(unbound, type_, rest, w.file), rest
    return receiver, choose(fitting, receiver.type, arguments, w.file), arguments


def _constructor_reference(w: Walker, type_: JavaType, line: int, target: JavaType) -> Value:
    if type_.cls is not ARRAY:
        create(w, type_.cls, line)

    def finish(expected: JavaType) -> JavaType:
        function = _Function(w, expected)
        result = type_
        arguments = [Value(parameter) for parameter in function.parameters or ()]
        if type_.cls.variables and not isinstance(type_, Generic):
            result = diamond(w, type_.cls, arguments, function.returns)
        if function.parameters is None and type_.cls is not ARRAY:  # a library's interface
            declared = type_.cls.methods(CONSTRUCTOR)
            arguments = [Value(UNKNOWN)] * min(
                [len(each.parameters) for each in declared], default=0
            )
        outer, w.control = w.control, w.control.deferring()
        record_construction(w, type_, NEW, arguments, line)
        w.control = outer
        return function.type([], result)

    return _now_or_later(finish, target, _arities(type_.cls.methods(CONSTRUCTOR), False))
