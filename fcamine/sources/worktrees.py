"""Recognise a second checkout of a repository inside the first, as `git worktree add` makes.

The files that tell are described in gitrepository-layout(5), so git need not be installed.
"""

import os
from pathlib import Path

from fcamine.sources.watchlist import watch


def is_nested_worktree(folder: Path) -> bool:
    """Whether a checkout around this one has the same repository. A submodule has its own."""
    repository = _repository(folder)
    return repository is not None and repository in map(_repository, folder.parents)


def _repository(folder: Path) -> str | None:
    """What all worktrees of a repository share, if the folder is the top of one."""
    git = folder / ".git"
    watch(git)
    own = folder / _line(git).removeprefix("gitdir: ") if os.path.isfile(git) else git  # noqa: PTH113
    watch(own)  # in which the index and `commondir` come and go
    # A bare repository has no index, and no files of which its worktrees would be copies.
    if not os.path.isfile(own / "index"):  # noqa: PTH113
        return None
    return os.path.realpath(own / _line(own / "commondir"))


def _line(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes().replace(b"\0", b"")).strip()
    except (OSError, UnicodeError):
        return ""
