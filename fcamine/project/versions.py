"""Read a project at a git revision, or two versions of it at once."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from fcamine.errors import InputError, UsageError
from fcamine.facts.names import candidates
from fcamine.project.facade import Project
from fcamine.project.loading import open_project
from fcamine.project.model import Source
from fcamine.project.options import PathLike, Words, as_tuple
from fcamine.project.reading import is_facts_file
from fcamine.project.source_files import SourceFiles
from fcamine.runtime.work import DEFAULT_WORK, Work
from fcamine.sources.git import Revision, find_revision
from fcamine.sources.git_tree import has_folder
from fcamine.sources.sides import Side, find_sides, revision_sides
from fcamine.sources.touched_copies import copies_to_compare

if TYPE_CHECKING:
    from fcamine.java.extract import Entries


class ReadingOptions(TypedDict, total=False):
    """The options of `load`."""

    tests: bool
    samples: bool
    exclude: Words
    hide: Words
    encoding: str | None
    cache: bool
    work: Work


def load_revision(
    revision: str, folder: PathLike = ".", **options: Unpack[ReadingOptions]
) -> Project:
    """Read a folder of a git repository as it was at a revision, without checking that out.

    Args:
        revision: A commit, a branch, a tag, or an expression such as `HEAD~1`.
        folder: The top of the repository, or a folder in it.
        **options: As for `load`.

    Returns:
        The project that `load` would give for that folder in a checkout of the revision.

    Raises:
        InputError: There is no git, no repository or no such revision, or the clone lacks files.
        UsageError: As for `load`.

    >>> import fcamine
    >>> fcamine.load_revision("HEAD", "docs/example").resolve("Task")  # doctest: +SKIP
    'kiln.core.Task'
    """
    found = find_revision(revision, Path(folder))
    project = _open(found, options, None)
    if not project.files.sources.files:
        if not has_folder(found):
            raise InputError(f"{revision} has no folder {Path(folder).as_posix()}")
        SourceFiles(project.source).find()  # for its error
    return project.without(*as_tuple(options.get("hide", ())))


def load_versions(
    old: PathLike, new: PathLike | None = None, **options: Unpack[ReadingOptions]
) -> tuple[Project, Project]:
    """Read two versions for `diff`. A file that is the same in both is parsed once.

    Args:
        old: A path, as for `load`, or a revision of the git repository in the current folder. Of a
            revision, the current folder is read, or the other version's folder if that is in the
            same repository. Beside a revision, such a folder is read as git sees it.
        new: Likewise. Without it, `old` is a range, `A..B` or `A...B`, as for `git diff`.
        **options: As for `load`. A hidden class need only be in one of the versions.

    Returns:
        The old and the new project. A folder or revision with no Java gives one with no types.

    Raises:
        InputError: A version is neither a path nor a revision, or cannot be read, or neither
            version has Java.
        UsageError: A string names both a path and a revision, or as for `load`.

    >>> import fcamine
    >>> old, new = fcamine.load_versions("docs/example/kiln/core", "docs/example")
    >>> len(old.facts.types), len(new.facts.types)
    (6, 23)
    >>> committed, on_disk = fcamine.load_versions("HEAD", ".")  # doctest: +SKIP
    """
    return _versions(find_sides(old, new), options)


def revisions_of(project: Project, old: str, new: str | None) -> tuple[Project, Project]:
    """Two git revisions of a project's own folder, read with its options."""
    source = project.source
    if len(source.paths) != 1 or not source.paths[0].is_dir():
        raise UsageError("revisions can be compared only for a project that is one folder")
    options = ReadingOptions(
        tests=source.tests,
        samples=source.samples,
        exclude=source.exclude,
        hide=source.hidden,
        encoding=source.encoding,
        cache=project.answers.cache.folder is not None,
        work=project.work,
    )
    return _versions(revision_sides(old, new, source.paths[0]), options)


def _versions(sides: tuple[Side, Side], options: ReadingOptions) -> tuple[Project, Project]:
    shared: Entries = {}
    versions = [_open(side, options, shared) for side in sides]
    if copies := copies_to_compare(*(version.files.sources for version in versions)):
        versions = [_open(side, options, shared, copies) for side in sides]
    if not any(version.facts.types for version in versions):
        _require_java(versions)
    names = as_tuple(options.get("hide", ()))
    known = [[name for name in names if candidates(v.facts, name)] for v in versions]
    for name in sorted(set(names).difference(*known)):
        versions[1].resolve(name)  # for its error
    return versions[0].without(*known[0]), versions[1].without(*known[1])


def _require_java(versions: list[Project]) -> None:
    """Raise InputError unless one of the versions has a Java file or is a facts file."""
    causes = []
    for version in versions:
        if version.source.revision is None and is_facts_file(version.source.paths[0]):
            return
        try:
            SourceFiles(version.source).find()
        except InputError as error:
            causes.append(error)
    if len(causes) == len(versions):
        is_working_tree = any(v.source.revision and not v.source.revision.commit for v in versions)
        remark = "; files that git ignores do not count" if is_working_tree else ""
        raise InputError("neither version has Java to compare: ", *causes[-1].args, remark)


def _open(
    place: Side, options: ReadingOptions, shared: Entries | None, copies: tuple[str, ...] = ()
) -> Project:
    source = Source(
        (place.folder if isinstance(place, Revision) else place,),
        tests=options.get("tests", False),
        samples=options.get("samples", False),
        exclude=as_tuple(options.get("exclude", ())),
        encoding=options.get("encoding"),
        revision=place if isinstance(place, Revision) else None,
        copies=copies,
    )
    work = options.get("work", DEFAULT_WORK)
    # An archive with no Java is rather the wrong file than an early version.
    may_be_empty = isinstance(place, Revision) or place.is_dir()
    return open_project(
        source,
        cache=options.get("cache", True),
        work=work,
        shared=shared,
        may_be_empty=may_be_empty,
    )
