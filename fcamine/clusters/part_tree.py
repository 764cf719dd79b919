"""Split the components into nested parts by bisecting k-means.

A part is seen as siblings: modules of one folder, packages of one parent, or classes of one
package. k-means splits those siblings in two, and `layering.py` keeps that from making a cycle. The
part whose halves have least in common is split first, but no package is cut while a part still
joins two. So k + 1 parts always refine k parts.
"""

import heapq
from collections.abc import Iterator
from itertools import islice
from math import isqrt, log

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array, hstack

from fcamine.clusters.bisection import DIGITS, affinity, bisect
from fcamine.clusters.components import Components, Floats, Indices, membership, numbered
from fcamine.clusters.layering import Layering
from fcamine.clusters.likeness import features, name_features
from fcamine.facts.places import first_difference
from fcamine.runtime.work import Work

WHOLE = 1
"""The number of the whole project. The halves of part n are 2n and 2n + 1."""

_STEP = "Finding subsystems"


def part_id(number: int) -> str:
    return f"s{number:x}"


class Split(Struct, frozen=True):
    """One part and its two halves, the larger one first. They are rows of the components."""

    number: int
    halves: tuple[Indices, Indices]
    cuts_package: bool
    affinity: float
    """The likeness between the halves above that of chance, scaled for their sizes."""
    exits: tuple[float, float]
    """The likeness of each half to all that is outside it."""


class PartTree:
    """All the nested parts of one project. A part is split only when that is asked for."""

    def __init__(self, components: Components, seed: int) -> None:
        self._features = features(components)
        self._names = name_features(components)
        self._volumes: Floats = self._features @ self._features.sum(axis=0)
        self._total = float(self._volumes.sum())
        self._names_total = float((self._names.sum(axis=0) ** 2).sum())
        self._addresses = components.addresses
        self._layering = Layering(components, self._features, self._volumes, self._total)
        self._dependencies = components.uses.nnz
        self._seed = seed
        self._splits: dict[int, Split | None] = {}

    def rows(self, number: int) -> Indices:
        """The components of a part. Raises KeyError if there is no such part."""
        if number == WHOLE:
            return np.arange(len(self._addresses))
        if number < WHOLE or (split := self._split(number // 2)) is None:
            raise KeyError(number)
        return split.halves[number % 2]

    def splits(self, number: int) -> Iterator[Split]:
        """The splits of a part and of its parts, in the order in which they are made."""
        waiting: list[tuple[bool, float, int, Split]] = []
        parts = [number]
        while True:
            for split in filter(None, map(self._split, parts)):
                place = split.cuts_package, self._cost(split), split.number
                heapq.heappush(waiting, (*place, split))
            if not waiting:
                return
            split = heapq.heappop(waiting)[-1]
            yield split
            parts = [2 * split.number, 2 * split.number + 1]

    def parts(self, number: int, k: int, work: Work) -> list[int]:
        """A part cut into k, the largest first."""
        parts = {number}
        for split in islice(self.splits(number), k - 1):
            work.progress(_STEP, len(parts), k)
            parts ^= {split.number, 2 * split.number, 2 * split.number + 1}
        return sorted(parts, key=lambda part: (-len(self.rows(part)), self.rows(part)[0]))

    def best_k(self, work: Work) -> int:
        """The k, up to 2√n, that describes a random walk most briefly.

        This is the map equation (Rosvall and Bergstrom, 2008). Unlike modularity, it also finds
        the parts that are small beside the whole project. Each part costs its own description too,
        as in Schwarz's criterion, so that a trifling gain does not cut a subsystem into pieces.
        """
        # A step from a component to itself would make a part of any single one.
        steps = np.maximum(self._volumes - self._features.power(2).sum(axis=1), 0)
        total = float(steps.sum()) or 1
        parts = {WHOLE: (1.0, 0.0)}  # the share of the steps that start in a part, and leave it
        lengths = [_description_length(parts)]
        for split in islice(self.splits(WHOLE), 2 * isqrt(len(steps))):
            work.progress(_STEP, len(parts), 0)
            del parts[split.number]
            for half, rows in enumerate(split.halves):
                parts[2 * split.number + half] = (
                    steps[rows].sum() / total,
                    split.exits[half] / total,
                )
            lengths.append(_description_length(parts))
        cost = log(self._dependencies) / self._dependencies
        return int(np.argmin(lengths + cost * np.arange(len(lengths)))) + 1

    def _cost(self, split: Split) -> float:
        """Its affinity, or the mean with that of a next split if that is lower."""
        halves = filter(None, (self._split(2 * split.number + half) for half in (0, 1)))
        return min([split.affinity, *((split.affinity + half.affinity) / 2 for half in halves)])

    def _split(self, number: int) -> Split | None:
        if number not in self._splits:
            rows = self.rows(number)
            self._splits[number] = self._bisect(number, rows) if len(rows) > 1 else None
        return self._splits[number]

    def _bisect(self, number: int, rows: Indices) -> Split:
        sibling, features, volumes = self._siblings(rows), self._features[rows], self._volumes[rows]
        members = membership(sibling)
        if cuts_package := self._layering.is_one_package(rows):
            names = self._names[rows]
            both = members @ csr_array(hstack([features, names]))
            with_words = members @ (volumes + names @ self._names.sum(axis=0))
            side = bisect(both, with_words, self._total + self._names_total, self._seed)[sibling]
        else:
            side = bisect(members @ features, members @ volumes, self._total, self._seed)[sibling]
            side = self._layering.layered(rows, sibling, side)
        sides = sorted((side, ~side), key=lambda s: (-s.sum(), s.argmax()))
        first, second = (s @ features for s in sides)
        one, other = (volumes[s].sum() for s in sides)
        between = round(float(affinity(first @ second, one, other, self._total)), DIGITS)
        exits = float(one - first @ first), float(other - second @ second)
        return Split(number, (rows[sides[0]], rows[sides[1]]), cuts_package, between, exits)

    def _siblings(self, rows: Indices) -> Indices:
        """Each row's module, package or class, at the first level at which the rows differ."""
        addresses = [self._addresses[row] for row in rows]
        level = first_difference(addresses)
        return numbered([address[level] for address in addresses])


def _description_length(parts: dict[int, tuple[float, float]]) -> float:
    def entropy(share: float) -> float:
        return -share * log(share) if share > 0 else 0.0

    exits = sum(leaving for _, leaving in parts.values())
    within = sum(
        2 * entropy(leaving) - entropy(share + leaving) for share, leaving in parts.values()
    )
    return round(within - entropy(exits), DIGITS)
