"""The shortest few different paths between two ends.

After the shortest, each further path is the shortest that does without a hop of every earlier one.
Calls that differ only in the implementation that they pass through are one hop.
"""

from collections.abc import Collection, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from fcamine.model.dispatch import Classes, common, is_abstract
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod
from fcamine.traces.ends import Methods
from fcamine.traces.listing import listed
from fcamine.traces.model import MethodCall
from fcamine.traces.reach import Hop, Search, Steps, is_news

Path = list[list[Hop]]
"""Each hop with its alternatives."""
Edge = tuple[ProjectMethod, ProjectMethod]


def shortest_paths(
    model: Model, sources: Methods, targets: Methods, count: int
) -> tuple[tuple[MethodCall, ...], ...]:
    """A path passes through a call on a type of the JDK only if there is no other."""
    for through_jdk in False, True:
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
        self._steps, self._through_jdk = Steps(model), through_jdk
        self._sources, self._targets = sources, targets
        self._leading = Search(targets, self._steps.backwards, through_jdk).run().distance

    def different(self, count: int) -> list[Path]:
        paths: list[Path] = []
        avoided: frozenset[Edge] = frozenset()
        path = self._shortest(avoided)
        while path is not None:
            if _outline(path) not in map(_outline, paths):
                paths.append(path)
            if len(paths) == count:
                break
            known = {hop.callee for each in paths for hops in each for hop in hops}
            options = [
                (other, without)
                for hops in self._worth_avoiding(path, avoided)
                if (other := self._shortest(without := avoided.union(map(_edge, hops))))
            ]
            if not options:
                break
            path, avoided = min(
                options,
                key=lambda option: (
                    len(option[0]),
                    sum(hops[0].callee in known for hops in option[0]),
                ),
            )
        return paths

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
        for hop in self._steps.forwards(method, classes):
            is_followed = self._through_jdk or not hop.site.is_through_jdk
            if is_followed and hop.callee in self._leading and (method, hop.callee) not in avoided:
                yield hop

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
                if is_news(seen, hop.callee, hop.classes):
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
        running = sorted([hop for hop in hops if not is_abstract(hop.callee)] or hops, key=size)
        first = next(hop for hop in (*running, *hops) if hop.site.caller is caller)
        call, *others = listed(model, [(hop.site, hop.callee) for hop in (first, *running)])
        chain.append(replace(call, alternatives=tuple(others)))
        caller = first.callee
    return tuple(chain)
