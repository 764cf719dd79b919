"""Where a repository's submodules are checked out, and which of their changes git looks at."""

import os
from functools import cached_property
from pathlib import Path

from fcamine.sources.git import object_id, repository_top
from fcamine.sources.git_entries import SUBMODULE, Entry, indexed
from fcamine.sources.git_process import GitFailed, git
from fcamine.sources.worktrees import is_nested_worktree


class Submodules:
    """Those of one repository at one commit or, with no commit, in its working tree."""

    def __init__(self, top: Path, commit: str) -> None:
        self._top = top
        self._commit = commit

    def checkout(self, submodule: Entry) -> Path | None:
        """Where it is checked out today, which need not be where the commit has it."""
        if not self._commit or self._is_at_its_path(submodule):
            return self._checked_out(submodule.path)
        # One that was moved keeps its name. One that was added anew still holds the old commit.
        name = self._names_then.get(submodule.path)
        paths = [path for path, now in self._names_now.items() if now == name]
        paths += [path for path in self._paths if self._holds(path, submodule.id)]
        return next(filter(None, map(self._checked_out, [*paths, submodule.path])), None)

    def ignored(self, submodule: Entry) -> bytes:
        """The changes in it that `git status` leaves out: `untracked`, `dirty`, `all` or others."""
        key = b"submodule.%b.ignore" % self._names_now.get(submodule.path, b"")
        settings = self._declared | self._configured
        return settings.get(key) or self._configured.get(b"diff.ignoresubmodules", b"none")

    def _is_at_its_path(self, submodule: Entry) -> bool:
        if self._checked_out(submodule.path):
            return self._holds(submodule.path, submodule.id)
        return submodule.path in self._paths

    def _holds(self, path: bytes, commit: str) -> bool:
        place = self._checked_out(path)
        return bool(place and object_id(place, f"{commit}^{{commit}}"))

    def _checked_out(self, path: bytes) -> Path | None:
        place = self._top / os.fsdecode(path)
        is_repository = os.path.lexists(place / ".git") and repository_top(place) == place
        return place if is_repository and not is_nested_worktree(place) else None

    @cached_property
    def _paths(self) -> list[bytes]:
        return [entry.path for entry, _ in indexed(self._top) if entry.mode == SUBMODULE]

    @cached_property
    def _names_then(self) -> dict[bytes, bytes]:
        return _names(_settings(self._top, "--blob", f"{self._commit}:.gitmodules"))

    @cached_property
    def _names_now(self) -> dict[bytes, bytes]:
        return {path: name for path, name in _names(self._declared).items() if path in self._paths}

    @cached_property
    def _declared(self) -> dict[bytes, bytes]:
        return _settings(self._top, "--file", ".gitmodules")

    @cached_property
    def _configured(self) -> dict[bytes, bytes]:
        return _settings(self._top)


def is_within(inner: Path, top: Path) -> bool:
    """Whether one working tree is another, or one of its submodules at any depth."""
    while inner != top:
        if not (outer := git(inner, "rev-parse", "--show-superproject-working-tree")):
            return False
        inner = Path(os.fsdecode(outer)).resolve()
    return True


def _settings(top: Path, *source: str) -> dict[bytes, bytes]:
    try:
        listing = git(top, "config", *source, "-z", "--get-regexp", r"^(submodule|diff)\.")
    except GitFailed:  # there is no such file, or no such setting
        return {}
    records = (record.partition(b"\n") for record in listing.split(b"\0")[:-1])
    return {key: value for key, _, value in records}


def _names(settings: dict[bytes, bytes]) -> dict[bytes, bytes]:
    """The name of the submodule at each path."""
    return {
        path: key.removeprefix(b"submodule.").removesuffix(b".path")
        for key, path in settings.items()
        if key.endswith(b".path")
    }
