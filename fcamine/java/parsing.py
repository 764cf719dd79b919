"""Turn the bytes of a Java file into a syntax tree, whatever state the file is in."""

import tree_sitter_java
from msgspec import Struct
from tree_sitter import Language, Parser, Tree

from fcamine.errors import InputError
from fcamine.files import decode

JAVA = Language(tree_sitter_java.language())


class Problem(Struct, frozen=True):
    """Why a file is only partly usable, and the first line at fault."""

    reason: str
    line: int


class Parsed(Struct, frozen=True):
    """A file's syntax tree. Its lines are the file's, even where the text had to be repaired."""

    tree: Tree
    source: bytes
    """The UTF-8 text that the tree indexes."""
    problem: Problem | None = None


def parse(data: bytes, encoding: str | None = None) -> Parsed:
    """Parse a Java file, or raise InputError if it is not text."""
    text = decode(data, encoding)
    if text is None:
        raise InputError(f"not {encoding or 'a'} text file")
    source = text.encode(errors="replace")
    tree = Parser(JAVA).parse(source)
    return Parsed(tree, source, Problem("syntax error", 1) if tree.root_node.has_error else None)
