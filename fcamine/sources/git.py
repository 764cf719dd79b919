"""Name the revisions of a git repository."""

import os
from hashlib import sha1
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from fcamine.errors import InputError
from fcamine.sources.git_process import GitFailed, git

_UNSHALLOW = (
    "`git fetch --unshallow` gets the whole history, as does `fetch-depth: 0` in GitHub Actions"
)


class Revision(Struct, frozen=True):
    """One folder of a git repository, as it was at one commit, or as git sees it now."""

    name: str
    """As it was given, such as `HEAD~1`."""
    commit: str
    """The commit's full id. Empty for the working tree, as `git add --all` would commit it."""
    folder: Path
    """Where a checkout has the folder."""
    top: Path
    """The top of the working tree, or the repository itself if it is bare."""

    def __str__(self) -> str:
        return self.name


def find_revision(name: str, folder: Path = Path()) -> Revision:
    """A folder as it was at a commit, a branch, a tag or anything else that git takes for one.

    Raises InputError if there is no git, no repository or no such revision.
    """
    top = repository_top(folder)
    # In two steps, because a name such as `:/message` would take in a suffix.
    found = object_id(top, name)
    if not (commit := found and object_id(top, f"{found}^{{commit}}")):
        raise InputError(_unknown(name, top))
    return Revision(name, commit, folder.resolve(), top)


def merge_base(first: Revision, second: Revision) -> Revision:
    """The last commit that two revisions share. Raises InputError if there is none."""
    name = f"merge base of {first} and {second}"
    try:
        commit = git(first.top, "merge-base", first.commit, second.commit).decode()
    except GitFailed as error:
        raise InputError(_lacking(name, first.top)) from error
    return replace(first, name=f"the {name}", commit=commit)


def full_name(revision: Revision) -> str:
    """A spelling that no path is likely to have, such as `refs/heads/main`."""
    name = os.fsdecode(
        git(revision.top, "rev-parse", "--verify", "--symbolic-full-name", revision.name)
    )
    return name if name not in ("", revision.name) else f"{revision}~0"


def in_working_tree(folder: Path) -> bool:
    return git(folder, "rev-parse", "--is-inside-work-tree") == b"true"


def repository_top(folder: Path) -> Path:
    """The top of the working tree that holds a folder, or the bare repository that it is."""
    try:
        if not in_working_tree(folder):
            return folder.resolve()
        return (folder / os.fsdecode(git(folder, "rev-parse", "--show-cdup"))).resolve()
    except GitFailed as error:
        if str(error).startswith("not a git repository ("):
            where = folder if folder.parts else "the current folder"
            raise InputError(f"{where} is not in a git repository") from error
        raise InputError(f"git cannot read the repository: {error}") from error


def blob_id(data: bytes) -> str:
    """The id that git gives a file with this content.

    >>> blob_id(b"")
    'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391'
    """
    return sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def object_id(top: Path, name: str) -> str:
    """Empty if the name is unknown, or is an option or a range."""
    if name.startswith(("-", "^")) or "\0" in name:
        return ""
    try:
        return git(top, "rev-parse", "--verify", "--quiet", name).decode()
    except GitFailed:
        return ""


def _unknown(name: str, top: Path) -> str:
    advice = ""
    if object_id(top, f"refs/remotes/origin/{name}"):
        advice = f"; try origin/{name}"
    elif name in ("main", "master") and object_id(top, "refs/remotes/origin/HEAD"):
        default = os.fsdecode(git(top, "rev-parse", "--abbrev-ref", "refs/remotes/origin/HEAD"))
        advice = f"; its default branch is {default}"
    return _lacking(f"revision {name}", top) + advice


def _lacking(what: str, top: Path) -> str:
    if git(top, "rev-parse", "--is-shallow-repository") == b"true":
        return f"this shallow clone has no {what}; {_UNSHALLOW}"
    return f"the repository has no {what}"
