"""The `report` command."""

from __future__ import annotations

import functools
import sys
from typing import TYPE_CHECKING, Any

import click

import fcamine.report
from fcamine import documents
from fcamine.cli import options as with_
from fcamine.cli.loading import gc_frozen, with_project
from fcamine.cli.output import Output
from fcamine.cli.progress import remark
from fcamine.errors import UsageError

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def _off_screen(command: with_.Command) -> with_.Command:
    """On a terminal, ask for a file before the source is read."""

    @functools.wraps(command)
    def run(out: Output, **values: Any) -> None:
        if out.path is None and sys.stdout.isatty():
            raise UsageError("the report is a page for a browser; add -o report.html")
        command(out=out, **values)

    return run


@click.command()
@click.option("--javadoc", is_flag=True, help="Add the first Javadoc sentence of each class.")
@with_.mining
@with_.output("html", top=False)
@_off_screen
@with_project
def report(project: Project, javadoc: bool, options: dict[str, Any], out: Output) -> None:
    """Write one self-contained HTML page to share."""
    with gc_frozen():
        contents = fcamine.report.contents.gather(project, javadoc, **options)
        page = fcamine.report.page.page_of(contents).encode(errors="replace")
    with out.open() as file:
        file.write(page)
    if refusal := documents.patterns.refusal(contents.refused()):
        remark([refusal.phrase, "."])
    if out.path:
        remark(f"Wrote {out.path} ({len(page) / 1000:,.0f} kB). Any browser opens it, offline.")
