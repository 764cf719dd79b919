"""Split a part so that one half uses the other, and is not used by it.

A low module that is joined with a high one would put all modules between them on a cycle which the
project does not have. If every split has an upper and a lower half, no set of parts has such a
cycle. Dependencies that lie on a cycle of modules or packages already may lead either way.
"""

import heapq
from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from fcamine.clusters.bisection import DIGITS, Side, affinity, centres_of, margins
from fcamine.clusters.components import Components, Floats, Indices, membership, numbered


class Layering:
    """The modules and packages of one project, and the one-way dependencies between them."""

    def __init__(
        self, components: Components, features: csr_array, volumes: Floats, total: float
    ) -> None:
        self._features, self._volumes, self._total = features, volumes, total
        modules = numbered(components.modules)
        self._packages = numbered(list(zip(components.modules, components.packages, strict=True)))
        self._levels = [(u, _one_way(components.uses, u)) for u in (modules, self._packages)]

    def is_one_package(self, rows: Indices) -> bool:
        return not np.ptp(self._packages[rows])

    def layered(self, rows: Indices, sibling: Indices, side: Side) -> Side:
        """This split of several packages if it has an upper half, or else a near one that has."""
        unit, one_way = next(level for level in self._levels if np.ptp(level[0][rows]))
        uses = one_way[rows][:, rows]
        if _between(uses, side.astype(np.intp)).nnz < 2:
            return side
        # Folders and parent packages join modules and packages too. They stay whole if they can.
        block = _cycles(uses, sibling)
        if not block.any():
            block = numbered(unit[rows].tolist())
        members, features, volumes = membership(block), self._features[rows], self._volumes[rows]
        centres = centres_of(features, volumes, side)
        vectors, volumes = members @ features, members @ volumes
        margin, graph = margins(vectors, volumes, centres), _between(uses, block)
        # Either half may be the upper one, and be filled first or last.
        orders = (
            _topological(edges, (sign * margin).tolist())
            for edges in (graph, csr_array(graph.T))
            for sign in (-1, 1)
        )
        cuts = (self._best_cut(order, vectors, volumes) for order in orders)
        return np.isin(block, min(cuts)[1])

    def _best_cut(
        self, order: list[int], vectors: csr_array, volumes: Floats
    ) -> tuple[float, list[int]]:
        """The least affinity between a start of this order and the rest, and that start."""
        columns = vectors[order].tocsc()
        columns.sort_indices()
        # For each entry, the sum of its column in the rows before it, and in those after it.
        sums, lengths = np.cumsum([0, *columns.data]), np.diff(columns.indptr)
        before = sums[:-1] - np.repeat(sums[columns.indptr[:-1]], lengths)
        after = np.repeat(sums[columns.indptr[1:]], lengths) - sums[1:]
        gained = np.bincount(columns.indices, columns.data * (after - before), len(order))
        start = np.cumsum(volumes[order])[:-1]
        likeness = np.cumsum(gained, dtype=np.float64)[:-1]
        each = affinity(likeness, start, volumes.sum() - start, self._total).round(DIGITS)
        return float(each.min()), order[: each.argmin() + 1]


def _between(uses: csr_array, group: Indices) -> csr_array:
    """Which groups use which others."""
    edges = uses.tocoo()
    sources, targets, count = group[edges.row], group[edges.col], group.max() + 1
    crosses = sources != targets
    return coo_array(
        (edges.data[crosses], (sources[crosses], targets[crosses])), (count, count)
    ).tocsr()


def _cycles(uses: csr_array, group: Indices) -> Indices:
    """For each row, the number of its group's strongly connected component."""
    numbers: Indices = connected_components(_between(uses, group), connection="strong")[1][group]
    return numbers


def _one_way(uses: csr_array, unit: Indices) -> csr_array:
    """The dependencies between units that lie on no cycle of units."""
    cycle, edges = _cycles(uses, unit), uses.tocoo()
    kept = cycle[edges.row] != cycle[edges.col]
    return csr_array((edges.data[kept], (edges.row[kept], edges.col[kept])), uses.shape)


def _topological(graph: csr_array, priority: Sequence[float]) -> list[int]:
    """Each node before those that it leads to, and otherwise the lowest priority first."""
    waiting = np.bincount(graph.indices, minlength=len(priority)).tolist()
    ready = sorted((priority[node], node) for node, count in enumerate(waiting) if not count)
    order = []
    while ready:
        order.append(node := heapq.heappop(ready)[1])
        for target in graph.indices[graph.indptr[node] : graph.indptr[node + 1]].tolist():
            waiting[target] -= 1
            if not waiting[target]:
                heapq.heappush(ready, (priority[target], target))
    return order
