"""The commands about design patterns and the user's own queries."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import fcamine.patterns
from fcamine import documents
from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import CHECK_FAILED, Output
from fcamine.cli.progress import remark

if TYPE_CHECKING:
    from fcamine.project.facade import Project


@click.command()
@click.option(
    "--pattern", "names", multiple=True, metavar="NAME", help="Only this pattern; repeatable."
)
@click.option("--class", "player", metavar="NAME", help="Only the designs that it has a role in.")
@click.option("--min-confidence", type=float, metavar="X", help="From 0 to 1.  [default: 0.5]")
@click.option(
    "--catalogue",
    "catalogues",
    multiple=True,
    type=with_.PATH,
    metavar="FILE",
    help="Add your own patterns; repeatable.",
)
@click.option("--id", metavar="ID", help="Only this candidate, with evidence for every player.")
@with_.output(*with_.TABLES)
@with_project
def patterns(
    project: Project,
    names: Sequence[str],
    player: str | None,
    min_confidence: float | None,
    catalogues: Sequence[Path],
    id: str | None,
    out: Output,
) -> None:
    """Name the design patterns, with confidence and evidence."""
    least = fcamine.patterns.model.DEFAULT_CONFIDENCE if min_confidence is None else min_confidence
    options: dict[str, Any] = {
        "names": names,
        "player": player,
        "min_confidence": least,
        "catalogues": catalogues,
    }
    if out.format == "text" and id is not None:
        return out.document(documents.patterns.candidate_document(project, id, **options))
    if out.format == "text":
        return out.document(
            documents.patterns.patterns_document(project, top=out.top, **options), project
        )
    detection = project.detect_patterns(**options)
    found = detection.candidates
    if id is not None:
        found = (documents.patterns.with_id(found, id),)
    if out.format == "json":
        return out.json({"patterns": out.first(found), "refused": detection.refused})
    if refusal := documents.patterns.refusal(detection.refused):
        remark(refusal.phrase)
    rows = (
        (number, candidate.pattern, candidate.confidence, role, name)
        for number, candidate in enumerate(out.first(found), start=1)
        for role, players in candidate.roles.items()
        for name in players
    )
    return out.table(("candidate", "pattern", "confidence", "role", "class"), rows)


@click.command()
@click.option(
    "--query", required=True, metavar="Q", help="Such as 'B specializes A, B aggregates A'."
)
@click.option("--fail-on-match", is_flag=True, help="Exit with status 3 if there is a match.")
@with_.output(*with_.TABLES)
@with_project
def find(project: Project, query: str, fail_on_match: bool, out: Output) -> None:
    """Find the instances of a structure that you write."""
    matches = project.find(query)
    if out.format == "text":
        out.document(documents.patterns.matches_document(project, matches, out.top))
    elif out.format == "json":
        listed = [
            {"roles": dict(zip(matches.roles, row, strict=True)), "evidence": matches.evidence(row)}
            for row in out.first(matches.rows)
        ]
        out.json({"query": query, "roles": matches.roles, "matches": listed})
    else:
        out.table(matches.roles, out.first(matches.rows))
    if fail_on_match and matches.rows:
        click.get_current_context().exit(CHECK_FAILED)
