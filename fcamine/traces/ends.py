"""From what people type to the methods at one end of a trace."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from fcamine.architecture.routes import Route
from fcamine.errors import UsageError
from fcamine.facts.members import CONSTRUCTOR
from fcamine.facts.names import listing, simple_name
from fcamine.model.dispatch import Classes, is_abstract
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written

Methods = dict[ProjectMethod, Classes]
"""Each with the classes of the objects that it runs on."""

_ROUTE = re.compile(r"(?:([A-Za-z]+|\*)\s+)?(/.*)")
_MEMBER = re.compile(r"([^()\s]+)\s*(?:\((.*)\))?")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>")
_VARIABLE = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*\}")


def is_route(text: str) -> bool:
    """
    >>> is_route("POST /orders"), is_route("/orders"), is_route("Order#pay")
    (True, True, False)
    """
    return bool(_ROUTE.fullmatch(text.strip()))


def methods_named(
    model: Model, text: str, resolve: Callable[[str], str], is_source: bool = False
) -> Methods:
    """Those of `Class`, `Class#method` or `Class#method(Type, Type)`. Raises UsageError."""
    name, mark, member = text.strip().replace("::", "#").partition("#")
    cls, graph = resolve(name), model.calls
    if not mark:
        return _with_implementations(model, cls, graph.methods_of[cls], False)
    if not (parts := _MEMBER.fullmatch(member.strip())):
        raise UsageError(f"{text!r} is no method; write Class#method or Class#method(Type, Type)")
    name, parameters = parts.groups()
    if name in ("new", simple_name(cls)) and name not in graph.overloads[cls]:
        name = CONSTRUCTOR
    overloads = _visible(model, cls, name)
    if not overloads:
        known = {each for type_ in graph.dispatch.lineage[cls] for each in graph.overloads[type_]}
        near = get_close_matches(name, sorted(known), n=5) or list(graph.overloads[cls])
        nearest = f"; the nearest are:{listing(near)}" if near else ""
        raise UsageError(f"{cls} has no method {name!r}{nearest}")
    fitting = overloads if parameters is None else _taking(overloads, parameters)
    if not fitting:
        known_overloads = listing(method.signature for method in overloads)
        raise UsageError(f"{cls} has no method {member.strip()!r}; it has:{known_overloads}")
    return _with_implementations(model, cls, fitting, is_source)


def method_written(model: Model, name: str) -> ProjectMethod | None:
    """The method that results write so."""
    cls, _, member = name.rpartition("#")
    overloads = model.calls.overloads[cls].get(member.partition("(")[0], ())
    return next((method for method in overloads if written(method) == name), None)


def routes_named(routes: Sequence[Route], text: str) -> list[Route]:
    """Those that are written so, or else those that would serve such a request.

    Raises UsageError, with the nearest, if there is none.
    """
    parts = _ROUTE.fullmatch(text.strip())
    verb, path = ((parts[1] or "*").upper(), parts[2]) if parts else ("*", text)
    allowed = [route for route in routes if "*" in (verb, route.verb) or route.verb == verb]
    found = [route for route in allowed if _shape(route.path) == _shape(path)]
    if not found:
        request = path.partition("?")[0].rstrip("/")
        serving = [route for route in allowed if re.fullmatch(_pattern(route.path), request)]
        literal = {route: len(_shape(route.path).replace("{}", "")) for route in serving}
        longest = max(literal.values(), default=0)
        found = [route for route in serving if literal[route] == longest]
    if found:
        return [route for route in found if route.verb == verb] or found
    if not routes:
        raise UsageError(f"no route is {text!r}: the project has none that fcamine knows")
    paths = sorted({route.path for route in routes})
    near = [each for each in paths if path in each or (len(each) > 1 and path.endswith(each))]
    near += get_close_matches(path, paths, n=5, cutoff=0)
    lines = (f"{r.verb} {r.path}" for each in near for r in routes if r.path == each)
    raise UsageError(f"no route is {text!r}; the nearest are:{listing(dict.fromkeys(lines))}")


def _shape(path: str) -> str:
    """
    >>> _shape("/orders/{id:[0-9]{4}}/")
    '/orders/{}'
    """
    return _VARIABLE.sub("{}", path).rstrip("/")


def _pattern(path: str) -> str:
    """Wildcards count once each, as one step or as the rest, so that matching cannot backtrack."""
    steps = _shape(path).split("/")
    rest = ""
    if steps[-1] in ("*", "**"):
        steps, rest = steps[:-1], "(?:/.*)?"
    patterns = ("[^/]+" if "{}" in step or "*" in step else re.escape(step) for step in steps)
    return "/".join(patterns) + rest


def _visible(model: Model, cls: str, name: str) -> list[ProjectMethod]:
    """The overloads that a class declares or inherits."""
    graph = model.calls
    if name.startswith("<"):
        return graph.overloads[cls].get(name, [])
    declared = [
        m for type_ in graph.dispatch.lineage[cls] for m in graph.overloads[type_].get(name, ())
    ]
    return [
        m
        for m in declared
        if m.owner == cls
        or ("private" not in m.facts.modifiers and graph.dispatch.implementations(cls, m) == [m])
    ]


def _taking(overloads: Sequence[ProjectMethod], parameters: str) -> list[ProjectMethod]:
    while _TYPE_ARGUMENTS.search(parameters):
        parameters = _TYPE_ARGUMENTS.sub("", parameters)
    wanted = [
        re.sub(r"\s+(?=\[)", "", each.replace("...", "[] ")).split()[0]
        for each in parameters.split(",")
        if each.strip()
    ]

    def fits(method: ProjectMethod) -> bool:
        own = method.facts.parameters
        return len(own) == len(wanted) and all(
            f".{mine}".endswith(f".{given}")
            or f".{mine.partition('@')[0]}".endswith(f".{given}")
            or given.endswith(f".{mine}")
            for mine, given in zip(own, wanted, strict=True)
        )

    return list(filter(fits, overloads))


def stands_for_overrides(model: Model, method: ProjectMethod, is_source: bool) -> bool:
    """So it does if it is there to be overridden, or if by itself it is a start to nowhere."""
    facts = method.facts
    if not method.is_ordinary or "static" in facts.modifiers:
        return False
    is_stub = is_abstract(method) or bool(facts.answer) or not facts.statements
    is_default = model.types[method.owner].kind == "interface"
    return is_stub or is_default or (is_source and not model.calls.sites[method])


def _with_implementations(
    model: Model, cls: str, methods: Iterable[ProjectMethod], is_source: bool
) -> Methods:
    dispatch = model.calls.dispatch
    found: Methods = {}
    for method in methods:
        found[method] = None if method.owner == cls else dispatch.family[cls]
        if stands_for_overrides(model, method, is_source):
            # The method itself also runs for the overrides that call it on `super`.
            found |= {**dispatch.targets[cls, method].methods, method: found[method]}
    return found
