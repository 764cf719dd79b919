"""Read the arguments of an annotation, and hash them."""

from hashlib import blake2b

from tree_sitter import Node

from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.literals import QUOTED, Literals

Arguments = dict[str, list[Node]]
"""The values by name. A single value means the same as an array of one."""

_PAIR = g.kind("element_value_pair")
_ARRAY = g.kind("element_value_array_initializer")


def values_by_name(annotation: Node, text: g.Text) -> dict[str, Node]:
    """An argument without a name is called `value`."""
    found = {}
    for argument in g.parts(annotation.child_by_field_id(g.ARGUMENTS)):
        name, value = "value", argument
        if argument.kind_id == _PAIR:
            key, *_, value = argument.children
            name = text[key.start_byte : key.end_byte]
        found[name] = value
    return found


def arguments_of(annotation: Node, text: g.Text) -> Arguments:
    return {
        name: value.named_children if value.kind_id == _ARRAY else [value]
        for name, value in values_by_name(annotation, text).items()
    }


def arguments_hash(annotation: Node, text: g.Text, literals: Literals) -> str:
    """Empty if it has no arguments."""
    words: list[str] = []
    _add_arguments(annotation, text, literals, words)
    return short_hash(words) if words else ""


def short_hash(words: list[str]) -> str:
    return blake2b("\0".join(words).encode(), digest_size=4).hexdigest()


def _add_arguments(annotation: Node, text: g.Text, literals: Literals, words: list[str]) -> None:
    arguments = arguments_of(annotation, text)
    for name in sorted(arguments):
        words.append(name)
        for value in arguments[name]:
            words.append(",")
            _add_tokens(value, text, literals, words)
        words.append(";")


def _add_tokens(node: Node, text: g.Text, literals: Literals, words: list[str]) -> None:
    kind = node.kind_id
    if kind in QUOTED:
        literal = literals.written(node)
        if literal.startswith('"""'):  # its indentation is layout
            literal = " ".join(literal.split())
        elif words[-1] == "+" and words[-2].endswith('"'):  # and so is where a long one is cut
            words.pop()
            literal = words.pop()[:-1] + literal[1:]
        words.append(literal)
    elif kind in g.ANNOTATIONS:
        words.append(g.dotted(node.named_children[0], text))
        _add_arguments(node, text, literals, words)
        words.append(")")
    elif node.child_count:
        for child in node.children:
            _add_tokens(child, text, literals, words)
    else:
        words.append(text[node.start_byte : node.end_byte])
