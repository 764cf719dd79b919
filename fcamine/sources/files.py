"""A file on disk, in an archive or in a git commit, and how to read it in place."""

import os
import stat
import zlib
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from io import FileIO
from zipfile import BadZipFile, ZipFile

from msgspec import Struct, msgpack

from fcamine import sources as steps
from fcamine.errors import InputError
from fcamine.facts.model import Note
from fcamine.sources.layout import upward
from fcamine.sources.lombok_config import Settings
from fcamine.sources.stamps import Stamp, stamp_of, times_of
from fcamine.sources.watchlist import watch

MAX_FILE_BYTES = 16 << 20
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
JAVA = "Java"

_OTHER_LANGUAGES = {"kt": "Kotlin", "scala": "Scala", "groovy": "Groovy"}


class SourceFile(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A file that `read_source` can read."""

    path: str
    """For display: relative to SRC, with `/`, and unique."""
    size: int
    stamp: Stamp
    """Changes when the content does. Empty for a file on disk that has not been `measured`."""
    location: bytes
    """The real path of the file, its archive or its repository, which need not be valid text."""
    entry: str = ""
    """Its name in the archive or the repository."""
    blob: str = ""
    """Git's id of its content, if it is in a repository."""
    lombok: Settings = ()
    """What the `lombok.config` files say for its folder."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0]


def read_source(file: SourceFile) -> bytes:
    """The content of a file, or InputError with the bare cause. Safe in threads and processes."""
    if file.blob:
        return steps.git_process.read_blob(file.location, file.blob)
    try:
        if not file.entry:
            with FileIO(file.location) as whole:  # in a third of the time that pathlib takes
                return whole.readall()
        with open_archive(file.location).open(file.entry) as stream:
            return stream.read(file.size + 1)  # bounded, in case the declared size is a lie
    except OSError as error:
        raise InputError(unreadable(error)) from error
    except (*ZIP_ERRORS, KeyError) as error:
        raise InputError(f"damaged archive entry: {error}") from error


def read_ascii(file: SourceFile) -> bytes:
    """A file's bytes, to search for ASCII words in any encoding. Empty if it cannot be read."""
    try:
        # Without its zero bytes, the ASCII in UTF-16 reads as it does in every other encoding.
        return read_source(file).replace(b"\0", b"")
    except InputError:
        return b""


def measured(file: SourceFile) -> SourceFile | Note:
    """The file with its size and stamp, or why it cannot be read."""
    return file if file.stamp else disk_file(file.location, file.path)


def readable(files: Iterable[SourceFile]) -> list[SourceFile]:
    """Those that can be read, each with its size and stamp."""
    return [file for file in map(measured, files) if isinstance(file, SourceFile)]


def folders_of(files: Iterable[SourceFile]) -> set[str]:
    """The folders that hold any of the files, at any depth."""
    return {each for folder in {file.folder for file in files} for each in upward(folder)}


def disk_file(location: bytes, shown: str) -> SourceFile | Note:
    try:
        status = os.stat(location)  # noqa: PTH116
    except OSError as error:
        watch(location, (error.errno or 0,))
        return Note(shown, unreadable(error))
    watch(location, stamp := stamp_of(location, status))
    if not stat.S_ISREG(status.st_mode):
        return Note(shown, "not a regular file")
    if status.st_size > MAX_FILE_BYTES:
        return too_large(shown)
    return SourceFile(shown, status.st_size, stamp, location)


def stamps_digest(files: Iterable[SourceFile], *more: str | None) -> bytes:
    """A cache key that changes when any of some `measured` files does."""
    return sha256(msgpack.encode([more, [(file.path, file.stamp) for file in files]])).digest()


def open_archive(location: bytes, *, anew: bool = False) -> ZipFile:
    if anew:  # on some file systems, an edited archive has the same times
        _open_archive.cache_clear()
    return _open_archive(location, times_of(os.stat(location)), os.getpid())  # noqa: PTH116


def printable(path: str) -> str:
    """A path with the bytes that are not UTF-8 written as escapes."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def is_java(name: str) -> bool:
    """`._A.java` is not Java, but what macOS knows about `A.java`."""
    return name.lower().endswith(".java") and not name.startswith("._")


def language_of(name: str) -> str:
    """The JVM language of a file, or nothing. Build scripts and other scripts have none.

    >>> language_of("A.java"), language_of("A.kt"), language_of("build.gradle.kts")
    ('Java', 'Kotlin', '')
    """
    _, dot, suffix = name.rpartition(".")
    return JAVA if is_java(name) else _OTHER_LANGUAGES.get(suffix, "") if dot else ""


def too_large(shown: str) -> Note:
    return Note(shown, f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def unreadable(error: OSError) -> str:
    return f"unreadable: {error.strerror or error}"


@lru_cache(maxsize=8)
def _open_archive(location: bytes, stamp: Stamp, process: int) -> ZipFile:
    """Kept open by stamp, and by process because a fork shares its parent's file position."""
    return ZipFile(os.fsdecode(location))
