"""The command that `fcamine SRC` runs."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import click

import fcamine.project
from fcamine import documents
from fcamine.cli import options as with_
from fcamine.cli.loading import gc_frozen, tell_coverage, with_project
from fcamine.cli.output import Output

if TYPE_CHECKING:
    from fcamine.project.facade import Project


@click.command()
@with_.output("text", "json")
@partial(with_project, quiet=True)
def overview(project: Project, out: Output) -> None:
    """Show one screen on a project (the default)."""
    if out.format == "text":
        with gc_frozen():
            document = documents.overview.overview_document(project, out.top)
        return out.document(document, project)
    summary = fcamine.project.overview.overview(project)
    tell_coverage(project)
    return out.json(
        {
            "types": len(project.facts.types),
            "coverage": project.facts.coverage,
            "modules": out.first(summary.modules),
            "entry_points": summary.entry_points and out.first(summary.entry_points),
            "idioms": out.first(summary.idioms),
            "key_classes": out.first(summary.key_classes.classes),
            "structures": out.first(summary.mining.structures),
            "patterns": summary.patterns and out.first(summary.patterns),
            "corners": summary.corners,
            "refused": summary.refused,
            "lacking": summary.lacking,
        }
    )
