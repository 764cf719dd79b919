"""All that some methods lead to, or that leads to them, nearest first.

A search keeps track of the classes that `this` may be of. So a method that two classes inherit does
not lead from a call on one of them into the overrides of the other. It takes two more things for
false leads: a call on a type of the JDK, and production code that calls the stand-ins of tests.
The former is no hop at all if no build module holds both of its ends.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from fcamine.model.calls import Site
from fcamine.model.dispatch import Classes, common, is_abstract
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod
from fcamine.sources.beside import is_test
from fcamine.traces.ends import Methods
from fcamine.traces.programs import programs_of


class Hop(NamedTuple):
    site: Site
    callee: ProjectMethod
    method: ProjectMethod
    """The end that a search arrives at: the callee going forwards, and else the caller."""
    classes: Classes
    """Those that this method may run on."""

    @property
    def wraps_itself(self) -> bool:
        """Whether a decorator passes a call on to another of its own class, which tells nothing."""
        return self.callee is self.site.caller and self.callee is not self.site.targets.named


def running(methods: Collection[ProjectMethod]) -> list[ProjectMethod]:
    """Of those that one call may run, the ones worth naming.

    An abstract one is so only if none has code, and one that Lombok writes to delegate hardly ever.
    """
    written = [method for method in methods if not is_generated_delegate(method)]
    return [method for method in written if not is_abstract(method)] or written or list(methods)


def is_generated_delegate(method: ProjectMethod) -> bool:
    return "generated" in method.facts.modifiers and any(c.forwards for c in method.facts.calls)


Hops = Callable[[ProjectMethod, Classes], Iterable[Hop]]


class Steps:
    """The hops from a method, in either direction; those through the JDK only on request."""

    def __init__(self, model: Model, through_jdk: bool = False) -> None:
        self._graph, self._programs = model.calls, programs_of(model)
        self._through_jdk = through_jdk
        self.tests = types_in_tests(model)

    def forwards(self, method: ProjectMethod, classes: Classes) -> Iterator[Hop]:
        stand_ins = () if method.owner in self.tests else self.tests
        for site in self._graph.sites[method]:
            if site.is_through_jdk and not self._through_jdk:
                continue
            for callee, allowed in site.targets.methods.items():
                if site.on_this:
                    allowed = common(classes, allowed)
                if (
                    allowed != _NONE
                    and callee.owner not in stand_ins
                    and self._may_run(site, callee)
                ):
                    yield Hop(site, callee, callee, allowed)

    def backwards(self, method: ProjectMethod, classes: Classes) -> Iterator[Hop]:
        is_stand_in = method.owner in self.tests
        sites = self._graph.callers[method]
        if self._through_jdk:
            sites = sites + self._graph.callers_through_jdk[method]
        for site in sites:
            allowed = common(classes, site.targets.methods[method])
            is_real = not is_stand_in or site.caller.owner in self.tests
            if allowed != _NONE and is_real and self._may_run(site, method):
                yield Hop(site, method, site.caller, allowed if site.on_this else None)

    def _may_run(self, site: Site, callee: ProjectMethod) -> bool:
        return not site.is_through_jdk or self._programs.may_meet(site.caller.owner, callee.owner)


_NONE = frozenset[str]()


def types_in_tests(model: Model) -> frozenset[str]:
    return model.derived("test types", lambda: _find_types_in_tests(model))


def _find_types_in_tests(model: Model) -> frozenset[str]:
    folders = {type_.file.rpartition("/")[0] for type_ in model.types.values()}
    tests = {folder for folder in folders if is_test(f"{folder}/A.java")}
    return frozenset(
        n for n, type_ in model.types.items() if type_.file.rpartition("/")[0] in tests
    )


class Search:
    """A breadth-first search, which goes only as far as its levels are asked for.

    Attributes:
        distance: The number of hops to each method that was found, in that order.
        hops: All that were met.
        passed: The levels whose hops those are.
    """

    def __init__(self, starts: Methods, hops: Hops) -> None:
        self._starts, self._hops = starts, hops
        self._classes = dict(starts)
        self.distance = dict.fromkeys(starts, 0)
        self.hops: list[Hop] = []
        self.passed: list[Methods] = []

    def levels(self) -> Iterator[Methods]:
        """A method is in a later level again if it is found there for further classes."""
        level, distance = self._starts, 0
        while level:
            yield level
            distance += 1
            level = self._next(level)
            for method in level:
                self.distance.setdefault(method, distance)

    def run(self, depth: int | None = None) -> "Search":
        for distance, _ in enumerate(self.levels()):
            if distance == depth:
                break
        return self

    def _next(self, level: Methods) -> Methods:
        found: Methods = {}
        self.passed.append(level)
        for method, classes in level.items():
            for hop in self._hops(method, classes):
                self.hops.append(hop)
                if add_if_new(self._classes, hop.method, hop.classes):
                    add_if_new(found, hop.method, hop.classes)
        return found


def add_if_new(known: Methods, method: ProjectMethod, classes: Classes) -> bool:
    """Add that a method runs on some classes, and say whether that was not yet known."""
    if method not in known:
        known[method] = classes
        return True
    before = known[method]
    if before is None or (classes is not None and classes <= before):
        return False
    known[method] = None if classes is None else before | classes
    return True
