"""How the clusters of one version became those of the other."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

import networkx as nx

from fcamine.changes.model import ClusterChange
from fcamine.clusters.model import Cluster


def cluster_changes(
    old: Sequence[Cluster], new: Sequence[Cluster], rename: Callable[[str], str]
) -> tuple[ClusterChange, ...]:
    """Link the clusters that overlap by half of the smaller one, and name each linked group.

    `rename` gives the new name of a component of the old version.
    """
    clusters = [*old, *new]
    now = {name: at for at in range(len(old), len(clusters)) for name in clusters[at].members}
    links = nx.empty_graph(len(clusters))
    for at, cluster in enumerate(old):
        places = Counter(now[name] for name in map(rename, cluster.members) if name in now)
        for other, shared in places.items():
            if 2 * shared >= min(len(cluster.members), len(clusters[other].members)):
                links.add_edge(at, other)
    changes = []
    for group in map(sorted, nx.connected_components(links)):
        before = [clusters[at] for at in group if at < len(old)]
        after = [clusters[at] for at in group if at >= len(old)]
        changes.append(_change(before, after, rename))
    changes.sort(key=lambda c: (-len(c.old) * len(c.new), -len(c.joined) - len(c.left)))
    return tuple(change for change in changes if change.change)


def _change(
    old: Sequence[Cluster], new: Sequence[Cluster], rename: Callable[[str], str]
) -> ClusterChange:
    was = {rename(name): name for cluster in old for name in cluster.members}
    now = {name for cluster in new for name in cluster.members}
    joined = tuple(sorted(now - was.keys()))
    left = tuple(sorted(was[name] for name in was.keys() - now))
    before, after = (tuple(cluster.label for cluster in side) for side in (old, new))
    return ClusterChange(_verb(old, new, joined, left), before, after, joined, left)


def _verb(
    old: Collection[Cluster], new: Collection[Cluster], joined: Sequence[str], left: Sequence[str]
) -> str:
    if not old or not new:
        return "came" if new else "went"
    if len(old) > 1 or len(new) > 1:
        return "split" if len(old) == 1 else "merged" if len(new) == 1 else "regrouped"
    if len(joined) != len(left):
        return "grew" if len(joined) > len(left) else "shrank"
    return "changed" if joined else ""
