"""What a call may run: the method that it names, and the overrides that its receiver allows."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, STATIC_INITIALIZER, Method
from fcamine.facts.model import Type
from fcamine.model.hierarchy import OBJECT, Hierarchy
from fcamine.model.lookup import Lookup
from fcamine.model.things import PRIMITIVES, LibraryMethod, ProjectMethod, by_name
from fcamine.runtime.memo import Memo

Classes = frozenset[str] | None
"""The classes that an object may be of. None stands for any."""

Named = ProjectMethod | LibraryMethod

IMPLIED = "generated implied"
"""The modifiers of a method that Java declares without its being written."""


class Targets(Struct, frozen=True, eq=False, gc=False):
    """What the calls of one method on one type may run. All such calls share this object."""

    named: Named
    """The method that the code names, which may be a library's."""
    methods: Mapping[ProjectMethod, Classes]
    """Each with the classes of the receiver for which it runs."""

    @property
    def is_of_library(self) -> bool:
        return isinstance(self.named, LibraryMethod)


def common(first: Classes, second: Classes) -> Classes:
    """
    >>> common(None, frozenset("a")), common(frozenset("a"), frozenset("b"))
    (frozenset({'a'}), frozenset())
    """
    if first is None or second is None:
        return second if first is None else first
    return first & second


def is_abstract(method: ProjectMethod) -> bool:
    return "abstract" in method.facts.modifiers


class Dispatch:
    """Its methods are those of `Lookup`, the static initialisers, and those that Java implies."""

    def __init__(
        self,
        types: Mapping[str, Type],
        lookup: Lookup,
        hierarchy: Hierarchy,
        splits_initializers: bool,
    ) -> None:
        self._types, self._lookup, self._hierarchy = types, lookup, hierarchy
        self._splits_initializers = splits_initializers
        self.methods_of = Memo(self._methods_of)
        self.overloads = Memo(self._overloads)
        """A type's own methods, by name."""
        self.family = Memo(self._family)
        """The project's types that a value of some type may be of."""
        self.targets = Memo(self._targets)
        """By the receiver's static type and the named method."""
        self.fixed = Memo[ProjectMethod, Targets](lambda method: Targets(method, {method: None}))
        """The targets of a call that no override can answer."""
        self.lineage = Memo(self._lineage)
        """A type and its supertypes in the project, in the order in which it inherits from them."""

    def _methods_of(self, type_: str) -> list[ProjectMethod]:
        members, kind = self._lookup.members[type_], self._types[type_].kind
        methods = list(self._lookup.methods_of[type_])
        implied = []
        if self._splits_initializers:
            if methods and methods[0].name == INITIALIZER:
                del methods[0]
            implied += [each for each in members.initializers if each.name == STATIC_INITIALIZER]
        line = self._types[type_].line
        if kind == "record":
            fields = [field for field in members.fields if "static" not in field.modifiers]
            written = {(method.name, method.facts.parameters) for method in methods}
            own = [Method(CONSTRUCTOR, tuple(f.type for f in fields), "void", IMPLIED, line)]
            own += [Method(f.name, (), f.type, IMPLIED, f.line, 1, gives=(f.name,)) for f in fields]
            implied += [each for each in own if (each.name, each.parameters) not in written]
        elif kind in ("class", "enum") and CONSTRUCTOR not in [method.name for method in methods]:
            implied.append(Method(CONSTRUCTOR, (), "void", IMPLIED, line))
        return methods + [ProjectMethod(type_, each.name, each) for each in implied]

    def _overloads(self, type_: str) -> dict[str, list[ProjectMethod]]:
        return by_name(self.methods_of[type_]) if type_ in self._types else {}

    def _family(self, type_: str) -> frozenset[str]:
        if type_ in self._types:
            is_leaf = type_ not in self._hierarchy.extended
            return frozenset([type_, *(() if is_leaf else self._hierarchy.descendants(type_))])
        return frozenset[str]().union(
            *(self.family[each] for each in self._below_library.get(type_, ()))
        )

    @cached_property
    def _below_library(self) -> dict[str, list[str]]:
        """What a method overrides tells of library types that no class names as its supertype."""
        below: dict[str, list[str]] = {}
        for name, members in self._lookup.members.items():
            if members.supertypes or self._types[name].kind == "enum":
                overridden = {type_ for method in members.methods for type_ in method.overrides}
                for type_ in overridden.union(members.supertypes):
                    if type_ not in self._types and type_ not in ("", OBJECT):
                        below.setdefault(type_, []).append(name)
        return below

    def superclass(self, type_: str) -> str | None:
        """If it is the project's."""
        for first in self._lookup.members[type_].supertypes[:1]:
            if first in self._types and self._types[first].kind == "class":
                return first
        return None

    def _lineage(self, type_: str) -> list[str]:
        ancestors = [each for each in self._hierarchy.ancestors(type_) if each in self._types]
        # Classes come before interfaces, and a subtype, with more above it, before its supertypes.
        ancestors.sort(
            key=lambda each: (
                self._types[each].kind == "interface",
                -len(self._hierarchy.ancestors(each)),
            )
        )
        return [type_, *ancestors]

    def _targets(self, key: tuple[str, Named]) -> Targets:
        receiver, named = key
        family = self.family[receiver]
        if isinstance(named, ProjectMethod):
            if (
                "private" in named.facts.modifiers
                or (receiver == named.owner and len(family) == 1)
                or self._declared[named.name] == 1
            ):
                return Targets(named, {named: family or None})
            if receiver not in self._types:
                return self.fixed[named]
        elif named.name not in self._declared:
            return Targets(named, {})
        classes: dict[ProjectMethod, list[str]] = {}
        for cls in sorted(family):
            for method in self.implementations(cls, named):
                classes.setdefault(method, []).append(cls)
        return Targets(named, {method: frozenset(own) for method, own in classes.items()})

    @cached_property
    def _declared(self) -> Counter[str]:
        """How many methods have each name. A record's fields stand for its accessors."""
        members = self._lookup.members
        names = [method.name for own in members.values() for method in own.methods]
        records = (members[name] for name, type_ in self._types.items() if type_.kind == "record")
        return Counter(names + [field.name for own in records for field in own.fields])

    def implementations(self, cls: str, named: Named) -> list[ProjectMethod]:
        """What runs for an object of a class. Only a library's method may leave several open."""
        name = named.name
        for type_ in self.lineage[cls]:
            if overloads := self.overloads[type_].get(name):
                if named in overloads:
                    return [overloads[overloads.index(named)]]
                if found := self._overriding(overloads, named):
                    return found
        return []

    def _overriding(self, overloads: list[ProjectMethod], named: Named) -> list[ProjectMethod]:
        """Those among one type's overloads that take the place of the named method."""
        arity = len(named.facts.parameters) if isinstance(named, ProjectMethod) else named.arity
        fitting = [m for m in overloads if len(m.facts.parameters) == arity and _is_virtual(m)]
        if not isinstance(named, ProjectMethod):
            known = [m for m in fitting if named.owner in m.facts.overrides]
            return known or [
                m
                for m in fitting
                if "public" in m.facts.modifiers or "override" in m.facts.modifiers
            ]
        if not fitting:
            return []
        owner, parameters = overloads[0].owner, named.facts.parameters
        if named.owner in self._hierarchy.ancestors(owner):
            fitting = [
                m
                for m in fitting
                if named.owner in m.facts.overrides or m.facts.modifiers == IMPLIED
            ]
        elif self._types[named.owner].kind == "interface":  # a superclass's method may implement it
            fitting = [m for m in fitting if "public" in m.facts.modifiers]
        else:
            return []
        if same := [m for m in fitting if m.facts.parameters == parameters]:
            return same
        # Parameters differ where one of the two is generic, unless it overrides another overload.
        rivals = {m.facts.parameters for m in self.overloads[named.owner][named.name]}
        return [
            m
            for m in fitting
            if m.facts.parameters not in rivals and self._may_match(m.facts.parameters, parameters)
        ]

    def _may_match(self, own: tuple[str, ...], others: tuple[str, ...]) -> bool:
        """Whether each parameter may be what a type variable in the other's place stands for."""
        return all(
            self._may_erase_to(a, b) or self._may_erase_to(b, a)
            for a, b in zip(own, others, strict=True)
        )

    def _may_erase_to(self, type_: str, bound: str) -> bool:
        if type_ == bound or type_ in PRIMITIVES or bound in PRIMITIVES:
            return type_ == bound
        type_, bound = type_.rstrip("[]"), bound.rstrip("[]")
        return bound not in self._types or bound in self._hierarchy.ancestors(type_)


def _is_virtual(method: ProjectMethod) -> bool:
    return "static" not in method.facts.modifiers and "private" not in method.facts.modifiers
