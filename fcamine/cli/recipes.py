"""The `recipe` command."""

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
    "--class",
    "name",
    metavar="NAME",
    help="A supertype, an annotation, or a class to add one like.  [default: list the families]",
)
@with_.output(*with_.TABLES)
@with_project
def recipe(project: Project, name: str | None, out: Output) -> None:
    """Show how to add one more class of a family."""
    if name is None:
        return _list_families(project, out)
    if out.format == "text":
        return out.document(documents.recipes.recipe_document(project, name, out.top), project)
    found = project.recipe(name)
    if out.format == "json":
        return out.json(out.fields(found))
    rows = ((site.file or site.type, site.line, site.members) for site in out.first(found.register))
    return out.table(("file", "line", "members"), rows)


def _list_families(project: Project, out: Output) -> None:
    if out.format == "text":
        out.document(documents.recipes.families_document(project, out.top), project)
    elif out.format == "json":
        out.json({"families": out.first(project.families())})
    else:
        rows = ((f.name, f.kind, f.size, f.naming or "") for f in out.first(project.families()))
        out.table(("name", "kind", "size", "naming"), rows)
