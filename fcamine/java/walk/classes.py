"""Visit classes and their members, be they project types, local or anonymous; and `new`."""

from collections.abc import Callable

from tree_sitter import Node

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.annotations import AnnotationReader
from fcamine.java.symbols.scopes import NameScope, member_or_missing, scope_of
from fcamine.java.symbols.types import LOCAL, UNKNOWN, Class, JavaType, MethodSymbol
from fcamine.java.symbols.values import NEW, NOTHING, PARAMETER, Creation, Pending, Value
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.bodies import summary
from fcamine.java.syntax.code import ClassCode, MethodCode, VariableCode
from fcamine.java.walk import flow
from fcamine.java.walk.arguments import construct, diamond, visit_arguments, without_pending
from fcamine.java.walk.events import listened_to
from fcamine.java.walk.generated import generated_methods
from fcamine.java.walk.names import superclass
from fcamine.java.walk.origins import copy_of
from fcamine.java.walk.other_calls import record_construction
from fcamine.java.walk.records import InitializerRecords, MethodRecord
from fcamine.java.walk.walker import LATER, STATEMENT, Frame, Walker

_PARAMETER = Value(UNKNOWN, PARAMETER)
_CLASS_BODY = g.kind("class_body")


def visit_project_type(w: Walker, code: ClassCode) -> None:
    """Walk the walker's own type, but not its member types."""
    owner, reader = w.owner, AnnotationReader(w.scope, w.outliner)
    _header(w, code)
    owner.annotations = reader.read(code.header, w.scope.parent)
    for parent, line in zip(w.cls.parents, code.supertype_lines, strict=False):
        owner.places["specializes"][parent].append(line)
    for field in code.fields:
        owner.add_field(field, reader.read(field.annotations))
    records = InitializerRecords(w.frame.record)
    _initializers(w, code, records.record)
    together, owner.initializers = records.finish(code.line)
    if together is not None:
        owner.methods.append(together)
    for each in code.methods:
        record = MethodRecord()
        method = _method(w, each, record)
        annotations = reader.read(each.header)
        body, listens = summary(each, w.text), listened_to(w, each, annotations.names)
        finished = record.method(method, annotations.names, each.line, body, listens)
        owner.methods.append(reader.complete(finished, annotations, each))
        each.body = None  # frees its nodes, each of which keeps its children alive
    if w.outliner.lombok is not None:
        owner.methods += generated_methods(w.cls, code)


def _header(w: Walker, code: ClassCode) -> None:
    """A class's members are not in scope in its header, but its type variables are."""
    cls = w.cls
    inside = w.scope
    outside = inside.parent or w.file
    w.scope = outside.inner(cls.declaration.type_parameters) if cls.variables else outside
    for written, line in zip(cls.declaration.supertypes, code.supertype_lines, strict=False):
        w.written_type(written, line)
    for node in code.header:
        w.visit(node)
    w.scope = inside


def _declared_type(w: Walker, variable: VariableCode) -> JavaType:
    for annotation in variable.annotations:
        w.visit(annotation)
    return w.written_type(variable.type, variable.line)


def _initializers(w: Walker, code: ClassCode, record: Callable[[bool], MethodRecord]) -> None:
    """`record` gives the record for an initialiser, by whether that is static."""
    for constant in code.constants:
        w.frame.record = record(True)
        _enum_constant(w, constant)
    for field in code.fields:
        type_ = _declared_type(w, field)
        if field.value is not None:
            w.frame.record = record("static" in field.modifiers)
            value = w.visit(field.value, type_)
            flow.bind(w, NOTHING, value, type_)
            if w.cls is w.owner.cls:
                flow.write(w, field.name, value, field.value)
    for block in code.initializers:
        w.frame.record = record(block.kind_id != g.BLOCK)
        w.visit(block, STATEMENT)


def _enum_constant(w: Walker, node: Node) -> None:
    arguments = []
    for child in node.named_children:
        if child.kind_id == g.ARGUMENT_LIST:
            arguments = visit_arguments(w, child)
            construct(w, w.cls, arguments)
        elif child.kind_id == _CLASS_BODY:
            _anonymous_class(w, child, w.cls)
        elif child.kind_id == g.MODIFIERS:
            w.visit(child)
    record_construction(w, w.cls, NEW, arguments, g.line(node))


def _method(w: Walker, code: MethodCode, record: MethodRecord) -> MethodSymbol:
    method = MethodSymbol(w.cls, code.declaration)
    w.scope, w.frame, w.locals = scope_of(method), Frame(method, record), {}
    like = _PARAMETER if w.cls is w.owner.cls else NOTHING
    for parameter in code.parameters:
        w.declare(parameter.name, _declared_type(w, parameter), like)
    if code.declaration.returns:
        w.written_type(code.declaration.returns, code.line)
    for node in code.header:
        w.visit(node)
    w.visit(code.body, STATEMENT)
    if w.frame.bound:
        flow.end_method(w)
    w.scope = scope_of(w.cls)
    return method


def _inner_class(outer: Walker, cls: Class, code: ClassCode) -> None:
    w = outer.inside(cls)
    _header(w, code)
    _initializers(w, code, lambda is_static: outer.frame.record)
    for method in code.methods:
        _method(w, method, w.frame.record)
    for member in code.classes:
        _inner_class(w, cls.classes[member.declaration.name], member)


def _capturing(w: Walker) -> NameScope:
    scope = w.scope.inner()
    scope.captured = dict(w.locals)
    return scope


def local_class(w: Walker, node: Node, target: JavaType) -> Value:
    for code in w.outliner.local_class(node):
        name = code.declaration.name
        w.scope = w.scope.inner()  # until the end of the block
        qualified = f"{w.owner.cls.qualified}${name}"  # unlike any project type's
        cls = Class(qualified, LOCAL, code.declaration, _capturing(w))
        w.scope.names = {name: cls}
        if CONSTRUCTOR not in cls.overloads:
            record_construction(w, superclass(cls), NEW, (), code.line)
        _inner_class(w, cls, code)
    return NOTHING


def _anonymous_class(w: Walker, body: Node, supertype: JavaType) -> Class:
    code = w.outliner.anonymous_class(body)
    cls = Class(supertype.cls.name, LOCAL, code.declaration, _capturing(w))
    cls.extend(supertype)
    _inner_class(w, cls, code)
    return cls


def new(w: Walker, node: Node, target: JavaType) -> Value:
    written = node.child_by_field_id(g.TYPE)
    outer, body, arguments = NOTHING, None, []
    for child in node.named_children:
        kind = child.kind_id
        if kind == g.ARGUMENT_LIST:
            arguments = visit_arguments(w, child)
        elif kind == _CLASS_BODY:
            body = child
        elif child.start_byte == node.start_byte:
            outer = w.visit(child)
        elif kind not in g.TYPES:
            w.visit(child)
    line = g.line(written or node)
    type_ = w.type(written) if outer is NOTHING else _inner_type(w, outer.type, written, line)
    creation = create(w, type_.cls, line)
    is_diamond = type_.cls.variables and w.name(written).replace(" ", "").endswith("<>")
    record_construction(w, type_.cls.this if is_diamond else type_, NEW, arguments, line)

    def finish(expected: JavaType) -> JavaType:
        result = type_
        if is_diamond:
            result = diamond(w, type_.cls, arguments, expected)
        else:
            construct(w, type_, arguments)
        if body is None:
            return result
        w.owner.implements(result.cls)
        return _anonymous_class(w, body, result)

    waits = is_diamond and target is LATER and (body is not None or Pending in map(type, arguments))
    result = diamond(w, type_.cls, without_pending(arguments), UNKNOWN) if waits else finish(target)
    copy = copy_of(arguments[0], result, (creation,)) if len(arguments) == 1 else None
    value = copy or Value(result, NEW, creation.cls.name, (creation,))
    return Pending(result, value.origin, value.name, value.sources, finish) if waits else value


def _inner_type(w: Walker, outer: JavaType, written: Node | None, line: int) -> Class:
    """In `outer.new Inner()`, the name is looked up among the members of the outer type."""
    name = w.name(written).partition("<")[0]
    outer.cls.note_lookup(name)
    cls = member_or_missing(outer.cls, name, w.file.index)
    w.owner.uses[cls].append(line)
    return cls if outer.cls.name else UNKNOWN


def create(w: Walker, cls: Class, line: int) -> Creation:
    creation = Creation(cls, line, cls)
    w.owner.creations.append(creation)
    if cls.name:
        w.frame.record.instantiates[cls.name] = None
    return creation
