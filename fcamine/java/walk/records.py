"""Collect what the walk finds in a type, and turn it into facts and members."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from fcamine.facts import members, model
from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Call, Members, Write
from fcamine.java.results import TypeResult
from fcamine.java.symbols.containers import held
from fcamine.java.symbols.lookup import overridden
from fcamine.java.symbols.types import JDK, MISSING, PROJECT, Class, Method
from fcamine.java.symbols.values import Creation
from fcamine.java.syntax.outline import ClassCode, Variable

Places = defaultdict[Class, list[int]]
"""The lines that show a relation, by its target."""

_SUPPRESSED_BY = {"has": "aggregates", "calls": "forwards", "creates": "produces"}
_encode = msgspec.msgpack.Encoder().encode


class MethodRecord:
    """What one method does. The dicts are ordered sets, but a call has its first line."""

    __slots__ = ("calls", "gives", "instantiates", "produces", "reads", "writes")

    def __init__(self) -> None:
        self.calls: dict[Call, int] = {}
        self.instantiates: dict[str, None] = {}
        self.produces: dict[str, None] = {}
        self.reads: dict[str, None] = {}
        self.writes: dict[Write, None] = {}
        self.gives: dict[str, None] = {}

    def is_empty(self) -> bool:
        return not (self.calls or self.instantiates or self.reads or self.writes)

    def member(self, method: Method | None, modifiers: str, line: int, size: int) -> members.Method:
        """The finished record of a method with so many statements, or else of the initialisers."""
        return members.Method(
            method.name if method else INITIALIZER,
            tuple([parameter.erased_name for parameter in method.parameters]) if method else (),
            method.returns.erased_name if method and method.name != CONSTRUCTOR else "void",
            modifiers,
            line,
            size,
            overridden(method) if method else (),
            tuple([replace(call, line=line) for call, line in self.calls.items()]),
            tuple(self.instantiates),
            tuple(self.produces),
            tuple(self.reads),
            tuple(self.writes),
            tuple(self.gives),
        )


class TypeRecord:
    """What one project type declares and does."""

    def __init__(self, cls: Class) -> None:
        self.cls = cls
        self.places: dict[str, Places] = {
            relation: defaultdict(list) for relation in sorted(model.RELATIONS)
        }
        self.creations: list[Creation] = []
        self._anonymous: dict[str, None] = {}
        self._fields: list[members.Field] = []
        self.methods: list[members.Method] = []

    def implements(self, cls: Class) -> None:
        """An anonymous class or a function in its code does so."""
        if cls.name:
            self._anonymous[cls.name] = None

    def add_field(self, field: Variable) -> None:
        type_ = self.cls.scope.resolve(field.type)
        holds: dict[str, tuple[str, ...]] = {"has": (), "aggregates": ()}
        for relation, target in held(type_):
            if target.source == PROJECT and target.name not in holds[relation]:
                self.places[relation][target].append(field.line)
                holds[relation] += (target.name,)
        has, aggregates = holds.values()
        self._fields.append(
            members.Field(
                field.name, type_.erased_name, field.modifiers, field.line, has, aggregates
            )
        )

    def result(self, code: ClassCode, component: str, path: str) -> TypeResult:
        cls, declaration = self.cls, self.cls.declaration
        type_ = model.Type(cls.name, declaration.kind, cls.package, component, path, code.line)
        relations = self._relations()
        library = {used.name for used in self.places["uses"] if used.source in (JDK, MISSING)}
        constants = declaration.fields[len(code.fields) :][: len(code.constants)]
        inside = Members(
            declaration.modifiers,
            tuple([parent.name for parent in cls.parents[:-1]]),
            tuple(self._fields),
            tuple(self.methods),
            tuple([constant.name for constant in constants]),
            tuple(self._anonymous),
            tuple(sorted(library)),
        )
        return TypeResult(type_, relations, _encode(inside))

    def _relations(self) -> tuple[model.Fact, ...]:
        places, uses = self.places, self.places["uses"]
        for creation in self.creations:
            places["instantiates"][creation.cls].append(creation.line)
            places["creates"][creation.counts_for].append(creation.line)
        facts = []
        for relation, targets in places.items():  # `uses` comes last
            stronger = places.get(_SUPPRESSED_BY.get(relation, ""), ())
            for target, lines in targets.items():
                if target not in uses:
                    uses[target] = lines
                if target.source == PROJECT and target not in stronger:
                    line, count = min(lines), len(lines)
                    if targets is not uses or target is not self.cls:
                        facts.append(model.Fact(relation, self.cls.name, target.name, line, count))
        return tuple(sorted(facts))
