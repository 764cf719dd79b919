"""The commands about the facts, and the source that they came from."""

from __future__ import annotations

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

import click

import fcamine.facts
from fcamine import documents, render
from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import Output
from fcamine.errors import UsageError

if TYPE_CHECKING:
    from fcamine.project.facade import Project


@click.command()
@click.option("--class", "name", metavar="NAME", help="Only the relations from and to this class.")
@click.option("--javadoc", is_flag=True, help="Add each type's first Javadoc sentence to the json.")
@with_.output("text", "tsv", "json", "csv", "dot", "mermaid", "graphml")
@with_project
def facts(project: Project, name: str | None, javadoc: bool, out: Output) -> None:
    """List the relations among classes, with evidence.

    Every command takes the tsv and json files as SRC. Only json holds evidence and members.
    """
    if javadoc:
        if out.format != "json":
            raise UsageError("--javadoc needs --format json; no other format has room for it")
        project = project.with_javadoc()
    if out.format == "text":
        return out.document(documents.facts.facts_document(project, name, out.top))
    found = project.facts if name is None else project.facts_about(name)
    if out.top is not None:
        found = fcamine.facts.subsets.only(found, found.relations[: out.top])
    if out.format in ("tsv", "json"):
        write = fcamine.facts.tsv.to_tsv if out.format == "tsv" else fcamine.facts.document.to_json
        with out.open() as file:
            file.write(write(found))
    elif out.format == "csv":
        header = "relation", "source", "target", "file", "line", "count"
        located = (fcamine.facts.document.located(fact, found) for fact in found.relations)
        out.table(header, map(attrgetter(*header), located))
    elif out.format == "graphml":
        out.graphml(found)
    else:
        out.drawings([render.graphs.facts_drawing(found)])
    return None


@click.command()
@click.option("--calls", is_flag=True, help="List the unresolved calls instead of the files.")
@with_.output(*with_.TABLES)
@partial(with_project, quiet=True)
def coverage(project: Project, calls: bool, out: Output) -> None:
    """List the files that were not read in full, and why."""
    covered = documents.coverage.coverage_of(project)
    if out.format == "text":
        out.document(documents.coverage.coverage_document(project, calls=calls, top=out.top))
    elif out.format == "json" and calls:
        out.json({"unresolved": out.first(project.unresolved_calls())})
    elif out.format == "json":
        out.json(out.fields(covered))
    else:
        notes = out.first(documents.coverage.listed_notes(project, calls=calls))
        rows = ((status, n.path, n.line, n.reason, n.files) for status, n in notes)
        out.table(("status", "path", "line", "reason", "files"), rows)
