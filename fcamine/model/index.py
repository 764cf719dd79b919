"""`Model`: all that is worked out from the facts for more than one analysis."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from fcamine.facts.detail import Detail, detail_of
from fcamine.facts.members import Members
from fcamine.facts.model import Facts
from fcamine.model.calls import CallGraph
from fcamine.model.hierarchy import Hierarchy
from fcamine.model.lookup import Lookup
from fcamine.model.nesting import outer_classes
from fcamine.model.relations import Relations
from fcamine.model.stereotypes import find_stereotypes

Value = TypeVar("Value")


class Model:
    """The index of one project. Each part is built when it is first asked for, and only once.

    >>> import fcamine
    >>> model = Model(fcamine.load("docs/example").facts)
    >>> model.hierarchy.ancestors("kiln.wrappers.Retry")
    ('kiln.wrappers.TaskWrapper', 'kiln.core.Task')
    """

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.types = facts.types
        self.relations = Relations(facts)
        self.has_members = detail_of(facts) >= Detail.MEMBERS
        self._derived: dict[Hashable, Any] = {}

    @cached_property
    def members(self) -> Mapping[str, Members]:
        """The inside of every type. For a three-column file, what its relations and kinds imply."""
        if self.facts.members is not None:
            return self.facts.members
        return {
            name: Members(
                "abstract" if type_.kind == "interface" else "",
                tuple(fact.target for fact in self.relations.outgoing(name, "specializes")),
            )
            for name, type_ in self.types.items()
        }

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.members, self.relations)

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.types, self.members, self.relations, self.outers)

    @cached_property
    def calls(self) -> CallGraph:
        detail = detail_of(self.facts)
        return CallGraph(self.types, self.lookup, self.hierarchy, self.outers, detail)

    @cached_property
    def outers(self) -> dict[str, str]:
        """For each member type, the type that declares it."""
        return outer_classes(self.types)

    @cached_property
    def stereotypes(self) -> dict[str, str]:
        """That of each type that has one."""
        return find_stereotypes(
            self.types, self.members if self.has_members else {}, self.relations
        )

    @cached_property
    def uses(self) -> dict[str, set[str]]:
        """For each component, in order of name, the other components that it depends on.

        A component is a top-level type together with its member types.
        """
        component = {name: type_.component for name, type_ in self.types.items()}
        uses: dict[str, set[str]] = {name: set() for name in sorted(set(component.values()))}
        for fact in self.facts.relations:  # a three-column file need not say `uses` beside the rest
            uses[component[fact.source]].add(component[fact.target])
        for name, used in uses.items():
            used.discard(name)
        return uses

    def is_abstract(self, name: str) -> bool:
        return self.types[name].kind == "interface" or "abstract" in self.members[name].modifiers

    def derived(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """An index that a higher layer builds on this one, made once for each key."""
        if key not in self._derived:
            self._derived[key] = compute()
        value: Value = self._derived[key]
        return value
