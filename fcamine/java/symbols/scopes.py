"""What the name of a type means at each place in a file."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from fcamine.java.symbols.index import ClassIndex, qualify
from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.lookup import is_inherited, member_type
from fcamine.java.symbols.types import (
    MAX_SIZE,
    MISSING,
    PRIMITIVES,
    PROJECT,
    UNKNOWN,
    WILDCARD,
    Class,
    Generic,
    JavaType,
    MethodSymbol,
    Super,
    TypeVariable,
    array_of,
)
from fcamine.java.symbols.values import Meaning, Value
from fcamine.java.syntax.declarations import MODULE, PackedUnit, TypeParameter, Unit

_EMPTY: Mapping[str, Any] = {}
_TOKEN = re.compile(r"\.\.\.|[<>,.?\[]|[^\s<>,.?\[\]]+")


class NameScope:
    """A class, a generic method, or the rest of a block after a local class."""

    __slots__ = (
        *("file", "parent", "cls", "variables", "names", "captured"),
        *("meanings", "written", "_found"),
    )

    def __init__(self, file: FileScope, parent: NameScope | None, cls: Class | None = None) -> None:
        self.file = file
        self.parent = parent
        self.cls = cls
        self.variables: Sequence[TypeVariable] = ()
        self.names: Mapping[str, JavaType] = _EMPTY
        """The type variables or local classes that it declares."""
        self.captured: Mapping[str, Value] = _EMPTY
        """The local variables that a local or anonymous class inside it can see."""
        self.meanings: dict[str, Meaning] = {}
        """What the names in its expressions have turned out to mean."""
        self.written: dict[str, tuple[JavaType, list[Class]]] = {}
        """The types that have been read in it, each with the classes that it names."""
        self._found: dict[str, JavaType | None] = {}

    def inner(
        self, parameters: Sequence[TypeParameter] = (), cls: Class | None = None
    ) -> NameScope:
        scope = NameScope(self.file, self, cls)
        if parameters:
            scope.variables = [TypeVariable(parameter.bounds, scope) for parameter in parameters]
            scope.names = dict(zip([p.name for p in parameters], scope.variables, strict=True))
        return scope

    def find(self, name: str) -> JavaType | None:
        """The type that a simple name denotes."""
        if name not in self._found:
            self.file.sought.add(name)
            self._found[name] = self._search(name)
        return self._found[name]

    def _search(self, name: str) -> JavaType | None:
        found = self.names.get(name) or (self.cls and member_type(self.cls, name))
        return found or (self.parent.find(name) if self.parent else None)

    def resolve(self, text: str) -> JavaType:
        """The type that is written so."""
        return (self.written.get(text) or self.read(text))[0]

    def read(self, text: str) -> tuple[JavaType, list[Class]]:
        if text in PRIMITIVES:
            result: tuple[JavaType, list[Class]] = PRIMITIVES[text], []
        elif text.isidentifier():
            type_ = self.find(text) or self.file.index.missing(text)
            result = type_, ([type_] if isinstance(type_, Class) else [])
        else:
            reader = _TypeReader(self, text)
            result = reader.type(), reader.named
        self.written[text] = result
        return result

    def erasure(self, text: str) -> Class:
        """The class of a written type, found without looking at its last type arguments."""
        if "<" in text and ">." not in text:
            text = text.partition("<")[0]
        return self.resolve(text).cls


class FileScope(NameScope):
    """The outermost scope: a file's own types, its imports and its package."""

    def __init__(
        self, index: ClassIndex[FileScope], unit: Unit, root: str | None, sources: Mapping[str, str]
    ) -> None:
        """The root is None in a library. `sources` has those top-level classes that count."""
        super().__init__(self, None)
        self.index = index
        self.lookups = index.lookups
        self.sought: set[str] = set()
        """The simple names that it has tried as those of types. The cache depends on them."""
        self.package = unit.package
        self.root = root
        self.single: dict[str, str] = {}
        self.on_demand = ["java.lang"]
        self.static_single: dict[str, list[str]] = defaultdict(list)
        self.static_on_demand: list[str] = []
        self.from_modules: dict[tuple[str, str], None] = {}
        """The packages of the imported modules, each with the root to seek it from."""
        for name in unit.imports:
            self._import(name)
        self.choices: dict[object, MethodSymbol | None] = {}
        """The overloads that its calls have chosen so far."""
        self.constants: dict[tuple[Class, str], str | None] = {}
        """The values of its constants, as far as they have been folded."""
        self.classes: dict[str, Class] = {}
        for declaration in reversed(unit.classes):
            if source := sources.get(name := declaration.name):
                self.classes[name] = Class(qualify(unit.package, name), source, declaration, self)

    @cached_property
    def string(self) -> Value:
        """The value of a string literal."""
        return Value(self.standard("java.lang.String"))

    def _import(self, written: str) -> None:
        keyword, _, name = written.rpartition(" ")
        holder, _, last = name.rpartition(".")
        if name.startswith(MODULE):
            packages = self.index.modules.packages(holder.removeprefix(MODULE), self.root or ".")
            self.from_modules.update(dict.fromkeys(packages))
        elif keyword and last == "*":
            self.static_on_demand.append(holder)
        elif keyword:
            self.static_single[last].append(holder)
        elif last == "*":
            self.on_demand.append(holder)
        else:
            self.single[last] = name

    def shown(self, qualified: str) -> str:
        return f"{qualified}@{self.root}" if qualified in self.index.shared else qualified

    def standard(self, qualified: str) -> Class:
        """A class by its canonical name, be it only a missing one."""
        return self.index.canonical(qualified, self.root) or self.index.missing(qualified)

    def static_imports(self, name: str) -> list[Class]:
        """The classes that may import a member of that name, the explicit ones first."""
        holders = [*self.static_single.get(name, ()), *self.static_on_demand]
        return [self.standard(holder) for holder in holders]

    def _search(self, name: str) -> JavaType | None:
        if name in self.classes:
            return self.classes[name]
        if name in self.single:
            return self.standard(self.single[name])
        for holder in map(self.standard, self.static_single.get(name, ())):
            if found := member_type(holder, name):
                return found
            if holder.source == MISSING and looks_like_type(name):
                return self.index.missing(f"{holder.qualified}.{name}")
        neighbour = self.index.top_level(self.package, name, self.root)
        if neighbour is None or (not self.package and self._is_apart(neighbour)):
            return self._on_demand(name) or self._in_module(name) or neighbour
        return neighbour

    def _is_apart(self, cls: Class) -> bool:
        """Folders of files without a package are mostly programs of their own."""
        root = cls.scope.file.root or ""
        return root != self.root and root.rpartition("/")[2] not in ("src", "java")

    def _on_demand(self, name: str) -> Class | None:
        index, found = self.index, []
        for holder in self.on_demand + self.static_on_demand:
            cls = index.top_level(holder, name, self.root)
            if cls is None and (outer := index.canonical(holder, self.root)):
                inherits = holder in self.static_on_demand
                cls = member_type(outer, name) if inherits else outer.classes.get(name)
            found.append(cls)
        return self._choose(found)

    def _in_module(self, name: str) -> Class | None:
        """Every other import shadows that of a module, even the implied `java.lang.*`."""
        top_level = self.index.top_level
        return self._choose([top_level(package, name, root) for package, root in self.from_modules])

    def _choose(self, imported: list[Class | None]) -> Class | None:
        """A newer JDK has types that old code did not know, so the project's own come first."""
        found = [
            cls
            for cls in imported
            if cls is not None and is_inherited(cls.declaration.modifiers, cls, self.package)
        ]
        return min(
            found, key=lambda cls: (cls.source != PROJECT, cls.source == MISSING), default=None
        )


@lru_cache(maxsize=4096)
def _reversed_tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text)[: 10 * MAX_SIZE][::-1])


class _TypeReader:
    """Parses and resolves the text of a type. Text that is no type gives an unknown one."""

    def __init__(self, scope: NameScope, text: str) -> None:
        self.named: list[Class] = []
        self._scope = scope
        self._tokens = [*_reversed_tokens(text)]

    def type(self) -> JavaType:
        tokens = self._tokens
        if not tokens:
            return UNKNOWN
        first = tokens.pop()
        if first == "?":
            if self._take("super"):
                return Super(self.type())
            return self.type() if self._take("extends") else WILDCARD
        type_ = self._class_type(first)
        while tokens and tokens[-1] in ("[", "..."):
            tokens.pop()
            type_ = array_of(type_)
        return type_

    def _class_type(self, path: str) -> JavaType:
        scope, tokens = self._scope, self._tokens
        found = PRIMITIVES.get(path) or scope.find(path)
        while True:
            if isinstance(found, Class) and path not in PRIMITIVES:
                self.named.append(found)
            arguments = self._arguments() if tokens and tokens[-1] == "<" else None
            if not (tokens and tokens[-1] == "." and self._take(".") and tokens):
                break
            name = tokens.pop()
            scope.file.sought.add(name)
            if found is None:
                found = scope.file.index.top_level(path, name, scope.file.root)
            else:
                found = member_or_missing(found.cls, name, scope.file.index)
            path += f".{name}"
        if found is None:
            found = scope.file.index.missing(path)
            self.named.append(found)
        if not arguments:
            return found
        generic = Generic(found.cls, arguments)
        return generic if generic.size <= MAX_SIZE else found

    def _arguments(self) -> list[JavaType]:
        arguments, tokens = [], self._tokens
        tokens.pop()
        while tokens and tokens[-1] != ">":
            arguments.append(self.type())
            if tokens and tokens[-1] == ",":
                tokens.pop()
        del tokens[-1:]
        return arguments

    def _take(self, token: str) -> bool:
        if self._tokens and self._tokens[-1] == token:
            self._tokens.pop()
            return True
        return False


def classes_in(outer: FileScope | Class) -> Iterator[Class]:
    """Its classes at any depth, the generated ones too."""
    for cls in outer.classes.values():
        yield cls
        yield from classes_in(cls)


def open_index(listings: Sequence[PackedUnit], jdk: JdkTable) -> ClassIndex[FileScope]:
    return ClassIndex(listings, jdk, FileScope)


def scope_of(declared: Class | MethodSymbol) -> NameScope:
    """The scope inside a class or method, with all that the walk over its code needs."""
    return declared.scope  # type: ignore[return-value]  # every Resolver is one


def member_or_missing(cls: Class, name: str, index: ClassIndex[FileScope]) -> Class:
    return member_type(cls, name) or index.missing(f"{cls.qualified}.{name}")


def looks_like_type(name: str) -> bool:
    """Where a library is missing, only convention tells `Logger` from `logger` and `LOGGER`."""
    return name[:1].isupper() and not name.isupper()
