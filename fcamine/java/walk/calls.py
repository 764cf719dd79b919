"""Visit method calls: find the method, record the call, and work out the type of its result."""

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from fcamine.facts.members import Call
from fcamine.java.symbols.containers import FETCHING, STORING, innermost, is_raw_container
from fcamine.java.symbols.generics import read_from
from fcamine.java.symbols.lookup import find_field, find_methods, methods_of, signature
from fcamine.java.symbols.overloads import choose
from fcamine.java.symbols.scopes import NameScope
from fcamine.java.symbols.types import (
    ARRAY,
    LOCAL,
    MISSING,
    OBJECT,
    PROJECT,
    UNKNOWN,
    FieldSymbol,
    Generic,
    JavaType,
    MethodSymbol,
)
from fcamine.java.symbols.values import (
    CONSTANT,
    ELEMENT,
    FIELD,
    NEW,
    NOTHING,
    OTHER,
    PARAMETER,
    PLAIN,
    SUPER,
    THIS,
    TYPE_NAME,
    Fetch,
    Pending,
    Value,
)
from fcamine.java.syntax import grammar as g
from fcamine.java.walk.arguments import apply, construct, visit_arguments, without_pending
from fcamine.java.walk.events import PUBLISHING, record_publication
from fcamine.java.walk.names import has_super, qualified_super, superclass
from fcamine.java.walk.origins import element_of, gives_elements, result_of
from fcamine.java.walk.other_calls import record_construction
from fcamine.java.walk.walker import LATER, STATEMENT, Walker

# How a receiver is written, which decides the target of the call and whether it counts for itself.
IMPLICIT = "m(), this.m(), super.m() or X.super.m()"
NAMED = "X.m() or X.this.m()"
EXPRESSION = "expr.m()"

_NEVER_FORWARDED = ("equals", "hashCode", "toString")
_RECEIVERS = frozenset((THIS, SUPER, TYPE_NAME, FIELD, ELEMENT, PARAMETER, NEW))
_FROM_FIELDS = frozenset((FIELD, ELEMENT, CONSTANT))
_NO_CALLEE: tuple[str, tuple[str, ...]] = "", ()
_LOOPS = ("forEach", "forEachRemaining", "removeIf", "replaceAll")
_CONSTRUCTOR_CALLS = ("$this", "$super")
"""What `parsing` makes of a constructor call that follows other statements."""
_SPECIAL = STORING | FETCHING | {"getClass", "clone"}
_FIELD_ACCESS = g.kind("field_access")
_SCOPED_TYPE = g.kind("scoped_type_identifier")


def invocation(w: Walker, node: Node, target: JavaType) -> Value:
    children = node.children
    name_node, is_long = children[-2], len(children) > 4  # more than `x.m()`
    name = w.text[name_node.start_byte : name_node.end_byte]
    if len(children) == 2:
        if name in _CONSTRUCTOR_CALLS:
            return _constructor_call(w, name == "$super", children[-1])
        receiver, methods = _unqualified(w, name)
        site, form = receiver.type, IMPLICIT
    else:
        receiver, form = visit_receiver(w, children[0])
        if is_long and has_super(node):
            receiver, form = qualified_super(w, receiver), IMPLICIT
        site, methods = overloads_on(w, receiver.type, name)
    explicit = _type_arguments(w, node) if is_long else ()
    arguments = visit_arguments(w, children[-1])
    callee = choose(methods, site, arguments, w.file) if methods else None
    record_call(w, receiver, form, callee, name, arguments, name_node.start_point[0] + 1)
    has_pending = arguments and Pending in map(type, arguments)
    if target is STATEMENT and not has_pending and name not in STORING:
        return NOTHING  # no one asks for its result
    if has_pending or (callee is not None and callee.variables):
        result = _infer(w, receiver, name, callee, site, arguments, explicit, target)
        if isinstance(result, Pending):
            return result
    elif callee is None:
        result = UNKNOWN
    else:
        result = callee.returns
        if result.is_open:
            result = read_from(result, site, callee.owner)
    if name in _SPECIAL and (special := _special_result(w, receiver, name, arguments, result)):
        return special
    return PLAIN.get(result) or result_of(receiver, name, callee, arguments, result)


def visit_receiver(w: Walker, node: Node) -> tuple[Value, str]:
    kind = node.kind_id
    if kind == _SCOPED_TYPE and w.name(node.children[-1]) == "super":  # as `X.super::m` is parsed
        return qualified_super(w, w.visit(node.child(0))), IMPLICIT
    receiver = w.visitors[kind](w, node, UNKNOWN)
    origin = receiver.origin
    if kind == g.THIS or kind == g.SUPER or origin is SUPER:
        return receiver, IMPLICIT
    is_named = origin is TYPE_NAME or (origin is THIS and kind == _FIELD_ACCESS)
    return receiver, NAMED if is_named else EXPRESSION


def overloads_on(w: Walker, type_: JavaType, name: str) -> tuple[JavaType, list[MethodSymbol]]:
    methods = type_.cls.visible_methods.get(name)
    if methods and not type_.is_open:
        type_.cls.note_lookup(name)
        return type_, methods
    return methods_of(w.file.standard(OBJECT) if type_.cls is ARRAY else type_, name)


def _unqualified(w: Walker, name: str) -> tuple[Value, list[MethodSymbol]]:
    """The innermost class that has a method of that name, else the static imports."""
    scope: NameScope | None = w.scope
    while scope is not None:
        cls = scope.cls
        if cls is not None and (methods := find_methods(cls, name)):
            return Value(cls.this, OTHER if cls.source == LOCAL else THIS), methods
        scope = scope.parent
    holders = w.file.static_imports(name)
    for holder in holders[: len(w.file.static_single.get(name, ()))]:
        if holder.source == MISSING:
            return Value(holder, TYPE_NAME), find_methods(holder, name)
    methods = [m for holder in holders for m in find_methods(holder, name) if m.is_static]
    return Value(UNKNOWN, TYPE_NAME if methods else THIS), methods


def _type_arguments(w: Walker, node: Node) -> list[JavaType]:
    return [w.type(each) for each in g.parts(node.child_by_field_id(g.TYPE_ARGUMENTS))]


def record_call(
    w: Walker,
    receiver: Value,
    form: str,
    callee: MethodSymbol | None,
    name: str,
    arguments: Sequence[Value],
    line: int,
) -> None:
    """Apply the rules for `calls` and `forwards`, and add the call to the current method."""
    owner, frame, control = w.owner, w.frame, w.control
    origin, target, forwards = receiver.origin, receiver.type.cls.stands_for, False
    if form is IMPLICIT:
        if callee is not None:
            target, origin = callee.owner, TYPE_NAME if callee.is_static else origin
        elif origin is not TYPE_NAME:  # else it is imported from a missing library
            target = UNKNOWN
    elif form is EXPRESSION:
        owner.uses[target].append(line)
    if form is EXPRESSION or target is not owner.cls:
        caller = frame.method
        if caller is not None and caller.name == name and form is not IMPLICIT:
            forwards = _is_forwarded(caller, callee, receiver.type)
        relation = "forwards" if forwards else "calls"
        owner.places[relation][target].append(line)
        if origin in _FROM_FIELDS and target.source == PROJECT and _is_static_field(w, receiver):
            owner.static_places[relation, target] += 1
            owner.static_places["uses", target] += 1
    passes_this = passes_parameter = False
    for argument in arguments:
        if argument.origin is PARAMETER:
            passes_parameter = True
        elif argument.origin is THIS and not argument.name:
            passes_this = True
    declarer, parameters = _NO_CALLEE
    if callee is not None and callee.is_certain:
        declarer, parameters = callee.owner.name, callee.erased_parameters
    call = Call(
        OBJECT if target is ARRAY else target.stands_for.name,
        name,
        len(arguments),
        0,
        origin if origin in _RECEIVERS else OTHER,
        receiver.name if origin is FIELD or origin is ELEMENT else "",
        control.in_loop,
        passes_this,
        passes_parameter,
        forwards,
        control.deferred,
        control.branches > 0 or frame.has_returned,
        declarer,
        parameters,
    )
    frame.record.calls.setdefault(call, []).append(line)
    if control.deferred or origin is NEW:
        on_local = (
            receiver.type.cls.source == LOCAL
            if origin is NEW
            else form is IMPLICIT and origin is OTHER
        )
        frame.record.on_local[call] = on_local and frame.record.on_local.get(call, True)
    if name in PUBLISHING and arguments:
        record_publication(w, call.target, name, arguments[0], line)
    owner.calls += 1
    if not call.target:
        owner.unresolved_calls += 1


def _is_static_field(w: Walker, receiver: Value) -> bool:
    """Whether the field that a receiver is, or is an element of, is static."""
    if receiver.origin is CONSTANT:
        return True
    scope: NameScope | None = w.owner.scope
    while scope is not None and scope.cls is not None:
        if field := find_field(scope.cls, receiver.name):
            return "static" in field.declaration.modifiers
        scope = scope.parent
    return False


def _is_forwarded(caller: MethodSymbol, callee: MethodSymbol | None, receiver: JavaType) -> bool:
    if callee is None or callee.name in _NEVER_FORWARDED:
        return False
    return signature(callee, receiver) == caller.erased_parameters


def _infer(
    w: Walker,
    receiver: Value,
    name: str,
    callee: MethodSymbol | None,
    site: JavaType,
    arguments: list[Value],
    explicit: Sequence[JavaType],
    target: JavaType,
) -> JavaType | Pending:
    """The type of a call that needs inference. As an argument it may wait for its target."""
    is_stream = receiver.type.cls.package == "java.util.stream" and receiver.origin is not TYPE_NAME
    is_loop = is_stream or name in _LOOPS
    element = element_of(receiver, UNKNOWN) if is_loop or gives_elements(receiver) else NOTHING

    def finish(expected: JavaType) -> JavaType:
        outer = w.control
        w.control = replace(outer, in_loop=outer.in_loop or is_loop, element=element)
        result = apply(w, callee, site, arguments, expected, explicit)
        w.control = outer
        return result

    if target is not LATER or callee is None or not (callee.variables and callee.returns.is_open):
        return finish(target)
    so_far = apply(w, callee, site, without_pending(arguments), UNKNOWN, explicit)
    like = result_of(receiver, name, callee, arguments, so_far)
    return Pending(so_far, like.origin, like.name, (), finish)


def _special_result(
    w: Walker, receiver: Value, name: str, arguments: list[Value], result: JavaType
) -> Value | None:
    """Two methods have types that no signature states; and a raw container shows what it holds."""
    if name == "getClass" and not arguments:
        result = Generic(w.file.standard("java.lang.Class"), [receiver.type])
        return result_of(NOTHING, name, None, arguments, result)
    if name == "clone" and receiver.type.cls is ARRAY:
        return result_of(receiver, name, None, arguments, receiver.type)
    field = receiver.sources[0] if receiver.sources else None
    if isinstance(field, FieldSymbol) and is_raw_container(field):
        if name in FETCHING:
            like = result_of(receiver, name, None, arguments, result)
            return Value(result, like.origin, like.name, (Fetch(field),))
        for argument in arguments:
            w.owner.add_element(field, innermost(argument.type))
    return None


def constructor_call(w: Walker, node: Node, target: JavaType) -> Value:
    is_super = False
    for child in node.named_children:
        if child.kind_id == g.ARGUMENT_LIST:
            _constructor_call(w, is_super, child)
        elif child.kind_id == g.SUPER:
            is_super = True
        elif child.kind_id != g.THIS:
            w.owner.uses[w.visit(child).type.cls].append(g.line(child))  # `outer.super(..)`
    return NOTHING


def _constructor_call(w: Walker, is_super: bool, arguments: Node) -> Value:
    type_, receiver = (superclass(w.cls), SUPER) if is_super else (w.cls.this, THIS)
    values = visit_arguments(w, arguments)
    construct(w, type_, values)
    record_construction(
        w, type_, receiver if w.cls is w.owner.cls else NEW, values, g.line(arguments)
    )
    return NOTHING
