"""The shortest few different paths between two ends.

Each further path is the shortest that does without a hop of an earlier one. One that only adds a
detour to an earlier one is taken last. A call under a condition may never be made, so of equally
short paths, the one that shares fewest of those with the earlier ones is taken first.
Calls that differ only in the implementation that they pass through are one hop.
"""

from collections.abc import Collection, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from fcamine.model.calls import Site
from fcamine.model.dispatch import Classes, common
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod
from fcamine.runtime.memo import Memo
from fcamine.traces.ends import Methods
from fcamine.traces.listing import listed
from fcamine.traces.model import MethodCall
from fcamine.traces.reach import Hop, Search, Steps, add_if_new, running

Path = list[list[Hop]]
"""Each hop with its alternatives."""
Edge = tuple[ProjectMethod, ProjectMethod]


_TRIES_PER_PATH = 4


def shortest_paths(
    model: Model, sources: Methods, targets: Methods, count: int, may_guess: bool = True
) -> tuple[tuple[MethodCall, ...], ...]:
    """A path passes through a call on a type of the JDK only as a guess, if there is no other."""
    for through_jdk in (False, True) if may_guess else (False,):
        if paths := _Paths(model, sources, targets, through_jdk).different(count):
            return tuple(_written(model, path) for path in sorted(paths, key=len))
    return ()


class _Step(Struct, frozen=True):
    """A method that a search has found, and the way to it."""

    method: ProjectMethod
    classes: Classes
    hop: Hop | None = None
    before: "_Step | None" = None

    def hops(self) -> list[Hop]:
        hops, step = [], self
        while step.hop and step.before:
            hops.append(step.hop)
            step = step.before
        return hops[::-1]


class _Paths:
    def __init__(self, model: Model, sources: Methods, targets: Methods, through_jdk: bool) -> None:
        self._steps = Steps(model, through_jdk)
        self._sources, self._targets = sources, targets
        self._leading = Search(targets, self._steps.backwards).run().distance
        self._onwards = Memo(self._find_onwards)

    def different(self, count: int) -> list[Path]:
        paths: list[Path] = []
        detours: list[Path] = []
        options = {frozenset[Edge](): path} if (path := self._shortest(())) else {}
        tried = set(options)
        for _ in range(_TRIES_PER_PATH * count):
            if not options:
                break
            known = {hops[0].callee for path in paths for hops in path}
            doubted = {site for path in paths + detours for site in _conditional(path)}
            avoided = min(options, key=lambda key: _novelty(options[key], known, doubted))
            path = options.pop(avoided)
            if _outline(path) not in map(_outline, paths + detours):
                (detours if any(_is_detour(path, each) for each in paths) else paths).append(path)
            if len(paths) == count:
                break
            for hops in self._worth_avoiding(path, avoided):
                without = avoided.union(map(_edge, hops))
                if without not in tried and (other := self._shortest(without)):
                    tried.add(without)
                    if other not in options.values():
                        options[without] = other
        return (paths + detours)[:count]

    def _worth_avoiding(self, path: Path, avoided: Collection[Edge]) -> Path:
        """Where there is no choice, avoiding one hop is as good as avoiding the next."""
        choices = [
            len({hop.callee for hop in self._hops(hops[0].site.caller, None, avoided)}) > 1
            for hops in path
        ]
        return [hops for at, hops in enumerate(path) if at == 0 or choices[at] or choices[at - 1]]

    def _hops(
        self, method: ProjectMethod, classes: Classes, avoided: Collection[Edge]
    ) -> Iterator[Hop]:
        return (hop for hop in self._onwards[method, classes] if _edge(hop) not in avoided)

    def _find_onwards(self, state: tuple[ProjectMethod, Classes]) -> list[Hop]:
        return [hop for hop in self._steps.forwards(*state) if hop.callee in self._leading]

    def _arrives(self, hop: Hop) -> bool:
        if hop.callee not in self._targets:
            return False
        return common(hop.classes, self._targets[hop.callee]) != frozenset()

    def _shortest(self, avoided: Collection[Edge]) -> Path | None:
        seen = dict(self._sources)
        queue = [_Step(method, classes) for method, classes in self._sources.items()]
        for step in queue:
            for hop in self._hops(step.method, step.classes, avoided):
                further = _Step(hop.callee, hop.classes, hop, step)
                if self._arrives(hop):
                    return self._with_alternatives(further.hops(), avoided)
                if add_if_new(seen, hop.callee, hop.classes):
                    queue.append(further)
        return None

    def _with_alternatives(self, hops: list[Hop], avoided: Collection[Edge]) -> Path:
        first = hops[0].site.caller
        level = [(first, self._sources[first])]
        path: Path = []
        for hop in hops:
            following = (each for state in level for each in self._hops(*state, avoided))
            path.append([each for each in following if _is_alike(each, hop)])
            level = list(dict.fromkeys((each.callee, each.classes) for each in path[-1]))
        path[-1] = list(filter(self._arrives, path[-1]))
        for at in reversed(range(len(path) - 1)):
            going_on = {hop.site.caller for hop in path[at + 1]}
            path[at] = [hop for hop in path[at] if hop.callee in going_on]
        return path


def _novelty(path: Path, known: Collection[ProjectMethod], doubted: set[Site]) -> tuple[int, ...]:
    """Of equally short paths, the one with fewest doubted calls, then known methods, is first."""
    shared = doubted.intersection(_conditional(path))
    return len(path), len(shared), sum(hops[0].callee in known for hops in path)


def _conditional(path: Path) -> list[Site]:
    return [site for site in (hops[0].site for hops in path) if site.is_conditional]


def _is_detour(path: Path, earlier: Path) -> bool:
    methods = {path[0][0].site.caller, *(hop.callee for hops in path for hop in hops)}
    passed = [earlier[0][0].site.caller, *(hops[0].callee for hops in earlier)]
    return len(earlier) > 1 and methods.issuperset(passed)


def _is_alike(other: Hop, hop: Hop) -> bool:
    """Whether it is the same call, or one of that name by another implementation of the caller."""
    if other.site.caller is hop.site.caller:
        return other.site.targets.named is hop.site.targets.named
    return (other.site.event, other.callee.name) == (hop.site.event, hop.callee.name)


def _edge(hop: Hop) -> Edge:
    return hop.site.caller, hop.callee


def _outline(path: Path) -> list[tuple[str, str]]:
    """What is left of a path if overloads are not told apart."""
    methods = [path[0][0].site.caller, *(hops[0].callee for hops in path)]
    return [key for key, _ in groupby((method.owner, method.name) for method in methods)]


def _written(model: Model, path: Path) -> tuple[MethodCall, ...]:
    """The chain goes through the plainest implementation, which makes the fewest calls."""

    def size(hop: Hop) -> int:
        return len(model.calls.calls_in(hop.callee))

    chain, caller = [], path[0][0].site.caller
    for hops in path:
        named = running({hop.callee for hop in hops})
        worthy = sorted((hop for hop in hops if hop.callee in named), key=size)
        first = next(hop for hop in (*worthy, *hops) if hop.site.caller is caller)
        call, *others = listed(model, [(hop.site, hop.callee) for hop in (first, *worthy)])
        chain.append(replace(call, alternatives=tuple(others)))
        caller = first.callee
    return tuple(chain)
