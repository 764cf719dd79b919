"""Count how some classes are linked to each family: the relational scaling of the context."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from fcamine.families.concepts import ANY_CLASS, FamilyConcepts
from fcamine.idioms.index.graph import FORWARD, KINDS, NAMESAKE, REVERSE, STEM, ClassGraph
from fcamine.runtime.kernels import kernel

Integers = NDArray[np.int64]

FAMILY, KIND, SOURCES, TARGETS, PAIRS, NAMED, NAMED_PAIRS, OVERLAP = range(8)
"""The columns of a count. Of the given classes, SOURCES have a link of KIND to a member of FAMILY,
and OVERLAP are themselves members. These links are PAIRS, and lead to TARGETS. NAMED and
NAMED_PAIRS count like SOURCES and PAIRS, but only where two classes are namesakes or nested."""
_LAST_SOURCE, _LAST_NAMED = 0, 1  # while counting, in the columns of FAMILY and KIND
_MOST_SUBTYPES = 3


class LinkCounter:
    """Holds the scratch space for counting, so it serves one thread."""

    def __init__(self, graph: ClassGraph, families: FamilyConcepts) -> None:
        self._graph = graph.starts, _edge_table(graph), families.starts, families.numbers
        count = len(families.all)
        self._scratch = (
            np.zeros((count, KINDS, OVERLAP), np.int64),
            np.zeros((count, 2), np.int64),
            np.zeros(count, np.int64),
            np.zeros((len(graph.names), 2), np.int64),
        )
        self._counts = np.empty((count * KINDS, OVERLAP + 1), np.int64)

    def count(self, classes: Collection[int], sources: int, targets: int) -> Integers:
        """A row for each family and kind of link with at least so many classes at its ends."""
        given = np.fromiter(classes, np.int64, len(classes))
        rows = _count(
            given, *self._graph, *self._scratch, ANY_CLASS, sources, targets, self._counts
        )
        return self._counts[:rows].copy()


def _edge_table(graph: ClassGraph) -> Integers:
    """For each edge: its target, the kinds of link that count towards the target's families, those
    that count towards any class, and whether names or nesting tie the two together."""
    masks = graph.masks
    nested, kin = (masks & _either_way(relation) != 0 for relation in ("encloses", "inherits"))
    kinds = masks & (1 << KINDS) - 1
    # Any class works with its supertypes, and is paired with one only if it has few rivals.
    sources = np.repeat(np.arange(len(graph.names)), np.diff(graph.starts))
    subtypes = np.bincount(sources, masks & REVERSE["specializes"] != 0, len(graph.names))
    above = np.where(masks & FORWARD["specializes"] != 0, graph.targets, sources)
    is_pair = (subtypes[above] <= _MOST_SUBTYPES) | (masks & STEM != 0)
    kinds[kin] &= np.where(is_pair, _either_way("specializes"), 0)[kin]
    # A mere use links only namesakes, and a class of no family is found only by its name.
    to_family = np.where(masks & NAMESAKE != 0, kinds, kinds & ~_either_way("uses"))
    to_any = np.where(masks & STEM != 0, kinds, 0)
    to_any[nested] &= FORWARD["produces"]  # all else follows from being nested
    tied = nested | (masks & (NAMESAKE | STEM) != 0)
    return np.column_stack([graph.targets, to_family, to_any, tied])


def _either_way(relation: str) -> int:
    return FORWARD[relation] | REVERSE[relation]


@kernel
def _count(
    classes: Integers,
    edge_starts: Integers,
    edges: Integers,
    family_starts: Integers,
    families: Integers,
    tallies: Integers,
    reached: Integers,
    touched: Integers,
    seen: Integers,
    any_class: int,
    fewest_sources: int,
    fewest_targets: int,
    counts: Integers,
) -> int:
    """Fill `counts` and say how many rows it has. The scratch arrays are left as found: all 0.

    `reached` has each family's kinds of link and overlap, `touched` lists the families that have
    either, and `seen` has the kinds of link that have led to each class.
    """
    listed = 0
    for source in classes:
        for place in range(family_starts[source], family_starts[source + 1]):
            family = families[place]
            if not reached[family, 0] | reached[family, 1]:
                touched[listed] = family
                listed += 1
            reached[family, 1] += 1
        for edge in range(edge_starts[source], edge_starts[source + 1]):
            target = edges[edge, 0]
            if not edges[edge, 1] | edges[edge, 2]:
                continue
            for place in range(family_starts[target], family_starts[target + 1]):
                family = families[place]
                column = 1 if family == any_class else 0
                kinds = edges[edge, 1 + column]
                if kinds and not reached[family, 0] | reached[family, 1]:
                    touched[listed] = family
                    listed += 1
                reached[family, 0] |= kinds
                kind = 0
                while kinds >> kind:
                    if kinds >> kind & 1:
                        tally = tallies[family, kind]
                        tally[PAIRS] += 1
                        tally[TARGETS] += 1 - (seen[target, column] >> kind & 1)
                        tally[SOURCES] += tally[_LAST_SOURCE] != source + 1
                        tally[_LAST_SOURCE] = source + 1
                        if edges[edge, 3]:
                            tally[NAMED_PAIRS] += 1
                            tally[NAMED] += tally[_LAST_NAMED] != source + 1
                            tally[_LAST_NAMED] = source + 1
                    kind += 1
            seen[target, 0] |= edges[edge, 1]
            seen[target, 1] |= edges[edge, 2]
    for source in classes:
        for edge in range(edge_starts[source], edge_starts[source + 1]):
            seen[edges[edge, 0], 0] = seen[edges[edge, 0], 1] = 0
    rows = 0
    for family in touched[:listed]:
        for kind in range(tallies.shape[1]):
            if reached[family, 0] >> kind & 1:
                tally = tallies[family, kind]
                if tally[SOURCES] >= fewest_sources and tally[TARGETS] >= fewest_targets:
                    for column in range(OVERLAP):
                        counts[rows, column] = tally[column]
                    counts[rows, FAMILY], counts[rows, KIND] = family, kind
                    counts[rows, OVERLAP] = reached[family, 1]
                    rows += 1
                for column in range(OVERLAP):
                    tally[column] = 0
        reached[family, 0] = reached[family, 1] = 0
    return rows
