"""Visit statements and patterns: they declare variables and decide where these are in scope."""

from tree_sitter import Node

from fcamine.java.symbols.containers import element_type
from fcamine.java.symbols.generics import as_supertype, seen_from
from fcamine.java.symbols.lookup import find_field
from fcamine.java.symbols.overloads import FUNCTION
from fcamine.java.symbols.types import (
    BOOLEAN,
    MISSING,
    PRIMITIVES,
    UNKNOWN,
    Generic,
    JavaType,
    array_of,
)
from fcamine.java.symbols.values import NOTHING, PLAIN, Pending, Value
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.bodies import gives_function, jumps_away
from fcamine.java.syntax.outline import declarator
from fcamine.java.walk import flow
from fcamine.java.walk.names import pattern_variables_over_fields, visit_where_true
from fcamine.java.walk.origins import element_of
from fcamine.java.walk.other_calls import record_implied, record_iteration
from fcamine.java.walk.walker import (
    LATER,
    STATEMENT,
    Exit,
    Walker,
)

_EXPRESSION_STATEMENT = g.kind("expression_statement")
_SWITCH_LABEL = g.kind("switch_label")
_SWITCH_RULE = g.kind("switch_rule")


def skip(w: Walker, node: Node, target: JavaType) -> Value:
    return NOTHING


def block(w: Walker, node: Node, target: JavaType) -> Value:
    count, scope, visitors = len(w.locals), w.scope, w.visitors
    for child in node.named_children:
        visitors[child.kind_id](w, child, STATEMENT)
    if len(w.locals) > count:
        w.forget(count)
    w.scope = scope
    return NOTHING


def expression_statement(w: Walker, node: Node, target: JavaType) -> Value:
    child, count = node.child(0), len(w.locals)
    if child is not None:
        w.visitors[child.kind_id](w, child, STATEMENT)
    if len(w.locals) > count:  # the variables of patterns
        w.forget(count)
    return NOTHING


def labeled(w: Walker, node: Node, target: JavaType) -> Value:
    return w.visit(node.named_children[-1], STATEMENT)


def local_variables(w: Walker, node: Node, target: JavaType) -> Value:
    type_: JavaType | None = UNKNOWN
    for child in node.named_children:
        kind = child.kind_id
        if kind == g.DECLARATOR:
            name, dimensions, initializer = declarator(child, w.text)
            declared = _with_dimensions(type_, dimensions) if dimensions else type_
            _initialize(w, name, declared, initializer)
        elif kind in g.TYPES:
            written = w.text[child.start_byte : child.end_byte]
            if written in PRIMITIVES:
                type_ = PRIMITIVES[written]
            else:
                type_ = None if w.outliner.is_inferred(written) else w.type(child)
        else:
            w.visitors[kind](w, child, UNKNOWN)
    return NOTHING


def _with_dimensions(type_: JavaType | None, dimensions: str) -> JavaType | None:
    for _ in range(dimensions.count("[")):
        type_ = array_of(type_ or UNKNOWN)
    return type_


def _initialize(w: Walker, name: str, declared: JavaType | None, initializer: Node | None) -> None:
    if initializer is None:
        value = NOTHING
    else:
        count = len(w.locals)
        value = w.visitors[initializer.kind_id](w, initializer, declared or UNKNOWN)
        if len(w.locals) > count:
            w.forget(count)
    if declared in PLAIN:
        w.locals[name] = PLAIN[declared]
        return
    variable = w.declare(name, declared or value.type, value)
    if value.sources:
        flow.bind(w, variable, value, declared or UNKNOWN)


def _variable_header(w: Walker, node: Node) -> tuple[str, JavaType | None]:
    """The name and type of the one variable that a loop, resource or pattern declares."""
    variable = w.outliner.parameter(node)
    for annotation in variable.annotations:
        w.visit(annotation)
    if w.outliner.is_inferred(variable.type) or not variable.type:
        return variable.name, None
    return variable.name, w.written_type(variable.type, variable.line)


def if_(w: Walker, node: Node, target: JavaType) -> Value:
    count = len(w.locals)
    # Not the named children, since an empty statement is none.
    _, condition, consequence, *rest = node.children
    alternative = rest[1:]
    w.visitors[condition.kind_id](w, condition, UNKNOWN)
    hiding = pattern_variables_over_fields(w, count) if len(w.locals) > count else ()
    w.control.branches += 1
    visit_where_true(w, consequence, STATEMENT, count)
    for branch in alternative:
        w.visitors[branch.kind_id](w, branch, STATEMENT)
    w.control.branches -= 1
    for name, value, is_negated in hiding:
        # The variable stays in scope if the branch that lacks it cannot reach the next statement.
        w.locals.pop(name, None)
        if any(map(jumps_away, [consequence] if is_negated else alternative)):
            w.locals[name] = value
    return NOTHING


def while_(w: Walker, node: Node, target: JavaType) -> Value:
    count, in_loop = len(w.locals), w.control.in_loop
    w.control.in_loop = True
    w.visit(node.child_by_field_id(g.CONDITION))
    visit_where_true(w, node.child_by_field_id(g.BODY), STATEMENT, count)
    w.control.in_loop = in_loop
    return NOTHING


def loop(w: Walker, node: Node, target: JavaType) -> Value:
    count, in_loop = len(w.locals), w.control.in_loop
    initializers = node.children_by_field_name("init")
    for child in node.named_children:
        w.control.in_loop = in_loop or child not in initializers
        w.visitors[child.kind_id](w, child, STATEMENT)
    w.control.in_loop = in_loop
    if initializers:
        w.forget(count)
    return NOTHING


def for_each(w: Walker, node: Node, target: JavaType) -> Value:
    count, in_loop = len(w.locals), w.control.in_loop
    container = w.visit(node.child_by_field_id(g.VALUE))
    name, declared = _variable_header(w, node)
    record_iteration(w, container.type, g.line(node))
    type_ = declared or element_type(container.type, w.file)
    w.declare(name, type_, element_of(container, type_))
    w.control.in_loop = True
    w.visit(node.child_by_field_id(g.BODY), STATEMENT)
    w.control.in_loop = in_loop
    w.forget(count)
    return NOTHING


def try_with_resources(w: Walker, node: Node, target: JavaType) -> Value:
    count = len(w.locals)
    for child in node.named_children:
        w.visit(child, STATEMENT)
        if child.kind_id == g.BLOCK:
            w.forget(count)
    return NOTHING


def resource(w: Walker, node: Node, target: JavaType) -> Value:
    initializer = node.child_by_field_id(g.VALUE)
    if initializer is None:
        closed = w.visit(g.only_part(node))
    else:
        name, declared = _variable_header(w, node)
        _initialize(w, name, declared, initializer)
        closed = w.locals[name]
    record_implied(w, closed.type, "close", g.line(node))
    return NOTHING


def catch_parameter(w: Walker, node: Node, target: JavaType) -> Value:
    types = []
    for child in node.named_children:
        if child.type == "catch_type":
            types = [w.type(alternative) for alternative in g.parts(child)]
        elif child.kind_id == g.MODIFIERS:
            w.visit(child)
    w.declare(w.name(node.child_by_field_id(g.NAME)), flow.either_type(types))
    return NOTHING


def return_(w: Walker, node: Node, target: JavaType) -> Value:
    result, method = g.only_part(node), w.frame.method
    if w.control.lambda_ is not None:
        w.control.lambda_.values.append(w.visit(result, w.control.lambda_.target))
    elif method is not None:
        flow.returned(w, w.visit(result, method.returns))
        w.frame.has_returned = True
    return NOTHING


def throw(w: Walker, node: Node, target: JavaType) -> Value:
    w.visit(g.only_part(node))
    return NOTHING


def yield_(w: Walker, node: Node, target: JavaType) -> Value:
    switch = w.control.switch or Exit(UNKNOWN)
    switch.values.append(w.visit(g.only_part(node), switch.target))
    return NOTHING


def switch(w: Walker, node: Node, target: JavaType) -> Value:
    if target is LATER and gives_function(node):
        return Pending(FUNCTION, finish=lambda parameter: switch(w, node, parameter).type)
    count, scope, outer = len(w.locals), w.scope, w.control.switch
    selector = w.visit(node.child_by_field_id(g.CONDITION))
    own = Exit(UNKNOWN if target in (LATER, STATEMENT) else target)
    if target is not STATEMENT:
        w.control.switch = own
    w.control.branches += 1
    for case in g.parts(node.child_by_field_id(g.BODY)):
        is_rule, before = case.kind_id == _SWITCH_RULE, len(w.locals)
        bound: list[str] = []
        for child in case.named_children:
            if child.kind_id == _SWITCH_LABEL:
                _label(w, child, selector)
                bound = list(w.locals)[before:] if len(w.locals) > before else bound
            elif is_rule and child.kind_id == _EXPRESSION_STATEMENT:
                own.values.append(w.visit(child.child(0), own.target))
            else:
                w.visitors[child.kind_id](w, child, STATEMENT)
        if is_rule:
            w.forget(before)
        for name in bound:  # the other variables of a group are known in the next groups
            w.locals.pop(name, None)
    w.forget(count)
    w.control.branches -= 1
    w.scope, w.control.switch = scope, outer
    return NOTHING if target is STATEMENT else flow.either(own.values)


def _label(w: Walker, node: Node, selector: Value) -> None:
    cls = selector.type.cls
    may_be_enum = cls.declaration.kind == "enum" or cls.source == MISSING
    for child in node.named_children:
        if child.kind_id == g.IDENTIFIER and may_be_enum:
            w.owner.uses[cls].append(g.line(child))
        elif child.type == "pattern":
            _pattern(w, child, selector)
        else:
            w.visit(child)


def instance_of(w: Walker, node: Node, target: JavaType) -> Value:
    subject, *rest = g.parts(node)
    value = w.visit(subject)
    type_: JavaType = UNKNOWN
    for child in rest:
        if child.kind_id in g.TYPES:
            type_ = w.type(child)
        elif child.kind_id == g.IDENTIFIER:
            w.declare(w.name(child), type_, value)
            w.frame.negated.discard(w.name(child))
        else:
            _pattern(w, child, value)
    return PLAIN[BOOLEAN]


def _pattern(w: Walker, node: Node, subject: Value) -> None:
    match node.type:
        case "pattern":
            for child in node.named_children:
                _pattern(w, child, subject)
        case "type_pattern" | "record_pattern_component":
            name, declared = _variable_header(w, node)
            w.declare(name, declared or subject.type, subject)
        case "record_pattern":
            _record_pattern(w, node, subject.type)
        case _:
            w.visit(node)


def _record_pattern(w: Walker, node: Node, subject: JavaType) -> None:
    head, *_, body = g.parts(node)
    record = w.type(head)
    if not isinstance(record, Generic):
        record = _like(record, subject)
    fields = record.cls.declaration.fields
    for position, component in enumerate(g.parts(body)):
        field = find_field(record.cls, fields[position].name) if position < len(fields) else None
        type_ = seen_from(field.type, record, field.owner) if field else UNKNOWN
        _pattern(w, component, Value(type_))


def _like(record: JavaType, subject: JavaType) -> JavaType:
    """Infer a record's type arguments: a `Result<A>` that is an `Ok` is an `Ok<A>`."""
    view = as_supertype(record.cls.this, subject.cls)
    if isinstance(view, Generic) and isinstance(subject, Generic):
        known = dict(zip(view.arguments, subject.arguments, strict=False))
        return Generic(record.cls, [known.get(v, v.cls) for v in record.cls.variables])
    return record
