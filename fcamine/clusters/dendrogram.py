"""Build the dendrogram of some use sets, and choose where to cut it."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from scipy.sparse import csr_array

from fcamine.clusters.components import Floats, Indices, distances
from fcamine.clusters.model import MAX_DISTANCE
from fcamine.errors import Setting
from fcamine.runtime import budget
from fcamine.runtime.work import Work

BLOCK_ROWS = 128

_STEPS_PER_UNIT = 10
_SILHOUETTE_CELLS = 5_000_000
_ROUNDING = 1e-9


def link(uses: csr_array, method: str, work: Work) -> tuple[Floats, Indices]:
    """Scipy's linkage matrix, its leaves numbered in drawing order, and their rows in `uses`."""
    count = uses.shape[0]
    task = f"clustering {count:,} components by use"
    advice = "; or find subsystems with ", Setting("method", "kmeans")
    budget.check(task, budget.DISTANCE * count**2, work, *advice)
    merges = linkage(_all_distances(uses, work), method)
    order = leaves_list(merges)
    node = np.concatenate([np.argsort(order), np.arange(count, 2 * count)])
    merges[:, :2] = node[merges[:, :2].astype(int)]
    return merges, order


def cut(merges: Floats, height: float) -> Indices:
    """Each leaf's group, counted from 0, after the merges at `height` or below."""
    labels: Indices = fcluster(merges, height + _ROUNDING, "distance") - 1
    return labels


def best_height(merges: Floats, uses: csr_array) -> float:
    """The lowest height, in tenths, with the best mean silhouette (Rousseeuw 1987).

    `uses` is in the order of the leaves. A large project is judged by an even sample of them.
    """
    count = uses.shape[0]
    sample = np.arange(0, count, 1 + count * count // _SILHOUETTE_CELLS)
    to_sample = distances(uses, uses[sample])
    steps = np.unique(np.ceil((merges[:, 2] - _ROUNDING) * _STEPS_PER_UNIT).astype(int))
    heights = [int(step) / _STEPS_PER_UNIT for step in steps]
    return max(
        (height for height in heights if height < MAX_DISTANCE),
        key=lambda height: _silhouette(cut(merges, height), sample, to_sample),
        default=0.0,
    )


def _all_distances(uses: csr_array, work: Work) -> Floats:
    """In scipy's condensed form, filled in blocks so that no square matrix is ever held."""
    count = uses.shape[0]
    condensed = np.empty(count * (count - 1) // 2)
    position = 0
    for start in range(0, count, BLOCK_ROWS):
        work.progress("Comparing components", start, count)
        for number, row in enumerate(distances(uses[start : start + BLOCK_ROWS], uses[start:])):
            later = row[number + 1 :]
            condensed[position : position + len(later)] = later
            position += len(later)
    return condensed


def _silhouette(labels: Indices, sample: Indices, to_sample: Floats) -> float:
    """How much nearer the sampled leaves are to their own group than to the next; 0 if alone."""
    sizes = np.bincount(labels)
    membership = csr_array((1 / sizes[labels], (labels, np.arange(len(labels)))))
    means = membership @ to_sample
    own = labels[sample], np.arange(len(sample))
    own_sizes = sizes[labels[sample]]
    inside = means[own] * own_sizes / np.maximum(own_sizes - 1, 1)
    means[own] = MAX_DISTANCE
    outside = means.min(axis=0)
    scores = (outside - inside) / np.maximum(np.maximum(outside, inside), _ROUNDING)
    return float(np.mean(scores * (own_sizes > 1)))
