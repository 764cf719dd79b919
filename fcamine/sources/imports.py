"""Count what some files import, without parsing them."""

from collections import Counter
from collections.abc import Collection, Iterable

from fcamine.sources.contents import imported_names
from fcamine.sources.files import SourceFile, read_ascii


def importers(files: Iterable[SourceFile], types: Collection[str]) -> Counter[str]:
    """For each of the top-level `types`, how many files import it or something inside it."""
    owners: dict[bytes, str] = {}
    counts: Counter[str] = Counter()
    for file in files:
        names = imported_names(read_ascii(file))
        owners.update((name, _owner(name, types)) for name in names if name not in owners)
        counts.update({owners[name] for name in names} - {""})
    return counts


def _owner(imported: bytes, types: Collection[str]) -> str:
    name = imported.decode(errors="replace")
    while name and name not in types:
        name = name.rpartition(".")[0]
    return name
