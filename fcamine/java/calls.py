"""Visit method calls: find the method, record the call, and work out the type of its result."""

from collections.abc import Sequence

from tree_sitter import Node

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java import grammar as g
from fcamine.java.containers import (
    FETCHING,
    STORING,
    WRAPPERS,
    holds_many,
    innermost,
    is_raw_container,
)
from fcamine.java.generics import Inference, site_bindings
from fcamine.java.lookup import find_field, find_methods, methods_of, signature
from fcamine.java.names import has_super, qualified_super, superclass
from fcamine.java.overloads import FUNCTION, choose, parameters_for
from fcamine.java.scopes import Scope
from fcamine.java.types import (
    ARRAY,
    LOCAL,
    MISSING,
    OBJECT,
    UNKNOWN,
    Class,
    Field,
    Generic,
    Method,
    Type,
)
from fcamine.java.values import (
    CALL,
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
    VIEW,
    Fetch,
    Pending,
    Value,
)
from fcamine.java.walker import LATER, VISITORS, Walker, visits

_NEVER_FORWARDED = ("equals", "hashCode", "toString")
_RECEIVERS = frozenset((THIS, SUPER, TYPE_NAME, FIELD, ELEMENT, PARAMETER, NEW))
_FROM_FIELD = frozenset((FIELD, VIEW, ELEMENT))
_LOOPS = ("forEach", "forEachRemaining", "removeIf", "replaceAll")
_CONSTRUCTOR_CALLS = ("$this", "$super")
"""What `parsing` makes of a constructor call that follows other statements."""
_NULL_CHECKS = ("requireNonNull", "checkNotNull")
_UNKNOWN_RESULT = Value(UNKNOWN, CALL)
_ARGUMENT_LIST = g.kind("argument_list")


@visits("method_invocation")
def invocation(w: Walker, node: Node, target: Type) -> Value:
    count = node.child_count
    first = node.child(0)
    name_node: Node | None
    argument_list: Node | None
    if count == 2:
        qualifier, name_node, argument_list = None, first, node.child(1)
    else:
        qualifier = first if count > 3 and node.child_by_field_id(g.OBJECT) else None
        name_node = node.child_by_field_id(g.NAME)
        argument_list = node.child_by_field_id(g.ARGUMENTS)
    if name_node is None:
        return NOTHING
    at = name_node.start_byte
    name = w.text[at : name_node.end_byte]
    if qualifier is None:
        if name in _CONSTRUCTOR_CALLS:
            site = superclass(w.cls) if name == "$super" else w.cls.this
            construct(w, site, visit_arguments(w, argument_list))
            return NOTHING
        receiver, methods = _unqualified(w, name)
        site, is_implicit = receiver.type, True
    else:
        kind = qualifier.kind_id
        receiver, is_implicit = VISITORS[kind](w, qualifier, UNKNOWN), kind in (g.THIS, g.SUPER)
        if count > 4 and has_super(node):
            receiver, is_implicit = qualified_super(w, receiver), True
        site, methods = members_named(w, receiver.type, name)
    explicit = _type_arguments(w, node) if count > 4 else ()
    arguments = visit_arguments(w, argument_list)
    callee = choose(methods, site, arguments, w.file) if methods else None
    record_call(w, receiver, is_implicit, callee, name, arguments, at)
    if callee is None or callee.variables or Pending in map(type, arguments):
        result = _generic_result(w, receiver, name, callee, site, arguments, explicit, target)
        if isinstance(result, Pending):
            return result
    else:
        result = callee.returns
        if result.is_open:
            result = result.substitute(site_bindings(site, callee.owner))
    may_be_raw = receiver.sources and (name in STORING or name in FETCHING)
    if may_be_raw and (fetched := _raw_container(w, receiver, name, arguments, result)):
        return fetched
    return PLAIN.get(result) or _result(w, receiver, name, callee, arguments, result)


def members_named(w: Walker, type_: Type, name: str) -> tuple[Type, list[Method]]:
    methods = type_.cls.visible_methods.get(name)
    if methods and not type_.is_open:
        return type_, methods
    return methods_of(w.file.standard(OBJECT) if type_.cls is ARRAY else type_, name)


def _unqualified(w: Walker, name: str) -> tuple[Value, list[Method]]:
    """The innermost class that has a method of that name, else the static imports."""
    scope: Scope | None = w.scope
    while scope is not None:
        cls = scope.cls
        if cls is not None and (methods := find_methods(cls, name)):
            return Value(cls.this, OTHER if cls.source == LOCAL else THIS), methods
        scope = scope.parent
    holders = w.file.static_imports(name)
    methods = [m for holder in holders for m in find_methods(holder, name) if m.is_static]
    explicit = holders[: len(w.file.static_single.get(name, ()))]
    missing = [holder for holder in explicit if holder.source == MISSING]
    if missing:
        return Value(missing[0], TYPE_NAME), []
    return (Value(UNKNOWN, TYPE_NAME) if methods else Value(UNKNOWN, THIS)), methods


def _type_arguments(w: Walker, node: Node) -> list[Type]:
    return [w.type(each) for each in g.parts(node.child_by_field_id(g.TYPE_ARGUMENTS))]


def visit_arguments(w: Walker, node: Node | None) -> list[Value]:
    """Some of the values may be pending, and must then be finished."""
    if node is None or node.child_count == 2:
        return []
    if node.child_count == 3 and (only := node.child(1)) and not only.is_extra:
        return [VISITORS[only.kind_id](w, only, LATER)]
    values = []
    for child in node.named_children:
        kind = child.kind_id
        if kind not in g.COMMENTS:
            values.append(VISITORS[kind](w, child, LATER))
    return values


def record_call(
    w: Walker,
    receiver: Value,
    is_implicit: bool,
    callee: Method | None,
    name: str,
    arguments: Sequence[Value],
    at: int,
) -> None:
    """Apply the rules for `calls` and `forwards`."""
    origin, owner = receiver.origin, w.owner
    forwards = False
    if is_implicit:
        is_imported = origin is TYPE_NAME
        target = callee.owner if callee else receiver.type.cls if is_imported else UNKNOWN
        if callee is not None and callee.is_static:
            origin = TYPE_NAME
        counts = target is not owner.cls
    else:
        target = receiver.type.cls.stands_for
        if origin is not TYPE_NAME:
            w.uses[target].append(at)
        is_self = origin is TYPE_NAME or (origin is THIS and not receiver.sources)
        counts = not (is_self and target is owner.cls)
        caller = w.frame.method
        if counts and callee is not None and caller is not None and caller.name == name:
            forwards = _is_forwarded(caller, callee, receiver.type)
    if counts:
        owner.places["forwards" if forwards else "calls"][target].append(at)
    passes_this = passes_parameter = False
    for argument in arguments:
        if argument.origin is PARAMETER:
            passes_parameter = True
        elif argument.origin is THIS:
            passes_this = True
    shown = OBJECT if target is ARRAY else target.stands_for.name
    w.calls += 1
    w.unresolved_calls += not shown
    key = (
        shown,
        name,
        len(arguments),
        origin if origin in _RECEIVERS else OTHER,
        receiver.name if origin is FIELD or origin is ELEMENT else "",
        w.in_loop,
        passes_this,
        passes_parameter,
        forwards,
        w.deferred,
    )
    w.record.calls.setdefault(key, at)


def _is_forwarded(caller: Method, callee: Method, receiver: Type) -> bool:
    own = tuple([parameter.erased_name for parameter in caller.parameters])
    return callee.name not in _NEVER_FORWARDED and own == signature(callee, receiver)


def _generic_result(
    w: Walker,
    receiver: Value,
    name: str,
    callee: Method | None,
    site: Type,
    arguments: list[Value],
    explicit: Sequence[Type],
    target: Type,
) -> Type | Pending:
    """The type of a call that needs inference. As an argument it may wait for its target."""
    is_stream = receiver.type.cls.package == "java.util.stream" and receiver.origin is not TYPE_NAME
    is_loop = is_stream or name in _LOOPS
    element = NOTHING
    if receiver.origin in _FROM_FIELD:
        if receiver.type.cls.qualified in WRAPPERS:
            element = receiver
        elif is_loop or holds_many(receiver.type):
            element = Value(UNKNOWN, ELEMENT, receiver.name)

    def finish(expected: Type) -> Type:
        outer = w.in_loop, w.element
        w.in_loop, w.element = w.in_loop or is_loop, element
        result = apply(w, callee, site, arguments, expected, explicit)
        w.in_loop, w.element = outer
        return result

    if target is not LATER or callee is None or not (callee.variables and callee.returns.is_open):
        return finish(target)
    known = [NOTHING if isinstance(each, Pending) else each for each in arguments]
    so_far = apply(w, callee, site, known, UNKNOWN, explicit)
    like = _result(w, receiver, name, callee, arguments, so_far)
    return Pending(so_far, like.origin, like.name, (), finish)


def apply(
    w: Walker,
    callee: Method | None,
    site: Type,
    arguments: Sequence[Value],
    target: Type,
    explicit: Sequence[Type] = (),
) -> Type:
    """Finish the pending arguments of a call from left to right, and infer its result."""
    if callee is None:
        for argument in arguments:
            if isinstance(argument, Pending):
                argument.finish(UNKNOWN)
        return UNKNOWN
    known = site_bindings(site, callee.owner)
    known.update(zip(callee.variables, explicit, strict=False))
    variables = [*callee.variables, *(callee.owner.variables if site is UNKNOWN else ())]
    if site is UNKNOWN:  # a diamond, whose class's variables are inferred too
        known = {}
    inference = Inference(variables, w.file)
    returns = callee.returns.substitute(known)
    inference.result(returns, target)
    parameters = [each.substitute(known) for each in parameters_for(callee, arguments)]
    pending = []
    for parameter, argument in zip(parameters, arguments, strict=False):
        if isinstance(argument, Pending):
            pending.append((parameter, argument))
        else:
            inference.argument(parameter, argument.type)
    pending.sort(key=lambda pair: pair[1].type is FUNCTION)
    for parameter, argument in pending:
        inference.argument(parameter, argument.finish(inference.apply(parameter)))
    return inference.apply(returns)


def _raw_container(
    w: Walker, receiver: Value, name: str, arguments: list[Value], result: Type
) -> Value | None:
    """Note what is stored in a raw container field, or mark what is fetched from it."""
    field = receiver.sources[0]
    if not isinstance(field, Field) or not is_raw_container(field):
        return None
    if name in FETCHING:
        origin = ELEMENT if receiver.origin is FIELD else CALL
        return Value(result, origin, receiver.name, (Fetch(field),))
    for argument in arguments:
        w.add_element(field, innermost(argument.type))
    return None


def _result(
    w: Walker,
    receiver: Value,
    name: str,
    callee: Method | None,
    arguments: list[Value],
    type_: Type,
) -> Value:
    """Where the result of a call comes from."""
    origin = receiver.origin
    if name == "getClass" and not arguments:
        return Value(Generic(w.file.standard("java.lang.Class"), [receiver.type]), CALL)
    if name == "clone" and receiver.type.cls is ARRAY:
        type_ = receiver.type
    if origin in _FROM_FIELD:
        if receiver.type.cls.qualified in WRAPPERS:
            return Value(type_, origin, receiver.name)
        if holds_many(receiver.type) or receiver.type.cls.qualified == "java.util.Map.Entry":
            is_view = name not in FETCHING and (holds_many(type_) or name == "clone")
            return Value(type_, VIEW if is_view else ELEMENT, receiver.name)
    elif callee is not None and (origin is THIS or origin is SUPER):
        declaration = callee.declaration
        if declaration.gives:
            return Value(type_, FIELD, declaration.gives)
        if declaration.derives_from and _is_view(callee.owner, declaration.derives_from, type_):
            return Value(type_, VIEW, declaration.derives_from)
    if arguments and origin is TYPE_NAME:
        if name in _NULL_CHECKS:
            return Value(type_, arguments[0].origin, arguments[0].name)
        return copy_of(arguments[0], type_) or Value(type_, CALL)
    return _UNKNOWN_RESULT if type_ is UNKNOWN else Value(type_, CALL)


def _is_view(owner: Class, name: str, type_: Type) -> bool:
    field = find_field(owner, name)
    return field is not None and holds_many(field.type) and holds_many(type_)


def copy_of(original: Value, type_: Type) -> Value | None:
    """`List.copyOf(items)` and `new ArrayList<>(items)` hold what the field holds."""
    if original.origin in (FIELD, VIEW) and holds_many(original.type) and holds_many(type_):
        return Value(type_, VIEW, original.name)
    return None


@visits("explicit_constructor_invocation")
def constructor_call(w: Walker, node: Node, target: Type) -> Value:
    site, arguments = w.cls.this, []
    for child in node.named_children:
        if child.kind_id == _ARGUMENT_LIST:
            arguments = visit_arguments(w, child)
        elif child.kind_id == g.SUPER:
            site = superclass(w.cls)
        elif child.kind_id == g.THIS:
            continue
        else:
            w.uses[w.visit(child).type.cls].append(child.start_byte)  # `outer.super(..)`
    construct(w, site, arguments)
    return NOTHING


def construct(w: Walker, type_: Type, arguments: list[Value]) -> None:
    """Finish the pending arguments of a constructor."""
    if Pending in map(type, arguments):
        constructor = choose(find_methods(type_.cls, CONSTRUCTOR), type_, arguments, w.file)
        apply(w, constructor, type_, arguments, UNKNOWN)
