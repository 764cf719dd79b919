"""Split some siblings in two with k-means.

A sibling is a sum of feature vectors, and its volume is its likeness to the whole project. k-means
from random centres would give another answer each time, so it starts from a good guess.
"""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import lobpcg

from fcamine.clusters.components import Floats

Side = NDArray[np.bool_]

DIGITS = 9  # rounding keeps the last bits of a sum from deciding a tie
_MOST_MERGED = 400
_ROUNDS = 40


def bisect(vectors: csr_array, volumes: Floats, total: float, seed: int) -> Side:
    """Which siblings go to one side. Neither side is empty. `total` is the project's volume."""
    if len(volumes) == 2:
        return np.array([True, False])
    if len(volumes) <= _MOST_MERGED:
        side = _merged_to_two(vectors, volumes, total)
    else:
        side = _along_main_direction(vectors, volumes, total, seed)
    for _ in range(_ROUNDS):
        margin = margins(vectors, volumes, centres_of(vectors, volumes, side))
        nearer: Side = np.where(margin == 0, side, margin > 0)
        if nearer.all() or not nearer.any() or np.array_equal(nearer, side):
            break
        side = nearer
    return side


def centres_of(vectors: csr_array, volumes: Floats, side: Side) -> Floats:
    """That of the side, and that of the rest."""
    return np.array([own @ vectors / volumes[own].sum() for own in (side, ~side)])


def margins(vectors: csr_array, volumes: Floats, centres: Floats) -> Floats:
    """How much nearer each sibling is to the first centre than to the second."""
    distances = (centres**2).sum(axis=1) - 2 * (vectors @ centres.T) / volumes[:, None]
    nearer: Floats = (distances[:, 1] - distances[:, 0]).round(DIGITS)
    return nearer


def affinity(likeness: Floats, one: Floats, other: Floats, total: float) -> Floats:
    """The likeness between two groups above that of chance, scaled for their volumes."""
    return (likeness - one * other / total) / np.sqrt(one * other)


def _merged_to_two(vectors: csr_array, volumes: Floats, total: float) -> Side:
    """Join the two groups with the highest affinity, until two are left."""
    volumes, group = volumes.copy(), np.arange(len(volumes))
    above_chance = (vectors @ vectors.T).toarray() - np.outer(volumes, volumes) / total
    np.fill_diagonal(above_chance, -np.inf)
    closeness = (above_chance / np.sqrt(np.outer(volumes, volumes))).round(DIGITS)
    for _ in range(len(volumes) - 2):
        kept, gone = divmod(int(closeness.argmax()), len(closeness))
        group[group == gone] = kept
        volumes[kept] += volumes[gone]
        joined = above_chance[kept] + above_chance[gone]
        above_chance[kept] = above_chance[:, kept] = joined
        scaled = joined / np.sqrt(volumes[kept] * volumes)
        closeness[kept] = closeness[:, kept] = scaled.round(DIGITS)
        above_chance[:, gone] = closeness[gone] = closeness[:, gone] = -np.inf
    side: Side = group == group[0]
    return side


def _along_main_direction(vectors: csr_array, volumes: Floats, total: float, seed: int) -> Side:
    """By the leading eigenvector of their modularity matrix (Newman, 2006), which stays sparse."""
    count, scale = len(volumes), volumes[:, None] ** -0.5

    def above_chance(x: Floats) -> Floats:
        result: Floats = vectors @ (vectors.T @ x) - np.outer(volumes, volumes @ x) / total
        return result

    own = above_chance(np.ones((count, 1)))
    start = np.random.default_rng(seed).normal(size=(count, 1))
    with warnings.catch_warnings(action="ignore"):  # a rough direction will do
        # Y rules out the direction that puts all siblings at one point.
        found = lobpcg(
            lambda x: scale * (above_chance(scale * x) - own * scale * x),
            start,
            Y=1 / scale,
            tol=1e-5,
            maxiter=_ROUNDS,
        )
    side: Side = found[1][:, 0] > 0
    return side
