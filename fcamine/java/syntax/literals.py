"""Read string literals, and the sums of them and of constants that Java folds."""

import re
from collections import defaultdict

from tree_sitter import Node

from fcamine.java.comments import Uncommented
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.declarations import LITERAL, NOT_CONSTANT, Terms

QUOTED = g.kinds("string_literal character_literal")

_NUMBER = g.kind("decimal_integer_literal")
_BINARY = g.kind("binary_expression")
_PARENTHESES = g.kind("parenthesized_expression")
_NAMES = g.kinds("identifier field_access")
_NAME = re.compile(r"[\w$]++(?:\.[\w$]++)*+")
_QUOTED = re.compile(
    rb'"""(?:[^"\\]++|\\(?s:.)|"(?!""))*+"""|"(?:[^"\\\n]++|\\.)*+"' rb"|'(?:[^'\\\n]++|\\.)*+'"
)
_ESCAPED = re.compile(r"""\\([\\"'])""")


class Literals:
    """Those of one file. A repair empties them, but leaves each on its line and in its order."""

    def __init__(self, source: bytes, text: g.Text, written: Uncommented | None) -> None:
        self._text = text
        self._emptied: dict[int, str] = {}
        """By their offsets in the repaired source."""
        if written is not None and written.code is not source:
            whole = _by_line(written.code)
            for line, emptied in _by_line(source).items():
                for left, literal in zip(emptied, whole[line], strict=False):
                    self._emptied[left.start()] = literal[0].decode(errors="replace")

    def written(self, literal: Node) -> str:
        """A string or character as the file has it, with its quotes."""
        start = literal.start_byte
        return self._emptied.get(start) or self._text[start : literal.end_byte]

    def terms(self, expression: Node) -> Terms:
        """What an expression joins with `+`."""
        found, pending = [], [expression]
        while pending:
            node = pending.pop()
            kind = node.kind_id
            if kind == _PARENTHESES or (kind == _BINARY and node.children[1].type == "+"):
                pending += reversed(node.named_children)
            else:
                found.append(self._term(node, is_alone=node is expression))
        return tuple(found)

    def _term(self, node: Node, is_alone: bool) -> str:
        kind = node.kind_id
        if kind in QUOTED:
            written = self.written(node)
            is_block = written.startswith('"""')
            return NOT_CONSTANT if is_block else LITERAL + _ESCAPED.sub(r"\1", written[1:-1])
        if kind == _NUMBER and is_alone:  # in a sum, it may be added and not joined
            return LITERAL + g.dotted(node, self._text)
        if kind in _NAMES and _NAME.fullmatch(name := g.dotted(node, self._text)):
            return name
        return NOT_CONSTANT


def _by_line(code: bytes) -> dict[int, list[re.Match[bytes]]]:
    found, line, counted = defaultdict(list), 0, 0
    for literal in _QUOTED.finditer(code):
        line, counted = line + code.count(b"\n", counted, literal.start()), literal.start()
        found[line].append(literal)
    return found
