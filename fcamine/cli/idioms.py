"""The `idioms` command, and what `show` does with an idiom's id."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from fcamine import documents, render
from fcamine.cli import options as with_
from fcamine.cli.loading import labels_of, with_project
from fcamine.cli.output import Output
from fcamine.idioms import ID_PREFIX, MIN_INSTANCES

if TYPE_CHECKING:
    from fcamine.project.facade import Project


@click.command()
@click.option(
    "--corner",
    "corners",
    multiple=True,
    metavar="NAME",
    help="Only this class's idioms, then the typed structures around it; repeatable.",
)
@click.option(
    "--min-instances",
    type=with_.POSITIVE,
    default=MIN_INSTANCES,
    show_default=True,
    metavar="K",
    help="Only idioms with so many independent instances.",
)
@with_.output(*with_.TABLES, "dot", "mermaid")
@with_project
def idioms(project: Project, out: Output, **options: Any) -> None:
    """List the designs that this project repeats."""
    if out.format == "text":
        return out.document(
            documents.idioms.idioms_document(project, top=out.top, **options), project
        )
    found = out.first(project.idioms(**options))
    if out.format == "json":
        return out.json({"idioms": found})
    if out.format in ("csv", "tsv"):
        return out.table(*render.records.idiom_rows(found))
    return out.drawings(map(render.graphs.idiom_drawing, found))


def is_idiom_id(id: str) -> bool:
    return id.strip().lower().startswith(ID_PREFIX)


def show_idiom(project: Project, id: str, corners: Sequence[str], out: Output) -> None:
    """`show` for an idiom. With corners, it lists only the instances that hold one of them."""
    if out.format == "text":
        shown = documents.idioms.idiom_document(project, id, corners=corners, top=out.top)
        return out.document(shown, project)
    idiom = project.idiom(id)
    instances = out.first(list(project.idiom_instances(idiom, corners=corners)))
    if out.format == "json":
        return out.json(render.records.idiom_record(idiom, instances, project.facts))
    if out.format in ("csv", "tsv"):
        header = render.records.role_columns(len(idiom.roles))
        return out.table(header, ([c or "" for c in found.classes] for found in instances))
    if out.format == "graphml":
        return out.graphml(idiom)
    if out.format == "svg":
        return out.svg(documents.idioms.diagram(idiom, labels_of(project)))
    return out.drawings([render.graphs.idiom_drawing(idiom)])
