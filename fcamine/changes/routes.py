"""The HTTP routes that came, went, or are served by another method."""

from collections import defaultdict

from fcamine.architecture.entry_points import entry_points
from fcamine.architecture.routes import Route
from fcamine.changes.model import RouteChange
from fcamine.changes.versions import Versions
from fcamine.model.index import Model


def route_changes(versions: Versions) -> tuple[RouteChange, ...]:
    """Those that went come first. A method that only has other parameters is still the same."""
    old, new = _routes(versions.old), _routes(versions.new)
    changes = [_change(versions.old, old[key][0], "removed") for key in old if key not in new]
    for key, routes in new.items():
        earlier = {(versions.now(_owner(each)), _name(each)) for each in old.get(key, ())}
        if fresh := [each for each in routes if (_owner(each), _name(each)) not in earlier]:
            changes.append(_change(versions.new, fresh[0], "changed" if earlier else "added"))
    return tuple(changes)


def _routes(model: Model) -> dict[tuple[str, str], list[Route]]:
    """By path and verb, in that order. Headers or parameters may tell several methods apart."""
    routes = defaultdict(list)
    for entry in entry_points(model):
        for route in entry.routes:
            routes[route.path, route.verb].append(route)
    return dict(sorted(routes.items()))


def _change(model: Model, route: Route, change: str) -> RouteChange:
    place = model.types[_owner(route)].file, route.line
    return RouteChange(route.verb, route.path, change, route.method, *place)


def _owner(route: Route) -> str:
    return route.method.partition("#")[0]


def _name(route: Route) -> str:
    return route.method.partition("#")[2].partition("(")[0]
