"""Collect what the walk finds in a type, and turn it into facts and members."""

from collections import defaultdict

import msgspec
from msgspec.structs import force_setattr, replace

from fcamine.facts import members, model
from fcamine.facts.members import (
    CONSTRUCTOR,
    INITIALIZER,
    STATIC_INITIALIZER,
    Call,
    Members,
    Mention,
    Publication,
    Write,
)
from fcamine.java.annotations import NO_ANNOTATIONS, Annotations
from fcamine.java.results import Element, TypeResult
from fcamine.java.symbols.containers import held, is_library_element
from fcamine.java.symbols.lookup import overridden, overridden_in_library
from fcamine.java.symbols.mentions import named_in_comment, named_in_string
from fcamine.java.symbols.scopes import scope_of
from fcamine.java.symbols.types import JDK, MISSING, PROJECT, Class, FieldSymbol, MethodSymbol
from fcamine.java.symbols.values import SUPER, Creation
from fcamine.java.syntax.bodies import BodySummary
from fcamine.java.syntax.code import ClassCode, VariableCode
from fcamine.java.syntax.prose import Prose

Names = tuple[str, ...]
Places = defaultdict[Class, list[int]]
"""The lines that show a relation, by its target."""

_SUPPRESSED_BY = {"has": "aggregates", "calls": "forwards", "creates": "produces"}
_encode = msgspec.msgpack.Encoder().encode


class MethodRecord:
    """What one method does. The dicts are ordered sets, but a call has its lines."""

    __slots__ = (
        *("calls", "gives", "instantiates", "produces", "reads", "writes"),
        *("on_local", "other_calls", "publishes"),
    )

    def __init__(self) -> None:
        self.calls: dict[Call, list[int]] = {}
        self.instantiates: dict[str, None] = {}
        self.produces: dict[str, None] = {}
        self.reads: dict[str, None] = {}
        self.writes: dict[Write, None] = {}
        self.gives: dict[str, None] = {}
        self.on_local: dict[Call, bool] = {}
        """`Call.on_local` of the deferred calls. It is set last, so that equal calls merge."""
        self.other_calls: dict[Call, list[int]] = {}
        self.publishes: dict[Publication, None] = {}

    def add(self, later: "MethodRecord") -> None:
        """Take in copies of the calls of more code, and its events."""
        for own, others in (self.calls, later.calls), (self.other_calls, later.other_calls):
            for call, lines in others.items():
                own.setdefault(replace(call), []).extend(lines)
        for call, on_local in later.on_local.items():
            self.on_local[replace(call)] = on_local and self.on_local.get(call, True)
        self.publishes |= later.publishes

    def initializer(self, line: int) -> members.Method | None:
        """The finished record of all of a type's initialisers, if they do anything."""
        if not (self.calls or self.instantiates or self.reads or self.writes):
            return None
        return members.Method(INITIALIZER, (), "void", "", line, 0, (), *self._behaviour())

    def calls_only(self, name: str, line: int) -> members.Method:
        """The finished record of a type's initialisers of one kind."""
        return members.Method(
            *(name, (), "void", "static" if name == STATIC_INITIALIZER else "", line),
            calls=self._finished_calls(),
            other_calls=_with_lines(self.other_calls),
            publishes=tuple(self.publishes),
        )

    def method(
        self,
        method: MethodSymbol,
        annotations: Names,
        line: int,
        body: BodySummary,
        listens: Names = (),
    ) -> members.Method:
        """The finished record of a method or constructor."""
        modifiers, overrides = method.declaration.modifiers, overridden(method)
        if is_marked := "java.lang.Override" in annotations:
            modifiers = f"{modifiers} override".lstrip()
        if not overrides and ((calls_super := self._calls_unknown_super(method)) or is_marked):
            overrides = overridden_in_library(method, is_marked, calls_super)
        returns = "void" if method.name == CONSTRUCTOR else method.returns.erased_name
        header = method.name, method.erased_parameters, returns, modifiers, line, body.statements
        indirect = _with_lines(self.other_calls), tuple(self.publishes), listens
        return members.Method(
            *header, overrides, *self._behaviour(), annotations, body.answer, *indirect
        )

    def _calls_unknown_super(self, method: MethodSymbol) -> bool:
        """Whether the method passes itself on to a superclass's that is not at hand."""
        for call in self.calls:
            if call.receiver is SUPER and call.name == method.name and not call.target:
                arity = len(method.parameters)
                if call.arity == arity and (call.passes_parameter or not arity):
                    return True
        return False

    def _behaviour(
        self,
    ) -> tuple[tuple[Call, ...], Names, Names, Names, tuple[Write, ...], Names]:
        """The values of `members.Method` from `calls` to `gives`."""
        return (
            self._finished_calls(),
            tuple(self.instantiates),
            tuple(self.produces),
            tuple(self.reads),
            tuple(self.writes),
            tuple(self.gives),
        )

    def _finished_calls(self) -> tuple[Call, ...]:
        if any(self.on_local.values()):
            for call in [call for call in self.calls if self.on_local.get(call)]:
                force_setattr(call, "on_local", True)
        return _with_lines(self.calls)


def _with_lines(calls: dict[Call, list[int]]) -> tuple[Call, ...]:
    for call, lines in calls.items():
        force_setattr(call, "line", lines[0])  # no longer a key, and too many to copy
        if len(lines) > 1:
            force_setattr(call, "other_lines", tuple(sorted(set(lines) - {lines[0]})))
    return tuple(calls)


class InitializerRecords:
    """What a type's initialisers do: all together, and the static ones apart from the others."""

    def __init__(self, together: MethodRecord) -> None:
        self._together = together
        self._runs: list[tuple[str, MethodRecord]] = []

    def record(self, is_static: bool) -> MethodRecord:
        """The record for the next initialiser. It has its own calls, and shares all else."""
        name = STATIC_INITIALIZER if is_static else INITIALIZER
        if not self._runs or self._runs[-1][0] != name:
            run, together = MethodRecord(), self._together
            run.instantiates, run.produces = together.instantiates, together.produces
            run.reads, run.writes, run.gives = together.reads, together.writes, together.gives
            self._runs.append((name, run))
        return self._runs[-1][1]

    def finish(self, line: int) -> tuple[members.Method | None, tuple[members.Method, ...]]:
        """The method for all of them, and `Members.initializers`."""
        apart: dict[str, MethodRecord] = defaultdict(MethodRecord)
        for name, run in self._runs:
            if run.calls or run.other_calls:
                self._together.add(run)
                apart[name].add(run)
        kinds = tuple([record.calls_only(name, line) for name, record in apart.items()])
        return self._together.initializer(line), kinds


class TypeRecord:
    """What one project type declares and does."""

    def __init__(self, cls: Class) -> None:
        self.cls = cls
        self.scope = scope_of(cls)
        self.places: dict[str, Places] = {
            relation: defaultdict(list) for relation in sorted(model.RELATIONS)
        }
        self.uses = self.places["uses"]
        self.static_places: dict[tuple[str, Class], int] = defaultdict(int)
        """How many of the places of a relation to a target are static fields or calls on them."""
        self.annotations = NO_ANNOTATIONS
        self.creations: list[Creation] = []
        self._anonymous: dict[str, None] = {}
        self._fields: list[members.Field] = []
        self.methods: list[members.Method] = []
        self.initializers: tuple[members.Method, ...] = ()
        self.elements: set[Element] = set()
        self.calls = self.unresolved_calls = 0

    def add_element(self, field: FieldSymbol, cls: Class) -> None:
        """Note a class that goes into, or comes out of, a raw container field."""
        if cls.source == PROJECT:
            self.elements.add(Element(field.owner.name, field.name, cls.name))

    def implements(self, cls: Class) -> None:
        """An anonymous class or a function in its code does so."""
        if cls.name:
            self._anonymous[cls.name] = None

    def add_field(self, field: VariableCode, annotations: Annotations) -> None:
        type_, named = self.scope.written.get(field.type) or self.scope.read(field.type)
        is_static = "static" in field.modifiers
        holds: dict[str, tuple[str, ...]] = {"has": (), "aggregates": ()}
        elements: dict[str, None] = {}
        for relation, declared_as in held(type_):
            target = declared_as.stands_for
            if target.source == PROJECT and target.name not in holds[relation]:
                self.places[relation][target].append(field.line)
                if is_static:
                    self.static_places[relation, target] += 1
                variants = self.scope.file.index.variants(target, self.scope.file.root)
                holds[relation] += tuple([cls.name for cls in (target, *variants)])
            elif relation == "aggregates" and is_library_element(target):
                elements[target.name] = None
        if is_static:
            for cls in named:
                self.static_places["uses", cls.stands_for] += 1
        declared = field.name, type_.erased_name, field.modifiers, field.line
        inside = holds["has"], holds["aggregates"], annotations.names, tuple(elements)
        self._fields.append(members.Field(*declared, *inside, annotations.hashes))

    def result(
        self, code: ClassCode, prose: Prose, component: str, path: str, is_generated: bool
    ) -> TypeResult:
        cls, declaration = self.cls, self.cls.declaration
        place = cls.package, component, path, code.line
        type_ = model.Type(cls.name, declaration.kind, *place, generated=is_generated)
        relations = self._relations()
        library = {used.name for used in self.uses if used.source in (JDK, MISSING)}
        constants = declaration.fields[len(code.fields) :][: len(code.constants)]
        inside = Members(
            declaration.modifiers,
            tuple([parent.name for parent in cls.parents[:-1]]),
            tuple(self._fields),
            tuple(self.methods),
            tuple([constant.name for constant in constants]),
            tuple(self._anonymous),
            tuple(sorted(library)),
            self.annotations.names,
            self._mentions(prose),
            self._javadoc_mentions(prose),
            self.initializers,
            annotation_hashes=self.annotations.hashes,
            mappings=self.annotations.mappings,
            wildcards=tuple(self.scope.file.on_demand[1:]),  # `java.lang` is the first
        )
        return TypeResult(type_, relations, _encode(inside))

    def _mentions(self, prose: Prose) -> tuple[Mention, ...]:
        lines: dict[Class, int] = {}
        for literal, line in prose.strings:
            for cls in named_in_string(literal, self.scope.file):
                lines.setdefault(cls, line)
        return tuple([Mention(cls.name, at) for cls, at in lines.items() if cls is not self.cls])

    def _javadoc_mentions(self, prose: Prose) -> Names:
        comments = b" ".join([prose.javadoc, *prose.member_javadocs])
        named = set(named_in_comment(comments, self.scope)) - {self.cls}
        return tuple(sorted([cls.name for cls in named]))

    def _add_origins(self) -> None:
        """What is said of a class that Immutables writes is said of the type that it stands for."""
        for targets in self.places.values():
            for generated in [cls for cls in targets if cls.declaration.stands_for]:
                targets[generated.stands_for] += targets[generated]

    def _add_variants(self) -> None:
        """The code was resolved in one build variant, and means the same in the others."""
        file = self.scope.file
        for relation, targets in self.places.items():
            for target, lines in list(targets.items()):
                for variant in file.index.variants(target, file.root):
                    targets.setdefault(variant, lines)
                    self.static_places[relation, variant] = self.static_places[relation, target]

    def _relations(self) -> tuple[model.Fact, ...]:
        places, uses = self.places, self.uses
        for creation in self.creations:
            places["instantiates"][creation.cls].append(creation.line)
            places["creates"][creation.counts_for].append(creation.line)
        self._add_origins()
        if self.scope.file.index.shared:
            self._add_variants()
        facts, static = [], self.static_places
        for relation, targets in places.items():  # `uses` comes last
            stronger = places.get(_SUPPRESSED_BY.get(relation, ""), ())
            for target, lines in targets.items():
                if target not in uses:
                    uses[target] = lines
                if target.source == PROJECT and target not in stronger:
                    is_static = bool(static) and static.get((relation, target), 0) >= len(lines)
                    evidence = min(lines), len(lines), is_static
                    if targets is not uses or target is not self.cls:
                        facts.append(model.Fact(relation, self.cls.name, target.name, *evidence))
        return tuple(sorted(facts))
