"""Collect what the walk finds in a type, and turn it into facts and members."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

import msgspec

from fcamine.facts import members, model
from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Call, Members, Write
from fcamine.java.containers import held
from fcamine.java.lookup import overridden
from fcamine.java.outline import ClassCode, Variable
from fcamine.java.results import TypeResult
from fcamine.java.types import JDK, MISSING, PROJECT, Class, Method
from fcamine.java.values import Creation

Places = defaultdict[Class, list[int]]
"""The byte offsets that show a relation, by its target."""

CallKey = tuple[str, str, int, str, str, bool, bool, bool, bool, bool]
"""The fields of a `Call`, less its line."""

_SUPPRESSED_BY = {"has": "aggregates", "calls": "forwards", "creates": "produces"}
_encode = msgspec.msgpack.Encoder().encode


class MethodRecord:
    """What one method does. The dicts are ordered sets, but for the place of each first call."""

    __slots__ = ("calls", "gives", "instantiates", "produces", "reads", "writes")

    def __init__(self) -> None:
        self.calls: dict[CallKey, int] = {}
        self.instantiates: dict[str, None] = {}
        self.produces: dict[str, None] = {}
        self.reads: dict[str, None] = {}
        self.writes: dict[Write, None] = {}
        self.gives: dict[str, None] = {}

    def is_empty(self) -> bool:
        return not (self.calls or self.instantiates or self.reads or self.writes)


class Lines:
    def __init__(self, source: bytes) -> None:
        self.starts = list(accumulate(map(len, source.splitlines(keepends=True)), initial=0))

    def at(self, offset: int) -> int:
        return bisect_right(self.starts, offset)


class TypeRecord:
    """What one project type declares and does."""

    def __init__(self, cls: Class, lines: Lines) -> None:
        self.cls = cls
        self.places: dict[str, Places] = {
            relation: defaultdict(list) for relation in sorted(model.RELATIONS)
        }
        self.creations: list[Creation] = []
        self.anonymous: dict[str, None] = {}
        self._lines = lines
        self._fields: list[members.Field] = []
        self._methods: list[members.Method] = []

    def add_field(self, field: Variable) -> None:
        type_ = self.cls.resolve(field.type)
        holds: dict[str, dict[str, None]] = {"has": {}, "aggregates": {}}
        for relation, target in held(type_):
            if target.source == PROJECT:
                self.places[relation][target].append(field.at)
                holds[relation][target.name] = None
        line, has, aggregates = self._lines.at(field.at), holds["has"], holds["aggregates"]
        self._fields.append(
            members.Field(
                field.name, type_.erased_name, field.modifiers, line, (*has,), (*aggregates,)
            )
        )

    def add_method(
        self, method: Method, modifiers: str, at: int, statements: int, record: MethodRecord
    ) -> None:
        self._methods.append(
            members.Method(
                method.name,
                tuple([parameter.erased_name for parameter in method.parameters]),
                "void" if method.name == CONSTRUCTOR else method.returns.erased_name,
                modifiers,
                self._lines.at(at),
                statements,
                tuple([owner.name for owner in overridden(method)]),
                *self._behaviour(record),
            )
        )

    def add_initializer(self, at: int, record: MethodRecord) -> None:
        line, behaviour = self._lines.at(at), self._behaviour(record)
        self._methods.append(members.Method(INITIALIZER, (), "void", "", line, 0, (), *behaviour))

    def _behaviour(
        self, record: MethodRecord
    ) -> tuple[
        tuple[Call, ...],
        tuple[str, ...],
        tuple[str, ...],
        tuple[str, ...],
        tuple[Write, ...],
        tuple[str, ...],
    ]:
        starts = self._lines.starts
        calls = [
            Call(key[0], key[1], key[2], bisect_right(starts, at), *key[3:])
            for key, at in record.calls.items()
        ]
        return (
            tuple(calls),
            tuple(record.instantiates),
            tuple(record.produces),
            tuple(record.reads),
            tuple(record.writes),
            tuple(record.gives),
        )

    def result(self, code: ClassCode, component: str, path: str) -> TypeResult:
        cls, declaration = self.cls, self.cls.declaration
        line = self._lines.at(code.at)
        type_ = model.Type(cls.name, declaration.kind, cls.package, component, path, line)
        relations = self._relations()
        library = {used.name for used in self.places["uses"] if used.source in (JDK, MISSING)}
        constants = declaration.fields[len(code.fields) :][: len(code.constants)]
        inside = Members(
            declaration.modifiers,
            tuple([parent.name for parent in cls.parents[:-1]]),
            tuple(self._fields),
            tuple(self._methods),
            tuple([constant.name for constant in constants]),
            tuple(self.anonymous),
            tuple(sorted(library)),
        )
        return TypeResult(type_, relations, _encode(inside))

    def _relations(self) -> tuple[model.Fact, ...]:
        places, uses = self.places, self.places["uses"]
        for creation in self.creations:
            places["instantiates"][creation.cls].append(creation.at)
            places["creates"][creation.counts_for].append(creation.at)
        facts = []
        for relation, targets in places.items():  # `uses` comes last
            stronger = places.get(_SUPPRESSED_BY.get(relation, ""), ())
            for target, offsets in targets.items():
                if target not in uses:
                    uses[target] = offsets
                if target.source == PROJECT and target not in stronger:
                    line, count = self._lines.at(min(offsets)), len(set(offsets))
                    if targets is not uses or target is not self.cls:
                        facts.append(model.Fact(relation, self.cls.name, target.name, line, count))
        return tuple(sorted(facts))
