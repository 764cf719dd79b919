"""The facts as things that can play a role, with the references among them resolved.

A thing is its name: `pkg.T`, `pkg.T#field`, `pkg.T#method(int)`, `pkg.*` for a package, and
`lib.T#method/2` for a library's method, of which only the number of parameters is known.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Call, Field, Members, Method, Write
from fcamine.facts.model import Facts
from fcamine.facts.names import simple_name

PRIMITIVES = ("boolean", "byte", "char", "double", "float", "int", "long", "short", "void")
_OBJECT = "java.lang.Object"
_NO_MEMBERS = Members("")


def owner(thing: str) -> str:
    """The type that a thing is, or is a member of."""
    return thing.partition("#")[0]


def own_name(thing: str) -> str:
    """A thing's name without qualifier or parameters.

    >>> own_name("a.B"), own_name("a.B#run(int)"), own_name("a.B#run/1")
    ('B', 'run', 'run')
    """
    member = thing.partition("#")[2]
    return member.partition("(")[0].partition("/")[0] if member else simple_name(thing)


class Program:
    """Lazy views of one project's facts. Their order never depends on string hashes."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._fields_seen: dict[tuple[str, str], str] = {}
        self._by_name: dict[str, dict[str, list[str]]] = {}

    @cached_property
    def members(self) -> dict[str, Members]:
        table: Mapping[str, Members] = self.facts.members or {}
        return {name: table.get(name, _NO_MEMBERS) for name in self.facts.types}

    @cached_property
    def methods(self) -> list[tuple[str, str, Method]]:
        """(declaring type, thing, method), constructors and initialisers included."""
        return [
            (type_, f"{type_}#{method.name}({','.join(method.parameters)})", method)
            for type_, members in self.members.items()
            for method in members.methods
        ]

    @cached_property
    def fields(self) -> list[tuple[str, str, Field]]:
        """(declaring type, thing, field); an enum's constants are fields too."""
        fields = []
        for type_, members in self.members.items():
            line = self.facts.types[type_].line
            constants = (
                Field(name, type_, "public static final", line, has=(type_,))
                for name in members.constants
            )
            fields += [(type_, f"{type_}#{f.name}", f) for f in (*members.fields, *constants)]
        return fields

    @cached_property
    def calls(self) -> list[tuple[str, str, Call]]:
        """(caller, callee, call). Overloads of one arity are not told apart: each is a callee."""
        known: dict[tuple[str, str, int], list[str]] = {}
        calls = []
        for _, caller, method in self.methods:
            for call in method.calls:
                key = call.target, call.name, call.arity
                callees = known.get(key)
                if callees is None:
                    callees = known[key] = self._callees(*key)
                for callee in callees:
                    calls.append((caller, callee, call))
        return calls

    @cached_property
    def field_calls(self) -> list[tuple[str, str, str, Call]]:
        """(caller, callee, field, call) for the calls on a field or on one of its elements."""
        return [
            (caller, callee, self.field(owner(caller), call.field), call)
            for caller, callee, call in self.calls
            if call.field
        ]

    @cached_property
    def writes(self) -> list[tuple[str, str, Write]]:
        """(method, field, write)."""
        return [
            (thing, self.field(type_, write.field), write)
            for type_, thing, method in self.methods
            for write in method.writes
        ]

    @cached_property
    def overrides(self) -> list[tuple[str, str]]:
        """(method, overridden method), other than those of Object."""
        return [
            (thing, other)
            for type_, thing, method in self.methods
            if method.overrides or "override" in method.modifiers
            for other in self._overridden(type_, method)
        ]

    @cached_property
    def parents(self) -> dict[str, dict[str, int]]:
        """The direct supertypes of each project type, each with its line."""
        parents = {
            name: {parent: 0 for parent in members.supertypes if parent != _OBJECT}
            for name, members in self.members.items()
        }
        for fact in self.facts.relations:
            if fact.relation == "specializes":
                parents[fact.source][fact.target] = fact.line
        return parents

    @cached_property
    def ancestors(self) -> dict[str, list[str]]:
        """All supertypes of each project type, nearest first."""
        ancestors = {}
        for name, members in self.members.items():
            found = [name]
            for type_ in found:
                found += [parent for parent in self.parents.get(type_, ()) if parent not in found]
            # Only what a method overrides tells of the supertypes of a library type.
            found += [type_ for method in members.methods for type_ in method.overrides]
            ancestors[name] = [type_ for type_ in dict.fromkeys(found[1:]) if type_ != _OBJECT]
        return ancestors

    @cached_property
    def library(self) -> list[str]:
        """The library types that the project uses or inherits from."""
        used = {type_ for members in self.members.values() for type_ in members.library}
        return sorted(used.union(*self.ancestors.values()) - self.facts.types.keys())

    @cached_property
    def enclosing(self) -> dict[str, str]:
        """The type that each member type is declared in."""
        enclosing = {}
        for name, type_ in self.facts.types.items():
            qualified, at, root = name.partition("@")
            outer = qualified.rpartition(".")[0]
            if type_.component != name:
                enclosing[name] = outer if outer in self.facts.types else outer + at + root
        return enclosing

    def field(self, type_: str, name: str) -> str:
        """The field that `name` means in the code of `type_`."""
        if (type_, name) not in self._fields_seen:
            self._fields_seen[type_, name] = self._find_field(type_, name)
        return self._fields_seen[type_, name]

    def line(self, thing: str) -> int:
        """Where a thing is declared; 0 if it is not the project's."""
        if "#" in thing:
            return self._member_lines.get(thing, 0)
        return self.facts.types[thing].line if thing in self.facts.types else 0

    def types_called(self, name: str) -> list[str]:
        """The project and library types that `name` is, or else is the last parts of."""
        if name in self.facts.types or name in self.library:
            return [name]
        ending = "." + name
        types = (*self.facts.types, *self.library)
        return [type_ for type_ in types if ("." + type_.partition("@")[0]).endswith(ending)]

    def by_name(self, sort: str) -> dict[str, list[str]]:
        """All types, methods, fields or packages, the libraries' included, by their own names."""
        if sort not in self._by_name:
            things = self._by_name[sort] = defaultdict(list)
            for thing, name in self._names(sort).items():
                things[name].append(thing)
        return self._by_name[sort]

    def _names(self, sort: str) -> dict[str, str]:
        if sort == "type":
            return {type_: simple_name(type_) for type_ in (*self.facts.types, *self.library)}
        if sort == "method":
            called = {callee: call.name for _, callee, call in self.calls}
            return {thing: method.name for _, thing, method in self.methods} | called
        if sort == "field":
            return {thing: field.name for _, thing, field in self.fields}
        return {f"{type_.package}.*": type_.package for type_ in self.facts.types.values()}

    @cached_property
    def _member_lines(self) -> dict[str, int]:
        lines = {thing: method.line for _, thing, method in self.methods}
        return lines | {thing: field.line for _, thing, field in self.fields}

    @cached_property
    def _overloads(self) -> dict[tuple[str, str, int], list[str]]:
        overloads = defaultdict(list)
        for type_, thing, method in self.methods:
            overloads[type_, method.name, len(method.parameters)].append(thing)
        return dict(overloads)

    def _callees(self, target: str, name: str, arity: int) -> list[str]:
        for type_ in (target, *self.ancestors.get(target, ())):
            if overloads := self._overloads.get((type_, name, arity)):
                return overloads
        return [f"{target}#{name}/{arity}"]

    def _overridden(self, type_: str, method: Method) -> list[str]:
        """A library that is not at hand is taken to declare what is annotated as overriding."""
        supertypes = [other for other in method.overrides if other != _OBJECT]
        if not method.overrides and "override" in method.modifiers and not is_universal(method):
            supertypes = [other for other in self.ancestors[type_] if other not in self.members]
        arity, overridden = len(method.parameters), []
        for supertype in supertypes:
            overloads = self._overloads.get((supertype, method.name, arity))
            if overloads is None:
                overridden.append(f"{supertype}#{method.name}/{arity}")
            elif len(overloads) == 1:
                overridden += overloads
            else:
                same = f"{supertype}#{method.name}({','.join(method.parameters)})"
                overridden += [same] if same in overloads else overloads
        return overridden

    def _find_field(self, type_: str, name: str) -> str:
        if "." in name:
            return "#".join(name.rsplit(".", 1))
        scope: str | None = type_
        while scope is not None:
            for declarer in (scope, *self.ancestors.get(scope, ())):
                if (thing := f"{declarer}#{name}") in self._member_lines:
                    return thing
            scope = self.enclosing.get(scope)
        return f"{type_}#{name}"


def is_ordinary(method: Method) -> bool:
    """Whether it is a method proper, not a constructor or the initialisers."""
    return method.name not in (CONSTRUCTOR, INITIALIZER)


def is_universal(method: Method | Call) -> bool:
    """Whether every object has this method, so that it says nothing about a design."""
    return method.name in ("equals", "hashCode", "toString", "finalize")
