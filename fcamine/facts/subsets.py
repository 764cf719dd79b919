"""Smaller views of the facts."""

from collections.abc import Collection, Iterable

import msgspec
from msgspec.structs import replace

from fcamine.facts.members import MemberTable
from fcamine.facts.model import Fact, Facts, Type


def without(facts: Facts, hidden: Collection[str]) -> Facts:
    """The facts as if the hidden types had never been declared. Their member types stay."""
    if not hidden:
        return facts
    types = {
        name: replace(type_, component=_component(type_, facts, hidden))
        if type_.component in hidden
        else type_
        for name, type_ in facts.types.items()
        if name not in hidden
    }
    relations = tuple(f for f in facts.relations if f.source in types and f.target in types)
    members = facts.members and MemberTable(
        {name: _purged(facts.members, name, hidden) for name in types}
    )
    return Facts(types, relations, members, facts.coverage)


def only(facts: Facts, relations: Iterable[Fact], *names: str) -> Facts:
    """Just these relations, with the types that they, or `names`, need."""
    kept = tuple(relations)
    needed = {*names, *(fact.source for fact in kept), *(fact.target for fact in kept)}
    needed |= {facts.types[name].component for name in needed}
    types = {name: facts.types[name] for name in sorted(needed)}
    members = facts.members and MemberTable({name: facts.members.packed[name] for name in types})
    return Facts(types, kept, members, facts.coverage)


def _component(type_: Type, facts: Facts, hidden: Collection[str]) -> str:
    """The outermost enclosing type that is still there."""
    qualified, at, root = type_.name.partition("@")
    parts = qualified.split(".")
    outers = (".".join(parts[:length]) + at + root for length in range(1, len(parts) + 1))
    return next(outer for outer in outers if outer in facts.types and outer not in hidden)


def _purged(table: MemberTable, name: str, hidden: Collection[str]) -> bytes:
    """Drop the calls of hidden types, and blank their names, or they would pass for a library's."""

    def blank(value: object) -> object:
        if isinstance(value, list | tuple):
            return [blank(item) for item in value]
        return "" if value in hidden else value

    if not any(other.encode() in table.packed[name] for other in hidden):
        return table.packed[name]
    members = table.unpack(name)
    methods = tuple(
        replace(method, calls=tuple(call for call in method.calls if call.target not in hidden))
        for method in members.methods
    )
    return msgspec.msgpack.encode(blank(msgspec.to_builtins(replace(members, methods=methods))))
