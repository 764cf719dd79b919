"""Bring a project's entries up to date: first the declarations, then the code."""

from collections.abc import Sequence

from fcamine.java.affected import affected_files
from fcamine.java.pool import WorkerPool
from fcamine.java.reader import deep_recursion
from fcamine.java.results import Entry
from fcamine.runtime.work import Work
from fcamine.sources.files import SourceFile


def update(
    files: Sequence[SourceFile],
    unchanged: dict[str, Entry],
    previous: dict[str, Entry],
    encoding: str | None,
    work: Work,
) -> dict[str, Entry]:
    """The entries of all the files, in their order."""
    with deep_recursion(), WorkerPool(encoding, work) as pool:
        entries = unchanged | pool.declare([file for file in files if file.path not in unchanged])
        listings = {file.path: each for file in files if (each := entries[file.path].listing)}
        before = {path: entry.listing for path, entry in previous.items() if entry.listing}
        usable = [file for file in files if file.path in listings]
        kept = {path: entry.dependencies for path, entry in unchanged.items() if entry.listing}
        affected = affected_files(kept, before, listings)
        stale = [file for file in usable if file.path in affected or file.path not in unchanged]
        entries |= pool.resolve(stale, list(listings.values()))
    return {file.path: entries[file.path] for file in files}
