"""The text of a path."""

from tree_sitter import Node

from fcamine.facts.members import UNKNOWN_PART
from fcamine.java.symbols.constants import fold
from fcamine.java.symbols.scopes import NameScope
from fcamine.java.syntax.literals import Literals

VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE")


def path_of(expression: Node, scope: NameScope, literals: Literals) -> str:
    parts = fold(literals.terms(expression), scope)
    return "".join([UNKNOWN_PART if part is None else part for part in parts])
