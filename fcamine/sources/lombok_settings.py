"""Give each source file the `lombok.config` settings that hold in its folder."""

from __future__ import annotations

import os
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fcamine import sources as steps
from fcamine.errors import InputError
from fcamine.sources.files import SourceFile, disk_file, measured, read_source
from fcamine.sources.listing import FileTree
from fcamine.sources.lombok_config import LombokConfig

if TYPE_CHECKING:
    from fcamine.facts.model import Note
    from fcamine.sources.git import Revision


def configured(tree: FileTree, revision: Revision | None) -> list[SourceFile]:
    """The source files of a tree, in their order."""
    config = LombokConfig(_Surroundings(tree, revision).read)
    files = []
    for file in tree.code:
        settings = config.of(file.path[len(tree.prefix) :].rpartition("/")[0])
        files.append(replace(file, lombok=settings) if settings else file)
    return files


class _Surroundings:
    """The files in one SRC and in the folders above it. An archive has none above."""

    def __init__(self, tree: FileTree, revision: Revision | None) -> None:
        self._tree = tree
        self._revision = revision
        self._inside = {file.path[len(tree.prefix) :]: file for file in tree.others}

    def read(self, path: str) -> bytes | None:
        found = self._find(path)
        try:
            return read_source(found) if isinstance(found, SourceFile) else None
        except InputError:
            return None

    def _find(self, path: str) -> SourceFile | Note | None:
        if path in self._inside:
            return measured(self._inside[path])
        if self._revision:
            return self._above_in_git.get(path) if path.startswith("../") else None
        folder = self._tree.folder
        if folder and "\0" not in path and (path.startswith("../") or "/" not in path):
            return disk_file(os.fsencode(folder / path), path)
        return None

    @cached_property
    def _above_in_git(self) -> dict[str, SourceFile | Note]:
        return steps.revisions.files_above(self._revision) if self._revision else {}
