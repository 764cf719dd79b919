"""Record what a file's results rest on, once its code is resolved. `affected.py` reads that."""

from collections.abc import Iterable, Iterator

import msgspec

from fcamine.java.results import Dependencies
from fcamine.java.symbols.mentions import words_in, words_in_string
from fcamine.java.symbols.scopes import FileScope, classes_in
from fcamine.java.symbols.types import EVERY_METHOD, LOCAL, PROJECT, Class
from fcamine.java.syntax.declarations import MODULE, Unit
from fcamine.java.syntax.prose import FileProse

ANY_MODULE = "<module>"
"""A name of each file that imports a module: any declaration of one may change what that gives."""


def names_in(code: bytes, unit: Unit, prose: FileProse) -> set[str]:
    """All that may be a type's name in a file, or in the declarations that are generated for it."""
    texts, names = [code, msgspec.json.encode(unit)], set[str]()
    for each in prose.of_all():
        texts += [each.javadoc, *each.member_javadocs]
        for literal, _ in each.strings:
            names.update(words_in_string(literal))
    if any(written.startswith(MODULE) for written in unit.imports):
        names.add(ANY_MODULE)
    return names.union(words_in(b" ".join(texts)))


def dependencies(
    file: FileScope, imports: Iterable[str], names: set[str], used: set[Class]
) -> Dependencies:
    """Takes in the lookups of the file's index, which must all be for this file."""
    lookups = list(file.lookups)
    classes = used.union([cls for cls, _ in lookups], _declared(file), _holders(file, imports))
    return Dependencies(
        " ".join(sorted(names.union([name for _, name in lookups]))),
        _with_supertypes(classes),
        _with_supertypes([cls for cls, name in lookups if name == EVERY_METHOD]),
    )


def _declared(file: FileScope) -> Iterator[Class]:
    """Its own classes, and those of their fields, which no code names if they are generated."""
    for cls in classes_in(file):
        yield cls
        yield from [cls.scope.erasure(field.type) for field in cls.declaration.fields]


def _holders(file: FileScope, imports: Iterable[str]) -> Iterator[Class]:
    """The classes that it imports members from, and those around them."""
    for holder in {written.rpartition(" ")[2].rpartition(".")[0] for written in imports}:
        while holder:
            if cls := file.index.canonical(holder, file.root):
                yield cls
            holder = holder.rpartition(".")[0]


def _with_supertypes(classes: Iterable[Class]) -> str:
    found = {ancestor for cls in classes for ancestor in cls.lineage}
    return " ".join(sorted({cls.qualified for cls in found if cls.source in (PROJECT, LOCAL)}))
