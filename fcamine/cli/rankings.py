"""The `rank` command."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from fcamine import documents
from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import Output

if TYPE_CHECKING:
    from fcamine.project.facade import Project


@click.command()
@click.option(
    "--by",
    type=click.Choice(["prominence", "key"]),
    default="prominence",
    show_default=True,
    help="The paper's index, or which classes to read first and why.",
)
@with_.mining
@with_.output(*with_.TABLES)
@with_project
def rank(project: Project, by: str, options: dict[str, Any], out: Output) -> None:
    """Rank the classes by importance."""
    if out.format == "text":
        return out.document(
            documents.ranking.ranking_document(project, by, out.top, **options), project
        )
    classes = out.first(project.rank(by=by, **options).classes)
    if out.format == "json":
        return out.json({"by": by, "classes": classes})
    return out.table(("name", "score", "reason"), ((c.name, c.score, c.reason) for c in classes))
