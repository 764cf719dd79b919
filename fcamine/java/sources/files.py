"""List the Java files in a folder or an archive, and read them in place."""

import os
import stat
import zlib
from collections import deque
from functools import lru_cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import Struct

from fcamine.errors import InputError, LimitError
from fcamine.facts.model import Note
from fcamine.java.sources.layout import OUTPUT

MAX_FILE_BYTES = 16 << 20
MAX_ARCHIVE_BYTES = 2 << 30
"""For the Java in one archive, unpacked."""
MAX_EXPANSION = 100
"""Real source packs to about a fifth. Archives that hold little are not held to this."""

_NEVER_SOURCE = {".git", ".hg", ".svn", "__MACOSX", "__pycache__"}
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class SourceFile(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A Java file, on disk or in an archive."""

    path: str
    """For display: relative to SRC, with `/`, and unique."""
    size: int
    stamp: tuple[int, ...]
    """Changes when the content does."""
    location: bytes
    """The real path of the file or its archive; bytes, because it need not be valid text."""
    entry: str = ""
    """Its name in the archive."""


class Sources(Struct, frozen=True):
    """The files to read, and an account of all the others."""

    files: tuple[SourceFile, ...]
    skipped: tuple[Note, ...] = ()
    """Files and folders that cannot be used."""
    left_out: tuple[Note, ...] = ()
    """Source that is not wanted, by root or glob. `files` is 0 for a folder not entered."""


def read_source(file: SourceFile) -> bytes:
    """The content of a file, or InputError with the bare cause. Safe in threads and processes."""
    try:
        if not file.entry:
            return Path(os.fsdecode(file.location)).read_bytes()
        status = os.stat(file.location)  # noqa: PTH116
        with _open_archive(file.location, _stamp(status), os.getpid()).open(file.entry) as stream:
            return stream.read(file.size + 1)  # bounded, in case the declared size is a lie
    except OSError as error:
        raise InputError(_unreadable(error)) from error
    except (*_ZIP_ERRORS, KeyError) as error:
        raise InputError(f"damaged archive entry: {error}") from error


def printable(path: str) -> str:
    """A path with the bytes that are not UTF-8 written as escapes."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def is_java(name: str) -> bool:
    """`._A.java` is not Java, but what macOS knows about `A.java`."""
    return name.lower().endswith(".java") and not name.startswith("._")


def list_file(path: Path, shown: str) -> Sources:
    """One Java file."""
    found = _disk_file(os.path.realpath(path), shown)
    return Sources((found,)) if isinstance(found, SourceFile) else Sources((), (found,))


def list_folder(top: Path, prefix: str) -> Sources:
    """The Java files below a folder. Links come last, so that a file is listed where it lies."""
    walk = _Walk(os.path.realpath(top))
    walk.enter(walk.top, prefix)
    while walk.links:
        walk.follow(*walk.links.popleft())
    files = tuple(found for found in walk.found if isinstance(found, SourceFile))
    skipped = tuple(found for found in walk.found if isinstance(found, Note))
    return Sources(files, skipped, tuple(walk.left_out))


def list_archive(path: Path, prefix: str) -> Sources:
    """The Java files in a zip or jar. Raises LimitError for one that unpacks to too much."""
    location, status = os.fsencode(path.resolve()), path.stat()
    try:
        archive = _open_archive(location, _stamp(status), os.getpid())
    except _ZIP_ERRORS as error:
        raise InputError(f"{path} is not a folder, a .java file or an intact zip or jar") from error
    files, skipped = [], []
    for entry, info in archive.NameToInfo.items():
        name = entry.replace("\\", "/").removeprefix("./").lstrip("/")
        if not is_java(name.rpartition("/")[2]):
            continue
        if info.file_size > MAX_FILE_BYTES:
            skipped.append(_too_large(prefix + name))
        elif info.flag_bits & 1:
            skipped.append(Note(prefix + name, "encrypted"))
        elif info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without bound
            skipped.append(Note(prefix + name, "packed with a method other than deflate"))
        else:
            stamp = (info.file_size, info.CRC)
            files.append(SourceFile(prefix + name, info.file_size, stamp, location, entry))
    _check_expansion(path, status.st_size, sum(file.size for file in files))
    return Sources(tuple(files), tuple(skipped))


class _Walk:
    """The state of one walk. Paths are plain strings, because pathlib would triple its time."""

    def __init__(self, top: str) -> None:
        self.top = top
        self.found: list[SourceFile | Note] = []
        self.left_out: list[Note] = []
        self.links: deque[tuple[str, str]] = deque()
        self._entered: set[str] = set()

    def enter(self, folder: str, prefix: str) -> None:
        pending = [(folder, prefix)]
        while pending:
            folder, prefix = pending.pop()
            if folder not in self._entered:
                self._entered.add(folder)
                try:
                    pending += self._scan(folder, prefix)
                except OSError as error:
                    self.found.append(Note(prefix.rstrip("/") or ".", _unreadable(error)))

    def follow(self, link: str, shown: str) -> None:
        target, name = os.path.realpath(link), shown.rpartition("/")[2]
        if not os.path.isdir(target):  # noqa: PTH112
            if is_java(name):
                self.found.append(_disk_file(target, shown))
        elif name.startswith("bazel-"):
            self.left_out.append(Note(shown, OUTPUT, files=0))
        elif not Path(self.top).is_relative_to(target):  # else a loop, through all that is above
            self.enter(target, shown + "/")

    def _scan(self, folder: str, prefix: str) -> list[tuple[str, str]]:
        """Record a folder's files and links, and return its subfolders."""
        subfolders = []
        with os.scandir(folder) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                name = printable(entry.name)
                if name in _NEVER_SOURCE:
                    continue
                if name == "node_modules":
                    self.left_out.append(Note(prefix + name, "dependencies", files=0))
                elif entry.is_symlink():
                    self.links.append((entry.path, prefix + name))
                elif entry.is_dir():
                    subfolders.append((entry.path, f"{prefix}{name}/"))
                elif is_java(name):
                    self.found.append(_disk_file(entry.path, prefix + name))
        return subfolders


def _disk_file(path: str, shown: str) -> SourceFile | Note:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError as error:
        return Note(shown, _unreadable(error))
    if not stat.S_ISREG(status.st_mode):
        return Note(shown, "not a regular file")
    if status.st_size > MAX_FILE_BYTES:
        return _too_large(shown)
    return SourceFile(shown, status.st_size, _stamp(status), os.fsencode(path))


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    # The change time also catches an edit that keeps the size and restores the modification time.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


@lru_cache(maxsize=8)
def _open_archive(location: bytes, stamp: tuple[int, ...], process: int) -> ZipFile:
    """Kept open by stamp, and by process because a fork shares its parent's file position."""
    return ZipFile(os.fsdecode(location))


def _check_expansion(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > min(MAX_ARCHIVE_BYTES, max(MAX_EXPANSION * packed, MAX_FILE_BYTES)):
        raise LimitError(
            f"{path} unpacks to {unpacked >> 20:,} MiB of Java; the limit is "
            f"{MAX_ARCHIVE_BYTES >> 30} GiB, and {MAX_EXPANSION} times the size of the archive"
        )


def _too_large(shown: str) -> Note:
    return Note(shown, f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def _unreadable(error: OSError) -> str:
    return f"unreadable: {error.strerror or error}"
