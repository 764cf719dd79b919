"""All the classes that a project can name: its own, by source root, the JDK's and the holders."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

import msgspec

from fcamine.java.symbols.holders import holder_table
from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.lookup import member_type
from fcamine.java.symbols.modules import ModuleGraph
from fcamine.java.symbols.roots import nearest
from fcamine.java.symbols.types import JDK, LOCAL, MISSING, PROJECT, Class, FileResolver
from fcamine.java.syntax.declarations import ClassDeclaration, PackedUnit, Unit

_decode_unit = msgspec.msgpack.Decoder(Unit).decode

File = TypeVar("File", bound=FileResolver)


class ClassIndex(Generic[File]):
    """Finds classes by qualified name. A unit is unpacked when one of its types is first named."""

    def __init__(
        self,
        listings: Sequence[PackedUnit],
        jdk: JdkTable,
        open_file: Callable[["ClassIndex[File]", Unit, str | None, Mapping[str, str]], File],
    ) -> None:
        """`open_file` makes the classes of a unit, given its root and the source of each."""
        self._open_file = open_file
        self.jdk = jdk
        self.modules = ModuleGraph(listings, jdk)
        self.shared: set[str] = set()
        """The qualified names that several source roots declare."""
        self.packages_of: dict[str, list[str]] = {}
        """The packages that have a top-level project type of each name."""
        self.lookups: set[tuple[Class, str]] = set()
        """The members that were looked for since this was last cleared."""
        self._declared: dict[tuple[str, str], dict[str, PackedUnit]] = {}
        """By package and name, then by root."""
        self._generated: dict[tuple[str, str], dict[str, PackedUnit]] = {}
        """Likewise. Such a class counts only if the source does not hold what the tool wrote."""
        self._files: dict[str, File] = {}
        self._in_library: dict[tuple[str, str], Class | None] = {}
        self._canonical: dict[tuple[str, str | None], Class | None] = {}
        self._missing: dict[str, Class] = {}
        self._nowhere = open_file(self, Unit("", (), ()), None, {})
        for listing in listings:
            self._declare(listing)
        for (package, name), by_root in self._declared.items():
            self.packages_of.setdefault(name, []).append(package)
            if len(by_root) > 1:
                self._share(package, name, list(by_root.values()))

    def file(self, listing: PackedUnit) -> File:
        if listing.path not in self._files:
            unit = _decode_unit(listing.unit)
            sources = {  # a class that repeats the name of another file's is no project type
                name: PROJECT if self.owner(listing, name).path == listing.path else LOCAL
                for name in listing.names
                if "." not in name
            }
            generated = [n for n in listing.generated if (unit.package, n) not in self._declared]
            sources |= dict.fromkeys(generated, LOCAL)
            file = self._files[listing.path] = self._open_file(self, unit, listing.root, sources)
            for name in generated:
                _link_to_origin(file.classes[name], file)
        return self._files[listing.path]

    def owner(self, listing: PackedUnit, name: str) -> PackedUnit:
        """Of the files in one root that declare a top-level type, the one that counts."""
        return self._declared[listing.package, name][listing.root]

    def top_level(self, package: str, name: str, root: str | None) -> Class | None:
        """A top-level class, as code in the given root sees it."""
        by_root = self._declared.get((package, name)) or self._generated.get((package, name))
        if by_root is None:
            return self._from_library(package, name)
        found = nearest(by_root, root or ".")
        if not found:
            return self._from_library(package, name) or self.missing(qualify(package, name))
        return self.file(found[0]).classes[name]

    def variants(self, cls: Class, root: str | None) -> list[Class]:
        """The classes that take the place of one in other build variants, for code in a root."""
        if cls.qualified not in self.shared or cls.source != PROJECT:
            return []
        top, *members = cls.qualified.removeprefix(cls.package).lstrip(".").split(".")
        listings = nearest(self._declared[cls.package, top], root or ".")
        if cls.scope.file.root not in [listing.root for listing in listings]:
            return []
        found = [self.file(listing).classes[top] for listing in listings]
        for name in members:
            found = [outer.classes[name] for outer in found if name in outer.classes]
        return [each for each in found if each is not cls]

    def canonical(self, qualified: str, root: str | None) -> Class | None:
        """A top-level or member class by the name that an import gives it."""
        key = qualified, root
        if key not in self._canonical:
            holder, _, name = qualified.rpartition(".")
            found = self.top_level(holder, name, root)
            if found is None and holder and (outer := self.canonical(holder, root)):
                found = member_type(outer, name)
            self._canonical[key] = found
        return self._canonical[key]

    def missing(self, name: str) -> Class:
        """A class of a library that is not there."""
        if name not in self._missing:
            self._missing[name] = Class(name, MISSING, ClassDeclaration(name, ""), self._nowhere)
        return self._missing[name]

    def _from_library(self, package: str, name: str) -> Class | None:
        key = package, name
        if key not in self._in_library:
            self._in_library[key] = None
            if unit := self.jdk.unit(package, name):
                self._in_library[key] = self._open_file(self, unit, None, {name: JDK}).classes[name]
            elif unit := holder_table().unit(package, name):
                file = self._open_file(self, unit, None, {name: MISSING})
                self._in_library[key] = file.classes[name]
        return self._in_library[key]

    def _declare(self, listing: PackedUnit) -> None:
        for name in listing.generated:
            self._generated.setdefault((listing.package, name), {})[listing.root] = listing
        for name in listing.names:
            if "." not in name:
                by_root = self._declared.setdefault((listing.package, name), {})
                rival = by_root.get(listing.root)
                if rival is None or _is_named_for(listing, name) > _is_named_for(rival, name):
                    by_root[listing.root] = listing

    def _share(self, package: str, top: str, listings: list[PackedUnit]) -> None:
        seen: set[str] = set()
        for listing in listings:
            names = {name for name in listing.names if name.partition(".")[0] == top}
            self.shared.update(qualify(package, name) for name in names & seen)
            seen |= names


def qualify(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name


def _link_to_origin(cls: Class, file: FileResolver) -> None:
    if cls.declaration.stands_for:
        cls.stands_for = file.erasure(cls.declaration.stands_for)
        cls.name = cls.stands_for.name
    for member in cls.classes.values():
        _link_to_origin(member, file)


def _is_named_for(listing: PackedUnit, name: str) -> bool:
    return listing.path.rpartition("/")[2] == f"{name}.java"
