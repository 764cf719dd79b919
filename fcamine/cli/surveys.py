"""The `survey` command."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcamine import documents, surveys
from fcamine.cli import options as with_
from fcamine.cli.output import Output
from fcamine.cli.progress import remark

if TYPE_CHECKING:
    from fcamine.runtime.work import Work


@click.command()
@click.argument("dirs", nargs=-1, required=True, type=with_.PATH, metavar="DIR...")
@with_.mining
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.  [default: here]")
@click.option(
    "--results",
    type=with_.PATH,
    metavar="DIR",
    help="Keep each project's result here.  [default: the cache]",
)
@with_.output(*with_.TABLES)
@with_.reading
@with_.work
def survey(
    dirs: Sequence[Path],
    options: dict[str, Any],
    scheduler: str | None,
    results: Path | None,
    out: Output,
    reading: dict[str, Any],
    work: Work,
) -> None:
    """Find the structures that are common or peculiar among projects.

    Each DIR is one project, or a saved result. A survey that was stopped resumes when it is run
    again. A project that fails is reported, and the others finish.
    """
    found = surveys.running.survey(
        dirs, scheduler=scheduler, results=results, work=work, **reading, **options
    )
    for failure in found.failed:
        remark(f"Left out {failure.project}: {failure.error}", alarm=True)
    if out.format == "text":
        out.document(documents.survey.survey_document(found, out.top))
        return
    found = found.first(out.top)
    projects, common, shared = found.projects, found.common, found.shared
    if out.format == "json":
        out.json(found)
    else:
        names = [one.project for one in projects]
        spreads = [*common, *shared, *(spread for one in projects for spread in one.peculiar)]
        rows = ([s.id, *(s.instances.get(name, 0) for name in names)] for s in spreads)
        out.table(["id", *names], rows)
