"""The HTTP verbs, and the text of a route's path."""

from tree_sitter import Node

from fcamine.facts.members import UNKNOWN_PART
from fcamine.java.symbols.constants import fold
from fcamine.java.symbols.scopes import NameScope
from fcamine.java.syntax.literals import Literals

SPRING_VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE")
"""Those for which Spring has an annotation."""
JAX_RS_VERBS = (*SPRING_VERBS, "HEAD", "OPTIONS")
VERBS = (*JAX_RS_VERBS, "TRACE")


def path_of(expression: Node, scope: NameScope, literals: Literals) -> str:
    parts = fold(literals.terms(expression), scope)
    return "".join([UNKNOWN_PART if part is None else part for part in parts])
