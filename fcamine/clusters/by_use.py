"""Cluster components by what they use.

From "Use-Relationship Based Classification for Software Components".
"""

from collections.abc import Iterable
from math import sqrt

import numpy as np
from msgspec.structs import replace

from fcamine.clusters.checks import Checker
from fcamine.clusters.cluster_labels import ClusterLabels
from fcamine.clusters.components import Components, Indices, components_of, groups
from fcamine.clusters.dendrogram import best_height, cut, link
from fcamine.clusters.model import (
    LINKAGES,
    MAX_DISTANCE,
    Cluster,
    Clustering,
    Dendrogram,
    Join,
    Merge,
)
from fcamine.errors import InputError, UsageError
from fcamine.model.index import Model
from fcamine.runtime.work import DEFAULT_WORK, Work

_JOINERS_NAMED = 5


def cluster_by_use(
    model: Model,
    method: str = "average",
    height: float | None = None,
    external: bool = False,
    work: Work = DEFAULT_WORK,
) -> Clustering:
    """Group the components whose use sets are alike, by Jaccard distance from 0 to 10.

    The dendrogram is cut at `height`, or else where the clusters stand out best. `external` counts
    library types too. Raises InputError if fewer than two components use anything.
    """
    if method not in LINKAGES:
        raise UsageError(f"unknown linkage {method!r}; expected {', '.join(LINKAGES)}")
    if height is not None and not 0 <= height <= MAX_DISTANCE:
        raise UsageError(f"the height must be from 0 to {MAX_DISTANCE}, not {height:g}")
    components = components_of(model, external)
    use_counts = np.diff(components.uses.indptr)
    rows = np.flatnonzero(use_counts)
    if len(rows) < 2:
        raise InputError(f"only {components.names[rows[0]]} uses anything, so nothing is like it")
    merges, order = link(components.uses[rows], method, work)
    rows = rows[order]
    dendrogram = Dendrogram(
        components.named(rows),
        tuple(Merge(int(a), int(b), level, int(size)) for a, b, level, size in merges.tolist()),
    )
    chosen = best_height(merges, components.uses[rows]) if height is None else float(height)
    leaf_groups = [leaves for leaves in groups(cut(merges, chosen)) if len(leaves) > 1]
    clusters = _describe(model, components, dendrogram, rows, leaf_groups)
    clustered = {name for cluster in clusters for name in cluster.members}
    return Clustering(
        method=method,
        height=chosen,
        automatic=height is None,
        external=external,
        clusters=clusters,
        unclustered=tuple(name for name in components.names if name not in clustered),
        use_nothing=components.named(np.flatnonzero(use_counts == 0)),
        dendrogram=dendrogram,
    )


def _describe(
    model: Model,
    components: Components,
    dendrogram: Dendrogram,
    leaf_rows: Indices,
    leaf_groups: list[Indices],
) -> tuple[Cluster, ...]:
    checker, labels = Checker(model, components), ClusterLabels(components)
    spans = _spans(dendrogram)
    node_of = {span: node for node, span in enumerate(spans)}
    clusters = {}
    for leaves in leaf_groups:
        rows = np.sort(leaf_rows[leaves])
        node = node_of[range(leaves[0], leaves[-1] + 1)]
        shared = components.shared_by(rows)
        cohesion, checks = checker.check(rows)
        label = labels.label(rows, shared, checks)
        height = dendrogram.merges[node - len(dendrogram.leaves)].height
        members = components.named(rows)
        clusters[node] = Cluster(label, members, shared, cohesion, height, node, checks, next=None)
    for merge in dendrogram.merges:
        for node, other in (merge.left, merge.right), (merge.right, merge.left):
            if node in clusters and merge.height < MAX_DISTANCE:
                first = tuple(dendrogram.leaves[leaf] for leaf in spans[other][:_JOINERS_NAMED])
                label = clusters[other].label if other in clusters else ""
                join = Join(merge.height, len(spans[other]), first, label)
                clusters[node] = replace(clusters[node], next=join)
    return _informative_first(clusters.values(), model, components)


def _informative_first(
    clusters: Iterable[Cluster], model: Model, components: Components
) -> tuple[Cluster, ...]:
    """A cluster tells much if it has many members that do work, and they share many rare things."""
    rarities = components.rarities()

    def information(cluster: Cluster) -> float:
        common = (used for used in cluster.shared if 2 * used.users > len(cluster.members))
        rarity = sum(rarities[used.name] for used in common)
        return sum(name not in model.stereotypes for name in cluster.members) * sqrt(rarity)

    return tuple(sorted(clusters, key=information, reverse=True))


def _spans(dendrogram: Dendrogram) -> list[range]:
    """The leaves below each node."""
    spans = [range(leaf, leaf + 1) for leaf in range(len(dendrogram.leaves))]
    for merge in dendrogram.merges:
        spans.append(range(spans[merge.left].start, spans[merge.right].stop))
    return spans
