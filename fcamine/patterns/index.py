"""The model as the query engine asks it: for all things of a sort, or for some of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from fcamine.facts.members import Call
from fcamine.facts.names import matching, simple_name
from fcamine.model.index import Model
from fcamine.model.things import Member, ProjectField, ProjectMethod, Thing
from fcamine.runtime.memo import Memo

Among = Iterable[Thing] | None
"""The things that a question is about; None for all."""

_OWN_RECEIVERS = ("this", "super", "static")
_HELPER_DEPTH = 2


class FactIndex:
    """Lazy views of one project. Their order never depends on hashes."""

    def __init__(self, model: Model) -> None:
        self.model, self.facts, self.lookup = model, model.facts, model.lookup
        self.relations, self.members = model.relations, self.lookup.members
        self.with_helpers = Memo(self._with_helpers)
        """A method, then those of its own class that it calls, directly or through one more."""

    # Types

    def types(self, among: Among) -> Collection[str]:
        """The project's types, of those asked about."""
        known = self.facts.types
        return known if among is None else [t for t in among if isinstance(t, str) and t in known]

    @cached_property
    def library(self) -> dict[str, None]:
        """The library types that the project uses or inherits from, in order of name."""
        used: set[str] = set().union(*(members.library for members in self.members.values()))
        names = sorted(used.union(*self.lookup.ancestors.values()) - self.facts.types.keys())
        return dict.fromkeys([self.lookup.interned[name] for name in names])

    @cached_property
    def annotations(self) -> list[str]:
        """All that stand on a type, method or field."""
        return sorted(
            {
                annotation
                for members in self.members.values()
                for annotated in ([members], members.methods, members.fields)
                for each in annotated
                for annotation in each.annotations
            }
        )

    def annotations_called(self, name: str) -> list[str]:
        """As `types_called`. One that was imported with `*` may be known by its last part only."""
        namesakes = self.namesakes.get(simple_name(name), ())
        fitting = (t for t in namesakes if matching([t], name) or t == simple_name(name))
        return [type_ for type_ in fitting if type_ in self.annotations]

    @cached_property
    def simple_names(self) -> dict[str, str]:
        """Of the project's and the libraries' types."""
        return {type_: simple_name(type_) for type_ in (*self.facts.types, *self.library)}

    def types_called(self, name: str) -> list[str]:
        """The project and library types that `name` is, or else is the last parts of."""
        return matching(self.namesakes.get(simple_name(name), ()), name)

    @cached_property
    def namesakes(self) -> dict[str, list[str]]:
        """The types of each simple name."""
        namesakes = defaultdict(list)
        for type_, name in self.simple_names.items():
            namesakes[name].append(type_)
        return namesakes

    def line(self, thing: Thing) -> int:
        """Where a thing is declared; 0 if it is not the project's."""
        if isinstance(thing, str):
            return self.facts.types[thing].line if thing in self.facts.types else 0
        return thing.facts.line if isinstance(thing, ProjectMethod | ProjectField) else 0

    # Fields

    def fields(self, among: Among) -> list[ProjectField]:
        """The project's fields, of those asked about."""
        if among is None:
            return [
                field for type_ in self.members for field in self.lookup.fields_of[type_].values()
            ]
        return [thing for thing in among if isinstance(thing, ProjectField)]

    # Methods

    def methods(self, among: Among) -> list[ProjectMethod]:
        """The project's methods, constructors and initialisers, of those asked about."""
        if among is None:
            return self.lookup.methods
        return [thing for thing in among if isinstance(thing, ProjectMethod)]

    def writers(self, among: Among) -> list[ProjectMethod]:
        """Those of the methods that write a field."""
        if among is None:
            return self._all_writers
        return [method for method in self.methods(among) if method.facts.writes]

    def field_calls(self, among: Among) -> list[tuple[ProjectMethod, Call, Member]]:
        """(method, call, field) for the methods' calls on a field or on one of its elements."""
        if among is None:
            return self._all_field_calls
        return [
            (method, call, self.lookup.field[method.owner, call.field])
            for method in self.methods(among)
            for call in method.facts.calls
            if call.field
        ]

    @cached_property
    def _all_writers(self) -> list[ProjectMethod]:
        return self.writers(self.lookup.methods)

    @cached_property
    def _all_field_calls(self) -> list[tuple[ProjectMethod, Call, Member]]:
        return self.field_calls(self.lookup.methods)

    def _with_helpers(self, method: ProjectMethod) -> list[ProjectMethod]:
        found = last = [method]
        for _ in range(_HELPER_DEPTH):
            helpers = [
                callee
                for caller in last
                for call in caller.facts.calls
                if call.receiver in _OWN_RECEIVERS
                and (call.receiver != "static" or call.target == caller.owner)
                for callee in self.lookup.callees(call)
                if isinstance(callee, ProjectMethod) and callee not in found
            ]
            if not helpers:
                break
            last = list(dict.fromkeys(helpers))
            found = found + last
        return found
