"""Visit lambdas and method references, which take their parameter types from their target."""

from collections.abc import Callable, Container

from tree_sitter import Node

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java import flow
from fcamine.java import grammar as g
from fcamine.java.calls import apply, members_named, record_call
from fcamine.java.classes import create, diamond
from fcamine.java.generics import Inference, as_supertype, seen_from
from fcamine.java.lookup import functional_method
from fcamine.java.overloads import FUNCTION, choose, takes
from fcamine.java.types import ARRAY, UNKNOWN, VOID, Generic, Method, Type, Variable
from fcamine.java.values import NOTHING, OTHER, TYPE_NAME, Local, Pending, Value
from fcamine.java.walker import LATER, STATEMENT, Exit, Walker, visits

_NEW = g.kind("new", named=False)
_RETURN = g.kind("return_statement")
_STATEMENT_EXPRESSIONS = g.kinds(
    "method_invocation object_creation_expression assignment_expression update_expression"
)


class _Function:
    """The functional interface that a lambda or method reference implements."""

    def __init__(self, w: Walker, target: Type) -> None:
        bounds = target.bounds if isinstance(target, Variable) else [target]
        self._site = next((each for each in bounds if functional_method(each.cls)), target)
        self._method = functional_method(self._site.cls)
        self._file = w.file
        self.parameters: list[Type] | None = None
        self.returns: Type = UNKNOWN
        if method := self._method:
            self.parameters = [seen_from(p, self._site, method.owner) for p in method.parameters]
            self.returns = seen_from(method.returns, self._site, method.owner)
        if self._site.cls.name:
            w.owner.anonymous[self._site.cls.name] = None

    def type(self, parameters: list[Type], result: Type) -> Type:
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
    finish: Callable[[Type], Type],
    target: Type,
    arities: Container[int] | None,
    has_result: bool | None = None,
) -> Value:
    if target is LATER:
        return Pending(FUNCTION, finish=finish, arities=arities, has_result=has_result)
    return Value(finish(target))


@visits("lambda_expression")
def lambda_(w: Walker, node: Node, target: Type) -> Value:
    parameters = _parameters(w, node.child(0))
    body = node.child_by_field_id(g.BODY)

    def finish(expected: Type) -> Type:
        function = _Function(w, expected)
        count, outer = len(w.locals), (w.lambda_, w.switch, w.deferred, w.element)
        inferred = (function.parameters or []) + [UNKNOWN] * len(parameters)
        for (name, declared), type_ in zip(parameters, inferred, strict=False):
            w.declare(name, declared or type_, w.element)
        exit_ = w.lambda_ = Exit(function.returns)
        w.switch, w.deferred, w.element = None, True, NOTHING
        if body is not None and body.kind_id == g.BLOCK:
            w.visit(body, STATEMENT)
        else:
            exit_.values.append(w.visit(body, function.returns))
        w.lambda_, w.switch, w.deferred, w.element = outer
        w.forget(count)
        result = flow.either_type([value.type for value in exit_.values])
        return function.type([declared or UNKNOWN for _, declared in parameters], result)

    return _now_or_later(finish, target, (len(parameters),), _has_result(body))


def _parameters(w: Walker, node: Node | None) -> list[tuple[str, Type | None]]:
    if node is None or node.kind_id != g.PARAMETERS:
        return [
            (w.name(name), None)
            for name in (g.parts(node) if node and node.child_count else [node])
        ]
    found: list[tuple[str, Type | None]] = []
    for parameter in w.outliner.parameters(node):
        for annotation in parameter.annotations:
            w.visit(annotation)
        is_inferred = parameter.type == "var"
        type_ = None if is_inferred else w.written_type(parameter.type, parameter.type_at)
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


@visits("method_reference")
def method_reference(w: Walker, node: Node, target: Type) -> Value:
    qualifier, *between, last = node.children
    receiver = w.visit(qualifier)
    for child in between:
        w.visit(child)
    if last.kind_id == _NEW:
        return _constructor_reference(w, receiver.type, last.start_byte, target)
    name = w.name(last)
    _, methods = members_named(w, receiver.type, name)
    is_implicit = qualifier.kind_id in (g.THIS, g.SUPER) or w.name(qualifier).endswith(".super")
    is_type = receiver.origin is TYPE_NAME

    def finish(expected: Type) -> Type:
        function = _Function(w, expected)
        arguments = [Value(t, w.element.origin, w.element.name) for t in function.parameters or ()]
        if function.parameters is None and methods:
            is_unbound = is_type and not methods[0].is_static
            arguments = [NOTHING] * (len(methods[0].parameters) + is_unbound)
        on, callee = receiver, _choose(w, methods, receiver.type, arguments, is_type)
        if is_type and callee is None and arguments:
            on, arguments = _unbound(receiver.type, arguments[0]), arguments[1:]
            instance_methods = [method for method in methods if not method.is_static]
            callee = _choose(w, instance_methods, on.type, arguments, False)
        deferred, w.deferred = w.deferred, True
        record_call(
            w, on if callee else receiver, is_implicit, callee, name, arguments, last.start_byte
        )
        w.deferred = deferred
        result = apply(w, callee, on.type, arguments, function.returns)
        own = [on.type] if on is not receiver else []
        is_exact = callee is not None and len(methods) == 1 and not callee.variables
        own += (
            [seen_from(p, on.type, callee.owner) for p in callee.parameters]
            if callee and is_exact
            else []
        )
        hints = [
            UNKNOWN if given is not UNKNOWN else mine
            for given, mine in zip(function.parameters or (), own, strict=False)
        ]
        return function.type(hints, result)

    arities = {len(m.parameters) + (is_type and not m.is_static) for m in methods}
    is_fixed = methods and not any(method.is_varargs for method in methods)
    is_void = bool(methods) and all(method.returns is VOID for method in methods)
    return _now_or_later(finish, target, arities if is_fixed else None, False if is_void else None)


def _choose(
    w: Walker, methods: list[Method], site: Type, arguments: list[Value], only_static: bool
) -> Method | None:
    fitting = [m for m in methods if takes(m, len(arguments)) and (m.is_static or not only_static)]
    return choose(fitting, site, arguments, w.file)


def _unbound(written: Type, first: Value) -> Value:
    """The receiver of `X::m` is the first argument. It also gives a raw X its type arguments."""
    type_ = written if isinstance(written, Generic) else as_supertype(first.type, written.cls)
    return Value(type_ or written, first.origin or OTHER, first.name, (Local(),))


def _constructor_reference(w: Walker, type_: Type, at: int, target: Type) -> Value:
    if type_.cls is not ARRAY:
        create(w, type_.cls, at)

    def finish(expected: Type) -> Type:
        function = _Function(w, expected)
        result = type_
        if type_.cls.variables and not isinstance(type_, Generic):
            arguments = [Value(parameter) for parameter in function.parameters or ()]
            result = diamond(w, type_.cls, arguments, function.returns)
        return function.type([], result)

    constructors = type_.cls.methods(CONSTRUCTOR)
    is_fixed = constructors and not any(each.is_varargs for each in constructors)
    arities = {len(each.parameters) for each in constructors} if is_fixed else None
    return _now_or_later(finish, target, arities)
