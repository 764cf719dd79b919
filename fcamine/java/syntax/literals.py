"""Read string literals, and the sums of them and of constants that Java folds."""

import re
from collections import defaultdict

from tree_sitter import Node

from fcamine.java.comments import Uncommented
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.declarations import LITERAL, NOT_CONSTANT, Terms

STRING = g.kind("string_literal")

_CHARACTER = g.kind("character_literal")
_NUMBER = g.kind("decimal_integer_literal")
_BINARY = g.kind("binary_expression")
_PARENTHESES = g.kind("parenthesized_expression")
_NAMES = g.kinds("identifier field_access")
_NAME = re.compile(r"[\w$]++(?:\.[\w$]++)*+")
_ESCAPED = re.compile(r"""\\([\\"'])""")


class Literals:
    """Those of one file. A repair empties them, but leaves each on its line and in its order."""

    def __init__(self, source: bytes, text: g.Text, written: Uncommented | None) -> None:
        self._source, self._text = source, text
        self._emptied: dict[int, list[str]] = defaultdict(list)
        if written is not None and written.code is not source:
            line = counted = 0
            for offset, literal in written.strings:
                line, counted = line + written.code.count(b"\n", counted, offset), offset
                self._emptied[line].append(literal.decode(errors="replace"))

    def written(self, literal: Node) -> str:
        """A string literal as the file has it, with its quotes."""
        start = literal.start_byte
        if self._emptied:
            row, column = literal.start_point
            earlier = self._source.count(b'"', start - column, start) // 2
            if earlier < len(self._emptied[row]):
                return self._emptied[row][earlier]
        return self._text[start : literal.end_byte]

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
        if kind in (STRING, _CHARACTER):
            written = self.written(node) if kind == STRING else g.dotted(node, self._text)
            is_block = written.startswith('"""')
            return NOT_CONSTANT if is_block else LITERAL + _ESCAPED.sub(r"\1", written[1:-1])
        if kind == _NUMBER and is_alone:  # in a sum, it may be added and not joined
            return LITERAL + g.dotted(node, self._text)
        if kind in _NAMES and _NAME.fullmatch(name := g.dotted(node, self._text)):
            return name
        return NOT_CONSTANT
