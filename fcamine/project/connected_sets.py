"""A project's questions about its connected sets of classes, before any are mined."""

from __future__ import annotations

from typing import TYPE_CHECKING, BinaryIO, Unpack

from fcamine import fca, structures
from fcamine.project.options import MiningOptions

if TYPE_CHECKING:
    from fcamine.fca.context import Context
    from fcamine.project.facade import Project


def shapes(project: Project, **options: Unpack[MiningOptions]) -> dict[str, int]:
    """Count the connected sets of classes by their shape: all the relations that they have.

    Args:
        **options: `order`, `relations`, `corners` and `enums`.

    Returns:
        For the id of each shape that occurs, how many sets have exactly its relations.

    Raises:
        UsageError: If an option or a corner is wrong.
        LimitError: If counting would pass a limit of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/example").shapes(order=2, corners="TaskGroup")
    {'2a12s12': 1}
    """
    return structures.mining.count_shapes(project.facts, project.scope(**options), project.work)


def context(project: Project, **options: Unpack[MiningOptions]) -> Context:
    """Build the paper's formal context, for other FCA tools.

    Args:
        **options: `order`, `relations`, `corners` and `enums`.

    Returns:
        A context with one object for each connected set of classes, in order of name.

    Raises:
        UsageError: If an option or a corner is wrong.
        LimitError: If the context would pass a limit of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/example").context(order=2, corners="TaskGroup").objects
    ('(kiln.core.Task, kiln.core.TaskGroup)',)
    """
    scope = project.scope(**options)
    attributes, stream = structures.context.tuple_context(project.facts, scope, project.work)
    rows = list(stream)
    sets = fca.context.Sets.of(row for _, row in rows)
    return fca.context.Context(tuple(name for name, _ in rows), attributes, sets)


def write_context(
    project: Project, file: BinaryIO, format: str, **options: Unpack[MiningOptions]
) -> None:
    """Write the paper's formal context, without holding it in memory as text.

    Args:
        file: An open binary file.
        format: `cxt`, `csv` or `dat`.
        **options: `order`, `relations`, `corners` and `enums`.

    Raises:
        UsageError: If the format, an option or a corner is wrong.
        LimitError: If the context would pass a limit of `work`.

    >>> import fcamine, io
    >>> file = io.BytesIO()
    >>> fcamine.load("docs/example").write_context(file, "cxt", order=2)
    >>> file.getvalue()[:1]
    b'B'
    """
    scope = project.scope(**options)
    attributes, rows = structures.context.tuple_context(project.facts, scope, project.work)
    fca.formats.files.write_context(file, format, attributes, rows)
