"""A project's questions about which classes matter, and what they are."""

from __future__ import annotations

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import TYPE_CHECKING, Unpack

from msgspec import msgpack
from msgspec.structs import replace

from fcamine import rankings, structures
from fcamine.facts.names import simple_name
from fcamine.java import javadoc
from fcamine.project.answers import Basis
from fcamine.project.options import MiningOptions, Words, as_tuple, check_choice
from fcamine.rankings.model import Ranking, by_prominence
from fcamine.sources.files import stamps_digest
from fcamine.sources.imports import importers
from fcamine.sources.reasons import BENCHMARK, SAMPLE, TEST

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def rank(project: Project, *, by: str = "prominence", **options: Unpack[MiningOptions]) -> Ranking:
    """Order the classes by importance.

    Args:
        by: `prominence` is the paper's index. `key` says which classes to read first, and why.
        **options: As for `mine`. Of these, only `corners` bears on `key`: it keeps those
            classes and the ones that they are related to.

    Returns:
        The classes, best first.

    Raises:
        UsageError: `by` or an option is wrong.
        LimitError: Mining for prominence would pass the limits of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/example").rank().classes[0].name
    'kiln.core.Task'
    """
    check_choice("by", by, ("prominence", "key"))
    scope = project.scope(**options)
    if by == "key":
        return rankings.key_classes.around(_key_classes(project), project.model, scope.corners)

    def compute() -> Ranking:
        return by_prominence(structures.mining.prominence(project.facts, scope, project.work))

    return project.remembered(("prominence", scope), Ranking, compute, Basis.DESIGN)


def summaries(project: Project, names: Words) -> dict[str, str]:
    """Say what some classes are, in the first sentence of their Javadoc.

    Args:
        names: One class, or several.

    Returns:
        The sentence by qualified name, read from the source now. It is empty if a class has
        none, or if the project is a facts file that was saved without.

    Raises:
        UsageError: A name stands for no class, or for several.

    >>> import fcamine
    >>> fcamine.load("docs/example").summaries("Task")
    {'kiln.core.Task': 'One step of a build.'}
    """
    return _summaries(project, [project.resolve(name) for name in as_tuple(names)])


def with_javadoc(project: Project) -> Project:
    """The same project with each `Type.summary` filled in, to save or to report.

    >>> import fcamine
    >>> fcamine.load("docs/example").with_javadoc().facts.types["kiln.core.Task"].summary
    'One step of a build.'
    """
    summaries = _summaries(project, project.facts.types)
    types = {name: replace(t, summary=summaries[name]) for name, t in project.facts.types.items()}
    # No answer depends on them, so those of the project stay.
    return dataclasses.replace(project, facts=replace(project.facts, types=types))


def _summaries(project: Project, names: Iterable[str]) -> dict[str, str]:
    by_file = defaultdict(list)
    for name in names:
        by_file[project.facts.types[name].file].append(project.facts.types[name])
    found = {}
    for file, types in by_file.items():
        written = javadoc.summaries(project.files.text(file) or "")
        for type_ in types:
            found[type_.name] = written.get((simple_name(type_.name), type_.line), type_.summary)
    return found


def _key_classes(project: Project) -> Ranking:
    def compute() -> Ranking:
        return rankings.key_classes.key_classes(project.model, Counter(_importers(project)))

    return project.remembered(key_classes_key(project), Ranking, compute, Basis.DESIGN)


def key_classes_key(project: Project) -> object:
    """What that ranking rests on beyond the facts, for the cache."""
    return "key", sha256(msgpack.encode(_importers(project), order="sorted")).digest()


def _importers(project: Project) -> dict[str, int]:
    """How many tests and samples import each class. Most edits to them leave that as it was."""
    users = project.files.left_out(TEST, BENCHMARK, SAMPLE)

    def compute() -> dict[str, int]:
        names = {type_.component.partition("@")[0] for type_ in project.facts.types.values()}
        return dict(importers(users, names))

    key = "importers", stamps_digest(users)
    return project.remembered(key, dict[str, int], compute, Basis.NAMES)
