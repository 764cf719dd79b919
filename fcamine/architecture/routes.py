"""Which method serves which HTTP request: the mappings of a class and its methods, joined."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from fcamine.architecture.marks import Marks
from fcamine.facts.members import Members, Method, PathMapping
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written

ANY_VERB = "*"

_SPRING = "org.springframework."
_JAX_RS = ("javax.ws.rs.", "jakarta.ws.rs.")
_VERBS = "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"
_SERVLET_METHODS = {
    **{f"do{verb.title()}": verb for verb in _VERBS},
    "service": ANY_VERB,
    "doService": ANY_VERB,  # where Spring's own servlet passes each request
}
_REQUESTS = "Request", "Context"
"""How the type of a functional handler's first parameter ends."""
_SLASHES = re.compile(r"/{2,}")
_MAX_LOCATED = 2000
"""For one root resource. Sub-resources that all lead to each other have no end of paths."""


class Route(Struct, frozen=True, gc=False):
    """A kind of HTTP request, and the method that serves it.

    >>> Route("GET", "/orders/{id}", "shop.Orders#find(long)", 40).path
    '/orders/{id}'
    """

    verb: str
    """Such as `GET`, or `*` where the mapping names none."""
    path: str
    """It starts with `/`. A part that the source does not tell is `…`."""
    method: str
    """As in `shop.Orders#find(long)`."""
    line: int
    """That of the method, or of the code that registers it, in the file of the method's class."""


def joined(*parts: str) -> str:
    """
    >>> joined("orders/", "/{id}"), joined("/orders", ""), joined("", "")
    ('/orders/{id}', '/orders', '/')
    """
    return _SLASHES.sub("/", "/" + "/".join(filter(None, parts)))


class Routes:
    """Finds those of a class that can be instantiated."""

    def __init__(self, model: Model, marks: Marks) -> None:
        self._model, self._marks = model, marks

    def annotated(self, name: str) -> Iterator[Route]:
        """Those of a controller or resource, with the sub-resources that it leads to."""
        pending = [(prefix, [name]) for prefix in self._prefixes(name)]
        for prefix, trail in pending:
            for method, mapping in self._mapped(trail[-1]):
                path = joined(prefix.path, mapping.path)
                if not mapping.annotation.startswith(_SPRING):  # only Spring heeds a final slash
                    path = path.rstrip("/") or "/"
                if not _is_locator(mapping):
                    for verb in dict.fromkeys(filter(None, (mapping.verb, prefix.verb))) or [""]:
                        yield _route(verb, path, method)
                elif located := self._located(method):
                    below = PathMapping("", "", path, 0)
                    if len(pending) < _MAX_LOCATED:
                        pending += [(below, [*trail, cls]) for cls in located if cls not in trail]
                else:
                    yield _route("", path, method)

    def is_root(self, name: str) -> bool:
        """Whether it has a path of its own, as a sub-resource has not."""
        return any(self._own(self._model.members[each]) for each in self._marks.lineage(name))

    def of_servlet(self, name: str, listed: Iterable[str]) -> Iterator[Route]:
        """`listed` are the patterns that `web.xml` gives it."""
        own = self._model.members[name].mappings
        paths = [*listed, *(each.path for each in own if each.annotation.endswith("WebServlet"))]
        for method, *_ in self._marks.declarations[name]:
            if method.name in _SERVLET_METHODS and len(method.facts.parameters) == 2:
                verb = _SERVLET_METHODS[method.name]
                yield from (_route(verb, joined(path), method) for path in paths)

    def functional(self, name: str) -> Iterator[Route]:
        """Those that the class's own code registers."""
        methods = self._model.lookup.methods_of[name]
        found = [(m, each) for m in methods for each in m.facts.mappings if not each.annotation]
        nested = defaultdict(list)
        for _, mapping in found:
            if not mapping.verb:
                nested[mapping.handler].append(mapping.path)
        for method, mapping in found:
            for prefix in nested.get(method.name, [""]) if mapping.verb else ():
                path = joined(prefix, mapping.path)
                if handler := self._handler(method, mapping):
                    yield _route(mapping.verb, path, handler)
                else:
                    yield Route(mapping.verb, path, written(method), mapping.line)

    def _prefixes(self, name: str) -> Sequence[PathMapping]:
        inherited = (self._own(self._model.members[each]) for each in self._marks.lineage(name))
        return next(filter(None, inherited), [PathMapping("", "", "", 0)])

    def _mapped(self, name: str) -> Iterator[tuple[ProjectMethod, PathMapping]]:
        """A method without a mapping has that of the nearest one that it overrides."""
        for chain in self._marks.declarations[name]:
            mappings = next(filter(None, (self._own(each.facts) for each in chain)), [])
            yield from ((chain[0], mapping) for mapping in mappings)

    def _own(self, declared: Members | Method) -> list[PathMapping]:
        mappings = [each for each in declared.mappings if each.annotation]
        direct = [each for each in mappings if each.annotation not in self._model.types]
        for annotation in declared.annotations:
            paths = [each.path for each in mappings if each.annotation == annotation and each.path]
            for composed in self._marks.composed(annotation):
                direct += [
                    PathMapping(each.annotation, each.verb, path, each.line)
                    for each in self._model.members[composed].mappings
                    if each.annotation not in self._model.types
                    for path in paths or [each.path]
                ]
        verbs = [each for each in direct if each.annotation.startswith(_JAX_RS) and each.verb]
        path = "".join(each.path for each in direct if _is_locator(each))  # JAX-RS keeps it apart
        return [
            PathMapping(each.annotation, each.verb, path, each.line) for each in verbs
        ] or direct

    def _located(self, locator: ProjectMethod) -> list[str]:
        """The classes of the sub-resource that a method with a path but no verb returns."""
        model = self._model
        candidates = locator.facts.produces or (locator.facts.returns,)
        below = (
            [name, *model.hierarchy.descendants(name)] if model.is_abstract(name) else [name]
            for name in candidates
            if name in model.types
        )
        return [name for names in below for name in names if not model.is_abstract(name)]

    def _handler(self, holder: ProjectMethod, mapping: PathMapping) -> ProjectMethod | None:
        """The library is not at hand, so its request type tells the handler from its overloads."""
        lookup = self._model.lookup
        calls = [each for each in holder.facts.calls if each.name == mapping.handler]
        calls.sort(key=lambda call: (call.line < mapping.line, call.line))
        owners = [o for c in calls[:1] for o in (c.target, *lookup.ancestors.get(c.target, ()))]
        named = [m for owner in owners for m in lookup.overloads[owner].get(mapping.handler, ())]
        fitting = (
            m for m in named if m.facts.parameters and m.facts.parameters[0].endswith(_REQUESTS)
        )
        return next(fitting, named[0] if named else None)


def _is_locator(mapping: PathMapping) -> bool:
    return mapping.annotation.startswith(_JAX_RS) and not mapping.verb


def _route(verb: str, path: str, method: ProjectMethod) -> Route:
    return Route(verb or ANY_VERB, path, written(method), method.facts.line)
