"""The commands about structures and patterns."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import Output
from fcamine.errors import LimitError

if TYPE_CHECKING:
    from fcamine.project.facade import Project
    from fcamine.structures.model import Mining, Scope, Structure

_FORMATS = ("text", "json", "csv", "tsv", "dot", "mermaid")
_MOST_JSON_INSTANCES = 500_000


@click.command()
@with_.mining
@click.option(
    "--sort", type=click.Choice(["interest", "frequency"]), default="interest", show_default=True
)
@with_.output(*_FORMATS)
@with_project
def mine(project: Project, options: dict[str, Any], sort: str, out: Output) -> None:
    """List the recurring structures, most interesting first."""
    from fcamine.render.labels import Labels
    from fcamine.render.structures import mining_text

    mining, scope = project.mine(sort=sort, **options), project.scope(**options)
    if out.format == "text":
        out.text(mining_text(mining, scope, out.shown(5), Labels(project)))
    else:
        _export(mining, project, scope, out)


@click.command()
@with_.structure_id
@with_.around
@with_.output(*_FORMATS)
@with_project
def refine(project: Project, id: str, options: dict[str, Any], out: Output) -> None:
    """List the behavioural variants of one structure."""
    from fcamine.render.labels import Labels
    from fcamine.render.structures import variants_text

    mining, scope = project.refine(id, **options), project.scope(**options)
    if out.format == "text":
        out.text(variants_text(id, mining, scope, out.shown(5), Labels(project)))
    else:
        _export(mining, project, scope, out)


@click.command()
@with_.structure_id
@with_.around
@with_.output(*_FORMATS, "graphml", "svg")
@with_project
def show(project: Project, id: str, options: dict[str, Any], out: Output) -> None:
    """Show one structure: diagram, players, instances and evidence."""
    from fcamine.render.labels import Labels
    from fcamine.render.records import structure_record
    from fcamine.render.structures import diagram, examples_of, structure_text

    structure, scope = project.structure(id, **options), project.scope(**options)
    instances = islice(project.instances(id, **options), out.top)
    if out.format == "text":
        out.text(structure_text(structure, scope, out.shown(5), Labels(project)))
    elif out.format == "json":
        if min(out.shown(structure.instances), structure.instances) > _MOST_JSON_INSTANCES:
            raise LimitError(
                f"{id} has {structure.instances:,} instances, and JSON may list "
                f"{_MOST_JSON_INSTANCES:,}; use --top, or --format csv, which is streamed"
            )
        out.json(structure_record(structure, instances, project.facts))
    elif out.format in ("csv", "tsv"):
        header = [f"role {number}" for number in range(1, len(structure.roles) + 1)]
        out.table(header, (instance.classes for instance in instances))
    elif out.format == "graphml":
        out.graphml(structure)
    elif out.format == "svg":
        from fcamine.render.svg.structure import structure_svg

        labels = Labels(project)
        drawn = diagram(structure, examples_of(structure, 1, scope, labels), labels)
        out.lines([structure_svg(drawn.intent, drawn.captions, drawn.highlight)])
    else:
        _draw([structure], project, scope, out)


@click.command()
@click.option(
    "--pattern", "names", multiple=True, metavar="NAME", help="Only this pattern; repeatable."
)
@click.option("--min-confidence", type=float, metavar="X", help="From 0 to 1.  [default: 0.5]")
@click.option(
    "--catalogue",
    "catalogues",
    multiple=True,
    type=with_.PATH,
    metavar="FILE",
    help="Add your own patterns; repeatable.",
)
@with_.output("text", "json", "csv", "tsv")
@with_project
def patterns(
    project: Project,
    names: Sequence[str],
    min_confidence: float | None,
    catalogues: Sequence[Path],
    out: Output,
) -> None:
    """Name the design patterns, with confidence and evidence."""
    from fcamine.patterns.model import DEFAULT_CONFIDENCE
    from fcamine.render.labels import Labels
    from fcamine.render.patterns import patterns_text

    least = DEFAULT_CONFIDENCE if min_confidence is None else min_confidence
    found = project.patterns(names=names, min_confidence=least, catalogues=catalogues)
    if out.format == "text":
        out.text(patterns_text(found, out.shown(10), Labels(project)))
    elif out.format == "json":
        out.json({"patterns": out.first(found)})
    else:
        rows = (
            (number, candidate.pattern, candidate.confidence, role, name)
            for number, candidate in enumerate(out.first(found), start=1)
            for role, players in candidate.roles.items()
            for name in players
        )
        out.table(("candidate", "pattern", "confidence", "role", "class"), rows)


@click.command()
@click.option(
    "--query", required=True, metavar="Q", help="Such as 'B specializes A, B aggregates A'."
)
@with_.output("text", "json", "csv", "tsv")
@with_project
def find(project: Project, query: str, out: Output) -> None:
    """Find the instances of a structure that you write."""
    from fcamine.render.labels import Labels
    from fcamine.render.patterns import matches_text

    matches = project.find(query)
    if out.format == "text":
        out.text(matches_text(matches, out.shown(10), Labels(project)))
    elif out.format == "json":
        listed = [
            {"roles": dict(zip(matches.roles, row, strict=True)), "evidence": matches.evidence(row)}
            for row in out.first(matches.rows)
        ]
        out.json({"query": query, "roles": matches.roles, "matches": listed})
    else:
        out.table(matches.roles, out.first(matches.rows))


def _export(mining: Mining, project: Project, scope: Scope, out: Output) -> None:
    structures = out.first(mining.structures)
    if out.format == "json":
        out.json({"order": mining.order, "classes": mining.classes, "structures": structures})
    elif out.format in ("csv", "tsv"):
        from fcamine.render.records import structure_rows

        out.table(*structure_rows(structures, mining.order))
    else:
        _draw(structures, project, scope, out)


def _draw(structures: Sequence[Structure], project: Project, scope: Scope, out: Output) -> None:
    from fcamine.render.graphs import structure_drawing
    from fcamine.render.labels import Labels

    labels = Labels(project)
    out.drawings(structure_drawing(structure, scope, labels) for structure in structures)
