"""The paper's three post-processors. Each takes diagrams (`arrays.py`) and returns those it keeps.

The two filters judge each intent by itself, so threads share them. `merge_isomorphic` must see all.
"""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from fcamine.structures.arrays import Diagrams

_BLOCK = 1 << 13


def apply_filters(diagrams: Diagrams) -> Diagrams:
    """Keep the intents that pass every filter. A new filter is added here."""
    return drop_symmetric(drop_disconnected(diagrams))


def drop_disconnected(diagrams: Diagrams) -> Diagrams:
    """Keep the intents that connect all roles."""
    cells = _cells(diagrams) > 0
    related = cells | cells.swapaxes(0, 1)
    reached = related[0]
    for _ in range(len(cells)):
        reached = reached | (reached[:, None] & related).any(axis=0)
    return diagrams.compress(reached.all(axis=0), axis=0)


def drop_symmetric(diagrams: Diagrams) -> Diagrams:
    """Drop the intents in which two unrelated groups of roles can be swapped.

    The second group then only repeats the first, as in "2 and 3 both specialize 1".
    """
    cells = _cells(diagrams)
    related = (cells | cells.swapaxes(0, 1)) > 0
    symmetric = np.zeros(len(diagrams), bool)
    for swap in _swaps(len(cells)):
        same = np.flatnonzero((cells[np.ix_(swap, swap)] == cells).all(axis=(0, 1)))
        pairs = [(role, image) for role, image in enumerate(swap) if role < image]
        for group in product(*pairs):  # one role of each pair; the others are the second group
            across = [related[role, swap[other], same] for role in group for other in group]
            symmetric[same] |= ~np.any(across, axis=0)
    return diagrams[~symmetric]


def merge_isomorphic(diagrams: Diagrams) -> Diagrams:
    """Keep the first of the intents that are equal after renumbering their roles.

    A hash sorts them into buckets, and VF2 decides within a bucket. The miner already returns only
    one of such intents, so on its output this is a check that finds nothing to merge.
    """
    blocks = np.array_split(diagrams, len(diagrams) // _BLOCK + 1)
    hashes = np.concatenate([_invariants(block) for block in blocks])
    _, bucket, sizes = np.unique(hashes, return_inverse=True, return_counts=True)
    keep = sizes[bucket] == 1
    kept: dict[int, list[Diagrams]] = {}
    for index in np.flatnonzero(~keep):
        rivals = kept.setdefault(bucket[index], [])
        if not any(are_isomorphic(diagrams[index], rival) for rival in rivals):
            rivals.append(diagrams[index])
            keep[index] = True
    return diagrams.compress(keep, axis=0)


def are_isomorphic(first: Diagrams, second: Diagrams) -> bool:
    import networkx

    graphs = [networkx.DiGraph(diagram) for diagram in (first, second)]  # masks become weights
    return bool(networkx.is_isomorphic(*graphs, edge_match=dict.__eq__))


def _cells(diagrams: Diagrams) -> Diagrams:
    """Put the intents on the last axis, along which numpy is fast."""
    return np.ascontiguousarray(diagrams.transpose(1, 2, 0))


def _swaps(order: int) -> Iterator[tuple[int, ...]]:
    """The renumberings that exchange some pairs of roles, and leave the others."""
    for swap in permutations(range(order)):
        if swap != tuple(range(order)) and all(swap[swap[role]] == role for role in swap):
            yield swap


def _invariants(diagrams: Diagrams) -> NDArray[np.uint64]:
    """A hash that no renumbering changes, by colour refinement."""
    cells = _cells(diagrams).astype(np.uint16)
    kinds = cells << 8 | cells.swapaxes(0, 1)
    colours = np.zeros(cells.shape[1:], np.uint64)
    for _ in range(len(cells)):
        colours = np.array([_mix(colours + row).sum(axis=0) for row in kinds]) + colours
        colours = _mix(colours)
    return np.asarray(colours.sum(axis=0))


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    for _ in range(2):
        values = values * np.uint64(0x9E3779B97F4A7C15)
        values ^= values >> np.uint64(32)
    return values
