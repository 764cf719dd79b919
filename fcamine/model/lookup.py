"""The methods and fields of a project, and what the names in its code refer to."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from fcamine.facts.members import Call, Field, Members
from fcamine.facts.model import Type
from fcamine.model.hierarchy import OBJECT, reachable
from fcamine.model.relations import Relations
from fcamine.model.things import (
    UNIVERSAL,
    LibraryMethod,
    Member,
    ProjectField,
    ProjectMethod,
    by_name,
)
from fcamine.runtime.memo import Memo

_NO_MEMBERS = Members("")


class Lookup:
    """Makes one object for each member. No order here depends on hashes.

    Unlike in `Hierarchy`, a library type keeps the spelling of the file that names it, so that it
    can be matched with the types of that file's fields and parameters.
    """

    def __init__(
        self,
        types: Mapping[str, Type],
        members: Mapping[str, Members],
        relations: Relations,
        outers: Mapping[str, str],
    ) -> None:
        self._types, self._relations, self._outers = types, relations, outers
        self.members = {name: members[name] for name in types}
        self.interned = Memo[str, str](lambda name: name)
        """One string for all equal names of types, which makes rows quicker to compare."""
        self.interned.update(zip(types, types, strict=True))
        self.methods_of = Memo(self._methods_of)
        self.fields_of = Memo(self._fields_of)
        self.field = Memo(self._field)
        """The field that (type, name) means in the code of that type."""
        self.overridden = Memo(self._overridden)
        """The methods that one overrides at any distance, other than those of Object."""
        self.overloads = Memo(self._overloads_of)
        """A type's own methods, by name."""
        self._callees = Memo(self._resolve)
        self._library_method = Memo[tuple[str, str, int], Member](lambda key: LibraryMethod(*key))
        self._library_field = Memo[tuple[str, str], Member](lambda key: Member(*key))

    # The types in which a member is looked for

    @cached_property
    def parents(self) -> dict[str, dict[str, int]]:
        """The direct supertypes of each project type, each with its line."""
        parents = {
            name: {self.interned[parent]: 0 for parent in members.supertypes if parent != OBJECT}
            for name, members in self.members.items()
        }
        for fact in self._relations.named("specializes"):
            parents[fact.source][self.interned[fact.target]] = fact.line
        return parents

    @cached_property
    def ancestors(self) -> dict[str, list[str]]:
        """All supertypes of each project type, nearest first."""
        ancestors, parents = {}, self.parents
        for name, members in self.members.items():
            found = reachable(name, lambda type_: parents.get(type_, ()))
            # Only what a method overrides tells of the supertypes of a library type.
            found += [type_ for method in members.methods for type_ in method.overrides]
            ancestors[name] = [
                self.interned[type_] for type_ in dict.fromkeys(found) if type_ != OBJECT
            ]
        return ancestors

    # Fields

    def _fields_of(self, type_: str) -> dict[str, ProjectField]:
        members = self.members.get(type_, _NO_MEMBERS)
        constants = (
            Field(name, type_, "public static final", self._types[type_].line, has=(type_,))
            for name in members.constants
        )
        return {f.name: ProjectField(type_, f.name, f) for f in (*members.fields, *constants)}

    def _field(self, key: tuple[str, str]) -> Member:
        type_, name = key
        holder, _, name = name.rpartition(".")  # as `Method.gives` writes another type's field
        scope: str | None = holder or type_
        while scope is not None:
            for declarer in (scope, *self.ancestors.get(scope, ())):
                if field := self.fields_of[declarer].get(name):
                    return field
            scope = self._outers.get(scope)
        return self._library_field[holder or type_, name]

    # Methods

    @cached_property
    def methods(self) -> list[ProjectMethod]:
        """All methods, constructors and initialisers."""
        return [method for type_ in self.members for method in self.methods_of[type_]]

    def _methods_of(self, type_: str) -> list[ProjectMethod]:
        type_ = self.interned[type_]
        return [ProjectMethod(type_, m.name, m) for m in self.members[type_].methods]

    def _overloads_of(self, type_: str) -> dict[str, list[ProjectMethod]]:
        return by_name(self.methods_of[type_]) if type_ in self.members else {}

    def callees(self, call: Call) -> Sequence[Member]:
        """The method that a call resolves to.

        Where the facts do not name it, as those of version 1 never do, each overload with so many
        parameters is a callee.
        """
        return self._callees[call.target, call.name, call.arity, call.declarer, call.parameters]

    def _resolve(self, key: tuple[str, str, int, str, tuple[str, ...]]) -> Sequence[Member]:
        target, name, arity, declarer, parameters = key
        if declarer:
            for method in self.overloads[declarer].get(name, ()):
                if method.facts.parameters == parameters:
                    return [method]
        else:
            for type_ in (target, *self.ancestors.get(target, ())):
                if overloads := self._of_arity(type_, name, arity):
                    return overloads
        return [self._library_method[target, name, arity]]

    def _of_arity(self, type_: str, name: str, arity: int) -> list[ProjectMethod]:
        return [m for m in self.overloads[type_].get(name, ()) if len(m.facts.parameters) == arity]

    def _overridden(self, method: ProjectMethod) -> list[Member]:
        """A library that is not at hand is taken to declare what is annotated as overriding."""
        name, facts = method.name, method.facts
        supertypes: Sequence[str] = facts.overrides
        if not supertypes and "override" in facts.modifiers and name not in UNIVERSAL:
            supertypes = [t for t in self.ancestors[method.owner] if t not in self.members]
        arity = len(facts.parameters)
        overridden: list[Member] = []
        for supertype in supertypes:
            overloads = self.overloads[supertype].get(name, [])
            if len(overloads) > 1:  # generic parameters differ from those that they override
                same = [m for m in overloads if m.facts.parameters == facts.parameters]
                overloads = same or self._of_arity(supertype, name, arity)
            if overloads:
                overridden += overloads
            elif supertype != OBJECT:
                overridden.append(self._library_method[supertype, name, arity])
        return overridden
