"""The entry points and tests from which some methods may be reached."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fcamine.architecture.entry_points import EntryPoint, entry_points
from fcamine.facts.names import simple_name
from fcamine.model.dispatch import Classes
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written
from fcamine.runtime.memo import Memo
from fcamine.traces.ends import Methods, method_written
from fcamine.traces.model import Entrance
from fcamine.traces.reach import Search, Steps, types_in_tests

_Start = tuple[EntryPoint, ProjectMethod]
_State = tuple[ProjectMethod, Classes]

_TEST_ANNOTATIONS = ("Test", "TestFactory", "TestTemplate", "Theory", "Property", "Benchmark")
"""How their names end, as do `ParameterizedTest` and those that projects make of it."""


def nearest_entry_points(model: Model, methods: Methods, count: int) -> tuple[Entrance, ...]:
    """The first so many methods of entry points that may lead to any of `methods`.

    Of the classes that inherit one method, the first stands for all.

    >>> import fcamine
    >>> model = fcamine.load("docs/shop").model
    >>> methods = dict.fromkeys(model.calls.methods_of["shop.Router"])
    >>> [(entry.method, entry.hops) for entry in nearest_entry_points(model, methods, 1)]
    [('shop.Main#main(java.lang.String[])', 1)]
    """
    levels = Search(methods, Steps(model).backwards).levels()
    nearest: dict[str, Entrance] = {}
    for found in entrances(model, levels) if entered_methods(model) else ():
        nearest.setdefault(found.method, found)
        if len(nearest) == count:
            break
    return tuple(nearest.values())


def nearest_to_each_class(model: Model, count: int) -> dict[str, tuple[Entrance, ...]]:
    """What `nearest_entry_points` gives for the methods of each class, from one search forwards.

    A method passes on only the first `count` that reach it, since no later one can overtake them.
    """

    def called(state: _State) -> list[_State]:
        return list({(hop.callee, hop.classes): None for hop in steps.forwards(*state)})

    steps, entered, callees = Steps(model), entered_methods(model), Memo(called)
    starts = _in_order(model, ((entry, m) for m, entries in entered.items() for entry in entries))
    level = [(start, start[1], classes_entered(model, *start)) for start in starts]
    passed: dict[_State, list[ProjectMethod]] = defaultdict(list)
    nearest: dict[str, dict[ProjectMethod, Entrance]] = defaultdict(dict)
    hops = 0
    while level:
        following = []
        for start, method, classes in level:
            origin, earlier, own = start[1], passed[method, classes], nearest[method.owner]
            if len(earlier) < count and origin not in earlier:
                earlier.append(origin)
                if len(own) < count and origin not in own:
                    own[origin] = entrance(model, *start, hops)
                following += [(start, *state) for state in callees[method, classes]]
        level, hops = following, hops + 1
    return {name: tuple(own.values()) for name, own in nearest.items()}


def entrances(model: Model, levels: Iterator[Methods]) -> Iterator[Entrance]:
    """Those in the levels of a search backwards. Within one they are in the overview's order."""
    entered = entered_methods(model)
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
        for entry, method in _in_order(model, found):
            if (entry.name, method) not in seen:
                seen.add((entry.name, method))
                yield entrance(model, entry, method, hops)


def entrance(model: Model, entry: EntryPoint, method: ProjectMethod, hops: int = 0) -> Entrance:
    name, file = written(method), model.types[method.owner].file
    routes = tuple(route for route in entry.routes if route.method == name)
    return Entrance(entry.name, name, entry.kind, hops, file, method.facts.line, routes)


def classes_entered(model: Model, entry: EntryPoint, method: ProjectMethod) -> Classes:
    """Those of the object on which an entry point's method runs."""
    is_its_own = entry.name in model.calls.dispatch.family[method.owner]
    return frozenset([entry.name]) if is_its_own else None


def _in_order(model: Model, starts: Iterable[_Start]) -> list[_Start]:
    places = model.derived(
        "places of entry points", lambda: {e.name: at for at, e in enumerate(entry_points(model))}
    )
    return sorted(starts, key=lambda s: (places[s[0].name], s[1].facts.line, written(s[1])))


def entered_methods(model: Model) -> dict[ProjectMethod, list[EntryPoint]]:
    """The methods that are called from outside, other than those of test code."""

    def collect() -> dict[ProjectMethod, list[EntryPoint]]:
        entered, tests = defaultdict(list), types_in_tests(model)
        for entry in (each for each in entry_points(model) if each.name not in tests):
            for name in dict.fromkeys([*entry.methods, *(route.method for route in entry.routes)]):
                if method := method_written(model, name):
                    entered[method].append(entry)
        return dict(entered)

    return model.derived("entered methods", collect)


def tests_among(model: Model, search: Search, targets: Methods) -> tuple[Entrance, ...]:
    """The test methods that a search backwards has found.

    One that knows only a supertype of the target's class is likely to run another implementation.
    """
    tests, family = types_in_tests(model), model.calls.dispatch.family
    own = {model.types[name].component for method in targets for name in family[method.owner]}

    def is_unrelated(test: Entrance) -> bool:
        return own.isdisjoint(model.uses[model.types[test.name].component])

    found = (
        Entrance(m.owner, written(m), "test", hops, model.types[m.owner].file, m.facts.line)
        for m, hops in search.distance.items()
        if m.owner in tests and _is_test(m)
    )
    return tuple(sorted(found, key=is_unrelated))


def _is_test(method: ProjectMethod) -> bool:
    facts = method.facts
    if any(simple_name(name).endswith(_TEST_ANNOTATIONS) for name in facts.annotations):
        return True
    return method.name.startswith("test") and "public" in facts.modifiers and not facts.parameters
