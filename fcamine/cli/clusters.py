"""The commands about groups of components."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from fcamine import clusters, documents, render
from fcamine.cli import options as with_
from fcamine.cli.loading import labels_of, with_project
from fcamine.cli.output import Output
from fcamine.errors import UsageError

if TYPE_CHECKING:
    from fcamine.clusters.model import Clustering, Subsystems
    from fcamine.project.facade import Project

_external = click.option(
    "--external", is_flag=True, help="Count the library types that are used too."
)


@click.command()
@click.option(
    "--method",
    type=click.Choice(["average", "single", "complete", "kmeans"]),
    help="A linkage, or kmeans for subsystems.  [default: average, or kmeans with -k or --open]",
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
@click.option(
    "--open", "within", metavar="PART", help="Look inside this subsystem, by label or id."
)
@with_.output(*with_.TABLES, "svg")
@with_project
def cluster(
    project: Project,
    method: str | None,
    height: float | None,
    external: bool,
    k: int | None,
    seed: int | None,
    within: str | None,
    out: Output,
) -> None:
    """Group components by what they use, or into subsystems."""
    method = method or ("kmeans" if k or within else "average")
    result: Clustering | Subsystems
    if method == "kmeans":
        if height is not None or external:
            raise UsageError("--height and --external go with a linkage, not with kmeans")
        parts: dict[str, Any] = {"k": k, "seed": seed or 0, "within": within}
        if out.format == "text":
            return out.document(
                documents.subsystems.subsystems_document(project, top=out.top, **parts), project
            )
        result = project.subsystems(**parts)
    elif k or within or seed is not None:
        raise UsageError("-k, --open and --seed go with --method kmeans; a linkage takes --height")
    else:
        linkage: dict[str, Any] = {"method": method, "height": height, "external": external}
        if out.format == "text":
            return out.document(
                documents.clusters.clusters_document(project, top=out.top, **linkage)
            )
        result = project.cluster(**linkage)
    return _export(result, project, out)


def _export(result: Clustering | Subsystems, project: Project, out: Output) -> None:
    groups = result.clusters[: out.top]
    if out.format == "json":
        out.json(out._replace(top=None).fields(result) | {"clusters": groups})
    elif out.format in ("csv", "tsv"):
        rows = [(name, group.label) for group in groups for name in group.members]
        alone = [(name, "") for name in result.unclustered if out.top is None]
        out.table(("component", "cluster"), rows + alone)
    elif out.top:
        raise UsageError("--top does not apply to a drawing")
    elif isinstance(result, clusters.model.Clustering):
        out.lines([render.svg.dendrogram.dendrogram_svg(result, labels_of(project))])
    else:
        out.lines([render.svg.subsystems.subsystems_svg(result, labels_of(project))])


@click.command()
@click.option("--class", "name", required=True, metavar="NAME", help="The class to compare with.")
@_external
@with_.output(*with_.TABLES)
@with_project
def similar(project: Project, name: str, external: bool, out: Output) -> None:
    """List the components that use the same things as one class."""
    if out.format == "text":
        return out.document(
            documents.clusters.similar_document(project, name, external=external, top=out.top)
        )
    found = out.first(project.similar(name, external=external))
    if out.format == "json":
        component = project.facts.types[project.resolve(name)].component
        return out.json({"class": component, "similar": found})
    rows = ((near.name, near.distance, " ".join(near.shared)) for near in found)
    return out.table(("name", "distance", "shared"), rows)
