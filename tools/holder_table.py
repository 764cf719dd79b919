"""Write fcamine/java/symbols/holders.table, the signatures of the types that holders.txt lists.

    python tools/holder_table.py LIBRARY...

A library is a jar of classes or a folder of source. Jars need `java` 21 or later on the path.
Besides the listed types, the table has those that their signatures name, and all supertypes.
Only the packages of the given libraries are replaced, so one library can be renewed alone.
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace
from signatures import is_visible, signatures, with_supertypes

from fcamine.java.reader import Reader
from fcamine.java.symbols.holders import CONTAINERS, HELPERS, TABLE, WRAPPERS
from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.scopes import open_index
from fcamine.java.symbols.table import pack_packages
from fcamine.java.symbols.types import Class, MethodSymbol, Resolver
from fcamine.java.syntax.declarations import (
    ClassDeclaration,
    MethodDeclaration,
    TypeParameter,
    Unit,
)
from fcamine.sources.finding import find_sources

LISTED = CONTAINERS | WRAPPERS | HELPERS
NAME = re.compile(r"(?<![\w$.])(?!extends\b|super\b)[\w$]+(?:\.[\w$]+)*")


def main(libraries: list[Path]) -> None:
    listed = [cls for cls in top_level_classes(libraries) if is_listed(cls)]
    offered = with_supertypes(listed)
    needed = with_supertypes([*offered, *(named for cls in offered for named in named_by(cls))])
    packages: dict[str, dict[str, Unit]] = defaultdict(dict)
    for cls in sorted(needed, key=lambda cls: cls.qualified):
        if cls in cls.scope.file.classes.values():
            declaration = with_qualified_names(signatures(cls, needed), cls)
            packages[cls.package][declaration.name] = Unit(cls.package, (), (declaration,))
    table = msgspec.msgpack.decode(TABLE.read_bytes()) | pack_packages(packages)
    TABLE.write_bytes(msgspec.msgpack.encode(table, order="sorted"))
    print(f"{len(needed):,} types in {len(packages)} packages, {TABLE.stat().st_size:,} bytes")


def top_level_classes(libraries: list[Path]) -> list[Class]:
    jars = [path for path in libraries if path.suffix == ".jar"]
    folders = [path for path in libraries if path not in jars]
    with tempfile.TemporaryDirectory() as stubs:
        if jars:
            writer = Path(__file__).with_name("JarStubs.java")
            subprocess.run(["java", writer, stubs, *jars], check=True)
        files = find_sources([*folders, Path(stubs)], tests=True, samples=True).files
        listings = [entry.listing for entry in Reader(None).read(files) if entry.listing]
    index = open_index(listings, JdkTable.load())
    return [cls for listing in listings for cls in index.file(listing).classes.values()]


def is_listed(cls: Class) -> bool:
    is_in_listed_package = f"{cls.package}.*" in LISTED and is_visible(cls.declaration.modifiers)
    return cls.qualified in LISTED or is_in_listed_package


def named_by(cls: Class) -> Iterator[Class]:
    """The classes in its bounds, and in the signatures of its visible fields and methods."""
    declaration = cls.declaration
    fields = [field.type for field in declaration.fields if is_visible(field.modifiers)]
    for text in (*fields, *bounds(declaration.type_parameters)):
        yield from cls.scope.read(text)[1]
    for method in declaration.methods:
        if is_visible(method.modifiers):
            scope = MethodSymbol(cls, method).scope
            for text in (method.returns, *method.parameters, *bounds(method.type_parameters)):
                yield from scope.read(text)[1]


def bounds(variables: tuple[TypeParameter, ...]) -> list[str]:
    return [bound for variable in variables for bound in variable.bounds]


def with_qualified_names(declaration: ClassDeclaration, cls: Class) -> ClassDeclaration:
    """The table has only a part of each library, too little to resolve a simple name in."""
    scope = cls.scope
    return replace(
        declaration,
        type_parameters=qualified_bounds(declaration.type_parameters, scope),
        supertypes=tuple(qualified(text, scope) for text in declaration.supertypes),
        fields=tuple(replace(f, type=qualified(f.type, scope)) for f in declaration.fields),
        methods=tuple(qualified_method(method, cls) for method in declaration.methods),
        classes=tuple(with_qualified_names(m, cls.classes[m.name]) for m in declaration.classes),
    )


def qualified_method(method: MethodDeclaration, cls: Class) -> MethodDeclaration:
    scope = MethodSymbol(cls, method).scope
    return replace(
        method,
        parameters=tuple(qualified(text, scope) for text in method.parameters),
        returns=qualified(method.returns, scope),
        type_parameters=qualified_bounds(method.type_parameters, scope),
    )


def qualified_bounds(
    variables: tuple[TypeParameter, ...], scope: Resolver
) -> tuple[TypeParameter, ...]:
    return tuple(replace(v, bounds=tuple(qualified(b, scope) for b in v.bounds)) for v in variables)


def qualified(text: str, scope: Resolver) -> str:
    def in_full(name: re.Match[str]) -> str:
        type_ = scope.resolve(name[0])
        return type_.qualified if isinstance(type_, Class) else name[0]

    return NAME.sub(in_full, text)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(argument) for argument in sys.argv[1:]])
