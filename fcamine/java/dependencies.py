"""Record what a file's results rest on, once its code is resolved. `affected.py` reads that."""

from collections.abc import Iterable, Iterator, Sequence

from fcamine.java.results import Dependencies
from fcamine.java.symbols.scopes import FileScope, classes_in
from fcamine.java.symbols.types import EVERY_METHOD, LOCAL, PROJECT, Class
from fcamine.java.syntax.declarations import MODULE

ANY_MODULE = "<module>"
"""A file with an `import module` depends on this name, and each `module-info.java` has it."""


def dependencies(file: FileScope, imports: Sequence[str], used: set[Class]) -> Dependencies:
    """The index's lookups must have been cleared before this file was resolved."""
    lookups, prefixes = list(file.lookups), _import_prefixes(imports)
    imported = filter(None, [file.index.canonical(prefix, file.root) for prefix in prefixes])
    classes = _with_supertypes(used.union([cls for cls, _ in lookups], _declared(file), imported))
    whole = _with_supertypes([cls for cls, name in lookups if name == EVERY_METHOD])
    names, file.sought = file.sought, set()  # last, since finding supertypes adds to them
    names.update([name for _, name in lookups], [each.rpartition(".")[2] for each in prefixes])
    if any(written.startswith(MODULE) for written in imports):
        names.add(ANY_MODULE)
    return Dependencies(" ".join(names), classes, whole)


def _declared(file: FileScope) -> Iterator[Class]:
    """Its own classes, and those of their fields, which no code names if they are generated."""
    for cls in classes_in(file):
        yield cls
        yield from [cls.scope.erasure(field.type) for field in cls.declaration.fields]


def _import_prefixes(imports: Iterable[str]) -> set[str]:
    """The packages and classes that it imports from, and those around them."""
    found = set()
    for written in imports:
        prefix = written.rpartition(" ")[2]
        while (prefix := prefix.rpartition(".")[0]) and prefix not in found:
            found.add(prefix)
    return found


def _with_supertypes(classes: Iterable[Class]) -> str:
    found = set[Class]().union(*[cls.lineage for cls in classes])  # which reuses their hashes
    return " ".join({cls.qualified for cls in found if cls.source in (PROJECT, LOCAL)})
