"""The routes that code registers, as in `route().GET("/orders", this::list)`.

The libraries are not at hand, so a call is known by its name and form, in a file that imports one.
"""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from fcamine.facts.members import UNKNOWN_PART, Call, PathMapping
from fcamine.java.routes.paths import VERBS, path_of
from fcamine.java.symbols.scopes import FileScope, NameScope
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.outline import Outliner

_SPRING = (
    "org.springframework.web.reactive.function.server",
    "org.springframework.web.servlet.function",
)
_OTHERS = ("io.helidon.webserver", "io.javalin", "io.vertx.ext.web", "spark")
_IMPORTED = tuple(f"{package}." for package in (*_SPRING, *_OTHERS))
_NESTING = ("nest", "andNest", "path")
_ROUTING = ("route", "andRoute")
_HANDLING = ("handler", "blockingHandler", "respond")
"""Vert.x takes the handler in a later call of the chain."""
_REFERENCE = g.kind("method_reference")
_FUNCTIONS = g.kinds("method_reference lambda_expression object_creation_expression")


def verbs_in(file: FileScope) -> dict[str, str]:
    """The verb for the name of each method that registers a route. Most files have none."""
    holders = [holder for each in file.static_single.values() for holder in each]
    holders += [*file.single.values(), *file.on_demand, *file.static_on_demand]
    used = [holder for holder in holders if f"{holder}.".startswith(_IMPORTED)]
    return {
        verb if each.startswith(_SPRING) else verb.lower(): verb for each in used for verb in VERBS
    }


class FunctionalRoutes:
    """Those in the methods of one class."""

    def __init__(self, verbs: dict[str, str], scope: NameScope, outliner: Outliner) -> None:
        self._verbs, self._scope, self._outliner = verbs, scope, outliner

    def registered_in(self, body: Node, calls: Sequence[Call]) -> Iterator[PathMapping]:
        """The resolved calls tell a router's `put` from that of a map."""
        on_jdk = {(call.name, call.line) for call in calls if call.target.startswith("java.")}
        on_others = {call.name for call in calls if not call.target.startswith("java.")}
        pending = [(body, "")]
        while pending:
            node, prefix = pending.pop()
            if node.kind_id != g.INVOCATION:
                pending += [(child, prefix) for child in node.named_children]
                continue
            name, arguments = self._outliner.name(node), _arguments(node)
            if name in self._verbs and name in on_others:
                found = self._mapping(node, self._verbs[name], prefix)
                if found and (name, found.line) not in on_jdk:
                    yield found
            if receiver := node.child_by_field_id(g.OBJECT):
                pending.append((receiver, prefix))
            if name in _NESTING and len(arguments) > 1:
                path_in = self._path if name == "path" else self._path_of_predicate
                prefix = f"{prefix}/{path_in(arguments[0])}"
                if own := self._own_method(arguments[1]):
                    yield PathMapping("", "", prefix, g.line(arguments[1]), own)
            pending += [(argument, prefix) for argument in arguments]

    def _mapping(self, call: Node, verb: str, prefix: str) -> PathMapping | None:
        arguments = _arguments(call)
        if not arguments:
            return None
        if arguments[0].kind_id in _FUNCTIONS:  # it serves the path that it is nested in
            path, handlers = "", arguments if prefix else []
        else:
            path = self._path(arguments[0])
            handlers = arguments[1:] or self._later_handlers(call)
        if not handlers or path == UNKNOWN_PART:
            return None
        # Many other methods are called `get` or `put`, so these need more evidence.
        is_nested = bool(prefix) and handlers[-1].kind_id in _FUNCTIONS
        if self._outliner.name(call).islower() and not (path.startswith("/") or is_nested):
            return None
        function = next((each for each in handlers if each.kind_id in _FUNCTIONS), None)
        handler = ""
        if function is not None and function.kind_id == _REFERENCE:
            handler = g.dotted(function.children[-1], self._outliner.text)
        line = g.line(call.child_by_field_id(g.NAME) or call)
        return PathMapping("", verb, "/".join(filter(None, (prefix, path))), line, handler)

    def _later_handlers(self, call: Node) -> list[Node]:
        """Those of `route(GET(path).and(…), handler)`, or of `get(path).produces(…).handler(…)`."""
        handlers: list[Node] = []
        while outer := call.parent:
            is_argument = outer.kind_id == g.ARGUMENT_LIST
            call = (outer.parent or outer) if is_argument else outer
            name = self._outliner.name(call) if call.kind_id == g.INVOCATION else ""
            if is_argument and name in _ROUTING:
                return _arguments(call)[1:]
            if not name or (is_argument and name not in ("and", "or")):
                break
            if name in _HANDLING:
                handlers = _arguments(call)  # the earlier ones only prepare the request
        return handlers

    def _own_method(self, node: Node) -> str:
        """The name in `routes()`, `this.routes()` or `this::routes`."""
        if node.kind_id == _REFERENCE and node.children[0].kind_id == g.THIS:
            return g.dotted(node.children[-1], self._outliner.text)
        receiver = node.child_by_field_id(g.OBJECT)
        is_own = node.kind_id == g.INVOCATION and (receiver is None or receiver.kind_id == g.THIS)
        return self._outliner.name(node) if is_own else ""

    def _path(self, argument: Node) -> str:
        return path_of(argument, self._scope, self._outliner.literals)

    def _path_of_predicate(self, argument: Node) -> str:
        """A predicate such as `path("/orders").and(…)` has one, and `accept(…)` has none."""
        pending = [argument]
        while pending:
            node = pending.pop()
            if node.kind_id == g.INVOCATION and self._outliner.name(node) == "path":
                return "".join(map(self._path, _arguments(node)))
            pending += node.named_children
        return "" if argument.kind_id == g.INVOCATION else UNKNOWN_PART


def _arguments(call: Node) -> list[Node]:
    return g.parts(call.child_by_field_id(g.ARGUMENTS))
