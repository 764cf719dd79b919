"""Record the events that a method publishes or listens to. The model joins the two."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from fcamine.facts.events import frameworks, spellings
from fcamine.facts.members import Publication
from fcamine.java.symbols.values import NEW, OTHER, PARAMETER, Value
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.code import MethodCode
from fcamine.java.walk.walker import Walker

PUBLISHING = frozenset(name for framework in frameworks() for name in framework.publish)

_ON_METHODS = frozenset(name for each in frameworks() for name in spellings(each.annotations))
_ON_PARAMETERS = frozenset(name for each in frameworks() for name in spellings(each.parameters))
_CLASS_LITERAL = g.kind("class_literal")


def record_publication(w: Walker, target: str, name: str, event: Value, line: int) -> None:
    origin = event.origin if event.origin in (NEW, PARAMETER) else OTHER
    if type_ := event.name if origin is NEW else event.type.cls.stands_for.name:
        w.frame.record.publishes[Publication(target, name, type_, origin, line)] = None


def listened_to(w: Walker, code: MethodCode, annotations: Sequence[str]) -> tuple[str, ...]:
    """The types that annotations say a method listens to. Its own are already resolved."""
    written = [
        parameter.type
        for parameter in code.parameters
        if parameter.annotations
        and any(_is_among(w, a, _ON_PARAMETERS) for a in parameter.annotations)
    ]
    if annotations and not _ON_METHODS.isdisjoint(annotations):
        marks = [node for node in code.header if _is_among(w, node, _ON_METHODS)]
        written += [w.name(literal.child(0)) for mark in marks for literal in _class_literals(mark)]
    return tuple([w.scope.resolve(text).erased_name for text in written]) if written else ()


def _is_among(w: Walker, node: Node, annotations: frozenset[str]) -> bool:
    if node.kind_id not in g.ANNOTATIONS:
        return False
    return w.scope.resolve(w.outliner.name(node)).cls.name in annotations


def _class_literals(annotation: Node) -> Iterator[Node]:
    nodes = [annotation]
    for node in nodes:
        if node.kind_id == _CLASS_LITERAL:
            yield node
        else:
            nodes += node.named_children
