"""A project's questions about design patterns, and the user's own queries."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import fcamine.patterns
from fcamine.patterns.model import DEFAULT_CONFIDENCE, Candidate, Detection, Matches
from fcamine.project.answers import Basis, Incomplete
from fcamine.project.options import Paths, Words, as_paths, as_tuple

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def patterns(
    project: Project,
    *,
    names: Words = (),
    player: str | None = None,
    min_confidence: float = DEFAULT_CONFIDENCE,
    catalogues: Paths = (),
) -> tuple[Candidate, ...]:
    """Find design patterns.

    Args:
        names: Only these patterns, each by any unique beginning of its name. By default, all.
        player: Only the designs in which this class has a role.
        min_confidence: Leave out the candidates below this, from 0 to 1.
        catalogues: Files with further patterns.

    Returns:
        One candidate for each design, the most certain and central first. A pattern that would
        pass the time or memory limit is left out, with a `RuntimeWarning`.

    Raises:
        UsageError: A name fits no pattern or class, or the confidence is out of range.
        InputError: A catalogue has a mistake, or the facts do not hold what it asks about.
        LimitError: Every pattern would pass a limit.

    >>> import fcamine
    >>> project = fcamine.load("docs/example")
    >>> [found.name for found in project.patterns(names="observer")]
    ['kiln.core.BuildListener']
    >>> [found.pattern for found in project.patterns(player="Retry")]
    ['Decorator', 'Strategy']
    """
    found = project.detect_patterns(
        names=names, player=player, min_confidence=min_confidence, catalogues=catalogues
    )
    if found.refused:
        message = f"these patterns would pass a limit: {', '.join(found.refused)}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return found.candidates


def detect_patterns(
    project: Project,
    *,
    names: Words = (),
    player: str | None = None,
    min_confidence: float = DEFAULT_CONFIDENCE,
    catalogues: Paths = (),
) -> Detection:
    """Find design patterns, and tell which were left out.

    It has the arguments and errors of `patterns`.

    Returns:
        The candidates, and in place of a warning the names of the patterns that were refused.

    >>> import fcamine
    >>> fcamine.load("docs/example").detect_patterns().refused
    ()
    """
    name = None if player is None else project.resolve(player)
    found = _detection(project, as_tuple(names), min_confidence, as_paths(catalogues))
    if name is None:
        return found
    own = (each for each in found.candidates if each.roles_of(name))
    return Detection(tuple(own), found.refused)


def _detection(
    project: Project, names: tuple[str, ...], min_confidence: float, files: tuple[Path, ...]
) -> Detection:
    def detect() -> Detection:
        return fcamine.patterns.detect.detect(
            project.model,
            patterns=names,
            min_confidence=min_confidence,
            catalogues=files,
            work=project.work,
        )

    def compute() -> Detection:
        if (found := detect()).refused:
            raise Incomplete(found)
        return found

    if files:  # they are being edited
        return detect()
    return project.remembered(("patterns", names, min_confidence), Detection, compute, Basis.PLACES)


def find(project: Project, query: str) -> Matches:
    """Find the instances of a structure that you write.

    Args:
        query: Clauses in the query language, such as `B specializes A, B aggregates A`.

    Returns:
        Every way to give different players to the query's roles.

    Raises:
        UsageError: The query has a mistake, or names a class that is not there.
        InputError: The facts do not hold what the query asks about.
        LimitError: It has too many matches for the time or memory limit.

    >>> import fcamine
    >>> fcamine.load("docs/example").find("B specializes A, B aggregates A").rows
    (('kiln.core.TaskGroup', 'kiln.core.Task'),)
    """
    return fcamine.patterns.find.find(project.model, query, project.work)
