"""The commands about structures."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from fcamine import documents, render
from fcamine.cli import options as with_
from fcamine.cli.idioms import is_idiom_id, show_idiom
from fcamine.cli.loading import labels_of, with_project
from fcamine.cli.output import Output
from fcamine.cli.progress import remark
from fcamine.errors import LimitError

if TYPE_CHECKING:
    from fcamine.project.facade import Project
    from fcamine.structures.model import Mining, Structure

_FORMATS = (*with_.TABLES, "dot", "mermaid")
_MOST_JSON_INSTANCES = 500_000


@click.command()
@with_.mining
@click.option(
    "--containing", metavar="ID", help="Only structures that have all relations of this one."
)
@click.option(
    "--sort", type=click.Choice(["interest", "frequency"]), default="interest", show_default=True
)
@with_.output(*_FORMATS)
@with_project
def mine(
    project: Project, options: dict[str, Any], containing: str | None, sort: str, out: Output
) -> None:
    """List the recurring structures, most interesting first."""
    asked = {"sort": sort, "top": out.top, "containing": containing, **options}
    if out.format == "text":
        out.document(documents.structures.mining_document(project, **asked), project)
    else:
        _export(project.mine(**asked), project, out)


@click.command()
@with_.structure_id
@with_.around
@with_.output(*_FORMATS)
@with_project
def refine(project: Project, id: str, options: dict[str, Any], out: Output) -> None:
    """List the behavioural variants of one structure."""
    if out.format == "text":
        out.document(
            documents.structures.variants_document(project, id, top=out.top, **options), project
        )
    else:
        _export(project.refine(id, top=out.top, **options), project, out)


@click.command()
@with_.structure_id
@with_.around
@click.option(
    "--neighbours",
    "even_if_slow",
    is_flag=True,
    help="Find a structure's neighbours even if it is slow.",
)
@with_.output(*_FORMATS, "graphml", "svg")
@with_project
def show(
    project: Project, id: str, options: dict[str, Any], even_if_slow: bool, out: Output
) -> None:
    """Show one structure or idiom in full, with its evidence."""
    if is_idiom_id(id):
        return show_idiom(project, id, options["corners"], out)
    if out.format == "text":
        asked = {"neighbours": even_if_slow, "top": out.top, **options}
        return out.document(documents.structures.structure_document(project, id, **asked), project)
    structure = project.structure(id, **options)
    if out.format == "json":
        return _show_json(structure, project, even_if_slow, out)
    if out.format in ("csv", "tsv"):
        header = render.records.role_columns(len(structure.roles))
        instances = islice(project.instances(structure), out.top)
        return out.table(header, (instance.classes for instance in instances))
    if out.format == "graphml":
        return out.graphml(structure)
    if out.format == "svg":
        examples = project.examples(structure)
        return out.svg(documents.structures.diagram(structure, examples, labels_of(project)))
    return _draw([structure], project, out)


def _show_json(structure: Structure, project: Project, even_if_slow: bool, out: Output) -> None:
    if min(out.shown(structure.instances), structure.instances) > _MOST_JSON_INSTANCES:
        raise LimitError(
            f"{structure.id} has {structure.instances:,} instances, and JSON may list "
            f"{_MOST_JSON_INSTANCES:,}; use --top, or --format csv, which is streamed"
        )
    near = project.neighbours(structure) if even_if_slow else project.quick_neighbours(structure)
    if near is None:
        remark(documents.structures.NEIGHBOURS_LEFT_OUT)
    designs = project.designs(structure, examples=0)
    instances = islice(project.instances(structure), out.top)
    out.json(render.records.structure_record(structure, designs, instances, near, project.facts))


def _export(mining: Mining, project: Project, out: Output) -> None:
    if out.format == "json":
        record = render.records.mining_record(mining)
        with out.open() as file:
            file.writelines(render.data.json_line_in_parts(record, "structures"))
    elif out.format in ("csv", "tsv"):
        out.table(*render.records.structure_rows(mining.structures, mining.order))
    else:
        _draw(mining.structures, project, out)


def _draw(structures: Sequence[Structure], project: Project, out: Output) -> None:
    labels = labels_of(project)
    out.drawings(
        render.graphs.structure_drawing(found, project.examples(found, 1), labels)
        for found in structures
    )
