"""Read the facts of a source, for the first time or again.

A reading has a watchlist of all that it rests on. While nothing on that has changed, the reading
holds, be it from this process or from the cache, and no folder is listed and no file opened.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from fcamine import facts as formats
from fcamine import java
from fcamine.errors import Setting, UsageError
from fcamine.facts.design import Design, design_after, design_of
from fcamine.facts.members import MemberTable
from fcamine.facts.model import Coverage, Descriptor, Fact, Facts, Type
from fcamine.sources.model import Sources
from fcamine.sources.watchlist import Watchlist, is_unchanged, watch, watching

if TYPE_CHECKING:
    from fcamine.java.extract import Entries
    from fcamine.project.model import Source
    from fcamine.project.source_files import SourceFiles
    from fcamine.runtime.work import Work


class Reading(Struct, eq=False):
    """The facts of some files, with no class hidden."""

    files: SourceFiles
    facts: Facts
    design: Design | None = None
    """None if no earlier version is known, and no result is to be filed under it yet."""
    watchlist: Watchlist | None = None
    """None if git decides which files there are."""
    entries: Entries = {}
    """The extractor's state, unless the cache has it."""

    def must_load_entries(self) -> bool:
        """Whether `read_again` would, which takes as much memory again as the facts."""
        return not (self.entries or self.watchlist is None or is_unchanged(self.watchlist))


class _Stored(Struct, array_like=True):
    """A reading in the cache. Its facts are stored apart, since many edits leave them alone."""

    watchlist: Watchlist
    sources: Sources
    coverage: Coverage | None
    design: Design


class _StoredFacts(Struct, array_like=True):
    digest: bytes
    types: dict[str, Type]
    relations: tuple[Fact, ...]
    members: dict[str, bytes]
    descriptors: tuple[Descriptor, ...]


def read(files: SourceFiles, work: Work, shared: Entries | None = None) -> Reading:
    """`shared` is as for `java.extract.facts_of`."""
    source, cache = files.source, files.cache
    if source.revision:
        return Reading(files, _extract(files, work, shared))
    if shared is not None:
        return replace(_watched(files, work, shared), entries={})
    if not cache.folder or _is_of_facts(source):
        return _watched(files, work, {})
    stored = _from_cache(files)
    if stored and stored.watchlist and is_unchanged(stored.watchlist):
        return stored
    reading = _watched(files, work, None)
    _follow(stored, reading)
    _store(reading, stored)
    return reading


def read_again(earlier: Reading, work: Work) -> Reading:
    """The same object if it still holds. Its facts are not stored, which would take longest."""
    source, files = earlier.files.source, earlier.files.anew()
    if source.revision and source.revision.commit:
        return earlier
    if earlier.watchlist and is_unchanged(earlier.watchlist):
        if earlier.files.is_listing_current():
            return earlier
        return replace(earlier, files=files.having(earlier.files.sources))
    reading = _watched(files, work, dict(earlier.entries), earlier.files.sources)
    earlier.design = earlier.design or design_of(earlier.facts)
    _follow(earlier, reading)
    if (reading.design, reading.facts.coverage) != (earlier.design, earlier.facts.coverage):
        return reading
    if files.sources != earlier.files.sources or not earlier.files.is_listing_current():
        return replace(reading, facts=earlier.facts)
    # As after a build, which has only touched folders.
    earlier.watchlist, earlier.entries = reading.watchlist, reading.entries
    return earlier


def is_tsv(path: Path) -> bool:
    return path.suffix.lower() == ".tsv"


def is_facts_file(path: Path) -> bool:
    return path.suffix.lower() in (".tsv", ".json") and not path.is_dir()


def _is_of_facts(source: Source) -> bool:
    return source.revision is None and any(map(is_facts_file, source.paths))


def _watched(
    files: SourceFiles, work: Work, entries: Entries | None, earlier: Sources | None = None
) -> Reading:
    with watching() as watchlist:
        for path in files.source.paths:
            watch(path.absolute())
        if _is_of_facts(files.source):
            facts = _read_facts_file(files.source)
        else:
            facts = _extract(files, work, entries, earlier)
    return Reading(files, facts, None, None if files.source.revision else watchlist, entries or {})


def _extract(
    files: SourceFiles, work: Work, entries: Entries | None, earlier: Sources | None = None
) -> Facts:
    if (found := files.find()).files:
        encoding = files.source.encoding
        return java.extract.facts_of(found, encoding, files.cache, work, entries, earlier=earlier)
    coverage = Coverage(
        0,
        skipped=found.skipped,
        left_out=found.left_out,
        unread=found.unread,
        unread_share=found.unread_share,
    )
    return Facts({}, (), MemberTable({}), coverage)


def _follow(earlier: Reading | None, reading: Reading) -> None:
    if earlier and earlier.design and not _is_of_facts(reading.files.source):
        reading.design = design_after(earlier.design, earlier.facts, reading.facts)
    else:
        reading.design = design_of(reading.facts)


def _key(source: Source) -> object:
    paths = [str(path.absolute()) for path in source.paths]
    spelling = source.paths if source.exclude else ()  # a glob may start with a path
    return paths, spelling, replace(source, paths=(), hidden=())


def _from_cache(files: SourceFiles) -> Reading | None:
    key = _key(files.source)
    stored = files.cache.get(("reading", key), _Stored)
    kept = stored and files.cache.get(("facts", key), _StoredFacts)
    if not (stored and kept and kept.digest == stored.design.with_lines):
        return None
    members = MemberTable(kept.members)
    facts = Facts(
        kept.types, kept.relations, members, stored.coverage, descriptors=kept.descriptors
    )
    return Reading(files.having(stored.sources), facts, stored.design, stored.watchlist)


def _store(reading: Reading, earlier: Reading | None) -> None:
    files, facts, design = reading.files, reading.facts, reading.design
    if not (design and reading.watchlist and facts.members and files.sources.files):
        return
    key = _key(files.source)
    if not earlier or earlier.design != design:
        contents = dict(facts.types), facts.relations, dict(facts.members.packed), facts.descriptors
        files.cache.put(("facts", key), _StoredFacts(design.with_lines, *contents))
    stored = _Stored(reading.watchlist, files.sources, facts.coverage, design)
    files.cache.put(("reading", key), stored)


def _read_facts_file(source: Source) -> Facts:
    stored = [path for path in source.paths if is_facts_file(path)]
    if len(source.paths) > 1:
        raise UsageError(f"{stored[0]} is a facts file, which cannot be read with other sources")
    if source.exclude:
        raise UsageError(
            Setting("exclude"), " picks source files; with a facts file, use ", Setting("hide")
        )
    read = formats.tsv.read_tsv if is_tsv(stored[0]) else formats.document.read_json
    return read(stored[0], source.encoding)
