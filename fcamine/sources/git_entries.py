"""The files of one repository: those of a commit, or those that its next commit could hold."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fcamine.sources.git import blob_id
from fcamine.sources.git_process import git

FILE, FOLDER, LINK, SUBMODULE = b"100644", b"040000", b"120000", b"160000"

# Git does not promise the lines that `--debug` adds. A file without them is read from disk.
_INDEXED = re.compile(
    rb"(?P<tag>\w) (?P<mode>\d+) (?P<id>\w+) \d\t(?P<path>[^\0]+)\0"
    rb"(?:  ctime: (?P<ctime>.*)\n  mtime: (?P<mtime>.*)\n(?:  .*\n)*?  size: (?P<size>\d+))?"
)
_WATCHED = (b"H", b"M")
"""The other tags of `ls-files -v` mark the files that git does not look for on disk: those outside
a sparse checkout, and those set to `skip-worktree` or `assume-unchanged`."""
_NANOSECONDS = 10**9


class Entry(NamedTuple):
    """A file, a link or a submodule."""

    path: bytes
    mode: bytes
    id: str
    """Of its blob, or of a submodule's commit. Empty if it is what the disk has."""


def committed(repository: Path, commit: str) -> Iterator[Entry]:
    listing = git(repository, "ls-tree", "-r", "-z", "--full-tree", commit)
    for record in listing.split(b"\0")[:-1]:
        about, _, path = record.partition(b"\t")
        mode, _, id = about.split()
        yield Entry(path, mode, id.decode())


def tracked(top: Path) -> Iterator[Entry]:
    """What the index lists, with the edits made since. A submodule has its recorded commit.

    A file that git takes for unchanged is its blob, so that no conversion of line endings, no
    encoding and no filter sets it apart from a commit's. `git status` would say which those are,
    but it runs the repository's filters. So this makes git's own first test, by size and times.
    """
    if not (listing := git(top, "ls-files", "-z", "-v", "--stage", "--debug")):
        return
    index = top / os.fsdecode(git(top, "rev-parse", "--git-path", "index"))
    indexed_at, folder = index.stat().st_mtime_ns, os.fsencode(top)
    for record in _INDEXED.finditer(listing):
        entry = _entry(record)
        place = folder + b"/" + entry.path
        if record["tag"] not in _WATCHED:
            yield entry
        elif status := _status(place):
            if stat.S_ISDIR(status.st_mode):
                if entry.mode == SUBMODULE:
                    yield entry
            elif _is_as_indexed(record, status, indexed_at) or _stands_for_link(entry, place):
                yield entry
            else:
                yield _on_disk(entry.path, place)


def untracked(top: Path) -> Iterator[Entry]:
    """The new files that are not ignored. A repository among them counts as a submodule."""
    folder = os.fsencode(top)
    for path in git(top, "ls-files", "-z", "--others", "--exclude-standard").split(b"\0")[:-1]:
        if path.endswith(b"/"):
            yield Entry(path[:-1], SUBMODULE, "")
        else:
            yield _on_disk(path, folder + b"/" + path)


def indexed(top: Path) -> Iterator[tuple[Entry, bool]]:
    """Each entry as the index has it, and whether git looks for it on disk."""
    for record in _INDEXED.finditer(git(top, "ls-files", "-z", "-v", "--stage")):
        yield _entry(record), record["tag"] in _WATCHED


def missing_ids(repository: Path, commit: str) -> set[str]:
    """What a partial clone lacks of a commit or, with no commit, of its index."""
    start = [f"{commit}^{{tree}}"] if commit else ["--single-worktree", "--indexed-objects"]
    absent = git(repository, "rev-list", "--objects", "--missing=print", "--quiet", *start)
    return {line[1:].decode() for line in absent.split() if line.startswith(b"?")}


def _entry(record: re.Match[bytes]) -> Entry:
    return Entry(record["path"], record["mode"], record["id"].decode())


def _status(place: bytes) -> os.stat_result | None:
    try:
        return os.lstat(place)
    except OSError:
        return None


def _is_as_indexed(record: re.Match[bytes], status: os.stat_result, indexed_at: int) -> bool:
    """A file that is as young as the index may have been edited again within the clock's tick."""
    return status.st_mtime_ns < indexed_at and record.group("size", "mtime", "ctime") == (
        b"%d" % status.st_size,
        b"%d:%d" % divmod(status.st_mtime_ns, _NANOSECONDS),
        b"%d:%d" % divmod(status.st_ctime_ns, _NANOSECONDS),
    )


def _stands_for_link(entry: Entry, place: bytes) -> bool:
    """Where there are no links, as on Windows, git writes each as a file that holds its target."""
    if entry.mode != LINK:
        return False
    file = Path(os.fsdecode(place))
    return not file.is_symlink() and file.is_file() and blob_id(file.read_bytes()) == entry.id


def _on_disk(path: bytes, place: bytes) -> Entry:
    return Entry(path, LINK if os.path.islink(place) else FILE, "")  # noqa: PTH114
