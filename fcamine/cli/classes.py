"""The commands about classes: their ranking, their groups, and the facts behind both."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.output import Output
from fcamine.errors import InputError, UsageError

if TYPE_CHECKING:
    from fcamine.clusters.model import Clustering, Subsystems
    from fcamine.project.facade import Project

_TABLES = ("text", "json", "csv", "tsv")
_external = click.option(
    "--external", is_flag=True, help="Count the library types that are used too."
)


@click.command()
@click.option(
    "--by",
    type=click.Choice(["prominence", "key"]),
    default="prominence",
    show_default=True,
    help="The paper's index, or which classes to read first and why.",
)
@with_.mining
@with_.output(*_TABLES)
@with_project
def rank(project: Project, by: str, options: dict[str, Any], out: Output) -> None:
    """Rank the classes by importance."""
    from fcamine.render.classes import ranking_text
    from fcamine.render.labels import Labels

    ranking = project.rank(by=by, **options)
    classes = out.first(ranking.classes)
    if out.format == "text":
        out.text(ranking_text(ranking, project.scope(**options), out.shown(20), Labels(project)))
    elif out.format == "json":
        out.json({"by": ranking.by, "classes": classes})
    else:
        out.table(("name", "score", "reason"), ((c.name, c.score, c.reason) for c in classes))


@click.command()
@click.option(
    "--method",
    type=click.Choice(["average", "single", "complete", "kmeans"]),
    help="A linkage, or kmeans for subsystems.  [default: average, or kmeans with -k]",
)
@click.option(
    "--height", type=float, metavar="H", help="Cut here, 0 to 10.  [default: from the data]"
)
@_external
@click.option(
    "-k", type=with_.POSITIVE, metavar="K", help="So many subsystems.  [default: from the data]"
)
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="Of kmeans.  [default: 0]"
)
@with_.output(*_TABLES, "svg")
@with_project
def cluster(
    project: Project,
    method: str | None,
    height: float | None,
    external: bool,
    k: int | None,
    seed: int | None,
    out: Output,
) -> None:
    """Group components by what they use, or into subsystems."""
    from msgspec.structs import asdict

    result: Clustering | Subsystems
    if (method or ("kmeans" if k else "average")) == "kmeans":
        if height is not None or external:
            raise UsageError("--height and --external go with a linkage, not with kmeans")
        result = project.subsystems(k=k, seed=seed or 0)
    elif k or seed is not None:
        raise UsageError("-k and --seed go with --method kmeans; a linkage takes --height")
    else:
        result = project.cluster(method=method or "average", height=height, external=external)
    groups = result.clusters[: out.top]
    if out.format == "json":
        out.json(asdict(result) | {"clusters": groups})
    elif out.format in ("csv", "tsv"):
        rows = [(name, group.label) for group in groups for name in group.members]
        alone = [(name, "") for name in result.unclustered if out.top is None]
        out.table(("component", "cluster"), rows + alone)
    else:
        _draw_groups(result, project, out)


def _draw_groups(result: Clustering | Subsystems, project: Project, out: Output) -> None:
    from fcamine.clusters.model import Clustering
    from fcamine.render.clusters import clustering_text, subsystems_text
    from fcamine.render.labels import Labels
    from fcamine.render.svg.dendrogram import dendrogram_svg
    from fcamine.render.svg.subsystems import subsystems_svg

    if out.format == "svg" and out.top:
        raise UsageError("--top does not apply to a drawing")
    labels = Labels(project)
    if isinstance(result, Clustering):
        if out.format == "svg":
            return out.lines([dendrogram_svg(result, labels)])
        return out.text(clustering_text(result, out.shown(10), labels))
    if out.format == "svg":
        return out.lines([subsystems_svg(result, labels)])
    return out.text(subsystems_text(result, out.shown(10), labels))


@click.command()
@click.option("--class", "name", required=True, metavar="NAME", help="The class to compare with.")
@_external
@with_.output(*_TABLES)
@with_project
def similar(project: Project, name: str, external: bool, out: Output) -> None:
    """List the components that use the same things as one class."""
    from fcamine.render.clusters import similar_text
    from fcamine.render.labels import Labels

    found = project.similar(name, external=external)
    component = project.facts.types[project.resolve(name)].component
    if out.format == "text":
        out.text(similar_text(component, found, out.shown(10), Labels(project)))
    elif out.format == "json":
        out.json({"class": component, "similar": out.first(found)})
    else:
        rows = ((near.name, near.distance, " ".join(near.shared)) for near in out.first(found))
        out.table(("name", "distance", "shared"), rows)


@click.command()
@click.option("--class", "name", metavar="NAME", help="Only the relations from and to this class.")
@with_.output("text", "tsv", "json", "csv", "dot", "mermaid", "graphml")
@with_project
def facts(project: Project, name: str | None, out: Output) -> None:
    """List the relations among classes, with evidence.

    Every command takes the tsv and json files as SRC. Only json holds evidence and members.
    """
    from fcamine.facts.document import located, to_json
    from fcamine.facts.subsets import only
    from fcamine.facts.tsv import to_tsv

    found = project.facts if name is None else project.facts_about(name)
    if out.format == "text":
        from fcamine.render.facts import facts_text
        from fcamine.render.labels import Labels

        subject = name and project.resolve(name)
        return out.text(facts_text(found, subject, out.shown(40), Labels(project)))
    if out.top is not None:
        found = only(found, found.relations[: out.top])
    if out.format in ("tsv", "json"):
        with out.open() as file:
            file.write((to_tsv if out.format == "tsv" else to_json)(found))
    elif out.format == "csv":
        from msgspec.structs import astuple

        header = "relation", "source", "target", "file", "line", "count"
        out.table(header, (astuple(located(fact, found)) for fact in found.relations))
    elif out.format == "graphml":
        out.graphml(found)
    else:
        from fcamine.render.graphs import facts_drawing

        out.drawings([facts_drawing(found)])
    return None


@click.command()
@click.option("--calls", is_flag=True, help="List the unresolved calls instead of the files.")
@with_.output(*_TABLES)
@partial(with_project, quiet=True)
def coverage(project: Project, calls: bool, out: Output) -> None:
    """List the files that were partly read, skipped or left out."""
    from fcamine.render.facts import coverage_notes, coverage_text

    covered = project.facts.coverage
    if covered is None:
        raise InputError("coverage needs source; a three-column facts file does not record it")
    unresolved = project.unresolved_calls() if calls else ()
    notes = [("unresolved", note) for note in unresolved] if calls else coverage_notes(covered)
    if out.format == "text":
        out.text(coverage_text(covered, notes, out.shown(40)))
    elif out.format == "json":
        out.json({"unresolved": out.first(unresolved)} if calls else out.fields(covered))
    else:
        rows = ((status, n.path, n.line, n.reason, n.files) for status, n in out.first(notes))
        out.table(("status", "path", "line", "reason", "files"), rows)
