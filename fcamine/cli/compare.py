"""The commands about several projects."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcamine.cli import options as with_
from fcamine.cli.loading import opened
from fcamine.cli.output import Output
from fcamine.cli.progress import remark

if TYPE_CHECKING:
    from fcamine.work import Work


@click.command()
@click.argument("old", type=with_.PATH)
@click.argument("new", type=with_.PATH)
@with_.mining
@with_.output("text", "json")
@with_.reading
@with_.work
def diff(
    old: Path, new: Path, options: dict[str, Any], out: Output, reading: dict[str, Any], work: Work
) -> None:
    """Show what changed in the design between two versions."""
    from fcamine.project.diff import diff as compare
    from fcamine.project.diff import hide_in_either
    from fcamine.render.diff import diff_text
    from fcamine.render.labels import Labels

    versions = [opened([path], reading | {"hide": ()}, work) for path in (old, new)]
    before, after = hide_in_either(versions, reading["hide"])
    changes = compare(before, after, **options)
    if out.format == "text":
        scope = after.scope(**options)
        out.text(diff_text(changes, scope, out.shown(6), Labels(before), Labels(after)))
    else:
        out.json(out.fields(changes))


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
@with_.output("text", "json", "csv", "tsv")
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
    from msgspec.structs import replace

    from fcamine.render.survey import survey_text
    from fcamine.surveys.running import survey as run

    found = run(dirs, scheduler=scheduler, results=results, work=work, **reading, **options)
    for failure in found.failed:
        remark(f"Left out {failure.project}: {failure.error}", alarm=True)
    if out.format == "text":
        out.text(survey_text(found, out.shown(3)))
        return
    projects = tuple(replace(one, peculiar=one.peculiar[: out.top]) for one in found.projects)
    common, shared = found.common[: out.top], found.shared[: out.top]
    if out.format == "json":
        out.json(replace(found, projects=projects, common=common, shared=shared))
    else:
        names = [one.project for one in projects]
        spreads = [*common, *shared, *(spread for one in projects for spread in one.peculiar)]
        rows = ([s.id, *(s.instances.get(name, 0) for name in names)] for s in spreads)
        out.table(["id", *names], rows)
