"""The call graph: what each method may run, and what may run it.

Its nodes are the project's methods, constructors and static initialisers. A lambda or anonymous
class is part of the method that holds it. Both directions are worked out one method at a time.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from operator import attrgetter

from msgspec import Struct

from fcamine.facts.detail import Detail
from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Call, Method
from fcamine.facts.model import Type
from fcamine.model.dispatch import Dispatch, Named, Targets
from fcamine.model.events import Events
from fcamine.model.hierarchy import Hierarchy
from fcamine.model.lookup import Lookup
from fcamine.model.things import LibraryMethod, ProjectMethod
from fcamine.runtime.memo import Memo

_LINE = attrgetter("line")


class Site(Struct, frozen=True, eq=False, gc=False):
    """A place at which a method calls, or publishes an event."""

    caller: ProjectMethod
    line: int
    targets: Targets
    on_this: bool = False
    """Whether the callee runs on the same object as the caller."""
    call: Call | None = None
    """None for an event."""
    event: str = ""
    is_through_jdk: bool = False
    """Whether it is a call on a `List`, a `Runnable` or the like, which may be any object."""

    @property
    def lines(self) -> tuple[int, ...]:
        """With those of the equal calls that the caller makes."""
        return self.line, *(self.call.other_lines if self.call else ())

    @property
    def is_conditional(self) -> bool:
        return self.call is not None and self.call.conditional


def _is_on_jdk(call: Call) -> bool:
    return call.target.startswith("java.")


class CallGraph:
    """
    >>> import fcamine
    >>> graph = fcamine.load("docs/example").model.calls
    >>> [finished] = graph.overloads["kiln.report.Summary"]["taskFinished"]
    >>> [(site.caller.name, site.targets.named.owner) for site in graph.callers[finished]]
    [('finished', 'kiln.core.BuildListener')]

    Attributes:
        sites: Those of a method that may run any of the project's, in source order.
        callers: The sites that may run a method, other than those through the JDK.
        callers_through_jdk: Those others. They are kept apart, since there are as many as the
            calls of a method such as `toString` times its implementations.
    """

    def __init__(
        self,
        types: Mapping[str, Type],
        lookup: Lookup,
        hierarchy: Hierarchy,
        outers: Mapping[str, str],
        detail: Detail,
    ) -> None:
        self._types, self._members, self._outers = types, lookup.members, outers
        self._knows_constructors = detail >= Detail.ROUTES
        self.dispatch = Dispatch(types, lookup, hierarchy, self._knows_constructors)
        self.events = Events(lookup, hierarchy, self.dispatch)
        self.methods_of, self.overloads = self.dispatch.methods_of, self.dispatch.overloads
        self.sites = Memo(self._sites)
        self.callers = Memo(self._callers)
        self.callers_through_jdk = Memo(partial(self._calling, through_jdk=True))
        self._resolved = Memo(self._resolve)
        self._calls_of = Memo(self._calls_by_name)
        self._by_declarer = Memo(self._calls_by_declarer)
        self._reaching = Memo(self._sites_reaching)
        self._library_method = Memo[tuple[str, str, int], LibraryMethod](
            lambda key: LibraryMethod(*key)
        )

    @cached_property
    def methods(self) -> list[ProjectMethod]:
        return [method for type_ in self._types for method in self.methods_of[type_]]

    def calls_in(self, method: ProjectMethod) -> Sequence[Call]:
        """All that it makes, also those of libraries and those that could not be resolved."""
        if method.name != CONSTRUCTOR:
            return method.facts.other_calls + method.facts.calls
        calls = [call for body in self._bodies(method) for call in body.other_calls + body.calls]
        return [*self._implied_super(method), *calls]

    def calls_named(self, name: str) -> list[tuple[ProjectMethod, Call]]:
        """All calls of methods with that name, or of a class's constructors, with their callers."""
        return [
            each
            for type_ in self._naming.get(name, ())
            for each in self._calls_of[type_].get(name, ())
        ]

    # From a method to what it runs

    def _sites(self, method: ProjectMethod) -> list[Site]:
        sites = [site for call in self.calls_in(method) for site in self._sites_of(method, call)]
        sites += self._events(method)
        if method.name == CONSTRUCTOR:  # the superclass's and the initialisers run before its body
            sites.sort(key=lambda s: (not _is_chaining(s), s.line >= method.facts.line, s.line))
        else:
            sites.sort(key=_LINE)
        return sites

    def _bodies(self, method: ProjectMethod) -> list[Method]:
        """A constructor runs the initialisers of an instance, unless it leaves that to another."""
        facts = method.facts
        if method.name != CONSTRUCTOR or any(c.receiver == "this" for c in facts.other_calls):
            return [facts]
        initializers = self._members[method.owner].initializers
        return [*(each for each in initializers if each.name == INITIALIZER), facts]

    def _implied_super(self, constructor: ProjectMethod) -> list[Call]:
        superclass, facts = self.dispatch.superclass(constructor.owner), constructor.facts
        is_written = any(call.receiver in ("this", "super") for call in facts.other_calls)
        if superclass is None or is_written or not self._knows_constructors:
            return []
        return [Call(superclass, CONSTRUCTOR, 0, facts.line, "super")]

    def _events(self, method: ProjectMethod) -> Iterator[Site]:
        for body in self._bodies(method):
            if not (body.publishes or body.other_calls):
                continue
            for each in self.events.published(method, body):
                targets = Targets(LibraryMethod(each.event, "", 0), dict.fromkeys(each.listeners))
                yield Site(method, each.line, targets, event=each.event)

    def _sites_of(self, caller: ProjectMethod, call: Call) -> list[Site]:
        """One, unless the facts leave open which overload is meant."""
        receiver, target = call.receiver, call.target
        on_this = receiver == "super"
        if receiver == "this":
            target = self._this(caller.owner, target)
            on_this = target == caller.owner
        # A local class is no type of the project, but it may inherit from one.
        is_local = call.on_local or not self.dispatch.family[target]
        if is_local and call.declarer not in self._types:
            return []
        is_fixed = is_local or receiver in ("static", "super")
        key = target, call.name, call.arity, call.declarer, call.parameters, is_fixed
        is_on_jdk = _is_on_jdk(call) and not on_this
        return [
            Site(caller, call.line, each, on_this, call, "", is_on_jdk and each.is_of_library)
            for each in self._resolved[key]
        ]

    def _this(self, owner: str, declarer: str) -> str:
        """The type whose object an unqualified call is on: the caller's, or one around it."""
        if declarer == owner or owner not in self._outers:
            return owner
        scope: str | None = owner
        while scope is not None and scope not in self.dispatch.family[declarer]:
            scope = self._outers.get(scope)
        return scope or owner

    def _resolve(self, key: tuple[str, str, int, str, tuple[str, ...], bool]) -> list[Targets]:
        target, name, arity, declarer, parameters, is_fixed = key
        named: Sequence[Named]
        if declarer in self._types:
            overloads = self.overloads[declarer].get(name, ())
            named = [method for method in overloads if method.facts.parameters == parameters]
        else:
            named = () if declarer else self._of_arity(target, name, arity)
            if not named and not is_fixed and name != CONSTRUCTOR:
                named = [self._library_method[declarer or target, name, arity]]
        found = [
            self.dispatch.fixed[method]
            if isinstance(method, ProjectMethod)
            and (is_fixed or name == CONSTRUCTOR or "static" in method.facts.modifiers)
            else self.dispatch.targets[target, method]
            for method in named
        ]
        return [targets for targets in found if targets.methods]

    def _of_arity(self, type_: str, name: str, arity: int) -> list[ProjectMethod]:
        """The overloads that a call may mean, where the facts do not say which."""
        if type_ not in self._types:
            return []
        owners = [type_] if name == CONSTRUCTOR else self.dispatch.lineage[type_]
        visible: dict[tuple[str, ...], ProjectMethod] = {}
        for owner in owners:
            for method in self.overloads[owner].get(name, ()):
                count = len(method.facts.parameters)
                rivals = (other for own, other in visible.items() if len(own) == count)
                if not any(owner in other.facts.overrides for other in rivals):
                    visible.setdefault(method.facts.parameters, method)
        exact = [method for own, method in visible.items() if len(own) == arity]
        spread = (
            m for own, m in visible.items() if 0 < len(own) <= arity + 1 and own[-1].endswith("[]")
        )
        return exact or list(spread)

    # From a method to what runs it

    def _callers(self, method: ProjectMethod) -> list[Site]:
        return [*self._calling(method, through_jdk=False), *self._published.get(method, ())]

    def _calling(self, method: ProjectMethod, through_jdk: bool) -> list[Site]:
        name = method.owner if method.name == CONSTRUCTOR else method.name
        family, sites = self.dispatch.family, list[Site]()
        for declarer in self._by_declarer[name]:
            if not declarer or not family[declarer].isdisjoint(family[method.owner]):
                sites += self._reaching[name, declarer, through_jdk].get(method, ())
        return sites

    @cached_property
    def _naming(self) -> dict[str, list[str]]:
        """For each name, the types that call a method of that name, or that class's constructor."""
        naming = defaultdict(list)
        for type_, members in self._members.items():
            bodies = *members.methods, *members.initializers
            names = {call.name for body in bodies for call in body.calls}
            names.update(
                [_key(call) for body in bodies for call in body.other_calls], members.supertypes[:1]
            )
            for name in names:
                naming[name].append(type_)
        return naming

    def _calls_by_name(self, type_: str) -> dict[str, list[tuple[ProjectMethod, Call]]]:
        found = defaultdict(list)
        for method in self.methods_of[type_]:
            for call in self.calls_in(method):
                found[_key(call)].append((method, call))
        return found

    def _calls_by_declarer(self, name: str) -> dict[str, list[tuple[ProjectMethod, Call]]]:
        found = defaultdict(list)
        for each in self.calls_named(name):
            declarer = each[1].declarer
            found[declarer if declarer in self._types else ""].append(each)
        return found

    def _sites_reaching(self, key: tuple[str, str, bool]) -> dict[ProjectMethod, list[Site]]:
        name, declarer, through_jdk = key
        calls = self._by_declarer[name][declarer]
        if through_jdk:
            calls = [(caller, call) for caller, call in calls if _is_on_jdk(call)]
        sites = [site for caller, call in calls for site in self._sites_of(caller, call)]
        return _by_callee([site for site in sites if site.is_through_jdk == through_jdk])

    @cached_property
    def _published(self) -> dict[ProjectMethod, list[Site]]:
        if not self.events.has_any:
            return {}
        return _by_callee([site for method in self.methods for site in self._events(method)])


def _is_chaining(site: Site) -> bool:
    """Whether it is `this(…)` or `super(…)`."""
    return site.on_this and site.targets.named.name == CONSTRUCTOR


def _key(call: Call) -> str:
    return call.target if call.name == CONSTRUCTOR else call.name


def _by_callee(sites: list[Site]) -> dict[ProjectMethod, list[Site]]:
    found: dict[ProjectMethod, list[Site]] = {}
    for site in sites:
        for callee in site.targets.methods:
            found.setdefault(callee, []).append(site)
    return found
