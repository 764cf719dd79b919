"""The files behind a project: those that were read, and those that were not."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from fcamine import sources as steps
from fcamine.errors import FcamineError, Setting
from fcamine.project.model import Source
from fcamine.runtime.cache import NO_CACHE, Cache
from fcamine.runtime.files import decode
from fcamine.sources.files import SourceFile, read_source
from fcamine.sources.model import Sources
from fcamine.sources.watchlist import Watchlist, is_unchanged, watching


class SourceFiles:
    """Lists a project's files once. A project that was read from a facts file has none."""

    def __init__(self, source: Source, cache: Cache = NO_CACHE, may_be_empty: bool = False) -> None:
        self.source, self.cache, self._may_be_empty = source, cache, may_be_empty
        self._places = tuple(path.absolute() for path in source.paths)
        self._sources: Sources | None = None
        self._listed_watchlist = Watchlist()

    def anew(self) -> SourceFiles:
        """The same files, yet to be listed, even if the process has changed its folder."""
        source = self.source
        if self.has_moved:
            source = replace(source, paths=self._places, exclude=self.sources.wanted.exclude)
        return SourceFiles(source, self.cache, self._may_be_empty)

    @property
    def has_moved(self) -> bool:
        return self._places != tuple(path.absolute() for path in self.source.paths)

    def having(self, sources: Sources) -> SourceFiles:
        """These files, which an earlier `find` is known to be still right about."""
        self._sources = sources
        return self

    def is_listing_current(self) -> bool:
        """Whether the files that only `listing` has looked at are as they were then."""
        return is_unchanged(self._listed_watchlist)

    def find(self) -> Sources:
        """What is there now. Raises what `find_sources` does."""
        source = self.source
        self._sources = steps.finding.find_sources(
            source.paths,
            tests=source.tests,
            samples=source.samples,
            exclude=source.exclude,
            revision=source.revision,
            cache=self.cache,
            may_be_empty=self._may_be_empty,
            copies=source.copies,
        )
        return self._sources

    @property
    def sources(self) -> Sources:
        """What was there when the project was loaded."""
        try:
            return self._sources or self.find()
        except FcamineError:
            self._sources = Sources(())
            return self._sources

    def left_out(self, *reasons: str) -> list[SourceFile]:
        """The Java files that were left out for any of these reasons of `sources.reasons`."""
        return [file for each in reasons for file in self.sources.left_out_files.get(each, ())]

    def listing(self) -> tuple[SourceFile, ...]:
        """All files that people wrote, in any language, with the tests and samples."""
        return self._listing

    def whereabouts(self, name: str) -> list[str | Setting]:
        """The parts of a message on where a class is that was not read, or nothing."""
        return steps.whereabouts.whereabouts(self.sources, name)

    def text(self, path: str) -> str | None:
        try:
            file = self._file(path)
            return decode(read_source(file), self.source.encoding) if file else None
        except FcamineError:
            return None

    def path(self, path: str) -> Path | None:
        file, revision = self._file(path), self.source.revision
        if file and revision and not revision.commit:  # the working tree, which may be sparse
            return place if (place := revision.folder / path).is_file() else None
        return Path(os.fsdecode(file.location)) if file and not file.entry else None

    def _file(self, path: str) -> SourceFile | None:
        return self._read.get(path) or self._listed.get(path)

    @cached_property
    def _listing(self) -> tuple[SourceFile, ...]:
        sources = self.sources
        with watching() as watchlist:
            listing = steps.beside.accompanying(sources)
        self._listed_watchlist = watchlist
        return listing

    @cached_property
    def _read(self) -> dict[str, SourceFile]:
        return {file.path: file for file in self.sources.files}

    @cached_property
    def _listed(self) -> dict[str, SourceFile]:
        return {file.path: file for file in self._listing}
