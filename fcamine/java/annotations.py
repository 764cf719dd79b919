"""What the facts keep of annotations: their names, hashes of their arguments, and routes."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from fcamine.facts.members import Method, PathMapping
from fcamine.java.routes.annotated import mappings_of
from fcamine.java.routes.functional import FunctionalRoutes, verbs_in
from fcamine.java.symbols.scopes import NameScope
from fcamine.java.symbols.types import MISSING, Class
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.arguments import arguments_hash, short_hash
from fcamine.java.syntax.code import MethodCode
from fcamine.java.syntax.outline import Outliner

_MARKER = g.kind("marker_annotation")


class Annotations(NamedTuple):
    """Those of one declaration."""

    names: tuple[str, ...] = ()
    hashes: tuple[str, ...] = ()
    mappings: tuple[PathMapping, ...] = ()


NO_ANNOTATIONS = Annotations()


class AnnotationReader:
    """For one project type and its members."""

    def __init__(self, scope: NameScope, outliner: Outliner) -> None:
        self._scope, self._outliner = scope, outliner
        verbs = verbs_in(scope.file)
        self._functional = FunctionalRoutes(verbs, scope, outliner) if verbs else None

    def read(self, nodes: Sequence[Node], scope: NameScope | None = None) -> Annotations:
        """A repeated annotation is named once, with one hash for all its arguments."""
        if not nodes:
            return NO_ANNOTATIONS
        scope, outliner = scope or self._scope, self._outliner
        hashes: dict[str, str] = {}
        mappings: list[PathMapping] = []
        for node in outliner.annotations(nodes):
            name, cls = self._resolved(node, scope)
            is_bare = node.kind_id == _MARKER
            digest = "" if is_bare else arguments_hash(node, outliner.text, outliner.literals)
            hashes[name] = short_hash([hashes[name], digest]) if name in hashes else digest
            mappings += mappings_of(node, cls, scope, outliner)
        return Annotations(tuple(hashes), tuple(hashes.values()), tuple(mappings))

    def complete(self, method: Method, own: Annotations, code: MethodCode) -> Method:
        """Add to a method's record its hashes, its routes and the annotations of its parameters."""
        mappings = own.mappings
        if self._functional is not None and code.body is not None:
            found = self._functional.registered_in(code.body, method.calls)
            mappings += tuple(sorted(found, key=lambda mapping: mapping.line))
        nodes = [node for parameter in code.parameters for node in parameter.annotations]
        if not (own.names or nodes or mappings):
            return method
        names = [self._resolved(node, self._scope)[0] for node in self._outliner.annotations(nodes)]
        return replace(
            method,
            annotation_hashes=own.hashes,
            parameter_annotations=tuple(dict.fromkeys(names)),
            mappings=mappings,
        )

    def _resolved(self, node: Node, scope: NameScope) -> tuple[str, Class]:
        written, lombok = self._outliner.name(node), self._outliner.lombok
        cls = scope.resolve(written).cls
        of_lombok = lombok.qualified(written) if lombok and cls.source == MISSING else ""
        return of_lombok or cls.name, cls
