"""Smaller views of the facts."""

from collections.abc import Collection, Iterable

import msgspec
from msgspec.structs import replace

from fcamine.facts.members import Call, Field, Members, MemberTable, Method, PathMapping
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
    return _cut(facts, types, relations, members)


def only(facts: Facts, relations: Iterable[Fact], *names: str) -> Facts:
    """Just these relations, with the types that they, or `names`, need."""
    kept = tuple(relations)
    needed = {*names, *(fact.source for fact in kept), *(fact.target for fact in kept)}
    needed |= {facts.types[name].component for name in needed}
    types = {name: facts.types[name] for name in sorted(needed)}
    members = facts.members and MemberTable({name: facts.members.packed[name] for name in types})
    return _cut(facts, types, kept, members)


def _cut(
    facts: Facts, types: dict[str, Type], relations: tuple[Fact, ...], members: MemberTable | None
) -> Facts:
    listed = tuple(each for each in facts.descriptors if each.name in types)
    return replace(facts, types=types, relations=relations, members=members, descriptors=listed)


def _component(type_: Type, facts: Facts, hidden: Collection[str]) -> str:
    """The outermost enclosing type that is still there."""
    parts = type_.name.partition("@")[0].split(".")  # no Java name holds an `@`
    _, at, root = type_.component.partition("@")
    prefixes = (".".join(parts[:length]) for length in range(1, len(parts)))
    outers = (outer for prefix in prefixes for outer in (prefix + at + root, prefix))
    return next((name for name in outers if name in facts.types and name not in hidden), type_.name)


def _purged(table: MemberTable, name: str, hidden: Collection[str]) -> bytes:
    if not any(other.encode() in table.packed[name] for other in hidden):
        return table.packed[name]
    return msgspec.msgpack.encode(_Purge(hidden).members(table.unpack(name)))


class _Purge:
    """Takes hidden types out of members, where they would pass for a library's.

    A name is blanked where its position matters, and dropped elsewhere.
    """

    def __init__(self, hidden: Collection[str]) -> None:
        self._hidden = hidden

    def members(self, members: Members) -> Members:
        return replace(
            members,
            supertypes=self._blanked(members.supertypes),
            fields=tuple(map(self._field, members.fields)),
            methods=tuple(map(self._method, members.methods)),
            anonymous=self._kept(members.anonymous),
            annotations=self._kept(members.annotations),
            annotation_hashes=self._hashes(members),
            mappings=self._mappings(members),
            wildcards=self._kept(members.wildcards),
            strings=tuple(each for each in members.strings if each.name not in self._hidden),
            javadoc_mentions=self._kept(members.javadoc_mentions),
            initializers=tuple(map(self._method, members.initializers)),
        )

    def _field(self, field: Field) -> Field:
        return replace(
            field,
            type=self._blank(field.type),
            has=self._kept(field.has),
            aggregates=self._kept(field.aggregates),
            annotations=self._kept(field.annotations),
            annotation_hashes=self._hashes(field),
        )

    def _method(self, method: Method) -> Method:
        return replace(
            method,
            parameters=self._blanked(method.parameters),
            returns=self._blank(method.returns),
            overrides=self._blanked(method.overrides),
            calls=self._calls(method.calls),
            instantiates=self._kept(method.instantiates),
            produces=self._kept(method.produces),
            writes=tuple(replace(write, type=self._blank(write.type)) for write in method.writes),
            annotations=self._kept(method.annotations),
            other_calls=self._calls(method.other_calls),
            publishes=tuple(
                each
                for each in method.publishes
                if each.target not in self._hidden and each.event not in self._hidden
            ),
            listens=self._blanked(method.listens),
            annotation_hashes=self._hashes(method),
            parameter_annotations=self._kept(method.parameter_annotations),
            mappings=self._mappings(method),
        )

    def _calls(self, calls: tuple[Call, ...]) -> tuple[Call, ...]:
        return tuple(self._call(call) for call in calls if call.target not in self._hidden)

    def _call(self, call: Call) -> Call:
        if call.declarer in self._hidden:
            return replace(call, declarer="", parameters=())
        return replace(call, parameters=self._blanked(call.parameters))

    def _hashes(self, declared: Members | Field | Method) -> tuple[str, ...]:
        pairs = zip(declared.annotations, declared.annotation_hashes, strict=False)
        return tuple(digest for name, digest in pairs if name not in self._hidden)

    def _mappings(self, declared: Members | Method) -> tuple[PathMapping, ...]:
        return tuple(each for each in declared.mappings if each.annotation not in self._hidden)

    def _blank(self, name: str) -> str:
        return "" if name in self._hidden else name

    def _blanked(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self._blank, names))

    def _kept(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in self._hidden)
