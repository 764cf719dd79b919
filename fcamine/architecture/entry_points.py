"""Where execution enters a project: the classes that the JVM or a framework calls."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fcamine.architecture.kinds import kinds
from fcamine.architecture.launchers import LAUNCHING, launching_methods
from fcamine.architecture.marks import Marks, as_javax
from fcamine.architecture.routes import Route, Routes
from fcamine.facts.members import Method
from fcamine.facts.model import Descriptor
from fcamine.facts.names import simple_name
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.model.things import UNIVERSAL, ProjectMethod, written
from fcamine.runtime.memo import Memo

TOOLS = "other main methods"
"""The title of those that stand beside a framework's entries, and do not start them."""

_BEAN = "org.springframework.context.annotation.Bean"
_GRPC_BASE = re.compile(r"Grpc\.(?:\w+ImplBase|AsyncService)(?:@|$)")
"""What gRPC generates for a service to extend."""


class EntryPoint(Struct, frozen=True, gc=False):
    """A class that the JVM or a framework calls.

    >>> import fcamine
    >>> [entry.kind for entry in fcamine.overview(fcamine.load("docs/example")).entry_points]
    ['main']
    """

    name: str
    kind: str
    """Such as `main`, `controller`, `resource`, `listener` or `command`."""
    title: str
    """The kind in words, such as `web controllers`."""
    file: str
    line: int
    reach: int
    """How many types it uses, itself or through one other."""
    routes: tuple[Route, ...] = ()
    """The requests that it serves, in order of path."""
    methods: tuple[str, ...] = ()
    """Those that are called from outside, as in `shop.Main#main(java.lang.String[])`.

    An inherited one is named after the class that declares it.
    """


def entry_points(model: Model) -> tuple[EntryPoint, ...]:
    """What starts the application, the frameworks' entries by kind, and then the tools.

    Within a kind, those that set most of the project to work come first.
    """
    return model.derived("entry points", lambda: _Finder(model).in_order())


class _Finder:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._kinds_of: dict[str, list[str]] = defaultdict(list)
        for name, kind in kinds().items():
            for mark in kind.annotations | kind.supertypes:
                self._kinds_of[mark].append(name)
        self._marks = Marks(model, self._kinds_of)
        self._routes = Routes(model, self._marks)
        self._listed: dict[str, list[Descriptor]] = defaultdict(list)
        for descriptor in model.facts.descriptors:
            self._listed[descriptor.name].append(descriptor)
        self._passed_on = Memo(self._kinds_passed_on)

    def in_order(self) -> tuple[EntryPoint, ...]:
        own = (name for name, type_ in self._model.types.items() if not type_.generated)
        found = list(filter(None, map(self._entry, own)))
        tools, order = self._tools(found), list(kinds())

        def place(entry: EntryPoint) -> tuple[bool, int, bool, int]:
            # An application's main class may use nothing, as the framework finds the rest.
            is_named = simple_name(entry.name).endswith(kinds()[entry.kind].leading)
            return entry.name in tools, order.index(entry.kind), not is_named, -entry.reach

        ordered = sorted(found, key=place)
        return tuple(replace(e, title=TOOLS) if e.name in tools else e for e in ordered)

    def _tools(self, found: Sequence[EntryPoint]) -> set[str]:
        """The main classes of which nothing shows that they start the application."""
        mains = [entry.name for entry in found if entry.kind == "main"]
        served = {entry.name for entry in found if entry.kind != "main"}
        if not served:
            return set()
        relations, main = self._model.relations, kinds()["main"]
        widest = max(found, key=lambda entry: (entry.reach, entry.kind != "main")).name

        def made_by(name: str) -> list[str]:
            made = relations.outgoing(name, "instantiates"), relations.outgoing(name, "specializes")
            return [fact.target for facts in made for fact in facts]

        def is_application(name: str) -> bool:
            own = self._model.members[name]
            if self._marks.annotations(own.library, name) & main.starters:
                return True
            if self._kinds(name) != {"main"}:
                return True
            simple = simple_name(name)
            if any(word in simple for word in main.tool_words):
                return False
            # Every small tool may be called `Main`, so that name alone says nothing here.
            if name == widest or (simple != "Main" and simple.endswith(main.leading)):
                return True
            made = name, *reachable(name, made_by)
            used = (fact.target for each in made for fact in relations.outgoing(each, "uses"))
            return not served.isdisjoint(used)

        return {name for name in mains if not is_application(name)}

    def _entry(self, name: str) -> EntryPoint | None:
        found = self._kinds(name)
        if not found:
            return None
        launching = launching_methods(self._model, self._marks, name) if "main" in found else []
        if not launching:
            found.discard("main")
        kind = next((each for each in kinds() if each in found), None)
        if kind is None:
            return None
        routes = sorted(
            set(self._routes_of(name, found)), key=lambda r: (r.path, r.verb, r.line, r.method)
        )
        called = [*launching, *self._callbacks(name, found - {"main"})]
        methods = tuple(dict.fromkeys([*map(written, called), *(each.method for each in routes)]))
        if not methods and kinds()[kind].exposes:
            inherited = (chain[0] for chain in self._marks.declarations[name])
            methods = tuple(written(each) for each in inherited if _is_exposed(each.facts))
        type_, reach = self._model.types[name], _reach(self._model, name)
        place = type_.file, type_.line
        return EntryPoint(name, kind, kinds()[kind].title, *place, reach, tuple(routes), methods)

    def _kinds(self, name: str) -> set[str]:
        """All that fit. Whether a `main` can be launched is still to be seen."""
        found = set[str]().union(*(self._passed_on[each] for each in self._marks.lineage(name)))
        if self._model.is_abstract(name):
            found &= {"main"}
        found |= self._kinds_with(as_javax(each.service) for each in self._listed.get(name, ()))
        if name in self._listed and found <= {"main"}:
            found.add("provider")
        methods = self._model.members[name].methods
        if any(each.verb and not each.annotation for method in methods for each in method.mappings):
            found.add("router")
        return found

    def _kinds_passed_on(self, name: str) -> set[str]:
        """Those that one type's own declarations give it and its subtypes."""
        own, marks = self._model.members[name], self._marks
        borne = marks.annotations(own.annotations, name)
        supertypes = marks.supertypes(name)
        # A framework's own source declares these types, and its classes are not entered so.
        borne.update(each for each in supertypes if each not in self._model.types)
        found = self._kinds_with(borne)
        if any(map(_GRPC_BASE.search, supertypes)):
            found.add("rpc")
        for method in own.methods:
            if method.annotations or method.parameter_annotations:
                found |= self._kinds_marked(method, name)
            if method.name in LAUNCHING:
                found.add("main")
        return found

    def _kinds_marked(self, method: Method, owner: str) -> set[str]:
        borne = self._marks.annotations((*method.annotations, *method.parameter_annotations), owner)
        found = self._kinds_with(borne)
        if _BEAN in borne:
            made = self._marks.annotations([method.returns], owner)
            found.update(name for name, kind in kinds().items() if kind.returns & made)
        return found

    def _kinds_with(self, marks: Iterable[str]) -> set[str]:
        return {kind for mark in marks for kind in self._kinds_of.get(mark, ())}

    def _routes_of(self, name: str, found: set[str]) -> Iterator[Route]:
        if "controller" in found or ("resource" in found and self._routes.is_root(name)):
            yield from self._routes.annotated(name)
        if "servlet" in found:
            listed = (path for each in self._listed.get(name, ()) for path in each.paths)
            yield from self._routes.of_servlet(name, listed)
        if "router" in found:
            yield from self._routes.functional(name)

    def _callbacks(self, name: str, found: set[str]) -> Iterator[ProjectMethod]:
        """The methods that bear a framework's annotation, or override one of its own."""
        names = set[str]().union(*(kinds()[kind].callbacks for kind in found))
        services = {each.service for each in self._listed.get(name, ())}
        for chain in self._marks.declarations[name] if found else ():
            method = chain[0]
            is_marked = any(self._kinds_marked(each.facts, each.owner) for each in chain)
            is_named = method.name in names and "private" not in method.facts.modifiers
            if is_marked or is_named or self._overrides_library(chain, services):
                yield method

    def _overrides_library(self, chain: Sequence[ProjectMethod], services: set[str]) -> bool:
        """A type of the JDK, such as `Closeable`, counts only if it makes an entry point."""
        top, types = chain[-1], self._model.types
        if top.name in UNIVERSAL:
            return False
        if top.owner in types and _GRPC_BASE.search(top.owner):
            return top is not chain[0]
        declarers = {owner for each in chain for owner in each.facts.overrides} - types.keys()
        is_unexplained = "override" in top.facts.modifiers and not top.facts.overrides
        return is_unexplained or any(
            not owner.startswith("java.") or owner in services or owner in self._kinds_of
            for owner in declarers
        )


def _is_exposed(method: Method) -> bool:
    hidden = "private", "static", "generated"
    return method.name not in UNIVERSAL and not any(word in method.modifiers for word in hidden)


def _reach(model: Model, entry: str) -> int:
    """How many types an entry point uses, or uses through one other."""

    def used(name: str) -> set[str]:
        return {fact.target for fact in model.relations.outgoing(name, "uses")}

    return len(used(entry).union(*map(used, used(entry))))
