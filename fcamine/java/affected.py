"""Tell which unchanged files may resolve differently because others have changed.

Each file has recorded the names that it has looked up, and the classes that it has met. It
is affected if a top-level type with one of those names comes or goes, if one of those classes has
another header, or if one of them has other members with one of those names.

Headers and members are compared with their types resolved and their constants folded, in the old
project and in the new one. They also count as changed if they mention a class whose header has. So
the declarations of an affected file can change though its text does not, and affect further files
in turn.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from fcamine.java.dependencies import ANY_MODULE
from fcamine.java.results import Dependencies
from fcamine.java.signatures import HEADER, TOP_LEVEL, Key, Signature, signatures
from fcamine.java.symbols.holders import holder_table
from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.scopes import open_index
from fcamine.java.symbols.types import EVERY_METHOD
from fcamine.java.syntax.declarations import PackedUnit


def affected_files(
    unchanged: Mapping[str, Dependencies],
    before: Mapping[str, PackedUnit],
    after: Mapping[str, PackedUnit],
) -> set[str]:
    """The paths of those unchanged files whose code may now resolve differently."""
    paths = [path for path in {**before, **after} if before.get(path) != after.get(path)]
    if not paths or not unchanged:
        return set()
    comparison, unaffected = _Comparison(before, after), dict(unchanged)
    while paths and unaffected:
        keys = comparison.changed_in(paths)
        if not keys.isdisjoint(comparison.library_headers):
            return set(unchanged)
        changes = _Changes(keys)
        paths = [path for path, needed in unaffected.items() if changes.affect(needed)]
        for path in paths:
            del unaffected[path]
    return unchanged.keys() - unaffected.keys()


class _Version:
    def __init__(self, listings: Mapping[str, PackedUnit], jdk: JdkTable) -> None:
        self.listings = listings
        self.index = open_index(list(listings.values()), jdk)


class _Comparison:
    """The declarations of the two versions, compared as far as a change has spread."""

    def __init__(self, before: Mapping[str, PackedUnit], after: Mapping[str, PackedUnit]) -> None:
        self._jdk = JdkTable.load()
        self._old, self._new = _Version(before, self._jdk), _Version(after, self._jdk)
        self.library_headers: set[Key] = set()
        """Of the classes in a package of the JDK or of a holder, which any file may depend on."""
        self._changed: set[Key] = set()
        self._mentioning: dict[Key, list[Key]] = defaultdict(list)
        """For a class's header, the declarations so far that change if it does."""

    def changed_in(self, paths: Iterable[str]) -> set[Key]:
        """What is newly found to differ, once these files are compared too."""
        pending, found = [key for path in paths for key in self._differing(path)], set()
        while pending:
            if (key := pending.pop()) not in self._changed:
                self._changed.add(key)
                found.add(key)
                pending += self._mentioning.pop(key, ())
        return found

    def _differing(self, path: str) -> Iterable[Key]:
        old, new = self._signatures(self._old, path), self._signatures(self._new, path)
        yield from old.keys() - new.keys()
        for key, declared in new.items():
            headers = {Key(name, HEADER) for each in declared for name, _, _ in each.classes}
            if declared != old.get(key) or not self._changed.isdisjoint(headers):
                yield key
            else:
                for header in headers:
                    self._mentioning[header].append(key)

    def _signatures(self, version: _Version, path: str) -> dict[Key, list[Signature]]:
        listing = version.listings.get(path)
        if listing is None:
            return {}
        found = signatures(version.index.file(listing))
        if self._jdk.has_package(listing.package) or holder_table().has_package(listing.package):
            self.library_headers.update(key for key in found if key.name == HEADER)
        if listing.module:
            found[Key(TOP_LEVEL, ANY_MODULE)] = [Signature((listing.root, listing.module))]
        return found


class _Changes:
    """Changed declarations, arranged to be checked against many files."""

    def __init__(self, keys: Iterable[Key]) -> None:
        self._names: dict[str, set[str]] = defaultdict(set)
        for key in keys:
            self._names[key.owner].add(key.name)
        self._top_level = self._names.pop(TOP_LEVEL, set())

    def affect(self, needed: Dependencies) -> bool:
        names = set(self._top_level)
        for owner in self._names.keys() & needed.classes.split():
            names |= self._names[owner]
        if HEADER in names:
            return True
        whole = self._names.keys() & needed.whole_classes.split()
        if any(EVERY_METHOD in self._names[owner] for owner in whole):
            return True
        names.discard(EVERY_METHOD)
        return bool(names) and not names.isdisjoint(needed.names.split())
