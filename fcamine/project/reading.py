"""Read the facts of a source, for the first time or again."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from fcamine import java
from fcamine.errors import Setting, UsageError
from fcamine.facts.document import read_json
from fcamine.facts.members import MemberTable
from fcamine.facts.model import Coverage, Facts
from fcamine.facts.tsv import read_tsv

if TYPE_CHECKING:
    from fcamine.java.extract import Entries
    from fcamine.project.model import Source
    from fcamine.project.source_files import SourceFiles
    from fcamine.runtime.work import Work


def read_facts(files: SourceFiles, work: Work, shared: Entries | None = None) -> Facts:
    """The facts with no class hidden. `shared` is as for `java.extract.facts_of`."""
    source = files.source
    if source.revision is None and any(map(is_facts_file, source.paths)):
        return _read_facts_file(source)
    if (found := files.find()).files:
        return java.extract.facts_of(found, source.encoding, files.cache, work, shared)
    coverage = Coverage(
        0,
        skipped=found.skipped,
        left_out=found.left_out,
        unread=found.unread,
        unread_share=found.unread_share,
    )
    return Facts({}, (), MemberTable({}), coverage)


def is_tsv(path: Path) -> bool:
    return path.suffix.lower() == ".tsv"


def is_facts_file(path: Path) -> bool:
    return path.suffix.lower() in (".tsv", ".json") and not path.is_dir()


def _read_facts_file(source: Source) -> Facts:
    stored = [path for path in source.paths if is_facts_file(path)]
    if len(source.paths) > 1:
        raise UsageError(f"{stored[0]} is a facts file, which cannot be read with other sources")
    if source.exclude:
        raise UsageError(
            Setting("exclude"), " picks source files; with a facts file, use ", Setting("hide")
        )
    read = read_tsv if is_tsv(stored[0]) else read_json
    return read(stored[0], source.encoding)
