"""Which listeners a published event reaches: those of its type and of its supertypes."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec import Struct

from fcamine.facts.events import Framework, frameworks, spellings
from fcamine.facts.members import CONSTRUCTOR, Method, Publication
from fcamine.model.dispatch import Dispatch, is_abstract
from fcamine.model.hierarchy import OBJECT, Hierarchy, reachable
from fcamine.model.lookup import Lookup
from fcamine.model.things import ProjectMethod
from fcamine.runtime.memo import Memo


class Listener(Struct, frozen=True):
    method: ProjectMethod
    event: str
    """The type that it listens to."""
    framework: Framework


class Published(Struct, frozen=True):
    event: str
    line: int
    listeners: tuple[ProjectMethod, ...]


class Events:
    """An event that is passed on under a wider type counts as published where it is created."""

    def __init__(self, lookup: Lookup, hierarchy: Hierarchy, dispatch: Dispatch) -> None:
        self._members, self._hierarchy, self._dispatch = lookup.members, hierarchy, dispatch
        self._annotations = Memo(self._with_meta_annotations)
        self._open = Memo(self._open_in)

    @property
    def has_any(self) -> bool:
        """Whether the project both publishes and listens."""
        return bool(self._publishing)

    def listeners(self, event: str) -> list[Listener]:
        """Those of the nearest type first."""
        types = event, *self._hierarchy.ancestors(event), OBJECT
        return [listener for type_ in types for listener in self._listeners.get(type_, ())]

    def listened_to(self, method: ProjectMethod) -> list[str]:
        return [listener.event for listener in self._listening(method)]

    def published(self, method: ProjectMethod, body: Method) -> list[Published]:
        """What some of the method's code publishes, if anything listens."""
        if not self._publishing:
            return []
        sent = [(each.event, each.line, each) for each in body.publishes]
        passed_on = [*self._open[method.owner], *self._through_helpers(body)]
        exact = {each.event for each in body.publishes if each.origin == "new"}
        for call in body.other_calls if passed_on else ():
            if call.name == CONSTRUCTOR and call.receiver == "new" and call.target not in exact:
                types = call.target, *self._hierarchy.ancestors(call.target)
                is_listened_to = not self._listeners.keys().isdisjoint(types)
                sent += [
                    (call.target, call.line, each)
                    for each in passed_on
                    if each.event in types or (each.event == OBJECT and is_listened_to)
                ]
        found: dict[str, Published] = {}
        for event, line, publication in sent:
            if listeners := self._reached(event, publication):
                found.setdefault(event, Published(event, line, listeners))
        return list(found.values())

    def _reached(self, event: str, publication: Publication) -> tuple[ProjectMethod, ...]:
        listeners = self.listeners(event)
        return tuple(dict.fromkeys(e.method for e in listeners if self._is_of(publication, e)))

    def _is_of(self, publication: Publication, listener: Listener) -> bool:
        """Whether it is the listener's framework that publishes."""
        framework, target = listener.framework, publication.target
        if publication.name not in framework.publish:
            return False
        if not target:  # as in `EventBus.getDefault().post(event)`, whose library is not at hand
            return listener.event != OBJECT
        types = target, *self._hierarchy.ancestors(target)
        return not spellings(framework.publishers).isdisjoint(types)

    @cached_property
    def _publishing(self) -> Mapping[str, list[Method]]:
        """The methods that publish, by their type."""
        found: dict[str, list[Method]] = {}
        for type_, members in self._members.items():
            for method in members.methods:
                if method.publishes:
                    found.setdefault(type_, []).append(method)
            if initializers := [each for each in members.initializers if each.publishes]:
                found.setdefault(type_, []).extend(initializers)
        return found if found and self._listeners else {}

    def _open_in(self, type_: str) -> list[Publication]:
        """Those by which a type publishes events that it has made elsewhere."""
        methods = self._publishing.get(type_, ())
        return [each for method in methods for each in method.publishes if each.origin == "other"]

    @cached_property
    def _helpers(self) -> dict[tuple[str, str], list[Publication]]:
        """For each method that publishes its parameter, by each of its types and its name."""
        helpers: dict[tuple[str, str], list[Publication]] = {}
        for type_, methods in self._publishing.items():
            for method in methods:
                passed = [each for each in method.publishes if each.origin == "parameter"]
                for declarer in (type_, *method.overrides) if passed else ():
                    helpers.setdefault((declarer, method.name), []).extend(passed)
        return helpers

    def _through_helpers(self, body: Method) -> list[Publication]:
        helpers = self._helpers
        calls = body.calls if helpers and body.other_calls else ()
        return [each for call in calls for each in helpers.get((call.declarer, call.name), ())]

    @cached_property
    def _listeners(self) -> dict[str, list[Listener]]:
        handlers = {framework.handler for framework in frameworks()}

        def may_listen(method: Method) -> bool:
            if method.listens or method.name in handlers:
                return True
            return any(self._annotations[name] for name in method.annotations)

        found: dict[str, list[Listener]] = {}
        for type_, members in self._members.items():
            if not any(map(may_listen, members.methods)):
                continue
            for method in self._dispatch.methods_of[type_]:
                for listener in self._listening(method):
                    found.setdefault(listener.event, []).append(listener)
        return found

    def _listening(self, method: ProjectMethod) -> Iterator[Listener]:
        facts = method.facts
        annotating = [each for name in facts.annotations for each in self._annotations[name]]
        if annotating:
            own, events = annotating, facts.listens or facts.parameters[:1]
        elif facts.listens:
            own, events = [each for each in frameworks() if each.parameters], facts.listens
        else:
            own, events = self._handled(method), facts.parameters
        for framework in own:
            # An interface may bear the annotation for the classes that implement it.
            methods = self._dispatch.targets[method.owner, method].methods
            for running in (each for each in methods if not is_abstract(each)):
                yield from (Listener(running, event, framework) for event in events if event)

    def _handled(self, method: ProjectMethod) -> list[Framework]:
        """The frameworks whose listener interface the method implements."""
        return [
            framework
            for framework in frameworks()
            if method.name == framework.handler
            and len(method.facts.parameters) == 1
            and "public" in method.facts.modifiers
            and not is_abstract(method)
            and not spellings(framework.interfaces).isdisjoint(
                self._hierarchy.ancestors(method.owner)
            )
        ]

    def _with_meta_annotations(self, annotation: str) -> list[Framework]:
        """The frameworks for which an annotation marks a listener."""
        above = reachable(annotation, lambda name: self._hierarchy.annotations.get(name, ()))
        # A namesake in the project's default package is not what a `*` import brought.
        names = [name for name in (annotation, *above) if "." in name or name not in self._members]
        return [each for each in frameworks() if not spellings(each.annotations).isdisjoint(names)]
