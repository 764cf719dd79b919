"""List the files of a git revision as a checkout would show them, without making one.

The working tree is listed by the same rules, so that only what git calls a change sets it apart.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from fcamine.errors import InputError
from fcamine.sources.files import is_java
from fcamine.sources.git import Revision, object_id
from fcamine.sources.git_entries import (
    FOLDER,
    LINK,
    SUBMODULE,
    Entry,
    committed,
    indexed,
    missing_ids,
    tracked,
    untracked,
)
from fcamine.sources.git_process import GitFailed, git, read_blob
from fcamine.sources.git_submodules import Submodules
from fcamine.sources.reasons import DEPENDENCIES

_MISSING = "missing from the repository"
_MAX_LINKS = 40
"""In one path, as on Linux."""
_MAX_LINK_BYTES = 4096
_NO_NAMES = (b"", b".", b"..")


class Blob(Struct, frozen=True, gc=False):
    """A file of a revision."""

    path: str
    """Relative to the revision's folder, with `/`. Bytes that are not UTF-8 are escaped."""
    size: int
    id: str
    repository: bytes
    """What `read_blob` takes. A submodule has its own."""
    origin: str
    """Its path in the repository. All links to one file have the same."""
    problem: str = ""
    """Why it cannot be read."""
    on_disk: bytes = b""
    """Its real path, if it is new or edited. It then has no id and no size."""


def list_revision(revision: Revision) -> list[Blob]:
    """All files below the revision's folder, if it has that folder. Those behind links come last.

    Raises InputError if the repository lacks Java files that a sparse checkout does not leave out.
    """
    tree = _Tree(revision)
    blobs = _blobs(tree.below(tree.folder)) if tree.folder else []
    if lacking := [blob.id for blob in blobs if blob.problem == _MISSING and is_java(blob.path)]:
        unwanted = {entry.id for entry, is_watched in indexed(revision.top) if not is_watched}
        if not unwanted.issuperset(lacking):
            raise InputError(_incomplete(revision, f"{len(lacking):,} of the Java files"))
    return blobs


def list_above(revision: Revision) -> list[Blob]:
    """The files that lie directly in the folders above, by paths such as `../lombok.config`."""
    if revision.folder == revision.top:
        return []
    tree = _Tree(revision)
    return _blobs(tree.above(tree.folder)) if tree.folder else []


def has_folder(revision: Revision) -> bool:
    return _Tree(revision).folder is not None


class _Node(Struct, eq=False):
    """A folder, file or link."""

    path: bytes
    mode: bytes
    id: str
    repository: bytes
    parent: "_Node | None"
    children: dict[bytes, "_Node"] = {}
    problem: str = ""
    on_disk: bytes = b""


class _Tree:
    """The folders of a revision, and of those of its submodules that are checked out."""

    def __init__(self, revision: Revision) -> None:
        root = _Node(b"", FOLDER, "", b"", None)
        self._checkouts = {revision.top: root}
        """Each repository's folder in the revision, by where it is today."""
        try:
            self._fill(root, revision.top, revision.commit)
        except GitFailed as error:
            if revision.commit:
                raise InputError(_incomplete(revision, "the folders")) from error
            raise InputError(
                f"git cannot list the working tree ({error}); run `git status`, and try again"
            ) from error
        except OSError as error:
            raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
        self.folder = self._find(revision.folder)

    def below(self, top: _Node) -> Iterator[tuple[bytes, _Node]]:
        entered = set(_ancestors(top))  # a link to one of them is a loop
        folders, links = [(b"", top)], deque[tuple[bytes, _Node]]()
        while folders or links:
            if not folders:
                path, link = links.popleft()
                if (target := self._target(link)).mode != FOLDER:
                    yield path, target
                    continue
                folders.append((path + b"/", target))
            prefix, folder = folders.pop()
            if folder in entered:
                continue
            entered.add(folder)
            for name, node in sorted(folder.children.items()):
                if name == b"node_modules":  # as on disk, it is named, and entered only by a link
                    yield prefix + name, _unusable(node, DEPENDENCIES)
                elif node.mode == FOLDER:
                    folders.append((prefix + name + b"/", node))
                elif node.mode == LINK:
                    links.append((prefix + name, node))
                else:
                    yield prefix + name, node

    def above(self, bottom: _Node) -> Iterator[tuple[bytes, _Node]]:
        for height, folder in enumerate(_ancestors(bottom), start=1):
            for name, node in folder.children.items():
                if (target := self._target(node)).mode != FOLDER:
                    yield b"../" * height + name, target

    def _find(self, place: Path) -> _Node | None:
        """The node for a folder on disk, even in a submodule that has since been moved."""
        top = next(each for each in (place, *place.parents) if each in self._checkouts)
        found = self._resolve(self._checkouts[top], os.fsencode(place.relative_to(top).as_posix()))
        return found if found and found.mode == FOLDER else None

    def _fill(self, root: _Node, top: Path, commit: str, with_untracked: bool = True) -> None:
        """Add the files of one repository at a commit or, with none, in its working tree."""
        if commit:
            entries = list(committed(top, commit))
        else:  # new files first, since one may have taken the place of a tracked folder
            entries = [*untracked(top), *tracked(top)] if with_untracked else list(tracked(top))
        # Asking for the size of a file that a partial clone lacks would end git.
        missing = missing_ids(top, commit)
        location, submodules = os.fsencode(top), Submodules(top, commit)
        folders: dict[bytes, _Node | None] = {b"": root}
        for entry in entries:
            above, _, name = entry.path.rpartition(b"/")
            if above not in folders:
                folders[above] = _make_folders(root, above)
            if not (parent := folders[above]) or name in _NO_NAMES:
                continue
            node = _Node(parent.path + b"/" + name, entry.mode, entry.id, location, parent)
            parent.children[name] = node
            if entry.mode == SUBMODULE:
                self._fill_submodule(node, entry, submodules, is_committed=bool(commit))
            elif not entry.id:
                node.on_disk = location + b"/" + entry.path
            elif entry.id in missing:
                node.problem = _MISSING

    def _fill_submodule(
        self, node: _Node, entry: Entry, submodules: Submodules, is_committed: bool
    ) -> None:
        """One that is not checked out is an empty folder, as it is on disk."""
        node.mode = FOLDER
        if not (place := submodules.checkout(entry)):
            return
        self._checkouts[place] = node
        ignored = b"all" if is_committed else submodules.ignored(entry)
        if ignored == b"all" and entry.id:
            try:
                self._fill(node, place, entry.id)
            except GitFailed as error:
                raise InputError(
                    f"the submodule {_text(node.path[1:])} lacks the commit {entry.id[:10]}; "
                    f"run `git fetch` in {place}"
                ) from error
        elif ignored == b"dirty":
            self._fill(node, place, object_id(place, "HEAD"))
        else:
            self._fill(node, place, "", with_untracked=ignored != b"untracked")

    def _target(self, node: _Node) -> _Node:
        """The node itself or, for a link, what it leads to."""
        if node.mode != LINK or not node.parent:
            return node
        target = self._resolve(node.parent, node.path.rpartition(b"/")[2])
        return target or _unusable(node, "a link to nothing in the repository")

    def _resolve(self, start: _Node, path: bytes) -> _Node | None:
        """Follow a path as the operating system would. None if it leads out, or nowhere."""
        node, names, links = start, deque(path.split(b"/")), 0
        while names:
            name = names.popleft()
            step = node.parent if name == b".." else node.children.get(name)
            if node.mode != FOLDER or (step is None and name not in (b"", b".")):
                return None
            if step is None or step.mode != LINK:
                node = step or node
                continue
            links += 1
            target = _link_target(step)
            if links > _MAX_LINKS or len(target) > _MAX_LINK_BYTES or target.startswith(b"/"):
                return None
            names.extendleft(reversed(target.split(b"/")))
        return node


def _make_folders(root: _Node, path: bytes) -> _Node | None:
    """None if git would refuse to check it out, or if something else is in its way."""
    folder = root
    for name in path.split(b"/"):
        if name in _NO_NAMES:
            return None
        if name not in folder.children:
            folder.children[name] = _Node(folder.path + b"/" + name, FOLDER, "", b"", folder)
        folder = folder.children[name]
        if folder.mode != FOLDER:
            return None
    return folder


def _link_target(link: _Node) -> bytes:
    if link.on_disk:
        return os.readlink(link.on_disk).replace(os.sep.encode(), b"/")  # noqa: PTH115
    return b"/" if link.problem else read_blob(link.repository, link.id)


def _unusable(node: _Node, problem: str) -> _Node:
    return _Node(node.path, b"", "", b"", None, problem=problem)


def _ancestors(node: _Node) -> Iterator[_Node]:
    while node.parent:
        node = node.parent
        yield node


def _blobs(files: Iterable[tuple[bytes, _Node]]) -> list[Blob]:
    listed = list(files)
    sizes: dict[str, int] = {}
    stored = [node for _, node in listed if node.id and not node.problem]
    for repository in {node.repository for node in stored}:
        ids = [node.id for node in stored if node.repository == repository]
        request = "".join(f"{id}\n" for id in ids).encode()
        folder = Path(os.fsdecode(repository))
        answer = git(folder, "cat-file", "--buffer", "--batch-check=%(objectsize)", stdin=request)
        sizes |= {
            id: int(size)
            for id, size in zip(ids, answer.split(b"\n"), strict=True)
            if size.isdigit()
        }
    return [
        Blob(
            _text(path),
            sizes.get(node.id, 0),
            node.id,
            node.repository,
            _text(node.path[1:]),
            node.problem or ("" if node.id in sizes or node.on_disk else _MISSING),
            node.on_disk,
        )
        for path, node in listed
    ]


def _text(path: bytes) -> str:
    return path.decode(errors="backslashreplace")


def _incomplete(revision: Revision, what: str) -> str:
    return (
        f"the repository lacks {what} of {revision}. fcamine never fetches; in a partial clone, "
        f"`git archive {revision.commit[:10] or 'HEAD'} > {os.devnull}` gets them"
    )
