"""The `explain` command."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fcamine import documents
from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import Output

if TYPE_CHECKING:
    from fcamine.project.facade import Project


@click.command()
@click.option(
    "--class", "name", required=True, metavar="NAME", help="The class, or the path of its file."
)
@with_.output(*with_.TABLES)
@with_project
def explain(project: Project, name: str, out: Output) -> None:
    """Say what one class is for, and how it is used."""
    if out.format == "text":
        return out.document(documents.explain.explain_document(project, name, out.top), project)
    found = project.explain(name)
    if out.format == "json":
        return out.json(out.fields(found))
    rows = (
        (number, group.label, "; ".join(f"{i} {r} {j}" for r, i, j in group.intent), member)
        for number, group in enumerate(out.first(found.groups), start=1)
        for member in group.members
    )
    return out.table(("group", "label", "intent", "member"), rows)
