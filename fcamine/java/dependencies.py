"""Record what a file's results rest on, once its code is resolved. `affected.py` reads that."""

from collections.abc import Iterable, Iterator, Sequence

from fcamine.java.results import Dependencies
from fcamine.java.symbols.scopes import FileScope, classes_in
from fcamine.java.symbols.types import EVERY_METHOD, LOCAL, PROJECT, Class
from fcamine.java.syntax.declarations import MODULE

ANY_MODULE = "<module>"
"""A name of each file that imports a module: any declaration of one may change what that gives."""


def dependencies(file: FileScope, imports: Sequence[str], used: set[Class]) -> Dependencies:
    """Takes in the lookups of the file's index, which must all be for this file."""
    lookups, holders = list(file.lookups), _holders(imports)
    imported = filter(None, [file.index.canonical(holder, file.root) for holder in holders])
    classes = _with_supertypes(used.union([cls for cls, _ in lookups], _declared(file), imported))
    whole = _with_supertypes([cls for cls, name in lookups if name == EVERY_METHOD])
    names, file.sought = file.sought, set()  # last, since finding supertypes adds to them
    names.update([name for _, name in lookups], [each.rpartition(".")[2] for each in holders])
    if any(written.startswith(MODULE) for written in imports):
        names.add(ANY_MODULE)
    return Dependencies(" ".join(names), classes, whole)


def _declared(file: FileScope) -> Iterator[Class]:
    """Its own classes, and those of their fields, which no code names if they are generated."""
    for cls in classes_in(file):
        yield cls
        yield from [cls.scope.erasure(field.type) for field in cls.declaration.fields]


def _holders(imports: Iterable[str]) -> set[str]:
    """The packages and classes that it imports from, and those around them."""
    found = set()
    for written in imports:
        holder = written.rpartition(" ")[2]
        while (holder := holder.rpartition(".")[0]) and holder not in found:
            found.add(holder)
    return found


def _with_supertypes(classes: Iterable[Class]) -> str:
    found = set[Class]().union(*[cls.lineage for cls in classes])  # which reuses their hashes
    return " ".join({cls.qualified for cls in found if cls.source in (PROJECT, LOCAL)})
