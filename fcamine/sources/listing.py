"""List the files of a folder or an archive, without opening any source."""

import os
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo

from msgspec import Struct

from fcamine.errors import InputError, LimitError
from fcamine.facts.model import Note
from fcamine.sources.files import (
    MAX_FILE_BYTES,
    ZIP_ERRORS,
    SourceFile,
    disk_file,
    is_java,
    language_of,
    open_archive,
    printable,
    too_large,
    unreadable,
)
from fcamine.sources.reasons import DEPENDENCIES, OUTPUT, WORKTREE
from fcamine.sources.watchlist import mark_stale, watch
from fcamine.sources.worktrees import is_nested_worktree

MAX_ARCHIVE_BYTES = 2 << 30
"""For the source in one archive, unpacked."""
MAX_EXPANSION = 100
"""Real source packs to about a fifth. An archive that unpacks to little may exceed this."""

_NEVER_SOURCE = {".git", ".hg", ".svn", "__MACOSX", "__pycache__"}
_NODE_MODULES = "node_modules"
_MARKS_OF_BUILD_LOGIC = {
    "build.sbt": "project/",
    "gradle/wrapper/gradle-wrapper.properties": "gradle/",
}


class FileTree(Struct):
    """All that one SRC holds."""

    prefix: str
    """What goes before each path in it: nothing, or its place among several SRCs."""
    above: tuple[str, ...]
    """The names of the folders that lead to it, and its own."""
    folder: Path | None = None
    """The folder on disk that it is, or that its one Java file is in."""
    code: list[SourceFile] = []
    """The files in Java and the other JVM languages."""
    others: list[SourceFile] = []
    """The rest, except compiled classes. Those on disk have not been measured."""
    skipped: list[Note] = []
    """Java files and folders that cannot be used."""
    not_entered: list[Note] = []

    def add(self, found: SourceFile | Note) -> None:
        name = found.path.rpartition("/")[2]
        if isinstance(found, Note):
            if is_java(name):
                self.skipped.append(found)
        elif language_of(name):
            self.code.append(found)
        else:
            self.others.append(found)

    def build_logic(self) -> tuple[str, ...]:
        """The folders in which sbt and Gradle keep the build's own code, each with a final `/`."""
        return tuple(
            file.path.removesuffix(mark) + folder
            for mark, folder in _MARKS_OF_BUILD_LOGIC.items()
            for file in self.others
            if file.path.endswith(mark) and f"/{file.path}".endswith(f"/{mark}")
        )


def list_path(path: Path, prefix: str) -> FileTree:
    """A folder, a Java file or an archive. Raises InputError for a path that is none of them."""
    try:
        path.stat()
        tree = FileTree(prefix, path.resolve().parts)
        if path.is_dir():
            tree.folder = path.resolve()
            _Walk(os.path.realpath(path), tree).run()
        elif is_java(path.name):
            tree.folder = path.resolve().parent
            tree.add(disk_file(bytes(path.resolve()), prefix.rstrip("/")))
        elif path.is_file():
            _list_archive(path, tree)
        else:
            raise InputError(f"{path} is not a folder or a regular file")
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    return tree


def add_flat(tree: FileTree, files: Iterable[SourceFile | Note]) -> None:
    """Add files that were listed by their whole paths, as a walk over folders would have."""
    not_entered = set()
    for found in files:
        names = found.path[len(tree.prefix) :].split("/")
        if _NODE_MODULES in names:
            not_entered.add(tree.prefix + "/".join(names[: names.index(_NODE_MODULES) + 1]))
        elif _NEVER_SOURCE.isdisjoint(names) and not _is_ignored(names[-1]):
            is_too_large = isinstance(found, SourceFile) and found.size > MAX_FILE_BYTES
            tree.add(too_large(found.path) if is_too_large else found)
    tree.not_entered += [Note(folder, DEPENDENCIES, files=0) for folder in sorted(not_entered)]


def _is_ignored(name: str) -> bool:
    return not name or name.endswith(".class") or name.startswith("._")


def _list_archive(path: Path, tree: FileTree) -> None:
    location = bytes(path.resolve())
    try:
        entries = open_archive(location, anew=True).NameToInfo
    except ZIP_ERRORS as error:
        raise InputError(f"{path} is not a folder, a .java file or an intact zip or jar") from error
    add_flat(tree, (_archived(*each, location, tree.prefix) for each in entries.items()))
    unpacked = sum(file.size for file in tree.code)
    if unpacked > min(MAX_ARCHIVE_BYTES, max(MAX_EXPANSION * path.stat().st_size, MAX_FILE_BYTES)):
        raise LimitError(
            f"{path} unpacks to {unpacked >> 20:,} MiB of source; the limit is "
            f"{MAX_ARCHIVE_BYTES >> 30} GiB, and {MAX_EXPANSION} times the size of the archive"
        )


def _archived(entry: str, info: ZipInfo, location: bytes, prefix: str) -> SourceFile | Note:
    shown = prefix + entry.replace("\\", "/").removeprefix("./").lstrip("/")
    if info.flag_bits & 1:
        return Note(shown, "encrypted")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without bound
        return Note(shown, "packed with a method other than deflate")
    return SourceFile(shown, info.file_size, (info.file_size, info.CRC), location, entry)


class _Walk:
    """One walk over a folder. Paths are plain strings, because pathlib would triple its time."""

    def __init__(self, top: str, tree: FileTree) -> None:
        self._top = top
        self._tree = tree
        self._links: deque[tuple[str, str]] = deque()
        self._entered: set[str] = set()

    def run(self) -> None:
        """Links come last, so that a file is listed where it lies."""
        self._enter(self._top, self._tree.prefix)
        while self._links:
            self._follow(*self._links.popleft())

    def _enter(self, folder: str, prefix: str) -> None:
        pending = [(folder, prefix)]
        while pending:
            folder, prefix = pending.pop()
            if folder not in self._entered:
                self._entered.add(folder)
                try:
                    pending += self._scan(folder, prefix)
                except OSError as error:
                    if not isinstance(error, PermissionError):
                        mark_stale()
                    self._tree.skipped.append(Note(prefix.rstrip("/") or ".", unreadable(error)))

    def _follow(self, link: str, shown: str) -> None:
        watch(link)
        target, name = os.path.realpath(link), shown.rpartition("/")[2]
        if not os.path.isdir(target):  # noqa: PTH112
            self._record(target, shown, name)
        elif name.startswith("bazel-"):
            self._tree.not_entered.append(Note(shown, OUTPUT, files=0))
        elif not Path(self._top).is_relative_to(target):  # else a loop, through all that is above
            self._enter(target, shown + "/")

    def _scan(self, folder: str, prefix: str) -> list[tuple[str, str]]:
        """Record a folder's files and links, and return its subfolders."""
        watch(folder)
        with os.scandir(folder) as found:
            entries = {entry.name: entry for entry in found}
        if ".git" in entries and folder != self._top and is_nested_worktree(Path(folder)):
            self._tree.not_entered.append(Note(prefix.rstrip("/"), WORKTREE, files=0))
            return []
        subfolders = []
        for _, entry in sorted(entries.items()):
            name = printable(entry.name)
            if name in _NEVER_SOURCE:
                continue
            if name == _NODE_MODULES:
                self._tree.not_entered.append(Note(prefix + name, DEPENDENCIES, files=0))
            elif entry.is_symlink():
                self._links.append((entry.path, prefix + name))
            elif entry.is_dir():
                subfolders.append((entry.path, f"{prefix}{name}/"))
            else:
                self._record(entry.path, prefix + name, name)
        return subfolders

    def _record(self, path: str, shown: str, name: str) -> None:
        if _is_ignored(name):
            return
        if language_of(name):
            self._tree.add(disk_file(os.fsencode(path), shown))
        else:  # most runs never look at these, and there may be very many
            self._tree.others.append(SourceFile(shown, 0, (), os.fsencode(path)))
