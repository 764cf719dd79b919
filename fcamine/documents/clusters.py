"""Clusters of components that use the same things, and the components that are like one."""

from collections.abc import Sequence

from fcamine.clusters.model import MAX_DISTANCE, Check, Cluster, Clustering
from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    Branches,
    Column,
    Document,
    Line,
    Row,
    Section,
    Table,
    fields,
    left_out,
    present,
)
from fcamine.documents.phrases import (
    Link,
    Phrase,
    Span,
    Style,
    counted,
    faint,
    joined,
    number,
    strong,
    term,
)
from fcamine.errors import Setting
from fcamine.project.facade import Project
from fcamine.runtime.english import count

_MEMBERS_SHOWN = 12
_MOST_LEAVES = 60
_SIGNS = {
    "supertype": "are {}",
    "package": "in {}",
    "word": "named *{}*",
    "uses": "share over half of what they use",
    "method": "have {}",
}


def clusters_document(
    project: Project,
    *,
    method: str = "average",
    height: float | None = None,
    external: bool = False,
    top: int | None = None,
) -> Document:
    clustering = project.cluster(method=method, height=height, external=external)
    labels, shown = Labels(project.facts), clustering.clusters[: top or 10]
    how: list[Phrase] = [cut(clustering)]
    if clustering.automatic:
        how += " (chosen from the data; ", Setting("height"), " sets it)"
    rest: list[Phrase] = [unclustered(clustering)]
    if clustering.use_nothing and not external:
        advice = Setting("external", True), " places them by the libraries that they use"
        rest += " in the project (", advice, ")"
    blocks = present(
        _branches(clustering, shown, labels),
        *(_card(cluster, labels) for cluster in shown),
        left_out(len(shown), len(clustering.clusters)),
    )
    lead = [Line(how), Line(faint(rest))]
    return Document(Line(strong(title(clustering))), blocks, lead=lead)


def similar_document(
    project: Project, name: str, *, external: bool = False, top: int | None = None
) -> Document:
    found, labels = project.similar(name, external=external), Labels(project.facts)
    component = labels.span(project.facts.types[project.resolve(name)].component)
    if not found:
        return Document(Line(["No other component uses anything that ", component, " uses."]))
    rows = [
        Row([labels.span(n.name, Style.NAME), number(f"{n.distance:.1f}"), labels.few(n.shared, 4)])
        for n in found[: top or 10]
    ]
    columns = Column("component"), Column("distance", right=True), Column("both use")
    scale = faint(f"  distance 0 is the same uses, {MAX_DISTANCE} none in common")
    table = Table(rows, columns=columns, total=len(found))
    return Document(Line([strong("Components like ", component), scale]), [table])


def title(clustering: Clustering) -> Phrase:
    placed = sum(len(cluster.members) for cluster in clustering.clusters)
    components = term("component", count(placed, "component"))
    return f"{count(len(clustering.clusters), 'cluster')} of ", components


def cut(clustering: Clustering) -> str:
    return f"{clustering.method} linkage, cut at height {clustering.height:g}"


def unclustered(clustering: Clustering) -> str:
    idle = len(clustering.use_nothing)
    return f"{len(clustering.unclustered):,} more are in no cluster, of which {idle:,} use nothing"


def details(cluster: Cluster, labels: Labels, shared: int = 5) -> list[tuple[str, Phrase]]:
    """So many of what its members share, why they belong together, and who would join next."""
    uses = [(labels.span(used.name), used.users) for used in cluster.shared]
    signs = [_sign(check, labels) for check in cluster.checks if check.members]
    rows: list[tuple[str, Phrase]] = [
        ("share", counted(uses, shared)),
        ("signs", joined(signs, "; ")),
    ]
    if join := cluster.next:
        who: Phrase = labels.few(join.members, 3, join.size)
        if join.label:
            who = "cluster ", Span(join.label, link=Link("cluster", join.label))
        rows.append(("next", (who, f" at {join.height:.1f}")))
    return rows


def _card(cluster: Cluster, labels: Labels) -> Section:
    size, cohesion = count(len(cluster.members), "component"), f"cohesion {cluster.cohesion:.2f}"
    headline = Span(cluster.label, Style.ID), f"  {size}  ", faint(cohesion)
    table = fields(
        [("members", labels.few(cluster.members, _MEMBERS_SHOWN)), *details(cluster, labels)]
    )
    return Section(Row([headline]), [table], link=Link("cluster", cluster.label))


def _sign(check: Check, labels: Labels) -> str:
    value = labels.name(check.value) if check.criterion == "supertype" else check.value
    return f"{check.members:,} {_SIGNS[check.criterion].format(value or 'the default package')}"


def _branches(clustering: Clustering, shown: Sequence[Cluster], labels: Labels) -> Branches | None:
    """Every component if they fit a page, and else one line for each cluster that is shown."""
    leaves = clustering.dendrogram.leaves
    tips: dict[int, Phrase]
    if len(leaves) > _MOST_LEAVES:
        tips = {c.node: (Span(c.label, Style.ID), f" ({len(c.members):,})") for c in shown}
    else:
        alone = set(clustering.unclustered)
        tips = {
            leaf: labels.span(name, Style.FAINT if name in alone else Style.CODE)
            for leaf, name in enumerate(leaves)
        }
    return Branches(clustering.dendrogram, tips, clustering.height) if len(tips) > 1 else None
