"""Choose the rows of a tree that would be too large to read.

The row of greatest weight is added, again and again.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from fcamine.traces.ends import Methods
from fcamine.traces.model import Branch, Fold, Folded

MAX_DEPTH = 100
"""No one reads a row further in, and results are nested values."""


class Node(Struct, eq=False):
    row: Branch
    methods: Methods
    weight: float = 0
    share: float = 1
    """How much of the weight of what lies below it is its own."""
    is_hop: bool = True
    """False for a root, and for one of the implementations that the row above names."""
    folded: list[tuple[Fold, str]] = []
    """The calls that its branches leave out, each with the class that is called."""


class Branching(Protocol):
    """What one kind of tree has below its rows."""

    def below(self, node: Node) -> list[Node]: ...

    def content(self, node: Node) -> Hashable:
        """Equal for the nodes that have the same rows below them."""

    def opener(self, node: Node) -> str:
        """The method to ask about for those rows."""


class Tree(Struct, frozen=True):
    roots: tuple[Branch, ...]
    more: int
    folded: tuple[Folded, ...]


def grow(
    roots: Sequence[Node],
    kind: Branching,
    rows: float,
    depth: float,
    *,
    nearest_first: bool,
    repeats: bool = True,
) -> Tree:
    """At most so many rows and hops. Equal branches are under the first row that has them only.

    With `nearest_first`, all of the roots' own branches come before any other. Without `repeats`,
    the further rows of a method get only the room that is left over.
    """
    below = kind.below
    branches: dict[Node, list[Node]] = {}
    repeated: dict[Node, Node] = {}
    """With the node that has their branches."""
    opened: dict[Hashable, Node] = {}
    waiting: list[tuple[bool, float, int, int, Node]] = []
    order = count()
    above: dict[Node, Node] = {}
    taken: set[Node] = set()
    """The nodes that take a row. An implementation does so only once it has one below it."""

    def offer(nodes: Sequence[Node], hops: int) -> None:
        for node in nodes:
            own = hops + node.is_hop
            if own <= min(depth, MAX_DEPTH):
                is_direct = nearest_first and own <= 1 and (node.is_hop or not own)
                # With room for all, the nearest row is the one that a method is opened under.
                rank = own if rows == inf else -node.weight
                heappush(waiting, (not is_direct, rank, next(order), own, node))

    offer(roots, 0)
    while waiting and len(taken) < rows:
        is_remote, rank, _, hops, node = heappop(waiting)
        key = kind.content(node)
        if key in opened and not repeats and is_remote and rank < 0:
            heappush(waiting, (True, hops, next(order), hops, node))
            continue
        branches[node] = below(node)
        above |= dict.fromkeys(branches[node], node)
        if node.is_hop or node not in above:
            taken |= {node, above.get(node, node)}
        if key in opened and branches[node]:
            repeated[node] = opened[key]
            branches[node], node.folded = [], []
        opened.setdefault(key, node)
        if hops < depth:
            offer(branches[node], hops)

    def finished(node: Node) -> Branch:
        own = branches[repeated.get(node, node)]
        if node in repeated and not taken.isdisjoint(own):
            return replace(node.row, repeated=True)
        shown = tuple(finished(each) for each in own if each in taken)
        more = sum(
            1 if each.is_hop else len(branches.get(each, ()) or below(each))
            for each in own
            if each not in taken
        )
        opens = kind.opener(node) if more else None
        return replace(node.row, branches=shown, more=more, opens=opens)

    shown = tuple(finished(root) for root in roots if root in branches)
    open_nodes = [n for n in branches if n not in above or not taken.isdisjoint(branches[n])]
    return Tree(shown, len(roots) - len(shown), _counted(open_nodes))


def evened(nodes: list[Node], parent: Node) -> list[Node]:
    """Half of each weight becomes an equal part of the parent's: a small step of it matters too."""
    for node in nodes:
        node.weight = (node.weight + parent.weight / len(nodes)) / 2
    return nodes


def _counted(nodes: Sequence[Node]) -> tuple[Folded, ...]:
    classes: dict[Fold, Counter[str]] = defaultdict(Counter)
    for node in nodes:
        for kind, name in node.folded:
            classes[kind][name] += 1
    folded = [
        Folded(kind, own.total(), tuple(dict(own.most_common()))) for kind, own in classes.items()
    ]
    return tuple(sorted(folded, key=lambda each: -each.calls))
