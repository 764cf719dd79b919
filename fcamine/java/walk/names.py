"""Visit names: variables, fields, types, packages, `this` and `super`."""

from tree_sitter import Node

from fcamine.java.symbols.generics import as_supertype, read_from
from fcamine.java.symbols.lookup import find_field, member_type
from fcamine.java.symbols.scopes import NameScope, looks_like_type
from fcamine.java.symbols.types import (
    ARRAY,
    INT,
    LOCAL,
    MISSING,
    UNKNOWN,
    Class,
    FieldSymbol,
    Generic,
    JavaType,
)
from fcamine.java.symbols.values import (
    CONSTANT,
    FIELD,
    NOTHING,
    OTHER,
    PACKAGE_NAME,
    PLAIN,
    SUPER,
    THIS,
    TYPE_NAME,
    Meaning,
    Pending,
    Value,
)
from fcamine.java.syntax import grammar as g
from fcamine.java.walk.walker import ASSIGNED, Walker


def identifier(w: Walker, node: Node, target: JavaType) -> Value:
    name = w.text[node.start_byte : node.end_byte]
    value = w.locals.get(name)
    if value is not None:
        return value
    value, used = w.scope.meanings.get(name) or meaning(w, name)
    if used is not None:
        w.owner.uses[used].append(node.start_point[0] + 1)
        if value.origin is FIELD and target is not ASSIGNED:
            w.frame.record.reads[name] = None
    return value


def meaning(w: Walker, name: str) -> Meaning:
    """What a name that is no local variable stands for: a field, else a type, else a package."""
    found = _variable(w, name)
    if found is None:
        type_ = w.scope.find(name)
        if type_ is None and looks_like_type(name):
            type_ = w.file.index.missing(name)
        if type_ is None:
            found = Value(UNKNOWN, PACKAGE_NAME, name), None
        else:
            found = Value(type_, TYPE_NAME), (type_ if isinstance(type_, Class) else None)
    w.scope.meanings[name] = found
    return found


def pattern_variables_over_fields(w: Walker, count: int) -> list[tuple[str, Value, bool]]:
    """Those after the first `count` that hide a field, and whether a false condition binds each.

    Only for these does it matter where exactly they are in scope. The others just stay.
    """
    names = [name for name in list(w.locals)[count:] if meaning(w, name)[1] is not None]
    return [(name, w.locals[name], name in w.frame.negated) for name in names]


def visit_where_true(w: Walker, node: Node | None, target: JavaType, count: int) -> Value:
    """Visit the code that a condition guards; there were `count` variables before it."""
    if len(w.locals) <= count:
        return NOTHING if node is None else w.visitors[node.kind_id](w, node, target)
    hiding = pattern_variables_over_fields(w, count)
    when_false = {name: w.locals.pop(name) for name, _, is_negated in hiding if is_negated}
    w.frame.negated.clear()
    value = w.visit(node, target)
    if not isinstance(value, Pending):  # else its code is still to be walked
        for name, _, _ in hiding:
            w.locals.pop(name, None)
    w.locals.update(when_false)
    return value


def _variable(w: Walker, name: str) -> Meaning | None:
    scope: NameScope | None = w.scope
    while scope is not None:
        if name in scope.captured:
            return scope.captured[name], None
        if scope.cls is not None and (field := find_field(scope.cls, name)):
            is_own = scope.cls.source != LOCAL
            return _field_value(field, scope.cls.this, is_own), field.owner
        scope = scope.parent
    for holder in w.file.static_imports(name):
        field = find_field(holder, name)
        if field and "static" in field.declaration.modifiers:
            return _field_value(field, holder, is_own=False), field.owner
    return None


def _field_value(field: FieldSymbol, site: JavaType, is_own: bool) -> Value:
    type_ = read_from(field.type, site, field.owner) if field.type.is_open else field.type
    if is_own:
        return Value(type_, FIELD, field.name, (field,))
    if "static" in field.declaration.modifiers:
        return Value(type_, CONSTANT, f"{field.owner.name}.{field.name}", (field,))
    return Value(type_, OTHER, "", (field,))


def this(w: Walker, node: Node, target: JavaType) -> Value:
    return Value(w.cls.this, THIS if w.cls is w.owner.cls else OTHER)


def super_(w: Walker, node: Node, target: JavaType) -> Value:
    return Value(superclass(w.cls), SUPER if w.cls is w.owner.cls else OTHER)


def superclass(cls: Class) -> JavaType:
    first = cls.supertypes[0]
    return first if first.cls.declaration.kind != "interface" else first.cls.supertypes[-1]


def qualified_super(w: Walker, qualifier: Value) -> Value:
    """`X.super`, where X is an enclosing class or a direct superinterface."""
    cls = qualifier.type.cls
    if cls.declaration.kind == "interface":
        return Value(as_supertype(w.cls.this, cls) or cls, SUPER)
    return Value(superclass(cls), SUPER) if cls.supertypes else NOTHING


def has_super(node: Node) -> bool:
    """Whether a field access or call is of the form `X.super.name`."""
    return g.SUPER in [child.kind_id for child in node.named_children[1:]]


def field_access(w: Walker, node: Node, target: JavaType) -> Value:
    left, right = node.child(0), node.child_by_field_id(g.FIELD)
    if left is None or right is None:
        return NOTHING
    kind = left.kind_id
    holder = w.visitors[kind](w, left, UNKNOWN)
    name, line = w.text[right.start_byte : right.end_byte], right.start_point[0] + 1
    is_implicit = kind in (g.THIS, g.SUPER)
    if holder.origin is PACKAGE_NAME:
        return _in_package(w, holder.name, name, line)
    if holder.origin is TYPE_NAME:
        if name == "this":
            cls = holder.type.cls
            return Value(cls.this, THIS, "" if cls is w.owner.cls else cls.name)
        if name == "super":
            return qualified_super(w, holder)
        if node.child_count > 3 and has_super(node):
            holder, is_implicit = qualified_super(w, holder), True
    cls, origin = holder.type.cls, holder.origin
    if cls is ARRAY:
        return PLAIN[INT]
    field = find_field(cls, name)
    if origin is not TYPE_NAME:
        w.owner.uses[field.owner if field and is_implicit else cls.stands_for].append(line)
    if field is None:
        return _in_type(w, cls, name, line) if origin is TYPE_NAME else NOTHING
    is_own = origin is THIS or origin is SUPER or (origin is TYPE_NAME and _is_own(w, cls))
    if is_own and target is not ASSIGNED:
        w.frame.record.reads[name] = None
    return _field_value(field, holder.type, is_own)


def _is_own(w: Walker, cls: Class) -> bool:
    """Whether a class is the own one, an enclosing one, or a supertype of those."""
    scope: NameScope | None = w.owner.scope
    while scope is not None and scope.cls is not None:
        if cls in scope.cls.lineage:
            return True
        scope = scope.parent
    return False


def _in_type(w: Walker, cls: Class, name: str, line: int) -> Value:
    member = member_type(cls, name)
    if member is None and cls.source == MISSING and looks_like_type(name):
        member = w.file.index.missing(f"{cls.qualified}.{name}")
    return _type_name(w, member, line) if member else NOTHING


def _in_package(w: Walker, package: str, name: str, line: int) -> Value:
    w.file.sought.add(name)
    cls = w.file.index.top_level(package, name, w.file.root)
    if cls is None and "." in package and looks_like_type(name):
        cls = w.file.index.missing(f"{package}.{name}")
    if cls is not None:
        return _type_name(w, cls, line)
    is_plausible = len(package) < 200  # else a long chain of unknown fields
    return Value(UNKNOWN, PACKAGE_NAME, f"{package}.{name}") if is_plausible else NOTHING


def _type_name(w: Walker, cls: Class, line: int) -> Value:
    w.owner.uses[cls].append(line)
    return Value(cls, TYPE_NAME)


def written_type(w: Walker, node: Node, target: JavaType) -> Value:
    return Value(w.type(node), TYPE_NAME)


def class_literal(w: Walker, node: Node, target: JavaType) -> Value:
    return Value(Generic(w.file.standard("java.lang.Class"), [w.type(node.child(0))]))


def annotation(w: Walker, node: Node, target: JavaType) -> Value:
    w.written_type(w.outliner.name(node), g.line(node))
    return w.visit(node.child_by_field_id(g.ARGUMENTS))


def annotation_argument(w: Walker, node: Node, target: JavaType) -> Value:
    return w.visit(node.child_by_field_id(g.VALUE))


def type_parameter(w: Walker, node: Node, target: JavaType) -> Value:
    for child in node.named_children:
        if child.kind_id not in g.TYPES:  # its own name
            w.visit(child)
    return NOTHING
