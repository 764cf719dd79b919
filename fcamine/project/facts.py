"""A project's questions about its facts and source files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from fcamine.facts.model import Facts, Note
from fcamine.facts.subsets import only

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def facts_about(project: Project, name: str) -> Facts:
    """Find the relations from and to one class.

    Args:
        name: The class, by its qualified name or the last parts of that.

    Returns:
        Facts that hold just those relations, and the types at their ends.

    Raises:
        UsageError: The name is unknown or ambiguous.

    >>> import fcamine
    >>> facts = fcamine.load("docs/shop").facts_about("Store")
    >>> [fact.source for fact in facts.relations if fact.relation == "has"]
    ['shop.Router']
    """
    name = project.resolve(name)
    # One pass takes a third of the time that the model's index would.
    own = [fact for fact in project.facts.relations if fact.target == name or fact.source == name]
    return only(project.facts, own, name)


def unresolved_calls(project: Project) -> tuple[Note, ...]:
    """List the calls whose target type is unknown, for want of a library or of generated code.

    Returns:
        A note for each, in order of file and line, with the method's name as its `reason`.
        A three-column facts file has no calls, and so gives none.

    >>> import fcamine
    >>> fcamine.load("docs/shop").unresolved_calls()
    ()
    """
    notes = {
        Note(project.facts.types[name].file, f"{call.name}()", call.line)
        for name, members in project.model.members.items()
        for method in members.methods
        for call in method.calls
        if not call.target
    }
    return tuple(sorted(notes, key=lambda note: (note.path, note.line, note.reason)))


def source_text(project: Project, file: str) -> str | None:
    r"""Read a file that a result names, be it on disk or in an archive.

    Args:
        file: A path relative to the source folder, such as a type's `file`.

    Returns:
        Its text, with `\n` line ends. None if it is no file of the project or cannot be read,
        or if the project came from a facts file.

    >>> import fcamine
    >>> fcamine.load("docs/shop").source_text("shop/Main.java").split("\n")[0]
    'package shop;'
    """
    return project.files.text(file)


def source_path(project: Project, file: str) -> Path | None:
    """Find a file that a result names on disk, to open it in an editor.

    Args:
        file: A path relative to the source folder, such as a type's `file`.

    Returns:
        Its absolute path. None if it is no file of the project or lies in an archive, or if
        the project came from a facts file.

    >>> import fcamine
    >>> fcamine.load("docs/shop").source_path("shop/Main.java").is_file()
    True
    """
    return project.files.path(file)
