"""Open a project from source or from a facts file, and save its facts."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fcamine import facts as formats
from fcamine.errors import UsageError
from fcamine.facts.model import Facts
from fcamine.project.answers import Answers
from fcamine.project.facade import Project
from fcamine.project.model import Source
from fcamine.project.options import PathLike, Paths, Words, as_paths, as_tuple
from fcamine.project.reading import is_facts_file, is_tsv, read
from fcamine.project.source_files import SourceFiles
from fcamine.runtime.cache import NO_CACHE, user_cache
from fcamine.runtime.files import write_whole
from fcamine.runtime.work import DEFAULT_WORK, Work

if TYPE_CHECKING:
    from fcamine.java.extract import Entries


def load(
    path: Paths,
    *,
    tests: bool = False,
    samples: bool = False,
    exclude: Words = (),
    hide: Words = (),
    encoding: str | None = None,
    cache: bool = True,
    work: Work = DEFAULT_WORK,
) -> Project:
    """Read Java source, or a facts file that was saved earlier.

    Of a whole checkout, only the project's own code is read. `project.facts.coverage` says what
    was left out and why. A file that is damaged or unreadable is noted there too, and is no error.

    Args:
        path: A folder, a `.java` file, or a zip or jar of source. Several of them make one project
            together. It may also be one facts file, whose name ends in `.tsv` or `.json`.
        tests: Also read tests and benchmarks.
        samples: Also read samples.
        exclude: Globs of files or folders to leave out, such as `*Dto.java` or `/src/legacy`.
        hide: Classes to remove before anything is computed from the facts.
        encoding: The files' encoding. By default it is found for each file.
        cache: Keep facts and results in the user's cache folder, and reuse those that are there.
        work: Cores, limits and a progress callback, for this and all later calls.

    Returns:
        The project, whose methods answer all further questions.

    Raises:
        InputError: A path is missing, holds no Java, or is a malformed facts file.
        LimitError: An archive unpacks to too much.
        UsageError: A hidden class is unknown or ambiguous, the encoding is unknown, or a facts
            file comes with other paths or with `exclude`.

    >>> import fcamine
    >>> fcamine.load("docs/shop")
    <Project docs...shop: 25 types>
    >>> fcamine.load("docs/shop", exclude="payments", hide="Main")
    <Project docs...shop: 18 types>
    """
    source = Source(as_paths(path), tests, as_tuple(exclude), encoding, as_tuple(hide), samples)
    return open_project(source, cache=cache, work=work)


def open_project(
    source: Source,
    *,
    cache: bool,
    work: Work,
    shared: Entries | None = None,
    may_be_empty: bool = False,
) -> Project:
    """What `load` does, also for a git revision. `shared` is as for `java.extract.facts_of`."""
    store = user_cache() if cache else NO_CACHE
    files = SourceFiles(source, store, may_be_empty)
    _check_encoding(source.encoding)
    reading, unhidden = read(files, work, shared), replace(source, hidden=())
    answers = Answers(reading.facts, store, reading.design)
    project = Project(
        reading.facts, unhidden, work=work, files=files, answers=answers, reading=reading
    )
    return project.without(*source.hidden)


def save_facts(facts: Facts, path: PathLike) -> None:
    """Write a facts file, which `load` opens with no need for the source.

    Args:
        facts: A project's `facts`, or a part of them.
        path: A name that ends in `.json` gets everything. One that ends in `.tsv` gets the types
            and relations in three columns, without evidence, members or coverage. A file that is
            already there is replaced, but only once the new one is complete.

    Raises:
        InputError: The file cannot be written.
        UsageError: The name has another ending.

    >>> import fcamine, tempfile
    >>> project = fcamine.load("docs/shop")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     fcamine.save_facts(project.facts, f"{folder}/shop.json")
    ...     fcamine.load(f"{folder}/shop.json").facts.relations == project.facts.relations
    True
    """
    path = Path(path)
    if not is_facts_file(path):
        raise UsageError(f"the name of a facts file ends in .tsv or .json, unlike {path}")
    write_whole(path, (formats.tsv.to_tsv if is_tsv(path) else formats.document.to_json)(facts))


def _check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or gbk") from error
