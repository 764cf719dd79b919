"""Read a syntax tree down to its members: their declarations, and where their code is."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from tree_sitter import Node

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java import lombok
from fcamine.java.comments import Uncommented
from fcamine.java.immutables import ImmutablesNames, generated_classes
from fcamine.java.lombok.annotations import LombokNames
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.code import ClassCode, ClassSpan, MethodCode, VariableCode
from fcamine.java.syntax.declarations import (
    LONGEST_CONSTANT,
    MODULE,
    NOT_CONSTANT,
    RECORD_HOLDER,
    ClassDeclaration,
    FieldDeclaration,
    MethodDeclaration,
    TypeParameter,
    Unit,
)
from fcamine.java.syntax.implicit import (
    add_implicit_members,
    class_modifiers,
    field_modifiers,
    method_modifiers,
)
from fcamine.java.syntax.literals import Literals
from fcamine.java.syntax.modules import module_declaration
from fcamine.sources.lombok_config import Settings

MAX_NESTING = 100
"""Of member types. Past it a file is refused: its declarations could not be packed."""

_METHODS = g.kinds("method_declaration annotation_type_element_declaration")
_CONSTRUCTOR = g.kind("constructor_declaration")
_COMPACT_CONSTRUCTOR = g.kind("compact_constructor_declaration")
_FIELDS = g.kinds("field_declaration constant_declaration local_variable_declaration")
_BODIES = g.kinds("block constructor_body")
_ENUM_CONSTANT = g.kind("enum_constant")
_MORE_MEMBERS = g.kinds("enum_body_declarations ERROR")
_INITIALIZERS = g.kinds("block static_initializer")
_IMPORT = g.kind("import_declaration")
_PACKAGE = g.kind("package_declaration")
_MODULE = g.kind("module_declaration")
_PARAMETER = g.kind("formal_parameter")
_SPREAD_PARAMETER = g.kind("spread_parameter")

_CONSTANT_TYPES = frozenset(("String", "java.lang.String", "char", "int"))
_LAST_RETURN = re.compile(r"return\b\s*+([^;]*+);\s*+\}")
_PLAIN_NAME = re.compile(r"(?:\([\w.<>\[\], ?]+\)\s*)?(?:this\.)?(\w+)")
_WORD = re.compile(r"\w+")
_LONGEST_RETURN = 160


class TooDeep(Exception):
    """Member types are nested past MAX_NESTING."""


class Outliner:
    """Reads the declarations of one file, local and anonymous classes included."""

    def __init__(
        self, source: bytes, settings: Settings = (), written: Uncommented | None = None
    ) -> None:
        """`written` is the text before any repair."""
        self.text = g.text_of(source)
        self.literals = Literals(source, self.text, written)
        self.lombok: LombokNames | None = None
        """Set by `unit` if the file uses Lombok."""
        self._source = source
        self._settings = settings
        self._keywords: dict[str, str] = {}
        """Of the modifiers with annotations that have been seen."""

    def unit(
        self, root: Node, path: str, first_imports: Sequence[str] = ()
    ) -> tuple[Unit, list[ClassCode]]:
        package, imports, members, module = "", list(first_imports), [], None
        for node in _flatten(root):
            if node.kind_id == _IMPORT:
                imports.append(self._import(node))
            elif node.kind_id == _PACKAGE:
                package = package or g.dotted(g.parts(node)[-1], self.text)
            elif node.kind_id == _MODULE:
                module = module_declaration(node, self.text)
            else:
                members.append(node)
        if not package and not root.has_error and any(m.kind_id in _METHODS for m in members):
            imports.append(f"{MODULE}java.base.*")  # a compact source file
            head = ClassDeclaration(PurePosixPath(path).stem, "class", "final")
            code = ClassCode(head, g.line(members[0]), ClassSpan(0, 0, root.end_byte))
            classes = [self._with_members(code, members, 0)]
        else:
            classes = self._classes(members, "", 0)
        # Defaults for fields hold even in a file that never names Lombok.
        if b"lombok." in self._source or any("fielddefaults" in key for key, _ in self._settings):
            self.lombok = LombokNames(imports, self._source, self.text)
        classes = [self._with_lombok(code) for code in classes]
        declarations = tuple([code.declaration for code in classes])
        if ImmutablesNames.PREFIX.encode() in self._source:
            names = ImmutablesNames(imports, self._source, self.text)
            declarations += tuple(generated_classes(classes, names))
        return Unit(package, tuple(imports), declarations, module), classes

    def local_class(self, node: Node) -> list[ClassCode]:
        """The class that a statement declares, or none if it has no name."""
        return [self._with_lombok(code) for code in self._classes([node], "", 0)]

    def anonymous_class(self, body: Node) -> ClassCode:
        span = ClassSpan(body.start_byte, body.start_byte, body.end_byte)
        head = ClassCode(ClassDeclaration("", "class"), g.line(body), span)
        return self._with_lombok(self._with_members(head, _flatten(body), 0))

    def is_inferred(self, written: str) -> bool:
        """Whether a variable's written type leaves it to the compiler, or to Lombok."""
        if self.lombok is None:
            return written == "var"
        return written == "var" or self.lombok.qualified(written).endswith((".val", ".var"))

    def _with_lombok(self, code: ClassCode) -> ClassCode:
        if self.lombok is not None:
            lombok.members.add_lombok_members(code, self.lombok, self._settings)
        return code

    def parameters(self, node: Node) -> list[VariableCode]:
        if not node.named_child_count:
            return []
        found = []
        for child in node.named_children:
            kind = child.kind_id
            if kind == _PARAMETER:
                found.append(self.parameter(child))
            elif kind == _SPREAD_PARAMETER:
                for variable in self._variables(child, ""):
                    variable.type += "..."
                    found.append(variable)
        # With an annotation, the grammar takes the receiver `Type this` for a parameter.
        return found[1:] if found and found[0].name == "this" else found

    def parameter(self, node: Node) -> VariableCode:
        """Also reads the variable of a loop, resource or pattern."""
        text = self.text
        variable = VariableCode("", "", g.line(node))
        annotations: list[Node] = []
        for child in node.named_children:
            kind = child.kind_id
            if kind in g.TYPES:
                variable.type = g.bare(child, text, annotations)
            elif kind == g.IDENTIFIER and not variable.name:
                variable.name = text[child.start_byte : child.end_byte]
            elif kind == g.MODIFIERS:
                self._modifiers(child, annotations)
            elif kind == g.DIMENSIONS:
                variable.type += g.bare(child, text, annotations)
        variable.annotations = tuple(annotations)
        return variable

    def _import(self, node: Node) -> str:
        words = self.text[node.start_byte : node.end_byte][len("import") :].rstrip(";").split()
        return f"static {''.join(words[1:])}" if words[:1] == ["static"] else "".join(words)

    def _classes(self, members: list[Node], outer_kind: str, depth: int) -> list[ClassCode]:
        classes = []
        for node in [node for node in members if node.kind_id in g.CLASS_KINDS]:
            if outer_kind == "annotation" and self.name(node).encode() == RECORD_HOLDER:
                classes += self._classes(
                    _flatten(node.child_by_field_id(g.BODY)), outer_kind, depth
                )
            else:
                classes.append(self._class(node, outer_kind, depth))
        return [code for code in classes if code.declaration.name]

    def _class(self, node: Node, outer_kind: str, depth: int) -> ClassCode:
        if depth > MAX_NESTING:
            raise TooDeep
        kind = g.CLASS_KINDS[node.kind_id]
        name, line, modifiers, extends = "", 0, "", False
        type_parameters: tuple[TypeParameter, ...] = ()
        supertypes: list[Node] = []
        header: list[Node] = []
        components: list[VariableCode] = []
        for child in node.named_children:
            match child.type:
                case "modifiers":
                    modifiers = self._modifiers(child, header)
                case "identifier":
                    name, line = self.text[child.start_byte : child.end_byte], g.line(child)
                case "type_parameters":
                    type_parameters = self._type_parameters(child, header)
                case "superclass":
                    supertypes, extends = g.parts(child), True
                case "super_interfaces" | "extends_interfaces":
                    supertypes += [each for listed in g.parts(child) for each in g.parts(listed)]
                case "formal_parameters":
                    components = self.parameters(child)
                case "permits":
                    header.append(child)
        written = tuple([g.bare(supertype, self.text, header) for supertype in supertypes])
        modifiers = class_modifiers(modifiers, kind, outer_kind)
        head = ClassDeclaration(name, kind, modifiers, type_parameters, written)
        body = node.child_by_field_id(g.BODY)
        span = ClassSpan(node.start_byte, (body or node).start_byte, node.end_byte)
        lines = [g.line(each) for each in supertypes]
        code = ClassCode(head, line, span, lines, header, components, extends)
        return self._with_members(code, _flatten(body), depth)

    def _with_members(self, code: ClassCode, members: list[Node], depth: int) -> ClassCode:
        owner = code.declaration.kind
        for component in code.components:
            component.modifiers = "private final"
            code.fields.append(component)
        methods = []
        for node in members:
            kind = node.kind_id
            if kind in _METHODS or kind in (_CONSTRUCTOR, _COMPACT_CONSTRUCTOR):
                methods.append(node)
            elif kind in _FIELDS:
                code.fields += self._variables(node, owner)
            elif kind == _ENUM_CONSTANT:
                code.constants.append(node)
            elif kind in _INITIALIZERS:
                code.initializers.append(node)
        fields = {variable.name for variable in code.fields}
        code.methods = [self._method(node, code, fields) for node in methods]
        code.classes = self._classes(members, owner, depth + 1)
        code.declaration = self._declaration(code)
        return code

    def _declaration(self, code: ClassCode) -> ClassDeclaration:
        head = code.declaration
        meta_annotations = self.annotations(code.header) if head.kind == "annotation" else ()
        declaration = ClassDeclaration(
            head.name,
            head.kind,
            head.modifiers,
            head.type_parameters,
            head.supertypes,
            tuple([self._field(field) for field in code.fields]),
            tuple([method.declaration for method in code.methods]),
            tuple([member.declaration for member in code.classes]),
            annotations=tuple([self.name(node) for node in meta_annotations]),
        )
        constants = [self.name(constant) for constant in code.constants]
        return add_implicit_members(declaration, constants, len(code.components))

    def _field(self, field: VariableCode) -> FieldDeclaration:
        if field.type in _CONSTANT_TYPES and field.value and "final" in field.modifiers:
            terms = self.literals.terms(field.value)
            is_text = len(terms) == 1 or field.type.endswith("String")
            if is_text and NOT_CONSTANT not in terms and max(map(len, terms)) <= LONGEST_CONSTANT:
                return FieldDeclaration(field.name, field.type, field.modifiers, terms)
        return FieldDeclaration(field.name, field.type, field.modifiers)

    def name(self, node: Node) -> str:
        name = node.child_by_field_id(g.NAME)
        return "" if name is None else g.dotted(name, self.text)

    def annotations(self, nodes: Sequence[Node]) -> list[Node]:
        """Those that stand among modifiers, and not inside a type."""
        return [
            node
            for node in nodes
            if node.kind_id in g.ANNOTATIONS and (node.parent or node).kind_id == g.MODIFIERS
        ]

    def _variables(self, node: Node, owner: str) -> list[VariableCode]:
        text = self.text
        modifiers = written = ""
        annotations: list[Node] = []
        found = []
        for child in node.named_children:
            kind = child.kind_id
            if kind == g.DECLARATOR:
                name, dimensions, value = declarator(child, text)
                variable = VariableCode(name, written + dimensions, g.line(child))
                variable.modifiers, variable.value = field_modifiers(modifiers, owner), value
                variable.annotations = tuple(annotations)
                found.append(variable)
            elif kind == g.MODIFIERS:
                modifiers = self._modifiers(child, annotations)
            elif kind in g.TYPES:
                written = g.bare(child, text, annotations)
        return found

    def _method(self, node: Node, owner: ClassCode, fields: set[str]) -> MethodCode:
        text = self.text
        name = modifiers = returns = ""
        line = 0
        type_parameters: tuple[TypeParameter, ...] = ()
        parameters = owner.components if node.kind_id == _COMPACT_CONSTRUCTOR else []
        header: list[Node] = []
        body = None
        for child in node.named_children:
            kind = child.kind_id
            if kind == g.IDENTIFIER:
                line = g.line(child)
                name = text[child.start_byte : child.end_byte] if returns else CONSTRUCTOR
            elif kind == g.PARAMETERS:
                parameters = self.parameters(child)
            elif kind in _BODIES:
                body = child
            elif kind == g.MODIFIERS:
                modifiers = self._modifiers(child, header)
            elif kind in g.TYPES:
                returns = g.bare(child, text, header)
            elif kind == g.DIMENSIONS:
                returns += g.bare(child, text, header)
            elif kind == g.TYPE_PARAMETERS:
                type_parameters = self._type_parameters(child, header)
            else:
                header.append(child)
        is_getter = not parameters and returns not in ("", "void")
        declaration = MethodDeclaration(
            name,
            tuple([parameter.type for parameter in parameters]),
            returns,
            method_modifiers(modifiers, owner.declaration.kind, name, body is not None),
            type_parameters,
            *(self._getter(body, fields) if body is not None and is_getter else ()),
        )
        return MethodCode(declaration, line, parameters, header, body)

    def _getter(self, body: Node, fields: set[str]) -> tuple[str, str]:
        """The field that a body ends by returning, or else the one that its result is made of."""
        end = body.end_byte
        tail = self.text[max(body.start_byte, end - _LONGEST_RETURN) : end]
        last = _LAST_RETURN.fullmatch(tail, max(tail.rfind("return"), 0))
        if last is None:
            return "", ""
        if plain := _PLAIN_NAME.fullmatch(last[1]):
            name = plain[1]
            is_inherited = body.named_child_count == 1 and name.isidentifier()
            is_field = name in fields or (
                is_inherited and name not in ("this", "null", "true", "false")
            )
            return (name if is_field else ""), ""
        mentioned = fields.intersection(_WORD.findall(last[1]))
        return "", (mentioned.pop() if len(mentioned) == 1 else "")

    def _modifiers(self, node: Node, annotations: list[Node]) -> str:
        written = self.text[node.start_byte : node.end_byte]
        if "@" in written:
            annotations += node.named_children  # keywords have no names
            if written not in self._keywords:
                keywords = [child.type for child in node.children if not child.is_named]
                self._keywords[written] = " ".join(keywords)
            return self._keywords[written]
        return " ".join(written.split())

    def _type_parameters(self, node: Node, header: list[Node]) -> tuple[TypeParameter, ...]:
        header.append(node)
        found = []
        for parameter in g.parts(node):
            name, bounds = "", []
            for part in g.parts(parameter):
                if part.type == "type_identifier":
                    name = self.text[part.start_byte : part.end_byte]
                elif part.type == "type_bound":
                    bounds = [g.bare(bound, self.text, []) for bound in g.parts(part)]
            found.append(TypeParameter(name, tuple(bounds)))
        return tuple(found)


def declarator(node: Node, text: g.Text) -> tuple[str, str, Node | None]:
    """The name, the brackets after it and the initialiser in `name[] = value`."""
    name = node.child(0) or node
    value = node.child_by_field_id(g.VALUE)
    dimensions = ""
    if node.child_count not in (1, 3):
        brackets = [child for child in node.named_children if child.kind_id == g.DIMENSIONS]
        dimensions = "".join([g.bare(each, text, []) for each in brackets])
    return text[name.start_byte : name.end_byte], dimensions, value


def _flatten(body: Node | None) -> list[Node]:
    """The members of a body, including those after enum constants and amid syntax errors."""
    members = []
    for node in g.parts(body):
        if node.kind_id in _MORE_MEMBERS:
            members += _flatten(node)
        else:
            members.append(node)
    return members
