"""The numbers by which tree-sitter knows Java's syntax, and quick ways to read its trees.

Every node that Python touches costs about as much as a function call, and a name about three times
as much as a number. So the hot paths compare kind ids and fetch only the children that they need.
"""

from tree_sitter import Node

from fcamine.java.parsing import JAVA


def kind(name: str, named: bool = True) -> int:
    number = JAVA.id_for_node_kind(name, named)
    assert number, f"the grammar has no {name}"
    return number


def kinds(names: str, named: bool = True) -> frozenset[int]:
    return frozenset(kind(name, named) for name in names.split())


def _field(name: str) -> int:
    number = JAVA.field_id_for_name(name)
    assert number, f"the grammar has no field {name}"
    return number


ERROR = kind("ERROR")
ARGUMENT_LIST = kind("argument_list")
BLOCK = kind("block")
DECLARATOR = kind("variable_declarator")
DIMENSIONS = kind("dimensions")
IDENTIFIER = kind("identifier")
INVOCATION = kind("method_invocation")
MODIFIERS = kind("modifiers")
PARAMETERS = kind("formal_parameters")
SUPER = kind("super")
THIS = kind("this")
TYPE_PARAMETERS = kind("type_parameters")

ANNOTATIONS = kinds("annotation marker_annotation")
INTEGERS = kinds(
    "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal"
)
FLOATING_POINTS = kinds("decimal_floating_point_literal hex_floating_point_literal")
TYPES = kinds(
    "type_identifier scoped_type_identifier generic_type array_type annotated_type "
    "integral_type floating_point_type boolean_type void_type"
)
CLASS_KINDS = {
    kind("class_declaration"): "class",
    kind("interface_declaration"): "interface",
    kind("enum_declaration"): "enum",
    kind("record_declaration"): "record",
    kind("annotation_type_declaration"): "annotation",
}

ALTERNATIVE = _field("alternative")
ARGUMENTS = _field("arguments")
ARRAY = _field("array")
BODY = _field("body")
CONDITION = _field("condition")
CONSEQUENCE = _field("consequence")
FIELD = _field("field")
INDEX = _field("index")
NAME = _field("name")
OBJECT = _field("object")
OPERAND = _field("operand")
TYPE = _field("type")
TYPE_ARGUMENTS = _field("type_arguments")
VALUE = _field("value")


class _WideText:
    """Text whose characters are not all one byte long, sliced by byte offsets."""

    def __init__(self, source: bytes) -> None:
        self._source = source

    def __getitem__(self, span: slice) -> str:
        return self._source[span].decode(errors="replace")


Text = str | _WideText
"""Source that a node's byte offsets slice. That takes a third of the time of `Node.text`."""


def text_of(source: bytes) -> Text:
    return source.decode() if source.isascii() else _WideText(source)


def line(node: Node) -> int:
    return node.start_point[0] + 1


def parts(node: Node | None) -> list[Node]:
    return [] if node is None else node.named_children


def only_part(node: Node) -> Node | None:
    """What stands in a pair of parentheses, or after `return`."""
    return node.named_child(0) if node.named_child_count else None


def bare(node: Node, text: Text, annotations: list[Node]) -> str:
    """The text of a type or name without its annotations, which are collected."""
    written = text[node.start_byte : node.end_byte]
    if "@" not in written:
        return written
    words, pending = [], [node]
    while pending:
        node = pending.pop()
        if node.kind_id in ANNOTATIONS:
            annotations.append(node)
        elif node.child_count:
            pending += reversed(node.children)
        else:
            words.append(text[node.start_byte : node.end_byte])
    return " ".join(words)


def dotted(node: Node, text: Text) -> str:
    """A qualified name, without spaces."""
    written = text[node.start_byte : node.end_byte]
    return written if written.isidentifier() else "".join(bare(node, text, []).split())
