"""The entry points and tests from which some methods may be reached."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from fcamine.architecture.entry_points import EntryPoint, entry_points
from fcamine.facts.names import simple_name
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written
from fcamine.traces.ends import Methods, method_written
from fcamine.traces.model import Entrance
from fcamine.traces.reach import Search, Steps

_TEST_ANNOTATIONS = ("Test", "TestFactory", "TestTemplate", "Theory", "Property", "Benchmark")
"""How their names end, as do `ParameterizedTest` and those that projects make of it."""


def nearest_entry_points(model: Model, methods: Methods, count: int) -> tuple[Entrance, ...]:
    """The first so many methods of entry points that may lead to any of `methods`.

    >>> import fcamine
    >>> model = fcamine.load("docs/shop").model
    >>> methods = dict.fromkeys(model.calls.methods_of["shop.Router"])
    >>> [(entry.method, entry.hops) for entry in nearest_entry_points(model, methods, 1)]
    [('shop.Main#main(java.lang.String[])', 1)]
    """
    levels = Search(methods, Steps(model).backwards).levels()
    return tuple(islice(entrances(model, levels), count)) if entered_methods(model) else ()


def entrances(model: Model, levels: Iterator[Methods]) -> Iterator[Entrance]:
    """Those in the levels of a search backwards. Within one they are in the overview's order."""
    entered = entered_methods(model)
    places = {entry.name: place for place, entry in enumerate(entry_points(model))}
    seen = set()
    for hops, level in enumerate(levels):
        found = [
            (entry, method)
            for method, classes in level.items()
            for entry in entered.get(method, ())
            if classes is None
            or entry.name in classes
            or entry.name not in model.calls.dispatch.family[method.owner]
        ]
        for entry, method in sorted(
            found, key=lambda each: (places[each[0].name], each[1].facts.line)
        ):
            if (entry.name, method) not in seen:
                seen.add((entry.name, method))
                name, file = written(method), model.types[method.owner].file
                routes = tuple(route for route in entry.routes if route.method == name)
                yield Entrance(entry.name, name, entry.kind, hops, file, method.facts.line, routes)


def entered_methods(model: Model) -> dict[ProjectMethod, list[EntryPoint]]:
    """The methods that are called from outside, other than those of test code."""

    def collect() -> dict[ProjectMethod, list[EntryPoint]]:
        entered, tests = defaultdict(list), Steps(model).tests
        for entry in (each for each in entry_points(model) if each.name not in tests):
            for name in dict.fromkeys([*entry.methods, *(route.method for route in entry.routes)]):
                if method := method_written(model, name):
                    entered[method].append(entry)
        return dict(entered)

    return model.derived("entered methods", collect)


def tests_among(model: Model, search: Search) -> tuple[Entrance, ...]:
    """The test methods that a search backwards has found."""
    tests = Steps(model).tests
    return tuple(
        Entrance(m.owner, written(m), "test", hops, model.types[m.owner].file, m.facts.line)
        for m, hops in search.distance.items()
        if m.owner in tests and _is_test(m)
    )


def _is_test(method: ProjectMethod) -> bool:
    facts = method.facts
    if any(simple_name(name).endswith(_TEST_ANNOTATIONS) for name in facts.annotations):
        return True
    return method.name.startswith("test") and "public" in facts.modifiers and not facts.parameters
