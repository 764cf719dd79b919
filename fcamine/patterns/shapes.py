"""Name a mined structure after the patterns whose class-level shape it contains."""

from collections.abc import Mapping, Sequence
from functools import cache

from fcamine.patterns.catalogue import built_in
from fcamine.patterns.clauses import Sentence, leaves

Edge = tuple[str, str, str]
"""A relation of a shape, with the names of its two roles."""
Pairs = Mapping[str, Sequence[tuple[int, int]]]


def pattern_names(intent: Sequence[tuple[str, int, int]]) -> tuple[str, ...]:
    """The patterns with a shape that fits into `intent`, each role on a role of its own.

    >>> pattern_names([("aggregates", 1, 2), ("specializes", 1, 2), ("specializes", 3, 2)])
    ('Composite',)
    """
    pairs: dict[str, list[tuple[int, int]]] = {}
    for relation, source, target in intent:
        pairs.setdefault(relation, []).append((source, target))
    fitting = (
        name
        for name, relations, edges in _shapes()
        if pairs.keys() >= relations and _fits(edges, pairs, {})
    )
    return tuple(dict.fromkeys(fitting))


@cache
def _shapes() -> list[tuple[str, frozenset[str], tuple[Edge, ...]]]:
    shapes = []
    for pattern in built_in():
        for shape in pattern.shapes:
            edges = tuple(
                (leaf.phrase.words[1], leaf.terms[0].text, leaf.terms[1].text)
                for leaf in leaves(shape)
                if isinstance(leaf, Sentence)
            )
            shapes.append((pattern.name, frozenset(edge[0] for edge in edges), edges))
    return shapes


def _fits(edges: Sequence[Edge], pairs: Pairs, places: dict[str, int]) -> bool:
    """Backtracking, as an intent is far too small for the engine's tables to pay."""
    if not edges:
        return True
    relation, first, second = edges[0]
    for source, target in pairs[relation]:
        if places.get(first, source) == source and places.get(second, target) == target:
            more = {**places, first: source, second: target}
            if len(set(more.values())) == len(more) and _fits(edges[1:], pairs, more):
                return True
    return False
