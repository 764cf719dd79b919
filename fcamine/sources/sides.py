"""What the names of two versions stand for, such that like is compared with like."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from fcamine.errors import InputError, UsageError
from fcamine.sources.git import (
    Revision,
    find_revision,
    full_name,
    in_working_tree,
    merge_base,
    repository_top,
)
from fcamine.sources.git_submodules import is_within
from fcamine.sources.git_tree import has_folder

Name = str | os.PathLike[str]
Side = Path | Revision


def find_sides(old: Name, new: Name | None) -> tuple[Side, Side]:
    """Two paths or revisions of the repository in the current folder, or one range of revisions.

    Raises InputError for a name that is neither, and UsageError for one that is both.
    """
    if new is None:
        if ".." not in _spelt(old) or os.path.lexists(old):
            raise UsageError(
                f'give a second version, as in "{_spelt(old)} HEAD", '
                f'or "{_spelt(old)} ." for the files as they are'
            )
        return _ends_of_range(_spelt(old))
    match _side(old, new), _side(new, old):
        case Revision() as revision, Path() as path:
            return _revision_and_path(revision, path)
        case Path() as path, Revision() as revision:
            return _revision_and_path(revision, path)[::-1]
        case sides:
            return sides


def revision_sides(old: str, new: str | None, folder: Path) -> tuple[Revision, Revision]:
    """Two states of one folder, and never another path. No `new`, or `.`, is its files now."""
    if not new and ".." in old:
        return _ends_of_range(old, folder)
    first = find_revision(old, folder)
    if new and new not in (".", str(folder)):
        return first, find_revision(new, folder)
    return first, Revision("the files as they are", "", first.folder, first.top)


def _ends_of_range(name: str, folder: Path = Path()) -> tuple[Revision, Revision]:
    """As for `git diff`: `A...B` starts where B left A, and an end that is left out is `HEAD`."""
    start, dots, end = name.partition("..." if "..." in name else "..")
    first, last = find_revision(start or "HEAD", folder), find_revision(end or "HEAD", folder)
    return merge_base(first, last) if dots == "..." else first, last


def _side(version: Name, other: Name) -> Side:
    name, exists = _spelt(version), os.path.lexists(version)
    if exists and not isinstance(version, str):
        return Path(version)
    try:
        revision = find_revision(name)
    except InputError as error:
        if exists or _is_folder_of(other, Path(version)):
            return Path(version)
        raise InputError(f"{name} does not exist as a path, and {error}") from error
    if exists and in_working_tree(Path()):  # a bare repository has a file called HEAD
        raise UsageError(
            f"{name} is ambiguous: write ./{name} for the path, "
            f"or {full_name(revision)} for the revision"
        )
    return revision


def _is_folder_of(version: Name, folder: Path) -> bool:
    """Whether a revision has a folder that has been deleted since, or is not checked out."""
    with suppress(InputError):
        revision = replace(find_revision(_spelt(version)), folder=_real(folder))
        return revision.folder.is_relative_to(revision.top) and has_folder(revision)
    return False


def _revision_and_path(revision: Revision, path: Path) -> tuple[Side, Side]:
    """`diff main core` compares `core` with what it was, and both as git sees them."""
    folder, top = _real(path), revision.top
    try:
        holder = repository_top(folder) if os.path.lexists(path) else top
    except InputError:  # a file, or a folder outside any repository
        return revision, path
    if folder.is_relative_to(top) and is_within(holder, top):
        return replace(revision, folder=folder), Revision(path.as_posix(), "", folder, top)
    if holder == folder:  # another clone or working tree
        return revision, Revision(path.as_posix(), "", folder, folder)
    return revision, path


def _real(path: Path) -> Path:
    """`Path.resolve` raises for a loop of links."""
    return Path(os.path.realpath(path))


def _spelt(version: Name) -> str:
    return version if isinstance(version, str) else Path(version).as_posix()
