"""Why a method may be called, or do something, although the graph shows no call."""

from collections.abc import Iterable

from fcamine.facts.members import CONSTRUCTOR, STATIC_INITIALIZER
from fcamine.facts.names import simple_name
from fcamine.model.dispatch import is_abstract
from fcamine.model.index import Model
from fcamine.model.things import UNIVERSAL, ProjectMethod, written
from fcamine.traces.annotations import telling
from fcamine.traces.entrances import entered_methods
from fcamine.traces.model import Cause, Entrance, Reason
from fcamine.traces.reach import Search, types_in_tests

_NO_CALLBACKS = (STATIC_INITIALIZER, *UNIVERSAL)


class Reasons:
    def __init__(self, model: Model) -> None:
        self._model, self._graph = model, model.calls

    def uncalled(self, methods: Iterable[ProjectMethod]) -> list[Reason]:
        """Why there may be callers."""
        found, names = [], set()
        for method in methods:
            found += self.called_from_outside(method)
            if method.name not in names:
                names.add(method.name)
                found += self._unresolved(method)
        return found

    def callbacks(self, search: Search) -> list[Entrance]:
        """Where a search backwards ends in a method that a library or framework may call."""
        tests, entered = types_in_tests(self._model), entered_methods(self._model)
        called = {
            hop.callee
            for hop in search.hops
            if hop.method is not hop.callee and hop.method.owner not in tests
        }
        found = []
        for method, hops in search.distance.items():
            is_root = hops and method not in called and method not in entered
            if is_root and method.owner not in tests and method.name not in _NO_CALLBACKS:
                for why in self.called_from_outside(method)[:1]:
                    place = why.file, why.line
                    found.append(
                        Entrance(method.owner, why.subject, "callback", hops, *place, (), why)
                    )
        return found

    def called_from_outside(self, method: ProjectMethod) -> list[Reason]:
        """The signs that the JVM, a library or a framework calls it, the surest first."""
        if method.name == STATIC_INITIALIZER:
            return [self._about(method, "initializer")]
        if events := self._graph.events.listened_to(method):
            return [self._about(method, "listener", events)]
        if entries := entered_methods(self._model).get(method):
            routes = [
                f"{r.verb} {r.path}"
                for e in entries
                for r in e.routes
                if r.method == written(method)
            ]
            return [self._about(method, "entry point", [entries[0].kind, *routes])]
        found, facts = [], method.facts
        overridden = [each.owner for each in self._model.lookup.overridden[method]]
        if method.name in UNIVERSAL and facts.overrides:
            overridden += facts.overrides
        if library := [owner for owner in overridden if owner not in self._model.types]:
            found.append(self._about(method, "overrides", library))
        marks = facts.annotations
        if method.name == CONSTRUCTOR:  # a container makes the objects of an annotated class
            marks += self._model.members[method.owner].annotations
        # A transaction wraps the calls that others make, and makes none.
        marks = tuple(m for m in telling(marks) if simple_name(m) != "Transactional")
        return [*found, self._about(method, "annotated", marks)] if marks else found

    def idle(self, methods: Iterable[ProjectMethod]) -> list[Reason]:
        """Why they may do something."""
        found = []
        for method in methods:
            calls = self._graph.calls_in(method)
            if is_abstract(method):
                found += self.unimplemented(method)
            if library := [
                c.target for c in calls if c.target and c.target not in self._model.types
            ]:
                found.append(self._about(method, "library", library))
        return found

    def unimplemented(self, method: ProjectMethod) -> list[Reason]:
        """For an abstract method: the code that stands in for it and is no method of the graph."""
        family = self._graph.dispatch.family[method.owner]
        members = self._model.members
        if holders := [name for name in members if not family.isdisjoint(members[name].anonymous)]:
            return [self._about(method, "functions", holders)]
        if all(map(is_abstract, self._graph.dispatch.targets[method.owner, method].methods)):
            return [self._about(method, "unimplemented")]
        return []

    def _unresolved(self, method: ProjectMethod) -> list[Reason]:
        own = method.facts.parameters
        takes_any = bool(own) and own[-1].endswith("[]")
        calls = [
            (caller, call)
            for caller, call in self._graph.calls_named(method.name)
            if not call.target and call.receiver != "this" and (call.arity == len(own) or takes_any)
        ]
        if not calls:
            return []
        caller, call = calls[0]
        file = self._model.types[caller.owner].file
        return [Reason("unresolved", written(method), file, call.line, count=len(calls))]

    def _about(self, method: ProjectMethod, cause: Cause, names: Iterable[str] = ()) -> Reason:
        file = self._model.types[method.owner].file
        return Reason(cause, written(method), file, method.facts.line, tuple(dict.fromkeys(names)))
