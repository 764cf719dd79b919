"""The `trace` command."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fcamine import documents
from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import Output

if TYPE_CHECKING:
    from fcamine.project.facade import Project

_COLUMNS = "caller", "callee", "via", "event", "file", "line"


@click.command()
@click.option(
    "--from",
    "source",
    metavar="X",
    help="Start at a Class, Class#method, Class#method(Type, Type), or route like 'GET /a'.",
)
@click.option("--to", "target", metavar="Y", help="End there; written as for --from.")
@click.option(
    "--depth",
    type=with_.POSITIVE,
    metavar="N",
    help="All of a tree within N calls.  [default: a screenful]",
)
@click.option("--unfold", is_flag=True, help="Keep accessors, logging and utilities in a tree.")
@with_.output(*with_.TABLES)
@with_project
def trace(
    project: Project,
    source: str | None,
    target: str | None,
    depth: int | None,
    unfold: bool,
    out: Output,
) -> None:
    """Follow the calls from a method or route, or to it."""
    if out.format == "text":
        document = documents.traces.trace_document(
            project, source, target, depth=depth, top=out.top, unfold=unfold
        )
        return out.document(document, project)
    found = project.trace(source, target, depth=depth, top=out.top, unfold=unfold)
    calls = found.calls if found.paths else out.first(found.calls)
    if out.format == "json":
        return out.json(out.fields(found) | {"calls": calls})
    return out.table(_COLUMNS, ([getattr(call, name) or "" for name in _COLUMNS] for call in calls))
