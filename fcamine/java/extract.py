"""From Java source to facts, reading again only the files that a change can affect."""

from collections.abc import Sequence
from pathlib import Path

from fcamine import java
from fcamine.facts.model import Facts
from fcamine.java.assembly import assemble
from fcamine.java.results import Entry
from fcamine.runtime.cache import NO_CACHE, Cache
from fcamine.runtime.work import DEFAULT_WORK, Work
from fcamine.sources.digests import UNREADABLE, current_digest
from fcamine.sources.finding import find_sources
from fcamine.sources.model import Sources
from fcamine.sources.watchlist import mark_stale

Entries = dict[str, Entry]
"""What each file of one version of a project contributes, by path."""


def extract(
    paths: Sequence[Path],
    *,
    tests: bool = False,
    samples: bool = False,
    exclude: Sequence[str] = (),
    encoding: str | None = None,
    cache: Cache = NO_CACHE,
    work: Work = DEFAULT_WORK,
) -> Facts:
    """The facts of the Java source in some folders, files and archives.

    Raises InputError if a path cannot be used or no file can be read, and LimitError for an
    archive that is too large. Any other trouble with a file is noted in the facts' coverage.
    """
    sources = find_sources(paths, tests=tests, samples=samples, exclude=exclude, cache=cache)
    return facts_of(sources, encoding, cache, work)


def facts_of(
    sources: Sources,
    encoding: str | None,
    cache: Cache,
    work: Work,
    shared: Entries | None = None,
    *,
    earlier: Sources | None = None,
) -> Facts:
    """The facts of the files that `find_sources` chose.

    To read two versions of a project, pass one `shared` dictionary both times. It carries the
    first one's entries over to the second, with or without a cache. To refresh a project, also pass
    its `earlier` sources: then the cache is not written, and is read only if `shared` is empty.
    """
    stored = _StoredEntries(cache, sources, encoding)
    own = stored.get(sources.commit) if not (earlier and shared) else {}
    untouched = set(earlier.files if earlier and shared else ())
    previous = own or shared or stored.of_another_version()
    entries = {
        file.path: entry
        for file in sources.files
        if (entry := previous.get(file.path))
        and ((entry.listing and file in untouched) or entry.digest == current_digest(file))
    }
    is_current = len(entries) == len(previous) == len(sources.files)
    if not is_current:
        entries = java.update.update(sources.files, entries, previous, encoding, work)
    if not earlier and not (own and is_current):
        stored.put(entries)
    if any(entry.digest == UNREADABLE for entry in entries.values()):
        mark_stale()
    if shared is not None:
        shared.clear()
        shared.update(entries)
    return assemble(entries, sources)


class _StoredEntries:
    """The cache's entries for some paths: as they are on disk, and at each commit that was read."""

    def __init__(self, cache: Cache, sources: Sources, encoding: str | None) -> None:
        self._cache = cache
        self._commit = sources.commit
        self._key = sources.places, sources.wanted, encoding

    def get(self, commit: str) -> Entries:
        return self._cache.get(("extraction", self._key, commit), Entries) or {}

    def of_another_version(self) -> Entries:
        """Those of the version that was read last, which is usually the most similar."""
        commit = self._cache.get(("last version", self._key), str)
        return {} if commit is None else self.get(commit)

    def put(self, entries: Entries) -> None:
        self._cache.put(("extraction", self._key, self._commit), entries)
        self._cache.put(("last version", self._key), self._commit)
