"""The models of two versions side by side, with moved types matched."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from fcamine.changes.conversions import converted_types, obscured
from fcamine.changes.model import Conversion, Move, Redeclaration, Relation, Relations, TypeChanges
from fcamine.changes.moves import find_moves
from fcamine.facts.detail import detail_of
from fcamine.facts.members import Members
from fcamine.facts.model import RELATIONS, Fact, Facts, Note, Type
from fcamine.facts.names import simple_name
from fcamine.facts.subsets import without
from fcamine.model.index import Model
from fcamine.sources.reasons import OLDER

_IMPLIED_SUPERTYPES = ("java.lang.Object", "java.lang.Record", "java.lang.Enum")


class Versions:
    """An old and a new version, and the plain differences that all other comparisons start from."""

    def __init__(self, old: Model, new: Model, conversions: tuple[Conversion, ...] = ()) -> None:
        self.old, self.new, self.conversions = old, new, conversions
        left, joined = converted_types(old, conversions), converted_types(new, conversions)
        self.converted = left | joined
        """The types that only one version has in Java."""
        self.moves = find_moves(_without(old, left), _without(new, joined))
        self._origins = {now: was for was, now in self.moves.items()}
        self.detail = min(detail_of(old.facts), detail_of(new.facts))
        """What both versions can tell. Anything else that one of them knows would look new."""
        before = {
            (fact.relation, self.now(fact.source), self.now(fact.target)): fact
            for fact in old.facts.relations
        }
        added = [
            fact
            for fact in new.facts.relations
            if before.pop((fact.relation, fact.source, fact.target), None) is None
        ]
        removed = list(before.values())
        self.obscured = self._obscured(old, removed, left) | self._obscured(new, added, joined)
        """The relations that only one version shows, although the other may have them too."""
        self.added_facts = [fact for fact in added if fact not in self.obscured]
        self.removed_facts = [fact for fact in removed if fact not in self.obscured]

    def now(self, name: str) -> str:
        """What a type of the old version is called in the new one."""
        return self.moves.get(name, name)

    def before(self, name: str) -> str:
        """What a type of the new version was called in the old one."""
        return self._origins.get(name, name)

    @cached_property
    def kept(self) -> list[tuple[Type, Type]]:
        """The types that both versions have, as they were and as they are."""
        pairs = ((was, self.new.types.get(self.now(name))) for name, was in self.old.types.items())
        return [(was, now) for was, now in pairs if now]

    @cached_property
    def edited(self) -> list[tuple[Type, Type, Members, Members]]:
        """The kept types whose members differ in any way, be it only in a line number."""
        old, new = self.old.facts.members, self.new.facts.members
        if not (old and new):
            return []
        return [
            (was, now, old.unpack(was.name), new.unpack(now.name))
            for was, now in self.kept
            if old.packed[was.name] != new.packed[now.name]
        ]

    @cached_property
    def types(self) -> TypeChanges:
        old, new = self.old.types, self.new.types
        came = (type_ for name, type_ in new.items() if self.before(name) not in old)
        went = (type_ for name, type_ in old.items() if self.now(name) not in new)
        return TypeChanges(
            tuple(type_ for type_ in came if type_.name not in self.converted),
            tuple(type_ for type_ in went if type_.name not in self.converted),
            tuple(Move(was, now) for was, now in self.kept if self._has_moved(was, now)),
            tuple(self._redeclarations()),
            self.conversions,
        )

    def relations(self, kinds: Collection[str]) -> Relations:
        """The relations of some kinds that came and went. Those among kept types lead."""

        def listed(model: Model, changed: Iterable[Fact], own: Iterable[Type]) -> list[Relation]:
            only_here = {type_.name for type_ in own}
            return sorted(
                (located(model, fact) for fact in changed if fact.relation in kinds),
                key=lambda r: (r.source in only_here, looseness(r.relation), r),
            )

        return Relations(
            tuple(listed(self.new, self.added_facts, self.types.added)),
            tuple(listed(self.old, self.removed_facts, self.types.removed)),
        )

    @cached_property
    def touched(self) -> frozenset[str]:
        """By their new names, the types that came, went, or differ in declarations or relations."""
        names = {type_.name for type_ in (*self.types.added, *self.types.removed)}
        names |= {change.new.name for change in self.types.changed}
        names |= {fact.source for fact in self.added_facts}
        names |= {self.now(fact.source) for fact in self.removed_facts}
        names |= {
            now.name for _, now, before, after in self.edited if _outline(before) != _outline(after)
        }
        return frozenset(names)

    def unread(self) -> tuple[Note, ...]:
        """The files that just one of the versions could not read in full."""
        old, new = self.old.facts.coverage, self.new.facts.coverage
        if old is None or new is None:
            return ()
        before, after = (
            {note.path: note for note in (*coverage.partial, *coverage.skipped)}
            for coverage in (old, new)
        )
        notes = before | after
        return tuple(notes[path] for path in sorted(before.keys() ^ after.keys()))

    @cached_property
    def doubtful(self) -> frozenset[str]:
        """The new version's types in those files. What seems new in them may always have been."""
        if not (paths := {note.path for note in self.unread()}):
            return frozenset()
        return frozenset(name for name, type_ in self.new.types.items() if type_.file in paths)

    def _obscured(self, model: Model, own: list[Fact], converted: frozenset[str]) -> set[Fact]:
        """Only relations among types that both versions have, in whatever language, can be so."""
        if not converted:
            return set()
        lasting = converted.union(type_.name for pair in self.kept for type_ in pair)
        return obscured(model, [f for f in own if {f.source, f.target} <= lasting], converted)

    def _has_moved(self, was: Type, now: Type) -> bool:
        """False for a member type that only follows the type around it."""
        if was.name == now.name and was.module == now.module:
            return False
        if simple_name(was.name) != simple_name(now.name):
            return True
        if _is_in_older_copy(was, self.new.facts):
            return False  # it is still there, and a newer copy stands for it
        old_outer, new_outer = self.old.outers.get(was.name, ""), self.new.outers.get(now.name, "")
        if old_outer or new_outer:
            return self.now(old_outer) != new_outer
        in_other_module = was.module and now.module and was.module != now.module
        return was.package != now.package or bool(in_other_module)

    def _redeclarations(self) -> Iterator[Redeclaration]:
        unread = set(map(simple_name, self.converted))  # they pass for a library's
        supertypes = {
            now.name: (
                _from_libraries(before, self.old, unread),
                _from_libraries(after, self.new, unread),
            )
            for _, now, before, after in self.edited
        }
        for was, now in self.kept:
            before, after = supertypes.get(now.name, ({}, {}))
            if was.kind != now.kind or before.keys() != after.keys():
                added = tuple(name for word, name in after.items() if word not in before)
                removed = tuple(name for word, name in before.items() if word not in after)
                yield Redeclaration(was, now, added, removed)


def located(model: Model, fact: Fact) -> Relation:
    file = model.types[fact.source].file
    return Relation(fact.relation, fact.source, fact.target, file, fact.line)


def looseness(relation: str) -> int:
    """Lower for a relation that ties two types more closely."""
    return -1 if relation == "specializes" else RELATIONS.index(relation)


def _outline(members: Members) -> object:
    """The declarations of a type, without their lines, their order and their code."""
    fields = {
        (f.name, f.type, f.modifiers, f.has, f.aggregates, f.annotations, f.elements)
        for f in members.fields
    }
    methods = {
        (method.name, method.parameters, method.returns, method.modifiers, method.annotations)
        for method in members.methods
    }
    return members.modifiers, members.annotations, members.constants, fields, methods


def _is_in_older_copy(type_: Type, facts: Facts) -> bool:
    notes = facts.coverage.left_out if facts.coverage else ()
    return any(note.reason == OLDER and type_.file.startswith(f"{note.path}/") for note in notes)


def _without(model: Model, names: Collection[str]) -> Model:
    return Model(without(model.facts, names)) if names else model


def _from_libraries(members: Members, model: Model, unread: Collection[str]) -> dict[str, str]:
    """By simple name, since a library's class is known only as its import spells it."""
    return {
        simple_name(name): name
        for name in members.supertypes
        if name and name not in model.types and name not in _IMPLIED_SUPERTYPES
        if simple_name(name) not in unread
    }
