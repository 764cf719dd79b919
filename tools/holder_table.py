"""Write fcamine/java/symbols/holders.table, the signatures of the types that holders.txt lists.

    python tools/holder_table.py JAR...

The table is made anew from the jars and from the stubs in holder_stubs/. Besides the listed types,
it has those that their signatures name, and all supertypes. It needs `java` 21 or later on the
path, and these jars:

    Debian 12    libcarrotsearch-hppc-java, libeclipse-emf-common-java, libfastutil-java,
                 libgeronimo-jcache-1.0-spec-java, libguice-java, libjaxrs-api-java,
                 libjctools-java, libnetty-java (netty-common), libopenjfx-java (javafx-base),
                 libtrove3-java, libvavr0-java
    conda-forge  gradle 9.3.1 (gradle-core-api, gradle-stdlib-java-extensions, kotlin-stdlib)
    Maven        caffeine 3.2.2, cdi-api 1.2, commons-collections4 4.5.0, commons-lang 2.6,
                 commons-lang3 3.20.0, failureaccess 1.0.3, guava 33.5.0-jre, jakarta.inject-api
                 2.0.1, jakarta.ws.rs-api 3.0.0, javax.inject 1, reactive-streams 1.0.4

The stubs are written by hand: Java with several packages in a file, and with `{}` only for a
constructor and for an interface's method that is not abstract. A type has its public supertypes,
and the methods that pass on a type of the user's. Give a name all its overloads or none, also where
it is inherited, since a call would otherwise be taken for the wrong one.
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
    PARTIAL,
    ClassDeclaration,
    MethodDeclaration,
    TypeParameter,
    Unit,
)
from fcamine.sources.finding import find_sources

STUBS = Path(__file__).with_name("holder_stubs")
LISTED = CONTAINERS | WRAPPERS | HELPERS
NAME = re.compile(r"(?<![\w$.])(?!extends\b|super\b)[\w$]+(?:\.[\w$]+)*")


def main(jars: list[Path]) -> None:
    stubs = [
        text
        for file in sorted(STUBS.glob("*.java"))
        for text in re.split(r"(?m)^(?=package )", file.read_text(encoding="utf-8"))[1:]
    ]
    classes = top_level_classes(jars, stubs)
    found = {name for cls in classes for name in (cls.qualified, f"{cls.package}.*")}
    if lacking := sorted(name for name in LISTED - found if not name.startswith("java.")):
        sys.exit(f"No jar or stub has {', '.join(lacking)}")
    stubbed = {text.removeprefix("package ").partition(";")[0] for text in stubs}
    offered = with_supertypes([cls for cls in classes if is_listed(cls) or cls.package in stubbed])
    needed = with_supertypes([*offered, *(named for cls in offered for named in named_by(cls))])
    packages: dict[str, dict[str, Unit]] = defaultdict(dict)
    for cls in sorted(needed, key=lambda cls: cls.qualified):
        if cls in cls.scope.file.classes.values():
            declaration = with_qualified_names(signatures(cls, needed), cls)
            if cls.package in stubbed:
                declaration = as_partial(declaration)
            packages[cls.package][declaration.name] = Unit(cls.package, (), (declaration,))
    TABLE.write_bytes(msgspec.msgpack.encode(pack_packages(packages)))
    print(f"{len(needed):,} types in {len(packages)} packages, {TABLE.stat().st_size:,} bytes")


def top_level_classes(jars: list[Path], stubs: list[str]) -> list[Class]:
    with tempfile.TemporaryDirectory() as folder:
        writer = Path(__file__).with_name("JarStubs.java")
        subprocess.run(["java", writer, folder, *jars], check=True)
        for number, text in enumerate(stubs):
            Path(folder, f"Stub{number}.java").write_text(text, encoding="utf-8")
        files = find_sources([Path(folder)], tests=True, samples=True).files
        listings = [entry.listing for entry in Reader(None).read(files) if entry.listing]
    index = open_index(listings, JdkTable.load())
    return [cls for listing in listings for cls in index.file(listing).classes.values()]


def as_partial(declaration: ClassDeclaration) -> ClassDeclaration:
    members = tuple(map(as_partial, declaration.classes))
    return replace(declaration, modifiers=f"{declaration.modifiers} {PARTIAL}", classes=members)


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
