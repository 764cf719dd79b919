"""Read files in two steps: their declarations alone, then their code among all declarations."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock

import msgspec
from msgspec import Struct
from tree_sitter import Tree

from fcamine.errors import InputError
from fcamine.facts.model import Note
from fcamine.java.dependencies import dependencies
from fcamine.java.parsing import parse
from fcamine.java.results import Element, Entry, TypeResult
from fcamine.java.symbols.index import ClassIndex
from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.scopes import FileScope, open_index, scope_of
from fcamine.java.symbols.types import PROJECT, Class
from fcamine.java.syntax.code import ClassCode
from fcamine.java.syntax.declarations import GENERATED, ClassDeclaration, PackedUnit
from fcamine.java.syntax.generators import has_generator_header, is_marked_generated
from fcamine.java.syntax.outline import MAX_NESTING, Outliner, TooDeep
from fcamine.java.syntax.prose import FileProse
from fcamine.java.walk.classes import visit_project_type
from fcamine.java.walk.records import TypeRecord
from fcamine.java.walk.visitors import VISITORS
from fcamine.java.walk.walker import Walker
from fcamine.runtime.garbage import gc_paused
from fcamine.sources.digests import UNREADABLE, digest
from fcamine.sources.files import SourceFile, read_source
from fcamine.sources.layout import source_root

MAX_DEPTH = 1_000_000
"""Python frames. A term of a long sum or chain of calls takes one."""

_BYTES_PER_INDEX = 48 << 20
"""After so much source, a process forgets the classes that it has met, to bound its memory."""
_settings_lock = RLock()


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Allow deep recursion, and pause garbage collection, which would find nothing to free."""
    with _settings_lock, gc_paused():
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, MAX_DEPTH))
        try:
            yield
        finally:
            sys.setrecursionlimit(limit)


class _Parsed(Struct):
    """A file between the two steps. It holds the syntax tree, which is many times its size."""

    digest: bytes
    tree: Tree
    listing: PackedUnit
    outliner: Outliner
    classes: list[ClassCode]
    prose: FileProse
    imports: tuple[str, ...]
    problem: Note | None


class Reader:
    """One process's share of the work. It is in the second step once it knows all declarations."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._kept: dict[str, _Parsed] = {}
        self._finished_trees: list[Tree] = []
        """Trees that are done with. Freeing each at once would fragment the heap, which is slow."""
        self._kept_bytes = self._resolved_bytes = 0
        self._listings: dict[str, PackedUnit] = {}
        self._index: ClassIndex[FileScope] | None = None

    def know(self, listings: Sequence[PackedUnit]) -> None:
        self._listings = {listing.path: listing for listing in listings}
        self._index, self._resolved_bytes = open_index(listings, JdkTable.load()), 0

    def read(self, files: Sequence[SourceFile], keep_bytes: int = 0) -> list[Entry]:
        """Take the current step, keeping the trees of at most so much source for the next."""
        if self._index is None:
            return [self._declare(file, keep_bytes) for file in files]
        entries = [self._resolve(file, self._index) for file in files]
        self._resolved_bytes += sum(file.size for file in files)
        if self._resolved_bytes > _BYTES_PER_INDEX:
            self.know(list(self._listings.values()))
            self._finished_trees.clear()
            gc.collect()
        return entries

    def _declare(self, file: SourceFile, keep_bytes: int) -> Entry:
        parsed = self._parse(file)
        if isinstance(parsed, Entry):
            return parsed
        if self._kept_bytes + file.size <= keep_bytes:
            self._kept_bytes += file.size
            self._kept[file.path] = parsed
        return Entry(parsed.digest, parsed.listing)

    def _resolve(self, file: SourceFile, index: ClassIndex[FileScope]) -> Entry:
        if kept := self._kept.pop(file.path, None):
            self._finished_trees.append(kept.tree)
        parsed = kept or self._parse(file)
        if isinstance(parsed, Entry) or parsed.listing != self._listings[file.path]:
            raise InputError(f"{file.path} changed while it was being read; try again")
        return _Resolution(parsed, index).entry()

    def _parse(self, file: SourceFile) -> _Parsed | Entry:
        """The parsed file, or the entry of one that cannot be used."""
        content = UNREADABLE
        try:
            data = read_source(file)
            content = digest(file, data)
            parsed = parse(data, self._encoding)
            outliner = Outliner(parsed.source, file.lombok, parsed.written)
            unit, classes = outliner.unit(parsed.tree.root_node, file.path, parsed.imports)
        except InputError as error:
            return Entry(content, None, Note(file.path, str(error)))
        except TooDeep:
            return Entry(content, None, Note(file.path, f"types nested over {MAX_NESTING} deep"))
        root, names = source_root(file.path, unit.package), tuple(_names(unit.classes, ""))
        generated = tuple([cls.name for cls in unit.classes if GENERATED in cls.modifiers])
        packed = msgspec.msgpack.encode(unit)
        listing = PackedUnit(file.path, root, unit.package, names, packed, generated, unit.module)
        found = parsed.problem
        problem = Note(file.path, found.reason, found.line) if found else None
        prose = FileProse(parsed.written, parsed.source, classes)
        return _Parsed(
            content, parsed.tree, listing, outliner, classes, prose, unit.imports, problem
        )


def _names(classes: tuple[ClassDeclaration, ...], prefix: str) -> list[str]:
    names = []
    for cls in classes:
        if GENERATED not in cls.modifiers:
            names += [prefix + cls.name, *_names(cls.classes, f"{prefix}{cls.name}.")]
    return names


class _Resolution:
    """The second step for one file: a walk over each of its project types."""

    def __init__(self, file: _Parsed, index: ClassIndex[FileScope]) -> None:
        self._file = file
        self._scope = index.file(file.listing)
        self._types: dict[Class, TypeResult] = {}
        self._elements: set[Element] = set()
        self._used: set[Class] = set()
        self._calls = self._resolved_calls = 0
        self._problem = file.problem

    def entry(self) -> Entry:
        file = self._file
        self._scope.lookups.clear()
        is_generated = has_generator_header(file.prose.header)
        for code in file.classes:
            name = code.declaration.name
            cls = self._scope.classes[name]
            if cls.source == PROJECT:
                self._walk(cls, code, cls.name, is_generated)
            else:
                rival = self._scope.index.owner(file.listing, name)
                self._note(f"{cls.qualified} is also declared in {rival.path}", code)
        self._scope.choices.clear()
        types, elements = tuple(self._types.values()), tuple(sorted(self._elements))
        counts = self._calls, self._resolved_calls
        needed = dependencies(self._scope, file.imports, self._used)
        return Entry(file.digest, file.listing, self._problem, types, elements, *counts, needed)

    def _walk(self, cls: Class, code: ClassCode, component: str, is_generated: bool) -> None:
        if cls in self._types:
            self._note(f"{cls.qualified} is declared twice", code)
            return
        record = TypeRecord(cls)
        walker = Walker(VISITORS, self._file.outliner, record)
        try:
            visit_project_type(walker, code)
        except (RecursionError, TooDeep):
            self._note("code nested too deeply", code)
        prose, path = self._file.prose.of(code), self._file.listing.path
        is_generated = is_generated or is_marked_generated(code, record.annotations.names, prose)
        self._types[cls] = record.result(code, prose, component, path, is_generated)
        scope_of(cls).meanings.clear()
        self._elements |= record.elements
        self._used.update(record.uses)
        self._calls += record.calls
        self._resolved_calls += record.calls - record.unresolved_calls
        for member in code.classes:
            self._walk(cls.classes[member.declaration.name], member, component, is_generated)

    def _note(self, reason: str, code: ClassCode) -> None:
        self._problem = self._problem or Note(self._file.listing.path, reason, code.line)
