"""The commands about formal contexts."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcamine import documents, fca, render
from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import Output
from fcamine.cli.progress import remark
from fcamine.errors import UsageError

if TYPE_CHECKING:
    from fcamine.fca.context import Context
    from fcamine.project.facade import Project
    from fcamine.runtime.work import Work

_CONTEXT_FORMATS = ("cxt", "csv", "dat")

Covers = list[tuple[int, int]]


@click.command()
@with_.mining
@with_.output(*_CONTEXT_FORMATS, top=False)
@with_project
def context(project: Project, options: dict[str, Any], out: Output) -> None:
    """Write the tuple context, for other FCA tools.

    It has one object for each connected set of classes, in order of name. It comes before any
    structure, so --min-instances does not change it.
    """
    with out.open() as file:
        project.write_context(file, out.format, **options)


@click.command()
@click.argument("file", type=with_.PATH)
@click.option(
    "--min-support",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Only concepts with so many objects.",
)
@click.option("--count", is_flag=True, help="Print only their number.")
@click.option("--covers", is_flag=True, help="Also say which concepts lie directly above which.")
@click.option(
    "--input-format", type=click.Choice(_CONTEXT_FORMATS), help="[default: by the suffix of FILE]"
)
@with_.encoding
@with_.output(*with_.TABLES, "dot")
@with_.work
def concepts(
    file: Path,
    min_support: int,
    count: bool,
    covers: bool,
    input_format: str | None,
    encoding: str | None,
    out: Output,
    work: Work,
) -> None:
    """List the concepts of any formal context.

    FILE is a Burmeister .cxt or .ctx file, a CSV cross table or a FIMI .dat file. A small lattice
    is drawn; --format dot draws a larger one. Other formats are streamed, and CSV has no extents.
    """
    if count and covers:
        raise UsageError("--count prints only a number; it cannot go with --covers")
    table = _read(file, input_format, encoding)
    search: dict[str, Any] = {"min_support": min_support, "work": work}
    if count:
        return out.lines([str(fca.miner.count_concepts(table, **search))])
    if out.format == "dot":  # always has the covers
        return out.lines(render.lattice.lattice_dot(fca.lattice.build_lattice(table, **search)))
    if out.format == "text":
        return out.document(
            documents.concepts.concepts_document(table, covers=covers, top=out.top, **search)
        )
    edges = fca.covers.cover_edges(table, first=out.top, **search) if covers else None
    if out.format == "json":
        found = islice(fca.miner.iter_concepts(table, **search), out.top)
        return out.lines(render.data.concept_lines(found, edges))
    return _write_table(table, islice(fca.miner.iter_intents(table, **search), out.top), edges, out)


def _read(file: Path, format: str | None, encoding: str | None) -> Context:
    files = fca.formats.files
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", files.ContextWarning)
        table = files.read_context(file, format, encoding)
    for note in notes:
        remark(str(note.message), alarm=True)
    return table


def _write_table(
    table: Context, intents: Iterator[tuple[list[int], int]], edges: Covers | None, out: Output
) -> None:
    names = table.attributes.__getitem__
    rows = ((support, ", ".join(map(names, intent))) for intent, support in intents)
    if edges is None:
        out.table(("support", "intent"), rows)
        return
    above = documents.concepts.upper_covers(edges)
    numbered = ((*row, at, " ".join(map(str, above.get(at, ())))) for at, row in enumerate(rows))
    out.table(("support", "intent", "position", "above"), numbered)
