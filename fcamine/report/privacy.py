"""Keep the paths of this machine out of a page that is meant to be shared."""

import re
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from fcamine.facts.model import Note
from fcamine.project.facade import Project
from fcamine.project.model import Source
from fcamine.render.commands import Commands

_FOLDERS = re.compile(
    r"""
    (?<![^\s'"(\[=]) (?:~|[A-Za-z]:)? [/\\]+   # a root, where a word begins
    (?: (?:[^/\\'"\n] | '\w)+ [/\\]+ )*        # folders, which may hold spaces and apostrophes
    (?=\S)
    """,
    re.VERBOSE,
)


def shareable_commands(project: Project) -> Commands:
    """Commands that say `SRC` for the source, and `GLOB` for an absolute pattern."""
    globs = tuple("GLOB" if _is_rooted(glob) else glob for glob in project.source.exclude)
    return Commands(replace(project.source, paths=(Path("SRC"),), exclude=globs), project.work)


def shareable_note(note: Note, source: Source) -> Note:
    path, reason = (without_local_paths(text, source) for text in (note.path, note.reason))
    return replace(note, path=path, reason=reason)


def without_local_paths(message: str, source: Source) -> str:
    r"""The source becomes `SRC`, and any other absolute path keeps only its last part.

    >>> without_local_paths("in /home/o'hara/my tools/gof.patterns, line 3", Source())
    'in gof.patterns, line 3'
    >>> without_local_paths(r"cannot read 'C:\Users\me\A.java' and/or a/B.java", Source())
    "cannot read 'A.java' and/or a/B.java"
    """
    roots = {str(root) for path in source.paths for root in (path.resolve(), path.absolute())}
    for root in sorted(roots, key=len, reverse=True):
        message = re.sub(rf"(?<![\w./]){re.escape(root)}(?![\w.-])", "SRC", message)
    return _FOLDERS.sub("", message)


def _is_rooted(glob: str) -> bool:
    return glob.startswith("~") or bool(PureWindowsPath(glob).root)  # which takes `/` too
