"""The four questions of `trace`: all calls, those from a source, those to a target, and both."""

from collections.abc import Callable
from math import inf
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from fcamine.architecture.entry_points import entry_points
from fcamine.errors import UsageError
from fcamine.facts.detail import Detail, lacking, require
from fcamine.facts.places import module_name
from fcamine.model.dispatch import is_abstract
from fcamine.model.hierarchy import OBJECT
from fcamine.model.index import Model
from fcamine.model.things import written
from fcamine.runtime.work import Work
from fcamine.traces.callers import callers
from fcamine.traces.ends import Methods, is_route, method_written, methods_named, routes_named
from fcamine.traces.entrances import entrances, tests_among
from fcamine.traces.handovers import nearest_handover
from fcamine.traces.listing import all_calls, listed, within_limit
from fcamine.traces.model import Branch, Reason, Trace, names_a_method
from fcamine.traces.outline import outline
from fcamine.traces.paths import shortest_paths
from fcamine.traces.programs import programs_of
from fcamine.traces.reach import Hops, Search, Steps, types_in_tests
from fcamine.traces.reasons import Reasons

PATHS = 3
OUTLINE_ROWS = 28
CALLER_ROWS = 15
"""Fewer, since the entry points and tests follow them."""


class Tracing(Struct, frozen=True):
    """One question about a project."""

    model: Model
    resolve: Callable[[str], str]
    depth: int | None
    top: int | None
    fold: bool
    lists_calls: bool
    work: Work

    def answer(self, source: str | None, target: str | None) -> Trace:
        sources = {} if source is None else self._methods(source, is_source=True)
        targets = {} if target is None else self._methods(target)
        if source is not None and target is not None:
            found = self._between(self._listening(source) | sources, targets)
        elif source is not None:
            found = self._with_event(self._from(self._listening(source) or sources), source)
        elif target is not None:
            found = self._with_event(self._to(targets), target)
        else:
            found = Trace(listed(self.model, within_limit(all_calls(self.model), self.work)))
        return replace(
            found,
            sources=tuple(map(written, sources)),
            targets=tuple(map(written, targets)),
            lacking=lacking(self.model.facts, Detail.ROUTES),
        )

    def _between(self, sources: Methods, targets: Methods) -> Trace:
        apart = self._apart(sources, targets)
        paths = shortest_paths(self.model, sources, targets, self.top or PATHS, not apart)
        if not paths:
            return Trace(
                reasons=apart or self._why_no_path(sources, targets),
                leads_on=any(self.model.calls.sites[method] for method in sources),
                is_called=self._is_called(targets),
            )
        calls = (each for path in paths for call in path for each in (call, *call.alternatives))
        distinct = tuple(dict.fromkeys(replace(call, alternatives=()) for call in calls))
        return Trace(distinct, paths)

    def _apart(self, sources: Methods, targets: Methods) -> tuple[Reason, ...]:
        types = self.model.types
        owners = [[method.owner for method in end] for end in (sources, targets)]
        if not (all(owners) and programs_of(self.model).are_apart(*owners)):
            return ()
        first = next(iter(sources))
        modules = tuple(module_name(types[own[0]].module) for own in owners)
        return (
            Reason("apart", written(first), types[first.owner].file, first.facts.line, modules),
        )

    def _is_called(self, methods: Methods) -> bool:
        steps = Steps(self.model, through_jdk=True)
        return any(hop for each in methods.items() for hop in steps.backwards(*each))

    def _from(self, sources: Methods) -> Trace:
        search = Search(sources, Steps(self.model).forwards).run(self.depth)
        tree = outline(self.model, sources, self._rows(OUTLINE_ROWS), self.depth or inf, self.fold)
        forwards = Steps(self.model, through_jdk=True).forwards
        is_idle = not any(hop for each in sources.items() for hop in forwards(*each))
        reasons = Reasons(self.model).idle(sources) if is_idle else ()
        return replace(
            self._found(search, sources, forwards),
            tree=tree.roots,
            more=tree.more,
            folded=tree.folded,
            reasons=tuple(reasons),
            is_called=not tree.roots and self._is_called(sources),
        )

    def _to(self, targets: Methods) -> Trace:
        model, reasons = self.model, Reasons(self.model)
        search = Search(targets, Steps(model).backwards)
        entered = list(entrances(model, search.levels()))
        entered = sorted(entered + reasons.callbacks(search), key=attrgetter("hops"))
        rows, depth = self._rows(CALLER_ROWS), self.depth or inf
        merge = self.fold and self.top is None
        tree = callers(model, targets, search, reasons, rows, depth, self.fold, merge)
        near = Search(targets, Steps(model).backwards).run(self.depth) if self.depth else search
        tests = types_in_tests(model)
        is_called = any(m not in targets and m.owner not in tests for m in search.distance)
        return replace(
            self._found(near, targets, Steps(model, through_jdk=True).backwards),
            tree=tree.roots,
            more=tree.more,
            folded=tree.folded,
            entry_points=tuple(entered),
            tests=tests_among(model, search, targets),
            reasons=() if is_called else tuple(reasons.uncalled(targets)),
        )

    def _found(self, search: Search, starts: Methods, hops: Hops) -> Trace:
        """`hops` has those through the JDK too, which the search has not followed."""
        passed = (each for level in search.passed for each in level.items())
        pairs = ((hop.site, hop.callee) for each in passed for hop in hops(*each))
        calls = listed(self.model, within_limit(pairs, self.work)) if self.lists_calls else ()
        return Trace(calls, reached=len(search.distance) - len(starts))

    def _rows(self, screenful: int) -> float:
        return self.top or (inf if self.depth else screenful)

    def _why_no_path(self, sources: Methods, targets: Methods) -> tuple[Reason, ...]:
        """The signs of unseen calls where the two searches end, the nearest first."""
        model, reasons, steps = self.model, Reasons(self.model), Steps(self.model)
        found = []
        for call in (path[0] for path in shortest_paths(model, targets, sources, 1)):
            found.append(Reason("reverse", call.caller, call.file, call.line))
        backwards = Search(targets, steps.backwards).run()
        called = {hop.callee for hop in backwards.hops}
        forwards = Search(sources, steps.forwards).run()
        found += nearest_handover(model, forwards, backwards)
        found += reasons.uncalled(m for m in backwards.distance if m not in called or m in targets)
        # A lambda is part of the method that holds it, so a path breaks off where one is called.
        holders = {method.owner for method in backwards.distance}
        functions = {type_ for owner in holders for type_ in model.members[owner].anonymous}
        for method in forwards.distance:
            if is_abstract(method) and method.owner in functions:
                found += [
                    replace(r, names=tuple(n for n in r.names if n in holders))
                    for r in reasons.unimplemented(method)
                ]
        return tuple(found)

    def _methods(self, end: str, is_source: bool = False) -> Methods:
        if not is_route(end):
            return methods_named(self.model, end, self.resolve, is_source)
        require(self.model.facts, Detail.ROUTES, "a route")
        entries, family = entry_points(self.model), self.model.calls.dispatch.family
        routes = set(routes_named([route for entry in entries for route in entry.routes], end))
        found: Methods = {}
        for entry in entries:
            for route in entry.routes:
                if route in routes and (method := method_written(self.model, route.method)):
                    is_inherited = method.owner != entry.name and entry.name in family[method.owner]
                    own = family[entry.name] | (found.get(method) or frozenset())
                    found[method] = own if is_inherited else None
        if not found:
            raise UsageError(f"no method of the project serves {end!r}")
        return dict(sorted(found.items(), key=lambda each: (each[0].owner, each[0].facts.line)))

    def _with_event(self, found: Trace, end: str) -> Trace:
        if not (listeners := self._listeners(end)):
            return found
        model = self.model
        events = model.calls.dispatch.family[self.resolve(end)]
        heard = [
            (s, m)
            for m in self._listening(end)
            for s in model.calls.callers[m]
            if s.event in events
        ]
        calls = listed(model, heard)
        publishers = dict.fromkeys(
            Branch((c.caller,), c.file, c.line, event=c.event) for c in calls
        )
        return replace(
            found, calls=(*calls, *found.calls), listeners=listeners, publishers=tuple(publishers)
        )

    def _listening(self, end: str) -> Methods:
        methods = (method_written(self.model, row.methods[0]) for row in self._listeners(end))
        return dict.fromkeys(filter(None, methods))

    def _listeners(self, end: str) -> tuple[Branch, ...]:
        """If the end is the class of an event. One that hears any object does not make it so."""
        if is_route(end) or names_a_method(end):
            return ()
        listeners = self.model.calls.events.listeners(self.resolve(end))
        if all(each.event == OBJECT for each in listeners):
            return ()
        rows = (
            Branch(
                (written(each.method),),
                self.model.types[each.method.owner].file,
                each.method.facts.line,
                event=each.event,
            )
            for each in listeners
        )
        return tuple(dict.fromkeys(rows))
