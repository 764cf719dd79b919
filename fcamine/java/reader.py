"""Read one file in two steps: its declarations alone, then its code among all declarations."""

import msgspec
from msgspec import Struct

from fcamine.errors import InputError
from fcamine.facts.model import Note
from fcamine.java import grammar, lambdas, statements  # noqa: F401 - they register visitors
from fcamine.java.classes import visit_project_type
from fcamine.java.declarations import GENERATED, ClassDeclaration, Listing
from fcamine.java.outline import MAX_NESTING, ClassCode, Outliner, TooDeep
from fcamine.java.parsing import parse
from fcamine.java.program import Program
from fcamine.java.records import Lines, TypeRecord
from fcamine.java.results import Element, FileResult, TypeResult
from fcamine.java.sources import source_root
from fcamine.java.types import PROJECT, Class
from fcamine.java.walker import Walker


class ParsedFile(Struct):
    """A file between the two steps. It holds the syntax tree, which is many times its size."""

    listing: Listing
    source: bytes
    outliner: Outliner
    classes: list[ClassCode]
    problem: Note | None


def read_declarations(path: str, data: bytes, encoding: str | None) -> ParsedFile:
    """Raises InputError with the bare cause if the file cannot be used at all."""
    parsed = parse(data, encoding)
    outliner = Outliner(grammar.text_of(parsed.source))
    try:
        unit, classes = outliner.unit(parsed.tree.root_node, path)
    except TooDeep:
        raise InputError(f"types are nested more than {MAX_NESTING} deep") from None
    names = tuple(_names(unit.classes, ""))
    root = source_root(path, unit.package)
    listing = Listing(path, root, unit.package, names, msgspec.msgpack.encode(unit))
    problem = parsed.problem and Note(path, parsed.problem.reason, parsed.problem.line)
    return ParsedFile(listing, parsed.source, outliner, classes, problem)


def _names(classes: tuple[ClassDeclaration, ...], prefix: str) -> list[str]:
    names = []
    for cls in classes:
        if GENERATED not in cls.modifiers:
            names += [prefix + cls.name, *_names(cls.classes, f"{prefix}{cls.name}.")]
    return names


def read_code(file: ParsedFile, program: Program) -> FileResult:
    reading = _Reading(file, program)
    for code in file.classes:
        cls = reading.scope.classes[code.declaration.name]
        reading.read(cls, code, cls.name)
    return FileResult(
        tuple(reading.types.values()),
        tuple(sorted(reading.elements)),
        reading.calls,
        reading.calls - reading.unresolved_calls,
        reading.problem,
    )


class _Reading:
    def __init__(self, file: ParsedFile, program: Program) -> None:
        self.file = file
        self.scope = program.file(file.listing)
        self.lines = Lines(file.source)
        self.types: dict[Class, TypeResult] = {}
        self.elements: set[Element] = set()
        self.calls = self.unresolved_calls = 0
        self.problem = file.problem

    def read(self, cls: Class, code: ClassCode, component: str) -> None:
        if cls.source != PROJECT or cls in self.types:
            rival = (
                self.scope.program.owner(self.file.listing, component.rpartition(".")[2])
                if cls.source != PROJECT
                else self.file.listing
            )
            self._note(f"{cls.qualified} is already declared in {rival.path}", code)
            return
        record = TypeRecord(cls, self.lines)
        walker = Walker(self.file.outliner, self.scope, record)
        try:
            visit_project_type(walker, code)
        except (RecursionError, TooDeep):
            self._note(f"code in {cls.qualified} is nested too deeply", code)
        self.types[cls] = record.result(code, component, self.file.listing.path)
        self.elements |= walker.elements
        self.calls += walker.calls
        self.unresolved_calls += walker.unresolved_calls
        for member in code.classes:
            self.read(cls.classes[member.declaration.name], member, component)

    def _note(self, reason: str, code: ClassCode) -> None:
        self.problem = self.problem or Note(self.file.listing.path, reason, self.lines.at(code.at))
