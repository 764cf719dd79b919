"""Name a mined structure after the patterns whose class-level shape it contains.

networkx's VF2 (Cordella et al., 2004) decides whether a shape fits. It is slow to import and to
call, so it is asked only about intents that have the relations for each of the shape's roles.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from fcamine.patterns.catalogue import built_in_shapes
from fcamine.patterns.clauses import Sentence, leaves

Edge = tuple[str, int | str, int | str]
"""A relation between two roles, which have numbers in an intent and names in a shape."""
Embedding = dict[int, str]
"""For some roles of an intent, the role of a shape that each stands for."""
_Ends = frozenset[tuple[str, bool, int]]
"""What meets one role: each relation, whether it leaves the role, and which of its kind it is."""


class _Shape(NamedTuple):
    pattern: str
    edges: tuple[Edge, ...]
    relations: frozenset[str]
    roles: tuple[_Ends, ...]


def pattern_names(intent: Sequence[tuple[str, int, int]]) -> tuple[str, ...]:
    """The patterns with a shape that fits into `intent`, each role on a role of its own.

    Relations that no shape has, such as `encloses`, are ignored.

    >>> pattern_names([("aggregates", 1, 2), ("specializes", 1, 2), ("specializes", 3, 2)])
    ('Composite',)
    """
    return tuple(pattern_roles(intent))


def pattern_roles(intent: Sequence[tuple[str, int, int]]) -> dict[str, list[Embedding]]:
    """For each of the `pattern_names`, the ways in which a shape of it fits."""
    found: dict[str, list[Embedding]] = {}
    for shape in _shapes_of(frozenset(edge[0] for edge in intent)):
        if ways := _fits(shape, tuple(edge for edge in intent if edge[0] in shape.relations)):
            found.setdefault(shape.pattern, []).extend(ways)
    return found


@cache
def _shapes_of(relations: frozenset[str]) -> list[_Shape]:
    """The built-in shapes that need no other relations."""
    return [shape for shape in _shapes() if shape.relations <= relations]


@cache
def _shapes() -> list[_Shape]:
    shapes = []
    for pattern, shape in built_in_shapes():
        edges = tuple(
            (leaf.phrase.words[1], leaf.terms[0].text, leaf.terms[1].text)
            for leaf in leaves(shape)
            if isinstance(leaf, Sentence)
        )
        relations = frozenset(edge[0] for edge in edges)
        shapes.append(_Shape(pattern, edges, relations, _ends(edges)))
    return shapes


@lru_cache(1 << 17)
def _fits(shape: _Shape, edges: tuple[Edge, ...]) -> list[Embedding]:
    roles = _ends(edges)
    possible = len(roles) >= len(shape.roles) and all(
        any(needed <= role for role in roles) for needed in shape.roles
    )
    return _embeddings(edges, shape.edges) if possible else []


def _embeddings(whole: Iterable[Edge], part: Iterable[Edge]) -> list[Embedding]:
    """The ways to give each role of `part` one of `whole` that has all its relations.

    >>> _embeddings([("has", 1, 2), ("calls", 1, 2), ("has", 2, 3)], [("calls", "a", "b")])
    [{1: 'a', 2: 'b'}]
    """
    from networkx import DiGraph
    from networkx.algorithms.isomorphism import DiGraphMatcher

    graphs = DiGraph(), DiGraph()  # each relation is an attribute of the edge between its roles
    for graph, edges in zip(graphs, (whole, part), strict=True):
        graph.add_edges_from((source, target, {name: True}) for name, source, target in edges)
    matcher = DiGraphMatcher(*graphs, edge_match=lambda held, needed: held.keys() >= needed.keys())
    return list(matcher.subgraph_monomorphisms_iter())


def _ends(edges: Iterable[Edge]) -> tuple[_Ends, ...]:
    ends: dict[int | str, set[tuple[str, bool, int]]] = {}
    seen: Counter[tuple[int | str, str, bool]] = Counter()
    for relation, source, target in edges:
        for role, outgoing in ((source, True), (target, False)):
            seen[role, relation, outgoing] += 1
            ends.setdefault(role, set()).add((relation, outgoing, seen[role, relation, outgoing]))
    return tuple(map(frozenset, ends.values()))
